// The top of the page: the summary as the terminal shows it, and charts of its figures.

/**
 * @param {ReportJson} report
 * @param {Wording} wording
 */
function showOverview({ project, summary, reduction }, wording) {
  document.title = visible(`cu2pt report: ${project}`);
  byId("project").append(visible(project));
  byId("headline").append(wording.headline);

  const { sizeBefore: before, sizeAfter: after } = summary;
  const leftAlone = Object.values(summary.leftAlone).reduce((sum, amount) => sum + amount, 0);
  const merged = `Merged ${NUMBERS.format(summary.merged)} of ${count(summary.tests, "test")}.`;
  byId("metrics").append(
    metric(
      `${before.lines && 100 - wording.linesLeft}%`,
      "compression",
      `${wording.linesLeft}% of the lines are left.`,
    ),
    reduction
      ? metric(NUMBERS.format(reduction.dropped.length), "dropped", "Tests that others stand in for.")
      : metric(`${wording.testsMerged}%`, "applicability", merged),
    metric(NUMBERS.format(leftAlone), "left alone", "Tests that keep their text."),
  );
  byId("summary").append(
    ...wording.rows.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]),
  );
  byId("size").append(...sizeBars("Lines", before.lines, after.lines), ...sizeBars("Chars", before.chars, after.chars));
  const longest = Math.max(...summary.stages.map((stage) => stage.seconds));
  byId("stages").append(
    ...summary.stages.flatMap(({ name, seconds }) => bar(name, seconds / longest, `${seconds.toFixed(1)} s`, "bar")),
  );
  byId("reruns").append(`The originals ran ${count(summary.reruns, "time")}. Stages may overlap.`);
}

/**
 * @param {string} figure
 * @param {string} name
 * @param {string} meaning
 */
function metric(figure, name, meaning) {
  return element("div", { class: "panel" }, paragraph(element("strong", {}, figure), name), paragraph(muted(meaning)));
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
