//! Configuration, access control, quotas and extensions of the API.

use super::{Check, NOT_NEGATIVE, amount};
use crate::pointer::Lenient;
use crate::{metadata, names};

pub fn check(here: &mut Check) {
    match here.site.name() {
        "ConfigMap" => {
            keys(here, "data");
            keys(here, "binaryData");
            for (key, _) in here.at("data").members().filter(|(key, _)| here.value["binaryData"][key].is_set()) {
                here.faults.invalid_value(
                    &entry("data", key),
                    &key.as_str().into(),
                    "duplicate of key present in binaryData",
                );
            }
        }
        "Secret" => secret(here),
        "PolicyRule" => policy_rule(here),
        "Subject" if here.kind.ends_with("RoleBinding") => subject(here),
        "AggregationRule" => {
            here.require(
                "clusterRoleSelectors",
                "at least one clusterRoleSelector required if aggregationRule is non-nil",
            );
        }
        "ResourceQuotaSpec" => {
            for (name, quantity) in here.at("hard").members().filter(|(_, it)| amount(it).is_some_and(|it| it < 0)) {
                here.faults.invalid_value(&entry("spec/hard", name), quantity, NOT_NEGATIVE);
            }
        }
        "LimitRangeSpec" => here.unique("limits", "type"),
        "LimitRangeItem" => limit_range(here),
        "Taint" => here.require("effect", ""),
        "ServiceReference" => here.require_all(&["name", "namespace"]),
        "PriorityLevelConfigurationSpec" if here.at("type") == "Limited" => {
            here.require("limited", "must not be empty when type is Limited");
            here.forbid("exempt", "must be nil if the type is Limited");
        }
        "LimitResponse" => here.one_of("type", &["Queue", "Reject"]),
        "PriorityClass" if here.at("value").integer() > 1_000_000_000 => {
            here.forbid("value", "maximum allowed value of a user defined priority is 1000000000");
        }
        "MutatingWebhook" | "ValidatingWebhook" => {
            here.require("sideEffects", "must specify one of None, NoneOnDryRun");
            here.require("admissionReviewVersions", "must specify one of v1, v1beta1");
            let is_timely = (1..=30).contains(&here.at("timeoutSeconds").integer());
            here.invalid_if(!is_timely, "timeoutSeconds", "the timeout value must be between 1 and 30 seconds");
            let is_short = here.has("name") && here.at("name").text().split('.').count() < 3;
            here.invalid_if(is_short, "name", "should be a domain with at least three segments separated by dots");
        }
        "WebhookClientConfig" if here.at("url").is_set() == here.has("service") => {
            here.faults.required(&here.place(""), "exactly one of url or service is required");
        }
        "RuleWithOperations" | "NamedRuleWithOperations" => {
            here.require_all(&["operations", "apiGroups", "apiVersions", "resources"]);
        }
        "ValidatingAdmissionPolicySpec" => here.require("matchConstraints", ""),
        "ValidatingAdmissionPolicyBindingSpec" => here.require_all(&["policyName", "validationActions"]),
        "CustomResourceDefinitionSpec" => definition(here),
        _ => {}
    }
}

/// A map's entry, as the server names it.
fn entry(map: &str, key: &str) -> String {
    format!("/{map}[{}]", key.replace('~', "~0").replace('/', "~1"))
}

fn keys(here: &mut Check, map: &str) {
    for (key, _) in here.at(map).members() {
        metadata::check_value(here.faults, &entry(map, key), key, names::config_key);
    }
}

fn secret(here: &mut Check) {
    keys(here, "data");
    let lacks = |key: &str| here.value["data"][key].is_null();
    let needed: &[&str] = match here.at("type").text() {
        "kubernetes.io/tls" => &["tls.crt", "tls.key"],
        "kubernetes.io/dockercfg" => &[".dockercfg"],
        "kubernetes.io/dockerconfigjson" => &[".dockerconfigjson"],
        "kubernetes.io/ssh-auth" => &["ssh-privatekey"],
        "kubernetes.io/basic-auth" if lacks("username") && lacks("password") => &["username", "password"],
        "kubernetes.io/service-account-token" => {
            const ACCOUNT: &str = "kubernetes.io/service-account.name";
            if here.at("metadata/annotations")[ACCOUNT].text().is_empty() {
                here.faults.required(&entry("metadata/annotations", ACCOUNT), "");
            }
            &[]
        }
        _ => &[],
    };
    for key in needed.iter().filter(|key| here.value["data"][key].is_null()) {
        here.faults.required(&entry("data", key), "");
    }
}

fn policy_rule(here: &mut Check) {
    here.require("verbs", "verbs must contain at least one value");
    if here.has("nonResourceURLs") {
        here.invalid_if(here.kind == "Role", "nonResourceURLs", "namespaced rules cannot apply to non-resource URLs");
        let is_mixed = !here.set_among(&["apiGroups", "resources", "resourceNames"]).is_empty();
        here.invalid_if(
            is_mixed,
            "nonResourceURLs",
            "rules cannot apply to both regular resources and non-resource URLs",
        );
    } else {
        here.require("apiGroups", "resource rules must supply at least one api group");
        here.require("resources", "resource rules must supply at least one resource");
    }
}

fn subject(here: &mut Check) {
    match here.at("kind").text() {
        "User" | "Group" => here.one_of("apiGroup", &["rbac.authorization.k8s.io"]),
        "ServiceAccount" => {
            here.one_of("apiGroup", &[""]);
            if here.kind == "ClusterRoleBinding" {
                here.require("namespace", "");
            }
        }
        _ => {}
    }
}

fn limit_range(here: &mut Check) {
    if here.at("type") == "Pod" {
        for field in ["default", "defaultRequest"] {
            here.forbid(field, "may not be specified when `type` is 'Pod'");
        }
    }
    if here.at("type") == "PersistentVolumeClaim" && here.set_among(&["min/storage", "max/storage"]).is_empty() {
        here.require("limits", "either minimum or maximum storage value is required, but neither was provided");
    }
    const RISING: [(&str, &str); 4] =
        [("min", "min"), ("defaultRequest", "default request"), ("default", "default"), ("max", "max")];
    for (position, (lower, lower_name)) in RISING.into_iter().enumerate() {
        for (higher, higher_name) in &RISING[position + 1..] {
            for (resource, low) in here.at(lower).members() {
                let high = &here.at(higher)[resource];
                if high.is_set() && amount(low) > amount(high) {
                    let detail = format!(
                        "{lower_name} value {} is greater than {higher_name} value {}",
                        low.text(),
                        high.text()
                    );
                    here.faults.invalid_value(
                        &format!("{}{}", here.site.pointer, entry(lower, resource)),
                        low,
                        &detail,
                    );
                }
            }
        }
    }
}

fn definition(here: &mut Check) {
    if *here.faults.at("/metadata/name") != format!("{}.{}", here.at("names/plural").text(), here.at("group").text()) {
        here.faults.invalid("/metadata/name", "must be spec.names.plural+\".\"+spec.group");
    }
    let stored = here.at("versions").items().iter().filter(|version| version["storage"] == true).count();
    here.invalid_if(stored != 1, "versions", "must have exactly one version marked as storage version");
    for index in 0..here.at("versions").items().len() {
        here.require(&format!("versions/{index}/schema/openAPIV3Schema"), "");
    }
    let detail =
        "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead";
    here.invalid_if(
        *here.at("preserveUnknownFields") == true && here.faults.old.is_none(),
        "preserveUnknownFields",
        detail,
    );
}
