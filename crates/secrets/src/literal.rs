//! The tokens of the [outline](super::outline). Each reader takes the text from a token's start on, and never fails on
//! one that is left open.

use crate::credential::looks_random;

/// What may stand before a line's first token: indentation, Terraform's gutter and Markdown's quotation.
pub const MARGIN: [char; 5] = [' ', '\t', '\u{a0}', '│', '>'];

pub struct Literal {
    pub text: String,
    /// How much of the text it took.
    pub length: usize,
}

impl Literal {
    fn of(text: &str, length: usize) -> Literal {
        Literal { text: text.to_owned(), length }
    }
}

pub fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '.' | '/')
}

/// A name or a path, with its indices: `.object.data["password"]`.
pub fn word(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_word);
    while let Some(index) = rest.strip_prefix('[') {
        let after = match index.strip_prefix('"') {
            Some(key) => key.trim_start_matches(is_word).strip_prefix("\"]"),
            None => index.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(']'),
        };
        let Some(after) = after else { break };
        rest = after.trim_start_matches(is_word);
    }
    &text[..text.len() - rest.len()]
}

pub fn is_bare_literal(word: &str) -> bool {
    word == "true" || word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A string in either kind of quotes. It ends with its line at the latest, unless a terminal may have wrapped it.
pub fn quoted(text: &str, may_wrap: bool) -> Literal {
    let quote = if text.starts_with('"') { '"' } else { '\'' };
    let mut value = String::new();
    let mut interpolations = 0_usize;
    let mut letters = text.char_indices().skip(1).peekable();
    while let Some((offset, letter)) = letters.next() {
        match letter {
            '\n' if !may_wrap => return Literal { text: value, length: offset },
            '\\' if quote == '"' => value.extend(unescape(&mut letters.by_ref().map(|(_, letter)| letter))),
            '\'' if quote == '\'' && letters.next_if(|&(_, next)| next == '\'').is_some() => value.push('\''),
            _ if letter == quote && interpolations == 0 => return Literal { text: value, length: offset + 1 },
            _ => {
                match letter {
                    '{' if interpolations > 0 || opens_interpolation(&value, &text[offset..]) => interpolations += 1,
                    '}' => interpolations = interpolations.saturating_sub(1),
                    _ => {}
                }
                value.push(letter);
            }
        }
    }
    Literal { text: value, length: text.len() }
}

/// In JSON a `${` means nothing, so one counts only if it is closed soon.
fn opens_interpolation(before: &str, rest: &str) -> bool {
    before.ends_with('$') && !before.ends_with("$$") && rest.bytes().take(200).any(|byte| byte == b'}')
}

/// What a backslash and the letters after it stand for.
pub fn unescape(letters: &mut impl Iterator<Item = char>) -> Option<char> {
    fn unit(letters: &mut impl Iterator<Item = char>) -> Option<u16> {
        (0..4).try_fold(0, |unit, _| Some(unit << 4 | letters.next()?.to_digit(16)? as u16))
    }
    match letters.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => match unit(letters)? {
            high @ 0xd800..0xdc00 => char::decode_utf16([high, unit(&mut letters.skip(2))?]).next()?.ok(),
            unit => char::from_u32(unit.into()),
        },
        other => Some(other),
    }
}

/// The body of `<<EOT`. Without its last line, it runs to the end of the text.
pub fn heredoc(text: &str) -> Option<Literal> {
    let header = text.strip_prefix("<<-").or_else(|| text.strip_prefix("<<"))?;
    let after = header.trim_start_matches(is_word);
    let mark = &header[..header.len() - after.len()];
    let body = after.trim_start_matches('\r').strip_prefix('\n').filter(|_| !mark.is_empty())?;
    let length: usize = body.split_inclusive('\n').take_while(|line| line.trim() != mark).map(str::len).sum();
    Some(Literal::of(&body[..length], text.len() - body.len() + length))
}

/// The lines under YAML's `|` or `>`, whose key stands at `margin`.
pub fn block_scalar(text: &str, margin: usize) -> Literal {
    let (header, body) = text.split_at(text.find('\n').map_or(text.len(), |newline| newline + 1));
    let is_inside = |line: &&str| line.trim().is_empty() || line.len() - line.trim_start_matches(MARGIN).len() > margin;
    let length: usize = body.split_inclusive('\n').take_while(is_inside).map(str::len).sum();
    Literal::of(&body[..length], text[..header.len() + length].trim_end().len())
}

/// The rest of a line of YAML, up to a comment.
pub fn plain_scalar(text: &str) -> Literal {
    let line = text.lines().next().unwrap_or_default();
    let value = line.split(" #").next().unwrap_or_default().trim_end();
    Literal::of(value, value.len())
}

/// The value in `--password=…`, `a=b;c=d` or `{key: value}`, unless it is an expression of HCL.
pub fn unquoted(text: &str) -> Option<Literal> {
    let end = text.find(|letter: char| letter.is_whitespace() || "\"',;&{}[]()<".contains(letter));
    let (value, after) = text.split_at(end.unwrap_or(text.len()));
    let is_reference = ["var.", "local.", "data.", "module.", "each."].iter().any(|root| value.starts_with(root));
    let goes_on = after.starts_with(['(', '[', '{']) || value.ends_with(':');
    (!value.is_empty() && !is_reference && !goes_on).then(|| Literal::of(value, value.len()))
}

/// The value in `password = …` of an INI file, if it cannot be taken for a name in HCL.
pub fn setting(text: &str) -> Option<Literal> {
    let value = text.trim_start_matches(' ');
    let literal = unquoted(value).filter(|it| looks_random(&it.text) && !it.text.contains(['.', '_']))?;
    Some(Literal { length: literal.length + text.len() - value.len(), ..literal })
}

/// Skips spaces, and a YAML anchor or tag.
pub fn without_node_properties(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\u{a0}']);
    match text.strip_prefix('&').or_else(|| text.strip_prefix("!!")) {
        Some(name) => name.trim_start_matches(is_word).trim_start_matches(' '),
        None => text,
    }
}
