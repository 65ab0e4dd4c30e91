//! A wrong rule that keeps every outcome is caught by the record, and the right rules are not.

#[path = "../rewrite/bodies.rs"]
mod bodies;

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::module::{Module, calls};
use cu2pt::model::{Scope, Style};
use cu2pt::report::Reason;
use cu2pt::rewrite::Rewrite;
use itertools::Itertools;
use regex::Regex;
use xtask::randoop;

const ROWS: usize = 5;

const SHOP: &str = "public static int dropped(int n) { return n; }
    public static int weakened(int n) { return n; }
    public static void refuse(int n) { throw new IllegalStateException(); }
    public static double half(int n) { return n / 2.0; }
    public static int ignore(int n) { return 0; }
    public static int boxed(Object n) { return 0; }
    public static int bound(int n) { return 0; }
    public static int bound(Object n) { return 0; }
    public static int once(int n) { return n; }
    public static int twice(int n) { return n; }
    public static void left() {}
    public static void right() {}
    public static int sum(int[] items, int n) { return n; }";

/// The statements of a test, in which `#` is its number. Then what the rule matches in the rewrite, what it makes of
/// that, and what the job says about it.
const RULES: [[&str; 4]; 11] = [
    [
        "assertEquals(#, Shop.dropped(#));",
        r"assertEquals\(\w+, (Shop\.dropped\(\w+\))\)",
        "$1",
        "no longer checks the value",
    ],
    [
        "assertEquals(#, Shop.weakened(#));",
        r"assertEquals\(\w+, (Shop\.weakened\(\w+\))\)",
        "Assertions.assertNotNull($1)",
        "no longer checks the value",
    ],
    [
        "assertThrows(IllegalStateException.class, () -> Shop.refuse(#));",
        r"\bIllegalStateException",
        "RuntimeException",
        "is a java.lang.IllegalStateException",
    ],
    ["assertEquals(#.0, Shop.half(#) * 2, 0.01);", r"0\.01", "0.5", "no longer checks a comparison"],
    [
        "assertEquals(0, Shop.ignore(#));",
        r"Shop\.ignore\(",
        "Shop.ignore(100 + ",
        "calls Shop.ignore(101) instead of Shop.ignore(1)",
    ],
    ["assertEquals(0, Shop.boxed(#));", r"Shop\.boxed\(", "Shop.boxed((long) (int) ", "calls Shop.boxed(1L) instead"],
    ["assertEquals(0, Shop.bound(#));", r"Shop\.bound\(", "Shop.bound((Object) ", "binds to (Ljava/lang/Object;)I"],
    ["Shop.once(77);\nassertEquals(#, Shop.once(#));", r"Shop\.once\(77\);", "", "instead of Shop.once(77)"],
    ["assertEquals(#, Shop.twice(#));\nShop.twice(88);", r"Shop\.twice\(88\);", "$0 $0", "also calls Shop.twice(88)"],
    [
        "Shop.left();\nShop.right();\nassertEquals(#L, (long) Shop.same(#));",
        r"(Shop\.left\(\);)(\s*)(Shop\.right\(\);)",
        "$3$2$1",
        "calls Shop.right() instead of Shop.left()",
    ],
    [
        "assertEquals(#, Shop.sum(new int[] {8, 9}, #));",
        r"new int\[\] ?\{ ?8, 9 ?\}",
        "Shared.items",
        "another row has used",
    ],
];

/// Five tests for each rule, and five that no rule touches.
fn bodies() -> Vec<String> {
    let statements = RULES.iter().map(|rule| rule[0]).chain(["assertEquals(#, Shop.same(#));"]);
    statements.flat_map(|text| (1..=ROWS).map(move |n| text.replace('#', &n.to_string()))).collect()
}

/// Changes only the lines of groups, as a rule would.
fn spoil(rewrite: &mut Rewrite, assertions: &str) {
    for (number, [_, old, new, _]) in RULES.into_iter().enumerate() {
        let groups = rewrite.groups.iter().filter(|group| group.tests[0] / ROWS == number);
        for (file, lines) in groups.flat_map(|group| group.lines.iter().map(|it| (group.file, it.clone()))).unique() {
            let text = rewrite.files[file].text.as_mut().unwrap();
            let start_of = |line: usize| text.split_inclusive('\n').take(line - 1).map(str::len).sum::<usize>();
            let range = start_of(lines.start)..start_of(lines.end);
            let new = new.replace("Assertions", assertions);
            let spoiled = Regex::new(old).unwrap().replace_all(&text[range.clone()], new).into_owned();
            text.replace_range(range, &spoiled);
        }
    }
    for text in rewrite.files.iter_mut().flat_map(|file| &mut file.text).filter(|text| text.contains("Shared.items")) {
        text.push_str("class Shared { static int[] items = {8, 9}; }\n");
    }
}

fn only_the_wrong_groups_roll_back(module: &Module, assertions: &str) {
    let done = module.run_with(&|suite, evidence, build| {
        let mut rewrite = suite.rewrite(evidence, build);
        if evidence.restrictions.is_empty() {
            spoil(&mut rewrite, assertions);
        }
        rewrite
    });
    let done = done.unwrap();
    let tests = done.report.tests.iter().sorted_by_key(|test| &test.method).collect_vec();
    let (wrong, right) = tests.split_at(RULES.len() * ROWS);
    for (tests, [body, .., complaint]) in wrong.chunks(ROWS).zip(RULES) {
        let causes = tests.iter().map(|test| test.cause.as_ref().expect(body)).collect_vec();
        assert!(causes.iter().all(|cause| cause.reason == Reason::RolledBack), "{body}: {causes:?}");
        assert!(causes.iter().any(|cause| cause.detail.contains(complaint)), "{body}: {causes:?}");
    }
    assert!(right.iter().all(|test| test.cause.is_none() && test.now.group.is_some()));
    let output = module.output_text();
    assert!(
        !["100 + ", "(Object)", "RuntimeException", "Shared", "0.5"].iter().any(|it| output.contains(it)),
        "{output}"
    );
}

#[test]
fn wrong_rules_for_generated_tests_are_caught() {
    let mut module = Module::with_shop(SHOP);
    let as_randoop = |body: String| {
        let attempt = "try {\n$1;\norg.junit.Assert.fail(\"Expected exception\");\n} catch (java.lang.IllegalStateException e) {\n}";
        let body = Regex::new(r"assertThrows.*-> (.*)\);").unwrap().replace(&body, attempt);
        body.replace("assertEquals", "org.junit.Assert.assertEquals").replace("Shop.", "shop.Shop.")
    };
    module.write_test(
        "RegressionTest0",
        randoop::class("shop", "RegressionTest0", 3, bodies().into_iter().map(as_randoop)),
    );
    module.write_test("RegressionTest", randoop::suite("shop", 1));
    (module.job.options.reruns, module.job.options.style) = (1, Style::Parameterized);
    only_the_wrong_groups_roll_back(&module, "org.junit.Assert");
}

#[test]
fn wrong_rules_for_tests_by_people_are_caught() {
    let libraries = ["org.junit.jupiter:junit-jupiter:5.10.2", "org.junit.platform:junit-platform-launcher:1.10.2"];
    let mut module = Module::new(None, &libraries);
    let test = |(number, body): (usize, String)| {
        format!("\n    @Test\n    void case{number:02}() {{\n        {}\n    }}\n", body.replace('\n', "\n        "))
    };
    let imports = "import static org.junit.jupiter.api.Assertions.*;\n\nimport org.junit.jupiter.api.Test;";
    let tests = bodies().into_iter().enumerate().map(test).join("");
    module
        .write_shop(SHOP)
        .write_test("ShopTest", format!("package shop;\n\n{imports}\n\nclass ShopTest {{\n{tests}}}\n"));
    (module.job.options.reruns, module.job.options.style, module.job.options.scope) = (1, Style::Jupiter, Scope::All);
    only_the_wrong_groups_roll_back(&module, "org.junit.jupiter.api.Assertions");
}

fn nothing_rolls_back(seed: u64, style: Style) {
    let libraries = ["junit:junit:4.13.2", "org.junit.jupiter:junit-jupiter:5.10.2"];
    let more = ["org.junit.platform:junit-platform-launcher:1.10.2", "org.junit.vintage:junit-vintage-engine:5.10.2"];
    let mut module = Module::new(None, &[libraries, more].concat());
    module.write("src/main/java/probe/World.java", include_str!("../rewrite/java/probe/World.java")).write_shop("");
    module.write_test("RegressionTest0", randoop::class("shop", "RegressionTest0", 3, bodies::random(seed, 300)));
    module.write_test("RegressionTest", randoop::suite("shop", 1));
    (module.job.options.reruns, module.job.options.style) = (1, style);
    let done = module.run();
    let causes = done.report.tests.iter().filter_map(|test| test.cause.as_ref());
    assert_eq!(causes.filter(|cause| cause.reason == Reason::RolledBack).collect_vec(), [] as [&_; 0]);
    assert!(done.report.tests.iter().filter(|test| test.now.group.is_some()).count() > 200);
}

#[test]
fn the_right_rules_keep_the_records_of_random_tests() {
    nothing_rolls_back(1, Style::Auto);
    nothing_rolls_back(2, Style::Parameterized);
}

#[test]
#[ignore = "run by cargo xtask matrix"]
fn the_right_rules_keep_the_records_of_many_more_in_every_style() {
    let styles = [Style::Theories, Style::Calls, Style::Jupiter, Style::Parameterized];
    (3..11).zip(styles.into_iter().cycle()).for_each(|(seed, style)| nothing_rolls_back(seed, style));
}

#[test]
fn a_rewrite_that_is_flaky_by_itself_is_not_blamed_on_its_original() {
    let members = "public static int firstTime(int n) {
            try { return new File(\"seen\" + n).createNewFile() ? 0 : n; } catch (IOException e) { return -1; }
        }";
    let mut module = Module::with_shop(members);
    module.write_randoop(&[calls("same", 4)]);
    module.job.options.reruns = 1;
    let rounds = AtomicUsize::new(0);
    let done = module.run_with(&|suite, evidence, build| {
        let mut rewrite = suite.rewrite(evidence, build);
        if rounds.fetch_add(1, Ordering::Relaxed) == 0 {
            let texts = rewrite.files.iter_mut().flat_map(|file| &mut file.text);
            texts.for_each(|text| *text = text.replace("Shop.same(", "Shop.firstTime("));
        }
        rewrite
    });
    let restricted = done.unwrap().restricted(|_| true);
    assert!(restricted.len() == 4 && restricted.iter().all(|(_, reason)| *reason != Reason::Flaky), "{restricted:?}");
}

#[test]
fn a_call_that_a_static_initialiser_loses_is_caught() {
    let mut module = Module::with_shop("public static int open() { return 0; }");
    let test = |n| {
        format!(
            "\n    @Test\n    public void case{n}() {{\n        int actual = Shop.same({n});\n        assertEquals({n}, actual);\n        assertEquals(0, Shop.open());\n    }}\n"
        )
    };
    let imports = "import static org.junit.Assert.assertEquals;\n\nimport org.junit.Test;";
    let members = format!("    static int opened = Shop.open();\n{}", (1..=8).map(test).join(""));
    module.write_test("ShopTest", format!("package shop;\n\n{imports}\n\npublic class ShopTest {{\n{members}}}\n"));
    (module.job.options.reruns, module.job.options.scope) = (1, Scope::All);
    let done = module.run_with(&|suite, evidence, build| {
        let mut rewrite = suite.rewrite(evidence, build);
        if evidence.restrictions.is_empty() {
            let texts = rewrite.files.iter_mut().flat_map(|file| &mut file.text);
            texts.for_each(|text| *text = text.replace("opened = Shop.open()", "opened = 0"));
        }
        rewrite
    });
    let done = done.unwrap();
    let causes = done.report.tests.iter().filter_map(|test| test.cause.as_ref()).collect_vec();
    assert!(causes.len() == 8 && causes.iter().all(|cause| cause.reason == Reason::RolledBack), "{causes:?}");
    assert!(causes[0].detail.contains("a static initialiser no longer calls shop.Shop.open"), "{causes:?}");
    assert!(!module.output_text().contains("opened = 0"));
}
