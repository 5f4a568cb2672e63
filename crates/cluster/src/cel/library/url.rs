//! URLs as Go reads them. A browser's parser accepts and rewrites other things, so no such crate is used.

use std::collections::BTreeMap;
use std::rc::Rc;

use morphscope_cty::go_quote;

use super::prelude::*;

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[("isURL", 1), ("url", 1)],
    methods: &[
        ("getEscapedPath", 0), ("getHost", 0), ("getHostname", 0), ("getPort", 0), ("getQuery", 0), ("getScheme", 0),
    ],
    call,
};

#[derive(Default, PartialEq)]
pub struct Url {
    pub length: usize,
    scheme: String,
    user: String,
    /// With the port.
    host: String,
    /// These two are as they were written.
    path: String,
    query: String,
    /// The fragment, or all that follows a scheme such as `mailto:`.
    other: String,
}

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    Ok(match (name, arguments) {
        ("isURL", [Text(text)]) => Bool(complaint(text).is_none()),
        ("url", [Text(text)]) => {
            let (body, fragment) = text.split_once('#').unwrap_or((text, ""));
            let url = parse(text, true).and_then(|_| decode(fragment)).and_then(|_| parse(body, false));
            let url = url.or_else(|why| {
                error(format!("URL parse error during conversion from string: {}", about(text, &why)))
            })?;
            Value::Url(Rc::new(Url { other: format!("{}#{fragment}", url.other), ..url }))
        }
        ("getScheme", [Value::Url(url)]) => Value::text(&url.scheme),
        ("getHost", [Value::Url(url)]) => Value::text(&url.host),
        ("getHostname", [Value::Url(url)]) => {
            let host = split_port(&url.host).0;
            Value::text(host.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(host))
        }
        ("getPort", [Value::Url(url)]) => Value::text(split_port(&url.host).1),
        ("getEscapedPath", [Value::Url(url)]) => Value::text(escaped_path(&url.path)),
        ("getQuery", [Value::Url(url)]) => {
            context.charge(url.query.len())?;
            query(&url.query)
        }
        _ => return Err(Stop::NoOverload),
    })
}

/// Why a text is neither an absolute URL nor an absolute path.
pub fn complaint(text: &str) -> Option<String> {
    parse(text, true).err().map(|why| about(text, &why))
}

fn about(text: &str, why: &str) -> String {
    format!("parse {}: {why}", go_quote(text))
}

/// In a request, a leading `//` without a scheme starts a path and not a host.
fn parse(text: &str, is_request: bool) -> Result<Url, String> {
    if text.contains(|c: char| c.is_ascii_control()) {
        return Err("net/url: invalid control character in URL".into());
    } else if text.is_empty() {
        return Err("empty url".into());
    } else if text.starts_with(':') {
        return Err("missing protocol scheme".into());
    }
    let is_scheme =
        |it: &str| it.starts_with(|c: char| c.is_ascii_alphabetic()) && it.chars().all(|c| is_plain(c, "+-."));
    let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
    let (mut path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut url = Url { length: text.len(), scheme: scheme.to_lowercase(), query: query.into(), ..Url::default() };
    if !path.starts_with('/') && text != "*" {
        return if scheme.is_empty() {
            Err("invalid URI for request".into())
        } else {
            Ok(Url { other: path.into(), ..url })
        };
    }
    if let Some(rest) = path.strip_prefix("//").filter(|it| !scheme.is_empty() || !(is_request || it.starts_with('/')))
    {
        let authority;
        (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        url.host = read_host(host)?;
        if !user.chars().all(|c| is_plain(c, "-._:~!$&'()*+,;=%@")) {
            return Err("net/url: invalid userinfo".into());
        }
        url.user = String::from_utf8_lossy(&decode(user)?).into();
    }
    decode(path).map(|_| Url { path: path.into(), ..url })
}

fn read_host(host: &str) -> Result<String, String> {
    let literal =
        host.rsplit_once('[').map(|(_, rest)| rest.rsplit_once(']').ok_or("missing ']' in host")).transpose()?;
    let port = literal.map_or_else(|| host.rfind(':').map_or("", |colon| &host[colon..]), |(_, port)| port);
    if !port.is_empty() && !port.strip_prefix(':').is_some_and(is_number) {
        return Err(format!("invalid port {} after host", go_quote(port)));
    }
    let decoded = decode(host)?;
    // Only a percent sign and what is not ASCII may be escaped.
    let mut escapes = host.match_indices('%').map(|(at, _)| &host[at..at + 3]);
    if let Some(escape) = escapes.find(|it| *it < "%8" && *it != "%25") {
        return Err(format!("invalid URL escape {}", go_quote(escape)));
    }
    if let Some(c) = host.chars().find(|c| c.is_ascii() && !is_plain(*c, "-_.~!$&'()*+,;=:[]<>\"%")) {
        return Err(format!("invalid character {} in host name", go_quote(&c.to_string())));
    }
    let address = literal.map(|(address, _)| address.split('%').next().unwrap_or_default());
    match address.filter(|address| address.parse::<std::net::Ipv6Addr>().is_err()) {
        Some(address) => Err(format!("invalid host: {}", super::network::complaint(address))),
        None => Ok(String::from_utf8_lossy(&decoded).into()),
    }
}

fn is_plain(c: char, others: &str) -> bool {
    c.is_ascii_alphanumeric() || others.contains(c)
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_port(host: &str) -> (&str, &str) {
    host.rsplit_once(':').filter(|(_, port)| is_number(port)).unwrap_or((host, ""))
}

fn decode(mut text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some((before, after)) = text.split_once('%') {
        let byte = after.get(..2).filter(|it| !it.starts_with('+')).and_then(|it| u8::from_str_radix(it, 16).ok());
        let escape = || go_quote(&format!("%{}", &after[..after.floor_char_boundary(2)]));
        bytes.extend(before.bytes().chain([byte.ok_or_else(|| format!("invalid URL escape {}", escape()))?]));
        text = &after[2..];
    }
    bytes.extend(text.bytes());
    Ok(bytes)
}

/// The path as it was written if nothing in it needs escaping, and else escaped afresh.
fn escaped_path(path: &str) -> String {
    const KEPT: &str = "-_.~$&+,/:;=@";
    if path.chars().all(|c| is_plain(c, KEPT) || "!'()*[]%".contains(c)) {
        return path.into();
    }
    let escape = |byte: u8| if is_plain(byte.into(), KEPT) { char::from(byte).into() } else { format!("%{byte:02X}") };
    decode(path).unwrap_or_default().into_iter().map(escape).collect()
}

fn query<'a>(query: &str) -> Value<'a> {
    let read = |part: &str| decode(&part.replace('+', " ")).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let mut values = BTreeMap::<String, Vec<Value>>::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        if let (Ok(key), Ok(value)) = (read(key), read(value)) {
            values.entry(key).or_default().push(Value::text(value));
        }
    }
    Value::Map(values.into_iter().map(|(key, values)| (Value::text(key), Value::list(values))).collect())
}
