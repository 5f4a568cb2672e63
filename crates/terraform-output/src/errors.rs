//! The errors in a text, of all three sorts: consistency errors, other diagnostics and panics.

use std::collections::HashMap;

use morphscope_trace::{Diagnostic, Severity};

use super::plain::Plain;
use super::printed::PrintedError;
use super::{diagnostics, panics, phrase, sentence};
use morphscope_terraform::check::Check;

/// A text that is longer than this is a log, in which errors are whole.
const MOST_LINES_OF_PROSE: usize = 5000;

/// The errors and warnings in a text, in order and each once.
pub fn errors(plain: &Plain) -> Vec<PrintedError> {
    let mut errors = sentence::read(plain);
    if errors.is_empty() {
        let check = bare_summary(plain).and_then(|it| it.check);
        errors.extend(check.into_iter().flat_map(|check| sentence::abbreviated(plain, check)));
    }
    let has_sentence = !errors.is_empty();
    let (headings, others): (Vec<_>, Vec<_>) =
        diagnostics::read(plain).into_iter().partition(|error| is_heading(&error.summary));
    errors.extend(others);
    errors.extend(panics::read(plain));
    if !has_sentence {
        errors.extend(headings.into_iter().next().or_else(|| errors.is_empty().then(|| bare_summary(plain))?));
    }
    errors.sort_by_key(|error| error.line);
    // An issue's title repeats its error, or a part of it.
    if errors.len() > 1 && plain.title().is_some_and(|title| title.number == errors[0].line) {
        errors.remove(0);
    }
    panics::attribute(&mut errors);
    without_repeats(errors)
}

/// A wrapper repeats an error in its summary. There it may be wrapped otherwise, or lack its box and so its last part.
fn without_repeats(errors: Vec<PrintedError>) -> Vec<PrintedError> {
    let mut kept: Vec<PrintedError> = Vec::new();
    let mut messages: HashMap<_, Vec<(usize, String)>> = HashMap::new();
    for error in errors {
        let message = phrase::unspaced(&error.message);
        let alike = messages.entry((error.summary.clone(), error.address.clone(), error.path.clone())).or_default();
        let starts =
            |whole: &str, start: &str| error.check.is_none() && error.address.is_some() && whole.starts_with(start);
        match alike
            .iter_mut()
            .find(|(_, known)| *known == message || starts(known, &message) || starts(&message, known))
        {
            Some((index, known)) if known.len() < message.len() => {
                (kept[*index].message, *known) = (error.message, message);
            }
            Some(_) => {}
            None => {
                alike.push((kept.len(), message));
                kept.push(error);
            }
        }
    }
    kept
}

/// Our own diagnostics, read as if they had been pasted, so that both are judged by one set of rules.
pub fn read_back(diagnostics: &[Diagnostic]) -> Vec<PrintedError> {
    let boxed = |diagnostic: &Diagnostic| {
        let label = if diagnostic.is_error() { "Error" } else { "Warning" };
        let text = format!("{label}: {}\n\n{}", diagnostic.summary, diagnostic.detail);
        format!("│ {}\n╵\n", text.replace('\n', "\n│ "))
    };
    errors(&Plain::new(&diagnostics.iter().map(boxed).collect::<String>()))
}

/// Whether this is the summary above one of the sentences.
fn is_heading(summary: &str) -> bool {
    ["produced inconsistent", "Provider produced invalid", "Provider returned invalid result"]
        .iter()
        .any(|part| summary.contains(part))
}

/// All that some reports quote is the summary, in their title.
fn bare_summary(plain: &Plain) -> Option<PrintedError> {
    const SHORTEST: [(&str, Check); 3] = [
        ("inconsistent result", Check::Apply),
        ("inconsistent final plan", Check::FinalPlan),
        ("produced invalid plan", Check::ValidPlan),
    ];
    plain.lines().take(MOST_LINES_OF_PROSE).find_map(|line| {
        let text = line.text[..line.text.floor_char_boundary(1000)].to_lowercase();
        let (_, check) = SHORTEST.into_iter().find(|(words, _)| text.contains(words))?;
        let error = PrintedError::new(Severity::Error, check.summary(), String::new());
        Some(PrintedError { check: Some(check), line: line.number, ..error })
    })
}
