//! CEL, as the API server evaluates it for a CRD's validation rules.
//!
//! The `cel` crate parses. Its interpreter is not used: it cannot bound the cost of a rule, words errors in its own
//! way, and has durations only together with a clock and the time zone tables. `kube-cel` builds on that interpreter.
//!
//! There is no type checker. The server has checked each rule before it accepted the CRD, so a rule that turns out to
//! be ill-typed here is a [`Stop::Gap`], and not an error of the manifest.

mod compile;
mod context;
mod data;
mod equality;
mod evaluate;
mod library;
mod memo;
mod value;

pub use compile::{Program, compile};
pub use context::{Context, Read, Stop};
pub use data::typed;
pub use value::Value;
