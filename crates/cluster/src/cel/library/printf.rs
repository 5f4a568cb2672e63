//! `'%s of %d'.format([a, b])`, with which most `messageExpression`s are written.

use morphscope_cty::go_quote;

use super::convert::to_text;
use super::prelude::*;
use crate::cel::equality::lookup;

pub const LIBRARY: Library = Library { functions: &[], methods: &[("format", 1)], call };

fn call<'a>(_: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let [Text(template), Value::List(values)] = arguments else { return Err(Stop::NoOverload) };
    let mut values = values.items(context)?.into_iter();
    let (mut printed, mut rest) = (String::new(), &**template);
    while let Some((before, clause)) = rest.split_once('%') {
        printed += before;
        let after = clause.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit());
        let precision = clause[..clause.len() - after.len()].strip_prefix('.').and_then(|digits| digits.parse().ok());
        let Some(verb) = after.chars().next() else { return gap("its format ends within a clause") };
        rest = &after[verb.len_utf8()..];
        let part = match verb {
            '%' => "%".into(),
            _ => match values.next() {
                Some(value) => print(verb, precision.unwrap_or(6), &value, context)?,
                None => return gap("its format has too few values"),
            },
        };
        context.charge_bytes(part.len())?;
        printed += &part;
    }
    Ok(Value::text(printed + rest))
}

fn print<'a>(verb: char, precision: u8, value: &Value<'a>, context: &mut Context<'a>) -> Outcome<String> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let whole = match value {
        Int(number) => Some((if *number < 0 { "-" } else { "" }, number.unsigned_abs())),
        Uint(number) => Some(("", *number)),
        _ => None,
    };
    Ok(match (verb, value, whole) {
        ('s', Value::List(_) | Value::Map(_) | Value::Object(_) | Value::Null | Value::Type(_), _) => {
            member(value, context)?
        }
        ('s', Text(_) | Bool(_) | Int(_) | Uint(_) | Double(_) | Bytes(_) | Duration(_) | Time(_), _) => {
            to_text(value)?
        }
        ('d', _, Some((sign, number))) => format!("{sign}{number}"),
        ('b', _, Some((sign, number))) => format!("{sign}{number:b}"),
        ('o', _, Some((sign, number))) => format!("{sign}{number:o}"),
        ('x', _, Some((sign, number))) => format!("{sign}{number:x}"),
        ('b', Bool(flag), _) => u8::from(*flag).to_string(),
        ('x', Text(text), _) => hex(text.as_bytes()),
        ('x', Bytes(bytes), _) => hex(bytes),
        ('X', ..) => print('x', precision, value, context)?.to_uppercase(),
        ('f', Double(number), _) if number.is_finite() => with_thousands(*number, precision.into()),
        _ => return gap(format!("it formats a value of type {} with `%{verb}`", value.type_name())),
    })
}

/// As American English has it: `1,234.50`.
fn with_thousands(number: f64, precision: usize) -> String {
    let mut text = format!("{number:.precision$}");
    let (first, mut end) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// A value as it is printed within a list or a map.
fn member<'a>(value: &Value<'a>, context: &mut Context<'a>) -> Outcome<String> {
    let printed = match value {
        Value::Null => "null".into(),
        Value::Type(name) => (*name).into(),
        Bool(_) | Int(_) | Uint(_) => to_text(value)?,
        Text(text) => go_quote(text),
        Bytes(_) => format!("b{}", go_quote(&to_text(value)?)),
        Double(number) if number.is_finite() => format!("{number:.6}"),
        Duration(_) => format!("duration(\"{}\")", to_text(value)?),
        Time(_) => format!("timestamp(\"{}\")", to_text(value)?),
        Value::List(list) => {
            let items: Outcome<Vec<_>> = list.items(context)?.iter().map(|item| member(item, context)).collect();
            format!("[{}]", items?.join(", "))
        }
        Value::Map(entries) => map(value, entries.iter().map(|(key, _)| key.clone()).collect(), context)?,
        Value::Object(object) => map(value, object.keys(context)?, context)?,
        _ => return gap(format!("it formats a value of type {}", value.type_name())),
    };
    context.charge_bytes(printed.len()).map(|()| printed)
}

fn map<'a>(map: &Value<'a>, keys: Vec<Value<'a>>, context: &mut Context<'a>) -> Outcome<String> {
    let mut entries = std::collections::BTreeMap::new();
    for key in keys {
        let value = lookup(map, &key, context)?.unwrap_or(Value::Null);
        entries.insert(member(&key, context)?, member(&value, context)?);
    }
    let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key}:{value}")).collect();
    Ok(format!("{{{}}}", entries.join(", ")))
}
