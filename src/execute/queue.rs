//! Who may use the machine when: jobs share its cores, and the runs of one job take turns.

use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use crate::jvm;

/// Tests may share a file or a port, so a run has the field to itself for this long. Only slow suites overlap.
const TIME_ALONE: Duration = Duration::from_millis(1500);
const LOOK_AGAIN: Duration = Duration::from_millis(25);

pub struct Cores {
    pub count: usize,
    busy: Mutex<usize>,
    freed: Condvar,
}

pub struct Core<'a>(&'a Cores);

impl Cores {
    pub fn of_machine() -> Self {
        let count = std::thread::available_parallelism().map_or(1, usize::from);
        Self { count, busy: Mutex::new(0), freed: Condvar::new() }
    }

    pub fn take(&self, cancel: &CancellationToken) -> anyhow::Result<Core<'_>> {
        let mut busy = self.busy.lock().unwrap();
        while *busy >= self.count {
            jvm::check(cancel)?;
            busy = self.freed.wait_timeout(busy, LOOK_AGAIN).unwrap().0;
        }
        *busy += 1;
        Ok(Core(self))
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        *self.0.busy.lock().unwrap() -= 1;
        self.0.freed.notify_one();
    }
}

#[derive(Default)]
pub struct RunQueue {
    places: Mutex<Vec<Place>>,
    moved: Condvar,
}

struct Place {
    number: usize,
    alone: bool,
    began: Option<Instant>,
    overlapped: bool,
}

/// A place in the queue, held until the run is over.
pub struct Ticket<'a> {
    queue: &'a RunQueue,
    number: usize,
}

impl RunQueue {
    /// A run that must be `alone` overlaps no other, however slow it is.
    pub fn join(&self, alone: bool) -> Ticket<'_> {
        let mut places = self.places.lock().unwrap();
        let number = places.last().map_or(0, |last| last.number + 1);
        places.push(Place { number, alone, began: None, overlapped: false });
        Ticket { queue: self, number }
    }
}

impl Ticket<'_> {
    pub fn wait<'c>(&self, cores: &'c Cores, cancel: &CancellationToken) -> anyhow::Result<Core<'c>> {
        let mut places = self.queue.places.lock().unwrap();
        loop {
            let position = self.position(&places);
            let admits = |ahead: &Place| !ahead.alone && ahead.began.is_some_and(|began| began.elapsed() > TIME_ALONE);
            if position == 0 || !places[position].alone && places[..position].iter().all(admits) {
                break;
            }
            jvm::check(cancel)?;
            places = self.queue.moved.wait_timeout(places, LOOK_AGAIN).unwrap().0;
        }
        drop(places);
        let core = cores.take(cancel)?;
        let mut places = self.queue.places.lock().unwrap();
        let position = self.position(&places);
        places[position].began = Some(Instant::now());
        places[..=position].iter_mut().for_each(|place| place.overlapped |= position > 0);
        Ok(core)
    }

    pub fn overlapped(&self) -> bool {
        let places = self.queue.places.lock().unwrap();
        places[self.position(&places)].overlapped
    }

    fn position(&self, places: &[Place]) -> usize {
        places.partition_point(|place| place.number < self.number)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.queue.places.lock().unwrap().retain(|place| place.number != self.number);
        self.queue.moved.notify_all();
    }
}
