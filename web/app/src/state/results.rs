//! Taking in what the worker says about the draft.

use std::rc::Rc;

use morphscope_protocol::{Analysis, Draft, Pane};

use super::{State, StepChoice};
use crate::worker::Failure;

impl State {
    pub(super) fn take_analysis(&mut self, draft: Rc<Draft>, analysis: Rc<Analysis>) {
        // A reply can cross with an edit.
        if !Rc::ptr_eq(&draft, &self.draft) {
            return;
        }
        let resource = analysis.resource.as_ref();
        self.step = match self.step {
            StepChoice::Awaited(step) => StepChoice::Picked(step),
            StepChoice::Picked(_) if !Rc::ptr_eq(&draft, &self.analysed) => {
                resource.and_then(|resource| resource.same_step).map_or(StepChoice::Cause, StepChoice::Picked)
            }
            unchanged => unchanged,
        };
        // A new fault in the same resource is more news than the field that was chosen before it.
        if let Some((old, new)) = self.resource().zip(resource)
            && old.address == new.address
            && new.field_at_fault.is_some()
            && old.field_at_fault != new.field_at_fault
        {
            self.chosen_field = None;
        }
        let is_first = self.analysis.is_none();
        (self.analysed, self.analysis, self.failure) = (draft, Some(analysis), None);
        if is_first && self.follows && self.pane == Pane::Error && self.has_text_in(Pane::Manifest) {
            self.pane = Pane::Manifest;
        }
        if self.current_step().is_none() {
            self.step_detail = None;
        }
        if self.resource().is_none_or(|resource| !resource.has_fields) {
            self.field = None;
            self.follow_highlight();
        }
    }

    pub(super) fn take_failure(&mut self, draft: Rc<Draft>, failure: Failure) {
        if !Rc::ptr_eq(&draft, &self.draft) {
            return;
        }
        // When only the thorough analysis failed, the quick one still holds.
        if !Rc::ptr_eq(&draft, &self.analysed) {
            (self.analysis, self.step_detail, self.field) = (None, None, None);
        }
        (self.analysed, self.failure) = (draft, Some(failure));
    }
}
