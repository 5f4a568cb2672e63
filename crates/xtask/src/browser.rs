//! The browsers for the browser tests.

use std::env;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::npm::npm;
use crate::process::{Run, command, find};

/// Its path, or `None` for the one that Playwright keeps for itself.
pub fn chromium() -> Result<Option<PathBuf>> {
    // The headless shell draws no window of its own, and runs the tests in two thirds of the time.
    let whole = || ensure("CHROMIUM", &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]);
    if let Some(path) = ensure("CHROMIUM", &["chromium-headless-shell"]).or_else(whole) {
        return Ok(Some(path));
    }
    npm()?.args(["exec", "--", "playwright", "install", "chromium"]).run().map(|()| None).map_err(|_| Error::Missing {
        tool: "Chromium",
        advice: "It could not be downloaded. Install it, or set CHROMIUM to the path of Chrome or Chromium.",
    })
}

pub fn firefox() -> Result<PathBuf> {
    ensure("FIREFOX", &["firefox-esr", "firefox"])
        .ok_or(Error::Missing { tool: "Firefox", advice: "Install it, or set FIREFOX to its path." })
}

/// The first of `programs` is also the name of Debian's package.
fn ensure(variable: &str, programs: &[&str]) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).or_else(|| find(programs)).or_else(|| install_from_debian(programs))
}

/// Only for root, as in a container: nobody is asked for a password.
fn install_from_debian(programs: &[&str]) -> Option<PathBuf> {
    let apt = find(&["apt-get"])?;
    command("id").arg("-u").read().filter(|user| user == "0")?;
    command(&apt).args(["update", "--quiet"]).run().ok()?;
    command(&apt)
        .args(["install", "--quiet", "--yes", "--no-install-recommends", programs[0]])
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()
        .ok()?;
    find(programs)
}
