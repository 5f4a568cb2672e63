//! From a run, an error or two plans to causes and verified fixes.
//!
//! Each file in `causes` describes one [`Cause`] and how it is recognised. `recognise` asks them in order, and gets
//! [`Finding`]s. An [`Analysis`] holds those beside the typed runs, and becomes a report last of all.

mod affected;
mod analyse;
mod analysis;
mod assumptions;
mod case;
mod catalogue_copy;
mod cause;
mod causes;
mod diff;
#[cfg(test)]
mod examples;
mod finding;
mod fixes;
mod grouping;
pub mod known_issues;
mod made_up;
mod manifest_error;
mod operators;
pub mod recognise;
mod recogniser;
mod reference;
mod remedy;
mod reported;
mod reporting;
mod schema_only;
mod summary;
mod sweep;
mod typed;
mod typed_run;
mod why;

pub use analyse::{analyse, analyse_as_assumed, analyse_knowing};
pub use analysis::{Analysis, Diagnosis};
pub use cause::Cause;
pub use diff::{PlanInputs, diff, second_plan};
pub use finding::{Finding, Weight};
pub use reference::{cause, causes, reference, similar_cause};
pub use reported::Reported;
pub use summary::{object_command, resource_word};
pub use sweep::{FirstDifference, Release, ReleaseOutcome, Sweep, compare_releases, releases, sweep};
pub use typed::Context;
pub use why::{unknown_places, why};
