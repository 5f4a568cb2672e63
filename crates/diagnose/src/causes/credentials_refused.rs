use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "credentials-refused",
    owner: Owner::Configuration,
    summary: "The cluster does not accept the provider's credentials, or gets none.",
    explanation: "The request reaches the cluster without valid credentials. A token that was fetched while planning, or \
        is kept in the state, may have expired since. Settings that are unknown while planning count as not set.",
    what_to_do: "Fetch the token with an `exec` block in the provider, so that it is always fresh. Check that `kubectl` \
        gets in with the same identity.",
    examples: &[ErrorText(
        "Invalid credentials",
        "The credentials configured in the provider block are not accepted by the API server. Error: Unauthorized",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(&PHRASES, |error| {
    error.finding(&CAUSE, "the cluster does not accept the provider's credentials")
})];

const PHRASES: [&str; 5] = [
    "Invalid credentials",
    "are not accepted by the API server",
    "Unauthorized",
    "asked for the client to provide credentials",
    "User \"system:anonymous\"",
];
