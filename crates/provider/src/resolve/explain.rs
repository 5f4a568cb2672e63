//! The trace of a resolved type.
//!
//! Types are cached and a Pod's has thousands of parts, so the trace is read off the finished type, and keeps to
//! the parts that the manifest uses. Unset tuples beside those are added, since the cluster may fill them.

use std::collections::VecDeque;

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_trace::{Effect, Subject};

use super::{Target, TypeReason};
use crate::call::Call;

/// How deep a type is shown when there is no manifest to choose its parts.
const DEPTH_WITHOUT_MANIFEST: usize = 2;

pub(crate) fn explain(call: &mut Call<'_>, target: &Target, ty: &Type, manifest: Option<&Value>) {
    if call.is_traced() {
        let explainer = Explainer { target, has_manifest: manifest.is_some() };
        explainer.node(call, ty, &Vec::from_iter(manifest));
    }
}

/// The way to the nearest free-form part of a type.
pub fn free_form_field(ty: &Type) -> Option<Path> {
    let mut queue = VecDeque::from([(Path::root(), ty)]);
    // Only parts that lead to one are queued, and a few of those are enough to choose a short way.
    while let Some((path, ty)) = queue.pop_front() {
        if ty.is_dynamic() {
            return Some(path);
        }
        let room = 64 - queue.len();
        let leads = parts(ty).into_iter().filter(|(_, part)| part.has_dynamic()).take(room);
        queue.extend(leads.map(|(step, part)| (path.child(step), part)));
    }
    None
}

fn parts(ty: &Type) -> Vec<(Step, &Type)> {
    match ty {
        Type::Object(attributes) => attributes.iter().map(|(name, ty)| (Step::Attr(name.clone()), ty)).collect(),
        Type::Map(element) => vec![(Step::Key("*".into()), element)],
        Type::List(element) | Type::Set(element) => vec![(Step::Index(0), element)],
        Type::Tuple(elements) => elements.iter().take(1).map(|element| (Step::Index(0), element)).collect(),
        _ => Vec::new(),
    }
}

struct Explainer<'a> {
    target: &'a Target,
    has_manifest: bool,
}

impl Explainer<'_> {
    /// `values` are all that the manifest has at this place in the type.
    fn node(&self, call: &mut Call<'_>, ty: &Type, values: &[&Value]) {
        self.describe(call, ty, values);
        if values.is_empty() && (self.has_manifest || call.path.steps().len() >= DEPTH_WITHOUT_MANIFEST) {
            return;
        }
        for (step, part) in parts(ty) {
            let below: Vec<&Value> = match &step {
                Step::Attr(name) => values.iter().filter_map(|value| value.get(name)).collect(),
                _ => values.iter().flat_map(|value| value.members()).collect(),
            };
            if !below.is_empty() || !self.has_manifest || matches!(part, Type::Tuple(_)) {
                call.at(step, |call| self.node(call, part, &below));
            }
        }
    }

    fn describe(&self, call: &mut Call<'_>, ty: &Type, values: &[&Value]) {
        let TypeReason { rule, effect, sentence, schema, span } =
            self.target.reason_for(&call.path, ty, call.behaviour);
        let is_unset_tuple = matches!(ty, Type::Tuple(_)) && values.is_empty() && self.has_manifest;
        call.note(rule, if is_unset_tuple { Effect::Kept } else { effect }, |_, mut event| {
            event.before = schema.map(Subject::Schema);
            event.source = values.iter().find_map(|value| value.origin());
            event.says(sentence).after(ty).schema(span)
        });
    }
}
