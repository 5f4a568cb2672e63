//! The messages between the page and its worker.
//!
//! The page owns a [`Draft`]; the worker keeps a copy of it, and the report made from it. The page asks [`Query`]s
//! about that draft, and each reply holds just what one part of the screen draws. So the page links none of the
//! analysis, and a worker that crashes can be replaced without losing anything.
//!
//! The draft is all that the user gave, and nothing else. It changes only by a [`Change`], which a [`History`] can undo.
//!
//! Both ends are built together, so nothing here is a stored format.

/// Implements [`Query`]: the type, its name, its reply, and `SLOW` if it is.
macro_rules! query {
    ($query:ty, $name:literal, $reply:ty $(, $slow:ident)?) => {
        impl $crate::Query for $query {
            const NAME: &'static str = $name;
            $(const $slow: bool = true;)?
            type Reply = $reply;
        }
    };
}

mod analysis;
mod assumed;
mod change;
mod draft;
mod field;
mod history;
mod intake;
mod lesson;
mod owners;
mod parcel;
mod releases;
mod repository;
mod sharing;
mod step;
mod tree;
mod why;

pub use analysis::*;
pub use assumed::Assumed;
pub use change::*;
pub use draft::*;
pub use field::*;
pub use history::History;
pub use intake::*;
pub use lesson::*;
pub use owners::*;
pub use parcel::{Text, pack, unpack};
pub use releases::*;
pub use repository::{ModuleVerdict, RootModule, SumUp};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use sharing::*;
pub use step::*;
pub use tree::*;
pub use why::*;

/// A question that the worker answers. To add one, use `query!` here and implement `Answer` in the worker.
pub trait Query: Serialize + DeserializeOwned + 'static {
    const NAME: &'static str;
    /// Whether it can take many analyses. Those go to a second worker, so that a verdict never waits for them.
    const SLOW: bool = false;
    type Reply: Serialize + DeserializeOwned + 'static;
}
