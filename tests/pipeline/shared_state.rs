//! Tests that change static state.

use crate::module::{Done, Module, calls, named};
use cu2pt::model::Scope;
use cu2pt::report::Reason::OrderDependent;
use itertools::Itertools;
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

#[test]
fn the_state_of_a_test_class_counts_and_its_initialiser_belongs_to_no_test() {
    let mut module = Module::with_shop("public static void prepare() {}");
    let tests = |name: &str, statement: &str| -> String {
        let body = |n| format!("{statement}; assertEquals({n}, Shop.same({n}));");
        (1..=3).map(|n| format!("@Test public void {name}{n}() {{ {} }}\n", body(n))).collect()
    };
    let class = format!(
        "package shop; import static org.junit.Assert.*; import java.util.*; import org.junit.Test;
        public class ShopTest {{
            static final Random RANDOM = new Random(42);
            static final List<Integer> SEEN = new ArrayList<>();
            static class Late {{ static final int[] ITEMS = make(); }}
            static int[] make() {{ Shop.prepare(); return new int[1]; }}\n{}{}{}}}",
        tests("draws", "Shop.same(RANDOM.nextInt())"),
        tests("fills", "SEEN.add(0)"),
        tests("reads", "Arrays.hashCode(Late.ITEMS)"),
    );
    module.write_test("ShopTest", class);
    (module.job.options.reruns, module.job.options.scope) = (2, Scope::All);
    module.job.project.test_jvm.has_other_tests = true;
    let held = |done: Done| {
        let held = done.restricted(|_| true).into_iter().filter(|(_, reason)| *reason == OrderDependent);
        held.map(|(name, _)| name["ShopTest#".len()..].to_owned()).sorted().join(" ")
    };
    assert_eq!(held(module.run()), "draws1 draws2 draws3 fills1 fills2 fills3");
}

#[test]
fn a_table_that_an_initialiser_fills_holds_no_test() {
    let mut module = Module::with_shop(
        "static final Map<Integer, Integer> CODES = new HashMap<>();
        static class Loader { static int count; static { CODES.put(1, 1); } }
        public static int lookUp(int n) { return CODES.get(n); }
        public static int size() { return CODES.size(); }
        public static int load(int n) { return Loader.count + n; }",
    );
    module.write_randoop(&[calls("load", 6)]);
    module.write_test("OtherTest", "package shop; public class OtherTest { @org.junit.Test public void other() {} }");
    module.job.options.reruns = 2;
    module.run().assert_all_free();
}

#[test]
fn tests_that_store_the_same_value_are_all_writers() {
    let mut module = Module::with_shop("public static boolean debug;");
    let body = |n| format!("shop.Shop.debug = true;\n{}", randoop::checked(&format!("shop.Shop.same({n})"), n));
    module.write_test("RegressionTest0", randoop::class("shop", "RegressionTest0", 3, (1..=3).map(body)));
    module.write_test("RegressionTest", randoop::suite("shop", 1));
    module.write_test("OtherTest", "package shop; public class OtherTest { @org.junit.Test public void other() {} }");
    module.job.options.reruns = 2;
    assert_eq!(module.run().restricted(|_| true), named(&[1, 2, 3].map(|test| (0, test, OrderDependent))));
}

#[test]
fn tests_that_race_the_jit_for_a_message_keep_their_order() {
    let mut module = Module::with_shop(
        r#"public static int share(int n, int among) { return n / among; }
        public static int refuse(int n, int among) { throw new ArithmeticException("none"); }"#,
    );
    let test = |(method, message): (&str, &str), n| {
        format!(
            "    @Test\n    public void {method}{n}() {{\n        Exception e = assertThrows(Exception.class, \
             () -> Shop.{method}({n}, 0));\n        assertEquals(\"{message}\", e.getMessage());\n    }}\n"
        )
    };
    let tests: String =
        (1..=4).flat_map(|n| [("share", "/ by zero"), ("refuse", "none")].map(|it| test(it, n))).collect();
    let imports = "import static org.junit.Assert.*;\nimport org.junit.Test;";
    module.write_test("ShopTest", format!("package shop;\n{imports}\npublic class ShopTest {{\n{tests}}}\n"));
    (module.job.options.scope, module.job.options.reruns) = (Scope::All, 1);
    let held = (1..=4).map(|n| (format!("ShopTest#share{n}"), OrderDependent));
    assert_eq!(module.run().restricted(|_| true), Vec::from_iter(held));

    module.job.project.test_jvm.arguments.push("-XX:-OmitStackTraceInFastThrow".into());
    assert_eq!(module.run().restricted(|_| true), []);
}
