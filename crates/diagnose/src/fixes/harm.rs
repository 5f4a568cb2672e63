//! What an edit must not do, even if the run then succeeds.

use std::collections::{BTreeSet, HashSet};

use morphscope_cty::{Path, Step, Value};
use serde_json::Value as Json;

use super::runner::{Runner, Trial, Variant};
use crate::case::shape::is_empty;
use crate::cause::Cause;
use crate::causes;
use crate::finding::Finding;
use crate::remedy::Edit;

/// The place of such a finding is that of an entry of `computed_fields`, and excuses no loss there.
static OF_COMPUTED_FIELDS: [&Cause; 5] = [
    &causes::computed_defaults_displaced::CAUSE,
    &causes::computed_field_invalid::CAUSE,
    &causes::computed_field_unmatched::CAUSE,
    &causes::computed_planned_as_prior::CAUSE,
    &causes::computed_value_not_sent::CAUSE,
];

/// The edit has made the text unreadable, left a reference undefined, or changed which resources there are.
pub(super) fn breaks_configuration(original: &Variant, edited: &Variant) -> bool {
    let assumed: HashSet<&str> =
        original.evidence.assumptions.iter().map(|assumption| &*assumption.reference).collect();
    edited.evidence.problems.len() > original.evidence.problems.len()
        || edited.evidence.assumptions.iter().any(|assumption| !assumed.contains(&*assumption.reference))
        || !edited.resources.keys().eq(original.resources.keys())
}

/// The place at which a resource that is being fixed has lost something.
pub(super) fn to_fixed(
    runner: &Runner<'_>,
    variant: &Variant,
    address: &str,
    meant: &BTreeSet<Path>,
    edits: &[&Edit],
) -> Option<Path> {
    stray_change(&runner.original, variant, address, meant).or_else(|| {
        let (old, new) = (runner.trial(&runner.original, address)?, runner.trial(variant, address)?);
        unsent_field(&old, &new, edits).filter(|_| new.settles())
    })
}

/// Whether a resource that only shares the edited text is the worse for it. One that worked must deploy the same.
pub(super) fn to_bystander(runner: &Runner<'_>, variant: &Variant, address: &str, meant: &BTreeSet<Path>) -> bool {
    let Some((old, new)) = runner.trial(&runner.original, address).zip(runner.trial(variant, address)) else {
        return true;
    };
    match old.settles() {
        true => !new.settles() || old.run.request != new.run.request,
        false => stray_change(&runner.original, variant, address, meant).is_some(),
    }
}

/// A change to the manifest that no remedy asked for, as when a local is used twice.
fn stray_change(original: &Variant, edited: &Variant, address: &str, meant: &BTreeSet<Path>) -> Option<Path> {
    let [old, new] =
        [original, edited].map(|variant| variant.resources.get(address).and_then(|it| it.at_apply.as_ref().ok()));
    let Some(new) = new else { return old.map(|_| Path::root()) };
    let mut stray = None;
    old?.manifest.each_difference(&new.manifest, &mut |path, was, now| {
        let path = path.loose();
        let is_inside = path.ancestors().any(|holder| meant.contains(&holder));
        // An object is made to hold a new attribute, or is left null by losing its last.
        let is_around = (was.is_none() || now.is_none_or(Value::is_null))
            && meant.range(&path..).next().is_some_and(|it| it.starts_with(&path));
        if !is_inside && !is_around {
            stray.get_or_insert(path);
        }
    });
    stray
}

/// A field with a value that the old request had, or the new manifest has, and that the cluster no longer gets.
fn unsent_field(old: &Trial, new: &Trial, edits: &[&Edit]) -> Option<Path> {
    let sent = fields(new.run.request.as_ref().or(new.run.prior.as_ref().map(|prior| &prior.live))?);
    let renamed = edits.iter().filter_map(|edit| match edit {
        Edit::Rename(path, _) => Some(path),
        _ => None,
    });
    // What the provider drops in silence is a finding of its own, and was lost before too.
    let is_old = |found: &Finding| old.findings.iter().any(|it| it.cause == found.cause);
    let lost_before =
        new.findings.iter().filter(|found| is_old(found) || *found.cause == causes::attribute_dropped::CAUSE);
    let lost_before = lost_before
        .filter(|found| !found.path.is_root() && !OF_COMPUTED_FIELDS.contains(&found.cause))
        .map(|found| &found.path);
    let excused: BTreeSet<Path> = renamed.chain(lost_before).map(any_element).collect();
    let configured = new.run.final_plan.as_ref().map(|plan| plan.proposal.manifest.to_json());
    let mut wanted = old.run.request.iter().chain(&configured).flat_map(fields);
    wanted.find(|field| !sent.contains(field) && !field.ancestors().any(|it| excused.contains(&it)))
}

fn any_element(path: &Path) -> Path {
    path.steps().iter().map(|step| step.name().map_or(Step::Index(0), |name| Step::Attr(name.clone()))).collect()
}

/// The places of all values that are not empty. Elements may move, so all have the index 0.
fn fields(json: &Json) -> BTreeSet<Path> {
    let mut found = BTreeSet::new();
    Value::from_json(json).walk(&Path::root(), &mut |path, value| {
        found.extend((value.depth() == 0 && !is_empty(value)).then(|| any_element(path)));
        true
    });
    found
}
