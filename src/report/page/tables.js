// Tables that never cut off a column, and never build more than a page of rows.

const ROWS_PER_PAGE = 25;
/** A longer cell may break anywhere. */
const LONGEST_UNBROKEN = 30;

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function table(headings, rows) {
  const cellOf = (/** @type {Child} */ content, /** @type {number} */ column) => {
    const cell = element("td", { "data-heading": visible(headings[column] ?? "") }, content);
    cell.classList.toggle("long", (cell.textContent ?? "").length > LONGEST_UNBROKEN);
    return cell;
  };
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map(cellOf))));
  return element("div", { class: "rows" }, element("table", {}, element("thead", {}, head), body));
}

/** A table that is too wide shows each row as a list of headings and values. Call it whenever a table has changed. */
function fitTables() {
  const tables = [...document.querySelectorAll(".rows")];
  tables.forEach((rows) => rows.classList.remove("stacked"));
  tables.filter((rows) => rows.scrollWidth > rows.clientWidth).forEach((rows) => rows.classList.add("stacked"));
}

/**
 * @template T
 * @param {string[]} headings
 * @param {T[]} items
 * @param {(item: T) => Child[]} cellsOf
 * @param {{ position?: number, onTurn?: (start: number) => void }} paging It opens on the page of that position.
 */
function pagedTable(headings, items, cellsOf, { position = 0, onTurn } = {}) {
  const page = element("div");
  const pages = pager(ROWS_PER_PAGE, (start) => {
    show(start);
    fitTables();
    onTurn?.(start);
  });
  const show = (/** @type {number} */ position) => {
    page.replaceChildren(table(headings, pages.open(items, position).map(cellsOf)));
  };
  show(position);
  // The buttons come first, so that they stay under the pointer while pages differ in height.
  return element("div", {}, pages.buttons, page);
}

/**
 * @param {number} size
 * @param {(start: number) => void} onTurn
 */
function pager(size, onTurn) {
  const [previous, next, range] = [element("button", {}, "Previous"), element("button", {}, "Next"), muted()];
  const buttons = element("p", { class: "pager" }, previous, next, range);
  /**
   * The items of the page that holds a position.
   * @template T
   * @param {T[]} items
   * @param {number} position
   */
  const open = (items, position) => {
    const start = Math.floor(Math.max(Math.min(position, items.length - 1), 0) / size) * size;
    const end = Math.min(start + size, items.length);
    range.textContent = `${NUMBERS.format(start + 1)} to ${NUMBERS.format(end)} of ${NUMBERS.format(items.length)}`;
    buttons.hidden = items.length <= size;
    // A button that is really disabled would lose the keyboard's focus.
    previous.ariaDisabled = String(start === 0);
    next.ariaDisabled = String(end === items.length);
    previous.onclick = () => start > 0 && onTurn(start - size);
    next.onclick = () => end < items.length && onTurn(end);
    return items.slice(start, end);
  };
  return { buttons, open };
}
