//! The four cases that are measured. Each applies cleanly, so that every stage runs, here and in the real tools.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use morphscope::{Role, Scenario};
use morphscope_lab::{Case, checkout};

use crate::generate::{self, Descriptions};
use crate::process::Invocation;

pub struct Workload {
    pub name: String,
    pub case: Case,
    /// Where the case is saved.
    pub folder: PathBuf,
}

/// A large CRD of the public data, and what is generated in its absence.
struct Large {
    name: &'static str,
    case: &'static str,
    bytes: usize,
    descriptions: Descriptions,
}

const LARGE: [Large; 2] = [
    Large {
        name: "Prometheus",
        case: "prometheus-operator-prometheus-k8s",
        bytes: 833_000,
        descriptions: Descriptions::Everywhere,
    },
    Large {
        name: "ApplicationSet",
        case: "argo-cd-applicationset-template-overrides-example",
        bytes: 1_405_000,
        descriptions: Descriptions::None,
    },
];

pub fn all(folder: &Path, only_generated: bool) -> Result<Vec<Workload>> {
    let own = |name: &str| Case::load(&checkout().join("tests/cases").join(name));
    let mut cases = vec![
        ("small custom resource".to_owned(), own("classic-empty-list-removed")?),
        ("Deployment".to_owned(), own("builtin-deployment")?),
    ];
    let conformance = checkout().join("../shared/conformance");
    for large in LARGE {
        cases.push(if only_generated || !conformance.join("public").is_dir() {
            (format!("generated {} KB", large.bytes / 1000), generate::large_case(large.bytes, large.descriptions))
        } else {
            (large.name.to_owned(), public_case(&conformance, large.case)?)
        });
    }
    let save = |(name, case): (String, Case)| {
        let folder = folder.join(name.replace(' ', "-"));
        case.save(&folder).map(|()| Workload { name, case, folder })
    };
    cases.into_iter().map(save).collect()
}

fn public_case(conformance: &Path, name: &str) -> Result<Case> {
    let case = Case::load(&conformance.join("public").join(name))?;
    let crd = conformance.join(case.settings["schema"].as_str().with_context(|| format!("{name} names no schema"))?);
    Ok(Case { crd: Some(fs::read_to_string(&crd).with_context(|| crd.display().to_string())?), ..case })
}

impl Workload {
    pub fn is_large(&self) -> bool {
        self.case.crd.as_ref().is_some_and(|crd| crd.len() > 500_000)
    }

    pub fn check(&self, binary: &Path) -> Invocation {
        let arguments =
            if self.case.crd.is_some() { "check main.tf --schema crd.yaml --no-catalog" } else { "check main.tf" };
        Invocation::new(binary, arguments, &self.folder)
    }

    pub fn scenario(&self) -> Scenario {
        let scenario = Scenario::new().with(Role::Config, "main.tf", self.case.main.as_str());
        let others = [(Role::Config, "manifest.yaml", &self.case.manifest), (Role::Schema, "crd.yaml", &self.case.crd)];
        let given = others.into_iter().filter_map(|(role, name, text)| Some((role, name, text.as_deref()?)));
        given.fold(scenario, |scenario, (role, name, text)| scenario.with(role, name, text))
    }
}

#[cfg(test)]
mod tests {
    use morphscope::{Analyzer, Options};

    #[test]
    fn without_the_public_data_every_workload_applies_and_two_are_large() {
        let folder = tempfile::tempdir().unwrap();
        let workloads = super::all(folder.path(), true).unwrap();
        let status =
            |it: &super::Workload| Analyzer::new().analyze_with(&it.scenario(), Options::verdict_only()).exit_status();
        let found: Vec<_> = workloads.iter().map(|it| (status(it), it.is_large())).collect();
        assert_eq!(found, [(0, false), (0, false), (0, true), (0, true)]);
    }
}
