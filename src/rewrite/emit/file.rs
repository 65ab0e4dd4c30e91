//! Carries out the plan for one file.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use ustr::ustr;

use super::editor::Editor;
use super::{groups, import_list};
use crate::java::imports::Imports;
use crate::java::lexer;
use crate::java::literal::Literal;
use crate::java::outline::{Class, Import, Member};
use crate::java::text;
use crate::java::wrap::Lines;
use crate::model::TestId;
use crate::rewrite::frameworks::{self, GroupText, Row};
use crate::rewrite::group::group_by;
use crate::rewrite::name::Registry;
use crate::rewrite::name::gist::Gists;
use crate::rewrite::place::{ClassPlan, FilePlan};
use crate::rewrite::read::{BEFORE_SERIES, File, SIGNATURE, Suite};
use crate::rewrite::share::Helpers;
use crate::rewrite::{Form, Group, OutputFile, Placement};

pub struct Written {
    pub output: OutputFile,
    pub groups: Vec<Group>,
    /// By test. Their groups are indexes into `groups`.
    pub placements: Vec<(usize, Placement)>,
}

/// A file while it is being written.
pub struct FileWriter<'a> {
    pub suite: &'a Suite,
    pub file: &'a File,
    /// Among the suite's files. A new file has none.
    index: Option<usize>,
    pub editor: Editor<'a>,
    pub imports: Imports,
    pub groups: Vec<Group>,
    placements: Vec<(usize, Placement)>,
}

impl FileWriter<'_> {
    /// Records a group, whose tests are placed afterwards. Returns its index.
    pub fn add_group(&mut self, text: &GroupText<'_>, form: Form, tests: &[usize]) -> usize {
        let columns = text.columns.iter().map(|column| column.name.clone()).collect();
        let by_test = group_by(tests.iter().zip(&text.rows), |(test, _)| **test);
        let cells = |rows: &Vec<(_, &Row)>| {
            (0..text.columns.len()).map(|at| rows.iter().map(|(_, row)| &row.cells[at].text).join("; ")).collect()
        };
        let (tests, rows) = (tests.iter().copied().dedup().collect(), by_test.iter().map(cells).collect());
        self.groups.push(Group { name: text.name.clone(), form, tests, file: 0, lines: Vec::new(), columns, rows });
        self.groups.len() - 1
    }

    pub fn place(&mut self, test: usize, group: usize, id: TestId, row: Option<usize>, label: Option<String>) {
        self.placements.push((test, Placement { row, group: Some(group), label, ..Placement::unchanged(id) }));
    }

    pub fn annotate(&mut self, class: &Class, annotation: &str) {
        self.editor.replace(class.span.start..class.span.start, &format!("{annotation}\n"));
    }
}

/// None if the file stays as it is.
pub fn write(
    suite: &Suite,
    gists: &Gists<'_>,
    helpers: &BTreeMap<(usize, usize), Helpers>,
    index: usize,
    plan: FilePlan<'_>,
) -> Option<Written> {
    let file = &*plan.file;
    let (text, outline) = (&*file.source.text, &file.outline);
    let mut output = OutputFile { root: file.source.root, path: file.source.path.clone(), text: None };
    let is_bare = matches!(&outline.classes[..], [class] if class.members.is_empty()) && !file.has_remarks;
    if plan.is_deleted || is_bare && plan.suites.values().any(Vec::is_empty) {
        return Some(Written { output, groups: Vec::new(), placements: Vec::new() });
    }
    let converts = plan.classes.values().any(|class| class.converts);
    let is_replaced =
        |path: &str| converts && path.starts_with("org.junit.") && !path.starts_with("org.junit.jupiter.");
    let mut writer = FileWriter {
        suite,
        file,
        index: (index < suite.files.len()).then_some(index),
        editor: Editor::new(text, file.line_end(), &file.indent),
        imports: existing_imports(file, is_replaced),
        groups: Vec::new(),
        placements: Vec::new(),
    };
    let is_regenerated = plan.classes.values().any(|class| class.tests().any(|test| suite.cases[test].is_tidied()));
    for (class, class_plan) in plan.classes {
        write_class(&mut writer, gists, &outline.classes[class], class_plan, helpers.get(&(index, class)));
    }
    for (list, entries) in &plan.suites {
        writer.editor.replace(file.suites[*list].span.clone(), &suite_list(entries));
    }
    if writer.editor.is_untouched() {
        return None;
    }
    let code_start = outline.classes[0].span.start;
    let (old_code, new_code) =
        (&text[outline.imports.last().map_or(0, |it| it.span.end)..], writer.editor.preview(code_start));
    let used: FxHashSet<_> = lexer::words(&new_code).collect();
    let is_unwanted = |import: &Import| {
        let (from, name) = import.path.rsplit_once('.').unwrap_or_default();
        let is_needless = is_regenerated && !import.is_static && from == outline.package;
        // A person's unused import is not ours to remove, and one may serve only a comment.
        let lost_its_use = || {
            is_regenerated || lexer::words(old_code).contains(&name) && !new_code.contains(&format!("{{@link {name}"))
        };
        is_needless || is_replaced(&import.path) || name != "*" && !used.contains(name) && lost_its_use()
    };
    if !writer.groups.is_empty() || is_regenerated || writer.index.is_none() {
        write_header(&mut writer, plan.series.as_deref());
    }
    import_list::update(&mut writer.editor, file, &writer.imports, is_unwanted);
    let FileWriter { editor, mut groups, mut placements, .. } = writer;
    let (text, mut positions) = editor.finish();
    positions.groups.into_iter().for_each(|(group, lines)| groups[group].lines.push(lines));
    positions.tests.sort_unstable();
    placements.sort_by_key(|(test, _)| *test);
    placements.iter_mut().zip_eq(positions.tests).for_each(|((_, placement), (_, line))| placement.line = line);
    output.text = Some(text);
    Some(Written { output, groups, placements })
}

fn existing_imports(file: &File, is_replaced: impl Fn(&str) -> bool) -> Imports {
    let kept: Vec<_> = file.outline.imports.iter().filter(|import| !is_replaced(&import.path)).cloned().collect();
    let mut imports = Imports::new(&file.outline.package, &kept, file.neighbours.clone());
    imports.letters = letters(file).collect();
    for (name, class) in &file.bindings {
        if !class.is_some_and(|class| is_replaced(&class.replace('/', "."))) {
            imports.bind(name, *class);
        }
    }
    for class in &file.outline.classes {
        imports.declare(&class.name);
        class.members.iter().filter(|member| member.method.is_some()).for_each(|member| imports.declare(&member.name));
    }
    imports
}

fn letters(file: &File) -> impl Iterator<Item = char> {
    let text = Some(&file.source.text).filter(|text| !text.is_ascii());
    text.into_iter()
        .flat_map(|text| text.chars())
        .filter(|it| !it.is_ascii() && !it.is_whitespace() && !it.is_control())
}

fn write_class(
    writer: &mut FileWriter<'_>,
    gists: &Gists<'_>,
    class: &Class,
    plan: ClassPlan<'_>,
    helpers: Option<&Helpers>,
) {
    let (suite, file, index) = (writer.suite, writer.file, writer.index);
    let gone: FxHashSet<_> = plan.departures.iter().map(|test| suite.cases[*test].member).collect();
    let retold: FxHashSet<_> = plan
        .in_place
        .iter()
        .flat_map(|group| &group.tests)
        .map(|test| &suite.cases[*test])
        .filter(|it| it.is_tidied())
        .map(|it| it.member)
        .collect();
    let staying = || class.members.iter().enumerate().filter(|(index, _)| !gone.contains(index));
    let mut names = Registry::default();
    // A test that keeps its text keeps its name, also where it is written anew.
    let keeps_name = |index: &usize| !gone.contains(index) || file.generator.is_none();
    for (_, member) in class.members.iter().enumerate().filter(|(index, _)| keeps_name(index)) {
        names.reserve(&member.name);
    }
    // A new helper must neither override a method nor take a call that was meant for another.
    let inherited = index.into_iter().flat_map(|index| &suite.inherited[index].methods);
    inherited.chain(&file.mentions.methods).for_each(|name| _ = names.reserve(name));
    gone.iter().for_each(|member| writer.editor.remove(class.members[*member].commented.clone()));
    if file.generator.is_some() && (!gone.is_empty() || !retold.is_empty()) {
        let is_support = |member: &Member| file.support.contains(&&*member.name);
        let as_written = staying().filter(|(index, member)| !retold.contains(index) && !is_support(member));
        let mut needed: FxHashSet<_> =
            as_written.flat_map(|(_, it)| lexer::words(&file.source.text[it.span.clone()])).collect();
        for group in plan.in_place.iter().chain(&plan.arrivals) {
            group.table.template.visit(&mut |node| needed.extend(node.member().map(|name| name.as_str())));
            needed.extend(group.table.template.fixed_names());
        }
        // A driver may set the debug flag from outside.
        if !index.is_some_and(|index| suite.is_used(index, class)) {
            for member in class.members.iter().filter(|it| is_support(it) && !needed.contains(&*it.name)) {
                writer.editor.remove(member.span.clone());
            }
        }
        let order = class.annotations.iter().find(|annotation| annotation.simple_name() == "FixMethodOrder");
        if let Some(order) = order.filter(|_| staying().all(|(_, member)| member.annotations.is_empty())) {
            writer.editor.remove_prefix(order.span.clone());
        }
    }
    for (test, reason) in &plan.disabled {
        let annotation = suite.cases[*test].framework.disabled_annotation();
        let (start, name) = (suite.member(*test).span.start, writer.imports.class(ustr(annotation)));
        let text = format!("@{name}({})\n{}", Literal::from(*reason), text::indentation(&file.source.text, start));
        writer.editor.replace(start..start, &text);
    }
    if plan.arrivals.iter().any(|group| frameworks::is_class(group.form)) {
        let annotation = frameworks::run_with("org/junit/experimental/runners/Enclosed", &mut writer.imports);
        writer.annotate(class, &annotation);
    }
    groups::write(writer, gists, class, plan, helpers, &mut names);
}

fn suite_list(entries: &[String]) -> String {
    let classes = entries.iter().map(|entry| format!("{entry}.class")).join(", ");
    if classes.len() < 90 {
        return format!("{{ {classes} }}");
    }
    let mut lines = Lines::new("    ", "    ");
    lines.wrapped(&classes, "");
    format!("{{\n{}}}", lines.text)
}

fn write_header(writer: &mut FileWriter<'_>, series: Option<&str>) {
    let Some(generator) = writer.file.generator else { return };
    let start = writer.file.outline.code_start;
    for comment in
        lexer::tokens(&writer.file.source.text[..start]).filter(|comment| generator.is_boilerplate(comment.text))
    {
        writer.editor.remove_prefix(comment.span());
    }
    let advice = if writer.suite.settings.replaces_originals {
        "This file is their source now, so edit it freely."
    } else {
        "Do not edit this file: it is made anew from the original tests."
    };
    let (name, origin) =
        (generator.name(), series.map_or_else(String::new, |series| format!("{BEFORE_SERIES}{series}")));
    let header = format!(
        "// {name} tests{origin}, {SIGNATURE}. They record what the code does, not what it should do.\n// {advice}\n"
    );
    writer.editor.replace(start..start, &header);
}
