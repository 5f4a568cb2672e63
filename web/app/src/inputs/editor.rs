//! The one CodeMirror editor, kept in step with the document on show.

use std::cell::RefCell;
use std::rc::Rc;

use morphscope_protocol::{Document, Draft, Pane, Place};
use serde::Serialize;
use wasm_bindgen::closure::Closure;
use web_sys::Element;
use yew::prelude::*;

use super::about;
use crate::glue::CodeEditor;
use crate::state::{Action, Store, use_store};

/// CodeMirror takes seconds over a longer text, and each edit would copy all of it.
const MOST_EDITED_BYTES: usize = 8 << 20;
/// How much of a longer one is shown.
const EXCERPT_BYTES: usize = 256 << 10;

/// Whether only its start is shown, and cannot be edited.
pub fn is_excerpted(document: &Document) -> bool {
    document.text.len() > MOST_EDITED_BYTES
}

/// As `Marks` in `web/glue/marks.ts`.
#[derive(Serialize)]
struct Marks<'a> {
    highlights: Vec<Place>,
    problems: Vec<(Place, &'a str)>,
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
    reveals: u32,
    _on_change: Closure<dyn FnMut(String, String)>,
    _on_refusal: Closure<dyn FnMut(String)>,
}

impl Mounted {
    fn new(host: &Element, store: Store) -> Mounted {
        let shown = Rc::<RefCell<(Key, Rc<str>)>>::default();
        let on_change = Closure::new({
            let (shown, store) = (shown.clone(), store.clone());
            move |key: String, text: String| {
                let Ok(key) = serde_json::from_str::<Key>(&key) else { return };
                let document = Document::new(key.1, &key.2, text);
                // The editor hands over a last edit as it leaves a document, which may be one of an earlier visit.
                let shown_key = shown.borrow().0.clone();
                if key == shown_key && !is_excerpted(&document) {
                    shown.borrow_mut().1 = document.text.clone();
                }
                if key.0 == shown_key.0 {
                    store.dispatch(Action::Edit(document));
                }
            }
        });
        let on_refusal = Closure::new(move |reason: String| store.say(reason));
        let editor = CodeEditor::new(host, &on_change, &on_refusal);
        Mounted {
            editor,
            shown,
            marks: String::new(),
            marked: Rc::default(),
            reveals: 0,
            _on_change: on_change,
            _on_refusal: on_refusal,
        }
    }

    fn update(&mut self, store: &Store) {
        let document = store.document().map_or_else(|| blank(store.pane), |(_, document)| document.clone());
        if self.show(&store.visit, &document) {
            self.marks.clear();
        }
        // Places are in the text that was analysed. Until the analysis catches up, the editor moves its marks itself.
        if store.is_stale() {
            return;
        }
        let marks = to_json(&marks(store));
        if marks != self.marks || !Rc::ptr_eq(&self.marked, &store.analysed) {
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

fn blank(pane: Pane) -> Document {
    Document::new(pane, about(pane).file, "")
}

fn shown_text(document: &Document) -> &str {
    let length = if is_excerpted(document) { EXCERPT_BYTES } else { document.text.len() };
    &document.text[..document.text.floor_char_boundary(length)]
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("keys and marks hold no map")
}

fn marks(store: &Store) -> Marks<'_> {
    let shown = store.document().filter(|(_, document)| !is_excerpted(document)).map(|(index, _)| index);
    let is_shown = |place: &Place| Some(place.document) == shown;
    let problems = store.analysis.iter().flat_map(|analysis| &analysis.problems);
    Marks {
        highlights: store.highlights().into_iter().filter(is_shown).collect(),
        problems: problems.filter_map(|problem| Some((problem.place.filter(is_shown)?, &*problem.message))).collect(),
    }
}

#[component]
pub fn Editor() -> Html {
    let store = use_store();
    let host = use_node_ref();
    let mounted = use_mut_ref(|| None::<Mounted>);
    use_effect({
        let host = host.clone();
        move || {
            if let Some(host) = host.cast::<Element>() {
                mounted.borrow_mut().get_or_insert_with(|| Mounted::new(&host, store.clone())).update(&store);
            }
        }
    });
    html! { <div ref={host} class="editor"></div> }
}
