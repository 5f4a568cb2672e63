//! The plan against what became of it, and every leaf in which the two part.

use morphscope_protocol::{Difference, TreeId};
use yew::prelude::*;

use crate::state::use_store;
use crate::widgets::{FieldLink, Icon, PlaceLink, TreeView, nothing, notice, prose};

/// Past this many, a list says nothing that the tree does not.
const MOST_LISTED: usize = 50;

#[component]
pub fn Comparison() -> Html {
    let store = use_store();
    let Some(resource) = store.resource() else { return nothing() };
    html! {
        <>
            {nothing()}
            {view_differences(
                "What breaks the plan",
                "Terraform stops at the first mismatch of types. These are all the places that really differ.",
                &resource.differences,
            )}
            {view_differences(
                "What the next plan changes",
                "The apply succeeds, but these never settle.",
                &resource.next_plan_differences,
            )}
            {view_differences(
                "Where the pasted plan differs from the replay",
                "Perhaps it was made from another configuration, schema or release.",
                &resource.plan_differences,
            )}
            if resource.has_plan {
                if resource.compared_with.is_none() {
                    {notice(Icon::Info, "The run ends before there is a result to compare this plan with.")}
                }
                <TreeView tree={TreeId::PlanAndResult} label="Plan against apply" />
            }
        </>
    }
}

fn view_differences(title: &'static str, about: &'static str, differences: &[Difference]) -> Html {
    let item = |difference: &Difference| {
        let sentence =
            difference.sentence.strip_prefix(&format!("`{}` ", difference.path)).unwrap_or(&difference.sentence);
        html! {
            <li>
                <FieldLink path={difference.path.clone()}><code class="step-path">{&difference.path}</code></FieldLink>
                {" "}{prose(sentence)}{" "}<PlaceLink place={difference.place} />
            </li>
        }
    };
    html! {
        if !differences.is_empty() {
            <section class="differences" aria-label={title}>
                <h3>{title}</h3>
                <p class="small">{about}</p>
                <ul>
                    {for differences.iter().take(MOST_LISTED).map(item)}
                    if differences.len() > MOST_LISTED {
                        <li>{format!("…and {} more.", differences.len() - MOST_LISTED)}</li>
                    }
                </ul>
            </section>
        }
    }
}
