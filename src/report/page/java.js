// Shows Java in colour.

const KEYWORDS = `abstract assert boolean break byte case catch char class continue default do double else enum extends
  false final finally float for if implements import instanceof int interface long new null package private protected
  public record return short static super switch synchronized this throw throws true try var void while`;

const TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /(?<string>"""(?:\\[^]|[^\\])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    /(?<annotation>@[\w.]+)/,
    /(?<number>\d[\w.]*)/,
    new RegExp(`(?<keyword>(?:${KEYWORDS.split(/\s+/).join("|")})(?![\\w$]))`),
    /[\w$]+|[^\w$"'@/]+|[^]/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

/**
 * The nodes of each line.
 * @param {string} java
 */
function highlight(java) {
  /** @type {Child[][]} */
  const lines = [[]];
  for (const match of java.matchAll(TOKENS)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0];
    match[0].split("\n").forEach((text, index) => {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push(kind ? element("span", { class: kind }, text) : text);
    });
  }
  return lines;
}

/** @param {string} java */
function javaValue(java) {
  return element("code", {}, ...highlight(java).map((line) => element("span", {}, ...line)));
}

/**
 * A block of numbered lines. A line without a number is a remark that stands for lines left out.
 * @param {{ number?: number, text: string }[]} lines
 * @param {number} chosen
 */
function javaBlock(lines, chosen = -1) {
  const written = lines.filter((line) => line.number && line.text.trim());
  const indent = written.reduce((least, line) => Math.min(least, line.text.search(/\S/)), Infinity);
  const coloured = highlight(lines.map((line) => (line.number ? line.text.slice(indent) : "")).join("\n"));
  const block = element("pre", { tabindex: "0" });
  lines.forEach(({ number, text }, index) => {
    const attributes = { class: number === chosen ? "line chosen" : "line", "data-number": String(number ?? "") };
    block.append(element("span", attributes, number ? element("span", {}, ...(coloured[index] ?? [])) : muted(text)));
  });
  return block;
}
