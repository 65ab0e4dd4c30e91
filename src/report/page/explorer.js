// The search box, its list, and the keys that drive them.

const RESULTS_PER_BATCH = 100;

/** @param {Compression} report */
function showExplorer(report) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("results");
  const find = finder(report);
  /** @type {Choice[]} */
  let choices = [];
  let position = 0;

  /** The list grows as it is scrolled, since thousands of entries would make typing slow. */
  const extend = () => {
    for (const choice of choices.slice(list.children.length, list.children.length + RESULTS_PER_BATCH)) {
      const place = list.children.length;
      const option = element("li", { role: "option", id: `result-${place}` }, ...caption(report, choice));
      option.onclick = () => {
        select(place);
        input.focus({ preventScroll: true });
      };
      list.append(option);
    }
  };

  /** @param {number} place */
  const select = (place) => {
    list.children[position]?.removeAttribute("aria-selected");
    position = Math.max(0, Math.min(place, choices.length - 1));
    if (position + 1 >= list.children.length) extend();
    const option = list.children[position];
    input.setAttribute("aria-activedescendant", option?.id ?? "");
    byId("detail").replaceChildren(...(option ? detail(report, choices[position]) : ["Nothing to show."]));
    option?.setAttribute("aria-selected", "true");
  };

  const search = () => {
    choices = find(input.value);
    byId("found").textContent = input.value.trim() ? count(choices.length, "test") : "Groups, largest first";
    list.replaceChildren();
    list.scrollTop = 0;
    extend();
    select(0);
  };

  const followLink = () => {
    const index = Number(/^#test-(\d+)$/.exec(location.hash)?.[1]);
    if (!report.tests[index]) return;
    input.value = `${report.tests[index].class}#${report.tests[index].method}`;
    search();
    input.focus();
  };

  input.oninput = search;
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (!step) return;
    event.preventDefault();
    select(position + step);
    list.children[position]?.scrollIntoView({ block: "nearest" });
  };
  list.onscroll = () => {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) extend();
  };
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === input) return;
    event.preventDefault();
    input.focus();
    input.select();
  };
  window.onhashchange = followLink;
  search();
  followLink();
}

/**
 * Finds the tests whose names or values hold every word, with whole names first. No words give the groups.
 * @param {Compression} report
 * @returns {(query: string) => Choice[]}
 */
function finder(report) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("#", ".");
  /** @type {Choice[]} */
  const groups = report.groups.map((_, index) => ({ kind: "group", index }));
  groups.sort((a, b) => report.groups[b.index].tests.length - report.groups[a.index].tests.length);

  // Names start with a dot and end with a line break, so that a whole name can be told from a part of one.
  const texts = report.tests.map((test) => {
    const folder = test.now.class.slice(0, test.now.class.lastIndexOf(".") + 1);
    return plain(`.${test.class}.${test.method}\n.${folder}${newName(report, test)}\n`);
  });
  for (const group of report.groups) {
    group.tests.forEach((test, row) => (texts[test] += plain(`${group.name} ${group.rows[row]?.join(" ") ?? ""}`)));
  }

  return (query) => {
    // A row's label, as in `test[2: 100]`, is left out: its number is enough.
    const words = plain(query.replace(/(?:\([^()]*\))?\[(\d+)(?::.*)?\]\s*$/, "[$1]")).match(/\S+/g);
    if (!words) return groups;
    /** @type {[Choice[], Choice[]]} */
    const [whole, partial] = [[], []];
    texts.forEach((text, index) => {
      if (!words.every((word) => text.includes(word))) return;
      (text.includes(`.${words.join(".")}\n`) ? whole : partial).push({ kind: "test", index });
    });
    return whole.concat(partial);
  };
}

/**
 * @param {Compression} report
 * @param {Choice} choice
 */
function caption(report, { kind, index }) {
  if (kind === "group") {
    const group = report.groups[index];
    return [code(group.name), muted(`${count(group.tests.length, "test")} in ${fileName(report, group)}`)];
  }
  const test = report.tests[index];
  const kept = test.now.group === undefined && test.cause;
  return [
    code(oldName(test)),
    muted(kept ? `left alone: ${report.reasons[kept.reason].label}` : newName(report, test)),
  ];
}
