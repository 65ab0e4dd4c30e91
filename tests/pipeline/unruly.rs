//! Tests that misbehave are classified and kept as written, and the rest of their suite is still compressed.

use crate::module::{self, Module, calls, named};
use cu2pt::model::{Action, Flaky};
use cu2pt::report::Reason;

fn with_others(unruly: &[&str]) -> Vec<Vec<(String, i32)>> {
    vec![module::with_others(unruly), calls("same", 12)]
}

#[test]
fn a_test_that_ends_or_stalls_the_jvm_is_blamed_and_the_run_goes_on() {
    let mut module = Module::with_shop(
        r#"static List<long[]> hoard = new ArrayList<>();
        public static int exit() { System.exit(0); return 1; }
        public static int halt() { Runtime.getRuntime().halt(3); return 1; }
        public static int hoard() { while (true) hoard.add(new long[100_000]); }
        public static int recurse() { return recurse() + 1; }
        public static int deadlock() throws Exception { new java.util.concurrent.CountDownLatch(1).await(); return 1; }
        public static int stall() throws Exception { while (true) Thread.sleep(100); }"#,
    );
    module.write_randoop(&with_others(&["exit()", "halt()", "hoard()", "recurse()", "deadlock()", "stall()"]));
    module.job.project.test_jvm.arguments.push("-Xmx48m".into());
    module.job.environment.insert("CU2PT_HANG_SECONDS".into(), "10".into());
    module.job.options.reruns = 2;
    let done = module.run();
    let reasons = [Reason::EndsJvm, Reason::EndsJvm, Reason::EndsJvm, Reason::Failing, Reason::Hangs, Reason::Hangs];
    assert_eq!(done.kept(), named(&std::array::from_fn::<_, 6, _>(|index| (0, index + 1, reasons[index]))));
    let detail = |test| done.test(test).cause.clone().unwrap().detail;
    assert!(detail("RegressionTest0#test003").contains("OutOfMemoryError"));
    assert!(detail("RegressionTest0#test004").contains("StackOverflowError"));
    assert!(detail("RegressionTest0#test005").contains("all threads wait forever"));
    assert_eq!(done.report.summary.merged, 24);
    assert!(module.output_text().contains("int int1 = shop.Shop.halt();"));
}

#[test]
fn a_test_that_disturbs_its_jvm_is_noticed() {
    let module = Module::with_shop(
        r#"public static int thread() { new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }).start(); return 1; }
        public static int flood() { for (int i = 0; i < 5000; i++) System.out.println(new char[1000]); return 1; }
        public static int close() { System.out.close(); return 1; }
        public static int replace() { System.setErr(new PrintStream(new ByteArrayOutputStream())); return 1; }
        public static int read() throws Exception { return -System.in.read(); }
        public static int raw() throws Exception { new FileOutputStream(FileDescriptor.out).write(new byte[1 << 20]); return 1; }
        public static int tidy() throws Exception { Thread t = new Thread(); t.start(); t.join(); return 1; }
        public static int temporary() throws Exception {
            File file = new File("temporary");
            file.deleteOnExit();
            return file.createNewFile() ? 1 : 0;
        }"#,
    );
    module.write_randoop(&with_others(&[
        "thread()",
        "flood()",
        "close()",
        "replace()",
        "read()",
        "raw()",
        "tidy()",
        "temporary()",
    ]));
    let done = module.run();
    assert_eq!(done.kept(), named(&[1, 2, 3, 4, 5].map(|test| (0, test, Reason::Unruly))));
    assert_eq!(done.report.summary.after.outcomes.passed, 32);
}

#[test]
fn flaky_tests_are_kept_or_on_request_disabled() {
    // Like a generator, `recorded` takes the first value that it sees as the right one.
    let mut module = Module::with_shop(
        r#"static int recorded(String name, Object value) throws Exception {
            Path file = Paths.get("seen", name);
            if (!Files.exists(file)) Files.write(file, value.toString().getBytes());
            return new String(Files.readAllBytes(file)).equals(value.toString()) ? 1 : 0;
        }
        public static int random() throws Exception { return recorded("random", Math.random()); }
        public static int clock() throws Exception { return recorded("clock", System.currentTimeMillis()); }
        public static int identity() throws Exception { return recorded("identity", new Object()); }
        public static int leavesFile() throws Exception { return new File("seen/left").createNewFile() ? 1 : 0; }
        public static int needsFile() throws Exception { return new File("seen/needed").createNewFile() ? 0 : 1; }"#,
    );
    module.write("seen/.keep", "").write_randoop(&with_others(&[
        "random()",
        "clock()",
        "identity()",
        "leavesFile()",
        "needsFile()",
    ]));
    module.job.options.flaky = Flaky::Disable;
    let done = module.run();
    assert_eq!(done.kept(), named(&[1, 2, 3, 4, 5].map(|test| (0, test, Reason::Flaky))));
    assert_eq!(module.output_text().matches("Ignore(\"Flaky: passed ").count(), 5);
    assert_eq!((done.report.summary.merged, done.report.summary.after.outcomes.skipped), (24, 5));

    module.job.action = Action::Automatic;
    assert!(module.failure().contains("would hide a new race"));

    std::fs::remove_dir_all(module.path("seen")).unwrap();
    module.write("seen/.keep", "");
    module.job.options.flaky = Flaky::Keep;
    assert_eq!(module.run().kept().len(), 5);
    assert!(!module.output_text().contains("Ignore"));
}

#[test]
fn slow_tests_that_share_a_file_are_neither_hung_nor_flaky() {
    let mut module = Module::with_shop(
        r#"public static int exclusive() throws Exception {
            Path lock = Files.createFile(Paths.get("lock"));
            Thread.sleep(3500);
            Files.delete(lock);
            return 1;
        }"#,
    );
    module.write_randoop(&with_others(&["exclusive()"]));
    module.job.options.reruns = 2;
    module.run().assert_all_free();
}

#[test]
fn files_that_would_fail_the_next_run_go_and_no_others() {
    // The notes stand for a file that a person saves during the job: no later run makes it again.
    let module = Module::with_shop(
        r#"public static int leavesFile() throws Exception { return new File("data/left").createNewFile() ? 1 : 0; }
        public static int leavesFolder() { return new File("target/out/deep").mkdirs() ? 1 : 0; }
        public static int saves() throws Exception {
            if (new File("data/once").delete()) Files.write(Paths.get("data/notes"), "mine".getBytes());
            return 1;
        }"#,
    );
    module.write("data/once", "").write("data/old", "old");
    module.write_randoop(&with_others(&["leavesFile()", "leavesFolder()", "saves()"]));
    let done = module.run();
    assert_eq!(done.kept(), named(&[1, 2].map(|test| (0, test, Reason::Flaky))));
    assert!(done.warnings.iter().any(|it| it.contains("data/left")), "{:?}", done.warnings);
    assert_eq!(module.files("data"), [("notes".into(), b"mine".into()), ("old".into(), b"old".into())].into());
    assert!(!module.path("target/out").exists() && !module.path("target/out.cu2pt-aside").exists());
}

#[test]
fn a_single_rerun_leaves_no_file_among_the_resources_that_would_fail_the_build() {
    let mut module = Module::with_shop(
        r#"public static int leaves() throws Exception { return new File("src/test/resources/left").createNewFile() ? 1 : 0; }"#,
    );
    module.write("src/test/resources/old", "old").write_randoop(&with_others(&["leaves()"]));
    module.job.options.reruns = 1;
    assert_eq!(module.run().kept(), named(&[(0, 1, Reason::Flaky)]));
    assert_eq!(module.files("src/test/resources"), [("old".into(), b"old".into())].into());
}
