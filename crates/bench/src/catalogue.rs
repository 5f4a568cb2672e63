//! `check` with a packed catalogue against `check` with the one CRD.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use morphscope_lab::checkout;

use crate::process::{Invocation, in_turn};
use crate::table::{Table, Target};
use crate::workload::Workload;

const ROUNDS: usize = 41;
/// About as many as the public collections have, so that the index is as long.
const OTHER_GROUPS: usize = 1000;

pub fn against_one_crd(table: &mut Table, binary: &Path, workloads: &[Workload], folder: &Path) -> Result<()> {
    for workload in workloads.iter().filter(|it| it.case.crd.is_some()) {
        let [with_catalogue, with_crd] =
            in_turn(&packed_check(binary, workload, folder)?, &workload.check(binary), ROUNDS)?;
        let times = [with_catalogue.processor, with_crd.processor];
        table.times("`check`, catalogue / one CRD", &workload.name, times, Target::AtMost(1.3));
    }
    Ok(())
}

/// Packs a catalogue that has the workload's CRD, and returns the check that uses it.
pub fn packed_check(binary: &Path, workload: &Workload, folder: &Path) -> Result<Invocation> {
    let (tree, packed) = (folder.join("catalogue-tree"), folder.join("catalogue"));
    for number in 0..OTHER_GROUPS {
        let group = tree.join(format!("operator-{number}.example.test"));
        fs::create_dir_all(&group)?;
        fs::write(group.join("widget_v1.json"), r#"{"type": "object"}"#)?;
    }
    // It sorts before every other path, and so wins over a public copy of the same kind.
    fs::write(tree.join("0.yaml"), workload.case.crd.as_deref().unwrap_or_default())?;
    // The public CRDs fill the measured kinds' groups with their neighbours.
    let public = Some(checkout().join("../shared/crds")).filter(|public| public.is_dir());
    let mut update = Command::new(binary);
    update.args(["catalog", "update", "--into"]).arg(&packed);
    for source in [&tree].into_iter().chain(&public) {
        update.arg("--from").arg(source);
    }
    ensure!(update.output()?.status.success(), "the catalogue could not be packed");
    Ok(Invocation::new(binary, "check main.tf --catalog ../catalogue", &workload.folder))
}
