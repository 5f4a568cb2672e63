//! From the files of collections of CRDs to groups.

use std::collections::{BTreeMap, BTreeSet};

use morphscope_schema::{KindName, Written, each_version};
use morphscope_syntax::{Source, SourceId};

use crate::group::{Group, Heading, deflated};
use crate::licences::Licences;

#[derive(Default)]
pub struct Collection {
    schemas: Vec<Found>,
    licences: Licences,
}

struct Found {
    is_bare: bool,
    path: String,
    group: String,
    schema: (Heading, Vec<u8>),
}

pub struct Packed {
    pub groups: BTreeMap<String, Group>,
    /// The groups that were left out for their licence.
    pub left_out: BTreeSet<String>,
    pub notices: String,
}

impl Packed {
    /// How many schemas each group has.
    pub fn sizes(&self) -> BTreeMap<String, usize> {
        self.groups.iter().map(|(name, group)| (name.clone(), group.contents().len())).collect()
    }
}

impl Collection {
    /// Whether a file of this path could add anything.
    pub fn wants(path: &str) -> bool {
        [".yaml", ".yml", ".json"].iter().any(|ending| path.ends_with(ending)) || Licences::is_about_licences(path)
    }

    /// A file that holds no CRD, and no bare schema that its path names, adds nothing.
    pub fn add(&mut self, path: &str, text: &str) {
        if Licences::is_about_licences(path) {
            return self.licences.add(path, text);
        }
        let mut versions = each_version(&Source::new(SourceId::default(), path, text));
        versions.retain(|(name, _)| KindName::is_custom_group(name.group()));
        let has_several = versions.len() > 1;
        for (name, written) in versions {
            let source =
                if has_several { format!("{path} ({} {})", name.kind, name.version()) } else { path.to_owned() };
            let (Written::Crd(text) | Written::Bare(text)) = &written;
            self.schemas.push(Found {
                is_bare: matches!(written, Written::Bare(_)),
                path: path.to_owned(),
                group: name.group().to_owned(),
                schema: deflated(&name, source, text),
            });
        }
    }

    /// A bare schema has no scope, and only fills the gaps of the CRDs. It also does not bring back a group whose CRDs
    /// are all under a licence that is not permissive.
    pub fn pack(self) -> Packed {
        let (mut kept, refused): (Vec<_>, Vec<_>) =
            self.schemas.into_iter().partition(|it| self.licences.allows(&it.path));
        let mut left_out: BTreeSet<String> = refused.into_iter().map(|it| it.group).collect();
        kept.iter().filter(|it| !it.is_bare).for_each(|it| _ = left_out.remove(&it.group));
        kept.retain(|it| !left_out.contains(&it.group));
        kept.sort_by(|one, other| (one.is_bare, &one.path).cmp(&(other.is_bare, &other.path)));
        let notices = self.licences.notices(kept.iter().map(|it| &*it.path));
        let mut groups = BTreeMap::<String, Group>::new();
        kept.into_iter().for_each(|it| groups.entry(it.group).or_default().add(it.schema));
        Packed { groups, left_out, notices }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GroupError;

    const BARE: &str =
        r#"{"type": "object", "additionalProperties": false, "properties": {"spec": {"type": "object"}}}"#;

    fn crd(group: &str) -> String {
        format!(
            "kind: CustomResourceDefinition\nspec:\n  group: {group}\n  names: {{kind: Widget}}\n  versions:\n  \
             - {{name: v1, schema: {{openAPIV3Schema: {{type: object, description: prose}}}}}}\n"
        )
    }

    fn packed() -> Packed {
        let list = "Files: crds/open/*\nCopyright: The Open Authors\nLicense: MIT\n\nFiles: crds/shut/*\nLicense: AGPL-3.0-only\n";
        let mut collection = Collection::default();
        for path in ["b/open.org/widget_v1.json", "b/open.org/widget_v2.json", "b/shut.org/widget_v2.json"] {
            collection.add(path, BARE);
        }
        for name in ["open", "shut", "unlisted"] {
            collection.add(&format!("a/crds/{name}/widgets.yaml"), &crd(&format!("{name}.org")));
        }
        collection.add("a/.reuse/dep5", list);
        for path in ["a/LICENSES/MIT.txt", "a/LICENSES/AGPL-3.0-only.txt", "b/LICENSE"] {
            collection.add(path, "terms");
        }
        collection.pack()
    }

    #[test]
    fn only_the_permissive_part_is_kept_with_its_notices() {
        let Packed { groups, left_out, notices } = packed();
        assert_eq!(Vec::from_iter(groups.keys()), ["open.org"]);
        assert_eq!(Vec::from_iter(left_out), ["shut.org", "unlisted.org"]);
        let expected = "a/crds/open/: copyright The Open Authors, MIT\n\n--- a/LICENSES/MIT.txt ---\n\nterms\n\n--- b/LICENSE ---\n\nterms\n";
        assert_eq!(notices, expected);
    }

    #[test]
    fn a_crd_wins_and_a_bare_schema_fills_its_gaps() {
        let group = Group::read(&packed().groups["open.org"].to_bytes()).unwrap();
        let copies = |version| group.copies(&format!("open.org/{version}"), "Widget").unwrap();
        let names = |version| Vec::from_iter(copies(version).into_iter().map(|input| input.name));
        assert_eq!([names("v1"), names("v2")], [["a/crds/open/widgets.yaml"], ["b/open.org/widget_v2.json"]]);
        assert_eq!(names("v3").len(), 2);
        assert!(!copies("v1")[0].text.contains("prose") && !copies("v2")[0].text.contains("additionalProperties"));
    }

    #[test]
    fn a_damaged_group_is_an_error() {
        let mut bytes = packed().groups["open.org"].to_bytes();
        assert!((0..bytes.len()).all(|length| Group::read(&bytes[..length]).is_err()));
        *bytes.last_mut().unwrap() ^= 1;
        assert_eq!(Group::read(&bytes).unwrap().copies("open.org/v2", "Widget"), Err(GroupError));
    }
}
