//! The whole command against the least that any reader of the CRD must do.

use std::path::Path;

use anyhow::Result;

use crate::process::{Invocation, in_turn};
use crate::table::{Table, Target, megabytes};
use crate::workload::Workload;

const ROUNDS: usize = 21;

pub fn against_parsing(table: &mut Table, binary: &Path, timed: &Path, workloads: &[Workload]) -> Result<()> {
    for workload in workloads.iter().filter(|workload| workload.is_large()) {
        let parse = Invocation::new(timed, "parse crd.yaml", &workload.folder);
        let [check, parse] = in_turn(&workload.check(binary), &parse, ROUNDS)?;
        table.times("`check` / parsing", &workload.name, [check.processor, parse.processor], Target::AtMost(2.0));
        table.row("`check`, peak MB", &workload.name, "", megabytes(check.peak_bytes), Target::AtMost(100.0));
    }
    Ok(())
}
