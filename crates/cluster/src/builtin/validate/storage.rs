//! Claims and volumes.

use super::{Check, amount};
use crate::pointer::Lenient;

/// The fields of a PersistentVolume's spec that are not its source.
const NOT_SOURCES: [&str; 9] = [
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];

pub fn check(here: &mut Check) {
    match here.site.name() {
        "PersistentVolumeClaimSpec" => {
            here.require("accessModes", "at least 1 access mode is required");
            let (size, place) = (here.at("resources/requests/storage"), here.place("resources[storage]"));
            match amount(size) {
                None => here.faults.required(&place, ""),
                Some(..=0) => here.faults.invalid_value(&place, size, "must be greater than zero"),
                Some(_) => {}
            }
            let differ = here.has("dataSource") && here.at("dataSource") != here.at("dataSourceRef");
            here.invalid_if(differ && here.kind == "PersistentVolumeClaim", "dataSource", "must match dataSourceRef");
        }
        "PersistentVolumeSpec" if here.kind == "PersistentVolume" => volume(here),
        "VolumeNodeAffinity" => here.require("required", "must specify required node constraints"),
        "VolumeAttributesClass" => here.require("parameters", "must contain at least one key/value pair"),
        _ => {}
    }
}

pub fn is_source(field: &str) -> bool {
    !NOT_SOURCES.contains(&field)
}

fn volume(here: &mut Check) {
    here.require_all(&["accessModes", "capacity"]);
    let is_other = here.at("capacity").members().any(|(resource, _)| resource != "storage");
    if is_other {
        here.faults.unsupported(&here.place("capacity"), &["storage"]);
    }
    let mut sources = here.value.members().map(|(field, _)| field).filter(|field| is_source(field));
    if sources.next().is_none() {
        here.faults.required(&here.place(""), "must specify a volume type");
    }
    sources.for_each(|source| here.forbid(source, "may not specify more than 1 volume type"));
    if here.has("local") {
        here.require("nodeAffinity", "Local volume requires node affinity");
    }
}
