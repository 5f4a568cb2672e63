//! The errors in a text, of all three sorts: consistency errors, other diagnostics and panics.

use std::collections::HashSet;

use morphscope_cty::{Path, Step};
use morphscope_trace::{Diagnostic, Severity};

use super::message::ParsedMessage;
use super::{Plain, diagnostics, panics, sentence};
use morphscope_terraform::check::Check;

/// Reading stops after this many errors of one sort.
pub const MAX_ERRORS: usize = 1000;

/// The summary that a provider's panic is given.
pub const PANIC: &str = "panic";

#[derive(Clone, Debug, PartialEq)]
pub struct PrintedError {
    pub severity: Severity,
    /// For a consistency error, the one that belongs to its sentence, whether it was pasted or not.
    pub summary: String,
    pub address: Option<String>,
    /// The provider's source address or, before Terraform 0.13 and in a stack trace, its name.
    pub provider: Option<String>,
    /// As printed: `.spec[0].name`, and empty for the whole resource.
    pub path: Option<String>,
    /// What follows the path, or the whole detail, on one line and without its full stop.
    pub message: String,
    pub check: Option<Check>,
    pub parsed: ParsedMessage,
    /// Where it starts in the text, from 1.
    pub line: usize,
}

impl PrintedError {
    pub(super) fn new(severity: Severity, summary: &str, message: String) -> PrintedError {
        let (summary, parsed) = (summary.to_owned(), ParsedMessage::Other);
        PrintedError {
            severity,
            summary,
            address: None,
            provider: None,
            path: None,
            message,
            check: None,
            parsed,
            line: 0,
        }
    }

    pub fn is_panic(&self) -> bool {
        self.summary == PANIC
    }

    /// Whether it is one that Terraform prints for each call that a crash cuts short. Which of the two is a race.
    pub fn follows_a_crash(&self) -> bool {
        matches!(self.summary.as_str(), "Plugin did not respond" | "Request cancelled")
    }

    /// Whether it is one that the Kubernetes provider prints before and after any failure to morph.
    pub fn is_filler(&self) -> bool {
        self.message.starts_with("Detailed descriptions of errors") || self.message.starts_with("Error (see above)")
    }

    /// The place of the value at fault, which can lie below the printed path.
    pub fn leaf(&self) -> Path {
        let below: &[Step] = match &self.parsed {
            ParsedMessage::WrongType { within, .. } => within.steps(),
            ParsedMessage::ElementVanished(step) | ParsedMessage::ElementAppeared(step) => std::slice::from_ref(step),
            _ => &[],
        };
        Path::parse(self.path.as_deref().unwrap_or_default()).steps().iter().chain(below).cloned().collect()
    }
}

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
