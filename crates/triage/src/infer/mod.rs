//! The error as evidence.
//!
//! An error proves things that a report seldom includes: a part of the schema, something that the cluster did, that a
//! reference was unknown, even which release ran. Each is supposed in turn as an ordinary input, and the run is
//! replayed. A supposition stays if the replay is no further from the pasted errors for it.

mod before;
mod schema;
mod sketch;
mod typed;
mod webhook;

use std::sync::Arc;

use morphscope_cty::Value;
use morphscope_diagnose::recognise::Symptom;
use morphscope_diagnose::{Analysis, Diagnosis, analyse_as_assumed};
use morphscope_provider::release::{Change, Constraint, Version};
use morphscope_replay::{Cache, Doubt, Ending, Evidence, is_chosen};
use morphscope_report::{Options, Outcome, Provenance, Role, Scenario, build};
use morphscope_schema::{Kubernetes, Origin};
use morphscope_syntax::SourceId;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::{ParsedMessage, PrintedError, TypeError};
use morphscope_trace::words::code;

use crate::assembly::{Assembly, Configuration};
use crate::explanation::{Found, Replay};
use crate::matching::{Match, is_about_manifest, match_all};
use crate::split::{Paste, Piece};
pub use webhook::PLACEHOLDER;

/// Other choices for references that are tried, in all, for each release.
const MAX_ASSUMPTION_TRIALS: usize = 24;

/// A supposition, and how its run compares with the errors.
#[derive(Clone)]
struct Trial {
    assembly: Assembly,
    analysis: Analysis,
    matches: Vec<Match>,
    /// The errors that it prints word for word, and those that it explains.
    score: (usize, usize),
}

struct Inference<'a> {
    cache: &'a Cache,
    errors: &'a [PrintedError],
}

/// Completes a scenario with what its pasted texts hold and their errors prove, and tells how each error compares with
/// its run.
pub fn fit(
    cache: &Cache,
    given: &Assembly,
    pastes: &[(SourceId, Arc<Paste>)],
    errors: &[PrintedError],
) -> (Assembly, Vec<Match>) {
    let explained = |(_, matches): &(Assembly, Vec<Match>)| matches.iter().filter(|found| found.is_explained).count();
    let fitted = fit_as_given(cache, given, pastes, errors);
    // The error outranks a catalogue's copy, which may be of another release than the reporter's CRD.
    let without = given.without_copies().filter(|_| explained(&fitted) < errors.len());
    let other = without.map(|without| fit_as_given(cache, &without, pastes, errors));
    other.filter(|other| explained(other) > explained(&fitted)).unwrap_or(fitted)
}

fn fit_as_given(
    cache: &Cache,
    given: &Assembly,
    pastes: &[(SourceId, Arc<Paste>)],
    errors: &[PrintedError],
) -> (Assembly, Vec<Match>) {
    let inference = Inference { cache, errors };
    let assembly = given.clone().filled(pastes);
    let mut best = inference.fit_any_release(&assembly);

    // What the errors prove about the cluster holds on every release, also on one that would not have printed them.
    if let Some(open) = given.without_chosen_release().filter(|_| best.explained() < errors.len()) {
        let mut proven = inference.fit_any_release(&open.filled(pastes));
        if proven.explained() > best.explained() {
            proven.assembly.scenario.release.clone_from(&given.scenario.release);
            proven.assembly.reproduced_on = Some(proven.analysis.release.version);
            return inference.run(proven.assembly).into_parts();
        }
    }
    if assembly.configuration == Configuration::Changed
        && best.explained() < errors.len()
        && inference.fit_any_release(&given.without_configuration().filled(pastes)).explained() > best.explained()
    {
        best.assembly.configuration = Configuration::ChangedSinceReproduced;
        return best.into_parts();
    }
    // A schema that is made from the manifest's own shape always fits it. It is worth having only to show the error.
    let schemas = |assembly: &Assembly| assembly.scenario.sources(Role::Schema).count();
    if best.explained() == 0 && schemas(&best.assembly) > schemas(&assembly) {
        best = inference.run(assembly);
    }
    best.into_parts()
}

/// The last release before each change that altered what a failure looks like, newest first.
fn older_wordings() -> impl Iterator<Item = Version> {
    const CHANGES: [Change; 5] = [
        Change::ConcreteObjects,
        Change::MorphMisfitsReported,
        Change::TuplesTakeMemberTypes,
        Change::FreeFormTuples,
        Change::ComputedFields,
    ];
    CHANGES.into_iter().filter_map(|change| Version::all().rfind(|version| *version < change.since()))
}

impl Trial {
    fn explained(&self) -> usize {
        self.matches.iter().filter(|found| found.is_explained).count()
    }

    fn into_parts(self) -> (Assembly, Vec<Match>) {
        (self.assembly, self.matches)
    }

    fn or_better(self, other: Trial) -> Trial {
        if other.score > self.score { other } else { self }
    }

    fn resource(&self, found: &Match) -> Option<&Diagnosis> {
        self.analysis.resources.get(found.index?)
    }
}

impl<'a> Inference<'a> {
    fn fit_any_release(&self, assembly: &Assembly) -> Trial {
        let mut best = self.fit(assembly.clone());
        let is_unsaid = assembly.scenario.release.is_some() || !best.analysis.is_release_exact;
        let allowed = assembly.scenario.release.as_deref().and_then(|release| release.parse::<Constraint>().ok());
        let is_allowed = |version: &Version| allowed.as_ref().is_none_or(|allowed| allowed.allows(*version));
        for version in older_wordings().filter(is_allowed) {
            if !assembly.is_release_open || !is_unsaid || !self.could_be_older(&best) {
                break;
            }
            let mut older = assembly.clone();
            older.scenario.release = Some(version.to_string());
            let what =
                format!("provider `kubernetes` {version}, a release that prints this error, as the newest does not");
            older.found.push(Found::remark(what, None, Provenance::Inferred));
            best = best.or_better(self.fit(older));
        }
        best
    }

    fn fit(&self, assembly: Assembly) -> Trial {
        let trial = self.with_known_values(self.with_schemas(self.with_served_kinds(self.run(assembly))));
        self.with_read_values(
            self.with_sketch(self.with_webhook(self.with_unknowns(self.with_earlier_configuration(trial)))),
        )
    }

    fn run(&self, assembly: Assembly) -> Trial {
        let all = build!(Scenario { resource: None, ..assembly.scenario.clone() });
        let analysis = analyse_as_assumed(self.cache, &all, Options::verdict_only());
        let matches = match_all(self.errors, &analysis.resources);
        // Any panic at all has the same fallout, so that tells no supposition from another.
        let telling =
            self.errors.iter().zip(&matches).filter(|(error, _)| !error.follows_a_crash() && !error.is_filler());
        let count = |test: fn(&Match) -> bool| telling.clone().filter(|(_, found)| test(found)).count();
        let score = (count(|it| it.replay == Replay::Same), count(|it| it.is_explained));
        Trial { assembly, analysis, matches, score }
    }

    /// The errors that a run does not print, each with the resource that it is about.
    fn unmatched<'t>(&self, trial: &'t Trial) -> impl Iterator<Item = (&'a PrintedError, &'t Diagnosis)> + use<'a, 't> {
        let open = self.errors.iter().zip(&trial.matches).filter(|(_, found)| found.replay != Replay::Same);
        open.filter_map(|(error, found)| Some((error, trial.resource(found)?)))
    }

    /// Releases word their own errors differently. Terraform's differ only where the run fails either way.
    fn could_be_older(&self, trial: &Trial) -> bool {
        self.errors.iter().zip(&trial.matches).any(|(error, found)| match found.replay {
            Replay::Different => is_about_manifest(error) || error.check.is_none(),
            Replay::Clean => Symptom::of(error).is_some(),
            _ => false,
        })
    }

    fn about(&self, trial: &Trial, resource: &Diagnosis) -> Vec<&'a PrintedError> {
        self.unmatched(trial)
            .filter(|(_, subject)| subject.address == resource.address)
            .map(|(error, _)| error)
            .collect()
    }

    /// An error either says that the cluster lacks a kind, or proves that it has it.
    fn with_served_kinds(&self, trial: Trial) -> Trial {
        let mut assembly = trial.assembly.clone();
        for (error, resource) in self.unmatched(&trial) {
            let Some((run, kind)) = resource.run().zip(resource.kind()) else { continue };
            let is_missing = Symptom::of(error).is_some_and(Symptom::is_kind_not_installed);
            let serving = Kubernetes::serving(&kind);
            match (&run.target, serving) {
                (Some(target), _) if is_missing && names_its_kind(error) && target.kind.origin == Origin::Installed => {
                    assembly.scenario.no_crd_installed = true
                }
                (None, Some(serving)) if !is_missing && error.check.is_some() => {
                    let stated = assembly.scenario.kubernetes.as_deref().and_then(Kubernetes::parse);
                    let release = stated.unwrap_or_default().clamp(*serving.start(), *serving.end());
                    let what = format!("Kubernetes {release}, a release that serves {}", code(&kind));
                    if assembly.scenario.kubernetes.replace(release.to_string()) != Some(release.to_string()) {
                        assembly.found.push(Found::remark(what, None, Provenance::Inferred));
                    }
                }
                _ => {}
            }
        }
        if assembly.scenario == trial.assembly.scenario { trial } else { self.run(assembly) }
    }

    fn with_schemas(&self, trial: Trial) -> Trial {
        let mut assembly = trial.assembly.clone();
        let lacks_schema = |resource: &&Diagnosis| {
            resource.run().is_some_and(|run| matches!(run.ending, Ending::Undecided(Doubt::NoSchema(_))))
        };
        let has_response = assembly.scenario.sources(Role::Response).next().is_some();
        let (mut crds, mut kinds) = (Vec::new(), Vec::new());
        for resource in trial.analysis.resources.iter().filter(lacks_schema) {
            let errors = self.about(&trial, resource);
            assembly.scenario.no_crd_installed |= errors
                .iter()
                .any(|error| Symptom::of(error).is_some_and(Symptom::is_kind_not_installed) && names_its_kind(error));
            if let Some(kind) = resource.kind().map(|name| code(name.kind)).filter(|kind| !kinds.contains(kind))
                && let Some(crd) = schema::infer(resource, &errors, has_response)
            {
                crds.push(crd);
                kinds.push(kind);
            }
        }
        if !crds.is_empty() {
            let what = format!(
                "a schema for {}, from the error and the manifest's own shape",
                morphscope_trace::words::list(kinds)
            );
            assembly.add(inferred(Role::Schema, "inferred-crd.yaml", crds.join("---\n"), what));
        }
        if assembly.scenario == trial.assembly.scenario { trial } else { self.run(assembly) }
    }

    /// An error that quotes the planned value tells what a missing variable was.
    fn with_known_values(&self, trial: Trial) -> Trial {
        let mut assembly = trial.assembly.clone();
        for (error, resource) in self.unmatched(&trial) {
            let (ParsedMessage::Changed { was: Some(was), .. }, Some(manifest)) = (&error.parsed, resource.manifest())
            else {
                continue;
            };
            let written = manifest.at(&error.place_in(manifest)).and_then(Value::origin);
            let mut defaults = trial.analysis.assumptions.iter().filter(|it| it.provenance == Provenance::Assumed);
            if let Some(assumption) =
                defaults.find(|it| written.is_some() && it.span == written).filter(|_| !was.is_null())
            {
                assume(&mut assembly, &assumption.reference, was.without_nulls().without_sensitive().to_string());
            }
        }
        if assembly.scenario == trial.assembly.scenario { trial } else { self.run(assembly) }
    }

    /// Only an update plans a null. The update is supposed to have added the field, or something around it.
    fn with_earlier_configuration(&self, trial: Trial) -> Trial {
        let scenario = &trial.assembly.scenario;
        let is_update =
            [Role::Before, Role::State, Role::Plan].iter().any(|role| scenario.sources(*role).next().is_some());
        let plans_null = |error: &PrintedError| matches!(&error.parsed, ParsedMessage::Changed { was: Some(was), .. } if was.is_null());
        let first = self.unmatched(&trial).find(|(error, _)| plans_null(error) && !is_update);
        let candidates = first.map(|(error, resource)| before::candidates(self.cache, scenario, resource, error));
        let runs = candidates.into_iter().flatten().map(|files| {
            let mut assembly = trial.assembly.clone();
            files.into_iter().for_each(|file| assembly.add(file));
            self.run(assembly)
        });
        runs.fold(trial.clone(), Trial::or_better)
    }

    /// Whether a reference was unknown while planning, and whether it had a type, is found by trying.
    fn with_unknowns(&self, mut trial: Trial) -> Trial {
        let is_about_unknowns = |error: &PrintedError| {
            error.check == Some(Check::FinalPlan)
                || matches!(error.type_error(), Some(TypeError::UntypedUnknown { .. } | TypeError::TypedUnknown))
        };
        let is_open = |trial: &Trial| {
            self.errors.iter().zip(&trial.matches).any(|(error, it)| is_about_unknowns(error) && !it.is_explained)
        };
        if !is_open(&trial) || trial.analysis.assumptions.is_empty() {
            return trial;
        }
        let mut assumptions = Evidence::gather(self.cache, &trial.assembly.scenario, false).assumptions;
        assumptions.retain(|assumption| !assumption.chosen);
        // A variable or a local value is usually known, and another resource's or module's attribute is not.
        assumptions.sort_by_key(|assumption| {
            assumption.reference.starts_with("var.") || assumption.reference.starts_with("local.")
        });
        let choices = |untyped: bool| {
            let all =
                assumptions.iter().flat_map(|it| it.alternatives.iter().map(move |choice| (&it.reference, choice)));
            all.filter(move |(_, choice)| {
                choice.starts_with("unknown(") && choice.starts_with("unknown(any") == untyped
            })
        };
        let wants_untyped =
            self.errors.iter().any(|error| matches!(error.type_error(), Some(TypeError::UntypedUnknown { .. })));
        for (reference, choice) in choices(wants_untyped).chain(choices(!wants_untyped)).take(MAX_ASSUMPTION_TRIALS) {
            if is_open(&trial) && !trial.assembly.scenario.assumptions.contains_key(reference) {
                let mut assembly = trial.assembly.clone();
                assume(&mut assembly, reference, choice.clone());
                trial = trial.or_better(self.run(assembly));
            }
        }
        trial
    }

    /// What the cluster is proven to have done is written as a webhook's patch, and not as a response. A patch goes on
    /// acting when the manifest is edited, so a fix can be run against it.
    fn with_webhook(&self, trial: Trial) -> Trial {
        let is_simulated = |resource: &Diagnosis| {
            resource.run().and_then(|run| run.answer.as_ref()).is_some_and(|it| it.provenance == Provenance::Simulated)
        };
        let patch = self.unmatched(&trial).filter(|(_, resource)| is_simulated(resource)).find_map(|(_, resource)| {
            let unexplained = self
                .errors
                .iter()
                .zip(&trial.matches)
                .filter(|(_, it)| !it.is_explained && it.subject.as_ref() == Some(&resource.address));
            Some((resource.address.clone(), webhook::infer(resource, unexplained.map(|(error, _)| error))?))
        });
        let has_webhook = trial.assembly.scenario.sources(Role::Webhook).next().is_some();
        let Some((address, (patch, what))) = patch.filter(|_| !has_webhook) else { return trial };
        let mut assembly = trial.assembly.clone();
        assembly.add(inferred(Role::Webhook, "inferred-webhook.json", patch, what));
        let mut patched = self.run(assembly);
        if let Some(imported) = self.as_imported(&trial, &patched, &address).filter(|it| it.score >= patched.score) {
            return trial.or_better(imported);
        }
        let pairs = || trial.analysis.resources.iter().zip(&patched.analysis.resources);
        let still_applies = pairs().any(|(_, after)| after.address == address && after.outcome == Outcome::Applied);
        if pairs().any(|(before, after)| after.address != address && before.outcome != after.outcome) {
            // The patch is about one resource, and a scenario's webhook acts on all.
            let chosen = patched.assembly.scenario.resource.get_or_insert(address.clone());
            if !is_chosen(&address, chosen) {
                return trial;
            }
        }
        if still_applies { patched } else { trial.or_better(patched) }
    }

    /// What comes back from the first apply after an import was most likely there before. So the object that a patch
    /// gives is supposed to be the imported one, with no webhook.
    fn as_imported(&self, trial: &Trial, patched: &Trial, address: &str) -> Option<Trial> {
        let run = patched.analysis.resources.iter().find(|it| it.address == address)?.run()?;
        let has_live = trial.assembly.scenario.sources(Role::Live).next().is_some();
        run.prior.as_ref().filter(|prior| prior.stored.is_imported() && !has_live)?;
        let object = morphscope_provider::without_server_fields(&run.answer.as_ref()?.response);
        let mut assembly = trial.assembly.clone();
        let what = "the object that was imported, from the error and the manifest".to_owned();
        assembly.add(inferred(Role::Live, "inferred-live.json", format!("{object:#}\n"), what));
        Some(self.run(assembly))
    }
}

/// The summary about a missing CRD is also printed where the provider finds no kind at all.
fn names_its_kind(error: &PrintedError) -> bool {
    error.says("cannot select exact GV") || error.says("no matches for kind") && !error.says("for kind \"\"")
}

fn assume(assembly: &mut Assembly, reference: &str, value: String) {
    let what = format!("{} as {}", code(reference), code(morphscope_trace::words::clipped(&value, 60)));
    assembly.found.push(Found::remark(what, None, Provenance::Inferred));
    assembly.scenario.assumptions.insert(reference.to_owned(), value);
}

fn inferred(role: Role, name: &str, text: String, what: String) -> Piece {
    Piece { role, name: name.to_owned(), text: text.into(), what, lines: None, provenance: Provenance::Inferred }
}
