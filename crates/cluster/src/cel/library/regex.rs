//! Regular expressions, in the syntax of Go.

use std::rc::Rc;

use morphscope_trace::words::{clipped, code};
use regex_lite::{Regex, RegexBuilder};

use super::prelude::*;
use super::strings::limit;
use crate::cel::memo::Memo;

pub const LIBRARY: Library = Library {
    functions: &[("matches", 2)],
    methods: &[("matches", 1), ("find", 1), ("findAll", 1), ("findAll", 2)],
    call,
};

/// A short pattern such as `(a{999}){99}` can be slow. So a search is also paid for by the size of the compiled
/// pattern, which is one of these multiples of [`UNIT_BYTES`].
const WEIGHTS: [usize; 4] = [1, 4, 32, 256];
const UNIT_BYTES: usize = 4096;
/// The ASCII members of common Unicode classes.
const CLASSES: [(&str, &str); 6] = [
    ("{L}", "[:alpha:]"),
    ("{Ll}", "[:lower:]"),
    ("{Lu}", "[:upper:]"),
    ("{N}", "[:digit:]"),
    ("{Nd}", "[:digit:]"),
    ("{Z}", " "),
];

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    thread_local!(static PATTERNS: Memo<Option<(Rc<Regex>, usize)>> = Memo::new(128));
    let [Text(text), Text(pattern), most @ ..] = arguments else { return Err(Stop::NoOverload) };
    let compiled = PATTERNS.with(|patterns| patterns.get(pattern, compile));
    // Go folds the case of every letter, knows Unicode's classes, and has no vertical tab in `\s`.
    let folds_case =
        || pattern.split("(?").skip(1).any(|flags| flags.split([':', ')', '<']).take(1).any(|it| it.contains('i')));
    let differs = (!(text.is_ascii() && pattern.is_ascii()) && (folds_case() || pattern.contains("\\p")))
        || text.contains('\x0b');
    let Some((regex, weight)) = compiled.filter(|_| !differs) else {
        context.charge(10_000)?;
        return gap(format!("the pattern {} is beyond the model", code(clipped(pattern, 60))));
    };
    let search = (text.len() / 10 + 1).saturating_mul(pattern.len().div_ceil(4).max(4 * weight));
    context.charge(search)?;
    Ok(match name {
        "matches" => Bool(regex.is_match(text)),
        "find" => Value::text(regex.find(text).map_or("", |found| found.as_str())),
        _ => {
            // Each search may go through the rest of the text again.
            let found = regex.find_iter(text).take(limit(most)?);
            let found = found.map(|it| context.charge(1 + search / 4).map(|()| Value::text(it.as_str())));
            Value::list(found.collect::<Outcome<Vec<_>>>()?)
        }
    })
}

fn compile(pattern: &str) -> Option<(Rc<Regex>, usize)> {
    let pattern = from_go(pattern);
    let within = |weight| RegexBuilder::new(&pattern).size_limit(weight * UNIT_BYTES).build().ok();
    WEIGHTS.into_iter().find_map(|weight| Some((Rc::new(within(weight)?), weight)))
}

/// Respells what is a plain character to Go and an operator to `regex-lite`, and the classes that the latter lacks.
fn from_go(pattern: &str) -> String {
    let (mut spelt, mut rest) = (String::new(), pattern);
    // Within a class, the length that `spelt` had at its first member.
    let mut class = None;
    while let Some(c) = rest.chars().next() {
        if let Some(name) = rest.strip_prefix("\\p")
            && let Some((written, members)) = CLASSES.iter().find(|(written, _)| name.starts_with(written))
        {
            spelt += &if class.is_some() { members.to_string() } else { format!("[{members}]") };
            rest = &name[written.len()..];
            continue;
        }
        let mut taken = c.len_utf8();
        let before = &pattern[..pattern.len() - rest.len()];
        let follows_class = || ["\\w", "\\d", "\\s", "{Z}"].iter().any(|it| before.ends_with(it));
        match (c, class) {
            ('\\', _) if rest[1..].starts_with(['<', '>']) => rest = &rest[1..],
            ('\\', _) => taken += rest[1..].chars().next().map_or(0, char::len_utf8),
            ('[', None) => {
                taken += usize::from(rest.starts_with("[^"));
                class = Some(spelt.len() + taken);
            }
            ('[', Some(_))
                if rest.starts_with("[:")
                    && let Some(end) = rest.bytes().take(11).position(|it| it == b']') =>
            {
                taken = end + 1;
            }
            ('[' | '&' | '~', Some(_)) => spelt.push('\\'),
            ('-', Some(_)) if follows_class() => spelt.push('\\'),
            (']', Some(first)) if spelt.len() > first => class = None,
            ('{', None)
                if !rest[1..].starts_with(|c: char| c.is_ascii_digit())
                    && !["\\x", "\\p", "\\P"].iter().any(|it| before.ends_with(it)) =>
            {
                spelt.push('\\')
            }
            _ => {}
        }
        spelt += &rest[..taken];
        rest = &rest[taken..];
    }
    spelt
}
