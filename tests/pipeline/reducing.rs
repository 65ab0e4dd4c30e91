//! The options `reduce` and `onlyNew`, with PIT's real operators.

use cu2pt::model::{Action, Scope};
use cu2pt::reduce::Why;
use cu2pt::report::{KeptTest, Reason, Reduction, ReductionSummary};
use itertools::Itertools;
use xtask::randoop;

use crate::module::{Done, Module, calls, jars};

const PRICE: &str = "
public static int price(int items) {
    if (items < 0) throw new IllegalArgumentException();
    return items >= 10 ? items * 4 : items * 5;
}";

fn reducing(mut module: Module) -> Module {
    module.job.project.tool_jars.extend(jars("org.pitest:pitest:1.17.4"));
    (module.job.options.reduce, module.job.options.reruns) = (true, 2);
    module
}

fn prices() -> Vec<(String, i32)> {
    (0..40).map(|items| (format!("price({items})"), if items >= 10 { items * 4 } else { items * 5 })).collect()
}

fn parts(done: &Done) -> (&Reduction, &ReductionSummary) {
    (done.report.reduction.as_ref().unwrap(), done.report.summary.reduction.as_ref().unwrap())
}

#[track_caller]
fn kept<'a>(done: &'a Done, method: &str) -> &'a KeptTest {
    &parts(done).0.kept[done.report.tests.iter().position(|test| test.method == method).expect("it stays")]
}

#[test]
fn the_test_at_a_boundary_stays_though_it_covers_nothing_new() {
    let mut module = reducing(Module::with_shop(PRICE));
    module.write_randoop(&[prices(), calls("same", 12), calls("same", 12)]);
    module.job.action = Action::Apply;
    let done = module.run();
    let (reduction, figures) = parts(&done);

    assert!(kept(&done, "test011").only_kills.iter().any(|it| it.change == "Replaced >= with >"), "{reduction:#?}");
    assert!(done.report.tests.len() <= 9, "{}", done.report.tests.len());
    assert_eq!((figures.tests_before, figures.dropped + done.report.tests.len()), (64, 64));
    assert!(figures.killed_before > 40 && figures.killed_after == figures.killed_before, "{figures:?}");
    assert_eq!(done.report.summary.before.coverage, done.report.summary.after.coverage);
    assert!(reduction.dropped.iter().all(|test| !test.stand_ins.is_empty()));
    // No test passes a negative number.
    assert!(reduction.survivors.iter().any(|it| it.method == "price" && it.change.contains("removed conditional")));
    assert!(done.finished.lines.iter().any(|line| line.contains("unlike any mutant may now be missed")));
    assert!(!module.path("src/test/java/shop/RegressionTest2.java").exists());

    module.job.action = Action::Check;
    assert!(!module.run().finished.changes_pending);
    module.job.action = Action::Undo;
    module.run();
    assert_eq!(module.files("src/test/java").len(), 4);
}

#[test]
fn a_long_test_is_split_and_loses_what_adds_nothing() {
    let module = reducing(Module::with_shop(
        "int total; public void add(int n) { total += n; } public int total() { return total; }
         public static int twice(int n) { return n + n; }",
    ));
    let body = "
shop.Shop shop0 = new shop.Shop();
java.lang.Class<?> wildcardClass1 = shop0.getClass();
int int2 = shop0.total();
shop0.add(7);
int int3 = shop.Shop.twice(21);
int int4 = shop0.total();
int int5 = shop0.total();
org.junit.Assert.assertNotNull(wildcardClass1);
org.junit.Assert.assertEquals(42, int3);
org.junit.Assert.assertEquals(7, int4);";
    module.write_test("RegressionTest0", randoop::class("shop", "RegressionTest0", 3, [body]));
    module.write_test("RegressionTest", randoop::suite("shop", 1));
    let (done, text) = (module.run(), module.output_text());

    assert_eq!(done.report.tests.iter().map(|test| &test.method).collect_vec(), ["test001"; 2], "{text}");
    assert!(parts(&done).0.kept.iter().all(|test| test.is_shortened && !test.only_kills.is_empty()));
    assert!(!text.contains("getClass") && text.contains("add(7)") && text.contains("twice(21)"), "{text}");
    assert!(text.matches("total()").count() < 3, "{text}");
}

#[test]
fn tests_that_fail_share_state_or_come_from_a_person_stay() {
    let mut module = reducing(Module::with_shop(
        "static int open; public static int open() { open = 1; return 1; } public static int isOpen() { return open; }",
    ));
    module.job.options.scope = Scope::All;
    let unusual = [("same(1)", 2), ("open()", 1), ("isOpen()", 1)].map(|(call, result)| (call.to_owned(), result));
    let class = crate::module::randoop_class("RegressionTest0", unusual.into_iter().chain(calls("same", 12)));
    let edited = class.replace("int int1 = shop.Shop.same(9);", "// Ticket 9\nint int1 = shop.Shop.same(9);");
    module.write_test("RegressionTest0", edited).write_test("RegressionTest", randoop::suite("shop", 1));
    let written = "@org.junit.Test public void NAME() { org.junit.Assert.assertEquals(5, Shop.same(5)); }\n";
    let written = ["first", "second"].map(|name| written.replace("NAME", name)).concat();
    module.write_test("ShopTest", format!("package shop;\npublic class ShopTest {{\n{written}}}\n"));
    let done = module.run();

    let names = done.report.tests.iter().map(|test| test.method.as_str()).collect_vec();
    assert_eq!(names, ["test001", "test002", "test003", "test012", "first", "second"]);
    assert_eq!(done.test("RegressionTest0#test001").cause.as_ref().unwrap().reason, Reason::Failing);
    assert_eq!(["test001", "test002", "test003"].map(|name| kept(&done, name).why), [Why::Fixed; 3]);
    assert_eq!(kept(&done, "test012").why, Why::Handwritten);
    assert!(kept(&done, "second").adds_nothing && parts(&done).1.adding_nothing == 2);
    assert_eq!(done.report.summary.after.outcomes.failed, 1);
}

#[test]
fn tests_that_only_spoil_state_for_an_earlier_one_may_go() {
    let module = reducing(Module::with_shop(
        "static int used; public static int use(int n) { used = 1; return n; } public static int used() { return used; }",
    ));
    module.write_randoop(&[[vec![("used()".to_owned(), 0)], calls("use", 12)].concat()]);
    let done = module.run();

    assert_eq!(done.test("RegressionTest0#test001").cause.as_ref().unwrap().reason, Reason::OrderDependent);
    assert!((2..6).contains(&done.report.tests.len()), "{}", module.output_text());
    assert_eq!(done.report.summary.after.outcomes.failed, 0);
}

#[test]
fn only_new_keeps_what_the_other_tests_miss() {
    let mut module = reducing(Module::with_shop(PRICE));
    (module.job.options.reduce, module.job.options.only_new) = (false, true);
    module.write_randoop(&[prices(), calls("same", 12)]);
    let write_checks = |calls: &[(String, i32)]| {
        let checks = calls.iter().map(|(call, result)| format!("assertEquals({result}, Shop.{call});")).join("\n");
        let head = "package shop;\nimport static org.junit.Assert.*;\npublic class ShopTest";
        module.write_test("ShopTest", format!("{head} {{ @org.junit.Test public void sells() {{ {checks} }} }}\n"));
    };
    let mut all = [prices(), calls("same", 12)].concat();
    let boundary = all.remove(10);
    write_checks(&all);
    let done = module.run();
    assert_eq!(done.report.tests.iter().map(|test| &test.method).collect_vec(), ["test011"]);
    assert!(parts(&done).0.dropped.iter().all(|it| it.stand_ins.len() + it.other_stand_ins.len() == 1));
    assert_eq!(parts(&done).0.dropped[0].other_stand_ins, ["shop.ShopTest#sells"]);

    all.push(boundary);
    write_checks(&all);
    assert_eq!(parts(&module.run()).1.dropped, 52);
    assert_eq!(module.files(crate::module::OUTPUT).keys().filter(|it| it.ends_with(".java")).count(), 1);
}

#[test]
fn mutants_that_loop_exit_hoard_or_delete_harm_nothing() {
    let module = reducing(Module::with_shop(
        r#"static final int[] TABLE = {3, 4};
        public static int loop(int n) { while (n != 0) n--; return TABLE[1]; }
        public static int exit(int n) { if (TABLE == null) Runtime.getRuntime().halt(3); return 1; }
        public static int hoard(int n) {
            List<long[]> all = new ArrayList<>();
            while (TABLE == null) all.add(new long[200000000]);
            return 1;
        }
        public static int delete(int n) { if (n == 77) new File("precious.txt").delete(); return 1; }"#,
    ));
    let tests = [("loop(3)", 4), ("exit(1)", 1), ("hoard(1)", 1), ("delete(1)", 1)];
    let tests = tests.map(|(call, result)| (call.to_owned(), result)).to_vec();
    module.write("precious.txt", "mine").write_randoop(&[tests.clone(), tests]);
    let done = module.run();

    assert!(module.path("precious.txt").exists());
    assert_eq!(done.report.tests.len(), 4);
    assert!(kept(&done, "test001").only_kills.iter().any(|it| it.change == "Replaced element with ++element"));
    for (test, method) in [("test001", "loop"), ("test002", "exit"), ("test003", "hoard")] {
        let kills = &kept(&done, test).only_kills;
        assert!(kills.iter().any(|it| it.method == method && it.change.contains("conditional")), "{kills:#?}");
    }
    assert!(parts(&done).0.survivors.iter().any(|it| it.method == "delete" && it.change == "Replaced == with !="));
}

#[test]
fn without_time_every_test_that_reaches_a_mutant_stays() {
    let mut module = reducing(Module::with_shop(PRICE));
    module.job.options.reduce_seconds = 0;
    module.write_randoop(&[prices()]);
    let done = module.run();
    let (_, figures) = parts(&done);
    assert_eq!((done.report.tests.len(), figures.killed_before), (40, 0));
    assert!(figures.undecided > 40 && done.finished.lines.iter().any(|line| line.contains("reduceSeconds ran out")));
}

#[test]
fn the_automatic_phase_refuses_to_reduce() {
    let mut module = Module::new(None, &[]);
    (module.job.action, module.job.options.only_new) = (Action::Automatic, true);
    assert!(module.failure().contains("automatic phase"));
}
