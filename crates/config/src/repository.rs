//! Which folders of a repository are root modules.

use std::collections::{BTreeMap, BTreeSet};

use crate::File;
use crate::project::{folder_of, join, local_source};

/// Folders with a configuration, each with the folders that it calls. All are named from one top folder.
#[derive(Default)]
pub struct Repository(BTreeMap<String, BTreeSet<String>>);

impl Repository {
    /// Takes a Terraform file or a `terragrunt.hcl`. One of those that names no module is only there to be included.
    pub fn add(&mut self, file: &File) {
        if !file.is_terragrunt() || file.terragrunt_source().is_some() {
            let folder = folder_of(file);
            let called = Vec::from_iter(file.called_folders().into_iter().filter(|called| *called != folder));
            self.0.entry(folder).or_default().extend(called);
        }
    }

    #[must_use]
    pub fn joined(mut self, other: Repository) -> Repository {
        other.0.into_iter().for_each(|(folder, called)| self.0.entry(folder).or_default().extend(called));
        self
    }

    /// The folders through which all are checked: those that nothing calls, and one of each cycle that is left.
    pub fn roots(&self) -> Vec<&str> {
        let called: BTreeSet<&String> = self.0.values().flatten().collect();
        let (uncalled, others): (Vec<_>, Vec<_>) = self.0.keys().partition(|folder| !called.contains(folder));
        let (mut roots, mut reached) = (Vec::new(), BTreeSet::new());
        for folder in uncalled.into_iter().chain(others) {
            roots.extend((!reached.contains(folder)).then_some(folder.as_str()));
            let mut pending = vec![folder];
            while let Some(next) = pending.pop() {
                if reached.insert(next) {
                    pending.extend(self.0.get(next).into_iter().flatten());
                }
            }
        }
        roots.sort_unstable();
        roots
    }
}

impl File {
    /// The local modules that it calls or, as a `terragrunt.hcl`, runs. They are named as the file is.
    pub fn called_folders(&self) -> Vec<String> {
        // Most files call nothing, and need not be parsed to tell.
        if !self.source().text.contains("source") {
            return Vec::new();
        }
        let sources = self.body().blocks_of("module").filter_map(|call| call.body.get("source"));
        let sources = sources.chain(self.terragrunt_source()).filter_map(|source| local_source(source.as_str()?));
        sources.map(|source| join(&folder_of(self), &source)).collect()
    }
}
