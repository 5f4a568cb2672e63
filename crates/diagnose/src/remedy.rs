//! What might fix a cause, in terms of the manifest. `fixes` writes it into the text and tries it.

use morphscope_cty::{Name, Path, Step, Value};
use morphscope_syntax::Span;

#[derive(Clone, Debug)]
pub struct Remedy {
    pub approach: Approach,
    /// A clause in the imperative, such as "remove the empty `spec.env`".
    pub title: String,
    /// All of these or none.
    pub edits: Vec<Edit>,
    /// What it changes in what is deployed, or what Terraform stops watching.
    pub caveat: Option<String>,
}

/// Remedies with one approach are one idea. A second fix looks for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    Compute,
    Convert,
    DeclareToken,
    Encode,
    KnownEarlier,
    Move,
    NoToken,
    Remove,
    Rename,
    Touch,
    Write,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces a literal, or adds an attribute.
    Set(Path, Value),
    /// Adds elements to the end of a list.
    Append(Path, Vec<Value>),
    /// Removes a literal.
    Remove(Path),
    /// Removes an attribute that must go, whatever expression it has.
    Drop(Path),
    Rename(Path, Name),
    /// Puts an HCL expression into a template, in the place of each [`Edit::HOLE`].
    Wrap(Path, String),
    /// Replaces a piece of text that the value at a path comes from.
    Rewrite(Path, Span, String),
    /// Removes an element of a list outside the manifest.
    Cut(Span),
    /// Adds an entry to `computed_fields`, with the defaults kept.
    Compute(Path),
    /// Takes an entry out of `computed_fields`.
    Uncompute(String),
}

impl Edit {
    pub const HOLE: &str = "\u{0}";

    /// Puts text around the expression.
    pub fn wrap(path: &Path, before: &str, after: &str) -> Edit {
        Edit::Wrap(path.clone(), format!("{before}{}{after}", Edit::HOLE))
    }

    /// The places of the manifest whose values it is meant to change.
    pub fn places(&self) -> Vec<Path> {
        match self {
            Edit::Remove(path) if matches!(path.last(), Some(Step::Index(_))) => Vec::from_iter(path.parent()),
            Edit::Set(path, _)
            | Edit::Append(path, _)
            | Edit::Remove(path)
            | Edit::Drop(path)
            | Edit::Wrap(path, _)
            | Edit::Rewrite(path, ..) => {
                vec![path.clone()]
            }
            Edit::Rename(path, name) => {
                vec![path.clone(), path.parent().unwrap_or_default().child(Step::Attr(name.clone()))]
            }
            Edit::Cut(_) | Edit::Compute(_) | Edit::Uncompute(_) => Vec::new(),
        }
    }
}

impl Remedy {
    pub fn new(approach: Approach, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Remedy {
        Remedy { approach, title: title.into(), edits: edits.into_iter().collect(), caveat: None }
    }

    /// `what` completes "remove …".
    pub fn remove(path: &Path, what: impl std::fmt::Display) -> Remedy {
        Remedy::new(Approach::Remove, format!("remove {what}"), [Edit::Remove(path.clone())])
    }

    pub fn write(path: &Path, value: Value, title: impl Into<String>) -> Remedy {
        Remedy::new(Approach::Write, title, [Edit::Set(path.clone(), value)])
    }

    pub fn but(self, caveat: impl Into<String>) -> Remedy {
        Remedy { caveat: Some(caveat.into()), ..self }
    }

    /// Passes the expression at a path through a function, such as `tostring`.
    pub fn call(path: &Path, function: &str) -> Remedy {
        let title = format!("wrap {} in `{function}()`", morphscope_trace::words::place(path));
        Remedy::new(Approach::Convert, title, [Edit::wrap(path, &format!("{function}("), ")")])
    }
}
