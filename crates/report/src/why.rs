//! Why a value is not known until apply, or a resource is replaced.

use morphscope_syntax::Span;
use serde::{Deserialize, Serialize};

use crate::finding::Fix;
use crate::scenario::Scenario;

/// The answer for one place. Its JSON form is what `morphscope why --format json` prints.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The place that is explained, such as `aws_instance.web.ami`.
    pub place: String,
    /// What the plan has there.
    pub planned: PlannedAs,
    /// That in one sentence, with code in `backticks`.
    pub headline: String,
    /// From the first cause to the place.
    pub chain: Vec<WhyLink>,
    /// Whether the inputs show every link. Otherwise a part of the chain is a guess.
    pub is_shown: bool,
    /// The edit that breaks the chain. It is verified if a replay with it has the place known and nothing else worse.
    pub fix: Option<Fix>,
    /// What to do where no edit helps, or besides one.
    pub advice: Vec<String>,
    /// What the answer rests on, a sentence each.
    pub notices: Vec<String>,
    /// What spans refer to: the given inputs in their places, then those that were split out of a pasted text.
    #[serde(skip)]
    pub scenario: Scenario,
}

/// What a plan has at a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlannedAs {
    /// `(known after apply)`, or a data source that is not read until then.
    Unknown,
    /// The resource is replaced, or the place forces that.
    Replacement,
    /// Neither.
    #[default]
    Known,
}

/// One step from a first cause towards its effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WhyLink {
    /// With code in `backticks`.
    pub sentence: String,
    /// Where the configuration has it.
    pub span: Option<Span>,
    /// The same place, as `main.tf:12`.
    pub location: Option<String>,
}
