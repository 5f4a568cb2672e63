//! Text as Terraform printed it, before colours, margins and quoting were added.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::margin::{self, Margin, Speaker};
use super::phrase::split_exact;
use morphscope_cty::quoted::{closing_quote, unescape, unquote};

/// A log line inside a JSON string inside a quoted log line is as deep as it gets.
const MAX_QUOTING: usize = 3;

/// A cleaned text. It has a `\n` for each of the original's, so line numbers carry over; a line break that was
/// restored is a `\r`. A line inside one of Terraform's boxes starts with `│`, and a box's edge is a `╵`.
#[derive(Clone, Debug)]
pub struct Plain(String);

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// In the original text, from 1.
    pub number: usize,
    /// Without its gutter.
    pub text: &'a str,
    pub boxed: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// A box's edge or a Markdown fence, which nothing runs across.
    pub fn is_edge(&self) -> bool {
        let visible = self.text.trim_start();
        visible.starts_with('╵') || visible.starts_with("```") || visible.starts_with("~~~")
    }
}

impl Plain {
    pub fn new(original: &str) -> Plain {
        let mut text = String::with_capacity(original.len());
        for line in original.trim_start_matches('\u{feff}').lines() {
            add_line(&mut text, line, 0);
            text.push('\n');
        }
        Plain(without_learnt_margins(&text))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// The heading that an issue starts with.
    pub fn title(&self) -> Option<Line<'_>> {
        self.lines().find(|line| !line.is_blank()).filter(|line| line.text.starts_with("# ") && !line.boxed)
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        lines(&self.0)
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.split_terminator('\n')).flat_map(|(number, line)| {
        line.split('\r').map(move |text| match text.strip_prefix('│') {
            Some(inside) => Line { number, text: inside.strip_prefix(' ').unwrap_or(inside), boxed: true },
            None => Line { number, text, boxed: false },
        })
    })
}

fn add_line(out: &mut String, line: &str, quoting: usize) {
    let line = without_colours(line);
    let line = if line.is_ascii() { line } else { line.replace(['\u{a0}', '\u{202f}'], " ").into() };
    let line = if line.contains('\0') { line.replace('\0', "").into() } else { line };
    let line = match margin::terragrunt(&line) {
        Some(Speaker::Terraform(output)) => output,
        // What Terragrunt says itself ends the error before it.
        Some(Speaker::Terragrunt(text)) => {
            out.push_str("╵\r");
            text
        }
        None => margin::strip_known(&line),
    };
    let inner = if quoting < MAX_QUOTING { quoted_output(line).or_else(|| margin::restore_breaks(line)) } else { None };
    match inner {
        Some(inner) => {
            for (index, line) in inner.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
                out.push_str(if index == 0 { "" } else { "\r" });
                add_line(out, line, quoting + 1);
            }
        }
        None => add_with_gutters(out, line),
    }
}

fn add_with_gutters(out: &mut String, line: &str) {
    const GUTTERS: [char; 3] = ['│', '╷', '╵'];
    let Some(first) = (!line.is_ascii()).then(|| line.find(GUTTERS)).flatten() else {
        let piped = line.trim_start().strip_prefix('|').filter(|rest| rest.is_empty() || rest.starts_with(' '));
        return out.extend(piped.map_or(["", line], |rest| ["│", rest]));
    };
    // What precedes a gutter is a margin, unless line breaks were lost and it is part of the error.
    let (before, boxed) = line.split_at(first);
    if ["Error: ", "When ", "new value", "cty."].iter().any(|part| before.trim_end().contains(part)) {
        out.extend([before, "\r"]);
    }
    for (offset, character) in boxed.char_indices() {
        if offset > 0 && GUTTERS.contains(&character) {
            out.push('\r');
        }
        out.push(if character == '╷' { '╵' } else { character });
    }
}

/// The output that a line holds in quoted form: a line of JSON or logfmt, a workflow command or an escaped string.
fn quoted_output(line: &str) -> Option<String> {
    if line.contains("\"@level\"")
        && let Some(Ok(Json::Object(entry))) = line.find('{').map(|start| serde_json::from_str(&line[start..]))
    {
        return Some(match entry.get("diagnostic") {
            Some(diagnostic) => boxed_diagnostic(diagnostic),
            None => {
                ["@module", "@message"].map(|key| entry.get(key).and_then(Json::as_str).unwrap_or_default()).join("\n")
            }
        });
    }
    if line.contains("\"level\"")
        && let Some(Ok(Json::Object(entry))) = line.find('{').map(|start| serde_json::from_str(&line[start..]))
        && let Some(message) = entry.get("msg").and_then(Json::as_str)
    {
        let is_output = matches!(entry.get("level").and_then(Json::as_str), Some("stdout" | "stderr"));
        return Some(if is_output { message.to_owned() } else { format!("╵\n{message}") });
    }
    if line.contains("%0A") && ["Error: ", "Warning: ", "panic: ", "When "].iter().any(|mark| line.contains(mark)) {
        let text = line.replace("%0D", "").replace("%0A", "\n").replace("%25", "%");
        let opening = text.lines().next().filter(|first| !first.contains('│')).and_then(|first| first.find("Error: "));
        return Some(text[opening.unwrap_or(0)..].to_owned());
    }
    let visible = line.trim();
    let after_time = split_exact(visible, "=\"")
        .filter(|(key, _)| "time".ends_with(key))
        .and_then(|(_, rest)| rest.split_once("\" "));
    if after_time.map_or(visible, |(_, rest)| rest).starts_with("level=") {
        let message = line.split_once(" msg=").map_or("", |(_, message)| message);
        let whole = unquote(message).filter(|(_, rest)| rest.trim().is_empty() || rest.starts_with(" prefix="));
        return Some(whole.map_or_else(|| message.to_owned(), |(message, _)| message));
    }
    // One of a JSON list of lines.
    if let Some((inner, "" | ",")) = unquote(visible)
        && inner.contains(['│', '╷', '╵'])
    {
        return Some(inner);
    }
    escaped_output(line)
}

fn escaped_output(line: &str) -> Option<String> {
    const ESCAPED_BREAKS: [&str; 5] = ["\\n│ ", "\\u2502 ", "m│\\", "\\n\\nThis is a bug", "\\n\\nWhen "];
    const SENTENCES: [&str; 3] = ["When applying changes", "When expanding the plan", "Provider \\"];
    if !line.contains('\\') {
        return None;
    }
    let has_escaped_provider = line.contains("rovider \\") && !line.contains("rovider \"");
    let sentence = SENTENCES.iter().find_map(|opening| line.find(opening)).filter(|_| has_escaped_provider);
    let inside = sentence.or_else(|| ESCAPED_BREAKS.iter().find_map(|mark| line.find(mark)))?;
    // In Python's notation the string's own quotes are single, and double ones end nothing.
    let length = closing_quote(&line[inside..]).filter(|_| !line.contains("rovider \""));
    let (string, rest) = line.split_at(length.map_or(line.len(), |length| inside + length));
    Some(format!("{}\n{rest}", unescape(string).replacen("Error: ", "\nError: ", 1)))
}

fn boxed_diagnostic(diagnostic: &Json) -> String {
    let field = |name: &str| diagnostic.get(name).and_then(Json::as_str);
    let label = if field("severity") == Some("warning") { "Warning" } else { "Error" };
    let place = field("address").map(|address| format!("  with {address},\n\n")).unwrap_or_default();
    let [summary, detail] = ["summary", "detail"].map(|name| field(name).unwrap_or_default());
    format!("╷\n│ {}\n╵", format!("{label}: {summary}\n\n{place}{detail}").replace('\n', "\n│ "))
}

/// Drops colour codes, even where the escape character was lost or spelt out.
fn without_colours(line: &str) -> Cow<'_, str> {
    const ESCAPES: [&str; 10] = ["\x1b", "^[", "\\u001b", "\\x1b", "\\033", "\\e", "←", "\u{fffd}", "␛", "ESC"];
    let (mut out, mut kept) = (String::new(), 0);
    for (offset, _) in line.match_indices('[') {
        let after = &line[offset + 1..];
        let codes = after.bytes().take(24).take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
        let Some(before) = line.get(kept..offset) else { continue };
        let escape = ESCAPES.iter().find(|escape| before.ends_with(**escape));
        let is_code = match (escape, after.as_bytes().get(codes)) {
            (Some(_), Some(last)) => last.is_ascii_alphabetic(),
            // `rate(x[5m])` and `x[1m:30s]` are somebody's data.
            (None, Some(b'm')) => codes > 0 && !is_duration_range(&after[codes + 1..]),
            _ => false,
        };
        if is_code {
            out.push_str(&before[..before.len() - escape.map_or(0, |escape| escape.len())]);
            kept = offset + codes + 2;
        }
    }
    if kept == 0 { Cow::Borrowed(line) } else { Cow::Owned(out + &line[kept..]) }
}

fn is_duration_range(rest: &str) -> bool {
    let tail = rest.bytes().take(12).find(|byte| !byte.is_ascii_digit() && !b":smhd".contains(byte));
    tail == Some(b']')
}

fn without_learnt_margins(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut margin: Option<Margin<'_>> = None;
    let mut lines = text.split_inclusive(['\n', '\r']);
    while let Some(whole) = lines.next() {
        let (line, ending) = whole.split_at(whole.trim_end_matches(['\n', '\r']).len());
        let mut stripped = margin.and_then(|margin| margin.strip(line));
        if stripped.is_none() && !line.trim_start().is_empty() {
            let next = lines.clone().take(2).find(|next| !next.trim_start().is_empty()).unwrap_or_default();
            margin = Margin::learn(line, next);
            stripped = margin.and_then(|margin| margin.strip(line));
        }
        out.extend([stripped.unwrap_or(line), ending]);
    }
    out
}
