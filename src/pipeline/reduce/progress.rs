//! Says every few seconds how far a round of mutants has come, and how long it may still take.

use std::time::{Duration, Instant};

use crate::execute::context::Context;
use crate::execute::progress::{Meter, rounded};
use crate::support::wording::{count, number};

/// Which mutants the next round tries depends on this one, so the estimate is for a round.
pub struct Estimates<'a> {
    context: &'a Context<'a>,
    pub deadline: Option<Instant>,
    round: usize,
}

impl<'a> Estimates<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let deadline = Instant::now().checked_add(Duration::from_secs(context.job.options.reduce_seconds));
        Self { context, deadline, round: 0 }
    }

    /// The answer takes the number of mutants that have just been tried.
    pub fn next_round(&mut self, total: usize) -> impl Fn(usize) + Sync {
        self.round += 1;
        let (this, meter) = (&*self, Meter::new(self.context, "reduce", total));
        move |more| {
            meter.add_with(more, |done, left| {
                let allowed = this.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
                estimate(this.round, (done, total), left, allowed)
            });
        }
    }
}

fn estimate(round: usize, (done, total): (usize, usize), left: Duration, allowed: Option<Duration>) -> String {
    let end = match allowed.filter(|&allowed| allowed < left) {
        Some(allowed) => format!("reduceSeconds ends it in {}", rounded(allowed)),
        None => format!("about {} left in it", rounded(left)),
    };
    format!("round {round}: {} of {}, {end}", number(done), count(total, "mutant"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_ends_at_the_limit() {
        let at = |allowed| estimate(2, (1000, 4000), Duration::from_secs(60), Some(Duration::from_secs(allowed)));
        assert_eq!(at(900), "round 2: 1,000 of 4,000 mutants, about 60 s left in it");
        assert_eq!(at(30), "round 2: 1,000 of 4,000 mutants, reduceSeconds ends it in 30 s");
    }
}
