//! Tests that change static state of the code under test.

use crate::module::{Module, calls, named};
use cu2pt::report::Reason::OrderDependent;
use xtask::randoop;

const STATE: &str = "private static final Map<Integer, Integer> CACHE = new HashMap<>();
    private static int count;
    private static int mode;
    private static final Shop ONLY = new Shop();
    private final List<Integer> names = new ArrayList<>();
    public static int cached(int n) { count++; release(borrow().append(n)); return CACHE.computeIfAbsent(n % 3, key -> 0) + n; }
    private static final Deque<StringBuilder> POOL = new ArrayDeque<>();
    static StringBuilder borrow() { return POOL.isEmpty() ? new StringBuilder() : POOL.pop(); }
    static void release(StringBuilder text) { POOL.push(text); }
    public static int setMode(int n) { return mode = n; }
    public static int mode() { return mode; }
    public static Shop only() { return ONLY; }
    public int register(int n) { names.add(n); return n; }";

#[test]
fn writers_keep_their_place_only_beside_other_tests_and_never_for_a_cache() {
    let mut module = Module::with_shop(STATE);
    module.write_randoop(&[[calls("setMode", 3), calls("only().register", 3), calls("cached", 9)].concat()]);
    module.job.options.reruns = 2;
    module.run().assert_all_free();
    module.write_test("OtherTest", "package shop; public class OtherTest { @org.junit.Test public void other() {} }");
    let done = module.run();
    assert_eq!(done.restricted(|_| true), named(&[1, 2, 3, 4, 5, 6].map(|test| (0, test, OrderDependent))));
    assert!(done.test("RegressionTest0#test004").cause.as_ref().unwrap().detail.contains("Shop.ONLY"));
}

#[test]
fn a_difference_that_no_test_checks_keeps_readers_and_writers_in_order() {
    let mut module = Module::with_shop(STATE);
    let checked = |(call, expected): (String, i32)| randoop::checked(&format!("shop.Shop.{call}"), expected);
    let writers = calls("setMode", 3).into_iter().map(checked);
    let bodies = writers.chain(["shop.Shop.mode();".into()]).chain(calls("cached", 9).into_iter().map(checked));
    module.write_test("RegressionTest0", randoop::class("shop", "RegressionTest0", 3, bodies));
    module.write_test("RegressionTest", randoop::suite("shop", 1));
    module.job.options.reruns = 2;
    assert_eq!(module.run().restricted(|_| true), named(&[1, 2, 3, 4].map(|test| (0, test, OrderDependent))));
}
