use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "known-issue",
    owner: Owner::Provider,
    summary: "The error is that of a fault which upstream knows of.",
    explanation: "The error has the words of a known issue.",
    what_to_do: "Follow the linked issue.",
    examples: &[Pasted("Error: cannot re-use a name that is still in use\n\n  with helm_release.a,\n")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[];
