use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "typed-map-emptied",
    owner: Owner::Provider,
    summary: "Provider 2.7.0 sends every typed map empty.",
    explanation: "It converts a typed map to an empty one, and plans and sends that.",
    what_to_do: "Upgrade the provider, or wrap the map as `{ for key, value in VALUE : key => value }`.",
    examples: &[Run("release-typed-map on 2.7.0")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let finding = |(step, event): (usize, &Event)| {
        let remedies = as_literal(case, &event.path)
            .into_iter()
            .map(|it| it.but("This changes what is deployed: the cluster gets the entries."));
        Finding::new(&CAUSE, &event.path, format!("this release loses every entry of {}", place(&event.path)))
            .weighing(Weight::Silent)
            .explained(format!("{} {WHERE_FROM}", CAUSE.explanation))
            .on_releases(format!("{} only", Release::TypedCollectionsMorphed.since()))
            .at_step(Some(step))
            .fixed_by(remedies)
            .advising(format!("Upgrade the provider to {} or later.", Release::TypedMapsKeepEntries.since()))
    };
    case.events(Rule::TypedMapEmptied).map(finding).collect()
}
