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
      const line = lines[lines.length - 1];
      if (kind) line.push(element("span", { class: kind }, text));
      else if (typeof line.at(-1) === "string") line.push(line.pop() + text);
      else line.push(text);
    });
  }
  return lines;
}

/** @param {string} java */
function javaValue(java) {
  return element(
    "code",
    {},
    ...highlight(java)
      .flatMap((line) => [...line, element("br")])
      .slice(0, -1),
  );
}

/**
 * A block of numbered lines. A line without a number is a remark that stands for lines left out.
 * @param {Line[]} lines
 */
function javaBlock(lines) {
  const written = lines.filter((line) => line.number && line.text.trim());
  const margin = written.reduce((least, line) => Math.min(least, line.text.search(/\S/)), Infinity);
  const texts = lines.map((line) => (line.number ? line.text.slice(margin) : ""));
  const coloured = highlight(texts.join("\n"));
  const block = element("pre");
  lines.forEach(({ number, text, isMarked }, index) => {
    const indent = { style: `--indent: ${Math.max(texts[index].search(/\S/), 0)}ch` };
    const content = number ? element("span", indent, ...(coloured[index] ?? [])) : muted(text);
    const attributes = { class: isMarked ? "line marked" : "line", "data-number": String(number ?? "") };
    block.append(element("span", attributes, content));
  });
  return block;
}
