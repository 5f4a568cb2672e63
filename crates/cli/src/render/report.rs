//! A report for people: the verdict, what Terraform prints, the causes, and then what it all rests on.

use std::collections::BTreeSet;

use anstyle::Style;
use morphscope::{
    Assumption, Diagnostic, Difference, Location, Missing, NextPlan, Outcome, Provenance, Report, ResourceReport, Role,
    Severity,
};

use morphscope_trace::words::{choice_in_words, count};

use super::page::{BAD, CODE, DOUBTFUL, FAINT, GOOD, PLAIN, Page, STRONG};
use super::{excerpt, finding, trace};
use crate::args::{Steps, how_to_give};
use crate::load::Loaded;
use crate::review::Tally;
use crate::review::ignores::{Ignore, is_silenced};

/// A dump of a Pod's type fills many screens.
const LONGEST_MESSAGE: usize = 1200;
/// A key of `for_each` can be a whole document.
const LONGEST_ADDRESS: usize = 200;

pub fn draw(page: &mut Page, loaded: &Loaded, report: &Report, steps: Option<Steps>) {
    // Among several resources, a line is enough for one with nothing to tell.
    let is_brief = (report.resources.len() > 1 || report.nothing_to_check) && steps.is_none() && !page.is_full();
    let (quiet, notable): (Vec<_>, Vec<_>) =
        report.resources.iter().partition(|resource| is_brief && is_quiet(resource));
    page.gap();
    quiet.iter().filter(|_| !report.nothing_to_check).for_each(|resource| draw_title(page, resource));
    let copies = Vec::from_iter(BTreeSet::from_iter(quiet.iter().filter_map(|it| it.catalogue_schema.as_ref())));
    page.list(
        "With these schemas from the catalogue, which may be of other releases than yours:",
        &copies,
        |page, name| {
            page.line(&[(FAINT, name)]);
        },
    );
    for resource in notable {
        page.gap();
        draw_resource(page, loaded, resource, steps);
    }
    if report.nothing_to_check && report.unchecked.is_empty() {
        page.item((GOOD.bold(), "✓ "), STRONG, Report::NOTHING_TO_CHECK);
        if !report.resources.is_empty() {
            page.indented(|page| {
                page.say(&format!("No plan is at risk in its {}.", count(report.resources.len(), "typed resource")))
            });
        }
    }
    page.list("Not checked, so this is no all-clear:", &report.unchecked, |page, unchecked| {
        let place = unchecked.span.and_then(|span| excerpt::place(loaded, span));
        let place = place.unwrap_or_else(|| unchecked.input.clone());
        page.item((DOUBTFUL.bold(), "? "), PLAIN, &format!("{place}: {}", unchecked.message));
    });
    page.list("Assumed (--assume REFERENCE=VALUE changes one):", &report.assumptions, draw_assumption);
    page.gap();
    report.notices.iter().for_each(|notice| note(page, notice));
    let lacks_schema = |it: &ResourceReport| it.kind.is_some() && it.missing.iter().any(|it| it.role == Role::Schema);
    if loaded.lacks_catalogue && report.resources.iter().any(lacks_schema) {
        note(
            page,
            "For the CRDs of well-known operators, run `morphscope catalog update` once. They then need no --schema.",
        );
    }
    if report.resources.len() > 1 && !report.nothing_to_check {
        page.item((PLAIN, ""), STRONG, &Tally::of(&report.resources).sentence());
    }
    if report.resources.iter().any(|resource| resource.kind.is_some()) {
        page.item((PLAIN, ""), FAINT, &format!("Provider {}: {}.", report.release.version, report.release.reason));
        if report.kubernetes.provenance != Provenance::Assumed {
            page.item(
                (PLAIN, ""),
                FAINT,
                &format!("Kubernetes {}: {}.", report.kubernetes.version, report.kubernetes.reason),
            );
        }
    }
}

/// A sign as well as a colour, since colour may be off.
pub fn sign(outcome: Outcome, next_plan: Option<NextPlan>) -> (Style, &'static str) {
    match (outcome, next_plan) {
        (Outcome::Applied, Some(NextPlan::Changes | NextPlan::Failed)) => (DOUBTFUL, "! "),
        (Outcome::Applied, _) => (GOOD, "✓ "),
        (Outcome::Undetermined, _) => (DOUBTFUL, "? "),
        (Outcome::PlanFailed | Outcome::ApplyFailed, _) => (BAD, "✗ "),
    }
}

pub fn note(page: &mut Page, text: &str) {
    page.item((FAINT, "note: "), PLAIN, text);
}

fn is_quiet(resource: &ResourceReport) -> bool {
    sign(resource.outcome, resource.next_plan).0 == GOOD
        && resource.findings.is_empty()
        && resource.diagnostics.is_empty()
        && resource.plan_differences.is_empty()
}

fn draw_title(page: &mut Page, resource: &ResourceReport) {
    let (style, sign) = if is_silenced(resource) { (FAINT, "- ") } else { sign(resource.outcome, resource.next_plan) };
    let kind = match (&resource.api_version, &resource.kind) {
        (Some(api_version), Some(kind)) => format!("  {api_version} {kind}"),
        _ => String::new(),
    };
    let address = page.shorten(&resource.address, LONGEST_ADDRESS);
    page.line(&[(style.bold(), sign), (STRONG, &address), (FAINT, &kind)]);
}

fn draw_resource(page: &mut Page, loaded: &Loaded, resource: &ResourceReport, steps: Option<Steps>) {
    let (style, _) = sign(resource.outcome, resource.next_plan);
    draw_title(page, resource);
    page.indented(|page| {
        if is_silenced(resource) {
            draw_ignored(page, resource);
            return finding::draw_all(page, loaded, &resource.findings);
        }
        page.item((PLAIN, ""), style.bold(), &resource.headline);
        draw_ignored(page, resource);
        draw_printed(page, resource);
        finding::draw_all(page, loaded, &resource.findings);
        draw_differences(page, loaded, resource);
        if resource.outcome != Outcome::Applied || page.is_full() {
            draw_missing(page, &resource.missing, resource.outcome);
        }
        if let Some(steps) = steps {
            trace::draw(page, loaded, resource, steps);
        }
        page.gap();
        resource.response_provenance.and_then(response_note).into_iter().for_each(|text| note(page, text));
        resource.notices.iter().for_each(|notice| note(page, notice));
    });
}

fn response_note(provenance: Provenance) -> Option<&'static str> {
    match provenance {
        Provenance::Simulated => Some("The cluster's response was simulated; --response gives the real one."),
        Provenance::Inferred => Some("The cluster's response was inferred from the error."),
        _ => None,
    }
}

fn draw_printed(page: &mut Page, resource: &ResourceReport) {
    if resource.panic.is_some() || !resource.diagnostics.is_empty() {
        page.gap();
        let is_conditional = resource.outcome == Outcome::Undetermined && !resource.findings.is_empty();
        page.line(&[(STRONG, if is_conditional { "Terraform would then print:" } else { "Terraform prints:" })]);
    }
    if let Some(panic) = &resource.panic {
        let text = format!("panic: {}", page.shorten(panic, LONGEST_MESSAGE));
        page.quote(BAD, PLAIN, &text);
        page.gap();
    }
    resource.diagnostics.iter().for_each(|diagnostic| draw_diagnostic(page, diagnostic));
    if !resource.alternatives.is_empty() {
        note(page, "The text can differ from run to run, with Go's map order; --format json lists the variants.");
    }
}

fn draw_diagnostic(page: &mut Page, diagnostic: &Diagnostic) {
    let (style, severity) = if diagnostic.severity == Severity::Error { (BAD, "Error") } else { (DOUBTFUL, "Warning") };
    page.quote(style, STRONG, &format!("{severity}: {}", diagnostic.summary));
    if !diagnostic.detail.is_empty() {
        let detail = page.shorten(diagnostic.detail.trim_end(), LONGEST_MESSAGE);
        page.quote(style, PLAIN, &format!("\n{detail}"));
    }
    page.gap();
}

fn draw_differences(page: &mut Page, loaded: &Loaded, resource: &ResourceReport) {
    let lists = [
        ("What really differs from the plan:", &resource.differences, ["planned", "result"]),
        ("What the next plan would change:", &resource.next_plan_differences, ["planned", "state"]),
        ("Where the given plan differs from ours:", &resource.plan_differences, ["given", "ours"]),
    ];
    for (heading, differences, sides) in lists {
        page.list(heading, differences, |page, difference| draw_difference(page, difference, sides));
    }
    if resource.findings.iter().all(|finding| finding.span.is_none()) && resource.outcome.is_failure() {
        let first = resource.differences.iter().find_map(|difference| difference.span);
        if let Some(span) = first.or(resource.span) {
            page.gap();
            excerpt::draw(page, loaded, span, BAD);
        }
    }
}

fn draw_difference(page: &mut Page, difference: &Difference, sides: [&str; 2]) {
    page.line(&[(CODE, if difference.path.is_empty() { "the whole object" } else { &difference.path })]);
    page.indented(|page| {
        for (side, value) in sides.into_iter().zip([&difference.planned, &difference.actual]) {
            let value = page.shorten(value.as_deref().unwrap_or("(absent)"), 300);
            page.item((FAINT, &format!("{side:<8} ")), PLAIN, &value);
        }
    });
}

pub fn draw_missing(page: &mut Page, missing: &[Missing], outcome: Outcome) {
    let heading = if outcome == Outcome::Undetermined { "What would settle it:" } else { "What would tell more:" };
    page.list(heading, missing, |page, missing| {
        page.say(&format!("{} Give the output of this {}:", missing.what, how_to_give(missing.role)));
        page.indented(|page| missing.command.lines().for_each(|line| page.line(&[(CODE, line)])));
    });
}

fn draw_assumption(page: &mut Page, assumption: &Assumption) {
    let value = page.shorten(&choice_in_words(&assumption.value), 200);
    let weight = if assumption.otherwise.is_empty() { "" } else { "  (the verdict depends on it)" };
    page.line(&[(CODE, &assumption.reference), (PLAIN, &format!(" {value}")), (DOUBTFUL, weight)]);
    page.indented(|page| {
        for other in &assumption.otherwise {
            page.say(&format!("if it {}:", page.shorten(&choice_in_words(&other.value), 200)));
            let verdict = format!("{}: {}", other.address, other.headline);
            page.indented(|page| page.item(sign(other.outcome, None), PLAIN, &verdict));
        }
    });
}

/// What was silenced, so that it is not forgotten.
fn draw_ignored(page: &mut Page, resource: &ResourceReport) {
    for (finding, reason) in resource.findings.iter().filter_map(|it| Some((it, it.ignored.as_ref()?))) {
        page.item((FAINT, "ignored: "), PLAIN, format!("[{}] {reason}", finding.cause).trim_end());
    }
}

pub fn draw_unused_ignores(page: &mut Page, unused: &[Ignore]) {
    page.list("Ignores that silence nothing:", unused, |page, ignore| {
        let Location { file, line, column, .. } = &ignore.location;
        page.item((DOUBTFUL.bold(), "! "), PLAIN, &format!("{file}:{line}:{column}: {}", ignore.to_entry().message));
    });
}
