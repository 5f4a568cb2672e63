// What the Yew app leaves to TypeScript. `web/app/src/glue.rs` declares the same names.

export { bringOnScreen, copyText, keepOffline, loadAsset, saveFile, startWorker } from "./browser.ts";
export { emptyBin, listDrafts, loadDraft, saveDraft, setBinned } from "./drafts.ts";
export { CodeEditor } from "./editor.ts";
export { droppedFiles, pickFiles } from "./files.ts";
export { hidesTypes, rememberHidesTypes, switchTheme } from "./preferences.ts";
export { crash, forgetUnsaved, guardUnsaved, readUnsaved, takeCrash } from "./rescue.ts";
export { beginVisit, claimVisit, currentVisit, forgetAddress, siteAddress } from "./visits.ts";
export { isSolved, lessonPage, rememberLessonPage, rememberSolved } from "./lessons.ts";
