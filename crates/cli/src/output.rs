//! Standard output and standard error. Inputs come from strangers' bug reports, so nothing in one may steer a terminal.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::error::Error;

/// Control characters, and those that reorder the text around them.
fn steers(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out what would steer a terminal, in an escape that HCL, JSON and YAML all read.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        if steers(letter) {
            _ = write!(shown, "\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Prints styled text, whose styles are dropped where colour is off.
pub fn print_styled(text: &str) -> Result<(), Error> {
    finish(anstream::stdout().lock(), text.as_bytes())
}

pub fn print_text(text: &str) -> Result<(), Error> {
    print_bytes(harmless(text).as_bytes())
}

pub fn print_json(value: &impl Serialize) -> Result<(), Error> {
    let json = serde_json::to_string_pretty(value).map_err(Error::new)? + "\n";
    // JSON has escaped the controls of ASCII but one, and a report can be megabytes long.
    if json.is_ascii() && !json.contains('\u{7f}') { print_bytes(json.as_bytes()) } else { print_text(&json) }
}

pub fn print_bytes(bytes: &[u8]) -> Result<(), Error> {
    finish(io::stdout().lock(), bytes)
}

/// Writes a file that must be new, unless `force` is set.
pub fn save(path: &Path, bytes: &[u8], force: bool) -> Result<(), Error> {
    let file = if force { File::create(path) } else { File::create_new(path) };
    file.and_then(|mut file| file.write_all(bytes)).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => already_exists(path),
        _ => Error::io(path, "write it", &error),
    })
}

pub fn already_exists(path: &Path) -> Error {
    Error::about(path.display(), "This file exists.")
        .with_hint("Name another with --output, or replace it with --force.")
}

/// Prints styled text on standard error, where a failure has nowhere to be reported.
pub fn remark(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

/// A reader that has seen enough, such as `head`, is no error, and leaves the exit status to the verdict.
fn finish(mut stream: impl Write, bytes: &[u8]) -> Result<(), Error> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(Path::new("standard output"), "write", &error))
        }
        _ => Ok(()),
    }
}
