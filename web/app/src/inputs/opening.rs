//! Taking in files and pastes: into one pane, or sorted into all of them.

use std::cell::RefCell;

use js_sys::Promise;
use morphscope_protocol::{Decode, Document, Draft, Intake, Pane, TakeIn, Text};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::about;
use crate::glue::{OpenedFile, dropped_files, opened_files, pick_files};
use crate::state::{Action, Caption, Opening, Shared, Store, Tab, use_latest, use_store};
use crate::visits;

/// A folder can hold any number of files that are not text.
const MOST_REFUSALS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Pane(Pane),
    /// Wherever each part belongs.
    Anywhere,
}

#[derive(Clone, PartialEq)]
pub struct Opener(Shared<RefCell<Store>>);

#[hook]
pub fn use_opener() -> Opener {
    let store = use_store();
    Opener(Shared(use_latest(&store)))
}

impl Opener {
    fn store(&self) -> Store {
        self.0.0.borrow().clone()
    }

    pub fn on_pick(&self, destination: Destination, whole_folder: bool) -> Callback<MouseEvent> {
        let opener = self.clone();
        Callback::from(move |_| spawn_local(opener.clone().take_files(pick_files(whole_folder), destination)))
    }

    async fn take_files(self, promise: Promise, destination: Destination) {
        let Some(files) = opened_files(promise).await else { return self.store().say("That folder cannot be read.") };
        let (mut texts, mut refusals) = (Vec::new(), Vec::new());
        for file in files {
            match self.decode(&file).await {
                Ok(text) => texts.push((file.name(), text)),
                Err(reason) => refusals.push(format!("`{}` was not opened. {reason}", file.name())),
            }
        }
        match destination {
            _ if texts.is_empty() => {}
            Destination::Pane(pane) => refusals.extend(self.fill(pane, texts)),
            Destination::Anywhere => {
                let named = texts.into_iter().map(|(name, text)| (Some(name), text));
                refusals.extend(self.sort(TakeIn(named.collect())).await.err());
            }
        }
        if refusals.len() > MOST_REFUSALS {
            let more = refusals.drain(MOST_REFUSALS..).count();
            refusals.push(format!("Nor were {more} more."));
        }
        if !refusals.is_empty() {
            self.store().dispatch(Action::SetCaption(Some(Caption::Refusal(refusals.join(" ")))));
        }
    }

    async fn decode(&self, file: &OpenedFile) -> Result<Text, String> {
        if let Some(refusal) = file.refusal() {
            return Err(refusal);
        }
        let reply = self.store().client().request(&Decode { name: file.name() }, file.bytes()).await;
        reply.map_err(|failure| failure.to_string())?
    }

    /// Returns what was left out, if anything.
    fn fill(&self, pane: Pane, texts: Vec<(String, Text)>) -> Option<String> {
        let store = self.store();
        let mut documents: Vec<_> =
            texts.into_iter().map(|(name, Text(text))| Document::new(pane, name, text)).collect();
        let is_too_many = !about(pane).many && documents.len() > 1;
        let refusal = is_too_many.then(|| format!("This pane takes one file, so it took `{}`.", documents[0].name));
        if is_too_many {
            documents.truncate(1);
        }
        add(&store, documents);
        refusal
    }

    /// A link or a whole case gets a visit of its own. Further evidence joins the user's draft.
    pub async fn sort(&self, texts: TakeIn) -> Result<(), String> {
        let intake = self.store().client().request(&texts, None).await.map_err(|failure| failure.to_string())??;
        let store = self.store();
        match intake {
            Intake::Snapshot(snapshot) => visits::open(&store, Opening { is_own: true, ..snapshot.into() }, ""),
            Intake::Sorted { draft, found } if store.is_own && supplements(&draft, &store.draft) => {
                add(&store, draft.documents);
                store.dispatch(Action::SetCaption(Some(Caption::Found(found))));
            }
            Intake::Sorted { draft, found } => {
                let has_error = draft.in_pane(Pane::Error).next().is_some();
                let tab = if has_error { Tab::Findings } else { Tab::default() };
                let caption = Some(Caption::Found(found));
                visits::open(&store, Opening { draft, is_own: true, caption, tab, step: None }, "");
            }
        }
        Ok(())
    }
}

/// Whether `new` is no case by itself, and fills only panes that `old` has left empty.
fn supplements(new: &Draft, old: &Draft) -> bool {
    let is_wanted = |pane| ![Pane::Manifest, Pane::Error].contains(&pane) && old.in_pane(pane).all(Document::is_blank);
    new.documents.iter().all(|document| is_wanted(document.pane))
}

/// In a pane of one file, the new file takes the old one's name, and so its place.
fn add(store: &Store, mut documents: Vec<Document>) {
    for document in documents.iter_mut().filter(|document| !about(document.pane).many) {
        if let Some(old) = store.draft.in_pane(document.pane).next() {
            document.name.clone_from(&old.name);
        }
    }
    store.dispatch(Action::AddFiles(documents));
}

/// What an element needs in order to take dropped files.
pub struct DropTarget {
    pub class: Option<&'static str>,
    pub ondragover: Callback<DragEvent>,
    pub ondragleave: Callback<DragEvent>,
    pub ondrop: Callback<DragEvent>,
}

#[hook]
pub fn use_drop_target(opener: &Opener, destination: Destination) -> DropTarget {
    let dragging = use_state_eq(|| false);
    let files = |event: &DragEvent| event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0));
    let on_drag = |over: bool| {
        let dragging = dragging.setter();
        Callback::from(move |event: DragEvent| dragging.set(over && files(&event).is_some()))
    };
    let opener = opener.clone();
    let ondrop = on_drag(false).reform(move |event: DragEvent| {
        if let Some(transfer) = files(&event) {
            spawn_local(opener.clone().take_files(dropped_files(&transfer), destination));
        }
        event
    });
    DropTarget { class: dragging.then_some("dragging"), ondragover: on_drag(true), ondragleave: on_drag(false), ondrop }
}
