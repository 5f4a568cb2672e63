//! A report as text to post: a short [`comment`] that answers the reporter, and a bug report for [`upstream`].
//!
//! Both are made to be published, so every piece passes through the scenario's redactor before it becomes Markdown.

mod comment;
mod markdown;
mod upstream;

use std::cell::OnceCell;
use std::collections::HashSet;

use morphscope_replay::Cache;
use morphscope_report::redaction::{manifests, redactor};
use morphscope_report::{Report, Scenario, build};
use morphscope_secrets::{Keep, Redactor};
use morphscope_trace::words::clipped;

use crate::trim::configuration::{only_used, without_provider_settings};

/// What GitHub takes in one comment.
const MOST_CHARACTERS: usize = 65_536;
const LONGEST_PARAGRAPH: usize = 2000;

/// The answer to a bug report, in GitHub's Markdown. Secrets are replaced by placeholders.
#[derive(Clone, Debug)]
pub struct Reply<'a> {
    scenario: &'a Scenario,
    report: &'a Report,
    /// Or why there is none.
    link: Option<Result<String, String>>,
}

impl<'a> Reply<'a> {
    /// `report` is the analysis of `scenario`.
    pub fn new(scenario: &'a Scenario, report: &'a Report) -> Reply<'a> {
        Reply { scenario, report, link: None }
    }

    /// Adds the address at which the reader can replay the scenario. It is printed as it is given.
    #[must_use]
    pub fn with_link(self, link: impl Into<String>) -> Reply<'a> {
        Reply { link: Some(Ok(link.into())), ..self }
    }

    /// Says why there is no link, in a clause such as "it would be too long".
    #[must_use]
    pub fn without_link(self, reason: impl Into<String>) -> Reply<'a> {
        Reply { link: Some(Err(reason.into())), ..self }
    }

    /// The cause, the fix as a diff or a command, and at most one question. The rest is folded.
    pub fn to_markdown(&self) -> String {
        self.writer().comment()
    }

    /// A bug report for the provider's tracker, where the provider is at fault. Its first line is the title.
    pub fn upstream_report(&self) -> Option<String> {
        let (resource, finding) = upstream::provider_fault(self.report)?;
        Some(self.writer().bug_report(resource, finding))
    }

    fn writer(&self) -> Writer<'_> {
        let Reply { scenario, report, link } = self;
        Writer {
            scenario,
            report,
            link: link.as_ref(),
            redactor: redactor(scenario, manifests(report)),
            used_lines: OnceCell::new(),
        }
    }
}

struct Writer<'a> {
    scenario: &'a Scenario,
    report: &'a Report,
    link: Option<&'a Result<String, String>>,
    redactor: Redactor,
    /// The lines of the configuration that a manifest uses, trimmed and without their secrets.
    used_lines: OnceCell<HashSet<String>>,
}

impl Writer<'_> {
    fn public(&self, text: &str) -> String {
        self.redactor.redact_text(text, &Keep::None)
    }

    fn prose(&self, text: &str) -> String {
        markdown::prose(&clipped(self.public(text), LONGEST_PARAGRAPH))
    }

    /// The scenario with only what a resource uses, or with `None` what any does.
    fn used_by(&self, address: Option<&str>) -> Scenario {
        let (cache, resource) = (Cache::default(), address.map(str::to_owned));
        match self.report.resources.iter().all(|resource| resource.values.manifest.is_some()) {
            true => only_used(&cache, &build!(Scenario { resource, ..self.scenario.clone() })),
            false => without_provider_settings(&cache, self.scenario),
        }
    }
}

/// Paragraphs as one text. Empty ones are left out.
fn joined(paragraphs: impl IntoIterator<Item = String>) -> String {
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
}

/// As [`joined`], without the paragraphs before the last that a comment has no room for.
fn fitted(mut paragraphs: Vec<String>) -> String {
    const CUT: &str = "The rest is left out, as a comment has no room for it.";
    let size = |paragraph: &String| paragraph.chars().count() + 2;
    let last = paragraphs.pop().unwrap_or_default();
    let mut room = MOST_CHARACTERS.saturating_sub(size(&last) + CUT.len() + 2);
    let fitting =
        paragraphs.iter().take_while(|it| room.checked_sub(size(it)).map(|left| room = left).is_some()).count();
    if fitting < paragraphs.len() {
        paragraphs.splice(fitting.., [CUT.to_owned()]);
    }
    joined(paragraphs.into_iter().chain([last]))
}
