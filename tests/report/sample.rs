//! A job's facts with any number of tests and any text, which no real run would give as quickly.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use cu2pt::apply::Change;
use cu2pt::model::{BuildTool, Counter, Coverage, Job, Stage, TestId};
use cu2pt::reduce::Why;
use cu2pt::report::{
    Cause, DroppedTest, Facts, KeptTest, Measured, MutantEntry, Outcomes, Reason, Reduction, Report, TestEntry,
    WitnessKind,
};
use cu2pt::rewrite::{Form, Goal, Group, Note, OutputFile, Placement, Rewrite, SourceFile, Test};
use cu2pt::support::wording::count;
use serde::Deserialize;
use serde::de::value::{Error, U32Deserializer};

pub const HOSTILE: &str =
    "</script><script>window.hit=1</script><img src=x onerror=window.hit=1><!--&lt;$&\u{1b}[2J\u{202e}\u{2028}";
const ROWS: usize = 40;
const TESTS_PER_FILE: usize = ROWS + 2;
const FORMS: [Form; 4] = [Form::Parameterized, Form::Jupiter, Form::Theories, Form::Calls];

/// All of them, so that a new one is tested too.
fn reasons() -> impl Iterator<Item = Reason> + Clone {
    (0..).map_while(|index| Reason::deserialize(U32Deserializer::<Error>::new(index)).ok())
}

/// Each file has a table of `ROWS` rows, a test that is left alone, and one that is tidied. Forms and reasons take
/// turns, from a JUnit 4 table and a flaky test on.
pub struct Sample {
    files: Vec<SourceFile>,
    tests: Vec<Test>,
    rewrite: Rewrite,
    causes: HashMap<TestId, Cause>,
    text: String,
}

impl Sample {
    /// `text` goes into every literal, name of a group, reason and remark.
    pub fn new(files: usize, text: &str) -> Self {
        let mut sample = Self {
            files: Vec::new(),
            tests: Vec::new(),
            rewrite: Rewrite::default(),
            causes: HashMap::new(),
            text: text.to_owned(),
        };
        (0..files).for_each(|file| sample.add_file(file));
        sample
    }

    fn add_file(&mut self, file: usize) {
        let (class, path) = (format!("a.Old{file}"), format!("a/Old{file}.java"));
        let (mut old, mut new) = (format!("class Old{file} {{\r\n"), format!("class Table{file} {{\n"));
        let form = FORMS[file % FORMS.len()];
        let width = if form == Form::Calls { 14 } else { 2 };
        let group =
            |name: String, form, lines| Group { name, form, tests: vec![], file, lines, columns: vec![], rows: vec![] };
        let body = ROWS + 3;
        let mut table =
            group(format!("Table{file}{}", self.text), form, vec![1..ROWS + 2, body..body + 1, body + 2..body + 3]);
        table.columns = vec!["n".to_owned(), format!("expected{}", self.text)];
        table.columns.extend((2..width).map(|column| format!("argument{column}")));
        let mut tidied = group("stands".to_owned(), Form::Single, Vec::from_iter(Some(body + 1..body + 2)));
        for row in 0..TESTS_PER_FILE {
            let number = self.tests.len();
            let id = TestId { class: class.as_str().into(), method: format!("test{number}") };
            let mut values = vec![number.to_string(), format!("\"v{number}{}\"", self.text)];
            values.resize(width, "-1.5".to_owned());
            let (start, listed) = (old.len() + 4, values.join(", "));
            old += &format!("    @Test\r\n    void test{number}() {{\r\n        check({listed});\r\n    }}\r\n");
            self.tests.push(Test { id: id.clone(), file, span: start..old.len() - 2, generator: Some("Randoop") });
            let mut placement = Placement::unchanged(id.clone());
            if row < ROWS {
                new += &format!("    {{{listed}}},\n");
                table.tests.push(number);
                table.rows.push(values);
                (placement.group, placement.line) = (Some(2 * file), row + 2);
                if form != Form::Calls {
                    placement.id = TestId { class: format!("{class}$Table{file}").into(), method: "works".to_owned() };
                    placement.row = (form != Form::Theories).then_some(row);
                }
            } else if row == ROWS {
                let reason = reasons().cycle().nth(file + 1).unwrap();
                self.causes.insert(id, Cause::new(reason, format!("passed 3 of 5 runs{}", self.text)));
            } else {
                new += &format!(
                    "\n    void works() {{ check(n, expected); }}\n    void {}() {{ check({listed}); }}\n}}\n",
                    id.method
                );
                (tidied.tests, tidied.rows) = (vec![number], vec![Vec::new()]);
                (placement.group, placement.line) = (Some(2 * file + 1), body + 1);
                self.causes.extend((file == 1).then(|| (id, Cause::new(Reason::NameDependent, "it reads its name"))));
            }
            self.rewrite.placements.push(placement);
        }
        self.files.push(SourceFile { root: 0, path: path.clone(), text: (old + "}").into(), selected: true });
        self.rewrite.files.push(OutputFile { root: 0, path, text: Some(new) });
        self.rewrite.groups.extend([table, tidied]);
    }

    pub fn report(&self, root: &Path, build_tool: BuildTool) -> Report {
        let project =
            serde_json::json!({ "name": format!("sample{}", self.text), "root": root, "buildTool": build_tool });
        let job: Job = serde_json::from_value(serde_json::json!({ "action": "compress", "project": project })).unwrap();
        let measured = Measured {
            outcomes: Outcomes { passed: self.files.len() * (ROWS + 1), failed: self.files.len(), skipped: 0 },
            coverage: Coverage {
                lines: Counter { covered: 70, total: 1200 },
                branches: Counter { covered: 30, total: 44 },
            },
        };
        let goal = |(method, gain): (&str, _)| Goal { class: "a.Shop".into(), method: method.into(), gain };
        let goals: Arc<[Goal]> = [("<init>", 1), ("price", 4)].map(goal).into();
        let mut report = Report::new(Facts {
            job: &job,
            roots: &[root.join("src/test/java")],
            encoding: "UTF-8",
            files: &self.files,
            tests: &self.tests,
            rewrite: &self.rewrite,
            notes: &[Note { path: format!("a/Old{}.kt", self.text), reason: "it is Kotlin".to_owned() }],
            clones_out_of_scope: 7,
            causes: &self.causes,
            goals: &self.tests.iter().take(1).map(|test| (test.id.clone(), goals.clone())).collect(),
            has_baseline: true,
            before: measured,
            after: measured,
            stages: vec![
                Stage { name: "rerun".to_owned(), seconds: 1.5 },
                Stage { name: "verify".to_owned(), seconds: 0.5 },
            ],
            seconds: 2.0,
            remarks: vec![format!("A remark{}.", self.text)],
        });
        report
            .summary
            .add_witness(WitnessKind::Build, format!("It ran {}, before and after.", count(self.tests.len(), "test")));
        report.summary.add_witness(WitnessKind::Run, format!("Each test made the same calls{}.", self.text));
        report
    }

    /// As if a reduction had kept one file, split its last test in two, and dropped the tests of all other files.
    pub fn reduced(&self, root: &Path) -> Report {
        let mut report = self.report(root, BuildTool::Maven);
        let drop = |TestEntry { class, method, file, lines, .. }| DroppedTest {
            class,
            method,
            file,
            lines,
            stand_ins: vec![0, 1],
            other_stand_ins: vec!["a.ShopTest#sells".to_owned()],
        };
        let dropped = Vec::from_iter(report.tests.drain(TESTS_PER_FILE..).map(drop));
        report.groups.truncate(2);
        let mut part = report.tests[ROWS + 1].clone();
        (part.now.method, part.now.group) = ("secondPart".to_owned(), None);
        report.tests.push(part);
        let mutant = |line| MutantEntry {
            class: "a.Shop".into(),
            line,
            method: "price".into(),
            change: "Replaced < with <=".into(),
        };
        let kept = |test| KeptTest {
            why: if test == ROWS { Why::Handwritten } else { Why::Needed },
            is_shortened: test > ROWS,
            adds_nothing: test == ROWS,
            only_kills: Vec::from_iter((test == 0).then(|| mutant(12))),
            only_covers: Vec::from_iter((test == 0).then(|| "a.Shop:13".to_owned())),
            only_shows: Vec::from_iter((test == 0).then(|| "Shop.price(int) throws Exception".to_owned())),
        };
        let kept = (0..report.tests.len()).map(kept).collect();
        report.reduction = Some(Reduction { kept, dropped, survivors: vec![mutant(20)], undecided: vec![mutant(30)] });
        report
    }

    pub fn changes(&self, root: &Path) -> Vec<Change> {
        let change = |(old, new): (&SourceFile, &OutputFile)| Change {
            path: root.join("src/test/java").join(&old.path),
            before: Some(old.text.as_bytes().to_vec()),
            after: new.text.clone().map(String::into_bytes),
        };
        self.files.iter().zip(&self.rewrite.files).map(change).collect()
    }
}
