use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unexplained",
    owner: Owner::Provider,
    other_owner: Some((Owner::Cluster, "where a sensitive value hides what it changed")),
    summary: "The run fails in a way that no other cause describes.",
    explanation: "Morphscope reproduces this failure, and has no name for it. The trace shows the step at which it \
        arises.",
    what_to_do: "Give Morphscope the manifest and the object from `kubectl get -o yaml`. It compares them field by \
        field.",
    examples: &[ErrorText(
        "Provider produced inconsistent result after apply",
        "When applying changes to kubernetes_manifest.a, provider \"kubernetes\" produced an unexpected new value: \
            .object: inconsistent values for sensitive attribute.",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InEnding(in_ending), InWords(in_words)];

fn in_ending(case: &Case<'_>, _: &Ending) -> Option<Finding> {
    let finding = Finding::new(&CAUSE, &Path::root(), "the run ends in a way that no known cause describes")
        .reading([Path::root()]);
    Some(finding.shown_by(crate::summary::headline(case.run, None)))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let ParsedMessage::Sensitive = error.message_of(Check::Apply)? else { return None };
    let explanation = "One sensitive value anywhere in the manifest hides every detail of this error. The difference \
        is seldom in the secret itself.";
    let finding =
        error.finding(&CAUSE, "the cluster changes something, and a sensitive value makes Terraform hide what");
    Some(finding.of_other_owner(true).explained(explanation))
}
