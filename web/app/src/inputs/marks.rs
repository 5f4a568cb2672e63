//! What the analysis draws in the document on show.

use morphscope_protocol::{Finding, Place, Problem};
use serde::Serialize;

use crate::details::title_of;
use crate::state::Store;

/// The view of causes has the rest.
const MOST_FINDINGS: usize = 200;

/// As `Marks` in `web/glue/marks.ts`.
#[derive(Default, Serialize)]
pub struct Marks<'a> {
    highlights: Vec<Place>,
    underlines: Vec<Underline<'a>>,
}

#[derive(Serialize)]
struct Underline<'a> {
    place: Place,
    severity: &'static str,
    message: String,
    /// The title of each fix, with the indices of its finding and of itself in that.
    fixes: Vec<(&'a str, [usize; 2])>,
}

impl Marks<'_> {
    pub fn of(store: &Store, document: usize, hides_verdict: bool) -> Marks<'_> {
        let is_here = |place: &Place| place.document == document;
        let problem = |problem: &Problem| {
            let message = [Some(&problem.message), problem.hint.as_ref()].into_iter().flatten().cloned();
            let message = message.collect::<Vec<_>>().join(" ");
            Some(Underline { place: problem.place.filter(is_here)?, severity: "error", message, fixes: Vec::new() })
        };
        let problems = store.analysis.iter().flat_map(|analysis| &analysis.problems).filter_map(problem);
        let findings = store.resource().filter(|_| !hides_verdict).into_iter().flat_map(|resource| &resource.findings);
        let findings =
            findings.enumerate().filter_map(|(index, it)| Some(underline(index, it, it.underline.filter(is_here)?)));
        Marks {
            highlights: store.highlights().into_iter().filter(is_here).collect(),
            underlines: problems.chain(findings.take(MOST_FINDINGS)).collect(),
        }
    }
}

fn underline(index: usize, finding: &Finding, place: Place) -> Underline<'_> {
    let fixes = finding.fixes.iter().enumerate().filter(|(_, fix)| !fix.files.is_empty());
    Underline {
        place,
        severity: if finding.fatal { "error" } else { "warning" },
        message: format!("{}.", title_of(finding)),
        fixes: fixes.map(|(number, fix)| (fix.title.as_str(), [index, number])).collect(),
    }
}
