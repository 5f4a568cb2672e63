//! One step: what was decided, what it did to the value, where that was written, and what else befell the field.

use morphscope_protocol::{Effect, Place, Step, StepDetail, TreeId};
use yew::prelude::*;

use crate::state::{Action, Store};
use crate::widgets::{FieldLink, PlaceLink, Sign, TreeView, breakable, explained, prose};

const EXCERPT_LINES: usize = 5;
const EXCERPT_WIDTH: usize = 160;

pub fn view_detail(store: &Store, detail: &StepDetail) -> Html {
    html! {
        <article class="step" aria-label="Current step">
            <div aria-live="polite">{view_step(&detail.step, [detail.source, detail.schema])}</div>
            if detail.has_tree {
                <TreeView tree={TreeId::Step(detail.step.index)} label="Before and after this step" />
            }
            {for [detail.source, detail.schema].into_iter().flatten().map(|place| view_excerpt(store, place))}
            if detail.history.len() > 1 {
                <h3>{"What happens to this field"}</h3>
                <ol class="history">
                    {for detail.history.iter().map(|step| view_history(store, step, step.index == detail.step.index))}
                </ol>
            }
        </article>
    }
}

pub fn view_step(step: &Step, places: [Option<Place>; 2]) -> Html {
    let tone = if step.effect > Effect::Changed { Sign::of_effect(Some(step.effect)).tone } else { "tone-accent" };
    html! {
        <div class={classes!("step-words", tone)}>
            <div class="step-title">
                <span class="step-stage">{&step.stage}</span>
                <FieldLink path={step.path.clone()}>
                    <code class="step-path">{breakable(if step.path.is_empty() { "the whole object" } else { &step.path })}</code>
                </FieldLink>
                <span class="step-rule" title="The rule that was applied">{&step.rule}</span>
                {for places.map(|place| html! { <PlaceLink {place} /> })}
            </div>
            <p class="step-sentence">{explained(&step.sentence)}</p>
        </div>
    }
}

/// The editor shows one file at a time, so a step's lines in any other are quoted here.
fn view_excerpt(store: &Store, place: Place) -> Html {
    let is_in_editor = store.document().is_some_and(|shown| shown.index == place.document);
    let Some(document) = store.document_at(place) else { return Html::default() };
    let last = if place.to.column == 0 { place.to.line - 1 } else { place.to.line };
    let count = (last.saturating_sub(place.from.line) + 1).min(EXCERPT_LINES);
    let lines: Vec<_> = document.text.lines().skip(place.from.line - 1).take(count).collect();
    // All of a plan is one line, and its start says nothing about this step.
    if place.from.column > EXCERPT_WIDTH {
        return Html::default();
    }
    let indent = lines.iter().filter_map(|line| line.find(|letter| letter != ' ')).min().unwrap_or(0);
    let line = |(number, line): (usize, &&str)| {
        let text: String = line.chars().skip(indent).take(EXCERPT_WIDTH).collect();
        html! { <div><span class="line-number">{number}</span>{text}</div> }
    };
    html! {
        <figure class={classes!("excerpt", is_in_editor.then_some("in-editor"))}>
            <figcaption>{&document.name}</figcaption>
            {for (place.from.line..).zip(&lines).map(line)}
        </figure>
    }
}

fn view_history(store: &Store, step: &Step, is_current: bool) -> Html {
    let index = step.index;
    html! {
        <li>
            <button aria-current={is_current.then_some("step")} onclick={store.on(move |_| Action::GoToStep(index))}>
                {Sign::of_effect(Some(step.effect)).disc()}
                <span class="step-stage">{&step.stage}</span>
                <span>{prose(&step.sentence)}</span>
            </button>
        </li>
    }
}
