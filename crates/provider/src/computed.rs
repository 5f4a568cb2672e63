//! `computed_fields`: the paths whose values the cluster is allowed to change.

use std::collections::BTreeSet;

use morphscope_cty::{Path, Step, Value, go_quote};
use morphscope_trace::Diagnostic;

use crate::call::Call;
use crate::fault::Fault;
use crate::release::Change;

/// What is computed when the argument is left out. Any list, even an empty one, replaces these.
pub const DEFAULT_COMPUTED_FIELDS: [&str; 2] = ["metadata.annotations", "metadata.labels"];

/// Reads the argument. An entry that does not parse is reported, and the call goes on without it.
pub(crate) fn computed_paths(call: &mut Call<'_>, argument: &Value) -> BTreeSet<Path> {
    if !call.has(Change::ComputedFields) {
        return BTreeSet::new();
    }
    let Some(entries) = argument.as_seq() else {
        return DEFAULT_COMPUTED_FIELDS.iter().map(|entry| Path::attrs(entry.split('.'))).collect();
    };
    let mut paths = BTreeSet::new();
    for entry in entries.iter().filter(|entry| entry.is_known()) {
        let text = entry.as_str().unwrap_or_default();
        match parse_computed_field(text) {
            Ok(path) => _ = paths.insert(path),
            Err(detail) => {
                call.blame_at(entry.origin(), Fault::BadComputedField(text.to_owned()));
                call.print(Diagnostic::error(
                    format!("[computed_fields] cannot parse field path element: {text}"),
                    detail,
                ));
            }
        }
    }
    paths
}

/// Reads one entry, an HCL traversal such as `spec.ports[0].name`. The error is in upstream's words.
pub fn parse_computed_field(text: &str) -> Result<Path, String> {
    let tokens = tokens(text);
    let mut complaints: Vec<String> = tokens.iter().filter_map(Token::stray).take(1).collect();
    let parsed = traversal(&tokens).map_err(|complaint| complaints.push(complaint));
    match (&complaints[..], parsed) {
        ([], Ok(Some(path))) => Ok(path),
        ([], _) => Err("index in field path must be an integer".to_owned()),
        ([only], _) => Err(format!("invalid field path {}: {only}", go_quote(text))),
        ([first, others @ ..], _) => {
            Err(format!("invalid field path {}: {first}, and {} other diagnostic(s)", go_quote(text), others.len()))
        }
    }
}

/// `None` where an index is not a whole number.
fn traversal(tokens: &[Token<'_>]) -> Result<Option<Path>, String> {
    const NAME: &str = "Attribute name required";
    let at = |position: usize| &tokens[position.min(tokens.len() - 1)];
    if at(0).class != Class::Name {
        return Err(at(0).complaint("Variable name required", "Must begin with a variable name."));
    }
    let (mut steps, mut position) = (vec![Some(Step::Attr(at(0).text.into()))], 1);
    while at(position).class != Class::End {
        let (opener, inner) = (at(position), at(position + 1));
        steps.push(match (opener.text, inner.class, inner.text) {
            (".", Class::Name, name) => Some(Step::Attr(name.into())),
            (".", _, "*") => return Err(inner.complaint(NAME, "Splat expressions (.*) may not be used here.")),
            (".", ..) => return Err(inner.complaint(NAME, "Dot must be followed by attribute name.")),
            ("[", Class::Number, number) => {
                number.parse::<f64>().ok().filter(|index| index.fract() == 0.0).map(|index| Step::Index(index as usize))
            }
            ("[", Class::String, _) => Some(Step::Key(inner.unquoted()?.into())),
            ("[", _, "*") => return Err(inner.complaint(NAME, "Splat expressions ([*]) may not be used here.")),
            ("[", ..) => {
                let detail = "Index brackets must contain either a literal number or a literal string.";
                return Err(inner.complaint("Index value required", detail));
            }
            _ => {
                return Err(opener.complaint("Invalid character", "Expected an attribute access or an index operator."));
            }
        });
        position += 2;
        if opener.text == "[" {
            if at(position).text != "]" {
                let detail = "Index key must be followed by a closing bracket.";
                return Err(at(position).complaint("Unclosed index brackets", detail));
            }
            position += 1;
        }
    }
    Ok(steps.into_iter().collect())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Name,
    Number,
    String,
    Sign,
    End,
}

struct Token<'a> {
    class: Class,
    text: &'a str,
    /// Counted from 1.
    column: usize,
}

/// The last token is always the end.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut column) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (class, length) = match first {
            '0'..='9' => (Class::Number, rest[..run(|c| c.is_ascii_digit() || c == '.')].trim_end_matches('.').len()),
            '"' => (Class::String, quoted_length(rest)),
            _ if first.is_alphabetic() || first == '_' => {
                (Class::Name, run(|c| c.is_alphanumeric() || c == '_' || c == '-'))
            }
            _ => (Class::Sign, first.len_utf8()),
        };
        let (text, after) = rest.split_at(length);
        if !first.is_ascii_whitespace() {
            tokens.push(Token { class, text, column });
        }
        (rest, column) = (after, column + text.chars().count());
    }
    tokens.push(Token { class: Class::End, text: "", column });
    tokens
}

fn quoted_length(text: &str) -> usize {
    let mut is_escaped = true;
    let close = text.find(|c| {
        let is_close = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_close
    });
    close.map_or(text.len(), |close| close + 1)
}

impl Token<'_> {
    fn complaint(&self, summary: &str, detail: &str) -> String {
        format!(":1,{}-{}: {summary}; {detail}", self.column, self.column + self.text.chars().count())
    }

    /// What HCL's lexer says of a character that the language does not have.
    fn stray(&self) -> Option<String> {
        let detail = match self.text {
            "'" => "Single quotes are not valid. Use double quotes (\") to enclose strings.",
            "@" | "$" | "\\" => "This character is not used within the language.",
            _ => return None,
        };
        Some(self.complaint("Invalid character", detail))
    }

    fn unquoted(&self) -> Result<String, String> {
        let sign = |text, offset: usize| Token {
            class: Class::Sign,
            text,
            column: self.column + self.text[..offset].chars().count(),
        };
        if let Some(offset) = self.text.find("${") {
            let detail = "Template sequences are not allowed in this string. To include a literal \"$\", double it (as \"$$\") to escape it.";
            return Err(sign("${", offset).complaint("Invalid string literal", detail));
        }
        serde_json::from_str(self.text).map_err(|_| {
            let detail = "Unable to find the closing quote mark before the end of the file.";
            format!(
                "{}, and 1 other diagnostic(s)",
                sign("", self.text.len()).complaint("Unterminated string literal", detail)
            )
        })
    }
}
