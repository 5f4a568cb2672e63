//! The one CodeMirror editor, kept in step with the document on show.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use morphscope_protocol::{Change, Document, Draft, Pane, ShowTypes, TypedText};
use serde::{Deserialize, Serialize};
use wasm_bindgen::closure::Closure;
use web_sys::Element;
use yew::prelude::*;

use super::about;
use super::marks::Marks;
use crate::details::apply_fix;
use crate::glue::CodeEditor;
use crate::state::{Action, Shared, Store, use_latest, use_query, use_store};

/// CodeMirror takes seconds over a longer text, and each edit would copy all of it.
const MOST_EDITED_BYTES: usize = 8 << 20;
/// How much of a longer one is shown.
const EXCERPT_BYTES: usize = 256 << 10;
const TYPES_PAUSE_MS: u32 = 200;

/// Whether only its start is shown, and cannot be edited.
pub fn is_excerpted(document: &Document) -> bool {
    document.text.len() > MOST_EDITED_BYTES
}

/// As `Signal` in `web/glue/editor.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Signal {
    Refused(String),
    Focused,
    /// The cursor has moved to a field: its resource's address, and its path.
    Field(String, String),
    /// A fix was chosen: the indices of its finding, and of itself in that.
    Fix(usize, usize),
}

/// A visit, a pane and a file name. The editor keeps an undo history for each.
type Key = (String, Pane, String);

struct Mounted {
    editor: CodeEditor,
    /// What the editor holds. Its own edits come back through the state, and must not be put in again.
    shown: Rc<RefCell<(Key, Rc<str>)>>,
    /// The marks that it was last given, and the draft in which they had their places.
    marks: String,
    marked: Rc<Draft>,
    /// The types that it was last given, and whether with their hints.
    types: Option<(Shared<Vec<TypedText>>, bool)>,
    reveals: u32,
    _on_change: Closure<dyn FnMut(String, String)>,
    _on_signal: Closure<dyn FnMut(String)>,
}

impl Mounted {
    fn new(host: &Element, latest: Rc<RefCell<Store>>) -> Mounted {
        let shown = Rc::<RefCell<(Key, Rc<str>)>>::default();
        let on_change = Closure::new({
            let (shown, store) = (shown.clone(), latest.borrow().clone());
            move |key: String, text: String| {
                let Ok(key) = serde_json::from_str::<Key>(&key) else { return };
                let document = Document::new(key.1, &key.2, text);
                // The editor hands over a last edit as it leaves a document, which may be one of an earlier visit.
                let shown_key = shown.borrow().0.clone();
                if key == shown_key && !is_excerpted(&document) {
                    shown.borrow_mut().1 = document.text.clone();
                }
                if key.0 == shown_key.0 {
                    store.dispatch(Action::Change(Change::Edit(document)));
                }
            }
        });
        let on_signal = Closure::new(move |json: String| {
            let store = latest.borrow().clone();
            serde_json::from_str(&json).into_iter().for_each(|signal| heed(&store, signal));
        });
        let editor = CodeEditor::new(host, &on_change, &on_signal);
        Mounted {
            editor,
            shown,
            marks: String::new(),
            marked: Rc::default(),
            types: None,
            reveals: 0,
            _on_change: on_change,
            _on_signal: on_signal,
        }
    }

    fn update(&mut self, store: &Store, types: Option<Rc<Vec<TypedText>>>, hides_verdict: bool) {
        let blank = || Document::new(store.pane, store.pane.usual_name(), "");
        let document = store.document().map_or_else(blank, |shown| shown.document.clone());
        if self.show(&store.visit, &document) {
            (self.marks, self.types) = (String::new(), None);
        }
        // Places are in the text that was analysed. Until the analysis catches up, the editor moves its marks itself.
        if store.is_stale() {
            return;
        }
        let has_paused = types.is_some();
        if let Some(types) = types.map(|types| (Shared(types), !store.hides_types && !hides_verdict))
            && self.types.as_ref() != Some(&types)
        {
            self.editor.set_types(&to_json(&*types.0.0), types.1);
            self.types = Some(types);
        }
        let marks =
            to_json(&marked_index(store).map(|index| Marks::of(store, index, hides_verdict)).unwrap_or_default());
        if marks != self.marks || has_paused && !Rc::ptr_eq(&self.marked, &store.analysed) {
            self.editor.mark(&marks);
            (self.marks, self.marked) = (marks, store.analysed.clone());
        }
        if self.reveals != store.reveals {
            self.reveals = store.reveals;
            self.editor.reveal();
        }
    }

    /// Whether the editor had to be changed.
    fn show(&self, visit: &str, document: &Document) -> bool {
        let key = (visit.to_owned(), document.pane, document.name.clone());
        let (old_key, old_text) = self.shown.replace((key.clone(), document.text.clone()));
        let is_shown = key == old_key && (Rc::ptr_eq(&old_text, &document.text) || old_text == document.text);
        if !is_shown {
            let label = format!("{} editor", about(document.pane).title);
            self.editor.show(&to_json(&key), &label, &document.name, shown_text(document), is_excerpted(document));
        }
        !is_shown
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}

fn heed(store: &Store, signal: Signal) {
    match signal {
        Signal::Refused(reason) => store.say(reason),
        Signal::Focused => store.dispatch(Action::EnterEditor),
        Signal::Field(address, path) => store.dispatch(Action::PointAtField { address, path }),
        Signal::Fix(finding, fix) => {
            let findings = store.resource().filter(|_| !store.is_stale()).map(|resource| &resource.findings);
            match findings.and_then(|findings| findings.get(finding)?.fixes.get(fix)) {
                Some(fix) => apply_fix(store, fix.clone()),
                None => store.say("The text has changed since that fix was made. Try again in a moment."),
            }
        }
    }
}

/// The index of the document on show, if places can be marked in it.
fn marked_index(store: &Store) -> Option<usize> {
    store
        .document()
        .filter(|shown| !is_excerpted(shown.document) && !shown.document.is_blank())
        .map(|shown| shown.index)
}

fn shown_text(document: &Document) -> &str {
    let length = if is_excerpted(document) { EXCERPT_BYTES } else { document.text.len() };
    &document.text[..document.text.floor_char_boundary(length)]
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("keys and marks hold no map")
}

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    pub hides_verdict: bool,
}

#[component]
pub fn Editor(&EditorProps { hides_verdict }: &EditorProps) -> Html {
    let store = use_store();
    let latest = use_latest(&store);
    let host = use_node_ref();
    let mounted = use_mut_ref(|| None::<Mounted>);
    let has_paused = use_pause(&store);
    let types = use_query(marked_index(&store).filter(|_| has_paused).map(ShowTypes)).current();
    use_effect({
        let host = host.clone();
        move || {
            if let Some(host) = host.cast::<Element>() {
                mounted.borrow_mut().get_or_insert_with(|| Mounted::new(&host, latest)).update(
                    &store,
                    types,
                    hides_verdict,
                );
            }
        }
    });
    html! { <div ref={host} class="editor"></div> }
}

/// Whether the draft has had its verdict for a moment. Until then the editor moves its old types with the text.
#[hook]
fn use_pause(store: &Store) -> bool {
    let paused_at = use_state(|| None::<Shared<Draft>>);
    let analysed = (!store.is_stale()).then(|| Shared(store.draft.clone()));
    let setter = paused_at.setter();
    use_effect_with(analysed.clone(), |analysed| {
        let timer = analysed.clone().map(|draft| Timeout::new(TYPES_PAUSE_MS, move || setter.set(Some(draft))));
        move || drop(timer)
    });
    analysed.is_some() && *paused_at == analysed
}
