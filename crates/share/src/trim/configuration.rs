//! A configuration without what the chosen resource does not use.

use morphscope_config::{Context, File, only_what_is_used, without_settings};
use morphscope_diagnose::analyse;
use morphscope_replay::{Cache, Evidence, Reach, TypedReplay, context_of, is_chosen};
use morphscope_report::{Options, Role, Scenario, build};

const ROLES: [Role; 2] = [Role::Config, Role::Before];

/// Past this many typed resources, what any of them uses stays, and not only what those in the report do.
const MOST_TYPED_ALONE: usize = 8;

/// With no resource chosen, what any in the report uses stays.
pub fn only_used(cache: &Cache, scenario: &Scenario) -> Scenario {
    let (mut cut, mut assumed) = (scenario.clone(), Vec::new());
    let listed = analyse(cache, scenario, Options::verdict_only()).resources;
    let typed = Vec::from_iter(listed.iter().filter(|it| it.typed_run().is_some()).map(|it| Some(&*it.address)));
    let typed = if typed.len() > MOST_TYPED_ALONE { vec![None] } else { typed };
    for role in ROLES {
        let files = cache.files(scenario, role);
        let own = if role == Role::Before { as_configuration(scenario) } else { scenario.clone() };
        let run = |&only: &Option<&str>| {
            TypedReplay::of(cache, &own, Reach { only, notes_use: true, ..Reach::default() }).whole
        };
        let runs = typed.iter().filter(|_| !files.is_empty()).map(run).collect();
        let (texts, references) =
            only_what_is_used(&files, Context { only: scenario.resource.clone(), ..context_of(scenario) }, runs);
        replace(&mut cut, &files, texts);
        assumed.extend(references);
    }
    cut.assumptions.retain(|reference, _| assumed.contains(reference));
    cut.is_whole_module = false;
    // A manifest without a block has another address once it is the only one.
    let addresses = Evidence::gather(cache, &build!(Scenario { resource: None, ..cut.clone() }), false).addresses;
    cut.resource.take_if(|choice| typed.is_empty() && matches!(&addresses[..], [only] if !is_chosen(only, choice)));
    cut
}

/// The earlier configuration alone, in the places that its files have.
fn as_configuration(scenario: &Scenario) -> Scenario {
    let mut earlier = scenario.clone();
    for input in &mut earlier.inputs {
        match input.role {
            Role::Before => input.role = Role::Config,
            Role::ProviderSchema => {}
            _ => (input.role, input.text) = (Role::Error, "".into()),
        }
    }
    earlier
}

/// For a scenario that is not about replayed resources alone.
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
