//! Every place where a later value really differs from the planned one.
//!
//! Terraform gives up at the first type mismatch and may say no more than "tuple required". This walk treats lists
//! and tuples alike, and maps and objects alike, so it reaches the leaves whatever the types are.

use std::collections::HashSet;

use morphscope_cty::{Data, Path, Type, Value};

use super::{Inconsistency, Kind, sets, values};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub path: Path,
    /// `None` where the parent has no such member.
    pub planned: Option<Value>,
    pub actual: Option<Value>,
    pub kind: DifferenceKind,
    /// Whether one of Terraform's errors names this very place.
    pub reported: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifferenceKind {
    /// Both sides have a value, and they are not equal.
    Changed,
    /// The planned value is null or absent now.
    Removed,
    /// The plan had null here, or no such member.
    Added,
    /// Only the type is at odds: a list that came back as a tuple, or an unknown that became something else.
    Retyped,
    BecameUnknown,
}

/// The differences below `path`. `reported` is what Terraform's own check found there.
pub fn differences(path: &Path, planned: &Value, actual: &Value, reported: &[Inconsistency]) -> Vec<Difference> {
    let named = reported.iter().filter(|one| one.kind != Kind::Sensitive).map(Inconsistency::leaf).collect();
    let mut walk = Walk { named, found: Vec::new() };
    walk.pair(path, planned, actual);
    walk.found
}

struct Walk {
    named: HashSet<Path>,
    found: Vec<Difference>,
}

impl Walk {
    fn pair(&mut self, path: &Path, planned: &Value, actual: &Value) {
        if *planned.ty() == Type::Dynamic || planned.ptr_eq(actual) {
            return;
        }
        let kind = match (planned.data(), actual.data()) {
            (Data::Unknown, _) | (Data::Null, Data::Null) => {
                (!actual.ty().conforms_to(planned.ty())).then_some(DifferenceKind::Retyped)
            }
            (Data::Null, _) => Some(DifferenceKind::Added),
            (_, Data::Null) => Some(DifferenceKind::Removed),
            (_, Data::Unknown) => Some(DifferenceKind::BecameUnknown),
            (Data::Seq(_), Data::Seq(_)) | (Data::Map(_), Data::Map(_)) => {
                let before = self.found.len();
                self.members(path, planned, actual);
                // With no difference below, a mismatch of types lies in this collection's own kind or element type.
                let same_kind = std::mem::discriminant(planned.ty()) == std::mem::discriminant(actual.ty());
                let unexplained = self.found.len() == before && !actual.ty().conforms_to(planned.ty());
                (!same_kind || unexplained).then_some(DifferenceKind::Retyped)
            }
            _ => (planned != actual).then_some(DifferenceKind::Changed),
        };
        if let Some(kind) = kind {
            self.push(path.clone(), Some(planned), Some(actual), kind);
        }
    }

    fn members(&mut self, path: &Path, planned: &Value, actual: &Value) {
        match (planned.data(), actual.data()) {
            (Data::Seq(before), Data::Seq(after)) if matches!(planned.ty(), Type::Set(_)) => {
                self.set(path, before, after)
            }
            _ => planned
                .paired_with(actual)
                .into_iter()
                .for_each(|(step, was, now)| self.member(path.child(step), was, now)),
        }
    }

    fn member(&mut self, path: Path, planned: Option<&Value>, actual: Option<&Value>) {
        match (planned, actual) {
            (Some(planned), Some(actual)) => self.pair(&path, planned, actual),
            (Some(_), None) => self.push(path, planned, None, DifferenceKind::Removed),
            (None, _) => self.push(path, None, actual, DifferenceKind::Added),
        }
    }

    /// A set's elements have no paths of their own, so each stray is listed at the set's.
    fn set(&mut self, path: &Path, planned: &[Value], actual: &[Value]) {
        let (lost, gained) =
            sets::strays(planned, actual, |planned, actual| values::value(path, planned, actual).is_empty());
        // Terraform names the new elements only when it has found every planned one.
        let names_gained = lost.is_empty();
        lost.into_iter().for_each(|element| self.push(path.clone(), Some(element), None, DifferenceKind::Removed));
        for element in gained {
            let reported = names_gained && self.named.contains(path);
            let kind = DifferenceKind::Added;
            self.found.push(Difference {
                path: path.clone(),
                planned: None,
                actual: Some(element.clone()),
                kind,
                reported,
            });
        }
    }

    fn push(&mut self, path: Path, planned: Option<&Value>, actual: Option<&Value>, kind: DifferenceKind) {
        let reported = self.named.contains(&path);
        self.found.push(Difference { path, planned: planned.cloned(), actual: actual.cloned(), kind, reported });
    }
}
