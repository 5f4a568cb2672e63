//! Derives the cluster model's facts about every field of every built-in kind from a real server.
//!
//! Each place where a struct stands is surveyed on its own. A definition then gets the facts that most of its
//! places show, and the places that differ are listed as exceptions. A kind that the newest release no
//! longer serves is surveyed on the last that does, and has no say in the facts of a definition that still exists.

mod decode;
mod place;
mod survey;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::Result;
use serde_json::{Value, json};

use self::decode::Decoder;
pub(crate) use self::place::{Place, sample, zero};
use self::survey::{Facts, Survey};
use crate::api::{Api, Kind};
use crate::server::{ApiServer, OLDER_KUBERNETES};
use crate::specimens::{self, SPARE_NAMESPACE, Specimen};

const FOLDER: &str = "crates/cluster/data";

/// A definition and one of its fields.
type Field = (String, String);
/// For each field, its facts at each place.
type Sightings = BTreeMap<Field, Vec<(String, Facts)>>;

pub fn write(kubernetes: &str) -> Result<()> {
    let server = ApiServer::start(kubernetes)?;
    server.ensure_namespace(SPARE_NAMESPACE)?;
    let api = Api::discover(&server)?;
    let specimens = specimens::load(&api)?;
    let mut decoder = Decoder::new(&server)?;
    let discarded = discarded_fields(&server, &api, &specimens, &mut decoder)?;
    let mut removed = survey_removed_kinds(&api)?;
    let groups: BTreeSet<&str> = api.kinds.iter().map(Kind::group).collect();
    let names: String = groups.iter().map(|group| format!("    {group:?},\n")).collect();
    fs::write(crate::checkout().join(FOLDER).join("parts.in"), format!("parts! {{\n{names}}}\n"))?;
    for group in groups {
        let (stored, unstored): (Vec<_>, Vec<_>) =
            api.kinds.iter().filter(|kind| kind.group() == group).partition(|kind| kind.patchable);
        let mut sightings = Sightings::new();
        for kind in stored {
            survey_kind(&api, kind, &specimens, &mut decoder, &mut sightings)?;
        }
        for (_, places) in sightings.iter_mut().filter(|(field, _)| discarded.contains(field)) {
            places.iter_mut().for_each(|(_, facts)| drop(facts.insert("discarded".into(), true.into())));
        }
        let file = format!("{FOLDER}/{group}.json");
        fs::write(
            crate::checkout().join(&file),
            render(kubernetes, &unstored, &sightings, &removed.remove(group).unwrap_or_default()),
        )?;
        println!("{file}: {} fields", sightings.len());
    }
    Ok(())
}

/// By API group.
fn survey_removed_kinds(newest: &Api) -> Result<BTreeMap<String, Sightings>> {
    let mut known: BTreeSet<String> = newest.kinds.iter().map(|kind| kind.definition.clone()).collect();
    let mut groups = BTreeMap::<String, Sightings>::new();
    for release in OLDER_KUBERNETES {
        let server = ApiServer::start(release)?;
        let (api, mut decoder) = (Api::discover(&server)?, Decoder::new(&server)?);
        let specimens = specimens::load(&api)?;
        for kind in api.kinds.iter().filter(|kind| kind.patchable && known.insert(kind.definition.clone())) {
            survey_kind(&api, kind, &specimens, &mut decoder, groups.entry(kind.group().to_owned()).or_default())?;
        }
    }
    Ok(groups)
}

fn survey_kind(
    api: &Api,
    kind: &Kind,
    specimens: &[Specimen],
    decoder: &mut Decoder,
    seen: &mut Sightings,
) -> Result<()> {
    for place in &Place::all(api, kind) {
        let hosts = specimens.iter().filter(|it| it.kind.definition == kind.definition).map(|it| &it.object);
        let hosts = hosts.filter(|object| object.pointer(&place.pointer()).is_some());
        for host in [None].into_iter().chain(hosts.map(Some)) {
            let Some(fields) = (Survey { api, kind, place, host, decoder }).run()? else { continue };
            let at = format!("{}/{}{}", kind.api_version, kind.name, place.pattern());
            for (name, facts) in fields {
                seen.entry((place.definition.to_owned(), name)).or_default().push((at.clone(), facts));
            }
            break;
        }
    }
    Ok(())
}

/// The fields that the server decodes and then never stores, most of them because a feature gate is off.
///
/// That happens after the audit log's view, so only an accepted request shows it.
fn discarded_fields(
    server: &ApiServer,
    api: &Api,
    specimens: &[Specimen],
    decoder: &mut Decoder,
) -> Result<BTreeSet<Field>> {
    let mut always_lost: BTreeMap<Field, bool> = BTreeMap::new();
    for specimen in specimens {
        for place in Place::all(api, specimen.kind) {
            for pointer in place.instances(&specimen.object) {
                for (name, schema) in place.fields(api) {
                    let lost = always_lost.entry((place.definition.to_owned(), name.to_owned())).or_insert(true);
                    let mut object = specimen.object.clone();
                    let Some(Value::Object(fields)) = object.pointer_mut(&pointer).filter(|_| *lost) else { continue };
                    fields.entry(name).or_insert_with(|| sample(schema));
                    let field = format!("{pointer}/{name}");
                    let reply = server.call("POST", &format!("{}?dryRun=All", specimen.collection()), &object)?;
                    *lost = reply.is_success()
                        && reply.json().pointer(&field).is_none()
                        && decoder.decode(specimen.kind, object)?.object.pointer(&field).is_some();
                }
            }
        }
    }
    Ok(always_lost.into_iter().filter_map(|(field, lost)| lost.then_some(field)).collect())
}

/// JSON with one field to a line, so that a new Kubernetes release gives a readable diff.
fn render(kubernetes: &str, unstored: &[&Kind], sightings: &Sightings, removed: &Sightings) -> String {
    let mut definitions: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut exceptions: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let only_removed = removed.iter().filter(|(field, _)| !sightings.contains_key(field));
    for (field @ (definition, name), places) in sightings.iter().chain(only_removed) {
        let votes = |facts: &&Facts| places.iter().filter(|(_, other)| other == *facts).count();
        let Some(usual) = places.iter().map(|(_, facts)| facts).max_by_key(votes) else { continue };
        let line = |facts: &Facts| format!("    {}: {}", json!(name), json!(facts));
        if !usual.is_empty() {
            definitions.entry(definition).or_default().push(line(usual));
        }
        let earlier = removed.get(field).filter(|_| sightings.contains_key(field)).into_iter().flatten();
        for (place, facts) in places.iter().chain(earlier).filter(|(_, facts)| facts != usual) {
            exceptions.entry(place).or_default().push(line(facts));
        }
    }
    let table = |rows: BTreeMap<&str, Vec<String>>| {
        let blocks = rows.into_iter().map(|(key, lines)| format!("\n  {}: {{\n{}}}", json!(key), lines.join(",\n")));
        blocks.collect::<Vec<_>>().join(",")
    };
    let unstored = json!(unstored.iter().map(|kind| &kind.name).collect::<Vec<_>>());
    let (definitions, exceptions) = (table(definitions), table(exceptions));
    format!(
        "{{\"format\": 1, \"kubernetes\": \"{kubernetes}\", \"unstored\": {unstored},\n\
         \"definitions\": {{{definitions}}},\n\"exceptions\": {{{exceptions}}}}}\n"
    )
}
