//! An operator's mutating webhook, which the model cannot know: either its exact patch, or its behaviours.

mod behaviour;
mod patch;

pub use behaviour::WebhookBehaviour;
pub use patch::{Patch, PatchError};
