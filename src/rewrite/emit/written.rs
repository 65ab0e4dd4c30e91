//! Writes merged clones that keep their own words. Names become labels or stay, and no comment is lost.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::calls;
use super::editor::Snippet;
use super::file::FileWriter;
use crate::java::lexer::{self, Kind};
use crate::java::outline::{Class, Member, Method};
use crate::java::print::type_name;
use crate::model::TestId;
use crate::rewrite::Form;
use crate::rewrite::frameworks::{Cell, Column, GroupText, Head, Row, jupiter};
use crate::rewrite::group::merges::{self, Merge};
use crate::rewrite::group::verbatim::Role;
use crate::rewrite::name::{Registry, variables, words};

/// The words of JUnit, Mockito, AssertJ and Hamcrest, which say nothing of what a test is about.
static PLUMBING: LazyLock<Regex> = LazyLock::new(|| {
    let prefixes =
        "assert|assume|verify|expect|any|then|isEqual|isInstanceOf|hasSize|hasMessage|equalTo|containsString";
    Regex::new(&format!("^({prefixes})|^(is|eq|fail|when|mock|do(Return|Throw|Nothing)|is(True|False|Null|NotNull))$"))
        .expect("valid")
});

pub fn write(draft: &mut FileWriter<'_>, class: &Class, merge: &Merge<'_>, names: &mut Registry) {
    let text = &*draft.file.source.text;
    let first = merge.rows[0];
    let (columns, replaced_locals) = column_names(merge, text);
    let body = body_text(merge, &columns, &replaced_locals, text);
    let titles = titles(merge, &body);
    let helpers = titles.iter().map(|title| format!("check{}", words::capitalised(title))).collect_vec();
    let column = |(holes, name): (&Vec<usize>, String)| Column {
        name,
        ty: type_name(first.body.holes[holes[0]].ty, &mut draft.imports),
    };
    let mut written = GroupText {
        name: names.take(if merge.form == Form::Calls { &helpers } else { &titles }),
        head: head(first.member, text),
        columns: merge.columns.iter().zip(columns).map(column).collect(),
        rows: merge.rows.iter().map(|it| row(merge, it, text)).collect(),
        statement: None,
        body: Box::new(move |out, _| if body.starts_with([' ', '\t']) { out.raw(&body) } else { out.unwrapped(&body) }),
    };
    let group = draft.add_group(&written, &written.name, merge.form, merge.rows.iter().map(|row| row.test).collect());
    let mut lines = draft.editor.lines_in(class);
    if merge.form == Form::Calls {
        for (row, cells) in merge.rows.iter().zip(&written.rows) {
            let mut lines = lines.fresh();
            let line = calls::write_row(&written, cells, &head(row.member, text), &row.member.name, &mut lines);
            draft.place(row.test, group, draft.suite.tests()[row.test].id.clone(), None);
            draft
                .editor
                .place(row.member.span.clone(), Snippet { lines, groups: vec![group], tests: vec![(row.test, line)] });
        }
        calls::write_helper(&written, &mut lines, &mut draft.imports);
        draft.editor.append(merge.rows[merge.rows.len() - 1].member.commented.end, Snippet::new(lines, vec![group]));
    } else {
        written.head.annotations = first.shared_annotations(text).into_iter().map(str::to_owned).collect();
        let source = names.take(&[format!("{}Rows", written.name)]);
        let row_lines = jupiter::write(&written, &source, &mut lines, &mut draft.imports);
        let id = TestId { class: class.binary_name.as_str().into(), method: written.name.clone() };
        let snippet = draft.place_table(group, &id, lines, row_lines);
        draft.editor.place(first.member.commented.clone(), snippet);
        merge.rows[1..].iter().for_each(|row| draft.editor.remove(row.member.commented.clone()));
    }
}

fn method(member: &Member) -> &Method {
    member.method.as_ref().expect("a test is a method")
}

fn head(member: &Member, text: &str) -> Head {
    let is_annotation = |byte: usize| member.annotations.iter().any(|it| it.span.contains(&(member.span.start + byte)));
    let modifiers = lexer::tokens(&text[member.span.start..method(member).name_span.start]);
    let code = |span: &Range<usize>| {
        let pieces = lexer::tokens(&text[span.clone()]).filter(|it| it.kind == Kind::Comment);
        pieces.fold(text[span.clone()].to_owned(), |code, comment| code.replacen(comment.text, "", 1))
    };
    Head {
        annotations: member.annotations.iter().map(|annotation| code(&annotation.span)).collect(),
        modifiers: modifiers.filter(|it| it.kind == Kind::Word && !is_annotation(it.start)).map(|it| it.text).join(" "),
        throws: method(member).throws.as_ref().map_or_else(String::new, |span| format!(" {}", code(span))),
    }
}

/// Whether all rows have this comment at the same place, so that the shared body can keep it.
fn is_shared(merge: &Merge<'_>, (position, span): &(usize, Range<usize>), text: &str) -> bool {
    let is_same = |(at, other): &(usize, Range<usize>)| at == position && text[other.clone()] == text[span.clone()];
    merge.rows.iter().all(|row| row.body.comments.iter().any(is_same))
}

fn row(merge: &Merge<'_>, row: &merges::Row<'_>, text: &str) -> Row {
    let (member, body) = (row.member, &method(row.member).body);
    // A row of calls stays where its method was, so the comments around it need not move.
    let around = if merge.form == Form::Calls { &member.span } else { &member.commented };
    let comments =
        |span: Range<usize>| lexer::tokens(&text[span]).filter(|it| it.kind == Kind::Comment).map(|it| it.text);
    let inside = row.body.comments.iter().filter(|it| !is_shared(merge, it, text)).map(|(_, span)| &text[span.clone()]);
    let cell = |holes: &Vec<usize>| {
        let hole = &row.body.holes[holes[0]];
        let text = text[hole.span.clone()].to_owned();
        let is_usual = |literal: &_| Cell::of(Clone::clone(literal)).text == text;
        Cell { literal: hole.literal.clone().filter(is_usual), text }
    };
    Row {
        comments: comments(around.start..body.start)
            .chain(inside)
            .chain(comments(body.end..around.end))
            .map(str::to_owned)
            .chain(row.display_name().filter(|_| merge.form != Form::Calls).map(|_| format!("// {}", member.name)))
            .collect(),
        cells: merge.columns.iter().map(cell).collect(),
        label: row.label(text).filter(|_| merge.form != Form::Calls),
    }
}

/// The columns' names, and the declarations that columns replace.
fn column_names(merge: &Merge<'_>, text: &str) -> (Vec<String>, Vec<Range<usize>>) {
    let first = merge.rows[0];
    let mut taken: Vec<_> = lexer::words(&text[method(first.member).body.clone()]).chain(["label"]).collect();
    let mut replaced = Vec::new();
    let mut wishes = |holes: &Vec<usize>| match (&holes[..], &first.body.holes[holes[0]].role) {
        ([_], Role::Local { name, statement }) if name != "label" => {
            replaced.push(statement.clone());
            taken.retain(|word| word != name);
            vec![name.clone()]
        }
        (_, Role::Local { name, .. } | Role::Named(name)) => {
            vec![name.clone(), format!("given{}", words::capitalised(name))]
        }
    };
    let mut wishes: Vec<_> = merge.columns.iter().map(&mut wishes).collect();
    // A parameter that replaces a local must have exactly its name.
    let locals: Vec<_> = wishes.iter().filter(|it| it.len() == 1).map(|it| it[0].clone()).collect();
    wishes.iter_mut().filter(|it| it.len() > 1).for_each(|it| it.retain(|name| !locals.contains(name)));
    (variables::distinct(&wishes, &taken), replaced)
}

/// The first row's body, with its own indentation.
fn body_text(merge: &Merge<'_>, columns: &[String], replaced_locals: &[Range<usize>], text: &str) -> String {
    let first = merge.rows[0];
    let span = method(first.member).body.clone();
    let holes =
        merge.columns.iter().zip(columns).flat_map(|(holes, name)| holes.iter().map(move |hole| (*hole, &**name)));
    let holes = holes.map(|(hole, name)| (first.body.holes[hole].span.clone(), name));
    let own_comments = first.body.comments.iter().filter(|it| !is_shared(merge, it, text)).map(|(_, span)| span);
    let removed = |inner: &Range<usize>| {
        let start = text[..inner.start].trim_end_matches([' ', '\t']).len();
        let rest = text[inner.end..].trim_start_matches([' ', '\t', '\r']);
        match (text[..start].ends_with('\n'), rest.starts_with('\n')) {
            (true, true) => (start..text.len() - rest.len() + 1, ""),
            (true, false) => (inner.start..text.len() - rest.len(), ""),
            _ => (start..inner.end, if rest.starts_with(char::is_alphanumeric) { " " } else { "" }),
        }
    };
    let (mut body, mut copied) = (String::new(), span.start);
    for (edit, new) in
        own_comments.chain(replaced_locals).map(removed).chain(holes).sorted_by_key(|(edit, _)| edit.start)
    {
        if edit.end > copied {
            body.extend([&text[copied.min(edit.start)..edit.start], new]);
            copied = edit.end;
        }
    }
    body.push_str(&text[copied..span.end]);
    let blank_start = body[..body.len() - body.trim_start().len()].rfind('\n');
    blank_start.map_or(body.trim(), |end| body[end + 1..].trim_end()).to_owned()
}

/// What the tests' names share, or else the last method that they call.
fn titles(merge: &Merge<'_>, body: &str) -> Vec<String> {
    let split =
        |row: &merges::Row<'_>| words::split(&row.member.name).into_iter().filter(|word| word != "test").collect_vec();
    let all: Vec<_> = merge.rows.iter().map(split).collect();
    let prefix = (0..all[0].len()).take_while(|at| all.iter().map(|words| words.get(*at)).all_equal()).count();
    let shared = Some(words::join(&all[0][..prefix])).filter(|it| it.starts_with(char::is_alphabetic));
    let shared = shared.filter(|_| merge.form != Form::Calls).map(|shared| shared + "AsExpected");
    let tokens: Vec<_> = lexer::tokens(body).collect();
    let is_subject =
        |name: &str| name.starts_with(char::is_lowercase) && !lexer::is_keyword(name) && !PLUMBING.is_match(name);
    let calls =
        tokens.windows(2).filter(|pair| pair[1].text == "(" && is_subject(pair[0].text)).map(|pair| pair[0].text);
    let calls: Vec<_> = calls.unique().collect();
    let outcome = match merge.form {
        _ if body.contains("assertThrows") => "Throws",
        Form::Calls => "",
        _ => "GivesExpectedResult",
    };
    let both = calls.split_first().zip(calls.last()).filter(|((_, rest), _)| !rest.is_empty());
    let both = both.map(|((first, _), last)| format!("{first}Then{}{outcome}", words::capitalised(last)));
    shared.into_iter().chain(both).chain([format!("{}{outcome}", calls.first().unwrap_or(&"eachCase"))]).collect()
}
