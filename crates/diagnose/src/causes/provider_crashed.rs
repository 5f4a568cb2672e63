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
    if error.is_crash()
        && ["UpgradeResourceState", "upgradeJSONState", "StateUpgrade"].iter().any(|it| error.reported.mentions(it))
    {
        let advice =
            "Go back to the release that wrote the state, or remove the resource from the state and import it again.";
        return Some(
            error.finding(&CAUSE, "the provider crashes on a state that an older release wrote").advising(advice),
        );
    }
    let is_of_nil = error.reported.errors.iter().any(|it| it.says("interface {} is nil"));
    let empty = is_of_nil.then(|| {
        "An empty block, or a null in a list, usually sets this off. Give the block an argument, or leave it out."
            .to_owned()
    });
    error
        .is_crash()
        .then(|| error.finding(&CAUSE, title).with_certainty(certainty).advising_any(empty).advising(CAUSE.what_to_do))
}
