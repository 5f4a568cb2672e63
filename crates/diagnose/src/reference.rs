//! The causes as a reference for people.

#![warn(missing_docs)]

use crate::case::shape::nearest;
use crate::cause::Cause;
use crate::causes::REGISTRY;

/// Every cause, by id.
pub fn causes() -> Vec<&'static Cause> {
    let mut all: Vec<&Cause> = REGISTRY.iter().map(|(cause, _)| *cause).collect();
    all.sort_by_key(|cause| cause.id);
    all
}

/// The cause with this id, as a finding names it.
pub fn cause(id: &str) -> Option<&'static Cause> {
    causes().into_iter().find(|cause| cause.id == id)
}

/// The cause whose id a text is a typo of, or else the first whose id holds it.
pub fn similar_cause(text: &str) -> Option<&'static Cause> {
    let meant = nearest(text, causes().iter().map(|cause| cause.id));
    meant.and_then(cause).or_else(|| causes().into_iter().find(|cause| cause.id.contains(text)))
}

/// The text of `docs/cause-reference.md`.
pub fn reference() -> String {
    let mut text =
        "# Reference of causes\n\n<!-- Generated from crates/diagnose/src/causes. See docs/development.md. -->\n\n\
        Every finding names one of these causes. `morphscope cause ID` prints an entry.\n"
            .to_owned();
    for cause in causes() {
        let Cause { id, summary, explanation, what_to_do, .. } = cause;
        text += &format!(
            "\n## {id}\n\n{summary}\n\n{explanation}\n\n- **Whose:** {}\n- **What to do:** {what_to_do}\n",
            cause.owners()
        );
        text.extend(cause.upstream().map(|address| format!("- **Upstream:** <{address}>\n")));
    }
    text
}
