//! A run, with the questions that causes ask of it.

mod computed;
pub mod leaf;
pub mod literals;
mod managers;
mod nulls;
pub mod shape;
pub mod token;
pub mod unknowns;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use morphscope_cluster::{Change, Rule};
use morphscope_cty::{Data, Path, Type, Value};
use morphscope_provider::Arguments;
use morphscope_provider::release::Change as Release;
use morphscope_replay::{Cache, Evidence, Resource, Run};
use morphscope_report::{ChosenRelease, Provenance, Role, Scenario};
use morphscope_terraform::Action;
use morphscope_trace::words::{clipped, code, place};
use morphscope_trace::{Effect, Event};
use serde_json::Value as Json;

use crate::case::shape::{is_under, json_at, looks_generated, member_type};
use crate::remedy::Remedy;

/// Built-in kinds, and the provider's typed resource for each.
const TYPED_RESOURCES: [(&str, &str); 11] = [
    ("ConfigMap", "kubernetes_config_map_v1"),
    ("CronJob", "kubernetes_cron_job_v1"),
    ("DaemonSet", "kubernetes_daemon_set_v1"),
    ("Deployment", "kubernetes_deployment_v1"),
    ("Job", "kubernetes_job_v1"),
    ("PersistentVolumeClaim", "kubernetes_persistent_volume_claim_v1"),
    ("Pod", "kubernetes_pod_v1"),
    ("Secret", "kubernetes_secret_v1"),
    ("Service", "kubernetes_service_v1"),
    ("ServiceAccount", "kubernetes_service_account_v1"),
    ("StatefulSet", "kubernetes_stateful_set_v1"),
];

pub struct Case<'a> {
    pub cache: &'a Cache,
    pub scenario: &'a Scenario,
    pub evidence: &'a Evidence,
    pub resource: &'a Resource,
    pub run: &'a Run,
    steps: OnceCell<HashMap<Path, Vec<usize>>>,
    warnings: OnceCell<HashMap<Rule, Vec<(usize, &'a Event)>>>,
    changes: OnceCell<BTreeMap<Path, &'a Change>>,
}

/// A value of the manifest, with the schema's type for it. That is `None` for an attribute that the schema lacks.
pub struct Place<'a> {
    pub path: Path,
    pub value: &'a Value,
    pub wanted: Option<&'a Type>,
}

impl<'a> Case<'a> {
    pub fn new(
        cache: &'a Cache,
        scenario: &'a Scenario,
        evidence: &'a Evidence,
        resource: &'a Resource,
        run: &'a Run,
    ) -> Case<'a> {
        Case {
            cache,
            scenario,
            evidence,
            resource,
            run,
            steps: OnceCell::new(),
            warnings: OnceCell::new(),
            changes: OnceCell::new(),
        }
    }

    /// The arguments in the last phase that the run reached, as the provider got them.
    pub fn arguments(&self) -> Option<&'a Arguments> {
        let (plan, written) = match self.run.reached_apply {
            true => (&self.run.final_plan, &self.resource.at_apply),
            false => (&self.run.plan, &self.resource.at_plan),
        };
        plan.as_ref().map(|plan| &plan.arguments).or(written.as_ref().ok())
    }

    pub fn written(&self, path: &Path) -> Option<&'a Value> {
        self.arguments()?.manifest.at(path)
    }

    /// Whether the value at a path, or one that holds it, is unknown while planning.
    pub fn unknown_at(&self, path: &Path) -> Option<Path> {
        let manifest = self.resource.manifest()?;
        path.prefixes().find(|prefix| manifest.at(prefix).is_some_and(|value| !value.is_known()))
    }

    pub fn sent(&self, path: &Path) -> Option<&'a Json> {
        json_at(self.run.request.as_ref()?, path)
    }

    pub fn stored(&self, path: &Path) -> Option<&'a Json> {
        json_at(&self.run.answer.as_ref()?.response, path)
    }

    pub fn wanted(&self, path: &Path) -> Option<&'a Type> {
        let target = self.run.target.as_ref()?;
        if !target.is_structured() {
            return Some(&Type::Dynamic);
        }
        path.steps().iter().try_fold(target.ty.as_ref().ok()?, member_type)
    }

    /// The outermost free-form field at or above a path. It is the root for a kind without a schema.
    pub fn free_form(&self, path: &Path) -> Option<Path> {
        path.ancestors().rev().find(|prefix| self.wanted(prefix).is_some_and(Type::is_dynamic))
    }

    /// Every value that the provider compares with the schema, parents first.
    pub fn places(&self) -> Vec<Place<'a>> {
        let mut found = Vec::new();
        let Some((arguments, _)) = self.arguments().zip(self.wanted(&Path::root())) else { return found };
        arguments.manifest.walk(&Path::root(), &mut |path, value| {
            let wanted = self.wanted(path);
            found.push(Place { path: path.clone(), value, wanted });
            wanted.is_some_and(|ty| ty.is_mapping() == value.ty().is_mapping() && (ty.is_mapping() || ty.is_sequence()))
        });
        found
    }

    /// The index of the first event at a path that has one of these rules.
    pub fn step(&self, path: &Path, rules: &[Rule]) -> Option<usize> {
        self.steps_at(path).iter().copied().find(|&step| rules.contains(&self.run.events[step].applied))
    }

    pub fn steps_at(&self, path: &Path) -> &[usize] {
        let steps = self.steps.get_or_init(|| {
            let mut steps = HashMap::<Path, Vec<usize>>::new();
            self.run
                .events
                .iter()
                .enumerate()
                .for_each(|(step, event)| steps.entry(event.path.loose()).or_default().push(step));
            steps
        });
        steps.get(&path.loose()).map_or(&[], Vec::as_slice)
    }

    /// The warnings and failures of one rule, with their indices.
    pub fn events(&self, rule: Rule) -> impl Iterator<Item = (usize, &'a Event)> {
        let warnings = self.warnings.get_or_init(|| {
            let mut warnings = HashMap::<Rule, Vec<(usize, &Event)>>::new();
            for (step, event) in self.run.events.iter().enumerate().filter(|(_, event)| event.effect >= Effect::Warning)
            {
                warnings.entry(event.applied).or_default().push((step, event));
            }
            warnings
        });
        warnings.get(&rule).into_iter().flatten().copied()
    }

    fn changes(&self) -> &BTreeMap<Path, &'a Change> {
        let changes = self.run.answer.iter().flat_map(|answer| &answer.changes);
        self.changes.get_or_init(|| changes.map(|change| (change.path.loose(), change)).collect())
    }

    /// What the cluster did at a path, or to a value that holds it.
    pub fn change_at(&self, path: &Path) -> Option<&'a Change> {
        path.loose().prefixes().rev().find_map(|prefix| self.changes().get(&prefix).copied())
    }

    /// What the cluster did at a path or below it.
    pub fn changes_under(&self, path: &Path) -> Vec<&'a Change> {
        let path = path.loose();
        self.changes()
            .range(&path..)
            .take_while(|(below, _)| below.starts_with(&path))
            .map(|(_, change)| *change)
            .collect()
    }

    /// Whether the cluster would store the same value again, so that it can be written into the manifest.
    pub fn is_repeatable(&self, change: &Change) -> bool {
        let is_inferred = || {
            self.scenario.inputs.iter().any(|input| {
                matches!(input.role, Role::Webhook | Role::Live) && input.provenance == Provenance::Inferred
            })
        };
        match &change.after {
            _ if change.has_placeholder() || change.rule == Rule::AnnotationAdded => false,
            Some(after) if change.rule != Rule::ValueCanonical && looks_generated(after) => false,
            // An error can prove that something was added without showing its value.
            _ => {
                !(matches!(change.rule, Rule::WebhookPatch | Rule::KeptFromLive)
                    && change.before.is_none()
                    && is_inferred())
            }
        }
    }

    /// Writes at a path what the cluster stores there, unless that is a secret or would differ the next time.
    pub fn write_stored(&self, path: &Path) -> Option<Remedy> {
        let changes: Vec<&Change> = self.change_at(path).into_iter().chain(self.changes_under(path)).collect();
        let is_safe = changes.iter().all(|change| self.is_repeatable(change)) && !self.is_secret(path);
        let value = Value::from_json(self.stored(path).filter(|_| is_safe)?);
        let title = format!("write {} as the cluster stores it: {}", place(path), self.show(path, &value));
        Some(Remedy::write(path, value, title))
    }

    pub fn kind(&self) -> &'a str {
        self.run.target.as_ref().map_or("", |target| &target.kind.name.kind)
    }

    pub fn is_built_in(&self, kind: &str) -> bool {
        self.kind() == kind && self.run.target.as_ref().is_some_and(|target| !target.kind.custom)
    }

    /// For a finding that another release of Kubernetes would not have, where nobody has said which one runs.
    pub fn kubernetes_advice(&self) -> Option<String> {
        let ChosenRelease { version, provenance, .. } = &self.evidence.kubernetes;
        (*provenance == Provenance::Assumed).then(|| {
            format!(
                "Kubernetes {version} is assumed. If `kubectl version` shows another for your server, choose that one."
            )
        })
    }

    pub fn is_update(&self) -> bool {
        self.run.plan.as_ref().map_or(self.run.prior.is_some(), |plan| plan.action == Action::Update)
    }

    pub fn has(&self, change: Release) -> bool {
        self.evidence.version >= change.since()
    }

    pub fn typed_resource(&self) -> Option<String> {
        let (_, resource) = TYPED_RESOURCES.iter().find(|(kind, _)| self.is_built_in(kind))?;
        Some(format!("The typed resource `{resource}` does not have this problem."))
    }

    pub fn is_secret(&self, path: &Path) -> bool {
        let is_marked = |prefix: Path| self.written(&prefix).is_some_and(Value::is_sensitive);
        self.kind() == "Secret" && (is_under(path, &["data"]) || is_under(path, &["stringData"]))
            || path.ancestors().rev().any(is_marked)
            || self.written(path).is_some_and(Value::contains_sensitive)
    }

    /// A value for a sentence. It is shown whole or not at all, since redaction cannot recognise half a secret.
    pub fn show(&self, path: &Path, value: &Value) -> String {
        const LONGEST: usize = 60;
        let text = clipped(value, LONGEST);
        match value.data() {
            Data::Unknown => "unknown".to_owned(),
            Data::Null => "null".to_owned(),
            _ if self.is_secret(path) => "a secret value".to_owned(),
            _ if text.chars().count() <= LONGEST => code(text),
            Data::Seq(_) => "a list".to_owned(),
            Data::Map(_) => "an object".to_owned(),
            _ => format!("a long {}", value.ty().kind()),
        }
    }

    pub fn show_json(&self, path: &Path, json: Option<&Json>) -> String {
        json.map_or("nothing".to_owned(), |json| self.show(path, &Value::from_json(json)))
    }
}
