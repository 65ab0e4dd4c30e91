//! How one file refers to the tests of others: by listing their classes in a suite, or in any other way.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::java::lexer::{Kind, Token};
use crate::java::outline::{Outline, Tokens};

#[derive(Debug, Default)]
pub struct Mentions {
    /// Capitalised names, any of which may be a test class.
    pub classes: FxHashSet<String>,
    /// Names after `extends` or `new`.
    pub instantiated: FxHashSet<String>,
    /// Names that are called, or that stand alone in a string outside the method of that name.
    pub methods: FxHashSet<String>,
    /// The starts of the binary names that its Platform suites select by text, and not by a class literal.
    pub selections: Vec<String>,
}

impl Mentions {
    pub fn find(outline: &Outline, tokens: &Tokens<'_>, is_ignored: impl Fn(usize) -> bool) -> Self {
        let mut mentions = Self { selections: selections(outline, tokens), ..Self::default() };
        let add = |set: &mut FxHashSet<String>, name: &str| {
            if !set.contains(name) {
                set.insert(name.to_owned());
            }
        };
        let is_display_name = |at: usize| at > 0 && tokens.code[at - 1].text == "DisplayName";
        let counts =
            |at: usize, word: &Token<'_>| word.kind != Kind::Symbol && !is_ignored(word.start) && !is_display_name(at);
        let mut method = "";
        for (_, window) in tokens.code.windows(3).enumerate().filter(|(at, window)| counts(*at, &window[1])) {
            let [before, word, after] = [window[0].text, window[1].text.trim_matches('"'), window[2].text];
            // A string may name a class with its package, or one of its members, as a `@MethodSource` does.
            for name in word.split(['.', '#', '$', '/']).chain([word]).filter(|it| it.starts_with(char::is_uppercase)) {
                add(&mut mentions.classes, name);
            }
            if before == "@" {
                method = "";
            }
            if before == "void" {
                method = word;
            } else if matches!(before, "extends" | "new") {
                add(&mut mentions.instantiated, word);
            } else if after == "(" || before == ":" || window[1].kind == Kind::Literal && word != method {
                add(&mut mentions.methods, word);
            }
        }
        mentions
    }
}

/// A selector that is not spelled out, such as a module or a constant, may select any class.
fn selections(outline: &Outline, tokens: &Tokens<'_>) -> Vec<String> {
    let mut found = Vec::new();
    for annotation in outline.classes.iter().flat_map(|class| &class.annotations) {
        let arguments = annotation.arguments.as_ref().map_or(&[][..], |span| tokens.code_in(span));
        let texts = arguments.iter().filter(|it| it.text.starts_with('"')).map(|it| it.text.trim_matches('"'));
        let has_constant = arguments.iter().enumerate().any(|(at, token)| {
            let next = arguments.get(at + 1).map_or("", |next| next.text);
            token.kind == Kind::Word && token.text != "class" && !matches!(next, "=" | ".")
        });
        match annotation.simple_name() {
            "SelectClasses" | "SelectPackages" | "SelectMethod" if !has_constant => {
                found.extend(texts.map(|text| text.split('#').next().unwrap_or_default().to_owned()));
            }
            name if name.starts_with("Select") => found.push(String::new()),
            _ => {}
        }
    }
    found
}

/// The classes that a JUnit 4 `@SuiteClasses` lists.
#[derive(Debug)]
pub struct SuiteList {
    /// The annotation's arguments.
    pub span: Range<usize>,
    /// Each class by its binary name, and as it is written.
    pub entries: Vec<(String, String)>,
}

impl SuiteList {
    /// A list with comments in it is not found, so it counts as any other mention and is never edited.
    pub fn find(outline: &Outline, tokens: &Tokens<'_>) -> Vec<Self> {
        let annotations = outline.classes.iter().flat_map(|class| &class.annotations);
        let spans = annotations.filter(|it| it.simple_name() == "SuiteClasses").filter_map(|it| it.arguments.clone());
        let list = |span: Range<usize>| {
            let code: String = tokens.code_in(&span).iter().map(|token| token.text).collect();
            let written =
                code.trim_start_matches("value=").split(['{', ',', '}']).filter_map(|it| it.strip_suffix(".class"));
            let entry = |written: &str| {
                let import = outline.imports.iter().find(|import| import.path.rsplit('.').next() == Some(written));
                let name = match import {
                    Some(import) => import.path.clone(),
                    None if written.contains('.') => written.to_owned(),
                    None => outline.qualify(written),
                };
                (name, written.to_owned())
            };
            Self { entries: written.map(entry).collect(), span }
        };
        spans.filter(|span| tokens.comments_in(span).is_empty()).map(list).collect()
    }
}
