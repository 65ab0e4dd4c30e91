// Each view has an address. It names a test or group, so it still holds after another run of cu2pt.

/** @param {View} view */
function addressOf({ query, chosen, row }) {
  const parts = { search: query, [chosen?.kind ?? ""]: chosen?.key, row };
  const given = Object.entries(parts).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * @param {string} address
 * @param {Suite} suite
 * @returns {View}
 */
function viewAt(address, suite) {
  const parts = new URLSearchParams(address.slice(1));
  const key = parts.get("test") ?? parts.get("group");
  const chosen = (parts.has("test") ? suite.tests : suite.groups).find((it) => it.key === key);
  const missing = chosen ? undefined : (key ?? undefined);
  return { query: parts.get("search") ?? "", chosen, row: Number(parts.get("row")) || 0, missing };
}

/**
 * @param {View} view
 * @param {"step" | "passing" | "same"} move Typing and the arrow keys pass many views, which share one step of Back.
 */
function remember(view, move) {
  const address = addressOf(view);
  if (address === location.hash) return;
  const replaces = move === "same" || (move === "passing" && history.state === move);
  history[replaces ? "replaceState" : "pushState"](move, "", address);
}
