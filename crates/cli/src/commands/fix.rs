//! `--fix`: verified fixes, written into the user's files.

use std::collections::BTreeSet;

use morphscope::{Analyzer, Certainty, Fix, Report, Role, SourceId};

use crate::error::Error;
use crate::load::{Loaded, is_standard_input};
use crate::output::remark;
use crate::render::finding::draw_fix;
use crate::render::page::{GOOD, PLAIN, Page};

/// Each fix is a whole new text, made from the text before it, so they are taken one at a time.
const MOST_FIXES: usize = 200;

/// Says what it did on standard error, which leaves standard output to the report that follows.
pub fn apply_verified(analyzer: &Analyzer, loaded: &mut Loaded) -> Result<(), Error> {
    let mut applied: Vec<Fix> = Vec::new();
    let mut edited = BTreeSet::new();
    while applied.len() < MOST_FIXES {
        let report = analyzer.analyze(&loaded.scenario);
        let Some(fix) = next_fix(&report).filter(|fix| !applied.contains(fix)) else { break };
        for (name, text) in &fix.files {
            let id = editable(loaded, name)?;
            loaded.scenario.inputs[id.0 as usize].text = text.as_str().into();
            edited.insert(id);
        }
        applied.push(fix.clone());
    }

    let mut page = Page::new(false);
    applied.iter().for_each(|fix| draw_fix(&mut page, fix));
    page.gap();
    for id in edited {
        if let (Some(origin), Some(input)) = (loaded.origin(id), loaded.scenario.input(id)) {
            origin.rewrite(&input.text).inspect_err(|_| remark(page.text()))?;
            page.line(&[(GOOD.bold(), "Wrote "), (PLAIN, &loaded.label(id))]);
        }
    }
    if applied.is_empty() {
        page.say("There is no verified fix to apply, so no file was changed.");
    }
    page.gap();
    remark(page.text());
    Ok(())
}

/// What merely might go wrong is left to the user.
fn next_fix(report: &Report) -> Option<&Fix> {
    let findings = report.resources.iter().flat_map(|resource| &resource.findings);
    let mut fixes =
        findings.filter(|finding| finding.certainty > Certainty::Possible).flat_map(|finding| &finding.fixes);
    fixes.find(|fix| fix.verified && !fix.files.is_empty()).filter(|_| report.problems.is_empty())
}

fn editable(loaded: &Loaded, name: &str) -> Result<SourceId, Error> {
    let source = loaded.scenario.sources(Role::Config).find(|source| *source.name == *name);
    let is_file = |id: &SourceId| {
        loaded.origin(*id).is_some_and(|origin| !is_standard_input(&origin.path) && origin.path.is_file())
    };
    source.map(|source| source.id).filter(is_file).ok_or_else(|| {
        Error::about("--fix", format!("The fix edits {name}, which came from a pipe or a link, not from a file."))
            .with_hint("Without --fix, the report shows the edit as a diff.")
    })
}
