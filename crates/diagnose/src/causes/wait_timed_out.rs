use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "wait-timed-out",
    owner: Owner::Cluster,
    summary: "The object was written, and did not become ready in time.",
    explanation: "The provider waits for the object's controller: for a rollout, or for what `wait` names. That did not \
        happen before the timeout. The object stays in the cluster.",
    what_to_do: "`kubectl describe` on the object and its Pods shows what they wait for. Check that `wait` names a field \
        or a condition that this kind really gets, and raise the timeout only if it is merely slow.",
    examples: &[ErrorText("Operation timed out", "Terraform timed out waiting on the operation to complete")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InOtherError(in_deadline),
    InClusterError(&PHRASES, |error| {
        error.finding(&CAUSE, "the object was written, and the wait for it to become ready timed out")
    }),
];

const PHRASES: [&str; 7] = [
    "Operation timed out",
    "timed out waiting on",
    "Error waiting for operation to complete",
    "Waiting for rollout to",
    "timed out waiting for the condition",
    "exceeded its progress deadline",
    "Load Balancer is not ready yet",
];

/// A resource that waits has nothing else to say when its time is up.
fn in_deadline(error: &ManifestError<'_>) -> Option<Finding> {
    const WAITING: [&str; 9] =
        ["helm_release", "deployment", "stateful", "daemon", "_job", "_pod", "service", "ingress", "claim"];
    let type_name = &error.reported.address.as_ref().filter(|_| error.reported.may_be_of_a_cluster())?.type_name;
    let is_late = ["context deadline exceeded", "would exceed context deadline", "timeout while waiting for state"]
        .iter()
        .any(|it| error.says(it));
    let title = "the wait for the object to become ready timed out";
    (is_late && !error.says("chart") && WAITING.iter().any(|it| type_name.contains(it)))
        .then(|| error.finding(&CAUSE, title))
}
