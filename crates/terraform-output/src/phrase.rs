//! Matching Terraform's phrases in text that was wrapped, unwrapped or marked up. Spacing is disregarded altogether,
//! since a terminal breaks lines inside words and a web page joins them with no space at all.

fn is_noise(character: char) -> bool {
    character.is_whitespace() || matches!(character, '`' | '*' | '│')
}

/// What follows `phrase`, if `text` starts with it.
pub(super) fn strip<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let mut wanted = phrase.chars().filter(|character| *character != ' ');
    wanted.try_fold(text, |rest, character| rest.trim_start_matches(is_noise).strip_prefix(character))
}

/// What stands before and after the first occurrence of `phrase`.
pub(super) fn split<'a>(text: &'a str, phrase: &str) -> Option<(&'a str, &'a str)> {
    let first = phrase.chars().next()?;
    text.match_indices(first).find_map(|(offset, _)| Some((&text[..offset], strip(&text[offset..], phrase)?)))
}

/// An address, a path or a dump as it was printed: with no spaces or backticks, except inside its strings.
pub(super) fn unspaced(text: &str) -> String {
    respaced(text, false)
}

/// Go puts one space after each comma of a dump.
pub(super) fn respaced(text: &str, after_commas: bool) -> String {
    let mut out = String::with_capacity(text.len());
    let (mut in_string, mut escaped) = (false, false);
    for character in text.chars() {
        match character {
            '\n' if in_string => out.push(' '),
            _ if in_string => out.push(character),
            ',' if after_commas => out.push_str(", "),
            _ if character.is_whitespace() || character == '`' => {}
            _ => out.push(character),
        }
        in_string ^= character == '"' && !escaped;
        escaped = in_string && character == '\\' && !escaped;
    }
    out
}

/// As `str::find`, which takes longer to prepare for a mark than to search a line. A log has a million lines.
pub(super) fn find_exact(line: &str, mark: &str) -> Option<usize> {
    let (line, mark) = (line.as_bytes(), mark.as_bytes());
    memchr::memchr_iter(*mark.first()?, line).find(|&offset| line[offset..].starts_with(mark))
}

/// As `str::split_once`, by [`find_exact`].
pub(super) fn split_exact<'a>(line: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    find_exact(line, mark).map(|offset| (&line[..offset], &line[offset + mark.len()..]))
}
