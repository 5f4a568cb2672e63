//! A report as a flat list of entries, each with a place. CI's formats print these, and its policy judges them.

mod edits;
pub mod ignores;
mod lines;
mod sarif;
mod tally;

pub use edits::Edit;
use morphscope::{Certainty, Finding, InputProblem, Location, Outcome, Report, ResourceReport};
pub use tally::Tally;

use crate::args::{FailOn, Format, Policy};
use crate::error::{BAD_INPUT, Error, FAILS, UNDECIDED};
use crate::load::Loaded;
use crate::output;
use crate::render::problems;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    BadInput,
    Failure,
    Undetermined,
    Warning,
}

/// An entry that is not about a cause has one of these for its rule.
pub struct OwnRule {
    pub id: &'static str,
    pub summary: &'static str,
}

const UNREADABLE: OwnRule = OwnRule { id: "bad-input", summary: "An input cannot be used." };
const FAILURE: OwnRule = OwnRule { id: "failure", summary: "Terraform would fail." };
const UNDETERMINED: OwnRule = OwnRule { id: "undetermined", summary: "The evidence does not decide." };
const NOT_CHECKED: OwnRule =
    OwnRule { id: "not-checked", summary: "Terraform would read something that was not read." };
const UNUSED_IGNORE: OwnRule = OwnRule { id: "unused-ignore", summary: "A `morphscope:ignore` silences nothing." };
const OWN_RULES: [OwnRule; 5] = [UNREADABLE, FAILURE, UNDETERMINED, NOT_CHECKED, UNUSED_IGNORE];

/// This cause only tells what a failure leaves behind. It is no entry of its own, and is ignored with the failure.
const AFTERMATH: &str = "tainted-object";

/// Its texts have their secrets hidden.
pub struct Entry {
    pub level: Level,
    pub rule: String,
    pub location: Option<Location>,
    pub message: String,
    /// Further paragraphs, for the formats that have room.
    pub details: Vec<String>,
    pub edits: Vec<Edit>,
}

impl Entry {
    fn new(level: Level, rule: &str, location: Option<Location>, message: String) -> Entry {
        Entry { level, rule: rule.to_owned(), location, message, details: Vec::new(), edits: Vec::new() }
    }

    pub fn of_error(error: &Error) -> Entry {
        let message = [error.input.clone(), Some(error.message.clone())].into_iter().flatten().collect::<Vec<_>>();
        let details = error.hint.iter().cloned().collect();
        Entry { details, ..Entry::new(Level::BadInput, UNREADABLE.id, None, message.join(": ")) }
    }

    fn of_problem(loaded: &Loaded, level: Level, rule: &OwnRule, problem: &InputProblem) -> Entry {
        let location = problem.span.and_then(|span| loaded.location(span));
        let message = match location {
            _ if loaded.may_quote_secret(problem) => problems::HIDDEN_VALUES.to_owned(),
            Some(_) => problem.message.clone(),
            None => format!("{}: {}", problems::option_named(&problem.input), problem.message),
        };
        Entry { details: problem.hint.iter().cloned().collect(), ..Entry::new(level, rule.id, location, message) }
    }

    fn of_finding(loaded: &Loaded, resource: &ResourceReport, level: Level, finding: &Finding) -> Entry {
        let condition = (level == Level::Undetermined).then(|| resource.headline.clone());
        let fixes = finding.fixes.iter().filter(|fix| fix.verified);
        let first_fix = fixes.clone().next().map(|fix| format!("Fix (verified): {}", fix.title));
        let remedy = first_fix.or_else(|| finding.advice.first().cloned());
        let message = format!("{}: {}", resource.address, finding.title);
        Entry {
            details: [condition, Some(finding.explanation.clone()), remedy].into_iter().flatten().collect(),
            edits: fixes.filter_map(|fix| Edit::of(loaded, fix)).collect(),
            ..Entry::new(level, &finding.cause, finding.location.clone(), message)
        }
    }
}

/// All that a report has to tell, but for what is ignored.
pub fn entries(loaded: &Loaded, report: &Report) -> Vec<Entry> {
    let mut entries = Vec::new();
    entries.extend(report.problems.iter().map(|it| Entry::of_problem(loaded, Level::BadInput, &UNREADABLE, it)));
    report.resources.iter().for_each(|resource| add_resource(loaded, resource, &mut entries));
    entries.extend(report.unchecked.iter().map(|it| Entry::of_problem(loaded, Level::Undetermined, &NOT_CHECKED, it)));
    if entries.is_empty() && report.resources.is_empty() && !report.nothing_to_check {
        let message = format!("No resource was found. {}", report.notices.join(" ")).trim_end().to_owned();
        entries.push(Entry::new(Level::Undetermined, UNDETERMINED.id, None, message));
    }
    for entry in &mut entries {
        std::iter::once(&mut entry.message).chain(&mut entry.details).for_each(|text| *text = loaded.masked(text));
    }
    entries
}

fn add_resource(loaded: &Loaded, resource: &ResourceReport, entries: &mut Vec<Entry>) {
    let (level, rule) = match resource.outcome {
        Outcome::Applied => (Level::Warning, None),
        Outcome::Undetermined if resource.is_typed => (Level::Warning, Some(UNDETERMINED)),
        Outcome::Undetermined => (Level::Undetermined, Some(UNDETERMINED)),
        _ => (Level::Failure, Some(FAILURE)),
    };
    if let Some(rule) = rule.filter(|_| !resource.findings.iter().any(|finding| decides(resource, finding))) {
        let message = format!("{}: {}", resource.address, resource.headline);
        let details = resource.missing.iter().take(1).map(|it| format!("{} {}", it.what, it.command)).collect();
        entries.push(Entry { details, ..Entry::new(level, rule.id, loaded.location_in(resource, None), message) });
    }
    for finding in resource.findings.iter().filter(|it| it.ignored.is_none() && (it.fatal || it.cause != AFTERMATH)) {
        let level = if decides(resource, finding) { level } else { Level::Warning };
        entries.push(Entry::of_finding(loaded, resource, level, finding));
    }
}

/// Whether a finding is why the resource fails, or why it would if an assumption held.
fn decides(resource: &ResourceReport, finding: &Finding) -> bool {
    finding.fatal || resource.outcome == Outcome::Undetermined && finding.certainty == Certainty::Possible
}

/// Bad input outranks a failure, and a failure outranks what is undetermined.
pub fn exit_status(entries: &[Entry], policy: Policy) -> u8 {
    let any = |level: Level| entries.iter().any(|entry| entry.level == level);
    if any(Level::BadInput) {
        BAD_INPUT
    } else if any(Level::Failure) || policy.fail_on == FailOn::Warning && any(Level::Warning) {
        FAILS
    } else if any(Level::Undetermined) && !policy.allow_undetermined {
        UNDECIDED
    } else {
        0
    }
}

/// In one of the formats that list entries.
pub fn print(format: Format, entries: &[Entry], tally: &Tally) -> Result<(), Error> {
    match format {
        Format::Sarif => output::print_json(&sarif::log(entries)),
        Format::Github => output::print_text(&lines::annotations(entries, &tally.with_entries(entries))),
        _ => output::print_styled(lines::short(entries, &tally.with_entries(entries)).text()),
    }
}

pub fn print_report(format: Format, loaded: &Loaded, report: &Report) -> Result<(), Error> {
    print(format, &entries(loaded, report), &Tally::of(&report.resources))
}
