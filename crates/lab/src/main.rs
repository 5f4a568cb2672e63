//! `cargo xtask lab`, `kinds` and `probe`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use morphscope_lab::{KUBERNETES, Program, built_in, checkout, model, probe, random, record, typed};

const USAGE: &str = "\
Usage: cargo xtask lab [CASE...] [OPTIONS]     Record these cases, or all of tests/cases, again
       cargo xtask lab --random N [OPTIONS]    Compare N generated cases with the real programs
       cargo xtask lab --model N [OPTIONS]     Compare the cluster model with the real server on N requests
       cargo xtask lab --merges [OPTIONS]      The same, on every pair of a set of small objects as an update
       cargo xtask kinds [--kubernetes V]      Regenerate the table of built-in kinds
       cargo xtask probe [--kubernetes V]      Regenerate the facts about their fields
       cargo xtask typed                       Regenerate the schemas of the provider's typed resources

A CASE is a folder with a main.tf, or a name in tests/cases.

Options:
  --provider V,V    Provider releases (default: those that a case has recordings of, else the newest)
  --terraform V     The Terraform release
  --opentofu[=V]    Run OpenTofu instead
  --kubernetes V    The API server's release
  --runs N          Runs of a failing case, to collect the variants of its error (default: 2)
  --seed N          The first seed (default: a fresh one)
  --effort N        Real runs that minimising one disagreement may take (default: 40)
  --into FOLDER     Where disagreements are saved (default: tests/cases)
  --typed           Typed resources: the cases are those of tests/typed, and --random runs their fixes too
  --keep            With --model: save the requests as the model's test table

The exit status is 1 if Morphscope disagrees with the real programs, and 2 if the lab cannot run.";

const ONE_MODE: &str = "give `lab` one of: cases to record, --random N, --model N or --merges; see --help";

#[derive(Default)]
struct Options {
    cases: Vec<PathBuf>,
    providers: Vec<String>,
    program: Option<Program>,
    kubernetes: Option<String>,
    runs: Option<usize>,
    random: Option<usize>,
    model: Option<usize>,
    seed: Option<u64>,
    effort: Option<usize>,
    into: Option<PathBuf>,
    keep: bool,
    merges: bool,
    is_typed: bool,
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if words.is_empty() || words.iter().any(|word| word == "--help" || word == "-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    match parse(&words[1..]).and_then(|options| run(&words[0], options)) {
        Ok(disagreements) => ExitCode::from(u8::from(disagreements > 0)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(task: &str, options: Options) -> Result<usize> {
    let kubernetes = options.kubernetes.as_deref().unwrap_or(KUBERNETES);
    let program = &options.program.unwrap_or_else(|| Program::terraform(None));
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
    let (providers, tests) =
        (&options.providers, checkout().join(if options.is_typed { "tests/typed" } else { "tests/cases" }));
    let modes = [!options.cases.is_empty(), options.random.is_some(), options.model.is_some(), options.merges];
    ensure!(modes.into_iter().filter(|is_given| *is_given).count() <= 1, ONE_MODE);
    match (task, options.random, options.model) {
        ("kinds", None, None) => built_in::write(kubernetes).map(|()| 0),
        ("probe", None, None) => probe::write(kubernetes).map(|()| 0),
        ("typed", None, None) => typed::write_facts(program, kubernetes).map(|()| 0),
        ("lab", None, None) if options.merges => model::compare_merges(kubernetes),
        ("lab", Some(count), None) => {
            let (effort, folder) = (options.effort.unwrap_or(random::DEFAULT_EFFORT), &options.into.unwrap_or(tests));
            let run = if options.is_typed { typed::run } else { random::run };
            run(&random::Run { program, kubernetes, count, seed, providers, effort, folder })
        }
        ("lab", None, Some(count)) => {
            println!("seed {seed}");
            model::compare(kubernetes, count, seed, options.keep)
        }
        ("lab", None, None) => {
            let named = |case: PathBuf| if case.exists() { case } else { tests.join(case) };
            let mut folders: Vec<PathBuf> = options.cases.into_iter().map(named).collect();
            if folders.is_empty() {
                let entries = fs::read_dir(&tests).with_context(|| tests.display().to_string())?;
                folders = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
                folders.sort();
            }
            record::folders(program, kubernetes, &folders, providers, options.runs.unwrap_or(2))
        }
        _ => bail!(ONE_MODE),
    }
}

fn parse(words: &[String]) -> Result<Options> {
    let (mut options, mut words) = (Options::default(), words.iter().map(String::as_str));
    while let Some(word) = words.next() {
        let (flag, attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let mut value = || attached.or_else(|| words.next()).with_context(|| format!("{flag} needs a value"));
        match flag {
            "--provider" => {
                options.providers =
                    value()?.split(',').map(|it| release(it).map(str::to_owned)).collect::<Result<_>>()?
            }
            "--terraform" => options.program = Some(Program::terraform(Some(release(value()?)?))),
            "--opentofu" => options.program = Some(Program::opentofu(attached.map(release).transpose()?)),
            "--kubernetes" => options.kubernetes = Some(release(value()?)?.into()),
            "--runs" => options.runs = Some(number(flag, value()?)?),
            "--random" => options.random = Some(number(flag, value()?)?),
            "--model" => options.model = Some(number(flag, value()?)?),
            "--seed" => options.seed = Some(number::<u32>(flag, value()?)?.into()),
            "--effort" => options.effort = Some(number(flag, value()?)?),
            "--into" => options.into = Some(value()?.into()),
            "--merges" => options.merges = true,
            "--typed" => options.is_typed = true,
            "--keep" => options.keep = true,
            _ if flag.starts_with('-') => bail!("there is no option {flag}; see --help"),
            _ => options.cases.push(word.into()),
        }
    }
    Ok(options)
}

fn number<T: FromStr>(flag: &str, text: &str) -> Result<T> {
    text.parse().ok().with_context(|| format!("{flag} needs a whole number, not `{text}`"))
}

/// A release becomes part of a folder's name and of a configuration.
fn release(text: &str) -> Result<&str> {
    let parts: Vec<&str> = text.split('.').collect();
    ensure!(
        parts.len() == 3 && parts.iter().all(|it| it.parse::<u32>().is_ok()),
        "`{text}` is not a release such as 3.1.0"
    );
    Ok(text)
}
