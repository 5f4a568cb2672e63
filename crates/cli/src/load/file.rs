//! One file, or standard input, as text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use morphscope_syntax::{DecodeError, Encoding, decode, limits, shell_word};
use walkdir::{DirEntry, WalkDir};

use crate::error::Error;

pub const STANDARD_INPUT: &str = "-";
const TOOLS_FOLDERS: [&str; 4] = [".git", ".terraform", ".terragrunt-cache", "node_modules"];

/// Where an input's text came from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub path: PathBuf,
    pub encoding: Encoding,
    /// It is no pipe, and no value of an option.
    pub is_file: bool,
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new(STANDARD_INPUT)
}

/// What to call a file in a message.
pub fn label(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn read(path: &Path) -> Result<(String, Origin), Error> {
    let bytes = read_bytes(path).map_err(|error| Error::io(Path::new(&label(path)), "read it", &error))?;
    let decoded = bytes.ok_or(DecodeError::TooLarge).and_then(|bytes| Ok((Encoding::of(&bytes), decode(&bytes)?)));
    let (encoding, text) = decoded.map_err(|error| {
        let file = if is_standard_input(path) { "tfplan".to_owned() } else { shell_word(&label(path)) };
        Error { hint: error.hint(&file), ..Error::about(label(path), &error) }
    })?;
    Ok((text, Origin { path: path.to_owned(), encoding, is_file: !is_standard_input(path) && path.is_file() }))
}

/// A failed `command > file` leaves an empty file. To pass over an empty state would turn an update into a create.
pub fn require_text(path: &Path, text: &str) -> Result<(), Error> {
    if text.trim().is_empty() {
        return Err(Error::about(label(path), "This is empty.").with_hint("The command that wrote it may have failed."));
    }
    Ok(())
}

/// Nothing if the file is over the limit. A stream is read to just past it.
fn read_bytes(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let most = limits::INPUT_BYTES as u64;
    let mut bytes = Vec::new();
    if is_standard_input(path) {
        io::stdin().lock().take(most + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > most {
            return Ok(None);
        }
        bytes.reserve(size as usize + 1);
        file.take(most + 1).read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes))
}

/// A link to nothing is a file that cannot be read, and must not pass for one that is absent.
pub fn is_file_or_broken_link(path: &Path) -> bool {
    path.is_file() || path.is_symlink() && !path.exists()
}

/// The files directly in a folder whose names pass a test, in order.
pub fn list(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>, Error> {
    let cannot = |error| Error::io(folder, "list it", &error);
    let mut files = Vec::new();
    for entry in fs::read_dir(super::paths::or_here(folder)).map_err(cannot)? {
        let name = entry.map_err(cannot)?.file_name();
        let path = super::paths::tidy(&folder.join(&name));
        if name.to_str().is_some_and(&wanted) && is_file_or_broken_link(&path) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// The files under a folder whose ways from it pass a test, in order. Tools' own folders are passed over, and so are
/// links to folders, which may form a loop.
pub fn list_under(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>, Error> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !TOOLS_FOLDERS.iter().any(|it| entry.file_name() == *it);
    let mut ways = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|error| {
            Error::io(error.path().unwrap_or(folder).to_owned().as_path(), "list it", &error.into())
        })?;
        let way =
            entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        if wanted(&way) && is_file_or_broken_link(entry.path()) {
            ways.push(way);
        }
    }
    Ok(ways)
}

impl Origin {
    pub fn of_option(label: &str) -> Origin {
        Origin { path: label.into(), encoding: Encoding::of(label.as_bytes()), is_file: false }
    }

    /// The bytes to save for a new text. The file must still hold the old one, and no byte that was lost in reading it.
    pub fn bytes_for(&self, old: &str, new: &str) -> Result<Vec<u8>, Error> {
        match fs::read(&self.path).map_err(|error| Error::io(&self.path, "read it", &error))?
            == self.encoding.encode(old)
        {
            true => Ok(self.encoding.encode(new)),
            false => {
                Err(Error::about(self.path.display(), "This file is not as it was read.")
                    .with_hint("No file was changed."))
            }
        }
    }
}
