//! Each kind of difference between people's clones becomes a column, in a table that javac and JUnit accept.

use crate::harness::{Case, JUPITER};
use cu2pt::model::{Scope, Style, TestId};
use cu2pt::rewrite::{Form, Kept, Restriction, Size};
use expect_test::expect;
use itertools::Itertools;

const IMPORTS: &str = "import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.*;
";

/// Each test is `name: statements`, with ` | ` between lines.
fn class(head: &str, tests: &[&str]) -> String {
    let test = |test: &&str| {
        let (name, body) = test.split_once(": ").unwrap();
        format!("\n    @Test\n    public void {name}() {{\n        {}\n    }}\n", body.replace(" | ", "\n        "))
    };
    format!("{head}\n{}}}\n", tests.iter().map(test).join(""))
}

fn all(files: &[(&str, &str)]) -> Case {
    let mut case = Case::of(files);
    case.junit.extend(JUPITER.iter().cloned().chain(xtask::java::jars("org.assertj:assertj-core:3.26.3").unwrap()));
    case.settings.scope = Scope::All;
    case
}

fn jupiter(tests: &[&str]) -> Case {
    all(&[("ShopTest.java", &class(&format!("{IMPORTS}\nclass ShopTest {{"), tests))])
}

/// Asks for tables, since so few tests would not pay for one.
fn tables(tests: &[String]) -> Case {
    let mut case = jupiter(&tests.iter().map(String::as_str).collect_vec());
    case.settings.style = Style::Jupiter;
    case
}

fn junit4(name: &str, members: &str, tests: &[&str]) -> String {
    class(&format!("import static org.junit.Assert.*;\nimport org.junit.*;\n\npublic class {name} {{{members}"), tests)
}

fn members(case: &Case) -> String {
    let text = case.text();
    text.split_once("Test {\n").unwrap().1.lines().filter_map(|line| line.strip_prefix("    ")).join("\n") + "\n"
}

/// What each test of the rewrite gives on today's code.
fn outcomes(case: &Case, classes: &[&str]) -> Vec<String> {
    let printed = case.applied(&case.rewrite()).run(&[&["probe.Worlds", "1"], classes].concat());
    printed.lines().map(|line| line.splitn(3, '\t').last().unwrap().to_owned()).collect()
}

#[test]
fn every_kind_of_value_becomes_a_typed_column() {
    let tests = [
        "oneDay: assertEquals(86400, TimeUnit.DAYS.toSeconds(1));",
        "twoHours: assertEquals(7200L, TimeUnit.HOURS.toSeconds(2L));",
        "noTime: assertEquals(0, TimeUnit.MINUTES.toSeconds(0));",
        "trims: assertEquals(\"it's, é\", Objects.toString(\"it's, é\".trim(), null));",
        "trimsSpace: assertEquals(\"\", Objects.toString(\" \".trim(), null));",
        "trimsHash: assertEquals(\"#\", Objects.toString(\" #\".trim(), null));",
        "absOfSum: assertEquals(60 * 60, Math.abs(-3600));",
        "absOfMost: assertEquals(Integer.MAX_VALUE, Math.abs(Integer.MAX_VALUE));",
        "absOfSize: assertEquals(Integer.SIZE, Math.abs(-0x20));",
        "absOfZero: assertEquals(0, Math.abs(0));",
        "sortsNone: int[] items = {}; | Arrays.sort(items); | assertThat(items).containsExactly();",
        "sortsOne: int[] one = {7}; | Arrays.sort(one); | assertThat(one).containsExactly(7);",
        "sortsThree: int[] items = {7, 2, 7}; | Arrays.sort(items); | assertThat(items).containsExactly(2, 7, 7);",
        "countsNone: assertThat(Collections.frequency(Collections.emptyList(), \"a\")).isZero();",
        "countsOne: assertThat(Collections.frequency(Collections.singletonList(\"a\"), \"a\")).isOne();",
        "countsTwo: assertThat(Collections.frequency(Arrays.asList(\"a\", \"b\", \"a\"), \"a\")).isEqualTo(2);",
        "readsTrue: assertTrue(Boolean.parseBoolean(\"true\"), \"the word\");",
        "readsNo: assertFalse(Boolean.parseBoolean(\"no\"), \"another word\");",
        "readsNull: assertFalse(Boolean.parseBoolean(null), \"no word\");",
        "readsUpper: assertTrue(Boolean.parseBoolean(\"TRUE\"), \"any case\");",
        "refusesNull: assertThrows(NullPointerException.class, () -> Double.parseDouble(null));",
        "refusesWord: assertThrows(NumberFormatException.class, () -> Double.parseDouble(\"x\"));",
        "refusesEmpty: assertThrows(NumberFormatException.class, () -> Double.parseDouble(\"\"));",
        "refusesSign: assertThrows(NumberFormatException.class, () -> Double.parseDouble(\"-\"));",
        "takesLetters: assertTrue(Character.isLetter('a')); | assertTrue(Character.isLetter('z')); | \
         assertTrue(Character.isLetter('q'));",
        "takesCapitals: assertTrue(Character.isLetter('A')); | assertTrue(Character.isLetter('Z'));",
        "takesNoDigit: assertFalse(Character.isLetter('1')); | assertFalse(Character.isLetter('2'));",
        "takesNoSpace: assertFalse(Character.isLetter(' '));",
        "emptyName: assertThat(Optional.empty().orElseGet(() -> \"\").equals(\"\")).isTrue();",
        "otherName: assertThat(Optional.empty().orElseGet(() -> \"a\").equals(\"\")).isFalse();",
    ];
    let mut case = jupiter(&tests);
    // Tables of so few and so short tests would make the module grow.
    assert!(case.rewrite().files.is_empty());
    case.settings.style = Style::Jupiter;
    let rewrite = case.rewrite();
    let columns = |group: &cu2pt::rewrite::Group| group.rows.iter().map(|row| row.join(", ")).join("; ") + "\n";
    expect![[r##"
        TimeUnit.DAYS, 1, 86400; TimeUnit.HOURS, 2L, 7200L; TimeUnit.MINUTES, 0, 0
        "it's, é", "it's, é"; " ", ""; " #", "#"
        -3600, 60 * 60; Integer.MAX_VALUE, Integer.MAX_VALUE; -0x20, Integer.SIZE; 0, 0
        new int[] {}, new int[] {}; new int[] {7}, new int[] {7}; new int[] {7, 2, 7}, new int[] {2, 7, 7}
        Collections.emptyList(), 0; Collections.singletonList("a"), 1; Arrays.asList("a", "b", "a"), 2
        "true", "the word", true; "no", "another word", false; null, "no word", false; "TRUE", "any case", true
        null, NullPointerException.class; "x", NumberFormatException.class; "", NumberFormatException.class; "-", NumberFormatException.class
        new char[] {'a', 'z', 'q'}, true; new char[] {'A', 'Z'}, true; new char[] {'1', '2'}, false; new char[] {' '}, false
        "", true; "a", false
    "##]].assert_eq(&rewrite.groups.iter().map(columns).join(""));
    assert!(rewrite.groups.iter().all(|group| group.form == Form::Jupiter));
    assert!(rewrite.placements.iter().all(|placement| placement.group.is_some()));
    let outcomes = outcomes(&case, &["ShopTest"]);
    assert!(outcomes.len() == tests.len() && !outcomes.contains(&"failed".to_owned()), "{outcomes:?}");
    assert!(case.applied(&rewrite).rewrite().files.is_empty(), "a second pass changes nothing");
}

#[test]
fn text_that_is_not_lifted_stays_byte_for_byte_with_its_comments() {
    let test = |(name, n): (&str, i32)| {
        format!(
            "{name}: // given | int  limit = {n}; | int sum = 0; | for (int i=0; i < limit; i++) {{ sum += i>1 ? 2 : 1; }} | \
             // then | assertEquals( {n} /* {name} */, Math.min(sum,limit) ); // never more"
        )
    };
    let tests = [("small", 3), ("medium", 5), ("negativeOne", -1), ("large", 9)].map(test);
    expect![[r#"
        @ParameterizedTest(name = "{0}")
        @CsvSource({
            /* small */
            "small, 3",
            /* medium */
            "medium, 5",
            /* negativeOne */
            "negativeOne, -1",
            /* large */
            "large, 9",
        })
        public void minReturnsExpectedValue(String name, int limit) {
            assertAll(name, () -> {
                // given
                int sum = 0;
                for (int i=0; i < limit; i++) { sum += i>1 ? 2 : 1; }
                // then
                assertEquals( limit, Math.min(sum,limit) ); // never more
            });
        }
    "#]]
    .assert_eq(&members(&jupiter(&tests.each_ref().map(String::as_str))));
}

#[test]
fn a_failure_names_its_row_whatever_goes_wrong() {
    let body = |statement: &str, names: [&str; 4]| {
        let tests =
            names.iter().zip(1..).map(|(name, n)| format!("{name}: {}", statement.replace('#', &n.to_string())));
        let text = members(&tables(&tests.collect_vec()));
        text.lines().skip_while(|line| !line.contains("void")).skip(1).map(str::trim).join(" ")
    };
    let (names, check) = (["first", "second", "third", "fourth"], "assertThat(Math.abs(#)) |     .isPositive();");
    assert_eq!(body(check, names), "assertAll(name, () -> assertThat(Math.abs(number)).isPositive()); }");
    assert!(body("int sum = Math.abs(#); | Math.abs(sum);", names).starts_with("assertAll(name, () -> { int sum"));
    assert!(body("assertThrows(Error.class, () -> Math.abs(#));", names).ends_with("Math.abs(number), name); }"));
    assert!(
        body(check, ["abs1IsUp", "abs2IsUp", "abs3IsUp", "abs4IsUp"])
            .starts_with(r#"assertAll("abs" + number + "IsUp", "#)
    );
    assert!(!body("Assumptions.assumeTrue(Math.abs(#) > 0);", names).contains("assertAll"));
    assert!(!body("Assumptions.abort(); | Math.abs(#);", names).contains("assertAll"));
    assert!(!body("probe.Docker.require(#);", names).contains("assertAll"));
    assert!(!body("requireDocker(); | assertThat(Math.abs(#)).isPositive();", names).contains("assertAll"));
}

#[test]
fn an_assumption_is_seen_through_any_helpers_of_the_tests() {
    let has_assert_all = |check: &str, helper: &str| {
        let test =
            |(name, n)| format!("@Test void {name}() {{\n ready();\n assertTrue(Math.abs({n}) > 0);\n ready();\n}}\n");
        let tests = ["first", "second", "third", "fourth", "fifth", "sixth"].into_iter().zip(1..).map(test).join("");
        let imports =
            "import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.Test; import probe.*;";
        let mut case = all(&[
            (
                "shop/ShopTest.java",
                &format!("package shop; {imports}\nclass ShopTest {{\n{tests}void ready() {{ {check} }}\n}}"),
            ),
            ("shop/Env.java", "package shop; class Env { static void online() { Skips.unless(true); } }"),
            (
                "shop/Skips.java",
                &format!("package shop; class Skips {{ static void unless(boolean is) {{ {helper} }} }}"),
            ),
        ]);
        case.settings.style = Style::Jupiter;
        assert!(case.text().contains("@ParameterizedTest"));
        case.text().contains("assertAll")
    };
    assert!(has_assert_all("Env.online();", ""));
    assert!(!has_assert_all("Docker.require(1);", ""));
    assert!(!has_assert_all("Env.online();", "org.junit.jupiter.api.Assumptions.assumeTrue(is);"));
    assert!(!has_assert_all("Env.online();", "if (!is) throw new org.opentest4j.TestAbortedException();"));
}

#[test]
fn lists_of_constructed_objects_are_one_argument_that_is_made_in_its_turn() {
    let lists = |statements: &str| {
        let list = |length: usize| format!("Arrays.asList({})", vec!["new java.awt.Point(1, 2)"; length].join(", "));
        let test = |n: usize| format!("holds{n}x: {}", statements.replace('#', &list(n)).replace('%', &n.to_string()));
        let case = jupiter(&(1..5).map(test).collect_vec().iter().map(String::as_str).collect_vec());
        assert_eq!(outcomes(&case, &["ShopTest"]), [""; 4]);
        assert_eq!(case.rewrite().groups[0].tests.len(), 4);
        case.text()
    };
    let (fill, check) =
        ("List<java.awt.Point> points = #;", "assertEquals(%, points.subList(0, points.size()).size());");
    assert!(lists(&format!("{fill} | {check}")).contains("(Arrays.asList(new java.awt.Point(1, 2)), 1);"));
    let late = lists(&format!("assertNotNull(Locale.getDefault().getLanguage()); | {fill} | {check}"));
    assert!(late.contains("(() -> Arrays.asList(new java.awt.Point(1, 2)), 1);"), "{late}");
    assert!(late.contains("points = pointsSupplier.get();"), "{late}");
}

#[test]
fn a_module_never_grows_and_takes_calls_where_a_table_would_enlarge_it() {
    let forms = |count: usize| {
        let test =
            |n| format!("sorts{n}x: int[] items = {{{n}, 1}}; | Arrays.sort(items); | assertEquals({n}, items[1]);");
        let case = jupiter(&(1..=count).map(test).collect_vec().iter().map(String::as_str).collect_vec());
        assert!(Size::of(&case.text()).chars <= Size::of(&case.files[0].text).chars);
        case.rewrite().groups.iter().map(|group| group.form).collect_vec()
    };
    assert_eq!([2, 5, 12].map(forms), [vec![], vec![Form::Calls], vec![Form::Jupiter]]);
}

#[test]
fn a_display_name_that_repeats_the_methods_name_does_not_hold_the_test() {
    let mut case = tables(&numbered("assertEquals(#, Math.abs(-#));"));
    case.files[0].text = case.files[0].text.replacen("@Test", "@Test @DisplayName(\"case1x\")", 1).into();
    assert_eq!(case.rewrite().groups[0].tests.len(), 4);
}

#[test]
fn names_that_only_repeat_the_value_give_way_to_a_source_of_one_column() {
    let source = |statement: &str, rows: [(&str, &str); 4]| {
        let case = tables(&rows.map(|(name, value)| format!("takes{name}: {}", statement.replace('#', value))));
        assert_eq!(outcomes(&case, &["ShopTest"]), ["", "", "", ""]);
        members(&case).lines().filter(|line| line.contains("Source")).join(" ")
    };
    let texts = [("Null", "null"), ("Empty", "\"\""), ("No", "\"no\""), ("Off", "\"off\"")];
    assert_eq!(
        source("assertFalse(Boolean.parseBoolean(#));", texts),
        "@NullSource @ValueSource(strings = {\"\", \"no\", \"off\"})"
    );
    let numbers = [("1", "1"), ("2", "2"), ("3", "3"), ("4", "4")];
    assert_eq!(source("assertEquals(1, Long.signum(#));", numbers), "@ValueSource(longs = {1, 2, 3, 4})");
    let units = [("Seconds", "SECONDS"), ("Minutes", "MINUTES"), ("Hours", "HOURS"), ("Days", "DAYS")];
    assert_eq!(
        source("assertTrue(TimeUnit.#.toMillis(1) > 1);", units),
        "@EnumSource(value = TimeUnit.class, names = {\"SECONDS\", \"MINUTES\", \"HOURS\", \"DAYS\"})"
    );
}

#[test]
fn what_may_fail_or_be_told_apart_stays_in_the_test() {
    let text = |statement: &str, values: [&str; 4]| {
        let tests = values.iter().zip('a'..).map(|(it, name)| format!("case{name}: {}", statement.replace('#', it)));
        tables(&tests.collect_vec()).text()
    };
    let dividing = text("assertThrows(ArithmeticException.class, () -> Math.abs(# / 0));", ["1", "2", "3", "4"]);
    assert!(dividing.contains(" / 0), name);"), "{dividing}");
    let interned = text("assertSame(#, #.intern()); | assertNotNull(#.trim());", ["\"p\"", "\"q\"", "\"r\"", "\"s\""]);
    assert!(interned.contains("@MethodSource"), "{interned}");
    assert_eq!(text("assertNotNull(true ? # : 'x');", ["1", "2", "3", "4"]), "");
}

#[test]
fn short_pairs_and_duplicates_stay_and_each_is_told_why() {
    let case = jupiter(&[
        "one: assertEquals(1, Math.abs(-1));",
        "two: assertEquals(2, Math.abs(-2));",
        "sign: assertEquals(1, Integer.signum(7));",
        "bits: assertEquals(3, Integer.bitCount(7));",
        "empty: assertTrue(\"\".isEmpty());",
        "emptyAgain: assertTrue( \"\".isEmpty() );",
    ]);
    let rewrite = case.rewrite();
    assert!(rewrite.files.is_empty());
    let reason = |placement: &cu2pt::rewrite::Placement| match &placement.kept_because {
        Some(Kept::NoClone(detail)) => format!("{detail} {:?}\n", placement.duplicate_of),
        other => panic!("{other:?}"),
    };
    expect![[r#"
        it differs from two only in its values, but merging is not clearly better None
        it differs from one only in its values, but merging is not clearly better None
        it differs from bits only in `signum` against `bitCount` None
        it differs from sign only in `bitCount` against `signum` None
        it is the same test as emptyAgain None
        it is the same test as empty Some(4)
    "#]]
    .assert_eq(&rewrite.placements.iter().map(reason).join(""));
}

#[test]
fn a_missing_library_is_pointed_out() {
    let tests = (1..13).map(|n| format!("case{n}x: assertEquals({n}, Math.abs(-{n}));")).collect_vec();
    let mut case = jupiter(&tests.iter().map(String::as_str).collect_vec());
    assert!(case.rewrite().remarks.is_empty());
    case.junit.retain(|jar| !jar.to_string_lossy().contains("params"));
    assert!(case.rewrite().remarks[0].contains("junit-jupiter-params"));
}

#[test]
fn junit_4_gets_tables_where_no_fixture_is_shared_with_other_tests() {
    let clones = (1..5).map(|n| format!("abs{n}: assertEquals({n}, Math.abs(-{n}));")).collect_vec();
    let rewritten = |members: &str, others: &[&str]| {
        let tests = clones.iter().map(String::as_str).chain(others.iter().copied()).collect_vec();
        let mut case = all(&[("ShopTest.java", &junit4("ShopTest", members, &tests))]);
        case.settings.style = Style::Parameterized;
        assert_eq!(outcomes(&case, &["ShopTest"]), vec![""; tests.len()]);
        (case.text(), case.rewrite().remarks)
    };
    let (fixture, other) =
        ("\n    @Before public void prepare() {}", "other: // Alone. | assertNotNull(\"a\".trim());");
    assert!(rewritten(fixture, &[]).0.contains("@RunWith(Parameterized.class)\npublic class ShopTest"));
    let (enclosed, _) = rewritten("", &[other]);
    assert!(
        enclosed.contains("@RunWith(Enclosed.class)") && enclosed.contains("            // Alone.\n"),
        "{enclosed}"
    );
    let (text, remarks) = rewritten(fixture, &[other]);
    assert!(!text.contains("@RunWith") && remarks[0].contains("fixture"));
}

#[test]
fn clones_merge_across_classes_only_if_their_fixtures_are_the_same() {
    let sibling = |number: usize, start: usize| {
        let test =
            |n| format!("adds{n}: text.append({n}); | text.reverse(); | assertEquals({start} + 1, text.length());");
        let tests = [test(number), test(9)];
        let fixture = format!("\n    private final StringBuilder text = new StringBuilder(\"{}\");", "a".repeat(start));
        (format!("Text{number}Test.java"), junit4(&format!("Text{number}Test"), &fixture, &[&tests[0], &tests[1]]))
    };
    let files = [sibling(1, 1), sibling(2, 1), sibling(3, 2)];
    let case = all(&files.each_ref().map(|(path, text)| (&**path, &**text)));
    let rewrite = case.rewrite();
    let homes = rewrite.placements.iter().map(|it| it.id.to_string()).collect_vec();
    assert_eq!(homes[2..5], ["Text1Test#adds2", "Text1Test#adds9InText2Test", "Text3Test#adds3"]);
    assert!(rewrite.files.iter().any(|file| file.path == "Text2Test.java" && file.text.is_none()));
    assert_eq!(outcomes(&case, &["Text1Test", "Text3Test"]), [""; 6]);
}

/// Four clones, in which `#` is a number.
fn numbered(statements: &str) -> Vec<String> {
    (1..5).map(|n| format!("case{n}x: {}", statements.replace('#', &n.to_string()))).collect()
}

fn as_table(members: &str, tests: &[String]) -> String {
    let class = junit4("ShopTest", members, &tests.iter().map(String::as_str).collect_vec());
    let mut case = all(&[("ShopTest.java", &class)]);
    case.settings.style = Style::Parameterized;
    case.text()
}

#[test]
fn tables_are_not_nested_in_a_class_whose_initialiser_makes_a_call() {
    let mut tests = numbered("assertEquals(#, Math.abs(-#));");
    tests.push("other: assertNotNull(\"a\".trim());".to_owned());
    assert!(as_table(" static final int LIMIT = 3;", &tests).contains("Enclosed"));
    assert!(!as_table(" static final String OLD = System.setProperty(\"a\", \"b\");", &tests).contains("Enclosed"));
}

#[test]
fn a_row_neither_initialises_a_class_ahead_of_a_fixture_nor_keeps_an_object_alive() {
    let with = |constants: [&str; 4]| {
        let tests = constants.iter().zip(1..);
        tests.map(|(it, n)| format!("case{n}x: assertNotNull(probe.World.{it}.name());")).collect_vec()
    };
    let (fixture, units) =
        (" @Before public void prepare() {}", with(["Unit.INCH", "Unit.MILE", "Unit.PINT", "Unit.LITRE"]));
    assert!(as_table("", &units).contains("@Parameters"));
    assert_eq!(as_table(fixture, &units), "");
    assert!(
        as_table(fixture, &with(["Colour.RED", "Colour.GREEN", "Colour.RED", "Colour.GREEN"])).contains("@Parameters")
    );
    assert!(as_table("", &numbered("probe.World.copy(new int[] {#});")).contains("@Parameters"));
    assert_eq!(as_table("", &numbered("probe.World.copy(new int[] {#}); | System.gc();")), "");
}

#[test]
fn a_sibling_stays_if_it_knows_its_name_or_a_string_names_it() {
    let is_deleted = |members: &str, other: &str| {
        let tests = numbered("int sum = Math.addExact(#, 100); | assertTrue(Math.abs(sum) > #);");
        let tests = tests.iter().map(String::as_str).collect_vec();
        let [first, second] = ["Http1Test", "Http2Test"].map(|name| junit4(name, &members.replace('#', name), &tests));
        let case = all(&[("Http1Test.java", &first), ("Http2Test.java", &second), ("Other.java", other)]);
        case.rewrite().files.iter().any(|file| file.text.is_none())
    };
    assert!(is_deleted("", "class Other {}"));
    assert!(!is_deleted("", "class Other { @MethodSource(\"p.Http2Test#verbs\") void size() {} }"));
    assert!(!is_deleted(" String bundle = \"#\";", "class Other {}"));
    assert!(!is_deleted(" String bundle = getClass().getName();", "class Other {}"));
}

#[test]
fn a_failing_test_stays_behind_and_a_held_one_keeps_its_class_apart() {
    let homes = |restriction: Restriction, call: &str| {
        let tests = numbered(&format!("int sum = Math.addExact(#, 100); | assertTrue(Math.abs(sum) > #); {call}"));
        let sibling = |name: &str| {
            let odd = format!("odd: assertEquals(0, {});", name.len());
            junit4(name, "", &tests.iter().map(String::as_str).chain([&*odd]).collect_vec())
        };
        let mut case = all(&[("Sum1Test.java", &sibling("Sum1Test")), ("Sum10Test.java", &sibling("Sum10Test"))]);
        let odd = TestId { class: "Sum10Test".into(), method: "odd".into() };
        case.evidence.restrictions.insert(odd, restriction);
        let rewrite = case.rewrite();
        assert!(rewrite.files.iter().all(|file| file.text.as_ref().is_some_and(|text| text.contains("void odd()"))));
        rewrite.placements.iter().filter(|placement| &*placement.id.class == "Sum10Test").count()
    };
    assert_eq!(homes(Restriction::AsWritten, ""), 1);
    assert_eq!(homes(Restriction::AsWritten, "odd();"), 5);
    assert_eq!(homes(Restriction::InPlace, ""), 5);
}

#[test]
fn a_siblings_row_never_comes_under_an_import_of_the_same_name() {
    let is_merged = |import: &str| {
        let sibling = |name, imports: &str, value| {
            let tests = numbered(&format!("int sum = Math.addExact({value}, 100); | assertTrue(Math.abs(sum) > #);"));
            format!("{imports}\n{}", junit4(name, "", &tests.iter().map(String::as_str).collect_vec()))
        };
        let (first, second) = (sibling("Clamp1Test", import, "#"), sibling("Clamp2Test", "", "Byte.SIZE"));
        let case = all(&[("Clamp1Test.java", &first), ("Clamp2Test.java", &second)]);
        case.rewrite().files.iter().any(|file| file.text.is_none())
    };
    assert!(is_merged("import java.util.BitSet;"));
    assert!(!is_merged("import other.Byte;"));
}

#[test]
fn a_local_that_an_anonymous_class_uses_keeps_its_name() {
    // Any other name might be that of a field which the class inherits.
    let body =
        "int row = #; | Object task = new java.awt.Point() { int read() { return row; } }; | assertNotNull(task);";
    let text = as_table("", &numbered(body));
    assert!(text.contains("int row = ") && text.contains("return row;"), "{text}");
}

#[test]
fn nested_tests_keep_their_methods_if_the_outer_class_is_extended() {
    let tests = numbered("int sum = Math.addExact(#, 100); | assertTrue(Math.abs(sum) > #);");
    let head = format!("{IMPORTS}\nclass ShopTest {{ @Nested class Sums {{");
    let outer = class(&head, &tests.iter().map(String::as_str).collect_vec()) + "}\n";
    let has_table = |other: &str| {
        let mut case = all(&[("ShopTest.java", &outer), ("Other.java", other)]);
        (case.settings.language_level, case.settings.style) = (17, Style::Jupiter);
        case.text().contains("@ParameterizedTest")
    };
    assert!(has_table("class Other {}") && !has_table("class Other extends ShopTest {}"));
}

#[test]
fn numbers_that_make_one_object_become_columns_together() {
    let text = as_table("", &numbered("assertNotNull(new java.awt.Point(#, 2).toString());"));
    assert!(text.contains("{\"case3x\", 3, 2},"), "{text}");
}

#[test]
fn an_empty_array_is_one_more_that_may_be_expected() {
    let test = |(name, items, check)| {
        format!("{name}: int[] items = {{{items}}}; | assertThat(probe.World.copy(items)).{check};")
    };
    let tests =
        [("none", "", "isEmpty()"), ("one", "1", "containsExactly(1)"), ("two", "1, 2", "containsExactly(1, 2)")];
    let case = tables(&tests.map(test));
    assert!(case.text().contains(r#"Arguments.of("none", new int[] {}, new int[] {}),"#), "{}", case.text());
    assert_eq!(outcomes(&case, &["ShopTest"]), ["", "1", "1, 2"].map(|it| format!("copy(int[]#0[[{it}]])")));
    let of_lists = tests.map(test).map(|it| it.replace("probe.World.copy(items)", "probe.World.titles(\"a\")"));
    let of_lists = of_lists.map(|it| it.replace("(1)", "(\"a\")").replace("(1, 2)", "(\"a\", \"b\")"));
    assert!(tables(&of_lists).rewrite().groups.iter().all(|group| !group.tests.contains(&0)));
}

#[test]
fn a_test_that_repeats_a_helpers_check_calls_it_as_often() {
    let check = |n: i64| format!("assertEquals({n}, java.math.BigInteger.valueOf(-{n}).abs().longValue());");
    let mut tests = (1..9).map(|n| format!("case{n}x: {}", check(n))).collect_vec();
    tests.push(format!("several: {} | {}", check(10), check(11)));
    tests.push(format!("tooLarge: {} | {}", check(12), check(13).replace("(13,", "(13L,")));
    let mut case = jupiter(&tests.iter().map(String::as_str).collect_vec());
    case.settings.style = Style::Calls;
    let rewrite = case.rewrite();
    assert_eq!((&rewrite.groups[0].tests[7..], &*rewrite.groups[0].rows[8][0]), (&[7, 8][..], "-10; -11"));
    let helper = &rewrite.groups[0].name;
    assert!(case.text().contains(&format!("{helper}(-10, 10);\n        {helper}(-11, 11);")), "{}", case.text());
    assert_eq!(outcomes(&case, &["ShopTest"]), [""; 10]);
    assert!(case.applied(&rewrite).rewrite().files.is_empty(), "a second pass changes nothing");
}

#[test]
fn a_row_breaks_between_its_values_and_keeps_only_a_layout_that_shows_something() {
    let test = |name: &str, text: &str, numbers: &str| {
        format!("{name}: String expected = {text}; | int sizes[] = {{{numbers}}}; | assertNotEquals(expected, sizes);")
    };
    let long = (1000..1016).join(", ");
    let tests = [
        test("column", "\"a\"", " |     1, |     2, |     3 | "),
        test("grid", r#""ab" + |     "cd" + |     "ef" + |     "gh""#, "1"),
        test("block", r#"""" |     ab |     """"#, "1"),
        test("wide", "\"a\"", &long),
    ];
    expect![[r#"
        @ParameterizedTest(name = "{0}")
        @MethodSource
        public void stringIsDefined(String name, int[] sizes, String expected) {
            assertAll(name, () -> assertNotEquals(expected, sizes));
        }
        static Stream<Arguments> stringIsDefined() {
            return Stream.of(
                Arguments.of("column", new int[] {1, 2, 3}, "a"),
                Arguments.of("grid", new int[] {1},
                        "ab" +
                            "cd" +
                            "ef" +
                            "gh"),
                Arguments.of("block", new int[] {1}, """
                    ab
                    """),
                Arguments.of("wide",
                        new int[] {1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014,
                            1015},
                        "a"));
        }
    "#]].assert_eq(&members(&tables(&tests)));
}

#[test]
fn a_test_may_use_its_own_name_as_a_value() {
    let tests = ["one", "two", "six"].map(|name| format!("{name}: assertEquals(3, \"{name}\".length());"));
    assert_eq!(tables(&tests).rewrite().groups[0].form, Form::Jupiter);
}
