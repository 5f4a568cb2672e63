//! A minor release of Kubernetes, and which built-in kinds and fields it has.

use std::fmt;
use std::ops::RangeInclusive;

use crate::openapi::Document;
use crate::{KindName, built_in};

/// Kinds and fields that exist, and that we have no schema for. The file says where it is from.
const UNRECORDED: &str = include_str!("../data/unrecorded.txt");

/// Such as 1.29. Any can be named; one outside the [modelled](Kubernetes::modelled) ones has the nearest's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kubernetes(u32);

impl Default for Kubernetes {
    /// The newest that was recorded.
    fn default() -> Kubernetes {
        Kubernetes(built_in::recorded()[built_in::recorded().len() - 1])
    }
}

impl Kubernetes {
    /// Reads `1.29`, and a server's own spelling such as `v1.29.4-eks-036c24b`.
    pub fn parse(text: &str) -> Option<Kubernetes> {
        let minor = text.trim().trim_start_matches('v').strip_prefix("1.")?.split(['.', '-', '+']).next()?;
        minor.parse().ok().map(Kubernetes)
    }

    pub fn minor(self) -> u32 {
        self.0
    }

    pub fn oldest() -> Kubernetes {
        Kubernetes(built_in::recorded()[0])
    }

    /// Oldest first.
    pub fn modelled() -> impl DoubleEndedIterator<Item = Kubernetes> {
        (Kubernetes::oldest().0..=Kubernetes::default().0).map(Kubernetes)
    }

    pub fn nearest_modelled(self) -> Kubernetes {
        self.clamp(Kubernetes::oldest(), Kubernetes::default())
    }

    pub fn is_recorded(self) -> bool {
        built_in::recorded().contains(&self.0)
    }

    /// Whether it may have kinds and fields that we have never heard of.
    pub fn is_unheard_of(self) -> bool {
        self < Kubernetes::oldest() || unrecorded("through").any(|words| number(words[0]) < self.0)
    }

    /// The modelled releases that serve a built-in kind by default.
    pub fn serving(name: &KindName) -> Option<RangeInclusive<Kubernetes>> {
        built_in::row(name).map(|(_, served)| Kubernetes(*served.start())..=Kubernetes(*served.end()))
    }

    /// The releases that can serve a kind which no recorded one did: it is off by default there, or they are newer.
    pub fn maybe_serving(name: &KindName) -> Option<RangeInclusive<Kubernetes>> {
        let words = unrecorded("kind").find(|words| words[..2] == [&name.api_version, &name.kind])?;
        Some(Kubernetes(number(words[2]))..=Kubernetes(number(words[3])))
    }

    /// The first release after the recorded ones that has this field of a definition.
    pub fn adding(definition: &str, field: &str) -> Option<Kubernetes> {
        unrecorded("field").find(|words| words[..2] == [definition, field]).map(|words| Kubernetes(number(words[2])))
    }

    /// Whether a definition has this field here.
    pub fn has_field(self, definition: &str, field: &str) -> bool {
        let schema = self.document().definitions.tree(definition).ok().flatten();
        schema.is_some_and(|schema| schema.property(field).is_some())
    }

    pub(crate) fn document(self) -> &'static Document {
        built_in::document(self.nearest_modelled().0)
    }
}

impl fmt::Display for Kubernetes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

/// The words of the records with this tag.
fn unrecorded(tag: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    UNRECORDED.lines().filter_map(move |line| Some(line.strip_prefix(tag)?.split_whitespace().collect()))
}

fn number(word: &str) -> u32 {
    word.parse().unwrap_or_default()
}
