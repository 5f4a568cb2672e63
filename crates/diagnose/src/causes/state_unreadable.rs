use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "state-unreadable",
    owner: Owner::Provider,
    summary: "The provider cannot read what the state holds for the resource.",
    explanation: "The state was written with another schema of this kind or by another release of the provider, or a \
        failed run left it incomplete. The provider stops before it looks at the configuration.",
    what_to_do: "Remove the resource from the state with `terraform state rm`, and import it again. The object in the \
        cluster stays as it is.",
    examples: &[ErrorText("Failed to unmarshal old state during upgrade", "unsupported attribute \"a\"")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

const PHRASES: [&str; 9] = [
    "during upgrade",
    "during state upgrade",
    "in existing resource state",
    "Failed to decode current state",
    "Incomplete of missing state",
    "from current state",
    "Current state of resource has no",
    "Invalid prior state",
    "UpgradeResourceState",
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    PHRASES.iter().find(|phrase| error.says(phrase)).filter(|_| error.reported.may_be_of_a_cluster())?;
    let commands = error.reported.command("state rm", &[]).zip(error.reported.import_command(None, None));
    let advice = commands.map(|(removal, import)| format!("Run {removal}, and then {import}."));
    Some(error.finding(&CAUSE, "the provider cannot read what the state holds for this resource").advising_any(advice))
}
