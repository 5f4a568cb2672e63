//! The errors in a text, of all three sorts: consistency errors, other diagnostics and panics.

use std::collections::HashSet;

use morphscope_trace::{Diagnostic, Severity};

use super::plain::Plain;
use super::printed::PrintedError;
use super::{diagnostics, panics, sentence};
use morphscope_terraform::check::Check;

/// The errors and warnings in a text, in order and each once.
pub fn errors(plain: &Plain) -> Vec<PrintedError> {
    let mut errors = sentence::read(plain);
    let has_sentence = !errors.is_empty();
    let (headings, others): (Vec<_>, Vec<_>) =
        diagnostics::read(plain).into_iter().partition(|error| is_heading(&error.summary));
    errors.extend(others);
    errors.extend(panics::read(plain));
    if !has_sentence {
        errors.extend(headings.into_iter().next().or_else(|| errors.is_empty().then(|| bare_summary(plain))?));
    }
    errors.sort_by_key(|error| error.line);
    panics::attribute(&mut errors);
    let mut seen = HashSet::new();
    errors.retain(|error| {
        seen.insert((error.summary.clone(), error.address.clone(), error.path.clone(), error.message.clone()))
    });
    errors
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
    plain.lines().find_map(|line| {
        let mut checks = [Check::Apply, Check::FinalPlan, Check::ValidPlan].into_iter();
        let check = checks.find(|check| line.text.contains(&check.summary()[1..]))?;
        let error = PrintedError::new(Severity::Error, check.summary(), String::new());
        Some(PrintedError { check: Some(check), line: line.number, ..error })
    })
}
