//! A file's bytes as text, in any encoding that YAML allows. That includes the UTF-16 that PowerShell's `>` writes.

use std::fmt;

use rlsp_yaml_parser::encoding::{self, EncodingError};

use crate::{InputKind, limits, sniff};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// What `terraform plan -out` writes: a ZIP archive.
    BinaryPlan,
    Archive,
    Binary,
    /// Text in some legacy encoding. Guessing which would silently change the user's data.
    NotUnicode {
        line: Option<usize>,
    },
    TooLarge,
}

/// How a file spells its text, so that an edited text can be saved the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    units: encoding::Encoding,
    has_mark: bool,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Encoding {
        let unmarked = Encoding { units: encoding::detect_encoding(bytes), has_mark: false };
        Encoding { has_mark: bytes.starts_with(&unmarked.encode("\u{feff}")), ..unmarked }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        match self.units {
            encoding::Encoding::Utf8 => text.into_bytes(),
            encoding::Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding::Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding::Encoding::Utf32Le => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            encoding::Encoding::Utf32Be => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        }
    }
}

/// Decodes a file, dropping its byte-order mark. Line endings stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if bytes.len() > limits::INPUT_BYTES {
        return Err(DecodeError::TooLarge);
    }
    match (encoding::decode(bytes), bytes) {
        (Ok(text), _) if !text.contains('\0') => Ok(text),
        (_, [b'P', b'K', 3, 4, ..]) if bytes.windows(6).any(|name| name == b"tfplan") => Err(DecodeError::BinaryPlan),
        (_, [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..]) => Err(DecodeError::Archive),
        // Every step of a CI job writes to its log, and a stray byte of one is nobody's data.
        _ if let Some(log) = as_log(bytes) => Ok(log),
        (Err(EncodingError::InvalidBytes), _) if !bytes.contains(&0) => {
            let readable = bytes.utf8_chunks().next().map(|chunk| chunk.valid().as_bytes());
            Err(DecodeError::NotUnicode { line: readable.map(|text| bytecount::count(text, b'\n') + 1) })
        }
        (Ok(_) | Err(EncodingError::InvalidBytes), _) => Err(DecodeError::Binary),
        (Err(_), _) => Err(DecodeError::NotUnicode { line: None }),
    }
}

fn as_log(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes);
    (sniff(&text) == Some(InputKind::TerraformOutput)).then(|| text.into_owned())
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
            DecodeError::NotUnicode { line: Some(line) } => write!(f, "Line {line} is neither UTF-8 nor UTF-16 text."),
            DecodeError::NotUnicode { line: None } => {
                f.write_str("This starts as UTF-16 text, but is cut off or damaged.")
            }
            DecodeError::TooLarge => write!(f, "This file is over the limit of {} MB.", limits::INPUT_BYTES >> 20),
        }
    }
}

impl std::error::Error for DecodeError {}
