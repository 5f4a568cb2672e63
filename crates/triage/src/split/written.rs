//! A manifest that is known only as a value, written out as a resource so that it can be read and edited.

use std::collections::HashSet;

use morphscope_cty::{Path, Value, hcl_quote};
use morphscope_report::Role;
use morphscope_terraform_output::{PrintedError, ShownChange};
use morphscope_trace::words::{code, list};

use super::Piece;

/// The manifests that a plan shows in full: those that an error names, or else all.
pub(super) fn from_shown_plan(changes: &[ShownChange], errors: &[PrintedError]) -> Option<Piece> {
    let accused: HashSet<&str> = errors.iter().filter_map(|error| error.address.as_deref()).collect();
    let is_whole = |change: &&ShownChange| {
        change.after.get("manifest").is_some_and(|manifest| manifest.get("kind").is_some())
            && !change.partial.iter().any(|name| name == "manifest")
    };
    let mut whole: Vec<&ShownChange> = changes.iter().filter(is_whole).collect();
    let is_accused = |change: &&ShownChange| accused.contains(change.address.to_string().as_str());
    if whole.iter().any(is_accused) {
        whole.retain(is_accused);
    }
    let mut names = HashSet::new();
    whole.retain(|change| names.insert(&change.address.name));
    let lines = [*whole.first()?.lines.start(), *whole.last()?.lines.end()];
    let text = |change: &&ShownChange| {
        let arguments = ["manifest", "computed_fields"].map(|name| Some((name, change.after.get(name)?)));
        resource(&change.address.name, arguments.into_iter().flatten())
    };
    let what = format!("the manifest in the plan of {}", list(whole.iter().map(|change| code(&change.address))));
    Some(Piece::new(Role::Config, "main.tf", whole.iter().map(text).collect::<Vec<_>>().join("\n"), what, lines))
}

pub(super) fn resource<'a>(name: &str, arguments: impl IntoIterator<Item = (&'a str, &'a Value)>) -> String {
    let mut unknowns = 0;
    // An attribute of a resource that is not there is assumed to be unknown while planning.
    let mut amend = |_: &Path, value: &Value, literal| {
        unknowns += usize::from(!value.is_known());
        if value.is_known() { literal } else { format!("known_after.apply.value_{unknowns}") }
    };
    let argument =
        |(name, value): (&str, &Value)| format!("  {name} = {}\n", value.to_hcl(&Path::root(), 1, &mut amend));
    let body: String = arguments.into_iter().map(argument).collect();
    format!("resource \"kubernetes_manifest\" {} {{\n{body}}}\n", hcl_quote(name))
}
