//! `computed_fields` as a remedy, and what its entries were meant to say.

use morphscope_cty::{Path, Step, Type, Value, is_identifier};
use morphscope_provider::parse_computed_field;
use morphscope_provider::release::Change as Release;
use morphscope_trace::words::{code, list, place};
use serde_json::Value as Json;

use crate::case::Case;
use crate::case::shape::{is_under, json_at, last_name, looks_generated, member_type, nearest};
use crate::remedy::{Approach, Edit, Remedy};

/// A wildcard is spelt out into at most so many entries.
const MOST_ENTRIES: usize = 32;
/// A parent with more values than this is too much to stop watching for the sake of one.
const LARGEST_PARENT: usize = 500;
/// The fields of built-in kinds whose values the cluster hands out.
const ALLOCATED: [&str; 6] = ["clusterIP", "clusterIPs", "healthCheckNodePort", "nodeName", "nodePort", "volumeName"];

impl<'a> Case<'a> {
    /// The entries of `computed_fields`. `None` where the argument is left out.
    pub fn computed_entries(&self) -> Option<&'a [Value]> {
        self.arguments()?.computed_fields.as_seq()
    }

    /// The entry that names a path, or a value that holds it.
    pub fn computed_entry(&self, path: &Path) -> Option<(&'a Value, Path)> {
        let path = path.loose();
        let parsed = self
            .computed_entries()?
            .iter()
            .filter_map(|entry| Some((entry, parse_computed_field(entry.as_str()?).ok()?)));
        parsed.filter(|(_, named)| path.starts_with(&named.loose())).min_by_key(|(_, named)| named.steps().len())
    }

    /// The longest start of a path that works as an entry. One that goes into a map makes the provider lose the value.
    pub fn computable(&self, path: &Path) -> Path {
        let works = |prefix: &Path| {
            let parent = prefix.parent().unwrap_or_default();
            let is_map = matches!(self.wanted(&parent), Some(Type::Map(_)))
                || self.written(&parent).is_some_and(|written| matches!(written.ty(), Type::Map(_) | Type::Set(_)));
            !is_map
                && self.wanted(prefix).is_some()
                && prefix.last().and_then(Step::name).is_none_or(|name| is_identifier(name))
        };
        path.prefixes().take_while(works).last().unwrap_or_default().loose()
    }

    /// Lets the cluster decide the value at a path. It cannot change the value's type.
    pub fn compute(&self, path: &Path) -> Option<Remedy> {
        let entry = self.computable(path);
        let is_identity = [&["apiVersion"][..], &["kind"], &["metadata", "name"], &["metadata", "namespace"]]
            .iter()
            .any(|names| is_under(&entry, names));
        if !self.has(Release::ComputedFields) || entry.is_root() || is_identity || entry == Path::attrs(["metadata"]) {
            return None;
        }
        let remedy = Remedy::new(
            Approach::Compute,
            format!("add {} to `computed_fields`", code(&entry)),
            [Edit::Compute(entry.clone())],
        );
        Some(remedy.but(format!("Terraform stops noticing what others change in {}.", place(&entry))))
    }

    /// On an update, only a computed field that has changed is planned as unknown. So these make each parent of a path
    /// computed, nearest first. What the old plan copied from the state into that parent is written out, to stay.
    pub fn compute_parents(&self, path: &Path) -> Vec<Remedy> {
        let parents = path.prefixes().rev().skip(1).filter(|parent| self.computable(parent) == parent.loose());
        let remedy = |parent: Path| {
            let mut remedy = self.compute(&parent)?;
            let (mut copied, written) = (Vec::new(), self.written(&parent).filter(|it| it.size() <= LARGEST_PARENT)?);
            unwritten(self.sent(&parent), written, &parent, &mut copied);
            if !copied.iter().all(|(path, _)| self.can_pin(path)) {
                return None;
            } else if !copied.is_empty() {
                remedy.title += " and write out the values that it has from the state";
            }
            remedy.edits.extend(copied.into_iter().map(|(path, value)| Edit::Set(path, value)));
            Some(remedy)
        };
        parents.filter_map(remedy).collect()
    }

    /// Whether a value from the state may be written into the manifest: the cluster keeps it, and did not draw it.
    fn can_pin(&self, path: &Path) -> bool {
        let is_kept = self.sent(path).is_some_and(|sent| self.stored(path) == Some(sent) && !looks_generated(sent));
        is_kept && !self.is_secret(path) && !ALLOCATED.contains(&last_name(path))
    }

    /// Replaces an entry that does not work by those that it was meant to stand for.
    pub fn respell(&self, entry: &str) -> Option<Remedy> {
        let is_break = |letter| ".[]\"'/".contains(letter);
        let mut words: Vec<&str> = entry.split(is_break).map(str::trim).filter(|word| !word.is_empty()).collect();
        words.drain(..usize::from(matches!(words.first(), Some(&("object" | "manifest")))));
        let mut meant = Vec::new();
        follow(&words, self.written(&Path::root()), self.wanted(&Path::root())?, Path::root(), &mut meant);
        let mut remedies: Vec<Remedy> = meant.iter().filter_map(|path| self.compute(path)).collect();
        remedies.dedup_by(|one, other| one.edits == other.edits);
        let entries = remedies.iter().flat_map(|remedy| &remedy.edits).filter_map(|edit| match edit {
            Edit::Compute(path) => Some(code(path)),
            _ => None,
        });
        let title = format!("write {} in `computed_fields` in place of {}", list(entries), code(entry));
        let caveat = remedies.first()?.caveat.clone();
        let edits =
            [Edit::Uncompute(entry.to_owned())].into_iter().chain(remedies.into_iter().flat_map(|remedy| remedy.edits));
        Some(Remedy { caveat, ..Remedy::new(Approach::Compute, title, edits) })
    }
}

/// The attributes of a request that the manifest does not have.
fn unwritten(sent: Option<&Json>, written: &Value, path: &Path, found: &mut Vec<(Path, Value)>) {
    for (name, member) in
        sent.and_then(Json::as_object).into_iter().flatten().filter(|(name, _)| written.get(name).is_none())
    {
        found.push((path.child(Step::Attr(name.as_str().into())), Value::from_json(member)));
    }
    for (step, member) in written.children() {
        let sent = sent.and_then(|sent| json_at(sent, &Path::root().child(step.clone())));
        unwritten(sent, member, &path.child(step), found);
    }
}

/// Follows the words of an entry through the type. A list with no index, or with `*`, stands for all its elements.
fn follow(words: &[&str], written: Option<&Value>, ty: &Type, path: Path, meant: &mut Vec<Path>) {
    let Some((word, rest)) = words.split_first().filter(|_| !matches!(ty, Type::Map(_))) else {
        return meant.push(path);
    };
    let mut descend = |step: Step, rest: &[&str]| {
        let member = written.and_then(|written| written.step(&step));
        let exists = member.is_some() || matches!(ty, Type::Object(_));
        if let Some(below) = member_type(ty, &step).filter(|_| exists && meant.len() < MOST_ENTRIES) {
            follow(rest, member, below, path.child(step), meant);
        }
    };
    match (written.and_then(Value::as_seq), word.parse::<usize>(), ty.attributes()) {
        _ if *word == "*" && rest.is_empty() => meant.push(path),
        (Some(_), Ok(index), _) => descend(Step::Index(index), rest),
        (Some(elements), ..) => {
            (0..elements.len()).for_each(|index| descend(Step::Index(index), if *word == "*" { rest } else { words }))
        }
        (None, _, Some(attributes)) if !attributes.contains_key(*word) => {
            if let Some(name) = nearest(word, attributes.keys().map(|name| &**name)) {
                descend(Step::Attr(name.into()), rest);
            }
        }
        (None, ..) => descend(Step::Attr((*word).into()), rest),
    }
}
