//! EvoSuite checks from which class each expected exception comes. For a frequent class, one helper makes both checks.

use crate::java::code::{CallKind, Callee, Node, Op};
use crate::java::types::Type;
use crate::rewrite::group::{CloneGroup, group_by};
use crate::rewrite::name::Registry;

const FEWEST_USES: usize = 5;

pub struct Origin {
    pub helper: String,
    /// The check of the exception, which is its last child.
    pub check: Node,
    /// Indexes into the groups.
    pub callers: Vec<usize>,
}

/// Gives each such `Throws` its helper, in the place of its handler's one statement.
pub fn extract(groups: &mut [CloneGroup], names: &mut Registry) -> Vec<Origin> {
    let statements = groups.iter_mut().map(|group| &mut group.table.template.args).enumerate();
    let statements = statements.flat_map(|(group, body)| body.iter_mut().map(move |statement| (group, statement)));
    let uses = statements.filter_map(|(group, statement)| Some((origin(statement)?, group, statement)));
    let frequent = group_by(uses, |(class, ..)| class.clone()).into_iter().filter(|uses| uses.len() >= FEWEST_USES);
    let replace = |uses: Vec<(String, usize, &mut Node)>| {
        let helper = format!("assertThrowsIn{}", uses[0].0.rsplit(['.', '$']).next()?);
        let check = names.reserve(&helper).then(|| uses[0].2.args[1].args[0].clone())?;
        let callers = uses.iter().map(|(_, group, _)| *group).collect();
        for (.., statement) in uses {
            statement.args[1].args.clear();
            statement.args.push(Node::call(Callee::new(CallKind::Helper, Type::Void, &helper), Type::Void, Vec::new()));
        }
        Some(Origin { helper, check, callers })
    };
    frequent.filter_map(replace).collect()
}

fn origin(statement: &Node) -> Option<String> {
    let (Op::Throws(local), [_, handler]) = (&statement.op, &statement.args[..]) else { return None };
    let [check] = &handler.args[..] else { return None };
    let [class, thrown] = &check.args[..] else { return None };
    let is_name = |text: &String| text.chars().all(|it| it.is_ascii_alphanumeric() || ".$_".contains(it));
    let is_check = check.calls("verifyException") && check.member().is_none() && thrown.local() == Some(*local);
    class.literal()?.text().filter(|text| is_check && is_name(text))
}
