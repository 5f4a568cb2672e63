//! A Pod's spec: volumes, scheduling, and what must agree between containers.

use std::collections::HashSet;

use super::Check;
use crate::pointer::Lenient;
use crate::{metadata, names};

pub fn check(here: &mut Check) {
    match here.site.name() {
        "PodTemplateSpec" => {
            let at = &here.site.pointer;
            for (key, value) in here.at("metadata/labels").members() {
                metadata::check_value(here.faults, &format!("{at}/labels"), key, names::qualified);
                metadata::check_value(here.faults, &format!("{at}/labels"), value.text(), names::label_value);
            }
            metadata::check_annotations(here.faults, &format!("{at}/metadata/annotations"));
        }
        "PodSpec" => spec(here),
        "Volume" => {
            here.require("name", "");
            for (source, _) in here.value.members().filter(|(field, _)| *field != "name").skip(1) {
                here.forbid(source, "may not specify more than 1 volume type");
            }
        }
        "SecretVolumeSource" => here.require("secretName", ""),
        "ConfigMapVolumeSource" | "ConfigMapProjection" | "SecretProjection" => here.require("name", ""),
        "EphemeralVolumeSource" => here.require("volumeClaimTemplate", ""),
        "ServiceAccountTokenProjection" => {
            let is_short = here.at("expirationSeconds").integer() < 600;
            here.invalid_if(is_short, "expirationSeconds", "may not specify a duration less than 10 minutes");
            here.require("path", "");
        }
        "Toleration" if here.site.schema.definition.as_deref().is_some_and(|it| it.contains(".core.")) => {
            toleration(here)
        }
        "NodeSelector" => here.require("nodeSelectorTerms", "must have at least one node selector term"),
        "NodeSelectorRequirement" | "LabelSelectorRequirement" => requirement(here),
        "LabelSelector" if here.kind != "HorizontalPodAutoscaler" => here.labels("matchLabels"),
        "PreferredSchedulingTerm" | "WeightedPodAffinityTerm" => {
            here.invalid_if(!(1..=100).contains(&here.at("weight").integer()), "weight", "must be in the range 1-100");
        }
        "PodAffinityTerm" | "TopologySpreadConstraint" => {
            here.require("topologyKey", "can not be empty");
            if !here.has("labelSelector") {
                for keys in ["matchLabelKeys", "mismatchLabelKeys"] {
                    here.forbid(keys, "must not be specified when labelSelector is not set");
                }
            }
        }
        _ => {}
    }
    for mode in ["defaultMode", "mode"].into_iter().filter(|mode| here.value[mode].is_number()) {
        let is_valid = (0..=0o777).contains(&here.value[mode].integer());
        here.invalid_if(!is_valid, mode, "must be a number between 0 and 0777 (octal), both inclusive");
    }
}

fn spec(here: &mut Check) {
    let names = |list: &str| here.at(list).items().iter().map(|it| it["name"].text()).collect::<HashSet<_>>();
    let (mut volumes, containers) = (names("volumes"), names("containers"));
    // A StatefulSet's controller adds a volume for each claim template.
    let claims = here.faults.at("/spec/volumeClaimTemplates").items();
    volumes.extend(claims.iter().map(|claim| claim["metadata"]["name"].text()));
    for pattern in [
        "/containers/*/volumeMounts/*/name",
        "/initContainers/*/volumeMounts/*/name",
        "/containers/*/volumeDevices/*/name",
    ] {
        for mount in here.value.matching(pattern).iter().filter(|it| !volumes.contains(here.value.at(it).text())) {
            here.faults.not_found(&format!("{}{mount}", here.site.pointer));
        }
    }
    for name in
        here.value.matching("/initContainers/*/name").iter().filter(|it| containers.contains(here.value.at(it).text()))
    {
        here.faults.duplicate(&format!("{}{name}", here.site.pointer), here.value.at(name));
    }
    if *here.at("hostNetwork") == true {
        for port in here.value.matching("/containers/*/ports/*/hostPort") {
            let differs = *here.value.at(&port) != *here.value.at(&port.replace("hostPort", "containerPort"));
            here.invalid_if(differs, &port[1..], "must match `containerPort` when `hostNetwork` is true");
        }
    }
    if here.at("dnsPolicy") == "None" && !here.has("dnsConfig") {
        here.require("dnsConfig", "must provide `dnsConfig` when `dnsPolicy` is None");
    } else if here.at("dnsPolicy") == "None" {
        here.require("dnsConfig/nameservers", "must provide at least one DNS nameserver when `dnsPolicy` is None");
    }
    let shares_twice = *here.at("shareProcessNamespace") == true && *here.at("hostPID") == true;
    here.invalid_if(shares_twice, "shareProcessNamespace", "ShareProcessNamespace and HostPID cannot both be enabled");
    here.labels("nodeSelector");
    if here.kind != "Pod" {
        here.forbid("ephemeralContainers", "ephemeral containers not allowed in pod template");
    } else if here.faults.old.is_none() {
        here.forbid("ephemeralContainers", "cannot be set on create; use the ephemeralcontainers updates instead");
    }
    if ["Deployment", "ReplicaSet", "ReplicationController", "DaemonSet", "StatefulSet"].contains(&here.kind) {
        let owner = if here.kind == "Deployment" { "ReplicaSet" } else { here.kind };
        here.forbid("activeDeadlineSeconds", &format!("activeDeadlineSeconds in {owner} is not Supported"));
    }
}

fn toleration(here: &mut Check) {
    let exists = here.at("operator") == "Exists";
    if here.has("key") {
        here.name("key", names::qualified);
    } else if !exists {
        let detail = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        here.faults.invalid_value(&here.place("operator"), &here.at("operator").text().into(), detail);
    }
    if here.has("tolerationSeconds") && here.at("effect") != "NoExecute" {
        let detail = "effect must be 'NoExecute' when `tolerationSeconds` is set";
        here.faults.invalid_value(&here.place("effect"), &here.at("effect").text().into(), detail);
    }
    here.invalid_if(exists && here.has("value"), "operator", "value must be empty when `operator` is 'Exists'");
}

fn requirement(here: &mut Check) {
    if here.kind == "HorizontalPodAutoscaler" || here.site.pointer.contains("/matchFields/") {
        return;
    }
    match here.at("operator").text() {
        "In" | "NotIn" => here.require("values", "must be specified when `operator` is 'In' or 'NotIn'"),
        "Exists" | "DoesNotExist" => {
            here.forbid("values", "may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
        }
        "Gt" | "Lt" if here.site.name() == "NodeSelectorRequirement" => {}
        _ => here.invalid_if(true, "operator", "not a valid selector operator"),
    }
    here.name("key", names::qualified);
}
