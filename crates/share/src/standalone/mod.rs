//! One resource as a scenario that the real tools can run: a configuration, a CRD and at most a webhook's patch.

mod crd;
mod hcl;
mod own_text;
mod typed;

use morphscope_cluster::{Change, Rule};
use morphscope_provider::kind_name;
use morphscope_replay::{Cache, Earlier, Evidence, Resource, Run};
use morphscope_report::{Input, Provenance, Role, Scenario, build};
use morphscope_terraform::Address;
use morphscope_trace::Diagnostic;
use serde_json::{Value as Json, json};

use crate::failure::{Failure, Unreproducible, single_out};

/// The names of the files of a reproduction.
pub const MAIN: &str = "main.tf";
pub const BEFORE: &str = "before";
pub const CRD: &str = "crd.yaml";
pub const EXPECTED: &str = "expected.txt";
pub const PATCH: &str = "webhook.json";
pub const README: &str = "README.md";
const OWN_FILES: [&str; 5] = [BEFORE, CRD, EXPECTED, PATCH, README];

pub struct Standalone {
    pub scenario: Scenario,
    /// It ends as the original does.
    pub is_faithful: bool,
    /// The configuration is written from values, not cut from the user's text.
    pub is_generated: bool,
}

pub fn standalone(cache: &Cache, scenario: &Scenario) -> Result<Standalone, Unreproducible> {
    let (alone, report) = single_out(cache, scenario)?;
    let failure = Failure::of(&report);
    if report.typed_run().is_some() {
        return typed::standalone(cache, &alone, &failure);
    }
    let evidence = Evidence::gather(cache, &alone, false);
    let resource = evidence.resources.first().ok_or(Unreproducible::NoManifest)?;
    let run = Run::of(cache, &evidence, resource, evidence.version, false);

    let mut surroundings = build!(Scenario {
        release: alone.release.clone(),
        kubernetes: Some(evidence.kubernetes.version.clone())
            .filter(|_| evidence.kubernetes.provenance != Provenance::Assumed),
        no_crd_installed: alone.no_crd_installed,
        ..Scenario::new()
    });
    surroundings.inputs.extend(definition(&alone, &evidence, resource).map(|text| Input::new(Role::Schema, CRD, text)));
    let patch = alone.sources(Role::Webhook).next().and_then(|source| morphscope_syntax::read_document(&source).ok());
    let changes = run.answer.as_ref().map_or(&[][..], |answer| &answer.changes);
    // The webhook is brought in only if the failure needs it.
    let patches = [None, patch.map(|patch| patch.to_json()), patch_for(changes)];

    // So are `lifecycle`, `wait` and `moved`.
    let own =
        |is_whole| own_configuration(cache, &alone, &surroundings, resource, is_whole).map(|inputs| (inputs, false));
    let own = [false, true].into_iter().filter_map(own);
    let mut last = None;
    for (configuration, is_generated) in own.chain(generated(resource).map(|inputs| (inputs, true))) {
        for patch in &patches {
            let mut scenario = surroundings.clone();
            scenario.inputs.splice(..0, configuration.iter().cloned());
            scenario.inputs.extend(patch.iter().map(|patch| Input::new(Role::Webhook, PATCH, format!("{patch:#}\n"))));
            if failure.shown_by(cache, &scenario).is_some() {
                return Ok(Standalone { scenario, is_faithful: true, is_generated });
            }
            last.get_or_insert(Standalone { scenario, is_faithful: false, is_generated });
        }
    }
    last.ok_or(Unreproducible::NoManifest)
}

fn own_configuration(
    cache: &Cache,
    scenario: &Scenario,
    surroundings: &Scenario,
    resource: &Resource,
    is_whole: bool,
) -> Option<Vec<Input>> {
    let gives = |inputs: &[Input], wanted: &Resource, earlier: &[Input]| {
        let as_config = inputs.iter().map(|input| build!(Input { role: Role::Config, ..input.clone() }));
        let mut candidate = surroundings.clone();
        candidate.inputs.extend(as_config.chain(earlier.iter().cloned()));
        let evidence = Evidence::gather(cache, &candidate, false);
        let is_same = |other: &Resource| {
            other.address == wanted.address
                && (earlier.is_empty() || other.earlier.is_some())
                && arguments(other) == arguments(wanted)
                && (!is_whole || conduct(other) == conduct(wanted))
        };
        evidence.problems.is_empty() && evidence.assumptions.is_empty() && evidence.resources.iter().any(is_same)
    };
    let before = match &resource.earlier {
        None => Vec::new(),
        Some(Earlier::Configured(before)) => {
            own_text::inputs(cache, scenario, Role::Before, |inputs| gives(inputs, before, &[]))?
        }
        Some(Earlier::Recorded(_)) => return None,
    };
    let now = own_text::inputs(cache, scenario, Role::Config, |inputs| gives(inputs, resource, &before))?;
    let inputs = [now, before].concat();
    // Other instances would run too, and print errors of their own.
    let candidate = build!(Scenario { inputs: inputs.clone(), ..Scenario::new() });
    (Evidence::gather(cache, &candidate, false).addresses.len() == 1).then_some(inputs)
}

type Comparable<'a> = Result<[&'a morphscope_cty::Value; 2], &'a Vec<Diagnostic>>;

fn arguments(resource: &Resource) -> [Comparable<'_>; 2] {
    [&resource.at_plan, &resource.at_apply].map(|phase| phase.as_ref().map(|it| [&it.manifest, &it.computed_fields]))
}

/// What decides a run besides the manifest.
fn conduct(resource: &Resource) -> impl PartialEq {
    let lifecycle = &resource.lifecycle;
    let flags = [lifecycle.creates_first, lifecycle.protected, lifecycle.postcondition].map(|it| it.is_some());
    let settings = resource.at_plan.as_ref().ok().map(|it| it.settings.clone());
    (flags, lifecycle.ignored.len(), lifecycle.triggers.len(), resource.past.import.is_some(), settings)
}

fn generated(resource: &Resource) -> Option<Vec<Input>> {
    let name = Address::parse(&resource.address).map_or_else(|| "this".to_owned(), |address| address.name);
    let at_plan = resource.at_plan.as_ref().ok()?;
    let now =
        Input::new(Role::Config, MAIN, hcl::resource(&name, at_plan, resource.at_apply.as_ref().unwrap_or(at_plan)));
    let before = match &resource.earlier {
        None => return Some(vec![now]),
        Some(Earlier::Configured(before)) => before.at_apply.clone().ok()?,
        Some(Earlier::Recorded(recorded)) => recorded.arguments(),
    };
    Some(vec![now, Input::new(Role::Before, MAIN, hcl::resource(&name, &before, &before))])
}

fn definition(scenario: &Scenario, evidence: &Evidence, resource: &Resource) -> Option<String> {
    let manifest = resource.manifest()?;
    let name = kind_name(manifest).ok()?;
    // Where the manifest names a version that is not served, any that is will show it.
    let served = evidence.schemas.served_versions(&name.api_version, &name.kind);
    let mut kinds =
        [&name].into_iter().chain(served).filter_map(|it| evidence.schemas.find(&it.api_version, &it.kind).ok()?);
    let has_namespace =
        manifest.get("metadata").and_then(|metadata| metadata.get("namespace")).is_some_and(|it| !it.is_null());
    crd::text(scenario, &kinds.next()?, has_namespace)
}

/// The changes that no API server makes by itself, as a JSON Patch.
fn patch_for(changes: &[Change]) -> Option<Json> {
    let is_foreign = |change: &&Change| change.rule == Rule::Unexplained || change.rule.is_webhook();
    let (mut removals, others): (Vec<&Change>, Vec<&Change>) =
        changes.iter().filter(is_foreign).partition(|change| change.after.is_none());
    // From the end, so that no index shifts under a later removal.
    removals.reverse();
    let operation = |change: &Change| {
        let path = change.path.to_json_pointer();
        match (&change.before, &change.after) {
            (_, None) => json!({"op": "remove", "path": path}),
            (None, Some(value)) => json!({"op": "add", "path": path, "value": value}),
            (Some(_), Some(value)) => json!({"op": "replace", "path": path, "value": value}),
        }
    };
    let operations: Vec<Json> = removals.into_iter().chain(others).map(operation).collect();
    (!operations.is_empty()).then_some(Json::Array(operations))
}
