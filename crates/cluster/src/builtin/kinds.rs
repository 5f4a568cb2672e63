//! What admission and the registry do to kinds other than Pods and Services.

use serde_json::{Value as Json, json};

use crate::Rule;
use crate::draft::Draft;
use crate::pointer::{self, Lenient, same};

pub fn admit_new(kind: &str, draft: &mut Draft) {
    match kind {
        "PersistentVolumeClaim" => {
            protect(draft, "kubernetes.io/pvc-protection");
            if draft.at("/spec/storageClassName").is_null() {
                draft.notes.notice("A cluster with a default storage class would also set `spec.storageClassName`.");
            }
        }
        "PersistentVolume" => protect(draft, "kubernetes.io/pv-protection"),
        "VolumeAttributesClass" => protect(draft, "kubernetes.io/vac-protection"),
        "Node" => {
            let taint = json!({"key": "node.kubernetes.io/not-ready", "effect": "NoSchedule"});
            let is_taint = |it: &Json| it["key"] == taint["key"] && it["effect"] == taint["effect"];
            if !draft.at("/spec/taints").items().iter().any(is_taint) {
                draft.inject("/spec/taints", taint, "The TaintNodesByCondition admission plugin taints a new node.");
            }
        }
        _ => {}
    }
}

fn protect(draft: &mut Draft, finalizer: &str) {
    let reason = "The StorageObjectInUseProtection admission plugin adds this finalizer.";
    ensure_element(draft, "/metadata/finalizers", finalizer, reason);
}

fn ensure_element(draft: &mut Draft, list: &str, element: &str, reason: &'static str) {
    if !draft.at(list).items().iter().any(|it| it == element) {
        draft.inject(list, element, reason);
    }
}

pub fn prepare(kind: &str, draft: &mut Draft, live: Option<&Json>) {
    match (kind, live) {
        ("Job", None) if *draft.at("/spec/manualSelector") != true => label_job(draft),
        ("DaemonSet", _) => count_templates(draft, live),
        ("Namespace", None) => {
            ensure_element(
                draft,
                "/spec/finalizers",
                "kubernetes",
                "The API server adds its own finalizer to a namespace.",
            );
        }
        ("Namespace", Some(live)) => {
            restore(draft, live, "/spec/finalizers", "An update cannot change a namespace's `spec.finalizers`.");
        }
        ("PersistentVolumeClaim", _) => mirror_data_source(draft),
        ("ServiceAccount", _) => {
            for secret in draft.object.matching("/secrets/*") {
                for (field, _) in draft.at(&secret).clone().members().filter(|(field, _)| *field != "name") {
                    let reason = "A service account keeps only the names of its secrets.";
                    draft.remove(&pointer::child(&secret, field), Rule::Discarded, reason);
                }
            }
        }
        ("CertificateSigningRequest", None) => {
            let reason = "The API server records who made the request.";
            draft.set("/spec/username", "requester", Rule::Allocated, reason);
            draft.set("/spec/uid", crate::placeholder::UID, Rule::Allocated, reason);
            draft.set("/spec/groups", json!(["system:authenticated"]), Rule::Allocated, reason);
        }
        ("CertificateSigningRequest", Some(live)) => {
            restore(draft, live, "/spec", "An update cannot change a signing request's `spec`.");
        }
        _ => {}
    }
}

fn restore(draft: &mut Draft, live: &Json, at: &str, reason: &'static str) {
    draft.set(at, live.at(at).clone(), Rule::Overwritten, reason);
}

fn label_job(draft: &mut Draft) {
    const TEMPLATE_LABELS: &str = "/spec/template/metadata/labels";
    // A Job without labels of its own shares its template's, and so gains these too.
    let shares_labels = draft.is_from("/metadata/labels", Rule::LabelAdded);
    let (name, uid) = (draft.at("/metadata/name").clone(), draft.at("/metadata/uid").clone());
    let reason = "The API server labels a Job's Pods with the Job's name and UID, unless `manualSelector` is true.";
    for prefix in ["", "batch.kubernetes.io/"] {
        for (key, value) in [("job-name", &name), ("controller-uid", &uid)] {
            for labels in [TEMPLATE_LABELS].into_iter().chain(shares_labels.then_some("/metadata/labels")) {
                draft.fill(&pointer::child(labels, &format!("{prefix}{key}")), value.clone(), Rule::LabelAdded, reason);
            }
        }
    }
    let selector = "/spec/selector/matchLabels/batch.kubernetes.io~1controller-uid";
    draft.fill(selector, uid, Rule::Allocated, "The API server makes the Job select its Pods by its UID.");
}

fn count_templates(draft: &mut Draft, live: Option<&Json>) {
    const ANNOTATION: &str = "/metadata/annotations/deprecated.daemonset.template.generation";
    let read = |object: &Json| object.at(ANNOTATION).text().parse::<i64>().unwrap_or(1).max(1);
    let generation = match live {
        Some(live) => {
            read(live).saturating_add(i64::from(!same(live.at("/spec/template"), draft.at("/spec/template"))))
        }
        None => read(&draft.object),
    };
    let reason = "The API server counts the changes to a DaemonSet's template in this annotation.";
    draft.set(ANNOTATION, generation.to_string(), Rule::AnnotationAdded, reason);
}

fn mirror_data_source(draft: &mut Draft) {
    let (source, reference) = (draft.at("/spec/dataSource").clone(), draft.at("/spec/dataSourceRef").clone());
    let is_supported = matches!(
        (source["apiGroup"].text(), source["kind"].text()),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    if reference.is_null() && !is_supported {
        return draft.remove(
            "/spec/dataSource",
            Rule::Discarded,
            "`dataSource` can only name a claim or a volume snapshot.",
        );
    }
    let reason = "The API server keeps `dataSource` and `dataSourceRef` equal.";
    draft.default("/spec/dataSource", reference, reason);
    draft.default("/spec/dataSourceRef", source, reason);
}
