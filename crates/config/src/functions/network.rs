//! IP networks.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use morphscope_cty::Value;

use super::Body::Pure;
use super::{Definition, Failure, Outcome, fail, integer, number, refuse, string, strings, text};

pub const FUNCTIONS: &[Definition] = &[
    ("cidrcontains(containing_prefix string, contained_ip_or_prefix string) bool", Pure(contains)),
    ("cidrhost(prefix string, hostnum number) string", Pure(host)),
    ("cidrnetmask(prefix string) string", Pure(netmask)),
    ("cidrsubnet(prefix string, newbits number, netnum number) string", Pure(subnet)),
    ("cidrsubnets(prefix string, newbits number...) list(string)", Pure(subnets)),
];

#[derive(Clone, Copy)]
struct Network {
    first: u128,
    length: u32,
    /// 32 or 128.
    bits: u32,
}

/// The greatest number of so many bits.
fn ones(bits: u32) -> u128 {
    u128::MAX.checked_shr(128 - bits).unwrap_or(0)
}

impl Network {
    fn read(value: &Value) -> Result<Network, Failure> {
        let parsed = text(value).split_once('/').and_then(|(address, length)| {
            // Terraform still reads leading zeros in an IPv4 address as decimal.
            let octets: Option<Vec<u8>> = address.split('.').map(|octet| octet.parse().ok()).collect();
            let (address, bits) = match octets.and_then(|octets| <[u8; 4]>::try_from(octets).ok()) {
                Some(octets) => (u32::from_be_bytes(octets).into(), 32),
                None => (address.parse::<Ipv6Addr>().ok()?.to_bits(), 128),
            };
            let length = length.parse().ok().filter(|&length| length <= bits)?;
            Some(Network { first: address & !ones(bits - length), length, bits })
        });
        parsed.map_or_else(|| fail(format!("invalid CIDR expression: invalid CIDR address: {}", text(value))), Ok)
    }

    fn address(self, address: u128) -> IpAddr {
        if self.bits == 32 { Ipv4Addr::from_bits(address as u32).into() } else { Ipv6Addr::from_bits(address).into() }
    }

    /// The offset of its last address.
    fn span(self) -> u128 {
        ones(self.bits - self.length)
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address(self.first), self.length)
    }
}

fn magnitude(value: &Value) -> Option<u128> {
    number(value).to_radix(10)?.parse().ok()
}

fn contains(arguments: &[Value]) -> Outcome {
    let (prefix, other) = (text(&arguments[0]), text(&arguments[1]));
    let outer = Network::read(&arguments[0]).or_else(|_| fail(format!("invalid CIDR address: {prefix}")))?;
    let whole = if other.contains('/') {
        ""
    } else if other.contains(':') {
        "/128"
    } else {
        "/32"
    };
    match Network::read(&Value::string(format!("{other}{whole}"))) {
        Err(_) => fail(format!("invalid IP address or prefix: {other}")),
        Ok(inner) if inner.bits != outer.bits => fail(format!("address family mismatch: {prefix} vs. {other}")),
        Ok(inner) => Ok(Value::bool(inner.length >= outer.length && inner.first & !outer.span() == outer.first)),
    }
}

fn host(arguments: &[Value]) -> Outcome {
    let (network, wanted) = (Network::read(&arguments[0])?, &arguments[1]);
    let offset = match magnitude(wanted) {
        Some(back) if number(wanted).is_negative() => network.span().checked_sub(back - 1),
        forward => forward.filter(|&offset| offset <= network.span()),
    };
    match offset {
        Some(offset) => string(network.address(network.first + offset).to_string()),
        None => fail(format!("prefix of {} does not accommodate a host numbered {wanted}", network.length)),
    }
}

fn netmask(arguments: &[Value]) -> Outcome {
    match Network::read(&arguments[0])? {
        network @ Network { bits: 32, .. } => string(network.address(!network.span()).to_string()),
        _ => fail(format!("IPv6 addresses cannot have a netmask: {}", text(&arguments[0]))),
    }
}

fn subnet(arguments: &[Value]) -> Outcome {
    let (network, more) = (Network::read(&arguments[0])?, integer(&arguments[1])?);
    let Some(more) = u32::try_from(more).ok().filter(|&more| more <= network.bits - network.length) else {
        return fail(format!("insufficient address space to extend prefix of {} by {more}", network.length));
    };
    let Some(index) = magnitude(&arguments[2]).filter(|&index| index <= ones(more)) else {
        return fail(format!("prefix extension of {more} does not accommodate a subnet numbered {}", arguments[2]));
    };
    let length = network.length + more;
    let first = network.first | index.checked_shl(network.bits - length).unwrap_or(0);
    string(Network { first, length, ..network }.to_string())
}

fn subnets(arguments: &[Value]) -> Outcome {
    let network = Network::read(&arguments[0]).map_err(|it| it.at(0))?;
    let mut taken: Vec<Network> = Vec::new();
    for (index, more) in arguments.iter().enumerate().skip(1) {
        let length = match integer(more).map_err(|it| it.at(index))? {
            ..1 => return refuse(index, "must extend prefix by at least one bit"),
            33.. => return refuse(index, "may not extend prefix by more than 32 bits"),
            more => network.length + more as u32,
        };
        if length > network.bits {
            let family = if network.bits == 32 { 4 } else { 6 };
            return refuse(
                index,
                format!("would extend prefix to {length} bits, which is too long for an IPv{family} address"),
            );
        }
        let next = Network { length, ..network };
        let first =
            taken.last().map_or(Some(network.first), |last| (last.first | last.span() | next.span()).checked_add(1));
        match first.filter(|&first| first <= network.first | network.span()) {
            Some(first) => taken.push(Network { first, ..next }),
            None => {
                let last = taken.last().unwrap_or(&network);
                return refuse(
                    index,
                    format!(
                        "not enough remaining address space for a subnet with a prefix of {length} bits after {last}"
                    ),
                );
            }
        }
    }
    strings(taken.iter().map(Network::to_string))
}
