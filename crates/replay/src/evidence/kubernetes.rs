//! Choosing the release of Kubernetes whose built-in kinds are used.

use morphscope_provider::kind_name;
use morphscope_report::{ChosenRelease, InputProblem, Provenance, Scenario, build};
use morphscope_schema::{Kubernetes, Schema, Schemas};
use morphscope_trace::words::code;
use serde_json::Value as Json;

use super::Resource;
use super::read::Reader;

/// The release that a text names, or why it names none.
pub fn kubernetes_for(text: &str) -> Result<Kubernetes, String> {
    let advice = "Write it as `kubectl version` shows the server's, such as `1.31`.";
    Kubernetes::parse(text).ok_or_else(|| format!("{} is not a release of Kubernetes. {advice}", code(text.trim())))
}

pub(super) fn stated(scenario: &Scenario) -> Option<Result<Kubernetes, String>> {
    scenario.kubernetes.as_deref().filter(|text| !text.trim().is_empty()).map(kubernetes_for)
}

/// The stated release, or else the newest. But the cluster's own objects outrank both: if that release could not hold
/// them, the nearest that could is taken.
pub(super) fn choose(reader: &mut Reader<'_>, schemas: &mut Schemas, resources: &[Resource]) -> ChosenRelease {
    let stated = stated(reader.scenario).transpose().unwrap_or_else(|message| {
        reader.problems.push(InputProblem::in_option("Kubernetes version", message));
        None
    });
    let wished = stated.unwrap_or_default();
    let built_in = resources.iter().filter_map(|resource| {
        let name = kind_name(resource.manifest()?).ok()?;
        Some((*Kubernetes::serving(&name)?.start(), name, resource))
    });
    let built_in: Vec<_> = built_in.collect();
    let objects: Vec<Json> = built_in.iter().flat_map(|(.., resource)| resource.real_objects()).collect();
    let (older, newer): (Vec<_>, Vec<_>) = Kubernetes::modelled().partition(|release| *release < wished);
    let mut on = schemas.clone();
    let misfits = |release: &Kubernetes| {
        on.kubernetes = *release;
        objects.iter().map(|object| misfit(&on, object)).max().unwrap_or(Misfit::None)
    };
    let candidates = [wished].into_iter().chain(newer).chain(older.into_iter().rev());
    schemas.kubernetes = least(candidates, misfits).unwrap_or(wished);
    let (reason, provenance) = match stated {
        _ if schemas.kubernetes != wished => {
            (format!("as {wished} could not hold the cluster's own object"), Provenance::Inferred)
        }
        Some(_) => ("as given".to_owned(), Provenance::Observed),
        None => ("the newest that was recorded".to_owned(), Provenance::Assumed),
    };
    if let Some((since, name, _)) = built_in.iter().max_by_key(|(since, ..)| *since) {
        let is_served = Kubernetes::serving(name).is_some_and(|releases| releases.contains(&wished));
        let rests_on_it = provenance == Provenance::Assumed && *since > Kubernetes::oldest() && is_served;
        let needs =
            rests_on_it.then(|| format!("{} needs Kubernetes {since} or later, and {wished} is assumed.", code(name)));
        reader.notices.extend(needs.or_else(|| caveat(schemas.kubernetes)));
    }
    build!(ChosenRelease { version: schemas.kubernetes.to_string(), reason, provenance })
}

/// The first with the least misfit. It looks no further than one that fits.
fn least(
    releases: impl Iterator<Item = Kubernetes>,
    mut misfit: impl FnMut(&Kubernetes) -> Misfit,
) -> Option<Kubernetes> {
    let mut best: Option<(Misfit, Kubernetes)> = None;
    for release in releases {
        match misfit(&release) {
            Misfit::None => return Some(release),
            found if best.is_none_or(|(least, _)| found < least) => best = Some((found, release)),
            _ => {}
        }
    }
    best.map(|(_, release)| release)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Misfit {
    None,
    Field,
    Kind,
}

fn misfit(schemas: &Schemas, object: &Json) -> Misfit {
    let text = |key| object[key].as_str().unwrap_or_default();
    match schemas.find(text("apiVersion"), text("kind")).ok().flatten().and_then(|kind| kind.root) {
        None => Misfit::Kind,
        Some(root) if declares(&root, object) => Misfit::None,
        Some(_) => Misfit::Field,
    }
}

fn declares(schema: &Schema, value: &Json) -> bool {
    match value {
        Json::Array(items) => schema.items.as_ref().is_none_or(|below| items.iter().all(|item| declares(below, item))),
        Json::Object(members) => members.iter().all(|(name, member)| match schema.member(name) {
            Some(below) => declares(below, member),
            None => schema.properties.is_empty(),
        }),
        _ => true,
    }
}

fn caveat(release: Kubernetes) -> Option<String> {
    let (nearest, newest) = (release.nearest_modelled(), Kubernetes::default());
    let types = match release {
        _ if release == newest => return None,
        _ if release != nearest => {
            format!("Kubernetes {release} was not recorded, so it has the built-in kinds of {nearest}.")
        }
        _ if !release.is_recorded() => {
            format!("Kubernetes {release} was not recorded, so it has every field of the releases around it.")
        }
        _ => format!("The built-in kinds and their fields are those of Kubernetes {release}."),
    };
    Some(format!("{types} Defaults and validation are those of {newest}."))
}
