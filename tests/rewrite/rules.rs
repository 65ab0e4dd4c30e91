//! Each tidy rule: the manual's before and after, and the cases where it must decline.

use crate::harness::{Case, throwing};
use cu2pt::model::Names;
use expect_test::{Expect, expect};
use itertools::Itertools;

/// The body after all rules, with its names kept.
fn tidied(body: &str) -> String {
    let mut case = Case::randoop(&[&[body.to_owned()]]);
    case.settings.names = Names::Keep;
    body_in(&case)
}

fn body_in(case: &Case) -> String {
    let text = case.text();
    let (_, method) =
        text.split_once("void test0001()").unwrap_or_else(|| panic!("not rewritten:\n{}", case.files[0].text));
    match method.split_once('{').unwrap().1.split_once('\n').unwrap() {
        ("", rest) => rest.lines().map_while(|line| line.strip_prefix("        ")).join("\n"),
        (statement, _) => statement.trim().trim_end_matches('}').trim().to_owned(),
    }
}

/// `W` stands for the code under test, and `A` for JUnit's assertions.
fn check(bodies: &[&str], expected: Expect) {
    let spelled = |body: &&str| body.replace("W.", "probe.World.").replace("A.", "org.junit.Assert.");
    expected.assert_eq(&bodies.iter().map(|body| tidied(&spelled(body)) + "\n").join("\n"));
}

#[test]
fn the_manuals_examples_hold_and_cover_every_rule() {
    let manual = std::fs::read_to_string(xtask::checkout().join("docs/rules.md")).unwrap();
    for example in manual.split("```diff\n").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
        let side = |other: char| example.lines().filter(|it| !it.starts_with(other)).map(|it| &it[1..]).join("\n");
        assert_eq!(tidied(&side('+')), side('-'));
    }
    for file in std::fs::read_dir(xtask::checkout().join("src/rewrite/tidy")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(name == "mod.rs" || manual.contains(&format!("tidy/{name})")), "docs/rules.md lacks {name}");
    }
}

#[test]
fn a_cast_stays_where_it_chooses_an_overload_or_can_fail() {
    check(
        &[
            "W.take((java.lang.Object) \"a\");\nW.take((long) 1);\nW.take((java.lang.Object) (-1));",
            "java.lang.Object obj0 = null;\nW.spread(obj0);\nW.take(obj0);",
            "java.lang.Object obj0 = W.same(1);\nW.text((java.lang.String) obj0);",
        ],
        expect![[r#"
            World.take((Object) "a");
            World.take(1L);
            World.take((Object) (-1));

            World.spread((Object) null);
            World.take((Object) null);

            World.text((String) World.same(1));
        "#]],
    );
}

#[test]
fn a_message_stays_where_it_says_more_or_runs_code() {
    check(
        &[
            "int int0 = W.number(1);\nA.assertTrue(\"the count\", int0 == 1);",
            "java.lang.Object obj0 = W.same(1);\nA.assertTrue(\"'\" + obj0 + \"'\", obj0 != null);",
        ],
        expect![[r#"
            assertTrue("the count", World.number(1) == 1);

            Object obj0 = World.same(1);
            assertTrue("'" + obj0 + "'", obj0 != null);
        "#]],
    );
}

#[test]
fn an_assertion_keeps_its_kind_of_equality() {
    check(
        &[
            "double double0 = W.real(0.0d);\nA.assertTrue(double0 == 0.0d);",
            "double double0 = W.real(0.0d);\nA.assertTrue(double0 == Double.NaN);",
            "java.lang.String str0 = W.text(\"a\");\nA.assertTrue(str0 == \"a\");",
            "java.lang.Integer int0 = W.boxed(1);\nA.assertTrue(int0 == 1);",
            "java.lang.Object obj0 = W.same(1);\nA.assertEquals(obj0, \"a\");",
            "int int0 = W.number(1);\nA.assertTrue(int0 == 1.5d);",
        ],
        expect![[r#"
            assertEquals(0.0, World.real(0.0), 0.0);

            assertTrue(World.real(0.0) == Double.NaN);

            assertTrue(World.text("a") == "a");

            assertEquals(1, (int) World.boxed(1));

            assertEquals(World.same(1), "a");

            assertTrue(World.number(1) == 1.5);
        "#]],
    );
}

#[test]
fn try_stays_where_it_catches_its_own_failure_or_an_assumption_may_break() {
    let assuming = throwing("org.junit.Assume.assumeTrue(W.flag(true));", "java.lang.IllegalStateException");
    check(
        &[&throwing("W.refuse(1);", "java.lang.Throwable"), &assuming],
        expect![[r#"
        try {
            World.refuse(1);
            fail("Expected exception of type java.lang.Throwable");
        } catch (Throwable e) {
        }

        try {
            Assume.assumeTrue(World.flag(true));
            fail("Expected exception of type java.lang.IllegalStateException");
        } catch (IllegalStateException e) {
        }
    "#]],
    );
}

#[test]
fn try_stays_before_java_8_and_a_helper_serves_before_junit_4_13() {
    let refusal =
        |n| throwing(&format!("{}probe.World.refuse(1);", "probe.World.take(1); ".repeat(n)), "java.lang.Exception");
    let mut case = Case::randoop(&[&(0..3)
        .chain(9..12)
        .map(|n| refusal(n).replace("take(1)", &format!("take({})", ["1", "1L", "1.0"][n % 3])))
        .collect_vec()]);
    assert!(case.text().contains("import static org.junit.Assert.assertThrows;"));
    case.junit = xtask::java::jars("junit:junit:4.12").unwrap();
    assert!(case.text().contains("private static <T extends Throwable> T assertThrows("));
    assert!(
        case.applied(&case.rewrite())
            .run(&["org.junit.runner.JUnitCore", "made.RegressionTest"])
            .contains("OK (6 tests)")
    );
    case.settings.language_level = 7;
    assert!(!case.text().contains("->") && case.text().contains("fail(\"Expected Exception\");"));
}

#[test]
fn a_local_stays_where_it_is_shared_or_a_call_would_lose_its_turn() {
    check(
        &[
            "java.lang.Object obj0 = 1000;\nW.pair(obj0, obj0);",
            "int int0 = W.number(1);\nint int1 = W.number(2);\nW.pair(int1, int0);",
            &format!("int int0 = W.number(1);\n{}", throwing("W.refuse(int0);", "java.lang.Exception")),
            "java.lang.CharSequence text0 = W.text(\"a\");\nW.take(text0);",
        ],
        expect![[r#"
            Object obj0 = 1000;
            World.pair(obj0, obj0);

            int int0 = World.number(1);
            World.pair(World.number(2), int0);

            int int0 = World.number(1);
            assertThrows(Exception.class, () -> World.refuse(int0));

            CharSequence text0 = World.text("a");
            World.take(text0);
        "#]],
    );
}

#[test]
fn an_unused_result_stays_where_storing_it_can_fail() {
    check(
        &["int int0 = W.boxed(1);", "java.lang.String str0 = W.titles(\"a\").get(0);"],
        expect![[r#"
        int int0 = World.boxed(1);

        String str0 = World.titles("a").get(0);
    "#]],
    );
}

#[test]
fn a_check_stays_last_where_later_code_can_change_its_verdict() {
    check(
        &[
            "int[] a0 = new int[] { 1 };\nint[] a1 = W.copy(a0);\nW.copy(a1);\nA.assertArrayEquals(a1, new int[] { 1 });",
            "int int0 = W.number(1);\norg.junit.Assume.assumeTrue(W.flag(true));\nA.assertTrue(int0 == 1);",
        ],
        expect![[r#"
            int[] a1 = World.copy(new int[] {1});
            World.copy(a1);
            assertArrayEquals(new int[] {1}, a1);

            int int0 = World.number(1);
            Assume.assumeTrue(World.flag(true));
            assertEquals(1, int0);
        "#]],
    );
}

#[test]
fn a_null_check_stays_where_nothing_else_fails_on_null() {
    let catching = throwing("world1.add(1);", "java.lang.NullPointerException");
    check(
        &[
            &format!("probe.World world1 = W.ORIGIN.self();\n{catching}\nA.assertNotNull(world1);"),
            "probe.World world1 = W.ORIGIN.self();\nint int0 = world1.number(1);\nA.assertNotNull(world1);\nA.assertTrue(int0 == 1);",
            "java.lang.Object obj0 = W.same(1);\njava.lang.Class<?> class1 = obj0.getClass();\nW.take(class1);",
        ],
        expect![[r#"
            World world1 = World.ORIGIN.self();
            assertNotNull(world1);
            assertThrows(NullPointerException.class, () -> world1.add(1));

            World world1 = World.ORIGIN.self();
            assertNotNull(world1);
            assertEquals(1, world1.number(1));

            Class<?> class1 = World.same(1).getClass();
            World.take(class1);
        "#]],
    );
}

#[test]
fn an_unused_unboxing_stays() {
    assert!(tidied("java.lang.Integer a = probe.World.boxed(3);\nlong b = a;").starts_with("long b = "));
}

#[test]
fn a_persons_words_stay_where_a_generator_would_have_written_its_own() {
    let refusal = throwing("probe.World.refuse(1);", "java.lang.IllegalArgumentException");
    let bodies = [
        refusal.replace("// Expected exception.", "// Expected exception. Agreed with billing."),
        refusal.replace("Expected exception of type", "Agreed with billing:"),
        "int int1 = probe.World.number(8);\norg.junit.Assert.assertTrue(\"Agreed with billing: \" + int1, int1 == 8);"
            .into(),
    ];
    let case = Case::randoop(&[&[&bodies[..], &["probe.World.take(1);".into()]].concat()]);
    assert_eq!(case.text().matches("Agreed with billing").count(), 3);
    let framed = "/* This file was automatically generated by EvoSuite */ class A_ESTest { @org.junit.Test public void test0() {\n\
        //\n// Checked by hand.\n//\nprobe.World.take((int) 'a'); } }";
    assert_eq!(Case::of(&[("A_ESTest.java", framed)]).text(), "");
    let empty_message =
        throwing("probe.World.refuse(1);", "Exception").replace("// Expected exception.", "//\n// \n//");
    let evosuite = format!("{}\n{empty_message} }} }}", framed.lines().next().unwrap());
    assert!(Case::of(&[("A_ESTest.java", &evosuite)]).text().contains("assertThrows("));
}

#[test]
fn a_checked_zero_does_not_stand_for_the_result() {
    check(
        &["double double0 = W.real(0.0d);\nW.take(double0);\nA.assertTrue(double0 == 0.0d);"],
        expect![[r#"
        double double0 = World.real(0.0);
        assertEquals(0.0, double0, 0.0);
        World.take(double0);
    "#]],
    );
}

#[test]
fn an_array_is_filled_and_watched_only_while_nothing_else_has_seen_it() {
    let arrays = (0..3).map(|n| format!("int[] a{n} = new int[] {{ {n} }};\nW.copy(a{n});\n")).join("");
    let checks = (0..3).map(|n| format!("A.assertArrayEquals(a{n}, new int[] {{ {n} }});\n")).join("");
    check(
        &["int[] a0 = new int[2];\nW.copy(a0);\na0[0] = 1;\nW.copy(a0);", &format!("{arrays}{checks}W.take(1);")],
        expect![[r#"
        int[] a0 = new int[2];
        World.copy(a0);
        a0[0] = 1;
        World.copy(a0);

        int[] a0 = {0};
        World.copy(a0);
        int[] a1 = {1};
        World.copy(a1);
        int[] a2 = {2};
        World.copy(a2);
        assertArrayEquals(new int[] {0}, a0);
        assertArrayEquals(new int[] {1}, a1);
        assertArrayEquals(new int[] {2}, a2);
        World.take(1);
    "#]],
    );
}

#[test]
fn a_static_field_is_read_where_it_was_if_that_may_matter() {
    check(
        &[
            "probe.World world0 = W.ORIGIN;\njava.lang.Math.abs(1);\nW.take(world0);",
            "java.io.PrintStream out0 = java.lang.System.out;\nW.take(out0);\nW.take(out0);",
        ],
        expect![[r#"
            World world0 = World.ORIGIN;
            Math.abs(1);
            World.take(world0);

            PrintStream out0 = System.out;
            World.take(out0);
            World.take(out0);
        "#]],
    );
}

#[test]
fn a_flaky_remark_stays_and_a_persons_comment_keeps_the_whole_test() {
    check(
        &["int int0 = W.number(1);\n// flaky: A.assertTrue(int0 == 1);"],
        expect![[r#"
        World.number(1);
        // flaky: org.junit.Assert.assertTrue(int0 == 1);
    "#]],
    );
    let commented = ["// Ada's case.\nprobe.World.take((int) 'a');".to_owned()];
    assert!(Case::randoop(&[&commented]).rewrite().files.is_empty());
}

#[test]
fn of_two_casts_on_constants_one_stays_where_it_chooses_the_overload() {
    check(
        &[
            "java.lang.String a = null;\njava.lang.String b = null;\nW.both(a, b);",
            "java.lang.Object a = null;\njava.lang.Object b = null;\nW.both(a, b);",
            "java.lang.Object a = \"a\";\njava.lang.Object b = \"b\";\nW.both(a, b);",
        ],
        expect![[r#"
            World.both((String) null, (String) null);

            World.both(null, (Object) null);

            World.both("a", (Object) "b");
        "#]],
    );
}

#[test]
fn randoops_own_members_go_only_while_they_are_as_it_wrote_them() {
    const HELPER: &str = r#"public void assertBooleanArrayEquals(boolean[] expectedArray, boolean[] actualArray) {
        if (expectedArray.length != actualArray.length) {
            throw new AssertionError("Array lengths differ: " + expectedArray.length + " != " + actualArray.length);
        }
        for (int i = 0; i < expectedArray.length; i++) {
            if (expectedArray[i] != actualArray[i]) {
                throw new AssertionError("Arrays differ at index " + i + ": " + expectedArray[i] + " != " + actualArray[i]);
            }
        }
    }"#;
    let with = |members: &str| {
        let body =
            "boolean[] flags = { probe.World.flag(true) };\nassertBooleanArrayEquals(flags, new boolean[] { true });";
        let mut case = Case::randoop(&[&[body.to_owned()]]);
        case.files[0].text = case.files[0].text.replace("public static boolean debug = false;", members).into();
        case
    };
    let after = |case: &Case| case.applied(&case.rewrite()).files.iter().map(|file| &*file.text).join("");
    let original = format!("public static boolean debug = false;\n{HELPER}");
    assert!(!after(&with(&original)).contains("assertBooleanArrayEquals"));
    for edit in ["probe.World.take(1); for (", "/* Ada's */ for ("] {
        let text = after(&with(&original.replace("for (", edit)));
        assert!(text.contains(edit) && text.matches("assertBooleanArrayEquals(").count() == 2, "{text}");
    }
    let text = after(&with(&original.replace("debug = false", "debug = true")));
    assert!(text.contains("debug = true") && text.contains("if (debug)"), "{text}");

    // JUnit compares arrays of booleans only from 4.12 on.
    let mut old = with(&original);
    old.junit = xtask::java::jars("junit:junit:4.11").unwrap();
    assert_eq!(after(&old).matches("assertBooleanArrayEquals(").count(), 2);
}

#[test]
fn try_stays_inside_another_that_waits_for_a_different_exception() {
    let inner = throwing("probe.World.refuse(1);", "java.lang.IllegalStateException");
    let text = tidied(&throwing(&inner, "java.lang.IllegalArgumentException"));
    assert!(text.starts_with("assertThrows(IllegalArgumentException.class"), "{text}");
    assert!(text.contains("catch (IllegalStateException"), "{text}");
}

#[test]
fn a_comparison_goes_only_where_other_checks_settle_it() {
    let worlds = "probe.World a = new probe.World(1);\nprobe.World b = a.self();\nprobe.World c = b.self();\n";
    let numbers = "int a = W.number(1);\nint b = W.number(1);\nA.assertTrue(a == 1);\n";
    check(
        &[
            &format!("{worlds}A.assertSame(a, b);\nA.assertSame(c, b);\nA.assertSame(a, c);\nA.assertNotSame(c, a);"),
            &format!("{numbers}A.assertTrue(b == 1);\nA.assertTrue(a == b);"),
            &format!("{numbers}A.assertTrue(b == 1);\nA.assertTrue(a != b);"),
            &format!("{numbers}A.assertTrue(a == b);"),
            "int a = W.number(32);\nint b = Integer.SIZE;\nA.assertTrue(a == 32);\nA.assertTrue(b == 32);\nA.assertTrue(a == b);",
        ],
        expect![[r#"
            World a = new World(1);
            World b = a.self();
            World c = b.self();
            assertSame(a, b);
            assertSame(c, b);
            assertNotSame(c, a);

            assertEquals(1, World.number(1));
            assertEquals(1, World.number(1));

            int a = World.number(1);
            assertEquals(1, a);
            int b = World.number(1);
            assertEquals(1, b);
            assertTrue(a != b);

            int a = World.number(1);
            assertEquals(1, a);
            assertTrue(a == World.number(1));

            int a = World.number(32);
            assertEquals(32, a);
            int b = Integer.SIZE;
            assertEquals(32, b);
            assertTrue(a == b);
        "#]],
    );
}
