use std::collections::BTreeSet;

use morphscope_schema::built_in_kinds;
use morphscope_trace::words::capital;

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "kind-misspelt",
    owner: Owner::Configuration,
    summary: "The manifest's `kind` has a stray space, the wrong case or a typo.",
    explanation: "The cluster looks a kind up by its exact name. The error speaks of a missing CRD, and installing one \
        would not help.",
    what_to_do: "Write the kind as `kubectl api-resources` shows it.",
    examples: &[
        ErrorText(
            "Failed to determine GroupVersionResource for manifest",
            "no matches for kind \"Widget \" in group \"a.test\"",
        ),
        ErrorText(
            "Failed to determine GroupVersionResource for manifest",
            "no matches for kind \"Deploymnet\" in group \"apps\"",
        ),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InWords(in_words)];

fn in_failure(_: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::KindNotInstalled(name) = &failure.fault else { return None };
    let (title, meant) = misspelt(&name.kind, name.group())?;
    let (path, advice) = (Path::attrs(["kind"]), writing(&meant));
    let remedy = Remedy::write(&path, Value::string(&*meant), format!("write the kind as {}", code(&meant)));
    Some(vec![
        Finding::new(&CAUSE, &path, title).reading([Path::attrs(["apiVersion"])]).fixed_by([remedy]).advising(advice),
    ])
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let group = error.part(r#"in (?:group|version) "([^"/]*)"#).unwrap_or_default();
    let (title, meant) = misspelt(&error.part(r#"no matches for kind "([^"]+)""#)?, &group)?;
    Some(error.finding(&CAUSE, title).advising(writing(&meant)))
}

fn writing(kind: &str) -> String {
    format!("Write {}.", code(format!("kind = {}", hcl_quote(kind))))
}

/// The title, and the kind that is meant.
fn misspelt(kind: &str, group: &str) -> Option<(String, String)> {
    let (written, trimmed) = (code(hcl_quote(kind)), kind.trim_matches(|it: char| !it.is_ascii_alphanumeric()));
    let built_in = nearest(
        trimmed,
        BTreeSet::from_iter(built_in_kinds().filter(|it| it.group() == group).map(|it| &*it.kind)).into_iter(),
    );
    let meant = built_in.map_or_else(|| capital(trimmed), str::to_owned);
    let title = match () {
        _ if meant == kind || meant.is_empty() => return None,
        _ if kind.contains(' ') => format!("the kind {written} has a stray space"),
        _ => format!("the kind {written} is misspelt"),
    };
    Some((title, meant))
}
