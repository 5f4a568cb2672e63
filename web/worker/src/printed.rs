//! Upstream's words, cut into passages so that long dumps can be folded.

use morphscope::{Diagnostic, ResourceReport, Severity};
use morphscope_protocol::{Message, Passage};

/// What the run prints, then what else it may print. Empty if it prints nothing.
pub fn variants(report: &ResourceReport) -> Vec<Vec<Message>> {
    let others = report.alternatives.iter().map(|other| messages(&other.diagnostics, other.panic.as_deref()));
    let all = std::iter::once(messages(&report.diagnostics, report.panic.as_deref())).chain(others);
    all.filter(|messages| !messages.is_empty()).collect()
}

fn messages(diagnostics: &[Diagnostic], panic: Option<&str>) -> Vec<Message> {
    let diagnostic = |one: &Diagnostic| message(label(one.severity), &one.summary, &one.detail);
    let panic = panic.map(|text| message("panic", "", text.strip_prefix("panic: ").unwrap_or(text)));
    panic.into_iter().chain(diagnostics.iter().map(diagnostic)).collect()
}

fn label(severity: Severity) -> &'static str {
    if severity == Severity::Warning { "Warning" } else { "Error" }
}

fn message(label: &str, summary: &str, detail: &str) -> Message {
    Message { label: label.to_owned(), summary: summary.to_owned(), detail: passages(detail) }
}

fn passages(text: &str) -> Vec<Passage> {
    vec![Passage { text: text.to_owned(), is_dump: false }]
}
