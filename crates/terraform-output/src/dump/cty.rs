//! Terraform's notation, which is what Go's `%#v` prints for cty.

use std::collections::BTreeMap;

use morphscope_cty::{Bound, Name, Number, Refinement, Type, Value};

use super::Content;
use super::cursor::Cursor;

/// Reads what follows `cty.`.
pub(super) fn content(cursor: &mut Cursor<'_>) -> Option<Content> {
    let name = cursor.word();
    named_type(cursor, name).map(Content::Type).or_else(|| named_value(cursor, name).map(Content::Value))
}

fn constructor<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    cursor.expect("cty.");
    cursor.word()
}

fn call<'a, T>(cursor: &mut Cursor<'a>, argument: impl FnOnce(&mut Cursor<'a>) -> T) -> T {
    cursor.within("(", ")", argument)
}

/// `([]cty.Value{…})`, where `of` is `Value` or `Type`.
fn slice<'a, T>(cursor: &mut Cursor<'a>, of: &str, member: fn(&mut Cursor<'a>) -> Option<T>) -> Vec<T> {
    literal(cursor, &format!("[]cty.{of}"), |cursor| cursor.list("}", member))
}

fn mapping<'a, T>(cursor: &mut Cursor<'a>, of: &str, member: fn(&mut Cursor<'a>) -> T) -> BTreeMap<Name, T> {
    literal(cursor, &format!("map[string]cty.{of}"), |cursor| cursor.entries("}", member)).into_iter().collect()
}

fn literal<'a, T>(cursor: &mut Cursor<'a>, go_type: &str, members: impl FnOnce(&mut Cursor<'a>) -> Vec<T>) -> Vec<T> {
    call(cursor, |cursor| {
        if cursor.eat_ellipsis() {
            return Vec::new();
        }
        cursor.expect(go_type);
        cursor.within("{", "}", members)
    })
}

fn maybe_type(cursor: &mut Cursor<'_>) -> Option<Type> {
    let name = constructor(cursor);
    named_type(cursor, name)
}

fn ty(cursor: &mut Cursor<'_>) -> Type {
    if cursor.eat_ellipsis() { Type::Dynamic } else { maybe_type(cursor).unwrap_or_else(|| cursor.cut(Type::Dynamic)) }
}

fn named_type(cursor: &mut Cursor<'_>, name: &str) -> Option<Type> {
    Some(match name {
        "String" => Type::String,
        "Number" => Type::Number,
        "Bool" => Type::Bool,
        "DynamicPseudoType" | "NilType" => Type::Dynamic,
        "EmptyTuple" => Type::tuple([]),
        "EmptyObject" => Type::object::<Name>([]),
        "List" => Type::list(call(cursor, ty)),
        "Set" => Type::set(call(cursor, ty)),
        "Map" => Type::map(call(cursor, ty)),
        "Tuple" => Type::tuple(slice(cursor, "Type", maybe_type)),
        "Object" => Type::object(mapping(cursor, "Type", ty)),
        _ => return None,
    })
}

fn maybe_value(cursor: &mut Cursor<'_>) -> Option<Value> {
    let name = constructor(cursor);
    named_value(cursor, name)
}

fn value(cursor: &mut Cursor<'_>) -> Value {
    if cursor.eat_ellipsis() {
        return Value::dynamic();
    }
    maybe_value(cursor).unwrap_or_else(|| cursor.cut(Value::dynamic()))
}

fn named_value(cursor: &mut Cursor<'_>, name: &str) -> Option<Value> {
    let value = match name {
        "True" | "False" => Value::bool(name == "True"),
        "DynamicVal" => Value::dynamic(),
        "NilVal" => Value::null(Type::Dynamic),
        "NullVal" => Value::null(call(cursor, ty)),
        "UnknownVal" => {
            let ty = call(cursor, ty);
            Value::refined(ty, refinement(cursor))
        }
        "StringVal" => call(cursor, Cursor::string).map_or_else(|| Value::unknown(Type::String), Value::string),
        "NumberIntVal" | "NumberUIntVal" | "NumberFloatVal" | "MustParseNumberVal" => {
            let number = call(cursor, |cursor| number(cursor, name));
            number.map_or_else(|| cursor.cut(Value::unknown(Type::Number)), Value::number)
        }
        "PositiveInfinity" | "NegativeInfinity" => Value::number(Number::infinity(name == "NegativeInfinity")),
        "EmptyTupleVal" => Value::tuple(Vec::new()),
        "EmptyObjectVal" => Value::object(BTreeMap::new()),
        "ListValEmpty" => Value::list(call(cursor, ty), Vec::new()),
        "SetValEmpty" => Value::set(call(cursor, ty), Vec::new()),
        "MapValEmpty" => Value::map(call(cursor, ty), BTreeMap::new()),
        "TupleVal" => Value::tuple(slice(cursor, "Value", maybe_value)),
        "ListVal" | "SetVal" => {
            let elements = slice(cursor, "Value", maybe_value);
            let build = if name == "ListVal" { Value::list } else { Value::set };
            build(element_type(elements.iter()), elements)
        }
        "ObjectVal" => Value::object(mapping(cursor, "Value", value)),
        "MapVal" => {
            let entries = mapping(cursor, "Value", value);
            Value::map(element_type(entries.values()), entries)
        }
        _ => return None,
    };
    Some(value.sensitive_if(marks(cursor)))
}

fn element_type<'a>(elements: impl Iterator<Item = &'a Value>) -> Type {
    elements.map(Value::ty).find(|ty| !ty.is_dynamic()).cloned().unwrap_or(Type::Dynamic)
}

fn number(cursor: &mut Cursor<'_>, constructor: &str) -> Option<Number> {
    if constructor == "MustParseNumberVal" {
        return Number::parse(&cursor.string()?);
    }
    let digits = cursor.take_while(|c| c.is_ascii_digit() || "+-.e".contains(c));
    match constructor {
        "NumberFloatVal" => digits.parse().ok().filter(|float: &f64| float.is_finite()).map(Number::from_f64),
        _ => Number::parse(digits),
    }
}

/// Terraform has only ever printed one mark, though it has spelt it in several ways.
fn marks(cursor: &mut Cursor<'_>) -> bool {
    let marked = cursor.eat(".Mark") || cursor.eat(".WithMarks");
    if marked {
        call(cursor, |cursor| {
            let nested = cursor.eat("cty.NewValueMarks(");
            cursor.take_while(|c| c.is_ascii_alphanumeric() || "\"., ".contains(c));
            if nested {
                cursor.expect(")");
            }
        });
    }
    marked
}

fn refinement(cursor: &mut Cursor<'_>) -> Refinement {
    if cursor.eat(".RefineNotNull()") {
        return Refinement::NOT_NULL;
    }
    let mut refinement = Refinement::NONE;
    if !cursor.eat(".Refine()") {
        return refinement;
    }
    // Equal bounds make a list of that many unknowns, so a length is not taken on trust.
    let length = |cursor: &mut Cursor<'_>| cursor.word().parse::<u8>().ok().map(usize::from);
    while !cursor.eat(".NewValue()") {
        cursor.expect(".");
        match cursor.word() {
            "NotNull" => refinement.not_null = call(cursor, |_| true),
            "StringPrefixFull" => refinement.prefix = call(cursor, Cursor::string).map(Name::from),
            "NumberLowerBound" => refinement.lower = call(cursor, bound),
            "NumberUpperBound" => refinement.upper = call(cursor, bound),
            "CollectionLengthLowerBound" => refinement.min_length = call(cursor, length).unwrap_or_default(),
            "CollectionLengthUpperBound" => refinement.max_length = call(cursor, length),
            _ => return cursor.cut(refinement),
        }
    }
    refinement
}

fn bound(cursor: &mut Cursor<'_>) -> Option<Bound> {
    let limit = value(cursor);
    cursor.expect(",");
    let inclusive = cursor.word() == "true";
    Some(Bound { limit: limit.as_number()?.clone(), inclusive })
}
