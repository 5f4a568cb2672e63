//! Ready-built tools from conda-forge, for machines that have a conda client.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::process::{Run, command, find};

pub struct Conda(PathBuf);

impl Conda {
    pub fn find() -> Option<Self> {
        find(&["micromamba", "mamba", "conda"]).map(Self)
    }

    /// Makes `prefix` an environment that holds `packages`; their programs are then in `prefix/bin`.
    pub fn install(&self, prefix: &Path, packages: &[String]) -> Result {
        command(&self.0)
            .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
            .arg(prefix)
            .args(packages)
            .run()
    }
}
