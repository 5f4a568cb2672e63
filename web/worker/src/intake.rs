//! Decoding files, and sorting files and pastes into panes.

use std::collections::BTreeSet;

use morphscope::{Analyzer, Options, Role, Scenario, Snapshot, Wanted};
use morphscope_protocol::{Decode, Intake, Lesson, Pane, ReadSnapshot, Sorted, TakeIn, Text};
use morphscope_syntax::{DecodeError, InputKind, decode, last_line, sniff, survey_json};

use crate::joining::{is_earlier_plan, join};
use crate::repository::root_modules;
use crate::{Answer, Session, draft, lesson};

const NOTHING: &str = "No error, configuration, schema or plan was recognised in this text.";

impl Answer for Decode {
    fn answer(self, session: &mut Session) -> Result<Text, String> {
        let text = decode(&std::mem::take(&mut session.attachment)).map_err(|error| refusal(&error, &self.name))?;
        survey_json(&text).map_err(|problem| {
            let (breaks, _) = last_line(&text[..problem.span.range().start]);
            format!("Line {}: {}", breaks + 1, problem.message)
        })?;
        Ok(Text(text.into()))
    }
}

/// The hint holds a command, so a name that a shell would read as more than a name is left out of it.
fn refusal(error: &DecodeError, name: &str) -> String {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._/".contains(&byte) || byte == b'-');
    let hint = error.hint(if is_plain { name } else { "PLANFILE" });
    format!("{error} {}", hint.unwrap_or_default()).trim_end().to_owned()
}

impl Answer for TakeIn {
    fn answer(self, session: &mut Session) -> Result<Intake, String> {
        if let [(_, Text(text))] = &self.texts[..]
            && Snapshot::recognises(text)
        {
            return ReadSnapshot(text.to_string()).answer(session).map(Intake::Snapshot);
        }
        if let [(_, Text(text))] = &self.texts[..]
            && Lesson::recognises(text)
        {
            let draft = lesson::draft_of_markdown(text)?;
            return Ok(Intake::Snapshot(morphscope_protocol::Snapshot { draft, step: None, field: None }));
        }
        if let Some(modules) = self.is_module.then(|| root_modules(&session.analyzer, &self.texts)).flatten() {
            return Ok(Intake::Repository(modules));
        }
        let are_named = self.texts.iter().all(|(name, _)| name.is_some());
        let (scenario, mut found) = sort(&session.analyzer, self)?;
        let has_report = scenario.sources(Role::Error).next().is_some();
        let report = has_report.then(|| session.analyzer.explain_with(&scenario, Options::verdict_only()));
        found.extend(report.iter().flat_map(|report| &report.found).map(|part| part.what.clone()));
        let mut seen = BTreeSet::new();
        found.retain(|part| seen.insert(part.clone()));
        if found.is_empty() {
            // Such as the address of an issue, for which the problem has the command that exports it.
            let problem = report.iter().flat_map(|it| &it.report.problems).find(|it| it.message.contains("`gh "));
            return Err(problem.map_or(NOTHING, |problem| &problem.message).to_owned());
        }
        let documents = draft::of(&scenario).documents;
        let replay = session.replay();
        let (joined, fit) = join(&session.analyzer, &session.scenario, &replay, &documents, are_named, report.as_ref());
        Ok(Intake::Sorted(Sorted { documents, joined, fit, found }))
    }
}

/// The texts as a scenario, and what kinds were recognised among them.
fn sort(analyzer: &Analyzer, TakeIn { texts, is_module }: TakeIn) -> Result<(Scenario, Vec<String>), String> {
    let (mut scenario, mut found) = (Scenario::new(), Vec::new());
    for (name, Text(text)) in texts {
        let kind = sniff(&text);
        if kind == Some(InputKind::BinaryPlan) {
            return Err(refusal(&DecodeError::BinaryPlan, "PLANFILE"));
        }
        let (role, usual_name) = destination(name.as_deref(), kind, &text, is_module);
        found.extend(kind.filter(|_| role != Role::Error).map(|kind| kind.description().to_owned()));
        scenario = scenario.with(role, name.unwrap_or_else(|| usual_name.to_owned()), &*text);
    }
    // What the configuration reads stays beside it. A CRD among those files is a schema too.
    let wanted = if scenario.inputs.len() > 1 { analyzer.wanted_files(&scenario) } else { Vec::new() };
    let mut schemas = Vec::new();
    for input in scenario.inputs.iter_mut().filter(|input| wanted.iter().any(|wanted| asks_for(wanted, &input.name))) {
        schemas.extend((input.role == Role::Schema).then(|| input.clone()));
        input.role = Role::Config;
    }
    scenario.inputs.extend(schemas);
    let mut plans = scenario.inputs.iter_mut().filter(|input| input.role == Role::Plan);
    if let (Some(first), Some(second)) = (plans.next(), plans.next()) {
        let later = if is_earlier_plan(&second.text, &first.text) { first } else { second };
        later.role = Role::SecondPlan;
    }
    Ok((scenario, found))
}

fn asks_for(wanted: &Wanted, name: &str) -> bool {
    match wanted {
        Wanted::File(path) => path == name,
        Wanted::Set { folder, pattern } => {
            name.starts_with(folder.as_str())
                && name.ends_with(pattern.rsplit(['*', '}', ']', '?']).next().unwrap_or_default())
        }
        _ => false,
    }
}

/// A text that is all of one kind goes to that kind's pane. A mixture goes to the Error pane, to be split from there.
fn destination(name: Option<&str>, kind: Option<InputKind>, text: &str, is_module: bool) -> (Role, &'static str) {
    let has_ending = |endings: &[&str]| name.is_some_and(|name| endings.iter().any(|ending| name.ends_with(ending)));
    let is_report = !is_module && (name.is_none() || has_ending(&[".txt", ".log", ".md"]));
    let pane = match kind {
        _ if is_module && has_ending(&[".tf", ".tofu", ".tfvars", "terragrunt.hcl", ".md"]) => Pane::Manifest,
        Some(InputKind::TerraformOutput) => Pane::Error,
        _ if is_report && !starts_as_code(text) => Pane::Error,
        Some(InputKind::Crd | InputKind::Schema) => Pane::Schema,
        Some(InputKind::Plan) => Pane::Plan,
        Some(InputKind::State) => Pane::State,
        Some(InputKind::Response) => Pane::Response,
        Some(InputKind::ProviderSchema) => Pane::ProviderSchema,
        Some(InputKind::JsonPatch) => Pane::Webhook,
        Some(InputKind::LockFile) => return (Role::Config, ".terraform.lock.hcl"),
        Some(InputKind::Manifest) => return (Role::Config, "manifest.yaml"),
        None if is_report => Pane::Error,
        _ => Pane::Manifest,
    };
    (draft::role(pane), pane.usual_name())
}

/// Whether the text opens as HCL, YAML or JSON does, with no prose or fence around any part of it.
fn starts_as_code(text: &str) -> bool {
    let is_filler = |line: &&str| line.is_empty() || ["#", "//", "---"].iter().any(|mark| line.starts_with(mark));
    let first = text.lines().map(str::trim).find(|line| !is_filler(line)).unwrap_or_default();
    let is_key = |key: &str| key.starts_with(char::is_lowercase) && !key.trim_end().contains(' ');
    let opens = first.starts_with(['{', '[']) || first.ends_with('{');
    (opens || first.split_once([':', '=']).is_some_and(|(key, _)| is_key(key))) && !text.contains("\n```")
}
