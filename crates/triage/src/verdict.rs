//! Weighing pasted errors against the replay, resource by resource.
//!
//! What was pasted has happened, and a replay is only a model of it. So an error stands wherever the replay has
//! nothing to say, and a replay that differs from it says so.

use std::collections::HashMap;

use morphscope_cty::{Path, Value};
use morphscope_diagnose::recognise::{Symptom, in_errors};
use morphscope_diagnose::{Analysis, Diagnosis, Finding, Reported, Weight, known_issues};
use morphscope_report::{Certainty, Outcome, Provenance, Role, Scenario};
use morphscope_terraform::Address;
use morphscope_terraform::check::{self, Check, Subject};
use morphscope_terraform_output::{ParsedMessage, PrintedError};
use morphscope_trace::words::{capital, clipped, code, list};
use morphscope_trace::{Diagnostic, Severity, is_terraform_panic};

use crate::assembly::{Assembly, Configuration};
use crate::explanation::Replay;
use crate::infer::PLACEHOLDER;
use crate::matching::{Match, is_about_manifest};
use crate::missing;
use crate::without_error::has_omissions;

/// The address of a resource that no error names.
const UNNAMED: &str = "(resource not named)";

const NOT_RUN_AGAIN: &str =
    "The configuration is no longer the one that was pasted with the error. This verdict says nothing of the changes.";

/// The errors that are about one resource.
struct Group<'a> {
    address: String,
    errors: Vec<(&'a PrintedError, &'a Match)>,
    /// The report as a whole.
    around: &'a Reported<'a>,
}

/// Amends the analysis, and returns the addresses that the errors are about, in the order of the errors.
pub fn weigh(
    around: &Reported<'_>,
    assembly: &Assembly,
    errors: &[PrintedError],
    matches: &[Match],
    analysis: &mut Analysis,
) -> Vec<String> {
    let groups = groups(errors, matches, around);
    let scenario = &assembly.scenario;
    let places: HashMap<String, usize> = analysis.resources.iter().map(|it| it.address.clone()).zip(0..).collect();
    for group in &groups {
        let is_replayed = group.errors.iter().any(|(_, found)| found.subject.is_some());
        let resource = match places.get(&group.address) {
            Some(&place) => &mut analysis.resources[place],
            // It was left out by the choice of another resource.
            None if is_replayed => continue,
            None => {
                analysis.addresses.push(group.address.clone());
                analysis.resources.push_mut(Diagnosis::new(group.address.clone(), None))
            }
        };
        let is_changed =
            matches!(assembly.configuration, Configuration::Changed | Configuration::ChangedSinceReproduced);
        let is_explained = group.errors.iter().any(|(_, found)| found.is_explained);
        match resource.outcome {
            _ if is_explained => group.confirm(scenario, resource),
            Outcome::Undetermined => {
                group.stand_alone(resource);
                resource.notices.extend(is_changed.then(|| NOT_RUN_AGAIN.to_owned()));
            }
            _ if !is_replayed && resource.outcome.is_failure() => {}
            // The report outranks a replay of half its text, and one that does not model what has failed.
            _ if assembly.configuration == Configuration::AsReported
                && (!group.is_modelled() || has_omissions(scenario, resource.span)) =>
            {
                resource.forget_run();
                group.stand_alone(resource)
            }
            _ => group.contradict(assembly, resource),
        }
    }
    // Beside a failure that was seen, the other resources' replays are only noise.
    if !groups.is_empty() && assembly.configuration == Configuration::AsReported {
        let is_accused = |it: &Diagnosis| groups.iter().any(|group| group.address == it.address);
        let is_unnamed = groups.iter().any(|group| group.address == UNNAMED);
        analysis.resources.retain(|it| is_accused(it) || !is_unnamed && !has_omissions(scenario, it.span));
        analysis.nothing_to_check = false;
    }
    groups.into_iter().map(|group| group.address).collect()
}

/// A typed resource's own code is not modelled, so a replay that does not give its error says nothing against it. It
/// stays only where it explains an error, or shows that an edit has fixed one.
pub fn keep_typed_runs_of_errors(assembly: &Assembly, matches: &mut [Match], analysis: &mut Analysis) {
    let is_edited = assembly.configuration == Configuration::ChangedSinceReproduced;
    let is_kept = |resource: &Diagnosis| {
        let mut about = matches.iter().filter(|it| it.subject.as_ref() == Some(&resource.address));
        resource.typed_run().is_none() || about.any(|it| it.is_explained || is_edited)
    };
    let dropped: Vec<String> = analysis.resources.extract_if(.., |it| !is_kept(it)).map(|it| it.address).collect();
    analysis.addresses.retain(|address| !dropped.contains(address));
    for found in matches.iter_mut().filter(|it| it.subject.as_ref().is_some_and(|it| dropped.contains(it))) {
        *found = Match::NOT_RUN;
    }
    if analysis.resources.is_empty() {
        analysis.assumptions.clear();
    }
}

/// A log's request shows whether the replay got as far as the cluster in the same way as the real run.
pub fn compare_requests(logged: &[serde_json::Value], analysis: &mut Analysis) {
    for resource in &mut analysis.resources {
        let Some(ours) = resource.run().and_then(|run| run.request.as_ref()) else { continue };
        let is_its = |real: &&serde_json::Value| {
            real["kind"] == ours["kind"] && real["metadata"]["name"] == ours["metadata"]["name"]
        };
        let Some(real) = logged.iter().find(is_its) else { continue };
        let differences = check::differences(&Path::root(), &Value::from_json(real), &Value::from_json(ours), &[]);
        resource.notices.push(match list(differences.iter().map(|difference| code(&difference.path))) {
            places if places.is_empty() => "The replay sends the same request as the log.".to_owned(),
            places => format!("The request in the log differs from the replay's at {places}."),
        });
    }
}

/// An error that nothing knows counts only if there is no other.
fn groups<'a>(errors: &'a [PrintedError], matches: &'a [Match], around: &'a Reported<'a>) -> Vec<Group<'a>> {
    let has_panic = errors.iter().any(PrintedError::is_panic);
    let is_known = |error: &PrintedError, found: &Match| {
        error.check.is_some()
            || error.is_panic()
            || is_about_manifest(error)
            || Symptom::of(error).is_some()
            || found.is_explained
    };
    let has_known =
        errors.iter().zip(matches).any(|(error, found)| error.severity == Severity::Error && is_known(error, found));
    let is_known_issue = |error: &PrintedError| {
        known_issues::find_quoted(&format!("{}: {}", error.summary, error.message), |name| around.mentions(name))
            .is_some()
    };
    let is_relevant = |error: &PrintedError, found: &Match| {
        let is_aside = error.severity == Severity::Warning && Symptom::of(error).is_none() && !is_known_issue(error)
            || error.follows_a_crash() && has_panic;
        (is_known(error, found) || !has_known) && !is_aside
    };
    let (mut groups, mut places): (Vec<Group<'_>>, _) = (Vec::new(), HashMap::new());
    for (error, found) in errors.iter().zip(matches).filter(|(error, found)| is_relevant(error, found)) {
        let address = found.subject.as_deref().or(error.address.as_deref()).unwrap_or(UNNAMED);
        let place = *places.entry(address).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { address: address.to_owned(), errors: Vec::new(), around });
        }
        groups[place].errors.push((error, found));
    }
    groups
}

impl Group<'_> {
    fn printed(&self) -> impl Iterator<Item = &PrintedError> {
        self.errors.iter().map(|(error, _)| *error)
    }

    fn is_manifest(&self) -> bool {
        self.printed().any(is_about_manifest)
    }

    /// Whether a replay could print any of its errors.
    fn is_modelled(&self) -> bool {
        self.printed().any(|it| it.check.is_some() || it.is_panic() || it.type_error().is_some())
    }

    fn reported<'r>(&'r self, resource: &'r Diagnosis, errors: impl Iterator<Item = &'r PrintedError>) -> Reported<'r> {
        let errors = Vec::from_iter(errors);
        let named =
            errors.iter().filter_map(|it| it.address.as_deref()).chain([&*resource.address]).find_map(Address::parse);
        let address = named.or_else(|| self.around.only_resource());
        let is_manifest = self.is_manifest()
            && address
                .as_ref()
                .is_none_or(|it| it.type_name == "kubernetes_manifest" || errors.iter().all(|it| it.address.is_none()));
        Reported { errors, address, is_manifest, manifest: resource.manifest(), ..self.around.clone() }
    }

    /// From the words of its errors.
    fn findings(&self, resource: &Diagnosis) -> Vec<Finding> {
        let reported = self.reported(resource, self.printed());
        let mut findings = in_errors(&reported);
        known_issues::add_to_errors(&reported, &mut findings, false);
        findings
    }

    /// The replay fails as the pasted run did, so its findings hold, as firmly as what it stood on.
    fn confirm(&self, scenario: &Scenario, resource: &mut Diagnosis) {
        let is_same = self.errors.iter().any(|(_, found)| found.replay == Replay::Same);
        let inferred = |role| is_inferred(scenario, role);
        let has_inferred_schema = has_inferred_schema(scenario, resource);
        let suppositions = [
            (has_inferred_schema, "the schema"),
            (inferred(Role::Webhook), "the cluster's behaviour"),
            (inferred(Role::Before), "the earlier configuration"),
            (inferred(Role::Config), "the rest of the configuration"),
            (inferred(Role::ProviderSchema), "the provider's schema"),
            (inferred(Role::State), "the state"),
        ];
        let supposed = list(suppositions.iter().filter(|(holds, _)| *holds).map(|(_, what)| (*what).to_owned()));
        let mut findings = std::mem::take(&mut resource.findings);
        let reported = self.reported(resource, self.printed());
        let has_fix = findings.iter().any(|it| !it.fixes.is_empty());
        // A schema and a webhook that were made up to give the error prove no more than its words do.
        let is_circular = has_inferred_schema && inferred(Role::Webhook) && !has_fix;
        let from_words = if findings.is_empty() || is_circular { in_errors(&reported) } else { Vec::new() };
        let headline = from_words.first().filter(|_| is_circular).map(|first| first.headline("Apply fails"));
        if !from_words.is_empty() {
            findings.retain(|it| it.weight == Weight::Remark);
            findings.splice(0..0, from_words);
        }
        known_issues::add_to_errors(&reported, &mut findings, true);
        resource.findings = findings;
        resource.is_from_words = headline.is_some();
        resource.headline = headline.unwrap_or(std::mem::take(&mut resource.headline));
        let words = if is_same {
            "prints the pasted error word for word"
        } else {
            "fails at the same place as the pasted run, in other words"
        };
        if let Some(first) = resource.findings.first_mut() {
            first.evidence.push(format!("The replay {words}."));
        }
        self.add_what_is_left(resource);
        if supposed.is_empty() {
            return;
        }
        resource.notices.push(format!("The replay uses what was inferred from the error: {supposed}."));
        let caveat = format!(
            "It was re-run with {supposed} as inferred from the error, so another fault could lie behind this one."
        );
        for finding in &mut resource.findings {
            finding.certainty = finding.certainty.min(Certainty::Likely);
            finding.fixes.retain(|fix| !fix.diff.contains(PLACEHOLDER));
            for fix in finding.fixes.iter_mut().filter(|fix| fix.verified) {
                fix.caveat = Some(fix.caveat.take().map_or(caveat.clone(), |own| format!("{own} {caveat}")));
            }
        }
        if has_inferred_schema {
            resource.missing.insert(0, missing::crd(resource));
        } else if let Some(first) = resource.findings.first().filter(|_| resource.typed_run().is_some()) {
            resource.headline = first.headline("Apply fails");
            resource.missing.push(missing::plan());
        }
    }

    /// A fix fixes what the replay shows, so it is no promise while the resource has an error that the replay lacks.
    fn add_what_is_left(&self, resource: &mut Diagnosis) {
        let is_telling =
            |error: &PrintedError| error.address.is_some() && (error.check.is_some() || Symptom::of(error).is_some());
        let left: Vec<&PrintedError> = self
            .errors
            .iter()
            .filter(|(error, found)| is_telling(error) && !found.is_explained)
            .map(|it| it.0)
            .collect();
        if left.is_empty() {
            return;
        }
        for fix in resource.findings.iter_mut().flat_map(|finding| &mut finding.fixes).filter(|fix| fix.verified) {
            let caveat =
                format!("It fixes the replay, but the replay does not reproduce {} of the pasted errors.", left.len());
            (fix.verified, fix.caveat) = (false, Some(caveat));
        }
        let findings = in_errors(&self.reported(resource, left.into_iter()));
        resource.findings.extend(findings);
    }

    /// There is nothing to replay, so the error is all there is.
    fn stand_alone(&self, resource: &mut Diagnosis) {
        resource.outcome = if self.printed().any(is_at_apply) { Outcome::ApplyFailed } else { Outcome::PlanFailed };
        resource.printed.diagnostics = self.printed().filter(|error| !error.is_panic()).map(diagnostic).collect();
        resource.printed.panic = self.printed().find(|error| error.is_panic()).map(|error| error.message.clone());
        resource.findings = self.findings(resource);
        if self.printed().all(|error| error.severity == Severity::Warning) {
            resource.outcome = Outcome::Undetermined;
            resource.findings.iter_mut().for_each(|finding| finding.weight = Weight::Remark);
        }
        let opening = match (resource.outcome, &resource.printed.panic) {
            (Outcome::Undetermined, _) => "Terraform warns",
            (_, Some(panic)) if is_terraform_panic(panic) => "Terraform crashes",
            (_, Some(_)) => "The provider panics",
            (Outcome::ApplyFailed, _) => "Apply fails",
            _ if self
                .printed()
                .any(|it| it.check.is_some() || Symptom::of(it).is_some_and(Symptom::is_of_manifests)) =>
            {
                "Plan fails"
            }
            _ => "The run fails",
        };
        resource.headline = match resource.findings.first() {
            Some(finding) => finding.headline(opening),
            None if self.printed().all(|error| error.check.is_some() && error.message.is_empty()) => {
                format!("{opening}, but the error's own text is missing.")
            }
            None => {
                let words =
                    self.printed().next().map(|it| if it.summary.is_empty() { &it.message } else { &it.summary });
                format!(
                    "{opening} with {}, for a reason that Morphscope does not know.",
                    code(clipped(words.map_or("", |it| it), 100))
                )
            }
        };
        resource.notices.push("This is read from the pasted error. The run itself was not replayed.".to_owned());
        let missing = missing::for_errors(&self.reported(resource, self.printed()), resource);
        resource.missing.retain(|own| self.is_modelled() && !missing.iter().any(|it| it.role == own.role));
        resource.missing.extend(missing);
        resource.is_from_words = true;
    }

    /// The replay goes another way than the pasted run. That is an all-clear only if an edit is seen to make it so.
    fn contradict(&self, assembly: &Assembly, resource: &mut Diagnosis) {
        let mut findings = self.findings(resource);
        let pasted =
            self.printed().next().map(|error| if error.message.is_empty() { &error.summary } else { &error.message });
        let pasted = code(clipped(pasted.map_or("", String::as_str), 80));
        let is_clean = resource.outcome == Outcome::Applied;
        let ours = if is_clean { "applies" } else { "fails in another way" };
        let unseen = "a webhook, the state before an update, or a value that had to be assumed";
        let (notice, replay) = match (&assembly.reproduced_on, assembly.configuration) {
            (Some(release), _) => (
                format!("The replay prints the pasted error on provider {release}, and not on the chosen release."),
                "on the chosen release the replay",
            ),
            (None, Configuration::AsReported) => (
                format!("The replay {ours}, so the real run had something that was not pasted: {unseen}."),
                "the replay",
            ),
            (None, Configuration::ChangedSinceReproduced) => (
                format!("The configuration that was pasted with the error fails as reported. The changed one {ours}."),
                "the replay",
            ),
            (None, _) => (
                format!(
                    "The replay {ours}, and does not print the pasted {pasted}. Either the configuration has been \
                     changed since, or the real run had something that was not pasted: {unseen}."
                ),
                "the replay",
            ),
        };
        resource.notices.push(notice);
        if has_inferred_schema(&assembly.scenario, resource) {
            resource.missing.insert(0, missing::crd(resource));
            resource.findings.iter_mut().for_each(|it| it.certainty = it.certainty.min(Certainty::Likely));
        }
        // The pasted failure has been seen in another replay, so this one speaks for itself.
        let is_fixed = is_clean && assembly.configuration == Configuration::ChangedSinceReproduced;
        if is_fixed || !is_clean && assembly.reproduced_on.is_some() {
            return;
        }
        if !is_clean && assembly.configuration != Configuration::AsReported {
            // The text that failed is out of sight, and this one has a failure of its own.
            findings
                .iter_mut()
                .for_each(|finding| (finding.certainty, finding.weight) = (Certainty::Possible, Weight::Remark));
            return resource.findings.extend(findings);
        }
        if is_clean {
            resource.outcome = Outcome::Undetermined;
        }
        resource.headline = match findings.first() {
            Some(first) if assembly.configuration == Configuration::AsReported => {
                first.headline(if self.printed().any(is_at_apply) { "Apply fails" } else { "Plan fails" })
            }
            Some(first) => format!("The pasted run fails: {}. {} {ours}.", first.title, capital(replay)),
            None => format!("The pasted run fails with {pasted}, and {replay} {ours}."),
        };
        // A fix that fixes another failure is no answer to this one.
        resource.findings.iter_mut().flat_map(|it| &mut it.fixes).for_each(|fix| fix.verified = false);
        findings.retain(|ours| !resource.findings.iter().any(|it| it.cause == ours.cause && it.path == ours.path));
        resource.findings.splice(0..0, findings);
        resource.cause_step = None;
        let missing = missing::for_errors(&self.reported(resource, self.printed()), resource);
        // A request that met a conflict has left no object to give as its response.
        resource.missing.retain(|own| own.role != Role::Response || missing.iter().all(|it| it.role != Role::Live));
        resource
            .missing
            .extend(missing.into_iter().filter(|it| matches!(it.role, Role::Live | Role::State | Role::Error)));
    }
}

fn is_at_apply(error: &PrintedError) -> bool {
    matches!(error.check, Some(Check::Apply | Check::FinalPlan))
        || matches!(Symptom::of(error), Some(Symptom::AtApply(..)))
}

fn is_inferred(scenario: &Scenario, role: Role) -> bool {
    scenario.inputs.iter().any(|it| it.role == role && it.provenance == Provenance::Inferred && !it.text.is_empty())
}

fn has_inferred_schema(scenario: &Scenario, resource: &Diagnosis) -> bool {
    let is_custom = resource.kind().is_some_and(|kind| !morphscope_schema::built_in_kinds().any(|name| *name == kind));
    is_custom && is_inferred(scenario, Role::Schema)
}

/// A pasted error as Terraform prints it today.
fn diagnostic(error: &PrintedError) -> Diagnostic {
    let subject = error
        .address
        .as_deref()
        .zip(error.provider.as_deref())
        .map(|(address, provider)| Subject { address, provider });
    let is_about_a_value = !matches!(error.parsed, ParsedMessage::ActionChanged { .. });
    let path = error.path.as_deref().unwrap_or_default();
    let detail = match error.check.zip(subject) {
        Some((check, subject)) if check.summary() == error.summary && is_about_a_value => {
            return check.diagnostic(subject, path, &error.message);
        }
        _ if path.is_empty() => error.message.clone(),
        _ => format!("{path}: {}", error.message),
    };
    let (summary, detail) =
        if error.summary.is_empty() { (detail, String::new()) } else { (error.summary.clone(), detail) };
    Diagnostic { severity: error.severity, summary, detail }
}
