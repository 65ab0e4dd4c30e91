//! Whether a suite spends its time in code that the JVM's optimising compiler would speed up.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::jvm::Jit;

/// What JUnit itself may take of a run, with room for a busy machine.
const TIME_TO_START: Duration = Duration::from_secs(1);
const TIME_FOR_EACH_TEST: Duration = Duration::from_micros(200);

/// A suite counts as light until one of its runs falls behind.
#[derive(Default)]
pub struct Pace {
    is_heavy: AtomicBool,
}

impl Pace {
    pub fn jit(&self) -> Jit {
        if self.is_heavy.load(Ordering::Relaxed) { Jit::Optimising } else { Jit::Plain }
    }

    /// Starts the clock for one run. The result must hear often how many more tests have run.
    pub fn watch(&self) -> impl Fn(usize) {
        let (began, done) = (Instant::now(), Cell::new(0));
        move |more| {
            done.set(done.get() + more);
            self.note(began.elapsed(), done.get());
        }
    }

    fn note(&self, elapsed: Duration, tests: usize) {
        self.is_heavy.fetch_or(elapsed > TIME_TO_START + TIME_FOR_EACH_TEST * tests as u32, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_quick_tests_are_light_and_one_slow_test_is_heavy_for_good() {
        let pace = Pace::default();
        pace.note(Duration::from_secs(3), 25_000);
        assert_eq!(pace.jit(), Jit::Plain);
        pace.note(Duration::from_secs(3), 100);
        pace.note(Duration::from_secs(4), 25_000);
        assert_eq!(pace.jit(), Jit::Optimising);
    }
}
