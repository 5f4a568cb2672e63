//! The verdict in one sentence, what it rests on, the best fix, and what the real tools print.

mod evidence;
mod printed;

pub use evidence::{is_only_confirmation, view_missing};
use morphscope_protocol::{Analysis, Finding, Resource, Verdict};
use yew::prelude::*;

use crate::details::{ReleaseStrip, apply_button};
use crate::state::{Action, Modal, Store, Tab, use_store};
use crate::widgets::{Icon, Select, Sign, counted, notice, prose};

/// The view of causes has the rest.
const MOST_WARNINGS: usize = 3;

#[component]
pub fn VerdictCard() -> Html {
    let store = use_store();
    let resource = store.resource();
    let sign = resource.map_or(Sign::of_verdict(Verdict::Undetermined), |resource| Sign::of_verdict(resource.verdict));
    let notices = store.analysis.iter().flat_map(|analysis| &analysis.notices);
    let notices = notices.chain(resource.iter().flat_map(|resource| &resource.notices));
    let is_thorough = store.analysis.as_ref().is_some_and(|analysis| analysis.thorough) && !store.is_stale();
    html! {
        <section class={classes!("verdict", "card", sign.tone)} aria-label="Verdict"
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
                            {view_actions(&store, resource)}
                        </div>
                    }
                </div>
            </div>
            <div class="verdict-body">
                if let Some(failure) = &store.failure {
                    {notice(Icon::Alert, &format!("{failure} Your text is unharmed; any edit tries again."))}
                }
                if let Some(resource) = resource {
                    {view_warnings(&store, resource)}
                    {view_best_fix(&store, resource)}
                }
                {printed::view(&store)}
                {evidence::view_open_questions(&store)}
                {for notices.map(|sentence| notice(Icon::Info, sentence))}
                if resource.is_some_and(|resource| resource.is_replayed) {
                    <div><ReleaseStrip key={store.visit.as_str()} /></div>
                }
            </div>
        </section>
    }
}

fn headline(store: &Store) -> String {
    let of_errors = || store.analysis.as_ref()?.headline.as_ref();
    match (&store.analysis, store.resource().map(|resource| &resource.headline).or_else(of_errors)) {
        (_, Some(headline)) => headline.clone(),
        (None, _) if store.failure.is_some() => "No verdict: the analysis did not finish.".into(),
        (None, _) => "Replaying the run…".into(),
        _ if store.is_blank() => "Paste a bug report or a manifest, or open an example.".into(),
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
        Some(verdict) => (address.clone(), format!("{address} ({})", Sign::of_verdict(*verdict).name.to_lowercase())),
        None => (address.clone(), address.clone()),
    };
    let options: Vec<_> = analysis.addresses.iter().map(option).collect();
    let onchange = store.on_choice(|choices, address| choices.resource = Some(address));
    html! {
        <label class="resource-picker">
            {counted(options.len(), "resource")}
            <Select label="Resource" {options} value={resource.address.clone()} {onchange} />
        </label>
    }
}

/// A run that Terraform passes can still lose or change something.
fn view_warnings(store: &Store, resource: &Resource) -> Html {
    let is_news =
        |finding: &&Finding| resource.verdict == Verdict::Applies && !resource.headline.contains(&finding.title);
    let warning = |finding: &Finding| {
        html! {
            <p class="notice">
                <span class="disc small tone-warn">{Icon::Alert}</span>
                <span>
                    <strong>{"In silence: "}</strong>{prose(&finding.title)}{". "}
                    <button class="link" onclick={store.on(|_| Action::ShowTab(Tab::Findings))}>{"Why"}</button>
                </span>
            </p>
        }
    };
    resource.findings.iter().filter(is_news).take(MOST_WARNINGS).map(warning).collect()
}

fn view_best_fix(store: &Store, resource: &Resource) -> Html {
    let mut fixes = resource.findings.iter().flat_map(|finding| &finding.fixes);
    let Some(fix) = fixes.find(|fix| fix.verified) else { return Html::default() };
    html! {
        <div class="best-fix tone-good">
            {Icon::Wrench}
            <p>
                <strong>{"Verified fix: "}</strong>{prose(&fix.title)}
                if let Some(caveat) = &fix.caveat {
                    <small>{prose(caveat)}</small>
                }
            </p>
            <button onclick={store.on(|_| Action::ShowTab(Tab::Findings))}>{"Show"}</button>
            {apply_button(store, fix)}
        </div>
    }
}

fn view_actions(store: &Store, resource: &Resource) -> Html {
    let show = |dialog| store.on(move |_| Action::ShowDialog(Some(dialog)));
    let fails = !matches!(resource.verdict, Verdict::Applies | Verdict::Undetermined);
    html! {
        <div class="verdict-actions">
            <button class="quiet" onclick={show(Modal::Reply)}>{Icon::Reply}{"Copy reply"}</button>
            if resource.is_replayed && fails {
                <button class="quiet" onclick={show(Modal::Minimise)}>{Icon::Target}{"Minimise"}</button>
            }
            if resource.is_replayed && resource.verdict != Verdict::Undetermined {
                <button class="quiet" onclick={show(Modal::Export)}>{Icon::Download}{"Export"}</button>
            }
        </div>
    }
}
