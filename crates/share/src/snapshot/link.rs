//! Bytes in a URL's fragment: `v1.DATA.CHECK`.
//!
//! The checksum comes last and in hexadecimal. So a link without one was cut off, and no link ends in `_`, which
//! GitHub would leave out of it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::{FORMAT, OpenError};

/// The most that a link may unpack to.
pub(super) const MOST_BYTES: usize = 16 << 20;
const CHECK_DIGITS: usize = 8;
const BEST_COMPRESSION: u8 = 9;

pub(super) fn pack(body: &[u8]) -> String {
    let packed = compress_to_vec(body, BEST_COMPRESSION);
    format!("v{FORMAT}.{}.{:08x}", URL_SAFE_NO_PAD.encode(&packed), crc32fast::hash(&packed))
}

/// The format and what follows it, if the text is a link or a fragment.
pub(super) fn fragment(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_start_matches(['<', '(', '"', '\'', '`']);
    let first_word = text.split(char::is_whitespace).next()?;
    let start = first_word.find('#').map(|at| at + 1).or_else(|| first_word.find("%23").map(|at| at + 3));
    let (format, rest) = text[start.unwrap_or(0)..].strip_prefix('v')?.split_once('.')?;
    // Without an address, only the whole shape tells a fragment from a name such as `v1.yaml`, or from a comment.
    let has_address = start.is_some_and(|start| start > 1);
    let is_whole = || rest.split_once('.').is_some_and(|(_, check)| checksum(check).is_some());
    let is_alone = || start.is_some() && !text.trim_end().contains(char::is_whitespace);
    (has_address || is_alone() || is_whole()).then_some((format.parse().ok()?, rest))
}

pub(super) fn unpack(text: &str) -> Result<Vec<u8>, OpenError> {
    let rest = match fragment(text) {
        Some((FORMAT, rest)) => rest,
        Some((0, _)) => return Err(OpenError::Damaged),
        Some((format, _)) => return Err(OpenError::Newer(format)),
        None => return Err(OpenError::Unrecognised),
    };
    // Mail wraps a long link and quotes its lines.
    let rest: String = rest.chars().filter(|&letter| !letter.is_whitespace() && letter != '>').collect();
    let (data, check) = rest.split_once('.').ok_or(OpenError::CutOff)?;
    let check =
        checksum(check).ok_or(if check.len() < CHECK_DIGITS { OpenError::CutOff } else { OpenError::Damaged })?;
    let packed = URL_SAFE_NO_PAD.decode(data).ok().filter(|packed| crc32fast::hash(packed) == check);
    decompress_to_vec_with_limit(&packed.ok_or(OpenError::Damaged)?, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => OpenError::TooLarge,
        _ => OpenError::Damaged,
    })
}

/// What follows the digits, such as the full stop of a sentence, is no part of the link.
fn checksum(text: &str) -> Option<u32> {
    u32::from_str_radix(text.get(..CHECK_DIGITS)?, 16).ok()
}
