//! A button that drops down a list of buttons.

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, Node};
use yew::prelude::*;

use super::Icon;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let open = use_state_eq(|| false);
    let (menu, button) = (use_node_ref(), use_node_ref());

    use_effect_with(*open, {
        let (open, menu) = (open.setter(), menu.clone());
        move |is_open| {
            let close_if_outside = move |event: &Event| {
                let target = event.target().map(JsCast::unchecked_into::<Node>);
                if menu.get().is_some_and(|menu| !menu.contains(target.as_ref())) {
                    open.set(false);
                }
            };
            let listen = |kind| EventListener::new(&gloo::utils::document(), kind, close_if_outside.clone());
            let listeners = is_open.then(|| ["pointerdown", "focusin"].map(listen));
            move || drop(listeners)
        }
    });

    let close = Callback::from({
        let (open, button) = (open.setter(), button.clone());
        move |()| {
            open.set(false);
            button.cast::<HtmlElement>().map(|button| button.focus());
        }
    });
    let onkeydown = close.filter_reform(|event: KeyboardEvent| (event.key() == "Escape").then_some(()));
    let toggle = {
        let open = open.clone();
        move |_| open.set(!*open)
    };
    html! {
        <div ref={menu} class={classes!("menu", props.class.clone())} onkeydown={move |event| { onkeydown.emit(event); }}>
            <button ref={button} aria-expanded={open.to_string()} onclick={toggle}>{&props.label}{Icon::Down}</button>
            if *open {
                <div class="menu-items" onclick={close.reform(|_| ())}>{props.children.clone()}</div>
            }
        </div>
    }
}
