//! The dialogs, of which one at most is open.

mod drafts;
mod modules;
mod reply;
mod reproduction;
mod share;

use yew::prelude::*;

use crate::lessons::Gallery;
use crate::state::{Action, Modal, use_store};
use crate::widgets::{Dialog, Icon, nothing};

/// A preview is for reading; the link or the file has the rest.
const MOST_PREVIEWED: usize = 100_000;

#[component]
pub fn Dialogs() -> Html {
    let store = use_store();
    let (title, content) = match store.dialog {
        None => return nothing(),
        Some(Modal::Share) => ("Share", html! { <share::ShareForm /> }),
        Some(Modal::Reply) => ("Reply", html! { <reply::ReplyForm /> }),
        Some(Modal::Minimise) => ("Minimise", html! { <reproduction::MinimiseForm /> }),
        Some(Modal::Export) => ("Export a reproduction", html! { <reproduction::ExportForm /> }),
        Some(Modal::Lessons) => ("Lessons", html! { <Gallery /> }),
        Some(Modal::Modules) => ("Modules", html! { <modules::ModuleList /> }),
        Some(Modal::Drafts) => ("Your drafts", html! { <drafts::DraftList /> }),
    };
    html! { <Dialog key={title} {title} onclose={store.on(|()| Action::ShowDialog(None))}>{content}</Dialog> }
}

/// A file that unfolds to its text.
fn view_file(name: &str, remark: &str, text: &str, open: bool) -> Html {
    html! {
        <details class="file-preview" {open}>
            <summary>{Icon::Right}<code>{name}</code><span class="small">{remark}</span></summary>
            {view_text(name, text)}
        </details>
    }
}

fn view_text(label: &str, text: &str) -> Html {
    let shown = &text[..text.floor_char_boundary(MOST_PREVIEWED)];
    html! {
        <pre class="preview" tabindex="0" role="group" aria-label={label.to_owned()}>
            {shown}{if shown.len() < text.len() { "\n…" } else { "" }}
        </pre>
    }
}
