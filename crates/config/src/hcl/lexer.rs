//! HCL's tokens, as far as they tell code from text. The parser's input is prepared with them, and a pasted excerpt is
//! followed with them line by line, so the lexer holds no text and refuses nothing.

/// Something that has been opened and not yet closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// With the byte that closes them. An interpolation is one too.
    Brackets(u8),
    Quotes,
    /// With its marker. A template file has none.
    Heredoc(Option<String>),
    Comment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Space,
    /// In code, or in quotes, which it ends.
    LineBreak,
    Comment,
    /// A heredoc's opening includes its line break.
    Opens(Nesting),
    /// The innermost nesting ends, whether or not this is what should end it.
    Closes,
    /// A byte or an escape in a string.
    Text,
    /// `=`, `:` or `,`.
    Separator(u8),
    /// An operator of two bytes, or any other byte of code.
    Other,
}

#[derive(Default)]
pub struct Lexer {
    /// The innermost last.
    pub open: Vec<Nesting>,
    is_at_line_start: bool,
}

impl Lexer {
    /// Takes the token that `rest` starts with, and gives it with its length.
    pub fn take(&mut self, rest: &[u8]) -> (Token, usize) {
        let (token, length) = match (self.open.last(), rest) {
            (Some(Nesting::Comment), _) => {
                comment_length(rest).map_or((Token::Comment, rest.len()), |end| (Token::Closes, end))
            }
            (Some(Nesting::Quotes), [b'"', ..]) => (Token::Closes, 1),
            (Some(Nesting::Quotes), [b'\n', ..]) => (Token::LineBreak, 1),
            (Some(Nesting::Quotes), [b'\\', b'"' | b'\\', ..]) => (Token::Text, 2),
            (Some(Nesting::Heredoc(Some(marker))), _)
                if self.is_at_line_start && line(rest).trim_ascii() == marker.as_bytes() =>
            {
                (Token::Closes, line(rest).trim_ascii_end().len())
            }
            (Some(Nesting::Quotes | Nesting::Heredoc(_)), _) => match rest {
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => (Token::Text, 3),
                [b'$' | b'%', b'{', ..] => (Token::Opens(Nesting::Brackets(b'}')), 2),
                _ => (Token::Text, 1),
            },
            _ => code(rest),
        };
        match &token {
            Token::Opens(nesting) => self.open.push(nesting.clone()),
            Token::Closes => _ = self.open.pop(),
            Token::LineBreak => _ = self.open.pop_if(|nesting| *nesting == Nesting::Quotes),
            _ => {}
        }
        self.is_at_line_start = rest[length - 1] == b'\n';
        (token, length)
    }

    /// The tokens of a text, each with its offset.
    pub fn tokens<'a>(&'a mut self, text: &'a [u8]) -> impl Iterator<Item = (usize, Token)> + 'a {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (token, length) = self.take(Some(&text[end..]).filter(|rest| !rest.is_empty())?);
            end += length;
            Some((end - length, token))
        })
    }
}

fn code(rest: &[u8]) -> (Token, usize) {
    let opens = |nesting| (Token::Opens(nesting), 1);
    match *rest {
        [b' ' | b'\t' | b'\r', ..] => (Token::Space, 1),
        [b'\n', ..] => (Token::LineBreak, 1),
        [b'#', ..] | [b'/', b'/', ..] => (Token::Comment, line(rest).len()),
        [b'/', b'*', ..] => match comment_length(&rest[2..]) {
            Some(length) => (Token::Comment, length + 2),
            None => (Token::Opens(Nesting::Comment), rest.len()),
        },
        [b'"', ..] => opens(Nesting::Quotes),
        [b'(', ..] => opens(Nesting::Brackets(b')')),
        [b'[', ..] => opens(Nesting::Brackets(b']')),
        [b'{', ..] => opens(Nesting::Brackets(b'}')),
        [b')' | b']' | b'}', ..] => (Token::Closes, 1),
        [b'<', b'<', ..] => heredoc(rest).unwrap_or((Token::Other, 2)),
        [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'=', b'>', ..] | [b':', b':', ..] => (Token::Other, 2),
        [byte @ (b'=' | b':' | b','), ..] => (Token::Separator(byte), 1),
        _ => (Token::Other, 1),
    }
}

fn heredoc(rest: &[u8]) -> Option<(Token, usize)> {
    let start = if rest.starts_with(b"<<-") { 3 } else { 2 };
    let end = start + rest[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let line_break = [&b"\n"[..], b"\r\n"].into_iter().find(|it| end > start && rest[end..].starts_with(it))?;
    let marker = String::from_utf8_lossy(&rest[start..end]).into_owned();
    Some((Token::Opens(Nesting::Heredoc(Some(marker))), end + line_break.len()))
}

fn line(rest: &[u8]) -> &[u8] {
    rest.split(|&byte| byte == b'\n').next().unwrap_or(rest)
}

fn comment_length(inside: &[u8]) -> Option<usize> {
    inside.windows(2).position(|pair| pair == b"*/").map(|end| end + 2)
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 0x80..)
}
