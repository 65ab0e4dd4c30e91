//! Tests that depend on what ran before them, or on their own name.

use crate::module::{Module, calls, named};
use cu2pt::report::Reason::{NameDependent, OrderDependent};

const STATE: &str = "static int level = 1; static boolean open;
    public static int level() { return level; }
    public static int spoil(int n) { level = 0; return n; }
    public static int isOpen() { return open ? 1 : 0; }
    public static int open(int n) { open = true; return n; }";

fn call(text: &str) -> Vec<(String, i32)> {
    vec![(text.to_owned(), 1)]
}

#[test]
fn only_victims_and_the_tests_they_depend_on_keep_their_place() {
    let module = Module::with_shop(STATE);
    module.write_randoop(&[
        [calls("same", 6), call("level()"), call("open(1)")].concat(),
        [calls("spoil", 3), call("isOpen()"), calls("same", 6)].concat(),
    ]);
    let done = module.run();
    let places = [(0, 7), (0, 8), (1, 1), (1, 2), (1, 3), (1, 4)];
    assert_eq!(done.restricted(|_| true), named(&places.map(|(class, test)| (class, test, OrderDependent))));
    for (name, _) in done.restricted(|_| true) {
        let test = done.test(&name);
        assert_eq!((&test.now.class, &test.now.method), (&test.class, &test.method));
    }
    assert!(done.test("RegressionTest0#test007").now.group.is_none());
    assert!(done.report.summary.merged >= 12);
}

#[test]
fn verification_protects_a_victim_that_no_rerun_showed() {
    let mut module = Module::with_shop(STATE);
    // Merging the two kinds of calls must put all of one kind first.
    let mixed = [vec![("level()".to_owned(), 1); 4], calls("spoil", 4), vec![("level()".to_owned(), 0); 4]];
    module.write_randoop(&[mixed.concat(), calls("same", 12)]);
    module.job.options.reruns = 1;
    let done = module.run();
    assert_eq!(done.report.summary.after.outcomes.passed, 24);
    assert!(done.restricted(|_| true).iter().any(|(_, reason)| *reason == OrderDependent));
    assert_eq!(done.restricted(|test| test.class.ends_with('1')), []);
}

#[test]
fn a_hand_written_test_that_needs_a_generated_one_still_passes() {
    let mut module = Module::with_shop("static int last; public static int set(int n) { return last = n; }");
    module.write_randoop(&[calls("set", 12).into_iter().rev().collect(), calls("same", 12)]).write_test(
        "ZebraTest",
        "package shop; public class ZebraTest { @org.junit.Test public void sawOne() { org.junit.Assert.assertEquals(1, Shop.last); } }",
    );
    module.job.options.reruns = 2;
    // These rules run the calls in another order, unless they must keep their place.
    let done = module
        .run_with(&|suite, evidence, build| {
            let mut rewrite = suite.rewrite(evidence, build);
            if evidence.restrictions.is_empty() {
                let text = rewrite
                    .files
                    .iter_mut()
                    .find_map(|file| file.text.as_mut().filter(|it| it.contains("Shop.set(")))
                    .unwrap();
                *text = text.replace("Shop.set(", "Shop.set(5) * 0 + Shop.same(");
            }
            rewrite
        })
        .unwrap();
    assert!(!module.output_text().contains("Shop.set(5) * 0"));
    assert!(done.finished.rewritten);
}

#[test]
fn a_test_that_depends_on_its_name_keeps_it() {
    let mut module = Module::with_shop(
        "public static int caller(int n) {
            for (StackTraceElement frame : new Throwable().getStackTrace()) {
                if (frame.getMethodName().matches(\"test00[1-4]\")) return n;
            }
            return 0;
        }",
    );
    module.write_randoop(&[[calls("caller", 4), calls("same", 12)].concat()]);
    module.job.options.reruns = 2;
    let done = module.run();
    assert_eq!(done.kept(), named(&[1, 2, 3, 4].map(|test| (0, test, NameDependent))));
    assert_eq!(done.report.summary.merged, 12);
}
