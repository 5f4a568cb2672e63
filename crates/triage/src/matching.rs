//! Pasted errors beside a run: which resource each is about, and whether the run prints the same.

use std::collections::HashMap;

use morphscope_cty::{Path, Step};
use morphscope_diagnose::Diagnosis;
use morphscope_diagnose::recognise::Symptom;
use morphscope_report::Outcome;
use morphscope_terraform::Address;
use morphscope_terraform_output::{PANIC, PrintedError, TypeError, read_back};
use morphscope_trace::Severity;

use crate::explanation::Replay;

#[derive(Clone, Debug)]
pub struct Match {
    /// The address of the analysed resource that the error is about.
    pub subject: Option<String>,
    /// Its index among the resources that were matched.
    pub index: Option<usize>,
    pub replay: Replay,
    /// The run fails in the same way at the same place, if not in the very words.
    pub is_explained: bool,
    pub ours: Option<String>,
}

impl Match {
    pub const NOT_RUN: Match =
        Match { subject: None, index: None, replay: Replay::NotRun, is_explained: false, ours: None };
}

/// All that a resource's run can print, read as pasted errors are.
struct Replayed<'a> {
    index: usize,
    diagnosis: &'a Diagnosis,
    errors: Vec<PrintedError>,
    panics: Vec<&'a str>,
}

impl<'a> Replayed<'a> {
    fn new((index, diagnosis): (usize, &'a Diagnosis)) -> Replayed<'a> {
        let all = || [&diagnosis.printed].into_iter().chain(&diagnosis.alternatives);
        let errors = all().flat_map(|printed| read_back(&printed.diagnostics)).collect();
        Replayed { index, diagnosis, errors, panics: all().filter_map(|printed| printed.panic.as_deref()).collect() }
    }

    fn prints(&self, error: &PrintedError) -> bool {
        if error.is_panic() || error.follows_a_crash() {
            return self.panics.iter().any(|panic| error.follows_a_crash() || same_words(panic, &error.message));
        }
        let same_path =
            |ours: &PrintedError| error.path.is_none() || ours.path == error.path || error.address.is_none();
        let same_message = |ours: &PrintedError| error.message.is_empty() || same_words(&ours.message, &error.message);
        self.errors
            .iter()
            .any(|ours| same_words(&ours.summary, &error.summary) && same_path(ours) && same_message(ours))
    }

    fn explains(&self, error: &PrintedError) -> bool {
        let kind = |error: &PrintedError| (std::mem::discriminant(&error.parsed), Symptom::of(error));
        // A panic has no path, and only the member that it names tells one from another.
        let member = |error: &PrintedError| match error.type_error() {
            Some(TypeError::UntypedUnknown { member, .. }) => member,
            _ => None,
        };
        let is_telling = error.check.is_some() || Symptom::of(error).is_some();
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
                    && ours.place() == error.place()
            })
    }

    fn first_words(&self) -> Option<String> {
        let panic = self.panics.first().map(|panic| format!("panic: {panic}"));
        panic.or_else(|| {
            let mut errors = self.errors.iter().filter(|error| error.severity == Severity::Error);
            let error = errors.clone().find(|error| Symptom::of(error).is_some()).or(errors.next())?;
            Some(format!(
                "{}: {}",
                error.path.as_deref().filter(|path| !path.is_empty()).unwrap_or(&error.summary),
                error.message
            ))
        })
    }

    fn judge(&self, error: &PrintedError) -> Match {
        let replay = match self.diagnosis.outcome {
            _ if self.prints(error) => Replay::Same,
            Outcome::Undetermined => Replay::NotRun,
            Outcome::Applied => Replay::Clean,
            _ => Replay::Different,
        };
        Match {
            subject: Some(self.diagnosis.address.clone()),
            index: Some(self.index),
            replay,
            is_explained: replay == Replay::Same || self.explains(error),
            ours: self.first_words().filter(|_| replay == Replay::Different),
        }
    }
}

/// Whether an error is about a `kubernetes_manifest`, by its address or, without one, by its words.
pub fn is_about_manifest(error: &PrintedError) -> bool {
    match (&error.address, &error.provider) {
        (Some(address), _) => match Address::parse(address) {
            Some(address) => address.type_name == "kubernetes_manifest",
            None => address.contains("kubernetes_manifest"),
        },
        (None, Some(provider)) if !provider.contains("kubernetes") => false,
        (None, _) => {
            let is_in_object = error.path.as_deref().is_some_and(|path| path.starts_with(".object"));
            is_in_object
                || error.message.starts_with("wrong final value type")
                || Symptom::of(error).is_some_and(Symptom::is_of_manifests)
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

pub fn match_all(errors: &[PrintedError], resources: &[Diagnosis]) -> Vec<Match> {
    let resources: Vec<Replayed<'_>> =
        resources.iter().enumerate().filter(|(_, it)| it.span.is_some()).map(Replayed::new).collect();
    let mut by_name: HashMap<Option<String>, Vec<&Replayed<'_>>> = HashMap::new();
    resources.iter().for_each(|ours| by_name.entry(local_name(&ours.diagnosis.address)).or_default().push(ours));
    let named = |error: &PrintedError| by_name.get(&Some(local_name(error.address.as_deref()?)?));
    let manifests = || resources.iter().filter(|ours| ours.diagnosis.address.contains("kubernetes_manifest."));
    // Reporters rename what they paste. If no error names any manifest, the first that one names is meant.
    let about_manifests = || errors.iter().filter(|error| is_about_manifest(error));
    let renamed = about_manifests()
        .find_map(|error| error.address.as_ref())
        .filter(|_| about_manifests().all(|it| named(it).is_none()));
    let match_one = |error: &PrintedError| {
        let candidates: Vec<&Replayed<'_>> = match named(error) {
            Some(instances) => instances.clone(),
            None if is_about_manifest(error) && (error.address.is_none() || error.address.as_ref() == renamed) => {
                manifests().collect()
            }
            None if error.address.is_none() && error.provider.is_none() => {
                manifests().filter(|ours| ours.prints(error)).collect()
            }
            None => Vec::new(),
        };
        let find = |test: &dyn Fn(&Replayed<'_>) -> bool| candidates.iter().find(|ours| test(ours));
        let subject = find(&|ours| Some(&ours.diagnosis.address) == error.address.as_ref())
            .or_else(|| find(&|ours| ours.prints(error)))
            .or_else(|| find(&|ours| has_place_for(error, ours.diagnosis)))
            .or_else(|| candidates.first().filter(|_| candidates.len() == 1 || named(error).is_some()));
        subject.map_or(Match::NOT_RUN, |ours| ours.judge(error))
    };
    errors.iter().map(match_one).collect()
}

/// Whether the manifest has the very place, or the very key, that an error names.
fn has_place_for(error: &PrintedError, diagnosis: &Diagnosis) -> bool {
    let Some(manifest) = diagnosis.manifest() else { return false };
    match error.type_error() {
        Some(TypeError::UntypedUnknown { member: Some(Step::Key(key) | Step::Attr(key)), .. }) => {
            manifest.find(&Path::root(), |_, value| value.get(&key).is_some()).is_some()
        }
        _ => {
            let place = error.place_in(manifest);
            place.steps().len() > 1 && manifest.at(&place).is_some()
        }
    }
}
