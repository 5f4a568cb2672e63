//! Services, ingresses and network policies.

use std::net::IpAddr;

use super::{Check, PORT_RANGE};
use crate::builtin::service::{Needs, repeated_node_port};
use crate::custom::formats::is_cidr;
use crate::names;
use crate::pointer::Lenient;

const BAD_ADDRESS: &str = "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)";
const BAD_CIDR: &str = "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)";

pub fn check(here: &mut Check) {
    match here.site.name() {
        "ServiceSpec" => service(here),
        "ServicePort" => service_port(here),
        "EndpointSubset" => {
            if here.set_among(&["addresses", "notReadyAddresses"]).is_empty() {
                here.faults.required(&here.place(""), "must specify `addresses` or `notReadyAddresses`");
            }
            let ports = here.at("ports").items().len();
            (0..ports).filter(|_| ports > 1).for_each(|index| here.require(&format!("ports/{index}/name"), ""));
        }
        "EndpointSlice" => here.unique("ports", "name"),
        "ServiceCIDRSpec" => here.require("cidrs", "at least one CIDR required"),
        "EndpointAddress" | "HostAlias" => here.invalid_if(!is_address(here.at("ip").text()), "ip", BAD_ADDRESS),
        "Endpoint" => here.require("addresses", "must contain at least 1 address"),
        "IngressSpec" => {
            let is_empty = !here.has("rules") && !here.has("defaultBackend");
            here.invalid_if(is_empty, "", "either `defaultBackend` or `rules` must be specified");
        }
        "HTTPIngressPath" => {
            here.require("pathType", "pathType must be specified");
            let is_checked = here.has("path") || here.at("pathType") != "ImplementationSpecific";
            here.invalid_if(is_checked && !here.at("path").text().starts_with('/'), "path", "must be an absolute path");
        }
        "IngressBackend" => match here.set_among(&["resource", "service"]).len() {
            0 => here.invalid_if(true, "", "resource or service backend is required"),
            set => here.invalid_if(set > 1, "", "cannot set both resource and service backends"),
        },
        "IngressServiceBackend" => {
            here.require("name", "");
            let backend = here.site.pointer.trim_end_matches("/service");
            match here.set_among(&["port/name", "port/number"]).len() {
                0 => here.faults.required(backend, "port name or number is required"),
                1 => {}
                _ => here.faults.invalid_value(backend, &"".into(), "cannot set both port name & port number"),
            }
        }
        "IngressClassSpec" => here.require("controller", ""),
        "NetworkPolicyPeer" => match here.set_among(&["ipBlock", "podSelector", "namespaceSelector"])[..] {
            [] => here.faults.required(&here.place(""), "must specify a peer"),
            ["ipBlock", _, ..] => {
                here.faults.forbidden(&here.place(""), "may not specify both ipBlock and another peer")
            }
            _ => {}
        },
        "NetworkPolicyPort" => {
            if here.at("port").is_set() {
                here.port("port");
            }
            let is_inverted =
                here.has("endPort") && here.at("port").as_i64().is_none_or(|port| here.at("endPort").integer() < port);
            here.invalid_if(is_inverted, "endPort", "must be greater than or equal to `port`");
        }
        "IPBlock" if here.has("cidr") => here.invalid_if(!is_cidr(here.at("cidr").text()), "cidr", BAD_CIDR),
        _ => {}
    }
}

fn is_address(text: &str) -> bool {
    text.parse::<IpAddr>().is_ok()
}

fn service(here: &mut Check) {
    let needs = Needs::of(here.faults.object);
    let is_headless = here.at("clusterIP") == "None";
    if !needs.cluster_ip {
        here.require("externalName", "");
        for field in ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
            here.forbid(field, "may not be set for ExternalName services");
        }
    } else if is_headless {
        let detail = format!("may not be set to 'None' for {} services", here.at("type").text());
        here.invalid_if(needs.node_ports, "clusterIPs/0", &detail);
    } else {
        here.require("ports", "");
        here.invalid_if(!is_address(here.at("clusterIPs/0").text()), "clusterIPs/0", BAD_ADDRESS);
    }
    if here.has("clusterIPs") && !here.faults.changed("/spec/clusterIP") {
        let detail = if here.has("clusterIP") {
            "first value must match `clusterIP`"
        } else {
            "must be empty when `clusterIP` is not specified"
        };
        here.invalid_if(here.at("clusterIP") != here.at("clusterIPs/0"), "clusterIPs", detail);
    }
    for (index, address) in here.at("externalIPs").items().iter().enumerate() {
        here.invalid_if(!is_address(address.text()), &format!("externalIPs/{index}"), BAD_ADDRESS);
    }
    for (index, range) in here.at("loadBalancerSourceRanges").items().iter().enumerate() {
        here.invalid_if(!is_cidr(range.text().trim()), &format!("loadBalancerSourceRanges/{index}"), BAD_CIDR);
    }
    here.labels("selector");
    here.unique("ports", "name");
    if let Some((index, _)) = repeated_node_port(here.faults.object) {
        here.invalid_if(true, &format!("ports/{index}/nodePort"), "provided port is already allocated");
    }
    if !needs.load_balancer {
        for field in ["loadBalancerSourceRanges", "allocateLoadBalancerNodePorts", "loadBalancerClass"] {
            here.forbid(field, "may only be used when `type` is 'LoadBalancer'");
        }
    }
    if !needs.external_policy {
        let field = "externalTrafficPolicy";
        here.invalid_if(here.has(field), field, "may only be set for externally-accessible services");
    } else {
        here.one_of("externalTrafficPolicy", &["Cluster", "Local"]);
    }
    let detail = "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'";
    here.invalid_if(!needs.health_check && here.has("healthCheckNodePort"), "healthCheckNodePort", detail);
    if let Some(seconds) = here.at("sessionAffinityConfig/clientIP/timeoutSeconds").as_i64() {
        let field = "sessionAffinityConfig/clientIP/timeoutSeconds";
        here.invalid_if(!(1..=86400).contains(&seconds), field, "must be greater than 0 and less than 86400");
    }
}

fn service_port(here: &mut Check) {
    if here.faults.at("/spec/ports").items().len() > 1 {
        here.require("name", "");
    }
    here.port("targetPort");
    if here.at("appProtocol").is_set() {
        here.name("appProtocol", names::qualified);
    }
    let Some(port) = here.at("nodePort").as_i64() else { return };
    here.invalid_if(!(1..=65535).contains(&port), "nodePort", PORT_RANGE);
    if here.faults.at("/spec/type") == "ClusterIP" {
        here.forbid("nodePort", "may not be used when `type` is 'ClusterIP'");
    } else if Needs::of(here.faults.object).node_ports {
        let detail = "provided port is not in the valid range. The range of valid ports is 30000-32767";
        here.invalid_if(!(30000..=32767).contains(&port), "nodePort", detail);
    }
}
