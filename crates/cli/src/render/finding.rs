//! A cause, with its evidence and its fixes.

use std::collections::HashSet;

use morphscope::{Certainty, Finding, Fix};

use super::excerpt;
use super::page::{BAD, CODE, DOUBTFUL, FAINT, GOOD, PLAIN, Page, STRONG};
use crate::load::Loaded;

/// Causes often share a fix and its advice, which are shown with the first.
pub fn draw_all(page: &mut Page, loaded: &Loaded, findings: &[Finding]) {
    let mut shown = HashSet::new();
    findings.iter().filter(|it| it.ignored.is_none()).for_each(|finding| draw(page, loaded, finding, &mut shown));
}

fn draw<'a>(page: &mut Page, loaded: &Loaded, finding: &'a Finding, shown: &mut HashSet<&'a str>) {
    let (style, label) = if finding.fatal { (BAD, "Cause: ") } else { (DOUBTFUL, "Warning: ") };
    page.gap();
    page.item((style.bold(), label), STRONG, &format!("{} [{}]", finding.title, finding.cause));
    page.indented(|page| {
        if let Some(span) = finding.span {
            excerpt::draw(page, loaded, span, style);
        }
        page.say(&finding.explanation);
        finding.evidence.iter().for_each(|evidence| page.item((FAINT, "- "), PLAIN, evidence));
        page.gap();
        let owner = format!("{} ({})", finding.owner.description(), certainty(finding.certainty));
        let facts = [
            ("Whose: ", Some(&owner)),
            ("Releases: ", finding.releases.as_ref()),
            ("Upstream: ", finding.upstream.as_ref()),
        ];
        for (label, fact) in facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))) {
            page.item((FAINT, label), PLAIN, fact);
        }
        finding.fixes.iter().filter(|fix| shown.insert(&fix.diff)).for_each(|fix| draw_fix(page, fix));
        page.gap();
        for advice in finding.advice.iter().filter(|advice| shown.insert(advice)) {
            page.item((STRONG, "Advice: "), PLAIN, advice);
        }
    });
}

pub fn draw_fix(page: &mut Page, fix: &Fix) {
    let label =
        if fix.verified { (GOOD.bold(), "Fix (verified): ") } else { (DOUBTFUL.bold(), "Fix (not verified): ") };
    page.gap();
    page.item(label, PLAIN, &fix.title);
    page.indented(|page| {
        for line in fix.diff.lines() {
            let style = match line.as_bytes() {
                [b'-', b'-', b'-', b' ', ..] | [b'+', b'+', b'+', b' ', ..] => FAINT,
                [b'@', ..] => CODE,
                [b'-', ..] => BAD,
                [b'+', ..] => GOOD,
                _ => PLAIN,
            };
            page.line(&[(style, line)]);
        }
        if let Some(caveat) = &fix.caveat {
            page.item((DOUBTFUL, "But: "), PLAIN, caveat);
        }
    });
}

fn certainty(certainty: Certainty) -> &'static str {
    match certainty {
        Certainty::Certain => "certain",
        Certainty::Likely => "likely",
        _ => "possible",
    }
}
