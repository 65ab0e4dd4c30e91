//! The runs of statements that could become a helper. They are known by hashes, since a large suite has millions.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHasher};

use super::helper::Template;
use crate::java::code::{Local, Node, Op};
use crate::rewrite::frameworks::assertion;
use crate::rewrite::group::shape::is_hole;
use crate::rewrite::tidy;

const MOST_STATEMENTS: usize = 14;
/// A helper that builds nothing is named for each of its steps.
const MOST_STEPS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Checks of one object's properties, or of one class's constants.
    Checks,
    /// It starts with a declaration, and all that follows builds on what it declares.
    SetUp,
    /// A few steps with one object that is already there, and then a check of it.
    Steps,
    /// Checks of several objects, as a generator repeats them after each call.
    States,
}

#[derive(Clone, Copy)]
pub struct Run {
    /// Equal for runs that differ only in their constants and in the numbers of their locals.
    pub shape: u64,
    pub constants: u64,
    pub template: u32,
    start: u16,
    end: u16,
    pub kind: Kind,
}

impl Run {
    pub fn span(&self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

struct Statement {
    shape: u64,
    constants: u64,
    /// As they appear, the declared one included.
    locals: Vec<Local>,
    declared: Option<Local>,
    is_straight: bool,
    only_checks: bool,
}

pub struct Finder<'a> {
    template: u32,
    nodes: &'a [Node],
    statements: Vec<Statement>,
    /// The last statement that has each local.
    last_uses: Vec<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(template: usize, source: &'a Template<'_>) -> Self {
        let code = &source.code;
        let nodes = if code.args.len() < u16::MAX.into() { &code.args[..] } else { &[] };
        let statement = |(at, node)| Statement::of(node, source.spelled_out(&(at..at + 1)), template);
        let statements: Vec<_> = nodes.iter().enumerate().map(statement).collect();
        let mut last_uses = vec![0; code.use_counts().len()];
        for (at, statement) in statements.iter().enumerate() {
            statement.locals.iter().for_each(|local| last_uses[*local] = at);
        }
        Self { template: template as u32, nodes, statements, last_uses }
    }

    /// Each whole run of checks that read one object's properties, or one class's constants.
    pub fn checks(&self) -> Vec<Run> {
        let subject = |statement: &Node| {
            let actual =
                statement.args.get(1).filter(|_| matches!(statement.op, Op::Check(_)) && is_straight(statement))?;
            let property =
                Some(actual.without_casts()).filter(|it| it.args.len() == 1 && statement.args[0].args.is_empty());
            let object =
                property.and_then(Node::receiver).filter(|it| tidy::is_fixed_reference(it)).map(|it| it.op.clone());
            let class = tidy::checked_constant(statement).map(|(class, _)| class);
            (object.is_some() || class.is_some()).then_some((object, class))
        };
        let (mut runs, mut end) = (Vec::new(), self.nodes.len());
        while end > 0 {
            // From the end, since a check of the last result may come first, and read a property a second time.
            let (own, mut start) = (subject(&self.nodes[end - 1]), end - 1);
            let is_new = |at: usize| self.nodes[at + 1..end].iter().all(|it| it.args[1] != self.nodes[at].args[1]);
            while start > 0 && own.is_some() && subject(&self.nodes[start - 1]) == own && is_new(start - 1) {
                start -= 1;
            }
            runs.extend(self.runs(start..end, Kind::Checks).pop().filter(|run| run.span().end == end));
            end = start;
        }
        runs.reverse();
        runs
    }

    /// Every run of any other kind. Set-up and steps leave the last call and the last statement in the test.
    pub fn all(&self) -> Vec<Run> {
        let is_call = |node: &Node| node.callee().is_some() && !tidy::is_watcher_call(node);
        let focus = self.nodes.iter().rposition(|it| it.any(&is_call)).unwrap_or_default();
        let from = |start: usize| {
            let (kind, most) = match self.statements[start].declared {
                Some(_) => (Kind::SetUp, MOST_STATEMENTS),
                None if self.statements[start].only_checks => (Kind::States, MOST_STATEMENTS),
                None => (Kind::Steps, MOST_STEPS),
            };
            let limit = match kind {
                Kind::States => self.nodes.len(),
                _ if start <= focus => focus,
                _ => self.nodes.len() - 1,
            };
            self.runs(start..limit.min(start + most), kind)
        };
        (0..self.nodes.len()).flat_map(from).collect()
    }

    /// Those that start where the span does.
    fn runs(&self, span: Range<usize>, kind: Kind) -> Vec<Run> {
        let (mut shape, mut constants) = (FxHasher::default(), FxHasher::default());
        let (mut seen, mut declared, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for at in span.clone() {
            let statement = &self.statements[at];
            let belongs = match kind {
                Kind::Checks | Kind::States => statement.only_checks,
                Kind::SetUp => statement.declared.is_some() || statement.locals.iter().any(|it| declared.contains(it)),
                Kind::Steps => {
                    let is_about_it = |local: &Local| seen.first().is_none_or(|first| first == local);
                    statement.declared.is_none() && matches!(&statement.locals[..], [only] if is_about_it(only))
                }
            };
            if !belongs || !statement.is_straight {
                break;
            }
            declared.extend(statement.declared);
            statement.shape.hash(&mut shape);
            statement.constants.hash(&mut constants);
            for local in &statement.locals {
                seen.extend((!seen.contains(local)).then_some(*local));
                seen.iter().position(|it| it == local).hash(&mut shape);
            }
            let mut outputs = declared.iter().enumerate().filter(|(_, local)| self.last_uses[**local] > at);
            let (output, another) = (outputs.next(), outputs.next());
            // The run must end with the thing that it builds, or the cut is an arbitrary one.
            let ends_well = match kind {
                Kind::Checks => true,
                Kind::SetUp => another.is_none() && output.is_none_or(|(_, it)| statement.locals.contains(it)),
                Kind::Steps => statement.only_checks,
                Kind::States => seen.len() > 1 && at - span.start > 1,
            };
            if at > span.start && ends_well {
                runs.push(Run {
                    shape: FxBuildHasher.hash_one((shape.finish(), output.map(|(number, _)| number), kind)),
                    constants: constants.finish(),
                    template: self.template,
                    start: span.start as u16,
                    end: at as u16 + 1,
                    kind,
                });
            }
        }
        runs
    }
}

impl Statement {
    fn of(statement: &Node, spelled_out: &[Node], template: usize) -> Self {
        let (mut shape, mut constants, mut locals) = (FxHasher::default(), FxHasher::default(), Vec::new());
        statement.visit(&mut |node| {
            (node.ty, node.args.len()).hash(&mut shape);
            match (&node.op, node.local().or(node.declared())) {
                (Op::Column(column), _) => (template, column).hash(&mut constants),
                _ if is_hole(node) => node.value().hash(&mut constants),
                (op, Some(local)) => {
                    std::mem::discriminant(op).hash(&mut shape);
                    locals.push(local);
                }
                (op, None) => op.hash(&mut shape),
            }
        });
        let (shape, constants) = (shape.finish(), constants.finish());
        let only_checks = spelled_out.iter().all(|it| matches!(it.op, Op::Check(_)) || assertion(it).is_some());
        Self {
            shape,
            constants,
            locals,
            declared: statement.declared(),
            is_straight: is_straight(statement),
            only_checks,
        }
    }
}

pub fn is_straight(statement: &Node) -> bool {
    matches!(statement.op, Op::Declare(_) | Op::Check(_) | Op::Call(_) | Op::Assign)
        && !statement.any(&|node| matches!(node.op, Op::CopyOfColumn(_)) || node.member().is_some() || node.is_opaque())
}
