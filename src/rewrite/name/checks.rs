//! Names for helpers that only check one object, or the constants of one class.

use itertools::Itertools;

use super::words::{capitalised, lowered, noun};
use crate::java::code::{Node, Op};
use crate::rewrite::tidy::checked_constant;

const LONGEST: usize = 50;

pub fn candidates(checks: &[Node]) -> Vec<String> {
    if let Some((class, _)) = checked_constant(&checks[0]) {
        return vec![format!("check{}Constants", class.simple_name())];
    }
    let property = |check: &Node| match check.args[1].without_casts().op {
        Op::Call(callee) => {
            capitalised(callee.name.strip_prefix("get").filter(|it| !it.is_empty()).unwrap_or(&callee.name))
        }
        Op::Field { name, .. } => capitalised(&name),
        _ => String::new(),
    };
    let all = checks.iter().map(property).unique().collect_vec();
    let receiver = checks[0].args[1].without_casts().receiver();
    // A constant is no argument of the helper, so only the name can tell which it is.
    let constant = receiver.and_then(|it| if let Op::Field { name, .. } = it.op { Some(lowered(&name)) } else { None });
    let object = capitalised(&constant.clone().or(receiver.map(|it| noun(it.ty))).unwrap_or_default());
    let (listed, ends) = (all.join("And"), format!("{}To{}", all[0], all[all.len() - 1]));
    let names = [listed.clone(), format!("{object}{listed}"), format!("{object}State"), format!("{object}From{ends}")];
    // A longer list is no name.
    let names = match all.len() {
        ..=2 => &names[usize::from(constant.is_some())..2],
        3 => &names[usize::from(constant.is_some())..],
        _ => &names[2..],
    }
    .iter();
    names.map(|name| format!("check{name}")).filter(|name| name.len() <= LONGEST).collect()
}
