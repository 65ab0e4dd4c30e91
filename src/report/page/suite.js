// Turns the report, whose parts name each other by index, into tests and groups that hold all that is shown of them.

/** @param {string} id */
function readData(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/** @param {string} packed A gzip file in Base64. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * @param {ReportJson} report
 * @param {string[]} sources The text of each original file.
 * @returns {Suite}
 */
function readSuite(report, sources) {
  const unique = uniqueNames();
  const sourceLines = sources.map(lineReader);
  /** @type {(entry: OriginalJson) => Test} */
  const original = (entry) => ({
    kind: "test",
    key: unique(`${entry.class}.${entry.method}`),
    title: shortName(entry),
    old: entry,
    path: report.originals[entry.file].path,
    source: sourceLines[entry.file](entry.lines),
    values: [],
  });
  const staying = report.tests.map(original);
  const dropped = (report.reduction?.dropped ?? []).map((entry) => ({
    ...original(entry),
    standIns: [...entry.standIns.map((index) => staying[index]), ...(entry.otherStandIns ?? [])],
  }));
  report.tests.forEach(({ now, cause, duplicateOf }, index) => {
    const test = staying[index];
    test.now = now;
    test.cause = cause && { ...cause, ...report.reasons[cause.reason] };
    test.duplicateOf = staying[duplicateOf ?? -1];
    test.kept = report.reduction?.kept[index];
  });

  const rewrittenLines = report.rewritten.map((file) => lineReader(file.text ?? ""));
  const groups = report.groups.map((entry) => {
    /** @type {Group} */
    const group = {
      ...entry,
      kind: "group",
      key: unique(`${report.tests[entry.tests[0]].now.class}.${entry.name}`),
      title: entry.name,
      hasBaseline: report.hasBaseline,
      tests: entry.tests.map((index) => staying[index]),
      path: report.rewritten[entry.file].path,
      text: rewrittenLines[entry.file],
    };
    group.tests.forEach((test, place) => {
      test.group = group;
      test.values = entry.rows[place] ?? [];
      test.row = reportedRow(group.form, test.now?.row, place);
    });
    return group;
  });

  return {
    tests: [...staying, ...dropped],
    groups: groups.filter((group) => group.tests.length > 1).sort((a, b) => b.tests.length - a.tests.length),
    tidied: staying.filter((test) => test.group?.tests.length === 1),
    leftAlone: staying.filter((test) => !test.group),
    dropped,
  };
}

/**
 * Jupiter counts rows from 1, and JUnit 4 from 0. A theory is reported as one test, but its failure names the row.
 * @param {Form} form
 * @param {number | undefined} row
 * @param {number} place
 */
function reportedRow(form, row, place) {
  if (form === "theories") return place;
  return row === undefined ? undefined : row + (form === "jupiter" ? 1 : 0);
}

/**
 * Takes lines out of a text without splitting all of it.
 * @param {string} text
 * @returns {(lines: Lines) => string}
 */
function lineReader(text) {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  starts.push(text.length + 1);
  return ({ start, end }) => text.slice(starts[start - 1], starts[end - 1] - 1);
}

/** Numbers a name from its second use on, as for the parts of a test that was split. */
function uniqueNames() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  return (/** @type {string} */ name) => {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use > 1 ? `${name}-${use}` : name;
  };
}

/** @param {Method} test */
function shortName(test) {
  return `${test.class.slice(test.class.lastIndexOf(".") + 1)}#${test.method}`;
}

/** @param {Test} test */
function newName({ now, row }) {
  return now ? shortName(now) + (row === undefined ? "" : `[${row}]`) : "";
}

/** @param {string} path */
function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
