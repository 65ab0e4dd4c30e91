// One group or test: an original beside its rewrite, and the table.

const ROWS_IN_CODE = 5;
const FORMS = {
  single: "Tidied on its own",
  calls: "One helper, and a one-line test for each row",
  parameterized: "A JUnit 4 Parameterized class",
  theories: "A JUnit 4 theory",
  jupiter: "A Jupiter @ParameterizedTest",
};

/**
 * @param {Compression} report
 * @param {Choice} choice
 * @returns {Child[]}
 */
function detail(report, { kind, index }) {
  if (kind === "group") {
    const group = report.groups[index];
    return [element("h3", {}, group.name), ...groupDetail(report, group, -1)];
  }
  const test = report.tests[index];
  const title = element("h3", {}, oldName(test));
  if (test.now.group === undefined) {
    const place = `${report.originals[test.file].path}, line ${test.lines.start}`;
    return [title, element("p", {}, "Left as written, from ", code(place)), ...causeDetail(report, test)];
  }
  const now = element("p", {}, "Now runs as ", code(newName(report, test)));
  return [title, now, ...causeDetail(report, test), ...groupDetail(report, report.groups[test.now.group], index)];
}

/** @param {{ class: string, method: string }} test */
function oldName(test) {
  return `${test.class.slice(test.class.lastIndexOf(".") + 1)}#${test.method}`;
}

/**
 * @param {Compression} report
 * @param {Test} test
 */
function newName(report, test) {
  const row = reportedRow(report, test);
  return oldName(test.now) + (row === undefined ? "" : `[${row}]`);
}

/**
 * Jupiter counts rows from 1, and JUnit 4 from 0.
 * @param {Compression} report
 * @param {Test} test
 */
function reportedRow(report, { now }) {
  if (now.row === undefined || now.group === undefined) return undefined;
  return now.row + (report.groups[now.group].form === "jupiter" ? 1 : 0);
}

/**
 * @param {Compression} report
 * @param {Test} test
 */
function causeDetail(report, { cause }) {
  if (!cause) return [];
  const { why, advice } = report.reasons[cause.reason];
  const evidence = cause.detail ? [element("p", {}, code(cause.detail))] : [];
  return [element("p", {}, why), ...evidence, element("p", {}, element("strong", {}, "What you can do: "), advice)];
}

/**
 * @param {Compression} report
 * @param {Group} group
 * @param {number} chosen An index into the tests, or -1.
 */
function groupDetail(report, group, chosen) {
  const first = report.tests[group.tests[0]];
  const original = group.original.split(/\r?\n/).map((text, index) => ({ number: first.lines.start + index, text }));
  const chosenLine = report.tests[chosen]?.now.line;
  const sides = element(
    "div",
    { class: "sides" },
    side(group.tests.length > 1 ? "First original" : "Original", oldName(first), javaBlock(original)),
    side("Rewrite", fileName(report, group), javaBlock(rewriteLines(report, group, chosenLine), chosenLine)),
  );
  const form = element("p", {}, muted(`${FORMS[group.form]}, for ${count(group.tests.length, "test")}.`));
  if (group.tests.length === 1) return [form, sides];

  const cellsOf = (/** @type {number} */ row) => {
    const test = report.tests[group.tests[row]];
    const link = element("a", { href: `#test-${group.tests[row]}` }, code(oldName(test)));
    const now = group.form === "calls" ? test.now.method : String(reportedRow(report, test) ?? row);
    return [code(now), link, ...(group.rows[row] ?? []).map(javaValue)];
  };
  const headings = [group.form === "calls" ? "Test" : "Row", "Original", ...group.columns];
  const table = pagedTable(headings, group.tests.length, cellsOf, group.tests.indexOf(chosen));
  return [form, sides, element("h4", {}, "Table"), table];
}

/**
 * @param {Compression} report
 * @param {Group} group
 */
function fileName(report, group) {
  return report.rewritten[group.file].path.split("/").at(-1) ?? "";
}

/**
 * @param {string} title
 * @param {string} source
 * @param {Node} block
 */
function side(title, source, block) {
  return element("div", {}, element("h4", {}, `${title} `, muted(source)), block);
}

/**
 * The group's lines, without most of its rows, so that the body shows.
 * @param {Compression} report
 * @param {Group} group
 * @param {number | undefined} chosenLine
 */
function rewriteLines(report, group, chosenLine) {
  const file = (report.rewritten[group.file].text ?? "").split(/\r?\n/);
  const starts = group.tests.map((test) => report.tests[test].now.line).sort((a, b) => a - b);
  // A row that is wrapped reaches to the next one. The last row stays, since nothing tells where it ends.
  const [from, to] = [starts[ROWS_IN_CODE - 1] ?? Infinity, starts[starts.length - 1]];
  const chosenEnd = starts.find((start) => chosenLine !== undefined && start > chosenLine) ?? 0;
  const isFolded = (/** @type {number} */ line) =>
    line >= from && line < to && to - from > 2 && !(line >= (chosenLine ?? Infinity) && line < chosenEnd);

  /** @type {{ number?: number, text: string }[]} */
  const lines = [];
  let last = 0;
  for (const { start, end } of group.lines) {
    for (let number = start; number < end; number++) {
      if (isFolded(number)) continue;
      if (last > 0 && number !== last + 1) lines.push({ text: isFolded(last + 1) ? "⋯ more rows" : "⋯" });
      lines.push({ number, text: file[number - 1] ?? "" });
      last = number;
    }
  }
  return lines;
}
