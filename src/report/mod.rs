//! The report that cu2pt writes: the summary, the JSON, and the page.

mod assemble;
mod files;
mod lookup;
mod model;
mod page;
mod reason;
mod reduction;
mod reported_name;
mod summary;
mod witness;

pub use assemble::Facts;
pub use lookup::{Meant, Original};
pub use model::{GroupEntry, Measured, OriginalFile, Outcomes, Place, Report, RewrittenFile, Summary, TestEntry};
pub use reason::{Cause, Reason, why_kept};
pub use reduction::{DroppedTest, KeptTest, MutantEntry, Reduction, ReductionSummary};
pub use reported_name::ReportedName;
pub use witness::{Witness, WitnessKind};
