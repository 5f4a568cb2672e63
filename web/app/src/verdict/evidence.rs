//! What the verdict rests on, and what could overturn it.

use morphscope_protocol::{Analysis, Assumption, Change, Missing, Pane, Provenance, Resource, Verdict};
use yew::prelude::*;

use crate::inputs::about;
use crate::state::{Action, Region, Store};
use crate::widgets::{Checkbox, CommandLine, Icon, Sign, counted, notice, prose};

/// Of each kind of note.
const MOST_PRESSING: usize = 2;

pub fn view_basis(store: &Store, analysis: &Analysis, resource: &Resource) -> Html {
    let is_update = [Pane::State, Pane::Before].into_iter().any(|pane| store.has_text_in(pane));
    html! {
        <>
            if let Some(kind) = resource.kind.as_ref().filter(|kind| !kind.is_empty()) {
                <span class="chip">{kind}</span>
            }
            if resource.is_replayed && is_update {
                <span class="chip">{"update"}</span>
            }
            if resource.has_releases {
                <span class="chip" title={analysis.release_reason.clone()}>{"provider "}{&analysis.release}</span>
            }
            if resource.has_catalogue_schema {
                <span class="chip">{"schema from the catalogue"}</span>
            }
            if let Some(response) = resource.response {
                <span class="chip">{"response "}{response.word()}</span>
            }
        </>
    }
}

/// Open questions and notices. The verdict has room for those that could change what the user does next.
pub struct Notes {
    pressing: Vec<Html>,
    folded: Vec<Html>,
}

impl Notes {
    pub fn of(store: &Store) -> Notes {
        let mut notes = Notes { pressing: Vec::new(), folded: Vec::new() };
        let Some(analysis) = &store.analysis else { return notes };
        let resource = store.resource();
        // With the user's own error explained, or a file plainly missing, the rest is detail.
        let is_clear = analysis.pasted.iter().any(|pasted| pasted.agrees) || !analysis.wanted_files.is_empty();
        let room = if is_clear { 0 } else { MOST_PRESSING };

        notes
            .pressing
            .extend(analysis.wanted_files.iter().take(MOST_PRESSING).map(|name| view_wanted_file(store, name)));
        let deciding = analysis.assumptions.iter().filter(|assumption| !assumption.otherwise.is_empty());
        notes.add(deciding.map(|one| view_dependence(store, one)), room);
        if let Some(resource) = resource {
            let missing = resource.missing.iter().filter(|missing| !is_only_confirmation(resource, missing));
            notes.add(missing.map(|missing| view_missing(store, missing)), 1);
        }
        notes.pressing.extend(store.draft.choices.no_crd_installed.then(|| view_no_crd(store)));
        let notices = resource.iter().flat_map(|resource| &resource.notices).chain(&analysis.notices);
        notes.add(notices.map(|sentence| notice(Icon::Info, sentence)), room);
        notes
    }

    fn add(&mut self, mut notes: impl Iterator<Item = Html>, most_pressing: usize) {
        self.pressing.extend(notes.by_ref().take(most_pressing));
        self.folded.extend(notes);
    }

    pub fn view_pressing(&self) -> Html {
        self.pressing.iter().cloned().collect()
    }

    pub fn view_folded(&self) -> Html {
        html! {
            if !self.folded.is_empty() {
                <details class="folded-notes">
                    <summary>{Icon::Right}{counted(self.folded.len(), "note")}</summary>
                    <div>{for self.folded.iter().cloned()}</div>
                </details>
            }
        }
    }
}

fn view_wanted_file(store: &Store, name: &str) -> Html {
    let id = (Pane::Manifest, name.to_owned());
    html! {
        <div class="missing">
            {notice(Icon::Question, &format!("The configuration reads `{name}`, which is not here."))}
            <button onclick={store.on_show(Region::Editor, move || Action::Change(Change::NewFile(id.clone())))}>
                {"Add this file"}
            </button>
        </div>
    }
}

/// Every simulated run could do with the real response. The Cluster view says so, and the verdict need not.
pub fn is_only_confirmation(resource: &Resource, missing: &Missing) -> bool {
    missing.pane == Pane::Response
        && resource.response == Some(Provenance::Simulated)
        && resource.verdict != Verdict::Undetermined
}

fn view_dependence(store: &Store, assumption: &Assumption) -> Html {
    let others = assumption.otherwise.iter().map(|other| {
        let (reference, value) = (assumption.reference.clone(), other.value.clone());
        let assume =
            store.on_choice(move |choices, _| drop(choices.assumptions.insert(reference.clone(), value.clone())));
        html! {
            <li>
                {Sign::of_verdict(other.verdict).disc()}
                <p>{prose(&format!("If it {}: {}", other.in_words, other.headline))}</p>
                <button onclick={assume}>{"Assume this"}</button>
            </li>
        }
    });
    html! {
        <div class="open-question">
            <p class="notice">
                {Icon::Question}
                <span>{prose(&format!("This verdict depends on an assumption: `{}` {}.", assumption.reference, assumption.in_words))}</span>
            </p>
            <ul class="other-outcomes">{for others}</ul>
        </div>
    }
}

pub fn view_missing(store: &Store, missing: &Missing) -> Html {
    let pane = missing.pane;
    let is_undetermined = store.resource().is_some_and(|resource| {
        resource.is_replayed && resource.verdict == Verdict::Undetermined && !resource.has_plan
    });
    html! {
        <div class="open-question">
            <p class="notice">{Icon::Question}<span>{prose(&missing.what)}</span></p>
            <div class="missing">
                <CommandLine command={missing.command.clone()} />
                <button onclick={store.on_show(Region::Editor, move || Action::ShowPane(pane))}>{"Open "}{about(pane).title}</button>
            </div>
            if pane == Pane::Schema && is_undetermined && !store.draft.choices.no_crd_installed {
                {view_no_crd(store)}
            }
        </div>
    }
}

fn view_no_crd(store: &Store) -> Html {
    html! {
        <Checkbox checked={store.draft.choices.no_crd_installed}
            onchange={store.on_choice(|choices, on| choices.no_crd_installed = on)}>
            {"The cluster really lacks this kind: its CRD is not installed"}
        </Checkbox>
    }
}
