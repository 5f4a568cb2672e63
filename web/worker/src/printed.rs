//! Upstream's words, cut into passages so that long dumps can be folded.

use std::rc::Rc;

use morphscope::model::dumps;
use morphscope::{Diagnostic, ResourceReport, Severity};
use morphscope_protocol::{Message, Passage, PastedError};

/// A dump of fewer bytes reads well enough as it is.
const LONG_DUMP: usize = 100;

/// What the run prints, then what else it may print. Empty if it prints nothing.
pub fn variants(report: &ResourceReport) -> Vec<Rc<[Message]>> {
    let others = report.alternatives.iter().map(|other| messages(&other.diagnostics, other.panic.as_deref()));
    let all = std::iter::once(messages(&report.diagnostics, report.panic.as_deref())).chain(others);
    all.filter(|messages| !messages.is_empty()).collect()
}

fn messages(diagnostics: &[Diagnostic], panic: Option<&str>) -> Rc<[Message]> {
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
    let mut parts = Vec::new();
    let mut done = 0;
    for range in dumps(text).into_iter().map(|dump| dump.range).filter(|range| range.len() >= LONG_DUMP) {
        parts.extend([(done..range.start, false), (range.clone(), true)]);
        done = range.end;
    }
    parts.push((done..text.len(), false));
    let parts = parts.into_iter().filter(|(range, _)| !range.is_empty());
    parts.map(|(range, is_dump)| Passage { text: text[range].to_owned(), is_dump }).collect()
}

pub fn pasted(error: &morphscope::PastedError) -> Option<PastedError> {
    use morphscope::Replay;
    let (agrees, agreement) = match error.replay {
        Replay::Same => (true, "The replay gives the same path and message as the pasted error."),
        Replay::Different => (false, "The replay fails, but not with the pasted error."),
        Replay::Clean => (false, "The replay does not fail, so these inputs lack what caused the pasted error."),
        _ => return None,
    };
    let detail = [error.path.as_deref(), Some(error.message.as_str())];
    let detail: Vec<_> = detail.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    let message = message(label(error.severity), &error.summary, &detail.join(": "));
    Some(PastedError { message: Rc::new([message]), agrees, agreement: agreement.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_dumps_are_folded_and_no_text_is_lost() {
        let long = format!("cty.StringVal(\"{}\")", "x".repeat(LONG_DUMP));
        let text = format!("was {long}, but now cty.StringVal(\"y\").");
        let parts: Vec<_> = passages(&text).into_iter().map(|passage| (passage.text, passage.is_dump)).collect();
        assert_eq!(parts, [("was ".into(), false), (long, true), (", but now cty.StringVal(\"y\").".into(), false)]);
    }
}
