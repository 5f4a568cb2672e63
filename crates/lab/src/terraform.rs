//! A folder in which the real Terraform or OpenTofu runs one release of the provider, without a network.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{Cluster, install};

pub const NEWEST_PROVIDER: &str = "3.1.0";
/// In full, so that OpenTofu uses the same provider.
const ADDRESS: &str = "registry.terraform.io/hashicorp/kubernetes";

/// Terraform or OpenTofu, at one release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The package's name.
    pub name: &'static str,
    pub version: String,
    binary: &'static str,
}

impl Program {
    pub fn terraform(version: Option<&str>) -> Program {
        Program { name: "terraform", version: version.unwrap_or("1.15.5").into(), binary: "terraform" }
    }

    pub fn opentofu(version: Option<&str>) -> Program {
        Program { name: "opentofu", version: version.unwrap_or("1.11.5").into(), binary: "tofu" }
    }
}

pub struct Terraform {
    pub program: Program,
    pub provider: String,
    binary: PathBuf,
    folder: TempDir,
    /// Whether it takes the shortcuts that make a run about three times quicker than a user's.
    is_hurried: bool,
}

impl Terraform {
    /// Installs what is missing and runs `init`.
    pub fn open(cluster: &Cluster, program: &Program, provider: &str) -> Result<Terraform> {
        let terraform = Terraform::open_as_shipped(cluster, program, provider)?;
        // With checksums in the lock file, every command would hash the provider's binary again.
        let lock = format!("provider \"{ADDRESS}\" {{\n  version = \"{provider}\"\n}}\n");
        fs::write(terraform.folder().join(".terraform.lock.hcl"), lock)?;
        Ok(Terraform { is_hurried: true, ..terraform })
    }

    /// As [`Terraform::open`], for commands that take as long as they do for a user.
    pub fn open_as_shipped(cluster: &Cluster, program: &Program, provider: &str) -> Result<Terraform> {
        let folder = tempfile::Builder::new().prefix("morphscope-lab-").tempdir()?;
        let mirror = install::package("terraform-provider-kubernetes", provider)?;
        let plugin = find_plugin(&mirror).with_context(|| format!("no provider binary in {}", mirror.display()))?;
        let slot = folder.path().join(format!("mirror/{ADDRESS}/{provider}/{}", platform()));
        fs::create_dir_all(&slot)?;
        link(&plugin, &slot.join(format!("terraform-provider-kubernetes_v{provider}")))?;
        let installation = format!(
            "provider_installation {{\n  filesystem_mirror {{ path = {:?} }}\n}}\n",
            folder.path().join("mirror")
        );
        fs::write(folder.path().join("tfrc"), installation)?;
        fs::write(folder.path().join("lab.tf"), set_up(provider, &cluster.url()))?;

        let binary = install::package(program.name, &program.version)?.join("bin").join(program.binary);
        let terraform =
            Terraform { program: program.clone(), provider: provider.into(), binary, folder, is_hurried: false };
        let init = terraform.run(&["init", "-no-color"])?;
        ensure!(init.status.success(), "init failed: {}", String::from_utf8_lossy(&init.stderr));
        Ok(terraform)
    }

    /// Where the configuration and the state go.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs one command. It sees none of the user's settings or credentials.
    pub fn run(&self, arguments: &[&str]) -> Result<Output> {
        Command::new(&self.binary)
            .args(arguments)
            .current_dir(self.folder())
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", self.folder())
            .env("TMPDIR", self.folder())
            .env("TF_CLI_CONFIG_FILE", self.folder().join("tfrc"))
            .env("CHECKPOINT_DISABLE", "1")
            // These processes live for a second or so. Collecting their garbage would be half of their time.
            .envs([("GOGC", "off"), ("GOMEMLIMIT", "768MiB")].into_iter().filter(|_| self.is_hurried))
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("could not run {}", self.binary.display()))
    }
}

fn set_up(provider: &str, host: &str) -> String {
    let is_experimental = provider.starts_with("2.4.") || provider.starts_with("2.5.");
    let experiment = if is_experimental { "  experiments {\n    manifest_resource = true\n  }\n" } else { "" };
    let pin = format!("{{ source = \"{ADDRESS}\", version = \"{provider}\" }}");
    format!(
        "terraform {{\n  required_providers {{\n    kubernetes = {pin}\n  }}\n}}\n\
         provider \"kubernetes\" {{\n  host = \"{host}\"\n{experiment}}}\n"
    )
}

fn find_plugin(path: &Path) -> Option<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().find_map(|entry| find_plugin(&entry.path())),
        Err(_) => path.file_name()?.to_str()?.starts_with("terraform-provider-kubernetes_v").then(|| path.to_owned()),
    }
}

fn platform() -> String {
    let system = if cfg!(target_os = "macos") { "darwin" } else { env::consts::OS };
    format!("{system}_{}", if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" })
}

#[cfg(unix)]
fn link(original: &Path, link: &Path) -> std::io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

#[cfg(not(unix))]
fn link(original: &Path, link: &Path) -> std::io::Result<()> {
    fs::copy(original, link).map(drop)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_first_releases_need_the_experiment() {
        let needs = |release| super::set_up(release, "http://127.0.0.1:1").contains("manifest_resource = true");
        assert_eq!(["2.4.1", "2.5.1", "2.6.0", "2.40.0"].map(needs), [true, true, false, false]);
    }
}
