//! One decision of one stage.

#![warn(missing_docs)]

use std::fmt::Debug;
use std::sync::Arc;

use morphscope_cty::{Path, Type, Value};
use morphscope_syntax::Span;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Rule, Stage};

/// How much a decision matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Routine: the value passed as it was.
    Kept,
    /// The value or its type changed, as it should.
    Changed,
    /// Not an error yet, but a surprise or a loss.
    Warning,
    /// The run fails here.
    Failure,
}

/// A tree that is unfolded on demand. Schemas are shown this way, since they can be huge or recursive.
pub trait Outline: Debug + Send + Sync {
    /// This node in a few words.
    fn summary(&self) -> String;
    /// The nodes directly inside it, by name.
    fn children(&self) -> Vec<(String, Arc<dyn Outline>)>;
}

/// What stood at a path before or after a decision. Shared with the run, not copied.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A Terraform value.
    Value(Value),
    /// A Terraform type.
    Type(Type),
    /// A part of a CRD or of an OpenAPI document.
    Schema(Arc<dyn Outline>),
}

impl From<Value> for Subject {
    fn from(value: Value) -> Subject {
        Subject::Value(value)
    }
}

impl From<&Value> for Subject {
    fn from(value: &Value) -> Subject {
        Subject::Value(value.clone())
    }
}

impl From<Type> for Subject {
    fn from(ty: Type) -> Subject {
        Subject::Type(ty)
    }
}

impl From<&Type> for Subject {
    fn from(ty: &Type) -> Subject {
        Subject::Type(ty.clone())
    }
}

impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self {
            Subject::Value(value) => {
                map.serialize_entry("value", &value.to_json())?;
                map.serialize_entry("unknown", &value.unknown_mask())?;
                map.serialize_entry("type", &value.ty().to_json())?;
            }
            Subject::Type(ty) => map.serialize_entry("type", &ty.to_json())?,
            Subject::Schema(schema) => map.serialize_entry("schema", &schema.summary())?,
        }
        map.end()
    }
}

/// One decision of one stage: a step of the trace.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Where in the run it was decided.
    pub stage: Stage,
    /// A stable kebab-case id of the rule that was applied.
    pub rule: &'static str,
    /// That rule, for the stages that follow.
    #[doc(hidden)]
    #[serde(skip)]
    pub applied: Rule,
    /// The place in the object. In a type, index 0 stands for every element and key `*` for every key.
    pub path: Path,
    /// What happened and why, in plain words. Code is set in `backticks`.
    pub sentence: String,
    /// How much it matters.
    pub effect: Effect,
    /// What the rule was given.
    pub before: Option<Subject>,
    /// What the rule made of that.
    pub after: Option<Subject>,
    /// Where the value was written.
    pub source: Option<Span>,
    /// Where its schema was written.
    pub schema: Option<Span>,
}

impl Event {
    /// An event whose effect is [`Effect::Changed`].
    pub fn new(stage: Stage, applied: Rule, path: Path, sentence: impl Into<String>) -> Event {
        let (sentence, effect) = (sentence.into(), Effect::Changed);
        Event {
            stage,
            rule: applied.id(),
            applied,
            path,
            sentence,
            effect,
            before: None,
            after: None,
            source: None,
            schema: None,
        }
    }

    /// With this sentence.
    #[must_use]
    pub fn says(self, sentence: impl Into<String>) -> Event {
        Event { sentence: sentence.into(), ..self }
    }

    /// With this effect.
    #[must_use]
    pub fn effect(self, effect: Effect) -> Event {
        Event { effect, ..self }
    }

    /// With what the rule was given.
    #[must_use]
    pub fn before(self, subject: impl Into<Subject>) -> Event {
        Event { before: Some(subject.into()), ..self }
    }

    /// With what the rule made.
    #[must_use]
    pub fn after(self, subject: impl Into<Subject>) -> Event {
        Event { after: Some(subject.into()), ..self }
    }

    /// With the place of the value.
    #[must_use]
    pub fn source(self, span: impl Into<Option<Span>>) -> Event {
        Event { source: span.into(), ..self }
    }

    /// With the place of the schema.
    #[must_use]
    pub fn schema(self, span: impl Into<Option<Span>>) -> Event {
        Event { schema: span.into(), ..self }
    }
}
