// The scripts are joined into one, in the order that src/report/files.rs gives, and this one is last.

/** @type {Compression} */
const data = JSON.parse(byId("data").textContent ?? "");
showOverview(data);
showExplorer(data);
showLeftAlone(data);
