//! The views under the verdict, a tab each.

mod cluster;
mod comparison;
mod field;
mod field_search;
mod findings;
mod fixing;
mod owners;
mod rail;
mod releases;
mod step;
mod stepper;
mod strip;
mod why;

use cluster::Cluster;
use comparison::Comparison;
use field::FieldView;
use findings::Findings;
pub use findings::title_of;
pub use fixing::{apply_button, apply_fix, run_again};
use morphscope_protocol::{Pane, Verdict};
use releases::Releases;
use stepper::Stepper;
pub use strip::ReleaseStrip;
use why::WhyView;
use yew::prelude::*;

use crate::state::{Action, Modal, Store, Tab, use_store};
use crate::widgets::{Icon, TabButton, TabList, nothing};

#[component]
pub fn Details() -> Html {
    let store = use_store();
    let Some((resource, current)) = store.resource().zip(store.view()) else {
        let is_sound = store.analysis.as_ref().is_some_and(|analysis| analysis.problems.is_empty());
        return if is_sound && store.has_text_in(Pane::Manifest) {
            html! { <WhyView stands_alone=true /> }
        } else {
            nothing()
        };
    };
    let tabs = Tab::ALL.into_iter().filter(|tab| *tab == current || tab.has_content(resource));
    let button = |tab: Tab| {
        let count = (tab == Tab::Findings && !resource.findings.is_empty()).then_some(resource.findings.len());
        html! {
            <TabButton key={title(tab)} selected={tab == current} onclick={store.on(move |_| Action::ShowTab(tab))}>
                {title(tab)}
                if let Some(count) = count {
                    <span class="count">{count}</span>
                }
            </TabButton>
        }
    };
    html! {
        <section class="details card" aria-label="Details">
            <div class="tab-bar">
                <TabList label="Details">{for tabs.map(button)}</TabList>
                if resource.is_replayed && resource.verdict != Verdict::Undetermined {
                    {view_reproductions(&store, resource.verdict)}
                }
            </div>
            <div class="details-view" role="tabpanel" aria-label={title(current)}>
                {match current {
                    Tab::Field => html! { <FieldView /> },
                    Tab::Steps => html! { <Stepper /> },
                    Tab::Findings => html! { <Findings /> },
                    Tab::PlanAndResult => html! { <Comparison /> },
                    Tab::Why => html! { <WhyView /> },
                    Tab::Cluster => html! { <Cluster /> },
                    Tab::Releases => html! { <Releases /> },
                }}
            </div>
        </section>
    }
}

fn view_reproductions(store: &Store, verdict: Verdict) -> Html {
    let show = |dialog| store.on(move |_| Action::ShowDialog(Some(dialog)));
    html! {
        <div class="reproductions">
            if verdict != Verdict::Applies {
                <button class="quiet" onclick={show(Modal::Minimise)}>{Icon::Target}{"Minimise"}</button>
            }
            <button class="quiet" onclick={show(Modal::Export)}>{Icon::Download}{"Export"}</button>
        </div>
    }
}

fn title(tab: Tab) -> &'static str {
    match tab {
        Tab::Field => "Field",
        Tab::Steps => "Steps",
        Tab::Findings => "Cause and fix",
        Tab::PlanAndResult => "Plan vs. apply",
        Tab::Why => "Why unknown",
        Tab::Cluster => "Cluster",
        Tab::Releases => "Releases",
    }
}
