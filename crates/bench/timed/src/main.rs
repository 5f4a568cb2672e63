//! Work that `cargo xtask bench` times and that the command cannot do alone.
//!
//! - `parse FILE` reads YAML into a tree with the command's own parser, and does nothing else.
//! - `sweep FILE` prints, for a scenario file, pairs of times: the sweep over all releases, and one analysis.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs, mem};

use morphscope::{Analyzer, Scenario, Snapshot};
use morphscope_syntax::{SourceId, parse_yaml};

const ROUNDS: usize = 15;

fn main() -> Result<(), Box<dyn Error>> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [task, file] if task == "parse" => {
            let documents = parse_yaml(SourceId(0), &fs::read_to_string(file)?).map_err(|problem| problem.message)?;
            // The command leaves the freeing to the system too.
            mem::forget(documents);
        }
        [task, file] if task == "sweep" => {
            let scenario = Snapshot::read(&fs::read_to_string(file)?)?.scenario;
            let used = Analyzer::new();
            if used.analyze(&scenario).exit_status() != 0 {
                return Err(format!("{file} does not apply").into());
            }
            let fresh: Vec<_> = (0..ROUNDS).map(|_| pair(&Analyzer::new(), &Analyzer::new(), &scenario)).collect();
            let cached: Vec<_> = (0..ROUNDS).map(|_| pair(&used, &used, &scenario)).collect();
            println!("{}", serde_json::to_string(&[fresh, cached])?);
        }
        _ => return Err("usage: morphscope-timed parse|sweep FILE".into()),
    }
    Ok(())
}

fn pair(sweeping: &Analyzer, analysing: &Analyzer, scenario: &Scenario) -> [Duration; 2] {
    [timed(|| sweeping.sweep(scenario)), timed(|| analysing.analyze(scenario))]
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}
