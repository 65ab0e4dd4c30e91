//! JUnit 4. Its tables are classes: see `parameterized` and `theories`.

use super::{Framework, GroupText, Head, Libraries, WrittenTable, parameterized, theories};
use crate::java::imports::Imports;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::java::wrap::Lines;
use crate::model::Style;
use crate::rewrite::cost::Cost;
use crate::rewrite::{Build, Form};

pub const JUNIT4_ASSERT: &str = "org/junit/Assert";

pub struct JUnit4;

impl Framework for JUnit4 {
    fn test_annotation(&self) -> &'static str {
        "org/junit/Test"
    }

    fn disabled_annotation(&self) -> &'static str {
        "org/junit/Ignore"
    }

    fn assertions(&self) -> &'static str {
        JUNIT4_ASSERT
    }

    fn takes_message_first(&self) -> bool {
        true
    }

    /// Its own wraps an unexpected exception, which a generator's runtime must see as it was thrown.
    fn has_assert_throws(&self, libraries: &Libraries, has_runtime: bool) -> bool {
        libraries.junit4_assert_throws && !has_runtime
    }

    fn head(&self, form: Form, timeout: Option<u64>, imports: &mut Imports) -> Head {
        let arguments = timeout.map(|limit| format!("(timeout = {limit})"));
        // A bare `@Test` adds nothing to a theory, but its timeout applies to each row.
        let arguments = arguments.or((form != Form::Theories).then(String::new));
        let test = arguments.map(|arguments| format!("@{}{arguments}", imports.import(self.test_annotation())));
        Head { annotations: test.into_iter().collect(), modifiers: "public void".to_owned(), throws: String::new() }
    }

    fn table(&self, style: Style, libraries: &Libraries, build: &dyn Build) -> Option<Form> {
        let is_allowed =
            libraries.junit4_tables && build.allows_tables() && build.may_use("org.junit.runners.Parameterized");
        let form = if style == Style::Theories { Form::Theories } else { Form::Parameterized };
        (is_allowed && style != Style::Calls).then_some(form)
    }

    fn table_cost(&self, columns: &[Type], _: &[Vec<Value>]) -> (Cost, usize) {
        (Cost::new(9 + columns.len(), 200 + 22 * columns.len()), 2)
    }

    fn write_table(
        &self,
        form: Form,
        group: &GroupText<'_>,
        may_nest: bool,
        out: &mut Lines,
        imports: &mut Imports,
    ) -> WrittenTable {
        let class = may_nest.then(|| nested_class_name(&group.name, imports));
        match (form, class) {
            (Form::Theories, Some(class)) => theories::write(group, class, out, imports),
            (_, class) => parameterized::write(group, class, out, imports),
        }
    }
}

pub fn run_with(runner: &str, imports: &mut Imports) -> String {
    format!("@{}({}.class)", imports.import("org/junit/runner/RunWith"), imports.import(runner))
}

fn nested_class_name(method: &str, imports: &mut Imports) -> String {
    let mut letters = method.chars();
    let mut name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    while !imports.is_free(&name) {
        name.push_str("Table");
    }
    imports.declare(&name);
    name
}
