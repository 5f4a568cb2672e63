//! Regular expressions, and `replace`, which takes one between slashes.

use morphscope_cty::{Name, Type, Value};
use regex_lite::{Captures, Regex};

use super::Body::Contextual;
use super::{Definition, Failure, Outcome, Site, fail, refuse, room_for, string, text};
use crate::eval::Evaluator;
use crate::limits;

pub const FUNCTIONS: &[Definition] = &[
    ("regex(pattern string~, string string~) any", Contextual(regex)),
    ("regexall(pattern string~, string string~) any", Contextual(regex_all)),
    ("replace(str string, substr string, replace string) string", Contextual(replace)),
];

/// Compiles a pattern and charges for running it over a text.
fn compile(evaluator: &mut Evaluator<'_>, pattern: &str, subject: &str, site: &Site<'_>) -> Result<Regex, Failure> {
    const COMPILING: usize = 400;
    if !evaluator.spend(COMPILING + (pattern.len() + 48).saturating_mul(subject.len() + 50) / 8, site.span) {
        return Err(Failure::TooLarge);
    }
    Regex::new(&from_go(pattern)).or_else(|error| refuse(0, format!("invalid regexp pattern: {error}")))
}

/// Respells a pattern where Go and regex-lite read the same text differently.
fn from_go(pattern: &str) -> String {
    // regex-lite has no Unicode classes. The common ones are narrowed to ASCII, which is what names in Kubernetes are.
    const CLASSES: [(&str, &str); 7] = [
        ("\\p{L}", "alpha"),
        ("\\pL", "alpha"),
        ("\\p{Lu}", "upper"),
        ("\\p{Ll}", "lower"),
        ("\\p{N}", "digit"),
        ("\\p{Nd}", "digit"),
        ("\\pN", "digit"),
    ];
    let (mut respelled, mut rest, mut in_class, mut after_set) = (String::new(), pattern, false, false);
    while !rest.is_empty() {
        let token;
        (token, rest) = rest.split_at(token_length(rest, in_class));
        let class = CLASSES.iter().find(|(name, _)| *name == token).map(|(_, class)| class);
        match (token, class, in_class) {
            (_, Some(class), true) => respelled += &format!("[:{class}:]"),
            (_, Some(class), false) => respelled += &format!("[[:{class}:]]"),
            ("\\<" | "\\>", ..) => respelled += &token[1..],
            ("-", _, true) if after_set => respelled += "\\-",
            ("[" | "&" | "~", _, true) | ("{" | "}", _, false) => respelled.extend(["\\", token]),
            _ => respelled += token,
        }
        after_set =
            class.is_some() || token.starts_with("[:") || ["\\w", "\\d", "\\s", "\\W", "\\D", "\\S"].contains(&token);
        in_class = if in_class { token != "]" } else { token.starts_with('[') };
    }
    respelled
}

/// The length of the escape, the opening of a class, the named class, the count or the character that comes next.
fn token_length(rest: &str, in_class: bool) -> usize {
    const LONGEST: usize = 24;
    let through = |end: &str| rest[..rest.floor_char_boundary(LONGEST)].find(end).map(|at| at + end.len());
    let is_count = |&length: &usize| rest[1..length - 1].bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    let length = match rest.as_bytes() {
        [b'\\', b'p' | b'P' | b'x', b'{', ..] => through("}"),
        [b'\\', b'p' | b'P', ..] => Some(3),
        [b'\\', ..] => Some(2),
        [b'[', b':', ..] if in_class => through(":]"),
        [b'[', ..] if !in_class => ["[^]", "[]"].iter().find(|opening| rest.starts_with(*opening)).map(|it| it.len()),
        [b'{', b'0'..=b'9', ..] if !in_class => through("}").filter(is_count),
        _ => None,
    };
    rest.ceil_char_boundary(length.unwrap_or(1))
}

/// A string without groups, a tuple of unnamed ones or an object of named ones.
fn result_type(regex: &Regex) -> Result<Type, Failure> {
    let names: Vec<_> = regex.capture_names().skip(1).collect();
    match names.iter().flatten().count() {
        0 if names.is_empty() => Ok(Type::String),
        0 => Ok(Type::tuple(names.iter().map(|_| Type::String))),
        named if named == names.len() => Ok(Type::object(names.iter().flatten().map(|&name| (name, Type::String)))),
        _ => refuse(0, "invalid regexp pattern: cannot mix both named and unnamed capture groups"),
    }
}

fn matched(captures: &Captures<'_>, ty: &Type) -> Value {
    let group =
        |found: Option<regex_lite::Match<'_>>| found.map_or(Value::null(Type::String), |it| Value::string(it.as_str()));
    match ty {
        Type::Tuple(_) => Value::tuple(captures.iter().skip(1).map(group).collect()),
        Type::Object(names) => {
            Value::object(names.keys().map(|name: &Name| (name.clone(), group(captures.name(name)))).collect())
        }
        _ => group(captures.get(0)),
    }
}

fn regex(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    let Some(pattern) = arguments[0].as_str() else { return Ok(Value::dynamic()) };
    let regex = compile(evaluator, pattern, text(&arguments[1]), site)?;
    let ty = result_type(&regex)?;
    match arguments[1].as_str().map(|subject| regex.captures(subject)) {
        None => Ok(Value::unknown(ty)),
        Some(Some(captures)) => Ok(matched(&captures, &ty)),
        Some(None) => fail("pattern did not match any part of the given string"),
    }
}

fn regex_all(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    let Some(pattern) = arguments[0].as_str() else { return Ok(Value::unknown(Type::list(Type::Dynamic))) };
    let regex = compile(evaluator, pattern, text(&arguments[1]), site)?;
    let ty = result_type(&regex)?;
    let Some(subject) = arguments[1].as_str() else { return Ok(Value::unknown(Type::list(ty))) };
    let matches = regex.captures_iter(subject).take(limits::VALUE_SIZE / regex.captures_len() + 1);
    Ok(Value::list(ty.clone(), matches.map(|captures| matched(&captures, &ty)).collect()))
}

fn replace(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    let [subject, old, new] = [0, 1, 2].map(|index| text(&arguments[index]));
    let Some(pattern) = old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        room_for(new.len().saturating_mul(subject.matches(old).count()))?;
        return string(subject.replace(old, new));
    };
    let (mut replaced, mut copied) = (String::new(), 0);
    for captures in compile(evaluator, pattern, subject, site)?.captures_iter(subject) {
        let Some(whole) = captures.get(0) else { continue };
        room_for(replaced.len() + new.len().saturating_mul(if new.contains('$') { whole.len() + 1 } else { 1 }))?;
        replaced += &subject[copied..whole.start()];
        captures.expand(new, &mut replaced);
        copied = whole.end();
    }
    string(replaced + &subject[copied..])
}
