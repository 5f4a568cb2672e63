//! A file's bytes as text: UTF-8, or the UTF-16 that PowerShell's `>` writes.

use std::fmt;

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// What `terraform plan -out` writes: a ZIP archive.
    BinaryPlan,
    Archive,
    Binary,
    /// Text in some legacy encoding. Guessing which would silently change the user's data.
    NotUnicode {
        line: usize,
    },
    TooLarge,
}

/// How a file spells its text, so that an edited text can be saved the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    units: Units,
    has_mark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Units {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Encoding {
        let units = match bytes {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => Units::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => Units::Utf16Big,
            _ => Units::Utf8,
        };
        Encoding { units, has_mark: matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0xef, 0xbb, 0xbf, ..]) }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Decodes a file, dropping its byte-order mark. Line endings stay as they are.
pub fn decode(bytes: Vec<u8>) -> Result<String, DecodeError> {
    if bytes.len() > limits::INPUT_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let units = Encoding::of(&bytes).units;
    let mut text = match bytes.as_slice() {
        [b'P', b'K', 3, 4, rest @ ..] if rest.windows(6).any(|name| name == b"tfplan") => {
            return Err(DecodeError::BinaryPlan);
        }
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => return Err(DecodeError::Archive),
        _ if units == Units::Utf16Little => utf16(&bytes, u16::from_le_bytes)?,
        _ if units == Units::Utf16Big => utf16(&bytes, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(DecodeError::Binary),
        _ => String::from_utf8(bytes).map_err(|error| DecodeError::NotUnicode {
            line: last_line(&error.as_bytes()[..error.utf8_error().valid_up_to()]),
        })?,
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok('\0') => return Err(DecodeError::Binary),
            Ok(character) => text.push(character),
            Err(_) => return Err(DecodeError::NotUnicode { line: last_line(text.as_bytes()) }),
        }
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(DecodeError::NotUnicode { line: last_line(text.as_bytes()) }) }
}

fn last_line(bytes: &[u8]) -> usize {
    bytecount::count(bytes, b'\n') + 1
}

impl DecodeError {
    /// What to do about it, given the file's name as it would be typed in a shell.
    pub fn hint(&self, file: &str) -> Option<String> {
        match self {
            DecodeError::BinaryPlan => Some(format!("Convert it with: terraform show -json {file} > plan.json")),
            DecodeError::Archive => Some("Unpack it, and give the files inside.".to_owned()),
            DecodeError::NotUnicode { .. } => Some("Save the file as UTF-8.".to_owned()),
            DecodeError::Binary | DecodeError::TooLarge => None,
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            DecodeError::BinaryPlan => f.write_str("This is a binary Terraform plan, which only Terraform can read."),
            DecodeError::Archive => f.write_str("This is a compressed archive, not text."),
            DecodeError::Binary => f.write_str("This is a binary file, not text."),
            DecodeError::NotUnicode { line } => write!(f, "Line {line} is neither UTF-8 nor UTF-16 text."),
            DecodeError::TooLarge => write!(f, "This file is over the limit of {} MB.", limits::INPUT_BYTES >> 20),
        }
    }
}

impl std::error::Error for DecodeError {}
