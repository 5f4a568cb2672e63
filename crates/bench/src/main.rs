//! `cargo xtask bench`: every speed target, as a ratio of two things that are measured in turn in one run.

mod catalogue;
mod generate;
mod growth;
mod limits;
mod page;
mod parse;
mod process;
mod real;
mod repository;
mod sweep;
mod table;
mod workload;

use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use morphscope_lab::checkout;

use crate::table::Table;

const USAGE: &str = "\
Usage: cargo xtask bench [PART...] [OPTIONS]

Parts (default: all):
  parse     `morphscope check` against merely parsing the CRD, and its peak memory
  catalog   `morphscope check` with a packed catalogue against the one CRD
  sweep     The sweep over all releases against one analysis
  growth    Time and memory on ten times the input
  modules   `morphscope check --recursive` on ten times the modules, and against a process for each
  limits    How soon input past a limit is refused, and in how much memory, by the command and the page
  apply     `morphscope check` against a real `terraform apply`
  page      From an edit to the verdict in Chromium, against a real `terraform apply`

Options:
  --built FOLDER   Where release builds of morphscope and morphscope-timed are (default: build them)
  --site FOLDER    The built site to measure (default: build it)
  --modules FOLDER Real modules for the part `modules` (default: leave that comparison out)
  --generated      Use generated CRDs even if ../shared/conformance/public is there
  --keep FOLDER    Leave the inputs there, for a profiler

The exit status is 1 if a target is missed, and 2 if something cannot be measured.";

const PARTS: [&str; 8] = ["parse", "catalog", "sweep", "growth", "modules", "limits", "apply", "page"];

#[derive(Default)]
struct Options {
    parts: Vec<String>,
    built: Option<PathBuf>,
    site: Option<PathBuf>,
    modules: Option<PathBuf>,
    generated: bool,
    keep: Option<PathBuf>,
}

fn main() -> ExitCode {
    let words: Vec<String> = env::args().skip(1).collect();
    let result = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [process::MEASURE, program, ref arguments @ ..] => process::measure_here(program, arguments).map(|()| true),
        ["--help" | "-h"] => {
            println!("{USAGE}");
            Ok(true)
        }
        _ => options(words).and_then(run),
    };
    match result {
        Ok(all_met) => ExitCode::from(u8::from(!all_met)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn options(words: Vec<String>) -> Result<Options> {
    let (mut options, mut words) = (Options::default(), words.into_iter());
    while let Some(word) = words.next() {
        let mut path = || {
            let path = words.next().with_context(|| format!("{word} needs a path"))?;
            anyhow::Ok(Some(std::path::absolute(path)?))
        };
        match word.as_str() {
            "--built" => options.built = path()?,
            "--site" => options.site = path()?,
            "--modules" => options.modules = path()?,
            "--keep" => options.keep = path()?,
            "--generated" => options.generated = true,
            part if PARTS.contains(&part) => options.parts.push(word),
            _ => bail!("there is no part or option `{word}`; see --help"),
        }
    }
    Ok(options)
}

/// Whether every target is met.
fn run(options: Options) -> Result<bool> {
    let wants = |part: &str| options.parts.is_empty() || options.parts.iter().any(|it| it == part);
    // Whatever has to be built is built first, so that it disturbs no measurement.
    let built = options.built.map_or_else(build_programs, Ok)?;
    let [binary, timed] =
        ["morphscope", "morphscope-timed"].map(|it| built.join(it).with_extension(env::consts::EXE_EXTENSION));
    let site = (wants("page") || wants("limits")).then(|| options.site.map_or_else(build_site, Ok)).transpose()?;
    let scratch = tempfile::tempdir()?;
    let folder = options.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let workloads = workload::all(folder, options.generated)?;

    let mut table = Table::start();
    if wants("parse") {
        parse::against_parsing(&mut table, &binary, &timed, &workloads)?;
    }
    if wants("catalog") {
        catalogue::against_one_crd(&mut table, &binary, &workloads, folder)?;
    }
    if wants("sweep") {
        sweep::against_one_analysis(&mut table, &timed, &workloads)?;
    }
    if wants("growth") {
        growth::tenfold(&mut table, &binary, folder)?;
    }
    if wants("modules") {
        repository::tenfold(&mut table, &binary, &workloads[1], folder)?;
        options.modules.iter().try_for_each(|real| repository::against_processes(&mut table, &binary, real))?;
    }
    if let Some(site) = site.as_deref().filter(|_| wants("limits")) {
        limits::refusals(&mut table, &binary, site, folder)?;
    }
    if wants("apply") || wants("page") {
        let site = site.as_deref().filter(|_| wants("page"));
        real::against_terraform(&mut table, wants("apply").then_some(binary.as_path()), site, &workloads, folder)?;
    }
    Ok(table.finish())
}

fn cargo(arguments: &[&str]) -> Result<()> {
    let status = Command::new("cargo").args(arguments).current_dir(checkout()).status().context("cargo")?;
    ensure!(status.success(), "`cargo {}` failed", arguments.join(" "));
    Ok(())
}

/// They land in the target folder that this program is in.
fn build_programs() -> Result<PathBuf> {
    cargo(&["build", "--release", "--package", "morphscope-cli", "--package", "morphscope-timed"])?;
    Ok(env::current_exe()?.ancestors().nth(2).context("this program is not in a target folder")?.join("release"))
}

fn build_site() -> Result<PathBuf> {
    cargo(&["xtask", "dist"]).map(|()| checkout().join("dist"))
}
