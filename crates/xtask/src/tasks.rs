//! What each task runs.

use crate::browser;
use crate::error::{Error, Result};
use crate::npm::{ensure_packages, npm};
use crate::process::{Run, command};
use crate::toolchain::{Toolchain, WASM_TARGET};

/// Runs only in a browser, so it is linted for wasm and covered by the browser tests.
const APP: &str = "morphscope-app";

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

type Part = fn() -> Result;

/// The quickest to fail comes first.
const PARTS: [(&str, Part); 3] = [("lint", lint), ("rust", rust_tests), ("browser", browser_tests)];

pub fn test(chosen: &[String]) -> Result {
    if let Some(unknown) = chosen.iter().find(|word| !PARTS.iter().any(|(name, _)| name == word)) {
        return Err(Error::Usage(format!("`test` has no part `{unknown}`")));
    }
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);
    PARTS.iter().filter(|(name, _)| is_chosen(name)).try_for_each(|(_, part)| part())
}

fn lint() -> Result {
    const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
    command("cargo").args(["fmt", "--all", "--check"]).run()?;
    ensure_packages()?;
    npm()?.args(["run", "lint"]).run()?;
    command("cargo")
        .args(["clippy", "--locked", "--workspace", "--exclude", APP, "--all-targets"])
        .args(DENY_WARNINGS)
        .run()?;
    Toolchain::ensure()?
        .command("cargo")
        .args(["clippy", "--locked", "--target", WASM_TARGET, "--package", APP])
        .args(DENY_WARNINGS)
        .run()
}

fn rust_tests() -> Result {
    command("cargo").args(["test", "--locked", "--workspace", "--exclude", APP]).run()
}

/// These run on the site as it is published, so that its size and its security policy are tested too.
fn browser_tests() -> Result {
    dist(&[])?;
    let chromium = browser::ensure()?;
    npm()?.arg("test").envs(chromium.map(|path| ("CHROMIUM", path))).run()
}
