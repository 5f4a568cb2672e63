//! A reproduction that runs on the real tools.
//!
//! It is replayed before it is handed over, and the error that it promises is the one that this replay gave.

mod instructions;
mod zip;

use std::collections::BTreeMap;

use morphscope_diagnose::analyse_as_assumed;
use morphscope_replay::Cache;
use morphscope_report::{Options, Role, Scenario};
use morphscope_secrets::Keep;
use morphscope_trace::words::count;
use morphscope_triage::PasteCache;
use serde::Serialize;

use crate::failure::{Unreproducible, single_out};
use crate::share::share;
use crate::standalone::{BEFORE, EXPECTED, MAIN, PATCH, README, standalone};

/// A reproduction that runs on the real tools.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Export {
    /// A name for the archive and for the folder in it, such as `morphscope-pod`.
    pub name: String,
    /// Texts by their paths, which stay inside that folder.
    pub files: BTreeMap<String, String>,
    /// What the reader should know, a sentence each.
    pub notices: Vec<String>,
}

impl Export {
    /// The files as a ZIP archive, inside one folder.
    pub fn to_zip(&self) -> Vec<u8> {
        zip::archive(self.files.iter().map(|(path, text)| (format!("{}/{path}", self.name), text.as_str())))
    }
}

/// Exports the first resource that fails or never settles, or else the first. Secrets are replaced as for a link.
pub fn export(cache: &Cache, pastes: &PasteCache, scenario: &Scenario, keep: &Keep) -> Result<Export, Unreproducible> {
    let shared = share(cache, pastes, &single_out(cache, scenario)?.0, keep);
    let standalone = standalone(cache, &shared.scenario)?;
    let report = analyse_as_assumed(cache, &standalone.scenario, Options::verdict_only()).into_report();
    let run = report.resources.first().ok_or(Unreproducible::NoManifest)?;
    let release = &report.release.version;

    let replaced = shared.secrets.iter().filter(|secret| !secret.kept).count();
    let notices = [
        (!standalone.is_faithful, "The result differs from the original, which depends on something in its cluster or its state that these files cannot set up.".to_owned()),
        (!shared.same_verdict, "Replacing the secrets changed the verdict.".to_owned()),
        (replaced > 0, format!("Placeholders stand in for {}.", count(replaced, "secret"))),
        (standalone.is_generated, "`main.tf` was written from the evaluated manifest, so that it needs nothing else.".to_owned()),
    ];
    let mut notices: Vec<String> = notices.into_iter().filter_map(|(holds, notice)| holds.then_some(notice)).collect();

    let mut files = BTreeMap::from([
        (README.to_owned(), instructions::readme(&standalone.scenario, run, release, &notices)),
        (EXPECTED.to_owned(), instructions::expected(run)),
    ]);
    for input in &standalone.scenario.inputs {
        let pins = if input.name == MAIN { instructions::pins(release) } else { String::new() };
        let path = if input.role == Role::Before { format!("{BEFORE}/{}", input.name) } else { input.name.clone() };
        files.insert(path, pins + &input.text);
    }
    if files.contains_key(PATCH) {
        notices.push(format!("It needs a webhook that applies the patch in `{PATCH}`."));
    }
    let kind = run
        .kind
        .as_deref()
        .unwrap_or(if run.is_typed { "resource" } else { "manifest" })
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(64);
    Ok(Export { name: format!("morphscope-{}", kind.collect::<String>().to_ascii_lowercase()), files, notices })
}
