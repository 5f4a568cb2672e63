//! Typed resources: the facts about them, and generated cases.

mod generate;
mod probe;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
pub use probe::write_facts;

use crate::api::text;
use crate::random::Run;
use crate::record::{self, Lab};
use crate::{Case, NEWEST_PROVIDER, agreement};

/// Compares generated cases with the real programs, and runs the first verified fix of each. Returns the number of
/// disagreements and of fixes that do not hold.
pub fn run(run: &Run) -> Result<usize> {
    let mut lab = Lab::start(run.program, run.kubernetes)?;
    let release = run.providers.first().map_or(NEWEST_PROVIDER, String::as_str);
    let (mut compared, mut faults, mut tally) = (0, 0, BTreeMap::<String, usize>::new());
    let mut seeds = run.seed..;
    while let Some(seed) = seeds.next().filter(|_| compared < run.count) {
        let case = generate::generate(seed);
        let Some(recording) = lab.record(&case, release, 1).with_context(|| format!("seed {seed}"))? else {
            println!("{seed}: passed over, since its earlier configuration does not apply");
            continue;
        };
        compared += 1;
        let label =
            format!("{} {}", if case.before.is_some() { "update" } else { "create" }, text(&recording["outcome"]));
        let (verdict, is_fault) = match (agreement::check(&case, &recording), agreement::first_fix(&case, &recording)) {
            (Some(disagreement), _) => {
                println!("{seed}: DISAGREED in {disagreement}");
                ("disagreed", true)
            }
            (None, Some(main)) => match lab.record(&Case { main, ..case.clone() }, release, 1)? {
                Some(fixed) if fixed["next_plan"] == "no-changes" => ("agreed, and its fix holds", false),
                _ => ("agreed, and its fix DOES NOT HOLD", true),
            },
            (None, None) => ("agreed", false),
        };
        println!("{seed}: {label}, {verdict}");
        *tally.entry(format!("{label}, {verdict}")).or_default() += 1;
        if is_fault {
            let folder = run.folder.join(format!("random-{seed}"));
            case.save(&folder)?;
            record::save(&folder, &recording)?;
            faults += 1;
        }
    }
    println!("\n{} of {compared} had no fault.", compared - faults);
    tally.iter().for_each(|(label, count)| println!("{count:5} {label}"));
    Ok(faults)
}
