//! The ranges of releases that end alike, and the first step where two releases differ.

use morphscope_protocol::{CompareReleases, FirstDifference, Release, ReleaseSide, Sweep, TreeId};
use yew::prelude::*;

use super::step::view_step;
use super::strip::use_sweep;
use crate::state::use_query;
use crate::state::use_store;
use crate::widgets::{Icon, Select, Sign, TreeView, nothing, notice, prose};

#[component]
pub fn Releases() -> Html {
    let store = use_store();
    let chosen = use_state(|| None::<[String; 2]>);
    let reply = use_sweep(&store);
    let current = store.analysis.as_ref().map(|analysis| analysis.release.as_str()).unwrap_or_default();
    let pair = (*chosen).clone().or_else(|| telling_pair(reply.value()?.as_ref()?, current));
    let difference = use_query(pair.clone().map(CompareReleases));

    reply.view("Trying every provider release…", |sweep| {
        let Some((sweep, pair)) = sweep.as_ref().zip(pair) else { return nothing() };
        let versions = sweep.releases.iter().rev().map(|release| (release.version.clone(), release.version.clone()));
        let options: Vec<_> = versions.collect();
        let picker = |side: usize, label: &'static str| {
            let (chosen, old) = (chosen.setter(), pair.clone());
            let onchange = move |version| {
                let mut pair = old.clone();
                pair[side] = version;
                chosen.set(Some(pair));
            };
            html! { <Select {label} options={options.clone()} value={pair[side].clone()} {onchange} /> }
        };
        html! {
            <>
                <ul class="ranges" aria-label="Outcomes by release">{for ranges(sweep).map(view_range)}</ul>
                <div class="release-pair">
                    <h3>{"Compare"}</h3>{picker(0, "First release")}{"with"}{picker(1, "Second release")}
                </div>
                if let Some(Some(difference)) = difference.value() {
                    {view_first_difference(difference)}
                }
            </>
        }
    })
}

fn ends_alike(one: &Release, other: &Release) -> bool {
    (one.verdict, &one.message) == (other.verdict, &other.message)
}

fn ranges(sweep: &Sweep) -> impl Iterator<Item = &[Release]> {
    sweep.releases.chunk_by(|one, next| ends_alike(one, next) && one.source_only == next.source_only)
}

/// The current release and the nearest that ends otherwise, the older first. If all end alike, the two extremes.
fn telling_pair(sweep: &Sweep, current: &str) -> Option<[String; 2]> {
    let releases = &sweep.releases;
    let at = releases.iter().position(|release| release.version == current)?;
    let others = (0..releases.len()).filter(|&other| !ends_alike(&releases[other], &releases[at]));
    let other = others.min_by_key(|other| other.abs_diff(at)).unwrap_or(if at == 0 { releases.len() - 1 } else { 0 });
    Some([at.min(other), at.max(other)].map(|index| releases[index].version.clone()))
}

fn view_range(range: &[Release]) -> Html {
    let (first, last) = (&range[0], &range[range.len() - 1]);
    let sign = Sign::of_verdict(first.verdict);
    html! {
        <li>
            {sign.disc()}
            <strong>{&first.version}if range.len() > 1 { {" – "}{&last.version} }</strong>
            <p>
                {sign.name}
                if first.source_only {
                    {" "}<span class="chip">{"known from source only"}</span>
                }
                if let Some(message) = &first.message {
                    <small>{message}</small>
                }
            </p>
        </li>
    }
}

fn view_first_difference(difference: &FirstDifference) -> Html {
    let side = |side: &ReleaseSide| {
        html! {
            <section aria-label={format!("Release {}", side.version)}>
                <h4>{&side.version}</h4>
                <p>{prose(&side.headline)}</p>
                if let Some(step) = &side.step {
                    {view_step(step, [None, None])}
                } else if difference.step.is_some() {
                    <p class="small">{"Its run has ended by this step."}</p>
                }
            </section>
        }
    };
    let versions = [0, 1].map(|side| difference.sides[side].version.clone());
    html! {
        <>
            <p>{match difference.step {
                Some(_) => "This is the first step where the two releases differ.",
                None => "They take the same steps on these inputs.",
            }}</p>
            <div class="first-difference">{for difference.sides.iter().map(side)}</div>
            if difference.step.is_some() {
                <TreeView tree={TreeId::FirstDifference(versions)} label="What each release made of that step" />
                {for difference.changes.iter().map(|change| notice(Icon::Info, change))}
            }
        </>
    }
}
