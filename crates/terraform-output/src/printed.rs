//! One error, as Terraform printed it.

use morphscope_cty::{Path, Step};
use morphscope_terraform::check::Check;
use morphscope_trace::Severity;

use crate::message::ParsedMessage;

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

    /// Words of an error that somebody quotes in a sentence of their own.
    pub fn quoted(words: String, line: usize) -> PrintedError {
        PrintedError { line, ..PrintedError::new(Severity::Error, "", words) }
    }

    pub fn says(&self, phrase: &str) -> bool {
        // The provider prints the field of a refusal as a summary, and the reason as its detail.
        let is_between = phrase
            .strip_prefix(": ")
            .is_some_and(|start| !self.summary.contains(' ') && self.message.starts_with(start));
        self.summary.contains(phrase) || self.message.contains(phrase) || is_between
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
