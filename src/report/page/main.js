// The scripts are joined into one, in the order that mod.rs gives, and this one is last.

async function showReport() {
  /** @type {[ReportJson, Wording]} */
  const [report, wording] = [readData("report"), readData("wording")];
  showOverview(report, wording);
  const suite = readSuite(report, await Promise.all(readData("sources").map(unpack)));
  if (report.reduction) showReduction(report.reduction, suite);
  showLeftAlone(report, suite);
  new Explorer(suite, searcher(suite.tests, readData("rules")), wording).start();
  window.onresize = fitTables;
}

showReport();
