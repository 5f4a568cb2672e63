//! `morphscope explain` and `morphscope diff`

use crate::args::{Diff, Evidence, Explain, Format};
use crate::error::Error;
use crate::load::Loaded;
use crate::render::page::Page;
use crate::render::{explanation, problems, report};
use crate::{output, review};

pub fn explain(arguments: &Explain) -> Result<u8, Error> {
    let (analyzer, view) = (super::analyzer(), &arguments.view);
    let mut loaded = Loaded::new(analyzer, &arguments.config, &arguments.evidence, Some(&arguments.file))?;
    let mut explained = super::explained(analyzer, &mut loaded, view.options());
    loaded.hide_for(view, &mut explained.report);
    if view.hide_sensitive {
        loaded.hide_in_fixes(&mut explained.findings);
    }
    match view.format {
        Format::Json => super::print_json(&loaded, view, &explained.report, &explained)?,
        Format::Markdown | Format::BugReport => {
            super::reply::print(analyzer, &loaded.scenario, &explained.report, view)?
        }
        Format::Short | Format::Github | Format::Sarif => {
            review::print_report(view.format, &loaded, &explained.report)?
        }
        Format::Text => {
            let mut page = Page::about(&loaded, view.full);
            explanation::draw(&mut page, &loaded, &explained, view.trace);
            output::print_styled(page.text())?;
        }
    }
    problems::report_problems(&loaded, &explained.report.problems);
    Ok(explained.exit_status())
}

pub fn diff(arguments: &Diff) -> Result<u8, Error> {
    let (analyzer, view) = (super::analyzer(), &arguments.view);
    let evidence = Evidence {
        plan: Some(arguments.plan.clone()),
        second_plan: arguments.second_plan.clone(),
        provider_schema: arguments.provider_schema.clone(),
        resource: arguments.resource.clone(),
        no_catalog: true,
        ..Evidence::default()
    };
    let mut loaded = Loaded::new(analyzer, &arguments.config, &evidence, None)?;
    let mut compared = analyzer.diff(&loaded.scenario);
    loaded.locate_findings(&mut compared);
    loaded.hide_for(view, &mut compared);
    match view.format {
        Format::Json => super::print_json(&loaded, view, &compared, &compared)?,
        Format::Markdown | Format::BugReport => super::reply::print(analyzer, &loaded.scenario, &compared, view)?,
        Format::Short | Format::Github | Format::Sarif => review::print_report(view.format, &loaded, &compared)?,
        Format::Text => {
            let mut page = Page::about(&loaded, view.full);
            report::draw(&mut page, &loaded, &compared, view.trace);
            output::print_styled(page.text())?;
        }
    }
    problems::report_problems(&loaded, &compared.problems);
    Ok(compared.exit_status())
}
