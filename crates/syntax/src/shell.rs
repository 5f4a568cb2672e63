//! Users' text in the commands that we suggest.

/// The text as one word of a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-/:=@+,".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

#[cfg(test)]
mod tests {
    use super::shell_word;

    #[test]
    fn only_plain_text_goes_unquoted() {
        assert_eq!(shell_word("widgets.example.test"), "widgets.example.test");
        assert_eq!(shell_word("a b; $(c)"), "'a b; $(c)'");
        assert_eq!(shell_word("it's"), r"'it'\''s'");
        assert_eq!(shell_word(""), "''");
    }
}
