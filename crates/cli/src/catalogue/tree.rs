//! Collections of CRDs as plain folders.

use std::collections::BTreeMap;
use std::path::Path;

use morphscope_catalogue::{Collection, Group};
use morphscope_schema::KindName;

use super::group_of;
use crate::error::Error;
use crate::load::file;

/// Adds every file under a folder, by its way from there. `tick` is called for each.
pub fn add_all(collection: &mut Collection, folder: &Path, tick: impl Fn()) -> Result<(), Error> {
    for way in file::list_under(folder, Collection::wants)? {
        collection.add(&way, &file::read(&folder.join(&way))?.0);
        tick();
    }
    Ok(())
}

/// The files that may hold a schema, by their ways from the folder.
pub fn files(folder: &Path) -> Result<Vec<String>, Error> {
    file::list_under(folder, |way| Collection::wants(way) && !way.ends_with("dep5"))
}

/// Reads only what could hold these kinds: not the folders of other groups, and no file that does not name one.
pub fn groups_with(
    folder: &Path,
    files: &[String],
    wanted: &[(String, String)],
) -> Result<BTreeMap<String, Group>, Error> {
    let mut collection = Collection::default();
    for way in files {
        let group = way.rsplit('/').skip(1).find(|step| KindName::is_custom_group(step));
        let kinds = wanted.iter().filter(|(api_version, _)| group.is_none_or(|group| group == group_of(api_version)));
        let kinds: Vec<&String> = kinds.map(|(_, kind)| kind).collect();
        if kinds.is_empty() {
            continue;
        }
        let (text, _) = file::read(&folder.join(way))?;
        if kinds.iter().any(|kind| way.to_lowercase().contains(&kind.to_lowercase()) || text.contains(*kind)) {
            collection.add(way, &text);
        }
    }
    Ok(collection.pack().groups)
}
