//! A small module: main code in which a bug can be planted, tests in Randoop's form, and one hand-written test.

use std::collections::BTreeSet;

use itertools::Itertools;
use xtask::randoop;

use super::{Outcome, Project, Results};

pub const MAIN: &str = "src/main/java/shop/Prices.java";
pub const GENERATED: &str = "src/test/java/shop/RegressionTest0.java";
/// Where an apply puts those tests, if the build treats that name alike.
pub const REWRITTEN: &str = "src/test/java/shop/PricesCases.java";
/// The generated tests, and the hand-written one.
pub const TESTS: usize = GENERATED_TESTS + 1;
pub const GENERATED_TESTS: usize = 24;
/// The tests that `plant_bug` breaks.
pub const BROKEN: [&str; 2] = ["test07", "test12"];

/// True in any JVM but cu2pt's own.
pub const IN_BUILD: &str = r#"(!System.getProperty("sun.java.command").contains("cu2pt.shim"))"#;
/// Notes the sample's argument, for `take_notes`.
pub const NOTE: &str =
    r#"try (java.io.Writer notes = new java.io.FileWriter("notes", true)) { notes.write(net + " "); }"#;

const PRICES: &str = "package shop;

public class Prices {
    public static int withTax(int net) throws Exception {
        // BODY
        return net + net / 5;
    }
}
";

const HAND_WRITTEN: &str = "package shop;

public class PricesTest {
    static int hundreds(int count) {
        return count * 100;
    }

    @org.junit.Test
    public void addsAFifth() throws Exception {
        org.junit.Assert.assertEquals(120, Prices.withTax(hundreds(1)));
    }
}
";

/// A class as Randoop writes it. Test N calls `withTax` with N hundreds, and the first uses a hand-written helper.
pub fn generated_tests(count: usize) -> String {
    let net = |n| if n == 1 { format!("PricesTest.hundreds({n})") } else { format!("{n}00") };
    let body = |n| randoop::checked(&format!("shop.Prices.withTax({})", net(n)), n as i32 * 120);
    randoop::class("shop", "RegressionTest0", 2, (1..=count).map(body))
}

impl Project {
    /// Writes the sample's sources to a module's folder, such as `"shop/"`, or `""` for the top.
    pub fn write_sample(&self, module: &str) -> &Self {
        self.write(&format!("{module}{MAIN}"), PRICES)
            .write(&format!("{module}{GENERATED}"), generated_tests(GENERATED_TESTS))
            .write(&format!("{module}src/test/java/shop/PricesTest.java"), HAND_WRITTEN)
    }

    pub fn write_maven_sample(&self, module: &str, pom: impl std::fmt::Display) -> &Self {
        self.write_sample(module)
            .write(&format!("{module}src/test/java/shop/RegressionTest.java"), randoop::suite("shop", 1))
            .write(&format!("{module}pom.xml"), pom)
    }

    /// Makes the sample's method run these statements first.
    pub fn add_to_main(&self, statements: &str) -> &Self {
        self.edit(MAIN, "// BODY", &format!("{statements}\n// BODY"))
    }

    pub fn note_calls_in_build(&self) -> &Self {
        self.add_to_main(&format!("if ({IN_BUILD}) {NOTE}"))
    }

    /// What was noted since the last time, sorted.
    pub fn take_notes(&self) -> Vec<String> {
        let notes = std::fs::read_to_string(self.path("notes")).unwrap_or_default();
        self.remove("notes");
        notes.split_whitespace().map(str::to_owned).sorted().collect()
    }

    pub fn plant_bug(&self) -> &Self {
        self.add_to_main("if (net == 700 || net == 1200) return 0;")
    }

    /// Checks that the rows that failed are the very tests that `plant_bug` breaks.
    #[track_caller]
    pub fn assert_bug_is_caught(&self, results: &Results) {
        assert_eq!(results.counts(), [TESTS - BROKEN.len(), BROKEN.len(), 0], "{results:?}");
        let original = regex::Regex::new(r"RegressionTest0\W(test\d\d)\b").unwrap();
        let origins: BTreeSet<String> = (results.named(Outcome::Failed).iter())
            .map(|row| original.captures(&self.cu2pt(&["explain", row]).succeeds().stdout).unwrap()[1].to_owned())
            .collect();
        assert_eq!(origins, BROKEN.map(str::to_owned).into());
    }
}

impl Results {
    #[track_caller]
    pub fn assert_sample_passed_as_rewrite(&self) {
        assert_eq!((self.counts(), self.with_generated_names()), ([TESTS, 0, 0], 0), "{self:?}");
    }

    #[track_caller]
    pub fn assert_sample_passed_as_written(&self) {
        assert_eq!((self.counts(), self.with_generated_names()), ([TESTS, 0, 0], GENERATED_TESTS), "{self:?}");
    }

    pub fn with_generated_names(&self) -> usize {
        let generated = regex::Regex::new(r"#test\d+$").unwrap();
        self.0.iter().filter(|(name, _)| generated.is_match(name)).count()
    }
}
