//! How far a long stage has come, and how long it may still take.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::context::Context;
use crate::support::wording::{count, number};

const PAUSE: Duration = Duration::from_secs(10);

/// Counts the work of one stage, and gives an estimate every few seconds.
pub struct Meter<'a> {
    context: &'a Context<'a>,
    stage: &'a str,
    total: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    done: usize,
    /// When the first work was done, and how much. What came before was mostly starting up.
    first: Option<(Instant, usize)>,
    last_said: Option<Instant>,
}

impl<'a> Meter<'a> {
    pub fn new(context: &'a Context<'a>, stage: &'a str, total: usize) -> Self {
        Self { context, stage, total, state: Mutex::default() }
    }

    /// Counts units of work, each a `noun`.
    pub fn add(&self, more: usize, noun: &str) {
        self.add_with(more, |done, left| {
            format!("{} of {}, about {} left", number(done), count(self.total, noun), rounded(left))
        });
    }

    /// `estimate` words what is done, and the time that the rest takes at the same speed.
    pub fn add_with(&self, more: usize, estimate: impl FnOnce(usize, Duration) -> String) {
        let State { done, first, last_said } = &mut *self.state.lock().unwrap();
        *done = self.total.min(*done + more);
        self.context.advance(self.stage, *done, self.total);
        let (start, at_start) = *first.get_or_insert((Instant::now(), *done));
        if last_said.unwrap_or(start).elapsed() >= PAUSE && (at_start + 1..self.total).contains(done) {
            *last_said = Some(Instant::now());
            let left = time_left(*done - at_start, self.total - at_start, start.elapsed());
            self.context.estimate(estimate(*done, left));
        }
    }
}

fn time_left(done: usize, total: usize, spent: Duration) -> Duration {
    spent.mul_f64((total - done) as f64 / done as f64)
}

pub fn rounded(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{} s", seconds.max(1)),
        seconds => format!("{} min", (seconds + 30) / 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_extends_the_speed_so_far() {
        let at = |done| rounded(time_left(done, 4000, Duration::from_secs(20)));
        assert_eq!([at(3999), at(1000), at(100)], ["1 s", "60 s", "13 min"]);
    }
}
