//! A tick box with its label.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct CheckboxProps {
    pub checked: bool,
    /// Receives the state that the user asks for.
    pub onchange: Callback<bool>,
    pub children: Html,
}

#[component]
pub fn Checkbox(props: &CheckboxProps) -> Html {
    let checked = props.checked;
    html! {
        <label class="checkbox">
            <input type="checkbox" {checked} onchange={props.onchange.reform(move |_| !checked)} />
            <span>{props.children.clone()}</span>
        </label>
    }
}
