//! A packed catalogue's folder.
//!
//! The groups lie in a folder that is named after its contents, and the index names that folder. Replacing the index
//! is one step, so a reader sees the old catalogue or the new one, and an update that fails leaves the old one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::path::Path;

use morphscope_catalogue::{Group, Packed};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::Error;
use crate::writing::save_all;

const INDEX: &str = "morphscope-catalogue.json";
const NOTICES: &str = "NOTICES.txt";
const FORMAT: u32 = 1;
const FOLDER_START: &str = "groups-";
const UPDATE: &str = "`morphscope catalog update` packs it again.";

#[derive(Serialize, Deserialize)]
pub struct Index {
    format: u32,
    folder: String,
    pub sources: Vec<String>,
    /// How many schemas each group has.
    pub groups: BTreeMap<String, usize>,
}

pub fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::about(path.display(), cause).with_hint(UPDATE)
}

impl Index {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(INDEX).exists()
    }

    /// `None` for a folder that is not packed.
    pub fn read(folder: &Path) -> Result<Option<Index>, Error> {
        let path = folder.join(INDEX);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&path).map_err(|error| Error::io(&path, "read it", &error))?;
        let index: Index = serde_json::from_slice(&bytes)
            .map_err(|error| damaged(&path, format!("This is not the index of a catalogue: {error}.")))?;
        let digest = index.folder.strip_prefix(FOLDER_START);
        if index.format != FORMAT || !digest.is_some_and(|digest| digest.bytes().all(|it| it.is_ascii_hexdigit())) {
            return Err(damaged(&path, "This catalogue was packed by another release of Morphscope."));
        }
        Ok(Some(index))
    }

    /// Those of the named groups that it has.
    pub fn groups_named<'a>(
        &self,
        folder: &Path,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<BTreeMap<String, Group>, Error> {
        let read = |name: &str| {
            let path = folder.join(&self.folder).join(format!("{name}.bin"));
            let bytes = fs::read(&path).map_err(|error| Error::io(&path, "read it", &error).with_hint(UPDATE))?;
            Ok((name.to_owned(), Group::read(&bytes).map_err(|error| damaged(&path, error))?))
        };
        names.filter(|name| self.groups.contains_key(*name)).collect::<BTreeSet<_>>().into_iter().map(read).collect()
    }

    pub fn write(folder: &Path, packed: &Packed, sources: Vec<String>) -> Result<Index, Error> {
        let cannot = |error| Error::io(folder, "write the catalogue", &error);
        let old = Index::read(folder).ok().flatten();
        fs::create_dir_all(folder).map_err(cannot)?;
        let draft = tempfile::Builder::new().prefix(".morphscope-").tempdir_in(folder).map_err(cannot)?;
        // Made as any new folder is, and not for the user alone as a temporary one would be.
        let groups = draft.path().join("groups");
        fs::create_dir(&groups).map_err(cannot)?;
        let mut digest = Sha256::new();
        for (name, group) in &packed.groups {
            let bytes = group.to_bytes();
            digest.update([name.as_bytes(), &bytes].concat());
            fs::write(groups.join(format!("{name}.bin")), bytes).map_err(cannot)?;
        }
        let name = format!("{FOLDER_START}{:.12x}", digest.finalize());
        // The same groups again still replace the old ones, which may be damaged.
        _ = fs::rename(folder.join(&name), draft.path().join("old"));
        fs::rename(groups, folder.join(&name)).map_err(cannot)?;
        let index = Index { format: FORMAT, folder: name, sources, groups: packed.sizes() };
        let json = serde_json::to_vec(&index).map_err(Error::new)?;
        let notices = format!(
            "These schemas are other projects' work, from:\n{}\n\nTheir descriptions were removed, and each version is a file of its own.\n\n{}",
            index.sources.join("\n"),
            packed.notices
        );
        save_all(&[(&folder.join(NOTICES), notices.as_bytes()), (&folder.join(INDEX), &json)], true)?;
        if let Some(old) = old.filter(|old| old.folder != index.folder) {
            _ = fs::remove_dir_all(folder.join(old.folder));
        }
        Ok(index)
    }
}
