//! Defaults that depend on a neighbouring field, by the Go type that has them. The probe marks each such field as
//! `conditional`, so a new one shows in the facts.

use std::collections::HashSet;

use base64::Engine;
use serde_json::{Value as Json, json};

use super::decode::BASE64;
use super::site::Site;
use super::{pod, service};
use crate::Rule;
use crate::draft::Draft;
use crate::pointer::{self, Lenient};

const RBAC: &str = "rbac.authorization.k8s.io";

pub fn of_struct(site: &Site, draft: &mut Draft) {
    let is = |draft: &Draft, field: &str, word: &str| draft.at(&site.field(field)) == word;
    match site.name() {
        "Pod" => pod::default(draft),
        "PodSpec" => {
            service_account_alias(site, draft);
            drop_image_volumes(site, draft);
        }
        "Container" | "EphemeralContainer" => pull_policy(site, draft),
        "Volume" if draft.at(&site.pointer).members().all(|(name, _)| name == "name") => {
            draft.default(&site.field("emptyDir"), json!({}), "A volume without a source is an `emptyDir`.");
        }
        "DeploymentStrategy" | "DaemonSetUpdateStrategy" if is(draft, "type", "RollingUpdate") => {
            draft.default(&site.field("rollingUpdate"), json!({}), "A rolling update gets its default limits.");
        }
        "StatefulSet" => stateful_set(draft),
        "Job" => job(draft),
        "ReplicationController" => {
            labels_from_template(draft);
            copy(
                draft,
                "/spec/template/metadata/labels",
                "/spec/selector",
                "The selector defaults to the template's labels.",
            );
        }
        "Service" => service::default(draft),
        "Secret" => string_data(draft),
        "Namespace" => {
            let (label, name) = ("/metadata/labels/kubernetes.io~1metadata.name", draft.at("/metadata/name").clone());
            draft.set(label, name, Rule::LabelAdded, "The API server labels every namespace with its name.");
        }
        "NodeSpec" => pod_cidrs(draft),
        "LimitRangeItem" if is(draft, "type", "Container") => {
            let field = |name| site.field(name);
            copy_keys(draft, &field("max"), &field("default"), "A container's default limit defaults to `max`.");
            copy_keys(
                draft,
                &field("default"),
                &field("defaultRequest"),
                "A container's default request defaults to its default limit.",
            );
            copy_keys(
                draft,
                &field("min"),
                &field("defaultRequest"),
                "A container's default request defaults to `min`.",
            );
        }
        "NetworkPolicySpec" => {
            let types =
                if draft.at("/spec/egress").is_set() { json!(["Ingress", "Egress"]) } else { json!(["Ingress"]) };
            draft.default("/spec/policyTypes", types, "A policy covers ingress, and egress if it has egress rules.");
        }
        "Subject"
            if site.schema.property("apiGroup").is_some()
                && (is(draft, "kind", "User") || is(draft, "kind", "Group")) =>
        {
            draft.default(&site.field("apiGroup"), RBAC, "Users and groups belong to the RBAC API group.");
        }
        "CustomResourceDefinitionSpec" => {
            let kind = draft.at("/spec/names/kind").text().to_owned();
            draft.default(
                "/spec/names/singular",
                kind.to_lowercase(),
                "The singular defaults to the kind in lower case.",
            );
            draft.default(
                "/spec/names/listKind",
                format!("{kind}List"),
                "The list's kind defaults to the kind and `List`.",
            );
        }
        "ExactDeviceRequest" | "DeviceSubRequest" if is(draft, "allocationMode", "ExactCount") => {
            draft.default(&site.field("count"), 1, "A request for an exact count asks for one device by default.");
        }
        _ => {}
    }
}

fn copy(draft: &mut Draft, from: &str, to: &str, reason: &'static str) {
    draft.default(to, draft.at(from).clone(), reason);
}

/// Gives one map the entries of another that it lacks.
pub fn copy_keys(draft: &mut Draft, from: &str, to: &str, reason: &'static str) {
    for (key, value) in draft.at(from).clone().members() {
        draft.default(&pointer::child(to, key), value.clone(), reason);
    }
}

fn service_account_alias(site: &Site, draft: &mut Draft) {
    let (name, alias) = (site.field("serviceAccountName"), site.field("serviceAccount"));
    let reason = "`serviceAccount` is an old name for `serviceAccountName`, and the API server keeps the two equal.";
    copy(draft, &alias, &name, reason);
    copy(draft, &name, &alias, reason);
    draft.set(&alias, draft.at(&name).clone(), Rule::Overwritten, reason);
}

/// While their feature is off, these volumes go whole, and their mounts with them.
fn drop_image_volumes(site: &Site, draft: &mut Draft) {
    let volumes = draft.at(&site.field("volumes")).items().iter().filter(|volume| volume["image"].is_set());
    let names: HashSet<String> = volumes.map(|volume| volume["name"].text().to_owned()).collect();
    if names.is_empty() {
        return;
    }
    let lists = ["volumes", "containers/*/volumeMounts", "initContainers/*/volumeMounts"];
    for list in lists.map(|pattern| draft.object.matching(&site.field(pattern))).concat() {
        let rest: Json =
            draft.at(&list).items().iter().filter(|it| !names.contains(it["name"].text())).cloned().collect();
        draft.set(
            &list,
            rest,
            Rule::Discarded,
            "The API server drops `image` volumes: their feature is off by default.",
        );
    }
}

fn pull_policy(site: &Site, draft: &mut Draft) {
    let image = draft.at(&site.field("image")).text();
    let (name, digest) = image.split_once('@').map_or((image, None), |(name, digest)| (name, Some(digest)));
    let last_part = name.rsplit('/').next().unwrap_or_default();
    let (repository, tag) = last_part.split_once(':').map_or((last_part, None), |(name, tag)| (name, Some(tag)));
    // A reference that does not parse has no tag at all, not even the implied one.
    let parses = !repository.is_empty()
        && repository.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_.".contains(c));
    let is_latest = parses && tag.map_or(digest.is_none(), |tag| tag == "latest");
    let reason = "The pull policy defaults to `Always` for the tag `latest` or no tag, and else to `IfNotPresent`.";
    draft.default(&site.field("imagePullPolicy"), if is_latest { "Always" } else { "IfNotPresent" }, reason);
}

fn stateful_set(draft: &mut Draft) {
    if draft.is_from("/spec/updateStrategy/type", Rule::Defaulted) {
        let reason = "The update strategy defaults to a rolling update.";

        draft.default("/spec/updateStrategy/rollingUpdate", json!({}), reason);
    }
    if draft.at("/spec/updateStrategy/type") == "RollingUpdate"
        && draft.at("/spec/updateStrategy/rollingUpdate").is_set()
    {
        draft.default(
            "/spec/updateStrategy/rollingUpdate/partition",
            0,
            "A rolling update covers every Pod by default.",
        );
    }
    for claim in draft.object.matching("/spec/volumeClaimTemplates/*") {
        let reason = "The API server writes the type of a claim template itself.";
        draft.set(&format!("{claim}/apiVersion"), "v1", Rule::Overwritten, reason);
        draft.set(&format!("{claim}/kind"), "PersistentVolumeClaim", Rule::Overwritten, reason);
    }
}

fn job(draft: &mut Draft) {
    if draft.is_from("/spec/parallelism", Rule::Defaulted) {
        draft.default("/spec/completions", 1, "A Job that sets neither `completions` nor `parallelism` runs once.");
    }
    let retries = if draft.at("/spec/backoffLimitPerIndex").is_set() { i32::MAX } else { 6 };
    draft.default("/spec/backoffLimit", retries, "A Job retries six times, or without end if each index has a limit.");
    let policy = if draft.at("/spec/podFailurePolicy").is_set() { "Failed" } else { "TerminatingOrFailed" };
    draft.default("/spec/podReplacementPolicy", policy, "This default depends on whether `podFailurePolicy` is set.");
    labels_from_template(draft);
}

fn labels_from_template(draft: &mut Draft) {
    let labels = draft.at("/spec/template/metadata/labels").clone();
    draft.fill("/metadata/labels", labels, Rule::LabelAdded, "Without labels of its own, it gets its template's.");
}

fn string_data(draft: &mut Draft) {
    let reason = "`stringData` can only be written: the API server moves it to `data`, in base64.";
    for (key, value) in draft.at("/stringData").clone().members() {
        draft.set(&pointer::child("/data", key), BASE64.encode(value.text()), Rule::StringData, reason);
    }
    draft.remove("/stringData", Rule::StringData, reason);
}

fn pod_cidrs(draft: &mut Draft) {
    let reason = "`podCIDR` is the first of `podCIDRs`, and wins where they differ.";
    copy(draft, "/spec/podCIDRs/0", "/spec/podCIDR", reason);
    if draft.at("/spec/podCIDR") != draft.at("/spec/podCIDRs/0") {
        draft.set("/spec/podCIDRs", Json::from(vec![draft.at("/spec/podCIDR").clone()]), Rule::Overwritten, reason);
    }
}
