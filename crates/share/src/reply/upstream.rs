//! A bug report for the provider's tracker.

use morphscope_report::{Certainty, Finding, Owner, Report, ResourceReport, Role};
use morphscope_trace::words::{capital, clipped, code};

use super::markdown::{bullets, fenced, folded};
use super::{Writer, fitted, joined};

const LONGEST_FILE: usize = 12_000;
const LONGEST_OUTPUT: usize = 6000;
const MOST_FILES: usize = 4;

/// The first resource whose top finding is the provider's.
pub(super) fn provider_fault(report: &Report) -> Option<(&ResourceReport, &Finding)> {
    let tops = report.resources.iter().filter_map(|resource| Some((resource, resource.findings.first()?)));
    tops.filter(|(_, finding)| finding.owner == Owner::Provider && finding.certainty > Certainty::Possible)
        .min_by_key(|(_, finding)| !finding.fatal)
}

impl Writer<'_> {
    pub(super) fn bug_report(&self, resource: &ResourceReport, finding: &Finding) -> String {
        let section = |title: &str, body: String| if body.is_empty() { body } else { format!("### {title}\n\n{body}") };
        let is_replayed = resource.values.manifest.is_some();
        let kind = resource.api_version.as_ref().zip(resource.kind.as_ref());
        let versions = [
            is_replayed.then(|| format!("Provider: {}", self.report.release.version)),
            finding.releases.as_ref().map(|releases| format!("Releases: {releases}")),
            (!resource.address.is_empty()).then(|| format!("Resource: {}", code(&resource.address))),
            kind.map(|(api_version, kind)| format!("Kind: {} in {}", code(kind), code(api_version))),
        ];
        let evidence = bullets(finding.evidence.iter().map(|sentence| self.prose(sentence)));
        let workaround = finding.fixes.iter().find(|fix| fix.verified).map(|fix| self.fix(fix));
        let known = finding.upstream.as_ref();
        fitted(vec![
            format!("## {}", self.prose(&capital(&finding.title))),
            known
                .map(|address| format!("This looks like {address}. A comment there may serve better than a new issue."))
                .unwrap_or_default(),
            section("Versions", bullets(versions.iter().flatten().map(|line| self.prose(line)))),
            section("Configuration", self.configuration(resource)),
            section(
                "Expected behaviour",
                "The configuration applies as written, and the next plan is empty.".to_owned(),
            ),
            section(
                "Actual behaviour",
                joined([self.prose(&resource.headline), self.output(resource)]).trim_end().to_owned(),
            ),
            section("Analysis", joined([self.prose(&finding.explanation), evidence]).trim_end().to_owned()),
            section("Workaround", workaround.unwrap_or_default()),
            self.footer(),
        ])
    }

    fn configuration(&self, resource: &ResourceReport) -> String {
        let used = &self.used_by(Some(&resource.address));
        let roles = [(Role::Before, "Applied first: "), (Role::Config, ""), (Role::Webhook, "The webhook's patch: ")];
        let sources = roles.into_iter().flat_map(|(role, label)| used.sources(role).map(move |it| (label, it)));
        let files = sources.take(MOST_FILES).map(|(label, source)| {
            let language = match source.name.rsplit('.').next() {
                Some("tf" | "tofu" | "tfvars" | "hcl") => "hcl",
                Some("yaml" | "yml") => "yaml",
                Some("json") => "json",
                _ => "",
            };
            // A part of a file is of no use to whoever tries it.
            let text = match fenced(language, &self.public(&source.text)) {
                text if text.len() > LONGEST_FILE => "It is too long to quote here. Please attach it.".to_owned(),
                text if text.len() > LONGEST_FILE / 4 => folded("The file", &text),
                text => text,
            };
            format!("{label}{}\n\n{text}", self.prose(&code(&source.name)))
        });
        files.collect::<Vec<_>>().join("\n\n")
    }

    fn output(&self, resource: &ResourceReport) -> String {
        let errors = resource.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let errors = errors.map(|error| format!("Error: {}\n\n{}", error.summary, error.detail));
        let printed: Vec<String> = resource.panic.iter().map(|panic| format!("panic: {panic}")).chain(errors).collect();
        match clipped(self.public(&printed.join("\n\n")), LONGEST_OUTPUT) {
            text if text.is_empty() => text,
            text if text.len() > LONGEST_OUTPUT / 4 => folded("What Terraform prints", &fenced("text", &text)),
            text => fenced("text", &text),
        }
    }
}
