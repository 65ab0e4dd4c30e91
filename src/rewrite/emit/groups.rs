//! Writes the groups of one class, and the members that they share.

use std::sync::Arc;

use itertools::Itertools;
use ustr::Ustr;

use super::editor::Snippet;
use super::file::FileWriter;
use super::{as_written, row_title, support};
use crate::java::code::{Checked, Node, Op};
use crate::java::imports::Imports;
use crate::java::literal::Literal;
use crate::java::outline::Class;
use crate::java::print::{Idiom, Printer, ThrowsForm, Variables, type_name};
use crate::java::text;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::java::wrap::Lines;
use crate::model::{Names, TestId};
use crate::rewrite::Form;
use crate::rewrite::frameworks::parameterized;
use crate::rewrite::frameworks::{self, Cell, Column, Framework, GroupText, Head, JUPITER, Row};
use crate::rewrite::group::CloneGroup;
use crate::rewrite::name::gist::Gists;
use crate::rewrite::name::titles::{self, Titles};
use crate::rewrite::name::{Registry, variables, written};
use crate::rewrite::place::ClassPlan;
use crate::rewrite::share::{self, Helper, Helpers, Support, column_locals, origins, repeated_text, text_constants};

/// Under `Enclosed`, a test in the outer class would silently not run.
const OTHER_TESTS: &str = "Scenarios";
/// More imports of single helpers would push the tests off the first screen.
const MOST_IMPORTED_HELPERS: usize = 12;

struct Writer<'w, 'a> {
    file: &'w mut FileWriter<'a>,
    class: &'w Class,
    /// None where each group keeps its own.
    new_framework: Option<&'static dyn Framework>,
    idiom: Idiom,
}

pub fn write(
    file: &mut FileWriter<'_>,
    gists: &Gists<'_>,
    class: &Class,
    plan: ClassPlan<'_>,
    shared: Option<&Helpers>,
    names: &mut Registry,
) {
    let suite = file.suite;
    let in_place = plan.in_place.len();
    let mut groups: Vec<_> = plan.in_place.into_iter().chain(plan.arrivals).collect();
    let new_framework = plan.converts.then_some(JUPITER);
    let own_framework = groups.last().map(|last| suite.cases[last.tests[0]].framework);
    let Some(framework) = shared.map(|it| it.framework).or(own_framework) else { return };
    for group in &groups {
        group.table.template.visit(&mut |node| node.member().into_iter().for_each(|name| _ = names.reserve(&name)));
    }
    file.imports.declare(OTHER_TESTS);
    let home = shared.and_then(|it| it.home.as_ref());
    let owner = |support: Support| home.filter(|(_, used)| used.contains(&support))?.0.class_name();
    for member in Support::ALL {
        match owner(member).filter(|_| member != Support::AssertThrows) {
            Some(owner) => file.imports.nest(support::class(member), owner),
            None => file.imports.declare(support::class(member)),
        }
    }
    if let (Some((home, _)), Some(shared)) = (home, shared)
        && shared.names.len() - shared.own.len() > MOST_IMPORTED_HELPERS
    {
        home.class_name().into_iter().for_each(|home| file.imports.all_static_methods(home));
    }
    let idiom = idiom(file, framework, &groups, owner(Support::AssertThrows));
    let users = Support::ALL.map(|member| {
        let is_own = match member {
            Support::AssertThrows => idiom.throws == ThrowsForm::Helper(None),
            _ => owner(member).is_none(),
        };
        let users = groups.iter().positions(|group| is_own && member.uses(suite, group) > 0);
        (member, users.map(|index| file.groups.len() + index).collect_vec())
    });
    let tables = groups[in_place..].iter().filter(|group| frameworks::is_class(group.form)).count();
    if groups.iter().any(|group| frameworks::is_class(group.form)) {
        parameterized::OWN_METHODS.into_iter().for_each(|name| _ = names.reserve(name));
    }
    shared.iter().flat_map(|it| &it.names).for_each(|name| _ = names.reserve(name));
    let (helpers, templates) = shared.map(|it| (it.own.clone(), it.templates.clone())).unwrap_or_default();
    let titles = titles::choose(suite, gists, &groups, in_place, names);
    groups[in_place..].iter_mut().zip(templates).for_each(|(group, template)| group.table.template = template);
    let has_lambdas = idiom.throws != ThrowsForm::TryCatch;
    let origins = if has_lambdas { origins::extract(&mut groups[in_place..], names) } else { Vec::new() };
    let bodies = groups.iter().map(|group| &group.table.template).chain(helpers.iter().map(|helper| &helper.body));
    let cells = groups.iter().flat_map(|group| &group.table.rows).flatten();
    let constants = text_constants::choose(bodies, cells, |name| !file.file.source.text.contains(name));
    file.imports.constants = constants.iter().map(|(name, text)| (text.clone(), name.clone())).collect();
    let first_sharing_group = file.groups.len() + in_place;
    let mut writer = Writer { file, class, new_framework, idiom };
    let is_mixed = tables > 0 && tables < groups.len();
    let mut lines = writer.file.editor.lines_in(class);
    let mut binary_name = class.binary_name.clone();
    let end = writer.file.editor.end_of(class);
    for (index, (group, titles)) in groups.into_iter().zip(titles).enumerate() {
        if is_mixed && index == tables {
            let mut opening = lines.fresh();
            opening.line(&format!("public static class {OTHER_TESTS} {{"));
            writer.append(Snippet::new(opening, Vec::new()));
            binary_name = format!("{binary_name}${OTHER_TESTS}");
            lines.indent();
        }
        writer.group(group, titles, index < in_place, &binary_name, &lines);
    }
    if is_mixed {
        lines.close("}");
        writer.file.editor.replace(end..end, &format!("\n{}", lines.text.trim_end()));
    }
    let depth = lines.fresh();
    helpers.into_iter().for_each(|helper| writer.helper(helper, first_sharing_group, &depth));
    for origin in origins {
        let mut snippet =
            Snippet::new(depth.fresh(), origin.callers.iter().map(|it| first_sharing_group + it).collect());
        support::write_origin(&origin, idiom, &suite.libraries, &mut snippet.lines, &mut writer.file.imports);
        writer.append(snippet);
    }
    writer.constants(constants, &depth);
    for (member, users) in users {
        if !users.is_empty() || shared.is_some_and(|it| it.offered.contains(&member)) {
            let access = if users.is_empty() { "" } else { "private " };
            let (mut snippet, imports) = (Snippet::new(depth.fresh(), users), &mut writer.file.imports);
            support::write(member, access, (framework, &suite.libraries), &mut snippet.lines, imports);
            writer.append(snippet);
        }
    }
}

/// `owner` is the class of helpers that has an `assertThrows` for this one.
fn idiom(writer: &FileWriter<'_>, framework: &dyn Framework, groups: &[CloneGroup], owner: Option<Ustr>) -> Idiom {
    let (suite, level) = (writer.suite, writer.suite.settings.language_level);
    let pays =
        groups.iter().map(|it| Support::AssertThrows.uses(suite, it)).sum::<usize>() >= share::FEWEST_FOR_THROWS_HELPER;
    let throws = match level {
        ..8 => ThrowsForm::TryCatch,
        _ if !share::lacks_assert_throws(suite, writer.file, framework) => ThrowsForm::Native,
        _ if owner.is_some() || pays && !writer.file.source.text.contains("assertThrows") => ThrowsForm::Helper(owner),
        _ => ThrowsForm::TryCatch,
    };
    let is_assertions = |class: &str| frameworks::with_assertions(class).is_some();
    Idiom { assertions: framework.assertions(), is_assertions, throws, has_diamond: level >= 7 }
}

impl Writer<'_, '_> {
    fn group(&mut self, mut group: CloneGroup, titles: Titles, in_place: bool, class: &str, depth: &Lines) {
        let (suite, first) = (self.file.suite, group.tests[0]);
        let framework = self.new_framework.unwrap_or(suite.cases[first].framework);
        let keeps_text = !suite.cases[first].is_tidied();
        let suppliers = group.table.suppliers();
        let variables = self.prepare(&mut group, &suppliers);
        let label = self.label(&group, &variables);
        let title = row_title::of(suite, &group, label.as_deref(), &variables.columns);
        let stays = |test: usize| in_place && *suite.tests()[test].id.class == *class;
        let span = |row: usize| match keeps_text {
            true => as_written::replaced_span(suite, &group, row, stays(group.tests[row])),
            false => suite.member(group.tests[row]).commented.clone(),
        };
        let mut rows = (0..group.tests.len()).map(|row| self.row(&group, row, label.is_some())).collect_vec();
        for (index, row) in rows.iter_mut().enumerate().filter(|_| keeps_text) {
            row.comments = as_written::comments(suite, &group, index, span(index));
        }
        for (row, column) in (0..rows.len()).cartesian_product(&suppliers) {
            rows[row].cells[*column].text.insert_str(0, "() -> ");
        }
        let mut snippet = Snippet::new(depth.fresh(), vec![self.file.groups.len()]);
        if group.form != Form::Calls && rows.iter().map(|row| &row.comments).all_equal() {
            rows[0].write_comments(&mut snippet.lines);
            rows.iter_mut().for_each(|row| row.comments.clear());
        }
        let (template, idiom) = (&group.table.template, Idiom { assertions: framework.assertions(), ..self.idiom });
        // The body asks a supplier for its value.
        let mut inside = variables.clone();
        suppliers.iter().for_each(|column| inside.columns[*column] += ".get()");
        let only = template
            .args
            .iter()
            .exactly_one()
            .ok()
            .filter(|_| !keeps_text || title.is_some() && !template.has_comments());
        let statement = only.and_then(|it| Printer::new(&mut self.file.imports, idiom, &inside).simple_statement(it));
        let write_body =
            |out: &mut Lines, imports: &mut Imports| Printer::new(imports, idiom, &inside).statements(template, out);
        let mut head = self.head(&group, framework);
        if title.is_some() {
            head.throws.clear();
        }
        let text = GroupText {
            name: titles.method.clone(),
            head,
            label,
            columns: self.columns(&group, &variables, &suppliers),
            rows,
            compares_identities: !keeps_text || template.any(&compares_identities),
            statement: statement.clone().filter(|_| !keeps_text),
            body: Box::new(move |out, imports| match &title {
                Some(title) => row_title::write(title, only.zip(statement.as_deref()), write_body, out, imports),
                None => write_body(out, imports),
            }),
        };
        let index = self.file.add_group(&text, group.form, &group.tests);
        let id = |class: &str, method: &str| TestId { class: class.into(), method: method.to_owned() };
        match group.form {
            Form::Single => {
                snippet.tests.push((first, snippet.lines.count));
                text.write_without_parameters(&mut snippet.lines, &mut self.file.imports);
                self.file.place(first, index, id(class, &text.name), None, None);
            }
            Form::Calls => {
                let (mut next, mut was_long) = (0, false);
                for (count, &test) in group.tests.iter().dedup_with_count() {
                    let (row, name) = (next, &titles.rows[next]);
                    next += count;
                    let head = if keeps_text { self.caller_head(test, &text.head) } else { text.head.clone() };
                    let mut own = Snippet::new(depth.fresh(), vec![index]);
                    text.rows[row].write_comments(&mut own.lines);
                    own.tests.push((test, own.lines.count));
                    text.write_calls(&text.rows[row..next], &head, name, &mut own.lines);
                    self.file.place(test, index, id(class, name), None, None);
                    if stays(test) {
                        self.file.editor.place(span(row), own);
                        continue;
                    }
                    let is_long = keeps_text && own.lines.count > 1;
                    if (std::mem::replace(&mut was_long, is_long) || is_long) && !snippet.tests.is_empty() {
                        snippet.lines.blank();
                    }
                    snippet.tests.push((test, snippet.lines.count + own.tests[0].1));
                    snippet.lines.raw(own.lines.text.trim_end());
                }
                if !snippet.tests.is_empty() {
                    snippet.lines.blank();
                }
                text.write_helper(&mut snippet.lines, &mut self.file.imports);
                let last = group.tests.iter().filter(|test| keeps_text && stays(**test)).max();
                let end = last.map_or(self.file.editor.end_of(self.class), |last| suite.member(*last).commented.end);
                return self.file.editor.append(end, snippet);
            }
            form => {
                let table = framework.write_table(form, &text, !in_place, &mut snippet.lines, &mut self.file.imports);
                table.class_annotation.iter().for_each(|annotation| self.file.annotate(self.class, annotation));
                let id = id(&table.class.map_or(class.to_owned(), |nested| format!("{class}${nested}")), &text.name);
                for (row, (&test, line)) in group.tests.iter().zip(table.rows).enumerate() {
                    let label = text.rows[row].label.as_ref().and_then(|label| label.value.literal()?.text());
                    self.file.place(test, index, id.clone(), (form != Form::Theories).then_some(row), label);
                    snippet.tests.push((test, line));
                    if row > 0 && stays(test) {
                        self.file.editor.remove(span(row));
                    }
                }
            }
        }
        if in_place { self.file.editor.place(span(0), snippet) } else { self.append(snippet) }
    }

    fn append(&mut self, snippet: Snippet) {
        self.file.editor.append(self.file.editor.end_of(self.class), snippet);
    }

    /// Gives the template its last touches, and names its variables.
    fn prepare(&self, group: &mut CloneGroup, suppliers: &[usize]) -> Variables {
        let (suite, template) = (self.file.suite, &mut group.table.template);
        let body = suite.body(group.tests[0]);
        let replaced = column_locals::apply(template, suppliers);
        repeated_text::apply(template, body.names.len());
        let keeps_all = suite.settings.names == Names::Keep || body.as_written.is_some();
        let is_kept =
            |name: &&ustr::Ustr| keeps_all || self.file.file.generator.is_some_and(|it| !it.made_up_local(name));
        let own =
            |local: usize| body.names.get(local).and_then(Option::as_ref).filter(is_kept).map(ToString::to_string);
        let inherited = |column: usize| {
            let name = own(replaced.iter().find(|(it, _)| *it == column)?.1)?;
            Some(if suppliers.contains(&column) { name + "Supplier" } else { name })
        };
        // A JUnit 4 table has a field for each column.
        let fields = self.class.members.iter().filter(|it| it.method.is_none() && frameworks::is_class(group.form));
        variables::name(template, &group.table.columns, &fields.map(|it| &*it.name).collect_vec(), own, inherited)
    }

    /// The variable that holds each row's old name, if the rows go by those.
    fn label(&self, group: &CloneGroup, variables: &Variables) -> Option<String> {
        let suite = self.file.suite;
        let is_labelled = match group.form {
            Form::Single | Form::Calls => false,
            _ if suite.cases[group.tests[0]].is_tidied() => suite.settings.names == Names::Keep,
            form => form != Form::Jupiter || !written::only_repeat_values(suite, group),
        };
        let mut taken = group.table.template.fixed_names();
        taken.extend(variables.columns.iter().chain(variables.locals.values()).chain(&variables.items).map(|it| &**it));
        taken.extend(self.class.members.iter().map(|member| &*member.name));
        let wishes = ["name", "testName", "label"].map(str::to_owned).to_vec();
        is_labelled.then(|| variables::distinct(&[wishes], &taken).remove(0))
    }

    fn columns(&mut self, group: &CloneGroup, variables: &Variables, suppliers: &[usize]) -> Vec<Column> {
        let column = |(index, (ty, name)): (usize, (&Type, &String))| {
            let ty =
                if suppliers.contains(&index) { Type::generic("java/util/function/Supplier", vec![*ty]) } else { *ty };
            Column { name: name.clone(), ty, type_name: type_name(ty, &mut self.file.imports) }
        };
        group.table.columns.iter().zip(&variables.columns).enumerate().map(column).collect()
    }

    fn row(&mut self, group: &CloneGroup, row: usize, is_labelled: bool) -> Row {
        let (suite, imports, test) = (self.file.suite, &mut self.file.imports, group.tests[row]);
        let own = |test: usize| suite.body(test).as_written.as_ref().and_then(|written| written.label.clone());
        let label = is_labelled.then(|| {
            let label = own(test).unwrap_or_else(|| suite.member(test).name.as_str().into());
            let class = |test: usize| &suite.class(test).name;
            // Sibling classes often give their tests the same names.
            let is_rival = |other: &usize| class(*other) != class(test) && own(*other).as_ref() == Some(&label);
            match label.text().filter(|_| own(test).is_some() && group.tests.iter().any(is_rival)) {
                Some(text) => format!("{}.{text}", class(test)).as_str().into(),
                None => label,
            }
        });
        let cells = group.table.rows[row].iter().zip(&group.table.columns);
        Row {
            label: label.map(|label| Cell::of(Value::Literal(label), Type::string(), imports)),
            cells: cells.map(|(value, ty)| Cell::of(value.clone(), *ty, imports)).collect(),
            comments: Vec::new(),
        }
    }

    fn head(&mut self, group: &CloneGroup, framework: &dyn Framework) -> Head {
        let (suite, imports) = (self.file.suite, &mut self.file.imports);
        let body = suite.body(group.tests[0]);
        let Some(written) = &body.as_written else {
            let mut head = framework.head(group.form, body.timeouts.limit, imports);
            head.annotations.extend(body.timeouts.annotation.map(|text| text.to_string()));
            return Head { throws: throws_clause(checked(&group.table.template, self.idiom)).to_owned(), ..head };
        };
        let mut head = as_written::head(suite, group.tests[0]);
        if group.form == Form::Jupiter {
            head.annotations.clone_from(&written.annotations);
        }
        // All rows make the same calls, so these need no clause if one row does without.
        if group.tests.iter().any(|test| suite.member(*test).method.as_ref().is_some_and(|it| it.throws.is_none())) {
            head.throws.clear();
        }
        head
    }

    fn caller_head(&mut self, test: usize, helper: &Head) -> Head {
        let (suite, head) = (self.file.suite, as_written::head(self.file.suite, test));
        // A test from a sibling class may bring an annotation that this file has not imported.
        for annotation in suite.member(test).annotations.iter().filter(|it| !it.name.contains('.')) {
            let bindings = &suite.file_of(test).bindings;
            let class = bindings.iter().find(|(name, _)| *name == annotation.name).and_then(|(_, class)| *class);
            class.into_iter().for_each(|class| _ = self.file.imports.import(&class));
        }
        Head { throws: if helper.throws.is_empty() { head.throws.clone() } else { helper.throws.clone() }, ..head }
    }

    fn helper(&mut self, mut helper: Helper, first_group: usize, depth: &Lines) {
        let access = if helper.callers.is_empty() { "" } else { "private " };
        let next_local = helper.body.use_counts().len();
        repeated_text::apply(&mut helper.body, next_local);
        let variables = variables::name(&helper.body, &helper.parameters, &[], |_| None, |_| None);
        let imports = &mut self.file.imports;
        let modifiers = format!("{access}static {}", type_name(helper.result, imports));
        let throws = throws_clause(checked(&helper.body, self.idiom)).to_owned();
        let parameters = helper.parameters.iter().zip(&variables.columns);
        let mut parameters = parameters.map(|(ty, name)| format!("{} {name}", type_name(*ty, imports))).join(", ");
        if let Some(brackets) = parameters.rfind("[]").filter(|_| helper.variadic.is_some()) {
            parameters.replace_range(brackets..brackets + 2, "...");
        }
        let mut snippet = Snippet::new(depth.fresh(), helper.callers.iter().map(|it| first_group + it).collect());
        Head { annotations: Vec::new(), modifiers, throws }.open(&helper.name, &parameters, &mut snippet.lines);
        Printer::new(imports, self.idiom, &variables).statements(&helper.body, &mut snippet.lines);
        snippet.lines.close("}");
        self.append(snippet);
    }

    fn constants(&mut self, constants: Vec<(String, Arc<[u16]>)>, depth: &Lines) {
        let (imports, mut snippet) = (&mut self.file.imports, Snippet::new(depth.fresh(), Vec::new()));
        imports.constants.clear();
        for (name, text) in constants {
            let value = Cell::of(Value::Literal(Literal::String(text)), Type::string(), imports).text;
            snippet
                .lines
                .line(&format!("private static final {} {name} = {value};", type_name(Type::string(), imports)));
        }
        if snippet.lines.count > 0 {
            self.append(snippet);
        }
    }
}

/// A string that is read from a table's text equals its literal, but is another object.
fn compares_identities(node: &Node) -> bool {
    match &node.op {
        Op::Call(callee) => callee.name.contains("Same") || callee.name == "gc",
        Op::Binary(operator) => {
            operator.ends_with('=') && node.args.iter().all(|it| it.ty.primitive().is_none() && it.ty != Type::Null)
        }
        Op::Opaque(_) => node.gaps().iter().any(|gap| text::tokens_only(gap).contains("= =")),
        _ => false,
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
    let skipped = usize::from(matches!(node.op, Op::Throws(_)) && idiom.throws != ThrowsForm::TryCatch);
    let hides_call =
        |tokens: &str| [" throw ", " try ", " new ", "method_invocation "].iter().any(|it| tokens.contains(it));
    let own = match &node.op {
        Op::Call(callee) => callee.throws,
        Op::Opaque(tokens) if hides_call(tokens) => Checked::Throwable,
        _ => Checked::Nothing,
    };
    node.args[skipped..].iter().map(|child| checked(child, idiom)).fold(own, Ord::max)
}
