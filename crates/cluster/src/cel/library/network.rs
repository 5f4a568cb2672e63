//! IP addresses and CIDR ranges.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use morphscope_cty::go_quote;

use super::prelude::*;
use crate::cel::value::Value::{Cidr, Ip};

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[("cidr", 1), ("ip", 1), ("ip.isCanonical", 1), ("isCIDR", 1), ("isIP", 1)],
    methods: &[
        ("containsCIDR", 1), ("containsIP", 1), ("family", 0), ("ip", 0), ("isGlobalUnicast", 0),
        ("isLinkLocalMulticast", 0), ("isLinkLocalUnicast", 0), ("isLoopback", 0), ("isUnspecified", 0), ("masked", 0),
        ("prefixLength", 0),
    ],
    call: |name, arguments, _| call(name, arguments),
};

fn call<'a>(name: &str, arguments: &[Value<'a>]) -> Outcome<Value<'a>> {
    Ok(match (name, arguments) {
        ("isIP", [Text(text)]) => Bool(address(text).is_ok()),
        ("isCIDR", [Text(text)]) => Bool(range(text).is_ok()),
        ("ip", [Text(text)]) => Ip(address(text)?),
        ("cidr", [Text(text)]) => range(text)?,
        ("ip.isCanonical", [Text(text)]) => Bool(address(text)?.to_string() == **text),
        ("family", [Ip(address)]) => Int(if address.is_ipv4() { 4 } else { 6 }),
        ("isUnspecified", [Ip(address)]) => Bool(address.is_unspecified()),
        ("isLoopback", [Ip(address)]) => Bool(address.is_loopback()),
        ("isLinkLocalUnicast", [Ip(address)]) => Bool(is_link_local(address)),
        ("isLinkLocalMulticast", [Ip(IpAddr::V4(address))]) => Bool(address.octets().starts_with(&[224, 0, 0])),
        ("isLinkLocalMulticast", [Ip(IpAddr::V6(address))]) => Bool(address.segments()[0] & 0xff0f == 0xff02),
        ("isGlobalUnicast", [Ip(address)]) => {
            let is_special = address.is_unspecified() || address.is_loopback() || *address == Ipv4Addr::BROADCAST;
            Bool(!is_special && !address.is_multicast() && !is_link_local(address))
        }
        ("ip", [Cidr(address, _)]) => Ip(*address),
        ("prefixLength", [Cidr(_, bits)]) => Int((*bits).into()),
        ("masked", [Cidr(address, bits)]) => Cidr(masked(address, *bits), *bits),
        ("containsIP", [Cidr(network, bits), Ip(address)]) => Bool(masked(network, *bits) == masked(address, *bits)),
        ("containsCIDR", [Cidr(network, bits), Cidr(inner, inner_bits)]) => {
            Bool(bits <= inner_bits && masked(network, *bits) == masked(inner, *bits))
        }
        ("containsIP", [outer, Text(text)]) => {
            call(name, &[outer.clone(), Ip(address(text).or_else(|_| error("no such overload"))?)])?
        }
        ("containsCIDR", [outer, Text(text)]) => call(name, &[outer.clone(), range(text)?])?,
        _ => return Err(Stop::NoOverload),
    })
}

fn is_link_local(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

fn masked(address: &IpAddr, bits: u8) -> IpAddr {
    match address {
        IpAddr::V4(it) => Ipv4Addr::from(it.to_bits() & !u32::MAX.unbounded_shr(bits.into())).into(),
        IpAddr::V6(it) => Ipv6Addr::from(it.to_bits() & !u128::MAX.unbounded_shr(bits.into())).into(),
    }
}

fn is_mapped(address: &IpAddr) -> bool {
    address.to_canonical() != *address
}

fn address(text: &str) -> Outcome<IpAddr> {
    let quoted = go_quote(text);
    let has_zone = text.split_once('%').is_some_and(|(it, zone)| !zone.is_empty() && it.parse::<Ipv6Addr>().is_ok());
    match text.parse() {
        Ok(address) if is_mapped(&address) => error(format!("IPv4-mapped IPv6 address {quoted} is not allowed")),
        Ok(address) => Ok(address),
        Err(_) if has_zone => error(format!("IP address {quoted} with zone value is not allowed")),
        Err(_) => error(format!("IP Address {quoted} parse error during conversion from string: {}", complaint(text))),
    }
}

fn range<'a>(text: &str) -> Outcome<Value<'a>> {
    const FAILED: &str = "network address parse error during conversion from string";
    let quoted = go_quote(text);
    let why = match text.rsplit_once('/').map(|(address, bits)| (address, address.parse::<IpAddr>(), bits)) {
        None => "no '/'".into(),
        Some((written, Err(_), _)) => complaint(written),
        Some((_, Ok(address), bits)) => match bits.parse::<u32>().ok().filter(|number| number.to_string() == bits) {
            None => format!("bad bits after slash: {}", go_quote(bits)),
            Some(bits) if bits > if address.is_ipv4() { 32 } else { 128 } => "prefix length out of range".into(),
            Some(_) if is_mapped(&address) => {
                return error(format!("{FAILED}: IPv4-mapped IPv6 address {quoted} is not allowed"));
            }
            Some(bits) => return Ok(Cidr(address, bits as u8)),
        },
    };
    error(format!("{FAILED}: {FAILED}: netip.ParsePrefix({quoted}): {why}"))
}

/// Go's words for a text that is no address. It has more to say about a malformed IPv6 address than this does.
pub fn complaint(text: &str) -> String {
    let is_v4 = text.chars().find(|c| ".:%".contains(*c)) == Some('.');
    format!("ParseAddr({}): {}", go_quote(text), if is_v4 { v4_complaint(text) } else { "unable to parse IP".into() })
}

fn v4_complaint(text: &str) -> String {
    let mut start = 0;
    for (index, field) in text.split('.').enumerate() {
        let digits = &field[..field.bytes().take_while(u8::is_ascii_digit).count()];
        let at = |offset: usize| go_quote(&text[offset..]);
        if index == 4 && start < text.len() {
            return "IPv4 address too long".into();
        } else if field.is_empty() {
            return format!("IPv4 field must have at least one digit (at {})", at(start.min(text.len() - 1)));
        } else if digits.len() > 1 && digits.starts_with('0') {
            return "IPv4 field has octet with leading zero".into();
        } else if !digits.is_empty() && digits.parse::<u8>().is_err() {
            return "IPv4 field has value >255".into();
        } else if digits != field {
            return format!("unexpected character (at {})", at(start + digits.len()));
        }
        start += field.len() + 1;
    }
    "IPv4 address too short".into()
}
