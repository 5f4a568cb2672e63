use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "token-secret-deleted",
    owner: Owner::Configuration,
    summary: "A token Secret is created before its ServiceAccount, and Kubernetes deletes it.",
    explanation: "The cluster's token controller deletes a Secret of type `kubernetes.io/service-account-token` whose \
        ServiceAccount does not exist. The provider then reads it back and finds nothing.",
    what_to_do: "Create the ServiceAccount first: remove its `secret` block, and have the Secret's annotation refer to \
        the account's resource.",
    examples: &[Pasted(
        "type = \"kubernetes.io/service-account-token\"\n\nWhen applying changes to kubernetes_secret.a, provider \"kubernetes\" \
            produced an unexpected new value: Root resource was present, but now absent.",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, parsed, reported, .. }: &TypedError<'_>) -> Option<Finding> {
    let is_secret = at.address.as_ref()?.type_name.starts_with("kubernetes_secret");
    let written =
        at.context.outline.written(at.address.as_ref()?, &Path::attrs(["type"])).and_then(|it| it.expr.as_str());
    let is_token = written.map_or_else(|| reported.mentions(TOKEN), |it| it == TOKEN);
    let title = "the token Secret is created before its ServiceAccount exists, so Kubernetes deletes it";
    (is_secret && is_token && **parsed == ParsedMessage::ObjectVanished).then(|| at.finding(&CAUSE, title))
}

const TOKEN: &str = "kubernetes.io/service-account-token";
