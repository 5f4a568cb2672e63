//! The way from a value's root to one of its members.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Name, hcl_quote};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    /// An object's attribute.
    Attr(Name),
    /// A map's key.
    Key(Name),
    /// A position in a list, a tuple or a set.
    Index(usize),
}

/// Displays and serialises as HCL would write it: `spec.ports[0]`, `metadata.labels["app"]`. The root is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(Vec<Step>);

impl Step {
    /// The attribute's name or the map's key.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Step::Attr(name) | Step::Key(name) => Some(name),
            Step::Index(_) => None,
        }
    }
}

impl Path {
    pub const fn root() -> Path {
        Path(Vec::new())
    }

    /// A path of attributes only.
    pub fn attrs<'a>(names: impl IntoIterator<Item = &'a str>) -> Path {
        names.into_iter().map(|name| Step::Attr(name.into())).collect()
    }

    #[must_use]
    pub fn child(&self, step: Step) -> Path {
        self.0.iter().cloned().chain([step]).collect()
    }

    pub fn parent(&self) -> Option<Path> {
        self.0.split_last().map(|(_, parent)| Path(parent.to_vec()))
    }

    pub fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.0.pop()
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn last(&self) -> Option<&Step> {
        self.0.last()
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn starts_with(&self, prefix: &Path) -> bool {
        self.0.starts_with(&prefix.0)
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Path {
        Path(steps.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Attr(name) if position == 0 => write!(f, "{name}")?,
                Step::Attr(name) => write!(f, ".{name}")?,
                Step::Key(key) => write!(f, "[{}]", hcl_quote(key))?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
