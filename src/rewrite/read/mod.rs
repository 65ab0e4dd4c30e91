//! Reads test sources: which tests are in scope, and in what form each can be rewritten.

mod aim;
pub mod assumptions;
mod case;
mod handwork;
mod implied_values;
mod inherited;
mod mentions;
mod suite;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use ustr::Ustr;

pub use case::{Body, Case};
pub use inherited::Inherited;
pub use mentions::{Mentions, SuiteList};
pub use suite::Suite;

use super::SourceFile;
use super::frameworks;
use super::generators::{self, Generator};
use crate::java::classes::Classes;
use crate::java::code::Node;
use crate::java::lexer::Kind;
use crate::java::outline::{Outline, Tokens};
use crate::java::scope::Scope;

/// In the header of every rewritten file. Such a file is the user's, and is never taken again.
pub const SIGNATURE: &str = "compressed by cu2pt";
/// The header of a class that is named for its subject names the generator's suite, between this and the signature.
pub const BEFORE_SERIES: &str = " of ";
/// The class that holds the helpers of a series is named for it, and ends in this.
pub const HELPERS_SUFFIX: &str = "Helpers";

pub struct File {
    pub source: SourceFile,
    pub outline: Outline,
    pub generator: Option<&'static dyn Generator>,
    /// The names of the generator's supporting members that nobody has edited.
    pub support: Vec<&'static str>,
    /// What each capitalised name in the file stands for, where that is known.
    pub bindings: Vec<(String, Option<Ustr>)>,
    /// Those of its names that are also classes in its package.
    pub neighbours: Arc<FxHashSet<String>>,
    /// The names of the methods that its classes inherit from the class path, apart from JUnit's own assertions.
    pub inherited: Vec<Ustr>,
    pub suites: Vec<SuiteList>,
    pub mentions: Mentions,
    /// It has comments that belong to no generated test and do not open the file.
    pub has_remarks: bool,
    /// One level of indentation, for a class that has no member to show it.
    pub indent: String,
}

/// A file with its tests, or with the reason why it is left alone.
pub struct Reading {
    pub file: File,
    pub cases: Vec<Case>,
    pub problem: Option<String>,
}

/// The generator whose untouched output this is.
pub fn generator_of(source: &SourceFile) -> Option<&'static dyn Generator> {
    generators::recognise(&source.text).filter(|_| is_open(source))
}

/// Whether cu2pt may change the file at all.
pub fn is_open(source: &SourceFile) -> bool {
    source.selected && source.path.ends_with(".java") && !source.text.contains(SIGNATURE)
}

/// Why a file's tests are of a kind that cu2pt does not rewrite.
fn foreign_kind(source: &SourceFile) -> Option<&'static str> {
    match source.path.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "kt" => Some("Kotlin is not supported"),
        "groovy" => Some("Groovy is not supported"),
        _ if source.text.contains("org.testng.annotations") => Some("TestNG is not supported"),
        _ if source.text.contains("junit.framework.") && source.text.contains("extends TestCase") => {
            Some("JUnit 3 is not supported")
        }
        _ => None,
    }
}

/// `sources` holds the VM names of all test sources' classes.
pub fn read(source: &SourceFile, classes: &Classes<'_>, sources: &FxHashSet<String>) -> Reading {
    let tokens = Tokens::of(&source.text);
    let foreign = foreign_kind(source).map(str::to_owned);
    let (outline, problem) = match foreign.map_or_else(|| Outline::read(&source.text, &tokens), Err) {
        Ok(outline) => (outline, None),
        Err(problem) => (Outline::default(), Some(problem)),
    };
    let generator = generator_of(source);
    let scope = Scope::new(classes, &outline, sources);
    let support = generator.map_or_else(Vec::new, |it| generators::unedited_support(it, &source.text, &outline));
    let cases = if is_open(source) {
        case::Reader::new(&source.text, &tokens, &scope, generator, &support).read_all(&outline)
    } else {
        Vec::new()
    };

    let mut names = FxHashSet::default();
    for (index, token) in tokens.code.iter().enumerate() {
        if token.kind == Kind::Word && token.text.starts_with(char::is_uppercase) {
            names.insert((token.text, index > 0 && tokens.code[index - 1].text == "."));
        }
    }
    let simple_names = names.iter().filter(|(_, is_qualified)| !is_qualified);
    let bindings = simple_names.map(|(name, _)| (name.to_string(), scope.class(name).and_then(|it| it.class_name())));
    let is_neighbour = |name: &&str| scope.exists(&outline.qualify(name).replace('.', "/"));
    let neighbours = names.iter().map(|(name, _)| *name).chain(["Object", "String", "Exception", "Throwable", "Class"]);

    let tidied = cases
        .iter()
        .filter(|case| case.is_tidied() && case.body.as_ref().is_some_and(|it| !it.code.any(&Node::is_opaque)));
    let tidied: Vec<_> = tidied.map(|case| case.member(&outline).commented.clone()).collect();
    let is_tidied =
        |byte: usize| tidied.get(tidied.partition_point(|it| it.end <= byte)).is_some_and(|it| it.contains(&byte));
    let supertypes = outline.classes.iter().flat_map(|class| &class.supertypes);
    let lineages = supertypes.filter_map(|name| classes.lineage(scope.class(name)?.class_name()?));
    let ancestors = lineages.flat_map(|it| it.to_vec()).filter(|it| frameworks::with_assertions(&it.name).is_none());
    let inherited = ancestors.flat_map(|class| class.methods.iter().map(|it| it.name).collect::<Vec<_>>()).collect();
    let suites = SuiteList::find(&outline, &tokens);
    let file = File {
        source: source.clone(),
        generator,
        support,
        bindings: bindings.collect(),
        neighbours: Arc::new(neighbours.filter(is_neighbour).map(str::to_owned).collect()),
        mentions: Mentions::find(&outline, &tokens, |byte| {
            is_tidied(byte) || suites.iter().any(|it| it.span.contains(&byte))
        }),
        has_remarks: tokens.comments.iter().any(|it| it.start > outline.code_start && !is_tidied(it.start)),
        indent: indent(&source.text, &outline).to_owned(),
        inherited,
        suites,
        outline,
    };
    Reading { file, cases, problem: problem.filter(|_| source.selected) }
}

fn indent<'a>(text: &'a str, outline: &Outline) -> &'a str {
    let members = outline.classes.iter().take(1).flat_map(|class| &class.members);
    members.map(|it| crate::java::text::indentation(text, it.span.start)).find(|it| !it.is_empty()).unwrap_or("    ")
}

impl File {
    /// A file for an empty class beside this one, with the same opening comments.
    pub fn sibling(&self, name: &str) -> Self {
        let text = &self.source.text;
        let opening = &text[..self.outline.package_span.as_ref().map_or(self.outline.code_start, |span| span.end)];
        let gap = if self.outline.package_span.is_some() { "\n\n" } else { "" };
        let end = if text.ends_with('\n') { "\n" } else { "" };
        let text = opening.to_owned() + &format!("{gap}public class {name} {{\n}}{end}").replace('\n', self.line_end());
        Self {
            outline: Outline::read(&text, &Tokens::of(&text)).expect("an empty class is valid"),
            source: SourceFile { path: self.sibling_path(name), text: text.into(), ..self.source.clone() },
            generator: self.generator,
            support: Vec::new(),
            bindings: Vec::new(),
            neighbours: self.neighbours.clone(),
            inherited: Vec::new(),
            suites: Vec::new(),
            mentions: Mentions::default(),
            has_remarks: false,
            indent: self.indent.clone(),
        }
    }

    pub fn sibling_path(&self, class: &str) -> String {
        format!("{}{class}.java", &self.source.path[..self.source.path.rfind('/').map_or(0, |slash| slash + 1)])
    }

    pub fn line_end(&self) -> &'static str {
        if self.source.text.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }
}
