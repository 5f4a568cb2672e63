//! Taking in files and pastes: into one pane, or sorted into all of them.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use morphscope_protocol::{Change, Decode, Document, Draft, Fit, Intake, Pane, Sorted, TakeIn, Text};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::glue::{OpenedFile, begin_visit, dropped_files, opened_files, pick_files};
use crate::state::{Action, Caption, Opening, SecondThought, Shared, Store, use_latest, use_store};
use crate::visits;

/// A folder can hold any number of files that are not text.
const MOST_REFUSALS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Pane(Pane),
    /// Wherever each part belongs.
    Anywhere,
}

/// How texts were given, which tells whether they are meant for the case on show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Loose,
    Folder,
    IntoPane,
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
        let is_folder = files.iter().any(OpenedFile::in_folder);
        let (mut texts, mut refusals) = (Vec::new(), Vec::new());
        for file in files {
            match self.decode(&file).await {
                Ok(text) => texts.push((file.name(), text)),
                Err(reason) => refusals.push(format!("`{}` was not opened. {reason}", file.name())),
            }
        }
        let named = |texts: Vec<(String, Text)>| texts.into_iter().map(|(name, text)| (Some(name), text)).collect();
        let is_several = is_folder || texts.len() > 1;
        match destination {
            _ if texts.is_empty() => {}
            // A module's folder may hold its CRD too, and two plans are compared.
            Destination::Pane(pane @ (Pane::Manifest | Pane::Plan)) if is_several => {
                let query = TakeIn { texts: named(texts), is_module: pane == Pane::Manifest };
                refusals
                    .extend(self.sort(query, if is_folder { Manner::Folder } else { Manner::IntoPane }).await.err());
            }
            Destination::Pane(pane) => refusals.extend(self.fill(pane, texts)),
            Destination::Anywhere => {
                let query = TakeIn { texts: named(texts), is_module: is_folder };
                refusals.extend(self.sort(query, if is_folder { Manner::Folder } else { Manner::Loose }).await.err());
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
        let is_too_many = !pane.takes_many() && documents.len() > 1;
        let refusal = is_too_many.then(|| format!("This pane takes one file, so it took `{}`.", documents[0].name));
        if is_too_many {
            documents.truncate(1);
        }
        store.dispatch(Action::Change(Change::Open(documents)));
        refusal
    }

    /// A link or another case gets a visit of its own. Further parts of the case on show join it.
    pub async fn sort(&self, query: TakeIn, manner: Manner) -> Result<(), String> {
        let (store, intake) = loop {
            let asked = self.store();
            let reply = asked.client().request_about(asked.draft.clone(), &query).await;
            // An earlier paste or an edit may have landed in the meantime.
            let store = self.store();
            if Rc::ptr_eq(&store.draft, &asked.draft) && !store.visit.is_empty() {
                break (store, reply.map_err(|failure| failure.to_string())??);
            }
        };
        match intake {
            Intake::Snapshot(snapshot) => visits::open(&store, Opening { is_own: true, ..snapshot.into() }, ""),
            Intake::Repository(modules) => store.dispatch(Action::ListModules(modules)),
            Intake::Sorted(sorted) => place(&store, sorted, manner),
        }
        Ok(())
    }
}

fn place(store: &Store, sorted: Sorted, manner: Manner) {
    let is_work = store.is_own && !store.draft.is_blank();
    let joins = match manner {
        Manner::IntoPane => true,
        Manner::Folder if store.draft.has(Pane::Manifest) => false,
        _ => sorted.fit == Fit::AskedFor || sorted.fit == Fit::Joins && is_work,
    };
    let joining = sorted.joining(&store.draft);
    let Sorted { documents, found, .. } = sorted;
    if joins {
        store.dispatch(Action::Change(joining));
        store.dispatch(Action::SetCaption(Some(Caption::Found(found))));
        if manner != Manner::IntoPane {
            store.dispatch(Action::Offer(SecondThought::StartNewCase(documents)));
        }
    } else {
        start_case(store, documents, Some(Caption::Found(found)));
        if is_work {
            store.dispatch(Action::Offer(SecondThought::JoinLastCase(store.visit.clone(), joining)));
        }
    }
}

fn start_case(store: &Store, documents: Vec<Document>, caption: Option<Caption>) {
    let draft = Draft { documents, ..Draft::default() };
    visits::open(store, Opening { draft, is_own: true, caption, ..Opening::default() }, "");
}

pub fn think_again(store: &Store, second_thought: &SecondThought) {
    match second_thought {
        SecondThought::StartNewCase(documents) => {
            store.dispatch(Action::Undo);
            start_case(store, documents.clone(), store.caption.clone());
        }
        SecondThought::JoinLastCase(visit, joining) => {
            let Some(last) = store.left.get(visit) else { return };
            store.dispatch(Action::Open(begin_visit(Some(visit), Some("")), last.clone()));
            store.dispatch(Action::Change(joining.clone()));
        }
    }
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
