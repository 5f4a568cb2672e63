//! Looking a kind up, and telling what the cluster lacks from what we merely do not know.

use std::ops::RangeInclusive;

use morphscope_cty::Value;
use morphscope_provider::{Arguments, Failure, Fault, NoKind, Target, kind_name};
use morphscope_report::Provenance;
use morphscope_schema::{KindName, Kubernetes, Origin};
use morphscope_trace::Rule;
use morphscope_trace::words::{code, list};

use super::{Doubt, Ending, Replay, Step};

impl Replay<'_> {
    /// The kind of the resource itself. Without its schema, what comes before the look-up can still fail.
    pub(super) fn own_target(&mut self, arguments: &Arguments) -> Step<Result<Target, NoKind>> {
        let target = self.target(&arguments.manifest);
        if let Err(Ending::Undecided(Doubt::NoSchema(name))) = target.as_ref().map_err(|ending| &**ending) {
            let others = list(self.evidence.schemas.copied_versions(name).iter().map(code));
            self.run.notices.extend((!others.is_empty()).then(|| {
                let (kind, version) = (code(&name.kind), code(name.version()));
                format!("The catalogue has {kind} in {others}, and not in {version}. Your cluster's CRD may serve it.")
            }));
            let reply = self.provider(arguments).check_computed_fields(&mut self.trace);
            self.accept(reply)?;
        }
        target
    }

    /// Looks an object's kind up. The inner error is the provider's to report, when it plans.
    pub(super) fn target(&self, object: &Value) -> Step<Result<Target, NoKind>> {
        let name = match kind_name(object) {
            Ok(name) => name,
            Err(no_kind) => return Ok(Err(*no_kind)),
        };
        let schemas = &self.evidence.schemas;
        let found = schemas.find(&name.api_version, &name.kind);
        if let Some(kind) = found.map_err(|problem| Ending::Undecided(Doubt::BadSchema(problem)))? {
            return Ok(Ok(Target::new(kind, schemas, self.behaviour, &self.cache.types)));
        }
        let has_other_version = !schemas.served_versions(&name.api_version, &name.kind).is_empty();
        // No CRD can have a group without a dot.
        let is_built_in = Kubernetes::serving(&name).is_some() || !name.group().contains('.');
        if !self.evidence.no_crd_installed && self.may_be_served(&name, is_built_in) {
            Err(Ending::Undecided(Doubt::UnrecordedKind(name)).into())
        } else if has_other_version {
            Ok(Err(NoKind::version_not_served(name)))
        } else if self.evidence.no_crd_installed || is_built_in {
            Ok(Err(NoKind::not_installed(name)))
        } else {
            Err(Ending::Undecided(Doubt::NoSchema(name)).into())
        }
    }

    fn may_be_served(&self, name: &KindName, is_built_in: bool) -> bool {
        let is_built_in = is_built_in || morphscope_schema::built_in_kinds().any(|it| it.is_version_of(name));
        let is_seen =
            self.resource.real_objects().any(|it| it["apiVersion"] == *name.api_version && it["kind"] == *name.kind);
        is_built_in && (is_seen || self.evidence.schemas.kubernetes.is_unheard_of())
            || Kubernetes::maybe_serving(name).is_some_and(|releases| self.may_be_one_of(releases))
    }

    /// A cluster whose release nobody has stated may also be newer than the assumed one.
    fn may_be_one_of(&self, releases: RangeInclusive<Kubernetes>) -> bool {
        let release = self.evidence.schemas.kubernetes;
        releases.contains(&release)
            || self.evidence.kubernetes.provenance == Provenance::Assumed && release < *releases.start()
    }

    /// A feature that is off in the newest recorded release may be on in a later one.
    pub(super) fn doubt_newer_feature(&mut self) {
        let answer = self.run.answer.as_ref().filter(|answer| answer.provenance == Provenance::Simulated);
        let changes = answer.iter().flat_map(|answer| &answer.changes);
        let mut discarded = changes.filter(|change| change.rule == Rule::Discarded && change.before.is_some());
        // A Service also discards what its type has no use for, on every release.
        let is_service = self.run.target.as_ref().is_some_and(|target| target.kind.name.kind == "Service");
        if self.evidence.schemas.kubernetes > Kubernetes::default()
            && !is_service
            && let Some(change) = discarded.next()
        {
            self.withdraw(Doubt::FeatureMayBeOn(change.path.clone()));
        }
    }

    /// A field that the recorded releases lack is no mistake if the cluster may be newer, or was seen to hold it.
    pub(super) fn doubt_newer_field(&mut self) {
        let Ending::Provider(Failure { fault: Fault::Undeclared, path, .. }) = &self.run.ending else { return };
        let Some(target) = self.run.target.as_ref().filter(|target| target.kind.origin == Origin::BuiltIn) else {
            return;
        };
        let definition = path.parent().and_then(|parent| target.schema_at(&parent)?.definition.clone());
        let added = definition
            .zip(path.last().and_then(|step| step.name()))
            .and_then(|(of, field)| Kubernetes::adding(&of, field));
        let release = self.evidence.schemas.kubernetes;
        let is_seen = self.resource.real_objects().any(|object| object.pointer(&path.to_json_pointer()).is_some());
        if is_seen
            || release.is_unheard_of()
            || added.is_some_and(|added| self.may_be_one_of(added..=added.max(release)))
        {
            self.withdraw(Doubt::UnrecordedField(path.clone(), added));
        }
    }
}
