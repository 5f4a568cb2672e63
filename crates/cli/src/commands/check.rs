//! `morphscope check`

use morphscope::{FirstDifference, Report, Sweep};
use serde::Serialize;

use super::field::ResourceField;
use crate::args::{Check, Format};
use crate::error::Error;
use crate::load::Loaded;
use crate::output;
use crate::render::page::Page;
use crate::render::{field, problems, releases, report};

#[derive(Serialize)]
struct Checked {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    all_releases: Vec<Sweep>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compared: Vec<FirstDifference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<ResourceField>,
}

pub fn check(arguments: &Check) -> Result<u8, Error> {
    let analyzer = super::analyzer();
    let view = &arguments.view;
    let mut loaded = Loaded::from_arguments(analyzer, &arguments.inputs)?;
    if arguments.fix {
        super::fix::apply_verified(analyzer, &mut loaded, view)?;
    }
    let path = arguments.field.clone().or(loaded.field.clone());
    let mut options = view.options();
    options.trace |= path.is_some();
    let mut report = super::explained(analyzer, &mut loaded, options).report;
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
    let checked = Checked { report, all_releases, compared, fields };

    match view.format {
        Format::Json => super::print_json(&loaded, view, &checked.report, &checked)?,
        Format::Markdown | Format::BugReport => super::reply::print(analyzer, scenario, &checked.report, view)?,
        Format::Text => {
            let mut page = Page::about(&loaded, view.full);
            report::draw(&mut page, &loaded, &checked.report, view.trace);
            checked.fields.iter().for_each(|found| field::draw(&mut page, &loaded, &found.address, &found.field));
            checked.all_releases.iter().for_each(|sweep| releases::draw_sweep(&mut page, sweep));
            checked
                .compared
                .iter()
                .for_each(|difference| releases::draw_first_difference(&mut page, &loaded, difference));
            output::print_styled(page.text())?;
        }
    }
    problems::report_problems(&loaded, &checked.report.problems);
    Ok(checked.report.exit_status())
}
