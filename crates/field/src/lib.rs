//! One field of one resource, from its text to its value after apply.
//!
//! Nothing is run here. It is all read from the typed values and the trace that a report carries.

#![warn(missing_docs)]

mod field;
mod fields;
mod path;
mod rows;
mod steps;
mod typing;

pub use field::{Field, FieldRow, FieldStage, Presence};
pub use fields::Fields;
pub use typing::TypedField;
