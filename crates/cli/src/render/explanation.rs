//! What a pasted text was found to hold, before the report that was made from it.

use morphscope::{Explanation, Found, Outcome, PastedError, Provenance, Replay};

use super::page::{CODE, DOUBTFUL, FAINT, GOOD, PLAIN, Page, STRONG};
use super::report;
use crate::args::Steps;
use crate::load::Loaded;

const LONGEST_MESSAGE: usize = 300;

pub fn draw(page: &mut Page, loaded: &Loaded, explanation: &Explanation, steps: Option<Steps>) {
    page.item((PLAIN, ""), STRONG, &explanation.headline);
    page.list("Found in the text:", &explanation.found, draw_found);
    page.list("Its errors:", &explanation.errors, draw_error);
    report::draw(page, loaded, &explanation.report, steps);
    if explanation.report.resources.is_empty() {
        report::draw_missing(page, &explanation.missing, Outcome::Undetermined);
    }
}

fn draw_found(page: &mut Page, found: &Found) {
    let place = match (found.lines, found.provenance) {
        (_, Provenance::Inferred) => "inferred".to_owned(),
        (_, Provenance::Assumed) => "assumed".to_owned(),
        (Some([first, last]), _) if first < last => format!("lines {first}-{last}"),
        (Some([line, _]), _) => format!("line {line}"),
        (None, _) => String::new(),
    };
    page.item((FAINT, &format!("{place:<14} ")), PLAIN, &found.what);
}

fn draw_error(page: &mut Page, error: &PastedError) {
    let address = error.address.as_ref().map(|address| format!("  {address}")).unwrap_or_default();
    page.line(&[(FAINT, &format!("line {}: ", error.line)), (STRONG, &error.summary), (CODE, &address)]);
    page.indented(|page| {
        let path = error.path.as_ref().filter(|path| !path.is_empty()).map(|path| format!("{path}: "));
        if !error.message.is_empty() {
            page.say(&(path.unwrap_or_default() + &page.shorten(&error.message, LONGEST_MESSAGE)));
        }
        let ours = page.shorten(error.ours.as_deref().unwrap_or_default(), LONGEST_MESSAGE);
        match error.replay {
            Replay::Same => page.item((GOOD, "✓ "), PLAIN, "The replay prints the same."),
            Replay::Different => page.item((DOUBTFUL, "! "), PLAIN, &format!("The replay prints instead: {ours}")),
            Replay::Clean => page.item((DOUBTFUL, "! "), PLAIN, "The replay does not fail."),
            _ => {}
        }
    });
}
