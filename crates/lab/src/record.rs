//! Runs a case on the real programs and writes down what they did.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::api::{items, text};
use crate::{Case, Cluster, NEWEST_PROVIDER, Program, Terraform, agreement};

/// A cluster, with a workspace for each release that has been asked for.
pub struct Lab {
    // Fields drop in order, and the workspaces are of no use without the cluster.
    workspaces: BTreeMap<String, Terraform>,
    pub cluster: Cluster,
    program: Program,
    kubernetes: String,
}

impl Lab {
    pub fn start(program: &Program, kubernetes: &str) -> Result<Lab> {
        let cluster = Cluster::start(kubernetes)?;
        Ok(Lab { workspaces: BTreeMap::new(), cluster, program: program.clone(), kubernetes: kubernetes.into() })
    }

    /// Records a case whose CRDs are installed. `None` if its `before.tf` does not apply.
    ///
    /// Go's map order can change which error is printed, so a failure is run up to `runs` times, and its variants
    /// are kept.
    pub fn record(&mut self, case: &Case, provider: &str, runs: usize) -> Result<Option<Value>> {
        let terraform = match self.workspaces.entry(provider.to_owned()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Terraform::open(&self.cluster, &self.program, provider)?),
        };
        self.cluster.set_webhook(case.webhook());
        self.cluster.server.ensure_namespace(case.namespace())?;
        let run = || {
            let recording = attempt(&self.cluster, terraform, case);
            let cleared = case.settings["path"].as_str().map_or(Ok(()), |path| self.cluster.server.remove(path));
            self.cluster.clear().and(cleared).and(recording)
        };
        let Some(mut first) = run()? else { return Ok(None) };
        let mut seen = BTreeSet::from([agreement::words(&first, false)]);
        let mut alternatives = Vec::new();
        for _ in (1..runs).filter(|_| first["outcome"] != "applied") {
            if let Some(other) = run()?.filter(|other| seen.insert(agreement::words(other, false))) {
                alternatives.push(json!({"diagnostics": other["diagnostics"], "panic": other["panic"]}));
            }
        }
        if !alternatives.is_empty() {
            first["alternatives"] = alternatives.into();
        }
        first["provider"] = provider.into();
        first[self.program.name] = self.program.version.as_str().into();
        first["kubernetes"] = self.kubernetes.as_str().into();
        Ok(Some(first))
    }

    /// Installs the case's CRDs for the time of `work`.
    pub fn with_crds<T>(&mut self, case: &Case, work: impl FnOnce(&mut Lab) -> Result<T>) -> Result<T> {
        let paths: Vec<String> =
            case.crds()?.iter().map(|crd| self.cluster.server.add_crd(crd)).collect::<Result<_>>()?;
        let result = work(self);
        paths.iter().try_for_each(|path| self.cluster.server.remove(path)).and(result)
    }
}

/// Records each folder anew, for the given releases or else for those that it has. Returns how many recordings
/// Morphscope disagrees with.
pub fn folders(
    program: &Program,
    kubernetes: &str,
    folders: &[PathBuf],
    providers: &[String],
    runs: usize,
) -> Result<usize> {
    let cases: Vec<Case> = folders.iter().map(|folder| Case::load(folder)).collect::<Result<_>>()?;
    let mut labs = BTreeMap::new();
    let mut disagreements = 0;
    for (folder, case) in folders.iter().zip(&cases) {
        // A case may be about a release of its own.
        let lab = match labs.entry(case.settings["kubernetes"].as_str().unwrap_or(kubernetes)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let lab = Lab::start(program, entry.key())?;
                entry.insert(lab)
            }
        };
        let releases = if providers.is_empty() { recorded_releases(folder) } else { providers.to_vec() };
        let record_all = |lab: &mut Lab| {
            for release in &releases {
                let label = format!("{} {release}", folder.file_name().unwrap_or_default().display());
                let Some(recording) = lab.record(case, release, runs)? else {
                    println!("{label}: not recorded, since before.tf does not apply");
                    continue;
                };
                save(folder, &recording)?;
                let disagreement = agreement::check(case, &recording);
                disagreements += usize::from(disagreement.is_some());
                let verdict = disagreement.map_or(String::new(), |it| format!("; Morphscope differs in {it}"));
                println!("{label}: {}{verdict}", text(&recording["outcome"]));
            }
            Ok(())
        };
        lab.with_crds(case, record_all).with_context(|| folder.display().to_string())?;
    }
    Ok(disagreements)
}

pub fn save(folder: &Path, recording: &Value) -> Result<()> {
    fs::create_dir_all(folder.join("recorded"))?;
    Ok(fs::write(folder.join(format!("recorded/{}.json", text(&recording["provider"]))), format!("{recording}\n"))?)
}

fn recorded_releases(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("recorded")).into_iter().flatten().flatten();
    let mut releases: Vec<String> =
        files.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".json")?.into())).collect();
    releases.sort();
    if releases.is_empty() { vec![NEWEST_PROVIDER.into()] } else { releases }
}

fn attempt(cluster: &Cluster, terraform: &Terraform, case: &Case) -> Result<Option<Value>> {
    let file = |name: &str| terraform.folder().join(name);
    for stale in ["terraform.tfstate", "manifest.yaml"].map(file).iter().filter(|path| path.exists()) {
        fs::remove_file(stale)?;
    }
    if let Some(manifest) = &case.manifest {
        fs::write(file("manifest.yaml"), manifest)?;
    }
    let mut recording = json!({"diagnostics": [], "panic": null});
    if let Some(before) = &case.before {
        fs::write(file("main.tf"), before)?;
        if !terraform.run(&["apply", "-auto-approve", "-json"])?.status.success() {
            return Ok(None);
        }
        recording["state"] = serde_json::from_slice(&fs::read(file("terraform.tfstate"))?)?;
        if !case.is_typed() {
            recording["live"] = cluster.traffic().pop().context("before.tf sent nothing to the cluster")?.response;
        }
    }
    if let Some(path) = case.settings["path"].as_str() {
        items(&case.settings["others"]).iter().try_for_each(|step| cluster.server.interfere(path, step))?;
        recording["live"] = cluster.server.get(path)?.json();
    }
    fs::write(file("main.tf"), &case.main)?;
    recording["outcome"] = plan_and_apply(cluster, terraform, case.is_typed(), &mut recording)?.into();
    Ok(Some(recording))
}

fn plan_and_apply(
    cluster: &Cluster,
    terraform: &Terraform,
    is_typed: bool,
    recording: &mut Value,
) -> Result<&'static str> {
    if !note_output(&terraform.run(&["plan", "-out=plan", "-json"])?, recording) {
        return Ok("plan-failed");
    }
    let plan: Value =
        serde_json::from_slice(&terraform.run(&["show", "-json", "plan"])?.stdout).context("show -json")?;
    // The rest of a plan repeats the configuration and the state.
    recording["plan"] = json!({"resource_changes": plan["resource_changes"]});
    let earlier = cluster.traffic().len();
    let is_applied = note_output(&terraform.run(&["apply", "-json", "plan"])?, recording);
    if let Some(exchange) = cluster.traffic().into_iter().skip(earlier).rfind(|it| !it.dry_run && !is_typed) {
        (recording["request"], recording["response"]) = (exchange.request, exchange.response);
    }
    if !is_applied {
        return Ok("apply-failed");
    }
    recording["next_plan"] = match terraform.run(&["plan", "-detailed-exitcode"])?.status.code() {
        Some(0) => "no-changes".into(),
        Some(2) => "changes".into(),
        _ => "failed".into(),
    };
    Ok("applied")
}

/// Adds what a command printed to the recording, and says whether the command succeeded.
fn note_output(output: &Output, recording: &mut Value) -> bool {
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let earlier = items(&recording["diagnostics"]).to_vec();
    let printed: Vec<Value> = diagnostics(&stdout).filter(|diagnostic| !earlier.contains(diagnostic)).collect();
    let has_crashed =
        printed.iter().any(|it| ["Plugin did not respond", "Request cancelled"].contains(&text(&it["summary"])));
    recording["panic"] =
        panic_text(&format!("{stdout}\n{stderr}")).or(has_crashed.then_some(agreement::UNPRINTED_PANIC)).into();
    recording["diagnostics"] = [earlier, printed].concat().into();
    output.status.success()
}

fn diagnostics(stdout: &str) -> impl Iterator<Item = Value> {
    let lines = stdout.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    lines.filter(|line| line["type"] == "diagnostic").map(|line| {
        let diagnostic = &line["diagnostic"];
        json!({"severity": diagnostic["severity"], "summary": diagnostic["summary"], "detail": diagnostic["detail"]})
    })
}

fn panic_text(output: &str) -> Option<&str> {
    let (_, rest) = output.split_once("\npanic: ")?;
    let end = ["[signal", "goroutine "].into_iter().filter_map(|marker| rest.find(marker)).min()?;
    Some(rest[..end].trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_read_up_to_its_stack() {
        let output = "Stack trace:\n\npanic: two\nlines\n[signal SIGSEGV]\n\ngoroutine 1 [running]:\n";
        assert_eq!(panic_text(output), Some("two\nlines"));
        assert_eq!(panic_text("no panic: here"), None);
    }
}
