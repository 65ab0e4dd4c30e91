//! Which tests the build selects, by its includes and excludes.

mod gradle;
mod surefire;

use std::collections::HashSet;
use std::sync::Arc;

use regex::Regex;

use crate::model::{BuildTool, Compiler, Failure, Project, TestFilter, TestId};
use crate::rewrite::{Build, Test};

pub struct Selection {
    tool: BuildTool,
    /// These choose the classes that the build starts from.
    class_includes: Vec<Pattern>,
    class_excludes: Vec<Pattern>,
    /// These then apply to each test that runs, however it was reached.
    test_includes: Vec<Pattern>,
    test_excludes: Vec<Pattern>,
    /// Classes in which a pattern picks out a method by its name.
    named: HashSet<Arc<str>>,
    compiled: CompiledFiles,
    /// The build's further executions or tasks, each of which must also go on selecting the same tests.
    others: Vec<Selection>,
}

/// The source files that the build compiles.
#[derive(Default)]
pub struct CompiledFiles {
    includes: Vec<Regex>,
    excludes: Vec<Regex>,
}

impl CompiledFiles {
    pub fn of(compiler: &Compiler) -> Result<Self, Failure> {
        let read =
            |patterns: &[String]| patterns.iter().map(|it| ant(it)).collect::<Result<_, _>>().map_err(not_understood);
        Ok(Self { includes: read(&compiler.includes)?, excludes: read(&compiler.excludes)? })
    }

    pub fn holds(&self, path: &str) -> bool {
        let any = |patterns: &[Regex]| patterns.iter().any(|pattern| pattern.is_match(path));
        (self.includes.is_empty() || any(&self.includes)) && !any(&self.excludes)
    }

    fn holds_class(&self, class: &str) -> bool {
        self.holds(&format!("{}.java", class.replace('.', "/")))
    }
}

#[derive(Clone)]
enum Pattern {
    /// Of the class file's path, such as `a/b/C.class`, and perhaps of the method.
    File { path: Regex, method: Option<Regex> },
    /// Of `a.b.C` or `a.b.C.method`, as in Gradle's filter.
    Name { name: Regex, without_package: bool },
}

impl Pattern {
    /// Without a method: whether the pattern matches the class whatever the method.
    fn matches(&self, class: &str, method: Option<&str>) -> bool {
        match self {
            Self::File { path, method: pattern } => {
                path.is_match(&format!("{}.class", class.replace('.', "/")))
                    && pattern.as_ref().is_none_or(|pattern| method.is_some_and(|method| pattern.is_match(method)))
            }
            Self::Name { name, without_package } => {
                let class = if *without_package { class.rsplit('.').next().unwrap_or(class) } else { class };
                name.is_match(class) || method.is_some_and(|method| name.is_match(&format!("{class}.{method}")))
            }
        }
    }
}

impl Selection {
    pub fn new(project: &Project, tests: &[Test]) -> Result<Self, Failure> {
        let read = |filter| Self::read(project.build_tool, filter, tests);
        let others = project.other_filters.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut selection = Self { compiled: CompiledFiles::of(&project.compiler)?, ..read(&project.filter)? };
        selection.others = others;
        Ok(selection)
    }

    fn read(tool: BuildTool, filter: &TestFilter, tests: &[Test]) -> Result<Self, Failure> {
        let mut selection = Self {
            tool,
            class_includes: Vec::new(),
            class_excludes: Vec::new(),
            test_includes: Vec::new(),
            test_excludes: Vec::new(),
            named: HashSet::new(),
            compiled: CompiledFiles::default(),
            others: Vec::new(),
        };
        match tool {
            BuildTool::Maven => surefire::read(filter, &mut selection),
            BuildTool::Gradle | BuildTool::None => gradle::read(filter, &mut selection),
        }
        .map_err(not_understood)?;
        let is_named = |id: &&TestId| {
            let mut patterns = selection.test_includes.iter().chain(&selection.test_excludes);
            patterns.any(|pattern| pattern.matches(&id.class, Some(&id.method)) && !pattern.matches(&id.class, None))
        };
        selection.named = tests.iter().map(|test| &test.id).filter(is_named).map(|id| id.class.clone()).collect();
        Ok(selection)
    }

    /// Whether the build starts from this class.
    pub fn scans(&self, class: &str) -> bool {
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(class, None));
        (self.class_includes.is_empty() || any(&self.class_includes)) && !any(&self.class_excludes)
    }

    pub fn is_scanned_elsewhere(&self, class: &str) -> bool {
        self.others.iter().any(|other| other.scans(class))
    }

    pub fn filters_tests(&self) -> bool {
        !self.test_includes.is_empty() || !self.test_excludes.is_empty()
    }

    /// Whether a test runs when the build reaches it from the class `start`.
    pub fn admits(&self, start: &str, class: &str, method: &str) -> bool {
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(class, Some(method)));
        let whole_suite =
            || self.tool != BuildTool::Maven && self.test_includes.iter().any(|it| it.matches(start, None));
        (self.test_includes.is_empty() || any(&self.test_includes) || whole_suite()) && !any(&self.test_excludes)
    }

    /// Surefire starts from any nested class that its patterns match. Gradle leaves those of `Enclosed` alone.
    pub fn scans_nested_table(&self, class: &str) -> bool {
        self.tool == BuildTool::Maven && self.scans(class)
    }

    fn test_treatment(&self, class: &str) -> String {
        marks(self.test_includes.iter().chain(&self.test_excludes), class)
    }
}

impl Build for Selection {
    fn treatment(&self, class: &str) -> String {
        let own = if self.named.contains(class) { class } else { "" };
        let classes = marks(self.class_includes.iter().chain(&self.class_excludes), class);
        let others: String = self.others.iter().map(|other| other.treatment(class)).collect();
        format!("{classes}{}{own}{others}{}", self.test_treatment(class), self.compiled.holds_class(class))
    }

    fn selects(&self, class: &str) -> bool {
        self.compiled.holds_class(class)
            && self.scans(class)
            && (self.named.contains(class) || self.admits(class, class, ""))
    }

    fn runs_nested_tables(&self, class: &str) -> bool {
        let table = format!("{class}$Table");
        !self.named.contains(class)
            && !self.scans_nested_table(&table)
            && self.test_treatment(class) == self.test_treatment(&table)
            && self.others.iter().all(|other| other.runs_nested_tables(class))
    }

    fn names_methods_of(&self, class: &str) -> bool {
        self.named.contains(class) || self.others.iter().any(|other| other.names_methods_of(class))
    }
}

fn not_understood(error: regex::Error) -> Failure {
    let cause = format!("cu2pt does not understand a test pattern of the build: {error}");
    Failure::new(cause, "Write the pattern without look-around or back references.")
}

fn marks<'a>(patterns: impl Iterator<Item = &'a Pattern>, class: &str) -> String {
    patterns.map(|pattern| if pattern.matches(class, None) { '+' } else { '-' }).collect()
}

fn whole(expression: &str) -> Result<Regex, regex::Error> {
    Regex::new(&format!("^(?:{expression})$"))
}

/// Ant's patterns of paths, which both build tools use.
fn ant(pattern: &str) -> Result<Regex, regex::Error> {
    let pattern = pattern.replace('\\', "/");
    let pattern = if pattern.ends_with('/') { format!("{pattern}**") } else { pattern };
    let segment = |segment: &str| match segment {
        "**" => "(?:[^/]*/)*".to_owned(),
        name => regex::escape(name).replace(r"\*", "[^/]*").replace(r"\?", "[^/]") + "/",
    };
    let expression: String = pattern.trim_start_matches('/').split('/').map(segment).collect();
    whole(&expression.strip_suffix('/').map_or_else(|| format!("{expression}[^/]*"), String::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selection(
        build_tool: BuildTool,
        [includes, excludes, included_tests, excluded_tests]: [&[&str]; 4],
    ) -> Selection {
        let owned = |patterns: &[&str]| patterns.iter().map(|&pattern| pattern.to_owned()).collect();
        let filter = TestFilter {
            includes: owned(includes),
            excludes: owned(excludes),
            included_tests: owned(included_tests),
            excluded_tests: owned(excluded_tests),
            ..TestFilter::default()
        };
        let test = |class: &str| Test {
            id: TestId { class: class.into(), method: "test07".into() },
            file: 0,
            span: 0..0,
            generator: None,
        };
        let project = Project { build_tool, filter, ..Project::default() };
        Selection::new(&project, &[test("a.RegressionTest0"), test("a.RegressionTest1")]).unwrap()
    }

    fn selected(selection: &Selection) -> Vec<&'static str> {
        let classes = ["a.RegressionTest", "a.RegressionTest0", "a.b.TestUtil", "C_ESTest", "a.BTest$InnerTest"];
        classes.into_iter().filter(|class| selection.selects(class)).collect()
    }

    #[test]
    fn surefire_selects_as_its_manual_says() {
        let maven = |patterns| selected(&selection(BuildTool::Maven, patterns));
        assert_eq!(maven([&[], &[], &[], &[]]), ["a.RegressionTest", "a.b.TestUtil", "C_ESTest"]);
        assert_eq!(maven([&[], &["**/*_ESTest.java", "a/b/"], &[], &[]]), ["a.RegressionTest", "a.BTest$InnerTest"]);
        assert_eq!(maven([&["Regression*, !*0"], &[], &[], &[]]), ["a.RegressionTest"]);
        assert_eq!(maven([&["%regex[.*Test\\d{1,2}\\.class]"], &[], &[], &[]]), ["a.RegressionTest0"]);
        assert_eq!(
            maven([&["a.b.TestUtil", "a.RegressionTest?.java"], &[], &[], &[]]),
            ["a.RegressionTest0", "a.b.TestUtil"]
        );
        assert_eq!(maven([&["**/*"], &["**/*"], &["C_ESTest"], &[]]), ["C_ESTest"]);
    }

    #[test]
    fn gradle_selects_as_its_manual_says() {
        let gradle = |patterns| selected(&selection(BuildTool::Gradle, patterns));
        assert_eq!(gradle([&[], &[], &[], &[]]).len(), 5);
        assert_eq!(gradle([&["a/*"], &["**/*0.class"], &[], &[]]), ["a.RegressionTest", "a.BTest$InnerTest"]);
        assert_eq!(gradle([&[], &[], &["Regression*"], &["*0"]]), ["a.RegressionTest"]);
        assert_eq!(gradle([&[], &[], &["a.b.*"], &[]]), ["a.b.TestUtil"]);
    }

    #[test]
    fn a_named_method_pins_only_its_own_class() {
        for selection in [
            selection(BuildTool::Maven, [&["Regression*"], &["RegressionTest0#test0?+other"], &[], &[]]),
            selection(BuildTool::Gradle, [&[], &[], &[], &["*Test0.test07", "*IT"]]),
        ] {
            assert!(
                selection.names_methods_of("a.RegressionTest0") && !selection.names_methods_of("a.RegressionTest1")
            );
            assert_ne!(selection.treatment("a.RegressionTest0"), selection.treatment("a.RegressionTest1"));
            let runs = |method| selection.admits("a.RegressionTest", "a.RegressionTest0", method);
            assert!(!runs("test07") && runs("test17"));
        }
    }

    #[test]
    fn tables_nest_only_where_each_row_runs_once() {
        let nests = |tool, patterns| selection(tool, patterns).runs_nested_tables("a.RegressionTest0");
        assert!(nests(BuildTool::Maven, [&[], &[], &[], &[]]));
        assert!(nests(BuildTool::Maven, [&["**/Regression*"], &[], &[], &[]]));
        assert!(!nests(BuildTool::Maven, [&["**/Regression*"], &["**/Slow*"], &[], &[]]));
        assert!(!nests(BuildTool::Maven, [&[], &[], &["RegressionTest*"], &[]]));
        assert!(nests(BuildTool::Gradle, [&["**/Regression*"], &["**/Slow*"], &[], &[]]));
        assert!(!nests(BuildTool::Gradle, [&[], &[], &[], &["*RegressionTest0"]]));
    }
}
