//! The least input that fails in the same way, and a ZIP that runs on the real tools.

use morphscope_protocol::{Document, Export, Minimise};
use yew::prelude::*;

use super::view_file;
use crate::glue::save_file;
use crate::inputs::about;
use crate::state::{Caption, Opening, use_query, use_store};
use crate::visits;
use crate::widgets::{Icon, notice, size};

#[component]
pub fn MinimiseForm() -> Html {
    let store = use_store();
    use_query(Some(Minimise)).view("Removing all that the failure does not need…", |reply| {
        let minimised = match reply {
            Ok(minimised) => minimised,
            Err(reason) => return notice(Icon::Info, reason),
        };
        let sizes = format!("from {} to {}", size(minimised.bytes_before), size(minimised.bytes_after));
        let caption = Some(Caption::Note(format!("Minimised {sizes}. Back returns to the original.")));
        let opening = Opening { draft: minimised.draft.clone(), is_own: true, caption, ..Opening::default() };
        let file = |file: &Document| view_file(&file.name, about(file.pane).title, &file.text, true);
        html! {
            <>
                <p>{format!("This fails in the same way, and has shrunk {sizes}.")}</p>
                {for minimised.notices.iter().map(|sentence| notice(Icon::Info, sentence))}
                <div class="file-previews">{for minimised.draft.documents.iter().map(file)}</div>
                <div class="dialog-buttons">
                    <button class="primary" onclick={move |_| visits::open(&store, opening.clone(), "")}>
                        {"Open as a new draft"}
                    </button>
                </div>
            </>
        }
    })
}

#[component]
pub fn ExportForm() -> Html {
    use_query(Some(Export)).view("Writing the files…", |reply| {
        let exported = match reply {
            Ok(exported) => exported,
            Err(reason) => return notice(Icon::Info, reason),
        };
        let (name, zip) = (exported.name.clone(), exported.zip.clone());
        let file = |(name, text): &(String, String)| view_file(name, &size(text.len()), text, name.ends_with(".md"));
        html! {
            <>
                <p>{"These files repeat the run on the real Terraform and a real cluster."}</p>
                {for exported.notices.iter().map(|sentence| notice(Icon::Info, sentence))}
                <div class="file-previews">{for exported.files.iter().map(file)}</div>
                <div class="dialog-buttons">
                    <button class="primary" onclick={move |_| save_file(&name, &zip)}>{Icon::Download}{"Download ZIP"}</button>
                </div>
            </>
        }
    })
}
