//! The summary's figures and reasons are true, and the report has the same.

use cu2pt::model::{Scope, Style};

use crate::module::{Module, calls};

#[test]
fn outcomes_count_as_in_a_build_and_the_report_has_the_final_summary() {
    let mut module = Module::with_shop("");
    (module.job.options.scope, module.job.options.style) = (Scope::All, Style::Theories);
    module.write_randoop(&[calls("same", 12)]).write_test(
        "ShopTest",
        "package shop; public class ShopTest { @org.junit.Test public void runs() { Shop.same(1); } }",
    );
    module.write_test(
        "AgainTest",
        "package shop; @org.junit.runner.RunWith(org.junit.runners.Suite.class) \
         @org.junit.runners.Suite.SuiteClasses(ShopTest.class) public class AgainTest {}",
    );
    let done = module.run();
    let summary = &done.report.summary;
    assert_eq!((summary.tests, summary.before.outcomes.passed, summary.after.outcomes.passed), (13, 14, 3));
    assert_eq!(summary.lines(&[])[..], done.finished.lines[..summary.lines(&[]).len()]);
}
