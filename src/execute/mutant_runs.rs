//! Runs tests against mutants on all cores, each JVM in a copy of the working folder, and replaces the JVMs that
//! mutants ruin.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::context::Context;
use super::test_jvm::{EVOSUITE, TestJvm};
use super::working_copy::WorkingCopy;
use crate::jvm::{ClassPath, Launch, MutantRunner, MutatedClasses, Part, Stop, Tools};
use crate::model::TestId;
use crate::reduce::{Kill, Trial};

/// Each has a JVM and a copy of the working folder.
const MOST_WORKERS: usize = 8;
const TESTS_IN_A_REQUEST: usize = 500;
const MUTANTS_IN_A_REQUEST: usize = 16;
const MOST_CRASHES_FOR_A_MUTANT: usize = 2;

/// Mutated methods are long. Each test is called often, but is not worth compiling or a class of its own to call it.
const FLAGS: [&str; 6] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:TieredStopAtLevel=1",
    "-XX:-DontCompileHugeMethods",
    "-XX:ReservedCodeCacheSize=240m",
    "-Dsun.reflect.inflationThreshold=2147483647",
    "-Djdk.reflect.useNativeAccessorOnly=true",
];

/// Without a limit, a mutant that fills the heap would take a quarter of the machine's memory.
const HEAP: &str = "-Xmx1g";

pub struct MutantRuns<'a> {
    session: Session<'a>,
    workers: Vec<Worker>,
}

struct Session<'a> {
    context: &'a Context<'a>,
    jvm: &'a TestJvm<'a>,
    mutated: &'a MutatedClasses,
    runner_jar: PathBuf,
    /// Its loader reads class files itself, so the mutated ones must come first on the class path.
    has_evosuite: bool,
    test_classes: PathBuf,
    tests: Vec<TestId>,
    /// The caller's number of each test, and the way back.
    numbers: Vec<usize>,
    indexes: FxHashMap<usize, usize>,
}

struct Worker {
    copy: Arc<WorkingCopy>,
    /// By the version of the mutated classes.
    runners: HashMap<usize, MutantRunner>,
}

impl<'a> MutantRuns<'a> {
    pub fn new(
        context: &'a Context<'a>,
        jvm: &'a TestJvm<'a>,
        mutated: &'a MutatedClasses,
        tools: Tools<'_>,
        scratch: &Path,
    ) -> anyhow::Result<Self> {
        let worker = |number: usize| -> anyhow::Result<_> {
            let copy = Arc::new(WorkingCopy::make(context, scratch.join(format!("worker-{number}")))?);
            Ok(Worker { copy, runners: HashMap::new() })
        };
        let session = Session {
            context,
            jvm,
            mutated,
            runner_jar: tools.jvm.shim.part(Part::MutantRun, &[], tools)?,
            has_evosuite: ClassPath::open(&context.job.project.test_jvm.classpath).holder_of(EVOSUITE).is_some(),
            test_classes: PathBuf::new(),
            tests: Vec::new(),
            numbers: Vec::new(),
            indexes: FxHashMap::default(),
        };
        Ok(Self { session, workers: (0..context.machine.cores.count.min(MOST_WORKERS)).map(worker).try_collect()? })
    }

    /// From now on, these are the tests, each with the caller's number for it.
    pub fn use_tests(&mut self, classes: &Path, tests: &[(usize, TestId)]) -> anyhow::Result<()> {
        let session = &mut self.session;
        session.test_classes = classes.to_owned();
        (session.numbers, session.tests) = tests.iter().cloned().unzip();
        session.indexes = session.numbers.iter().copied().zip(0..).collect();
        self.workers.iter_mut().try_for_each(Worker::start_afresh)
    }

    /// The sites of mutants that each test reaches. None for a test that does not pass twice among the mutants.
    pub fn reached(&mut self, tests: &[usize]) -> anyhow::Result<Vec<Option<Vec<u32>>>> {
        let tests = tests.iter().map(|number| self.session.indexes[number]).collect_vec();
        let batches = tests.chunks(TESTS_IN_A_REQUEST).collect_vec();
        let results = self.share_out(&batches, |worker, session, batch| worker.reached(session, batch))?;
        Ok(results.into_iter().flatten().collect())
    }

    /// `trial` takes an index into `mutants`, and so does `on_done`. The answer has none for a mutant that was not
    /// done by the deadline.
    pub fn try_mutants(
        &mut self,
        mutants: &[usize],
        trial: &(dyn Fn(usize) -> Trial + Sync),
        deadline: Option<Instant>,
        on_done: &(dyn Fn(usize) + Sync),
    ) -> anyhow::Result<Vec<Option<Vec<Kill>>>> {
        let version = |index: &usize| self.session.mutated.mutants[mutants[*index]].version;
        let order = (0..mutants.len()).sorted_by_key(version).collect_vec();
        let batches = order.chunk_by(|a, b| version(a) == version(b)).flat_map(|it| it.chunks(MUTANTS_IN_A_REQUEST));
        let results = self.share_out(&batches.collect_vec(), |worker, session, batch| {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(vec![None; batch.len()]);
            }
            let trials = batch.iter().map(|&index| (mutants[index], trial(index))).collect();
            worker.try_mutants(session, trials, deadline).inspect(|_| on_done(batch.len()))
        })?;
        let by_index = order.into_iter().zip(results.into_iter().flatten()).sorted_by_key(|(index, _)| *index);
        Ok(by_index.map(|(_, kills)| kills).collect())
    }

    /// The results are in the order of the batches, whichever worker took each.
    fn share_out<T: Send>(
        &mut self,
        batches: &[&[usize]],
        work: impl Fn(&mut Worker, &Session<'_>, &[usize]) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<Vec<T>> {
        let (queue, session) = (Mutex::new(batches.iter().enumerate()), &self.session);
        let drain = |worker: &mut Worker| -> anyhow::Result<Vec<(usize, T)>> {
            let _core = session.context.machine.cores.take(session.context.cancel)?;
            let next = || queue.lock().unwrap().next();
            let results = std::iter::from_fn(next).map(|(number, batch)| Ok((number, work(worker, session, batch)?)));
            results.collect::<anyhow::Result<_>>().inspect_err(|_| queue.lock().unwrap().by_ref().for_each(drop))
        };
        let results: Vec<_> = std::thread::scope(|scope| {
            let workers = self.workers.iter_mut().take(batches.len());
            let threads = workers.map(|worker| scope.spawn(|| drain(worker))).collect_vec();
            threads.into_iter().map(|thread| thread.join().expect("a worker does not panic")).flatten_ok().try_collect()
        })?;
        Ok(results.into_iter().sorted_by_key(|(number, _)| *number).map(|(_, result)| result).collect())
    }
}

impl Session<'_> {
    fn launch(&self, version: usize) -> anyhow::Result<Launch> {
        let mut first = if self.has_evosuite { self.mutated.folders(version) } else { Vec::new() };
        first.push(self.runner_jar.clone());
        let mut launch = self.jvm.launch_with(&self.test_classes, &first)?;
        let sizes_heap = |text: &String| ["-Xmx", "-Xms", "RAM", "HeapSize"].iter().any(|flag| text.contains(flag));
        let options = launch.environment.iter().filter(|(name, _)| name.contains("JAVA")).map(|(_, value)| value);
        let heap =
            (!launch.arguments.iter().filter(|it| it.starts_with("-X")).chain(options).any(sizes_heap)).then_some(HEAP);
        launch.arguments.splice(..0, FLAGS.into_iter().chain(heap).map(String::from));
        Ok(launch)
    }
}

impl Worker {
    fn start_afresh(&mut self) -> anyhow::Result<()> {
        self.runners.clear();
        self.copy.restore()
    }

    fn runner(&mut self, session: &Session<'_>, version: usize) -> anyhow::Result<&mut MutantRunner> {
        Ok(match self.runners.entry(version) {
            Entry::Occupied(running) => running.into_mut(),
            Entry::Vacant(place) => {
                let mut launch = session.launch(version)?;
                self.copy.confine(&mut launch);
                place.insert(MutantRunner::start(&launch, session.mutated, version, &session.tests)?)
            }
        })
    }

    fn reached(&mut self, session: &Session<'_>, tests: &[usize]) -> anyhow::Result<Vec<Option<Vec<u32>>>> {
        let (mut reached, mut from) = (vec![None; tests.len()], 0);
        while from < tests.len() {
            from += match self.runner(session, 0)?.find_reached(
                &tests[from..],
                &mut reached[from..],
                session.context.cancel,
            )? {
                None => break,
                Some(Stop::Crashed { trial, .. }) => trial + 1,
                Some(_) => 0,
            };
            self.start_afresh()?;
        }
        Ok(reached)
    }

    /// All the mutants are of one version.
    fn try_mutants(
        &mut self,
        session: &Session<'_>,
        trials: Vec<(usize, Trial)>,
        deadline: Option<Instant>,
    ) -> anyhow::Result<Vec<Option<Vec<Kill>>>> {
        let mut trials =
            trials.into_iter().map(|(mutant, trial)| (&session.mutated.mutants[mutant], trial)).collect_vec();
        trials.iter_mut().flat_map(|(_, trial)| &mut trial.tests).for_each(|test| *test = session.indexes[test]);
        let wanted = trials.iter().map(|(_, trial)| trial.kills_wanted).collect_vec();
        let (mut kills, mut crashes, mut from) = (vec![Vec::new(); trials.len()], vec![0; trials.len()], 0);
        while from < trials.len() {
            let runner = self.runner(session, trials[0].0.version)?;
            let stop = runner.try_mutants(&trials[from..], &mut kills[from..], deadline, session.context.cancel)?;
            let (trial, position) = match stop {
                None => {
                    from = trials.len();
                    break;
                }
                Some(Stop::OutOfTime) => {
                    self.runners.clear();
                    break;
                }
                Some(Stop::Spoiled { trial, position }) => (from + trial, position),
                Some(Stop::Crashed { trial, position, in_mutant }) => {
                    let trial = from + trial;
                    if in_mutant {
                        kills[trial]
                            .extend(trials[trial].1.tests.get(position).map(|&test| Kill { test, by_timeout: true }));
                        crashes[trial] += 1;
                    }
                    (trial, if crashes[trial] < MOST_CRASHES_FOR_A_MUTANT { position + 1 } else { usize::MAX })
                }
            };
            let (mutant, rest) = &mut trials[trial];
            session
                .context
                .detail(format!("{stop:?} for \"{}\" in {}:{}", mutant.description, mutant.class, mutant.line));
            rest.tests.drain(..position.min(rest.tests.len()));
            rest.kills_wanted =
                wanted[trial].saturating_sub(kills[trial].iter().filter(|kill| !kill.by_timeout).count());
            from = trial;
            self.start_afresh()?;
        }
        kills.iter_mut().flatten().for_each(|kill| kill.test = session.numbers[kill.test]);
        Ok(kills.into_iter().enumerate().map(|(trial, kills)| (trial < from).then_some(kills)).collect())
    }
}
