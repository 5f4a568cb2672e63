//! Functions of strings. An index counts code points.

use super::prelude::*;

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[("strings.quote", 1)],
    methods: &[
        ("charAt", 1), ("contains", 1), ("endsWith", 1), ("indexOf", 1), ("indexOf", 2), ("join", 0), ("join", 1),
        ("lastIndexOf", 1), ("lastIndexOf", 2), ("lowerAscii", 0), ("replace", 2), ("replace", 3), ("split", 1),
        ("split", 2), ("startsWith", 1), ("substring", 1), ("substring", 2), ("trim", 0), ("upperAscii", 0),
    ],
    call,
};

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let (text, rest) = match arguments {
        [Text(text), rest @ ..] => (&**text, rest),
        [Value::List(list)] if name == "join" => return join(&list.items(context)?, "", context),
        [Value::List(list), Text(separator)] if name == "join" => {
            return join(&list.items(context)?, separator, context);
        }
        _ => return Err(Stop::NoOverload),
    };
    let length = || text.chars().count() as i64;
    Ok(match (name, rest) {
        ("contains", [Text(part)]) => {
            context.charge(text.len().div_ceil(10).saturating_mul(part.len().div_ceil(10)))?;
            Bool(text.contains(&**part))
        }
        ("startsWith", [Text(part)]) => Bool(text.starts_with(&**part)),
        ("endsWith", [Text(part)]) => Bool(text.ends_with(&**part)),
        ("lowerAscii", []) => Value::text(text.to_ascii_lowercase()),
        ("upperAscii", []) => Value::text(text.to_ascii_uppercase()),
        ("trim", []) => Value::text(text.trim()),
        ("strings.quote", []) => Value::text(quote(text)),
        ("charAt", [Int(index)]) => Value::text(text[offset(text, *index)?..].chars().take(1).collect::<String>()),
        ("substring", [Int(start)]) => Value::text(&text[offset(text, *start)?..]),
        ("substring", [Int(start), Int(end)]) if start > end => {
            return error(format!("invalid substring range. start: {start}, end: {end}"));
        }
        ("substring", [Int(start), Int(end)]) => Value::text(&text[offset(text, *start)?..offset(text, *end)?]),
        ("indexOf", [Text(part)]) => index_of(text, text.find(&**part)),
        ("lastIndexOf", [Text(part)]) => index_of(text, text.rfind(&**part)),
        ("indexOf" | "lastIndexOf", [Text(part), Int(from)]) if part.is_empty() => Int(*from),
        ("indexOf" | "lastIndexOf", [Text(_), Int(from)]) if *from >= length() => Int(-1),
        ("indexOf", [Text(part), Int(from)]) => {
            let start = offset(text, *from)?;
            index_of(text, text[start..].find(&**part).map(|found| start + found))
        }
        ("lastIndexOf", [Text(part), Int(from)]) => {
            let end = text.floor_char_boundary(offset(text, *from)? + part.len());
            index_of(text, text[..end].rfind(&**part))
        }
        ("replace", [Text(old), Text(new), most @ ..]) => {
            let count = text.matches(&**old).take(limit(most)?).count();
            context.charge_bytes(count.saturating_mul(new.len()).saturating_add(text.len()))?;
            Value::text(text.replacen(&**old, new, count))
        }
        ("split", [Text(separator), most @ ..]) => split(text, separator, limit(most)?, context)?,
        _ => return Err(Stop::NoOverload),
    })
}

/// An optional last argument that says how many, and is negative for all.
pub fn limit(arguments: &[Value]) -> Outcome<usize> {
    match arguments {
        [] => Ok(usize::MAX),
        [Int(most)] => Ok(usize::try_from(*most).unwrap_or(usize::MAX)),
        _ => Err(Stop::NoOverload),
    }
}

/// The byte at which a code point starts. The end of the text counts as one.
fn offset(text: &str, index: i64) -> Outcome<usize> {
    let mut starts = text.char_indices().map(|(start, _)| start).chain([text.len()]);
    let found = usize::try_from(index).ok().and_then(|index| starts.nth(index));
    found.ok_or_else(|| Stop::Error(format!("index out of range: {index}")))
}

fn index_of<'a>(text: &str, offset: Option<usize>) -> Value<'a> {
    offset.map_or(Int(-1), |offset| Value::count(text[..offset].chars().count()))
}

fn split<'a>(text: &str, separator: &str, most: usize, context: &mut Context<'a>) -> Outcome<Value<'a>> {
    context.charge(text.len() / 10 + text.matches(separator).take(most).count())?;
    if !separator.is_empty() {
        return Ok(Value::list(text.splitn(most, separator).map(Value::text)));
    }
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).take(most).chain([text.len()]).collect();
    Ok(Value::list(starts.windows(2).map(|part| Value::text(&text[part[0]..part[1]]))))
}

fn join<'a>(items: &[Value<'a>], separator: &str, context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let mut parts = Vec::new();
    for item in items {
        let Text(part) = item else { return gap("it joins a list that holds more than strings") };
        context.charge_bytes(2 * (part.len() + separator.len()))?;
        parts.push(&**part);
    }
    Ok(Value::text(parts.join(separator)))
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(c) {
            Some(index) => quoted.extend(['\\', char::from(b"abfnrtv\\\""[index])]),
            None => quoted.push(c),
        }
    }
    quoted + "\""
}
