//! The field view, and the types in the editor.

use serde::{Deserialize, Serialize};

use crate::{Effect, Place, Position};

/// The field at this path. Without a path, or if there is no such field, the one that the verdict is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShowField(pub Option<String>);
query!(ShowField, "field", Option<Field>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub path: String,
    /// The paths of the fields around it, the outermost first, and of those directly inside it.
    pub parents: Vec<String>,
    pub members: Vec<String>,
    pub rows: Vec<FieldRow>,
    /// Where it is written, and where its schema is.
    pub places: Vec<Place>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldRow {
    pub title: String,
    pub ty: Option<String>,
    pub value: Option<String>,
    /// What stands in their place, such as "absent".
    pub blank: Option<String>,
    pub rule: Option<String>,
    pub reason: Option<String>,
    pub place: Option<Place>,
    pub step: Option<usize>,
    pub goes_wrong: Option<Effect>,
    /// What to ask about, where the plan has an unknown here or this forces a replacement.
    pub why: Option<String>,
}

/// The paths of some fields that hold all of these words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindFields(pub String);
query!(FindFields, "find-fields", Vec<String>);

/// The fields that are written in the document with this index, of every resource. The innermost come last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShowTypes(pub usize);
query!(ShowTypes, "types", Vec<TypedText>);

/// As `TypedText` in `web/glue/types.ts`.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypedText {
    pub address: String,
    pub path: String,
    /// Its key and its value.
    pub from: Position,
    pub to: Position,
    /// Where its type is shown.
    pub hint: Option<Position>,
    pub ty: Option<String>,
    pub reason: String,
}
