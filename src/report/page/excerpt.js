// The lines that are shown of an original and of a rewrite.

const ROWS_IN_EXCERPT = 3;

/**
 * @param {Test} test
 * @param {Word[]} words The lines that hold one are marked.
 * @returns {Line[]}
 */
function originalLines({ source, old }, words = []) {
  return numbered(source, old.lines.start).map((line) => ({
    ...line,
    isMarked: words.some((word) => word.isIn(line.text)),
  }));
}

/**
 * A group's lines without most of its rows, so that its body shows. Each gap says what it stands for.
 * @param {Group} group
 * @param {Test} [chosen] Its row is shown in place of the first ones, and marked.
 * @returns {Line[]}
 */
function rewriteLines(group, chosen) {
  const rowsAt = new Map();
  for (const { now } of group.tests) rowsAt.set(now?.line, (rowsAt.get(now?.line) ?? 0) + 1);
  const starts = [...rowsAt.keys()].sort((a, b) => a - b);
  const first = Math.max(starts.indexOf(chosen?.now?.line) - 1, 0);
  // The last row always shows, since nothing tells where it ends.
  const shown = new Set([...starts.slice(first, first + ROWS_IN_EXCERPT), starts.at(-1)]);
  const folds = starts.length > 2 * ROWS_IN_EXCERPT;

  /** @type {Line[]} */
  const lines = [];
  let [last, hiddenRows] = [0, 0];
  for (const range of [...group.lines].sort((a, b) => a.start - b.start)) {
    /** @type {number | undefined} */
    let row;
    for (const line of numbered(group.text(range), range.start)) {
      // A row that is wrapped reaches to the next one, or to a blank line.
      row = rowsAt.has(line.number) ? line.number : line.text.trim() ? row : undefined;
      if (folds && row !== undefined && !shown.has(row)) {
        hiddenRows += rowsAt.get(line.number) ?? 0;
      } else if (hiddenRows === 0 || line.text.trim()) {
        lines.push(...gap(group, { start: last ? last + 1 : line.number, end: line.number }, hiddenRows));
        lines.push({ ...line, isMarked: line.number === chosen?.now?.line && group.tests.length > 1 });
        [last, hiddenRows] = [line.number, 0];
      }
    }
  }
  return lines;
}

/**
 * @param {Group} group
 * @param {Lines} range
 * @param {number} hiddenRows
 * @returns {Line[]}
 */
function gap(group, range, hiddenRows) {
  if (hiddenRows > 0) return [{ text: `⋯ ${count(hiddenRows, group.form === "calls" ? "more test" : "more row")}` }];
  if (range.start >= range.end) return [];
  const text = group.text(range);
  return text.trim()
    ? [{ text: `⋯ ${count(range.end - range.start, "line")} of other code` }]
    : numbered(text, range.start);
}

/**
 * @param {string} text
 * @param {number} first
 */
function numbered(text, first) {
  return text.split("\n").map((line, index) => ({ number: first + index, text: line.replace(/\r$/, "") }));
}
