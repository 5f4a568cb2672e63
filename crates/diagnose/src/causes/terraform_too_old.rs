use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "terraform-too-old",
    owner: Owner::Configuration,
    summary: "`kubernetes_manifest` needs a newer Terraform.",
    explanation: "The provider refuses this resource on Terraform before 0.14.8.",
    what_to_do: "Upgrade Terraform.",
    examples: &[ErrorText(
        "Incompatible terraform version",
        "The `kubernetes_manifest` resource requires Terraform v0.14.8 or above",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InPlanError(&["Incompatible terraform version"], |error| {
    error.finding(&CAUSE, "this Terraform is too old for `kubernetes_manifest`")
})];
