//! A scenario as a link or a file.

mod indentation;
mod link;
mod snapshot;

pub use snapshot::{OpenError, Snapshot};
