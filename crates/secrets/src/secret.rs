//! What is told of a secret, and which secrets to keep.

#![warn(missing_docs)]

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// Why a value counts as a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Secrecy {
    /// It is in the `data` or `stringData` of a Secret.
    SecretData,
    /// A plan, a state or the configuration marks it sensitive.
    Sensitive,
    /// Its name or its shape is that of a credential.
    Credential,
}

impl Secrecy {
    /// A few words for a list.
    pub fn description(self) -> &'static str {
        match self {
            Secrecy::SecretData => "Secret data",
            Secrecy::Sensitive => "marked sensitive",
            Secrecy::Credential => "looks like a credential",
        }
    }
}

/// A secret in a scenario. It does not hold the value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Secret {
    /// What stands in for it. This is also its name in [`Keep::Only`].
    pub placeholder: String,
    /// Why it counts as a secret.
    pub reason: Secrecy,
    /// The key under which it was found, or what it looks like.
    pub name: String,
    /// The names of the inputs in which it occurs.
    pub inputs: Vec<String>,
    /// In all inputs together.
    pub occurrences: usize,
    /// It was left as it is, by request.
    pub kept: bool,
    /// Replacing it changes the verdict.
    pub decides: bool,
}

/// The secrets to leave as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keep {
    /// Every secret is replaced.
    #[default]
    None,
    /// By their placeholders.
    Only(BTreeSet<String>),
    /// No secret is replaced.
    All,
}

impl Keep {
    pub(crate) fn keeps(&self, secret: &Secret) -> bool {
        match self {
            Keep::None => false,
            Keep::Only(placeholders) => placeholders.contains(&secret.placeholder),
            Keep::All => true,
        }
    }
}

impl Secret {
    pub(crate) fn new(placeholder: &str, found: &Found) -> Secret {
        let (placeholder, reason, name) = (placeholder.to_owned(), found.secrecy, found.name.clone());
        Secret { placeholder, reason, name, inputs: Vec::new(), occurrences: 0, kept: false, decides: false }
    }
}

pub(crate) struct Found {
    pub value: String,
    pub secrecy: Secrecy,
    pub name: String,
    /// It gets to its secret place through a reference, by which it may get to other places too.
    pub is_referred_to: bool,
}

impl Found {
    pub(crate) fn new(value: &str, secrecy: Secrecy, name: &str) -> Found {
        Found { value: value.to_owned(), secrecy, name: name.to_owned(), is_referred_to: false }
    }
}
