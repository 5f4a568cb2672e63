//! Causes, each with its owner, its evidence, and fixes as diffs.

use morphscope_protocol::{Certainty, Finding, Fix, Verdict};
use yew::prelude::*;

use super::apply_button;
use crate::state::{Action, Region, Store, use_store};
use crate::widgets::{FieldLink, Icon, PlaceLink, capitalised, explained, nothing, notice, paged, prose, view_diff};

#[component]
pub fn Findings() -> Html {
    let store = use_store();
    let Some((analysis, resource)) = store.analysis.as_ref().zip(store.resource()) else { return nothing() };
    let none_found = match resource.verdict {
        Verdict::Applies => "Nothing to fix: the run has no error and no warning.",
        _ => "No known cause fits this evidence.",
    };
    let finding = {
        let store = store.clone();
        move |index: usize| store.resource().map(|it| view_finding(&store, &it.findings[index])).unwrap_or_default()
    };
    html! {
        <>
            if resource.findings.is_empty() {
                {notice(Icon::Info, none_found)}
            }
            {paged(resource.findings.len(), "p", finding)}
            if !analysis.thorough && store.failure.is_none() && !resource.findings.is_empty() {
                <p class="waiting" role="status">{"Trying fixes…"}</p>
            }
        </>
    }
}

fn view_finding(store: &Store, finding: &Finding) -> Html {
    let (tone, icon, weight) = match finding.fatal {
        true => ("tone-bad", Icon::Cross, "makes the run fail"),
        false if finding.certainty == Certainty::Possible => ("tone-warn", Icon::Alert, "may not hold"),
        false => ("tone-warn", Icon::Alert, "prints no error"),
    };
    let certainty = match finding.certainty {
        Certainty::Certain => "Certain",
        Certainty::Likely => "Likely",
        Certainty::Possible => "A guess",
    };
    let fact = |name: &'static str, value: Html| html! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    let sentences =
        |sentences: &[String]| sentences.iter().map(|one| html! { <li>{prose(one)}</li> }).collect::<Html>();
    html! {
        <article class="finding" aria-label={finding.cause.clone()}>
            <div class="finding-title">
                <span class={classes!("disc", tone)} role="img" aria-label={weight} title={weight}>{icon}</span>
                <h3>{prose(&title_of(finding))}</h3>
                <a class="step-rule" rel="noreferrer" href={format!("causes.html#{}", finding.cause)} target="_blank"
                    title="Read about this cause">{&finding.cause}</a>
            </div>
            <p>{explained(&finding.explanation)}</p>
            <dl class="finding-facts">
                {fact("Whose", html! { {capitalised(&finding.owner)} })}
                {fact("Certainty", html! { {certainty} })}
                if !finding.path.is_empty() || finding.place.is_some() {
                    {fact("Where", html! {
                        <>
                            if !finding.path.is_empty() {
                                <FieldLink path={finding.path.clone()}><code>{&finding.path}</code></FieldLink>{" "}
                            }
                            <PlaceLink place={finding.place} />
                        </>
                    })}
                }
                if let Some(releases) = &finding.releases {
                    {fact("Releases", prose(releases))}
                }
                if let Some(address) = finding.upstream.as_ref().filter(|address| address.starts_with("https://")) {
                    {fact("Upstream", html! {
                        <a href={address.clone()} target="_blank" rel="noreferrer">{issue_name(address)}</a>
                    })}
                }
            </dl>
            {for finding.fixes.iter().filter(|_| !store.draft.hides_fixes()).map(|fix| view_fix(store, fix))}
            if !finding.evidence.is_empty() {
                <h4>{"Evidence"}</h4>
                <ol class="evidence">{sentences(&finding.evidence)}</ol>
            }
            if !finding.advice.is_empty() && !store.draft.hides_fixes() {
                <h4>{"Advice"}</h4>
                <ul class="advice">{sentences(&finding.advice)}</ul>
            }
            if let Some(step) = finding.step {
                <button onclick={store.on_show(Region::View, move || Action::GoToStep(step))}>{"Go to the step where it arises"}</button>
            }
        </article>
    }
}

/// A cause that holds only if something unseen is so says that it is a guess.
pub fn title_of(finding: &Finding) -> String {
    match finding.certainty {
        Certainty::Possible => format!("A guess: {}", finding.title),
        _ => capitalised(&finding.title),
    }
}

/// `owner/repository#1`, as GitHub shortens an issue. A link to code is shortened to its repository.
fn issue_name(address: &str) -> String {
    let name = address.trim_start_matches("https://").trim_start_matches("github.com/").replace("/issues/", "#");
    Vec::from_iter(name.split('/').take(2)).join("/")
}

pub fn view_fix(store: &Store, fix: &Fix) -> Html {
    let (tone, icon, status, meaning) = match fix.verified {
        true => ("tone-good", Icon::Check, "Verified", "The run was replayed with this edit, and the trouble is gone."),
        false => ("tone-muted", Icon::Question, "Not verified", "No replay has shown that this edit is enough."),
    };
    html! {
        <div class="fix" role="group" aria-label="Fix">
            <div class="fix-title">
                <span class={classes!("chip", tone)} title={meaning}>{icon}{status}</span>
                <strong>{prose(&fix.title)}</strong>
                {apply_button(store, fix)}
            </div>
            if let Some(caveat) = &fix.caveat {
                {notice(Icon::Info, caveat)}
            }
            if !fix.diff.is_empty() {
                {view_diff(&fix.diff)}
            }
        </div>
    }
}
