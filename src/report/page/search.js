// What a search finds: first the tests that it names, then those that hold all its words.

/**
 * @param {Test[]} tests
 * @param {Rules} rules
 * @returns {(query: string) => Found}
 */
function searcher(tests, rules) {
  const findNamed = nameFinder(tests, rules);
  const texts = tests.map((test) => ({
    names: `${test.old.class}#${test.old.method} ${newName(test)} ${test.group?.title ?? ""}`,
    values: test.values.join(", "),
  }));
  return (query) => {
    const named = new Set(findNamed(query));
    const words = (query.match(/"(?:\\.|[^"\\])*"|[^\s,]+/g) ?? []).map(wordOf);
    const holdsAll = (/** @type {Test} */ test, /** @type {number} */ index) => {
      const { names, values } = texts[index];
      return words.every(({ isIn, isValue }) => (!isValue && isIn(names)) || isIn(values) || isIn(test.source));
    };
    const holding = tests.filter((test, index) => !named.has(test) && holdsAll(test, index));
    return { tests: [...named, ...holding], named: [...named], words };
  };
}

/**
 * A number or a quoted text is a value, and must be there whole. Any other word may be part of a name, in any case.
 * @param {string} word
 * @returns {Word}
 */
function wordOf(word) {
  if (/^".*"$/.test(word)) return { isValue: true, isIn: (text) => text.includes(word) };
  const number = /^(-?\d+(?:\.\d+)?)[lfd]?$/i.exec(word)?.[1];
  if (number !== undefined) {
    // It is not the end of a name, of a fraction or of a negative number, and neither is it their start.
    const [before, after] = [/(?<![\w$.]|(?<![\w$)])-)/.source, /(?:\.0)?[lfd]?(?![\w$]|\.\d)/.source];
    const whole = new RegExp(before + number.replace(".", "\\.") + after, "i");
    return { isValue: true, isIn: (text) => text.includes(number) && whole.test(text) };
  }
  const part = new RegExp(word.replace(/[\\^*+?()[\]{}|]/g, "\\$&").replace(/[.#$]/g, "[.#$$]"), "i");
  return { isValue: false, isIn: (text) => part.test(text) };
}
