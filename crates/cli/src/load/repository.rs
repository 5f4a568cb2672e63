//! The root modules under a folder.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use morphscope_config::Repository;
use morphscope_syntax::{Source, SourceId};
use rayon::prelude::*;

use super::file;
use super::paths::{self, is_of_module};
use crate::error::Error;

/// Whether a folder is one for Terraform, and not one of manifests.
pub fn is_module(folder: &Path) -> bool {
    file::list(folder, is_of_module).is_ok_and(|files| !files.is_empty())
}

/// The roots, by their ways from the current folder, and the folders that could not be listed.
///
/// Hidden folders are passed over, with what `.gitignore` and `.ignore` name, and so are links to folders.
pub fn roots_under(folders: &[PathBuf]) -> (Vec<PathBuf>, Vec<Error>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for folder in folders {
        let mut walk = WalkBuilder::new(folder);
        // A `.gitignore` counts without a `.git` too. With one, those above the repository's top do not.
        let is_in_git = folder.canonicalize().is_ok_and(|path| path.ancestors().any(|it| it.join(".git").exists()));
        walk.require_git(is_in_git).git_global(false).filter_entry(|entry| entry.file_name() != "node_modules");
        for entry in walk.build() {
            match entry {
                Ok(entry) if entry.file_name().to_str().is_some_and(is_of_module) => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => errors.push(Error::about(folder.display(), format!("Cannot list all of it: {error}."))),
            }
        }
    }
    let read = |mut repository: Repository, path: &PathBuf| {
        // The check of its module tells what is wrong with a file.
        let text = file::read(path).map(|(text, _)| text).unwrap_or_default();
        let name = paths::relative(Path::new("."), path);
        repository.add(&morphscope_config::parse(&Source::new(SourceId::default(), name, text)));
        repository
    };
    let parts = files.par_iter().filter(|path| file::is_file_or_broken_link(path)).fold(Repository::default, read);
    let repository = parts.reduce(Repository::default, Repository::joined);
    (repository.roots().into_iter().map(|folder| paths::or_here(Path::new(folder)).to_owned()).collect(), errors)
}
