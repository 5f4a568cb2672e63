//! Every way in which the state changes.

use std::rc::Rc;

use morphscope_protocol::{Analysis, Change, Draft, Field, Pane, Place, RootModule, StepDetail};
use yew::Reducible;

use super::{Caption, ListedModule, Modal, Opening, Region, SecondThought, State, Tab, Toast};
use crate::worker::Failure;

pub enum Action {
    /// Turns to the visit with this id.
    Open(String, Opening),
    /// Goes on with the same case in the visit with this id.
    Branch(String),
    Change(Change),
    Undo,
    Redo,
    ChooseResource(String),
    SetCaption(Option<Caption>),
    Offer(SecondThought),

    ShowPane(Pane),
    ShowFile(String),
    ShowPlace(Place),
    ShowTab(Tab),
    ShowField(String),
    AskWhy(String),
    /// The editor's cursor is on the field at this path, in the resource at this address.
    PointAtField {
        address: String,
        path: String,
    },
    /// The user has reached for the editor, which must now stay where it is.
    EnterEditor,
    BringOnScreen(Region),
    GoToStep(usize),
    Play(bool),
    ShowAllSteps(bool),
    HideTypes(bool),
    ShowDialog(Option<Modal>),
    ListModules(Vec<RootModule>),

    Analysed(Rc<Draft>, Rc<Analysis>),
    AnalysisFailed(Rc<Draft>, Failure),
    StepLoaded(Option<Rc<StepDetail>>),
    FieldLoaded(Option<Rc<Field>>),

    Say(String),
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
            Action::Branch(visit) => self.branch(visit),
            Action::Change(change) => self.change(change),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::ChooseResource(address) => {
                self.choose_resource(address);
                self.follows = true;
            }
            Action::SetCaption(caption) => self.caption = caption,
            Action::Offer(second_thought) => self.second_thought = Some(Rc::new(second_thought)),

            Action::ShowPane(pane) => (self.pane, self.reveals, self.follows) = (pane, self.reveals + 1, false),
            Action::ShowFile(name) => (self.file, self.reveals, self.follows) = (name, self.reveals + 1, false),
            Action::ShowPlace(place) => {
                (self.pointed_at, self.follows) = (Some(place), false);
                self.reveal(place);
            }
            Action::ShowTab(tab) => self.show_tab(tab),
            Action::AskWhy(place) => self.ask_why(place),
            Action::ShowField(path) => self.show_field(path),
            Action::PointAtField { address, path } => self.point_at_field(address, path),
            Action::EnterEditor => (self.is_playing, self.follows) = (false, false),
            Action::BringOnScreen(region) => self.bring_on_screen(region),
            Action::GoToStep(step) => self.go_to_step(step),
            Action::Play(is_playing) => self.is_playing = is_playing,
            Action::ShowAllSteps(all) => self.show_all_steps = all,
            Action::HideTypes(hides) => self.hides_types = hides,
            Action::ShowDialog(dialog) => self.dialog = dialog,
            Action::ListModules(modules) => {
                let listed = |RootModule { folder, documents }| ListedModule {
                    folder,
                    draft: Rc::new(Draft { documents, ..Draft::default() }),
                    verdict: Default::default(),
                };
                (self.modules, self.dialog) =
                    (Rc::new(modules.into_iter().map(listed).collect()), Some(Modal::Modules));
            }

            Action::Analysed(draft, analysis) => self.take_analysis(draft, analysis),
            Action::AnalysisFailed(draft, failure) => self.take_failure(draft, failure),
            Action::StepLoaded(detail) => {
                self.step_detail = detail;
                self.follow_highlight();
            }
            Action::FieldLoaded(field) => {
                self.field = field;
                self.follow_highlight();
            }

            Action::Say(text) => self.toast = Some(Rc::new(Toast { text, offers_undo: false })),
            Action::Dismiss => self.toast = None,
        }
    }
}
