//! Cluster: the API server's answer, pasted or simulated.

use morphscope_cluster::{Apply, Change, Conflict, DEFAULT_MANAGER, Facts, MissingFacts, Owners, RuleCheck};
use morphscope_cty::{Path, Value};
use morphscope_provider::{Arguments, Settings, Target, source_span, without_server_fields};
use morphscope_report::{Provenance, Role};
use morphscope_schema::is_refusal;
use morphscope_trace::{Effect, Event, Rule, Stage};
use serde_json::Value as Json;

use super::{Doubt, Ending, Prior, Replay, Step};
use crate::evidence::{Evidence, Resource};

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The stored object, or a `Status`.
    pub response: Json,
    pub provenance: Provenance,
    pub changes: Vec<Change>,
    pub checks: Vec<RuleCheck>,
    /// The reason of a refusal. Beside a stored object, the fields that were taken by force.
    pub conflicts: Vec<Conflict>,
    pub owners: Owners,
}

pub(super) struct Server<'a> {
    evidence: &'a Evidence,
    resource: &'a Resource,
    facts: &'a Facts,
    settings: Settings,
}

impl Server<'_> {
    fn apply<'b>(&'b self, target: &'b Target, request: &'b Json, prior: Option<&'b Prior>) -> Apply<'b> {
        // An import can give a resource another object than the one that its manifest names.
        let prior = prior.filter(|prior| !prior.stored.is_imported() || is_same_object(&prior.live, request));
        Apply {
            live: prior.map(|prior| &prior.live),
            previous: prior.map(|prior| &prior.sent).filter(|sent| !sent.is_null()),
            previous_manager: prior.map_or(DEFAULT_MANAGER, Prior::manager),
            manager: self.settings.manager().unwrap_or(DEFAULT_MANAGER),
            force: self.settings.forces(),
            webhook: self.evidence.webhook.as_ref(),
            behaviours: &self.evidence.webhook_behaviours,
            operator: self.resource.operator_webhook,
            ..Apply::new(&target.kind, &self.evidence.schemas, request)
        }
    }

    /// The error is the server's message.
    pub fn dry_run(&self, target: &Target, request: &Json, prior: Option<&Prior>) -> Result<(), String> {
        // A cluster that answered the apply has passed its dry run.
        if self.resource.response.is_some() {
            return Ok(());
        }
        match morphscope_cluster::simulate(&Apply { dry_run: true, ..self.apply(target, request, prior) }, self.facts) {
            Ok(answer) if answer.is_refusal() => {
                Err(answer.response["message"].as_str().unwrap_or_default().to_owned())
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Replay<'a> {
    pub(super) fn server(&self, arguments: &Arguments) -> Server<'a> {
        Server {
            evidence: self.evidence,
            resource: self.resource,
            facts: &self.cache.facts,
            settings: arguments.settings.clone(),
        }
    }

    pub(super) fn ask_server(
        &mut self,
        target: &Target,
        arguments: &Arguments,
        request: &Json,
        prior: Option<&Prior>,
    ) -> Step<Answer> {
        self.require_read(&[Role::Response, Role::Webhook])?;
        let server = self.server(arguments);
        let apply = server.apply(target, request, prior);
        let pasted = self.resource.response.as_ref();
        let modelled = match pasted {
            Some(response) => morphscope_cluster::explain(&apply, &response.json, server.facts),
            None => morphscope_cluster::simulate(&apply, server.facts),
        };
        let provenance = pasted.map_or(Provenance::Simulated, |response| response.provenance);
        let answer = match (modelled, pasted) {
            (Ok(answer), _) => answer,
            (Err(MissingFacts { part }), pasted) => {
                self.run.needs.push(part.to_string());
                let response = pasted.ok_or(Ending::Undecided(Doubt::NoFacts))?;
                return Ok(Answer { response: response.json.clone(), provenance, ..Answer::default() });
            }
        };
        if self.trace.is_on() {
            self.trace.emit(|| answered(request, &answer.response, provenance));
            self.trace.extend(answer.events().into_iter().map(|event| {
                let schema = event.schema.or_else(|| target.span_at(&event.path));
                let source = source_span(&arguments.manifest, &event.path);
                event.source(source).schema(schema)
            }));
        }
        self.run.notices.extend(answer.notices);
        let morphscope_cluster::Answer { response, changes, checks, conflicts, owners, .. } = answer;
        Ok(Answer { response, provenance, changes, checks, conflicts, owners })
    }
}

pub(super) fn is_same_object(one: &Json, other: &Json) -> bool {
    ["/kind", "/metadata/name", "/metadata/namespace"].iter().all(|place| one.pointer(place) == other.pointer(place))
}

fn answered(request: &Json, response: &Json, provenance: Provenance) -> Event {
    let sentence = match provenance {
        Provenance::Simulated => "No response was given, so the API server's answer is simulated.",
        Provenance::Inferred => "The API server's answer is inferred from the error.",
        _ => "The API server's answer is the one that was given.",
    };
    let shown = if is_refusal(response) { response.clone() } else { without_server_fields(response) };
    let event = Event::new(Stage::Cluster, Rule::Answered, Path::root(), sentence).effect(Effect::Kept);
    event.before(Value::from_json(request)).after(Value::from_json(&shown))
}
