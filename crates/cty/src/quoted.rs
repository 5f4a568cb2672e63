//! Strings as Go's `%q` and JSON write them.

/// The length of the quoted string that `text` starts with, both quotes included.
pub fn quoted_length(text: &str) -> Option<usize> {
    closing_quote(text.strip_prefix('"')?).map(|offset| offset + 2)
}

/// The offset of the first quote that is not escaped.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => return Some(offset),
            _ => {}
        }
    }
    None
}

/// The content of the quoted string that `text` starts with, and what follows it.
pub fn unquote(text: &str) -> Option<(String, &str)> {
    let length = quoted_length(text)?;
    Some((unescape(&text[1..length - 1]), &text[length..]))
}

/// Undoes one level of escaping. A backslash that starts no escape stays.
pub fn unescape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        let (character, length) = escape(after).unwrap_or(('\\', 0));
        out.push_str(before);
        out.push(character);
        rest = &after[length..];
    }
    out + rest
}

/// The character that the text after a backslash stands for, and the length of that text.
fn escape(text: &str) -> Option<(char, usize)> {
    let code = |start: usize, digits: usize, radix: u32| {
        let character = char::from_u32(u32::from_str_radix(text.get(start..start + digits)?, radix).ok()?)?;
        Some((character, start + digits))
    };
    let character = match text.chars().next()? {
        'x' => return code(1, 2, 16),
        'u' => return code(1, 4, 16),
        'U' => return code(1, 8, 16),
        '0' => return code(0, 3, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        literal @ ('"' | '\'' | '\\' | '/') => literal,
        _ => return None,
    };
    Some((character, 1))
}
