//! The way from a value's root to one of its members.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::quoted::unquote;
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

    /// Reads a path such as `.spec[0].labels["app"]`, as far as it is one.
    pub fn parse(text: &str) -> Path {
        let mut path = Path::root();
        let mut rest = text;
        while !rest.is_empty() {
            if let Some(inside) = rest.strip_prefix('[') {
                let (step, after) = match unquote(inside) {
                    Some((key, after)) => (Step::Key(key.into()), after),
                    None => {
                        let (key, after) = inside.split_at(inside.find(']').unwrap_or(inside.len()));
                        (key.parse().map_or_else(|_| Step::Key(key.into()), Step::Index), after)
                    }
                };
                let Some(after) = after.strip_prefix(']') else { break };
                path.push(step);
                rest = after;
            } else {
                let name = rest.strip_prefix('.').unwrap_or(rest);
                let (name, after) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
                if name.is_empty() {
                    break;
                }
                path.push(Step::Attr(name.into()));
                rest = after;
            }
        }
        path
    }

    #[must_use]
    pub fn child(&self, step: Step) -> Path {
        self.0.iter().cloned().chain([step]).collect()
    }

    #[must_use]
    pub fn join(&self, below: &Path) -> Path {
        self.0.iter().chain(&below.0).cloned().collect()
    }

    /// From the first step down to the path itself.
    pub fn prefixes(&self) -> impl DoubleEndedIterator<Item = Path> + '_ {
        (1..=self.0.len()).map(|length| Path(self.0[..length].to_vec()))
    }

    /// The path itself, then each parent up to the root.
    pub fn ancestors(&self) -> impl DoubleEndedIterator<Item = Path> + '_ {
        self.prefixes().rev().chain([Path::root()])
    }

    /// The path with its keys as attributes. Each stage tells the two apart by its own types.
    #[must_use]
    pub fn loose(&self) -> Path {
        self.0.iter().map(|step| step.name().map_or(step.clone(), |name| Step::Attr(name.clone()))).collect()
    }

    /// With brackets around each name that cannot follow a dot, for a path that was made without a schema.
    #[must_use]
    pub fn readable(&self) -> Path {
        let step = |step: &Step| match step {
            Step::Attr(name) if !crate::is_identifier(name) => Step::Key(name.clone()),
            other => other.clone(),
        };
        self.steps().iter().map(step).collect()
    }

    pub fn to_json_pointer(&self) -> String {
        let token = |step: &Step| match step {
            Step::Attr(name) | Step::Key(name) => format!("/{}", name.replace('~', "~0").replace('/', "~1")),
            Step::Index(index) => format!("/{index}"),
        };
        self.0.iter().map(token).collect()
    }

    /// Without its first step: a place in a resource, as the place in that attribute.
    #[must_use]
    pub fn tail(&self) -> Path {
        self.steps().iter().skip(1).cloned().collect()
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
