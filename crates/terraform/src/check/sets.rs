//! Matching the elements of two sets.
//!
//! A set element has no identity apart from its value, so each planned element must be compatible with some actual
//! one, and the other way round. Trying every pair would be quadratic. Instead the actual elements are indexed by
//! their known leaves, and a planned element meets only those that share its rarest leaf.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use morphscope_cty::{Data, Type, Value};

use super::Kind;

/// The planned elements that match nothing or, if there is none, the actual elements that match nothing.
pub(super) fn unmatched(planned: &[Value], actual: &[Value], compatible: impl Fn(&Value, &Value) -> bool) -> Vec<Kind> {
    match strays(planned, actual, compatible) {
        (lost, gained) if lost.is_empty() => gained.into_iter().cloned().map(Kind::ActualElementUnmatched).collect(),
        (lost, _) => lost.into_iter().cloned().map(Kind::PlannedElementUnmatched).collect(),
    }
}

/// The elements of each side that match nothing on the other.
pub(super) fn strays<'a>(
    planned: &'a [Value],
    actual: &'a [Value],
    compatible: impl Fn(&Value, &Value) -> bool,
) -> (Vec<&'a Value>, Vec<&'a Value>) {
    let index = Index::new(actual);
    let mut matched = vec![false; actual.len()];
    let mut left = actual.len();
    let mut lost = Vec::new();
    for element in planned {
        let mut has_match = false;
        for candidate in index.candidates(element) {
            if has_match && left == 0 {
                break;
            }
            if !(has_match && matched[candidate]) && compatible(element, &actual[candidate]) {
                has_match = true;
                left -= usize::from(!matched[candidate]);
                matched[candidate] = true;
            }
        }
        if !has_match {
            lost.push(element);
        }
    }
    (lost, actual.iter().zip(matched).filter_map(|(element, matched)| (!matched).then_some(element)).collect())
}

struct Index {
    by_leaf: HashMap<u64, Vec<usize>>,
    /// Elements with an unknown collection in them. An unknown list of blocks is compatible with any leaves.
    open: Vec<usize>,
    all: Vec<usize>,
}

impl Index {
    fn new(elements: &[Value]) -> Index {
        let mut index = Index { by_leaf: HashMap::new(), open: Vec::new(), all: (0..elements.len()).collect() };
        for (position, element) in elements.iter().enumerate() {
            let leaves = Leaves::of(element);
            if leaves.open {
                index.open.push(position);
            }
            for leaf in leaves.hashes {
                index.by_leaf.entry(leaf).or_default().push(position);
            }
        }
        index
    }

    fn candidates(&self, planned: &Value) -> impl Iterator<Item = usize> {
        let sharing = |leaf: &u64| self.by_leaf.get(leaf).map_or(&[][..], Vec::as_slice);
        let rarest = Leaves::of(planned).hashes.iter().map(sharing).min_by_key(|holders| holders.len());
        rarest.unwrap_or(&self.all).iter().chain(&self.open).copied()
    }
}

/// The known primitives in a value, each hashed with its place.
#[derive(Default)]
struct Leaves {
    hashes: Vec<u64>,
    open: bool,
}

impl Leaves {
    fn of(value: &Value) -> Leaves {
        let mut leaves = Leaves::default();
        leaves.gather(0, value);
        leaves
    }

    fn gather(&mut self, place: u64, value: &Value) {
        match value.data() {
            Data::Null => {}
            Data::Unknown => self.open |= matches!(value.ty(), Type::List(_) | Type::Set(_) | Type::Map(_)),
            Data::Bool(flag) => self.hashes.push(mix(place, flag)),
            Data::String(text) => self.hashes.push(mix(place, text)),
            // Equal numbers may differ in precision, so only their leading digits are hashed.
            Data::Number(number) => self.hashes.push(mix(place, number.to_go_g(10))),
            Data::Seq(elements) => {
                let ordered = !matches!(value.ty(), Type::Set(_));
                for (index, element) in elements.iter().enumerate() {
                    self.gather(mix(place, ordered.then_some(index)), element);
                }
            }
            Data::Map(members) => members.iter().for_each(|(name, member)| self.gather(mix(place, name), member)),
        }
    }
}

fn mix(place: u64, part: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (place, part).hash(&mut hasher);
    hasher.finish()
}
