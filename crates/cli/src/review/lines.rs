//! `--format short` and `--format github`: a line for each entry.

use std::fmt::Write;

use super::{Entry, Level};
use crate::render::page::{BAD, CODE, DOUBTFUL, FAINT, PLAIN, Page, STRONG};

/// A message may quote a key or a value of any length.
const LONGEST_MESSAGE: usize = 600;

pub fn short(entries: &[Entry], summary: &str) -> Page {
    let mut page = Page::new(false);
    for entry in entries {
        let place = entry.location.as_ref().map(|it| format!("{}:{}:{}: ", it.file, it.line, it.column));
        let level = match entry.level {
            Level::BadInput | Level::Failure => (BAD.bold(), "error: "),
            Level::Undetermined => (DOUBTFUL.bold(), "undetermined: "),
            Level::Warning => (DOUBTFUL.bold(), "warning: "),
        };
        let (message, rule) = (page.shorten(&entry.message, LONGEST_MESSAGE), format!(" [{}]", entry.rule));
        page.line(&[(CODE, &place.unwrap_or_default()), level, (PLAIN, &message), (FAINT, &rule)]);
    }
    page.line(&[(STRONG, summary)]);
    page
}

pub fn annotations(entries: &[Entry], summary: &str) -> String {
    let mut text = String::new();
    for entry in entries {
        let level = if matches!(entry.level, Level::BadInput | Level::Failure) { "error" } else { "warning" };
        _ = write!(text, "::{level} ");
        // The log shows only the message, so that names the place too.
        let mut place = String::new();
        if let Some(it) = &entry.location {
            _ = write!(text, "file={},line={},endLine={},", property(&it.file), it.line, it.end_line);
            // GitHub takes columns only within one line.
            if it.line == it.end_line {
                _ = write!(text, "col={},endColumn={},", it.column, it.end_column);
            }
            place = format!("{}:{}:{}: ", it.file, it.line, it.column);
        }
        let message = [&[place + &entry.message], &entry.details[..]].concat().join("\n\n");
        _ = writeln!(text, "title=Morphscope ({})::{}", property(&entry.rule), data(&message));
    }
    text + summary + "\n"
}

/// A line break would let a user's text start a command of its own.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
