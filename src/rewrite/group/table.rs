//! One body with columns, and a row of values for each clone.

use itertools::Itertools;

use super::shape::{Shape, holes, is_hole};
use super::{group_by, loops};
use crate::java::code::{CallKind, Node, Op};
use crate::java::types::Type;
use crate::java::value::Value;
use crate::rewrite::frameworks;

#[derive(Clone, Debug)]
pub struct Table {
    pub template: Node,
    pub columns: Vec<Type>,
    pub rows: Vec<Vec<Value>>,
}

/// Among a person's few rows, two columns agree by chance until they have this many distinct values.
const FEWEST_VALUES_OF_TWINS: usize = 3;
const MOST_FELLOWS: usize = 3;

/// How the code uses a constant.
#[derive(Clone, Copy, Default)]
struct Use {
    /// A variable or a loop takes it, so a column must have exactly the node's type.
    is_stored: bool,
    /// It is what a check expects, so the code under test never sees it.
    is_expected: bool,
    /// It is expected, or a person builds what is expected from it.
    is_outcome: bool,
    /// A loop takes its items, so the code under test never sees the array itself.
    is_series: bool,
    /// It is walked by index beside other arrays, which reads badly without a name.
    needs_name: bool,
    /// It stands in opaque code, which may evaluate it more than once.
    may_repeat: bool,
    /// The holes that make one thing with it, as in a person's `new Fraction(1, 2)`. Where one varies, all are columns.
    fellows: Option<(usize, usize)>,
}

/// One constant of the shape, in all rows.
struct Hole<'a> {
    context: Use,
    node_type: Type,
    column_type: Type,
    values: Vec<&'a Value>,
}

impl Table {
    pub fn alone(template: Node) -> Self {
        Self { template, columns: Vec::new(), rows: vec![Vec::new()] }
    }

    /// Makes a column of each constant that varies between bodies of one shape. Equal columns become one.
    ///
    /// A column has the type `Unknown` if no one type serves all its values.
    pub fn lift(bodies: &[&Node]) -> Self {
        let mut uses = Vec::new();
        describe(bodies[0], Use::default(), &mut uses);
        let nodes: Vec<_> = bodies.iter().map(|body| holes(body)).collect();
        let hole = |(at, context): (usize, Use)| {
            let (start, end) = context.fellows.unwrap_or((at, at + 1));
            let is_equal = |at: usize| nodes.iter().map(|row| row[at].value()).all_equal();
            let is_constant = !context.needs_name && (start..end).all(is_equal);
            (!is_constant).then(|| Hole::of(&nodes.iter().map(|row| row[at]).collect_vec(), context))
        };
        let holes: Vec<_> = uses.into_iter().enumerate().map(hole).collect();
        let keeps_text = bodies[0].spelling().is_some();
        let mut columns: Vec<Vec<(usize, &Hole<'_>)>> = Vec::new();
        for (at, hole) in holes.iter().enumerate().filter_map(|(at, hole)| Some((at, hole.as_ref()?))) {
            match columns.iter_mut().find(|column| column.iter().all(|(_, other)| hole.is_twin(other, keeps_text))) {
                Some(column) => column.push((at, hole)),
                None => columns.push(vec![(at, hole)]),
            }
        }
        // People expect to read the inputs first.
        columns.sort_by_key(|column| column.iter().all(|(_, hole)| hole.context.is_outcome));
        let (mut template, mut next) = (bodies[0].clone(), 0);
        template.edit(&mut |node| {
            if is_hole(node) {
                let column = columns.iter().position(|column| column.iter().any(|(at, _)| *at == next));
                if let Some((column, Hole { context, column_type, .. })) = column.zip(holes[next].as_ref()) {
                    let may_change = column_type.element().is_some() && !context.is_expected && !context.is_series;
                    let needs_copy = may_change && !keeps_text && (columns[column].len() > 1 || context.may_repeat);
                    node.op = if needs_copy { Op::CopyOfColumn(column) } else { Op::Column(column) };
                }
                next += 1;
            }
        });
        let row = |row: usize| columns.iter().map(|column| column[0].1.values[row].clone()).collect();
        Self {
            template,
            columns: columns.iter().map(|column| column[0].1.column_type).collect(),
            rows: (0..bodies.len()).map(row).collect(),
        }
    }

    /// A row for each statement of a body, if each is this table's one statement with other values.
    pub fn rows_of(&self, body: &Node, own_bodies: &[&Node]) -> Option<Vec<Vec<Value>>> {
        let [only] = &self.template.args[..] else { return None };
        let is_alike = |statement: &Node| Shape(statement) == Shape(&own_bodies[0].args[0]);
        // Any other statement might end the test with a `return`.
        if only.callee().is_none() || body.args.len() < 2 || body.has_comments() || !body.args.iter().all(is_alike) {
            return None;
        }
        let turns = body.args.iter().map(|statement| Node::block(vec![statement.clone()])).collect_vec();
        let mut all = Self::lift(&own_bodies.iter().copied().chain(&turns).collect_vec());
        let is_same = all.template == self.template && all.columns == self.columns && all.suppliers().is_empty();
        is_same.then(|| all.rows.split_off(own_bodies.len()))
    }

    /// Sorts the rows into parts, each of which has a type for one more column, or else one column less.
    pub fn split(&self) -> Option<Vec<Vec<usize>>> {
        let Some(column) = self.columns.iter().position(|ty| *ty == Type::Unknown) else {
            let by = |column: usize| group_by(0..self.rows.len(), |row| &self.rows[*row][column]);
            return (0..self.columns.len()).map(by).filter(|parts| parts.len() > 1).min_by_key(Vec::len);
        };
        let mut parts: Vec<(Type, Vec<usize>)> = Vec::new();
        for (row, ty) in self.rows.iter().map(|row| row[column].ty()).enumerate() {
            match parts.iter_mut().find_map(|part| Some((part.0.unified(ty)?, part))) {
                Some((unified, part)) => {
                    part.0 = unified;
                    part.1.push(row);
                }
                None => parts.push((ty, vec![row])),
            }
        }
        (parts.len() > 1).then(|| parts.into_iter().map(|(_, rows)| rows).collect())
    }

    pub fn runs_code(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].runs_code())
    }

    /// The columns that a row must pass as lambdas, because their code has its turn later than the body's start.
    pub fn suppliers(&self) -> Vec<usize> {
        /// False once something else has run, or may decide what runs.
        fn leading(node: &Node, columns: &mut Vec<usize>) -> bool {
            match node.op {
                Op::Column(column) => columns.push(column),
                Op::Opaque(_) | Op::Try(_) | Op::Repeat => return false,
                _ => {}
            }
            let is_inert = matches!(node.op, Op::Column(_) | Op::Value { .. } | Op::Local(_) | Op::Declare(_));
            node.args.iter().all(|child| leading(child, columns))
                && (is_inert || node.member().is_some() && node.callee().is_none())
        }
        let (running, mut first) = ((0..self.columns.len()).filter(|it| self.runs_code(*it)).collect_vec(), Vec::new());
        leading(&self.template, &mut first);
        first.retain(|column| running.contains(column));
        if first == running { Vec::new() } else { running }
    }

    /// The code that one row stands for.
    pub fn expand(&self, row: &[Value]) -> Node {
        let mut body = self.template.clone();
        body.edit(&mut |node| {
            if let Op::Column(column) | Op::CopyOfColumn(column) = node.op {
                *node = Node::constant_as(row[column].clone(), node.ty);
            }
        });
        loops::unroll(body)
    }

    /// Whether each row expands back to its body.
    pub fn stands_for<'a>(&self, bodies: impl Iterator<Item = &'a Node>) -> bool {
        self.rows.iter().zip_eq(bodies).all(|(row, body)| {
            let expanded = self.expand(row);
            Shape(&expanded) == Shape(body)
                && holes(&expanded).into_iter().map(sole_item).eq(holes(body).into_iter().map(sole_item))
        })
    }
}

/// The value, or the only one of the variable arguments that it is.
fn sole_item(node: &Node) -> Option<&Value> {
    node.value().map(|value| value.written().and_then(|it| it.sole.as_ref()).unwrap_or(value))
}

impl<'a> Hole<'a> {
    fn of(nodes: &[&'a Node], context: Use) -> Self {
        let (node_type, values) = (nodes[0].ty, nodes.iter().filter_map(|node| node.value()).collect_vec());
        // Where each row passes one variable argument, the column need not be an array.
        let soles: Option<Vec<_>> = values.iter().map(|value| value.written()?.sole.as_ref()).collect();
        if let Some(values) = soles
            && let Some(column_type) = common_type(values.iter().map(|value| value.ty()))
        {
            return Self { context, node_type, column_type, values };
        }
        let declared = Some(node_type).filter(|ty| ty.is_known());
        let is_input = !context.is_expected && nodes[0].spelling().is_some();
        let is_binding =
            |ty: &Type| context.is_stored || !ty.arguments().is_empty() || is_input && ty.primitive().is_some();
        let own = || common_type(nodes.iter().map(|node| node.printed_type()));
        let column_type = declared.filter(is_binding).or_else(own).or(declared).unwrap_or(Type::Unknown);
        Self { context, node_type, column_type, values }
    }

    /// Whether one column can serve both. The code under test must not get one object where it got two.
    fn is_twin(&self, other: &Self, keeps_text: bool) -> bool {
        let ty = self.column_type;
        // Two columns of flags agree by chance too often.
        let is_flag = ty.element().unwrap_or(ty) == Type::BOOLEAN;
        let is_unseen = self.context.is_expected || other.context.is_expected;
        let may_share = |value: &&Value| match value {
            // An array is copied for each use, but only one level deep.
            Value::Array(element, items) => {
                ty == value.ty()
                    && items.iter().all(|item| item.items().is_none() && (is_unseen || !item.has_identity_as(*element)))
            }
            Value::Null => ty.element().is_none(),
            _ => is_unseen && !keeps_text || !value.has_identity_as(ty),
        };
        let fewest = if ty == Type::string() { 2 } else { FEWEST_VALUES_OF_TWINS };
        ty == other.column_type
            && (keeps_text || self.node_type == other.node_type)
            && self.values == other.values
            && (!is_flag || self.context.is_expected == other.context.is_expected)
            && self.values.iter().all(may_share)
            && (!keeps_text || self.values.iter().unique().count() >= fewest)
    }
}

/// The type that all these values have by themselves. A null has any class.
fn common_type(types: impl Iterator<Item = Type>) -> Option<Type> {
    let (nulls, others): (Vec<_>, Vec<_>) = types.partition(|ty| *ty == Type::Null);
    let common = others.into_iter().try_fold(Type::Unknown, Type::unified)?;
    (common.is_known() && (nulls.is_empty() || common.is_reference())).then_some(common)
}

fn describe(node: &Node, context: Use, uses: &mut Vec<Use>) {
    if is_hole(node) {
        uses.push(context);
    }
    let walks_by_index = node.op == Op::Repeat && node.count(&Node::is_each) > 1;
    let is_tuple = node.spelling().is_some()
        && node.callee().is_some_and(|callee| callee.kind == CallKind::New)
        && node.args.len() <= MOST_FELLOWS
        && node.args.iter().all(|it| is_hole(it) && it.ty.primitive().is_some() && it.ty == node.args[0].ty);
    let fellows = is_tuple.then_some((uses.len(), uses.len() + node.args.len()));
    for (index, child) in node.args.iter().enumerate() {
        let is_expected = if node.is_each() { context.is_expected } else { frameworks::expects(node, index) };
        let builds_outcome = match (&node.op, node.gaps()) {
            (Op::Declare(_), [declaration, ..]) => declaration.contains(" expected"),
            (_, gaps) => context.is_outcome && !gaps.is_empty() && !node.is_opaque(),
        };
        let context = Use {
            fellows,
            is_expected,
            is_outcome: is_expected || builds_outcome,
            is_stored: node.is_each() || matches!(node.op, Op::Declare(_)),
            is_series: node.is_each(),
            needs_name: walks_by_index || context.needs_name && (node.is_each() || child.any(&Node::is_each)),
            may_repeat: context.may_repeat || node.is_opaque(),
        };
        describe(child, context, uses);
    }
}
