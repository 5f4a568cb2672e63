//! GitHub's Markdown, written so that a user's text can never become markup, a link or a mention.

/// Our sentences, in which code stands between backticks. Everything else is escaped.
pub(super) fn prose(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    let pieces: Vec<&str> = line.split('`').collect();
    let written = pieces.iter().enumerate().map(|(position, piece)| match position % 2 {
        0 => escaped(piece),
        _ if position + 1 == pieces.len() => format!("\\`{}", escaped(piece)),
        _ if piece.is_empty() => String::new(),
        _ => format!("`{piece}`"),
    });
    // Two spans of code that touch would read as one with a longer fence.
    written.collect::<String>().replace("``", "` `")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if "\\*_[]<>|~&$#@".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
        // GitHub finds mentions and issue numbers after it has read the escapes.
        if "#@".contains(letter) {
            escaped.push('\u{2060}');
        }
    }
    escaped
}

/// A block of code, with a fence that is longer than any in the text.
pub(super) fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

pub(super) fn folded(summary: &str, body: &str) -> String {
    format!("<details><summary>{summary}</summary>\n\n{body}\n\n</details>")
}

pub(super) fn link(label: &str, address: &str) -> String {
    let encode = |letter: char| match letter {
        _ if letter.is_ascii_control() || " ()<>\\".contains(letter) => format!("%{:02X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("[{label}]({})", address.chars().map(encode).collect::<String>())
}

pub(super) fn bullets(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_left_as_it_is() {
        assert_eq!(prose("`<b>*` is <b>*\n# x"), "`<b>*` is \\<b\\>\\* \\#\u{2060} x");
        assert_eq!(prose("@team [a](b)"), "\\@\u{2060}team \\[a\\](b)");
        assert_eq!(prose("a ` <b>"), "a \\` \\<b\\>");
        assert_eq!(prose("`a``<b>`"), "`a` `<b>`");
    }

    #[test]
    fn no_text_closes_its_fence_or_its_link() {
        assert_eq!(fenced("diff", "```\n<b>\n"), "````diff\n```\n<b>\n````");
        assert_eq!(link("x", "https://a.test/#b) <c>"), "[x](https://a.test/#b%29%20%3Cc%3E)");
    }
}
