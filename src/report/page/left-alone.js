// The tests and files that were not rewritten freely: why, and what the user can do.

/**
 * @param {ReportJson} report
 * @param {Suite} suite
 */
function showLeftAlone({ reasons, summary }, suite) {
  const byReason = (/** @type {Test[]} */ tests) =>
    Object.keys(reasons).flatMap((reason) => reasonPanel(tests.filter((test) => test.cause?.reason === reason)));
  const panels = byReason(suite.leftAlone);
  const files = summary.filesLeftAlone;
  if (files.length > 0) {
    panels.push(
      panel(
        count(files.length, "file"),
        pagedTable(["File", "Why"], files, (it) => [code(it.path), it.reason]),
      ),
    );
  }
  byId("left-alone").append(...(panels.length > 0 ? panels : [paragraph("Nothing was left alone.")]));

  const notMoved = byReason(suite.tests.filter((test) => test.group));
  byId("not-moved").hidden = notMoved.length === 0;
  byId("not-moved").append(...notMoved);
  const duplicates = suite.tests.flatMap((test) => (test.duplicateOf ? [[test, test.duplicateOf]] : []));
  byId("duplicates").hidden = duplicates.length === 0;
  byId("duplicates").append(
    panel(
      count(duplicates.length, "test"),
      pagedTable(["Test", "Does the same as"], duplicates, (pair) => pair.map(link)),
    ),
  );
}

/** @param {Test[]} tests All have one reason. */
function reasonPanel(tests) {
  const cause = tests[0]?.cause;
  if (!cause) return [];
  const rows = pagedTable(["Test", "Evidence"], tests, (test) => [link(test), code(test.cause?.detail ?? "")]);
  return [panel(`${count(tests.length, "test")}: ${cause.label}`, paragraph(cause.why), advice(cause), rows)];
}
