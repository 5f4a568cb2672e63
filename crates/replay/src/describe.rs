//! A difference between two values, in the words of the trace.

use morphscope_cty::{Data, Path, Value};
use morphscope_trace::words::{a_type, capital, place, short};

pub fn side(value: Option<&Value>) -> String {
    match value {
        Some(value) if value.is_known() => short(value),
        Some(_) => "unknown".to_owned(),
        None => "absent".to_owned(),
    }
}

pub fn describe(path: &Path, planned: Option<&Value>, actual: Option<&Value>) -> String {
    let here = place(path);
    let shown = |value: Option<&Value>| side(value.map(without_unset).as_ref());
    let is_retyped = |(was, now): &(&Value, &Value)| {
        !was.is_known() && !now.ty().conforms_to(was.ty()) || was.ty() != now.ty() && was.to_json() == now.to_json()
    };
    capital(&match planned.zip(actual).filter(is_retyped) {
        Some((was, now)) => format!("{here} was planned as {}, and is now {}.", a_type(was.ty()), a_type(now.ty())),
        None if planned.is_none() => format!("{here} was not planned, and is now {}.", shown(actual)),
        None if actual.is_none() => format!("{here} was planned as {}, and is now gone.", shown(planned)),
        None => format!("{here} was planned as {}, and is now {}.", shown(planned), shown(actual)),
    })
}

/// An object without the attributes that only the schema gave it, which would bury the few that are set.
pub fn without_unset(value: &Value) -> Value {
    let is_set = |member: &Value| match member.data() {
        Data::Null | Data::Unknown => false,
        Data::Map(members) => !members.is_empty() || member.ty().is_collection(),
        _ => true,
    };
    let trimmed = value.map_members(without_unset);
    match trimmed.as_map().filter(|_| trimmed.ty().attributes().is_some()) {
        Some(members) => Value::object(
            members
                .iter()
                .filter(|(_, member)| is_set(member))
                .map(|(name, member)| (name.clone(), member.clone()))
                .collect(),
        ),
        None => trimmed,
    }
}
