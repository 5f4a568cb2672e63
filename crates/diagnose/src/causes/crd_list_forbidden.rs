use morphscope_replay::{Cache, has_built_in_schema};
use morphscope_terraform::Mode;

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "crd-list-forbidden",
    owner: Owner::Cluster,
    summary: "The user may not list CRDs, which the provider does for every kind.",
    explanation: "To find a manifest's schema, the provider first lists the cluster's CRDs, even for a built-in kind. That \
        takes a cluster-wide RBAC permission, which `kubectl apply` does not need.",
    what_to_do: "Grant this user `list` on `customresourcedefinitions` in `apiextensions.k8s.io`, with a ClusterRole and \
        a ClusterRoleBinding.",
    examples: &[ErrorText(
        "Plugin error",
        "failed to look up GVK [/v1, Kind=Pod] among available CRDs: \
            customresourcedefinitions.apiextensions.k8s.io is forbidden: User \"ci\" cannot list resource \
            \"customresourcedefinitions\"",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InPlanError(
    &["among available CRDs: customresourcedefinitions", "cannot list resource \"customresourcedefinitions\""],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let kind = error.part(r"Kind=(\w+)").unwrap_or_default();
    let snake = String::from_iter(
        kind.chars().flat_map(|it| it.is_uppercase().then_some('_').into_iter().chain([it.to_ascii_lowercase()])),
    );
    let typed =
        Some(format!("kubernetes{snake}_v1")).filter(|it| has_built_in_schema(&Cache::default(), Mode::Managed, it));
    let other = typed.unwrap_or("kubectl_manifest".to_owned());
    error
        .finding(&CAUSE, "the provider lists all CRDs to look a kind up, and this user has no permission for that")
        .advising(CAUSE.what_to_do)
        .advising(format!("Or use {}, which does not list them.", code(other)))
}
