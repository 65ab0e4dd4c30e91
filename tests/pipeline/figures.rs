//! The summary's figures and reasons are true, and the report has the same.

use cu2pt::model::{Scope, Style};

use crate::module::{Module, calls, jars};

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

#[test]
fn coverage_is_that_of_the_modules_own_code() {
    let mut module = Module::with_shop("");
    module.write_randoop(&[calls("same", 12)]);
    let alone = module.run().report.summary.before.coverage;
    assert_eq!(alone.lines.covered, 1);

    let library = jars("org.apache.commons:commons-lang3:3.12.0");
    module.job.project.compiler.classpath.extend(library.clone());
    module.job.project.test_jvm.classpath.extend(library);
    let through_library = |n| (format!("same(org.apache.commons.lang3.math.NumberUtils.toInt(\"{n}\"))"), n);
    let summary = module.write_randoop(&[(1..=12).map(through_library).collect()]).run().report.summary;
    assert_eq!((summary.merged, summary.before.coverage, summary.after.coverage), (12, alone, alone));
}

#[test]
fn a_class_without_room_for_probes_is_named_and_its_tests_are_still_merged() {
    // Ten bytes each: the method fits the JVM's limit of 64 KB only without probes.
    let branches = "if (n < 0) n += 1000;\n".repeat(6000);
    let module = Module::with_shop(&format!("public static int huge(int n) {{ {branches} return n; }}"));
    let summary = module.write_randoop(&[calls("huge", 12)]).run().report.summary;
    let is_named = |remark: &String| remark.starts_with("No coverage was measured in shop.Shop, ");
    assert!(summary.remarks.iter().any(is_named), "{:?}", summary.remarks);
    assert_eq!(summary.merged, 12);
}
