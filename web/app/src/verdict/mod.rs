//! The verdict in one sentence, what it rests on, the best fix, and what the real tools print.

mod evidence;
mod fix;
mod printed;

pub use evidence::{is_only_confirmation, view_missing};
use morphscope_protocol::{Analysis, Finding, Resource, Verdict};
use yew::prelude::*;

use crate::details::ReleaseStrip;
use crate::state::{Action, Region, Store, Tab, use_store};
use crate::widgets::{Icon, Select, Sign, counted, notice, prose};

/// The view of causes has the rest.
const MOST_WARNINGS: usize = 3;

#[component]
pub fn VerdictCard() -> Html {
    let store = use_store();
    let resource = store.resource();
    let sign = resource.map_or(Sign::of_verdict(Verdict::Undetermined), |resource| Sign::of_verdict(resource.verdict));
    let notes = evidence::Notes::of(&store);
    let is_thorough = store.analysis.as_ref().is_some_and(|analysis| analysis.thorough) && !store.is_stale();
    html! {
        <section class={classes!("verdict", "card", sign.tone)} aria-label="Verdict" data-visit={store.visit.clone()}
            data-current={(store.analysis.is_some() && !store.is_stale()).to_string()}
            data-settled={(is_thorough || store.failure.is_some()).to_string()}>
            <div class="verdict-top">
                <span class="disc large" aria-hidden="true">{sign.icon}</span>
                <div class="verdict-words">
                    <h2 aria-live="polite">{prose(&headline(&store))}</h2>
                    if let Some((analysis, resource)) = store.analysis.as_ref().zip(resource) {
                        <div class="verdict-facts">
                            {view_address(&store, analysis, resource)}
                            {evidence::view_basis(&store, analysis, resource)}
                        </div>
                    }
                </div>
            </div>
            <div class="verdict-body">
                if let Some(failure) = &store.failure {
                    {notice(Icon::Alert, &format!("{failure} Your text is kept. Edit it to try again."))}
                }
                {for store.analysis.iter().flat_map(|analysis| &analysis.warnings).map(|warning| view_warning(prose(warning)))}
                if let Some(resource) = resource {
                    {view_silent_findings(&store, resource)}
                    {fix::view(&store, resource)}
                }
                {notes.view_pressing()}
                <div class="verdict-more">{printed::view(&store)}{notes.view_folded()}{printed::view_agreement(&store)}</div>
                if resource.is_some_and(|resource| resource.has_releases && !is_open(&store, resource)) {
                    <div><ReleaseStrip key={store.visit.as_str()} /></div>
                }
            </div>
        </section>
    }
}

/// The run has ended, but on values or text that are in doubt. So would that of every other release.
fn is_open(store: &Store, resource: &Resource) -> bool {
    let has_error = store.analysis.as_ref().is_some_and(|analysis| analysis.headline.is_some());
    resource.verdict == Verdict::Undetermined && !has_error && (resource.has_plan || !resource.findings.is_empty())
}

fn headline(store: &Store) -> String {
    let of_errors = || store.analysis.as_ref()?.headline.as_ref();
    match (&store.analysis, store.resource().map(|resource| &resource.headline).or_else(of_errors)) {
        (_, Some(headline)) => headline.clone(),
        (None, _) if store.failure.is_some() => "No verdict: the analysis did not finish.".into(),
        _ if store.draft.is_blank() && !store.visit.is_empty() => {
            "Paste a bug report or a manifest, or open an example.".into()
        }
        (None, _) => "Replaying the run…".into(),
        (Some(analysis), _) if analysis.problems.is_empty() => "No verdict: there is no resource here yet.".into(),
        (Some(analysis), _) => {
            format!("No verdict yet: {} in the inputs.", counted(analysis.problems.len(), "problem"))
        }
    }
}

fn view_address(store: &Store, analysis: &Analysis, resource: &Resource) -> Html {
    if analysis.addresses.len() < 2 {
        return html! { if !resource.address.is_empty() { <code class="address">{&resource.address}</code> } };
    }
    let option = |(address, verdict): &(String, Option<Verdict>)| match verdict {
        Some(verdict) => (address.clone(), format!("{}: {address}", Sign::of_verdict(*verdict).name)),
        None => (address.clone(), address.clone()),
    };
    let options: Vec<_> = analysis.addresses.iter().map(option).collect();
    let onchange = store.on(Action::ChooseResource);
    html! {
        <label class="resource-picker">
            {counted(options.len(), "resource")}
            <Select label="Resource" {options} value={resource.address.clone()} {onchange} />
        </label>
    }
}

fn view_warning(words: Html) -> Html {
    html! { <p class="notice warning"><span class="disc small tone-warn">{Icon::Alert}</span><span>{words}</span></p> }
}

/// A run that Terraform passes can still lose or change something.
fn view_silent_findings(store: &Store, resource: &Resource) -> Html {
    let is_news =
        |finding: &&Finding| resource.verdict == Verdict::Applies && !resource.headline.contains(&finding.title);
    let warning = |finding: &Finding| {
        let onclick = store.on_show(Region::View, || Action::ShowTab(Tab::Findings));
        view_warning(html! {
            <><strong>{"With no error: "}</strong>{prose(&finding.title)}{". "}<button class="link" {onclick}>{"Why"}</button></>
        })
    };
    resource.findings.iter().filter(is_news).take(MOST_WARNINGS).map(warning).collect()
}
