//! Keeps the table in `docs/operators.md` current.

use std::fs;

use morphscope_cluster::{Field, Installed, OperatorWebhook};

const MARK: &str = "<!-- Generated from crates/cluster/src/webhook/operators.json. See docs/development.md. -->\n";

fn codes<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| format!("`{item}`"))).join(", ")
}

fn effects(row: &OperatorWebhook) -> String {
    let named = |what: &str, fields: &[Field]| (!fields.is_empty()).then(|| format!("{what} {}.", codes(fields)));
    let mut holders = Vec::from_iter(row.additions.iter().map(|addition| addition.to.to_string()));
    holders.dedup();
    let sentences = [
        row.only_if_unset.as_ref().map(|field| format!("Acts only if `{field}` is unset.")),
        (!holders.is_empty()).then(|| format!("Adds to {}.", codes(holders))),
        row.omits_empty.then(|| "Drops empty values.".to_owned()),
        named("Drops `0` or `false` at", &row.omits_zero),
        named("Respells durations at", &row.durations),
        row.quantities.then(|| "Respells quantities.".to_owned()),
        (row.installed != Installed::Never && !row.has_effects()).then(|| "Changes nothing.".to_owned()),
        row.note.clone(),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn line(row: &OperatorWebhook) -> String {
    let OperatorWebhook { operator, first, last, .. } = row;
    let releases = if first == last { first.clone() } else { format!("{first} to {last}") };
    let kinds = if row.kinds.is_empty() { "any kind".to_owned() } else { row.kinds.join(", ") };
    let installed = match row.installed {
        Installed::ByDefault => "by default",
        Installed::Optionally => "optional",
        Installed::Never => "none",
    };
    let links = Vec::from_iter(row.sources.iter().zip(1..).map(|(source, number)| format!("[{number}]({source})")));
    let (apis, effects, links) = (codes(&row.apis), effects(row), links.join(" "));
    format!("| {operator} {releases} | {apis}: {kinds} | {installed} | {effects} | {links} |\n")
}

#[test]
fn the_table_in_the_docs_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/operators.md");
    let page = fs::read_to_string(path).unwrap();
    let (prose, _) = page.split_once(MARK).unwrap();
    let head = "| Operator | Kinds | Mutating webhook | What it does | Source |\n|---|---|---|---|---|\n";
    let current = format!("{prose}{MARK}\n{head}{}", String::from_iter(OperatorWebhook::all().iter().map(line)));
    if std::env::var_os("MORPHSCOPE_BLESS").is_some() {
        fs::write(path, &current).unwrap();
    } else {
        assert!(page == current, "run this test with MORPHSCOPE_BLESS=1");
    }
}
