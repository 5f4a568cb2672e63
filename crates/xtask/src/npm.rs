//! The npm packages behind the editor, the bundler and the browser tests.

use std::fs;
use std::process::Command;

use crate::error::{Error, Result};
use crate::process::{Run, command, find, root};

pub fn npm() -> Result<Command> {
    find(&["npm"]).map(command).ok_or(Error::Missing { tool: "npm", advice: "Install Node.js 20 or later." })
}

/// Installs exactly what the lock file names, unless that is what was installed last.
pub fn ensure_packages() -> Result {
    let wanted = fs::read(root().join("package-lock.json")).unwrap_or_default();
    let record = root().join("node_modules/.installed-lock.json");
    if fs::read(&record).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    npm()?.arg("ci").run()?;
    fs::write(&record, wanted).map_err(|cause| Error::Write { path: record, cause })
}
