//! Why a value is known after apply, or a resource is replaced.

use serde::{Deserialize, Serialize};

use crate::{Fix, Place};

/// The places of the whole plan that there is an answer for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListUnknowns;
query!(ListUnknowns, "list-unknowns", Vec<String>, SLOW);

/// Gives the answer for an address with a path, or a sentence that says why there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AskWhy(pub String);
query!(AskWhy, "ask-why", Result<Why, String>, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    pub headline: String,
    /// From the first cause on.
    pub chain: Vec<(String, Option<Place>)>,
    pub fix: Option<Fix>,
    pub advice: Vec<String>,
    pub notices: Vec<String>,
}
