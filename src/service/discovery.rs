//! How callers find the helper that belongs to their binary.
//!
//! A helper holds a file lock for as long as it lives, and the system frees that lock however the helper ends. An
//! address counts only while the lock is held, so a stale file never sends a job to whoever has the port now.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{MAIN_SEPARATOR, PathBuf};

use serde::{Deserialize, Serialize};

use super::Home;
use crate::support::files::{self, Readers};
use crate::support::platform;

const HELPERS: &str = "helpers";
const LARGEST_KEPT_LOG: u64 = 1 << 20;

/// Where a helper listens, and the token that it asks for. It has no `Debug`, to keep the token out of logs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Address {
    pub port: u16,
    pub token: String,
    pub log: PathBuf,
}

/// The folder of one binary's helper. Other versions have their own, so they never meet. So have callers with other
/// limits, which a helper inherits from whoever starts it and passes on to every job.
#[derive(Clone)]
pub struct Slot(PathBuf);

impl Slot {
    pub fn of_this_binary(home: &Home) -> anyhow::Result<Self> {
        let binary = fs::metadata(std::env::current_exe()?)?;
        let inherited = format!("{} {:?}", platform::inherited_limits(), std::thread::available_parallelism().ok());
        let identity = blake3::hash(format!("{} {:?} {inherited}", binary.len(), binary.modified()?).as_bytes());
        home.private_folder(HELPERS)?;
        let name = format!("{HELPERS}{MAIN_SEPARATOR}{}-{}", env!("CARGO_PKG_VERSION"), &identity.to_hex()[..12]);
        Ok(Self(home.private_folder(&name)?))
    }

    pub fn all(home: &Home) -> anyhow::Result<Vec<Self>> {
        let entries = fs::read_dir(home.private_folder(HELPERS)?)?;
        Ok(entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).map(Self).collect())
    }

    /// The address of the helper, if one is running and ready.
    pub fn address(&self) -> io::Result<Option<Address>> {
        if !self.is_occupied()? {
            return Ok(None);
        }
        Ok(fs::read(self.address_file()).ok().and_then(|json| serde_json::from_slice(&json).ok()))
    }

    pub fn is_occupied(&self) -> io::Result<bool> {
        Ok(!acquired(self.lock_file("helper.lock")?.try_lock_shared())?)
    }

    /// Takes the slot for as long as the returned file is open, unless another helper has it.
    pub fn occupy(&self) -> io::Result<Option<File>> {
        let lock = self.lock_file("helper.lock")?;
        if !acquired(lock.try_lock())? {
            return Ok(None);
        }
        self.withdraw();
        Ok(Some(lock))
    }

    /// Waits until no other caller is starting a helper, and keeps them waiting while the returned file is open.
    pub fn take_turn_to_start(&self) -> io::Result<File> {
        let lock = self.lock_file("start.lock")?;
        lock.lock()?;
        Ok(lock)
    }

    pub fn publish(&self, address: &Address) -> anyhow::Result<()> {
        files::replace(&self.address_file(), Readers::Owner, |out| Ok(serde_json::to_writer(out, address)?))
    }

    pub fn is_published(&self) -> bool {
        self.address_file().exists()
    }

    pub fn withdraw(&self) {
        // Usually there is none, and one that stays behind is never believed.
        let _ = fs::remove_file(self.address_file());
    }

    pub fn log(&self) -> PathBuf {
        self.0.join("helper.log")
    }

    /// The log of earlier helpers stays, since it says why they ended, until it grows large.
    pub fn open_log(&self) -> io::Result<File> {
        if fs::metadata(self.log()).is_ok_and(|log| log.len() > LARGEST_KEPT_LOG) {
            fs::remove_file(self.log())?;
        }
        File::options().create(true).append(true).open(self.log())
    }

    fn address_file(&self) -> PathBuf {
        self.0.join("helper.json")
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        File::options().create(true).truncate(false).write(true).open(self.0.join(name))
    }
}

fn acquired(attempt: Result<(), TryLockError>) -> io::Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
