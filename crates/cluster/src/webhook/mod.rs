//! An operator's mutating webhook: its exact patch, its behaviours, or its row in the table of known operators.

mod addition;
mod behaviour;
mod field;
mod operator;
mod patch;

pub use addition::Addition;
pub use behaviour::WebhookBehaviour;
pub use field::Field;
pub use operator::{Installed, OperatorWebhook, SeenChange};
pub use patch::{Patch, PatchError};
