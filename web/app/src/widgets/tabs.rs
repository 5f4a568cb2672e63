//! A row of tabs: one stop for the Tab key, and the arrow keys move within it.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct TabListProps {
    pub label: AttrValue,
    pub children: Html,
}

#[component]
pub fn TabList(props: &TabListProps) -> Html {
    html! { <div class="tabs" role="tablist" aria-label={&props.label} onkeydown={move_within_row}>{props.children.clone()}</div> }
}

#[derive(PartialEq, Properties)]
pub struct TabButtonProps {
    pub selected: bool,
    pub onclick: Callback<MouseEvent>,
    pub children: Html,
}

#[component]
pub fn TabButton(props: &TabButtonProps) -> Html {
    let tabindex = if props.selected { "0" } else { "-1" };
    html! {
        <button role="tab" aria-selected={props.selected.to_string()} {tabindex} onclick={&props.onclick}>
            {props.children.clone()}
        </button>
    }
}

/// Moves to a neighbouring button on the arrow keys, Home and End, and presses it.
pub fn move_within_row(event: KeyboardEvent) {
    let tab: Element = event.target_unchecked_into();
    let list = tab.parent_element();
    let (first, last) = (|| list.as_ref()?.first_element_child(), || list.as_ref()?.last_element_child());
    let next = match event.key().as_str() {
        "ArrowLeft" => tab.previous_element_sibling().or_else(last),
        "ArrowRight" => tab.next_element_sibling().or_else(first),
        "Home" => first(),
        "End" => last(),
        _ => None,
    };
    if let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) {
        event.prevent_default();
        next.click();
        next.focus().ok();
    }
}
