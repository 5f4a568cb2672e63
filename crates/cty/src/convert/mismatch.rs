//! cty's words for why no conversion exists. Where Go's map order picks among attributes, the first by name is taken.

use std::collections::BTreeMap;

use super::can_convert;
use crate::{Name, Type, go_quote};

pub fn mismatch_message(got: &Type, want: &Type) -> String {
    match (got, want) {
        (Type::Object(got), Type::Object(want)) => about_attributes(got, want),
        (Type::Tuple(members), Type::List(element) | Type::Set(element)) => {
            about_members(members.iter().enumerate().map(|(index, ty)| (index.to_string(), ty)), want, element)
        }
        (Type::Object(members), Type::Map(element)) => {
            about_members(members.iter().map(|(name, ty)| (go_quote(name), ty)), want, element)
        }
        (Type::List(from) | Type::Set(from), Type::List(to) | Type::Set(to)) | (Type::Map(from), Type::Map(to)) => {
            format!("incorrect {} element type: {}", want.kind(), mismatch_message(from, to))
        }
        _ if names_both(got, want) => format!("{} required, but have {}", want.friendly_name(), got.friendly_name()),
        _ => format!("{} required", want.constraint_name()),
    }
}

/// cty names the given type only where the two could not be mistaken for each other.
fn names_both(got: &Type, want: &Type) -> bool {
    got.is_primitive() != want.is_primitive()
        || matches!(
            (got, want),
            (_, Type::String)
                | (Type::Number, Type::Bool)
                | (Type::Bool, Type::Number)
                | (Type::Tuple(_), Type::Object(_))
        )
}

fn about_members<'a>(mut members: impl Iterator<Item = (String, &'a Type)>, want: &Type, element: &Type) -> String {
    if element.is_dynamic() {
        return format!("all {} elements must have the same type", want.kind());
    }
    match members.find(|(_, member)| !can_convert(member, element, true)) {
        Some((label, member)) => format!("element {label}: {}", mismatch_message(member, element)),
        None => format!("all elements must be {}", element.constraint_name()),
    }
}

fn about_attributes(got: &BTreeMap<Name, Type>, want: &BTreeMap<Name, Type>) -> String {
    let missing: Vec<_> = want.keys().filter(|name| !got.contains_key(*name)).map(|name| go_quote(name)).collect();
    match &missing[..] {
        [] => {}
        [only] => return format!("attribute {only} is required"),
        [first, second] => return format!("attributes {first} and {second} are required"),
        [others @ .., last] => return format!("attributes {}, and {last} are required", others.join(", ")),
    }
    let misfit = |may_fail| want.iter().find(|(name, want)| !can_convert(&got[*name], want, may_fail));
    match misfit(true).or_else(|| misfit(false)) {
        Some((name, want)) => format!("attribute {}: {}", go_quote(name), mismatch_message(&got[name], want)),
        None => "incorrect object attributes".to_owned(),
    }
}
