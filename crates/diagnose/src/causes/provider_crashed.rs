use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "provider-crashed",
    owner: Owner::Provider,
    summary: "The provider's process crashes or is killed.",
    explanation: "A provider should never crash, whatever the configuration. Without a stack trace, the process was \
        usually killed, as for lack of memory.",
    what_to_do: "Try the newest release of the provider. If it still crashes, report the stack trace and the resource to \
        it.",
    examples: &[ErrorText(
        "Plugin did not respond",
        "The plugin encountered an error, and failed to respond to the plugin.(*GRPCProvider).PlanResourceChange \
            call",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let has_panic = error.reported.errors.iter().any(|it| it.is_panic());
    let title = if has_panic {
        "a fault in the provider's code makes it crash"
    } else {
        "the provider's process ends without an answer"
    };
    let certainty = if has_panic { Certainty::Likely } else { Certainty::Possible };
    error.is_crash().then(|| error.finding(&CAUSE, title).with_certainty(certainty))
}
