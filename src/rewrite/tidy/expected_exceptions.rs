//! try, fail and catch become "this must throw", around exactly what the try block held.

use super::{assertion, may_be_skipped};
use crate::java::classes::Classes;
use crate::java::code::{Checked, Node, Op};
use crate::java::literal::Literal;
use crate::java::types::Type;
use crate::java::value::Value;

pub fn apply(body: &mut Node, classes: &Classes<'_>) {
    body.edit(&mut drop_test_name);
    // `assertThrows` would turn a broken assumption into a failure.
    if may_be_skipped(body) {
        return;
    }
    // A lambda cannot use a variable that is assigned again, nor leave a loop around it.
    let may_assign = |node: &Node| node.is_opaque() || node.op == Op::Assign && node.args[0].member().is_some();
    let (has_variables, mut outside) = (body.any(&may_assign), Vec::new());
    outside.extend(
        body.args.iter().filter(|it| !matches!(it.op, Op::Try(_))).flat_map(Node::fixed_names).map(str::to_owned),
    );
    let captures =
        |node: &Node| has_variables && node.fixed_names().iter().any(|name| outside.iter().any(|it| it == name));
    edit_outside_attempts(body, &mut |block| {
        for statement in block {
            let Op::Try(local) = statement.op else { continue };
            let catches_failure = ["java/lang/AssertionError", "org/opentest4j/AssertionFailedError"]
                .iter()
                .any(|failure| classes.is_subtype(Type::class(failure), statement.ty));
            let fits_lambda = !captures(&statement.args[0]);
            let attempt = &mut statement.args[0].args;
            // DSpot adds calls after the failure, which never run.
            if let Some(failure) = attempt.iter().position(is_generated_failure)
                && !attempt[failure..].iter().any(|it| matches!(it.op, Op::Comment(_)))
                && attempt[failure..]
                    .iter()
                    .all(|it| !it.any(&|node| node.callee().is_some_and(|it| it.throws != Checked::Nothing)))
            {
                attempt.truncate(failure + 1);
            }
            if fits_lambda && !catches_failure && attempt.len() > 1 && attempt.last().is_some_and(is_generated_failure)
            {
                attempt.pop();
                statement.op = Op::Throws(local);
            }
        }
    });
}

/// DSpot's message starts with the name that it made up for the test.
fn drop_test_name(node: &mut Node) {
    if matches!(assertion(node), Some(("fail", _)))
        && let [message] = &mut node.args[..]
        && let Some(text) = message.literal().and_then(Literal::text)
        && let Some((_, class)) = text.split_once(" should have thrown ").filter(|(name, _)| !name.contains(' '))
    {
        *message = Node::constant(Value::Literal(format!("Expected exception {class}").as_str().into()));
    }
}

/// `assertThrows` wraps an exception of another type, which a `try` around it may be waiting for.
fn edit_outside_attempts(node: &mut Node, edit: &mut impl FnMut(&mut Vec<Node>)) {
    let skipped = match &node.op {
        Op::Block => 0,
        Op::Opaque(tokens) if !tokens.contains(" try ") => 0,
        Op::Try(_) => 1,
        _ => return,
    };
    node.args[skipped..].iter_mut().for_each(|child| edit_outside_attempts(child, edit));
    if node.op == Op::Block {
        edit(&mut node.args);
    }
}

/// A message other than the generators' own is a person's, and says more than `assertThrows` would.
fn is_generated_failure(statement: &Node) -> bool {
    const WORDINGS: [&str; 3] = ["Expected exception", "Expected anonymous exception", "Expecting exception"];
    let is_generated =
        |message: &Node| message.literal().is_some_and(|text| WORDINGS.iter().any(|it| text.to_string().contains(it)));
    matches!(assertion(statement), Some(("fail", _))) && statement.args.iter().all(is_generated)
}
