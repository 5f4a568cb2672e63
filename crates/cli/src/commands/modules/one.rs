//! One module among several: its check, and what is kept of it for the end of the run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use morphscope::{Analyzer, Location};
use serde_json::{Value as Json, json};

use crate::args::{Check, Format, Given};
use crate::commands;
use crate::error::Error;
use crate::load::{Loaded, Shared};
use crate::render::page::{BAD, DOUBTFUL, FAINT, GOOD, Page, STRONG};
use crate::render::problems;
use crate::review::ignores::Ignore;
use crate::review::{self, Entry, Level, Tally};

/// What is kept of a module's check. Its texts and its values are let go, so that memory does not grow with them.
#[derive(Default)]
pub struct Module {
    pub entries: Vec<Entry>,
    pub tally: Tally,
    pub ignores: Vec<Ignore>,
    pub taken: Vec<Given>,
    /// For standard output and for standard error.
    pub text: String,
    pub problems: String,
    pub json: Json,
}

pub fn check_apart(folder: &Path, arguments: &Check, shared: &Shared) -> Module {
    thread_local!(static ANALYZER: &'static Analyzer = commands::analyzer());
    let name = folder.display().to_string();
    let attempt = AssertUnwindSafe(|| ANALYZER.with(|analyzer| check_one(analyzer, folder, arguments, shared)));
    let crash = |_| Err(Error::about(&name, "Morphscope crashed on this module. Please report that."));
    catch_unwind(attempt).unwrap_or_else(crash).unwrap_or_else(|error| {
        let mut page = Page::new(false);
        page.line(&[(BAD.bold(), "✗ "), (STRONG, &name), (FAINT, "  not checked, for its bad input")]);
        Module {
            entries: vec![Entry::of_error(&error)],
            text: page.text().to_owned(),
            problems: problems::describe_error(&error),
            json: json!({"folder": name, "exit_status": error.status, "problems": [error.to_problem()]}),
            ..Module::default()
        }
    })
}

fn check_one(analyzer: &Analyzer, folder: &Path, arguments: &Check, shared: &Shared) -> Result<Module, Error> {
    let (view, name) = (&arguments.view, folder.display().to_string());
    let mut loaded = Loaded::one_of_many(analyzer, folder, &arguments.inputs.evidence, shared)?;
    let (checked, ignores) = commands::check::analyse(analyzer, &mut loaded, arguments, true)?;
    let (mut entries, tally) = (review::entries(&loaded, &checked.report), Tally::of(&checked.report.resources));
    // A module that several call may fail for only one of them.
    let is_in_folder = |it: &Location| Path::new(".").join(&it.file).parent() == Some(&Path::new(".").join(folder));
    for entry in entries.iter_mut().filter(|entry| !entry.location.as_ref().is_some_and(is_in_folder)) {
        entry.message = format!("In {name}: {}", entry.message);
    }
    let (mut page, mut json) = (Page::about(&loaded, view.full), Json::Null);
    if view.format == Format::Json {
        json = commands::to_json(&loaded, view, &checked.report, &checked)?;
        (json["folder"], json["exit_status"]) = (name.into(), review::exit_status(&entries, arguments.policy).into());
    } else if view.format == Format::Text {
        let any = |levels: [Level; 2]| entries.iter().any(|entry| levels.contains(&entry.level));
        let (style, sign) = match (any([Level::BadInput, Level::Failure]), any([Level::Undetermined, Level::Warning])) {
            (true, _) => (BAD, "✗ "),
            (_, true) => (DOUBTFUL, "! "),
            _ => (GOOD, "✓ "),
        };
        let is_detailed =
            view.full || view.trace.is_some() || arguments.all_releases || arguments.compare_with.is_some();
        let summary = if tally.resources() == 0 && entries.is_empty() {
            "Nothing to check.".to_owned()
        } else {
            tally.with_entries(&entries)
        };
        page.line(&[(style.bold(), sign), (STRONG, &name), (FAINT, &format!("  {summary}"))]);
        if is_detailed || !entries.is_empty() {
            page.indented(|page| checked.draw(page, &loaded, view));
            page.gap();
        }
    }
    let problems = problems::describe_problems(&loaded, &checked.report.problems);
    Ok(Module { entries, tally, ignores, taken: loaded.taken, text: page.text().to_owned(), problems, json })
}
