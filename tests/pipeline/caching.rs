//! The cache and the output folder.

use std::fs;

use crate::module::{Module, OUTPUT, calls};
use cu2pt::model::Action;

const PRICE: &str = "public static int price(int n) { return n; }";

fn sample() -> Module {
    let mut module = Module::with_shop("");
    module.write("src/main/java/shop/Unreached.java", "package shop; class Unreached { int size() { return 1; } }");
    module.write_shop(PRICE);
    module.write_randoop(&[calls("price", 12)]).write("src/test/java/shop/notes.txt", "not code");
    module.write_test("Helper", "package shop; class Helper {}");
    module.job.options.reruns = 1;
    module
}

#[test]
fn a_result_is_reused_until_the_tests_or_what_they_call_change() {
    let mut module = sample();
    module.job.options.cache_directory = Some(module.path("cache"));
    assert!(module.run().ran_tests());
    let output = module.files(OUTPUT);
    assert_eq!(output["shop/notes.txt"], b"not code");
    assert!(output.contains_key("shop/Helper.java"));
    let written = || fs::metadata(module.path(OUTPUT).join("shop/ShopCases.java")).unwrap().modified().unwrap();
    let first_written = written();

    module.write("src/main/java/shop/Unreached.java", "package shop; class Unreached { int size() { return 2; } }");
    module.write_shop(PRICE);
    let again = module.run();
    assert!(again.finished.rewritten && !again.ran_tests());
    assert_eq!(written(), first_written);

    let mut elsewhere = sample();
    elsewhere.job.options.cache_directory = Some(module.path("cache"));
    let relocated = elsewhere.run();
    assert_eq!(
        (relocated.ran_tests(), relocated.report.summary.merged, elsewhere.files(OUTPUT)),
        (false, 12, output.clone())
    );

    module.files("cache").keys().for_each(|entry| _ = module.write(&format!("cache/{entry}"), "damaged"));
    assert!(elsewhere.run().ran_tests());
    assert_eq!(elsewhere.files(OUTPUT), output, "the same input gives the same bytes");

    elsewhere.write_shop("public static int price(int n) { return n == 7 ? 0 : n; }");
    assert_eq!(elsewhere.run().report.summary.before.outcomes.failed, 1, "an old outcome is never today's");
    elsewhere.write_shop("public static int price(long n) { return (int) n; }");
    assert!(elsewhere.run().ran_tests());
    elsewhere.write_randoop(&[calls("price", 13)]);
    assert_eq!(elsewhere.run().report.summary.merged, 13);

    elsewhere.job.action = Action::Check;
    assert!(elsewhere.run().finished.changes_pending);
    elsewhere.job.action = Action::Apply;
    assert!(elsewhere.run().ran_tests());
    elsewhere.job.action = Action::Check;
    assert!(!elsewhere.run().finished.changes_pending);
}

#[test]
fn the_next_job_compiles_only_what_a_change_can_affect() {
    let module = sample();
    let shop = |rate, price| {
        format!("public static final int RATE = {rate}; public static int price(int n) {{ return {price}; }}")
    };
    let limits = |members: &str| _ = module.write_test("Limits", format!("package shop; class Limits {{ {members}"));
    let with_constants = ["same(Limits.MOST)", "same(Shop.RATE)", "same(Math.abs(1))"].map(|call| (call.into(), 1));
    module.write_shop(&shop(1, "n")).write_randoop(&[calls("price", 12), with_constants.into()]);
    limits("static final int MOST = 1; }");
    let run = || {
        let done = module.run();
        let first = done.details.iter().take_while(|line| !line.starts_with("compile took"));
        let compiled = first.filter(|line| line.starts_with("Compiling")).cloned().collect::<String>();
        (compiled, done.report.summary.before.outcomes.failed)
    };
    assert_eq!(run(), (String::new(), 0));
    module.write_shop(&shop(1, "n == 7 ? 0 : n"));
    assert_eq!(run(), ("Compiling 0 of 5 files".into(), 1));
    limits("static final int MOST = 2; }");
    assert_eq!(run(), ("Compiling 3 of 5 files".into(), 2));
    module.write_test("Helper", "package shop; class Helper {} class Math { static int abs(int n) { return 0; } }");
    assert_eq!(run().1, 3, "a new class hides one of the JDK");
    module.write_shop(&shop(2, "n"));
    assert_eq!(run(), (String::new(), 3));

    let kept = module.files("target/tmp/cu2pt/compiled").into_keys().find(|file| file.ends_with("Test0.class"));
    fs::remove_file(module.path("target/tmp/cu2pt/compiled").join(kept.unwrap())).unwrap();
    module.write_shop(&shop(2, "-n"));
    assert_eq!(run(), (String::new(), 15));
}

#[test]
fn stale_output_goes_and_other_files_never_do() {
    let mut module = sample();
    module.run();
    module.write_test("Helper", "package shop;\nclass Helper { int n = \"\"; }");
    let failure = module.failure();
    assert!(failure.contains("src/test/java/shop/Helper.java:2: incompatible types"), "{failure}");
    assert!(!module.path(OUTPUT).exists());

    module.write_test("Helper", "package shop; class Helper {}").run();
    fs::remove_file(module.path("src/test/java/shop/RegressionTest0.java")).unwrap();
    fs::remove_file(module.path("src/test/java/shop/RegressionTest.java")).unwrap();
    let done = module.run();
    assert_eq!((done.finished.lines.len(), done.finished.rewritten, module.path(OUTPUT).exists()), (1, false, false));

    module.write("mine/precious.txt", "");
    let before = module.files("");
    for folder in ["mine", "src/test/java", "src/test/java/new", "src", "", "mine/precious.txt"] {
        module.job.options.output_directory = Some(module.path(folder));
        assert!(module.failure().starts_with("The output folder"), "{folder}");
    }
    assert_eq!(module.files(""), before);
}
