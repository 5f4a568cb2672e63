//! Making an excerpt of HCL parse, with as little change as will do.
//!
//! Nothing is deleted. An ellipsis or a note becomes a comment, and a value that was left out becomes a reference,
//! which the analysis then lists as an assumption. An empty list in its place would be a finding that nobody wrote.

use morphscope_config::lexer::{Lexer, Nesting, Token};
use morphscope_config::parse;
use morphscope_syntax::Source;

/// Parser complaints that are answered before a block is given up.
const MAX_ROUNDS: usize = 12;

/// How people point at a line.
const ARROWS: [&str; 6] = ["<-", "<==", "←", "⬅", "<<<", "👈"];

/// Repairs a block line by line, and follows what it has open.
#[derive(Default)]
pub(super) struct Repairer {
    lexer: Lexer,
    pub repaired: usize,
}

impl Repairer {
    pub fn is_open(&self) -> bool {
        self.lexer.open.iter().any(|nesting| matches!(nesting, Nesting::Brackets(_)))
    }

    pub fn is_in_text(&self) -> bool {
        matches!(self.lexer.open.last(), Some(Nesting::Heredoc(_) | Nesting::Comment))
    }

    /// The lines that close whatever is still open.
    pub fn closing(&self) -> String {
        let line = |(depth, nesting): (usize, &Nesting)| match nesting {
            Nesting::Brackets(closer) => format!("{}{}\n", "  ".repeat(depth.min(16)), char::from(*closer)),
            Nesting::Heredoc(marker) => format!("{}\n", marker.as_deref().unwrap_or_default()),
            Nesting::Comment => "*/\n".to_owned(),
            Nesting::Quotes => String::new(),
        };
        self.lexer.open.iter().enumerate().rev().map(line).collect()
    }

    /// Takes a line in, and returns it repaired, with its line break.
    pub fn take(&mut self, line: &str) -> String {
        if self.is_in_text() {
            self.follow(line);
            return format!("{line}\n");
        }
        let straight = if line.contains('"') { line.to_owned() } else { line.replace(['“', '”'], "\"") };
        let (code, note) = straight.split_at(code_length(&straight));
        let is_comment = note.is_empty() || note.starts_with(['#', '/']);
        let note = if is_comment { note.to_owned() } else { format!("# {note}") };
        let code = without_ellipsis(code).unwrap_or_else(|| code.to_owned());
        self.follow(&format!("{code}{note}"));
        // A backtick that closes inline code.
        let repaired = if self.is_open() { code } else { code.trim_end_matches('`').to_owned() } + &note;
        self.repaired += usize::from(repaired.trim_end_matches('`') != line.trim_end_matches('`'));
        repaired + "\n"
    }

    fn follow(&mut self, line: &str) {
        self.lexer.tokens(format!("{}\n", line.trim_end()).as_bytes()).for_each(drop);
    }
}

/// The offsets of a line's tokens that are in no string. What is inside `${…}` counts as part of its string.
fn outside_strings(line: &str) -> Vec<usize> {
    let (mut depth_in_string, mut offsets) = (0, Vec::new());
    for (offset, token) in Lexer::default().tokens(line.as_bytes()) {
        match token {
            Token::Opens(nesting) if depth_in_string > 0 || nesting == Nesting::Quotes => depth_in_string += 1,
            Token::Closes if depth_in_string > 0 => depth_in_string -= 1,
            _ if depth_in_string == 0 && line.is_char_boundary(offset) => offsets.push(offset),
            _ => {}
        }
    }
    offsets
}

/// Where a comment or a note starts.
fn code_length(line: &str) -> usize {
    let starts_note = |&offset: &usize| {
        let (before, rest) = line.split_at(offset);
        let is_arrow = ARROWS.iter().any(|arrow| rest.starts_with(arrow)) && !before.ends_with('<');
        let ends_the_line = || rest.split_once("*/").is_none_or(|(_, after)| after.trim_start().is_empty());
        is_arrow || rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*") && ends_the_line()
    };
    outside_strings(line).into_iter().find(starts_note).unwrap_or(line.len())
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
    let is_stray =
        |&offset: &usize| code[offset..].starts_with("...") && code[..offset].trim_end().ends_with([',', '{']);
    let start = outside_strings(code).into_iter().find(is_stray)?;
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
        let mut repairer = Repairer::default();
        let doomed = &text[place..start + line.len()];
        repairer.follow(&doomed[..code_length(doomed)]);
        let has_brackets = repairer.is_open() || doomed.starts_with(['}', ']', ')']);
        if start == 0 || has_brackets || doomed.is_empty() || doomed.starts_with('#') {
            break;
        }
        touched.extend(is_first_try.then_some(start));
        text.insert_str(place, "# ");
    }
    Err(first_complaint.unwrap_or_default())
}
