//! The cache and the output folder.

use std::fs;
use std::io::Write;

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
fn compiled_tests_are_reused_only_while_javac_would_make_the_same_of_them() {
    let mut module = sample();
    // The code under test is reached only through a jar's manifest.
    let mut jar = zip::ZipWriter::new(fs::File::create(module.path("path.jar")).unwrap());
    jar.start_file("META-INF/MANIFEST.MF", zip::write::SimpleFileOptions::default()).unwrap();
    jar.write_all(b"Manifest-Version: 1.0\r\nClass-Path: target/cla\r\n sses/\r\n").unwrap();
    jar.finish().unwrap();
    module.job.project.compiler.classpath[0] = module.path("path.jar");
    module.job.project.test_jvm.classpath[0] = module.path("path.jar");
    let shop = |rate: u8, price: &str, access: &str| {
        let constants = format!("public static final int RATE = {rate}; {access} enum Mode {{ A }}");
        module.write_shop(&format!("{constants} public static int price(int n) {{ return {price}; }}"));
    };
    let with_constants = ["same(Shop.RATE)", "same(Shop.Mode.values().length)"].map(|call| (call.into(), 1));
    module.write_randoop(&[calls("price", 12), with_constants.into()]);
    let run = || {
        let done = module.run();
        let compiled_nothing = done.details.iter().any(|line| line.starts_with("Compiling 0 of"));
        (compiled_nothing, done.report.summary.before.outcomes.failed)
    };
    shop(1, "n", "");
    assert_eq!(run(), (false, 0));
    shop(1, "n == 7 ? 0 : n", "");
    assert_eq!(run(), (true, 1));
    shop(2, "n", "");
    assert_eq!(run(), (false, 1));

    let kept = module.files("target/tmp/cu2pt/compiled").into_keys().find(|file| file.ends_with("Test0.class"));
    module.write(&format!("target/tmp/cu2pt/compiled/{}", kept.unwrap()), "damaged");
    shop(2, "n < 3 ? 0 : n", "");
    assert_eq!(run(), (false, 3));
    shop(2, "n < 3 ? 0 : n", "private");
    assert!(module.failure().contains("has private access"));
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
