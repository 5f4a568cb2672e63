// What the Yew app leaves to TypeScript. `web/app/src/glue.rs` declares the same names.

export { copyText, keepOffline, loadAsset, saveFile, startWorker, switchTheme } from "./browser.ts";
export { deleteDraft, listDrafts, loadDraft, saveDraft } from "./drafts.ts";
export { CodeEditor } from "./late-editor.ts";
export { droppedFiles, pickFiles } from "./files.ts";
export { beginVisit, currentVisit, forgetAddress, siteAddress } from "./visits.ts";
