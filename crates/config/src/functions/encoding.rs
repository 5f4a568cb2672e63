//! Text to values and back: JSON, YAML, CSV, Base64 and URLs, and the Kubernetes provider's three functions.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use morphscope_cty::{Data, Name, Number, Type, Value, go_quote};
use morphscope_syntax::{Content, Node, Problem, Resolved, SourceId, Span, parse_json, parse_yaml};

use super::Body::{Contextual, Pure};
use super::yaml::{self, Dialect};
use super::{Definition, Failure, Outcome, Site, fail, refuse, string, text};
use crate::document::{self, Locate};
use crate::eval::{Evaluator, never_null, unknown_with_prefix};

pub const FUNCTIONS: &[Definition] = &[
    ("base64decode(str string) string", Pure(base64_decode)),
    ("base64encode(str string) string", Pure(|it| string(BASE64.encode(text(&it[0]))))),
    ("base64gzip(str string) string", Pure(base64_gzip)),
    ("csvdecode(str string) any", Contextual(|it, text, site| decoded(it, &text[0], site, |text, _| csv(text)))),
    ("jsondecode(str string~) any?", Contextual(json_decode)),
    ("jsonencode(val any?~*) string", Pure(json_encode)),
    (
        "provider::kubernetes::manifest_decode(manifest string) any?",
        Contextual(|it, text, site| decoded(it, &text[0], site, one_manifest)),
    ),
    (
        "provider::kubernetes::manifest_decode_multi(manifest string) any?",
        Contextual(|it, text, site| decoded(it, &text[0], site, manifests)),
    ),
    ("provider::kubernetes::manifest_encode(manifest any) string?", Pure(manifest_encode)),
    ("textdecodebase64(source string, encoding string) string", Pure(text_decode)),
    ("textencodebase64(string string, encoding string) string", Pure(text_encode)),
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
    let plain = text(&arguments[0]).as_bytes();
    let crc =
        |crc: u32, byte: &u8| (0..8).fold(crc ^ u32::from(*byte), |crc, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1)));
    let mut stream = vec![0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
    stream.extend(miniz_oxide::deflate::compress_to_vec(plain, 6));
    stream.extend([!plain.iter().fold(!0, crc), plain.len() as u32].into_iter().flat_map(u32::to_le_bytes));
    string(BASE64.encode(stream))
}

#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
    /// One byte for each character up to this one.
    Bytes(u8),
}

fn charset(name: &Value) -> Result<Charset, Failure> {
    Ok(match text(name).to_ascii_uppercase().as_str() {
        "UTF-8" => Charset::Utf8,
        name @ ("UTF-16" | "UTF-16BE" | "UTF-16LE") => {
            Charset::Utf16 { big_endian: name != "UTF-16LE", marked: name == "UTF-16" }
        }
        "ISO-8859-1" | "LATIN1" | "WINDOWS-1252" => Charset::Bytes(0xff),
        "US-ASCII" => Charset::Bytes(0x7f),
        _ => {
            return refuse(
                1,
                format!(
                    "{} is not a supported IANA encoding name or alias in this Terraform version",
                    go_quote(text(name))
                ),
            );
        }
    })
}

fn text_encode(arguments: &[Value]) -> Outcome {
    let plain = text(&arguments[0]);
    let bytes = match charset(&arguments[1])? {
        Charset::Utf8 => Some(plain.as_bytes().to_vec()),
        Charset::Utf16 { big_endian, marked } => {
            let units = marked.then_some(0xfeff).into_iter().chain(plain.encode_utf16());
            Some(units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect())
        }
        Charset::Bytes(last) => plain.chars().map(|c| u8::try_from(c).ok().filter(|&byte| byte <= last)).collect(),
    };
    let cause =
        || format!("the given string contains characters that cannot be represented in {}", text(&arguments[1]));
    bytes.map_or_else(|| refuse(0, cause()), |bytes| string(BASE64.encode(bytes)))
}

fn text_decode(arguments: &[Value]) -> Outcome {
    let charset = charset(&arguments[1])?;
    let Some(bytes) = from_base64(text(&arguments[0])) else { return refuse(0, "the given value is not valid base64") };
    let plain = match charset {
        Charset::Utf8 => String::from_utf8(bytes).ok(),
        Charset::Utf16 { big_endian, marked } => {
            let big_endian = big_endian && !(marked && bytes.starts_with(&[0xff, 0xfe]));
            let (pairs, odd) = bytes.as_chunks::<2>();
            let units: Vec<_> =
                pairs.iter().copied().map(if big_endian { u16::from_be_bytes } else { u16::from_le_bytes }).collect();
            String::from_utf16(units.strip_prefix(&[0xfeff]).filter(|_| marked).unwrap_or(&units))
                .ok()
                .filter(|_| odd.is_empty())
        }
        Charset::Bytes(last) => bytes.iter().map(|&byte| (byte <= last).then_some(char::from(byte))).collect(),
    };
    let cause = || format!("the given string contains symbols that are not defined for {}", text(&arguments[1]));
    plain.map_or_else(|| refuse(0, cause()), string)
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
fn decoded(
    evaluator: &mut Evaluator<'_>,
    source: &Value,
    site: &Site<'_>,
    decode: fn(&str, Locate<'_>) -> Outcome,
) -> Outcome {
    if evaluator.stand_ins.reference_of(source).is_some() {
        return Ok(evaluator.stand_in_for_expression(site.span, site.scope));
    } else if !evaluator.spend(text(source).len(), site.span) {
        return Err(Failure::TooLarge);
    }
    let map = evaluator.text_maps.get(&source.identity());
    decode(text(source), &|span| map?.locate(span))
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

fn unreadable(text: &str, problem: Problem) -> Failure {
    let (line, column) =
        morphscope_syntax::Source::new(SourceId::default(), "", text).line_column(problem.span.start as usize);
    Failure::Call(format!("on line {line}, column {column}: {}", problem.message.trim_end_matches('.')))
}

fn yaml_document(text: &str, locate: Locate<'_>) -> Outcome {
    let value = match &parse_yaml(SourceId::default(), text).map_err(|problem| unreadable(text, problem))?[..] {
        [] => return fail("missing start of document"),
        [only] => document::decode(only, locate),
        [_, second, ..] => Err(Problem::new(second.span, "unexpected extra content after value")),
    };
    value.map_err(|problem| unreadable(text, problem))
}

fn yaml_encode(arguments: &[Value]) -> Outcome {
    if !arguments[0].is_wholly_known() {
        return Ok(Value::unknown(Type::String));
    }
    string(yaml::write(&arguments[0], Dialect::Terraform))
}

fn manifests(text: &str, locate: Locate<'_>) -> Outcome {
    let documents =
        parse_yaml(SourceId::default(), text).map_err(|it| unreadable(text, it).prefixed("Invalid YAML document: "))?;
    let documents = documents.iter().filter(|document| !document.is_null());
    let values: Vec<_> = documents.map(|document| as_kubernetes_reads(document, locate)).collect();
    values.iter().try_for_each(check_manifest)?;
    Ok(Value::tuple(values))
}

fn one_manifest(text: &str, locate: Locate<'_>) -> Outcome {
    match super::elements(&manifests(text, locate)?) {
        [only] => Ok(only.clone()),
        [] => fail("Invalid Kubernetes manifest: the YAML document is empty"),
        _ => fail(
            "YAML manifest contains multiple resources: use decode_manifest_multi to decode manifests containing more than one resource",
        ),
    }
}

fn check_manifest(manifest: &Value) -> Result<(), Failure> {
    match ["apiVersion", "kind", "metadata"].into_iter().find(|field| manifest.get(field).is_none()) {
        Some(field) => fail(format!("Invalid Kubernetes manifest: missing field \"{field}\"")),
        None => Ok(()),
    }
}

/// The provider reads YAML by way of JSON, so `010` is eight and every number has been a `float64`.
fn as_kubernetes_reads(node: &Node, locate: &dyn Fn(Span) -> Option<Span>) -> Value {
    let member = |node| as_kubernetes_reads(node, locate);
    let value = match (&node.content, node.resolve()) {
        (Content::Sequence(items), _) => Value::tuple(items.iter().map(member).collect()),
        (Content::Mapping(entries), _) => {
            Value::object(entries.iter().map(|entry| (Name::from(entry.json_name()), member(&entry.value))).collect())
        }
        (_, Some(Resolved::Bool(truth))) => Value::bool(truth),
        (_, Some(Resolved::String(text))) => Value::string(text),
        (_, Some(Resolved::Number(digits))) => {
            Value::number(Number::from_f64(digits.parse().unwrap_or_default()).through_msgpack())
        }
        _ => Value::null(Type::Dynamic),
    };
    value.with_origin(locate(node.span))
}

fn manifest_encode(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    let manifests = match value.data() {
        _ if !value.is_wholly_known() => return Ok(Value::unknown(Type::String)),
        Data::Seq(manifests) => &manifests[..],
        _ => std::slice::from_ref(value),
    };
    manifests.iter().try_for_each(check_manifest)?;
    let separator = if value.as_seq().is_some() { "---\n" } else { "" };
    string(manifests.iter().map(|it| separator.to_owned() + &yaml::write(it, Dialect::Kubernetes)).collect::<String>())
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
