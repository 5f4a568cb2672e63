//! Base64 of text in other character encodings.

use base64::Engine;
use morphscope_cty::{Value, go_quote};

use super::Body::Pure;
use super::encoding::{BASE64, from_base64};
use super::{Definition, Failure, Outcome, refuse, string, text};

pub const FUNCTIONS: &[Definition] = &[
    ("textdecodebase64(source string, encoding string) string", Pure(text_decode)),
    ("textencodebase64(string string, encoding string) string", Pure(text_encode)),
];

/// What Windows-1252 has from 0x80 on, where ISO-8859-1 has control characters.
const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// The character of each byte.
fn repertoire(last: u8, upper: &str) -> Vec<char> {
    let mut upper = upper.chars();
    (0..=last).map(|byte| (byte >= 0x80).then(|| upper.next()).flatten().unwrap_or(char::from(byte))).collect()
}

enum Charset {
    Utf8,
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
    /// One byte for each of these characters.
    Bytes(Vec<char>),
}

fn charset(name: &Value) -> Result<Charset, Failure> {
    Ok(match text(name).to_ascii_uppercase().as_str() {
        "UTF-8" => Charset::Utf8,
        name @ ("UTF-16" | "UTF-16BE" | "UTF-16LE") => {
            Charset::Utf16 { big_endian: name != "UTF-16LE", marked: name == "UTF-16" }
        }
        "ISO-8859-1" | "LATIN1" => Charset::Bytes(repertoire(0xff, "")),
        "WINDOWS-1252" => Charset::Bytes(repertoire(0xff, WINDOWS)),
        "US-ASCII" => Charset::Bytes(repertoire(0x7f, "")),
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
        Charset::Bytes(all) => plain.chars().map(|c| Some(all.iter().position(|&other| other == c)? as u8)).collect(),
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
        Charset::Bytes(all) => bytes.iter().map(|&byte| all.get(usize::from(byte))).collect(),
    };
    let cause = || format!("the given string contains symbols that are not defined for {}", text(&arguments[1]));
    plain.map_or_else(|| refuse(0, cause()), string)
}
