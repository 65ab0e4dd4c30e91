//! Deals groups out over classes. Tests move only between classes that the build and all suites treat alike.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::topics::{self, Topic};
use crate::java::outline::{Class, Member};
use crate::java::value::Value;
use crate::model::{Names, Style};
use crate::rewrite::frameworks::{self, Framework, JUNIT4, JUPITER};
use crate::rewrite::group::{self, CloneGroup, Forms, group_by};
use crate::rewrite::name::gist::Gists;
use crate::rewrite::read::{self, Body, File, Suite};
use crate::rewrite::{Build, Form};

/// An editor still handles a file of this many lines well.
pub const FILE_LINES: usize = 2_000;
/// Fewer other tests than fill this many lines share a file with tables.
const OWN_FILE_LINES: usize = 150;

/// A class with tests that are free to move.
pub struct TestClass<'a> {
    index: (usize, usize),
    file: &'a File,
    class: &'a Class,
    free: Vec<(usize, &'a Body)>,
    framework: &'static dyn Framework,
    /// Other tests stay in it.
    keeps_tests: bool,
    /// It has no fixture, runner or superclass, and its tests use none of its members, so they mean the same anywhere.
    is_self_contained: bool,
    /// It holds nothing but generated code.
    is_pure: bool,
}

impl<'a> TestClass<'a> {
    pub fn new(suite: &'a Suite, file: usize, class: usize, free: Vec<(usize, &'a Body)>) -> Self {
        let (index, file) = ((file, class), &*suite.files[file]);
        let class = &file.outline.classes[class];
        let is_neutral = |name: &str| matches!(name, "Test" | "Ignore" | "FixMethodOrder" | "SuppressWarnings");
        let annotations = || class.members.iter().flat_map(|member| &member.annotations).map(|it| it.simple_name());
        // Constructors and initialisers run around each test without being called.
        let runs_by_itself = |member: &Member| member.method.is_none() && !is_generated(file, member);
        let is_self_contained = !class.has_relatives
            && !class.is_nested
            && !free.iter().any(|(_, body)| body.code.uses_members())
            && !class.members.iter().any(runs_by_itself)
            && annotations().chain(class.annotations.iter().map(|it| it.simple_name())).all(is_neutral);
        Self {
            framework: suite.cases[free[0].0].framework,
            keeps_tests: annotations().filter(|name| *name == "Test").count() > free.len(),
            is_pure: is_self_contained
                && !file.has_remarks
                && file.outline.classes.len() == 1
                && class.members.iter().all(|member| is_generated(file, member)),
            index,
            file,
            class,
            free,
            is_self_contained,
        }
    }

    fn is_numbered(&self) -> bool {
        self.file.generator.is_some_and(|it| it.numbers_classes()) && self.class.name.ends_with(char::is_numeric)
    }

    fn stem(&self) -> &'a str {
        self.class.name.trim_end_matches(char::is_numeric)
    }
}

pub fn is_generated(file: &File, member: &Member) -> bool {
    file.generator.is_some_and(|generator| generator.wrote_test(&member.name)) || file.support.contains(&&*member.name)
}

/// A suite list, as the indexes of its file and of the list in that file.
type Listing = (usize, usize);

pub fn distribute<'a>(plan: &mut Plan<'a>, homes: Vec<TestClass<'a>>, build: &dyn Build) {
    let suite = plan.suite;
    let mut listings = FxHashMap::<&str, Vec<Listing>>::default();
    for (file, lists) in suite.files.iter().map(|file| &file.suites).enumerate() {
        for (list, entries) in lists.iter().map(|list| &list.entries).enumerate() {
            entries.iter().for_each(|(class, _)| listings.entry(class).or_default().push((file, list)));
        }
    }
    let listed_in = |home: &TestClass<'_>| listings.get(home.class.binary_name.as_str()).cloned().unwrap_or_default();
    let is_editable =
        |home: &TestClass<'_>| listed_in(home).iter().all(|(file, _)| read::is_open(&suite.files[*file].source));
    let mut taken: FxHashSet<_> = suite.files.iter().map(|file| file.source.path.to_lowercase()).collect();
    let kin = |home: &TestClass<'a>| {
        let opening = &home.file.source.text[..home.file.outline.code_start];
        let alike = (home.file.source.root, &home.file.outline.package, home.stem(), opening);
        let may_mix =
            home.is_pure && home.is_numbered() && is_editable(home) && !build.keeps_class(&home.class.binary_name);
        (alike, build.treatment(&home.class.binary_name), listed_in(home), (!may_mix).then_some(home.index))
    };
    for mut homes in group_by(homes, kin) {
        homes.sort_by_key(|home| (home.class.name.len(), &home.class.name));
        let (listings, is_editable) = (listed_in(&homes[0]), is_editable(&homes[0]));
        let is_kept = |(file, _): &Listing| {
            suite.files[*file].outline.classes.iter().any(|class| build.keeps_class(&class.binary_name))
        };
        let pool = |homes| Siblings::new(homes, is_editable, !listings.iter().any(is_kept), suite, build);
        let whole = pool(&homes);
        // With no class to go to, tests stay at home rather than join those that must keep their place.
        let has_host = !whole.vacant.is_empty() || whole.new_name(&taken).is_some();
        for homes in homes.chunks(if has_host { homes.len() } else { 1 }) {
            pool(homes).fill(plan, &listings, &mut taken);
        }
    }
}

struct Siblings<'p, 'a> {
    homes: &'p [TestClass<'a>],
    build: &'p dyn Build,
    /// Homes that no test stays in, and that are not yet in use.
    vacant: VecDeque<&'p TestClass<'a>>,
    may_grow: bool,
    converts: bool,
    /// The names of the classes that were added.
    added: Vec<String>,
}

impl<'p, 'a> Siblings<'p, 'a> {
    fn new(
        homes: &'p [TestClass<'a>],
        is_editable: bool,
        may_unlist: bool,
        suite: &Suite,
        build: &'p dyn Build,
    ) -> Self {
        let first = &homes[0];
        let is_selected = |home: &TestClass<'_>| build.selects(&home.class.binary_name);
        let mut pool =
            Self { homes, build, vacant: VecDeque::new(), may_grow: false, converts: false, added: Vec::new() };
        let is_kept = build.keeps_class(&first.class.binary_name);
        pool.converts = suite.settings.style == Style::Jupiter
            && JUPITER.table(Style::Jupiter, &suite.libraries, build).is_some()
            && may_unlist
            && !is_kept
            && first.framework == JUNIT4
            && first.is_self_contained
            && is_editable
            && homes.iter().all(|home| home.is_pure || home.keeps_tests || is_selected(home));
        pool.may_grow = first.is_self_contained
            && is_editable
            && !is_kept
            && build.allows_new_classes()
            && (first.is_numbered() || pool.converts);
        pool.vacant = homes.iter().filter(|home| !home.keeps_tests && (!pool.converts || is_selected(home))).collect();
        pool
    }

    /// A name for a new class that the build runs as it runs the pool's own.
    fn new_name(&self, taken: &FxHashSet<String>) -> Option<String> {
        let first = &self.homes[0];
        let stem = first.stem();
        let name = |number: usize| {
            if self.converts {
                format!("{}{number}Test", stem.trim_end_matches("Test"))
            } else {
                format!("{stem}{number}")
            }
        };
        let name = (0..).map(name).find(|name| !taken.contains(&first.file.sibling_path(name).to_lowercase()))?;
        (self.may_grow && self.is_run_alike(&name)).then_some(name)
    }

    fn is_run_alike(&self, name: &str) -> bool {
        let first = &self.homes[0];
        let class = first.file.outline.qualify(name);
        if self.converts {
            self.build.selects(&class)
        } else {
            self.build.treatment(&class) == self.build.treatment(&first.class.binary_name)
        }
    }

    /// A class name for each topic. None if the build would treat one differently, or a class must stay.
    fn names_for(&self, topics: &[Topic], taken: &FxHashSet<String>) -> Option<Vec<String>> {
        let first = &self.homes[0];
        if !self.may_grow || !first.is_numbered() || self.homes.iter().any(|home| !home.is_pure && !home.keeps_tests) {
            return None;
        }
        // Surefire's default patterns would run `PrimesTest` by itself, and again through the suite class.
        let forms = [("", "Cases"), ("", first.stem()), ("", "Test"), (first.stem(), "")];
        let mut names: Vec<String> = Vec::new();
        for topic in topics {
            let is_free = |name: &String| {
                !taken.contains(&first.file.sibling_path(name).to_lowercase())
                    && !names.iter().any(|other| other.eq_ignore_ascii_case(name))
            };
            let in_form = |(before, after): &(&str, &str)| {
                let parts = [String::new()].into_iter().chain((2..).map(|part| format!("Part{part}")));
                parts.map(|part| format!("{before}{}{part}{after}", topic.title)).find(is_free)
            };
            let fits = |name: &String| {
                self.is_run_alike(name)
                    && (!topic.has_tables || self.build.runs_nested_tables(&first.file.outline.qualify(name)))
            };
            let name = forms[usize::from(self.converts)..].iter().filter_map(in_form).find(fits)?;
            names.push(name);
        }
        Some(names)
    }

    fn forms(&mut self, suite: &Suite, taken: &FxHashSet<String>) -> Forms {
        let first = &self.homes[0];
        let style = suite.settings.style;
        let host = self.vacant.front().map(|home| home.class.binary_name.clone());
        let host = host.or_else(|| self.new_name(taken).map(|name| first.file.outline.qualify(&name)));
        self.converts &= host.is_some();
        let encloses = first.is_self_contained && host.is_some_and(|it| self.build.runs_nested_tables(&it));
        let has_runtime =
            first.file.generator.is_some_and(|it| it.has_runtime(&first.file.source.text)) && !first.is_self_contained;
        let framework = if self.converts { JUPITER } else { first.framework };
        let fits = |form: &Form| !has_runtime && (encloses || !frameworks::is_class(*form));
        let table = super::table_form(suite, framework, first.class, self.build).filter(fits);
        Forms {
            table: table.map(|form| (form, framework)),
            calls: table.is_none() || style == Style::Auto,
            ..Forms::CALLS
        }
    }

    fn next_host(&mut self, plan: &mut Plan<'a>, taken: &mut FxHashSet<String>) -> Option<(usize, usize)> {
        if let Some(home) = self.vacant.pop_front() {
            return Some(home.index);
        }
        let name = self.new_name(taken)?;
        Some(self.add_class(name, plan, taken))
    }

    fn add_class(&mut self, name: String, plan: &mut Plan<'a>, taken: &mut FxHashSet<String>) -> (usize, usize) {
        let file = self.homes[0].file.sibling(&name);
        taken.insert(file.source.path.to_lowercase());
        self.added.push(name);
        (plan.add_file(file), 0)
    }

    fn fill(mut self, plan: &mut Plan<'a>, listings: &[Listing], taken: &mut FxHashSet<String>) {
        let tests: Vec<_> = self.homes.iter().flat_map(|home| home.free.iter().copied()).collect();
        let mut groups = groups_of_one_cause(&tests, self.forms(plan.suite, taken), plan.suite, plan.gists);
        groups.sort_by_cached_key(|group| {
            let method = plan.gists.statements(&group.tests).swap_remove(0).method;
            (!is_enclosed(group), method, group.table.template.args.len())
        });
        let topics = topics::find(&groups, plan.gists).filter(|_| plan.suite.settings.names != Names::Keep);
        let hosts = match topics.and_then(|topics| Some((self.names_for(&topics, taken)?, topics))) {
            Some((names, topics)) => self.deal_by_topic(groups, names.into_iter().zip(topics), plan, taken),
            None => self.deal_by_number(groups, plan, taken),
        };
        hosts.iter().for_each(|(file, class)| plan.class(*file, *class).converts = self.converts);
        let emptied =
            self.homes.iter().filter(|home| !home.keeps_tests && (self.converts || !hosts.contains(&home.index)));
        let unlisted: Vec<_> = emptied.collect();
        for home in unlisted.iter().filter(|home| !hosts.contains(&home.index)) {
            plan.file(home.index.0).is_deleted = true;
        }
        listings.iter().for_each(|listing| self.relist(plan, *listing, &unlisted));
    }

    fn deal_by_topic(
        &mut self,
        groups: Vec<CloneGroup>,
        topics: impl Iterator<Item = (String, Topic)>,
        plan: &mut Plan<'a>,
        taken: &mut FxHashSet<String>,
    ) -> Vec<(usize, usize)> {
        let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
        let host = |(name, topic): (String, Topic)| {
            let (file, class) = self.add_class(name, plan, taken);
            plan.file(file).series = Some(self.homes[0].stem().to_owned());
            plan.class(file, class).arrivals.extend(topic.groups.iter().filter_map(|at| groups[*at].take()));
            (file, class)
        };
        topics.map(host).collect()
    }

    /// Fills the generator's own classes, and then further ones of its series.
    fn deal_by_number(
        &mut self,
        groups: Vec<CloneGroup>,
        plan: &mut Plan<'a>,
        taken: &mut FxHashSet<String>,
    ) -> Vec<(usize, usize)> {
        let total: usize = groups.iter().map(size).sum();
        let others: usize = groups.iter().filter(|group| !is_enclosed(group)).map(size).sum();
        let files = total.div_ceil(FILE_LINES).min(if self.new_name(taken).is_some() {
            usize::MAX
        } else {
            self.vacant.len().max(1)
        });
        let mut hosts = vec![self.next_host(plan, taken).unwrap_or(self.homes[0].index)];
        let (mut filled, mut after_table) = (0, false);
        for group in groups {
            let is_full = filled + size(&group) / 2 > total.div_ceil(files);
            let leaves_tables = after_table && !is_enclosed(&group) && others > OWN_FILE_LINES;
            if filled > 0
                && (is_full || leaves_tables)
                && let Some(host) = self.next_host(plan, taken)
            {
                hosts.push(host);
                filled = 0;
            }
            (filled, after_table) = (filled + size(&group), is_enclosed(&group));
            let (file, class) = hosts[hosts.len() - 1];
            plan.class(file, class).arrivals.push(group);
        }
        hosts
    }

    fn relist(&self, plan: &mut Plan<'a>, (file, list): Listing, unlisted: &[&TestClass<'_>]) {
        let added = if self.converts { &[][..] } else { &self.added };
        if unlisted.is_empty() && added.is_empty() {
            return;
        }
        let suite = plan.suite;
        let original = &suite.files[file].suites[list].entries;
        let written =
            |home: &TestClass<'_>| original.iter().find(|(name, _)| *name == home.class.binary_name).map(|(_, it)| it);
        let entries =
            plan.file(file).suites.entry(list).or_insert_with(|| original.iter().map(|(_, it)| it.clone()).collect());
        let last = entries.iter().rposition(|entry| self.homes.iter().any(|home| written(home) == Some(entry)));
        let home = &self.homes[0].file.outline;
        let spelled = |name: &String| {
            if suite.files[file].outline.package == home.package { name.clone() } else { home.qualify(name) }
        };
        let at = last.map_or(entries.len(), |last| last + 1);
        entries.splice(at..at, added.iter().map(spelled));
        entries.retain(|entry| unlisted.iter().all(|home| written(home) != Some(entry)));
    }
}

/// Rows that throw for different causes are different tests, so they share no table.
fn groups_of_one_cause(tests: &[(usize, &Body)], forms: Forms, suite: &Suite, gists: &Gists<'_>) -> Vec<CloneGroup> {
    let divide = |group: CloneGroup| {
        let parts = group_by(&group.tests, |test| &gists.of(**test).cause);
        if parts.len() == 1 || group.form == Form::Calls {
            return vec![group];
        }
        let bodies = |part: &Vec<&usize>| part.iter().map(|test| (**test, suite.body(**test))).collect::<Vec<_>>();
        parts.iter().flat_map(|part| group::find(&bodies(part), forms)).collect()
    };
    group::find(tests, forms).into_par_iter().flat_map_iter(divide).collect()
}

pub fn is_enclosed(group: &CloneGroup) -> bool {
    frameworks::is_class(group.form)
}

/// Values count too, since a class holds at most 65,535 constants.
pub fn size(group: &CloneGroup) -> usize {
    let values: usize = group.table.rows.iter().flatten().map(Value::value_count).sum();
    group.cost.lines.max(values / 12).max(1)
}
