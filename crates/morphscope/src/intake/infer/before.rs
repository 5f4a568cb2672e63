//! The configuration before an update, supposed to be today's without one of its parts.

use morphscope_config::edit::{Editor, apply};
use morphscope_cty::Path;
use morphscope_syntax::Source;
use morphscope_terraform::output::PrintedError;
use morphscope_trace::words::code;

use super::inferred;
use crate::diff::Inputs;
use crate::intake::split::Piece;
use crate::intake::symptom;
use crate::{Analyzer, ResourceReport, Role, Scenario};

/// The parts that are tried, from the error's own place outwards.
const MAX_CANDIDATES: usize = 3;

/// Each candidate is a whole set of files.
pub(super) fn candidates(
    analyzer: &Analyzer,
    scenario: &Scenario,
    resource: &ResourceReport,
    error: &PrintedError,
) -> Vec<Vec<Piece>> {
    let Some(manifest) = &resource.values.manifest else { return Vec::new() };
    let files = Inputs::read(analyzer, scenario).files;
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
    let parts = std::iter::successors(Some(symptom::locate(&symptom::place(error), manifest)), Path::parent);
    parts.take_while(|part| part.steps().len() > 1).filter_map(without).take(MAX_CANDIDATES).collect()
}
