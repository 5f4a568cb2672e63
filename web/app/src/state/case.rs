//! The only code that changes the draft. Whatever changes its text goes through the history.

use std::rc::Rc;

use morphscope_protocol::{Change, ChangeKind, Document, Draft, History};

use super::{Opening, State, StepChoice, Toast};
use crate::widgets::capitalised;

impl State {
    pub(super) fn change(&mut self, change: Change) {
        let is_edit = matches!(change, Change::Edit(_));
        let is_fix = matches!(change, Change::ApplyUntested(_) | Change::RunAgain { .. });
        let derived: Vec<Document> = self.derived().map(|(_, document)| document.clone()).collect();
        let edited = self.document().map(|shown| shown.document.id());
        let is_of_shown = matches!(&change, Change::Edit(document) if Some(document.id()) == edited);
        let changed = self.draft.changed(change, &derived);
        if changed.draft == *self.draft {
            return;
        }
        Rc::make_mut(&mut self.history).record(&self.draft, &changed);
        // The editor hands over a last edit as it leaves a document, and must not be sent back there.
        if let Some((pane, file)) = changed.shows.filter(|_| !is_edit || is_of_shown) {
            (self.pane, self.file) = (pane, file);
        }
        self.set_draft(changed.draft);
        if changed.kind == ChangeKind::Notable {
            self.toast = Some(Rc::new(Toast { text: capitalised(&changed.name) + ".", offers_undo: true }));
        }
        if is_fix {
            (self.step, self.caption) = (StepChoice::Cause, None);
        }
    }

    pub(super) fn undo(&mut self) {
        let name = self.history.next_undo().map(|name| format!("Undone: {name}."));
        self.travel(History::undo, name);
    }

    pub(super) fn redo(&mut self) {
        let name = self.history.next_redo().map(|name| format!("Done again: {name}."));
        self.travel(History::redo, name);
    }

    fn travel(&mut self, go: fn(&mut History, &Rc<Draft>) -> Option<Rc<Draft>>, said: Option<String>) {
        let Some(draft) = go(Rc::make_mut(&mut self.history), &self.draft) else { return };
        if let Some(restored) = draft.documents.iter().find(|document| !self.draft.documents.contains(document)) {
            (self.pane, self.file) = restored.id();
        }
        self.set_draft((*draft).clone());
        self.caption = None;
        self.toast = said.map(|text| Rc::new(Toast { text, offers_undo: false }));
    }

    /// Looking at another resource is no work of the user's, and nothing to undo.
    pub(super) fn choose_resource(&mut self, address: String) {
        let mut draft = (*self.draft).clone();
        draft.choices.resource = Some(address);
        (self.draft, self.chosen_field, self.pointed_at) = (Rc::new(draft), None, None);
        self.asked_why = None;
    }

    /// Always makes a new draft, since drafts are told apart by their address.
    fn set_draft(&mut self, draft: Draft) {
        (self.draft, self.is_own) = (Rc::new(draft), true);
        (self.is_playing, self.follows) = (false, false);
        (self.pointed_at, self.second_thought) = (None, None);
        self.toast.take_if(|toast| toast.offers_undo);
    }

    /// Leaves the visit on show as it is, for Back to return to, and goes on with the same case in another.
    pub(super) fn branch(&mut self, visit: String) {
        let (left_visit, left) = (std::mem::replace(&mut self.visit, visit), self.opening());
        Rc::make_mut(&mut self.left).insert(left_visit, left);
    }

    pub(super) fn open(&mut self, visit: String, opening: Opening) {
        self.branch(visit);
        self.pane = opening.draft.documents.iter().map(|document| document.pane).min().unwrap_or_default();
        self.file.clear();
        self.set_draft(opening.draft);
        (self.history, self.is_own, self.caption) = (opening.history, opening.is_own, opening.caption);
        (self.tab, self.chosen_field) = (opening.tab, opening.field);
        self.step = opening.step.map_or(StepChoice::Cause, StepChoice::Awaited);
        (self.analysis, self.failure, self.step_detail, self.field) = (None, None, None, None);
        (self.toast, self.dialog, self.follows) = (None, None, true);
        if let Some((analysis, field)) = opening.replies.as_deref()
            && let Ok(analysis) = serde_json::from_str(analysis)
        {
            self.take_analysis(self.draft.clone(), analysis);
            self.field = serde_json::from_str(field).ok();
        }
    }
}
