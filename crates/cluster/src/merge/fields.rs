//! A set of fields, as the tree that `managedFields` writes down.

use std::collections::BTreeMap;

use morphscope_cty::{Path, Step};
use serde_json::{Map, Value as Json};

use super::claim::Claim;
use super::shape::{Layout, Shape};
use crate::pointer::Lenient;

/// One step down.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Member(String),
    /// An element of a list, by the JSON of its keys. In a set, by its own JSON.
    Element(String),
}

#[derive(Clone, Default)]
pub struct Fields {
    /// The place itself is in the set, and not only something below it.
    pub is_whole: bool,
    pub below: BTreeMap<Part, Fields>,
}

/// A place that a set holds in an object.
pub struct Held {
    pub path: Path,
    pub parts: Vec<Part>,
    /// The set has nothing below it.
    pub is_leaf: bool,
}

impl Part {
    /// The step from `holder`, and the value there.
    fn find<'a>(&self, holder: &'a Json, elements: &mut Elements) -> Option<(Step, &'a Json)> {
        match self {
            Part::Member(name) => Some((Step::Attr(name.as_str().into()), holder.get(name).filter(|it| it.is_set())?)),
            Part::Element(key) => elements.position(holder, key).map(|index| (Step::Index(index), &holder[index])),
        }
    }

    /// As a conflict's message has it: `.name`, `[name="web"]` or `[="a"]`.
    pub fn text(&self) -> String {
        match self {
            Part::Member(name) => format!(".{name}"),
            Part::Element(key) => match serde_json::from_str(key) {
                Ok(Json::Object(keys)) => {
                    format!("[{}]", Vec::from_iter(keys.iter().map(|(name, it)| format!("{name}={it}"))).join(","))
                }
                _ => format!("[={key}]"),
            },
        }
    }

    /// The server orders elements by their keys' values, and numbers by size.
    fn rank(&self) -> Vec<(i64, String)> {
        let of = |value: &Json| (value.integer(), value.text().to_owned());
        match self {
            Part::Member(name) => vec![(0, name.clone())],
            Part::Element(key) => match serde_json::from_str::<Json>(key).unwrap_or_default() {
                Json::Object(keys) => keys.values().map(of).collect(),
                value => vec![of(&value)],
            },
        }
    }
}

/// The positions of one list's elements. A stored element has all its keys, so no schema is needed.
#[derive(Default)]
struct Elements(Option<BTreeMap<String, usize>>);

impl Elements {
    fn position(&mut self, list: &Json, key: &str) -> Option<usize> {
        let index = || {
            let sample = serde_json::from_str::<Json>(key).unwrap_or_default();
            let identity = |item: &Json| match sample.as_object() {
                Some(keys) => Json::from_iter(keys.keys().map(|name| (name, item[name].clone()))).to_string(),
                None => item.to_string(),
            };
            list.items().iter().map(identity).zip(0..).collect()
        };
        self.0.get_or_insert_with(index).get(key).copied()
    }
}

impl Fields {
    pub fn is_empty(&self) -> bool {
        !self.is_whole && self.below.is_empty()
    }

    /// What applying a request makes a manager own. Nobody owns what names the object.
    pub fn of_request(request: &Json, shape: Shape) -> Fields {
        let mut fields = Fields::of_value(request, shape, false);
        for names in [&["apiVersion"][..], &["kind"], &["metadata", "name"], &["metadata", "namespace"]] {
            fields.remove(&Vec::from_iter(names.iter().map(|name| Part::Member((*name).to_owned()))));
        }
        fields
    }

    /// An element or a map's entry is owned as such. A declared object is owned only through what it holds.
    pub fn of_value(value: &Json, shape: Shape, is_entry: bool) -> Fields {
        let member = |(name, value): (&String, _)| {
            (Part::Member(name.clone()), Fields::of_value(value, shape.member(name), !shape.has_property(name)))
        };
        let element = |item| Some((Part::Element(shape.key_of(item)?), Fields::of_value(item, shape.element(), true)));
        let is_claimed = |(name, value): &(&String, &Json)| {
            value.is_set() && Claim::on(shape, name, &Json::Null, Some(value)) == Claim::Held
        };
        let below: BTreeMap<_, _> = match shape.layout(value) {
            Layout::Atomic => BTreeMap::new(),
            Layout::Members => value.members().filter(is_claimed).map(member).collect(),
            Layout::Keyed => value.items().iter().filter_map(element).collect(),
        };
        Fields { is_whole: is_entry || below.is_empty(), below }
    }

    /// Reads an entry's `fieldsV1`.
    pub fn read(written: &Json) -> Fields {
        let child = |(name, below): (&String, &Json)| {
            let part = match name.split_once(':')? {
                ("f", name) => Part::Member(name.to_owned()),
                // Reading and printing the key undoes Go's escapes.
                (_, key) => Part::Element(serde_json::from_str::<Json>(key).ok()?.to_string()),
            };
            Some((part, Fields::read(below)))
        };
        let below: BTreeMap<_, _> = written.members().filter_map(child).collect();
        Fields { is_whole: below.is_empty() || written.get(".").is_some(), below }
    }

    pub fn written(&self) -> Json {
        let name = |part: &Part| match part {
            Part::Member(name) => format!("f:{name}"),
            Part::Element(key) => format!("{}:{key}", if key.starts_with('{') { 'k' } else { 'v' }),
        };
        let mut written: Map<_, _> = self.below.iter().map(|(part, it)| (name(part), it.written())).collect();
        if self.is_whole && !written.is_empty() {
            written.insert(".".to_owned(), Map::new().into());
        }
        written.into()
    }

    pub fn at(&mut self, parts: &[Part]) -> &mut Fields {
        parts.iter().fold(self, |fields, part| fields.below.entry(part.clone()).or_default())
    }

    /// Takes a place out, with all below it.
    pub fn remove(&mut self, parts: &[Part]) {
        let [part, rest @ ..] = parts else { return *self = Fields::default() };
        self.below.get_mut(part).into_iter().for_each(|below| below.remove(rest));
        if self.below.get(part).is_some_and(Fields::is_empty) {
            self.below.remove(part);
        }
    }

    /// The places of the set that an object has, in the server's order: those of each level before any below it.
    pub fn held_in(&self, object: &Json) -> Vec<Held> {
        let mut found = Vec::new();
        self.collect(object, &Path::root(), &[], &mut found);
        found
    }

    fn collect(&self, value: &Json, path: &Path, parts: &[Part], found: &mut Vec<Held>) {
        let mut elements = Elements::default();
        let located =
            self.below.iter().filter_map(|(part, fields)| Some((part, fields, part.find(value, &mut elements)?)));
        let mut below: Vec<_> = located.collect();
        below.sort_by_cached_key(|(part, ..)| part.rank());
        let down = |part: &Part, step: &Step| (path.child(step.clone()), [parts, std::slice::from_ref(part)].concat());
        for (part, fields, (step, _)) in below.iter().filter(|(_, fields, _)| fields.is_whole) {
            let (path, parts) = down(part, step);
            found.push(Held { path, parts, is_leaf: fields.below.is_empty() });
        }
        for (part, fields, (step, value)) in &below {
            let (path, parts) = down(part, step);
            fields.collect(value, &path, &parts, found);
        }
    }
}
