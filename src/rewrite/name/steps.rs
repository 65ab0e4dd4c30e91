//! Names for helpers that spell out their few steps, or the state in which they leave an object.

use itertools::Itertools;

use super::variables::local_names;
use super::words::{capitalised, lowered, noun, plural};
use crate::java::code::{CallKind, Local, Node, Op};
use crate::rewrite::tidy::is_watcher_call;

const LONGEST: usize = 50;

/// As in `setSizeAndCheckText`. None for more than a few plain steps.
pub fn in_turn(statements: &[Node]) -> Vec<String> {
    let Some(steps) = statements.iter().map(step).collect::<Option<Vec<_>>>() else { return Vec::new() };
    let mut name = String::new();
    for (at, (verb, object)) in steps.iter().enumerate() {
        let is_said = at > 0 && steps[at - 1].0 == *verb;
        name += &format!("{}{}{object}", if at > 0 { "And" } else { "" }, if is_said { "" } else { verb });
    }
    // A step that comes twice would make the name a riddle.
    Some(lowered_start(&name)).filter(|name| name.len() <= LONGEST && steps.iter().all_unique()).into_iter().collect()
}

/// For a helper that runs one statement with each of its arguments.
pub fn for_each(statement: &Node) -> Vec<String> {
    let names = step(statement).map(|(verb, object)| lowered_start(&format!("{verb}{object}")));
    let plain = names.clone().filter(|_| matches!(statement.op, Op::Check(_)));
    plain.into_iter().chain(names.map(|name| name + "ForEach")).collect()
}

/// As in `checkListAndQueue`, for checks of several objects.
pub fn of_objects(code: &Node) -> Vec<String> {
    let mut objects = Vec::new();
    code.visit(&mut |node| objects.extend(node.local().map(|local| (local, node.ty))));
    let nouns = objects.into_iter().unique().map(|(_, ty)| capitalised(&noun(ty)));
    let counted = nouns.collect_vec();
    let word =
        |noun: &String| if counted.iter().filter(|it| *it == noun).count() > 1 { plural(noun) } else { noun.clone() };
    let name = format!("check{}", counted.iter().unique().map(word).join("And"));
    Some(name).filter(|name| name.len() <= LONGEST && !counted.iter().all_equal()).into_iter().collect()
}

/// As in `itemWithSize3`, for set-up that ends by storing or checking numbers in the fields of what it builds.
pub fn by_state(code: &Node, output: Local) -> Vec<String> {
    let Some(declaration) = code.args.iter().find(|it| it.declared() == Some(output)) else { return Vec::new() };
    let fact = |statement: &Node| {
        let (field, value) = match (&statement.op, &statement.args[..]) {
            (Op::Assign, [field, value]) | (Op::Check(_), [value, field]) => (field, value),
            _ => return None,
        };
        let Op::Field { name, .. } = field.op else { return None };
        let number = value.value().and_then(|it| it.literal()?.integer());
        let number = number.map(|it| it.to_string().replace('-', "Minus")).unwrap_or_default();
        (field.receiver()?.local() == Some(output)).then(|| (capitalised(&name), number))
    };
    // Any other call that has the object may change it.
    let is_still_true =
        |it: &&Node| !it.any(&|node| node.callee().is_some() && !node.calls("toString") && node.uses(output));
    let facts = code.args.iter().rev().take_while(is_still_true).filter_map(fact).unique_by(|(field, _)| field.clone());
    let facts = facts.map(|(field, number)| field + &number).take(2).collect_vec();
    let thing = local_names(code, declaration).swap_remove(0);
    let name = |count: usize| format!("{thing}With{}", facts[..count].iter().rev().join("And"));
    (1..=facts.len()).map(name).filter(|name| name.len() <= LONGEST).collect()
}

/// A verb, which may be empty, and the rest.
fn step(statement: &Node) -> Option<(&'static str, String)> {
    let word = |node: &Node| match node.without_casts().op {
        Op::Field { name, .. } => Some(capitalised(&name)),
        Op::Call(callee) if callee.kind != CallKind::New && !is_watcher_call(node) => Some(capitalised(&callee.name)),
        _ => None,
    };
    match statement.op {
        Op::Assign => Some(("Set", word(&statement.args[0])?)),
        Op::Check(_) => Some(("Check", word(&statement.args[1])?)),
        _ => Some(("", word(statement)?)),
    }
}

fn lowered_start(name: &str) -> String {
    lowered(&name[..name.ceil_char_boundary(1)]) + &name[name.ceil_char_boundary(1)..]
}
