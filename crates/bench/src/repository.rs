//! `check --recursive`, against one process for each module, and on ten times the modules.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value as Json;

use crate::process::{Invocation, in_turn};
use crate::table::{Table, Target, median, megabytes};
use crate::workload::Workload;

const ROUNDS: usize = 5;
const MODULES: usize = 100;

/// Both sides check the same root modules, with the catalogue that `MORPHSCOPE_CATALOG` names.
pub fn against_processes(table: &mut Table, binary: &Path, repositories: &Path) -> Result<()> {
    let listing = Command::new(binary).args(["check", "-r", "--format", "json"]).current_dir(repositories).output()?;
    let report: Json = serde_json::from_slice(&listing.stdout)?;
    let invocation = |module: &Json| {
        let folder = repositories.join(module["folder"].as_str()?);
        Some(Invocation { status: module["exit_status"].as_i64()? as i32, ..Invocation::new(binary, "check", &folder) })
    };
    let modules = report["modules"].as_array().and_then(|all| all.iter().map(invocation).collect::<Option<Vec<_>>>());
    let modules = modules.with_context(|| format!("no modules under {}", repositories.display()))?;
    let status = listing.status.code().unwrap_or_default();
    let together = Invocation { status, ..Invocation::new(binary, "check --recursive", repositories) };
    let (mut apart, mut at_once) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        apart.push(modules.iter().map(|module| Ok(module.measure()?.wall)).sum::<Result<Duration>>()?);
        at_once.push(together.measure()?.wall);
    }
    let (input, times) = (format!("{} public modules", modules.len()), [median(apart), median(at_once)]);
    table.times("A process for each / `--recursive`", &input, times, Target::AtLeast(3.0));
    Ok(())
}

/// Each module is a copy of the workload.
pub fn tenfold(table: &mut Table, binary: &Path, workload: &Workload, folder: &Path) -> Result<()> {
    let copies = |count: usize| -> Result<PathBuf> {
        let top = folder.join(format!("{count}-modules"));
        for number in 0..count {
            workload.case.save(&top.join(number.to_string()))?;
        }
        Ok(top)
    };
    let check = |top: PathBuf| Invocation::new(binary, "check --recursive", &top);
    let [many, few] = in_turn(&check(copies(10 * MODULES)?), &check(copies(MODULES)?), ROUNDS)?;
    let input = format!("{MODULES} modules");
    table.times("Tenfold, time", &input, [many.wall, few.wall], Target::AtMost(12.0));
    table.row("Tenfold, peak MB", &input, "", megabytes(many.peak_bytes), Target::AtMost(500.0));
    Ok(())
}
