//! One function for each subcommand. It returns the exit status.

mod catalog;
mod cause;
mod check;
mod explain;
mod field;
mod fix;
mod lesson;
mod modules;
mod reply;
mod reproduce;
mod share;
mod why;

pub use catalog::catalog;
pub use cause::cause;
pub use check::check;
use clap::CommandFactory;
pub use explain::{diff, explain};
pub use lesson::check_lessons;
use morphscope::{Analyzer, Explanation, Options, Report};
pub use reproduce::{export, minimise};
use serde::Serialize;
pub use share::share;
pub use why::why;

use crate::args::{Cli, Inputs, View};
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
    let report = explained(analyzer, &mut loaded, Options::verdict_only()).report;
    if !report.problems.is_empty() {
        loaded.hide_secrets(&report);
    }
    report_problems(&loaded, &report.problems);
    if report.problems.is_empty() {
        Ok(loaded)
    } else {
        Err(Error::new("Nothing was made, as an input cannot be used."))
    }
}

/// Prints a report, or something that holds one.
fn print_json(loaded: &Loaded, view: &View, report: &Report, whole: &impl Serialize) -> Result<(), Error> {
    if view.hide_sensitive {
        output::print_json(&to_json(loaded, view, report, whole)?)
    } else {
        output::print_json(whole)
    }
}

fn to_json(loaded: &Loaded, view: &View, report: &Report, whole: &impl Serialize) -> Result<serde_json::Value, Error> {
    /// Hiding needs all of the JSON in memory, where the trace of one Deployment takes megabytes.
    const MOST_TRACES_HIDDEN: usize = 20;
    let Some(mask) = loaded.mask.as_ref().filter(|_| view.hide_sensitive) else {
        return serde_json::to_value(whole).map_err(Error::new);
    };
    if report.resources.iter().filter(|resource| !resource.trace.is_empty()).count() > MOST_TRACES_HIDDEN {
        let message =
            format!("With --hide-sensitive, JSON holds the traces of at most {MOST_TRACES_HIDDEN} resources.");
        return Err(Error::about("--trace", message).with_hint("Choose one with --resource."));
    }
    let mut json = serde_json::to_value(whole).map_err(Error::new)?;
    mask.json(&mut json);
    Ok(json)
}

/// Analyses all that was loaded. What a pasted text held joins the inputs, since spans may point into it.
fn explained(analyzer: &Analyzer, loaded: &mut Loaded, options: Options) -> Explanation {
    let mut explanation = analyzer.explain_with(&loaded.scenario, options);
    loaded.scenario = std::mem::take(&mut explanation.scenario);
    explanation.report.unchecked.extend(loaded.skipped.iter().map(Error::to_problem));
    loaded.locate_findings(&mut explanation.report);
    explanation.findings.iter_mut().for_each(|it| it.location = it.span.and_then(|span| loaded.location(span)));
    explanation
}
