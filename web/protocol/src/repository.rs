//! A dropped folder that holds several modules.

use serde::{Deserialize, Serialize};

use crate::{Document, Verdict};

/// A root module, with all that it reads.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RootModule {
    /// From the dropped folder, which is `.`.
    pub folder: String,
    pub documents: Vec<Document>,
}

/// The verdict on the draft as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SumUp;
query!(SumUp, "sum-up", ModuleVerdict, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModuleVerdict {
    /// The worst. `None` if there is nothing to check.
    pub verdict: Option<Verdict>,
    pub sentence: String,
}
