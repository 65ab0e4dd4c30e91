// The tests that a name means, in any spelling that JUnit, Surefire and Gradle print.
// ../reported_name/mod.rs takes the same steps with the same rules, and gives the reasons for them.

const LONGEST_WHOLE_LABEL = 95;

/**
 * @param {Test[]} tests
 * @param {Rules} rules
 * @returns {(line: string) => Test[]}
 */
function nameFinder(tests, rules) {
  const [withoutConsole, plainValues] = [rewriter(rules.console), rewriter(rules.values)];
  const spellings = rules.spellings.map((spelling) => compiled(spelling, "su"));
  const namesOf = (/** @type {Method | undefined} */ name) =>
    name ? [dotted(`${name.class}.${name.method}`), dotted(name.class)] : [];
  const names = tests.map((test) => [...namesOf(test.old), ...namesOf(test.now)]);

  /** @param {Record<string, string | undefined>} reading */
  const find = ({ class: className = "", name = "", row, label }) => {
    const parts = partsOf(`${className}.${name}`);
    if (parts.length === 0) return tests.filter((test) => label !== undefined && test.now?.label === label);

    const given = plainValues(label?.replace(/(\.\.\.)+$/, "") ?? "");
    const hasLabel = (/** @type {Test} */ test) => {
      if (label === undefined) return false;
      const own = plainValues(test.values.join(", "));
      return (
        [test.old.method, test.now?.label].includes(label) ||
        ([...label].length >= LONGEST_WHOLE_LABEL ? own.startsWith(given) : own === given)
      );
    };
    const ends = parts.slice(0, Math.max(parts.length - 1, 1)).map((_, skipped) => parts.slice(skipped).join("."));
    return firstFound(ends.map(dotted), (end) => {
      const named = tests.filter((_, index) => names[index].some((name) => name.endsWith(end)));
      const numbered = named.filter((test) => row === undefined || test.row === Number(row));
      const choices = [
        () => numbered.filter(hasLabel),
        () => named.filter(hasLabel),
        () => numbered,
        () => named.filter((test) => test.row === undefined),
      ];
      return firstFound(choices, (choose) => choose());
    });
  };

  return (line) => {
    const text = withoutConsole(line).trim();
    const readings = spellings.map((spelling) => spelling.exec(text)?.groups);
    return firstFound(readings, (reading) => (reading ? find(reading) : []));
  };
}

/**
 * @template T
 * @param {T[]} attempts
 * @param {(attempt: T) => Test[]} find
 */
function firstFound(attempts, find) {
  for (const attempt of attempts) {
    const found = find(attempt);
    if (found.length > 0) return found;
  }
  return [];
}

/** @param {string} name */
function partsOf(name) {
  return name.match(/[^.#$>\s]+/g) ?? [];
}

/** @param {string} name */
function dotted(name) {
  return `.${partsOf(name).join(".")}`;
}

/** @param {Rule[]} rules */
function rewriter(rules) {
  const steps = rules.map((rule) => ({ pattern: compiled(rule, "gsu"), to: rule.to ?? "" }));
  return (/** @type {string} */ text) => steps.reduce((text, { pattern, to }) => text.replace(pattern, to), text);
}

/**
 * In JavaScript, `\w` takes only ASCII.
 * @param {Rule} rule
 * @param {string} flags
 */
function compiled(rule, flags) {
  return new RegExp(rule.pattern.replaceAll("\\w", "\\p{L}\\p{M}\\p{N}_"), flags);
}
