//! Apply, undo and the patch, on a real disk and with real kills.

mod crashes;
mod module;
mod patches;
mod promises;
mod regenerating;
#[cfg(unix)]
mod unix;
