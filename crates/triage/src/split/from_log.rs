//! The evidence in a `TF_LOG` trace: what was sent, what the cluster answered, and the schema.

use morphscope_cty::{Path, Value};
use morphscope_report::{Provenance, Role};
use morphscope_schema::{KindName, built_in_kinds, is_refusal};
use morphscope_terraform::Address;
use morphscope_terraform_output::{Log, LoggedType, Message, PrintedError};
use morphscope_trace::words::code;
use serde_json::Value as Json;

use super::{Piece, written};
use crate::crd::crd;

/// Evidence is looked for on behalf of this many manifests, since each takes a pass over the traffic.
const MAX_MANIFESTS: usize = 8;

fn is_write(message: &Message) -> bool {
    message
        .request
        .as_ref()
        .is_some_and(|(method, uri)| method == "PATCH" && uri.contains("fieldManager=") && !uri.contains("dryRun"))
}

fn json(message: &Message) -> Option<Json> {
    serde_json::from_str(&message.body).ok()
}

/// The last manifest that was sent or, at a level that logs no traffic, planned. Terraform starts nothing new after
/// an error, so the one at fault is among the last; one that has the error's path is preferred.
pub(super) fn manifest(log: &Log<'_>, errors: &[PrintedError]) -> Option<Piece> {
    let error = errors.iter().find(|error| error.address.is_some());
    let path: Path = error.iter().flat_map(|error| error.leaf().steps().to_vec()).skip(1).collect();
    let writes = log.messages.iter().rev().filter(|message| is_write(message));
    let sent = writes.filter_map(|message| Some((Value::from_json(&json(message)?), message.line, "the request")));
    let morphed =
        log.types.iter().rev().filter_map(|it| Some((it.manifest()?.without_nulls(), it.line, "the morphed manifest")));
    let candidates: Vec<_> = sent.chain(morphed).take(MAX_MANIFESTS).collect();
    let (manifest, line, whence) =
        candidates.iter().find(|(manifest, ..)| manifest.at(&path).is_some()).or(candidates.first())?;
    let address = error.and_then(|error| Address::parse(error.address.as_deref()?));
    let text = written::resource(address.as_ref().map_or("this", |address| &address.name), [("manifest", manifest)]);
    Some(Piece::new(Role::Config, "main.tf", text, format!("{whence} in the log"), [*line; 2]))
}

/// For each manifest, the response to its write and its schema. The write itself is added to `requests`.
pub(super) fn evidence(log: &Log<'_>, manifests: &[Value], requests: &mut Vec<Json>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut kinds = Vec::new();
    for manifest in manifests.iter().take(MAX_MANIFESTS) {
        let text = |keys: &[&str]| manifest.at(&Path::attrs(keys.iter().copied())).and_then(Value::as_str);
        let Some(kind) = text(&["apiVersion"]).zip(text(&["kind"])).map(|(version, kind)| KindName::new(version, kind))
        else {
            continue;
        };
        pieces.extend(response(log, &kind.kind, text(&["metadata", "name"]).unwrap_or_default(), requests));
        if !kinds.contains(&kind) && !built_in_kinds().any(|built_in| *built_in == kind) {
            let is_namespaced = text(&["metadata", "namespace"]).is_some();
            pieces.extend(
                listed_crd(log, &kind).or_else(|| logged_type(log, &kind, is_namespaced, manifests.len() == 1)),
            );
            kinds.push(kind);
        }
    }
    pieces
}

fn pretty(role: Role, name: &str, json: &Json, what: String, line: usize) -> Piece {
    Piece::new(role, name, format!("{json:#}\n"), what, [line; 2])
}

/// The name may be an assumption, so the only write of the kind will do too.
fn response(log: &Log<'_>, kind: &str, name: &str, requests: &mut Vec<Json>) -> Option<Piece> {
    let quoted_kind = format!("\"{kind}\"");
    let writes =
        log.messages.iter().enumerate().filter(|(_, message)| is_write(message) && message.body.contains(&quoted_kind));
    let writes: Vec<_> = writes
        .filter_map(|(at, message)| Some((at, message, json(message).filter(|it| it["kind"] == kind)?)))
        .collect();
    let only = || writes.first().filter(|_| writes.len() == 1);
    let (at, write, request) =
        writes.iter().rfind(|(.., request)| request["metadata"]["name"] == name).or_else(only)?;
    requests.push(request.clone());
    let name = request["metadata"]["name"].as_str()?;
    let answers =
        log.messages[at + 1..].iter().filter(|it| it.request.is_none() && it.transaction == write.transaction);
    let is_answer = |json: &Json| {
        let is_refused = is_refusal(json) && (write.transaction.is_some() || json["details"]["name"] == name);
        is_refused || json["kind"] == kind && json["metadata"]["name"] == name
    };
    let (line, answer) = answers.into_iter().find_map(|it| Some((it.line, json(it).filter(is_answer)?)))?;
    Some(pretty(
        Role::Response,
        "response.json",
        &answer,
        format!("the cluster's response for {kind} {} in the log", code(name)),
        line,
    ))
}

/// The provider lists every CRD of the cluster to find its own.
fn listed_crd(log: &Log<'_>, kind: &KindName) -> Option<Piece> {
    let is_list =
        |message: &&Message| message.request.is_none() && message.body.contains("\"CustomResourceDefinitionList\"");
    let message = log.messages.iter().rfind(is_list)?;
    let list = json(message)?;
    let is_wanted =
        |crd: &&Json| crd["spec"]["group"] == kind.group() && crd["spec"]["names"]["kind"] == kind.kind.as_str();
    let crd = list["items"].as_array()?.iter().find(is_wanted)?;
    let metadata = serde_json::json!({"name": crd["metadata"]["name"]});
    let crd = serde_json::json!({"apiVersion": list["apiVersion"], "kind": "CustomResourceDefinition", "metadata": metadata, "spec": crd["spec"]});
    Some(pretty(Role::Schema, "crd.json", &crd, format!("the CRD of {} in the log", code(&kind.kind)), message.line))
}

fn logged_type(log: &Log<'_>, kind: &KindName, is_namespaced: bool, is_alone: bool) -> Option<Piece> {
    let is_its = |logged: &&LoggedType<'_>| logged.mentions("kind", &kind.kind).unwrap_or(is_alone);
    let logged = log.types.iter().rfind(is_its)?;
    let what = format!("a schema for {}, from the type in the log", code(&kind.kind));
    let piece = Piece::new(
        Role::Schema,
        "logged-crd.yaml",
        crd(kind, &logged.ty()?, &[], is_namespaced, "the provider's log"),
        what,
        [logged.line; 2],
    );
    Some(Piece { provenance: Provenance::Inferred, ..piece })
}
