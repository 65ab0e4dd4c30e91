//! Verification fails for wrong rewrites, and only for those.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::module::{Module, OUTPUT, calls};
use cu2pt::model::Style;
use cu2pt::project::xml::read_jacoco;
use cu2pt::report::Reason;
use cu2pt::rewrite::{Evidence, Rewrite, Suite};
use itertools::Itertools;

const METHODS: usize = 24;

/// Replaces text in each group that holds it, as a wrong rule would, for as long as that group is rewritten.
fn spoil(rewrite: &mut Rewrite, old: &str, new: &str) {
    for group in &rewrite.groups {
        let text = rewrite.files[group.file].text.as_mut().unwrap();
        let spoiled = |(index, line): (usize, &str)| match group.lines.iter().any(|lines| lines.contains(&(index + 1)))
        {
            true => line.replace(old, new),
            false => line.to_owned(),
        };
        *text = text.split_inclusive('\n').enumerate().map(spoiled).collect();
    }
}

fn many_groups() -> Module {
    let method = |n| format!("public static int m{n}x(int n) {{ return n > 2 ? n : same(n); }}");
    let mut module = Module::with_shop(&(0..METHODS).map(method).join("\n"));
    module.write_randoop(&[(0..METHODS).flat_map(|n| calls(&format!("m{n}x"), 5)).collect()]);
    (module.job.options.reruns, module.job.options.style) = (2, Style::Parameterized);
    module
}

#[test]
fn each_wrong_group_is_rolled_back_alone_in_a_few_compiles() {
    let module = many_groups();
    let rounds = AtomicUsize::new(0);
    let done = module.run_with(&|suite, evidence, build| {
        rounds.fetch_add(1, Ordering::Relaxed);
        let mut rewrite = suite.rewrite(evidence, build);
        spoil(&mut rewrite, "Shop.m3x(", "Shop.missing(");
        spoil(&mut rewrite, "Shop.m7x(", "1 + Shop.m7x(");
        // The same outcome, but the method is no longer tested.
        spoil(&mut rewrite, "Shop.m11x(", "Shop.same(");
        spoil(&mut rewrite, "Shop.m15x(", "new java.util.function.IntSupplier() { public int getAsInt() { Runtime.getRuntime().halt(0); return 0; } }.getAsInt() + Shop.m15x(");
        rewrite
    });
    let done = done.unwrap();
    let wrong = [3, 7, 11, 15].into_iter().flat_map(|group| (1..=5).map(move |row| group * 5 + row));
    let expected = wrong.map(|test| (format!("RegressionTest0#test{test:03}"), Reason::RolledBack)).collect_vec();
    assert_eq!((done.kept(), done.restricted(|_| true)), (expected.clone(), expected));
    assert_eq!(done.report.summary.merged, (METHODS - 4) * 5);
    assert!(rounds.into_inner() <= 7, "two more for each kind of fault: in javac, in outcomes and in coverage");
    let output = module.output_text();
    assert!(!["missing", "1 + Shop", "halt"].iter().any(|wrong| output.contains(wrong)), "{output}");
}

#[test]
fn a_test_that_is_lost_doubled_or_no_longer_selected_is_caught() {
    let mut module = Module::with_shop("");
    module.write_randoop(&[calls("same", 4)]);
    let wrong_rules: [fn(&str) -> String; 3] = [
        |text| text.replacen("@Test", "", 1),
        |text| text.replacen("@Test", "@Test public void again() { Shop.same(1); } @Test", 1),
        |text| text.replace("Suite.class", "org.junit.experimental.runners.Enclosed.class").replace("@Suite", "//"),
    ];
    for (number, wrong) in wrong_rules.into_iter().enumerate() {
        (module.job.options.reruns, module.job.options.cache_directory) =
            (1, Some(module.path(&format!("cache{number}"))));
        let rewriter = |suite: &Suite, evidence: &Evidence, build: &dyn cu2pt::rewrite::Build| {
            let mut rewrite = suite.rewrite(evidence, build);
            let path = "shop/RegressionTest.java".to_owned();
            if number == 2 && !rewrite.files.is_empty() && rewrite.files.iter().all(|file| file.path != path) {
                let text = std::fs::read_to_string(module.path("src/test/java").join(&path)).ok();
                rewrite.files.push(cu2pt::rewrite::OutputFile { root: 0, path, text });
            }
            rewrite.files.iter_mut().flat_map(|file| &mut file.text).for_each(|text| *text = wrong(text));
            rewrite
        };
        let done = module.run_with(&rewriter).unwrap();
        assert_eq!(done.kept().len(), 4, "wrong rule {number}");
        assert!(!done.finished.rewritten && !module.path(OUTPUT).exists());
    }
}

#[test]
fn coverage_that_moves_between_tests_or_runs_rejects_nothing() {
    let members = "static final Map<Integer, Integer> CACHE = new HashMap<>();
        static class Late { static final int ZERO = same(0); }
        static int cached(int n) {
            if (CACHE.containsKey(n % 50)) return n + Late.ZERO;
            CACHE.put(n % 50, n);
            if (CACHE.size() == 37) return same(n);
            return Math.random() < 0.5 ? n : -(-n);
        }";
    let method = |n| format!("public static int m{n}x(int n) {{ return cached(n); }}");
    let mut module = Module::with_shop(&format!("{members}{}", (0..20).map(method).join("\n")));
    let mut random = fastrand::Rng::with_seed(3);
    let mut call = |_| {
        let n = random.i32(0..1000);
        (format!("m{}x({n})", random.usize(..20)), n)
    };
    module.write_randoop(&[(0..200).map(&mut call).collect(), (0..200).map(&mut call).collect()]);
    module.run().assert_all_free();
    // One run knows nothing of what varies, so the originals run once more in the rewrite's order.
    module.write_shop(&format!("{}{}", members.replace("Math.random()", "0"), (0..20).map(method).join("\n")));
    module.job.options.reruns = 1;
    module.run().assert_all_free();
}

#[test]
fn tests_that_cover_nothing_are_rewritten() {
    let module = Module::with_shop("public static final int ONE = 1;");
    module.write_randoop(&[vec![("ONE".to_owned(), 1); 4]]);
    module.run().assert_all_free();
}

#[test]
fn goals_are_what_a_test_adds_to_the_baseline() {
    let mut module = Module::with_shop(
        "static final int ZERO = zero();
        static int zero() { return 0; }
        static int lazy = -1;
        static int warm() { return 0; }
        public static int total(int n) {
            if (lazy < 0) {
                lazy = warm();
            }
            return known(n);
        }
        public static int known(int n) { return n + ZERO; }",
    );
    module.write_randoop(&[calls("total", 4)]).write_test(
        "ShopTest",
        "package shop; public class ShopTest { @org.junit.Test public void knows() { Shop.known(1); } }",
    );
    module.job.options.coverage_reports = true;
    let goals = |module: &Module| {
        let seen = std::sync::Mutex::new(Vec::new());
        let rewriter = |suite: &Suite, evidence: &Evidence, build: &dyn cu2pt::rewrite::Build| {
            let of = |test: &cu2pt::rewrite::Test| {
                evidence
                    .goals
                    .get(&test.id)
                    .into_iter()
                    .flat_map(|goals| goals.iter())
                    .map(|goal| &goal.method)
                    .join(" ")
            };
            *seen.lock().unwrap() = suite.tests().iter().map(of).collect();
            suite.rewrite(evidence, build)
        };
        module.run_with(&rewriter).unwrap();
        seen.into_inner().unwrap()
    };
    assert_eq!(goals(&module), ["known total"; 4], "the other tests never run");

    let [before, after] =
        ["before", "after"].map(|side| read_jacoco(&module.path(&format!("target/cu2pt/jacoco-{side}.xml"))).unwrap());
    assert_eq!(before, after);
    // The members above begin on line 7. Each has run, those of the initialiser too.
    let covered = before.lines["shop/Shop.java"].iter().filter(|(_, line)| line.instructions.covered > 0);
    assert_eq!(covered.map(|(number, _)| number - 7).collect_vec(), [0, 1, 2, 3, 5, 6, 8, 10]);

    std::fs::copy(module.path("target/cu2pt/jacoco-before.xml"), module.path("all.xml")).unwrap();
    module.write("none.xml", "<report name='none'/>");
    for (baseline, expected) in [("all.xml", ""), ("none.xml", "known total")] {
        module.job.options.coverage_baseline = Some(module.path(baseline));
        assert_eq!(goals(&module), [expected; 4]);
    }
    module.job.options.coverage_baseline = Some(module.path("missing.xml"));
    assert!(module.failure().contains("Cannot read the coverage baseline"));
}
