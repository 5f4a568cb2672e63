//! Containers, and what they hold.

use super::{Check, NOT_NEGATIVE, amount};
use crate::names;
use crate::pointer::Lenient;

pub fn check(here: &mut Check) {
    match here.site.name() {
        "Container" => container(here),
        "ContainerPort" if here.has("name") => here.name("name", names::port_name),
        "EnvVar" => variable(here),
        "EnvFromSource" => match here.set_among(&["configMapRef", "secretRef"])[..] {
            [only] => here.require(&format!("{only}/name"), ""),
            [] => here.invalid_if(true, "", "must specify one of: `configMapRef` or `secretRef`"),
            _ => here.invalid_if(true, "", "may not have more than one field specified at a time"),
        },
        "ConfigMapKeySelector" | "SecretKeySelector" if !here.has("name") => here.name("name", names::subdomain),
        "ObjectFieldSelector" => field_selector(here),
        "Probe" => probe(here),
        "LifecycleHandler" => handler(here, &["exec", "httpGet", "tcpSocket", "sleep"]),
        "ExecAction" => here.require("command", ""),
        "HTTPGetAction" | "TCPSocketAction" => here.port("port"),
        "ResourceRequirements" => resources(here),
        "VolumeMount" => {
            let path = here.at("subPath").text();
            here.invalid_if(path.starts_with('/'), "subPath", "must be a relative path");
            here.invalid_if(path.split('/').any(|part| part == ".."), "subPath", "must not contain '..'");
        }
        "SecurityContext" => {
            let is_contradictory = *here.at("privileged") == true && *here.at("allowPrivilegeEscalation") == false;
            here.invalid_if(
                is_contradictory,
                "",
                "cannot set `allowPrivilegeEscalation` to false and `privileged` to true",
            );
        }
        "SeccompProfile" | "AppArmorProfile" => {
            let noun = if here.site.name() == "SeccompProfile" { "seccomp" } else { "AppArmor" };
            if here.at("type") == "Localhost" {
                here.require("localhostProfile", &format!("must be set when {noun} type is Localhost"));
            } else {
                let detail = format!("can only be set when {noun} type is Localhost");
                here.invalid_if(here.at("localhostProfile").is_set(), "localhostProfile", &detail);
            }
        }
        _ => {}
    }
}

fn container(here: &mut Check) {
    here.require("image", "");
    here.unique("ports", "name");
    if !here.site.pointer.contains("/initContainers/") {
        if here.at("restartPolicy").is_set() {
            here.faults.forbidden(&here.place("restartPolicy"), "may not be set for non-init containers");
        }
    } else if here.at("restartPolicy").is_set() {
        here.one_of("restartPolicy", &["Always"]);
    } else {
        for field in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"] {
            here.forbid(field, "may not be set for init containers without restartPolicy=Always");
        }
    }
}

fn variable(here: &mut Check) {
    let Some(sources) = here.at("valueFrom").as_object() else { return };
    let complaint = match sources.len() {
        0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        _ if here.has("value") => "may not be specified when `value` is not empty",
        1 => return,
        _ => "may not have more than one field specified at a time",
    };
    here.faults.invalid_value(&here.place("valueFrom"), &"".into(), complaint);
}

fn field_selector(here: &mut Check) {
    const FOR_VARIABLES: [&str; 9] = [
        "metadata.name",
        "metadata.namespace",
        "metadata.uid",
        "spec.nodeName",
        "spec.serviceAccountName",
        "status.hostIP",
        "status.hostIPs",
        "status.podIP",
        "status.podIPs",
    ];
    const FOR_FILES: [&str; 5] =
        ["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
    let path = here.at("fieldPath").text();
    if !path.is_empty() && !path.ends_with("']") && path != "spec.host" {
        here.one_of("fieldPath", if here.site.pointer.contains("/env/") { &FOR_VARIABLES } else { &FOR_FILES });
    }
}

fn probe(here: &mut Check) {
    handler(here, &["exec", "httpGet", "tcpSocket", "grpc"]);
    if here.site.pointer.ends_with("/readinessProbe") {
        let field = "terminationGracePeriodSeconds";
        here.invalid_if(here.has(field), field, "must not be set for readinessProbes");
    } else {
        here.invalid_if(*here.at("successThreshold") != 1, "successThreshold", "must be 1");
    }
}

fn handler(here: &mut Check, actions: &[&str]) {
    match &here.set_among(actions)[..] {
        [] => here.faults.required(&here.place(""), "must specify a handler type"),
        [_, others @ ..] => others.iter().for_each(|it| here.forbid(it, "may not specify more than 1 handler type")),
    }
}

fn resources(here: &mut Check) {
    for list in ["limits", "requests"] {
        for (name, quantity) in here.at(list).members() {
            let place = here.place(&format!("{list}[{}]", name.replace('/', "~1")));
            let is_standard =
                ["cpu", "memory", "ephemeral-storage"].contains(&name.as_str()) || name.starts_with("hugepages-");
            if !is_standard && !name.contains('/') {
                here.faults.invalid_value(&place, &name.as_str().into(), "must be a standard resource for containers");
            }
            if amount(quantity).is_some_and(|amount| amount < 0) {
                here.faults.invalid_value(&place, quantity, NOT_NEGATIVE);
            }
        }
    }
    for (name, request) in here.at("requests").members() {
        let limit = &here.at("limits")[name];
        let is_exact = name.starts_with("hugepages-") || (name.contains('/') && !name.contains("kubernetes.io/"));
        let relation = match amount(limit) {
            None if is_exact => {
                here.faults.required(&here.place("limits"), "Limit must be set for non overcommitable resources");
                continue;
            }
            Some(limit) if is_exact && amount(request) != Some(limit) => "equal to",
            Some(limit) if amount(request) > Some(limit) => "less than or equal to",
            _ => continue,
        };
        let detail = format!("must be {relation} {name} limit of {}", limit.text());
        here.faults.invalid_value(&here.place("requests"), request, &detail);
    }
}
