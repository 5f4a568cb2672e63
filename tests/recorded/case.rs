//! Reading a case and its recordings.

use std::fs;
use std::path::{Path, PathBuf};

use morphscope::{Analyzer, Options, ResourceReport, Role, Scenario};
use serde_json::Value as Json;

pub struct Case {
    pub name: String,
    folder: PathBuf,
}

pub struct Recording {
    pub case: Case,
    pub release: String,
    pub json: Json,
}

fn entries(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")
}

impl Case {
    pub fn named(name: &str) -> Case {
        Case { name: name.to_owned(), folder: root().join(name) }
    }

    pub fn all() -> Vec<Case> {
        let cases: Vec<Case> = entries(&root()).iter().map(|name| Case::named(name)).collect();
        assert!(cases.len() > 200);
        cases
    }

    /// Those of `tests/typed`.
    pub fn all_typed() -> Vec<Case> {
        let cases: Vec<Case> = entries(&root().join("../typed")).iter().map(|name| Case::typed(name)).collect();
        assert!(cases.len() > 80);
        cases
    }

    pub fn typed(name: &str) -> Case {
        Case::named(&format!("../typed/{name}"))
    }

    pub fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.join(name)).ok()
    }

    fn json(&self, name: &str) -> Option<Json> {
        self.file(name).map(|text| serde_json::from_str(&text).unwrap())
    }

    pub fn on(&self, release: &str) -> Option<Recording> {
        let json = self.json(&format!("recorded/{release}.json"))?;
        Some(Recording { case: Case::named(&self.name), release: release.to_owned(), json })
    }

    pub fn recordings(&self) -> Vec<Recording> {
        let files = entries(&self.folder.join("recorded"));
        files.iter().map(|file| self.on(file.trim_end_matches(".json")).unwrap()).collect()
    }

    /// The schema alone.
    pub fn cluster(&self) -> Scenario {
        let mut scenario = self.with_file(Scenario::new(), Role::Schema, "crd.yaml");
        let settings = self.json("case.json").unwrap();
        scenario.no_crd_installed = settings["crd_installed"] == false;
        scenario.kubernetes = settings["kubernetes"].as_str().map(str::to_owned);
        scenario
    }

    /// The schema and the configuration.
    pub fn configured(&self) -> Scenario {
        self.with_file(self.with_file(self.cluster(), Role::Config, "main.tf"), Role::Config, "manifest.yaml")
    }

    /// All that was there before anything ran: also the webhook, the previous configuration and what others did.
    pub fn unrecorded(&self) -> Scenario {
        let scenario = self.with_webhook(self.with_file(self.configured(), Role::Before, "before.tf"));
        let interfered = self.on("3.1.0").filter(|_| self.json("case.json").unwrap()["others"].is_array());
        with_json(scenario, Role::Live, interfered.as_ref().map_or(&Json::Null, |it| &it.json["live"]))
    }

    pub fn with_webhook(&self, scenario: Scenario) -> Scenario {
        with_json(scenario, Role::Webhook, &self.json("case.json").unwrap()["webhook"])
    }

    fn with_file(&self, scenario: Scenario, role: Role, name: &str) -> Scenario {
        match self.file(name) {
            Some(text) => scenario.with(role, name, text),
            None => scenario,
        }
    }
}

impl Recording {
    pub fn all() -> Vec<Recording> {
        Case::all().iter().flat_map(Case::recordings).collect()
    }

    /// Adds the recorded inputs of these roles, and chooses the release.
    pub fn given(&self, mut scenario: Scenario, roles: &[Role]) -> Scenario {
        scenario.release = Some(self.release.clone());
        roles.iter().fold(scenario, |scenario, &role| with_json(scenario, role, &self.json[key(role).as_str()]))
    }
}

fn key(role: Role) -> String {
    serde_json::to_value(role).unwrap().as_str().unwrap().to_owned()
}

fn with_json(scenario: Scenario, role: Role, json: &Json) -> Scenario {
    if json.is_null() { scenario } else { scenario.with(role, key(role) + ".json", json.to_string()) }
}

/// The resource named `test`, or the only one.
pub fn analysed(scenario: &Scenario, options: Options) -> ResourceReport {
    let report = Analyzer::new().analyze_with(scenario, options);
    assert_eq!(report.problems, []);
    let is_alone = report.resources.len() == 1;
    report.resources.into_iter().find(|resource| is_alone || resource.address.ends_with(".test")).unwrap()
}

pub fn verdict(scenario: &Scenario) -> ResourceReport {
    analysed(scenario, Options::verdict_only())
}

pub fn traced(scenario: &Scenario) -> ResourceReport {
    let mut options = Options::verdict_only();
    options.trace = true;
    analysed(scenario, options)
}
