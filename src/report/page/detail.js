// One test or group: an original beside its rewrite.

const FORMS = {
  single: "a test of its own",
  calls: "one helper, and a one-line test for each row",
  parameterized: "a JUnit 4 Parameterized class",
  theories: "a JUnit 4 theory",
  jupiter: "a Jupiter @ParameterizedTest",
};

/**
 * @param {Test} test
 * @param {Word[]} words What was searched for.
 * @param {Wording} wording
 * @returns {Child[]}
 */
function testDetail(test, words, wording) {
  const { group, cause, duplicateOf, kept, standIns } = test;
  const original = side("Original", test.path, originalLines(test, words));
  return [
    element("h3", {}, test.title),
    ...(standIns ? droppedDetail(standIns) : fate(test)),
    ...(duplicateOf ? [paragraph("It is an exact duplicate of ", link(duplicateOf), ".")] : []),
    ...(cause ? [paragraph(cause.why), ...(cause.detail ? [paragraph(code(cause.detail))] : []), advice(cause)] : []),
    ...(kept ? keptDetail(kept, wording) : []),
    sides(original, ...(group ? [side("Rewrite", group.path, rewriteLines(group, test))] : [])),
  ];
}

/**
 * A merged test's row comes first, so that it is in view however long its table is.
 * @param {Test} test
 */
function fate(test) {
  const { group, kept } = test;
  const runs = ["runs as ", code(newName(test))];
  if (!group)
    return [
      kept?.isShortened ? paragraph("It now ", ...runs, ".") : paragraph("Left alone: it stays as it was written."),
    ];
  if (group.tests.length === 1) return [paragraph("Tidied on its own. It now ", ...runs, "."), ...coverageGain(group)];
  const members = `, one of ${count(group.tests.length, "test")} in `;
  const row = table([rowHeading(group), ...group.columns], [[rowName(test), ...test.values.map(javaValue)]]);
  row.classList.add("own");
  return [paragraph("It now ", ...runs, members, link(group), "."), row];
}

/**
 * @param {Group} group
 * @param {{ position?: number, onTurn: (start: number) => void }} paging
 * @returns {Child[]}
 */
function groupDetail(group, paging) {
  const [first] = group.tests;
  const cellsOf = (/** @type {Test} */ test) => [rowName(test), link(test), ...test.values.map(javaValue)];
  return [
    element("h3", {}, group.title),
    paragraph(`${count(group.tests.length, "test")}, merged into ${FORMS[group.form]}.`),
    ...coverageGain(group),
    sides(side("First original", first.title, originalLines(first)), side("Rewrite", group.path, rewriteLines(group))),
    element("h4", {}, "Table"),
    pagedTable([rowHeading(group), "Original", ...group.columns], group.tests, cellsOf, paging),
  ];
}

/** @param {Group} group */
function coverageGain({ coverageGain: methods, hasBaseline }) {
  const start = hasBaseline ? "Beyond the project's other tests, it covers most in " : "It covers most in ";
  return methods.length > 0 ? [paragraph(muted(start, code(methods.join(", ")), "."))] : [];
}

/** @param {Group} group */
function rowHeading(group) {
  return group.form === "calls" ? "Test" : "Row";
}

/** @param {Test} test */
function rowName(test) {
  return code(String(test.row ?? test.now?.method));
}

/** @param {Cause} cause */
function advice(cause) {
  return paragraph(element("strong", {}, "What you can do: "), cause.advice);
}

/** @param {Node[]} children */
function sides(...children) {
  return element("div", { class: "sides" }, ...children);
}

/**
 * @param {string} title
 * @param {string} source
 * @param {Line[]} lines
 */
function side(title, source, lines) {
  return element("div", {}, element("h4", {}, `${title} `, muted(source)), javaBlock(lines));
}
