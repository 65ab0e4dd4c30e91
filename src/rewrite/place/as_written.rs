//! Merges tests that keep their text, within a class or among classes that differ only in their tests.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Plan;
use crate::java::code::{CallKind, Callee, Node};
use crate::java::lexer::{self, Kind};
use crate::java::outline::{Class, Import, Member};
use crate::java::text;
use crate::model::Style;
use crate::rewrite::frameworks::{self, JUPITER};
use crate::rewrite::group::shape::Shape;
use crate::rewrite::group::{self, CloneGroup, Forms, group_by, near_misses};
use crate::rewrite::read::{Body, File, Suite};
use crate::rewrite::{Build, Form, Kept};

/// A Javadoc comment of one sentence takes this many.
const MOST_COMMENT_LINES: usize = 3;

/// The tests of one class that keep their text.
pub struct WrittenTests {
    pub index: (usize, usize),
    pub tests: Vec<usize>,
    /// Those that need not stay methods of their own, in their own turn.
    pub free: FxHashSet<usize>,
}

impl WrittenTests {
    fn source<'a>(&self, suite: &'a Suite) -> (&'a File, &'a Class) {
        let file = &*suite.files[self.index.0];
        (file, &file.outline.classes[self.index.1])
    }

    /// Whether nothing that is left in the class would run as a test.
    fn is_whole_class(&self, suite: &Suite) -> bool {
        let annotations = self.source(suite).1.members.iter().flat_map(|member| &member.annotations);
        annotations.filter(|it| it.simple_name().contains("Test")).count() == self.free.len()
    }

    /// Equal for classes of one subject, between which tests can move without any change in what surrounds them.
    fn surroundings(&self, plan: &Plan<'_>, build: &dyn Build) -> Option<(usize, String, String, String)> {
        let suite = plan.suite;
        let (file, class) = self.source(suite);
        let is_listed = suite
            .files
            .iter()
            .flat_map(|it| &it.suites)
            .flat_map(|it| &it.entries)
            .any(|(name, _)| *name == class.binary_name);
        let is_alone = file.generator.is_none() && file.outline.classes.len() == 1 && !class.has_relatives;
        // A fixture or a test may load a resource by the name of its class.
        let code = lexer::tokens(&file.source.text).filter(|token| token.kind != Kind::Comment).map(|token| token.text);
        let code = code.collect_vec();
        let asks_for_class = |it: &[&str]| it[2] == "getClass" && (it[1] != "." || it[0] == "this");
        let knows_its_name =
            code.iter().filter(|it| it.contains(&class.name)).count() > 1 || code.windows(3).any(asks_for_class);
        let is_held = self.free.len() < self.tests.len();
        if !is_alone || knows_its_name || is_listed || is_held || build.keeps_class(&class.binary_name) {
            return None;
        }
        // A sibling's row would come under the import.
        let means_another = |text: &str, path: &str, name: &str| text.contains(name) && !text.contains(path);
        // A test's body stays at home, so its assertions need no import elsewhere.
        let is_needless = |import: &&Import| {
            let (from, name) = import.path.rsplit_once('.').unwrap_or_default();
            let is_unused = name != "*"
                && code.iter().filter(|it| **it == name).count() == 1
                && !suite.files.iter().any(|other| means_another(&other.source.text, &import.path, name));
            import.path.starts_with("org.junit.") || from == file.outline.package || is_unused
        };
        let imports = file.outline.imports.iter().filter(is_needless).map(|it| it.span.clone());
        // A test that must keep its text stays behind, and is no part of the others' surroundings unless they call it.
        let is_test = |member: &&Member| {
            member.annotations.iter().any(|it| it.simple_name() == "Test")
                && !member
                    .annotations
                    .iter()
                    .any(|it| ["Before", "After"].iter().any(|start| it.simple_name().starts_with(start)))
                && !file.mentions.methods.contains(&member.name)
        };
        let tests = class.members.iter().filter(is_test).map(|member| member.commented.clone());
        let (mut rest, mut copied) = (String::new(), 0);
        for span in imports.chain(tests).chain(Some(file.source.text.len()..file.source.text.len())) {
            rest += &text::tokens_only(&file.source.text[copied..span.start]);
            copied = span.end;
        }
        let subject = class.name.replace(char::is_numeric, "");
        let framework = suite.cases[self.tests[0]].framework.test_annotation();
        let treatment = build.treatment(&class.binary_name) + framework;
        Some((file.source.root, rest.replace(&class.name, &subject), treatment, file.sibling_path("")))
    }
}

pub fn merge(plan: &mut Plan<'_>, classes: Vec<WrittenTests>, build: &dyn Build, may_merge: bool) {
    let keyed =
        classes.into_iter().map(|class| (class.surroundings(plan, build).ok_or(class.index), class)).collect_vec();
    for siblings in group_by(keyed, |(key, _)| key.clone()) {
        let mut siblings = siblings.into_iter().map(|(_, class)| class).collect_vec();
        // `Test2` comes before `Test10`.
        siblings.sort_by_key(|it| it.source(plan.suite).1.name.len());
        let groups = if may_merge { find_groups(plan, &siblings, build) } else { Vec::new() };
        explain(plan, &siblings, &groups);
        place(plan, &siblings, groups);
    }
}

/// A test that only passes values to a helper of its class is as merged as it can be.
pub fn is_mergeable(body: &Body) -> bool {
    let is_given = |argument: &Node| argument.value().is_some() || argument.is_opaque();
    let is_helper = |callee: &Callee| callee.kind == CallKind::Member && callee.method.is_some();
    match &body.code.args[..] {
        [only] => !(only.callee().is_some_and(is_helper) && only.args.iter().all(is_given)),
        statements => !statements.is_empty(),
    }
}

/// Tables first, and then calls among the tests that are left.
fn find_groups(plan: &mut Plan<'_>, siblings: &[WrittenTests], build: &dyn Build) -> Vec<CloneGroup> {
    let suite = plan.suite;
    let with_bodies = |tests: Vec<usize>| {
        tests.into_iter().map(|test| (test, suite.body(test))).filter(|(_, body)| is_mergeable(body)).collect_vec()
    };
    let all = || siblings.iter().flat_map(|class| class.tests.iter().copied());
    let (framework, style) = (suite.cases[siblings[0].tests[0]].framework, suite.settings.style);
    let may_be_row = |test: &usize| {
        siblings.iter().any(|class| class.free.contains(test))
            && suite.cases[*test].framework == framework
            && !has_long_comment(suite, *test, all())
            && suite.body(*test).as_written.as_ref().is_some_and(|written| written.label.is_some())
    };
    let (_, class) = siblings[0].source(suite);
    let calls = Forms { thrift: plan.thrift, ..Forms::CALLS };
    let tables = |form: Form, tests: Vec<usize>| {
        let forms = Forms { table: Some((form, framework)), calls: style == Style::Auto, ..calls };
        group::find(&with_bodies(tests), forms).into_iter().filter(move |group| group.form == form)
    };
    let rows = all().filter(may_be_row).collect_vec();
    let mut groups = match super::table_form(suite, framework, class, build) {
        // A theory would lose the names of its rows.
        Some(form) if frameworks::is_class(form) => {
            let found = tables(Form::Parameterized, rows).collect_vec();
            if !found.is_empty() && may_enclose(suite, siblings, build) {
                found
            } else {
                let at_home = |group: CloneGroup| {
                    let host = siblings.iter().find(|it| may_be_table(suite, it, &group))?;
                    let tests = group.tests.iter().copied().sorted_by_key(|test| !host.free.contains(test));
                    tables(Form::Parameterized, tests.collect())
                        .exactly_one()
                        .ok()
                        .filter(|it| it.tests.len() == group.tests.len())
                };
                let count = found.len();
                let groups = found.into_iter().filter_map(at_home).collect_vec();
                plan.tables_without_class += count - groups.len();
                groups
            }
        }
        Some(form) => tables(form, rows).collect(),
        None => {
            if framework == JUPITER && style == Style::Auto && build.allows_tables() && !class.is_nested {
                plan.tables_without_library += tables(Form::Jupiter, rows).count();
            }
            Vec::new()
        }
    };
    let rest = with_bodies(unmerged(all(), &groups));
    let compiles = |group: &CloneGroup| suite.settings.language_level >= 8 || group.table.suppliers().is_empty();
    groups.extend(group::find(&rest, calls).into_iter().filter(|group| group.form == Form::Calls && compiles(group)));
    let mut rest = unmerged(all(), &groups);
    for CloneGroup { tests, table, .. } in groups.iter_mut().filter(|group| group.form == Form::Calls) {
        let bodies = tests.iter().map(|test| &suite.body(*test).code).collect_vec();
        // A test that makes the helper's one check several times calls it as often.
        rest.retain(|&test| {
            let Some(rows) = table.rows_of(&suite.body(test).code, &bodies) else { return true };
            tests.extend(rows.iter().map(|_| test));
            table.rows.extend(rows);
            false
        });
    }
    groups
}

fn unmerged(tests: impl Iterator<Item = usize>, groups: &[CloneGroup]) -> Vec<usize> {
    let merged: FxHashSet<_> = groups.iter().flat_map(|group| &group.tests).collect();
    tests.filter(|test| !merged.contains(test)).collect()
}

/// A long comment of its own belongs above a method, and would drown a row.
fn has_long_comment(suite: &Suite, test: usize, mut others: impl Iterator<Item = usize>) -> bool {
    let comment = |test: usize| {
        let member = suite.member(test);
        suite.file_of(test).source.text[member.commented.start..member.span.start].trim()
    };
    comment(test).lines().count() > MOST_COMMENT_LINES && !others.any(|it| it != test && comment(it) == comment(test))
}

/// Whether the class itself can be this JUnit 4 table, with its fixtures.
fn may_be_table(suite: &Suite, tests: &WrittenTests, group: &CloneGroup) -> bool {
    let (file, class) = tests.source(suite);
    tests.is_whole_class(suite)
        && tests.tests.iter().all(|test| group.tests.contains(test))
        && file.outline.classes.len() == 1
        && !class.has_relatives
        && class.annotations.iter().all(|it| it.simple_name() != "RunWith")
        && class
            .members
            .iter()
            .all(|it| it.name != class.name && !frameworks::parameterized::OWN_METHODS.contains(&&*it.name))
}

/// Whether all tests can move into nested classes, where they would have no fixture.
fn may_enclose(suite: &Suite, siblings: &[WrittenTests], build: &dyn Build) -> bool {
    let [tests] = siblings else { return false };
    let (file, class) = tests.source(suite);
    let own: FxHashSet<_> = tests.tests.iter().map(|test| suite.cases[*test].member).collect();
    // Nothing initialises the outer class before a nested one runs, so no initialiser may make a call.
    let is_inert = |(index, member): (usize, &Member)| {
        let makes_call = member.method.is_none() && file.source.text[member.span.clone()].contains('(');
        own.contains(&index) || member.is_static && member.annotations.is_empty() && !makes_call
    };
    tests.is_whole_class(suite)
        && file.generator.is_none()
        && file.outline.classes.len() == 1
        && !class.has_relatives
        && class.annotations.is_empty()
        && class.members.iter().enumerate().all(is_inert)
        && build.runs_nested_tables(&class.binary_name)
        && group_by(&tests.tests, |test| Shape(&suite.body(**test).code)).len() > 1
}

fn place(plan: &mut Plan<'_>, siblings: &[WrittenTests], mut groups: Vec<CloneGroup>) {
    let suite = plan.suite;
    let class_of = |test: usize| (suite.tests()[test].file, suite.cases[test].class);
    let fills_its_class = |group: &CloneGroup| {
        siblings
            .iter()
            .any(|it| it.index == class_of(group.tests[0]) && it.tests.iter().all(|test| group.tests.contains(test)))
    };
    if groups.iter().any(|group| frameworks::is_class(group.form) && !fills_its_class(group)) {
        let tests = &siblings[0].tests;
        let alone = unmerged(tests.iter().copied(), &groups);
        groups.extend(alone.into_iter().flat_map(|test| group::find(&[(test, suite.body(test))], Forms::CALLS)));
        groups.sort_by_key(|group| (!frameworks::is_class(group.form), group.tests[0]));
        let class = plan.class(siblings[0].index.0, siblings[0].index.1);
        class.departures.extend(tests);
        return class.arrivals.extend(groups);
    }
    for group in groups {
        let host = class_of(group.tests[0]);
        for &test in group.tests.iter().dedup().filter(|test| class_of(**test) != host) {
            plan.class(class_of(test).0, class_of(test).1).departures.push(test);
        }
        plan.class(host.0, host.1).in_place.push(group);
    }
    for WrittenTests { index, tests, .. } in siblings.iter().filter(|it| siblings.len() > 1 && it.is_whole_class(suite))
    {
        if plan.class(index.0, index.1).departures.len() == tests.len() {
            plan.file(index.0).is_deleted = true;
        }
    }
}

/// Notes the exact duplicates, and why each test that stays as it is does so.
fn explain(plan: &mut Plan<'_>, siblings: &[WrittenTests], groups: &[CloneGroup]) {
    let suite = plan.suite;
    let tests = siblings.iter().flat_map(|class| class.tests.iter().copied()).collect_vec();
    let merged: FxHashSet<_> = groups.iter().flat_map(|group| &group.tests).collect();
    let name = |test: usize| match siblings {
        [_] => suite.member(test).name.clone(),
        _ => format!("{}.{}", suite.class(test).name, suite.member(test).name),
    };
    let source = |&test: &usize| {
        let (method, text) = (&suite.member(test).method, &suite.file_of(test).source.text);
        (name(test), method.as_ref().map_or("", |method| &text[method.body.clone()]))
    };
    let differences = near_misses::explain(&tests.iter().map(source).collect_vec(), |at| !merged.contains(&tests[at]));
    tests.iter().zip(differences).for_each(|(test, difference)| plan.kept[*test] = Some(Kept::NoClone(difference)));
    for clones in group_by(&tests, |test| Shape(&suite.body(**test).code)).iter().filter(|it| it.len() > 1) {
        for (at, &&test) in clones.iter().enumerate() {
            let other = name(*clones[usize::from(at == 0)]);
            let detail = format!("it differs from {other} only in its values, but merging is not clearly better");
            plan.kept[test] = Some(Kept::NoClone(detail));
        }
    }
    let identity = |test: &usize| {
        let body = suite.body(*test);
        (&body.code, body.as_written.as_ref().map(|written| &written.annotations))
    };
    for equal in group_by(tests.into_iter().filter(|test| !suite.body(*test).code.args.is_empty()), identity) {
        for (at, &test) in equal.iter().enumerate().filter(|_| equal.len() > 1) {
            plan.duplicates[test] = (at > 0).then_some(equal[0]);
            let other = name(equal[usize::from(at == 0)]);
            plan.kept[test] = Some(Kept::NoClone(format!("it is the same test as {other}")));
        }
    }
}
