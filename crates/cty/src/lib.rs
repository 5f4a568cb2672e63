//! Terraform's types and values.
//!
//! One model serves both of upstream's: Terraform's `cty` and the provider's `tftypes`. A [`Value`] is immutable and
//! shared, may be null or unknown at any depth, and remembers the source text that made it.

mod convert;
mod display;
mod go;
mod json;
mod made_up;
mod number;
mod path;
pub mod quoted;
mod refinement;
mod set;
mod ty;
mod value;
mod walk;

pub use convert::{ConvertError, can_convert, convert, mismatch_message, unify};
pub use display::{hcl_key, hcl_quote, is_identifier};
pub use go::go_quote;
pub use made_up::MadeUp;
pub use number::Number;
pub use path::{Path, Step};
pub use refinement::{Bound, Refinement};
pub use ty::Type;
pub use value::{Data, Value};

/// An attribute's name or a map's key.
pub type Name = std::sync::Arc<str>;
