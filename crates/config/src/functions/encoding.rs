//! Text to values and back: JSON, YAML, CSV, Base64 and URLs.

use std::io::Read;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::read::{GzEncoder, MultiGzDecoder};
use morphscope_cty::{Number, Type, Value, go_quote};
use morphscope_syntax::{Problem, SourceId, parse_json, parse_yaml};
use percent_encoding::percent_decode_str;

use super::Body::{Contextual, Pure};
use super::yaml::{self, Dialect};
use super::{Definition, Failure, Outcome, Site, fail, room_for, string, text};
use crate::document::{self, Locate};
use crate::eval::{Evaluator, never_null, unknown_with_prefix};
use crate::limits;

pub const FUNCTIONS: &[Definition] = &[
    ("base64decode(str string) string", Pure(base64_decode)),
    ("base64encode(str string) string", Pure(|it| string(BASE64.encode(text(&it[0]))))),
    ("base64gunzip(str string) string", Pure(base64_gunzip)),
    ("base64gzip(str string) string", Pure(base64_gzip)),
    ("csvdecode(str string) any", Contextual(|it, text, site| decoded(it, &text[0], site, |text, _| csv(text)))),
    ("jsondecode(str string~) any?", Contextual(json_decode)),
    ("jsonencode(val any?~*) string", Pure(json_encode)),
    ("urldecode(str string) string", Pure(url_decode)),
    ("urlencode(str string) string", Pure(url_encode)),
    ("yamldecode(src string) any?", Contextual(|it, text, site| decoded(it, &text[0], site, yaml_document))),
    ("yamlencode(value any?*) string?", Pure(yaml_encode)),
];

pub const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    BASE64.decode(text.replace(['\r', '\n'], "")).ok()
}

fn base64_decode(arguments: &[Value]) -> Outcome {
    match from_base64(text(&arguments[0])).map(String::from_utf8) {
        Some(Ok(plain)) => string(plain),
        Some(Err(_)) => fail("the result of decoding the provided string is not valid UTF-8"),
        None => fail(format!("failed to decode base64 data {}", go_quote(text(&arguments[0])))),
    }
}

/// A valid gzip stream of the same text, though not with the very bytes that Go's compressor picks.
fn base64_gzip(arguments: &[Value]) -> Outcome {
    let mut stream = Vec::new();
    _ = GzEncoder::new(text(&arguments[0]).as_bytes(), Compression::default()).read_to_end(&mut stream);
    string(BASE64.encode(stream))
}

fn base64_gunzip(arguments: &[Value]) -> Outcome {
    let Some(stream) = from_base64(text(&arguments[0])) else {
        return fail(format!("failed to decode base64 data {}", go_quote(text(&arguments[0]))));
    };
    let mut plain = Vec::new();
    if MultiGzDecoder::new(&stream[..]).take(limits::STRING_BYTES as u64 + 1).read_to_end(&mut plain).is_err() {
        return fail("failed to gunzip bytestream: gzip: invalid header");
    }
    room_for(plain.len()).and_then(|()| string(String::from_utf8_lossy(&plain)))
}

fn url_decode(arguments: &[Value]) -> Outcome {
    let query = text(&arguments[0]);
    let escapes = query.match_indices('%').map(|(at, _)| String::from_iter(query[at..].chars().take(3)));
    match escapes.into_iter().find(|it| it.bytes().filter(u8::is_ascii_hexdigit).count() < 2) {
        Some(bad) => fail(format!("failed to decode URL '{query}': invalid URL escape {}", go_quote(&bad))),
        None => string(String::from_utf8_lossy(&Vec::from_iter(percent_decode_str(&query.replace('+', " "))))),
    }
}

fn url_encode(arguments: &[Value]) -> Outcome {
    let escape = |byte: u8| match byte {
        b' ' => "+".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    string(text(&arguments[0]).bytes().map(escape).collect::<String>())
}

fn json_encode(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    match value.ty() {
        _ if value.is_wholly_known() => string(json_text(value)?),
        Type::String if never_null(value) => Ok(unknown_with_prefix("\"")),
        ty if ty.is_mapping() && never_null(value) => Ok(unknown_with_prefix("{")),
        ty if ty.is_sequence() && never_null(value) => Ok(unknown_with_prefix("[")),
        _ => Ok(Value::unknown(Type::String)),
    }
}

/// Compact JSON, with the characters that Go keeps out of HTML escaped.
pub fn json_text(value: &Value) -> Result<String, Failure> {
    fn has_infinity(value: &Value) -> bool {
        value.as_number().is_some_and(Number::is_infinite) || value.members().any(has_infinity)
    }
    if has_infinity(value) {
        return fail("cannot serialize infinity as JSON");
    }
    let mut escaped = String::new();
    for c in value.to_json().to_string().chars() {
        match c {
            '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => escaped += &format!("\\u{:04x}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    Ok(escaped)
}

/// Decodes a string, giving each value the place where its text was written.
pub fn decoded(
    evaluator: &mut Evaluator<'_>,
    source: &Value,
    site: &Site<'_>,
    decode: fn(&str, Locate<'_>) -> Outcome,
) -> Outcome {
    if evaluator.stand_ins.reference_of(source).is_some() {
        return Ok(evaluator.stand_in_for_expression(site.span, site.scope));
    } else if !evaluator.spend(500 + text(source).len(), site.span) {
        return Err(Failure::TooLarge);
    }
    let map = evaluator.text_maps.get(&source.identity());
    evaluator.basis.on_operands = map.map_or(source.made_up(), |map| map.unplaced_mark(source));
    decode(text(source), &|value, node| match map {
        Some(map) => map.place(value, node),
        None => value,
    })
}

fn json_decode(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    if !arguments[0].is_known() {
        let start = arguments[0].refinement().prefix.as_deref().and_then(|prefix| prefix.trim_start().chars().next());
        return Ok(Value::unknown(match start {
            Some('"') => Type::String,
            Some('t' | 'f') => Type::Bool,
            Some('-' | '.' | '0'..='9') => Type::Number,
            _ => Type::Dynamic,
        }));
    }
    decoded(evaluator, &arguments[0], site, |text, locate| {
        let node = parse_json(SourceId::default(), text).map_err(|problem| unreadable(text, problem))?;
        document::decode(&node, locate).map_err(|problem| unreadable(text, problem))
    })
}

pub fn unreadable(text: &str, problem: Problem) -> Failure {
    let (line, column) =
        morphscope_syntax::Source::new(SourceId::default(), "", text).line_column(problem.span.start as usize);
    Failure::Call(format!("on line {line}, column {column}: {}", problem.message.trim_end_matches('.')))
}

fn yaml_document(text: &str, locate: Locate<'_>) -> Outcome {
    match &parse_yaml(SourceId::default(), text).map_err(|problem| unreadable(text, problem))?[..] {
        [] => fail("on line 1, column 1: missing start of document"),
        [only] => document::decode(only, locate).map_err(|problem| Failure::Call(problem.message)),
        [first, ..] => {
            // Terraform names the line before the `---`.
            let end = first.span.end as usize;
            let marker =
                text[text.floor_char_boundary(end.saturating_sub(1))..].find("\n---").map_or(end, |at| end + at);
            let line = text[..text.floor_char_boundary(marker)].matches('\n').count().max(1);
            fail(format!("on line {line}, column 1: unexpected extra content after value"))
        }
    }
}

fn yaml_encode(arguments: &[Value]) -> Outcome {
    if !arguments[0].is_wholly_known() {
        return Ok(Value::unknown(Type::String));
    }
    string(yaml::write(&arguments[0], Dialect::Terraform))
}

fn csv(text: &str) -> Outcome {
    let mut records = csv_records(text).into_iter();
    let Some((_, header)) = records.next() else { return fail("missing header line") };
    let ty = Type::object(header.iter().map(|name| (name.as_str(), Type::String)));
    if ty.attributes().is_some_and(|columns| columns.len() < header.len()) {
        let mut seen = std::collections::HashSet::new();
        let twice = header.iter().find(|name| !seen.insert(*name)).map_or("", String::as_str);
        return fail(format!("duplicate column name {}", go_quote(twice)));
    }
    let rows = records.map(|(line, fields)| match fields.len() == header.len() {
        true => Ok(Value::object(
            header.iter().map(|name| name.as_str().into()).zip(fields.into_iter().map(Value::string)).collect(),
        )),
        false => fail(format!("CSV parse error on line {line}: wrong number of fields")),
    });
    Ok(Value::list(ty, rows.collect::<Result<_, _>>()?))
}

/// The fields of each record, with its first line.
fn csv_records(text: &str) -> Vec<(usize, Vec<String>)> {
    let (mut records, mut fields, mut field) = (Vec::new(), Vec::new(), String::new());
    let (mut quoted, mut previous, mut line, mut first_line) = (false, '\n', 1, 1);
    for c in text.replace("\r\n", "\n").chars().chain(['\n']) {
        match c {
            '"' => {
                field.extend((!quoted && previous == '"').then_some('"'));
                quoted = !quoted;
            }
            ',' if !quoted => fields.push(std::mem::take(&mut field)),
            '\n' if !quoted => {
                if previous != '\n' {
                    fields.push(std::mem::take(&mut field));
                    records.push((first_line, std::mem::take(&mut fields)));
                }
                first_line = line + 1;
            }
            _ => field.push(c),
        }
        line += usize::from(c == '\n');
        previous = c;
    }
    records
}
