//! `morphscope check`

use morphscope::{Analyzer, FirstDifference, Report, Sweep};
use serde::Serialize;

use super::field::ResourceField;
use crate::args::{Check, Format, View};
use crate::error::Error;
use crate::load::Loaded;
use crate::output;
use crate::render::page::Page;
use crate::render::{field, problems, releases, report};
use crate::review::ignores::{self, Ignore};
use crate::review::{self, Tally};

/// One module's report, and what the options ask for beside it.
#[derive(Serialize)]
pub struct Checked {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    all_releases: Vec<Sweep>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compared: Vec<FirstDifference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<ResourceField>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unused_ignores: Vec<Ignore>,
}

pub fn check(arguments: &Check) -> Result<u8, Error> {
    if super::modules::are_asked_for(arguments) {
        return super::modules::check(arguments);
    }
    let (analyzer, view) = (super::analyzer(), &arguments.view);
    let mut loaded = Loaded::from_arguments(analyzer, &arguments.inputs)?;
    if arguments.fix && !super::fix::apply_verified(analyzer, &mut loaded, view)? {
        super::fix::tell_of_none();
    }
    let (mut checked, ignores) = analyse(analyzer, &mut loaded, arguments, false)?;
    checked.unused_ignores = ignores::unused(ignores);
    let mut entries = review::entries(&loaded, &checked.report);
    entries.extend(checked.unused_ignores.iter().map(Ignore::to_entry));
    match view.format {
        Format::Json => super::print_json(&loaded, view, &checked.report, &checked)?,
        Format::Markdown | Format::BugReport => super::reply::print(analyzer, &loaded.scenario, &checked.report, view)?,
        Format::Short | Format::Github | Format::Sarif => {
            review::print(view.format, &entries, &Tally::of(&checked.report.resources))?
        }
        Format::Text => {
            let mut page = Page::about(&loaded, view.full);
            checked.draw(&mut page, &loaded, view);
            output::print_styled(page.text())?;
        }
    }
    if !view.format.lists_bad_input() {
        problems::report_problems(&loaded, &checked.report.problems);
    }
    Ok(review::exit_status(&entries, arguments.policy))
}

/// Also returns the module's ignore comments, which another module may have a use for.
pub fn analyse(
    analyzer: &Analyzer,
    loaded: &mut Loaded,
    arguments: &Check,
    is_one_of_many: bool,
) -> Result<(Checked, Vec<Ignore>), Error> {
    let view = &arguments.view;
    let path = arguments.field.clone().or(loaded.field.clone());
    let mut options = view.options();
    options.trace |= path.is_some();
    options.fixes &= view.format != Format::Short;
    // Trying other assumptions is most of the work on real modules. It changes no verdict, and a summary has no room for it.
    options.sensitivity &= match view.format {
        Format::Short | Format::Github | Format::Sarif => false,
        Format::Text => view.full || !is_one_of_many,
        _ => true,
    };
    let mut report = super::explained(analyzer, loaded, options).report;
    let ignores = ignores::apply(loaded, &mut report);
    let fields = match path.map(|path| super::field::find(&report, &path)) {
        Some(Ok(fields)) => fields,
        // An input that cannot be read is the better explanation, and a link's choice is not the user's mistake.
        Some(Err(problem)) if arguments.field.is_some() && report.problems.is_empty() => {
            return Err(Error::about("--field", problem));
        }
        _ => Vec::new(),
    };
    if view.trace.is_none() {
        report.resources.iter_mut().for_each(|resource| resource.trace.clear());
    }
    loaded.hide_for(view, &mut report);
    let scenario = &loaded.scenario;
    let all_releases = if arguments.all_releases { analyzer.sweep(scenario) } else { Vec::new() };
    let comparison = arguments
        .compare_with
        .as_ref()
        .map(|other| analyzer.compare_releases(scenario, &report.release.version, other));
    let compared = comparison.transpose().unwrap_or_else(|mut problem| {
        "--compare-with".clone_into(&mut problem.input);
        report.problems.push(*problem);
        None
    });
    let compared = compared.unwrap_or_default();
    Ok((Checked { report, all_releases, compared, fields, unused_ignores: Vec::new() }, ignores))
}

impl Checked {
    pub fn draw(&self, page: &mut Page, loaded: &Loaded, view: &View) {
        report::draw(page, loaded, &self.report, view.trace);
        self.fields.iter().for_each(|found| field::draw(page, loaded, &found.address, &found.field));
        self.all_releases.iter().for_each(|sweep| releases::draw_sweep(page, sweep));
        self.compared.iter().for_each(|difference| releases::draw_first_difference(page, loaded, difference));
        report::draw_unused_ignores(page, &self.unused_ignores);
    }
}
