//! A provider's panic, and the resource that it was working on.

use morphscope_trace::Severity;

use super::phrase::split_exact;
use super::plain::{Line, Plain};
use super::printed::{MAX_ERRORS, PANIC, PrintedError};

/// What Terraform prints for each call that a crash cut short.
const SYMPTOMS: [&str; 2] = ["Plugin did not respond", "Request cancelled"];

pub(super) fn read(plain: &Plain) -> Vec<PrintedError> {
    let mut found = Vec::new();
    let mut provider = None;
    let mut lines = plain.lines().peekable();
    while let Some(line) = lines.next().filter(|_| found.len() < MAX_ERRORS) {
        if let Some((_, plugin)) = split_exact(line.text, "Stack trace from the terraform-provider-") {
            provider = plugin.split(['_', ' ']).next().map(str::to_owned);
        }
        let Some(start) = message_start(line.text) else { continue };
        let mut message = start.trim_end().to_owned();
        let mut open = open_brackets(&message);
        let goes_on = |line: &Line<'_>| !line.is_blank() && !line.is_edge() && !line.text.starts_with("goroutine ");
        while let Some(more) = lines.next_if(|next| (open > 0 || dangles(&message)) && goes_on(next)) {
            open += open_brackets(more.text);
            message.extend([" ", more.text.trim()]);
        }
        let end = [" goroutine ", " [signal "].iter().filter_map(|trace| message.find(trace)).min();
        let message = message[..end.unwrap_or(message.len())].trim_end_matches([' ', '`']).to_owned();
        let error = PrintedError::new(Severity::Error, PANIC, message);
        found.push(PrintedError { provider: provider.take(), line: line.number, ..error });
    }
    if found.is_empty() {
        found.extend(plain.lines().find_map(unlabelled));
    }
    found
}

fn message_start(line: &str) -> Option<&str> {
    let (before, message) = split_exact(line, "panic: ")?;
    let before = before.trim_end_matches([' ', '\t', '`', '*', '#']);
    let is_printed = before.is_empty() || before.ends_with("plugin:") || before.contains("terraform-provider-");
    (is_printed && !message.trim().is_empty()).then_some(message)
}

/// The type library's complaint, quoted on a line of its own without the word "panic".
fn unlabelled(line: Line<'_>) -> Option<PrintedError> {
    let text = line.text.trim().trim_matches('`');
    let is_complaint = text.contains("can't use tftypes.") && !line.boxed;
    let starts_well = ["can't use", "ElementKey", "AttributeName"].iter().any(|start| text.starts_with(start));
    (is_complaint && starts_well)
        .then(|| PrintedError { line: line.number, ..PrintedError::new(Severity::Error, PANIC, text.to_owned()) })
}

fn open_brackets(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(byte == b'[') - isize::from(byte == b']')).sum()
}

/// Whether a wrapped message cannot end here.
fn dangles(message: &str) -> bool {
    ["):", " can't", " use", " as", " saw", " and", ","].iter().any(|last| message.ends_with(last))
        || message.ends_with("use tftypes.DynamicPseudoType")
}

/// A panic names no resource. The calls that it cut short do, and if they all name the same, that is the one.
pub(super) fn attribute(errors: &mut [PrintedError]) {
    let mut suspects: Vec<String> = Vec::new();
    for error in errors {
        if SYMPTOMS.contains(&error.summary.as_str()) {
            suspects.extend(error.address.clone());
        } else if error.is_panic() {
            suspects.dedup();
            error.address = suspects.pop().filter(|_| suspects.is_empty());
            suspects.clear();
        }
    }
}
