//! A modal dialog, open for as long as it is rendered. The browser traps the focus and closes it on Escape.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::Icon;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        if let Some(dialog) = node.cast::<HtmlDialogElement>() {
            // This fails only for a dialog that is already open or has left the document.
            let _ = dialog.show_modal();
        }
    });
    // Closing it natively first gives the focus back to the button that opened it.
    let close = {
        let node = node.clone();
        move |_| node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close)
    };
    html! {
        <dialog ref={node} class={classes!("dialog", props.class.clone())} aria-label={&props.title}
            onclose={props.onclose.reform(|_| ())}>
            <div class="dialog-title">
                <h2>{&props.title}</h2>
                <button class="icon" aria-label="Close" onclick={close}>{Icon::Cross}</button>
            </div>
            {props.children.clone()}
        </dialog>
    }
}
