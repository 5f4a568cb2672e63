//! The user's own configuration, cut down to what one resource needs, where that runs with no other provider.

use morphscope_replay::{Cache, Wanted, wanted_files};
use morphscope_report::{Input, Role, Scenario, build};
use morphscope_syntax::{Source, SourceId, Tidy};

use super::MAIN;
use crate::shrink::Shrinker;

/// `main.tf` and the files that it reads. `holds` says whether some such inputs still give the resource as it was.
pub(super) fn inputs(
    cache: &Cache,
    scenario: &Scenario,
    role: Role,
    holds: impl Fn(&[Input]) -> bool,
) -> Option<Vec<Input>> {
    let is_root_file = |source: &Source| source.name.ends_with(".tf") && !source.name.contains('/');
    let texts =
        scenario.sources(role).filter(is_root_file).map(|source| Tidy::new(&source.text).text().trim().to_owned());
    let text = texts.collect::<Vec<_>>().join("\n\n") + "\n";
    let with_main = |text: &str| with_files_read(cache, scenario, Input::new(role, MAIN, text));
    if !holds(&with_main(&text)) {
        return None;
    }

    let root = morphscope_config::parse(&Source::new(SourceId::default(), MAIN, &*text)).members()?;
    let accepts = &mut |text: String| holds(&with_main(&text));
    let mut shrinker = Shrinker { text: &text, root, may_remove: &is_dispensable, accepts };
    while shrinker.shrink() {}
    let mut blocks = shrinker.root.members.iter().filter(|block| !block.removed);
    let needs_no_more = blocks.all(|block| {
        let kind = block.name.rsplit_once('.').map_or(&*block.name, |(kind, _)| kind);
        ["resource.kubernetes_manifest", "resource.terraform_data", "locals", "variable", "moved"].contains(&kind)
    });
    needs_no_more.then(|| with_main(&shrinker.root.render(&text)))
}

/// Blocks, locals, and the arguments that tie a resource to others or make it wait for a controller.
fn is_dispensable(names: &[&str]) -> bool {
    match names {
        [_] | ["locals", _] => true,
        [_, name] => ["provider", "depends_on", "lifecycle", "validation", "wait", "wait_for"].contains(name),
        _ => false,
    }
}

fn with_files_read(cache: &Cache, scenario: &Scenario, main: Input) -> Vec<Input> {
    let role = main.role;
    let mut alone = build!(Scenario { inputs: vec![main], ..Scenario::new() });
    loop {
        let wanted = wanted_files(cache, &alone);
        let is_wanted = |input: &&Input| {
            let is_new = alone.inputs.iter().all(|known| known.name != input.name);
            input.role == role
                && is_new
                && is_safe_name(&input.name)
                && wanted.contains(&Wanted::File(input.name.clone()))
        };
        let more: Vec<Input> = scenario.inputs.iter().filter(is_wanted).cloned().collect();
        if more.is_empty() {
            return alone.inputs;
        }
        alone.inputs.extend(more);
    }
}

/// A name from a stranger's link must neither leave the archive's folder nor be loaded by Terraform.
pub(super) fn is_safe_name(name: &str) -> bool {
    let is_terraform =
        [".tf", ".tofu", ".tfvars", ".tfstate"].iter().any(|ending| name.trim_end_matches(".json").ends_with(ending));
    is_plain_path(name) && !is_terraform
}

/// Whether a name stays inside the archive's folder, and is none of a reproduction's own.
pub(super) fn is_plain_path(name: &str) -> bool {
    let is_plain = |step: &str| {
        !step.is_empty()
            && !step.starts_with('.')
            && step.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter))
    };
    let is_taken =
        super::OWN_FILES.iter().any(|own| name.split('/').next().is_some_and(|first| first.eq_ignore_ascii_case(own)));
    name.split('/').all(is_plain) && !is_taken
}
