//! Tests by people, and generated tests in classes that people shaped.

use crate::harness::Case;
use cu2pt::model::Scope;
use cu2pt::rewrite::Form;
use itertools::Itertools;

/// A Jupiter class with these members, and five clones of this test, in which `#` is the clone's number.
fn jupiter(head: &str, members: &str, test: &str) -> Case {
    let tests = (1..=5).map(|n| format!("    {}\n", test.replace('#', &n.to_string()))).join("\n");
    let class = format!(
        "import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\nimport probe.World;\n\n\
         class ShopTest {head} {{\n    {members}\n\n{tests}}}\n"
    );
    let base = "import org.junit.jupiter.api.*; @TestMethodOrder(MethodOrderer.MethodName.class) class Ordered {}";
    let mut case = Case::of(&[("ShopTest.java", &class), ("Ordered.java", base)]);
    case.junit = xtask::java::jars("org.junit.jupiter:junit-jupiter:5.10.2").unwrap();
    case.settings.scope = Scope::All;
    case
}

const CLONE: &str = "@Test\n    void counts#() {\n        int limit = #;\n        World.take(limit);\n        \
    assertEquals(#0, World.number(limit) * 10);\n    }";

fn form(case: &Case) -> Form {
    case.rewrite().groups.iter().map(|group| group.form).exactly_one().unwrap()
}

#[test]
fn clones_keep_their_methods_where_names_order_or_conditions_may_matter() {
    assert_eq!(form(&jupiter("", "", CLONE)), Form::Jupiter);
    assert_eq!(form(&jupiter("extends Ordered", "", CLONE)), Form::Calls);
    assert_eq!(form(&jupiter("", "@BeforeEach void seed(TestInfo test) {}", CLONE)), Form::Calls);
    assert_eq!(form(&jupiter("", "", &format!("@EnabledOnOs(OS.LINUX) {CLONE}"))), Form::Calls);
}

#[test]
fn a_table_is_named_from_what_its_tests_names_share_in_their_style() {
    let name = |own: &str| jupiter("", "", &CLONE.replace("counts#", own)).rewrite().groups[0].name.clone();
    assert_eq!(name("shouldCountInTensFrom#"), "shouldCountInTens");
    assert_eq!(name("returns_tenfold_of_#"), "returns_tenfold");
    assert_eq!(name("testSmallLimit#"), "testReturnsWorldNumberForSmallLimit");
}

#[test]
fn a_table_with_no_outcome_in_common_says_what_its_method_does() {
    let name = |call: &str| {
        let test = format!("@Test\n    void case#() {{\n        assertEquals(#, {call});\n    }}");
        let mut case = jupiter("", "", &test);
        case.settings.style = cu2pt::model::Style::Jupiter;
        case.rewrite().groups[0].name.clone()
    };
    assert_eq!(name("new World(#0).getCount()"), "returnsWorldCountOfStart");
    assert_eq!(name("World.number(#0)"), "returnsWorldNumber");
}

#[test]
fn a_column_replaces_a_local_without_hiding_a_field_or_losing_a_comment() {
    assert!(jupiter("", "", CLONE).text().contains("String name, int limit,"));
    let reading_the_field = CLONE.replace("int limit", "World.take(limit);\n        int limit");
    assert!(jupiter("", "int limit;", &reading_the_field).text().matches("World.take(limit);").count() == 1);
    assert!(jupiter("", "", &CLONE.replace("= #", "= /* days */ #")).text().contains("/* days */"));
}

#[test]
fn new_imports_leave_the_space_after_a_persons_package_alone() {
    let mut case = jupiter("", "", CLONE);
    case.files[0].text = format!("package shop;\n{}", case.files[0].text).into();
    let text = case.text();
    assert!(text.starts_with("package shop;\nimport static") && text.contains("ParameterizedTest;"), "{text}");
}

#[test]
fn a_row_goes_by_its_display_name_which_stands_once() {
    let text = jupiter("", "", &format!("@DisplayName(\"case #\") {CLONE}")).text();
    assert!(text.contains("\"case 3, 3, 30\",") && !text.contains("counts3"), "{text}");
}

#[test]
fn a_new_helper_takes_no_call_that_was_meant_for_another_method() {
    let helper = |members| jupiter("extends Ordered", members, CLONE).rewrite().groups[0].name.clone();
    assert_eq!(helper(""), "checkNumber");
    assert_ne!(helper("void other() { checkNumber(1, 2); }"), "checkNumber");
}

#[test]
fn an_assertion_that_an_inherited_method_could_take_is_left_alone() {
    let amplified = "public class AmplTest extends Base { @org.junit.Test public void up_mg1() { \
        String o_up_mg1__1 = probe.World.text(\"a\"); org.junit.Assert.assertEquals(\"a\", o_up_mg1__1); } }";
    let is_rewritten = |method: &str| {
        let base =
            format!("class Base extends Root {{}} class Root {{ static void {method}(String a, String b) {{}} }}");
        !Case::of(&[("AmplTest.java", amplified), ("Base.java", &base)]).text().is_empty()
    };
    assert!(is_rewritten("assertAlike") && !is_rewritten("assertEquals"));
}

#[test]
fn a_call_on_a_literal_is_read() {
    assert_eq!(
        form(&jupiter("", "int two = \"ab\".length();", &CLONE.replace("* 10", "* \"0123456789\".length()"))),
        Form::Jupiter
    );
}

#[test]
fn columns_that_build_the_expected_object_say_so() {
    let test = "@Test\n    void case#() {\n        World expected = new World(#0);\n        \
        assertEquals(expected, new World(#).self());\n    }";
    let mut case = jupiter("", "", test);
    case.settings.style = cu2pt::model::Style::Jupiter;
    assert!(case.text().contains("int start, int expectedStart)"));
}
