//! The sweep over all releases against one analysis.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use morphscope::Snapshot;

use crate::table::{Table, Target, median};
use crate::workload::Workload;

const MEASURES: [&str; 2] = ["Sweep / analysis, from text", "Sweep / analysis, inputs cached"];

pub fn against_one_analysis(table: &mut Table, timed: &Path, workloads: &[Workload]) -> Result<()> {
    for workload in workloads {
        let file = workload.folder.join(format!("whole{}", Snapshot::FILE_SUFFIX));
        fs::write(&file, Snapshot::new(workload.scenario()).to_file())?;
        let output =
            Command::new(timed).arg("sweep").arg(file).output().with_context(|| timed.display().to_string())?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let samples: [Vec<[Duration; 2]>; 2] = serde_json::from_slice(&output.stdout)?;
        let target = if workload.is_large() { Target::AtMost(5.0) } else { Target::None };
        for (measure, pairs) in MEASURES.into_iter().zip(samples) {
            table.times(measure, &workload.name, [0, 1].map(|side| median(pairs.iter().map(|it| it[side]))), target);
        }
    }
    Ok(())
}
