//! Which view is open under the verdict, and what it has the editor highlight.

use std::rc::Rc;

use morphscope_protocol::{Place, Resource};

use super::State;

/// The views under the verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Field,
    Steps,
    Findings,
    PlanAndResult,
    Why,
    Cluster,
    Releases,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepChoice {
    /// Whichever step best explains the verdict.
    #[default]
    Cause,
    /// An index into the trace of a draft that has yet to be analysed.
    Awaited(usize),
    /// An index into the current trace. It follows its step through edits.
    Picked(usize),
}

/// A part of the page that can be scrolled to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    View,
    Fix,
    Editor,
}

impl Tab {
    pub const ALL: [Tab; 7] =
        [Tab::Field, Tab::Steps, Tab::Findings, Tab::PlanAndResult, Tab::Why, Tab::Cluster, Tab::Releases];

    pub fn has_content(self, resource: &Resource) -> bool {
        match self {
            Tab::Field => resource.has_fields,
            Tab::Steps => !resource.steps.is_empty(),
            Tab::Findings => true,
            Tab::PlanAndResult => resource.has_plan || !resource.differences.is_empty(),
            Tab::Cluster => resource.request_id.is_some(),
            Tab::Why => resource.has_unknowns,
            Tab::Releases => resource.has_releases,
        }
    }
}

impl State {
    /// The chosen view, or the first that has anything to show of this resource.
    pub fn view(&self) -> Option<Tab> {
        let resource = self.resource()?;
        let is_asked = self.tab == Tab::Why && self.asked_why.is_some();
        std::iter::once(self.tab).chain(Tab::ALL).find(|tab| is_asked || tab.has_content(resource))
    }

    /// The index of the step that the stepper is at.
    pub fn current_step(&self) -> Option<usize> {
        let resource = self.resource()?;
        let last = resource.steps.len().checked_sub(1)?;
        Some(match self.step {
            StepChoice::Picked(step) | StepChoice::Awaited(step) => step.min(last),
            StepChoice::Cause => resource.cause_step.or(resource.failure_step).unwrap_or(last),
        })
    }

    /// The text to highlight in the editor: the step's beside the stepper, and the field's beside any other view.
    /// Without either, the cause's.
    pub fn highlights(&self) -> Vec<Place> {
        match (self.pointed_at, self.view()) {
            (Some(place), _) => vec![place],
            (None, Some(Tab::Steps)) => {
                self.step_detail.iter().flat_map(|step| [step.source, step.schema]).flatten().collect()
            }
            (None, _) => match (&self.field, self.resource()) {
                (Some(field), _) => field.places.clone(),
                (None, Some(resource)) if !resource.has_fields => {
                    Vec::from_iter(resource.findings.first().and_then(|it| it.place))
                }
                _ => Vec::new(),
            },
        }
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        if [self.tab, tab].contains(&Tab::Steps) && self.tab != tab {
            (self.pointed_at, self.follows, self.is_playing) = (None, true, false);
        }
        self.tab = tab;
    }

    pub(super) fn go_to_step(&mut self, step: usize) {
        if self.view() != Some(Tab::Steps) {
            self.step_detail = None;
        }
        (self.tab, self.step) = (Tab::Steps, StepChoice::Picked(step));
        (self.pointed_at, self.follows) = (None, true);
        if self.step_detail.as_ref().is_some_and(|detail| detail.step.index == step) {
            self.follow_highlight();
        }
    }

    pub(super) fn show_field(&mut self, path: String) {
        self.show_tab(Tab::Field);
        (self.pointed_at, self.follows) = (None, true);
        if self.chosen_field.replace(path.clone()) == Some(path) {
            self.follow_highlight();
        }
        self.bring_on_screen(Region::View);
    }

    pub(super) fn ask_why(&mut self, place: String) {
        self.show_tab(Tab::Why);
        self.asked_why = Some(place);
        self.bring_on_screen(Region::View);
    }

    /// The cursor chooses a field and moves nothing, since the user may be about to type.
    pub(super) fn point_at_field(&mut self, address: String, path: String) {
        if self.resource().is_some_and(|resource| resource.address != address) {
            self.choose_resource(address);
        }
        (self.chosen_field, self.pointed_at, self.follows) = (Some(path), None, false);
    }

    pub(super) fn bring_on_screen(&mut self, region: Region) {
        self.wanted_on_screen = Some(Rc::new(region));
    }

    pub(super) fn reveal(&mut self, place: Place) {
        if let Some(document) = self.document_at(place) {
            (self.pane, self.file) = document.id();
            self.reveals += 1;
        }
    }

    /// Whoever is reading the schema is left there for as long as the highlights have lines in it.
    pub(super) fn follow_highlight(&mut self) {
        if std::mem::take(&mut self.follows) {
            let places = self.highlights();
            let is_on_show = |place: &&Place| self.document_at(**place).is_some_and(|file| file.pane == self.pane);
            if let Some(&place) = places.iter().find(is_on_show).or(places.first()) {
                self.reveal(place);
            }
        }
    }
}
