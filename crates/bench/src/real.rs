//! The command and the page against a real `terraform apply` on a local API server.
//!
//! Starting the server, installing the CRD and `terraform init` are not counted.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use morphscope_lab::{Case, Cluster, KUBERNETES, NEWEST_PROVIDER, Program, Terraform};

use crate::catalogue::packed_check;
use crate::page;
use crate::process::Cost;
use crate::table::{Table, Target, median, percentile};
use crate::workload::Workload;

const ROUNDS: usize = 3;
const CHECKS_A_ROUND: usize = 7;
/// The server holds a create back for two seconds while its CRD is less than five seconds old.
const CRD_SETTLING: Duration = Duration::from_secs(6);

pub fn against_terraform(
    table: &mut Table,
    binary: Option<&Path>,
    site: Option<&Path>,
    workloads: &[Workload],
    folder: &Path,
) -> Result<()> {
    let cluster = Cluster::start(KUBERNETES)?;
    let terraform = Terraform::open_as_shipped(&cluster, &Program::terraform(None), NEWEST_PROVIDER)?;
    // The provider reads every CRD in the cluster, so only one is installed at a time.
    for workload in workloads {
        prepare(&cluster, &terraform, &workload.case)?;
        let (is_packed, target) = match &*workload.name {
            "small custom resource" => (false, 500.0),
            "Deployment" => (false, 300.0),
            "Prometheus" => (true, 400.0),
            _ => (false, 100.0),
        };
        let check =
            |binary| if is_packed { packed_check(binary, workload, folder) } else { Ok(workload.check(binary)) };
        let check = binary.map(check).transpose()?;
        let (mut applies, mut checks) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            applies.push(apply(&cluster, &terraform)?);
            for check in check.iter().cycle().take(CHECKS_A_ROUND) {
                checks.push(check.measure()?);
            }
        }
        let real = median(applies);
        if !checks.is_empty() {
            let times = [real, Cost::median(&checks).wall];
            let input = format!("{}{}", workload.name, if is_packed { ", from a packed catalogue" } else { "" });
            table.times("`terraform apply` / `check`", &input, times, Target::AtLeast(target));
        }
        if let Some(site) = site {
            let times = [real, percentile(page::latencies(site, workload)?, 95)];
            let target = if workload.is_large() { Target::AtLeast(30.0) } else { Target::None };
            table.times("`terraform apply` / edit to verdict", &workload.name, times, target);
        }
        for crd in workload.case.crds()? {
            let name = crd["metadata"]["name"].as_str().unwrap_or_default();
            cluster.server.remove(&format!("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{name}"))?;
        }
    }
    Ok(())
}

/// Ends with a run that is not counted, which fills the server's caches.
fn prepare(cluster: &Cluster, terraform: &Terraform, case: &Case) -> Result<()> {
    cluster.server.ensure_namespace(case.namespace())?;
    for crd in case.crds()? {
        cluster.server.add_crd(&crd)?;
    }
    let installed = Instant::now();
    fs::write(terraform.folder().join("main.tf"), &case.main)?;
    fs::write(terraform.folder().join("manifest.yaml"), case.manifest.as_deref().unwrap_or_default())?;
    apply(cluster, terraform)?;
    std::thread::sleep(CRD_SETTLING.saturating_sub(installed.elapsed()));
    Ok(())
}

/// Creates the object, and then removes it and its state.
fn apply(cluster: &Cluster, terraform: &Terraform) -> Result<Duration> {
    let start = Instant::now();
    let output = terraform.run(&["apply", "-auto-approve", "-no-color"])?;
    let time = start.elapsed();
    ensure!(output.status.success(), "terraform apply failed: {}", String::from_utf8_lossy(&output.stderr));
    cluster.clear()?;
    fs::remove_file(terraform.folder().join("terraform.tfstate"))?;
    Ok(time)
}
