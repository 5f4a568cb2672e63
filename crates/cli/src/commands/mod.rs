//! One function for each subcommand. It returns the exit status.

mod check;
mod fix;
mod reproduce;
mod share;

pub use check::check;
use clap::CommandFactory;
use morphscope::{Analyzer, Options};
pub use reproduce::{export, minimise};
pub use share::share;

use crate::args::{Cli, Inputs};
use crate::error::Error;
use crate::load::Loaded;
use crate::output;
use crate::render::problems::report_problems;

pub fn completions(shell: clap_complete::Shell) -> Result<u8, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "morphscope", &mut script);
    output::print_bytes(&script).map(|()| 0)
}

/// It is never dropped: freeing a large schema node by node would only delay the exit.
fn analyzer() -> &'static Analyzer {
    Box::leak(Box::new(Analyzer::new()))
}

/// For the commands that make something out of a scenario, and so need all of it to be readable.
fn load_sound(analyzer: &Analyzer, inputs: &Inputs) -> Result<Loaded, Error> {
    let loaded = Loaded::from_arguments(analyzer, inputs)?;
    let problems = analyzer.analyze_with(&loaded.scenario, Options::verdict_only()).problems;
    report_problems(&loaded, &problems);
    if problems.is_empty() { Ok(loaded) } else { Err(Error::new("Nothing was made, as an input cannot be used.")) }
}
