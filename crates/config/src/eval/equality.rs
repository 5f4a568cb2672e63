//! `==`, and the order of numbers, where either side may be unknown.

use std::cmp::Ordering;

use morphscope_cty::{Bound, Data, Type, Value};

use super::never_null;

/// Whether two values are equal. `None` when that is not known yet.
pub fn equals(a: &Value, b: &Value) -> Option<bool> {
    match (a.is_known(), b.is_known()) {
        (true, true) => known_equal(a, b),
        (true, false) => could_become(b, a),
        (false, true) => could_become(a, b),
        (false, false) => None,
    }
}

/// `Some(false)` when an unknown can never turn out to be this value.
fn could_become(unknown: &Value, known: &Value) -> Option<bool> {
    let range = unknown.refinement();
    let impossible = match known.data() {
        Data::Null => never_null(unknown),
        _ if !known.ty().conforms_to(unknown.ty()) && !known.ty().has_dynamic() => true,
        Data::String(text) => range.prefix.as_ref().is_some_and(|prefix| !text.starts_with(&**prefix)),
        Data::Number(_) => less(unknown, known) == Some(true) || less(known, unknown) == Some(true),
        _ if known.ty().is_collection() && known.is_wholly_known() => {
            let length = known.members().count();
            length < range.min_length || range.max_length.is_some_and(|most| length > most)
        }
        _ => false,
    };
    impossible.then_some(false)
}

fn known_equal(a: &Value, b: &Value) -> Option<bool> {
    if a.is_null() || b.is_null() {
        return Some(a.is_null() && b.is_null());
    }
    if has_untyped_unknown(a) || has_untyped_unknown(b) {
        return (!a.ty().conforms_to(b.ty()) && !b.ty().conforms_to(a.ty())).then_some(false);
    }
    if a.ty() != b.ty() {
        return Some(false);
    }
    match (a.data(), b.data()) {
        _ if a.is_wholly_known() && b.is_wholly_known() => return Some(a == b),
        _ if matches!(a.ty(), Type::Set(_)) => return None,
        (Data::Seq(a), Data::Seq(b)) if a.len() != b.len() => return Some(false),
        (Data::Map(a), Data::Map(b)) if !a.keys().eq(b.keys()) => return Some(false),
        _ => {}
    }
    a.members().zip(b.members()).map(|(a, b)| equals(a, b)).find(|equal| *equal != Some(true)).unwrap_or(Some(true))
}

fn has_untyped_unknown(value: &Value) -> bool {
    match value.is_known() {
        true => !value.is_wholly_known() && value.members().any(has_untyped_unknown),
        false => value.ty().has_dynamic(),
    }
}

/// The least and the greatest that a number can be.
pub fn bounds(number: &Value) -> (Option<Bound>, Option<Bound>) {
    match number.as_number() {
        Some(known) => (Some(Bound::inclusive(known.clone())), Some(Bound::inclusive(known.clone()))),
        None => (number.refinement().lower.clone(), number.refinement().upper.clone()),
    }
}

/// Whether one number is less than another, if their ranges decide it.
pub fn less(a: &Value, b: &Value) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
        return Some(a < b);
    }
    let ((a_least, a_most), (b_least, b_most)) = (bounds(a), bounds(b));
    let order = |a: Option<Bound>, b: Option<Bound>| Some(a?.limit.compare(&b?.limit));
    if order(a_most, b_least) == Some(Ordering::Less) {
        Some(true)
    } else {
        (order(a_least, b_most) == Some(Ordering::Greater)).then_some(false)
    }
}
