//! Columns take the name of the parameter that they feed, and locals that of their producer or their role.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::words::{self, capitalised, lowered, noun, plural};
use crate::java::code::{CallKind, Check, Node, Op};
use crate::java::lexer::is_keyword;
use crate::java::print::{Variables, series};
use crate::java::types::Type;
use crate::rewrite::frameworks::expects;
use crate::rewrite::tidy::is_watcher_call;

/// Names that the styles use, and roots of packages, which a variable would hide.
const RESERVED: [&str; 9] = ["label", "row", "java", "javax", "org", "com", "net", "io", "i"];

/// Parameters of these names take anything, so they say nothing about a local.
const VAGUE: [&str; 5] = ["obj", "object", "other", "that", "item"];

/// `own` gives the name that a local keeps, if any, and `inherited` the name that a column has from a local.
pub fn name(
    template: &Node,
    columns: &[Type],
    taken: &[&str],
    own: impl Fn(usize) -> Option<String>,
    inherited: impl Fn(usize) -> Option<String>,
) -> Variables {
    let mut declarations = Vec::new();
    let mut loops = Vec::new();
    let reserved = [&RESERVED[..], taken, &template.fixed_names()].concat();
    template.visit(&mut |node| {
        // A local that keeps its text needs no name.
        declarations.extend(node.declared().filter(|_| node.spelling().is_none()).map(|local| (local, node)));
        loops.extend((node.op == Op::Repeat).then_some(node));
    });
    let wholes = wholes(template, &own);
    let column = |(column, ty): (usize, &Type)| {
        let is_column = |node: &Node| matches!(node.op, Op::Column(it) | Op::CopyOfColumn(it) if it == column);
        let mut wishes = roles(template, &is_column).into_iter().chain([noun(*ty)]).collect_vec();
        let whole = wholes.iter().find(|(_, maker)| maker.count(&is_column) == template.count(&is_column));
        wishes.splice(
            ..0,
            inherited(column)
                .into_iter()
                .chain(whole.map(|(name, _)| format!("{name}{}", capitalised(&wishes[0]))))
                .collect_vec(),
        );
        wishes
    };
    let local = |(local, declaration): &(usize, &Node)| {
        own(*local).map_or_else(|| local_names(template, declaration), |it| vec![it])
    };
    let wishes = columns.iter().enumerate().map(column).chain(declarations.iter().map(local)).collect_vec();
    let mut names = distinct(&wishes, &reserved);
    // Loops do not overlap, so they may share a name.
    let item = |repeat: &&Node| {
        let wishes = roles(repeat, &Node::is_each).into_iter().chain(series(repeat).into_iter().map(|it| noun(it.ty)));
        let mut wishes = wishes.chain(["item".to_owned()]).chain((2..).map(|n| words::nth("item", n)));
        wishes.find(|it| is_usable(it, &reserved) && !names.contains(it)).unwrap_or_default()
    };
    let items = loops.iter().map(item).collect();
    let locals = declarations.iter().map(|(local, _)| *local).zip(names.split_off(columns.len())).collect();
    Variables { columns: names, locals, index: "i".to_owned(), items }
}

/// The expressions that build an expected object, or parse a named one, each with the word that their parts start with.
fn wholes<'a>(template: &'a Node, own: &impl Fn(usize) -> Option<String>) -> Vec<(String, &'a Node)> {
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    template.visit(&mut |node| {
        let is_expected = |(index, _): &(usize, &Node)| expects(node, *index) && node.args.len() > 1;
        expected.extend(node.args.iter().enumerate().find(is_expected).map(|(_, it)| it.without_casts()));
    });
    found.extend(expected.iter().filter(|it| super::calls::is_constructor(it)).map(|it| ("expected".to_owned(), *it)));
    template.visit(&mut |node| {
        let (Op::Declare(local), [value]) = (&node.op, &node.args[..]) else { return };
        let name = own(*local).unwrap_or_default();
        let is_built = value.callee().is_some() && value.receiver().is_none();
        let is_compared = super::calls::is_constructor(value) && expected.iter().any(|it| it.local() == Some(*local));
        if is_built && (name.starts_with("expected") || is_compared && name.is_empty()) {
            found.push(("expected".to_owned(), value));
        } else if is_built && value.calls("parse") && !super::calls::is_under_test(value) && !name.is_empty() {
            found.push((name, value));
        }
    });
    found
}

fn is_usable(name: &str, reserved: &[&str]) -> bool {
    !is_keyword(name) && !reserved.contains(&name)
}

/// One name for each list of wishes. Variables that wish alike take later wishes that differ, or else are counted.
pub fn distinct(wishes: &[Vec<String>], reserved: &[&str]) -> Vec<String> {
    let usable = |wishes: &Vec<String>| wishes.iter().filter(|it| is_usable(it, reserved)).cloned().collect::<Vec<_>>();
    let wishes: Vec<_> = wishes.iter().map(usable).collect();
    let mut names: Vec<_> = wishes.iter().map(|it| it.first().map_or("value", String::as_str)).collect();
    let rivals = names.iter().copied().counts();
    for (name, wishes) in names.iter_mut().zip(&wishes) {
        if rivals[name] > 1 && name.starts_with("expected") {
            *name = wishes.get(1).filter(|it| it.starts_with("expected")).map_or(*name, String::as_str);
        }
    }
    let rivals = names.iter().copied().counts();
    let mut taken: FxHashSet<String> =
        names.iter().filter(|it| rivals[*it] == 1 && is_usable(it, reserved)).map(|it| it.to_string()).collect();
    let settle = |name: &&str| {
        if rivals[name] == 1 && is_usable(name, reserved) {
            return name.to_string();
        }
        let mut counted = (0..).map(|index| words::one_of(name, index, rivals[name]));
        counted.find(|it| is_usable(it, reserved) && taken.insert(it.clone())).unwrap_or_default()
    };
    names.iter().map(settle).collect()
}

/// The name of the parameter that takes a call's argument.
pub fn parameter_name(call: &Node, index: usize) -> Option<String> {
    let callee = call.callee()?;
    let declared = callee.method.and_then(|method| {
        let last = method.parameter_names.last().filter(|_| method.is_varargs);
        method.parameter_names.get(index).or(last).copied()
    });
    // Compilers and decompilers make up `arg0` and `var1`.
    let is_made_up =
        |name: &str| matches!(name.trim_end_matches(char::is_numeric), "arg" | "var" | "param") || name.contains('$');
    let declared = declared.filter(|name| !is_made_up(name)).map(|name| lowered(&name));
    declared.or_else(|| property(&callee.name, &["set", "with"]).filter(|_| call.arguments().len() == 1))
}

fn property(method: &str, prefixes: &[&str]) -> Option<String> {
    prefixes.iter().find_map(|prefix| words::after(method, prefix)).map(lowered)
}

/// What a call or a field gives, as a noun.
pub fn product(node: &Node) -> Option<String> {
    const FACTORIES: [&str; 8] = ["instance", "get", "of", "valueOf", "create", "newInstance", "class", "default"];
    match node.without_casts().op {
        Op::Call(callee) if callee.name == "toString" => Some("text".to_owned()),
        Op::Call(callee) if !matches!(callee.kind, CallKind::New | CallKind::Helper) && !is_watcher_call(node) => {
            let name =
                property(&callee.name, &["get", "to", "as", "create", "new"]).unwrap_or_else(|| lowered(&callee.name));
            Some(name).filter(|name| !FACTORIES.contains(&name.as_str()))
        }
        Op::Field { name, .. } => Some(lowered(&name)),
        _ => None,
    }
}

pub fn local_names(template: &Node, declaration: &Node) -> Vec<String> {
    let (Op::Declare(local), [value]) = (&declaration.op, &declaration.args[..]) else {
        let is_read = declaration.declared().is_some_and(|local| declaration.uses(local));
        return vec![if is_read { "thrown" } else { "ignored" }.to_owned()];
    };
    let value = value.args.last().filter(|_| is_watcher_call(value)).unwrap_or(value);
    let is_data = declaration.ty.is_scalar() || declaration.ty.element().is_some() || declaration.ty == Type::object();
    let is_getter = value.callee().is_none_or(|callee| {
        (callee.name.starts_with("get") || callee.name == "toString") && value.arguments().is_empty()
    });
    let (product, made) = match product(value) {
        product if is_getter => (product, None),
        product => (None, product.filter(|_| is_data).map(|it| result_name(value.without_casts(), it))),
    };
    let roles = roles(template, &|node| node.local() == Some(*local))
        .into_iter()
        .filter(|role| is_data && role.len() > 2 && !VAGUE.contains(&role.as_str()));
    let nouns = [noun(declaration.ty), format!("other{}", capitalised(&noun(declaration.ty)))];
    product.into_iter().chain(roles.take(1)).chain(made).chain(nouns).collect()
}

/// What a call gives, by its verb where that has a participle, and else by the method or by its type.
fn result_name(call: &Node, product: String) -> String {
    const LONGEST: usize = 14;
    let participle = call.callee().and_then(|callee| words::participle(&callee.name));
    participle.or(Some(product).filter(|it| it.len() <= LONGEST)).unwrap_or_else(|| noun(call.ty))
}

/// Names for a variable from the places where it is used. Inputs come before what is expected.
fn roles(code: &Node, is_variable: &dyn Fn(&Node) -> bool) -> Vec<String> {
    let (mut inputs, mut expectations) = (Vec::new(), Vec::new());
    code.visit(&mut |parent| {
        for (index, child) in parent.args.iter().enumerate() {
            let child = if is_watcher_call(child) { child.args.last().unwrap_or(child) } else { child };
            let is_series = child.is_each() && is_variable(&child.args[0]);
            if !is_variable(child.without_casts()) && !is_series {
                continue;
            }
            let number = |name: String| if is_series { plural(&name) } else { name };
            match parent.op {
                Op::Call(callee) if parent.spelling().is_some() && expects(parent, index) => {
                    let role = match callee.name.as_str() {
                        name if name.contains("Message") => "message",
                        name if name.contains("Throws") || name.contains("InstanceOf") => "expectedType",
                        _ => "expected",
                    };
                    expectations.push(number(role.to_owned()));
                    let actual = parent.args.get(index + 1).or_else(|| parent.receiver()?.args.first());
                    expectations.extend(actual.and_then(product).map(|it| format!("expected{}", capitalised(&it))));
                }
                Op::Call(_) if is_watcher_call(parent) && index + 1 < parent.args.len() => {
                    expectations.extend((index > 0).then(|| "expected".to_owned()));
                }
                Op::Call(callee) if parent.receiver().is_none() || index > 0 => {
                    let name = parameter_name(parent, index - usize::from(parent.receiver().is_some()));
                    let owned = |name: String| noun(callee.owner) + &capitalised(&name);
                    inputs
                        .extend(name.map(|it| if RESERVED[..2].contains(&&*it) { owned(it) } else { it }).map(number));
                }
                Op::Declare(_) if matches!(child.op, Op::CopyOfColumn(_)) => inputs.push("original".to_owned()),
                Op::Declare(local) => inputs.extend(roles(code, &|node| node.local() == Some(local))),
                Op::Spread(name) => inputs.push(name.to_string()),
                Op::Repeat => inputs.push("times".to_owned()),
                Op::ArraySized => inputs.push("length".to_owned()),
                Op::Index if index == 1 => inputs.push("index".to_owned()),
                Op::ArrayOf => inputs.push("item".to_owned()),
                Op::Check(_) if index == 2 => expectations.push("tolerance".to_owned()),
                Op::Check(Check::IsNull) if index == 0 => expectations.push("expectNull".to_owned()),
                Op::Check(_) if index == 0 => {
                    let all = if is_series { "expectedResults" } else { "expected" };
                    expectations.push(all.to_owned());
                    expectations.extend(product(&parent.args[1]).map(|it| format!("expected{}", capitalised(&it))));
                }
                _ => {}
            }
        }
    });
    inputs.into_iter().chain(expectations).collect()
}
