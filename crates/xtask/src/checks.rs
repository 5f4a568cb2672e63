//! `cargo xtask test`.
//!
//! Much of the work uses one core at a time: installing, linking, optimising a whole module. So the native checks and
//! the page's run side by side. They build with different profiles, and so never wait for each other's lock.

use std::thread;

use crate::error::{Error, Result};
use crate::npm::{ensure_packages, npm};
use crate::process::{Run, command, root};
use crate::toolchain::{Toolchain, WASM_TARGET};
use crate::{browser, stale, tasks};

const PARTS: [&str; 4] = ["lint", "rust", "package", "browser"];
const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

/// Runs only in a browser, so it is linted for wasm and covered by the browser tests.
const APP: &str = "morphscope-app";
/// The page, the tests and the tools, which nobody installs from a registry.
const UNPUBLISHED: [&str; 9] = [
    APP,
    "morphscope-bench",
    "morphscope-fuzz",
    "morphscope-lab",
    "morphscope-protocol",
    "morphscope-tests",
    "morphscope-timed",
    "morphscope-worker",
    "xtask",
];
/// Its modules are declared by a macro, and `cargo fmt` does not look into those.
const CAUSES: &str = "crates/diagnose/src/causes";

type Check = (&'static str, fn() -> Result);

const NATIVE: &[Check] = &[("lint", lint_native), ("rust", test_native), ("package", check_packages)];
const PAGE: &[Check] = &[("lint", lint_page), ("browser", || tasks::dist_without_notices(&[])), ("browser", test_page)];

pub fn test(chosen: &[String]) -> Result {
    if let Some(unknown) = chosen.iter().find(|word| !PARTS.contains(&word.as_str())) {
        return Err(Error::Usage(format!("`test` has no part `{unknown}`")));
    }
    let is_chosen = |part: &str| chosen.is_empty() || chosen.iter().any(|word| word == part);
    let run = |lane: &[Check]| lane.iter().filter(|(part, _)| is_chosen(part)).try_for_each(|(_, check)| check());
    thread::scope(|scope| {
        let native = scope.spawn(|| run(NATIVE));
        let page = run(PAGE);
        match (native.join().expect("a check reports its failure, and does not panic"), page) {
            (Err(native), Err(page)) => {
                eprintln!("error: {native}");
                Err(page)
            }
            (native, page) => native.and(page),
        }
    })
}

/// `cargo xtask fmt`. The arguments are rustfmt's.
pub fn format(arguments: &[String]) -> Result {
    let causes = std::fs::read_dir(root().join(CAUSES)).into_iter().flatten().flatten().map(|entry| entry.path());
    command("cargo").args(["fmt", "--all", "--"]).args(arguments).run()?;
    command("rustfmt").args(["--edition", "2024"]).args(arguments).args(causes).run()
}

fn lint_native() -> Result {
    format(&["--check".to_owned()])?;
    let mut clippy = command("cargo");
    clippy.args(["clippy", "--locked", "--workspace", "--exclude", APP, "--all-targets"]);
    clippy.args(["--features", "morphscope-fuzz/targets"]).args(DENY_WARNINGS).run()
}

fn test_native() -> Result {
    command("cargo").args(["test", "--locked", "--workspace", "--exclude", APP]).run()
}

/// What would be published builds from its own files, and its documentation has no broken link.
fn check_packages() -> Result {
    let mut doc = command("cargo");
    doc.args(["doc", "--locked", "--workspace", "--exclude", APP, "--lib", "--no-deps"]);
    doc.env("RUSTDOCFLAGS", "-D warnings").run()?;
    stale::forget_packages()?;
    let excluded = UNPUBLISHED.iter().flat_map(|package| ["--exclude", package]);
    let mut package = command("cargo");
    // A package has no profile of the workspace's. With the same one, it reuses what the tests have built.
    package.env("CARGO_PROFILE_DEV_DEBUG", "false");
    package.args(["package", "--locked", "--workspace", "--allow-dirty"]).args(excluded).run()
}

/// With the site's profile, so that the macros and build scripts are compiled once for both.
fn lint_page() -> Result {
    ensure_packages()?;
    npm()?.args(["run", "lint"]).run()?;
    Toolchain::ensure()?
        .command("cargo")
        .args(["clippy", "--locked", "--profile", "wasm", "--target", WASM_TARGET, "--package", APP])
        .args(DENY_WARNINGS)
        .run()
}

/// These run on the site as it is published, so that its size and its security policy are tested too.
fn test_page() -> Result {
    let (chromium, firefox) = (browser::chromium()?, browser::firefox()?);
    npm()?.arg("test").envs(chromium.map(|path| ("CHROMIUM", path))).env("FIREFOX", firefox).run()
}
