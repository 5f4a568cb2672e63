//! The modules of a dropped repository, with their verdicts.

use std::cell::Cell;
use std::rc::Rc;

use morphscope_protocol::{ModuleVerdict, SumUp, Verdict};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::state::{Caption, ListedModule, Opening, use_store};
use crate::visits;
use crate::widgets::{Icon, Sign, prose};

#[component]
pub fn ModuleList() -> Html {
    let store = use_store();
    let redraw = use_force_update();
    use_effect_with(Rc::as_ptr(&store.modules), {
        let store = store.clone();
        move |_| {
            let is_closed = Rc::new(Cell::new(false));
            let closing = is_closed.clone();
            spawn_local(async move {
                let waiting = store.modules.iter().filter(|module| module.verdict.get().is_none());
                for module in waiting.take_while(|_| !is_closed.get()) {
                    let reply = store.client().request_about(module.draft.clone(), &SumUp).await;
                    _ = module.verdict.set(reply.unwrap_or_else(|failure| ModuleVerdict {
                        verdict: Some(Verdict::Undetermined),
                        sentence: failure.to_string(),
                    }));
                    redraw.force_update();
                }
            });
            move || closing.set(true)
        }
    });

    let row = |module: &ListedModule| {
        let open = {
            let (store, draft) = (store.clone(), module.draft.clone());
            let caption = Caption::Note(format!("The module `{}`. “Modules” lists the others.", module.folder));
            move |_| {
                let (draft, caption) = ((*draft).clone(), Some(caption.clone()));
                visits::open(&store, Opening { draft, is_own: true, caption, ..Opening::default() }, "");
            }
        };
        let blank = |name| Sign { tone: "tone-muted", icon: Icon::Dash, name };
        let (sign, sentence) = match module.verdict.get() {
            Some(it) => (it.verdict.map_or(blank("Nothing to check"), Sign::of_verdict), &*it.sentence),
            None => (blank("Waiting"), "Checking…"),
        };
        html! {
            <li key={module.folder.as_str()}>
                {sign.disc()}
                <button class="draft" onclick={open}>
                    <strong>{&module.folder}</strong>
                    <small>{prose(sentence)}</small>
                </button>
            </li>
        }
    };
    let verdicts = || store.modules.iter().filter_map(|module| module.verdict.get());
    let failing = verdicts().filter(|it| it.verdict.is_some_and(|verdict| verdict <= Verdict::ApplyFails)).count();
    let (done, all) = (verdicts().count(), store.modules.len());
    let progress =
        if done < all { format!("Checked {done} of {all} modules") } else { format!("Checked {all} modules") };
    html! {
        <>
            <p role="status"><strong>{format!("{progress}: {failing} failing.")}</strong></p>
            <p class="small">{"A module that another calls is checked through its callers. Choose one to open it."}</p>
            <ul class="drafts" aria-label="Modules">{for store.modules.iter().map(row)}</ul>
        </>
    }
}
