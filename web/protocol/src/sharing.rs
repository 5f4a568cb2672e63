//! What is made of a draft for others, or for later: links, files, replies and reproductions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Document, Draft, InLesson};

/// The draft as it may be stored: whole, but without its secrets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keep(pub Option<InLesson>);
query!(Keep, "keep", Kept, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    /// A scenario file.
    pub file: String,
    pub title: String,
    pub had_secrets: bool,
}

/// The same as the fragment of a link, by which an embedded page hands its draft over to a whole one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandOver(pub Option<InLesson>);
query!(HandOver, "hand-over", String);

/// Reads a link or a scenario file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadSnapshot(pub String);
query!(ReadSnapshot, "read-snapshot", Result<Snapshot, String>);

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
query!(Share, "share", Sharing, SLOW);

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
query!(WriteReply, "reply", Replies, SLOW);

/// Markdown, without the draft's secrets.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replies {
    pub comment: String,
    /// For the provider's own tracker, where it is at fault.
    pub bug_report: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minimise;
query!(Minimise, "minimise", Result<Minimised, String>, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minimised {
    pub draft: Draft,
    pub bytes_before: usize,
    pub bytes_after: usize,
    pub notices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export;
query!(Export, "export", Result<Exported, String>, SLOW);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exported {
    pub name: String,
    /// Each name, with its text.
    pub files: Vec<(String, String)>,
    pub zip: Vec<u8>,
    pub notices: Vec<String>,
}
