// The search box, the lists, and the keys and links that lead through them.

const RESULTS_PER_PAGE = 50;
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

class Explorer {
  input = /** @type {HTMLInputElement} */ (byId("search"));
  pages = pager(RESULTS_PER_PAGE, (start) => this.go({ query: this.view.query, chosen: this.items[start] }, "passing"));
  /** @type {View} */
  view = {};
  /** @type {Found | undefined} */
  found;
  /** @type {(Test | Group)[]} */
  items = [];

  /**
   * @param {Suite} suite
   * @param {(query: string) => Found} search
   * @param {Wording} wording
   */
  constructor(suite, search, wording) {
    this.suite = suite;
    this.search = search;
    this.wording = wording;
    /** @type {[string, (Test | Group)[]][]} */
    const lists = [
      ["Groups", suite.groups],
      ["Tidied", suite.tidied],
      ["Left alone", suite.leftAlone],
      ["Dropped", suite.dropped],
    ];
    this.lists = lists.filter(([, items]) => items.length > 0);
  }

  start() {
    const finder = byId("finder");
    finder.append(this.pages.buttons);
    this.input.disabled = false;
    this.input.oninput = () => {
      this.go({ query: this.input.value }, "passing");
      byId("tests").scrollIntoView();
    };
    finder.onkeydown = (event) => this.onArrow(event);
    // A browser limits how often the address may change, so a key that is held changes it only at the end.
    finder.onkeyup = (event) => ARROWS[event.key] && remember(this.view, "passing");
    document.onkeydown = (event) => {
      if (event.key !== "/" || event.target === this.input) return;
      event.preventDefault();
      this.input.select();
    };
    document.onclick = (event) => this.onClick(event);
    const followAddress = () => {
      this.show(viewAt(location.hash, this.suite));
      // After Back, the browser scrolls to where the reader was.
      if (location.hash && history.state === null) this.reveal();
    };
    window.onpopstate = followAddress;
    followAddress();
    if (location.hash) this.reveal();
  }

  /** @param {KeyboardEvent} event */
  onArrow(event) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const position = Math.max(0, Math.min(this.position() + step, this.items.length - 1));
    this.show({ query: this.view.query, chosen: this.items[position] });
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isTab = byId("tabs").contains(link);
    this.go(viewAt(link.hash, this.suite), "step");
    byId(isTab ? "results" : "detail").focus({ preventScroll: true });
    if (isTab) byId("tests").scrollIntoView();
    else this.reveal();
  }

  /**
   * @param {View} view
   * @param {"step" | "passing"} move
   */
  go(view, move) {
    // A new entry comes first, so that the old one keeps its place on the page.
    remember(view, move);
    this.show(view);
  }

  /** @param {View} view */
  show(view) {
    const query = view.query?.trim() ? view.query : "";
    if (query !== this.view.query) this.found = query ? this.search(query) : undefined;
    if (this.input.value !== (view.query ?? "")) this.input.value = view.query ?? "";
    const entry = view.chosen && listEntry(view.chosen);
    const list = this.lists.find(([, items]) => entry && items.includes(entry)) ?? this.lists[0];
    this.items = this.found?.tests ?? list?.[1] ?? [];
    this.view = { ...view, query, chosen: view.missing ? undefined : (view.chosen ?? this.items[0]) };
    this.showTabs();
    this.showList();
    byId("detail").replaceChildren(...this.detail());
    fitTables();
  }

  position() {
    const { chosen } = this.view;
    return chosen ? this.items.indexOf(this.found ? chosen : listEntry(chosen)) : -1;
  }

  showTabs() {
    const tabs = this.lists.map(([name, items]) => {
      const attributes = { href: addressOf({ chosen: items[0] }), "aria-current": String(items === this.items) };
      return element("a", attributes, `${name} ${NUMBERS.format(items.length)}`);
    });
    byId("tabs").replaceChildren(...tabs);
    const named = this.found?.named.length ? `, ${NUMBERS.format(this.found.named.length)} by name` : "";
    byId("found").textContent = this.found ? `Found ${count(this.items.length, "test")}${named}` : "";
  }

  showList() {
    const [list, position] = [byId("results"), this.position()];
    const options = this.pages.open(this.items, position).map((item) => {
      const option = element("li", { role: "option" }, code(item.title), muted(caption(item)));
      option.onclick = () => {
        this.go({ query: this.view.query, chosen: item }, "step");
        this.reveal();
      };
      return option;
    });
    list.replaceChildren(...options);
    const option = options[position % RESULTS_PER_PAGE];
    this.input.setAttribute("aria-activedescendant", option ? (option.id = `result-${position}`) : "");
    if (!option) return;
    option.ariaSelected = "true";
    // Only the list scrolls, where scrollIntoView would move the page too.
    const [top, bottom] = [option.offsetTop, option.offsetTop + option.offsetHeight - list.clientHeight];
    list.scrollTop = Math.min(Math.max(list.scrollTop, bottom), top);
  }

  /** @returns {Child[]} */
  detail() {
    const { chosen, missing, row } = this.view;
    if (missing) return [paragraph("This report has nothing named ", code(missing), ".")];
    if (!chosen) return [this.found ? "No test has this name, or holds all of these words." : "There are no tests."];
    if (chosen.kind === "group") {
      return groupDetail(chosen, { position: row, onTurn: (row) => remember({ chosen, row }, "same") });
    }
    const { named = [], words = [] } = this.found ?? {};
    if (!named.includes(chosen)) return testDetail(chosen, words, this.wording);
    const amount = count(named.length, "test");
    const isSplit = named.every((test) => test.title === chosen.title && test.path === chosen.path);
    const doubt = isSplit ? `It was split into ${amount}.` : `That name fits ${amount}.`;
    const notice = element("p", { class: "notice" }, `${doubt} The list has them all.`);
    return [...(named.length > 1 ? [notice] : []), ...testDetail(chosen, [], this.wording)];
  }

  /** Scrolls to the detail, or to the heading above it where the list stands beside it. */
  reveal() {
    const isBeside = byId("detail").offsetLeft > byId("explorer").offsetLeft;
    byId(isBeside ? "tests" : "detail").scrollIntoView();
  }
}

/**
 * A merged test is listed by its group.
 * @param {Test | Group} item
 */
function listEntry(item) {
  return item.kind === "test" && item.group && item.group.tests.length > 1 ? item.group : item;
}

/** @param {Test | Group} item */
function caption(item) {
  if (item.kind === "group") return `${count(item.tests.length, "test")} in ${fileName(item.path)}`;
  if (item.standIns) return "dropped";
  return item.group || !item.cause ? newName(item).replace(/.*#/, "") : `left alone: ${item.cause.label}`;
}
