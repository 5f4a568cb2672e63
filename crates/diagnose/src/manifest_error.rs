//! The error of a `kubernetes_manifest`, or any that is not about consistency, with the questions that causes ask of its words.

use morphscope_cty::{Data, Path, Step, Value, hcl_quote};
use morphscope_provider::DEFAULT_COMPUTED_FIELDS;
use morphscope_report::Certainty;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::{ParsedMessage, PrintedError, TypeError};
use morphscope_trace::words::{clipped, code, place, short};

use crate::case::shape::is_empty;
use crate::cause::Cause;
use crate::finding::Finding;
use crate::reported::Reported;

pub struct ManifestError<'a> {
    printed: &'a PrintedError,
    pub reported: &'a Reported<'a>,
    pub type_error: Option<TypeError>,
    /// The root where the error does not say.
    pub path: Path,
}

/// A value that is another after apply. A side is `None` where its dump cannot be read.
pub struct ChangedValue<'a> {
    pub was: Option<&'a Value>,
    pub now: Option<&'a Value>,
}

impl<'a> ManifestError<'a> {
    pub fn new(printed: &'a PrintedError, reported: &'a Reported<'a>) -> ManifestError<'a> {
        let path = reported.manifest.map_or_else(|| printed.place(), |manifest| printed.place_in(manifest));
        ManifestError { printed, reported, type_error: printed.type_error(), path }
    }

    /// Words alone make a finding no more than likely.
    pub fn finding(&self, cause: &'static Cause, title: impl Into<String>) -> Finding {
        let written =
            self.reported.manifest.and_then(|manifest| manifest.at(&self.path)).filter(|_| !self.path.is_root());
        Finding::new(cause, &self.path, title)
            .with_certainty(Certainty::Likely)
            .shown_by(format!(
                "The pasted error says: {}.",
                code(clipped(Some(self.text()).filter(|it| !it.is_empty()).unwrap_or(&self.printed.summary), 160))
            ))
            .written_at(written.and_then(Value::origin))
    }

    pub fn here(&self) -> String {
        if self.path.is_root() && self.type_error.is_some() { "a field".to_owned() } else { place(&self.path) }
    }

    /// All that the error says below its summary.
    pub fn text(&self) -> &'a str {
        &self.printed.message
    }

    pub fn says(&self, phrase: &str) -> bool {
        self.printed.says(phrase)
    }

    /// The first group of a pattern in the summary and the detail. Quotes that were escaped are matched as plain ones.
    pub fn part(&self, pattern: &str) -> Option<String> {
        let text = format!("{}: {}", self.printed.summary, self.text()).replace("\\n", " ").replace('\\', "");
        Some(regex_lite::Regex::new(pattern).ok()?.captures(&text)?.get(1)?.as_str().to_owned())
    }

    /// The same as code, or else other words for it.
    pub fn named(&self, pattern: &str, otherwise: &str) -> String {
        self.part(pattern).map_or(otherwise.to_owned(), |part| code(clipped(part, 160)))
    }

    pub fn is_crash(&self) -> bool {
        self.printed.is_panic() || self.printed.follows_a_crash()
    }

    /// Whether it names `object`, and not `manifest`.
    pub fn is_about_object(&self) -> bool {
        self.printed.path.as_deref().is_some_and(|path| path.trim_start_matches('.').starts_with("object"))
    }

    /// What any check of Terraform's says.
    pub fn message(&self) -> Option<&'a ParsedMessage> {
        self.printed.check.map(|_| &self.printed.parsed)
    }

    pub fn message_of(&self, check: Check) -> Option<&'a ParsedMessage> {
        self.message().filter(|_| self.printed.check == Some(check))
    }

    pub fn changed_value(&self) -> Option<ChangedValue<'a>> {
        let ParsedMessage::Changed { was, now } = self.message_of(Check::Apply)? else { return None };
        Some(ChangedValue { was: was.as_ref(), now: now.as_ref() })
    }

    /// cty's complaint about the type of the result.
    pub fn type_complaint(&self) -> Option<&'a str> {
        let ParsedMessage::WrongType { complaint, .. } = self.message_of(Check::Apply)? else { return None };
        Some(complaint)
    }

    /// An invalid plan's error dumps the whole manifest twice. This is the first place at which the two differ, with
    /// what is configured and what is planned there.
    pub fn altered(&self) -> Option<(Path, &'a Value, &'a Value)> {
        let ParsedMessage::NotAsConfigured { planned, config } = self.message_of(Check::ValidPlan)? else {
            return None;
        };
        let (mut path, mut config, mut planned) = (Path::root(), config.as_ref()?, planned.as_ref()?);
        while let Some((step, member)) =
            config.children().find(|(step, it)| planned.step(step).is_some_and(|other| other != *it))
        {
            (config, planned) = (member, planned.step(&step)?);
            path.push(step);
        }
        (config != planned).then_some((path, config, planned))
    }
}

impl ChangedValue<'_> {
    pub fn is_gone(&self) -> bool {
        self.now.is_some_and(Value::is_null)
    }

    pub fn was_empty(&self) -> bool {
        self.was.is_some_and(|was| *was.data() != Data::Null && was.members().next().is_none() && is_empty(was))
    }

    /// For the causes that leave a choice between the cluster's value and `computed_fields`.
    pub fn finding(&self, cause: &'static Cause, error: &ManifestError<'_>) -> Finding {
        let (here, was, now) = (error.here(), shown(self.was), shown(self.now));
        let how = if self.now.is_some() { format!(" from {was} to {now}") } else { String::new() };
        error
            .finding(cause, format!("the cluster changes {here}{how}"))
            .advising(format!("Write {here} as {}.", if self.now.is_some() { &now } else { "the cluster stores it" }))
            .advising(format!("Or let the cluster decide, with {}.", computed_fields(&error.path)))
    }
}

/// A value from a dump, which may have been unreadable.
pub fn shown(value: Option<&Value>) -> String {
    value.map_or("another value".to_owned(), short)
}

/// The argument that makes a place computed. Any list replaces the defaults, so they are repeated. An entry that
/// crosses a map would leave the value out of the request, so it stops above one.
pub fn computed_fields(place: &Path) -> String {
    let entry: Path = place.steps().iter().take_while(|step| !matches!(step, Step::Key(_))).cloned().collect();
    let entry = entry.to_string();
    let entries = DEFAULT_COMPUTED_FIELDS.iter().copied().filter(|default| *default != entry).chain([entry.as_str()]);
    code(format!("computed_fields = [{}]", entries.map(hcl_quote).collect::<Vec<_>>().join(", ")))
}
