//! Odd corners of compiling and running.

use crate::module::{Module, calls, named, randoop_class, with_others};
use cu2pt::report::Reason;

#[test]
fn under_junit_4_12_an_interrupt_makes_the_next_test_depend_on_order() {
    let mut module = Module::new(None, &["junit:junit:4.12"]);
    module.job.options.reruns = 2;
    module.write_shop(
        "public static int interrupt() { Thread.currentThread().interrupt(); return 1; }
        public static int isCalm() { return Thread.interrupted() ? 0 : 1; }",
    );
    let done = module.write_randoop(&[with_others(&["isCalm()", "interrupt()"])]).run();
    let cause = done.test("RegressionTest0#test001").cause.as_ref();
    assert_eq!(cause.map(|cause| cause.reason), Some(Reason::OrderDependent));
}

#[test]
fn an_assumption_skips_and_an_interrupt_stays_in_its_test() {
    let module = Module::with_shop(
        r#"public static int interrupt() { Thread.currentThread().interrupt(); return 1; }
        public static int sleep() throws Exception { Thread.sleep(1); return 1; }
        public static int assume() throws Exception {
            Class<?> violation = Class.forName("org.junit.AssumptionViolatedException");
            throw (RuntimeException) violation.getConstructor(String.class).newInstance("not here");
        }
        public static int checked() throws Exception { throw new IOException(); }"#,
    );
    module.write_randoop(&[with_others(&["sleep()", "interrupt()", "sleep()", "assume()", "checked()", "same(2)"])]);
    let kept = named(&[(0, 4, Reason::Skipped), (0, 5, Reason::Failing), (0, 6, Reason::Failing)]);
    assert_eq!(module.run().restricted(|_| true), kept);
}

#[test]
fn classes_whose_file_has_another_name_or_folder_are_there_for_the_rewrite() {
    for arguments in [Vec::new(), vec!["-g:none".to_owned()]] {
        let mut module = Module::with_shop("");
        module.job.project.compiler.arguments = arguments;
        module.job.options.reruns = 1;
        module
            .write_randoop(&[with_others(&["same(Second.one() * Strayed.one() * other.Helpers.one())"])])
            .write_test("Helpers", "package shop; class Helpers {} class Second { static int one() { return 1; } }")
            .write("src/test/java/Strayed.java", "package shop; class Strayed { static int one() { return 1; } }")
            .write(
                "src/test/java/other/Helpers.java",
                "package other; public class Helpers { public static int one() { return 1; } }",
            );
        let done = module.run();
        assert_eq!((done.restricted(|_| true), done.report.summary.merged), (Vec::new(), 12));
    }
}

#[test]
fn large_files_that_define_one_class_twice_do_not_compile() {
    let module = Module::with_shop("");
    for name in ["RegressionTest0", "RegressionTest1"] {
        module.write_test(name, randoop_class(name, calls("same", 900)) + "class Twice {}");
    }
    assert!(module.failure().contains("duplicate class: shop.Twice"));
}

#[test]
fn tests_that_do_not_compile_get_javacs_error_every_time() {
    let module = Module::with_shop("");
    module.write_randoop(&[calls("gone", 3)]);
    for _ in 0..40 {
        assert!(module.failure().contains("cannot find symbol"));
    }
}

#[test]
fn a_large_junit4_suite_gets_no_tables_in_gradle() {
    let mut module = Module::with_shop("");
    (module.job.project.build_tool, module.job.options.reruns) = (cu2pt::model::BuildTool::Gradle, 1);
    module.job.options.output_directory = Some(module.path(crate::module::OUTPUT));
    let has_tables = |classes| {
        module.write_randoop(&vec![calls("same", 501); classes]).run();
        module.output_text().contains("Parameterized")
    };
    assert_eq!([has_tables(1), has_tables(10)], [true, false]);
}
