//! Who owns each field, and a form for "another manager changed this".

use morphscope_protocol::{Change, ChangeByOther, OwnedField, ShowOwners};
use web_sys::HtmlInputElement;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::state::{Action, use_query, use_store};
use crate::widgets::{Icon, breakable, paged, prose};

/// So many fields are offered as the field is typed.
const MOST_SUGGESTIONS: usize = 200;

#[component]
pub fn Owners() -> Html {
    let reply = use_query(Some(ShowOwners));
    let fields: Vec<OwnedField> = reply.value().cloned().unwrap_or_default();
    let mut managers: Vec<&str> = fields.iter().flat_map(|field| &field.managers).map(String::as_str).collect();
    managers.sort_unstable();
    managers.dedup();
    let summary = match managers[..] {
        [] => "Who owns each field: not known".to_owned(),
        _ => format!("Who owns each field: `{}`", managers.join("`, `")),
    };
    let is_shared = managers.len() > 1 || fields.iter().any(|field| field.is_in_conflict);
    let paths: Vec<String> = fields.iter().take(MOST_SUGGESTIONS).map(|field| field.path.clone()).collect();
    html! {
        <>
            <details class="owners" open={is_shared}>
                <summary>{Icon::Right}<span>{prose(&summary)}</span></summary>
                if fields.is_empty() {
                    <p>{prose("Only `managedFields` tell. Get the live object with `--show-managed-fields`.")}</p>
                }
                <ul aria-label="Field owners">{paged(fields.len(), "li", move |index| view_field(&fields[index]))}</ul>
            </details>
            <OtherManager {paths} />
        </>
    }
}

fn view_field(field: &OwnedField) -> Html {
    html! {
        <li class={classes!(field.is_in_conflict.then_some("in-conflict"))}>
            <code>{breakable(&field.path)}</code>
            <span>{field.managers.join(", ")}{if field.is_in_conflict { " (conflict)" } else { "" }}</span>
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct OtherManagerProps {
    paths: Vec<String>,
}

#[component]
fn OtherManager(OtherManagerProps { paths }: &OtherManagerProps) -> Html {
    let store = use_store();
    let change = use_state(|| ChangeByOther { manager: "kubectl-edit".to_owned(), ..ChangeByOther::default() });
    let refusal = use_state(|| None::<String>);
    let edit = |part: fn(&mut ChangeByOther) -> &mut String| {
        let change = change.clone();
        move |event: InputEvent| {
            let mut edited = (*change).clone();
            *part(&mut edited) = event.target_unchecked_into::<HtmlInputElement>().value();
            change.set(edited);
        }
    };
    let onsubmit = {
        let (store, change, refusal) = (store.clone(), (*change).clone(), refusal.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            let (store, change, refusal) = (store.clone(), change.clone(), refusal.clone());
            spawn_local(async move {
                let Ok(reply) = store.client().request_about(store.draft.clone(), &change).await else { return };
                refusal.set(reply.map(|documents| store.dispatch(Action::Change(Change::Suppose(documents)))).err());
            });
        }
    };
    html! {
        <form {onsubmit}>
            <fieldset class="other-manager">
                <legend>{"Suppose that another manager changed this…"}</legend>
                <label>{"Manager"}
                    <input type="text" required=true spellcheck="false" value={change.manager.clone()}
                        oninput={edit(|it| &mut it.manager)} />
                </label>
                <label>{"Field"}
                    <input type="text" required=true spellcheck="false" list="owned-fields" placeholder="spec.replicas"
                        value={change.field.clone()} oninput={edit(|it| &mut it.field)} />
                </label>
                <label>{"New value"}
                    <input type="text" spellcheck="false" placeholder="Empty removes it" value={change.value.clone()}
                        oninput={edit(|it| &mut it.value)} />
                </label>
                <button type="submit">{"Change it"}</button>
                <datalist id="owned-fields">{for paths.iter().map(|path| html! { <option value={path.clone()} /> })}</datalist>
                if let Some(refusal) = &*refusal {
                    <p role="alert">{prose(refusal)}</p>
                }
            </fieldset>
        </form>
    }
}
