//! The only code that changes the user's sources: apply, undo, and the previews of both.
//!
//! Rows move between files, so a change to several files must happen as one. `store` holds the originals and a record
//! of the change, and `swap` puts the files in place. Whatever is cut short goes back to the originals.

mod diff;
mod record;
mod regenerated;
mod replace;
mod store;
mod swap;
mod undo;

use std::path::PathBuf;

pub use diff::{check_lines, patch};
pub use regenerated::{Facts, Regeneration, TestFile};
pub use replace::apply;
pub use store::{Applied, history, modules_below};
pub use undo::{recover, undo, undo_in_module};

/// A file as it was read, and as it should be. None means that there is no such file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}
