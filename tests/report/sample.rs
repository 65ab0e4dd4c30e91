//! A job's facts with any number of tests and any text, which no real run would give as quickly.

use std::collections::HashMap;
use std::path::Path;

use cu2pt::apply::Change;
use cu2pt::model::{BuildTool, Counter, Coverage, Job, Stage, TestId};
use cu2pt::report::{Cause, Facts, Measured, Outcomes, Reason, Report, WitnessKind};
use cu2pt::rewrite::{Form, Group, Note, OutputFile, Placement, Rewrite, SourceFile, Test};
use cu2pt::support::wording::count;

pub const HOSTILE: &str =
    "</script><script>window.hit=1</script><img src=x onerror=window.hit=1><!--&lt;$&\u{1b}[2J\u{202e}\u{2028}";
pub const ROWS: usize = 40;

/// Each file has a table of `ROWS` rows, in Jupiter's form in odd files, and one flaky test.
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
        let (class, path, text) = (format!("a.Old{file}"), format!("a/Old{file}.java"), &self.text);
        let (mut old, mut new) = (format!("class Old{file} {{\r\n"), format!("class Table{file} {{\n"));
        let form = if file.is_multiple_of(2) { Form::Parameterized } else { Form::Jupiter };
        let mut group = Group {
            name: format!("Table{file}{text}"),
            form,
            tests: Vec::new(),
            file,
            lines: vec![1..2, 2..ROWS + 3],
            columns: vec!["n".to_owned(), format!("expected{text}")],
            rows: Vec::new(),
        };
        for row in 0..=ROWS {
            let number = self.tests.len();
            let id = TestId { class: class.as_str().into(), method: format!("test{number}") };
            let start = old.len() + 4;
            old += &format!(
                "    @Test\r\n    void test{number}() {{\r\n        check({number}, \"v{number}{text}\");\r\n    }}\r\n"
            );
            self.tests.push(Test { id: id.clone(), file, span: start..old.len() - 2, generator: Some("Randoop") });
            if row == ROWS {
                self.causes.insert(id.clone(), Cause::new(Reason::Flaky, format!("passed 3 of 5 runs{text}")));
                self.rewrite.placements.push(Placement { id, row: None, group: None, line: 0, kept_because: None });
            } else {
                new += &format!("    {{{number}, \"v{number}{text}\"}},\n");
                group.tests.push(number);
                group.rows.push(vec![number.to_string(), format!("\"v{number}{text}\"")]);
                let id = TestId { class: format!("{class}$Table{file}").into(), method: "works".to_owned() };
                self.rewrite.placements.push(Placement {
                    id,
                    row: Some(row),
                    group: Some(file),
                    line: row + 2,
                    kept_because: None,
                });
            }
        }
        new += "    void works() { check(n, expected); }\n}\n";
        self.files.push(SourceFile { root: 0, path: path.clone(), text: (old + "}").into(), selected: true });
        self.rewrite.files.push(OutputFile { root: 0, path, text: Some(new) });
        self.rewrite.groups.push(group);
    }

    pub fn report(&self, root: &Path, build_tool: BuildTool) -> Report {
        let project =
            serde_json::json!({ "name": format!("sample{}", self.text), "root": root, "buildTool": build_tool });
        let job: Job = serde_json::from_value(serde_json::json!({ "action": "compress", "project": project })).unwrap();
        let measured = Measured {
            outcomes: Outcomes { passed: self.files.len() * ROWS, failed: self.files.len(), skipped: 0 },
            coverage: Coverage {
                lines: Counter { covered: 70, total: 1200 },
                branches: Counter { covered: 30, total: 44 },
            },
        };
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

    pub fn changes(&self, root: &Path) -> Vec<Change> {
        let change = |(old, new): (&SourceFile, &OutputFile)| Change {
            path: root.join("src/test/java").join(&old.path),
            before: Some(old.text.as_bytes().to_vec()),
            after: new.text.clone().map(String::into_bytes),
        };
        self.files.iter().zip(&self.rewrite.files).map(change).collect()
    }
}
