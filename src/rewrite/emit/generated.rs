//! Writes the tidied groups of one class.

use std::sync::Arc;

use itertools::Itertools;

use super::calls;
use super::editor::Snippet;
use super::file::FileWriter;
use crate::java::code::{Checked, Node, Op};
use crate::java::imports::Imports;
use crate::java::literal::Literal;
use crate::java::outline::Class;
use crate::java::print::{Idiom, Printer, ThrowsForm, Variables, type_name, value_text};
use crate::java::types::Type;
use crate::java::value::Value;
use crate::java::wrap::Lines;
use crate::model::{Names, TestId};
use crate::rewrite::Form;
use crate::rewrite::frameworks::{Cell, Column, GroupText, Head, Row, jupiter, parameterized, support, theories};
use crate::rewrite::group::grouping::CloneGroup;
use crate::rewrite::name::goals::Goals;
use crate::rewrite::name::titles::{self, Titles};
use crate::rewrite::name::{Registry, variables, words};
use crate::rewrite::place::{ClassPlan, is_enclosed};
use crate::rewrite::read::{Body, Framework};
use crate::rewrite::share::set_up::{self, Helper};
use crate::rewrite::share::{column_locals, repeated_text, text_constants};
use crate::rewrite::tidy::{WATCHED_ARRAYS, is_watcher_call};

/// Under `Enclosed`, a test in the outer class would silently not run.
const OTHER_TESTS: &str = "SmallerGroups";
/// With fewer expected exceptions, a helper of our own costs more lines than it saves.
const FEWEST_FOR_HELPER: usize = 5;

struct Writer<'w, 'a> {
    draft: &'w mut FileWriter<'a>,
    class: &'w Class,
    framework: Framework,
    idiom: Idiom,
    /// The groups that need each supporting member.
    labelled: Vec<usize>,
    throwing: Vec<usize>,
    watching: Vec<usize>,
}

pub fn write(draft: &mut FileWriter<'_>, goals: &Goals<'_>, class: &Class, plan: ClassPlan<'_>, names: &mut Registry) {
    let suite = draft.suite;
    let in_place = plan.in_place.len();
    let mut units: Vec<_> = plan.in_place.into_iter().chain(plan.arrivals).collect();
    let Some(first) = units.first() else { return };
    let framework = if plan.converts { Framework::Jupiter } else { suite.cases[first.tests[0]].framework };
    for unit in &units {
        unit.table.template.visit(&mut |node| node.member().into_iter().for_each(|name| _ = names.reserve(&name)));
    }
    for class in [OTHER_TESTS, support::LABELLED_TABLE, support::THROWING_CALL, WATCHED_ARRAYS] {
        draft.imports.declare(class);
    }
    if units.iter().any(is_enclosed) {
        parameterized::OWN_METHODS.into_iter().for_each(|name| _ = names.reserve(name));
    }
    // A test that keeps its place may be one that failed verification, so it gets no more than it needs.
    let (helpers, templates) = set_up::extract(&mut units[in_place..], names);
    let titles = titles::choose(suite, goals, &units, in_place, names);
    units[in_place..].iter_mut().zip(templates).for_each(|(unit, template)| unit.table.template = template);
    let bodies = units.iter().map(|unit| &unit.table.template).chain(helpers.iter().map(|helper| &helper.body));
    let cells = units.iter().flat_map(|unit| &unit.table.rows).flatten();
    let constants = text_constants::choose(bodies, cells, |name| !draft.file.source.text.contains(name));
    draft.imports.constants = constants.iter().map(|(name, text)| (text.clone(), name.clone())).collect();
    let first_free_group = draft.groups.len() + in_place;
    let idiom = idiom(draft, framework, &units);
    let [labelled, throwing, watching] = Default::default();
    let mut writer = Writer { draft, class, framework, idiom, labelled, throwing, watching };
    let tables = units.iter().filter(|unit| is_enclosed(unit)).count();
    let is_mixed = tables > 0 && tables < units.len();
    let mut lines = writer.draft.editor.lines_in(class);
    let mut binary_name = class.binary_name.clone();
    let end = writer.draft.editor.end_of(class);
    for (index, (unit, titles)) in units.into_iter().zip(titles).enumerate() {
        if is_mixed && index == tables {
            let mut opening = lines.fresh();
            opening.line(&format!("public static class {OTHER_TESTS} {{"));
            writer.draft.editor.append(end, Snippet::new(opening, Vec::new()));
            binary_name = format!("{binary_name}${OTHER_TESTS}");
            lines.indent();
        }
        writer.unit(unit, titles, index < in_place, &binary_name, &lines);
    }
    if is_mixed {
        lines.close("}");
        writer.draft.editor.replace(end..end, &format!("\n{}", lines.text.trim_end()));
    }
    let depth = lines.fresh();
    helpers.into_iter().for_each(|helper| writer.helper(helper, first_free_group, &depth));
    writer.constants(constants, &depth);
    writer.support(&depth);
}

fn idiom(draft: &FileWriter<'_>, framework: Framework, units: &[CloneGroup]) -> Idiom {
    let suite = draft.suite;
    let level = suite.settings.language_level;
    let has_runtime = draft.file.generator.is_some_and(|generator| generator.has_runtime(&draft.file.source.text));
    let expectations: usize = units.iter().map(|unit| unit.table.template.count(&is_throws)).sum();
    let throws = match framework {
        _ if level < 8 => ThrowsForm::TryCatch,
        Framework::Jupiter => ThrowsForm::Native,
        Framework::JUnit4 if suite.libraries.junit4_assert_throws && !has_runtime => ThrowsForm::Native,
        _ if expectations >= FEWEST_FOR_HELPER && !draft.file.source.text.contains("assertThrows") => {
            ThrowsForm::Helper
        }
        _ => ThrowsForm::TryCatch,
    };
    Idiom { assertions: framework.assertions(), throws, has_diamond: level >= 7 }
}

fn is_throws(node: &Node) -> bool {
    matches!(node.op, Op::Throws(_))
}

impl Writer<'_, '_> {
    fn unit(&mut self, mut unit: CloneGroup, titles: Titles, in_place: bool, class: &str, depth: &Lines) {
        let suite = self.draft.suite;
        let body = suite.cases[unit.tests[0]].body().expect("a unit holds tidied tests");
        let variables = self.prepare(&mut unit, body);
        let (template, idiom) = (&unit.table.template, self.idiom);
        let written = GroupText {
            name: titles.method.clone(),
            head: self.head(template, body, unit.form),
            columns: self.columns(&unit, &variables),
            rows: unit.tests.iter().zip(&unit.table.rows).map(|(test, row)| self.row(*test, row, unit.form)).collect(),
            statement: template
                .args
                .iter()
                .exactly_one()
                .ok()
                .and_then(|only| Printer::new(&mut self.draft.imports, idiom, &variables).simple_statement(only)),
            body: Box::new(|out, imports| Printer::new(imports, idiom, &variables).statements(template, out)),
        };
        let group = self.draft.add_group(&written, &titles.method, unit.form, unit.tests.clone());
        self.throwing.extend((idiom.throws == ThrowsForm::Helper && template.any(&is_throws)).then_some(group));
        self.watching.extend(template.any(&is_watcher_call).then_some(group));
        let id = |class: &str, method: &str| TestId { class: class.into(), method: method.to_owned() };
        let mut snippet = Snippet::new(depth.fresh(), vec![group]);
        let (lines, imports) = (&mut snippet.lines, &mut self.draft.imports);
        titles.comment.iter().for_each(|comment| lines.unwrapped(comment));
        match unit.form {
            Form::Single => {
                snippet.tests.push((unit.tests[0], lines.count));
                written.write_without_parameters(lines, imports);
                self.draft.place(unit.tests[0], group, id(class, &written.name), None);
                if in_place {
                    return self.draft.editor.place(suite.member(unit.tests[0]).commented.clone(), snippet);
                }
            }
            Form::Calls => {
                for ((test, row), name) in unit.tests.iter().zip(&written.rows).zip(&titles.rows) {
                    let mut own = in_place.then(|| Snippet::new(depth.fresh(), vec![group]));
                    let target = own.as_mut().unwrap_or(&mut snippet);
                    target.tests.push((*test, calls::write_row(&written, row, &written.head, name, &mut target.lines)));
                    own.into_iter().for_each(|own| self.draft.editor.place(suite.member(*test).commented.clone(), own));
                    self.draft.place(*test, group, id(class, name), None);
                }
                if !in_place {
                    snippet.lines.blank();
                }
                calls::write_helper(&written, &mut snippet.lines, &mut self.draft.imports);
            }
            Form::Jupiter => {
                let row_lines = jupiter::write(&written, &format!("{}Rows", written.name), lines, imports);
                snippet = self.draft.place_table(group, &id(class, &written.name), snippet.lines, row_lines);
            }
            Form::Parameterized | Form::Theories => {
                let name = nested_class_name(&written.name, imports);
                let row_lines = if unit.form == Form::Theories {
                    theories::write(&written, &name, lines, imports)
                } else {
                    self.labelled.extend(parameterized::needs_label_support(&written).then_some(group));
                    parameterized::write(&written, &name, lines, imports)
                };
                snippet = self.draft.place_table(
                    group,
                    &id(&format!("{class}${name}"), &written.name),
                    snippet.lines,
                    row_lines,
                );
            }
        }
        self.append(snippet);
    }

    fn append(&mut self, snippet: Snippet) {
        self.draft.editor.append(self.draft.editor.end_of(self.class), snippet);
    }

    /// Gives the template its last touches, and names its variables.
    fn prepare(&self, unit: &mut CloneGroup, body: &Body) -> Variables {
        let template = &mut unit.table.template;
        let replaced = column_locals::apply(template);
        repeated_text::apply(template, body.names.len());
        let keeps_all = self.draft.suite.settings.names == Names::Keep;
        let is_kept =
            |name: &&ustr::Ustr| keeps_all || self.draft.file.generator.is_some_and(|it| !it.made_up_local(name));
        let own =
            |local: usize| body.names.get(local).and_then(Option::as_ref).filter(is_kept).map(ToString::to_string);
        let inherited = |column: usize| own(replaced.iter().find(|(it, _)| *it == column)?.1);
        variables::name(template, &unit.table.columns, own, inherited)
    }

    fn columns(&mut self, unit: &CloneGroup, variables: &Variables) -> Vec<Column> {
        let column =
            |(ty, name): (&_, &String)| Column { name: name.clone(), ty: type_name(*ty, &mut self.draft.imports) };
        unit.table.columns.iter().zip(&variables.columns).map(column).collect()
    }

    fn row(&mut self, test: usize, values: &[Value], form: Form) -> Row {
        let suite = self.draft.suite;
        let cell = |value: &Value| Cell {
            text: value_text(value, &mut self.draft.imports),
            literal: value.literal().cloned(),
        };
        let keeps_name = suite.settings.names == Names::Keep && !matches!(form, Form::Single | Form::Calls);
        let label = keeps_name.then(|| suite.member(test).name.as_str().into());
        Row { cells: values.iter().map(cell).collect(), label, comments: Vec::new() }
    }

    fn head(&mut self, template: &Node, body: &Body, form: Form) -> Head {
        let imports = &mut self.draft.imports;
        let mut annotations = Vec::new();
        match (self.framework, body.harness.timeout) {
            (Framework::JUnit4, Some(limit)) => {
                annotations.push(format!("@{}(timeout = {limit})", imports.import(self.framework.test_annotation())));
            }
            (_, timeout) => {
                let is_plain_test = !matches!(form, Form::Jupiter | Form::Theories);
                annotations
                    .extend(is_plain_test.then(|| format!("@{}", imports.import(self.framework.test_annotation()))));
                annotations.extend(timeout.map(|limit| jupiter::timeout(limit, imports)));
            }
        }
        annotations.extend(body.harness.timeout_annotation.map(|text| text.to_string()));
        let throws = throws_clause(checked(template, self.idiom));
        let modifiers = if self.framework == Framework::JUnit4 { "public void" } else { "void" };
        Head { annotations, modifiers: modifiers.to_owned(), throws: throws.to_owned() }
    }

    fn helper(&mut self, mut helper: Helper, first_group: usize, depth: &Lines) {
        let next_local = helper.body.use_counts().len();
        repeated_text::apply(&mut helper.body, next_local);
        let variables = variables::name(&helper.body, &helper.parameters, |_| None, |_| None);
        let imports = &mut self.draft.imports;
        let modifiers = format!("private static {}", type_name(helper.result, imports));
        let head = Head {
            annotations: Vec::new(),
            modifiers,
            throws: throws_clause(checked(&helper.body, self.idiom)).to_owned(),
        };
        let parameters = helper.parameters.iter().zip(&variables.columns);
        let parameters = parameters.map(|(ty, name)| format!("{} {name}", type_name(*ty, imports))).join(", ");
        let mut snippet =
            Snippet::new(depth.fresh(), helper.callers.iter().map(|caller| first_group + caller).collect());
        head.open(&helper.name, &parameters, &mut snippet.lines);
        Printer::new(imports, self.idiom, &variables).statements(&helper.body, &mut snippet.lines);
        snippet.lines.close("}");
        self.append(snippet);
    }

    fn constants(&mut self, constants: Vec<(String, Arc<[u16]>)>, depth: &Lines) {
        self.draft.imports.constants.clear();
        if !constants.is_empty() {
            let (mut snippet, ty) =
                (Snippet::new(depth.fresh(), Vec::new()), type_name(Type::string(), &mut self.draft.imports));
            for (name, text) in constants {
                snippet.lines.line(&format!("private static final {ty} {name} = {};", Literal::String(text)));
            }
            self.append(snippet);
        }
    }

    fn support(mut self, depth: &Lines) {
        if !self.watching.is_empty() {
            let mut snippet = Snippet::new(depth.fresh(), std::mem::take(&mut self.watching));
            support::write_watched_arrays(self.idiom.assertions, &mut snippet.lines, &mut self.draft.imports);
            self.append(snippet);
        }
        if !self.labelled.is_empty() {
            let mut snippet = Snippet::new(depth.fresh(), std::mem::take(&mut self.labelled));
            support::write_labelled_table(&mut snippet.lines, &mut self.draft.imports);
            self.append(snippet);
        }
        if !self.throwing.is_empty() {
            let mut snippet = Snippet::new(depth.fresh(), std::mem::take(&mut self.throwing));
            support::write_assert_throws(&mut snippet.lines);
            self.append(snippet);
        }
    }
}

fn throws_clause(checked: Checked) -> &'static str {
    match checked {
        Checked::Nothing => "",
        Checked::Exception => " throws Exception",
        Checked::Throwable => " throws Throwable",
    }
}

/// What the code may throw, apart from inside the lambda of an `assertThrows`.
fn checked(node: &Node, idiom: Idiom) -> Checked {
    let skipped = usize::from(is_throws(node) && idiom.throws != ThrowsForm::TryCatch);
    let own = node.callee().map_or(Checked::Nothing, |callee| callee.throws);
    node.args[skipped..].iter().map(|child| checked(child, idiom)).fold(own, Ord::max)
}

fn nested_class_name(method: &str, imports: &mut Imports) -> String {
    let mut name = words::capitalised(method);
    while !imports.is_free(&name) {
        name.push_str("Table");
    }
    imports.declare(&name);
    name
}
