//! Services: defaults by type, allocated addresses and ports, and what a change of type takes away.

use std::collections::{HashMap, HashSet};

use serde_json::{Value as Json, json};

use crate::draft::Draft;
use crate::pointer::{Lenient, same};
use crate::refusal::Refusal;
use crate::{Rule, placeholder};

/// What a Service's type calls for.
pub struct Needs {
    pub cluster_ip: bool,
    pub node_ports: bool,
    pub load_balancer: bool,
    pub health_check: bool,
    pub external_policy: bool,
}

impl Needs {
    pub fn of(service: &Json) -> Needs {
        let spec = &service["spec"];
        let (cluster_ip, load_balancer) = (spec["type"] != "ExternalName", spec["type"] == "LoadBalancer");
        let node_ports = load_balancer || spec["type"] == "NodePort";
        Needs {
            cluster_ip,
            node_ports,
            load_balancer,
            health_check: load_balancer && spec["externalTrafficPolicy"] == "Local",
            external_policy: node_ports || (cluster_ip && spec["externalIPs"].is_set()),
        }
    }
}

pub fn default(draft: &mut Draft) {
    let needs = Needs::of(&draft.object);
    if draft.at("/spec/sessionAffinity") == "ClientIP" {
        let timeout = "/spec/sessionAffinityConfig/clientIP/timeoutSeconds";
        draft.default(timeout, 10800, "Affinity by client address lasts three hours by default.");
    } else if draft.at("/spec/sessionAffinity") == "None" {
        draft.remove(
            "/spec/sessionAffinityConfig",
            Rule::Discarded,
            "Without session affinity, its settings are dropped.",
        );
    }
    for port in draft.object.matching("/spec/ports/*") {
        let (target, number) = (format!("{port}/targetPort"), draft.at(&port)["port"].clone());
        if draft.at(&target).is_null() || draft.at(&target).is_zero() || draft.at(&target).is_hollow() {
            draft.set(&target, number, Rule::Defaulted, "The target port defaults to the Service's port.");
        }
    }
    let by_type = "The API server gives a Service of this type a default here.";
    if needs.external_policy {
        draft.default("/spec/externalTrafficPolicy", "Cluster", by_type);
    }
    if needs.load_balancer {
        draft.default("/spec/allocateLoadBalancerNodePorts", true, by_type);
    }
    if needs.cluster_ip {
        draft.default("/spec/internalTrafficPolicy", "Cluster", by_type);
    } else {
        draft.remove("/spec/internalTrafficPolicy", Rule::Discarded, "An `ExternalName` Service carries no traffic.");
    }
}

pub fn prepare(draft: &mut Draft, live: Option<&Json>) -> Result<(), Refusal> {
    if let Some(live) = live {
        keep_allocations(draft, live);
        drop_what_the_old_type_needed(draft, live);
    }
    let needs = Needs::of(&draft.object);
    if needs.cluster_ip {
        choose_families(draft);
        allocate_addresses(draft);
    }
    allocate_ports(draft, &needs);
    match repeated_node_port(&draft.object).filter(|_| live.is_some() && needs.node_ports) {
        Some((_, port)) => {
            Err(Refusal::Failed(format!("duplicate nodePort: {{{} {}}}", port["protocol"].text(), port["nodePort"])))
        }
        None => Ok(()),
    }
}

/// The first port whose node port an earlier one has, with its index. A port put before the others gets there: the
/// provider gives it the node port that stood at its index.
pub fn repeated_node_port(service: &Json) -> Option<(usize, &Json)> {
    let mut seen = HashSet::new();
    let mut ports = service.at("/spec/ports").items().iter().enumerate();
    ports.find(|(_, port)| {
        port["nodePort"].as_i64().is_some_and(|number| !seen.insert((number, port["protocol"].text())))
    })
}

fn keep_allocations(draft: &mut Draft, live: &Json) {
    let (old, new) = (Needs::of(live), Needs::of(&draft.object));
    let reason = "A Service keeps what was allocated to it.";
    let kept = [
        ("/spec/clusterIP", old.cluster_ip && new.cluster_ip),
        ("/spec/clusterIPs", old.cluster_ip && new.cluster_ip),
        ("/spec/ipFamilies", old.cluster_ip && new.cluster_ip),
        ("/spec/ipFamilyPolicy", old.cluster_ip && new.cluster_ip),
        ("/spec/healthCheckNodePort", old.health_check && new.health_check),
    ];
    for (field, _) in kept.into_iter().filter(|(_, is_kept)| *is_kept) {
        draft.fill(field, live.at(field).clone(), Rule::KeptFromLive, reason);
    }
    let allocates = |service: &Json| *service.at("/spec/allocateLoadBalancerNodePorts") != false;
    if old.node_ports && new.node_ports && allocates(live) && allocates(&draft.object) {
        let taken = node_ports(&draft.object);
        let by_name: HashMap<_, _> = live.at("/spec/ports").items().iter().map(|it| (it["name"].text(), it)).collect();
        for port in draft.object.matching("/spec/ports/*") {
            let number = by_name.get(draft.at(&port)["name"].text()).and_then(|old| old["nodePort"].as_i64());
            draft.fill(
                &format!("{port}/nodePort"),
                number.filter(|it| !taken.contains(it)),
                Rule::KeptFromLive,
                reason,
            );
        }
    }
}

/// Only values that the update leaves as they were are dropped. A new one is refused by validation.
fn drop_what_the_old_type_needed(draft: &mut Draft, live: &Json) {
    let (old, new) = (Needs::of(live), Needs::of(&draft.object));
    let reason = "The Service's new type has no use for this, so the API server clears it.";
    let groups: [(bool, &[&str]); 4] = [
        (old.cluster_ip && !new.cluster_ip, &["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"]),
        (old.load_balancer && !new.load_balancer, &["allocateLoadBalancerNodePorts", "loadBalancerClass"]),
        (old.health_check && !new.health_check, &["healthCheckNodePort"]),
        (old.external_policy && !new.external_policy, &["externalTrafficPolicy"]),
    ];
    for field in groups.into_iter().filter(|(is_lost, _)| *is_lost).flat_map(|(_, fields)| fields) {
        let at = format!("/spec/{field}");
        if same(draft.at(&at), live.at(&at)) {
            draft.remove(&at, Rule::Discarded, reason);
        }
    }
    if old.node_ports && !new.node_ports && node_ports(&draft.object).is_subset(&node_ports(live)) {
        for port in draft.object.matching("/spec/ports/*/nodePort") {
            draft.remove(&port, Rule::Discarded, reason);
        }
    }
}

fn node_ports(service: &Json) -> HashSet<i64> {
    service.at("/spec/ports").items().iter().filter_map(|port| port["nodePort"].as_i64()).collect()
}

/// The cluster is assumed to be IPv4 only, unless the Service cannot do without IPv6.
fn choose_families(draft: &mut Draft) {
    let is_free = draft.at("/spec/clusterIP") == "None" && draft.at("/spec/selector").is_null();
    let reason = "The API server chooses the IP families. The model's cluster has IPv4 only.";
    draft.default("/spec/ipFamilyPolicy", if is_free { "RequireDualStack" } else { "SingleStack" }, reason);
    let policy = draft.at("/spec/ipFamilyPolicy").text();
    let is_dual = policy == "RequireDualStack" || (is_free && policy == "PreferDualStack");
    let first = if draft.at("/spec/clusterIP").text().contains(':') { "IPv6" } else { "IPv4" };
    let other = |family: &str| if family == "IPv4" { "IPv6" } else { "IPv4" };
    draft.default("/spec/ipFamilies", if is_dual { json!([first, other(first)]) } else { json!([first]) }, reason);
    if let ([only], true) = (draft.at("/spec/ipFamilies").items(), is_dual) {
        draft.inject("/spec/ipFamilies", other(only.text()), "A dual-stack Service gets the second IP family too.");
    }
    if !is_free && draft.at("/spec/ipFamilies").items().contains(&"IPv6".into()) {
        draft.notes.notice("This Service needs IPv6, which the cluster is assumed to have.");
    }
}

fn allocate_addresses(draft: &mut Draft) {
    let address = |family: &Json| if family == "IPv6" { placeholder::IPV6 } else { placeholder::IPV4 };
    let addresses: Vec<&str> = draft.at("/spec/ipFamilies").items().iter().map(address).collect();
    match draft.at("/spec/clusterIP").as_str().map(str::to_owned) {
        Some(given) => {
            if given != "None" && draft.at("/spec/clusterIPs").is_null() {
                draft
                    .notes
                    .notice(format!("The address {given} is assumed to be free, and in the cluster's Service range."));
            }
            draft.default("/spec/clusterIPs", json!([given]), "`clusterIPs` starts with `clusterIP`.");
        }
        None if draft.at("/spec/clusterIPs").is_null() => {
            let reason = "The API server allocates an address from the cluster's Service range.";
            draft.set("/spec/clusterIP", addresses.first().copied(), Rule::Allocated, reason);
            draft.set("/spec/clusterIPs", addresses, Rule::Allocated, reason);
        }
        None => {}
    }
}

fn allocate_ports(draft: &mut Draft, needs: &Needs) {
    let taken = node_ports(&draft.object);
    let mut free = (placeholder::FIRST_NODE_PORT..).filter(|port| !taken.contains(port));
    let reason = "The API server allocates a port on every node.";
    if needs.node_ports && *draft.at("/spec/allocateLoadBalancerNodePorts") != false {
        // One number under two protocols shares its node port.
        let ports = draft.at("/spec/ports").items().iter();
        let mut by_number: HashMap<_, _> =
            ports.filter_map(|it| Some((it["port"].integer(), it["nodePort"].as_i64()?))).collect();
        for port in draft.object.matching("/spec/ports/*") {
            let number =
                *by_number.entry(draft.at(&port)["port"].integer()).or_insert_with(|| free.next().unwrap_or_default());
            draft.fill(&format!("{port}/nodePort"), number, Rule::Allocated, reason);
        }
    }
    if needs.health_check {
        draft.fill("/spec/healthCheckNodePort", free.next(), Rule::Allocated, reason);
    }
}
