//! What an edit must not do, even if the run then succeeds.

use std::collections::{BTreeSet, HashSet};

use morphscope_cty::{Path, Step, Value};
use serde_json::Value as Json;

use super::bench::{Bench, Trial, World};
use crate::causes::{Edit, loosely};
use crate::run::each_leaf_pair;

/// The edit has made the text unreadable, left a reference undefined, or changed which resources there are.
pub(super) fn breaks_configuration(original: &World, edited: &World) -> bool {
    let assumed: HashSet<&str> =
        original.evidence.assumptions.iter().map(|assumption| &*assumption.reference).collect();
    edited.evidence.problems.len() > original.evidence.problems.len()
        || edited.evidence.assumptions.iter().any(|assumption| !assumed.contains(&*assumption.reference))
        || !edited.resources.keys().eq(original.resources.keys())
}

/// The place at which a resource that is being mended has lost something.
pub(super) fn to_mended(
    bench: &Bench<'_>,
    world: &World,
    address: &str,
    meant: &BTreeSet<Path>,
    edits: &[&Edit],
) -> Option<Path> {
    stray_change(&bench.original, world, address, meant).or_else(|| {
        let (old, new) = (bench.trial(&bench.original, address)?, bench.trial(world, address)?);
        unsent_field(&old, &new, edits).filter(|_| new.settles())
    })
}

/// Whether a resource that only shares the edited text is the worse for it. One that worked must deploy the same.
pub(super) fn to_bystander(bench: &Bench<'_>, world: &World, address: &str, meant: &BTreeSet<Path>) -> bool {
    let Some((old, new)) = bench.trial(&bench.original, address).zip(bench.trial(world, address)) else { return true };
    match old.settles() {
        true => !new.settles() || old.run.request != new.run.request,
        false => stray_change(&bench.original, world, address, meant).is_some(),
    }
}

/// A change to the manifest that no remedy asked for, as when a local is used twice.
fn stray_change(original: &World, edited: &World, address: &str, meant: &BTreeSet<Path>) -> Option<Path> {
    let [old, new] =
        [original, edited].map(|world| world.resources.get(address).and_then(|it| it.at_apply.as_ref().ok()));
    let Some(new) = new else { return old.map(|_| Path::root()) };
    let mut stray = None;
    each_leaf_pair(&old?.manifest, &new.manifest, &mut |path, was, now| {
        let path = loosely(path);
        let is_inside = std::iter::successors(Some(path.clone()), Path::parent).any(|holder| meant.contains(&holder));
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
    let lost_before = new
        .causes
        .iter()
        .filter(|cause| old.causes.iter().any(|it| it.id == cause.id) || cause.id == "attribute-dropped");
    let lost_before = lost_before
        .filter(|cause| !cause.path.is_root() && !cause.id.starts_with("computed-"))
        .map(|cause| &cause.path);
    let excused: BTreeSet<Path> = renamed.chain(lost_before).map(any_element).collect();
    let configured = new.run.final_plan.as_ref().map(|plan| plan.proposal.manifest.to_json());
    let mut wanted = old.run.request.iter().chain(&configured).flat_map(fields);
    wanted.find(|field| {
        !sent.contains(field)
            && !std::iter::successors(Some(field.clone()), Path::parent).any(|it| excused.contains(&it))
    })
}

fn any_element(path: &Path) -> Path {
    path.steps().iter().map(|step| step.name().map_or(Step::Index(0), |name| Step::Attr(name.clone()))).collect()
}

/// The places of all values that are not empty. Elements may move, so all have the index 0.
fn fields(json: &Json) -> BTreeSet<Path> {
    fn visit(json: &Json, path: &mut Path, found: &mut BTreeSet<Path>) {
        let mut below = |step, member| {
            path.push(step);
            visit(member, path, found);
            path.pop();
        };
        match json {
            Json::Object(members) => {
                members.iter().for_each(|(name, member)| below(Step::Attr(name.as_str().into()), member))
            }
            Json::Array(elements) => elements.iter().for_each(|element| below(Step::Index(0), element)),
            _ if json.is_null() || *json == false || *json == "" || json.as_f64() == Some(0.0) => {}
            _ => _ = found.insert(path.clone()),
        }
    }
    let mut found = BTreeSet::new();
    visit(json, &mut Path::root(), &mut found);
    found
}
