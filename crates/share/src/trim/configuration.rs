//! A configuration without what the chosen resource does not use.

use morphscope_config::{Context, File, only_what_is_used, without_settings};
use morphscope_replay::{Cache, Evidence, context_of, is_chosen};
use morphscope_report::{Role, Scenario, build};

const ROLES: [Role; 2] = [Role::Config, Role::Before];

/// With no resource chosen, what any manifest uses stays.
pub fn only_used(cache: &Cache, scenario: &Scenario) -> Scenario {
    let (mut cut, mut assumed) = (scenario.clone(), Vec::new());
    for role in ROLES {
        let files = cache.files(scenario, role);
        let (texts, references) =
            only_what_is_used(&files, Context { only: scenario.resource.clone(), ..context_of(scenario) });
        replace(&mut cut, &files, texts);
        assumed.extend(references);
    }
    cut.assumptions.retain(|reference, _| assumed.contains(reference));
    cut.is_whole_module = false;
    // A manifest without a block has another address once it is the only one.
    let addresses = Evidence::gather(cache, &build!(Scenario { resource: None, ..cut.clone() }), false).addresses;
    cut.resource.take_if(|choice| matches!(&addresses[..], [only] if !is_chosen(only, choice)));
    cut
}

/// For a scenario that is not about manifests alone.
pub fn without_provider_settings(cache: &Cache, scenario: &Scenario) -> Scenario {
    let mut cut = scenario.clone();
    for files in ROLES.map(|role| cache.files(scenario, role)) {
        replace(&mut cut, &files, without_settings(&files));
    }
    cut
}

fn replace(scenario: &mut Scenario, files: &[File], texts: Vec<String>) {
    for (file, text) in files.iter().zip(texts).filter(|(file, text)| *file.source().text != **text) {
        let input = &mut scenario.inputs[file.source().id.0 as usize];
        // Without its name, it is as absent as it will be from a link.
        input.name.retain(|_| !text.is_empty());
        input.text = text.into();
    }
}
