//! What Terraform already knows about an unknown value.
//!
//! Refinements decide real outcomes: `"a-${unknown}" != null` is known to be true, so a conditional on it is too.

use crate::{Name, Number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refinement {
    pub not_null: bool,
    /// How a string will start.
    pub prefix: Option<Name>,
    /// The range of a number.
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    /// The range of a collection's length.
    pub min_length: usize,
    pub max_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    pub limit: Number,
    pub inclusive: bool,
}

impl Refinement {
    pub const NONE: Refinement =
        Refinement { not_null: false, prefix: None, lower: None, upper: None, min_length: 0, max_length: None };

    pub const NOT_NULL: Refinement =
        Refinement { not_null: true, prefix: None, lower: None, upper: None, min_length: 0, max_length: None };
}

impl Bound {
    pub fn inclusive(limit: impl Into<Number>) -> Bound {
        Bound { limit: limit.into(), inclusive: true }
    }
}
