//! One step of the trace.

use serde::{Deserialize, Serialize};

use crate::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Effect {
    Kept,
    Changed,
    Warning,
    Failure,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShowStep(pub usize);
query!(ShowStep, "step", Option<StepDetail>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepDetail {
    pub step: Step,
    /// Where the value and its schema were written.
    pub source: Option<Place>,
    pub schema: Option<Place>,
    /// Whether it has values or types to draw as [`TreeId::Step`](crate::TreeId::Step).
    pub has_tree: bool,
    /// The steps that matter to the same field, this one among them, in order.
    pub history: Vec<Step>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub index: usize,
    /// The title of its stage.
    pub stage: String,
    pub rule: String,
    /// Empty for the whole object.
    pub path: String,
    pub sentence: String,
    pub effect: Effect,
}
