//! What cu2pt knows of each test framework. To add one, implement `Framework` and list it in `ALL`.

pub mod assertj;
mod group_text;
mod junit4;
pub mod jupiter;
pub mod parameterized;
mod theories;

pub use group_text::{Cell, Column, GroupText, Head, Row, WrittenTable};
pub use junit4::{JUNIT4_ASSERT, run_with};

use crate::java::classes::Classes;
use crate::java::code::{Node, Op};
use crate::java::imports::Imports;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::java::wrap::Lines;
use crate::model::Style;
use crate::rewrite::cost::Cost;
use crate::rewrite::{Build, Form};

pub const JUNIT4: &dyn Framework = &junit4::JUnit4;
pub const JUPITER: &dyn Framework = &jupiter::Jupiter;
pub const ALL: [&dyn Framework; 2] = [JUNIT4, JUPITER];

/// Classes go by their names in VM form.
pub trait Framework: Sync {
    fn test_annotation(&self) -> &'static str;

    fn disabled_annotation(&self) -> &'static str;

    /// The class that holds its assertions.
    fn assertions(&self) -> &'static str;

    /// Whether an assertion's message comes before the values, and not after them.
    fn takes_message_first(&self) -> bool;

    /// Whether its own `assertThrows` can serve. `has_runtime` says that a generator's runtime surrounds the test.
    fn has_assert_throws(&self, _libraries: &Libraries, _has_runtime: bool) -> bool {
        true
    }

    /// The declaration of a generated test, without its `throws` clause. The timeout is in milliseconds.
    fn head(&self, form: Form, timeout: Option<u64>, imports: &mut Imports) -> Head;

    /// The kind of table that it has for this style, if the class path and the build allow it.
    fn table(&self, style: Style, libraries: &Libraries, build: &dyn Build) -> Option<Form>;

    /// What a table of these rows takes beyond its body, and what each row takes beyond its values.
    fn table_cost(&self, columns: &[Type], rows: &[Vec<Value>]) -> (Cost, usize);

    /// A table that needs a class of its own gets a nested one if `may_nest`, and else takes over the class at hand.
    fn write_table(
        &self,
        form: Form,
        group: &GroupText<'_>,
        may_nest: bool,
        out: &mut Lines,
        imports: &mut Imports,
    ) -> WrittenTable;
}

impl PartialEq for dyn Framework {
    fn eq(&self, other: &Self) -> bool {
        self.test_annotation() == other.test_annotation()
    }
}

/// What the class path offers to a rewrite, which adds no dependency.
#[derive(Clone, Copy, Default)]
pub struct Libraries {
    pub junit4_assert_throws: bool,
    /// `@Parameter` fields, and abstract classes under `Enclosed`. Both are there from JUnit 4.12.
    junit4_tables: bool,
    pub jupiter_tables: bool,
    jupiter_preemptive_timeouts: bool,
}

impl Libraries {
    pub fn find(classes: &Classes<'_>) -> Self {
        Self {
            junit4_assert_throws: classes.declares_method(JUNIT4_ASSERT, "assertThrows"),
            junit4_tables: classes.exists("org/junit/runners/Parameterized$UseParametersRunnerFactory"),
            jupiter_tables: classes.exists(jupiter::PARAMETERIZED_TEST),
            jupiter_preemptive_timeouts: classes.exists("org/junit/jupiter/api/Timeout$ThreadMode"),
        }
    }
}

pub fn with_assertions(class: &str) -> Option<&'static dyn Framework> {
    ALL.into_iter().find(|framework| framework.assertions() == class)
}

/// The name of the JUnit assertion that a node calls, and the framework that has it.
pub fn assertion(node: &Node) -> Option<(&'static str, &'static dyn Framework)> {
    let callee = node.callee()?;
    Some((callee.name.as_str(), with_assertions(&callee.owner.class_name()?)?))
}

/// Whether a table of this form is a class, which `Enclosed` must run if it is nested.
pub fn is_class(form: Form) -> bool {
    matches!(form, Form::Parameterized | Form::Theories)
}

/// Whether a node is a check, and its child of this index is what it expects.
pub fn expects(node: &Node, child: usize) -> bool {
    match (assertion(node), node.callee()) {
        (Some((name, framework)), _) => {
            let has_message =
                framework.takes_message_first() && node.args.len() > 2 && node.args[0].ty == Type::string();
            let is_given = |at: usize| {
                node.args.get(at).is_some_and(|it| matches!(it.op, Op::Value { .. } | Op::Column(_) | Op::Each { .. }))
            };
            // People often pass the two the other way round.
            let first = usize::from(has_message);
            child == first + usize::from(name.ends_with("Equals") && !is_given(first) && is_given(first + 1))
                && node.args.len() > 1
                && !matches!(name, "assertNull" | "assertNotNull")
        }
        (None, Some(callee)) => {
            child > 0 && assertj::is_chain(node)
                || callee
                    .owner
                    .class_name()
                    .is_some_and(|it| it.starts_with("org/hamcrest/") && it.ends_with("Matchers"))
        }
        (None, None) => matches!(node.op, Op::Check(_)) && child != 1,
    }
}
