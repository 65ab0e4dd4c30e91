// Building blocks. Users' text only ever becomes a text node, never markup.

const ROWS_PER_PAGE = 25;
const NUMBERS = new Intl.NumberFormat("en");

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...children.map((child) => (typeof child === "string" ? visible(child) : child)));
  return node;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Spells out the characters that would be invisible, or would reorder the text around them.
 * @param {string} text
 */
function visible(text) {
  const hidden = /[\0-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
  return text.replace(hidden, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @param {number} amount
 * @param {string} noun
 */
function count(amount, noun) {
  return `${NUMBERS.format(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {string} text */
function code(text) {
  return element("code", {}, text);
}

/** @param {Child[]} children */
function muted(...children) {
  return element("span", { class: "muted" }, ...children);
}

/** @param {string[]} headings */
function tableHead(headings) {
  return element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text))));
}

/**
 * A table that builds one page of its rows at a time, and opens on the page of the chosen row.
 * @param {string[]} headings
 * @param {number} length
 * @param {(row: number) => Child[]} cellsOf
 * @param {number} chosen
 */
function pagedTable(headings, length, cellsOf, chosen = -1) {
  const body = element("tbody");
  const position = muted();
  const previous = element("button", {}, "Previous");
  const next = element("button", {}, "Next");
  let start = 0;
  /** @param {number} first */
  const show = (first) => {
    if (first < 0 || first >= length) return;
    start = first;
    const end = Math.min(start + ROWS_PER_PAGE, length);
    body.replaceChildren();
    for (let row = start; row < end; row++) {
      const cells = cellsOf(row).map((cell) => element("td", {}, cell));
      body.append(element("tr", row === chosen ? { class: "chosen" } : {}, ...cells));
    }
    position.textContent = `${NUMBERS.format(start + 1)} to ${NUMBERS.format(end)} of ${NUMBERS.format(length)}`;
    // A button that is really disabled would lose the keyboard's focus.
    previous.ariaDisabled = String(start === 0);
    next.ariaDisabled = String(end === length);
  };
  previous.onclick = () => show(start - ROWS_PER_PAGE);
  next.onclick = () => show(start + ROWS_PER_PAGE);
  show(Math.floor(Math.max(chosen, 0) / ROWS_PER_PAGE) * ROWS_PER_PAGE);
  const table = element("div", { class: "rows" }, element("table", {}, tableHead(headings), body));
  const pager = length > ROWS_PER_PAGE ? [element("p", { class: "pager" }, previous, next, position)] : [];
  return element("div", {}, table, ...pager);
}
