//! Optional values. Their syntax, `or` and their macros are the evaluator's.

use super::prelude::*;

pub const LIBRARY: Library = Library {
    functions: &[("optional.none", 0), ("optional.of", 1), ("optional.ofNonZeroValue", 1), ("optional.unwrap", 1)],
    methods: &[("first", 0), ("hasValue", 0), ("last", 0), ("unwrapOpt", 0), ("value", 0)],
    call,
};

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    Ok(match (name, arguments) {
        ("optional.none", []) => Value::Optional(None),
        ("optional.of", [value]) => Value::optional(Some(value.clone())),
        ("optional.ofNonZeroValue", [value]) => Value::optional(Some(value.clone()).filter(|it| !is_zero(it))),
        ("hasValue", [Value::Optional(value)]) => Bool(value.is_some()),
        ("value", [Value::Optional(Some(value))]) => (**value).clone(),
        ("value", [Value::Optional(None)]) => return error("optional.none() dereference"),
        ("first" | "last", [Value::List(list)]) => {
            let index = list.size(context).checked_sub(1).map(|last| if name == "last" { last } else { 0 });
            Value::optional(index.map(|index| list.get(index, context)).transpose()?)
        }
        ("optional.unwrap" | "unwrapOpt", [Value::List(list)]) => {
            let inner = |item| if let Value::Optional(inner) = item { Ok(inner) } else { Err(Stop::NoOverload) };
            let items: Vec<_> = list.items(context)?.into_iter().map(inner).collect::<Outcome<_>>()?;
            Value::list(items.iter().flatten().map(|item| (**item).clone()))
        }
        _ => return Err(Stop::NoOverload),
    })
}

/// To the server, an empty list or map of the manifest is not a zero value.
fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Bool(false) | Int(0) | Uint(0) | Double(0.0) | Duration(0) => true,
        Text(_) | Bytes(_) => value.bytes() == 0,
        Value::List(crate::cel::value::List::Made(items, _)) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
        Time(moment) => moment.nanoseconds == super::time::EARLIEST,
        _ => false,
    }
}
