//! Functions of strings. Lengths and positions count grapheme clusters.

use morphscope_cty::{Type, Value};
use unicode_segmentation::UnicodeSegmentation;

use super::Body::Pure;
use super::{Definition, Outcome, elements, fail, integer, refuse, room_for, string, strings, text};

pub const FUNCTIONS: &[Definition] = &[
    ("chomp(str string) string", Pure(|it| string(text(&it[0]).trim_end_matches(['\r', '\n'])))),
    ("endswith(str string, suffix string) bool", Pure(|it| Ok(Value::bool(text(&it[0]).ends_with(text(&it[1])))))),
    ("indent(spaces number, str string) string", Pure(indent)),
    ("join(separator string, lists list(string)...) string", Pure(join)),
    ("lower(str string) string", Pure(|it| string(recased(text(&it[0]), |c| c.to_lowercase().next())))),
    ("split(separator string, str string) list(string)", Pure(split)),
    ("startswith(str string~, prefix string) bool", Pure(starts_with)),
    ("strcontains(str string, substr string) bool?", Pure(|it| Ok(Value::bool(text(&it[0]).contains(text(&it[1])))))),
    ("strrev(str string) string", Pure(|it| string(text(&it[0]).graphemes(true).rev().collect::<String>()))),
    ("substr(str string, offset number, length number) string", Pure(substring)),
    ("title(str string) string", Pure(title)),
    ("trim(str string, cutset string) string", Pure(trim)),
    ("trimprefix(str string, prefix string) string", Pure(|it| trimmed(it, |text, prefix| text.strip_prefix(prefix)))),
    ("trimspace(str string) string", Pure(|it| string(text(&it[0]).trim()))),
    ("trimsuffix(str string, suffix string) string", Pure(|it| trimmed(it, |text, suffix| text.strip_suffix(suffix)))),
    ("upper(str string) string", Pure(|it| string(recased(text(&it[0]), upper)))),
];

/// Go changes case one character for one, so `ß` has no capital.
fn upper(c: char) -> Option<char> {
    Some(c.to_uppercase()).filter(|capital| capital.len() == 1)?.next()
}

fn recased(text: &str, change: fn(char) -> Option<char>) -> String {
    text.chars().map(|c| change(c).unwrap_or(c)).collect()
}

fn indent(arguments: &[Value]) -> Outcome {
    let Ok(spaces) = usize::try_from(integer(&arguments[0])?) else { return fail("negative number of spaces") };
    let text = text(&arguments[1]);
    room_for(spaces.saturating_mul(text.matches('\n').count() + 1))?;
    string(text.replace('\n', &format!("\n{}", " ".repeat(spaces))))
}

fn join(arguments: &[Value]) -> Outcome {
    let (separator, lists) = (text(&arguments[0]), &arguments[1..]);
    if lists.is_empty() {
        return fail("at least one list is required");
    } else if !lists.iter().all(Value::is_wholly_known) {
        return Ok(Value::unknown(Type::String));
    }
    for (index, list) in lists.iter().enumerate() {
        if let Some(position) = list.members().position(Value::is_null) {
            let of_list = if lists.len() > 1 { format!(" of list {}", index + 1) } else { String::new() };
            return refuse(index + 1, format!("element {position}{of_list} is null; cannot concatenate null values"));
        }
    }
    let parts: Vec<_> = lists.iter().flat_map(elements).map(text).collect();
    room_for(separator.len().saturating_mul(parts.len()))?;
    string(parts.join(separator))
}

fn split(arguments: &[Value]) -> Outcome {
    match (text(&arguments[0]), text(&arguments[1])) {
        ("", whole) => strings(whole.chars().map(String::from)),
        (separator, whole) => strings(whole.split(separator)),
    }
}

fn starts_with(arguments: &[Value]) -> Outcome {
    let (whole, prefix) = (&arguments[0], text(&arguments[1]));
    let start = whole.as_str().or(whole.refinement().prefix.as_deref()).unwrap_or_default();
    let is_decided = whole.is_known() || start.len() >= prefix.len();
    Ok(if is_decided { Value::bool(start.starts_with(prefix)) } else { Value::unknown(Type::Bool) })
}

fn substring(arguments: &[Value]) -> Outcome {
    let (whole, mut offset, length) = (text(&arguments[0]), integer(&arguments[1])?, integer(&arguments[2])?);
    if offset < 0 {
        offset += whole.graphemes(true).count() as i64;
    }
    let count = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
    string(whole.graphemes(true).skip(count(offset.max(0))).take(count(length)).collect::<String>())
}

fn title(arguments: &[Value]) -> Outcome {
    let separates = |c: char| if c.is_ascii() { !c.is_ascii_alphanumeric() && c != '_' } else { c.is_whitespace() };
    let mut previous = ' ';
    let capitalise = |c| if separates(std::mem::replace(&mut previous, c)) { upper(c).unwrap_or(c) } else { c };
    string(text(&arguments[0]).chars().map(capitalise).collect::<String>())
}

fn trim(arguments: &[Value]) -> Outcome {
    let cut: std::collections::BTreeSet<char> = text(&arguments[1]).chars().collect();
    string(text(&arguments[0]).trim_matches(|c| cut.contains(&c)))
}

fn trimmed(arguments: &[Value], strip: for<'a> fn(&'a str, &str) -> Option<&'a str>) -> Outcome {
    let whole = text(&arguments[0]);
    string(strip(whole, text(&arguments[1])).unwrap_or(whole))
}
