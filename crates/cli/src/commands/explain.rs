//! `morphscope explain` and `morphscope diff`

use crate::args::{Diff, Evidence, Explain, Format};
use crate::error::Error;
use crate::load::Loaded;
use crate::output;
use crate::render::page::Page;
use crate::render::{explanation, problems, report};

pub fn explain(arguments: &Explain) -> Result<u8, Error> {
    let (analyzer, view) = (super::analyzer(), &arguments.view);
    let mut loaded = Loaded::new(analyzer, &arguments.config, &arguments.evidence, Some(&arguments.file))?;
    let explained = super::explained(analyzer, &mut loaded, view.options());
    match view.format {
        Format::Json => output::print_json(&explained)?,
        Format::Markdown | Format::BugReport => {
            super::reply::print(analyzer, &loaded.scenario, &explained.report, view)?
        }
        Format::Text => {
            let mut page = Page::new(view.full);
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
        ..Evidence::default()
    };
    let loaded = Loaded::new(analyzer, &arguments.config, &evidence, None)?;
    let compared = analyzer.diff(&loaded.scenario);
    match view.format {
        Format::Json => output::print_json(&compared)?,
        Format::Markdown | Format::BugReport => super::reply::print(analyzer, &loaded.scenario, &compared, view)?,
        Format::Text => {
            let mut page = Page::new(view.full);
            report::draw(&mut page, &loaded, &compared, view.trace);
            output::print_styled(page.text())?;
        }
    }
    problems::report_problems(&loaded, &compared.problems);
    Ok(compared.exit_status())
}
