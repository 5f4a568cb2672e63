//! What a check found, before any wording.

use morphscope_cty::{Path, Step, Type, Value};

/// One error of Terraform's. The path starts at the resource: `object.spec.ports[0]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Inconsistency {
    pub path: Path,
    pub kind: Kind,
}

/// "Actual" is the later of the two values: the final plan's, or the one that apply returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The types do not conform. Terraform compares nothing below this path.
    WrongType {
        planned: Type,
        actual: Type,
    },
    /// Two primitives differ, or exactly one of the values is null.
    Changed {
        planned: Value,
        actual: Value,
    },
    BecameUnknown,
    /// The path is the list's or the map's, and the step is the element's.
    ElementVanished(Step),
    ElementAppeared(Step),
    PlannedElementUnmatched(Value),
    ActualElementUnmatched(Value),
    SetGrew {
        planned: usize,
        actual: usize,
    },
    /// Stands for every other error in an attribute that holds anything sensitive.
    Sensitive,
    /// A single block, or the resource itself.
    ObjectAppeared,
    ObjectVanished,
    BlockCount {
        planned: usize,
        actual: usize,
    },
    BlockSetGrew {
        planned: usize,
        actual: usize,
    },
    BlockKeyVanished(String),
    BlockKeyAppeared(String),
    /// The plan has a value for an attribute that is neither configured nor computed.
    NotComputed {
        planned: Value,
    },
    /// The plan has neither the configured value nor, where there is one, the prior value.
    NotAsConfigured {
        planned: Value,
        config: Value,
        prior: Option<Value>,
    },
}

impl Inconsistency {
    pub(super) fn new(path: &Path, kind: Kind) -> Inconsistency {
        Inconsistency { path: path.clone(), kind }
    }

    /// The path of the value at fault, which for an element is one step below the path that Terraform prints.
    pub fn leaf(&self) -> Path {
        match &self.kind {
            Kind::ElementVanished(step) | Kind::ElementAppeared(step) => self.path.child(step.clone()),
            _ => self.path.clone(),
        }
    }
}
