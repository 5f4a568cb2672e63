//! An operator's mutating webhook, which the model cannot know: either its exact patch, or its habits.

mod habits;
mod patch;

pub use habits::Habit;
pub use patch::{Patch, PatchError};
