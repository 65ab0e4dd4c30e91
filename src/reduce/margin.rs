//! Finds the suite's own boundary values for the tables that stay. A further row costs a line, and may catch a bug
//! that is like no mutant.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHasher};

use crate::java::lexer::{Kind, Token};
use crate::java::outline::Tokens;

const ROWS_FOR_A_TABLE: usize = 2;
const MOST_ROWS_ADDED: usize = 3;

/// A test without its literals, and the size of each literal that it passes to the code under test.
struct Row {
    shape: u64,
    inputs: Vec<f64>,
}

/// Of `spare`, the clones of `kept` tests that hold the least, the greatest or the most nearly zero value of a
/// column. Each is a method's text, and `spare` has a number beside it.
pub fn boundary_rows(kept: &[String], spare: &[(usize, &str)]) -> Vec<usize> {
    let mut tables = kept.iter().map(|text| Row::of(text)).into_group_map_by(|row| row.shape);
    tables.retain(|_, rows| rows.len() >= ROWS_FOR_A_TABLE);
    let lengths = kept.iter().map(|text| text.matches(';').count()).collect_vec();
    let alike = spare.par_iter().filter(|(_, text)| lengths.contains(&text.matches(';').count()));
    let rows: Vec<_> = alike.map(|&(number, text)| (number, Row::of(text))).collect();
    let mut clones: FxHashMap<u64, Vec<(usize, Row)>> = FxHashMap::default();
    for (number, row) in rows.into_iter().filter(|(_, row)| tables.contains_key(&row.shape)) {
        clones.entry(row.shape).or_default().push((number, row));
    }
    let mut added = Vec::new();
    for (shape, clones) in &clones {
        let mut table = tables[shape].iter().collect_vec();
        let measures: [fn(f64) -> f64; 3] = [f64::abs, |value| value, |value| -value];
        for (measure, column) in measures.into_iter().cartesian_product(0..table[0].inputs.len()) {
            let value = |row: &Row| measure(row.inputs[column]);
            let (number, least) =
                clones.iter().min_by(|a, b| value(&a.1).total_cmp(&value(&b.1))).expect("one at least");
            if table.len() < tables[shape].len() + MOST_ROWS_ADDED && table.iter().all(|row| value(least) < value(row))
            {
                table.push(least);
                added.push(*number);
            }
        }
    }
    added.sort_unstable();
    added
}

impl Row {
    fn of(method: &str) -> Self {
        let tokens = Tokens::of(method).code;
        let (mut shape, mut inputs) = (FxHasher::default(), Vec::new());
        let body = tokens.iter().rposition(|token| token.text == "void").map_or(0, |at| at + 2);
        for statement in tokens.get(body..).unwrap_or_default().split(|token| token.text == ";") {
            let is_check =
                |token: &Token<'_>| token.text.starts_with("assert") || matches!(token.text, "fail" | "debug");
            let holds_inputs = !statement.iter().any(is_check);
            for (at, token) in statement.iter().enumerate() {
                let before = at.checked_sub(1).map_or("", |at| statement[at].text);
                let is_cast = before == "(" && statement.get(at + 1).is_some_and(|next| next.text == ")");
                if token.kind == Kind::Literal || matches!(token.text, "true" | "false") {
                    inputs.extend(holds_inputs.then(|| size_of(token.text) * if before == "-" { -1.0 } else { 1.0 }));
                } else if token.kind == Kind::Word && !is_cast {
                    // Generators number their variables.
                    token.text.trim_end_matches(|it: char| it.is_ascii_digit()).hash(&mut shape);
                }
            }
            inputs.len().hash(&mut shape);
        }
        Self { shape: shape.finish(), inputs }
    }
}

/// A number's value, a character's code or a text's length.
fn size_of(literal: &str) -> f64 {
    match literal.chars().collect_vec()[..] {
        ['\'', only, '\''] => f64::from(u32::from(only)),
        ['"', ..] => (literal.len() - 2) as f64,
        _ => literal.trim_end_matches(['l', 'L', 'f', 'F', 'd', 'D']).parse().unwrap_or(1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_extremes_of_a_table_that_stays_are_added() {
        let test = |call: &str| format!("@Test public void test1() {{ int int1 = {call}; assertTrue(int1 == 999); }}");
        let spare = ["f(7)", "f((-1))", "f(0)", "f((int) (short) 100)", "f(50)", "g(0)"].map(test);
        let spare = spare.iter().map(String::as_str).enumerate().collect_vec();
        assert_eq!(boundary_rows(&["f(5)", "f(9)", "g(3)"].map(test), &spare), [1, 2, 3]);
    }
}
