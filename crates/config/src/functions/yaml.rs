//! YAML as `yamlencode` and `manifest_encode` write it. The text often lands in a ConfigMap, so every byte counts:
//! block style, sequences not indented under their key, and long strings folded after the 80th column.

use morphscope_cty::{Data, Value};

use crate::document::plain;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Every string is quoted.
    Terraform,
    /// Only those that need it.
    Kubernetes,
}

const WIDTH: usize = 80;
const LONGEST_KEY: usize = 128;

struct Writer {
    dialect: Dialect,
    text: String,
    column: usize,
}

pub fn write(value: &Value, dialect: Dialect) -> String {
    let mut writer = Writer { dialect, text: String::new(), column: 0 };
    writer.node(value, 0);
    writer.new_line(0);
    let is_open_ended = matches!(value.data(), Data::Null | Data::Bool(_) | Data::Number(_));
    writer.text + if is_open_ended { "...\n" } else { "" }
}

impl Writer {
    fn put(&mut self, text: &str) {
        self.text += text;
        self.column += text.chars().count();
    }

    fn line_break(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }

    fn new_line(&mut self, indent: usize) {
        if self.column > 0 {
            self.line_break();
        }
        self.put(&" ".repeat(indent));
    }

    /// Writes a node from here on. Its further lines are indented so far.
    fn node(&mut self, value: &Value, indent: usize) {
        match value.data() {
            Data::Seq(elements) if elements.is_empty() => self.put("[]"),
            Data::Map(entries) if entries.is_empty() => self.put("{}"),
            Data::Seq(elements) => {
                for (index, element) in elements.iter().enumerate() {
                    if index > 0 {
                        self.new_line(indent);
                    }
                    self.put("- ");
                    self.node(element, indent + 2);
                }
            }
            Data::Map(entries) => {
                let mut entries: Vec<_> = entries.iter().collect();
                if self.dialect == Dialect::Kubernetes {
                    entries.sort_by_cached_key(|(key, _)| natural_order(key));
                }
                for (index, (key, member)) in entries.into_iter().enumerate() {
                    if index > 0 {
                        self.new_line(indent);
                    }
                    self.entry(key, member, indent);
                }
            }
            Data::String(text) => self.string(text, Some(indent.max(2))),
            Data::Number(number) if number.is_infinite() => {
                self.put(if number.is_negative() { "-.Inf" } else { "+.Inf" })
            }
            _ => self.put(&value.to_string()),
        }
    }

    fn entry(&mut self, key: &str, value: &Value, indent: usize) {
        if key.len() > LONGEST_KEY || key.contains('\n') {
            self.put("? ");
            self.string(key, Some(indent + 2));
            self.new_line(indent);
            self.put(": ");
            return self.node(value, indent + 2);
        }
        self.string(key, None);
        self.put(":");
        let inner = if value.depth() > 0 && value.ty().is_sequence() { indent } else { indent + 2 };
        if value.depth() > 0 {
            self.new_line(inner)
        } else {
            self.put(" ")
        }
        self.node(value, inner);
    }

    /// Without an indentation, the string has to stay on one line.
    fn string(&mut self, text: &str, indent: Option<usize>) {
        let is_special = text.contains(|c| c != '\n' && !is_printable(c));
        match indent {
            Some(indent) if text.contains('\n') && !is_special && !text.ends_with(' ') && !text.contains(" \n") => {
                self.literal(text, indent);
            }
            _ if self.dialect == Dialect::Terraform
                || is_special
                || text.contains('\n')
                || plain(&text.replace('_', "")).is_some() =>
            {
                self.folded(&text.chars().map(escape).collect::<String>(), "\"", indent);
            }
            _ if can_be_plain(text) => self.folded(text, "", indent),
            _ => self.folded(&text.replace('\'', "''"), "'", indent),
        }
    }

    fn literal(&mut self, text: &str, indent: usize) {
        self.put(if text.starts_with([' ', '\n']) { "|2" } else { "|" });
        self.put(match text {
            _ if !text.ends_with('\n') => "-",
            _ if text == "\n" || text.ends_with("\n\n") => "+",
            _ => "",
        });
        for line in text.split('\n') {
            self.line_break();
            if !line.is_empty() {
                self.new_line(indent);
                self.put(line);
            }
        }
    }

    fn folded(&mut self, text: &str, quote: &str, indent: Option<usize>) {
        self.put(quote);
        for (offset, c) in text.char_indices() {
            let (before, after) = (&text[..offset], &text[offset + c.len_utf8()..]);
            let is_gap = c == ' ' && !before.is_empty() && !before.ends_with(' ') && !after.is_empty();
            match indent.filter(|_| is_gap && self.column > WIDTH && (quote == "\"" || !after.starts_with(' '))) {
                Some(indent) => {
                    self.new_line(indent);
                    self.put(if after.starts_with(' ') { "\\" } else { "" });
                }
                None => self.put(c.encode_utf8(&mut [0; 4])),
            }
        }
        self.put(quote);
    }
}

/// Signs, then numbers by their size, then letters.
fn natural_order(key: &str) -> Vec<(u8, usize, &[u8])> {
    let runs = key.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (u8::from(run[0].is_ascii_digit()) + 2 * u8::from(run[0].is_ascii_alphabetic()), run.len(), run))
        .collect()
}

fn is_printable(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{a0}'..='\u{2027}' | '\u{202a}'..='\u{d7ff}' | '\u{e000}'..='\u{fffd}')
        && c != '\u{feff}'
}

fn escape(c: char) -> String {
    const NAMED: [(char, char); 14] = [
        ('\0', '0'),
        ('\u{7}', 'a'),
        ('\u{8}', 'b'),
        ('\t', 't'),
        ('\n', 'n'),
        ('\u{b}', 'v'),
        ('\u{c}', 'f'),
        ('\r', 'r'),
        ('\u{1b}', 'e'),
        ('"', '"'),
        ('\\', '\\'),
        ('\u{85}', 'N'),
        ('\u{2028}', 'L'),
        ('\u{2029}', 'P'),
    ];
    match (NAMED.iter().find(|(special, _)| *special == c), u32::from(c)) {
        (Some((_, name)), _) => format!("\\{name}"),
        _ if is_printable(c) => c.to_string(),
        (_, code @ ..=0xff) => format!("\\x{code:02X}"),
        (_, code @ ..=0xffff) => format!("\\u{code:04X}"),
        (_, code) => format!("\\U{code:08X}"),
    }
}

/// Whether YAML's syntax lets a one-line string go without quotes. What it would then mean is another question.
pub fn can_be_plain(text: &str) -> bool {
    let starts_badly = text.starts_with(|c| "#,[]{}&*!|>'\"%@` ".contains(c))
        || ["- ", "? ", "---", "..."].iter().any(|start| text.starts_with(start))
        || matches!(text, "" | "-" | "?");
    !starts_badly && !text.ends_with([' ', ':']) && !text.contains(": ") && !text.contains(" #")
}
