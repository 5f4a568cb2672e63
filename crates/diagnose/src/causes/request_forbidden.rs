use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "request-forbidden",
    owner: Owner::Cluster,
    summary: "RBAC does not allow this user the request.",
    explanation: "The cluster knows who is asking, and no Role or ClusterRole gives that user this permission. The \
        resource itself may be right.",
    what_to_do: "Grant the permission with a Role or a ClusterRole. If this is not the user that you meant, correct the \
        provider's credentials.",
    examples: &[ErrorText(
        "Failed to determine if resource \"a/b\" exists",
        "secrets \"b\" is forbidden: User \"ci\" cannot get resource \"secrets\" in API group \"\" in the \
            namespace \"a\"",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InClusterError(&["is forbidden: User ", "is attempting to grant RBAC permissions"], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let user = error.named(r#"(?i)user "([^".][^"]*)""#, "this user");
    let title = match error.part(r"cannot (\w+) ") {
        Some(verb) => format!(
            "{user} has no permission to {} {}",
            code(verb),
            error.named(r#"(?:resource|path) "([^"]+)""#, "this kind")
        ),
        None => format!("{user} may not grant permissions that it does not have itself"),
    };
    error.finding(&CAUSE, title)
}
