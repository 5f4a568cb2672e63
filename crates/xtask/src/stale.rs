//! `cargo package` verifies each crate against the others through a temporary registry. Cargo takes a version in a
//! registry never to change, so a second run would build against the sources and the libraries of the first.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::error::{Error, Result};
use crate::process::root;
use crate::toolchain::variable;

pub fn forget_packages() -> Result {
    let home = variable("CARGO_HOME").or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
    forget_in(&home, &variable("CARGO_TARGET_DIR").unwrap_or_else(|| root().join("target")))
}

fn forget_in(cargo_home: &Path, target: &Path) -> Result {
    // The folder of a registry on disk has no host before its hash.
    let mut folders = starting_with(&cargo_home.join("registry/src"), "-");
    folders.push(target.join("debug/.fingerprint"));
    let mut stale = folders.iter().flat_map(|folder| starting_with(folder, "morphscope"));
    stale.try_for_each(|path| fs::remove_dir_all(&path).map_err(|cause| Error::Write { path, cause }))
}

fn starting_with(folder: &Path, start: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start)).map(|entry| entry.path()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_packages_are_forgotten() {
        let base = env::temp_dir().join(format!("morphscope-stale-{}", std::process::id()));
        let folders = [
            ("registry/src/-1a/morphscope-cty-0.1.0", false),
            ("registry/src/-1a/other-0.1.0", true),
            ("registry/src/example.org-1a/morphscope-0.1.0", true),
            ("debug/.fingerprint/morphscope-cty-1a", false),
            ("debug/.fingerprint/serde-1a", true),
        ];
        folders.iter().for_each(|(folder, _)| fs::create_dir_all(base.join(folder)).unwrap());
        forget_in(&base, &base).unwrap();
        assert_eq!(folders.map(|(folder, _)| (folder, base.join(folder).exists())), folders);
        fs::remove_dir_all(base).unwrap();
    }
}
