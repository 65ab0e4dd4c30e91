//! The folder in which cu2pt keeps what belongs to no project.

use std::path::{self, Path, PathBuf};

use crate::model::Failure;
use crate::support::platform;

/// Everything in it can be made again, so deleting it is safe.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub const VARIABLE: &str = "CU2PT_HOME";

    pub fn locate() -> anyhow::Result<Self> {
        let chosen = std::env::var_os(Self::VARIABLE).filter(|value| !value.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("cu2pt"))).ok_or_else(|| {
            Failure::new("This account has no home folder.", "Set CU2PT_HOME to a folder that cu2pt may write to.")
        })?;
        Ok(Self(path::absolute(folder)?))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Holds what is compiled on first use: the shim, and the extensions for Maven and Gradle.
    pub fn engine_folder(&self) -> anyhow::Result<PathBuf> {
        self.private_folder("engine")
    }

    /// A subfolder that only the owner can enter, since what is in it is run or trusted.
    pub fn private_folder(&self, name: &str) -> anyhow::Result<PathBuf> {
        let folder = self.0.join(name);
        platform::create_private_dir(&folder).map_err(|error| {
            Failure::new(
                format!("cu2pt cannot use its folder {}: {error}.", folder.display()),
                "Set CU2PT_HOME to a folder that you own and may write to.",
            )
        })?;
        Ok(folder)
    }
}
