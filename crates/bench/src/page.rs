//! From an edit to the verdict in Chromium. `tests/browser/latency.ts` does the typing.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use morphscope_lab::checkout;

use crate::workload::Workload;

pub fn latencies(site: &Path, workload: &Workload) -> Result<Vec<Duration>> {
    let manifest = if workload.case.manifest.is_some() { "manifest.yaml" } else { "main.tf" };
    let schema = workload.case.crd.as_ref().map(|_| "crd.yaml");
    let output = Command::new("node")
        .args(["--import", "tsx", "tests/browser/latency.ts"])
        .args([manifest].into_iter().chain(schema).map(|file| workload.folder.join(file)))
        .current_dir(checkout())
        .env("MORPHSCOPE_SITE", site)
        .stderr(Stdio::inherit())
        .output()
        .context("could not run node")?;
    ensure!(output.status.success(), "the page could not be measured; `cargo xtask test browser` installs Chromium");
    let milliseconds: Vec<f64> = serde_json::from_slice(&output.stdout)?;
    ensure!(!milliseconds.is_empty(), "the page was not edited");
    Ok(milliseconds.into_iter().map(|count| Duration::from_secs_f64(count / 1000.0)).collect())
}
