//! Questions to the build tool's own code about what its filters select.

use std::path::PathBuf;

use super::Tools;
use super::wire::Message;
use crate::model::{BuildTool, TestFilter};

/// Whether the build starts from a class or, with a method, whether that test runs when it is reached from there.
pub struct Question<'a> {
    pub start: &'a str,
    pub class: &'a str,
    pub method: &'a str,
    /// The filter's groups count too. That takes a compiled JUnit 4 test on `class_path`.
    pub by_categories: bool,
}

impl Tools<'_> {
    pub fn select(
        self,
        (tool, jars): (BuildTool, &[PathBuf]),
        filter: &TestFilter,
        class_path: &[PathBuf],
        questions: &[Question<'_>],
    ) -> anyhow::Result<Vec<bool>> {
        let write = |request: &mut Message| {
            request.paths(jars).number(usize::from(tool == BuildTool::Gradle));
            request.texts(&filter.includes).texts(&filter.excludes);
            request.texts(&filter.included_tests).texts(&filter.excluded_tests).paths(class_path);
            request.text(&filter.group_language).texts(&filter.included_groups).texts(&filter.excluded_groups);
            request.number(questions.len());
            for question in questions {
                request.text(question.start).text(question.class).text(question.method);
                request.number(usize::from(question.by_categories));
            }
        };
        self.ask("select", write, |reply| reply.list(|answer| answer.flag()))
    }
}
