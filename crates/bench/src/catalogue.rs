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
    let (tree, packed) = (folder.join("catalogue-tree"), folder.join("catalogue"));
    let custom: Vec<_> = workloads.iter().filter_map(|it| Some((it, it.case.crd.as_ref()?))).collect();
    for number in 0..OTHER_GROUPS {
        let group = tree.join(format!("operator-{number}.example.test"));
        fs::create_dir_all(&group)?;
        fs::write(group.join("widget_v1.json"), r#"{"type": "object"}"#)?;
    }
    // The public CRDs fill the measured kinds' groups with their neighbours.
    let public = Some(checkout().join("../shared/crds")).filter(|public| public.is_dir());
    for (workload, crd) in custom {
        // It sorts before every other path, and so wins over a public copy of the same kind.
        fs::write(tree.join("0.yaml"), crd)?;
        let mut update = Command::new(binary);
        update.args(["catalog", "update", "--into"]).arg(&packed);
        for source in [&tree].into_iter().chain(&public) {
            update.arg("--from").arg(source);
        }
        ensure!(update.output()?.status.success(), "the catalogue could not be packed");
        let with_catalogue = Invocation::new(binary, "check main.tf --catalog ../catalogue", &workload.folder);
        let [with_catalogue, with_crd] = in_turn(&with_catalogue, &workload.check(binary), ROUNDS)?;
        let times = [with_catalogue.processor, with_crd.processor];
        table.times("`check`, catalogue / one CRD", &workload.name, times, Target::AtMost(1.3));
    }
    Ok(())
}
