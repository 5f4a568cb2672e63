//! Request: from the planned object to what the API server is sent, and the words for its refusal.

use morphscope_cty::{Path, Value, go_quote};
use morphscope_trace::words::capital;
use morphscope_trace::{Diagnostic, Effect, Rule};
use serde_json::Value as Json;

use crate::call::{Call, Outcome, Stop};
use crate::computed::computed_paths;
use crate::fault::Fault;
use crate::morph::{Occasion, morph};
use crate::release::Change;
use crate::resolve::Target;
use crate::tftypes::{GoError, find, wire};
use crate::transform::transform;
use crate::{Arguments, kind_name, payload};

/// Whether an apply makes the object, and what it then finds in the cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Create { exists: bool },
    Update,
}

pub(crate) fn request(
    call: &mut Call<'_>,
    target: &Target,
    arguments: &Arguments,
    planned: &Value,
    intent: Intent,
) -> Outcome<Json> {
    let [manifest, planned] = [&arguments.manifest, planned].map(|value| wire::receive(value, call.behaviour));
    check_kind(call, &planned)?;
    let object = restore_computed(call, &planned, &manifest, &arguments.computed_fields)?;
    let request = payload::request(call, target, &object, &manifest).map_err(Stop::Error)?;
    check_name(call, &request, intent)?;
    let operation = if intent == Intent::Update { "update" } else { "create" };
    if let Some(timeout) = arguments.settings.no_time_for(operation) {
        call.blame_at(timeout.origin(), Fault::BadSetting(format!("the timeout `{operation}` leaves no time at all")));
        let error = "client rate limiter Wait returned an error: context deadline exceeded";
        return Err(call.stop(format!("PATCH for resource \"{}\" failed to apply", full_name(&request)), error));
    }
    call.note(Rule::RequestBuilt, Effect::Changed, |_, event| {
        let sentence = "Unknowns, nulls and the objects that only backfill made are left out. The rest is sent as a \
                        server-side apply.";
        event.says(sentence).before(&planned).after(Value::from_json(&request))
    });
    Ok(request)
}

/// The kind is read from the planned object this time, where `computed_fields` can have made it unknown.
fn check_kind(call: &mut Call<'_>, planned: &Value) -> Outcome<()> {
    let Err(no_kind) = kind_name(planned) else { return Ok(()) };
    let cause = no_kind.blame(call);
    if !call.has(Change::DiagnosticChains) {
        return Err(Stop::Error(GoError::plain(format!("failed to determine resource GVK: {cause}"))));
    }
    let detail = format!(
        "This can happen when the \"apiVersion\" or \"kind\" fields are not present in the manifest, or when the \
         corresponding \"kind\" or \"apiVersion\" could not be found on the Kubernetes cluster.\\nError: {cause}"
    );
    Err(call.stop("Failed to determine the type of the resource", detail))
}

/// A computed field was planned as unknown, and gets its configured value back.
fn restore_computed(call: &mut Call<'_>, planned: &Value, manifest: &Value, argument: &Value) -> Outcome<Value> {
    let computed = computed_paths(call, argument);
    let restored = transform(call, planned, &mut |call, value| {
        let is_pending = !value.is_known() && computed.contains(&call.path);
        let Some(configured) = is_pending.then(|| find(manifest, &call.path)).flatten() else { return Ok(value) };
        let Some(morphed) = call.quietly(|call| morph(call, configured, value.ty(), Occasion::ComputedField))? else {
            return Ok(value);
        };
        call.note(Rule::ComputedRestored, Effect::Changed, |here, event| {
            let sentence = format!("{here} is a computed field, so its configured value is sent after all.");
            event.says(capital(&sentence)).before(&value).after(&morphed)
        });
        Ok(morphed)
    });
    let noun = if restored.is_err() && call.has(Change::EmptyObjectsSent) { "value" } else { "object" };
    call.word(restored, &format!("Failed to backfill computed values in proposed {noun}"))
}

fn text<'a>(json: &'a Json, pointer: &str) -> &'a str {
    json.pointer(pointer).and_then(Json::as_str).unwrap_or_default()
}

/// As `default/demo`.
fn full_name(request: &Json) -> String {
    format!("{}/{}", text(request, "/metadata/namespace"), text(request, "/metadata/name"))
}

/// Why the Kubernetes client would not even send this.
pub(crate) fn name_error(request: &Json) -> Option<String> {
    let name = text(request, "/metadata/name");
    let signs = ['/', '%'].into_iter().filter(|sign| name.contains(*sign));
    let objections: Vec<String> = match name {
        "" => return Some("name is required".to_owned()),
        "." | ".." => vec![format!("may not be '{name}'")],
        _ => signs.map(|sign| format!("may not contain '{sign}'")).collect(),
    };
    (!objections.is_empty()).then(|| format!("invalid resource name {}: [{}]", go_quote(name), objections.join(" ")))
}

fn check_name(call: &mut Call<'_>, request: &Json, intent: Intent) -> Outcome<()> {
    let name = go_quote(&full_name(request));
    let looks_first = |call: &Call<'_>| intent != Intent::Update && call.has(Change::ExistenceCheck);
    call.at_path(Path::attrs(["metadata", "name"]), |call| {
        if let Some(error) = name_error(request) {
            call.blame(Fault::BadName(text(request, "/metadata/name").to_owned()));
            return Err(if looks_first(call) {
                call.stop(format!("Failed to determine if resource {name} exists"), error)
            } else {
                call.stop(format!("PATCH for resource \"{}\" failed to apply", full_name(request)), error)
            });
        }
        if intent == (Intent::Create { exists: true }) && looks_first(call) {
            call.blame(Fault::AlreadyExists);
            return Err(
                call.stop("Cannot create resource that already exists", format!("resource {name} already exists"))
            );
        }
        Ok(())
    })
}

pub(crate) fn refusal(call: &mut Call<'_>, request: &Json, status: &Json) -> Stop {
    let message = text(status, "/message");
    call.blame(Fault::Refused(message.to_owned()));
    if text(status, "/reason") == "Conflict" && call.has(Change::ConflictAdvice) {
        let name = go_quote(&full_name(request));
        let detail = format!(
            "The API returned the following conflict: {}\n\nYou can override this conflict by setting \
             \"force_conflicts\" to true in the \"field_manager\" block.",
            go_quote(message)
        );
        return call
            .stop(format!("There was a field manager conflict when trying to apply the manifest for {name}"), detail);
    }
    call.print(Diagnostic::error(format!("API response status: {}", text(status, "/status")), message));
    if let Some(details) = status.get("details").filter(|details| details.is_object()) {
        let group = Some(text(details, "/group")).filter(|group| !group.is_empty());
        let kind = [text(details, "/kind")].into_iter().chain(group).collect::<Vec<_>>().join(".");
        let summary = format!("Kubernetes API Error: {} {kind} [{}]", text(status, "/reason"), text(details, "/name"));
        call.print(Diagnostic::error(summary, ""));
        for cause in details.get("causes").and_then(Json::as_array).into_iter().flatten() {
            call.print(Diagnostic::error(text(cause, "/field"), text(cause, "/message")));
        }
    }
    Stop::Reported
}
