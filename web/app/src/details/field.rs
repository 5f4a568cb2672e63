//! The field view: one field from its text to its value after apply, a row for each stage.

use morphscope_protocol::{Effect, Field, FieldRow};
use yew::prelude::*;

use super::field_search::FieldSearch;
use crate::state::{Action, Store, use_store};
use crate::widgets::{FieldLink, Icon, PlaceLink, Sign, explained, paged};

#[component]
pub fn FieldView() -> Html {
    let store = use_store();
    let at_fault = store.resource().and_then(|resource| resource.field_at_fault.as_ref());
    html! {
        <>
            <div class="field-top">
                <h3 class="field-path">{for store.field.as_deref().map(view_path)}</h3>
                if let Some(path) = at_fault.filter(|path| store.field.as_ref().is_some_and(|field| field.path != **path)) {
                    <FieldLink path={path.clone()}><span class="back-to-fault">{"The field at fault"}</span></FieldLink>
                }
                <FieldSearch />
            </div>
            if let Some(field) = &store.field {
                <ol class="field-rows" aria-label="The life of this field">{for field.rows.iter().map(|row| view_row(&store, row))}</ol>
                if !field.members.is_empty() {
                    <div class="field-members" role="group" aria-label="Fields inside it">
                        <span class="small">{"Inside it"}</span>
                        {paged(field.members.len(), "span", {
                            let field = field.clone();
                            move |index| view_link(&field.members[index], &field.path, true)
                        })}
                    </div>
                }
            }
        </>
    }
}

/// Each step of the path leads to that field.
fn view_path(field: &Field) -> Html {
    let starts = || std::iter::once("").chain(field.parents.iter().map(String::as_str));
    let parents = field.parents.iter().zip(starts()).map(|(path, parent)| view_link(path, parent, false));
    html! { <>{for parents}<span>{field.path.strip_prefix(starts().last().unwrap_or_default()).unwrap_or(&field.path)}</span></> }
}

fn view_link(path: &str, parent: &str, stands_alone: bool) -> Html {
    let step = path.strip_prefix(parent).unwrap_or(path);
    html! { <FieldLink path={path.to_owned()}>{if stands_alone { step.trim_start_matches('.') } else { step }}</FieldLink> }
}

fn view_row(store: &Store, row: &FieldRow) -> Html {
    let sign = row.goes_wrong.map(|effect| Sign {
        name: if effect == Effect::Failure { "goes wrong here" } else { "goes wrong here, with no error" },
        ..Sign::of_effect(Some(effect))
    });
    let is_idle = row.blank.is_some() && row.reason.is_none() && row.step.is_none();
    html! {
        <li class={classes!(sign.map(|_| "wrong"), sign.map(|sign| sign.tone), is_idle.then_some("idle"))}
            aria-label={row.title.clone()}>
            <span class="field-stage">{&row.title}{for sign.map(Sign::disc)}</span>
            <p class="field-value" title={row.value.clone()}>
                if let Some(ty) = &row.ty {
                    <span class="type-chip">{ty}</span>{" "}
                }
                {row.value.as_deref().unwrap_or_default()}
                if let Some(blank) = &row.blank {
                    <span class="value-null">{blank}</span>
                } else if let (None, Some(rule)) = (&row.value, &row.rule) {
                    <span class="step-rule" title="The rule that was applied">{rule}</span>
                }
            </p>
            <span class="field-leads">
                if let Some(place) = row.why.clone() {
                    <button class="place" title="Follow it back to its first cause" onclick={store.on(move |_| Action::AskWhy(place.clone()))}>
                        {"why?"}
                    </button>
                }
                <PlaceLink place={row.place} />
                if let Some(step) = row.step {
                    <button class="place" aria-label={format!("Step of {}", row.title)} title={row.rule.clone()}
                        onclick={store.on(move |_| Action::GoToStep(step))}>
                        {"step"}{Icon::Right}
                    </button>
                }
            </span>
            if let Some(reason) = &row.reason {
                <p class="field-reason">{explained(reason)}</p>
            }
        </li>
    }
}
