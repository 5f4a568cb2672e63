//! `--format sarif`: a log in SARIF 2.1.0.

use morphscope::{Cause, Location};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value as Json, json};

use super::{Edit, Entry, Level, OWN_RULES};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(entries: &[Entry]) -> Json {
    let own = OWN_RULES.iter().map(|rule| json!({"id": rule.id, "shortDescription": message(rule.summary)}));
    let rules = Vec::from_iter(morphscope::causes().iter().map(|cause| rule(cause)).chain(own));
    let is_complete = entries.iter().all(|entry| entry.level != Level::BadInput);
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "Morphscope", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [{"executionSuccessful": is_complete}],
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(entries.iter().map(result)),
        }],
    })
}

fn rule(cause: &Cause) -> Json {
    json!({
        "id": cause.id,
        "shortDescription": message(cause.summary),
        "fullDescription": message(cause.explanation),
        "help": message(cause.what_to_do),
    })
}

fn result(entry: &Entry) -> Json {
    let location =
        |it: &Location| json!({"physicalLocation": {"artifactLocation": artifact(it), "region": region(it)}});
    json!({
        "ruleId": entry.rule,
        "level": if matches!(entry.level, Level::BadInput | Level::Failure) { "error" } else { "warning" },
        "message": message(&[std::slice::from_ref(&entry.message), &entry.details].concat().join("\n\n")),
        "locations": Vec::from_iter(entry.location.iter().map(location)),
        "fixes": Vec::from_iter(entry.edits.iter().map(fix)),
    })
}

fn fix(edit: &Edit) -> Json {
    let change = |(location, text): &(Location, String)| {
        let replacement = json!({"deletedRegion": region(location), "insertedContent": {"text": text}});
        json!({"artifactLocation": artifact(location), "replacements": [replacement]})
    };
    json!({"description": message(&edit.title), "artifactChanges": Vec::from_iter(edit.replacements.iter().map(change))})
}

fn artifact(location: &Location) -> Json {
    json!({"uri": utf8_percent_encode(&location.file, ESCAPED_IN_PATHS).to_string()})
}

fn region(it: &Location) -> Json {
    json!({"startLine": it.line, "startColumn": it.column, "endLine": it.end_line, "endColumn": it.end_column})
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[text](address)` as a link.
fn message(text: &str) -> Json {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (")})
}
