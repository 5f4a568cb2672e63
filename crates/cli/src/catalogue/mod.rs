//! A catalogue of CRDs on disk: packed, or a plain tree of files.

pub mod download;
#[cfg(test)]
#[path = "../../tests/loopback.rs"]
mod loopback;
pub mod packed;
pub mod tree;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use etcetera::BaseStrategy;
use morphscope::Input;

use self::packed::Index;
use crate::args::Evidence;
use crate::error::Error;

pub struct Catalogue {
    pub folder: PathBuf,
    /// The files of a plain tree, which are listed once for all modules.
    files: OnceLock<Result<Vec<String>, Error>>,
}

/// Where `catalog update` puts it.
pub fn in_cache() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("morphscope").join("catalogue"))
}

impl Catalogue {
    fn at(folder: PathBuf) -> Catalogue {
        Catalogue { folder, files: OnceLock::new() }
    }

    pub fn chosen(evidence: &Evidence) -> Result<Option<Catalogue>, Error> {
        if evidence.no_catalog { Ok(None) } else { Catalogue::find(evidence.catalog.as_deref()) }
    }

    /// The chosen one, or else the one in the cache, if there is one.
    pub fn find(chosen: Option<&Path>) -> Result<Option<Catalogue>, Error> {
        match chosen.filter(|folder| !folder.as_os_str().is_empty()) {
            Some(folder) if folder.is_dir() => Ok(Some(Catalogue::at(folder.to_owned()))),
            Some(folder) => {
                Err(Error::about(folder.display(), "There is no such folder, so there is no catalogue in it.")
                    .with_hint("It is named by --catalog or MORPHSCOPE_CATALOG."))
            }
            None => Ok(in_cache().filter(|folder| Index::is_in(folder)).map(Catalogue::at)),
        }
    }

    /// Its copies for these kinds, each an `apiVersion` and a `kind`.
    pub fn copies(&self, wanted: &[(String, String)]) -> Result<Vec<Input>, Error> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let groups = match Index::read(&self.folder)? {
            Some(index) => {
                index.groups_named(&self.folder, wanted.iter().map(|(api_version, _)| group_of(api_version)))?
            }
            None => {
                let files = self.files.get_or_init(|| tree::files(&self.folder)).as_ref().map_err(Error::clone)?;
                tree::groups_with(&self.folder, files, wanted)?
            }
        };
        let mut copies = Vec::new();
        for (api_version, kind) in wanted {
            let Some(group) = groups.get(group_of(api_version)) else { continue };
            copies.extend(group.copies(api_version, kind).map_err(|error| packed::damaged(&self.folder, error))?);
        }
        Ok(copies)
    }
}

fn group_of(api_version: &str) -> &str {
    api_version.split('/').next().unwrap_or_default()
}
