//! Semantic versions.

use std::rc::Rc;

use morphscope_cty::go_quote;
use semver::Version;

use super::prelude::*;
use crate::cel::value::Value::Semver;

pub const LIBRARY: Library = Library {
    functions: &[("isSemver", 1), ("isSemver", 2), ("semver", 1), ("semver", 2)],
    methods: &[("compareTo", 1), ("isGreaterThan", 1), ("isLessThan", 1), ("major", 0), ("minor", 0), ("patch", 0)],
    call,
};

fn call<'a>(name: &str, arguments: &[Value<'a>], _: &mut Context<'a>) -> Outcome<Value<'a>> {
    let read = |text: &str| match Version::parse(text) {
        parsed if name == "isSemver" => Ok(Bool(parsed.is_ok())),
        Ok(version) => Ok(Semver(Rc::new(version))),
        Err(_) => error(complaint(text)),
    };
    Ok(match (name, arguments) {
        ("semver" | "isSemver", [Text(text)] | [Text(text), Bool(false)]) => read(text)?,
        ("semver" | "isSemver", [Text(text), Bool(true)]) => read(&normalised(text))?,
        ("major", [Semver(version)]) => Int(version.major as i64),
        ("minor", [Semver(version)]) => Int(version.minor as i64),
        ("patch", [Semver(version)]) => Int(version.patch as i64),
        ("compareTo", [Semver(a), Semver(b)]) => Int(a.cmp_precedence(b) as i64),
        ("isLessThan", [Semver(a), Semver(b)]) => Bool(a.cmp_precedence(b).is_lt()),
        ("isGreaterThan", [Semver(a), Semver(b)]) => Bool(a.cmp_precedence(b).is_gt()),
        _ => return Err(Stop::NoOverload),
    })
}

/// `v1.02` is `1.2.0`. A short version with a suffix stays short, and so invalid.
fn normalised(text: &str) -> String {
    let without_zeros = |part: &str| {
        let zeros = part.bytes().take_while(|it| *it == b'0').count();
        let needs_zero = part.len() > 1 && !part[zeros..].starts_with(|c: char| c.is_ascii_digit());
        if part.len() > 1 { format!("{}{}", if needs_zero { "0" } else { "" }, &part[zeros..]) } else { part.into() }
    };
    let mut parts: Vec<String> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(without_zeros).collect();
    if !text.contains(['+', '-']) {
        parts.resize(3, "0".into());
    }
    parts.join(".")
}

/// The server's words for a fault in the three numbers. It has more to say about a suffix than this does.
fn complaint(text: &str) -> String {
    let parts: Vec<&str> = text.splitn(3, '.').collect();
    let [major, minor, rest] = parts[..] else {
        return if text.is_empty() { "Version string empty" } else { "No Major.Minor.Patch elements found" }.into();
    };
    let patch = rest.split(['+', '-']).next().unwrap_or_default();
    for (number, name) in [(major, "Major"), (minor, "Minor"), (patch, "Patch")] {
        if !number.bytes().all(|it| it.is_ascii_digit()) {
            return format!("Invalid character(s) found in {} number {}", name.to_lowercase(), go_quote(number));
        } else if number.len() > 1 && number.starts_with('0') {
            return format!("{name} number must not contain leading zeroes {}", go_quote(number));
        }
    }
    format!("{} is not a semantic version", go_quote(text))
}
