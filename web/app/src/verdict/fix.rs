//! The one thing to do next: the best fix, or else the first advice.

use morphscope_protocol::{Fix, Resource, Verdict};
use yew::prelude::*;

use crate::details::apply_button;
use crate::state::{Action, Region, Store, Tab};
use crate::widgets::{Icon, prose};

pub fn view(store: &Store, resource: &Resource) -> Html {
    if store.draft.edits.untested_fix.is_some() || store.draft.hides_fixes() {
        return Html::default();
    }
    let fixes = || resource.findings.iter().flat_map(|finding| &finding.fixes);
    let is_thorough = store.analysis.as_ref().is_some_and(|analysis| analysis.thorough);
    let cause = resource.findings.first().filter(|finding| finding.fatal && resource.verdict != Verdict::Applies);
    let unverified = cause.and_then(|finding| finding.fixes.first());
    match (fixes().find(|fix| fix.verified).or(unverified), cause) {
        (Some(fix), _) => view_fix(store, fix),
        // It holds the fix's place, so that the page does not jump.
        (None, Some(_)) if !is_thorough && store.failure.is_none() => {
            html! { <div class="best-fix tone-muted">{Icon::Wrench}<p class="waiting">{"Trying fixes…"}</p></div> }
        }
        (None, Some(finding)) => {
            finding.advice.first().map(|advice| view_line(store, "Advice: ", advice, None)).unwrap_or_default()
        }
        (None, None) => Html::default(),
    }
}

fn view_fix(store: &Store, fix: &Fix) -> Html {
    view_line(store, if fix.verified { "Verified fix: " } else { "Fix, not verified: " }, &fix.title, Some(fix))
}

fn view_line(store: &Store, label: &'static str, text: &str, fix: Option<&Fix>) -> Html {
    let tone = if fix.is_some_and(|fix| fix.verified) { "tone-good" } else { "tone-accent" };
    html! {
        <div class={classes!("best-fix", tone)} role="group" aria-label="What to do">
            {Icon::Wrench}
            <p>
                <strong>{label}</strong>{prose(text)}
                if let Some(caveat) = fix.and_then(|fix| fix.caveat.as_ref()) {
                    <small title={caveat.replace('`', "")}>{prose(caveat)}</small>
                }
            </p>
            <button onclick={store.on_show(Region::Fix, || Action::ShowTab(Tab::Findings))}>{"Show"}</button>
            {for fix.map(|fix| apply_button(store, fix))}
        </div>
    }
}
