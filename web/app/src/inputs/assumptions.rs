//! References that the configuration does not define, and what is taken for each.

use morphscope_protocol::{Assumed, Assumption, Pane};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::use_store;
use crate::widgets::{Icon, PlaceLink, Select, nothing, paged};

/// The types on offer for an unknown. Any other can be typed as `unknown(TYPE, VALUE)`.
const TYPES: [&str; 6] = ["string", "number", "bool", "list(string)", "map(string)", "any"];

#[component]
pub fn Assumptions() -> Html {
    let store = use_store();
    let Some(analysis) = store.analysis.clone().filter(|analysis| !analysis.assumptions.is_empty()) else {
        return nothing();
    };
    let count = analysis.assumptions.len();
    // Beside a pasted error they are seldom the point, and the editor needs the room.
    let is_open = !store.draft.has(Pane::Error);
    let row = move |index: usize| {
        let assumption = &analysis.assumptions[index];
        html! { <Row key={assumption.reference.as_str()} assumption={assumption.clone()} /> }
    };
    html! {
        <details class="assumptions" open={is_open}>
            <summary>
                {Icon::Right}{"Assumptions"}<span class="count">{count}</span>
                <span class="small">{"for references that the inputs do not define"}</span>
            </summary>
            <div>{paged(count, "p", row)}</div>
        </details>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    assumption: Assumption,
}

#[component]
fn Row(RowProps { assumption }: &RowProps) -> Html {
    let store = use_store();
    let reference = &assumption.reference;
    let chosen = store.draft.choices.assumptions.get(reference);
    let assumed = Assumed::parse(chosen.unwrap_or(&assumption.value));
    // Set only when it changes, so that a render does not overwrite what is being typed.
    let input = use_node_ref();
    use_effect_with(assumed.value.clone(), {
        let input = input.clone();
        move |value| input.cast::<HtmlInputElement>().iter().for_each(|input| input.set_value(value))
    });

    let choose = store.on_choice({
        let reference = reference.clone();
        move |choices, assumed: Option<Assumed>| match assumed {
            Some(assumed) => drop(choices.assumptions.insert(reference.clone(), assumed.to_string())),
            None => drop(choices.assumptions.remove(&reference)),
        }
    });
    // A value that the page made up fits only the type that it was made up for.
    let offered = [&assumption.default].into_iter().chain(assumption.otherwise.iter().map(|other| &other.value));
    let is_made_up = chosen.is_none() || offered.map(|it| Assumed::parse(it)).any(|it| it.value == assumed.value);
    let on_type = choose.reform({
        let own_value = Some(assumed.value.clone()).filter(|value| !is_made_up && !value.is_empty());
        let usual_value = Assumed::parse(&assumption.default).value;
        move |ty: String| {
            let unknown_type = Some(ty).filter(|ty| !ty.is_empty());
            let usual = unknown_type.is_none().then(|| usual_value.clone());
            Some(Assumed { unknown_type, value: own_value.clone().or(usual).unwrap_or_default() })
        }
    });
    let on_value = choose.reform({
        let old_type = assumed.unknown_type.clone();
        move |event: Event| {
            let typed = Assumed::parse(&event.target_unchecked_into::<HtmlInputElement>().value());
            Some(Assumed { unknown_type: typed.unknown_type.or(old_type.clone()), value: typed.value })
        }
    });
    let role = if assumed.unknown_type.is_some() { "value at apply" } else { "value" };
    html! {
        <div class="assumption" role="group" aria-label={reference.clone()}>
            <p class="assumption-name">
                <code>{reference}</code>{" "}<PlaceLink place={assumption.place} />
                if !assumption.otherwise.is_empty() {
                    {" "}<span class="chip tone-warn">{"decides the verdict"}</span>
                }
            </p>
            <Select label="Known or unknown" options={kinds(&assumed)} onchange={on_type}
                value={assumed.unknown_type.clone().unwrap_or_default()} />
            <input ref={input} type="text" spellcheck="false" aria-label={format!("Its {role}")}
                placeholder={format!("its {role}, in HCL")} onchange={on_value} />
            if chosen.is_some() {
                <button class="quiet" title={assumption.default.clone()} onclick={choose.reform(|_| None)}>{"Reset"}</button>
            }
        </div>
    }
}

fn kinds(assumed: &Assumed) -> Vec<(String, String)> {
    let unlisted = assumed.unknown_type.as_deref().filter(|ty| !TYPES.contains(ty));
    let unknown = |ty: &str| (ty.to_owned(), format!("unknown {}", if ty == "any" { "of no type" } else { ty }));
    let known = (String::new(), "known".to_owned());
    std::iter::once(known).chain(TYPES.into_iter().chain(unlisted).map(unknown)).collect()
}
