//! The string formats that the server checks. It ignores those that it does not know, and so do we.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::scalar::{canonical_time, is_date};

pub fn accepts(format: &str, text: &str) -> bool {
    match format.replace('-', "").as_str() {
        "byte" => !text.is_empty() && STANDARD.decode(text).is_ok(),
        "date" => is_date(text),
        "datetime" => canonical_time(&text.to_uppercase(), false).is_some(),
        // Besides Go's form, the server reads words such as `3 days`.
        "duration" => {
            text == "0" || (text.contains(|c: char| c.is_ascii_digit()) && text.contains(char::is_alphabetic))
        }
        "ipv4" => text.parse::<Ipv4Addr>().is_ok(),
        "ipv6" => text.parse::<Ipv6Addr>().is_ok(),
        "cidr" => is_cidr(text),
        "uuid" | "uuid3" | "uuid4" | "uuid5" => {
            let digits = text.replace('-', "");
            let mut ends = text.split('-').scan(0, |end, group| {
                *end += group.len();
                Some((group, *end))
            });
            ends.all(|(group, end)| !group.is_empty() && [8, 12, 16, 20, 32].contains(&end))
                && digits.len() == 32
                && digits.chars().all(|c| c.is_ascii_hexdigit())
        }
        "email" => text.split_once('@').is_some_and(|(user, host)| !user.is_empty() && !host.is_empty()),
        "hostname" => {
            !text.is_empty() && text.chars().all(|c| !c.is_ascii() || c.is_alphanumeric() || "-.".contains(c))
        }
        "uri" => text.starts_with('/') || text.split_once(':').is_some_and(|(scheme, _)| !scheme.is_empty()),
        _ => true,
    }
}

pub fn is_cidr(text: &str) -> bool {
    let Some((address, bits)) = text.split_once('/') else { return false };
    match (address.parse::<IpAddr>(), bits.parse::<u8>()) {
        (Ok(address), Ok(bits)) => bits <= if address.is_ipv4() { 32 } else { 128 },
        _ => false,
    }
}
