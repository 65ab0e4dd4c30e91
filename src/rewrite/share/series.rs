//! A loop that many tests have, each over values of its own, becomes a helper that takes those values as arguments.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::helper::{Helper, Template};
use super::runs::is_straight;
use crate::java::code::{Node, Op};
use crate::java::print::series;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::rewrite::group::shape::holes;
use crate::rewrite::name::{Registry, steps, variables};

/// A few loops are easier to read where they stand.
const FEWEST_LOOPS: usize = 10;
const MOST_INPUTS: usize = 2;

/// A statement with a column for each variable, and then one for the item that changes.
type Pattern = Node;
type Helpers = IndexMap<Pattern, Helper, FxBuildHasher>;

/// One or more turns of a helper's loop.
struct Turns<'h> {
    helper: &'h Helper,
    inputs: Vec<Node>,
    /// An array, or a column of arrays.
    items: Node,
}

pub fn extract(templates: &mut [Template<'_>], names: &mut Registry) -> Vec<Helper> {
    let mut counts = IndexMap::<Pattern, (usize, Vec<Type>), FxBuildHasher>::default();
    for (pattern, inputs, items) in templates.iter().flat_map(|it| &it.code.args).filter_map(read_loop) {
        counts.entry(pattern).or_insert_with(|| (0, inputs.iter().chain([items]).map(|it| it.ty).collect())).0 += 1;
    }
    let helper = |(pattern, (_, parameters)): (Pattern, (usize, Vec<Type>))| {
        let (name, last) = (names.first_free(&steps::for_each(&pattern))?, parameters.len() - 1);
        let mut turn = pattern.clone();
        turn.edit(&mut |node| {
            if node.op == Op::Column(last) {
                let items = Node::new(Op::Column(last), parameters[last], Vec::new());
                *node = Node::new(Op::Each { cast: false }, node.ty, vec![items]);
            }
        });
        let body = Node::block(vec![Node::new(Op::Repeat, Type::Void, vec![turn])]);
        let variadic = variables::name(&body, &parameters, &[], |_| None, |_| None).columns.pop().map(Into::into);
        Some((pattern, Helper { name, body, parameters, variadic, result: Type::Void, callers: Vec::new() }))
    };
    let helpers: Helpers =
        counts.into_iter().filter(|(_, (count, _))| *count >= FEWEST_LOOPS).filter_map(helper).collect();
    if !helpers.is_empty() {
        templates.par_iter_mut().for_each(|template| call(&helpers, template));
    }
    helpers.into_values().collect()
}

fn call(helpers: &Helpers, template: &mut Template<'_>) {
    let mut end = template.code.args.len();
    while end > 0 {
        let statements = &template.code.args[..end];
        let mut start = end - 1;
        if let Some(mut run) = turns(helpers, &statements[start]) {
            while let Some(longer) = statements[..start].last().and_then(|it| turns(helpers, it)?.followed_by(&run)) {
                (run, start) = (longer, start - 1);
            }
            // A lone statement says more than a call, unless both it and its object's creation can go to a helper.
            let follows_creation = statements[..start].last().and_then(Node::declared).is_some_and(|local| {
                end < template.code.args.len() && run.inputs.iter().any(|input| input.local() == Some(local))
            });
            if end - start > 1 || statements[start].op == Op::Repeat || follows_creation {
                template.replace(start..end, run.helper.call([run.inputs, vec![run.items]].concat()));
            }
        }
        end = start;
    }
}

impl Turns<'_> {
    fn followed_by(self, next: &Self) -> Option<Self> {
        let (Value::Array(element, first), second) = (self.items.value()?, next.items.value()?.items()?) else {
            return None;
        };
        let items = Node::constant(Value::Array(*element, first.iter().chain(second).cloned().collect()));
        (self.helper.name == next.helper.name && self.inputs == next.inputs).then_some(Self { items, ..self })
    }
}

fn turns<'h>(helpers: &'h Helpers, statement: &Node) -> Option<Turns<'h>> {
    if let Some((pattern, inputs, items)) = read_loop(statement) {
        return Some(Turns { helper: helpers.get(&pattern)?, inputs, items: items.clone() });
    }
    let is_known = |pattern: &Pattern| pattern.op == statement.op && pattern.args.len() == statement.args.len();
    holes(helpers.keys().any(is_known).then_some(statement)?).into_iter().find_map(|item| {
        let (pattern, inputs) = pattern(statement, item);
        let items = Node::constant(Value::Array(item.ty, item.value().cloned().into_iter().collect()));
        Some(Turns { helper: helpers.get(&pattern)?, inputs, items })
    })
}

/// The pattern, the variables and the array of a loop over one array of plain values.
fn read_loop(statement: &Node) -> Option<(Pattern, Vec<Node>, &Node)> {
    let turn = statement.args.first().filter(|turn| statement.op == Op::Repeat && is_straight(turn))?;
    let each = series(turn).pop().filter(|_| turn.count(&Node::is_each) == 1)?;
    let is_plain = each.ty.is_scalar() || each.ty == Type::class("java/lang/CharSequence");
    let (pattern, inputs) = pattern(turn, each);
    (is_plain && inputs.len() <= MOST_INPUTS).then_some((pattern, inputs, &each.args[0]))
}

fn pattern(statement: &Node, item: &Node) -> (Pattern, Vec<Node>) {
    fn mask(node: &Node, item: &Node, inputs: &mut Vec<Node>) -> Node {
        let op = match node.op {
            _ if std::ptr::eq(node, item) => return Node::new(Op::Column(usize::MAX), node.ty, Vec::new()),
            Op::Local(_) | Op::Column(_) => Op::Column(inputs.iter().position(|it| it == node).unwrap_or_else(|| {
                inputs.push(node.clone());
                inputs.len() - 1
            })),
            _ => node.op.clone(),
        };
        Node::new(op, node.ty, node.args.iter().map(|child| mask(child, item, inputs)).collect())
    }
    let mut inputs = Vec::new();
    let mut pattern = mask(statement, item, &mut inputs);
    pattern.edit(&mut |node| {
        if node.op == Op::Column(usize::MAX) {
            node.op = Op::Column(inputs.len());
        }
    });
    (pattern, inputs)
}
