//! Whether a suite spends its time in code that the JVM's optimising compiler would speed up.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::jvm::{Execution, Jit};
use crate::model::TestId;

/// What JUnit itself may take of a run, with room for a busy machine.
const TIME_TO_START: Duration = Duration::from_secs(1);
const TIME_FOR_EACH_TEST: Duration = Duration::from_micros(200);
/// In less time, the optimising compiler does not make up for its profiles.
const SLOW_TEST: Duration = Duration::from_millis(300);

/// A suite counts as light until one of its runs falls behind, or has a slow test.
#[derive(Default)]
pub struct Pace {
    is_heavy: AtomicBool,
}

impl Pace {
    pub fn jit(&self) -> Jit {
        if self.is_heavy.load(Ordering::Relaxed) { Jit::Optimising } else { Jit::Plain }
    }

    /// Starts the clock for one run. The result must hear often which further tests have run.
    pub fn watch(&self) -> impl Fn(&[(TestId, Execution)]) {
        let (began, done) = (Instant::now(), Cell::new(0));
        move |news| {
            done.set(done.get() + news.len());
            self.note(began.elapsed(), done.get(), slowest(news));
        }
    }

    fn note(&self, elapsed: Duration, tests: usize, slowest: Duration) {
        let is_behind = elapsed > TIME_TO_START + TIME_FOR_EACH_TEST * tests as u32;
        self.is_heavy.fetch_or(is_behind || slowest > SLOW_TEST, Ordering::Relaxed);
    }
}

pub fn slowest(executions: &[(TestId, Execution)]) -> Duration {
    Duration::from_millis(executions.iter().map(|(_, execution)| execution.millis).max().unwrap_or(0).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each note is the run's seconds, its tests so far, and the milliseconds of the slowest.
    fn after(notes: &[(u64, usize, u64)]) -> Jit {
        let pace = Pace::default();
        for &(seconds, tests, slowest) in notes {
            pace.note(Duration::from_secs(seconds), tests, Duration::from_millis(slowest));
        }
        pace.jit()
    }

    #[test]
    fn only_a_suite_of_quick_tests_is_light() {
        assert_eq!(after(&[(3, 25_000, 50)]), Jit::Plain);
        assert_eq!(after(&[(3, 25_000, 500)]), Jit::Optimising);
        assert_eq!(after(&[(3, 100, 50), (4, 25_000, 50)]), Jit::Optimising);
    }
}
