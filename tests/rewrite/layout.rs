//! Groups, styles and files.

use crate::harness::{Case, checked, id, numbers};
use cu2pt::model::{Names, Style};
use cu2pt::rewrite::{Form, Restriction};
use expect_test::expect;
use itertools::Itertools;

const JUNIT: [&str; 2] = ["org.junit.runner.JUnitCore", "made.RegressionTest"];

#[track_caller]
fn assert_passes(case: &Case, tests: usize) {
    let printed = case.applied(&case.rewrite()).run(&JUNIT);
    assert!(printed.contains(&format!("OK ({tests} test")), "{printed}");
}

#[test]
fn each_style_writes_the_same_group() {
    let mut case = Case::randoop(&[&numbers([5, -1, 1000])]);
    case.junit.extend(xtask::java::jars("org.junit.jupiter:junit-jupiter:5.10.2").unwrap());
    let mut class = |style| {
        case.settings.style = style;
        let text = case.text();
        text[text.rfind("import ").unwrap()..].split_once('\n').unwrap().1.to_owned()
    };
    expect![[r#"

        @RunWith(Enclosed.class)
        public class WorldCases {

            @RunWith(Parameterized.class)
            public static class NumberReturnsGivenNumber {
                @Parameter(0) public int n;

                @Test public void numberReturnsGivenNumber() { assertEquals(n, World.number(n)); }

                @Parameters(name = "{index}: {0,number,#}")
                public static Object[][] rows() {
                    return new Object[][] {
                        {-1},
                        {5},
                        {1000},
                    };
                }
            }
        }

        public class WorldCases {

            @Test public void numberReturnsGivenNumber() { assertEquals(5, World.number(5)); }

            @Test public void numberReturnsMinusOneForNegativeNumber() { assertEquals(-1, World.number(-1)); }

            @Test public void numberReturnsGivenNumberFor1000() { assertEquals(1000, World.number(1000)); }
        }

        @RunWith(Enclosed.class)
        public class WorldCases {

            @RunWith(Theories.class)
            public static class NumberReturnsGivenNumber {
                @Theory
                public void numberReturnsGivenNumber(Object[] row) {
                    int n = (int) row[0];
                    assertEquals(n, World.number(n));
                }

                @DataPoints
                public static Object[][] rows() {
                    return new Object[][] {
                        {-1},
                        {5},
                        {1000},
                    };
                }
            }
        }

        public class WorldRegressionTest {

            @ParameterizedTest(name = "numberReturnsGivenNumber [{index}] {arguments}")
            @ValueSource(ints = {-1, 5, 1000})
            void numberReturnsGivenNumber(int n) {
                assertEquals(n, World.number(n));
            }
        }
    "#]]
    .assert_eq(&[Style::Parameterized, Style::Calls, Style::Theories, Style::Jupiter].map(&mut class).concat());
}

#[test]
fn a_large_table_of_numbers_makes_its_rows_with_a_typed_method() {
    let body = |n: i32| {
        format!("probe.World.take((byte) {});\nprobe.World.take({n}L);\nprobe.World.take('{}');", n % 7, n % 10)
    };
    let table = |rows, names| {
        let mut case = Case::randoop(&[&(0..rows).map(body).collect_vec()]);
        (case.settings.style, case.settings.names) = (Style::Parameterized, names);
        case
    };
    assert!(table(300, Names::Behaviour).text().contains("{(byte) 1, 1L, '1'},"));
    for (names, row) in
        [(Names::Behaviour, "row((byte) 1, 1L, '1'),"), (Names::Keep, "row(\"test0002\", (byte) 1, 1L, '1'),")]
    {
        let case = table(400, names);
        assert!(case.text().contains(row), "{}", case.text());
        assert_passes(&case, 400);
    }
}

#[test]
fn groups_span_files_and_the_suite_class_lists_what_is_left() {
    let case = Case::randoop(&[&numbers(0..20), &numbers(20..40)]);
    let rewrite = case.rewrite();
    assert_eq!(rewrite.groups.iter().map(|group| group.tests.len()).collect_vec(), [40]);
    assert!(rewrite.files.iter().any(|file| file.path.ends_with("Test1.java") && file.text.is_none()));
    assert_passes(&case, 40);
    assert!(case.applied(&rewrite).rewrite().files.is_empty(), "a second pass changes nothing");
}

#[test]
fn a_class_is_named_for_its_subject_and_a_large_one_is_split_by_method() {
    let classes = |case: &Case| {
        let tops = case.rewrite().placements.into_iter().map(|it| it.id.class.split('$').next().unwrap().to_owned());
        tops.unique().sorted().collect_vec()
    };
    let others = |count: i32| (0..count).map(|n| format!("probe.World.take({n});")).collect_vec();
    assert_eq!(classes(&Case::randoop(&[&numbers(0..30), &others(30)])), ["made.WorldCases"]);
    let mut large = Case::randoop(&[&numbers(0..2400), &others(200), &["probe.World.flag(true);".to_owned()]]);
    let split = ["Cases", "NumberCases", "NumberPart2Cases", "TakeCases"].map(|it| format!("made.World{it}"));
    assert_eq!(classes(&large), split);
    assert_passes(&large, 2601);
    large.build.no_new_classes = true;
    assert!(classes(&large).iter().all(|class| class.starts_with("made.RegressionTest")));
}

#[test]
fn a_new_name_is_one_that_the_build_treats_as_the_old() {
    let class = |pattern: &str| {
        let mut case = Case::randoop(&[&numbers(0..2)]);
        case.build.pattern = Some(regex::Regex::new(pattern).unwrap());
        case.rewrite().placements[0].id.class.to_string()
    };
    assert_eq!(class("Test"), "made.WorldRegressionTest");
    assert_eq!(class(r"\.Regression"), "made.RegressionTestWorld");
    assert_eq!(class(r"Test\d$"), "made.RegressionTest0");
}

#[test]
fn clones_share_their_types_operators_and_data_flow_but_not_the_names_of_locals() {
    let groups = |bodies: &[&str]| {
        let bodies = bodies.iter().map(|body| body.replace("W.", "probe.World.")).collect_vec();
        let mut case = Case::randoop(&[&bodies]);
        case.settings.style = Style::Parameterized;
        case.rewrite().groups.len()
    };
    let flow = "int a = W.number(1);\nint b = W.number(2);\nW.pair(b, a);";
    assert_eq!(groups(&[flow, "int x = W.number(3);\nint y = W.number(4);\nW.pair(y, x);"]), 1);
    assert_eq!(groups(&[flow, &flow.replace("(b, a)", "(a, a)")]), 2);
    assert_eq!(groups(&["W.take(1);", "W.take(1L);", "W.take('1');"]), 3);
    assert_eq!(groups(&["W.flag(W.number(1) < 2);", "W.flag(W.number(1) <= 2);"]), 2);
}

#[test]
fn only_varying_values_become_columns_and_duplicates_stay() {
    let bodies = [1, 2, 2].map(|n| format!("probe.World.pair(\"same\", (short) {n});\nprobe.World.take({}L);", n * 2));
    let mut case = Case::randoop(&[&bodies]);
    case.settings.style = Style::Parameterized;
    assert_eq!(case.rewrite().groups[0].rows, [["(short) 1", "2L"], ["(short) 2", "4L"], ["(short) 2", "4L"]]);
}

#[test]
fn a_test_that_is_kept_never_ends_up_beside_a_table_where_it_would_not_run() {
    let mut case = Case::randoop(&[&numbers(0..40)]);
    case.evidence.restrictions.insert(id(0, 3), Restriction::AsWritten);
    let kept = case.suite().tests()[2].span.clone();
    assert!(case.text().contains(&case.files[0].text[kept]));
    assert!(case.rewrite().groups.iter().any(|group| group.form == Form::Parameterized));
    assert_passes(&case, 40);
}

#[test]
fn tables_split_before_the_limits_of_a_class_file() {
    let row = |n: i32| {
        format!("probe.World.copy(new int[] {{ {} }});", (0..60).map(|item| 40_000 + n * 60 + item).join(", "))
    };
    let bodies = (0..1200).map(row).collect_vec();
    let case = Case::randoop(&bodies.chunks(400).collect_vec());
    assert!(case.rewrite().groups.len() > 10);
    assert_passes(&case, 1200);
}

#[test]
fn labels_are_unique_and_survive_any_text() {
    let long = "x".repeat(5000);
    let texts = ["'", "{0}", "\\\"", "a\\nb", "\\u0000", "\\uffff", "\\ud800", "*/", "\\\\u", &long, &long];
    let mut case = Case::randoop(&[&texts.map(|text| format!("probe.World.text(\"{text}\");"))]);
    case.settings.style = Style::Parameterized;
    let lister = "package made; class Names { public static void main(String[] arguments) { \
        list(org.junit.runner.Request.aClass(RegressionTest.class).getRunner().getDescription()); } \
        static void list(org.junit.runner.Description it) { if (it.isTest()) System.out.println(it.getMethodName()); \
        it.getChildren().forEach(Names::list); } }";
    let mut applied = case.applied(&case.rewrite());
    applied.files.extend(Case::of(&[("made/Names.java", lister)]).files);
    let printed = applied.run(&["made.Names"]);
    assert_eq!(printed.lines().unique().count(), texts.len());
    assert!(printed.lines().all(|name| name.len() < 200 && name.bytes().all(|it| (b' '..=b'~').contains(&it))));
    assert!(printed.contains(": {0}]") && printed.contains(": ']"), "{printed}");
}

#[test]
fn classes_of_one_simple_name_are_kept_apart() {
    let body = "java.util.Date date0 = new java.util.Date(0L);\njava.sql.Date date1 = new java.sql.Date(0L);\n\
        probe.World.pair(date0, date1);\nprobe.World.pair(date1, date0);\nprobe.World.take(junit.framework.Test.class);";
    let case = Case::randoop(&[&[body.to_owned()]]);
    assert_eq!(case.text().matches("import java.").count(), 1);
    assert_passes(&case, 1);
}

#[test]
fn shared_set_up_becomes_a_helper_and_a_run_becomes_a_loop() {
    let start = "probe.World world0 = new probe.World(1);\nworld0.add(2);\nworld0.self();\nworld0.add(3);\n";
    let run = (1..6).map(|n| format!("world0.add({n});\n")).join("");
    let ends = [
        checked("world0.getCount()", 6),
        "probe.World.take(world0);".into(),
        "world0.equals(null);".into(),
        format!("world0.self();\n{run}world0.getCount();"),
    ];
    let case = Case::randoop(&[&ends.map(|end| format!("{start}{end}"))]);
    expect![[r#"
        package made;

        import org.junit.runner.RunWith;
        import org.junit.runners.Suite;

        @RunWith(Suite.class)
        @Suite.SuiteClasses({ WorldCases.class })
        public class RegressionTest {
        }
        // Randoop tests of RegressionTest, compressed by cu2pt. They record what the code does, not what it should do.
        // This file is their source now, so edit it freely.
        package made;

        import static org.junit.Assert.assertEquals;

        import org.junit.Test;
        import probe.World;

        public class WorldCases {

            @Test public void addWithAmountThreeLeavesCountAtSix() { assertEquals(6, worldAfterAdd().getCount()); }

            @Test public void equalsWithNullOtherDoesNotThrow() { worldAfterAdd().equals(null); }

            @Test
            public void getCountDoesNotThrow() {
                World world = worldAfterAdd();
                world.self();
                for (int amount : new int[] {1, 2, 3, 4, 5}) {
                    world.add(amount);
                }
                world.getCount();
            }

            @Test public void takeDoesNotThrow() { World.take(worldAfterAdd()); }

            private static World worldAfterAdd() {
                World world = new World(1);
                world.add(2);
                world.self();
                world.add(3);
                return world;
            }
        }
    "#]]
    .assert_eq(&case.text());
    assert_passes(&case, 4);
}

#[test]
fn a_long_text_that_tests_repeat_becomes_a_constant() {
    let text = format!("\"{}\"", "a long title, ".repeat(8));
    let bodies = ["text", "titles", "take", "same"].map(|method| format!("probe.World.{method}({text});"));
    let case = Case::randoop(&[&bodies]);
    assert_eq!(case.text().matches(&text).count(), 1);
    assert_passes(&case, 4);
}

#[test]
fn tests_that_use_their_own_class_or_other_test_code_are_tidied_and_stay_where_that_is_visible() {
    let test = |n| {
        format!(
            "    @Test(timeout = 10000)\n    public void adds_literalMutationNumber{n}() throws Exception {{\n        \
             int __DSPOT_amount_{n} = {n};\n        World o_adds__3 = world.self();\n        o_adds__3.add(__DSPOT_amount_{n});\n        \
             Numbers.note(Numbers.TWO);\n        Assert.assertEquals({n}, same(o_adds__3.getCount()));\n    }}\n"
        )
    };
    let class = format!(
        "package made;\n\nimport org.junit.Assert;\nimport org.junit.Test;\nimport probe.World;\n\npublic class RegressionTest {{\n    \
         private final World world = new World(0);\n\n    private int same(int n) {{ return n; }}\n\n{}}}\n",
        (1..5).map(test).join("\n")
    );
    let helper = "package made; class Numbers { static final int TWO = 2; static void note(int n) {} }";
    let case = Case::of(&[("made/RegressionTest.java", &class), ("made/Numbers.java", helper)]);
    expect![[r#"
        // DSpot tests, compressed by cu2pt. They record what the code does, not what it should do.
        // This file is their source now, so edit it freely.
        package made;

        import static org.junit.Assert.assertEquals;

        import org.junit.Test;
        import probe.World;

        public class RegressionTest {
            private final World world = new World(0);

            private int same(int n) { return n; }

            @Test(timeout = 10000) public void noteDoesNotThrow() throws Throwable { checkNote(1); }
            @Test(timeout = 10000) public void noteDoesNotThrowAfterAddWithAmountTwo() throws Throwable { checkNote(2); }
            @Test(timeout = 10000) public void noteDoesNotThrowAfterAddWithAmountThree() throws Throwable { checkNote(3); }
            @Test(timeout = 10000) public void noteDoesNotThrowAfterAddWithAmountFour() throws Throwable { checkNote(4); }

            private void checkNote(int amount) throws Throwable {
                World otherWorld = world.self();
                otherWorld.add(amount);
                Numbers.note(Numbers.TWO);
                assertEquals(amount, same(otherWorld.getCount()));
            }
        }
    "#]]
    .assert_eq(&case.text());
    assert_passes(&case, 4);
}

#[test]
fn code_that_nests_past_the_limit_is_left_alone() {
    let deep = format!("probe.World.take({}1{});", "(".repeat(100_000), ")".repeat(100_000));
    let chain = format!("probe.World.ORIGIN{};", ".self()".repeat(20_000));
    let case = Case::randoop(&[&[vec![deep, chain], numbers(0..5)].concat()]);
    let rewritten = case.rewrite().placements.iter().map(|placement| placement.group.is_some()).collect_vec();
    assert_eq!(rewritten, [false, false, true, true, true, true, true]);
}

#[test]
fn files_of_other_kinds_and_broken_ones_are_left_alone_with_a_reason() {
    let case = Case::of(&[
        ("ATest.kt", "class ATest"),
        ("BSpec.groovy", "class BSpec {}"),
        ("CTest.java", "import org.testng.annotations.Test; class CTest { @Test void a() {} }"),
        ("DTest.java", "import junit.framework.TestCase; class DTest extends TestCase {}"),
        ("ETest.java", "class ETest {\n void a( {} }"),
    ]);
    expect![[r#"
        ATest.kt: Kotlin is not supported
        BSpec.groovy: Groovy is not supported
        CTest.java: TestNG is not supported
        DTest.java: JUnit 3 is not supported
        ETest.java: the parser cannot read line 2
    "#]]
    .assert_eq(&case.suite().notes().iter().map(|note| format!("{}: {}\n", note.path, note.reason)).join(""));
}

#[test]
fn csv_serves_only_columns_whose_type_says_what_each_field_is() {
    let text = |cast: &str| {
        let mut case =
            Case::randoop(&[&[1, 2, 3].map(|n| format!("probe.World.take(({cast}) {n});\nprobe.World.take({n}0);"))]);
        case.junit.extend(crate::harness::JUPITER.iter().cloned());
        case.settings.style = Style::Jupiter;
        case.text()
    };
    assert!(text("long").contains("@CsvSource"));
    assert!(["Object", "Number", "Comparable<?>"].iter().all(|ty| text(ty).contains("@MethodSource")));
}

#[test]
fn code_that_is_not_understood_keeps_its_text_and_the_rest_is_tidied() {
    let class = "package made;\n\nimport org.junit.Assert;\nimport org.junit.Test;\nimport probe.World;\n
public class RegressionTest {
    @Test
    public void sums() throws Exception {
        int __DSPOT_start_1 = 1;
        World world = new World(__DSPOT_start_1);
        int seen = 0;
        for (int i = 0; i < 2; i++) {
            int o_sums__4 = World.number(i > 0 ? __DSPOT_start_1 : 0);
            Assert.assertEquals(seen, ((int) (o_sums__4)));
            seen++;
        }
        world = new World(seen);
        Assert.assertEquals(2, ((int) (((World) (world)).getCount())));
    }
}
";
    let mut case = Case::of(&[("made/RegressionTest.java", class)]);
    case.settings.names = Names::Behaviour;
    let text = case.text();
    assert!(!text.contains("__") && text.contains("void sums()"), "{text}");
    assert!(
        text.contains("        for (int i = 0; i < 2; i++) {\n") && text.contains("            seen++;\n"),
        "{text}"
    );
    assert!(text.contains("assertEquals(2, new World(seen).getCount());"), "{text}");
    assert_passes(&case, 1);
}

#[test]
fn a_cast_does_not_split_a_group() {
    let bodies = ["(java.lang.CharSequence) \"a\"", "\"b\"", "(java.lang.CharSequence) null"];
    let mut case =
        Case::randoop(&[&bodies.map(|it| format!("java.util.regex.Pattern.compile(\"a\").splitAsStream({it});"))]);
    case.settings.style = Style::Parameterized;
    assert_eq!(case.rewrite().groups.len(), 1);
}

#[test]
fn checks_that_tests_repeat_become_a_helper_that_each_of_them_calls() {
    let constants = ["assertEquals(32, Integer.SIZE);", "assertEquals(4, Integer.BYTES);"]
        .map(|it| format!("org.junit.Assert.{it}\n"));
    let body = |(n, value): (usize, &str)| {
        format!("{0}{1}probe.World.take({value});\n{1}{0}", constants[n % 2], constants[1 - n % 2])
    };
    let values = ["1", "1L", "1.0", "1f", "'1'", "true", "\"1\"", "(byte) 1"];
    let case = Case::randoop(&[&values.into_iter().enumerate().map(body).collect_vec()]);
    let text = case.text();
    assert_eq!((text.matches("Integer.SIZE").count(), text.matches("checkIntegerConstants();").count()), (1, 8));
    assert_passes(&case, 8);
}
