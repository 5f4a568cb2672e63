//! Faults that upstream knows of. The table is in `data/known-issues`, and `docs/known-issues.md` has its format.

use std::sync::{LazyLock, OnceLock};

use morphscope_cty::Path;
use morphscope_report::{Certainty, Owner};
use morphscope_syntax::{Source, SourceId, read_document};
use morphscope_terraform_output::{ParsedMessage, PrintedError};
use morphscope_trace::words::{clipped, code};
use regex_lite::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::cause::Cause;
use crate::causes::known_issue::CAUSE;
use crate::causes::{
    chart_does_not_render, chart_not_found, configuration_error, file_changed_during_run, request_refused,
    token_secret_deleted, wait_timed_out,
};
use crate::finding::{Finding, Weight};
use crate::reported::difference::Difference;
use crate::reported::{Reported, ShownUpdate};

/// Its rows hold for every provider that is built on it.
const FRAMEWORK: &str = "framework";
/// So many errors of a resource are looked up, each by so many of its first characters.
const MOST_ERRORS: usize = 8;
const LONGEST_ERROR: usize = 2000;

/// The causes that any row knows more than.
const GENERAL: [&Cause; 5] = [
    &request_refused::CAUSE,
    &configuration_error::CAUSE,
    &chart_not_found::CAUSE,
    &chart_does_not_render::CAUSE,
    &wait_timed_out::CAUSE,
];

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../data/known-issues/", $name, ".yaml")))),*] };
}

static TABLE: LazyLock<Vec<(&str, Vec<Row>)>> = LazyLock::new(|| {
    let read = |text: &str| {
        serde_json::from_value(read_document(&Source::new(SourceId::default(), "", text)).ok()?.to_json()).ok()
    };
    let files = files!("kubernetes", "helm", "kubectl", "aws", "google", "azurerm", "framework");
    files.into_iter().map(|(provider, text)| (provider, read(text).unwrap_or_default())).collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(test), expect(dead_code, reason = "a row's id and example are for its test"))]
struct Row {
    id: String,
    #[serde(default)]
    resources: Vec<String>,
    error: Pattern,
    report: Option<Pattern>,
    cause: Option<String>,
    since: Option<String>,
    fixed: Option<String>,
    owner: Owner,
    what: String,
    why: Option<String>,
    workaround: Option<String>,
    link: String,
    example: String,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Pattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    fn find(&self, text: &str) -> Option<usize> {
        let regex = self.compiled.get_or_init(|| RegexBuilder::new(&self.text).case_insensitive(true).build().ok());
        Some(regex.as_ref()?.find(text)?.start())
    }
}

/// Where a reported release lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Release {
    Affected,
    NotNamed,
    Fixed,
    Earlier,
}

struct Match<'a> {
    provider: &'static str,
    row: &'static Row,
    named: Option<&'a str>,
    release: Release,
}

impl Row {
    fn is_about(&self, type_name: &str) -> bool {
        let fits = |it: &String| it.strip_suffix('*').map_or(it == type_name, |start| type_name.starts_with(start));
        self.resources.is_empty() || self.resources.iter().any(fits)
    }

    fn release(&self, named: Option<&str>) -> Release {
        let numbers = |text: &str| text.split('.').map(|part| part.parse::<u32>().ok()).collect::<Option<Vec<_>>>();
        let Some(named) = named.and_then(numbers).filter(|it| it.len() == 3) else { return Release::NotNamed };
        match [&self.since, &self.fixed].map(|it| it.as_deref().and_then(numbers)) {
            [Some(since), _] if named < since => Release::Earlier,
            [_, Some(fixed)] if named >= fixed => Release::Fixed,
            _ => Release::Affected,
        }
    }
}

fn look_up<'a>(lines: &[String], first: Option<&Finding>, reported: &'a Reported<'_>) -> Option<Match<'a>> {
    let is_meant = |provider: &str| {
        provider == FRAMEWORK || reported.provider().map_or_else(|| reported.mentions(provider), |it| it == provider)
    };
    let rows = TABLE.iter().filter(|(provider, _)| is_meant(provider));
    let found =
        rows.flat_map(|(provider, rows)| rows.iter().map(move |row| (*provider, row))).filter_map(|(provider, row)| {
            let mentions = |name: &String| reported.mentions(name.trim_end_matches('*'));
            let is_about = reported.address.as_ref().map_or_else(
                || {
                    row.resources.is_empty()
                        || reported.is_manifest && row.is_about("kubernetes_manifest")
                        || row.resources.iter().any(mentions)
                },
                |address| row.is_about(&address.type_name),
            );
            let position = lines.iter().position(|line| is_about && row.error.find(line).is_some())?;
            let named = reported.release_of(provider).filter(|_| provider != FRAMEWORK);
            let fits = row.report.as_ref().is_none_or(|it| it.find(reported.text).is_some())
                && row.cause.as_ref().is_none_or(|id| first.is_some_and(|it| it.cause.id == id));
            fits.then(|| (position, Match { provider, row, named, release: row.release(named) }))
        });
    let best = found.min_by_key(|(position, it)| (it.release, *position))?.1;
    Some(best).filter(|it| it.release != Release::Earlier)
}

/// Without a blank line between them, a detail cannot be told from the rest of a wrapped summary.
fn lines_of(error: &PrintedError) -> [String; 2] {
    let parts = [&error.summary, error.path.as_deref().unwrap_or_default(), &error.message];
    let parts = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty()).map(|it| clipped(it, LONGEST_ERROR)));
    [": ", " "].map(|between| parts.join(between))
}

/// The offset in a reporter's sentence at which a provider's known error starts.
pub fn find_quoted(sentence: &str, is_meant: impl Fn(&str) -> bool) -> Option<usize> {
    let rows = TABLE.iter().filter(|(provider, _)| is_meant(provider)).flat_map(|(_, rows)| rows);
    rows.filter(|row| row.report.is_none()).filter_map(|row| row.error.find(sentence)).min()
}

/// Tells the first finding of a resource's errors what upstream knows. A cause that a replay has shown stands.
pub fn add_to_errors(reported: &Reported<'_>, findings: &mut Vec<Finding>, is_replayed: bool) {
    let lines = Vec::from_iter(reported.errors.iter().take(MOST_ERRORS).flat_map(|error| lines_of(error)));
    let Some(found) = look_up(&lines, findings.first(), reported) else { return };
    // The words of an inconsistency tell only its kind, unless the configuration has shown more.
    let is_particular = findings
        .first()
        .is_some_and(|it| [&file_changed_during_run::CAUSE, &token_secret_deleted::CAUSE].contains(&it.cause));
    let is_of_a_kind =
        |it: &&PrintedError| it.check.is_some() && !reported.is_manifest || it.is_panic() || it.follows_a_crash();
    let is_vague = !is_particular && reported.errors.iter().all(is_of_a_kind)
        || findings.first().is_some_and(|it| it.certainty == Certainty::Possible || GENERAL.contains(&it.cause));
    let leads = !is_replayed && (is_vague || found.row.fixed.is_some());
    found.add_to(findings, Weight::Fatal, leads);
    let leaf = reported.errors.first().and_then(|error| match &error.parsed {
        ParsedMessage::Changed { was: Some(was), now: Some(now) } => {
            Difference::between(was, now).filter(|it| leads && !it.leaf.is_root())
        }
        _ => None,
    });
    if let Some((leaf, explanation)) = leaf.zip(findings.first_mut().and_then(|it| it.explanation.as_mut())) {
        *explanation += &format!(" Here it is {} that differs.", code(leaf.leaf.readable()));
    }
}

pub(crate) fn add_to_plan(update: &ShownUpdate<'_>, findings: &mut Vec<Finding>) {
    let updated = update.changes.iter().filter(|_| update.is_update()).take(MOST_ERRORS);
    let object = if update.reported.is_manifest { ".object" } else { "" };
    let updated = updated.map(|(path, _)| format!("plan updates: {object}.{path}"));
    let lines =
        update.change.forced_at.iter().take(MOST_ERRORS).map(|path| format!("plan replaces: .{path}")).chain(updated);
    if let Some(found) = look_up(&Vec::from_iter(lines), findings.first(), update.reported)
        .filter(|_| !findings.is_empty() || update.is_said_to_repeat())
    {
        found.add_to(findings, Weight::Unsettling, !update.reported.is_manifest);
    }
}

impl Match<'_> {
    /// Where the row `leads`, its words take the place of the finding's.
    fn add_to(&self, findings: &mut Vec<Finding>, weight: Weight, leads: bool) {
        let Match { row, release, .. } = *self;
        let leads = findings.is_empty() || leads && release != Release::Fixed;
        if findings.is_empty() {
            findings.push(Finding::new(&CAUSE, &Path::root(), "").weighing(weight).explained(""));
        }
        let Some(finding) = findings.first_mut() else { return };
        if leads {
            (finding.title, finding.owner) = (row.what.clone(), row.owner);
            finding.explanation =
                row.why.clone().or(finding.explanation.take().filter(|_| finding.certainty > Certainty::Possible));
            finding.certainty = if release == Release::Fixed { Certainty::Possible } else { Certainty::Likely };
            finding.advice = row.workaround.clone().map_or(std::mem::take(&mut finding.advice), |it| vec![it]);
        }
        if release != Release::Fixed {
            finding.source = Some(&row.link);
        }
        let place = if release == Release::Fixed && !leads { finding.advice.len() } else { 0 };
        finding.advice.splice(place..place, self.about_releases());
    }

    fn about_releases(&self) -> Option<String> {
        let (fixed, named) = (self.row.fixed.as_ref()?, self.named.unwrap_or_default());
        let provider = code(self.provider);
        Some(match self.release {
            _ if self.provider == FRAMEWORK => {
                format!("The provider needs terraform-plugin-framework {fixed} or later, which has the fix.")
            }
            Release::Affected => format!(
                "Upgrade the {provider} provider to {fixed} or later, which has the fix. Your {named} does not."
            ),
            Release::Fixed => format!(
                "A fault like this one ({}) was fixed in {fixed}, and your {named} has that fix. Check with `terraform version` that it is the release in use. If so, this is another fault, or that one is back.",
                self.row.link
            ),
            _ => format!("Upgrade the {provider} provider to {fixed} or later, which has the fix."),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use morphscope_terraform::Address;
    use morphscope_terraform_output::{Tool, Version};

    use super::*;
    use crate::typed::Context;

    #[test]
    fn each_row_is_whole_and_knows_its_example() {
        let mut ids = HashSet::new();
        for (provider, rows) in TABLE.iter() {
            assert!(!rows.is_empty(), "{provider}.yaml cannot be read");
            for row in rows {
                assert!(row.id.starts_with(provider) && ids.insert(&row.id), "{}", row.id);
                assert!(row.error.find(&row.example).is_some(), "{}", row.id);
                assert!(row.report.as_ref().is_none_or(|it| Regex::new(&it.text).is_ok()), "{}", row.id);
                assert!(
                    row.cause.as_ref().is_none_or(|id| crate::causes::REGISTRY.iter().any(|it| it.0.id == id)),
                    "{}",
                    row.id
                );
                assert!(
                    row.link.starts_with("https://github.com/") && (row.fixed.is_some() || row.workaround.is_some()),
                    "{}",
                    row.id
                );
                assert!(row.since.is_none() || row.release(row.since.as_deref()) == Release::Affected, "{}", row.id);
                assert!(row.fixed.is_none() || row.release(row.fixed.as_deref()) == Release::Fixed, "{}", row.id);
            }
        }
        assert!(ids.len() >= 60);
    }

    #[test]
    fn the_reported_release_decides_what_is_said() {
        let context = Context::new(None, &[]);
        let line = [r#"Provider produced invalid plan: .description: planned value cty.StringVal("Upgrade complete") for a non-computed attribute"#.to_owned()];
        for (text, expected) in [
            ("2.17.0", None),
            ("3.0.1", Some(Release::Affected)),
            ("3.0.2", Some(Release::Fixed)),
            ("~> 3.0", Some(Release::NotNamed)),
        ] {
            let versions = [Version { of: Tool::Provider(None), text: text.to_owned(), ran: false, line: 1 }];
            let reported = Reported {
                address: Address::parse("helm_release.a"),
                versions: &versions,
                ..Reported::new([], &context)
            };
            assert_eq!(look_up(&line, None, &reported).map(|it| it.release), expected, "{text}");
        }
    }
}
