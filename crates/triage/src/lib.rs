//! One box for anything: from a pasted issue or log to a cause.
//!
//! The text is split into the inputs that it holds. What is still missing is inferred from its errors, as far as they
//! prove it, and the run is replayed. An error that the replay prints is explained by the replay. One that it does not
//! is explained by its words alone, with less certainty.

#![warn(missing_docs)]

mod assembly;
mod crd;
mod explain;
mod explanation;
mod infer;
mod matching;
mod missing;
mod split;
mod verdict;
mod without_error;

pub use explain::{PasteCache, explain, judge, unknown_places, wanted_schemas, why};
pub use explanation::{Dump, Explanation, Found, PastedError, Replay, dumps};
