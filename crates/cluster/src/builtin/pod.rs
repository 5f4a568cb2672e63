//! What happens to a Pod, and not to a Pod's template: resource defaults, the service account's token, default
//! tolerations and priority.

use serde_json::{Value as Json, json};

use super::defaults::copy_keys;
use crate::draft::Draft;
use crate::pointer::{self, Lenient};
use crate::refusal::Refusal;
use crate::scalar::Quantity;
use crate::{Rule, placeholder};

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const TOKEN_VOLUME_PREFIX: &str = "kube-api-access-";
const APP_ARMOR_PREFIX: &str = "container.apparmor.security.beta.kubernetes.io/";

fn containers(pod: &Json) -> Vec<String> {
    [pod.matching("/spec/initContainers/*"), pod.matching("/spec/containers/*")].concat()
}

pub fn default(draft: &mut Draft) {
    for container in containers(&draft.object) {
        let [limits, requests] = ["limits", "requests"].map(|name| format!("{container}/resources/{name}"));
        copy_keys(
            draft,
            &limits,
            &requests,
            "A Pod's container requests as much as its limit, unless it says otherwise.",
        );
        if *draft.at("/spec/hostNetwork") == true {
            for port in draft.object.matching(&format!("{container}/ports/*")) {
                let number = draft.at(&port)["containerPort"].clone();
                draft.default(
                    &format!("{port}/hostPort"),
                    number,
                    "On the host's network, a container's port is the host's.",
                );
            }
        }
    }
    if draft.at("/spec/resources/limits").is_set() {
        let reason = "A Pod with limits of its own requests what its containers do, or else as much as its limit.";
        for resource in ["cpu", "memory"] {
            let total = requested(&draft.object, resource).map(|total| total.to_string());
            draft.default(&format!("/spec/resources/requests/{resource}"), total, reason);
        }
        copy_keys(draft, "/spec/resources/limits", "/spec/resources/requests", reason);
    }
    if draft.at("/spec/terminationGracePeriodSeconds").integer() < 0 {
        draft.set(
            "/spec/terminationGracePeriodSeconds",
            1,
            Rule::Overwritten,
            "A negative grace period becomes one second.",
        );
    }
}

/// The most that the containers request at any one time. Sidecars run on, and other init containers run alone.
pub fn requested(pod: &Json, resource: &str) -> Option<Quantity> {
    let request = |container: &Json| Quantity::parse(container["resources"]["requests"][resource].text());
    let sum = |a: Option<Quantity>, b: Option<Quantity>| match (a, b) {
        (Some(a), Some(b)) => Some(a.plus(&b)),
        (a, b) => a.or(b),
    };
    let (mut sidecars, mut peaks) = (None, Vec::new());
    for container in pod.at("/spec/initContainers").items() {
        let running = sum(request(container), sidecars.clone());
        if container["restartPolicy"] == "Always" {
            sidecars = running.clone();
        }
        peaks.extend(running);
    }
    let steady = sum(pod.at("/spec/containers").items().iter().map(request).fold(None, sum), sidecars);
    peaks.into_iter().chain(steady).max_by_key(|quantity| quantity.nanos)
}

pub fn admit(draft: &mut Draft, live: Option<&Json>) -> Result<(), Refusal> {
    tolerate_node_trouble(draft);
    let Some(live) = live else {
        service_account(draft);
        return priority(draft);
    };
    for field in ["/spec/priority", "/spec/preemptionPolicy"] {
        draft.fill(field, live.at(field).clone(), Rule::KeptFromLive, "A Pod keeps the priority that it was given.");
    }
    Ok(())
}

fn service_account(draft: &mut Draft) {
    for field in ["/spec/serviceAccountName", "/spec/serviceAccount"] {
        draft.default(field, "default", "A Pod runs as the service account `default` unless it names another.");
    }
    let account = draft.at("/spec/serviceAccountName").text().to_owned();
    if account != "default" {
        draft.notes.notice(format!(
            "The service account `{account}` is assumed to exist, to mount its token and to have no `imagePullSecrets`."
        ));
    }
    if *draft.at("/spec/automountServiceAccountToken") == false {
        return;
    }
    let mut names = draft.at("/spec/volumes").items().iter().map(|volume| volume["name"].text());
    let existing = names.find(|name| name.starts_with(TOKEN_VOLUME_PREFIX)).map(str::to_owned);
    let name = existing.as_deref().unwrap_or(placeholder::TOKEN_VOLUME);
    let mut is_mounted = false;
    for container in containers(&draft.object) {
        let mounts = format!("{container}/volumeMounts");
        if !draft.at(&mounts).items().iter().any(|mount| mount["mountPath"] == TOKEN_PATH) {
            let reason = "The ServiceAccount admission plugin mounts the account's token in every container, \
                unless `automountServiceAccountToken` is false.";
            draft.inject(&mounts, json!({"name": name, "readOnly": true, "mountPath": TOKEN_PATH}), reason);
            is_mounted = true;
        }
    }
    if is_mounted && existing.is_none() {
        let reason = "The ServiceAccount admission plugin adds a volume with the account's token, under a random \
            name, unless `automountServiceAccountToken` is false.";
        draft.inject("/spec/volumes", token_volume(), reason);
    }
}

fn token_volume() -> Json {
    let namespace = json!({"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}});
    let sources = json!([
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
        {"downwardAPI": {"items": [namespace]}},
    ]);
    json!({"name": placeholder::TOKEN_VOLUME, "projected": {"defaultMode": 420, "sources": sources}})
}

fn tolerate_node_trouble(draft: &mut Draft) {
    for taint in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers =
            |it: &Json| [taint, ""].contains(&it["key"].text()) && ["NoExecute", ""].contains(&it["effect"].text());
        if !draft.at("/spec/tolerations").items().iter().any(covers) {
            let toleration =
                json!({"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300});
            let reason = "The DefaultTolerationSeconds admission plugin adds this to every Pod that does not tolerate the taint.";
            draft.inject("/spec/tolerations", toleration, reason);
        }
    }
}

fn priority(draft: &mut Draft) -> Result<(), Refusal> {
    const POLICY: &str = "PreemptLowerPriority";
    let reason = "The Priority admission plugin sets this from the Pod's priority class.";
    let priority = match draft.at("/spec/priorityClassName").text() {
        "" => 0,
        "system-cluster-critical" => 2_000_000_000,
        "system-node-critical" => 2_000_001_000,
        class => {
            let notice =
                format!("The priority class `{class}` is assumed to exist. Its value is not known, and is shown as 0.");
            draft.notes.notice(notice);
            draft.fill("/spec/priority", 0, Rule::Allocated, reason);
            draft.default("/spec/preemptionPolicy", POLICY, reason);
            return Ok(());
        }
    };
    draft.default("/spec/priority", priority, reason);
    draft.default("/spec/preemptionPolicy", POLICY, reason);
    let (given, policy) = (draft.at("/spec/priority"), draft.at("/spec/preemptionPolicy").text());
    let (what, computed) = match (*given == priority, policy == POLICY) {
        (true, true) => return Ok(()),
        (false, _) => (format!("integer value of priority ({given})"), priority.to_string()),
        (true, false) => (format!("string value of PreemptionPolicy ({policy})"), POLICY.to_owned()),
    };
    Err(Refusal::Forbidden(format!(
        "the {what} must not be provided in pod spec; \
         priority admission controller computed {computed} from the given PriorityClass name"
    )))
}

pub fn prepare_new(draft: &mut Draft) {
    let mut terms = draft.object.matching("/spec/topologySpreadConstraints/*");
    for affinity in ["podAffinity", "podAntiAffinity"] {
        let at = format!("/spec/affinity/{affinity}");
        terms.extend(draft.object.matching(&format!("{at}/requiredDuringSchedulingIgnoredDuringExecution/*")));
        terms.extend(
            draft.object.matching(&format!("{at}/preferredDuringSchedulingIgnoredDuringExecution/*/podAffinityTerm")),
        );
    }
    for term in terms {
        merge_label_keys(draft, &term);
    }
    for container in containers(&draft.object) {
        app_armor_from_annotation(draft, &container);
    }
    if let Some(class) = draft.at("/spec/runtimeClassName").as_str() {
        let notice =
            format!("The runtime class `{class}` is assumed to exist, and to add no overhead or scheduling rules.");
        draft.notes.notice(notice);
    }
}

fn merge_label_keys(draft: &mut Draft, at: &str) {
    let term = draft.at(at).clone();
    for (field, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
        for key in term[field].items().iter().filter(|_| term["labelSelector"].is_set()) {
            if let Some(value) = draft.at("/metadata/labels").get(key.text()) {
                let requirement = json!({"key": key, "operator": operator, "values": [value]});
                let reason = format!("The API server adds the Pod's own value of each of `{field}` to the selector.");
                draft.inject(&format!("{at}/labelSelector/matchExpressions"), requirement, reason);
            }
        }
    }
}

fn app_armor_from_annotation(draft: &mut Draft, container: &str) {
    let key = format!("{APP_ARMOR_PREFIX}{}", draft.at(container)["name"].text());
    let annotation = draft.at(&pointer::child("/metadata/annotations", &key)).text();
    let profile = match (annotation, annotation.strip_prefix("localhost/")) {
        ("runtime/default", _) => json!({"type": "RuntimeDefault"}),
        ("unconfined", _) => json!({"type": "Unconfined"}),
        (_, Some(name)) => json!({"type": "Localhost", "localhostProfile": name}),
        _ => return,
    };
    if *draft.at("/spec/securityContext/appArmorProfile") != profile {
        let reason = "The API server copies the old AppArmor annotation to this field.";
        draft.default(&format!("{container}/securityContext/appArmorProfile"), profile, reason);
    }
}
