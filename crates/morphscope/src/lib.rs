//! Replays a Terraform run of a `kubernetes_manifest` and explains how it ends.
//!
//! Put what you have into a [`Scenario`], and an [`Analyzer`] turns it into a [`Report`]:
//!
//! ```
//! use morphscope::{Analyzer, Outcome, Role, Scenario};
//!
//! let manifest = "
//! apiVersion: v1
//! kind: ResourceQuota
//! metadata: {name: demo, namespace: default}
//! spec: {hard: {cpu: 1000m}}
//! ";
//! let report = Analyzer::new().analyze(&Scenario::new().with(Role::Config, "quota.yaml", manifest));
//!
//! let quota = &report.resources[0];
//! assert_eq!(quota.outcome, Outcome::ApplyFailed);
//! assert!(quota.diagnostics[0].detail.contains(r#"was cty.StringVal("1000m"), but now cty.StringVal("1")"#));
//! ```

#![warn(missing_docs)]

mod analyzer;

pub use analyzer::Analyzer;
pub use morphscope_cluster::WebhookBehaviour;
pub use morphscope_diagnose::{
    Cause, FirstDifference, Release, ReleaseOutcome, Sweep, cause, causes, releases, similar_cause,
};
pub use morphscope_field::{Field, FieldRow, FieldStage, Fields, Presence, TypedField};
pub use morphscope_replay::Wanted;
pub use morphscope_report::{
    Action, Assumption, AssumptionOutcome, Certainty, ChosenRelease, ClusterChange, Difference, FieldOwners, Finding,
    Fix, Input, InputProblem, Location, Mask, Missing, NextPlan, Options, Outcome, Owner, Planned, PlannedAs,
    Provenance, Report, ResourceReport, Role, Scenario, StageReport, Values, Why, WhyLink,
};
pub use morphscope_secrets::{Keep, Secrecy, Secret};
#[doc(hidden)]
pub use morphscope_share::StoredLesson;
pub use morphscope_share::{Export, Minimised, OpenError, Reply, Share, SharedInput, Snapshot, Unreproducible};
pub use morphscope_syntax::{SourceId, Span};
pub use morphscope_trace::{Diagnostic, Effect, Event, Printed, Severity, Stage, is_terraform_panic};
pub use morphscope_triage::{Explanation, Found, PastedError, Replay};

// Earlier names, which keep working.
#[doc(no_inline)]
pub use {FirstDifference as Parting, WebhookBehaviour as Habit};

/// The value model behind trace events, for drawing them. Unlike the rest of this crate it promises no stable API.
pub mod model {
    pub use morphscope_cty::{Data, Name, Number, Path, Step, Type, Value};
    pub use morphscope_syntax::Source;
    pub use morphscope_trace::{Outline, Rule, Subject};
    pub use morphscope_triage::{Dump, dumps};
}
