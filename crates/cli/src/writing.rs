//! Writing files, all or none. Each is first written beside its place, and takes that place once all are complete.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::Error;

/// A complete file that has yet to take its place. Dropping it removes it.
struct Draft<'a> {
    path: &'a Path,
    /// The path without its links, which are to stay links.
    target: PathBuf,
    file: NamedTempFile,
    replaced: Option<Vec<u8>>,
}

/// Writes one file that must be new, unless `force` is set.
pub fn save(path: &Path, bytes: &[u8], force: bool) -> Result<(), Error> {
    // A device or a pipe cannot be replaced, and keeps nothing that could be cut off.
    if force && path.exists() && !path.is_file() {
        return fs::write(path, bytes).map_err(|error| cannot_write(path, &error));
    }
    save_all(&[(path, bytes)], force)
}

/// A file that is replaced keeps its owner, its group and its mode.
pub fn save_all(files: &[(&Path, &[u8])], force: bool) -> Result<(), Error> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| !force && path.symlink_metadata().is_ok()) {
        return Err(Error::about(taken.display(), "This file exists.")
            .with_hint("Name another with --output, or replace it with --force."));
    }
    let drafts = files.iter().map(|(path, bytes)| draft(path, bytes).map_err(|error| cannot_write(path, &error)));
    let mut placed: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
    for Draft { path, target, file, replaced } in drafts.collect::<Result<Vec<_>, _>>()? {
        if let Err(refusal) = file.persist(&target) {
            for (target, replaced) in placed {
                _ = replaced.map_or_else(|| fs::remove_file(&target), |bytes| fs::write(&target, bytes));
            }
            return Err(cannot_write(path, &refusal.error));
        }
        placed.push((target, replaced));
    }
    Ok(())
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::io(path, "write it", error).with_hint("No file was changed.")
}

fn draft<'a>(path: &'a Path, bytes: &[u8]) -> io::Result<Draft<'a>> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Made as any new file is, and not for the user alone as a temporary one would be.
    let folder = target.parent().unwrap_or(&target);
    let mut file = tempfile::Builder::new().prefix(".morphscope-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = &old {
        keep_owner(file.as_file(), old)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    let replaced = old.map(|_| fs::read(&target)).transpose()?;
    Ok(Draft { path, target, file, replaced })
}

#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let new = file.metadata()?;
    if (new.uid(), new.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(file, Some(old.uid()), Some(old.gid())).map_err(|_| io::Error::other("its owner and group cannot be kept"))
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}
