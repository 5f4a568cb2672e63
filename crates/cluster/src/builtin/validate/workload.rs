//! The kinds that run Pods from a template, and those that scale or protect them.

use serde_json::Value as Json;

use super::{Check, amount};
use crate::pointer::Lenient;

const MISMATCH: &str = "`selector` does not match template `labels`";

pub fn check(here: &mut Check) {
    match here.site.name() {
        "DeploymentSpec" => {
            selector(here);
            let is_early = here.at("progressDeadlineSeconds").integer() <= here.at("minReadySeconds").integer();
            here.invalid_if(is_early, "progressDeadlineSeconds", "must be greater than minReadySeconds");
        }
        "DaemonSetSpec" | "ReplicaSetSpec" => selector(here),
        "ReplicationControllerSpec" => {
            here.require_all(&["selector", "template"]);
            let labels = here.at("template/metadata/labels");
            let differs = here.at("selector").members().any(|(key, value)| labels[key] != *value);
            here.invalid_if(differs, "template/metadata/labels", MISMATCH);
        }
        "StatefulSetSpec" => {
            selector(here);
            let is_known = ["OrderedReady", "Parallel"].contains(&here.at("podManagementPolicy").text());
            here.invalid_if(!is_known, "podManagementPolicy", "must be 'OrderedReady' or 'Parallel'");
        }
        "DeploymentStrategy" => {
            here.one_of("type", &["Recreate", "RollingUpdate"]);
            if here.at("type") == "Recreate" {
                here.forbid("rollingUpdate", "may not be specified when strategy `type` is 'Recreate'");
            }
        }
        "DaemonSetUpdateStrategy" => here.one_of("type", &["RollingUpdate", "OnDelete"]),
        "StatefulSetUpdateStrategy" => {
            here.one_of("type", &["RollingUpdate", "OnDelete"]);
            let is_misplaced = here.at("type") == "OnDelete" && here.has("rollingUpdate");
            here.invalid_if(is_misplaced, "rollingUpdate", "only allowed for updateStrategy 'RollingUpdate'");
        }
        "RollingUpdateDeployment" | "RollingUpdateDaemonSet" => rolling_update(here),
        "JobSpec" => job(here),
        "CronJobSpec" => cron_job(here),
        "HorizontalPodAutoscalerSpec" => {
            let is_inverted = here.at("maxReplicas").integer() < here.at("minReplicas").integer();
            here.invalid_if(is_inverted, "maxReplicas", "must be greater than or equal to `minReplicas`");
        }
        "CrossVersionObjectReference"
            if here.site.pointer == "/spec/scaleTargetRef"
                && here.at("kind") != "ReplicationController"
                && here.release.minor() >= 34 =>
        {
            let version = here.at("apiVersion").text();
            if !version.contains('/') && (here.faults.old.is_none() || here.faults.changed(&here.place("apiVersion"))) {
                here.faults.invalid_value(
                    &here.place("apiVersion"),
                    &version.into(),
                    "apiVersion must specify API group",
                );
            }
        }
        "MetricIdentifier" => here.require("name", "must specify a metric name"),
        "MetricSpec" => {
            let mut source = here.at("type").text().to_owned();
            source.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            here.require(&source, "must populate information for the given metric source");
            if here.value.members().count() > 2 {
                here.faults.forbidden(&here.place(""), "must populate the given metric source only");
            }
        }
        "MetricTarget" => {
            here.require("type", "must specify a metric target type");
            if here.set_among(&["averageUtilization", "averageValue", "value"]).is_empty() {
                here.require("averageUtilization", "must set either a target raw value or a target utilization");
            }
            for field in ["value", "averageValue"] {
                here.invalid_if(amount(here.at(field)).is_some_and(|it| it <= 0), field, "must be positive");
            }
        }
        "PodDisruptionBudgetSpec" => {
            let has_both = here.has("minAvailable") && here.has("maxUnavailable");
            here.invalid_if(has_both, "", "minAvailable and maxUnavailable cannot be both set");
            here.count_or_percent("minAvailable", true);
            here.count_or_percent("maxUnavailable", true);
        }
        _ => {}
    }
}

fn selector(here: &mut Check) {
    let (selector, labels) = (here.at("selector"), here.at("template/metadata/labels"));
    let noun = if here.kind == "ReplicaSet" { "deployment".into() } else { here.kind.to_lowercase() };
    let detail = format!("empty selector is invalid for {noun}");
    here.invalid_if(selector.is_hollow(), "selector", &detail);
    here.invalid_if(!selects(selector, labels), "template/metadata/labels", MISMATCH);
}

fn selects(selector: &Json, labels: &Json) -> bool {
    let holds = |requirement: &Json| {
        let label = &labels[requirement["key"].text()];
        match requirement["operator"].text() {
            "In" => requirement["values"].items().contains(label),
            "NotIn" => !requirement["values"].items().contains(label),
            "Exists" => label.is_set(),
            _ => label.is_null(),
        }
    };
    selector.is_set()
        && selector["matchLabels"].members().all(|(key, value)| labels[key] == *value)
        && selector["matchExpressions"].items().iter().all(holds)
}

fn rolling_update(here: &mut Check) {
    if *here.faults.at("/spec/updateStrategy/type") == "OnDelete" {
        return;
    }
    let is_daemon_set = here.kind == "DaemonSet";
    here.count_or_percent("maxUnavailable", true);
    here.count_or_percent("maxSurge", is_daemon_set);
    match ["maxUnavailable", "maxSurge"].map(|field| here.at(field).is_zero() || here.at(field) == "0%") {
        [true, true] if is_daemon_set => {
            here.faults.required(&here.place("maxUnavailable"), "cannot be 0 when maxSurge is 0")
        }
        [true, true] => here.invalid_if(true, "maxUnavailable", "may not be 0 when `maxSurge` is 0"),
        [false, false] => here.invalid_if(is_daemon_set, "maxSurge", "may not be set when maxUnavailable is non-zero"),
        _ => {}
    }
}

fn job(here: &mut Check) {
    const POLICY: &str = "template/spec/restartPolicy";
    if here.at(POLICY) == "Always" {
        here.faults.required(&here.place(POLICY), "valid values: \"OnFailure\", \"Never\"");
    } else if here.has("podFailurePolicy") {
        here.invalid_if(
            here.at(POLICY) != "Never",
            POLICY,
            "only \"Never\" is supported when podFailurePolicy is specified",
        );
    }
    if here.has("podFailurePolicy") && here.has("podReplacementPolicy") {
        here.one_of("podReplacementPolicy", &["Failed"]);
    }
    if here.at("completionMode") == "Indexed" {
        here.require("completions", "when completion mode is Indexed");
    } else {
        for field in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            here.invalid_if(here.has(field), field, "requires indexed completion mode");
        }
    }
    if here.kind == "CronJob" {
        here.invalid_if(here.has("selector"), "selector", "`selector` will be auto-generated");
        here.invalid_if(*here.at("manualSelector") == true, "manualSelector", "`manualSelector` is not supported");
        return;
    }
    let labels = here.at("template/metadata/labels");
    here.require("selector", "");
    here.invalid_if(!selects(here.at("selector"), labels), "template/metadata/labels", MISMATCH);
    if *here.at("manualSelector") != true {
        let generated =
            labels.members().filter(|(key, _)| key.ends_with("job-name") || key.ends_with("controller-uid"));
        let generated: Json = generated.map(|(key, value)| (key.clone(), value.clone())).collect();
        here.invalid_if(!selects(here.at("selector"), &generated), "selector", "`selector` not auto-generated");
    }
}

fn cron_job(here: &mut Check) {
    let schedule = here.at("schedule").text();
    let fields: Vec<&str> = schedule.split_whitespace().collect();
    if schedule.contains("TZ=") {
        here.invalid_if(true, "schedule", "cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    } else if !fields.is_empty() && !schedule.starts_with('@') {
        let detail = format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" "));
        here.invalid_if(fields.len() != 5, "schedule", &detail);
    }
    here.invalid_if(here.at("timeZone") == "", "timeZone", "timeZone must be nil or non-empty string");
    if here.faults.at("/metadata/name").text().len() > 52 {
        here.faults.invalid("/metadata/name", "must be no more than 52 characters");
    }
}
