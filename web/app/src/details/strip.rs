//! Every provider release in a row, each marked with its verdict.

use morphscope_protocol::{Release, Sweep, SweepReleases};
use yew::prelude::*;

use crate::state::{Reply, Store, use_query, use_store};
use crate::widgets::{Sign, move_within_row, prose};

/// The sweep waits for the thorough analysis, which itself waits for a pause in typing.
#[hook]
pub fn use_sweep(store: &Store) -> Reply<SweepReleases> {
    use_query(store.analysis.as_ref().is_some_and(|analysis| analysis.thorough).then_some(SweepReleases))
}

#[component]
pub fn ReleaseStrip() -> Html {
    let store = use_store();
    let reply = use_sweep(&store);
    html! {
        <div class="strip" aria-busy={(!reply.is_current).to_string()}>
            {reply.view("Trying every provider release…", |sweep| sweep.iter().map(|sweep| view(&store, sweep)).collect())}
        </div>
    }
}

fn view(store: &Store, sweep: &Sweep) -> Html {
    let version = |release: Option<&Release>| release.map(|release| release.version.clone()).unwrap_or_default();
    html! {
        <>
            <p class="strip-summary"><strong>{"Across releases: "}</strong>{prose(&sweep.summary)}</p>
            <div class="strip-row">
                <span class="small">{version(sweep.releases.first())}</span>
                <div class="strip-cells" role="toolbar" aria-label="Provider releases" onkeydown={move_within_row}>
                    {for sweep.releases.iter().map(|release| view_cell(store, release))}
                </div>
                <span class="small">{version(sweep.releases.last())}</span>
            </div>
        </>
    }
}

fn view_cell(store: &Store, release: &Release) -> Html {
    let sign = Sign::of_verdict(release.verdict);
    let is_current = store.analysis.as_ref().is_some_and(|analysis| analysis.release == release.version);
    let caveat = if release.source_only { " (known from source only)" } else { "" };
    let label = format!("{}: {}{caveat}", release.version, sign.name);
    let version = release.version.clone();
    html! {
        <button class={classes!(sign.tone, release.source_only.then_some("source-only"))} title={label.clone()}
            aria-label={label} aria-pressed={is_current.to_string()} tabindex={if is_current { "0" } else { "-1" }}
            onclick={store.on_choice(move |choices, _| choices.release = Some(version.clone()))}>
            {sign.icon}
        </button>
    }
}
