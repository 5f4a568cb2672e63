//! What goes into an analysis and what comes out of it, as plain data. The `morphscope` crate re-exports these types,
//! and their JSON is what users rely on.
//!
//! A report is an output. It is built last, and no crate reads a decision back out of its sentences, paths or ids.

#![warn(missing_docs)]

mod evidence;
mod finding;
mod mask;
mod options;
mod outcome;
pub mod redaction;
mod report;
mod resource;
mod scenario;
mod why;

pub use evidence::{Assumption, AssumptionOutcome, ChosenRelease, InputProblem, Missing};
pub use finding::{Certainty, Finding, Fix, Location, Owner};
pub use mask::Mask;
pub use options::Options;
pub use outcome::{NextPlan, Outcome};
pub use report::Report;
pub use resource::{Action, ClusterChange, Difference, FieldOwners, Planned, ResourceReport, StageReport, Values};
pub use scenario::{Input, Provenance, Role, Scenario};
pub use why::{PlannedAs, Why, WhyLink};

/// A struct literal for this crate's types. They are `#[non_exhaustive]`, so that they can grow without breaking users'
/// programs, and Rust then allows no literal in another crate. Without `..base`, the other fields have their defaults.
#[macro_export]
macro_rules! build {
    (@value $value:expr $(, $field:ident)?) => {
        $value
    };
    ($type:ty { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        $crate::build!($type { $($field $(: $value)?,)* ..<$type>::default() })
    };
    ($type:ty { $($field:ident $(: $value:expr)?,)* ..$base:expr }) => {{
        let mut built: $type = $base;
        $(built.$field = $crate::build!(@value $($value,)? $field);)*
        built
    }};
}
