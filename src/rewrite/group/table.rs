//! One body with columns, and a row of values for each clone.

use itertools::Itertools;

use super::loops;
use super::shape::{Shape, holes, is_hole};
use crate::java::code::{Node, Op};
use crate::java::types::Type;
use crate::java::value::Value;

#[derive(Clone, Debug)]
pub struct Table {
    pub template: Node,
    pub columns: Vec<Type>,
    pub rows: Vec<Vec<Value>>,
}

/// How the code uses a constant.
#[derive(Clone, Copy)]
struct Hole {
    ty: Type,
    /// It is what a check expects, so the code under test never sees it.
    is_expected: bool,
    /// A loop takes its items, so the code under test never sees the array itself.
    is_series: bool,
    /// It is walked by index beside other arrays, which reads badly without a name.
    needs_name: bool,
}

impl Table {
    pub fn alone(template: Node) -> Self {
        Self { template, columns: Vec::new(), rows: vec![Vec::new()] }
    }

    /// Makes a column of each constant that varies between bodies of one shape. Equal columns become one.
    pub fn lift(bodies: &[&Node]) -> Self {
        let mut uses = Vec::new();
        describe(
            bodies[0],
            Hole { ty: Type::Void, is_expected: false, is_series: false, needs_name: false },
            &mut uses,
        );
        let values: Vec<_> = bodies.iter().map(|body| holes(body)).collect();
        let mut columns: Vec<Vec<usize>> = Vec::new();
        for hole in 0..uses.len() {
            if !uses[hole].needs_name && values.iter().map(|row| row[hole]).all_equal() {
                continue;
            }
            let is_twin = |other: &usize| {
                values.iter().all(|row| row[hole] == row[*other] && may_share(row[hole], uses[hole], uses[*other]))
            };
            match columns.iter_mut().find(|column| column.iter().all(is_twin)) {
                Some(column) => column.push(hole),
                None => columns.push(vec![hole]),
            }
        }
        // People expect to read the inputs first.
        columns.sort_by_key(|column| column.iter().all(|hole| uses[*hole].is_expected));
        let (mut template, mut hole) = (bodies[0].clone(), 0);
        template.edit(&mut |node| {
            if is_hole(node) {
                if let Some(column) = columns.iter().position(|column| column.contains(&hole)) {
                    let may_change = node.ty.element().is_some() && !uses[hole].is_expected && !uses[hole].is_series;
                    node.op = if may_change && columns[column].len() > 1 {
                        Op::CopyOfColumn(column)
                    } else {
                        Op::Column(column)
                    };
                }
                hole += 1;
            }
        });
        Self {
            template,
            columns: columns.iter().map(|column| uses[column[0]].ty).collect(),
            rows: values.iter().map(|row| columns.iter().map(|column| row[column[0]].clone()).collect()).collect(),
        }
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
            Shape(&expanded) == Shape(body) && holes(&expanded) == holes(body)
        })
    }
}

fn describe(node: &Node, context: Hole, uses: &mut Vec<Hole>) {
    if is_hole(node) {
        uses.push(Hole { ty: node.ty, ..context });
    }
    let walks_by_index = node.op == Op::Repeat && node.count(&Node::is_each) > 1;
    for (index, child) in node.args.iter().enumerate() {
        let context = Hole {
            is_expected: if node.is_each() {
                context.is_expected
            } else {
                matches!(node.op, Op::Check(_)) && index != 1
            },
            is_series: node.is_each(),
            needs_name: walks_by_index || context.needs_name && (node.is_each() || child.any(&Node::is_each)),
            ..context
        };
        describe(child, context, uses);
    }
}

/// Whether one column can serve two uses. The code under test must not get one object where it got two.
fn may_share(value: &Value, a: Hole, b: Hole) -> bool {
    // Two columns of flags agree by chance too often.
    let is_flag = a.ty.element().unwrap_or(a.ty) == Type::BOOLEAN;
    let is_unseen = a.is_expected || b.is_expected;
    a.ty == b.ty
        && (!is_flag || a.is_expected == b.is_expected)
        && match value {
            // An array is copied for each use, but only one level deep.
            Value::Array(element, items) => {
                a.ty == value.ty()
                    && items.iter().all(|item| item.items().is_none() && (is_unseen || !item.has_identity_as(*element)))
            }
            Value::Null => a.ty.element().is_none(),
            _ => is_unseen || !value.has_identity_as(a.ty),
        }
}
