//! Every way in which the state changes.

use std::rc::Rc;

use morphscope_protocol::{Analysis, Choices, Document, Draft, Fix, Pane, Place, StepDetail};
use yew::Reducible;

use super::{Caption, Modal, Opening, State, StepChoice, Tab, Toast};
use crate::worker::Failure;

pub enum Action {
    /// Turns to the visit with this id.
    Open(String, Opening),
    Edit(Document),
    /// Adds documents, each in the place of its namesake, and shows the first.
    AddFiles(Vec<Document>),
    /// Gives the document at an index another pane or name.
    Refile(usize, Pane, String),
    Remove(usize),
    Choose(Choices),
    ApplyFix(Fix),
    SetCaption(Option<Caption>),

    ShowPane(Pane),
    ShowFile(String),
    ShowPlace(Place),
    ShowTab(Tab),
    GoToStep(usize),
    ShowAllSteps(bool),
    ShowDialog(Option<Modal>),

    Analysed(Rc<Draft>, Rc<Analysis>),
    AnalysisFailed(Rc<Draft>, Failure),
    StepLoaded(Option<Rc<StepDetail>>),

    Say(String),
    Undo,
    Dismiss,
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<State>, action: Action) -> Rc<State> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

impl State {
    fn apply(&mut self, action: Action) {
        match action {
            Action::Open(visit, opening) => self.open(visit, opening),
            Action::Edit(document) => self.edit(document),
            Action::AddFiles(documents) => self.add_files(documents),
            Action::Refile(index, pane, name) => self.refile(index, pane, &name),
            Action::Remove(index) => self.remove(index),
            Action::Choose(choices) => self.change_draft(|draft| draft.choices = choices),
            Action::ApplyFix(fix) => self.apply_fix(fix),
            Action::SetCaption(caption) => self.caption = caption,

            Action::ShowPane(pane) => (self.pane, self.reveals) = (pane, self.reveals + 1),
            Action::ShowFile(name) => (self.file, self.reveals) = (name, self.reveals + 1),
            Action::ShowPlace(place) => {
                self.pointed_at = Some(place);
                self.reveal(place);
            }
            Action::ShowTab(tab) => self.tab = tab,
            Action::GoToStep(step) => self.go_to_step(step),
            Action::ShowAllSteps(all) => self.show_all_steps = all,
            Action::ShowDialog(dialog) => self.dialog = dialog,

            Action::Analysed(draft, analysis) => self.take_analysis(draft, analysis),
            Action::AnalysisFailed(draft, failure) => self.take_failure(draft, failure),
            Action::StepLoaded(detail) => self.take_step(detail),

            Action::Say(text) => self.toast = Some(Rc::new(Toast { text, undo: None })),
            Action::Undo => self.undo(),
            Action::Dismiss => self.toast = None,
        }
    }

    /// Always makes a new draft, since drafts are told apart by their address.
    fn change_draft(&mut self, change: impl FnOnce(&mut Draft)) {
        let mut draft = (*self.draft).clone();
        change(&mut draft);
        self.draft = Rc::new(draft);
        (self.is_own, self.has_derived) = (true, false);
        self.pointed_at = None;
    }

    /// Call this before the change that it announces.
    fn offer_undo(&mut self, text: String) {
        self.toast = Some(Rc::new(Toast { text, undo: Some(self.opening()) }));
    }

    fn undo(&mut self) {
        if let Some(opening) = self.toast.take().and_then(|toast| toast.undo.clone()) {
            self.restore(Opening { is_own: true, ..opening });
        }
    }

    fn open(&mut self, visit: String, opening: Opening) {
        let (old_visit, old_opening) = (std::mem::replace(&mut self.visit, visit), self.opening());
        Rc::make_mut(&mut self.left).insert(old_visit, old_opening);
        (self.toast, self.dialog) = (None, None);
        self.restore(opening);
    }

    fn restore(&mut self, opening: Opening) {
        self.pane = opening.draft.documents.iter().map(|document| document.pane).min().unwrap_or_default();
        self.file.clear();
        self.caption = opening.caption;
        self.tab = opening.tab;
        self.step = opening.step.map_or(StepChoice::Cause, StepChoice::Awaited);
        (self.step_detail, self.follow_step) = (None, true);
        self.change_draft(|draft| *draft = opening.draft);
        self.is_own = opening.is_own;
    }

    fn edit(&mut self, document: Document) {
        // Undo would now throw this edit away.
        self.toast.take_if(|toast| toast.undo.is_some());
        self.follow_step = false;
        self.change_draft(|draft| draft.put(document));
    }

    fn add_files(&mut self, documents: Vec<Document>) {
        let Some(first) = documents.first() else { return };
        let has_text =
            |new: &&Document| self.draft.in_pane(new.pane).any(|old| old.name == new.name && !old.is_blank());
        if let Some(replaced) = documents.iter().find(has_text) {
            self.offer_undo(format!("Replaced `{}`.", replaced.name));
        }
        (self.pane, self.file) = (first.pane, first.name.clone());
        self.change_draft(|draft| documents.into_iter().for_each(|document| draft.put(document)));
    }

    fn refile(&mut self, index: usize, pane: Pane, name: &str) {
        if index >= self.draft.documents.len() {
            return;
        }
        let mut draft = (*self.draft).clone();
        let document = draft.documents.remove(index);
        draft.documents.retain(|other| other.pane != pane || other.name != name || !other.is_blank());
        (self.pane, self.file) = (pane, draft.free_name(pane, name));
        draft
            .documents
            .insert(index.min(draft.documents.len()), Document { pane, name: self.file.clone(), ..document });
        self.change_draft(|old| *old = draft);
    }

    fn remove(&mut self, index: usize) {
        let Some(document) = self.draft.documents.get(index) else { return };
        if !document.is_blank() {
            self.offer_undo(format!("Removed `{}`.", document.name));
        }
        self.change_draft(|draft| drop(draft.documents.remove(index)));
    }

    fn apply_fix(&mut self, fix: Fix) {
        let undo = Some(self.opening());
        let documents = fix.files.into_iter().map(|(name, text)| Document::new(Pane::Manifest, name, text));
        self.add_files(documents.collect());
        (self.step, self.caption) = (StepChoice::Cause, None);
        self.toast = Some(Rc::new(Toast { text: format!("Applied: {}.", fix.title), undo }));
    }

    fn go_to_step(&mut self, step: usize) {
        self.tab = Tab::Steps;
        self.step = StepChoice::Picked(step);
        self.pointed_at = None;
        self.follow_step = true;
        if self.step_detail.as_ref().is_some_and(|detail| detail.step.index == step) {
            self.take_step(self.step_detail.clone());
        }
    }

    fn reveal(&mut self, place: Place) {
        if let Some(document) = self.document_at(place) {
            (self.pane, self.file) = (document.pane, document.name.clone());
            self.reveals += 1;
        }
    }

    fn take_analysis(&mut self, draft: Rc<Draft>, analysis: Rc<Analysis>) {
        // A reply can cross with an edit.
        if !Rc::ptr_eq(&draft, &self.draft) {
            return;
        }
        let same_step = analysis.resource.as_ref().and_then(|resource| resource.same_step);
        self.step = match self.step {
            StepChoice::Awaited(step) => StepChoice::Picked(step),
            StepChoice::Picked(_) if !Rc::ptr_eq(&draft, &self.analysed) => {
                same_step.map_or(StepChoice::Cause, StepChoice::Picked)
            }
            unchanged => unchanged,
        };
        (self.analysed, self.analysis, self.failure) = (draft, Some(analysis.clone()), None);
        if !analysis.derived.is_empty() && !self.has_derived {
            let was_own = self.is_own;
            self.change_draft(|draft| analysis.derived.iter().for_each(|document| draft.put(document.clone())));
            (self.is_own, self.has_derived) = (was_own, true);
        }
        if self.current_step().is_none() {
            self.step_detail = None;
        }
    }

    fn take_failure(&mut self, draft: Rc<Draft>, failure: Failure) {
        // When only the thorough analysis failed, the quick one still holds.
        if !Rc::ptr_eq(&draft, &self.analysed) {
            (self.analysis, self.step_detail) = (None, None);
        }
        (self.analysed, self.failure) = (draft, Some(failure));
    }

    fn take_step(&mut self, detail: Option<Rc<StepDetail>>) {
        self.step_detail = detail;
        if std::mem::take(&mut self.follow_step) {
            // Whoever is reading the schema is left there for as long as the steps have lines in it.
            let places = self.highlights();
            let is_on_show = |place: &&Place| self.document_at(**place).is_some_and(|file| file.pane == self.pane);
            if let Some(&place) = places.iter().find(is_on_show).or(places.first()) {
                self.reveal(place);
            }
        }
    }
}
