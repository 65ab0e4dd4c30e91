//! How much code there is to read.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::java::lexer::{self, Kind};
use crate::java::wrap::WIDTH;

/// Code without blank lines and comments. A line counts once for every 120 columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub lines: usize,
    pub chars: usize,
}

impl Size {
    pub fn of(java: &str) -> Self {
        let (mut code, mut copied) = (String::with_capacity(java.len()), 0);
        for comment in lexer::tokens(java).filter(|token| token.kind == Kind::Comment) {
            code.push_str(&java[copied..comment.start]);
            copied = comment.end();
        }
        code.push_str(&java[copied..]);
        let mut size = Self::default();
        for line in code.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
            size.lines += line.chars().count().div_ceil(WIDTH);
            size.chars += line.trim_start().chars().count() + 1;
        }
        size
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { lines: self.lines + other.lines, chars: self.chars + other.chars }
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), Add::add)
    }
}
