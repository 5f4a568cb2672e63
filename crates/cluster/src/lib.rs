//! What a Kubernetes API server does to a server-side apply.
//!
//! [`simulate`] takes a request through the server's own steps: the merge with the live object, decoding and
//! defaults, admission, the operator's webhook, validation and storage. Each step edits one draft of the object and
//! leaves a note of why. The [`Change`]s are then the differences between request and response, each with the note
//! that accounts for it. [`explain`] holds the same notes against a response that a real cluster gave.
//!
//! Custom resources follow their schema. Built-in kinds follow [`Facts`] that were probed from a real server, and
//! rules for what one field at a time cannot show. `docs/cluster.md` says what is covered.

mod answer;
mod apply;
mod builtin;
mod cel;
mod change;
mod check;
mod custom;
mod draft;
mod facts;
mod merge;
mod metadata;
mod names;
mod placeholder;
mod pointer;
mod refusal;
mod scalar;
mod webhook;

pub use answer::Answer;
pub use apply::{Apply, explain, exposure, simulate};
pub use change::Change;
pub use check::{RuleCheck, RuleFailure, RuleResult};
pub use facts::{Facts, FactsError, MissingFacts, PARTS};
pub use merge::{Conflict, DEFAULT_MANAGER, Owners, changed_by};
pub use morphscope_trace::Rule;
pub use scalar::{Quantity, canonical_duration, canonical_quantity};
pub use webhook::{Addition, Field, Installed, OperatorWebhook, Patch, PatchError, SeenChange, WebhookBehaviour};
