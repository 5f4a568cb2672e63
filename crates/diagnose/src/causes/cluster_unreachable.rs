use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "cluster-unreachable",
    owner: Owner::Configuration,
    summary: "The provider has no cluster to ask while planning.",
    explanation: "The provider reads schemas from the cluster during the plan. Its settings are missing, or come \
        from a cluster that the same run creates.",
    what_to_do: "Create the cluster in an earlier run, with `-target` or from another root module.",
    examples: &[ErrorText("Failed to construct REST client", "cannot create REST client: no client config")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InPlanError(&["Failed to construct REST client", "cannot create REST client"], |error| {
        error.finding(&CAUSE, "the provider has no cluster to ask while planning")
    })];
