// Building blocks. Users' text only ever becomes a text node, never markup.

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
  node.append(...children.flatMap((child) => (typeof child === "string" ? breakable(visible(child)) : child)));
  return node;
}

/**
 * Lets a long name or path wrap between its parts.
 * @param {string} text
 * @returns {Child[]}
 */
function breakable(text) {
  const parts = text.split(/(?<=\w[.(/$#])(?=[a-z])/i);
  return parts.flatMap((part, index) => (index > 0 ? [document.createElement("wbr"), part] : part));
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

/** @param {Child[]} children */
function paragraph(...children) {
  return element("p", {}, ...children);
}

/** @param {Test | Group} target */
function link(target) {
  return element("a", { href: addressOf({ chosen: target }) }, code(target.title));
}

/** @param {Child[][]} items */
function bulletList(items) {
  return element("ul", {}, ...items.map((item) => element("li", {}, ...item)));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function panel(title, ...children) {
  return element("div", { class: "panel" }, element("h3", {}, title), ...children);
}
