//! The root modules of a dropped repository, each as a case of its own.

use std::collections::BTreeMap;

use morphscope::model::Source;
use morphscope::{Analyzer, Input, Outcome, Role, Scenario, SourceId, Wanted};
use morphscope_config::{File, Repository, TERRAGRUNT, glob_matches, is_automatic, join_path, parse};
use morphscope_protocol::{ModuleVerdict, RootModule, SumUp, Text, Verdict};
use morphscope_syntax::{InputKind, is_configuration_name, sniff};
use morphscope_trace::words::{code, count};

use crate::replay::verdict_of;
use crate::{Answer, Session, draft};

/// By their paths from the dropped folder.
struct Files<'a>(BTreeMap<&'a str, &'a str>);

/// `None` unless there are several.
pub fn root_modules(analyzer: &Analyzer, texts: &[(Option<String>, Text)]) -> Option<Vec<RootModule>> {
    let files = Files(texts.iter().filter_map(|(name, Text(text))| Some((name.as_deref()?, &**text))).collect());
    let mut repository = Repository::default();
    for (path, text) in &files.0 {
        if is_configuration_name(path) || path.rsplit('/').next() == Some(TERRAGRUNT) {
            repository.add(&parsed(path, text));
        }
    }
    let is_crd =
        |text: &str| text.contains("openAPIV3Schema") && !text.contains("{{") && sniff(text) == Some(InputKind::Crd);
    let crds = Vec::from_iter(files.0.iter().filter(|(_, text)| is_crd(text)));
    let module = |folder: &str| {
        let mut scenario = files.configuration(analyzer, folder);
        let kinds = if crds.is_empty() { Vec::new() } else { analyzer.wanted_schemas(&scenario) };
        let names = |text: &str, (api_version, kind): &(String, String)| {
            text.contains(kind) && text.contains(api_version.split('/').next().unwrap_or_default())
        };
        let needed = crds.iter().filter(|(_, text)| kinds.iter().any(|kind| names(text, kind)));
        scenario.inputs.extend(needed.map(|(path, text)| Input::new(Role::Schema, **path, **text)));
        RootModule {
            folder: if folder.is_empty() { "." } else { folder }.to_owned(),
            documents: draft::of(&scenario).documents,
        }
    };
    let roots = repository.roots();
    (roots.len() > 1).then(|| roots.into_iter().map(module).collect())
}

fn parsed(name: &str, text: &str) -> File {
    parse(&Source::new(SourceId::default(), name, text))
}

impl Files<'_> {
    /// Those under a folder whose ways from it pass a test.
    fn under(&self, folder: &str, test: impl Fn(&str) -> bool) -> Vec<(&str, &str)> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let within = self.0.iter().filter_map(|(path, text)| Some((path.strip_prefix(&prefix)?, *text)));
        within.filter(|(way, _)| test(way)).collect()
    }

    /// What the command would read for the module in a folder, named from the module that Terraform runs.
    fn configuration(&self, analyzer: &Analyzer, folder: &str) -> Scenario {
        let is_terraform = |way: &str| !way.contains('/') && is_configuration_name(way);
        let is_setting =
            |way: &str| !way.contains('/') && (is_automatic(way) || [TERRAGRUNT, ".terraform.lock.hcl"].contains(&way));
        let terragrunt = self.0.get(&*join_path(folder, TERRAGRUNT));
        let run = terragrunt.and_then(|text| parsed(TERRAGRUNT, text).called_folders().pop()).unwrap_or_default();
        let root = join_path(folder, &run);
        let mut scenario = Scenario::new();
        // Terragrunt copies its own folder over that of the module which it runs.
        let own = [self.under(&root, is_terraform), self.under(folder, |way| is_terraform(way) || is_setting(way))];
        let mut more = BTreeMap::from_iter(own.concat().into_iter().map(|(way, text)| (way.to_owned(), text)));
        while !more.is_empty() {
            scenario
                .inputs
                .extend(std::mem::take(&mut more).into_iter().map(|(name, text)| Input::new(Role::Config, name, text)));
            for wanted in analyzer.wanted_files(&scenario) {
                let within = |folder: &str, test: &dyn Fn(&str) -> bool| {
                    let found = self.under(&join_path(&root, folder), test);
                    Vec::from_iter(found.into_iter().map(|(way, text)| (join_path(folder, way), text)))
                };
                match wanted {
                    Wanted::File(name) => more.extend(self.0.get(&*join_path(&root, &name)).map(|text| (name, *text))),
                    Wanted::Module(folder) => more.extend(within(&folder, &is_terraform)),
                    Wanted::Set { folder, pattern } => more.extend(within(&folder, &|way| glob_matches(&pattern, way))),
                    _ => {}
                }
            }
            more.retain(|name, _| scenario.inputs.iter().all(|input| input.name != *name));
        }
        scenario
    }
}

impl Answer for SumUp {
    fn answer(self, session: &mut Session) -> ModuleVerdict {
        let replay = session.replay();
        let report = replay.report();
        let all = Vec::from_iter(report.resources.iter().chain(replay.others(&session.analyzer)));
        let worst = all.iter().min_by_key(|resource| verdict_of(resource));
        let gap = report.problems.first().or(report.unchecked.first());
        let (verdict, sentence) = match (worst, gap) {
            (Some(worst), _)
                if worst.outcome.is_failure() || gap.is_none() && verdict_of(worst) != Verdict::Applies =>
            {
                let alike = all.iter().filter(|it| it.outcome != Outcome::Applied).count().saturating_sub(1);
                let more =
                    if alike > 0 { format!(" {} to look at.", count(alike, "more resource")) } else { String::new() };
                (Some(verdict_of(worst)), format!("{}: {}{more}", code(&worst.address), worst.headline))
            }
            (_, Some(gap)) => (Some(Verdict::Undetermined), format!("{}: {}", code(&gap.input), gap.message)),
            (Some(_), None) => (Some(Verdict::Applies), format!("No failure in {}.", count(all.len(), "resource"))),
            (None, None) => (None, "Nothing to check.".to_owned()),
        };
        ModuleVerdict { verdict, sentence }
    }
}
