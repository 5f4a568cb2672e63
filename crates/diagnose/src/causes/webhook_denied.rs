use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "webhook-denied",
    owner: Owner::Configuration,
    summary: "An admission webhook or a policy denies the object.",
    explanation: "The operator or a policy engine checks each object, and has refused this one. `kubectl apply` would get \
        the same answer. The provider only passes it on.",
    what_to_do: "Change what the message names. If it names another object, make this resource wait for that with \
        `depends_on`.",
    examples: &[ErrorText(
        "API response status: Failure",
        "admission webhook \"a.test\" denied the request: size must be even",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InClusterError(&["denied the request", "denied request: ", "violates PodSecurity"], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let who = error
        .part(r#"webhook "([^"]+)""#)
        .map_or("a policy of the cluster".to_owned(), |it| format!("the webhook {}", code(it)));
    let why = error
        .part(r"(?:denied (?:the )?request: |violates PodSecurity )(.+)")
        .map(|it| format!(": {}", code(clipped(it, 200))));
    error.finding(&CAUSE, format!("{who} denies the object{}", why.unwrap_or_default()))
}
