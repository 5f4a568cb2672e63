//! Nodes as text again, in the order written. Every scalar keeps its meaning; comments and anchors are gone.

use crate::resolve::plain;
use crate::{Content, Entry, Node, Resolved, Style};

const INDENT: usize = 2;

impl Node {
    /// Block YAML, laid out as `kubectl` does.
    pub fn to_yaml_text(&self) -> String {
        let mut text = String::new();
        write_yaml(&mut text, self, 0);
        text + "\n"
    }

    /// JSON with a line for each member.
    pub fn to_json_text(&self) -> String {
        let mut text = String::new();
        write_json(&mut text, self, 0);
        text + "\n"
    }

    fn has_members(&self) -> bool {
        !self.items().is_empty() || !self.entries().is_empty()
    }
}

fn new_line(text: &mut String, margin: usize) {
    text.push('\n');
    text.extend(std::iter::repeat_n(' ', margin));
}

/// Starts where the text ends, and puts further lines at the margin.
fn write_yaml(text: &mut String, node: &Node, margin: usize) {
    if !node.has_members() {
        match node.as_str() {
            Some(string) if is_safe_plain(string) && plain(string) == Resolved::String(string) => text.push_str(string),
            _ => write_json(text, node, margin),
        }
    }
    for (index, item) in node.items().iter().enumerate() {
        if index > 0 {
            new_line(text, margin);
        }
        text.push_str("- ");
        write_yaml(text, item, margin + INDENT);
    }
    for (index, entry) in node.entries().iter().enumerate() {
        if index > 0 {
            new_line(text, margin);
        }
        write_yaml_key(text, entry);
        let inner = if entry.value.as_mapping().is_some() { margin + INDENT } else { margin };
        if entry.value.has_members() {
            new_line(text, inner)
        } else {
            text.push(' ')
        }
        write_yaml(text, &entry.value, inner);
    }
}

fn write_yaml_key(text: &mut String, entry: &Entry) {
    let name = entry.name();
    if is_safe_plain(name) && (entry.key.style == Style::Plain || plain(name) == Resolved::String(name)) {
        text.push_str(name);
    } else {
        write_string(text, name);
    }
    text.push(':');
}

/// Far stricter than YAML, so that every YAML reader agrees. Dates and sexagesimals start with a digit.
fn is_safe_plain(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '/')
        && !text.ends_with(' ')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./ ".contains(&byte))
}

fn write_json(text: &mut String, node: &Node, margin: usize) {
    let brackets = match (&node.content, node.resolve()) {
        (Content::Mapping(_), _) => ['{', '}'],
        (_, None) => ['[', ']'],
        (_, Some(Resolved::Null)) => return text.push_str("null"),
        (_, Some(Resolved::Bool(value))) => return text.push_str(if value { "true" } else { "false" }),
        (_, Some(Resolved::Number(digits))) => return text.push_str(&digits),
        (_, Some(Resolved::String(string))) => return write_string(text, string),
    };
    let items = node.items().iter().map(|item| (None, item));
    let members = items.chain(node.entries().iter().map(|entry| (Some(entry.json_name()), &entry.value)));
    text.push(brackets[0]);
    for (index, (name, member)) in members.enumerate() {
        if index > 0 {
            text.push(',');
        }
        new_line(text, margin + INDENT);
        if let Some(name) = name {
            write_string(text, &name);
            text.push_str(": ");
        }
        write_json(text, member, margin + INDENT);
    }
    if node.has_members() {
        new_line(text, margin);
    }
    text.push(brackets[1]);
}

/// In quotes that JSON and YAML read alike. Controls and odd spaces are escaped: YAML refuses the former, and tidying
/// might take the latter for a web page's.
fn write_string(text: &mut String, string: &str) {
    for letter in serde_json::Value::from(string).to_string().chars() {
        if letter.is_control() || letter == '\u{feff}' || (letter.is_whitespace() && letter != ' ') {
            text.push_str(&format!("\\u{:04x}", u32::from(letter)));
        } else {
            text.push(letter);
        }
    }
}
