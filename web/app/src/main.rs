//! Morphscope's page. It holds the user's draft and draws what the worker says about it; it knows no Terraform.
//!
//! - [`state`] has all that the page remembers, and the actions that change it.
//! - [`worker`] carries queries to the workers, and replaces one that fails.
//! - [`visits`] ties drafts to the browser's history, address and storage.
//! - [`glue`] declares what is written in TypeScript: the editor, files, storage and the clipboard.
//! - The other modules are components, each with a stylesheet of the same name in `web/styles`.

mod address;
mod app;
mod details;
mod dialogs;
mod examples;
mod glue;
mod header;
mod inputs;
mod lessons;
mod state;
mod toast;
mod undo;
mod verdict;
mod visits;
mod widgets;
mod worker;

fn main() {
    visits::guard_unsaved_work();
    let root = gloo::utils::document().get_element_by_id("app").expect("index.html has an element with this id");
    yew::Renderer::<app::App>::with_root(root).render();
}
