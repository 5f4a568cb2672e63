//! What the cluster said: responses, and the live objects before an update.

use morphscope_cty::{Path, Step, Value, convert};
use morphscope_report::{InputProblem, Provenance, Role};
use morphscope_schema::is_refusal;
use morphscope_syntax::{Node, Problem};
use serde_json::Value as Json;

use super::Resource;
use super::matching::{Identity, Index};
use super::read::Reader;

/// An object that was given as the cluster's.
#[derive(Clone, Debug)]
pub struct Given {
    pub json: Json,
    pub node: Node,
    pub provenance: Provenance,
}

pub(super) struct Objects(Index<Given>);

impl Objects {
    pub fn read(reader: &mut Reader<'_>, role: Role) -> Objects {
        let (scenario, mut objects) = (reader.scenario, Vec::new());
        for source in scenario.sources(role) {
            let provenance = scenario.input(source.id).map(|input| input.provenance).unwrap_or_default();
            let documents = reader.documents(&source);
            for node in documents.iter().flat_map(Node::objects) {
                objects.extend(
                    reader
                        .ok(object(node))
                        .map(|(identity, json)| (None, identity, Given { json, node: node.clone(), provenance })),
                );
            }
        }
        Objects(Index::new(objects))
    }

    pub fn find(&self, identity: &Identity, is_alone: bool) -> Option<&Given> {
        self.0.find("", identity, is_alone)
    }
}

fn object(node: &Node) -> Result<(Identity, Json), Problem> {
    let json = node.to_json();
    let text = |keys: &[&str]| node.at(keys)?.as_str().map(str::to_owned);
    if is_refusal(&json) {
        // A refusal names the kind in `details`, except that some give its plural there.
        let name = text(&["details", "name"]).filter(|name| !name.is_empty());
        let kind = text(&["details", "kind"]).filter(|kind| name.is_some() && kind.starts_with(char::is_uppercase));
        return Ok((Identity { kind, name, namespace: None }, json));
    }
    if text(&["kind"]).is_none() || !json["metadata"].is_object() {
        let problem = Problem::new(node.span, "This is not a Kubernetes object: it needs a `kind` and `metadata`.");
        return Err(problem.with_hint(
            "Give what `kubectl get … -o yaml --show-managed-fields` prints, or the `Status` of a refusal.",
        ));
    }
    Ok((Identity::read(text), json))
}

/// `are_all` says that no resource was left out by a choice.
pub(super) fn join(reader: &mut Reader<'_>, responses: &Objects, are_all: bool, resources: &mut [Resource]) {
    let live = Objects::read(reader, Role::Live);
    let is_alone = resources.len() == 1;
    for resource in resources.iter_mut() {
        let identity = Identity::of_resource(resource);
        let found = match resource.former_identity() {
            Some(former) => live.find(&former, false).or_else(|| live.find(&identity, is_alone)),
            None => live.find(&identity, is_alone).filter(|it| can_answer(it, resource)),
        };
        resource.live = found.map(|live| live.json.clone());
        resource.response = responses.find(&identity, is_alone).filter(|it| can_answer(it, resource)).cloned();
        learn_values(resource);
    }
    let is_used = [
        resources.iter().any(|resource| resource.response.is_some()),
        resources.iter().any(|resource| resource.live.is_some()),
    ];
    for (objects, _) in [responses, &live].into_iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        let Some((identity, given)) = objects.0.first().filter(|_| !resources.is_empty()) else { continue };
        let left_out =
            Problem::new(given.node.span, format!("This object, {identity}, is left out: no manifest makes it."));
        let left_out = InputProblem::in_text(left_out, reader.scenario);
        if are_all { reader.unchecked.push(left_out) } else { reader.notices.push(left_out.to_string()) }
    }
}

/// No API server renames an object, or moves it to another namespace.
fn can_answer(response: &Given, resource: &Resource) -> bool {
    let differs = |key: &str| {
        let manifest = resource.manifest()?;
        let path = Path::attrs(["metadata", key]);
        let is_given = resource.lifecycle.ignored.is_empty()
            && path.ancestors().all(|it| manifest.at(&it).is_some_and(|value| value.made_up().is_none()));
        Some(
            is_given
                && manifest.at(&path)?.as_str().filter(|it| !it.is_empty())?
                    != response.json["metadata"][key].as_str()?,
        )
    };
    !["name", "namespace"].into_iter().any(|key| differs(key) == Some(true))
}

/// Where a value at apply had to be made up, a response shows what it really was.
fn learn_values(resource: &mut Resource) {
    let Resource {
        at_plan: Ok(planned),
        at_apply: Ok(applied),
        response: Some(Given { json: response, .. }),
        is_invented: true,
        ..
    } = resource
    else {
        return;
    };
    if !is_refusal(response) {
        applied.manifest = learnt(&planned.manifest, &applied.manifest, &Value::from_json(response));
    }
}

fn learnt(planned: &Value, made_up: &Value, seen: &Value) -> Value {
    if !planned.is_known() {
        return convert(seen, planned.ty())
            .map_or_else(|_| made_up.clone(), |value| value.with_origin(made_up.origin()));
    }
    let mut names = made_up.as_map().into_iter().flat_map(|members| members.keys().cloned());
    let mut indices = 0..;
    made_up.map_members(|member| {
        let step = names.next().map_or_else(|| Step::Index(indices.next().unwrap_or_default()), Step::Attr);
        let Some(planned) = planned.step(&step).filter(|planned| !planned.is_wholly_known()) else {
            return member.clone();
        };
        match seen.step(&step) {
            Some(seen) => learnt(planned, member, seen),
            // An unknown that the response lacks is no proof of a failure: it may have turned out null.
            None if !planned.is_known() && step.name().is_some() => Value::null(planned.ty().clone()),
            None => member.clone(),
        }
    })
}
