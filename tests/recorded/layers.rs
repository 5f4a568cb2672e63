//! No import points upwards inside a crate of the pipeline. Between crates, Cargo sees to that.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;

const PIPELINE: [&str; 8] = ["terraform-output", "secrets", "report", "replay", "diagnose", "triage", "field", "share"];

/// The code of a file or of a folder, without its comments.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim().starts_with("//")).collect(),
    }
}

#[test]
fn the_modules_of_each_crate_form_no_cycle() {
    let import = Regex::new(r"crate::(?:\{([^}]*)|(\w+))").unwrap();
    for name in PIPELINE {
        let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../crates/{name}/src"))).unwrap()
        {
            let path = entry.unwrap().path();
            let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let text = if path.is_dir() {
                code(&path)
            } else {
                code(&path).split("#[cfg(test)]").next().unwrap().replace("use super::", "use crate::")
            };
            let lists = import.captures_iter(&text).map(|found| found.get(1).or(found.get(2)).unwrap().as_str());
            let used = lists.flat_map(|list| list.split(',')).map(|used| used.trim().to_owned());
            let used = used.filter(|used| *used != module).collect();
            imports.extend((!["lib", "examples"].contains(&&*module)).then_some((module, used)));
        }
        // Modules are taken away from the bottom. One that imports through the crate's root never reaches it.
        while let Some(lowest) = imports.iter().find(|(_, used)| used.is_empty()).map(|(module, _)| module.clone()) {
            imports.remove(&lowest);
            imports.values_mut().for_each(|used| _ = used.remove(&lowest));
        }
        assert!(imports.is_empty(), "in {name}: {imports:#?}");
    }
}
