//! One function for each subcommand. It returns the exit status.

mod cause;
mod check;
mod explain;
mod field;
mod fix;
mod reply;
mod reproduce;
mod share;

pub use cause::cause;
pub use check::check;
use clap::CommandFactory;
pub use explain::{diff, explain};
use morphscope::{Analyzer, Explanation, Options};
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
    let mut loaded = Loaded::from_arguments(analyzer, inputs)?;
    let problems = explained(analyzer, &mut loaded, Options::verdict_only()).report.problems;
    report_problems(&loaded, &problems);
    if problems.is_empty() { Ok(loaded) } else { Err(Error::new("Nothing was made, as an input cannot be used.")) }
}

/// Analyses all that was loaded. What a pasted text held joins the inputs, since spans may point into it.
fn explained(analyzer: &Analyzer, loaded: &mut Loaded, options: Options) -> Explanation {
    let mut explanation = analyzer.explain_with(&loaded.scenario, options);
    loaded.scenario = std::mem::take(&mut explanation.scenario);
    explanation.report.unchecked.extend(loaded.skipped.iter().map(Error::to_problem));
    explanation
}
