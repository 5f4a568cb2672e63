//! The left side: a tab for each kind of input, its files, the editor, and what is wrong with or missing from them.

mod assumptions;
mod editor;
mod files;
mod marks;
mod note;
mod opening;
mod panes;
mod paste_box;
mod problems;

use assumptions::Assumptions;
use editor::Editor;
use files::FileBar;
use morphscope_protocol::{Pane, Place};
pub use note::Note;
use opening::{Destination, use_drop_target, use_opener};
use panes::MAIN_PANES;
pub use panes::about;
pub use paste_box::PasteBox;
use problems::Problems;
use yew::prelude::*;

use crate::state::{Action, Store, use_store};
use crate::widgets::{CommandLine, Icon, Menu, TabButton, TabList, prose};

#[derive(PartialEq, Properties)]
pub struct InputsProps {
    /// The user is to predict the verdict, so the editor gives nothing away.
    pub hides_verdict: bool,
}

#[component]
pub fn Inputs(&InputsProps { hides_verdict }: &InputsProps) -> Html {
    let store = use_store();
    let opener = use_opener();
    let target = use_drop_target(&opener, Destination::Pane(store.pane));

    let has_tab = |pane: &Pane| MAIN_PANES.contains(pane) || *pane == store.pane || store.has_text_in(*pane);
    let (with_tab, in_menu): (Vec<Pane>, Vec<Pane>) = Pane::ALL.into_iter().partition(has_tab);
    let pane = about(store.pane);
    html! {
        <section class={classes!("inputs", "card", target.class)} aria-label="Inputs"
            ondragover={target.ondragover} ondragleave={target.ondragleave} ondrop={target.ondrop}>
            <div class="tab-bar">
                <TabList label="Inputs">{for with_tab.into_iter().map(|pane| view_tab(&store, pane))}</TabList>
                if !in_menu.is_empty() {
                    <Menu label="More" class="more-panes">
                        {for in_menu.into_iter().map(|pane| view_menu_item(&store, pane))}
                    </Menu>
                }
            </div>
            <div class="pane" role="tabpanel" aria-label={pane.title}>
                <FileBar {opener} />
                <div class="pane-body">
                    <Editor {hides_verdict} />
                    if store.document().is_none_or(|shown| shown.document.text.is_empty()) {
                        <div class="pane-hint">
                            <p>{prose(pane.purpose)}</p>
                            if let Some(command) = pane.command {
                                <CommandLine {command} />
                            }
                        </div>
                    }
                </div>
            </div>
            <Problems />
            <Assumptions />
        </section>
    }
}

fn view_tab(store: &Store, pane: Pane) -> Html {
    let is_here = |place: Place| store.document_at(place).is_some_and(|document| document.pane == pane);
    let problems = store.analysis.iter().flat_map(|analysis| &analysis.problems);
    let badge = if problems.filter_map(|problem| problem.place).any(is_here) {
        html! { <span class="disc small tone-bad" role="img" aria-label="has a problem">{Icon::Alert}</span> }
    } else if store.has_text_in(pane) {
        let lit = store.highlights().into_iter().any(is_here);
        let meaning = if lit { "has highlighted lines" } else { "filled" };
        html! { <span class={classes!("tab-dot", lit.then_some("lit"))} role="img" aria-label={meaning}></span> }
    } else {
        Html::default()
    };
    html! {
        <TabButton key={about(pane).title} selected={pane == store.pane}
            onclick={store.on(move |_| Action::ShowPane(pane))}>
            {about(pane).title}{badge}
        </TabButton>
    }
}

fn view_menu_item(store: &Store, pane: Pane) -> Html {
    let purpose = about(pane).purpose;
    let first_clause = purpose.split([',', '.']).next().unwrap_or(purpose);
    html! {
        <button onclick={store.on(move |_| Action::ShowPane(pane))}>
            {about(pane).title}<small>{first_clause}</small>
        </button>
    }
}
