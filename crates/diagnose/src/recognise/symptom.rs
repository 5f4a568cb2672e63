//! What kind of failure an error is, by its words.

use std::mem::{Discriminant, discriminant};

use morphscope_terraform_output::{PrintedError, TypeError};

use crate::cause::Cause;
use crate::causes::{self, REGISTRY};
use crate::recogniser::OfPhrase;
use crate::recogniser::Recogniser::*;

/// How an error other than an inconsistency fails, whatever its types and its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    Type(Discriminant<TypeError>),
    /// A cause of a manifest's, by one of these phrases.
    AtPlan(&'static Cause, &'static [&'static str]),
    AtApply(&'static Cause, &'static [&'static str]),
    OfCluster(&'static Cause),
    OfAny(&'static Cause),
}

impl Symptom {
    pub fn of(error: &PrintedError) -> Option<Symptom> {
        let of_types = error.type_error().map(|found| Symptom::Type(discriminant(&found)));
        of_types.or_else(|| by_phrase(error).map(|(symptom, _)| symptom))
    }

    /// Whether only a `kubernetes_manifest` has it.
    pub fn is_of_manifests(self) -> bool {
        !matches!(self, Symptom::OfCluster(_) | Symptom::OfAny(_))
    }

    /// The offset of the first phrase of any cause in a text.
    pub fn find_phrase(text: &str) -> Option<usize> {
        let phrases = super::recognisers().flat_map(|recogniser| match recogniser {
            InPlanError(phrases, _)
            | InApplyError(phrases, _)
            | InClusterError(phrases, _)
            | InAnyError(phrases, _) => phrases,
            _ => &[],
        });
        phrases.filter_map(|phrase| text.find(phrase)).min()
    }

    pub fn is_kind_not_installed(self) -> bool {
        matches!(self, Symptom::AtPlan(cause, _) if *cause == causes::kind_not_installed::CAUSE)
    }

    pub fn is_conflict(self) -> bool {
        matches!(self, Symptom::AtApply(cause, _) if *cause == causes::field_manager_conflict::CAUSE)
    }

    pub fn is_computed_field_invalid(self) -> bool {
        matches!(self, Symptom::AtPlan(cause, _) if *cause == causes::computed_field_invalid::CAUSE)
    }
}

pub(super) fn by_phrase(error: &PrintedError) -> Option<(Symptom, OfPhrase)> {
    let has = |phrases: &[&str]| error.check.is_none() && phrases.iter().any(|phrase| error.says(phrase));
    REGISTRY.iter().find_map(|&(cause, recognisers)| {
        recognisers.iter().find_map(|recogniser| match *recogniser {
            InPlanError(phrases, find) if has(phrases) => Some((Symptom::AtPlan(cause, phrases), find)),
            InApplyError(phrases, find) if has(phrases) => Some((Symptom::AtApply(cause, phrases), find)),
            InClusterError(phrases, find) if has(phrases) => Some((Symptom::OfCluster(cause), find)),
            InAnyError(phrases, find) if has(phrases) => Some((Symptom::OfAny(cause), find)),
            _ => None,
        })
    })
}
