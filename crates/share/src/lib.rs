//! A scenario made ready for other people: as a link or a file, minimised, as a reproduction, or as a reply.

#![warn(missing_docs)]

mod align;
mod export;
mod failure;
mod minimise;
mod reply;
mod share;
mod shrink;
mod snapshot;
mod standalone;
mod trim;
mod verdict;

pub use export::{Export, export};
pub use failure::Unreproducible;
pub use minimise::{Minimised, minimise};
pub use reply::Reply;
pub use share::{Share, SharedInput, share};
pub use snapshot::{OpenError, Snapshot, StoredLesson};
