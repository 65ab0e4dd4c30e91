//! Turns the steps that a test took into its record. The other side is `Recording.java`.

mod assertions;
mod checks;
mod exempt;
mod replay;
mod site;
mod values;

use std::hash::Hash;
use std::sync::Arc;

use anyhow::Context;
use rustc_hash::FxHashSet;
use ustr::{Ustr, ustr};

use self::replay::{End, Replay};
use self::site::Site;
use self::values::{Seen, read_thrown};
use super::wire::Fields;
use crate::model::record::{Call, Check, Record};

#[derive(Clone, Copy)]
enum Entry {
    Step,
    Returned,
    Finished,
    Threw,
}

const ENTRIES: [Entry; 4] = [Entry::Step, Entry::Returned, Entry::Finished, Entry::Threw];

/// The names that one JVM has numbered.
#[derive(Default)]
pub struct Names {
    texts: Vec<Ustr>,
    sites: Vec<Option<Site>>,
}

/// Equal records and equal parts share their memory, across tests and across runs.
#[derive(Default)]
pub struct RecordStore {
    calls: FxHashSet<Arc<Call>>,
    checks: FxHashSet<Arc<[Check]>>,
    records: FxHashSet<Arc<Record>>,
}

impl Names {
    pub fn add(&mut self, name: &str) {
        self.texts.push(ustr(name));
        self.sites.push(None);
    }

    fn site(&mut self, number: u32) -> anyhow::Result<Site> {
        let site = self.sites.get_mut(number as usize).context("an unknown step")?;
        Ok(*match site {
            Some(site) => site,
            None => site.insert(Site::parse(&self.texts[number as usize])?),
        })
    }
}

impl RecordStore {
    /// The record of one test, or one for each row of a theory.
    pub fn read(&mut self, fields: &mut Fields<'_>, names: &mut Names) -> anyhow::Result<Vec<Arc<Record>>> {
        let (mut replay, mut records, mut is_theory, mut thrown) = (Replay::default(), Vec::new(), false, None);
        while !fields.0.is_empty() {
            let entry = *ENTRIES.get(fields.number()? as usize).context("an unknown entry in a record")?;
            let number = fields.number()?;
            match entry {
                Entry::Step => {
                    let site = names.site(number)?;
                    if matches!(site, Site::Row) && std::mem::replace(&mut is_theory, true) {
                        records.push(self.share(replay.take_record()));
                    }
                    let operand = |fields: &mut Fields<'_>| Ok((fields.number()?, Seen::read(fields, &names.texts)?));
                    replay.step(site, fields.list(operand)?);
                }
                Entry::Returned => {
                    let origin = fields.number()?;
                    replay.end(number, End::Returned(Seen::read(fields, &names.texts)?, origin));
                }
                Entry::Finished => replay.end(number, End::Finished),
                Entry::Threw => {
                    thrown = read_thrown(fields, &names.texts)?.map(Arc::new).or(thrown);
                    replay.end(number, End::Threw(thrown.clone().context("an unknown exception")?));
                }
            }
        }
        records.push(self.share(replay.take_record()));
        records.shrink_to_fit();
        Ok(records)
    }

    fn share(&mut self, (calls, checks): (Vec<Call>, Vec<Check>)) -> Arc<Record> {
        let calls = calls.into_iter().map(|call| shared(&mut self.calls, Arc::new(call))).collect();
        let checks = shared(&mut self.checks, checks.into());
        shared(&mut self.records, Arc::new(Record { calls, checks, is_complete: true }))
    }
}

fn shared<T: Eq + Hash + ?Sized>(known: &mut FxHashSet<Arc<T>>, value: Arc<T>) -> Arc<T> {
    known.get(&value).cloned().unwrap_or_else(|| {
        known.insert(Arc::clone(&value));
        value
    })
}
