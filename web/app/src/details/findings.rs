//! Causes, each with its owner, its evidence, and fixes as diffs.

use morphscope_protocol::{Document, Finding, Fix, Pane, Provenance, Verdict};
use yew::prelude::*;

use crate::state::{Action, Caption, Opening, Store, use_store};
use crate::visits;
use crate::widgets::{Icon, PlaceLink, explained, nothing, notice, paged, prose, view_diff};

#[component]
pub fn Findings() -> Html {
    let store = use_store();
    let Some((analysis, resource)) = store.analysis.as_ref().zip(store.resource()) else { return nothing() };
    let nothing = match resource.verdict {
        Verdict::Applies => "Nothing to fix: the run is clean, and nothing suspicious passes in silence.",
        _ => "No known cause fits this evidence.",
    };
    let finding = {
        let store = store.clone();
        move |index: usize| store.resource().map(|it| view_finding(&store, &it.findings[index])).unwrap_or_default()
    };
    html! {
        <>
            if resource.findings.is_empty() {
                {notice(Icon::Info, nothing)}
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
        false => ("tone-warn", Icon::Alert, "passes in silence"),
    };
    let fact = |name: &'static str, value: Html| html! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    let sentences =
        |sentences: &[String]| sentences.iter().map(|one| html! { <li>{prose(one)}</li> }).collect::<Html>();
    html! {
        <article class="finding" aria-label={finding.cause.clone()}>
            <div class="finding-title">
                <span class={classes!("disc", tone)} role="img" aria-label={weight} title={weight}>{icon}</span>
                <h3>{prose(&capitalised(&finding.title))}</h3>
                <code class="step-rule">{&finding.cause}</code>
            </div>
            <p>{explained(&finding.explanation)}</p>
            <dl class="finding-facts">
                {fact("Whose", html! { {&finding.owner} })}
                {fact("Certainty", html! { {&finding.certainty} })}
                if !finding.path.is_empty() || finding.place.is_some() {
                    {fact("Where", html! {
                        <>
                            if !finding.path.is_empty() {
                                <code>{&finding.path}</code>{" "}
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
            {for finding.fixes.iter().map(|fix| view_fix(store, fix))}
            if !finding.evidence.is_empty() {
                <h4>{"Evidence"}</h4>
                <ol class="evidence">{sentences(&finding.evidence)}</ol>
            }
            if !finding.advice.is_empty() {
                <h4>{"Advice"}</h4>
                <ul class="advice">{sentences(&finding.advice)}</ul>
            }
            if let Some(step) = finding.step {
                <button onclick={store.on(move |_| Action::GoToStep(step))}>{"Go to the step where it arises"}</button>
            }
        </article>
    }
}

fn capitalised(clause: &str) -> String {
    let mut sentence = clause.to_owned();
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}

/// `owner/repository#1`, as GitHub shortens it.
fn issue_name(address: &str) -> String {
    address.trim_start_matches("https://").trim_start_matches("github.com/").replace("/issues/", "#")
}

fn view_fix(store: &Store, fix: &Fix) -> Html {
    let (tone, icon, status, meaning) = match fix.verified {
        true => (
            "tone-good",
            Icon::Check,
            "Verified",
            "Replayed with this edit, the run applies and then plans no changes.",
        ),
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

/// Nothing for a fix to text that the page does not hold.
pub fn apply_button(store: &Store, fix: &Fix) -> Html {
    let onclick = {
        let (store, fix) = (store.clone(), fix.clone());
        move |_| apply(&store, fix.clone())
    };
    html! {
        if !fix.files.is_empty() {
            // A fix holds whole files, so on a newer draft it would undo what has been typed since.
            <button class={classes!(fix.verified.then_some("primary"))} disabled={store.is_stale()} {onclick}>
                {"Apply"}
            </button>
        }
    }
}

/// What was recorded of the failed run would overrule the fixed one. It is left behind in the old visit, not deleted.
fn apply(store: &Store, fix: Fix) {
    const OF_THE_OLD_RUN: [Pane; 3] = [Pane::Response, Pane::Error, Pane::SecondPlan];
    let mut draft = (*store.draft).clone();
    let left_behind = draft.documents.extract_if(.., |file| OF_THE_OLD_RUN.contains(&file.pane) && !file.is_blank());
    let (1.., Some(analysis)) = (left_behind.count(), &store.analysis) else {
        return store.dispatch(Action::ApplyFix(fix));
    };
    // What the error proved still holds, though there is now nothing to infer it from.
    let inferred = draft.documents.iter_mut().filter(|file| file.provenance == Provenance::Inferred);
    inferred.for_each(|file| file.provenance = Provenance::Assumed);
    draft.choices = analysis.choices.clone();
    fix.files.into_iter().for_each(|(name, text)| draft.put(Document::new(Pane::Manifest, name, text)));
    let note = format!("Applied: {}. What was pasted of the failed run is left out; Back returns to it.", fix.title);
    let opening = Opening { draft, is_own: true, caption: Some(Caption::Note(note)), tab: store.tab, step: None };
    visits::open(store, opening, "");
}
