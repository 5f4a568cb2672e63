//! The walk with which the provider edits a whole object: members first, each parent then checked again.

use std::borrow::Cow;

use morphscope_cty::{Data, Value};

use crate::call::{Call, Outcome, Stop};
use crate::release::Change;
use crate::tftypes::{entries_of, put};

/// Gives every node to `edit`. A parent keeps its declared type, so an edited member has to fit that.
pub(crate) fn transform<'a>(
    call: &mut Call<'a>,
    value: &Value,
    edit: &mut impl FnMut(&mut Call<'a>, Value) -> Outcome<Value>,
) -> Outcome<Value> {
    if !matches!(value.data(), Data::Seq(_) | Data::Map(_)) {
        return edit(call, value.clone());
    }
    // Copied at the first change, as most of an object has none.
    let mut data = Cow::Borrowed(value.data());
    for (step, member) in entries_of(value, &mut call.order) {
        let edited = call.at(step.clone(), |call| transform(call, member, edit))?;
        if !edited.ptr_eq(member) {
            put(data.to_mut(), step, edited);
        }
    }
    call.check_members(value.ty(), &data).map_err(|error| {
        if call.has(Change::LooseTypeChecks) {
            Stop::Error(error.located(&call.path, call.behaviour))
        } else {
            Stop::Panic(error.text)
        }
    })?;
    match data {
        Cow::Borrowed(_) => edit(call, value.clone()),
        Cow::Owned(data) => edit(call, Value::new(value.ty().clone(), data).with_origin(value.origin())),
    }
}
