//! Import: from an id to the object that it names.

use std::collections::BTreeMap;

use morphscope_cty::go_quote;
use morphscope_schema::{Scope, is_refusal};
use morphscope_trace::Diagnostic;
use serde_json::Value as Json;

use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::resolve::Target;

const KEYS: [&str; 4] = ["apiVersion", "kind", "name", "namespace"];

/// The parts of an id such as `apiVersion=v1,kind=Secret,namespace=default,name=sample`. The error is the provider's.
pub fn parse_import_id(id: &str) -> Result<BTreeMap<&str, &str>, String> {
    let refuse = |why: &str| format!("could not parse ID: {}. {why}", go_quote(id));
    if !(3..=4).contains(&id.split(',').count()) {
        return Err(refuse("ID must contain apiVersion, kind, and name"));
    }
    let part = |part| match str::split(part, '=').collect::<Vec<_>>()[..] {
        [key, value] if KEYS.contains(&key) => Ok((key, value)),
        [key, _] => Err(refuse(&format!("ID contained unknown key {}", go_quote(key)))),
        _ => Err(refuse("ID must be in key=value format")),
    };
    id.split(',').map(part).collect()
}

/// `found` is what the cluster answers for the object, if that is known.
pub(crate) fn import(
    call: &mut Call<'_>,
    id: Option<&str>,
    target: Option<&Target>,
    found: Option<&Json>,
) -> Outcome<()> {
    match id.map(parse_import_id) {
        Some(Err(error)) => {
            call.blame(Fault::BadImport("the `id` of the import does not have the provider's form"));
            call.print(Diagnostic::error("Failed to parse import ID", error));
            return Err(no_such_kind(call, "", ""));
        }
        Some(Ok(parts)) => fetch(call, &parts, target, found)?,
        None => {}
    }
    let advice =
        "Please run apply after a successful import to realign the resource state to the configuration in Terraform.";
    call.print(Diagnostic::warning("Apply needed after 'import'", advice));
    Ok(())
}

fn no_such_kind(call: &mut Call<'_>, kind: &str, version: &str) -> Stop {
    let error = format!("no matches for kind {} in version {}", go_quote(kind), go_quote(version));
    call.stop("Failed to get namespacing requirement from RESTMapper", error)
}

fn fetch(
    call: &mut Call<'_>,
    parts: &BTreeMap<&str, &str>,
    target: Option<&Target>,
    found: Option<&Json>,
) -> Outcome<()> {
    let part = |key| parts.get(key).copied().filter(|it| !it.is_empty());
    let [version, kind] = ["apiVersion", "kind"].map(|key| part(key).unwrap_or_default());
    let Some(target) = target else {
        call.blame(Fault::BadImport("the `id` of the import names a kind that the cluster lacks"));
        return Err(no_such_kind(call, kind, version));
    };
    let (clause, error) = match found.filter(|it| is_refusal(it)) {
        _ if part("name").is_none() => ("the `id` of the import has no name", "name is required"),
        Some(status) => ("the cluster has no object to import", status["message"].as_str().unwrap_or_default()),
        None => return Ok(()),
    };
    call.blame(Fault::BadImport(clause));
    let namespace = part("namespace").or(Some("default")).filter(|_| target.kind.scope != Some(Scope::Cluster));
    let names = [("name", part("name")), ("namespace", namespace)];
    let metadata = Vec::from_iter(names.into_iter().filter_map(|(key, it)| Some(format!("{key}:{}", it?)))).join(" ");
    let object = format!("{{Object:map[apiVersion:{version} kind:{kind} metadata:map[{metadata}]]}}");
    Err(call.stop(format!("Failed to get resource {object} from API"), error))
}
