//! Upstream's words, cut into passages so that long dumps can be folded and fields can be clicked.

use std::ops::Range;
use std::rc::Rc;

use morphscope::model::dumps;
use morphscope::{Diagnostic, ResourceReport, Severity};
use morphscope_protocol::{Message, Passage, PassageKind, PastedError};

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
    let (mut parts, mut done, mut field) = (Vec::new(), 0, None);
    let long = dumps(text).into_iter().map(|dump| dump.range).filter(|range| range.len() >= LONG_DUMP);
    for dump in long.chain(std::iter::once(text.len()..text.len())) {
        let words = &text[done..dump.start];
        match named_field(words) {
            Some((range, path)) => {
                field = Some(path.clone());
                let (before, after) = (&words[..range.start], &words[range.end..]);
                parts.extend([
                    (before, PassageKind::Text),
                    (&words[range], PassageKind::Field(path)),
                    (after, PassageKind::Text),
                ]);
            }
            None => parts.push((words, PassageKind::Text)),
        }
        done = dump.end;
        parts.push((&text[dump], PassageKind::Dump(field.clone())));
    }
    let parts = parts.into_iter().filter(|(text, _)| !text.is_empty());
    parts.map(|(text, kind)| Passage { text: text.to_owned(), kind }).collect()
}

/// The first field that Terraform or the provider names, in any of their spellings, and its path.
fn named_field(text: &str) -> Option<(Range<usize>, String)> {
    const WRONG_TYPE: &str = "wrong final value type: ";
    if let Some(start) = text.find(WRONG_TYPE).map(|at| at + WRONG_TYPE.len()) {
        let (mut rest, mut path) = (&text[start..], String::new());
        while let Some((name, after)) = rest.strip_prefix("attribute ").and_then(|rest| rest.split_once(": ")) {
            if !name.ends_with('"') {
                break;
            }
            (path, rest) = (format!("{path}[{name}]"), after);
        }
        return (!path.is_empty()).then(|| (start..text.len() - rest.len() - ": ".len(), path));
    }
    let starts_word = |&at: &usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
    let openings = [".object.", ".manifest.", "object.", "manifest.", "AttributeName(\""];
    let starts = openings.iter().flat_map(|opening| text.match_indices(opening).map(|(at, _)| at));
    let is_path = |&at: &usize| {
        !text[at..]
            .split(char::is_whitespace)
            .next()
            .is_some_and(|word| word.ends_with("object.") || word.ends_with("manifest."))
    };
    let start = starts.filter(starts_word).filter(is_path).min()?;
    let line = text[start..].lines().next()?;
    let written = line.split(": ").next()?.trim_end_matches([':', '.', ' ']);
    let steps = ["AttributeName(", "ElementKeyInt(", "ElementKeyString("].iter();
    let path = steps.fold(written.to_owned(), |path, step| path.replace(&format!(").{step}"), "]["));
    let path = match path.strip_prefix("AttributeName(").and_then(|path| path.strip_suffix(')')) {
        Some(inside) => format!("[{inside}]"),
        None => path,
    };
    Some((start..start + written.len(), path))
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
    Some(PastedError { message, agrees, agreement: agreement.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_dumps_are_folded_and_no_text_is_lost() {
        let long = format!("cty.StringVal(\"{}\")", "x".repeat(LONG_DUMP));
        let text = format!(".object.a: was {long}, but now null.");
        let parts: Vec<_> = passages(&text).into_iter().map(|passage| (passage.text, passage.kind)).collect();
        let expected = [
            (".object.a".into(), PassageKind::Field(".object.a".into())),
            (": was ".into(), PassageKind::Text),
            (long, PassageKind::Dump(Some(".object.a".into()))),
            (", but now null.".into(), PassageKind::Text),
        ];
        assert_eq!(parts, expected);
    }

    #[test]
    fn a_field_is_found_in_each_spelling() {
        for (text, written, path) in [
            ("new value: .object.spec.l[0]: was null", ".object.spec.l[0]", ".object.spec.l[0]"),
            ("...at attribute:\nobject.spec.data[k]", "object.spec.data[k]", "object.spec.data[k]"),
            (
                ":\nAttributeName(\"spec\").ElementKeyInt(1)\n",
                r#"AttributeName("spec").ElementKeyInt(1)"#,
                r#"["spec"][1]"#,
            ),
            (
                r#".object: wrong final value type: attribute "spec": attribute "l": tuple required."#,
                r#"attribute "spec": attribute "l""#,
                r#"["spec"]["l"]"#,
            ),
        ] {
            let (range, found) = named_field(text).unwrap();
            assert_eq!((&text[range], found.as_str()), (written, path));
        }
        assert_eq!(named_field("It is not an object. See kubernetes_manifest.test."), None);
    }
}
