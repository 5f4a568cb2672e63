//! Third-party licence notices: cargo-about's for the crates, and generate-license-file's for the npm packages.
//!
//! Their settings are in `crates/xtask/notices/`.

use std::fs;
use std::path::Path;

use crate::error::{Error, Result};
use crate::npm::{ensure_packages, npm};
use crate::process::{Run, command, root};
use crate::toolchain::{WASM_TARGET, cargo_about};

/// The file's name in the site.
pub const FILE: &str = "THIRD-PARTY-NOTICES.txt";

/// Release 4.2.5 no longer supports Node 20.
const NPM_TOOL: &str = "generate-license-file@4.2.1";

const INTRODUCTION: &str = "\
Third-party notices for Morphscope

Morphscope is under the MIT licence or the Apache License 2.0, at your option. So is the Rust standard library, which it
includes. It also includes the software below.
";

/// `cargo xtask notices`.
pub fn task(arguments: &[String]) -> Result {
    match arguments {
        [product, file] if product == "command" => for_command(Path::new(file)),
        [product, file] if product == "site" => for_site(Path::new(file)),
        _ => Err(Error::Usage("`notices` needs `command` or `site`, and then a file to write".into())),
    }
}

/// One file serves every released binary.
fn for_command(file: &Path) -> Result {
    write(file, &[("Rust crates", crates("crates/cli", None)?)])
}

pub fn for_site(file: &Path) -> Result {
    let sections = [
        ("npm packages", npm_packages()?),
        ("Rust crates in the page (app.wasm)", crates("web/app", Some(WASM_TARGET))?),
        ("Rust crates in the analysis (worker.wasm)", crates("web/worker", Some(WASM_TARGET))?),
    ];
    write(file, &sections)
}

fn write(file: &Path, sections: &[(&str, String)]) -> Result {
    let rule = "=".repeat(80);
    let mut text = INTRODUCTION.to_owned();
    for (title, notices) in sections {
        text += &format!("\n{rule}\n{title}\n{rule}\n\n{}\n", notices.trim());
    }
    fs::write(file, text).map_err(|cause| Error::Write { path: file.into(), cause })
}

/// Offline once the crates are fetched, so that the notices depend only on the lock file.
fn crates(package: &str, target: Option<&str>) -> Result<String> {
    let mut about = cargo_about()?;
    command("cargo").args(["fetch", "--locked"]).run()?;
    about.args(["generate", "--frozen", "--fail", "--config", "crates/xtask/notices/about.toml"]);
    about.arg("--manifest-path").arg(Path::new(package).join("Cargo.toml"));
    if let Some(target) = target {
        about.args(["--target", target]);
    }
    written_by(|file| about.arg("--output-file").arg(file).arg("crates/xtask/notices/crates.hbs").run())
}

/// The `dependencies` of `package.json` are what is bundled. Its `devDependencies` are left out.
fn npm_packages() -> Result<String> {
    ensure_packages()?;
    let mut tool = npm()?;
    tool.args(["exec", "--yes", "--ignore-scripts", "--", NPM_TOOL]);
    tool.args(["--config", "crates/xtask/notices/npm.json", "--ci", "--overwrite", "--no-spinner"]);
    written_by(|file| tool.arg("--output").arg(file).run())
}

/// What `tool` writes to the file that it is given.
fn written_by(tool: impl FnOnce(&Path) -> Result) -> Result<String> {
    let folder = root().join("target/notices");
    fs::create_dir_all(&folder).map_err(|cause| Error::Write { path: folder.clone(), cause })?;
    let path = folder.join(format!("{}.txt", std::process::id()));
    tool(&path)?;
    let text = fs::read_to_string(&path).map_err(|cause| Error::Read { path: path.clone(), cause })?;
    _ = fs::remove_file(path);
    Ok(text)
}
