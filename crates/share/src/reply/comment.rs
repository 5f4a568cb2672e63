//! The comment that answers a reporter.

use std::collections::BTreeSet;

use morphscope_report::redaction::diff_without_secrets;
use morphscope_report::{Certainty, Finding, Fix, Outcome, Report, ResourceReport, Role};
use morphscope_trace::words::{clipped, code, count, list, sentence};

use super::markdown::{bullets, fenced, folded, link};
use super::{Writer, fitted, joined};

/// A comment stays short: so many stories are told, each with so many further findings and lines of diff.
const MOST_STORIES: usize = 3;
const MOST_FURTHER_FINDINGS: usize = 5;
const MOST_DIFF_LINES: usize = 150;
const LONGEST_DIFF_LINE: usize = 300;
const LONGEST_ADDRESS: usize = 160;

impl Writer<'_> {
    pub(super) fn comment(&self) -> String {
        let problems = self.report.problems.iter().take(MOST_FURTHER_FINDINGS);
        let problems = problems.map(|it| self.prose(&format!("{} could not be read. {}", code(&it.input), it.message)));
        let mut paragraphs = vec![bullets(problems)];
        let (stories, untold) = self.stories();
        let (mut shown_diffs, mut told) = (Vec::new(), Vec::<&Finding>::new());
        for (resource, alike) in &stories {
            paragraphs.push(self.verdict(resource, *alike));
            match resource.findings.first() {
                Some(finding) if told.iter().any(|earlier| repeats(finding, earlier)) => {
                    let covered = if finding.fixes.is_empty() { "" } else { ", and the fix above covers it" };
                    paragraphs.push(format!("The cause is the same{covered}."));
                }
                Some(finding) => {
                    paragraphs.extend(self.story(resource, finding, &mut shown_diffs));
                    told.push(finding);
                }
                None => paragraphs.extend(self.wanted_evidence(resource)),
            }
        }
        if untold > 0 {
            paragraphs.push(format!("Not shown: {}.", count(untold, "more resource")));
        } else if self.report.nothing_to_check {
            paragraphs.push(self.prose(Report::NOTHING_TO_CHECK));
        } else if stories.is_empty() && self.report.problems.is_empty() && self.report.unchecked.is_empty() {
            paragraphs.push("There is no manifest, plan or error here to judge.".to_owned());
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

    fn story<'a>(&self, resource: &ResourceReport, finding: &'a Finding, shown: &mut Vec<&'a str>) -> Vec<String> {
        let certainty = match finding.certainty {
            Certainty::Certain => "",
            Certainty::Likely => " (likely: part of the evidence is simulated, inferred or assumed)",
            _ => " (possible: the evidence does not show it)",
        };
        let facts = [
            Some(format!("**Cause:** {}{certainty}", self.prose(&code(&finding.cause)))),
            Some(format!("**Owner:** {}", finding.owner.description())),
            finding.releases.as_ref().map(|releases| format!("**Provider releases:** {}", self.prose(releases))),
            finding.upstream.as_ref().map(|address| format!("**Upstream:** {address}")),
        ];
        let mut paragraphs = vec![self.prose(&finding.explanation), bullets(facts.into_iter().flatten())];
        match finding.fixes.split_first() {
            Some((fix, _)) if shown.contains(&fix.diff.as_str()) => {
                paragraphs.push("The fix above covers this too.".into())
            }
            Some((fix, others)) => {
                shown.push(&fix.diff);
                paragraphs.push(self.fix(fix));
                paragraphs.extend(others.iter().map(|other| folded("Another way", &self.fix(other))));
            }
            None if finding.fatal && resource.values.manifest.is_some() => {
                paragraphs.push("**There is no fix in the configuration.**".to_owned())
            }
            None => {}
        }
        paragraphs.push(bullets(finding.advice.iter().map(|advice| self.prose(advice))));
        let further = resource.findings.iter().skip(1).take(MOST_FURTHER_FINDINGS);
        let further = bullets(further.map(|finding| self.prose(&sentence(&finding.title))));
        paragraphs.extend((!further.is_empty()).then(|| format!("Also:\n{further}")));
        if finding.certainty != Certainty::Certain && !finding.fixes.iter().any(|fix| fix.verified) {
            paragraphs.extend(self.wanted_evidence(resource));
        }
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

    fn wanted_evidence(&self, resource: &ResourceReport) -> Vec<String> {
        let commands = resource.missing.iter().map(|missing| {
            format!("{} This prints it:\n\n{}", self.prose(&missing.what), fenced("sh", &self.public(&missing.command)))
        });
        commands.collect()
    }

    pub(super) fn footer(&self) -> String {
        let is_replayed = self.report.resources.iter().any(|resource| resource.values.manifest.is_some());
        let work =
            if is_replayed { format!("Replayed on provider {}", self.report.release.version) } else { "Read".into() };
        let assumed = self.report.assumptions.iter().filter(|assumption| !assumption.provenance.is_observed());
        let assumed = list(assumed.map(|assumption| code(&assumption.reference)));
        let assumed = if assumed.is_empty() { assumed } else { format!(", with assumed values for {assumed}") };
        let copies = self.report.resources.iter().filter_map(|resource| resource.catalogue_schema.as_ref());
        let copies = list(BTreeSet::from_iter(copies).into_iter().map(code));
        let copies = if copies.is_empty() {
            copies
        } else {
            format!(" The schema is a public copy, {copies}, and yours may differ.")
        };
        let link = self.link.map(|address| format!(" {}.", link("Open the replay", address))).unwrap_or_default();
        format!("{}{link}", self.prose(&format!("{work} by Morphscope{assumed}.{copies}")))
    }
}

/// Whether a finding would add nothing to one that was told.
fn repeats(finding: &Finding, earlier: &Finding) -> bool {
    let is_shown = |fix: &Fix| earlier.fixes.iter().any(|shown| shown.diff == fix.diff);
    finding.cause == earlier.cause && finding.fixes.iter().all(is_shown)
}
