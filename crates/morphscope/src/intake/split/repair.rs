//! Making an excerpt of HCL parse, with as little change as will do.
//!
//! Nothing is deleted. An ellipsis or a note becomes a comment, and a value that was left out becomes a reference,
//! which the analysis then lists as an assumption. An empty list in its place would be a finding that nobody wrote.

use morphscope_config::parse;
use morphscope_syntax::Source;

/// Parser complaints that are answered before a block is given up.
const MAX_ROUNDS: usize = 12;

/// How people point at a line.
const ARROWS: [&str; 6] = ["<-", "<==", "←", "⬅", "<<<", "👈"];

/// Follows brackets, heredocs and comments from line to line.
#[derive(Default)]
pub(super) struct Lexer {
    /// The closing bracket of each that is open.
    open: Vec<char>,
    /// What ends the heredoc or the comment that is being read.
    terminator: Option<String>,
    pub mended: usize,
}

impl Lexer {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn is_in_text(&self) -> bool {
        self.terminator.is_some()
    }

    /// The lines that close whatever is still open.
    pub fn closing(&self) -> String {
        let indent = |depth: usize| "  ".repeat(depth.min(16));
        let brackets =
            self.open.iter().enumerate().rev().map(|(depth, bracket)| format!("{}{bracket}\n", indent(depth)));
        self.terminator.iter().map(|end| format!("{end}\n")).chain(brackets).collect()
    }

    /// Takes a line in, and returns it mended, with its line break.
    pub fn take(&mut self, line: &str) -> String {
        if let Some(end) = &self.terminator {
            if line.trim() == end || end == "*/" && line.contains("*/") {
                self.terminator = None;
            }
            return format!("{line}\n");
        }
        let straight = if line.contains('"') { line.to_owned() } else { line.replace(['“', '”'], "\"") };
        let code_length = code_length(&straight);
        let (code, note) = straight.split_at(code_length);
        let is_comment = note.is_empty() || note.starts_with(['#', '/']);
        let note = if is_comment { note.to_owned() } else { format!("# {note}") };
        let mended = without_ellipsis(code).unwrap_or_else(|| code.to_owned());
        self.follow(&mended[..self::code_length(&mended)]);
        if note.starts_with("/*") && !note.contains("*/") {
            self.terminator = Some("*/".to_owned());
        }
        // A backtick that closes inline code.
        let mended = if self.is_open() { mended } else { mended.trim_end_matches('`').to_owned() } + &note;
        self.mended += usize::from(mended.trim_end_matches('`') != line.trim_end_matches('`'));
        mended + "\n"
    }

    fn follow(&mut self, code: &str) {
        let last_shift = code.rfind("<<");
        for (offset, character) in outside_strings(code) {
            match character {
                '{' => self.open.push('}'),
                '[' => self.open.push(']'),
                '(' => self.open.push(')'),
                '}' | ']' | ')' => _ = self.open.pop(),
                '<' if last_shift == Some(offset) => {
                    let name = code[offset..].trim_start_matches(['<', '-']).trim_end();
                    if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                        self.terminator = Some(name.to_owned());
                    }
                }
                _ => {}
            }
        }
    }
}

/// The characters of a line that are in no string. What is inside `${…}` counts as part of its string.
fn outside_strings(line: &str) -> impl Iterator<Item = (usize, char)> {
    // Strings and the braces within them, innermost last.
    let (mut nesting, mut previous) = (Vec::new(), ' ');
    line.char_indices().filter(move |&(_, character)| {
        let before = std::mem::replace(&mut previous, character);
        let was_outside = nesting.is_empty();
        match (nesting.last(), character) {
            (Some('"'), _) if before == '\\' => previous = ' ',
            (Some('"'), '"') | (Some('{'), '}') => _ = nesting.pop(),
            (Some('"'), '{') if before == '$' || before == '%' => nesting.push('{'),
            (Some('{'), '{') | (_, '"') => nesting.push(character),
            _ => {}
        }
        was_outside && nesting.is_empty()
    })
}

/// Where a comment or a note starts.
fn code_length(line: &str) -> usize {
    let starts_note = |&(offset, _): &(usize, char)| {
        let (before, rest) = line.split_at(offset);
        let is_arrow = ARROWS.iter().any(|arrow| rest.starts_with(arrow)) && !before.ends_with('<');
        let is_inline_comment = rest.starts_with("/*")
            && rest[..rest.floor_char_boundary(200)]
                .split_once("*/")
                .is_some_and(|(_, after)| !after.trim().is_empty());
        is_arrow || rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*") && !is_inline_comment
    };
    outside_strings(line).find(starts_note).map_or(line.len(), |(offset, _)| offset)
}

/// `...`, `[...]`, `<redacted>`, `***` and the like.
fn is_omission(text: &str) -> bool {
    let inside = text.trim_matches(|c: char| "[](){} ".contains(c));
    let is_dots = inside.starts_with("..") || inside.starts_with('…');
    let is_stars = !inside.is_empty() && inside.chars().all(|c| c == '*');
    let is_balanced = text.matches(['[', '(', '{']).count() == text.matches([']', ')', '}']).count();
    is_balanced
        && (is_dots || is_stars || inside.starts_with('<') && inside.ends_with('>') && !inside.starts_with("<<"))
}

fn without_ellipsis(code: &str) -> Option<String> {
    let visible = code.trim();
    let indentation = &code[..code.len() - code.trim_start().len()];
    if is_omission(visible.trim_end_matches(',')) {
        return Some(format!("{indentation}# {}", code.trim_start()));
    }
    if let Some((key, value)) =
        visible.split_once('=').filter(|(_, value)| is_omission(value.trim().trim_end_matches(',')))
    {
        let name: String = key.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
        return Some(format!("{indentation}{key}= var.omitted_{name} # {}", value.trim()));
    }
    // `f(list...)` and a grouping `for` have a real ellipsis, which follows a value.
    let is_stray = |&(offset, _): &(usize, char)| {
        code[offset..].starts_with("...") && code[..offset].trim_end().ends_with([',', '{'])
    };
    let (start, _) = outside_strings(code).find(is_stray)?;
    let rest = code[start..].trim_start_matches('.');
    Some(format!("{}/* ... */{}", &code[..start], rest.strip_prefix(',').unwrap_or(rest)))
}

/// Comments out what the parser stumbles on: first the rest of that line, then all of it. Returns the text and the
/// number of lines that were touched, or the parser's first complaint.
pub(super) fn until_it_parses(mut text: String) -> Result<(String, usize), String> {
    let mut first_complaint = None;
    let mut touched = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let file = parse(&Source::new(Default::default(), "main.tf", text.as_str()));
        let Some(problem) = file.problems().first() else { return Ok((text, touched.len())) };
        first_complaint.get_or_insert_with(|| problem.message.clone());
        let offset = text.floor_char_boundary(problem.span.start as usize);
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let before = text[start..offset].trim_end();
        let has_value = before.contains('=') && !before.ends_with('=') && text[..offset].ends_with(' ');
        let is_first_try = !touched.contains(&start);
        let place = if has_value && is_first_try { offset } else { start + line.len() - line.trim_start().len() };
        let mut lexer = Lexer::default();
        let doomed = &text[place..start + line.len()];
        lexer.follow(&doomed[..code_length(doomed)]);
        let has_brackets = lexer.is_open() || doomed.starts_with(['}', ']', ')']);
        if start == 0 || has_brackets || doomed.is_empty() || doomed.starts_with('#') {
            break;
        }
        touched.extend(is_first_try.then_some(start));
        text.insert_str(place, "# ");
    }
    Err(first_complaint.unwrap_or_default())
}
