use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "deletion-stuck",
    owner: Owner::Cluster,
    summary: "The object is marked as deleted, and does not go.",
    explanation: "An object stays until each of its finalizers is removed, which is its controller's work. If that \
        controller was destroyed first, or waits for something, the provider times out. A namespace waits for \
        all that is in it.",
    what_to_do: "See `metadata.finalizers` and `status.conditions` of the object. Keep its controller until it is gone, \
        with `depends_on`, or remove the finalizer by hand.",
    examples: &[ErrorText(
        "Timed out when waiting for resource \"a\" to be deleted",
        "Deletion timed out. This can happen when there is a finalizer on a resource.",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(
    &[
        "Timed out when waiting for resource",
        "Deletion timed out",
        "Error waiting for deletion",
        ") still exists",
        "because it is being terminated",
        "object is being deleted",
    ],
    |error| error.finding(&CAUSE, "an object is still being deleted, as a finalizer holds it"),
)];
