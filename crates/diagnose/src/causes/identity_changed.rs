use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "identity-changed",
    owner: Owner::Provider,
    summary: "The provider returns another identity for an object than the state holds.",
    explanation: "Since Terraform 1.12 the state holds an identity for each object, which may never change. An object that \
        was stored with an empty identity, as after a failed create or from an older provider, trips that check \
        when the provider fills it in.",
    what_to_do: "Upgrade the provider. Until then, remove the resource from the state and import it again.",
    examples: &[ErrorText(
        "Unexpected Identity Change",
        "During the read operation, the Terraform Provider unexpectedly returned a different identity",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InAnyError(
    &["Unexpected Identity Change", "returned a different identity", "Missing Resource Identity"],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let title = match () {
        _ if error.says("Missing Resource Identity") => "the provider returns no identity for the object",
        _ if error.says("NullVal") => {
            "the state holds an empty identity, and the provider takes filling it in for a change"
        }
        _ => "the provider returns another identity than the state holds",
    };
    let removal = error.reported.command("state rm", &[]);
    error.finding(&CAUSE, title).advising(removal.map_or(CAUSE.what_to_do.to_owned(), |it| {
        format!("Until the provider is fixed, run {it} and import the object again.")
    }))
}
