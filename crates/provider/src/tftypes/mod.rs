//! The behaviour of `tftypes`, the library in which the provider holds its values.
//!
//! It differs from Terraform's own `cty` in ways that users meet. A collection declares a type that may be looser
//! than its members' own, and checks them against it whenever it is rebuilt. Attributes and map keys are different
//! steps. And it iterates Go's maps, whose order is random.

mod check;
pub(crate) mod empty_tuple;
mod order;
mod render;
mod walk;
pub(crate) mod wire;

pub use check::Misfit;
pub(crate) use order::Order;
pub(crate) use render::{GoError, bare_type_text, path_summary, type_path_text};
pub use render::{path_text, type_text};
pub(crate) use walk::{are_as_declared, entries_of, find, find_nearest, object_like, put, rebuilt, unknowns_to_null};
