//! Pasted errors beside a run: which resource each is about, and whether the run prints the same.

use std::collections::HashMap;

use morphscope_cty::{Step, Value};
use morphscope_terraform::Address;
use morphscope_terraform::output::{PANIC, PrintedError};
use morphscope_trace::{Printed, Severity};

use super::Replay;
use super::symptom::{self, Symptom};
use crate::diff::read_back;
use crate::{Outcome, ResourceReport};

/// What Terraform prints for each call that a crash cuts short. Which of the two is a race.
pub(super) fn is_fallout(error: &PrintedError) -> bool {
    matches!(error.summary.as_str(), "Plugin did not respond" | "Request cancelled")
}

#[derive(Clone, Debug)]
pub(super) struct Match {
    /// The address of the analysed resource that the error is about.
    pub subject: Option<String>,
    /// Its index among the resources that were matched.
    pub index: Option<usize>,
    pub replay: Replay,
    /// The run fails in the same way at the same place, if not in the very words.
    pub is_explained: bool,
    pub ours: Option<String>,
}

/// All that a resource's run can print, read as pasted errors are.
struct Ours<'a> {
    index: usize,
    report: &'a ResourceReport,
    errors: Vec<PrintedError>,
    panics: Vec<&'a str>,
}

impl<'a> Ours<'a> {
    fn new((index, report): (usize, &'a ResourceReport)) -> Ours<'a> {
        let variants = || report.alternatives.iter().map(|Printed { diagnostics, panic, .. }| (diagnostics, panic));
        let all = || [(&report.diagnostics, &report.panic)].into_iter().chain(variants());
        let errors = all().flat_map(|(diagnostics, _)| read_back(diagnostics)).collect();
        Ours { index, report, errors, panics: all().filter_map(|(_, panic)| panic.as_deref()).collect() }
    }

    fn prints(&self, error: &PrintedError) -> bool {
        if error.is_panic() || is_fallout(error) {
            return self.panics.iter().any(|panic| is_fallout(error) || same_words(panic, &error.message));
        }
        let same_path =
            |ours: &PrintedError| error.path.is_none() || ours.path == error.path || error.address.is_none();
        let same_message = |ours: &PrintedError| error.message.is_empty() || same_words(&ours.message, &error.message);
        self.errors
            .iter()
            .any(|ours| same_words(&ours.summary, &error.summary) && same_path(ours) && same_message(ours))
    }

    fn explains(&self, error: &PrintedError) -> bool {
        let kind = |error: &PrintedError| {
            (std::mem::discriminant(&error.claim), symptom::of(error).as_ref().map(std::mem::discriminant))
        };
        // A panic has no path, and only the member that it names tells one from another.
        let member = |error: &PrintedError| match symptom::of(error) {
            Some(Symptom::UntypedUnknown { member, .. }) => member,
            _ => None,
        };
        let is_telling = error.check.is_some() || symptom::of(error).is_some();
        let as_panics = self.panics.iter().map(|panic| PrintedError {
            summary: PANIC.to_owned(),
            message: (*panic).to_owned(),
            check: None,
            ..error.clone()
        });
        let mut ours = self.errors.iter().cloned().chain(as_panics);
        is_telling
            && ours.any(|ours| {
                ours.check == error.check
                    && kind(&ours) == kind(error)
                    && member(&ours) == member(error)
                    && symptom::place(&ours) == symptom::place(error)
            })
    }

    fn first_words(&self) -> Option<String> {
        let panic = self.panics.first().map(|panic| format!("panic: {panic}"));
        panic.or_else(|| {
            let mut errors = self.errors.iter().filter(|error| error.severity == Severity::Error);
            let error = errors.clone().find(|error| symptom::of(error).is_some()).or(errors.next())?;
            Some(format!(
                "{}: {}",
                error.path.as_deref().filter(|path| !path.is_empty()).unwrap_or(&error.summary),
                error.message
            ))
        })
    }

    fn judge(&self, error: &PrintedError) -> Match {
        let replay = match self.report.outcome {
            _ if self.prints(error) => Replay::Same,
            Outcome::Undetermined => Replay::NotRun,
            Outcome::Applied => Replay::Clean,
            _ => Replay::Different,
        };
        Match {
            subject: Some(self.report.address.clone()),
            index: Some(self.index),
            replay,
            is_explained: replay == Replay::Same || self.explains(error),
            ours: self.first_words().filter(|_| replay == Replay::Different),
        }
    }
}

/// Wrapping loses some spaces and adds others.
fn same_words(a: &str, b: &str) -> bool {
    let visible = |text| str::bytes(text).filter(|byte| !byte.is_ascii_whitespace());
    visible(a).eq(visible(b))
}

/// An excerpt does not know its module, and an assumed `for_each` has other keys than the real one.
fn local_name(address: &str) -> Option<String> {
    Address::parse(address).map(|address| address.local())
}

pub(super) fn match_all(errors: &[PrintedError], resources: &[ResourceReport]) -> Vec<Match> {
    let resources: Vec<Ours<'_>> =
        resources.iter().enumerate().filter(|(_, it)| it.span.is_some()).map(Ours::new).collect();
    let mut by_name: HashMap<Option<String>, Vec<&Ours<'_>>> = HashMap::new();
    resources.iter().for_each(|ours| by_name.entry(local_name(&ours.report.address)).or_default().push(ours));
    let named = |error: &PrintedError| by_name.get(&Some(local_name(error.address.as_deref()?)?));
    let manifests = || resources.iter().filter(|ours| ours.report.address.contains("kubernetes_manifest."));
    // Reporters rename what they paste. If no error names any manifest, the first that one names is meant.
    let about_manifests = || errors.iter().filter(|error| symptom::is_about_manifest(error));
    let renamed = about_manifests()
        .find_map(|error| error.address.as_ref())
        .filter(|_| about_manifests().all(|it| named(it).is_none()));
    let match_one = |error: &PrintedError| {
        let candidates: Vec<&Ours<'_>> = match named(error) {
            Some(instances) => instances.clone(),
            None if symptom::is_about_manifest(error)
                && (error.address.is_none() || error.address.as_ref() == renamed) =>
            {
                manifests().collect()
            }
            None if error.address.is_none() && error.provider.is_none() => {
                manifests().filter(|ours| ours.prints(error)).collect()
            }
            None => Vec::new(),
        };
        let find = |test: &dyn Fn(&Ours<'_>) -> bool| candidates.iter().find(|ours| test(ours));
        let subject = find(&|ours| Some(&ours.report.address) == error.address.as_ref())
            .or_else(|| find(&|ours| ours.prints(error)))
            .or_else(|| find(&|ours| has_place_for(error, ours.report)))
            .or_else(|| candidates.first().filter(|_| candidates.len() == 1 || named(error).is_some()));
        subject.map_or(
            Match { subject: None, index: None, replay: Replay::NotRun, is_explained: false, ours: None },
            |ours| ours.judge(error),
        )
    };
    errors.iter().map(match_one).collect()
}

/// Whether the manifest has the very place, or the very key, that an error names.
fn has_place_for(error: &PrintedError, report: &ResourceReport) -> bool {
    let Some(manifest) = &report.values.manifest else { return false };
    match symptom::of(error) {
        Some(Symptom::UntypedUnknown { member: Some(Step::Key(key) | Step::Attr(key)), .. }) => has_key(manifest, &key),
        _ => {
            let place = symptom::locate(&symptom::place(error), manifest);
            place.steps().len() > 1 && manifest.at(&place).is_some()
        }
    }
}

fn has_key(value: &Value, key: &str) -> bool {
    value.get(key).is_some() || value.members().any(|member| has_key(member, key))
}
