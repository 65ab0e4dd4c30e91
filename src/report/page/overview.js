// The top of the page: the figures, the charts and the evidence.

/** @param {Compression} report */
function showOverview({ project, summary }) {
  document.title = visible(`cu2pt report: ${project}`);
  byId("project").append(visible(project));
  const tidied = summary.tidied > 0 ? `, and ${NUMBERS.format(summary.tidied)} more tidied` : "";
  byId("headline").append(
    `${NUMBERS.format(summary.merged)} of ${count(summary.tests, "test")} merged into ` +
      `${count(summary.groups, "group")}${tidied}.`,
  );

  const { sizeBefore: before, sizeAfter: after } = summary;
  byId("metrics").append(
    metric(percent(before.lines - after.lines, before.lines), "compression", "The share of lines that are gone."),
    metric(percent(summary.merged, summary.tests), "applicability", "The share of tests that were merged."),
    metric(seconds(summary.seconds), "time", "The whole job, with reruns and verification."),
  );
  byId("size").append(...sizeBars("Lines", before.lines, after.lines), ...sizeBars("Chars", before.chars, after.chars));
  const longest = Math.max(...summary.stages.map((stage) => stage.seconds));
  byId("stages").append(
    ...summary.stages.flatMap((stage) => bar(stage.name, stage.seconds / longest, seconds(stage.seconds), "bar")),
  );
  byId("evidence").append(...evidence(summary));
  byId("remarks").append(...summary.remarks.map((remark) => element("li", {}, remark)));
}

/**
 * Only all of something shows as 100%.
 * @param {number} part
 * @param {number} whole
 */
function percent(part, whole) {
  return `${Math.trunc((100 * part) / Math.max(whole, 1))}%`;
}

/** @param {number} amount */
function seconds(amount) {
  return `${amount.toFixed(1)} s`;
}

/**
 * @param {string} figure
 * @param {string} name
 * @param {string} meaning
 */
function metric(figure, name, meaning) {
  const value = element("p", {}, element("strong", {}, figure), name);
  return element("div", { class: "panel" }, value, element("p", {}, muted(meaning)));
}

/**
 * @param {string} unit
 * @param {number} before
 * @param {number} after
 */
function sizeBars(unit, before, after) {
  const most = Math.max(before, after);
  return [
    ...bar(`${unit} before`, before / most, NUMBERS.format(before), "bar before"),
    ...bar(`${unit} after`, after / most, NUMBERS.format(after), "bar"),
  ];
}

/**
 * @param {string} label
 * @param {number} share
 * @param {string} figure
 * @param {string} classes
 */
function bar(label, share, figure, classes) {
  return [
    element("span", {}, label),
    element("span", { class: classes, style: `width: ${100 * (share || 0)}%` }),
    element("span", { class: "figure" }, figure),
  ];
}

/** @param {Summary} summary */
function evidence({ before, after, reruns }) {
  /** @param {Counter} counter */
  const covered = (counter) => `${NUMBERS.format(counter.covered)} of ${NUMBERS.format(counter.total)}`;
  /** @type {[string, (side: Measured) => string][]} */
  const measures = [
    ["Passed", (side) => NUMBERS.format(side.outcomes.passed)],
    ["Failed", (side) => NUMBERS.format(side.outcomes.failed)],
    ["Skipped", (side) => NUMBERS.format(side.outcomes.skipped)],
    ["Lines covered", (side) => covered(side.coverage.lines)],
    ["Branches covered", (side) => covered(side.coverage.branches)],
  ];
  const rows = measures.map(([name, of]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      element("td", {}, of(before)),
      element("td", {}, of(after)),
    ),
  );
  return [
    element("table", {}, tableHead(["", "Before", "After"]), element("tbody", {}, ...rows)),
    element("p", {}, muted(`The originals ran ${count(reruns, "time")}.`)),
  ];
}
