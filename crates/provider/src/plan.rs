//! Plan: from the manifest and the prior state to the planned object.

use std::collections::BTreeSet;

use morphscope_cty::{Path, Type, Value};
use morphscope_trace::words::{capital, short};
use morphscope_trace::{Diagnostic, Effect, Rule, Stage};
use serde_json::Value as Json;

use crate::backfill::{backfill, leak};
use crate::call::{Call, Outcome, Stop};
use crate::computed::computed_paths;
use crate::fault::Fault;
use crate::morph::{Occasion, morph};
use crate::release::Change;
use crate::resolve::{Hint, Target, explain};
use crate::tftypes::{GoError, find, find_nearest, type_path_text, unknowns_to_null, wire};
use crate::transform::transform;
use crate::{Arguments, NoKind, Stored, payload, validate};

/// What the provider plans.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// The manifest as the provider hands it back, which ought to be as it was given.
    pub manifest: Value,
    pub object: Value,
    /// The paths, from the resource's root, at which a change replaces the object.
    pub replace: Vec<Path>,
    /// The manifest in the schema's type, before unset fields became unknown.
    pub morphed: Value,
}

/// Sends a request as a dry run. The error is the server's message.
pub type DryRun<'a> = &'a dyn Fn(&Json) -> Result<(), String>;

pub(crate) fn plan(
    call: &mut Call<'_>,
    target: Result<&Target, &NoKind>,
    arguments: &Arguments,
    prior: Option<&Stored>,
    dry_run: DryRun<'_>,
) -> Outcome<Proposal> {
    let computed = computed_paths(call, &arguments.computed_fields);
    let target = target.map_err(|no_kind| no_kind.stop_plan(call))?;
    let mut manifest = wire::receive(&arguments.manifest, call.behaviour);
    let is_namespaced = validate::namespace(call, target, &manifest)?;

    call.stage = Stage::ResolveType;
    let mut ty = resolved(call, target)?.clone();
    let mut replace = Vec::new();
    if target.is_structured() {
        explain(call, target, &ty, Some(&manifest));
        let identity = ["apiVersion", "kind", "metadata.name", "metadata.namespace"];
        let identity =
            identity.map(|path| Path::attrs(path.split('.'))).into_iter().take(if is_namespaced { 4 } else { 3 });
        let renamed = prior.filter(|prior| !(prior.is_imported() && call.has(Change::ImportsKept)));
        let is_renamed = |path: &Path| renamed.is_some_and(|prior| prior.manifest.at(path) != manifest.at(path));
        replace.extend(identity.filter(|path| is_renamed(path) && call.has(Change::RenamesReplace)).map(in_manifest));
    } else {
        ty = manifest.ty().clone();
        manifest = try_without_schema(call, &manifest, dry_run)?;
        replace.extend(["manifest", "object"].map(|name| Path::attrs([name])));
    }

    call.stage = Stage::Morph;
    let morphed = morph(call, &manifest, &ty, Occasion::Manifest)?.ok_or(Stop::Reported)?;

    call.stage = Stage::Backfill;
    let filled = backfill(call, &morphed, &ty, true).map_err(|stop| word_backfill(call, stop))?;
    let manifest = leak(&manifest, &morphed, &filled);

    call.stage = Stage::Plan;
    let mut planner = Planner { target, computed, matched: BTreeSet::new(), manifest: &manifest, replace };
    let object = planner.plan(call, &filled, prior)?;
    planner.note_unmatched(call, &arguments.computed_fields);
    let replace = planner.replace;
    let (manifest, object) = (wire::send(call, &manifest)?, wire::send(call, &object)?);
    Ok(Proposal { manifest, object, replace, morphed })
}

/// A path in the manifest, from the resource's root.
fn in_manifest(path: Path) -> Path {
    Path::attrs(["manifest"]).steps().iter().chain(path.steps()).cloned().collect()
}

pub(crate) fn resolved<'a>(call: &mut Call<'_>, target: &'a Target) -> Outcome<&'a Type> {
    target.ty.as_ref().map_err(|unsupported| {
        call.at_path(unsupported.path.clone(), |call| call.blame(Fault::UnsupportedSchema));
        let kind = validate::kind_text(&target.kind.name);
        let attempt = if target.kind.custom {
            format!("failed to generate tftypes for GVK [{kind}] from CRD schema")
        } else {
            format!("cannot get resource type from OpenAPI ({kind})")
        };
        Stop::Error(GoError::plain(format!("failed to determine resource type ID: {attempt}: {}", unsupported.message)))
    })
}

/// Warns and makes a dry run, which leaves the manifest with nulls for its unknowns.
fn try_without_schema(call: &mut Call<'_>, manifest: &Value, dry_run: DryRun<'_>) -> Outcome<Value> {
    call.print(Diagnostic::warning(
        "This custom resource does not have an associated OpenAPI schema.",
        "We could not find an OpenAPI schema for this custom resource. Updates to this resource will cause a forced \
         replacement.",
    ));
    call.note(Rule::NoSchema, Effect::Warning, |_, event| {
        let sentence = "The schema declares no properties, so the manifest's own type is planned. The cluster's \
                        answer must have exactly that shape, and any change replaces the object.";
        event.says(sentence).after(manifest.ty())
    });
    let known = unknowns_to_null(manifest);
    let cause = match payload::literal(call, &known) {
        Ok(request) => match crate::request::name_error(&request).map_or_else(|| dry_run(&request), Err) {
            Ok(()) => return Ok(known),
            Err(message) => {
                call.blame(Fault::Refused(message.clone()));
                message
            }
        },
        Err(error) => error.text,
    };
    let detail = format!("A dry-run apply was performed for this resource but was unsuccessful: {cause}");
    Err(call.stop("Dry-run failed for non-structured resource", detail))
}

fn word_backfill(call: &mut Call<'_>, stop: Stop) -> Stop {
    match stop {
        Stop::Error(error) if call.has(Change::DiagnosticChains) => call.stop(
            "Failed to backfill manifest from OpenAPI type",
            format!(
                "This usually happens when the provider cannot fully process the schema retrieved from cluster. \
                 Please report this to the provider maintainers.\nError: {error}"
            ),
        ),
        Stop::Error(error) => call.stop("Failed to backfill manifest from OAPI type", error.text),
        other => other,
    }
}

struct Planner<'a> {
    target: &'a Target,
    computed: BTreeSet<Path>,
    /// Those of `computed` that the object has.
    matched: BTreeSet<Path>,
    manifest: &'a Value,
    replace: Vec<Path>,
}

impl Planner<'_> {
    fn plan(&mut self, call: &mut Call<'_>, filled: &Value, prior: Option<&Stored>) -> Outcome<Value> {
        let Some(prior) = prior else {
            if !call.has(Change::ComputedFields) {
                return Ok(filled.clone());
            }
            let object = transform(call, filled, &mut |call, value| Ok(self.create(call, value)));
            return call.word(object, "Failed to set computed attributes in new resource state");
        };
        let [manifest, object] = [&prior.manifest, &prior.object].map(|value| wire::receive(value, call.behaviour));
        let prior = Stored { manifest, object };
        let object = transform(call, filled, &mut |call, value| {
            let is_computed = self.is_computed(call);
            if value.is_known() {
                Ok(self.configured(call, value, &prior, is_computed))
            } else {
                self.unset(call, value, &prior)
            }
        });
        call.word(object, "Failed to update proposed state from prior state")
    }

    fn is_computed(&mut self, call: &Call<'_>) -> bool {
        let is_computed = self.computed.contains(&call.path);
        if is_computed {
            self.matched.insert(call.path.clone());
        }
        is_computed
    }

    fn create(&mut self, call: &mut Call<'_>, value: Value) -> Value {
        if self.is_computed(call) { make_unknown(call, &value, "") } else { value }
    }

    /// A known value on an update.
    fn configured(&mut self, call: &mut Call<'_>, value: Value, prior: &Stored, is_computed: bool) -> Value {
        // What the manifest does not have is an object that backfill unfolded, and cannot have changed.
        let now = find(self.manifest, &call.path);
        let is_free_form =
            now.is_some() && self.target.hint(&call.path, call.behaviour) == Some(Hint::PreserveUnknownFields);
        let has_changed =
            (is_free_form || is_computed) && now.is_some_and(|now| now != find_nearest(&prior.manifest, &call.path));
        if is_free_form && has_changed && call.has(Change::FreeFormChangesNoticed) {
            self.free_form_changed(call, &value);
        }
        if !is_computed {
            return value;
        }
        match find(&prior.object, &call.path) {
            _ if has_changed => make_unknown(call, &value, " and its configuration has changed"),
            Some(kept) => {
                call.note(Rule::ComputedKeepsPrior, Effect::Changed, |here, event| {
                    let sentence = format!(
                        "{here} is a computed field that does not count as changed, so it keeps its prior value."
                    );
                    event.says(capital(&sentence)).before(&value).after(kept)
                });
                kept.clone()
            }
            None => value,
        }
    }

    fn free_form_changed(&mut self, call: &mut Call<'_>, value: &Value) {
        let (rule, consequence) = if call.has(Change::FreeFormChangesWarn) {
            let path = type_path_text(&call.path);
            let summary = format!("The attribute path {path} value's type is an x-kubernetes-preserve-unknown-field");
            call.print(Diagnostic::warning(summary, "Changes to the type may cause some unexpected behavior."));
            (Rule::FreeFormChanged, "gives a warning")
        } else {
            self.replace.push(in_manifest(call.path.clone()));
            (Rule::FreeFormReplaces, "replaces the object")
        };
        call.note(rule, Effect::Warning, |here, event| {
            event
                .says(capital(&format!("{here} preserves unknown fields and has changed, which {consequence}.")))
                .after(value)
        });
    }

    /// An unknown on an update. The provider cannot tell an unset field from one that is configured as unknown.
    fn unset(&self, call: &mut Call<'_>, value: Value, prior: &Stored) -> Outcome<Value> {
        let now = self.manifest.at(&call.path);
        if let Some(was) = find(&prior.manifest, &call.path) {
            let (rule, effect, why) = match now {
                Some(now) if now.is_null() && was.is_null() => {
                    (Rule::NullStaysUnknown, Effect::Warning, "is an explicit null in both manifests")
                }
                _ => (Rule::PreviouslySet, Effect::Changed, "was set in the previous manifest"),
            };
            call.note(rule, effect, |here, event| {
                event
                    .says(capital(&format!("{here} {why}, so it stays unknown for the cluster to decide.")))
                    .before(was)
                    .after(&value)
            });
            return Ok(value);
        }
        match find(&prior.object, &call.path) {
            Some(kept) => {
                let is_configured = now.is_some_and(|now| !now.is_known());
                if is_configured || !kept.is_null() {
                    let (rule, effect, why) = if is_configured {
                        (
                            Rule::UnknownPlannedAsPrior,
                            Effect::Warning,
                            "is configured as an unknown, but is treated as unset",
                        )
                    } else {
                        (Rule::PriorValueCopied, Effect::Changed, "is unset")
                    };
                    call.note(rule, effect, |here, event| {
                        let sentence = format!("{here} {why}, so its prior value {} is planned.", short(kept));
                        event.says(capital(&sentence)).before(&value).after(kept)
                    });
                }
                Ok(kept.clone())
            }
            None if call.has(Change::AbsentPriorStaysUnknown) => Ok(value),
            None => {
                call.blame(Fault::AbsentFromPrior);
                Err(Stop::Error(GoError::at(&call.path, "step cannot be applied to this value", call.behaviour)))
            }
        }
    }

    fn note_unmatched(&self, call: &mut Call<'_>, argument: &Value) {
        for entry in argument.members() {
            let path = entry.as_str().and_then(|text| crate::parse_computed_field(text).ok());
            let Some(path) = path.filter(|path| self.computed.contains(path) && !self.matched.contains(path)) else {
                continue;
            };
            call.at_path(path, |call| {
                call.note(Rule::ComputedUnmatched, Effect::Warning, |_, event| {
                    let sentence = format!(
                        "{} in `computed_fields` matches nothing in the planned object, and is ignored.",
                        short(entry)
                    );
                    event.says(sentence).source(entry.origin())
                });
            });
        }
    }
}

fn make_unknown(call: &mut Call<'_>, value: &Value, also: &str) -> Value {
    let unknown = Value::unknown(value.ty().clone()).with_origin(value.origin());
    if value.is_known() {
        call.note(Rule::ComputedToUnknown, Effect::Changed, |here, event| {
            let sentence =
                format!("{here} is a computed field{also}, so it is planned as unknown. Its type stays fixed.");
            event.says(capital(&sentence)).before(value).after(&unknown)
        });
    }
    unknown
}
