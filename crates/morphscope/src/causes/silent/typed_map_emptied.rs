//! One release loses every entry of a typed map.

use morphscope_provider::release::Change as Release;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::plan::typed_collection_rejected::{WHERE_FROM, as_literal};
use crate::causes::{Case, Cause, Weight};

const ID: &str = "typed-map-emptied";

pub fn detect(case: &Case<'_>) -> Vec<Cause> {
    let cause = |(step, event): (usize, &morphscope_trace::Event)| {
        let remedies = as_literal(case, &event.path)
            .into_iter()
            .map(|it| it.but("This changes what is deployed: the cluster gets the entries."));
        Cause::new(
            ID,
            Owner::Provider,
            &event.path,
            format!("this release loses every entry of {}", place(&event.path)),
        )
        .weighing(Weight::Silent)
        .explained(format!("It converts a typed map to an empty one, and plans and sends that. {WHERE_FROM}"))
        .on_releases(format!("{} only", Release::TypedCollectionsMorphed.since()))
        .at_step(Some(step))
        .mended_by(remedies)
        .advising(format!("Upgrade the provider to {} or later.", Release::TypedMapsKeepEntries.since()))
    };
    case.events(ID).map(cause).collect()
}
