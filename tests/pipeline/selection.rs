//! What the build tool's own code says that its filters select.

use itertools::Itertools;

use crate::module::{Module, calls, jars, named, randoop_class};
use cu2pt::model::TestFilter;
use cu2pt::report::Reason;

/// The numbers of the classes of which any test ran.
fn classes_run(module: &Module) -> String {
    let done = module.run();
    let ran = done.report.tests.iter().filter(|test| test.cause.as_ref().is_none_or(|it| it.reason != Reason::NotRun));
    ran.filter_map(|test| test.class.chars().last()).dedup().collect()
}

fn four_classes() -> Module {
    let mut module = Module::with_shop("");
    module.job.options.reruns = 1;
    module.write_randoop(&vec![calls("same", 2); 4]);
    module
}

#[test]
fn surefire_reads_its_own_patterns() {
    let mut module = four_classes();
    module.job.project.filter.includes = vec!["*Test0, regressiontest1, %regex[.*Test[23].*], !*3".into()];
    assert_eq!(classes_run(&module), "02");
}

#[test]
fn surefire_reads_its_own_groups_with_inherited_categories() {
    let mut module = four_classes();
    module.write_test("Kinds", "package shop; interface Slow {} interface Slower extends Slow {} interface Net {}");
    for (class, categories) in [(0, "Slower.class"), (1, "{Slow.class, Net.class}"), (2, "Net.class")] {
        let name = format!("RegressionTest{class}");
        let marked = format!("@org.junit.experimental.categories.Category({categories})\npublic class");
        module.write_test(&name, randoop_class(&name, calls("same", 2)).replace("public class", &marked));
    }
    let filter = &mut module.job.project.filter;
    filter.jars.extend(jars("org.apache.maven.surefire:common-junit48:3.5.2"));
    (filter.includes, filter.group_language) = (vec!["*Test?".into()], "surefire".into());
    filter.included_groups = vec!["(shop.Slow AND NOT shop.Net) OR (shop.Net AND NOT shop.Slow)".into()];
    assert_eq!(classes_run(&module), "0", "Surefire itself runs no more, though class 2 seems to fit");
}

#[test]
fn a_further_executions_unknown_setting_holds_only_the_tests_that_it_runs() {
    let mut module = four_classes();
    let includes = vec!["*Test2".into()];
    module.job.project.other_filters =
        vec![TestFilter { includes, unknown_settings: vec!["parallel".into()], ..TestFilter::default() }];
    let held = named(&[(2, 1, Reason::HeldByBuild), (2, 2, Reason::HeldByBuild)]);
    assert_eq!(module.run().restricted(|_| true), held);
}
