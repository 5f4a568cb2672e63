//! The walk with which the provider edits a whole object: members first, each parent then checked again.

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
    let mut data = match value.data() {
        data @ (Data::Seq(_) | Data::Map(_)) => data.clone(),
        _ => return edit(call, value.clone()),
    };
    for (step, member) in entries_of(value, &mut call.order) {
        let edited = call.at(step.clone(), |call| transform(call, member, edit))?;
        put(&mut data, step, edited);
    }
    let rebuilt = call.try_build(value.ty(), data).map_err(|error| {
        if call.has(Change::LooseTypeChecks) {
            Stop::Error(error.located(&call.path, call.behaviour))
        } else {
            Stop::Panic(error.text)
        }
    })?;
    edit(call, rebuilt.with_origin(value.origin()))
}
