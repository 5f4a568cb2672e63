//! `--fix`: verified fixes, written into the user's files.

use std::collections::BTreeMap;
use std::sync::Arc;

use morphscope::{Analyzer, Certainty, Fix, Mask, Options, Report, Role, SourceId};

use crate::args::View;
use crate::error::Error;
use crate::load::Loaded;
use crate::output::remark;
use crate::render::finding::draw_fix;
use crate::render::page::{GOOD, PLAIN, Page};
use crate::review::ignores;
use crate::writing::save_all;

/// Each fix is a whole new text, made from the text before it, so they are taken one at a time.
const MOST_FIXES: usize = 200;

/// Returns whether it wrote anything, and says what on standard error, which leaves standard output to the report.
pub fn apply_verified(analyzer: &Analyzer, loaded: &mut Loaded, view: &View) -> Result<bool, Error> {
    let (mut applied, mut shown): (Vec<Fix>, Vec<Fix>) = Default::default();
    let mut old_texts = BTreeMap::new();
    let mut options = Options::default();
    (options.trace, options.sensitivity) = (false, false);
    while applied.len() < MOST_FIXES {
        let mut report = analyzer.analyze_with(&loaded.scenario, options);
        loaded.forget_places();
        ignores::apply(loaded, &mut report);
        let Some(fix) = next_fix(loaded, &report).filter(|fix| !applied.contains(fix)) else { break };
        let mut told = fix.clone();
        if !view.show_sensitive {
            let mask = Mask::new(&loaded.scenario, &report);
            mask.fix(&loaded.scenario, &mut told);
            (told.title, told.caveat) = (mask.text(&told.title), told.caveat.map(|caveat| mask.text(&caveat)));
        }
        for (name, text) in &fix.files {
            let id = editable(loaded, name)?;
            let old = std::mem::replace(&mut loaded.scenario.inputs[id.0 as usize].text, text.as_str().into());
            old_texts.entry(id).or_insert(old);
        }
        applied.push(fix.clone());
        shown.push(told);
    }
    loaded.forget_places();
    write(loaded, &old_texts)?;
    let mut page = Page::new(false);
    shown.iter().for_each(|fix| draw_fix(&mut page, fix));
    page.gap();
    old_texts.keys().for_each(|id| page.line(&[(GOOD.bold(), "Wrote "), (PLAIN, &loaded.label(*id))]));
    page.gap();
    remark(page.text());
    Ok(!applied.is_empty())
}

pub fn tell_of_none() {
    remark("There is no verified fix to apply, so no file was changed.\n\n");
}

fn write(loaded: &Loaded, old_texts: &BTreeMap<SourceId, Arc<str>>) -> Result<(), Error> {
    let mut files = Vec::new();
    for (id, old) in old_texts {
        if let (Some(origin), Some(input)) = (loaded.origin(*id), loaded.scenario.input(*id)) {
            files.push((&*origin.path, origin.bytes_for(old, &input.text)?));
        }
    }
    save_all(&Vec::from_iter(files.iter().map(|(path, bytes)| (*path, &bytes[..]))), true)
}

/// What merely might go wrong is left to the user, and so are downloaded modules and the values of options.
fn next_fix<'a>(loaded: &Loaded, report: &'a Report) -> Option<&'a Fix> {
    let findings = report.resources.iter().flat_map(|resource| &resource.findings);
    let findings = findings.filter(|finding| finding.certainty > Certainty::Possible && finding.ignored.is_none());
    let is_foreign = |name: &String| {
        let origin = named(loaded, name).and_then(|id| Some((loaded.origin(id)?, loaded.own_file(id))));
        origin.is_some_and(|(origin, own)| own.is_none() && (origin.is_file || name.contains(".tfvars")))
    };
    let mut fixes = findings.flat_map(|finding| &finding.fixes).filter(|fix| !fix.files.keys().any(is_foreign));
    fixes.find(|fix| fix.verified && !fix.files.is_empty()).filter(|_| report.problems.is_empty())
}

fn named(loaded: &Loaded, name: &str) -> Option<SourceId> {
    loaded.scenario.sources(Role::Config).find(|source| *source.name == *name).map(|source| source.id)
}

fn editable(loaded: &Loaded, name: &str) -> Result<SourceId, Error> {
    named(loaded, name).filter(|id| loaded.own_file(*id).is_some()).ok_or_else(|| {
        Error::about("--fix", format!("The fix edits {name}, which came from a pipe or a link, not from a file."))
            .with_hint("Without --fix, the report shows the edit as a diff.")
    })
}
