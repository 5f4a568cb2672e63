//! Standard output and standard error. Inputs come from strangers' bug reports, so nothing in one may steer a terminal.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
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

/// It is written as it is made, since the traces of a large report are gigabytes.
pub fn print_json(value: &impl Serialize) -> Result<(), Error> {
    let mut stream = HarmlessJson(BufWriter::with_capacity(1 << 16, io::stdout().lock()));
    let written = serde_json::to_writer_pretty(&mut stream, value).map_err(io::Error::from);
    unless_unread(written.and_then(|()| stream.write_all(b"\n")).and_then(|()| stream.flush()))
}

/// JSON escapes the controls of ASCII but one, and this escapes the others. Its writer never splits a character.
struct HarmlessJson<W>(W);

impl<W: Write> Write for HarmlessJson<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.iter().all(|byte| *byte < 0x7f) {
            true => self.0.write_all(bytes)?,
            false => self.0.write_all(harmless(&String::from_utf8_lossy(bytes)).as_bytes())?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn print_bytes(bytes: &[u8]) -> Result<(), Error> {
    finish(io::stdout().lock(), bytes)
}

/// Prints styled text on standard error, where a failure has nowhere to be reported.
pub fn remark(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

fn finish(mut stream: impl Write, bytes: &[u8]) -> Result<(), Error> {
    unless_unread(stream.write_all(bytes).and_then(|()| stream.flush()))
}

/// A reader that has seen enough, such as `head`, is no error, and leaves the exit status to the verdict.
fn unless_unread(written: io::Result<()>) -> Result<(), Error> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(Path::new("standard output"), "write", &error))
        }
        _ => Ok(()),
    }
}
