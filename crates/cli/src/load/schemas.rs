//! Schemas: the files and folders that were named, and then a catalogue's copies for the kinds that are left.

use std::path::{Path, PathBuf};

use morphscope::{Analyzer, Input, Role, SourceId};
use morphscope_schema::SchemaInput;
use morphscope_syntax::{Source, limits};

use super::{Loaded, file, paths};
use crate::args::Evidence;
use crate::catalogue::Catalogue;
use crate::error::Error;

impl Loaded {
    /// They add to those of a link.
    pub(super) fn add_schemas(&mut self, evidence: &Evidence) -> Result<(), Error> {
        let add = |path: &PathBuf| {
            if path.is_dir() { self.add_schema_folder(path) } else { self.add_file(Role::Schema, path) }
        };
        evidence.schema.iter().try_for_each(add)
    }

    /// Its files are named with their folder, which says that a bare schema is for the kind in its name only.
    fn add_schema_folder(&mut self, folder: &Path) -> Result<(), Error> {
        let (top, before) = (paths::file_name(&folder.canonicalize().unwrap_or(folder.to_owned())), self.origins.len());
        let mut bytes = 0;
        for way in file::list_under(folder, |way| way.rsplit('/').next().is_some_and(paths::is_document))? {
            let (text, origin) = file::read(&paths::tidy(&folder.join(&way)))?;
            if holds_schema(&way, &text) {
                bytes += text.len();
                self.add(Input::new(Role::Schema, format!("{top}/{way}"), text), origin);
            }
            if bytes > limits::INPUT_BYTES {
                let message = format!("This folder holds more than {} MB of schemas.", limits::INPUT_BYTES >> 20);
                return Err(Error::about(folder.display(), message).with_hint("--catalog reads only the kinds in use."));
            }
        }
        if self.origins.len() == before {
            return Err(Error::about(
                folder.display(),
                "This folder holds no YAML or JSON file with a CRD or a schema.",
            ));
        }
        Ok(())
    }

    pub(super) fn add_copies(
        &mut self,
        analyzer: &Analyzer,
        evidence: &Evidence,
        catalogue: Option<&Catalogue>,
    ) -> Result<(), Error> {
        let Some(catalogue) = catalogue else {
            self.lacks_catalogue = !evidence.no_catalog;
            return Ok(());
        };
        for copy in catalogue.copies(&analyzer.wanted_schemas(&self.scenario))? {
            if !self
                .scenario
                .inputs
                .iter()
                .any(|input| (input.provenance, &input.name) == (copy.provenance, &copy.name))
            {
                self.scenario.inputs.push(copy);
                self.origins.push(None);
            }
        }
        Ok(())
    }
}

/// What is plainly meant as a CRD counts without being parsed twice, and its faults are then reported. A chart's
/// template or a kustomization's patch is not.
fn holds_schema(name: &str, text: &str) -> bool {
    ["openAPIV3Schema", "plural"].iter().all(|word| text.contains(word)) && !text.contains("{{")
        || SchemaInput::read(&Source::new(SourceId::default(), name, text)).is_ok()
}
