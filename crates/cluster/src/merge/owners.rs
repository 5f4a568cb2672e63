//! The managers of each field, for those who ask by place.

use std::collections::BTreeMap;

use morphscope_cty::Path;
use serde_json::Value as Json;

use super::managers::Manager;

/// The names of the managers of each field of an object. Empty if it has no `managedFields`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owners(BTreeMap<Path, Vec<String>>);

impl Owners {
    pub fn of(object: &Json) -> Owners {
        Owners::among(&Manager::listed_in(object), object)
    }

    pub(crate) fn among(managers: &[Manager], object: &Json) -> Owners {
        let mut owners = BTreeMap::<Path, Vec<String>>::new();
        for manager in managers.iter().filter(|it| it.subresource != "status") {
            for held in manager.fields.held_in(object).into_iter().filter(|held| held.is_leaf) {
                let names = owners.entry(held.path).or_default();
                names.extend((!names.contains(&manager.name)).then(|| manager.name.clone()));
            }
        }
        Owners(owners)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[String])> {
        self.0.iter().map(|(path, names)| (path, &names[..]))
    }

    /// Those who own a place, a value that holds it, or something in it.
    pub fn around(&self, path: &Path) -> Vec<&str> {
        let path = path.loose();
        let within = self.0.range(&path..).take_while(|(below, _)| below.starts_with(&path)).map(|(_, names)| names);
        let holder = path.ancestors().find_map(|holder| self.0.get(&holder));
        let mut names: Vec<&str> = within.flatten().map(String::as_str).collect();
        names.extend(holder.filter(|_| names.is_empty()).into_iter().flatten().map(String::as_str));
        names.sort_unstable();
        names.dedup();
        names
    }
}
