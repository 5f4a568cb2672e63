//! What a collection says of the licences of its files: a `.reuse/dep5` with texts in `LICENSES`, or one `LICENSE`.

use std::collections::{BTreeMap, BTreeSet};

/// Those that ask for nothing but their notice.
const PERMISSIVE: [&str; 8] =
    ["0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "CC0-1.0", "ISC", "MIT", "UPL-1.0"];
const LIST: &str = ".reuse/dep5";

#[derive(Default)]
pub(crate) struct Licences {
    /// The folders that have a list. What a list does not cover has no licence.
    listed: Vec<String>,
    grants: Vec<Grant>,
    /// By path.
    texts: BTreeMap<String, String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Grant {
    /// How the paths that it covers start.
    files: String,
    copyright: String,
    licence: String,
}

impl Licences {
    pub fn is_about_licences(path: &str) -> bool {
        let mut steps = path.rsplit('/');
        path.ends_with(LIST)
            || steps.next().is_some_and(|name| name.starts_with("LICENSE"))
            || steps.next() == Some("LICENSES")
    }

    pub fn add(&mut self, path: &str, text: &str) {
        let Some(folder) = path.strip_suffix(LIST) else {
            self.texts.insert(path.to_owned(), text.to_owned());
            return;
        };
        self.listed.push(folder.to_owned());
        for paragraph in text.replace('\r', "").split("\n\n") {
            let field =
                |name: &str| paragraph.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().trim();
            self.grants.extend(field("Files:").split_whitespace().map(|files| Grant {
                files: format!("{folder}{}", files.trim_end_matches('*')),
                copyright: field("Copyright:").to_owned(),
                licence: field("License:").to_owned(),
            }));
        }
    }

    /// Without a list, a collection is taken as its owner's choice.
    pub fn allows(&self, path: &str) -> bool {
        let is_listed = self.listed.iter().any(|folder| path.starts_with(folder));
        !is_listed || self.grant(path).is_some_and(|grant| PERMISSIVE.contains(&&*grant.licence))
    }

    fn grant(&self, path: &str) -> Option<&Grant> {
        self.grants.iter().rfind(|grant| path.starts_with(&grant.files))
    }

    /// The copyright lines and the licence texts that go with these files.
    pub fn notices<'a>(&self, paths: impl Iterator<Item = &'a str> + Clone) -> String {
        let grants: BTreeSet<&Grant> = paths.clone().filter_map(|path| self.grant(path)).collect();
        let is_needed = |path: &str| match path.rsplit_once("LICENSES/") {
            Some((_, name)) => grants.iter().any(|grant| name.strip_suffix(".txt") == Some(&grant.licence)),
            None => paths.clone().any(|file| file.starts_with(&path[..path.rfind('/').map_or(0, |end| end + 1)])),
        };
        let lines = grants.iter().map(|it| format!("{}: copyright {}, {}\n", it.files, it.copyright, it.licence));
        let texts = self.texts.iter().filter(|(path, _)| is_needed(path));
        lines.chain(texts.map(|(path, text)| format!("\n--- {path} ---\n\n{}\n", text.trim_end()))).collect()
    }
}
