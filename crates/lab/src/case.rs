//! A case: a folder with a configuration, and what else a run needs. `docs/lab.md` has the layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::api::items;
use crate::specimens::read_yaml;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub main: String,
    /// Applied first, so that `main` is an update.
    pub before: Option<String>,
    /// `manifest.yaml`, for a configuration that reads it.
    pub manifest: Option<String>,
    pub crd: Option<String>,
    /// `case.json`
    pub settings: Value,
}

impl Case {
    pub fn load(folder: &Path) -> Result<Case> {
        let read = |name: &str| {
            let path = folder.join(name);
            path.exists().then(|| fs::read_to_string(&path).with_context(|| path.display().to_string())).transpose()
        };
        let settings = match read("case.json")? {
            Some(text) => {
                serde_json::from_str(&text).with_context(|| folder.join("case.json").display().to_string())?
            }
            None => json!({}),
        };
        Ok(Case {
            main: read("main.tf")?.with_context(|| format!("{} is not a case: it has no main.tf", folder.display()))?,
            before: read("before.tf")?,
            manifest: read("manifest.yaml")?,
            crd: read("crd.yaml")?,
            settings,
        })
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("main.tf"), &self.main)?;
        fs::write(folder.join("case.json"), format!("{:#}\n", self.settings))?;
        for (name, text) in [("before.tf", &self.before), ("manifest.yaml", &self.manifest), ("crd.yaml", &self.crd)] {
            if let Some(text) = text {
                fs::write(folder.join(name), text)?;
            }
        }
        Ok(())
    }

    /// Its resource named `test` is no `kubernetes_manifest`, and every object in it is named `demo`.
    pub fn is_typed(&self) -> bool {
        self.settings["typed"] == true
    }

    pub fn webhook(&self) -> &[Value] {
        items(&self.settings["webhook"])
    }

    pub fn namespace(&self) -> &str {
        self.settings["namespace"].as_str().unwrap_or("default")
    }

    pub fn crds(&self) -> Result<Vec<Value>> {
        self.crd.as_deref().map_or(Ok(Vec::new()), read_yaml).context("crd.yaml")
    }
}
