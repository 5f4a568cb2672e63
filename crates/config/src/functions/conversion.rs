//! Type conversions and sensitive marks.

use morphscope_cty::{Type, Value, convert, go_quote};

use super::Body::Pure;
use super::{Definition, Outcome, refuse};

pub const FUNCTIONS: &[Definition] = &[
    ("ephemeralasnull(value any?~*!) any?", Pure(|it| Ok(it[0].clone()))),
    ("issensitive(value any?~*!) bool?", Pure(is_sensitive)),
    ("nonsensitive(value any?~*!) any?", Pure(|it| Ok(it[0].clone().with_sensitive(false)))),
    ("sensitive(value any?~*!) any?", Pure(|it| Ok(it[0].clone().with_sensitive(true)))),
    ("tobool(v any?~*!) any?", Pure(|it| to(&it[0], Type::Bool))),
    ("tolist(v seq?~*!) any?", Pure(|it| to(&it[0], Type::list(Type::Dynamic)))),
    ("tomap(v obj?~*!) any?", Pure(|it| to(&it[0], Type::map(Type::Dynamic)))),
    ("tonumber(v any?~*!) any?", Pure(|it| to(&it[0], Type::Number))),
    ("toset(v seq?~*!) any?", Pure(|it| to(&it[0], Type::set(Type::Dynamic)))),
    ("tostring(v any?~*!) any?", Pure(|it| to(&it[0], Type::String))),
];

fn is_sensitive(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    Ok(if value.is_known() || value.is_sensitive() {
        Value::bool(value.is_sensitive())
    } else {
        Value::unknown(Type::Bool)
    })
}

fn to(value: &Value, ty: Type) -> Outcome {
    let cause = match (convert(value, &ty), value.as_str(), &ty) {
        (Ok(_), ..) if !value.is_known() => return Ok(Value::unknown(ty).with_sensitive(value.is_sensitive())),
        (Ok(converted), ..) if converted.ty() == value.ty() => return Ok(converted),
        (Ok(converted), ..) => return Ok(converted.with_origin(None)),
        (_, Some(_), Type::Bool | Type::Number) if value.is_sensitive() => {
            format!("this sensitive string to {}", ty.kind())
        }
        (_, Some(text), Type::Bool) => {
            format!("{} to bool; only the strings \"true\" or \"false\" are allowed", go_quote(text))
        }
        (_, Some(text), Type::Number) => {
            format!("{} to number; given string must be a decimal representation of a number", go_quote(text))
        }
        _ => format!("{} to {}", value.ty().friendly_name(), ty.constraint_name()),
    };
    refuse(0, format!("cannot convert {cause}"))
}
