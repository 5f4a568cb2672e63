//! Who owns the fields of the object, and the supposition that another manager has changed one.

use serde::{Deserialize, Serialize};

use crate::Document;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShowOwners;
query!(ShowOwners, "show-owners", Vec<OwnedField>);

/// Those in conflict come first, and then those that more than one manager or another manager owns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnedField {
    pub path: String,
    pub managers: Vec<String>,
    pub is_in_conflict: bool,
}

/// Gives the documents to add, or a sentence that says why there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangeByOther {
    pub manager: String,
    pub field: String,
    pub value: String,
}
query!(ChangeByOther, "change-by-other", Result<Vec<Document>, String>);
