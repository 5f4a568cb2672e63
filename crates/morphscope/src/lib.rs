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

mod analyzer;
mod cache;
mod causes;
mod diff;
mod evidence;
mod export;
mod field;
mod fixes;
mod intake;
mod minimise;
mod redact;
mod reply;
mod report;
mod run;
mod scenario;
mod schema_only;
mod sensitivity;
mod share;
mod sweep;
mod verdict;

pub use analyzer::{Analyzer, Options};
pub use evidence::Wanted;
pub use export::Export;
pub use field::{Field, FieldRow, FieldStage, Presence, TypedField};
pub use intake::{Explanation, Found, PastedError, Replay};
pub use minimise::{Minimised, Unreproducible};
pub use morphscope_syntax::{SourceId, Span};
pub use morphscope_trace::{Diagnostic, Effect, Event, Printed, Severity, Stage, is_terraform_panic};
pub use redact::{Keep, Secrecy, Secret};
pub use reply::Reply;
pub use report::*;
pub use scenario::{Habit, Input, Provenance, Role, Scenario};
pub use share::{OpenError, Share, SharedInput, Snapshot};
pub use sweep::releases;

/// The value model behind trace events, for drawing them. Unlike the rest of this crate it promises no stable API.
pub mod model {
    pub use crate::intake::{Dump, dumps};
    pub use morphscope_cty::{Data, Name, Number, Path, Step, Type, Value};
    pub use morphscope_syntax::Source;
    pub use morphscope_trace::{Outline, Subject};
}
