//! A Chromium for the browser tests.

use std::env;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::npm::npm;
use crate::process::{Run, command, find};

const NAMES: &[&str] = &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/// The browser to test in, or `None` for the one that Playwright keeps for itself.
pub fn ensure() -> Result<Option<PathBuf>> {
    if let Some(browser) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| find(NAMES)) {
        return Ok(Some(browser));
    }
    if let Some(browser) = install_from_debian() {
        return Ok(Some(browser));
    }
    npm()?.args(["exec", "--", "playwright", "install", "chromium"]).run().map(|()| None).map_err(|_| Error::Missing {
        tool: "Chromium",
        advice: "It could not be downloaded. Install it, or set CHROMIUM to the path of Chrome or Chromium.",
    })
}

/// Only for root, as in a container: nobody is asked for a password.
fn install_from_debian() -> Option<PathBuf> {
    let apt = find(&["apt-get"])?;
    command("id").arg("-u").read().filter(|user| user == "0")?;
    command(&apt).args(["update", "--quiet"]).run().ok()?;
    command(&apt)
        .args(["install", "--quiet", "--yes", "--no-install-recommends", "chromium"])
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()
        .ok()?;
    find(NAMES)
}
