use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "beta-api-removed",
    owner: Owner::Configuration,
    summary: "A typed resource uses an API version that the cluster no longer serves.",
    explanation: "A resource without a version in its name keeps the API version that it was written for. Kubernetes \
        removes beta versions, and then answers that it cannot find the resource.",
    what_to_do: "Use the resource with `_v1` or `_v2` in its name, and import the object into it.",
    examples: &[Pasted(
        "Error: the server could not find the requested resource\n\n  with kubernetes_pod_disruption_budget.a,\n",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

/// The resources that use a removed version, each with its successor and the release of Kubernetes that removed it.
const REMOVED: [(&str, &str, &str); 7] = [
    ("kubernetes_ingress", "kubernetes_ingress_v1", "1.22"),
    ("kubernetes_certificate_signing_request", "kubernetes_certificate_signing_request_v1", "1.22"),
    ("kubernetes_csi_driver", "kubernetes_csi_driver_v1", "1.22"),
    ("kubernetes_cron_job", "kubernetes_cron_job_v1", "1.25"),
    ("kubernetes_pod_disruption_budget", "kubernetes_pod_disruption_budget_v1", "1.25"),
    ("kubernetes_horizontal_pod_autoscaler", "kubernetes_horizontal_pod_autoscaler_v2", "1.26"),
    ("kubernetes_horizontal_pod_autoscaler_v2beta2", "kubernetes_horizontal_pod_autoscaler_v2", "1.26"),
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let reported = Some(error.reported).filter(|_| error.says("could not find the requested resource"))?;
    let is_named = |old: &str| {
        reported.address.as_ref().map_or_else(
            || reported.mentions(&format!("{old}\"")) || reported.mentions(&format!("{old}.")),
            |it| it.type_name == old,
        )
    };
    let Some((old, new, release)) = REMOVED.into_iter().find(|(old, ..)| is_named(old)) else {
        let finding = error.finding(&CAUSE, "the resource uses an API version that the cluster does not serve");
        return (reported.address.is_none() && reported.may_be_of_a_cluster())
            .then(|| finding.with_certainty(Certainty::Possible));
    };
    let finding =
        error.finding(&CAUSE, format!("{} uses an API version that Kubernetes {release} has removed", code(old)));
    Some(finding.advising(format!("Use {}, and import the object into it if it exists.", code(new))))
}
