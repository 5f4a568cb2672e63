//! The views under the verdict, a tab each.

mod cluster;
mod comparison;
mod findings;
mod rail;
mod releases;
mod step;
mod stepper;
mod strip;

use cluster::Cluster;
use comparison::Comparison;
use findings::Findings;
pub use findings::apply_button;
use morphscope_protocol::Resource;
use releases::Releases;
use stepper::Stepper;
pub use strip::ReleaseStrip;
use yew::prelude::*;

use crate::state::{Action, Tab, use_store};
use crate::widgets::{TabButton, TabList, nothing};

const TABS: [(Tab, &str); 5] = [
    (Tab::Steps, "Steps"),
    (Tab::Findings, "Cause and fix"),
    (Tab::PlanAndResult, "Plan vs. apply"),
    (Tab::Cluster, "Cluster"),
    (Tab::Releases, "Releases"),
];

#[component]
pub fn Details() -> Html {
    let store = use_store();
    let Some(resource) = store.resource() else { return nothing() };
    let tabs: Vec<_> = TABS.into_iter().filter(|(tab, _)| has_content(*tab, resource)).collect();
    let Some(&(current, title)) = tabs.iter().find(|(tab, _)| *tab == store.tab).or(tabs.first()) else {
        return nothing();
    };
    let button = |&(tab, title): &(Tab, &'static str)| {
        let count = (tab == Tab::Findings && !resource.findings.is_empty()).then_some(resource.findings.len());
        html! {
            <TabButton key={title} selected={tab == current} onclick={store.on(move |_| Action::ShowTab(tab))}>
                {title}
                if let Some(count) = count {
                    <span class="count">{count}</span>
                }
            </TabButton>
        }
    };
    html! {
        <section class="details card" aria-label="Details">
            <div class="tab-bar"><TabList label="Details">{for tabs.iter().map(button)}</TabList></div>
            <div class="details-view" role="tabpanel" aria-label={title}>
                {match current {
                    Tab::Steps => html! { <Stepper /> },
                    Tab::Findings => html! { <Findings /> },
                    Tab::PlanAndResult => html! { <Comparison /> },
                    Tab::Cluster => html! { <Cluster /> },
                    Tab::Releases => html! { <Releases /> },
                }}
            </div>
        </section>
    }
}

fn has_content(tab: Tab, resource: &Resource) -> bool {
    match tab {
        Tab::Steps => !resource.steps.is_empty(),
        Tab::Findings => true,
        Tab::PlanAndResult => resource.has_plan || !resource.differences.is_empty(),
        Tab::Cluster => resource.has_request,
        Tab::Releases => resource.is_replayed,
    }
}
