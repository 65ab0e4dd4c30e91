//! What outlives a job: warm JVMs, and the share of the machine's cores.

use std::path::{Path, PathBuf};

use super::queue::Cores;
use crate::jvm::ToolPool;

pub struct Machine {
    pub tools: ToolPool,
    pub cores: Cores,
    /// Holds the extensions for Maven and Gradle.
    pub home: PathBuf,
}

impl Machine {
    /// `home` is the helper's own folder, which holds the compiled shim.
    pub fn new(home: &Path) -> Self {
        Self { tools: ToolPool::new(home), cores: Cores::of_machine(), home: home.to_owned() }
    }
}
