//! The configuration before an update, supposed to be today's without one of its parts.

use morphscope_config::edit::{Editor, apply};
use morphscope_cty::Path;
use morphscope_diagnose::Diagnosis;
use morphscope_replay::Cache;
use morphscope_report::{Role, Scenario};
use morphscope_syntax::Source;
use morphscope_terraform_output::PrintedError;
use morphscope_trace::words::code;

use super::inferred;
use crate::split::Piece;

/// The parts that are tried, from the error's own place outwards.
const MAX_CANDIDATES: usize = 3;

/// Each candidate is a whole set of files.
pub(super) fn candidates(
    cache: &Cache,
    scenario: &Scenario,
    resource: &Diagnosis,
    error: &PrintedError,
) -> Vec<Vec<Piece>> {
    let Some(manifest) = resource.manifest() else { return Vec::new() };
    let files = cache.files(scenario, Role::Config);
    let editor = Editor::new(&files);
    let without = |part: Path| {
        let splice = editor.remove(manifest.at(&part)?.origin()?)?;
        let file = |source: Source| {
            let is_edited = source.id == splice.span.source;
            let text =
                if is_edited { apply(&source.text, std::slice::from_ref(&splice))? } else { source.text.to_string() };
            let change = if is_edited { format!("without {}", code(&part)) } else { "as it is".to_owned() };
            Some(inferred(
                Role::Before,
                &source.name,
                text,
                format!("{} before the update, {change}", code(&source.name)),
            ))
        };
        scenario.sources(Role::Config).map(file).collect::<Option<Vec<_>>>()
    };
    error
        .place_in(manifest)
        .ancestors()
        .take_while(|part| part.steps().len() > 1)
        .filter_map(without)
        .take(MAX_CANDIDATES)
        .collect()
}
