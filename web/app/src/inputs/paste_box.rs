//! The one box for anything. What is pasted into it is sorted into the panes at once.

use std::cell::Cell;

use morphscope_protocol::{TakeIn, Text};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::opening::{Destination, Manner, use_drop_target, use_opener};
use crate::widgets::{Icon, prose};

/// A text box would take seconds to lay out more than this, so a refused paste of such a size is not put back.
const MOST_SHOWN_BYTES: usize = 200_000;

#[component]
pub fn PasteBox() -> Html {
    let opener = use_opener();
    let target = use_drop_target(&opener, Destination::Anywhere);
    let node = use_node_ref();
    let refusal = use_state_eq(|| None::<String>);
    // The pastes that the worker has yet to sort.
    let waiting = use_memo((), |()| Cell::new(0_u32));
    let redraw = use_force_update();

    let take = Callback::from({
        let (opener, node, refusal, waiting) = (opener.clone(), node.clone(), refusal.setter(), waiting.clone());
        move |text: String| {
            let (opener, node, refusal) = (opener.clone(), node.clone(), refusal.clone());
            let (waiting, redraw) = (waiting.clone(), redraw.clone());
            waiting.update(|count| count + 1);
            redraw.force_update();
            spawn_local(async move {
                let result = opener
                    .sort(TakeIn { texts: vec![(None, Text(text.as_str().into()))], is_module: false }, Manner::Loose)
                    .await;
                // The user may have typed on while that was being sorted.
                if let Some(area) =
                    node.cast::<HtmlTextAreaElement>().filter(|area| ["", &text].contains(&&*area.value()))
                {
                    area.set_value(if result.is_ok() || text.len() > MOST_SHOWN_BYTES { "" } else { &text });
                }
                waiting.update(|count| count - 1);
                redraw.force_update();
                refusal.set(result.err());
            });
        }
    });
    let typed = {
        let node = node.clone();
        move || node.cast::<HtmlTextAreaElement>().map(|area| area.value()).unwrap_or_default()
    };
    // Into a box that already holds text, a paste is an ordinary edit.
    let onpaste = {
        let (take, typed) = (take.clone(), typed.clone());
        move |event: Event| {
            let pasted = event.unchecked_ref::<ClipboardEvent>().clipboard_data().map(|data| data.get_data("text"));
            if let Some(Ok(text)) = pasted.filter(|_| typed().trim().is_empty()) {
                event.prevent_default();
                take.emit(text);
            }
        }
    };
    let submit = take.reform(move |()| typed());
    let onkeydown = {
        let submit = submit.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
                submit.emit(());
            }
        }
    };
    let oninput = {
        let refusal = refusal.setter();
        move |_| refusal.set(None)
    };
    html! {
        <section class={classes!("paste-box", target.class)} aria-label="Paste a bug report" aria-busy={(waiting.get() > 0).to_string()}
            ondragover={target.ondragover} ondragleave={target.ondragleave} ondrop={target.ondrop}>
            <label for="paste-box">
                <strong>{"Paste a bug report"}</strong>
                <span>{"Nothing leaves your browser"}</span>
            </label>
            <div class="paste-row">
                <textarea ref={node} id="paste-box" rows="1" spellcheck="false" autocomplete="off"
                    placeholder="…or any error, log, HCL, CRD, plan or link" {onpaste} {onkeydown} {oninput} />
                <button class="primary" onclick={submit.reform(|_| ())}>{"Explain"}</button>
                <button class="icon" aria-label="Open files of any kind" title="Open files of any kind"
                    onclick={opener.on_pick(Destination::Anywhere, false)}>{Icon::Open}</button>
            </div>
            if let Some(refusal) = &*refusal {
                <p class="paste-refusal" role="alert">{prose(refusal)}</p>
            }
        </section>
    }
}
