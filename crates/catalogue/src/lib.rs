//! A catalogue of CRDs, packed so that the command and the page each read one API group and unpack one kind of it.
//!
//! A [`Collection`] takes in the files of a public collection and gives [`Group`]s. Nothing here does I/O.
//! `docs/schemas.md` describes the layouts and the packed form.

mod collection;
mod group;
mod licences;

pub use collection::{Collection, Packed};
pub use group::{Group, GroupError};
