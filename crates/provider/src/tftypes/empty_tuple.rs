//! Before [`Change::EmptyTuplesEqual`], the type of a `[]` that came from Terraform does not equal itself.
//!
//! A list or a map compares the type of each element with the first one's, the first included. So it cannot be built
//! if its first element has a type that was put together from such a `[]`.

use morphscope_cty::{Data, Step, Type, Value};

use super::{GoError, Misfit, Order, entries_of};
use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::release::Change;

/// Whether a list or a map can be built of members that came from Terraform, and were converted to `element`.
pub(crate) fn check_built(call: &mut Call<'_>, members: &Data, element: &Type) -> Result<(), GoError> {
    let first = match members {
        Data::Seq(elements) => elements.first().map(|first| (Step::Index(0), first)),
        Data::Map(entries) => entries.first_key_value().map(|(key, first)| (Step::Key(key.clone()), first)),
        _ => None,
    };
    match first {
        Some((step, first)) if shows_in_type(first, element) && !call.has(Change::EmptyTuplesEqual) => {
            call.at(step.clone(), |call| call.blame(Fault::EmptyTuple));
            let misfit = Misfit::Mixed { step, member: first.clone(), first: first.ty().clone() };
            Err(misfit.error(call.behaviour, &mut call.order))
        }
        _ => Ok(()),
    }
}

/// A converted object has its members' own types. Free-form content keeps the type that it was sent with.
fn shows_in_type(value: &Value, wanted: &Type) -> bool {
    match (value.data(), wanted) {
        (Data::Seq(elements), Type::Dynamic) => elements.is_empty() && matches!(value.ty(), Type::Tuple(_)),
        (Data::Map(members), Type::Object(types)) if value.ty() != wanted => {
            members.iter().any(|(name, member)| types.get(name).is_some_and(|ty| shows_in_type(member, ty)))
        }
        _ => false,
    }
}

/// Whether the provider can read a value from Terraform at all. What has just the type `wanted` holds no such `[]`.
pub(crate) fn check_received(call: &mut Call<'_>, value: &Value, wanted: &Type) -> Outcome<()> {
    if value.ty() == wanted {
        return Ok(());
    }
    for (step, member) in entries_of(value, &mut Order::Sorted) {
        let wanted = match wanted {
            Type::Object(types) => step.name().and_then(|name| types.get(name)),
            Type::Tuple(types) => types.first(),
            other => other.element(),
        };
        call.at(step, |call| check_received(call, member, wanted.unwrap_or(&Type::Dynamic)))?;
    }
    if matches!(value.ty(), Type::List(_) | Type::Map(_)) {
        check_built(call, value.data(), &Type::Dynamic).map_err(|error| Stop::Panic(error.text))?;
    }
    Ok(())
}
