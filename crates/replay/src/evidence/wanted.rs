//! The files and the schemas that a scenario lacks, so that a caller who has many can fetch just those.

use std::collections::BTreeSet;

use morphscope_config::Wanted;
use morphscope_provider::kind_name;
use morphscope_report::{Role, Scenario};
use morphscope_schema::{KindName, Kubernetes};

use super::{Earlier, Evidence};
use crate::cache::Cache;

/// What the configuration and the one before it ask for. Add what exists and ask again.
pub fn wanted_files(cache: &Cache, scenario: &Scenario) -> Vec<Wanted> {
    let context = super::context_of(scenario);

    let wanted = [Role::Config, Role::Before]
        .map(|role| morphscope_config::evaluate(&cache.files(scenario, role), &context).wanted);
    wanted.into_iter().flatten().collect()
}

/// The custom kinds that nothing describes, and that a catalogue might.
pub fn wanted_schemas(cache: &Cache, scenario: &Scenario) -> BTreeSet<KindName> {
    let Evidence { resources, schemas, .. } = Evidence::gather(cache, scenario, false);
    let earlier = resources.iter().filter_map(|resource| match resource.earlier.as_ref()? {
        Earlier::Recorded(recorded) => Some(&recorded.stored.manifest),
        Earlier::Configured(before) => before.manifest(),
    });
    let manifests = resources.iter().filter_map(|resource| resource.manifest()).chain(earlier);
    let mut kinds: BTreeSet<KindName> = manifests.filter_map(|manifest| kind_name(manifest).ok()).collect();
    kinds.retain(|name| {
        !scenario.no_crd_installed
            && KindName::is_custom_group(name.group())
            && Kubernetes::serving(name).is_none()
            && schemas.served_versions(&name.api_version, &name.kind).is_empty()
            && matches!(schemas.find(&name.api_version, &name.kind), Ok(None))
    });
    kinds
}
