//! `--format markdown` and `--format bug-report`

use morphscope::{Analyzer, Keep, Reply, Report, Scenario, Snapshot};

use crate::args::{Format, View};
use crate::error::Error;
use crate::output;
use crate::render::page::Page;
use crate::render::report::note;

pub fn print(analyzer: &Analyzer, scenario: &Scenario, report: &Report, view: &View) -> Result<(), Error> {
    let mut notes = Page::new(true);
    let mut reply = Reply::new(scenario, report);
    match view.base.as_deref().map(|base| link(analyzer, scenario, base)) {
        Some(Ok(link)) => reply = reply.with_link(link),
        Some(Err(reason)) => {
            note(&mut notes, &format!("The link is left out: {reason}. `morphscope share` says more."));
            reply = reply.without_link(reason);
        }
        None => {}
    }
    let text = match (view.format, reply.upstream_report()) {
        (Format::BugReport, Some(text)) => text,
        (Format::BugReport, None) => {
            note(&mut notes, "The provider is not at fault here, so there is no bug to report to it.");
            String::new()
        }
        (_, upstream) => {
            if upstream.is_some() {
                note(&mut notes, "The provider is at fault: --format bug-report writes a report for its tracker.");
            }
            reply.to_markdown()
        }
    };
    output::print_text(&text)?;
    output::remark(notes.text());
    Ok(())
}

fn link(analyzer: &Analyzer, scenario: &Scenario, base: &str) -> Result<String, &'static str> {
    let share = analyzer.share(scenario, &Keep::None);
    if !share.same_verdict {
        return Err("replacing the secrets changes the verdict");
    }
    let link = Snapshot::new(share.scenario).to_link(base);
    if link.len() <= Snapshot::LONGEST_LINK { Ok(link) } else { Err("it would be too long") }
}
