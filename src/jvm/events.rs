//! What a runner says, decoded. The other side is `Events.java`.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, bail};
use ustr::{Ustr, ustr};

use super::record::Names;
use super::wire::Fields;
use super::{MeasuredClass, ProbeSet, ProbeTable};
use crate::model::TestId;
use crate::model::record::Record;

/// One run of one test, or of one row.
#[derive(Clone, Debug)]
pub struct Execution {
    pub row: Option<usize>,
    pub verdict: Verdict,
    /// The message of a failure. It may differ between equal verdicts.
    pub message: Box<str>,
    pub side_effect: Option<SideEffect>,
    pub probes: ProbeSet,
    /// One, or one for each row of a theory. None without instrumentation, or if the test did too much to record.
    pub records: Box<[Arc<Record>]>,
    pub statics: Statics,
    pub millis: u32,
}

/// What a test did with state that outlasts it.
#[derive(Clone, Debug, Default)]
pub struct Statics {
    pub writes: Box<[Write]>,
    /// Only the fields of the tests' own classes. Probes show who reads the others.
    pub reads: Box<[Ustr]>,
    /// The methods that static initialisers of the tests have called since the last test, as `a/b/C.method`.
    pub initialiser_calls: Box<[Ustr]>,
}

/// A static field that a test has changed, or whose objects it has.
#[derive(Clone, Copy, Debug)]
pub struct Write {
    /// Such as `a/b/C.field`.
    pub field: Ustr,
    pub was_null: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed,
    Skipped,
    /// With the name of the exception's class.
    Failed(Box<str>),
    Hung,
    EndedJvm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideEffect {
    LeftThreads,
    FloodedOutput,
    TamperedWithOutput,
    ReadInput,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Passed => f.write_str("passed"),
            Self::Skipped => f.write_str("was skipped"),
            Self::Failed(exception) => write!(f, "threw {exception}"),
            Self::Hung => f.write_str("hung"),
            Self::EndedJvm => f.write_str("ended the JVM"),
        }
    }
}

impl fmt::Display for SideEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LeftThreads => "left a thread running",
            Self::FloodedOutput => "printed more than 4 MB",
            Self::TamperedWithOutput => "closed or replaced System.out or System.err",
            Self::ReadInput => "read from System.in",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    #[default]
    Starting,
    Ready,
    Deadlocked,
    /// It asks to be replaced.
    OutOfMemory,
    Done,
}

/// All that one JVM has said so far.
#[derive(Default)]
pub(super) struct Log {
    pub phase: Phase,
    pub steps_begun: usize,
    pub step_class: Option<Arc<str>>,
    pub in_flight: Option<(TestId, Option<usize>)>,
    pub executions: Vec<(TestId, Execution)>,
    pub shared: Vec<ProbeSet>,
    pub wants_overlay: Vec<String>,
    /// The job's number for each of this JVM's probes.
    numbering: Vec<u32>,
    sets: Vec<ProbeSet>,
    names: Names,
    /// Of the test in flight.
    records: Vec<Arc<Record>>,
}

impl Log {
    /// Takes the complete events from the start of `bytes`, and says how many bytes they filled.
    pub fn read(&mut self, bytes: &[u8], table: &mut ProbeTable) -> anyhow::Result<usize> {
        let mut rest = Fields(bytes);
        while let Some(mut event) = rest.message() {
            self.take(&mut event, table)?;
        }
        Ok(bytes.len() - rest.0.len())
    }

    fn take(&mut self, event: &mut Fields<'_>, table: &mut ProbeTable) -> anyhow::Result<()> {
        match event.text()? {
            "ready" => self.phase = Phase::Ready,
            "instrumented" => table.add(event.text()?, measured_class(event)?),
            "class in use" => {
                let (first, class) = table.class(event.text()?).context("probes of an unknown class")?;
                self.numbering.extend((*first..).take(class.probes.len()));
            }
            "probe set" => {
                let renumber = |probe| self.numbering.get(probe as usize).copied().context("an unknown probe");
                let probes = event.list(|event| renumber(event.number()?))?;
                self.sets.push(table.set_of(probes));
            }
            "step" => {
                self.steps_begun += 1;
                self.step_class = Some(event.text()?.into());
            }
            "test started" => {
                let class = event.text()?;
                let last = self.executions.last().map(|(id, _)| &id.class).filter(|last| ***last == *class);
                let id = TestId { class: last.cloned().unwrap_or_else(|| class.into()), method: event.text()?.into() };
                self.in_flight = Some((id, usize::try_from(event.number()? as i32).ok()));
            }
            "test ended" => self.end_test(event)?,
            "shared probes" => self.shared.push(self.set(event)?),
            "deadlock" => self.phase = Phase::Deadlocked,
            "out of memory" => self.phase = Phase::OutOfMemory,
            "done" => self.phase = Phase::Done,
            "wants overlay" => self.wants_overlay.push(event.text()?.into()),
            "names" => event.list(Fields::text)?.into_iter().for_each(|name| self.names.add(name)),
            "record" => self.records = table.records.read(event, &mut self.names)?,
            "not instrumented" => {
                _ = table.not_instrumented.insert(event.text()?.replace('/', "."), event.text()?.into())
            }
            kind => bail!("an event of unknown kind {kind}"),
        }
        Ok(())
    }

    fn end_test(&mut self, event: &mut Fields<'_>) -> anyhow::Result<()> {
        let (outcome, side_effect, probes, millis) = (event.text()?, event.text()?, self.set(event)?, event.number()?);
        let write = |text: &str| Write { field: ustr(text.trim_end_matches('!')), was_null: text.ends_with('!') };
        let method = |site: &str| ustr(&site.split('.').skip(1).take(2).collect::<Vec<_>>().join("."));
        let statics = Statics {
            writes: event.list(|event| event.text().map(write))?.into(),
            reads: event.list(|event| event.text().map(ustr))?.into(),
            initialiser_calls: event.list(|event| event.text().map(method))?.into(),
        };
        let (exception, message) = (event.text()?, event.text()?.into());
        let verdict = match outcome {
            "passed" => Verdict::Passed,
            "skipped" => Verdict::Skipped,
            _ => Verdict::Failed(exception.into()),
        };
        let side_effect = match side_effect {
            "left threads" => Some(SideEffect::LeftThreads),
            "flooded output" => Some(SideEffect::FloodedOutput),
            "tampered with output" => Some(SideEffect::TamperedWithOutput),
            "read input" => Some(SideEffect::ReadInput),
            _ => None,
        };
        let records = std::mem::take(&mut self.records).into();
        // A runner that runs tests in parallel ends more than one at a time. Those it hides count as not run.
        if let Some((id, row)) = self.in_flight.take() {
            self.executions
                .push((id, Execution { row, verdict, message, side_effect, probes, records, statics, millis }));
        }
        Ok(())
    }

    fn set(&self, event: &mut Fields<'_>) -> anyhow::Result<ProbeSet> {
        self.sets.get(event.number()? as usize).cloned().context("an unknown set of probes")
    }
}

fn measured_class(event: &mut Fields<'_>) -> anyhow::Result<MeasuredClass> {
    Ok(MeasuredClass {
        vm_name: event.text()?.into(),
        original: event.bytes()?.into(),
        instrumented: event.bytes()?.into(),
        source_file: event.text()?.into(),
        probes: event.list(|event| Ok((event.text()?.into(), event.number()?)))?,
    })
}

#[cfg(test)]
mod tests {
    use super::super::wire::Message;
    use super::*;

    /// A class with two probes, and one row that hits the second and fails.
    fn stream() -> Vec<u8> {
        let event =
            |kind, fill: &dyn Fn(&mut Message) -> &mut Message| fill(Message::new().text(kind)).finish().to_vec();
        [
            event("ready", &|event| event),
            event("step", &|event| event.text("a.T")),
            event("test started", &|event| event.text("a.T").text("prüft").number(3)),
            event("instrumented", &|event| {
                let class = event.text("k").text("a/C").bytes(b"old").bytes(b"new").text("C.java");
                class.number(2).text("f").number(7).text("g").number(9)
            }),
            event("class in use", &|event| event.text("k")),
            event("probe set", &|event| event.number(1).number(1)),
            event("test ended", &|event| {
                event
                    .text("failed")
                    .text("read input")
                    .number(0)
                    .number(12)
                    .texts(&["a/C.f!"])
                    .number(0)
                    .number(0)
                    .text("E")
                    .text("why")
            }),
            event("shared probes", &|event| event.number(0)),
            event("done", &|event| event),
        ]
        .concat()
    }

    #[test]
    fn a_stream_reads_the_same_wherever_it_is_cut() {
        let bytes = stream();
        for cut in 0..=bytes.len() {
            let (mut log, mut table) = (Log::default(), ProbeTable::default());
            let used = log.read(&bytes[..cut], &mut table).unwrap();
            assert_eq!(log.phase == Phase::Done, cut == bytes.len());
            assert_eq!(used + log.read(&bytes[used..], &mut table).unwrap(), bytes.len());
            let [(id, execution)] = &log.executions[..] else { panic!("one execution") };
            assert_eq!((id.to_string().as_str(), execution.row), ("a.T#prüft", Some(3)));
            assert_eq!(
                (&execution.verdict, execution.side_effect),
                (&Verdict::Failed("E".into()), Some(SideEffect::ReadInput))
            );
            let (_, method, line) = table.locate(execution.probes[0]);
            assert_eq!((&**method, line), ("g", 9));
        }
    }

    #[test]
    fn a_damaged_stream_is_an_error_or_yields_only_known_probes() {
        let mut random = fastrand::Rng::with_seed(8);
        let mut errors = 0;
        for _ in 0..20_000 {
            let mut bytes = stream();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..bytes.len());
                match random.u8(..4) {
                    0 => bytes[at] = random.u8(..12),
                    1 => bytes[at] = random.u8(..),
                    2 => _ = bytes.remove(at),
                    _ => bytes.extend_from_within(..at),
                }
            }
            let (mut log, mut table) = (Log::default(), ProbeTable::default());
            errors += usize::from(log.read(&bytes, &mut table).is_err());
            for &probe in log.executions.iter().flat_map(|(_, execution)| execution.probes.iter()) {
                assert!((probe as usize) < table.probe_count());
                table.locate(probe);
            }
        }
        assert!(errors > 1000, "the damage reached the decoder only {errors} times");
    }
}
