//! Finding a field by words of its path.

use morphscope_protocol::FindFields;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::state::{Action, use_query, use_store};
use crate::widgets::breakable;

#[component]
pub fn FieldSearch() -> Html {
    let store = use_store();
    let words = use_state(String::new);
    // Enter may be pressed before the worker has answered for the last key.
    let takes_first = use_state_eq(|| false);
    let is_searching = !words.trim().is_empty();
    let reply = use_query(is_searching.then(|| FindFields((*words).clone())));
    let found = reply.value().filter(|_| is_searching);
    let choose = Callback::from({
        let words = words.setter();
        move |path: String| {
            words.set(String::new());
            store.dispatch(Action::ShowField(path));
        }
    });
    use_effect_with((*takes_first && reply.is_current, found.and_then(|found| found.first().cloned())), {
        let (choose, takes_first) = (choose.clone(), takes_first.setter());
        move |(is_due, first)| {
            if *is_due {
                takes_first.set(false);
                first.iter().for_each(|path| choose.emit(path.clone()));
            }
        }
    });
    let oninput = {
        let words = words.setter();
        move |event: InputEvent| words.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    let onkeydown = {
        let words = words.setter();
        move |event: KeyboardEvent| match event.key().as_str() {
            "Enter" => takes_first.set(is_searching),
            "Escape" => words.set(String::new()),
            _ => {}
        }
    };
    let item = |path: &String| {
        let chosen = path.clone();
        html! { <button onclick={choose.reform(move |_| chosen.clone())}>{breakable(path)}</button> }
    };
    html! {
        <div class="field-search menu">
            <input type="search" aria-label="Find a field" placeholder="Find a field" spellcheck="false"
                value={(*words).clone()} {oninput} {onkeydown} />
            if let Some(found) = found {
                <div class="menu-items" role="group" aria-label="Fields found">
                    {for found.iter().map(item)}
                    if found.is_empty() {
                        <p class="menu-heading" role="status">{"No field has these words in its path."}</p>
                    }
                </div>
            }
        </div>
    }
}
