//! What each task runs.

use crate::error::{Error, Result};
use crate::npm::ensure_packages;
use crate::process::{Run, command};
use crate::toolchain::Toolchain;

/// A release build, since this is how people first meet the page. `--release=false` rebuilds faster.
pub fn serve(arguments: &[String]) -> Result {
    let has_profile = arguments.iter().any(|argument| argument.starts_with("--release"));
    trunk("serve", !has_profile, arguments)
}

pub fn dist(arguments: &[String]) -> Result {
    trunk("build", true, arguments)
}

fn trunk(verb: &str, release: bool, arguments: &[String]) -> Result {
    ensure_packages()?;
    Toolchain::ensure()?.command("trunk").arg(verb).args(release.then_some("--release")).args(arguments).run()
}

pub fn env(words: &[String]) -> Result {
    let (program, arguments) = words.split_first().ok_or(Error::Usage("`env` needs a program to run".into()))?;
    Toolchain::ensure()?.command(program).args(arguments).run()
}

pub fn forward(package: &[&str], arguments: &[String]) -> Result {
    command("cargo").arg("run").args(package).arg("--").args(arguments).run()
}
