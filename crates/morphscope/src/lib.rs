//! Replays a Terraform run of a `kubernetes_manifest` and explains how it ends.

mod report;
mod scenario;
mod share;

pub use morphscope_syntax::{SourceId, Span};
pub use morphscope_trace::{Diagnostic, Effect, Event, Printed, Severity, Stage};
pub use report::*;
pub use scenario::{Habit, Input, Provenance, Role, Scenario};
pub use share::{OpenError, Snapshot};

/// The value model behind trace events, for drawing them. Unlike the rest of this crate it promises no stable API.
pub mod model {
    pub use morphscope_cty::{Data, Name, Number, Path, Step, Type, Value};
    pub use morphscope_syntax::Source;
    pub use morphscope_trace::{Outline, Subject};
}
