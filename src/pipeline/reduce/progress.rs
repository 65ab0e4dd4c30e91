//! Says every few seconds how far a round of mutants has come, and how long it may still take.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::execute::context::Context;
use crate::support::wording::{count, number};

const PAUSE: Duration = Duration::from_secs(10);

/// Which mutants the next round tries depends on this one, so the estimate is for a round.
pub struct Estimates<'a> {
    context: &'a Context<'a>,
    pub deadline: Option<Instant>,
    round: usize,
    last_said: Mutex<Instant>,
}

impl<'a> Estimates<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let deadline = Instant::now().checked_add(Duration::from_secs(context.job.options.reduce_seconds));
        Self { context, deadline, round: 0, last_said: Mutex::new(Instant::now()) }
    }

    /// The answer takes the number of mutants that have just been tried.
    pub fn next_round(&mut self, total: usize) -> impl Fn(usize) + Sync {
        self.round += 1;
        let (this, start, done) = (&*self, Instant::now(), Mutex::new(0));
        move |more| {
            let (mut done, mut last_said) = (done.lock().unwrap(), this.last_said.lock().unwrap());
            *done += more;
            this.context.advance("reduce", *done, total);
            if last_said.elapsed() >= PAUSE && *done < total {
                *last_said = Instant::now();
                let allowed = this.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
                this.context.estimate(estimate(this.round, (*done, total), start.elapsed(), allowed));
            }
        }
    }
}

fn estimate(round: usize, (done, total): (usize, usize), spent: Duration, allowed: Option<Duration>) -> String {
    let left = spent.mul_f64((total - done) as f64 / done.max(1) as f64);
    let end = match allowed.filter(|&allowed| allowed < left) {
        Some(allowed) => format!("reduceSeconds ends it in {}", rounded(allowed)),
        None => format!("about {} left in it", rounded(left)),
    };
    format!("round {round}: {} of {}, {end}", number(done), count(total, "mutant"))
}

fn rounded(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{} s", seconds.max(1)),
        seconds => format!("{} min", (seconds + 30) / 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_extends_the_pace_so_far_up_to_the_limit() {
        let at = |done, allowed| estimate(2, (done, 4000), Duration::from_secs(20), Some(Duration::from_secs(allowed)));
        assert_eq!(at(1000, 900), "round 2: 1,000 of 4,000 mutants, about 60 s left in it");
        assert_eq!(at(100, 900), "round 2: 100 of 4,000 mutants, about 13 min left in it");
        assert_eq!(at(100, 30), "round 2: 100 of 4,000 mutants, reduceSeconds ends it in 30 s");
    }
}
