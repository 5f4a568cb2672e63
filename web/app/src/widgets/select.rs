//! A drop-down list that always shows the value that it is given.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    /// Each value, with its text.
    pub options: Vec<(String, String)>,
    pub value: AttrValue,
    pub onchange: Callback<String>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    // Once the user has touched a list, the `selected` attribute no longer moves it.
    use_effect({
        let (node, value) = (node.clone(), props.value.clone());
        move || node.cast::<HtmlSelectElement>().iter().for_each(|select| select.set_value(&value))
    });
    let onchange = props.onchange.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <select ref={node} aria-label={&props.label} {onchange}>
            {for props.options.iter().map(|(value, text)| html! { <option value={value.clone()}>{text}</option> })}
        </select>
    }
}
