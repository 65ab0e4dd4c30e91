//! Files as they come: other folders, other encodings, and too large.

use crate::module::{Module, OUTPUT, calls, randoop_class};
use cu2pt::model::{Action, TestFilter};

#[test]
fn inputs_join_the_tests_and_never_replace_one() {
    let class = |method: &dyn Fn(usize) -> String, local: &str| {
        let test = |n| {
            format!(
                "    @org.junit.Test(timeout = 10000)\n    public void {}() throws Exception {{\n        \
                 int {local}{n} = Shop.same({n});\n        org.junit.Assert.assertEquals({n}, {local}{n});\n    }}\n",
                method(n)
            )
        };
        format!("package shop;\n\npublic class ShopTest {{\n{}}}\n", (1..=8).map(test).collect::<String>())
    };
    let original = class(&|n| format!("keeps{n}"), "result");
    let amplified = class(&|n| format!("keeps_literalMutationNumber{n}"), "__DSPOT_n_");
    let mut module = Module::with_shop("");
    module.write_test("ShopTest", &original).write("dspot/original/shop/ShopTest.java", &original);
    module.write("dspot/shop/ShopTest.java", &amplified).write("dspot/report.txt", "");
    (module.job.options.inputs, module.job.options.reruns) = (vec![module.path("dspot")], 1);
    assert_eq!(module.run().report.summary.tidied, 8);
    let output = module.files(OUTPUT);
    assert_eq!(Vec::from_iter(output.keys()), [".cu2pt-output", "shop/AmplShopTest.java", "shop/ShopTest.java"]);
    assert_eq!(output["shop/ShopTest.java"], original.as_bytes());

    module.job.action = Action::Apply;
    module.run();
    assert_eq!(Vec::from_iter(module.files("src/test/java").keys()), ["shop/AmplShopTest.java", "shop/ShopTest.java"]);
    assert_eq!(Vec::from_iter(module.files("dspot").keys()), ["original/shop/ShopTest.java", "report.txt"]);

    module.write("dspot/shop/ShopTest.java", &amplified);
    assert!(module.failure().contains("has the same name as src/test/java/shop/ShopTest.java"));
}

#[test]
fn a_build_is_told_why_its_test_task_runs_no_generated_test() {
    let mut module = Module::with_shop("");
    module.job.options.reruns = 1;
    module.write_randoop(&[calls("same", 8)]).write_test("ShopIT", "package shop; public class ShopIT {}");
    module.job.project.filter.excludes = vec!["**/RegressionTest.java".into()];
    let mut warnings = |elsewhere: &str| {
        module.job.project.other_filters =
            vec![TestFilter { includes: vec![elsewhere.into()], ..TestFilter::default() }];
        module.run().warnings.concat()
    };
    assert!(warnings("**/*IT.java").contains("Add **/RegressionTest* to Surefire's <includes>"));
    assert!(warnings("**/RegressionTest.java").contains("only a further execution or task runs them"));
}

#[test]
fn sources_are_read_and_written_in_the_builds_encoding() {
    let mut module = Module::with_shop(r#"public static int at(String text) { return text.indexOf('é'); }"#);
    let calls = (0..8).map(|n| (format!("at(\"{}é\")", "x".repeat(n)), n as i32));
    let text = randoop_class("RegressionTest0", calls);
    module.write_randoop(&[Vec::new()]).write_test("RegressionTest0", encoding_rs::WINDOWS_1252.encode(&text).0);
    (module.job.project.compiler.encoding, module.job.options.reruns) = (Some("ISO-8859-1".into()), 1);
    module.run().assert_all_free();
    assert!(module.files(OUTPUT)["shop/ShopCases.java"].windows(8).any(|bytes| bytes == b"x\\u00e9\""));

    module.job.project.compiler.encoding = Some("UTF-8".into());
    assert!(module.run().finished.lines[1].contains("shop/RegressionTest0.java: not valid UTF-8"));
    module.job.project.compiler.encoding = Some("EBCDIC".into());
    assert!(module.failure().contains("EBCDIC"));
}

#[test]
fn a_literal_means_what_it_does_to_javac() {
    // The web's standard reads each of these as another character.
    let cases: [(&str, &[u8], i32); 3] =
        [("ISO-8859-1", b"\x85", 0x85), ("ISO8859_9", b"\x80", 0x80), ("Shift_JIS", b"\x81\x60", 0x301c)];
    let mut module = Module::with_shop("public static int first(String text, int n) { return text.charAt(0); }");
    module.write_randoop(&[Vec::new()]);
    for (encoding, bytes, character) in cases {
        let text = randoop_class("RegressionTest0", (0..8).map(|n| (format!("first(\"~\", {n})"), character)));
        module.write_test("RegressionTest0", text.split('~').map(str::as_bytes).collect::<Vec<_>>().join(bytes));
        (module.job.project.compiler.encoding, module.job.options.reruns) = (Some(encoding.into()), 1);
        module.run().assert_all_free();
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unless_it_is_excluded() {
    let mut module = Module::with_shop("");
    module.write_randoop(&[calls("same", 12), calls("same", 12)]);
    module.write_test("Huge", format!("package shop; class Huge {{}}{}", "\n".repeat(32 << 20)));
    assert!(module.failure().contains("larger than the limit of 32 MB"));
    (module.job.options.excludes, module.job.options.reruns) = (vec!["Huge.java".into(), "**/*Test1.java".into()], 1);
    assert_eq!(module.run().report.summary.tests, 12);
    assert_eq!(
        module.files(OUTPUT)["shop/RegressionTest1.java"],
        module.files("src/test/java")["shop/RegressionTest1.java"]
    );
}
