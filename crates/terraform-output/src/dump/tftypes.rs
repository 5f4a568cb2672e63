//! A provider's notation: a type, followed for a value by its data in angle brackets.

use morphscope_cty::{Data, Number, Type, Value};

use super::Content;
use super::cursor::Cursor;

pub(super) fn content(cursor: &mut Cursor<'_>) -> Option<Content> {
    let ty = maybe_type(cursor)?;
    Some(if cursor.ahead().starts_with('<') { Content::Value(with_data(cursor, ty)) } else { Content::Type(ty) })
}

fn maybe_type(cursor: &mut Cursor<'_>) -> Option<Type> {
    cursor.eat("tftypes.");
    let attribute = |cursor: &mut Cursor<'_>| {
        let ty = ty(cursor);
        // The sign of an optional attribute.
        cursor.eat("?");
        ty
    };
    Some(match cursor.word() {
        "String" => Type::String,
        "Number" => Type::Number,
        "Bool" => Type::Bool,
        "DynamicPseudoType" => Type::Dynamic,
        "List" => Type::list(cursor.within("[", "]", ty)),
        "Set" => Type::set(cursor.within("[", "]", ty)),
        "Map" => Type::map(cursor.within("[", "]", ty)),
        "Tuple" => Type::tuple(cursor.within("[", "]", |cursor| cursor.list("]", maybe_type))),
        "Object" => Type::object(cursor.within("[", "]", |cursor| cursor.entries("]", attribute))),
        _ => return None,
    })
}

fn ty(cursor: &mut Cursor<'_>) -> Type {
    if cursor.eat_ellipsis() { Type::Dynamic } else { maybe_type(cursor).unwrap_or_else(|| cursor.cut(Type::Dynamic)) }
}

fn maybe_value(cursor: &mut Cursor<'_>) -> Option<Value> {
    maybe_type(cursor).map(|ty| with_data(cursor, ty))
}

fn with_data(cursor: &mut Cursor<'_>, ty: Type) -> Value {
    let member = |cursor: &mut Cursor<'_>| maybe_value(cursor).unwrap_or_else(|| cursor.cut(Value::dynamic()));
    let data = cursor.within("<", ">", |cursor| match &ty {
        _ if cursor.eat("null") => Data::Null,
        _ if cursor.eat("unknown") || cursor.ahead().is_empty() => Data::Unknown,
        _ if ty.is_sequence() => Data::Seq(cursor.list(">", maybe_value)),
        _ if ty.is_mapping() => Data::Map(cursor.entries(">", member).into_iter().collect()),
        _ => primitive(cursor, &ty).unwrap_or_else(|| cursor.cut(Data::Unknown)),
    });
    Value::new(ty, data)
}

/// The text between the quotes is not escaped, so it ends at the first `">` that could end a value.
fn primitive(cursor: &mut Cursor<'_>, ty: &Type) -> Option<Data> {
    let inside = cursor.ahead().strip_prefix('"')?;
    let could_end = |&(offset, _): &(usize, &str)| {
        inside[offset + 2..].chars().next().is_none_or(|next| next.is_whitespace() || ",>.\"".contains(next))
    };
    let Some((length, _)) = inside.match_indices("\">").find(could_end) else {
        cursor.take(inside.len() + 1);
        return None;
    };
    let text = &cursor.take(length + 2)[1..=length];
    match ty {
        Type::Number => Number::parse(text).map(Data::Number),
        Type::Bool => text.parse().ok().map(Data::Bool),
        _ => Some(Data::String(text.into())),
    }
}
