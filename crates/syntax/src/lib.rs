//! Source text, places in it, and the YAML and JSON documents that it holds.
//!
//! An input passes through three layers. [`decode`] turns a file's bytes into text. [`Tidy`] sees past what
//! editors, shells and web pages add to a text. [`parse_yaml`] and [`parse_json`] build a tree of [`Node`]s.
//! [`read_documents`] joins the last two for anything that a person pastes; the parsers alone are for text that
//! a program would read strictly, such as the argument of `yamldecode`.

mod builder;
mod decode;
mod diff;
mod file_name;
mod issue;
mod json;
pub mod limits;
mod members;
mod node;
mod problem;
mod read;
mod resolve;
mod shell;
mod sniff;
mod source;
mod survey;
mod tidy;
pub mod time;
mod write;
mod yaml;

pub use decode::{DecodeError, Encoding, decode};
pub use diff::unified_diff;
pub use file_name::{is_configuration_name, is_json_name, is_native_name};
pub use issue::{exported_issue, issue_command};
pub use json::parse_json;
pub use members::{Collection, Member};
pub use node::{Content, Entry, Node, Style};
pub use problem::Problem;
pub use read::{read_document, read_documents};
pub use resolve::Resolved;
pub use shell::shell_word;
pub use sniff::{InputKind, sniff};
pub use source::{Source, SourceId, Span, last_line, same_text};
pub use survey::survey_json;
pub use tidy::Tidy;
pub use yaml::parse_yaml;
