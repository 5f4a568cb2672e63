//! What is made of a draft for others, or for later: links, files, replies and reproductions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Document, Draft, Query};

/// The draft as it may be stored: whole, but without its secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keep;

impl Query for Keep {
    const NAME: &'static str = "keep";
    const SLOW: bool = true;
    type Reply = Kept;
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    /// A scenario file.
    pub file: String,
    pub title: String,
    pub had_secrets: bool,
}

/// Reads a link or a scenario file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadSnapshot(pub String);

impl Query for ReadSnapshot {
    const NAME: &'static str = "read-snapshot";
    type Reply = Result<Snapshot, String>;
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub draft: Draft,
    pub step: Option<usize>,
    pub field: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// The address of this site.
    pub base: String,
    pub step: Option<usize>,
    pub field: Option<String>,
    /// The secrets to leave in, by their placeholders.
    pub revealed: BTreeSet<String>,
}

impl Query for Share {
    const NAME: &'static str = "share";
    const SLOW: bool = true;
    type Reply = Sharing;
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sharing {
    /// The link, or its length if that is too great to pass on.
    pub link: Result<String, usize>,
    pub file: String,
    pub contents: Vec<Shrunk>,
    pub secrets: Vec<Secret>,
    pub same_verdict: bool,
}

/// A document that has been made from one of the draft's.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shrunk {
    pub document: Document,
    pub original_bytes: usize,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    pub placeholder: String,
    /// Why it was taken for one, and where it stands.
    pub description: String,
    /// Replacing it changes the verdict.
    pub decides: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WriteReply {
    /// The address of this site, if the reply is to have a link.
    pub base: Option<String>,
}

impl Query for WriteReply {
    const NAME: &'static str = "reply";
    const SLOW: bool = true;
    type Reply = Replies;
}

/// Markdown, without the draft's secrets.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replies {
    pub comment: String,
    /// For the provider's own tracker, where it is at fault.
    pub bug_report: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minimise;

impl Query for Minimise {
    const NAME: &'static str = "minimise";
    const SLOW: bool = true;
    type Reply = Result<Minimised, String>;
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minimised {
    pub draft: Draft,
    pub bytes_before: usize,
    pub bytes_after: usize,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export;

impl Query for Export {
    const NAME: &'static str = "export";
    const SLOW: bool = true;
    type Reply = Result<Exported, String>;
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exported {
    pub name: String,
    /// Each name, with its text.
    pub files: Vec<(String, String)>,
    pub zip: Vec<u8>,
    pub notices: Vec<String>,
}
