//! What an update may not change.

use serde_json::{Value as Json, json};

use super::amount;
use super::storage::is_source;
use crate::pointer::{self, Lenient, same};
use crate::refusal::Faults;

pub fn check(kind: &str, faults: &mut Faults) {
    let Some(old) = faults.old else { return };
    immutable_fields(kind).iter().for_each(|field| faults.immutable(field));
    match kind {
        "ConfigMap" | "Secret" if old["immutable"] == true => {
            for field in ["/immutable", "/data", "/binaryData"] {
                forbid_change(faults, field, "field is immutable when `immutable` is set");
            }
        }
        "StatefulSet" if spec_changed(faults, old, &STATEFUL_SET_MUTABLE) => faults.forbidden(
            "/spec",
            "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', \
             'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
        ),
        "Job" => job(faults, old),
        "Pod" => pod(faults, old),
        "Service" => service(faults, old),
        "PersistentVolumeClaim" => claim(faults, old),
        "PersistentVolume" => {
            let fields = old["spec"].members().chain(faults.at("/spec").members()).map(|(field, _)| field);
            if fields.filter(|field| is_source(field)).any(|field| faults.changed(&pointer::child("/spec", field))) {
                faults.forbidden(
                    "/spec/persistentvolumesource",
                    "spec.persistentvolumesource is immutable after creation",
                );
            }
            if old.at("/spec/nodeAffinity").is_set() {
                faults.immutable("/spec/nodeAffinity");
            }
        }
        "RoleBinding" | "ClusterRoleBinding" if faults.changed("/roleRef") => {
            faults.invalid_value("/roleRef", &role_as_printed(faults.at("/roleRef")), "cannot change roleRef")
        }
        "StorageClass" | "VolumeAttributesClass" => {
            for field in ["parameters", "provisioner", "reclaimPolicy", "driverName"] {
                forbid_change(faults, &format!("/{field}"), &format!("updates to {field} are forbidden."));
            }
        }
        "PriorityClass" => forbid_change(faults, "/value", "may not be changed in an update."),
        _ => {}
    }
}

fn immutable_fields(kind: &str) -> &'static [&'static str] {
    match kind {
        "Deployment" | "DaemonSet" | "ReplicaSet" => &["/spec/selector"],
        "Job" => &[
            "/spec/selector",
            "/spec/completionMode",
            "/spec/podFailurePolicy",
            "/spec/backoffLimitPerIndex",
            "/spec/managedBy",
            "/spec/successPolicy",
        ],
        "Secret" => &["/type"],
        "PersistentVolume" => &["/spec/volumeMode"],
        "StorageClass" => &["/volumeBindingMode"],
        "PriorityClass" => &["/preemptionPolicy"],
        "RuntimeClass" => &["/handler"],
        "IngressClass" => &["/spec/controller"],
        "EndpointSlice" => &["/addressType"],
        "ResourceQuota" => &["/spec/scopes"],
        "ServiceCIDR" => &["/spec/cidrs/0"],
        "ControllerRevision" => &["/data"],
        "CSIDriver" => &["/spec/attachRequired", "/spec/volumeLifecycleModes"],
        "CSIStorageCapacity" => &["/nodeTopology", "/storageClassName"],
        "CustomResourceDefinition" => &["/spec/scope", "/spec/group", "/spec/names/kind", "/spec/names/plural"],
        "ResourceSlice" => &["/spec/driver", "/spec/nodeName", "/spec/pool/name"],
        "ResourceClaim" | "ResourceClaimTemplate" | "VolumeAttachment" | "IPAddress" => &["/spec"],
        _ => &[],
    }
}

const STATEFUL_SET_MUTABLE: [&str; 7] = [
    "replicas",
    "ordinals",
    "template",
    "updateStrategy",
    "revisionHistoryLimit",
    "persistentVolumeClaimRetentionPolicy",
    "minReadySeconds",
];

/// The server prints its internal type, whose fields have Go's names.
fn role_as_printed(role: &Json) -> Json {
    json!({"APIGroup": role["apiGroup"], "Kind": role["kind"], "Name": role["name"]})
}

fn forbid_change(faults: &mut Faults, at: &str, detail: &str) {
    if faults.changed(at) {
        faults.forbidden(at, detail);
    }
}

fn spec_changed(faults: &Faults, old: &Json, mutable: &[&str]) -> bool {
    differs_outside(&old["spec"], faults.at("/spec"), mutable)
}

/// Whether two values differ anywhere but at the given paths, in which `*` is every element.
fn differs_outside(old: &Json, new: &Json, mutable: &[&str]) -> bool {
    let [old, new] = [old, new].map(|value| {
        let mut value = value.clone();
        for place in mutable.iter().flat_map(|path| value.matching(&format!("/{path}"))).collect::<Vec<_>>() {
            value.pointer_mut(&place).map(Json::take);
        }
        value
    });
    !same(&old, &new)
}

fn job(faults: &mut Faults, old: &Json) {
    const WHILE_SUSPENDED: [&str; 6] = [
        "metadata/labels",
        "metadata/annotations",
        "spec/nodeSelector",
        "spec/tolerations",
        "spec/affinity",
        "spec/schedulingGates",
    ];
    let mutable: &[&str] = if *old.at("/spec/suspend") == true { &WHILE_SUSPENDED } else { &[] };
    if differs_outside(old.at("/spec/template"), faults.at("/spec/template"), mutable) {
        faults.immutable("/spec/template");
    }
    if faults.at("/spec/completionMode") != "Indexed" {
        faults.immutable("/spec/completions");
    } else if faults.changed("/spec/completions") && faults.at("/spec/completions") != faults.at("/spec/parallelism") {
        faults.invalid("/spec/completions", "can only be modified in tandem with spec.parallelism");
    }
}

fn pod(faults: &mut Faults, old: &Json) {
    const MUTABLE: [&str; 5] =
        ["containers/*/image", "initContainers/*/image", "activeDeadlineSeconds", "tolerations", "schedulingGates"];
    let count = |pod: &Json| pod.at("/spec/containers").items().len();
    if count(old) != count(faults.object) {
        return faults.forbidden("/spec/containers", "pod updates may not add or remove containers");
    }
    let remains = |toleration: &Json| {
        faults.at("/spec/tolerations").items().iter().any(|it| !differs_outside(toleration, it, &["tolerationSeconds"]))
    };
    if !old.at("/spec/tolerations").items().iter().all(remains) {
        faults.forbidden("/spec/tolerations", "existing toleration can not be modified except its tolerationSeconds");
    }
    const DEADLINE: &str = "/spec/activeDeadlineSeconds";
    if old.at(DEADLINE).as_i64().is_some_and(|before| faults.at(DEADLINE).as_i64().is_none_or(|now| now > before)) {
        faults.invalid(DEADLINE, "must be less than or equal to previous value");
    }
    // While a Pod waits behind a gate, it may still narrow where it runs.
    let gated: &[&str] =
        if old.at("/spec/schedulingGates").is_set() { &["nodeSelector", "affinity/nodeAffinity"] } else { &[] };
    if spec_changed(faults, old, &[&MUTABLE, gated].concat()) {
        faults.forbidden(
            "/spec",
            "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,\
             `spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),\
             `spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
        );
    }
}

fn service(faults: &mut Faults, old: &Json) {
    let changes = |faults: &Faults, at: &str| old.at(at).is_set() && faults.at(at).is_set() && faults.changed(at);
    if changes(faults, "/spec/clusterIP") {
        let addresses = vec![faults.at("/spec/clusterIP").clone()].into();
        faults.invalid_value("/spec/clusterIPs/0", &addresses, "may not change once set");
    }
    if changes(faults, "/spec/healthCheckNodePort") {
        faults.forbidden("/spec/healthCheckNodePort", "field is immutable");
    }
    let stays_balanced = [old, faults.object].iter().all(|service| service.at("/spec/type") == "LoadBalancer");
    if stays_balanced && faults.changed("/spec/loadBalancerClass") {
        faults.invalid("/spec/loadBalancerClass", "may not change once set");
    }
}

fn claim(faults: &mut Faults, old: &Json) {
    const SIZE: &str = "/spec/resources/requests/storage";
    let is_bound = old.at("/status/phase") == "Bound";
    let mut mutable = vec!["resources/requests/storage"];
    mutable.extend(["volumeName", "storageClassName"].into_iter().filter(|field| old["spec"][field].is_null()));
    mutable.extend(is_bound.then_some("volumeAttributesClassName"));
    let is_resized = amount(old.at(SIZE)) != amount(faults.at(SIZE));
    if spec_changed(faults, old, &mutable) || (is_resized && !is_bound) {
        let detail =
            "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
        faults.forbidden("/spec", detail);
    }
    if is_resized && !is_bound {
        faults
            .notes
            .notice("The claim is assumed to be unbound. A bound one can grow, if its storage class allows that.");
    }
}
