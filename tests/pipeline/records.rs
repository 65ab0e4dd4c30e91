//! What the record of a test shows.

use std::sync::{Arc, Mutex};

use crate::module::{Module, jars};
use cu2pt::model::record::{Check, Demand, Outcome, Record, Source, Value};
use cu2pt::model::{Scope, Style};
use itertools::Itertools;

const SHOP: &str = r#"public int stock = 3;
    public static final int LIMIT = 7;
    public static final Shop MAIN = new Shop();
    public static final Object OTHER = new Object();
    public Shop add(int[] items) { return this; }
    public static String name() { return "shop"; }
    public static double half(double n) { return n / 2; }
    public static int[] pair() { return new int[] {1, 2}; }
    public static long clock() { return System.nanoTime(); }
    public static int refuse(Object what) { throw new IllegalStateException("not " + 1); }
    @Override public String toString() { throw new AssertionError(); }
    @Override public int hashCode() { throw new AssertionError(); }
    @Override public boolean equals(Object other) { throw new AssertionError(); }"#;

/// The record of a test with each of these bodies.
fn records(bodies: &[&str]) -> Vec<Arc<Record>> {
    let mut module = Module::with_shop(SHOP);
    let tests = bodies.iter().enumerate().map(|(n, body)| format!("@org.junit.Test public void t{n}() {{ {body} }}"));
    let tests = tests.collect_vec().join("\n");
    module.write_test(
        "ShopTest",
        format!("package shop; import static org.junit.Assert.*; public class ShopTest {{\n{tests}\n}}"),
    );
    (module.job.options.scope, module.job.options.reruns) = (Scope::All, 2);
    let seen = Mutex::new(Vec::new());
    let done = module.run_with(&|suite, evidence, _| {
        *seen.lock().unwrap() = suite.tests().iter().map(|test| Arc::clone(&evidence.records[&test.id])).collect();
        Default::default()
    });
    done.unwrap();
    seen.into_inner().unwrap()
}

#[test]
fn a_record_shows_calls_values_and_checks_without_running_the_users_code() {
    let [record] = &records(&["Shop shop = new Shop(); int[] items = {4, 5};
        assertSame(shop, shop.add(items));
        assertTrue(Shop.same(2) == 2);
        Shop.clock();
        assertThrows(RuntimeException.class, () -> Shop.refuse(shop));"])[..]
    else {
        panic!("one record")
    };
    assert_eq!(record.calls.iter().map(|call| call.method.name).join(" "), "<init> add same clock refuse");
    let [new, add, same, clock, refuse] = &record.calls[..] else { unreachable!() };
    assert_eq!((&new.outcome, add.receiver.as_ref().unwrap().source), (&add.outcome, Source::Result(0)));
    let Value::Object(items) = &add.arguments[0].value else { panic!("an array") };
    assert_eq!(items.content.as_ref().unwrap().items, [Value::Int(4), Value::Int(5)]);
    assert_eq!((&same.arguments[0].value, &same.outcome), (&Value::Int(2), &Outcome::Returned(Value::Int(2))));
    assert_eq!(clock.outcome, Outcome::Returned(Value::Varies));
    let Outcome::Threw(thrown) = &refuse.outcome else { panic!("an exception") };
    assert_eq!((thrown.class.as_str(), thrown.message.as_deref()), ("java.lang.IllegalStateException", Some("not 1")));
    assert_eq!(thrown.site.unwrap().method, "refuse");
    let expected = [
        Check { subject: Source::Result(2), demand: Demand::Value },
        Check { subject: Source::Caught(5), demand: Demand::InstanceOf("java.lang.RuntimeException".into()) },
        Check { subject: Source::Caught(5), demand: Demand::Thrown { from: 4 } },
    ];
    assert!(record.checks.len() == 4 && record.checks[1..] == expected, "{:?}", record.checks);
}

#[test]
fn spellings_of_one_check_have_one_record_and_other_checks_have_others() {
    let kinds: [&[&str]; 25] = [
        &["Shop.same(2);"],
        &["Shop.name().concat(\"a\");", "String in = \"a\"; assertEquals(\"a\", in); Shop.name().concat(in);"],
        &[
            "int n = Shop.same(2); assertTrue(\"'\" + n + \"'\", n == 2);",
            "assertEquals(2, Shop.same(2));",
            "assertEquals(\"why\", (Object) Shop.same(2), (Object) 2);",
            "int n = Shop.same(2); assertFalse(n != 2); assertEquals(true, n == 2);",
            "if (Shop.same(2) != 2) fail();",
        ],
        &["assertTrue(Shop.same(2) > 1);", "assertTrue(1 < Shop.same(2));"],
        &["assertTrue(Shop.same(2) > 0);"],
        &["assertNotNull(Shop.name());", "assertNotNull(Shop.name().getClass());", "assertFalse(Shop.name() == null);"],
        &[
            "assertEquals(\"shop\", Shop.name());",
            "String s = Shop.name(); assertNotNull(s); assertTrue(s.equals(\"shop\"));",
        ],
        &["assertTrue(Shop.half(0) == 0.0);", "assertEquals(0.0, Shop.half(0), 0.0);"],
        &["assertEquals((Object) 0.0, (Object) Shop.half(0));"],
        &["assertEquals(0.0, Shop.half(0), 0.01);"],
        &["assertEquals(0.0, Shop.half(0), 0.1);"],
        &[
            "assertArrayEquals(new int[] {1, 2}, Shop.pair());",
            "int[] a = Shop.pair(); assertNotNull(a); assertEquals(java.util.Arrays.toString(a), \"[1, 2]\");",
            "int[] a = Shop.pair(); assertEquals(2, a.length); assertTrue(java.util.Arrays.equals(a, new int[] {1, 2}));",
        ],
        &["assertEquals(2, Shop.pair().length);"],
        &[
            "try { Shop.refuse(1); fail(\"no\"); } catch (IllegalStateException e) { }",
            "assertThrows(IllegalStateException.class, () -> Shop.refuse(1));",
        ],
        &["try { Shop.refuse(1); } catch (IllegalStateException e) { }"],
        &["assertThrows(IllegalStateException.class, () -> Shop.refuse(1L));"],
        &["assertEquals(3, new Shop().stock);", "Shop s = new Shop(); assertNotNull(s); assertTrue(s.stock == 3);"],
        &["Shop.MAIN.add(null);", "Shop s = Shop.MAIN; assertNotNull(s); s.add(null);"],
        &["Shop.same(1); Shop.OTHER.equals(5);", "Shop.same(1); Object s = Shop.OTHER; s.equals(5); assertNotNull(s);"],
        &[
            "Shop a = new Shop(), b = a.add(null), c = b.add(null); assertSame(a, b); assertSame(b, c);",
            "Shop a = new Shop(), b = a.add(null), c = b.add(null); assertSame(c, a); assertSame(a, b); assertSame(b, c);",
        ],
        &["Shop a = new Shop(), b = a.add(null), c = b.add(null); assertSame(a, c);"],
        &[
            "int a = Shop.same(1), b = Shop.same(1); assertEquals(1, a); assertEquals(1, b);",
            "int a = Shop.same(1), b = Shop.same(1); assertEquals(1, a); assertEquals(1, b); assertTrue(a == b);",
        ],
        &["int a = Shop.same(1), b = Shop.same(1); assertEquals(1, a); assertTrue(a == b);"],
        &["int a = Shop.same(1), b = Shop.same(1); assertEquals(1, a);"],
        &["assertEquals(7, Shop.LIMIT);", "int n = Shop.LIMIT; assertTrue(n == 7);"],
    ];
    let bodies =
        kinds.iter().enumerate().flat_map(|(kind, bodies)| bodies.iter().map(move |body| (kind, *body))).collect_vec();
    let records = records(&bodies.iter().map(|(_, body)| *body).collect_vec());
    for [(first, ours), (second, theirs)] in bodies.iter().zip(&records).array_combinations() {
        assert_eq!(ours == theirs, first.0 == second.0, "{first:?}\n{second:?}\n{ours:?}\n{theirs:?}");
    }
}

#[test]
fn watched_results_count_as_checked_also_where_two_are_one_array() {
    let mut module = Module::with_shop(
        "public static int[] copy(int[] items) { return items.clone(); }
        public static int[] itself(int[] items) { return items; }",
    );
    let calls =
        ["new int[] { 1 }", "shop.Shop.copy(a0)", "shop.Shop.itself(a1)", "shop.Shop.itself(a0)", "shop.Shop.copy(a3)"];
    let declarations = calls.iter().enumerate().map(|(n, call)| format!("int[] a{n} = {call};\n"));
    let checks = (0..calls.len()).map(|n| format!("org.junit.Assert.assertArrayEquals(a{n}, new int[] {{ 1 }});\n"));
    let body = declarations.chain(checks).join("");
    module.write_test("RegressionTest0", xtask::randoop::class("shop", "RegressionTest0", 3, [body]));
    module.write_test("RegressionTest", xtask::randoop::suite("shop", 1));
    module.job.options.reruns = 2;
    module.run().assert_all_free();
    assert_eq!(module.output_text().matches("arrays.expect(").count(), 3);
}

#[test]
fn an_empty_array_of_expected_items_counts_as_a_check_for_emptiness() {
    let mut module = Module::new(None, &["org.junit.jupiter:junit-jupiter:5.10.2", "org.assertj:assertj-core:3.26.3"]);
    module.job.project.tool_jars.extend(jars("org.junit.platform:junit-platform-launcher:1.10.2"));
    module.write_shop("public static int[] zeros(int n) { return new int[n]; }");
    let checks = ["isEmpty()", "containsExactly(0)", "containsExactly(0, 0)"].iter().enumerate();
    let mut tests = checks.map(|(n, check)| format!("@Test void t{n}() {{ assertThat(Shop.zeros({n})).{check}; }}"));
    let imports = "import static org.assertj.core.api.Assertions.assertThat; import org.junit.jupiter.api.Test;";
    module.write_test("ShopTest", format!("package shop; {imports} class ShopTest {{\n{}\n}}", tests.join("\n")));
    (module.job.options.scope, module.job.options.style, module.job.options.reruns) = (Scope::All, Style::Jupiter, 1);
    module.run().assert_all_free();
    assert!(module.output_text().contains("0, new int[] {})"), "{}", module.output_text());
}

#[test]
fn a_check_within_a_tolerance_that_an_empty_input_is_still_empty_may_go() {
    let mut module = Module::with_shop("public static int count(double[] items) { return items.length; }");
    let body = "double[] doubleArray0 = new double[] {};
        int int1 = shop.Shop.count(doubleArray0);
        org.junit.Assert.assertTrue(int1 == 0);
        org.junit.Assert.assertArrayEquals(doubleArray0, new double[] {}, 1.0E-15);";
    module.write_test("RegressionTest0", xtask::randoop::class("shop", "RegressionTest0", 3, [body]));
    module.write_test("RegressionTest", xtask::randoop::suite("shop", 1));
    module.job.options.reruns = 1;
    module.run().assert_all_free();
    assert!(!module.output_text().contains("assertArrayEquals"), "{}", module.output_text());
}
