//! A plan or a state, whichever a text is.

use std::sync::Arc;

use morphscope_syntax::{InputKind, Problem, Source, read_document};

use super::{Plan, State};

/// What a plan is compared with.
#[derive(Clone)]
pub enum PlanOrState {
    Plan(Arc<Plan>),
    State(Arc<State>),
}

impl PlanOrState {
    pub fn read(source: &Source) -> Result<PlanOrState, Problem> {
        let document = read_document(source).ok();
        match document.as_ref().map(|document| (document, InputKind::of_document(document))) {
            Some((document, Some(InputKind::State))) => {
                State::from_document(document).map(Arc::new).map(PlanOrState::State)
            }
            Some((document, Some(InputKind::Plan))) => {
                Plan::from_document(document).map(Arc::new).map(PlanOrState::Plan)
            }
            // The plan's reader knows best how to say what else this is.
            _ => Plan::read(source).map(Arc::new).map(PlanOrState::Plan),
        }
    }
}
