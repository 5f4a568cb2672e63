//! What the page leaves to TypeScript. The other side is `web/glue`, where each of these is described.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, Element, Worker};

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type CodeEditor;

    #[wasm_bindgen(constructor)]
    pub fn new(
        host: &Element,
        on_change: &Closure<dyn FnMut(String, String)>,
        on_signal: &Closure<dyn FnMut(String)>,
    ) -> CodeEditor;

    #[wasm_bindgen(method)]
    pub fn show(this: &CodeEditor, key: &str, label: &str, name: &str, text: &str, read_only: bool);

    #[wasm_bindgen(method)]
    pub fn mark(this: &CodeEditor, marks: &str);

    #[wasm_bindgen(method, js_name = setTypes)]
    pub fn set_types(this: &CodeEditor, types: &str, shows_hints: bool);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &CodeEditor);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeEditor);

    /// It has either bytes or a refusal.
    pub type OpenedFile;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &OpenedFile) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &OpenedFile) -> Option<Uint8Array>;

    #[wasm_bindgen(method, getter)]
    pub fn refusal(this: &OpenedFile) -> Option<String>;

    /// Whether it lay in a folder that was opened.
    #[wasm_bindgen(method, getter, js_name = inFolder)]
    pub fn in_folder(this: &OpenedFile) -> bool;

    /// Promises a list of [`OpenedFile`]s.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(whole_folder: bool) -> Promise;

    /// Promises a list of [`OpenedFile`]s.
    #[wasm_bindgen(js_name = droppedFiles)]
    pub fn dropped_files(transfer: &DataTransfer) -> Promise;

    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = copyText)]
    pub async fn copy_text(text: &str) -> JsValue;

    #[wasm_bindgen(js_name = loadAsset)]
    pub async fn load_asset(name: &str) -> JsValue;

    #[wasm_bindgen(js_name = startWorker)]
    pub fn start_worker() -> Worker;

    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline();

    #[wasm_bindgen(js_name = switchTheme)]
    pub fn switch_theme();

    #[wasm_bindgen(js_name = hidesTypes)]
    pub fn hides_types() -> bool;

    #[wasm_bindgen(js_name = rememberHidesTypes)]
    pub fn remember_hides_types(hides: bool);

    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(name: &str) -> bool;

    #[wasm_bindgen(js_name = rememberSolved)]
    pub fn remember_solved(name: &str);

    #[wasm_bindgen(js_name = lessonPage)]
    pub fn lesson_page(visit: &str) -> Option<usize>;

    #[wasm_bindgen(js_name = rememberLessonPage)]
    pub fn remember_lesson_page(visit: &str, page: usize);

    #[wasm_bindgen(js_name = bringOnScreen)]
    pub fn bring_on_screen(selector: &str);

    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;

    #[wasm_bindgen(js_name = currentVisit)]
    pub fn current_visit() -> Option<String>;

    #[wasm_bindgen(js_name = beginVisit)]
    pub fn begin_visit(id: Option<&str>, query: Option<&str>) -> String;

    #[wasm_bindgen(js_name = claimVisit)]
    pub async fn claim_visit(id: &str) -> JsValue;

    #[wasm_bindgen(js_name = forgetAddress)]
    pub fn forget_address();

    #[wasm_bindgen(js_name = listDrafts)]
    pub async fn list_drafts() -> JsValue;

    #[wasm_bindgen(js_name = loadDraft)]
    pub async fn load_draft(id: &str) -> JsValue;

    #[wasm_bindgen(js_name = saveDraft)]
    pub async fn save_draft(id: &str, title: &str, redacted: bool, file: &str) -> JsValue;

    #[wasm_bindgen(js_name = setBinned)]
    pub async fn set_binned(id: &str, is_binned: bool);

    #[wasm_bindgen(js_name = emptyBin)]
    pub async fn empty_bin();

    #[wasm_bindgen(js_name = guardUnsaved)]
    pub fn guard_unsaved(unsaved: &Closure<dyn Fn(bool) -> Option<String>>, is_embedded: bool);

    #[wasm_bindgen(js_name = readUnsaved)]
    pub fn read_unsaved() -> Option<String>;

    #[wasm_bindgen(js_name = forgetUnsaved)]
    pub fn forget_unsaved();

    pub fn crash(cause: &str);

    #[wasm_bindgen(js_name = takeCrash)]
    pub fn take_crash() -> Option<String>;
}

/// The files that [`pick_files`] or [`dropped_files`] promised, or `None` if a folder could not be read.
pub async fn opened_files(promise: Promise) -> Option<Vec<OpenedFile>> {
    let files: Array = JsFuture::from(promise).await.ok()?.unchecked_into();
    Some(files.iter().map(JsCast::unchecked_into).collect())
}
