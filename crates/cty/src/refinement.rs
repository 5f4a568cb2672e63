//! What Terraform already knows about an unknown value.
//!
//! Refinements decide real outcomes: `"a-${unknown}" != null` is known to be true, so a conditional on it is too.

use std::collections::BTreeMap;

use crate::{Name, Number, Type, Value};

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

    /// The only value of a type that fits, if there is just one.
    pub(crate) fn settle(&self, ty: &Type) -> Option<Value> {
        let length = self.max_length.filter(|&max_length| max_length == self.min_length);
        let unknowns = |element: &Type, count| vec![Value::unknown(element.clone()); count];
        match (ty, length) {
            _ if !self.not_null => None,
            (Type::Number, _) => {
                let only = self.lower.as_ref().filter(|lower| lower.inclusive && self.lower == self.upper)?;
                Some(Value::number(only.limit.clone()))
            }
            (Type::List(element), Some(count)) => Some(Value::list((**element).clone(), unknowns(element, count))),
            (Type::Set(element), Some(count @ 0..=1)) => {
                Some(Value::set((**element).clone(), unknowns(element, count)))
            }
            (Type::Map(element), Some(0)) => Some(Value::map((**element).clone(), BTreeMap::new())),
            _ => None,
        }
    }
}

impl Bound {
    pub fn inclusive(limit: impl Into<Number>) -> Bound {
        Bound { limit: limit.into(), inclusive: true }
    }
}
