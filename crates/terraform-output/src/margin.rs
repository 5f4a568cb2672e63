//! What a CI system, a wrapper or a quotation puts before each line.
//!
//! A few margins are known by sight. Any other is learnt from the text itself: it is whatever stands before a phrase
//! with which Terraform starts a line, provided that the next line starts with something of the same shape.

use super::phrase::{find_exact, split_exact};

const LONGEST: usize = 240;

const LINE_OPENINGS: [&str; 11] = [
    "Error: Provider",
    "Error: ",
    "Warning: ",
    "When applying changes",
    "When expanding the plan",
    "Provider \"",
    "Stack trace from",
    "panic: ",
    "Terraform will perform",
    "OpenTofu will perform",
    "  # ",
];

/// A line without Markdown's quotation marks, timestamps and annotations of CI systems.
pub(super) fn strip_known(mut line: &str) -> &str {
    loop {
        let visible = line.trim_start();
        let marks = [">", "##[error]", "##[debug]", "::error::", "::debug::"];
        match marks.iter().find_map(|mark| visible.strip_prefix(mark)).or_else(|| strip_timestamp(visible)) {
            Some(rest) => line = rest.strip_prefix(' ').unwrap_or(rest),
            None => return line,
        }
    }
}

/// Whose words a line of Terragrunt's log holds.
pub(super) enum Speaker<'a> {
    Terraform(&'a str),
    Terragrunt(&'a str),
}

/// `10:00:00.625 STDERR [unit] terraform: …` or `10:00:00.646 ERROR …`, perhaps behind a CI system's own margin.
pub(super) fn terragrunt(line: &str) -> Option<Speaker<'_>> {
    let rest = strip_known(line);
    let has_time = line[..line.len() - rest.len()].trim_end().ends_with(|c: char| c.is_ascii_digit());
    let (level, text) = rest.split_once(' ').filter(|_| has_time)?;
    let program = ["terraform:", "tofu:"].into_iter().find_map(|name| {
        let (unit, output) = text.split_once(name)?;
        (unit.trim().is_empty() || unit.trim_end().ends_with(']')).then(|| output.strip_prefix(' ').unwrap_or(output))
    });
    match (level, program) {
        ("STDOUT" | "STDERR" | "INFO" | "WARN" | "ERROR", Some(output)) => Some(Speaker::Terraform(output)),
        // Terragrunt pads its levels. Another log with the same words has its margin learnt.
        ("INFO" | "WARN" | "ERROR" | "DEBUG", None)
            if text.starts_with(' ') && line.contains('.') && !text.starts_with("    ") =>
        {
            Some(Speaker::Terragrunt(text.trim_start()))
        }
        _ => None,
    }
}

/// `2024-03-01T10:00:00.123Z`, `2024/03/01 10:00:00`, `[10:00:00]` and the like.
fn strip_timestamp(text: &str) -> Option<&str> {
    let (text, bracketed) = text.strip_prefix('[').map_or((text, false), |rest| (rest, true));
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let dates = ["0-0-0T", "0-0-0 ", "0/0/0 "];
    let time = dates.iter().find_map(|date| strip_shape(text, date)).unwrap_or(text);
    let rest = strip_shape(time, "0:0:0")?.trim_start_matches(|c: char| c.is_ascii_digit() || ".,:+-Z".contains(c));
    if bracketed { rest.strip_prefix(']') } else { Some(rest) }
}

/// What follows a text of the same shape as `model`. Numbers, words in capitals and runs of spaces may differ.
fn strip_shape<'a>(mut text: &'a str, mut model: &str) -> Option<&'a str> {
    const RUNS: [fn(char) -> bool; 3] = [|c| c.is_ascii_digit(), char::is_whitespace, |c| c.is_ascii_uppercase()];
    while let Some(first) = model.chars().next() {
        match RUNS.into_iter().find(|is_of_run| is_of_run(first)) {
            Some(is_of_run) => {
                text = text.strip_prefix(is_of_run)?.trim_start_matches(is_of_run);
                model = model.trim_start_matches(is_of_run);
            }
            None => (text, model) = (text.strip_prefix(first)?, &model[first.len_utf8()..]),
        }
    }
    Some(text)
}

#[derive(Clone, Copy)]
pub(super) struct Margin<'a>(&'a str);

impl<'a> Margin<'a> {
    pub fn learn(line: &'a str, next: &str) -> Option<Margin<'a>> {
        let head = &line[..line.floor_char_boundary(LONGEST)];
        let is_header = |opening: &str| opening != "  # " || line.contains(" will be ") || line.contains(" must be ");
        let starts =
            LINE_OPENINGS.into_iter().filter_map(|opening| find_exact(head, opening).filter(|_| is_header(opening)));
        let is_visible = |margin: &Margin<'_>| !margin.0.trim().is_empty() && !margin.0.starts_with('│');
        starts.map(|start| Margin(&line[..start])).filter(is_visible).find(|margin| margin.strip(next).is_some())
    }

    pub fn strip(self, line: &str) -> Option<&str> {
        let rest = strip_shape(line, self.0.trim_end())?;
        let spaces = self.0.len() - self.0.trim_end().len();
        Some(&rest[rest.bytes().take(spaces).take_while(u8::is_ascii_whitespace).count()..])
    }
}

/// Puts back the line breaks of an error that lost them and kept its margins. The margin shows between the summary
/// and the sentence: twice, because of the blank line.
pub(super) fn restore_breaks(line: &str) -> Option<String> {
    let (_, after) = split_exact(line, "Provider produced inconsistent ")?;
    let after = after.strip_prefix("final plan").or(after.strip_prefix("result after apply"))?;
    let gap = after[..after.find("When ").filter(|length| *length < 2 * LONGEST)?].trim();
    let mut halves = gap.match_indices(' ').map(|(offset, _)| (gap[..offset].trim_end(), gap[offset..].trim_start()));
    let margin = halves.find(|(first, second)| strip_shape(second, first) == Some("")).map_or(gap, |(first, _)| first);
    if margin.len() < 4 || !margin.contains(char::is_alphanumeric) {
        return None;
    }
    let (mut restored, mut rest) = (String::with_capacity(line.len()), line);
    while !rest.is_empty() {
        if let Some(after) = strip_shape(rest, margin) {
            restored.push('\r');
            rest = after;
        }
        let (word, after) = rest.split_at(rest.find(' ').map_or(rest.len(), |offset| offset + 1));
        restored.push_str(word);
        rest = after;
    }
    Some(restored)
}
