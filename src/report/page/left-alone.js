// The tests and files that were not rewritten freely: why, and what the user can do.

/** @param {Compression} report */
function showLeftAlone(report) {
  const panels = Object.keys(report.reasons).flatMap((reason) => [
    ...reasonPanel(report, reason, false),
    ...reasonPanel(report, reason, true),
  ]);
  const { filesLeftAlone: files, clonesOutOfScope } = report.summary;
  if (files.length > 0) {
    const table = pagedTable(["File", "Why"], files.length, (row) => [code(files[row].path), files[row].reason]);
    panels.push(element("div", { class: "panel" }, element("h3", {}, count(files.length, "file")), table));
  }
  if (clonesOutOfScope > 0) {
    panels.push(element("p", {}, code("scope=all"), ` would merge ${count(clonesOutOfScope, "other test")}.`));
  }
  byId("left-alone").append(...(panels.length > 0 ? panels : ["Nothing was left alone."]));
}

/**
 * @param {Compression} report
 * @param {string} reason
 * @param {boolean} rewritten Takes the tests that were rewritten, but kept their class and name.
 */
function reasonPanel(report, reason, rewritten) {
  const indexes = report.tests.flatMap(({ cause, now }, index) =>
    cause?.reason === reason && (now.group !== undefined) === rewritten ? [index] : [],
  );
  if (indexes.length === 0) return [];
  const { label, why, advice } = report.reasons[reason];
  const cellsOf = (/** @type {number} */ row) => {
    const test = report.tests[indexes[row]];
    return [element("a", { href: `#test-${indexes[row]}` }, code(oldName(test))), code(test.cause?.detail ?? "")];
  };
  const kept = muted(rewritten ? " (rewritten in place, with class and name kept)" : " (kept as written)");
  return [
    element(
      "div",
      { class: "panel" },
      element("h3", {}, `${count(indexes.length, "test")}: ${label}`, kept),
      element("p", {}, why, " ", element("strong", {}, "What you can do: "), advice),
      pagedTable(["Test", "Evidence"], indexes.length, cellsOf),
    ),
  ];
}
