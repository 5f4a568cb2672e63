//! Any diagnostic: a summary, perhaps the resource and its source lines, and a detail.

use std::iter::Peekable;

use morphscope_trace::Severity;

use super::phrase;
use super::plain::{Line, Plain};
use super::printed::{MAX_ERRORS, PrintedError};
use morphscope_terraform::check::Check;

/// What wrappers and Terraform itself print about an error that stands elsewhere.
const ECHOES: [&str; 6] =
    ["Error applying plan:", "plugin crashed!", "exited with code", "Process completed", "exit status", "exit code"];

pub(super) fn read(plain: &Plain) -> Vec<PrintedError> {
    let mut found = Vec::new();
    let mut lines = plain.lines().peekable();
    while let Some(line) = lines.next().filter(|_| found.len() < MAX_ERRORS) {
        let Some((severity, summary)) = heading(line.text) else { continue };
        if summary.is_empty() || ECHOES.iter().any(|echo| summary.contains(echo)) {
            continue;
        }
        let mut error = PrintedError { line: line.number, ..PrintedError::new(severity, summary, String::new()) };
        if let Some(check) =
            [Check::Apply, Check::FinalPlan].into_iter().find(|check| summary.starts_with(check.summary()))
        {
            error = PrintedError { summary: check.summary().to_owned(), check: Some(check), ..error };
        } else if !line.text.starts_with("# ") {
            // Whoever copies a box often starts after its first gutter.
            let is_boxed = line.boxed || lines.peek().is_some_and(|next| next.boxed && next.is_blank());
            read_body(&mut lines, is_boxed, &mut error);
        }
        found.push(error);
    }
    found
}

fn heading(line: &str) -> Option<(Severity, &str)> {
    let line = line.trim_start_matches([' ', '\t', '`', '*', '#']);
    let error = line.strip_prefix("Error: ").map(|summary| (Severity::Error, summary));
    let (severity, summary) =
        error.or_else(|| line.strip_prefix("Warning: ").map(|summary| (Severity::Warning, summary)))?;
    Some((severity, summary.trim_start_matches("Error: ").trim().trim_end_matches(['`', '*'])))
}

/// Outside a box nothing marks the end, so the detail is taken to be one paragraph.
fn read_body<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>, boxed: bool, error: &mut PrintedError) {
    let (mut detail, mut place) = (Vec::new(), String::new());
    let mut in_source = false;
    let is_inside = |line: &Line<'_>, detail: &[&str], has_place: bool| {
        // The provider starts some of its details with "Error: ".
        let is_next =
            heading(line.text).is_some() && !(detail.is_empty() && has_place) && !(boxed && is_wrapped_error(detail));
        !line.is_edge()
            && !is_next
            && !line.text.starts_with("##")
            && if boxed { line.boxed } else { !line.is_blank() || detail.is_empty() }
    };
    while let Some(line) = lines.next_if(|line| is_inside(line, &detail, in_source || !place.is_empty())) {
        let text = line.text.trim();
        if text.is_empty() {
            in_source &= !boxed && place.is_empty() && detail.is_empty();
            if boxed && place.is_empty() && detail.is_empty() && lines.peek().is_some_and(is_provider_detail) {
                detail.extend(lines.next().map(|line| line.text.trim()));
            }
        } else if detail.is_empty() && place.is_empty() && text.starts_with("with ") && text.contains('.') {
            place = text["with ".len()..].split(", on ").next().unwrap_or_default().trim_end_matches(',').to_owned();
        } else if detail.is_empty() && is_source(text) {
            in_source = true;
            if place.is_empty() {
                place = block_address(text).unwrap_or_default();
            }
        } else if !(in_source && boxed) {
            detail.push(text);
        }
    }
    let message = detail.join(" ");
    error.message = message.strip_suffix('.').unwrap_or(&message).to_owned();
    error.address =
        Some(phrase::unspaced(&place)).filter(|address| !address.is_empty() && !address.starts_with("provider["));
}

fn is_wrapped_error(detail: &[&str]) -> bool {
    detail.last().is_some_and(|last| last.ends_with("maintainers."))
}

fn is_provider_detail(line: &Line<'_>) -> bool {
    line.boxed && line.text.starts_with("Error: ")
}

/// `on main.tf line 3, in resource "a" "b":`, or the numbered line below it.
fn is_source(text: &str) -> bool {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    text.starts_with("on ") && text.contains(" line ")
        || after_number.len() < text.len() && after_number.starts_with(':')
}

/// Before 0.15 there is no `with` line, and only the block names the resource.
fn block_address(text: &str) -> Option<String> {
    let mut labels = text.split_once("in resource \"")?.1.split('"');
    Some(format!("{}.{}", labels.next()?, labels.nth(1)?))
}
