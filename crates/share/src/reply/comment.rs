//! The comment that answers a reporter.

use std::collections::BTreeSet;

use morphscope_report::redaction::diff_without_secrets;
use morphscope_report::{Certainty, Finding, Fix, Missing, Outcome, Owner, Report, ResourceReport, Role};
use morphscope_trace::words::{clipped, code, count, list, sentence};

use super::markdown::{bullets, fenced, folded, link};
use super::{Writer, fitted, joined};

/// A comment stays short: so many stories are told, each with so many further findings and lines of diff.
const MOST_STORIES: usize = 3;
const MOST_FURTHER_FINDINGS: usize = 5;
const MOST_DIFF_LINES: usize = 150;
const LONGEST_DIFF_LINE: usize = 300;
const LONGEST_ADDRESS: usize = 160;
/// A longer explanation is folded, with at most so many sentences of evidence.
const LONGEST_OPEN_EXPLANATION: usize = 330;
const MOST_EVIDENCE: usize = 8;

/// What is asked for first, each with its warning. A plan, a state and a log come after these.
const ASKED: [(Role, &str); 5] = [
    (Role::Error, "A plan can hold secrets, so please remove them first."),
    (Role::Config, "Please remove any secrets from it first."),
    (Role::Schema, ""),
    (Role::Response, "Please remove any secrets from it first."),
    (Role::Live, "Please remove any secrets from it first."),
];

impl Writer<'_> {
    pub(super) fn comment(&self) -> String {
        let problems = self.report.problems.iter().take(MOST_FURTHER_FINDINGS);
        let problems = problems.map(|it| self.prose(&format!("{} could not be read. {}", code(&it.input), it.message)));
        let (stories, untold) = self.stories();
        let (mut shown_diffs, mut told) = (Vec::new(), Vec::<&Finding>::new());
        // A verdict that is read from the error does not rest on the other inputs.
        let (mut paragraphs, mut details) = (Vec::new(), Vec::new());
        let is_aside = stories.first().is_some_and(|(resource, _)| resource.is_from_words);
        if is_aside { &mut details } else { &mut paragraphs }.push(bullets(problems));
        for (resource, alike) in &stories {
            paragraphs.push(self.verdict(resource, *alike));
            match resource.findings.first() {
                Some(finding) if told.iter().any(|earlier| repeats(finding, earlier)) => {
                    let covered = if finding.fixes.is_empty() { "" } else { ", and the fix above covers it" };
                    paragraphs.push(format!("The cause is the same{covered}."));
                }
                Some(finding) => {
                    paragraphs.extend(self.story(resource, finding, &mut shown_diffs));
                    paragraphs.push(self.advice_for_alike(resource, finding));
                    details.extend(self.details(resource, finding));
                    told.push(finding);
                }
                None => {}
            }
        }
        paragraphs.extend(stories.iter().find_map(|(resource, _)| self.question(resource)));
        paragraphs.extend(
            Some(joined(details)).filter(|it| !it.trim().is_empty()).map(|it| folded("Details", it.trim_end())),
        );
        if untold > 0 {
            paragraphs.push(format!("Not shown: {}.", count(untold, "more resource")));
        } else if self.report.nothing_to_check {
            paragraphs.push(self.prose(Report::NOTHING_TO_CHECK));
        } else if stories.is_empty() && self.report.problems.is_empty() && self.report.unchecked.is_empty() {
            paragraphs.push("There is no manifest, plan or error here to judge. Could you post the whole error, and the resource's block?".to_owned());
        }
        if !self.report.unchecked.is_empty() && !self.report.resources.iter().any(|it| it.outcome.is_failure()) {
            let unchecked = self.report.unchecked.iter().take(MOST_FURTHER_FINDINGS).map(|it| self.prose(&it.message));
            paragraphs.push(format!("**This is no all-clear:**\n{}", bullets(unchecked)));
        }
        paragraphs.push(self.footer());
        fitted(paragraphs)
    }

    /// The resources to tell of, the failing first, each with the number of others that have its headline.
    fn stories(&self) -> (Vec<(&ResourceReport, usize)>, usize) {
        let is_notable = |it: &&ResourceReport| it.outcome != Outcome::Applied || !it.findings.is_empty();
        let mut resources: Vec<_> = self.report.resources.iter().filter(is_notable).collect();
        if resources.is_empty() {
            resources.extend(&self.report.resources);
        }
        resources.sort_by_key(|resource| (!resource.outcome.is_failure(), resource.findings.is_empty()));
        let (mut stories, mut untold) = (Vec::<(&ResourceReport, usize)>::new(), 0);
        for resource in resources {
            match stories.iter().position(|(told, _)| told.headline == resource.headline) {
                Some(position) => stories[position].1 += 1,
                None if stories.len() < MOST_STORIES => stories.push((resource, 0)),
                None => untold += 1,
            }
        }
        (stories, untold)
    }

    fn verdict(&self, resource: &ResourceReport, alike: usize) -> String {
        let headline = format!("**{}**", self.prose(resource.headline.trim()));
        let address = self.prose(&code(clipped(self.public(&resource.address), LONGEST_ADDRESS)));
        match alike {
            _ if self.report.resources.len() == 1 || resource.address.is_empty() => headline,
            0 => format!("{headline} ({address})"),
            _ => format!("{headline} ({address} and {alike} more)"),
        }
    }

    /// The cause, the duplicate and the fix.
    fn story<'a>(&self, resource: &ResourceReport, finding: &'a Finding, shown: &mut Vec<&'a str>) -> Vec<String> {
        let mut paragraphs = Vec::from_iter(is_short(&finding.explanation).then(|| self.prose(&finding.explanation)));
        paragraphs.extend(duplicate(finding).map(|address| format!("This looks like a duplicate of {address}.")));
        match finding.fixes.first() {
            Some(fix) if shown.contains(&fix.diff.as_str()) => paragraphs.push("The fix above covers this too.".into()),
            Some(fix) => {
                shown.push(&fix.diff);
                paragraphs.push(self.fix(fix));
            }
            None => {}
        }
        let next = resource
            .findings
            .iter()
            .skip(1)
            .find(|it| it.cause != finding.cause && it.fixes.is_empty() && it.certainty > Certainty::Possible);
        let next = next.and_then(|it| Some(format!("{} {}", sentence(&it.title), it.advice.first()?)));
        let advice = finding.advice.iter().take(shown_advice(finding)).chain(&next).map(|advice| self.prose(advice));
        let has_no_fix = resource.outcome.is_failure()
            && finding.fatal
            && finding.owner != Owner::Configuration
            && is_replayed(resource);
        paragraphs.push(match bullets(advice) {
            advice if !finding.fixes.is_empty() => advice,
            advice if has_no_fix => {
                format!("**There is no fix in the configuration.**\n{advice}").trim_end().to_owned()
            }
            advice if advice.is_empty() => advice,
            advice => format!("**What to do:**\n{advice}"),
        });
        paragraphs
    }

    /// Each resource with the same verdict may need a command of its own.
    fn advice_for_alike(&self, resource: &ResourceReport, finding: &Finding) -> String {
        let alike =
            self.report.resources.iter().filter(|it| it.headline == resource.headline && finding.fixes.is_empty());
        let advice =
            alike.filter_map(|it| it.findings.first()?.advice.first()).filter(|it| !finding.advice.contains(it));
        bullets(advice.take(MOST_FURTHER_FINDINGS).map(|advice| self.prose(advice)))
    }

    /// What [`Writer::story`] leaves out.
    fn details(&self, resource: &ResourceReport, finding: &Finding) -> Vec<String> {
        let certainty = match finding.certainty {
            Certainty::Certain => "",
            Certainty::Likely if resource.is_from_words => " (likely: it is read from the report's words)",
            Certainty::Likely => " (likely: part of the evidence is simulated, inferred or assumed)",
            _ => " (a guess: the evidence does not show it)",
        };
        let facts = [
            Some(format!("**Cause:** {}{certainty}", self.prose(&code(&finding.cause)))),
            (finding.certainty > Certainty::Possible).then(|| format!("**Owner:** {}", finding.owner.description())),
            finding.releases.as_ref().map(|releases| format!("**Provider releases:** {}", self.prose(releases))),
            finding
                .upstream
                .as_ref()
                .filter(|_| duplicate(finding).is_none())
                .map(|address| format!("**Source:** {address}")),
        ];
        let evidence =
            finding.evidence.iter().take(MOST_EVIDENCE).filter(|_| resource.is_from_words || resource.is_typed);
        let said = evidence.chain(finding.advice.iter().skip(shown_advice(finding))).map(|it| self.prose(it));
        let mut paragraphs =
            Vec::from_iter((!is_short(&finding.explanation)).then(|| self.prose(&finding.explanation)));
        paragraphs.push(bullets(facts.into_iter().flatten().chain(said)));
        paragraphs.extend(finding.fixes.iter().skip(1).map(|other| format!("Another way:\n\n{}", self.fix(other))));
        let further = resource.findings.iter().skip(1).take(MOST_FURTHER_FINDINGS);
        let further = bullets(further.map(|finding| self.prose(&sentence(&finding.title))));
        paragraphs.extend((!further.is_empty()).then(|| format!("Also:\n{further}")));
        paragraphs
    }

    pub(super) fn fix(&self, fix: &Fix) -> String {
        let label = if fix.verified { "Fix" } else { "Possible fix" };
        let proof = match fix.verified {
            true => "Verified: replayed with it, the run applies cleanly and the next plan is empty.",
            false => "It is not verified.",
        };
        let caveat = fix.caveat.as_ref().map(|caveat| format!(" {}", self.prose(caveat))).unwrap_or_default();
        let diff = self.diff(fix);
        let mut lines: Vec<&str> = diff.lines().collect();
        let cut = format!("… {} more lines", lines.len().saturating_sub(MOST_DIFF_LINES));
        if lines.len() > MOST_DIFF_LINES {
            lines.splice(MOST_DIFF_LINES.., [cut.as_str()]);
        }
        let diff = if lines.is_empty() { String::new() } else { fenced("diff", &lines.join("\n")) };
        let title = format!("**{label}:** {}.", self.prose(fix.title.trim_end_matches('.')));
        joined([title, diff, format!("{proof}{caveat}")]).trim_end().to_owned()
    }

    /// The lines around an edit are shown only where a manifest uses them.
    fn diff(&self, fix: &Fix) -> String {
        let used = self.used_lines.get_or_init(|| {
            let used = self.used_by(None);
            let texts: Vec<String> = used.sources(Role::Config).map(|source| self.public(&source.text)).collect();
            texts.iter().flat_map(|text| text.lines()).chain([""]).map(|line| line.trim().to_owned()).collect()
        });
        let line = |line: &str| match line.strip_prefix(' ') {
            Some(context) if !fix.files.is_empty() && !used.contains(context.trim()) => " …\n".to_owned(),
            _ => clipped(line, LONGEST_DIFF_LINE) + "\n",
        };
        diff_without_secrets(self.scenario, fix, |text| self.public(text)).lines().map(line).collect()
    }

    /// The smallest thing that would decide, unless the answer stands without it.
    fn question(&self, resource: &ResourceReport) -> Option<String> {
        let is_open = |it: &Finding| it.certainty == Certainty::Possible || it.advice.is_empty() && it.fixes.is_empty();
        let wanted = resource
            .missing
            .iter()
            .filter(|_| resource.findings.first().map_or(resource.outcome != Outcome::Applied, is_open));
        let rank = |it: &&Missing| {
            (it.command.contains("TF_LOG"), ASKED.iter().position(|(role, _)| *role == it.role).unwrap_or(ASKED.len()))
        };
        let missing = wanted.min_by_key(rank)?;
        let warning = match ASKED
            .iter()
            .find(|(role, _)| *role == missing.role)
            .filter(|_| !missing.command.contains("TF_LOG"))
        {
            Some((_, warning)) => warning,
            None => {
                "That output holds secrets, such as passwords and tokens. Remove them before you post it, or send it privately."
            }
        };
        let command = fenced("sh", &self.public(&missing.command));
        Some(
            format!(
                "**Could you post one more thing?** {} This prints it:\n\n{command}\n\n{warning}",
                self.prose(&missing.what)
            )
            .trim_end()
            .to_owned(),
        )
    }

    pub(super) fn footer(&self) -> String {
        let is_replayed = self.report.resources.iter().any(is_replayed);
        let work =
            if is_replayed { format!("Replayed on provider {}", self.report.release.version) } else { "Read".into() };
        let assumed =
            self.report.assumptions.iter().filter(|assumption| is_replayed && !assumption.provenance.is_observed());
        let assumed = list(assumed.map(|assumption| code(&assumption.reference)));
        let assumed = if assumed.is_empty() { assumed } else { format!(", with assumed values for {assumed}") };
        let copies = self
            .report
            .resources
            .iter()
            .filter(|_| is_replayed)
            .filter_map(|resource| resource.catalogue_schema.as_ref());
        let copies = list(BTreeSet::from_iter(copies).into_iter().map(code));
        let copies = if copies.is_empty() {
            copies
        } else {
            format!(" The schema is a public copy, {copies}, and yours may differ.")
        };
        let link = match self.link {
            Some(Ok(address)) => {
                format!(" {}.", link(if is_replayed { "Open the replay" } else { "Open it there" }, address))
            }
            Some(Err(reason)) => self.prose(&format!(" There is no link, since {reason}.")),
            None => String::new(),
        };
        format!("{}{link}", self.prose(&format!("{work} by Morphscope{assumed}.{copies}")))
    }
}

fn is_replayed(resource: &ResourceReport) -> bool {
    !resource.is_from_words
        && resource.values.manifest.is_some()
        && (resource.planned.is_some() || resource.outcome.is_failure())
}

fn is_short(explanation: &str) -> bool {
    explanation.len() <= LONGEST_OPEN_EXPLANATION
}

/// An edit needs little advice beside it.
fn shown_advice(finding: &Finding) -> usize {
    if finding.fixes.is_empty() { 2 } else { usize::from(finding.upstream.is_some()) }
}

/// The address of an issue, and not of a pull request or of somebody's code.
fn duplicate(finding: &Finding) -> Option<&str> {
    finding.upstream.as_deref().filter(|address| address.contains("/issues/"))
}

/// Whether a finding would add nothing to one that was told.
fn repeats(finding: &Finding, earlier: &Finding) -> bool {
    let is_shown = |fix: &Fix| earlier.fixes.iter().any(|shown| shown.diff == fix.diff);
    finding.cause == earlier.cause && finding.fixes.iter().all(is_shown)
}
