//! Measurements in Chromium, which the scripts in `tests/browser` take.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use morphscope_lab::checkout;

use crate::workload::Workload;

/// From each edit to its verdict.
pub fn latencies(site: &Path, workload: &Workload) -> Result<Vec<Duration>> {
    let manifest = if workload.case.manifest.is_some() { "manifest.yaml" } else { "main.tf" };
    let schema = workload.case.crd.as_ref().map(|_| "crd.yaml");
    let files = [manifest].into_iter().chain(schema).map(|file| workload.folder.join(file));
    Ok(figures(site, "latency.ts", files)?.into_iter().map(duration).collect())
}

/// From choosing a file for a pane to a refusal with these words, and the tab's peak memory in bytes.
pub fn refusal(site: &Path, pane: &str, file: &Path, words: &str) -> Result<(Duration, u64)> {
    let figures = figures(site, "refusal.ts", [OsStr::new(pane), file.as_os_str(), OsStr::new(words)])?;
    Ok((duration(figures[0]), *figures.get(1).context("the page's memory was not measured")? as u64))
}

/// There is at least one.
fn figures(site: &Path, script: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<f64>> {
    let output = Command::new("node")
        .args(["--import", "tsx", &format!("tests/browser/{script}")])
        .args(arguments)
        .current_dir(checkout())
        .env("MORPHSCOPE_SITE", site)
        .stderr(Stdio::inherit())
        .output()
        .context("could not run node")?;
    ensure!(output.status.success(), "the page could not be measured; `cargo xtask test browser` installs Chromium");
    let figures: Vec<f64> = serde_json::from_slice(&output.stdout)?;
    ensure!(!figures.is_empty(), "{script} measured nothing");
    Ok(figures)
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_secs_f64(milliseconds / 1000.0)
}
