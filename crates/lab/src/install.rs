//! Installs the real programs from conda-forge, once, into a cache outside the checkout.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// `$MORPHSCOPE_LAB`, or else `~/.cache/morphscope-lab`.
fn cache() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("MORPHSCOPE_LAB") {
        return Ok(folder.into());
    }
    let home = env::home_dir().context("no home folder: set MORPHSCOPE_LAB to a folder for the lab's programs")?;
    Ok(home.join(".cache/morphscope-lab"))
}

/// The folder in which this release of a package is installed.
pub fn package(name: &str, version: &str) -> Result<PathBuf> {
    let prefix = cache()?.join(format!("{name}-{version}"));
    if prefix.join("conda-meta").exists() {
        return Ok(prefix);
    }
    eprintln!("installing {name} {version} in {}", prefix.display());
    let mut create = Command::new("micromamba");
    create.args(["create", "--quiet", "--yes", "--channel", "conda-forge", "--prefix"]).arg(&prefix);
    if name.starts_with("terraform-provider-") {
        // Each provider would otherwise bring a Terraform of its own.
        create.arg("--no-deps");
    }
    let status = create
        .arg(format!("{name}=={version}"))
        .status()
        .context("could not run micromamba, which the lab needs on the PATH")?;
    ensure!(status.success(), "micromamba could not install {name} {version} from conda-forge");
    Ok(prefix)
}
