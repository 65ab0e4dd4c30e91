// What a reduction adds: why a test stays, what stands in for one that went, and the mutants that none kills.

const CATCHES_LISTED = 8;

/**
 * @param {Kept} kept
 * @param {Wording} wording
 * @returns {Child[]}
 */
function keptDetail(kept, wording) {
  const catches = [
    ...kept.onlyKills.map((it) => ["Kills ", code(placeOf(it)), ` in ${it.method}: ${it.change}`]),
    ...kept.onlyCovers.map((line) => ["Covers code in ", code(line)]),
    ...kept.onlyShows.map((outcome) => ["Shows that ", code(outcome)]),
  ];
  const remarks = [
    new Map(wording.whyKept).get(kept.why),
    kept.isShortened ? "It was shortened, so its rewrite does only a part of what the original does." : "",
    kept.addsNothing ? "It adds no coverage, kill or outcome, so it could go." : "",
    catches.length > 0 ? "No other kept test does this:" : "",
  ];
  const [first, rest] = [catches.slice(0, CATCHES_LISTED), catches.slice(CATCHES_LISTED)];
  const more = element("details", {}, element("summary", {}, `${NUMBERS.format(rest.length)} more`), bulletList(rest));
  return [
    element("h4", {}, "Why it stays"),
    paragraph(remarks.filter(Boolean).join(" ")),
    ...(first.length > 0 ? [bulletList(first)] : []),
    ...(rest.length > 0 ? [more] : []),
  ];
}

/**
 * @param {(Test | string)[]} standIns A name alone is that of a test outside the scope.
 * @returns {Child[]}
 */
function droppedDetail(standIns) {
  if (standIns.length === 0) return [paragraph("Dropped. It has no coverage or outcome that needs a stand-in.")];
  const item = (/** @type {Test | string} */ test) =>
    typeof test === "string" ? [code(test)] : [link(test), muted(", now ", code(newName(test)))];
  return [paragraph("Dropped. These tests have all its coverage and outcomes:"), bulletList(standIns.map(item))];
}

/**
 * @param {ReductionJson} reduction
 * @param {Suite} suite
 */
function showReduction({ survivors, undecided }, suite) {
  const mutants = (/** @type {Mutant[]} */ items) =>
    pagedTable(["Place", "Method", "Change"], items, (it) => [code(placeOf(it)), code(it.method), it.change]);
  const idle = suite.tests.filter((test) => test.kept?.addsNothing);
  const section = byId("reduction");
  section.hidden = false;
  section.append(
    survivors.length > 0
      ? panel(
          `${count(survivors.length, "mutant")} that no test kills`,
          paragraph("They are where the next test should go. Some may not change what the code does."),
          mutants(survivors),
        )
      : paragraph("No mutant was seen to survive."),
  );
  if (undecided.length > 0) {
    const why = paragraph("Every test that reaches one has stayed.");
    section.append(panel(`${count(undecided.length, "mutant")} that the time ran out for`, why, mutants(undecided)));
  }
  if (idle.length > 0) {
    const why = paragraph(
      "People wrote these, so they stay. All could go without a loss of coverage, kills or outcomes.",
    );
    section.append(
      panel(
        `${count(idle.length, "test")} adding nothing`,
        why,
        pagedTable(["Test"], idle, (test) => [link(test)]),
      ),
    );
  }
}

/** @param {Mutant} mutant */
function placeOf(mutant) {
  return mutant.line > 0 ? `${mutant.class}:${mutant.line}` : mutant.class;
}
