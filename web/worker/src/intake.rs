//! Decoding files, and sorting files and pastes into panes.

use morphscope::{Options, Role, Scenario, Snapshot};
use morphscope_protocol::{Decode, Intake, ReadSnapshot, TakeIn, Text};
use morphscope_syntax::{DecodeError, InputKind, decode, last_line, sniff, survey_json};

use crate::{Answer, Session, draft};

const NOTHING: &str = "No error, configuration, schema or plan was recognised in this text.";

impl Answer for Decode {
    fn answer(self, session: &mut Session) -> Result<Text, String> {
        let text = decode(std::mem::take(&mut session.attachment)).map_err(|error| refusal(&error, &self.name))?;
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
        if let [(_, Text(text))] = &self.0[..]
            && Snapshot::recognises(text)
        {
            return ReadSnapshot(text.to_string()).answer(session).map(Intake::Snapshot);
        }
        let (mut scenario, mut found) = (Scenario::new(), Vec::new());
        for (name, Text(text)) in self.0 {
            let kind = sniff(&text);
            if kind == Some(InputKind::BinaryPlan) {
                return Err(refusal(&DecodeError::BinaryPlan, "PLANFILE"));
            }
            let (role, usual_name) = destination(&scenario, name.as_deref(), kind, &text);
            found.extend(kind.filter(|_| role != Role::Error).map(|kind| kind.description().to_owned()));
            scenario = scenario.with(role, name.unwrap_or_else(|| usual_name.to_owned()), &*text);
        }
        if scenario.sources(Role::Error).next().is_some() {
            let explanation = session.analyzer.explain_with(&scenario, Options::verdict_only());
            found.extend(explanation.found.into_iter().map(|part| part.what));
            scenario = explanation.scenario;
        }
        found.dedup();
        if found.is_empty() {
            Err(NOTHING.to_owned())
        } else {
            Ok(Intake::Sorted { draft: draft::of(&scenario), found })
        }
    }
}

/// A text that is all of one kind goes to that kind's pane. A mixture goes to the Error pane, to be split from there.
fn destination(so_far: &Scenario, name: Option<&str>, kind: Option<InputKind>, text: &str) -> (Role, &'static str) {
    let is_report = name.is_none_or(|name| [".txt", ".log", ".md"].iter().any(|ending| name.ends_with(ending)));
    match kind {
        Some(InputKind::TerraformOutput) => (Role::Error, "error.txt"),
        _ if is_report && !starts_as_code(text) => (Role::Error, "error.txt"),
        Some(InputKind::Crd | InputKind::Schema) => (Role::Schema, "crd.yaml"),
        Some(InputKind::Plan) if so_far.sources(Role::Plan).next().is_some() => (Role::SecondPlan, "later-plan.json"),
        Some(InputKind::Plan) => (Role::Plan, "plan.json"),
        Some(InputKind::State) => (Role::State, "state.json"),
        Some(InputKind::Response) => (Role::Response, "response.yaml"),
        Some(InputKind::ProviderSchema) => (Role::ProviderSchema, "provider-schema.json"),
        Some(InputKind::JsonPatch) => (Role::Webhook, "webhook.json"),
        Some(InputKind::LockFile) => (Role::Config, ".terraform.lock.hcl"),
        Some(InputKind::Manifest) => (Role::Config, "manifest.yaml"),
        None if is_report => (Role::Error, "error.txt"),
        _ => (Role::Config, "main.tf"),
    }
}

/// Whether the text opens as HCL, YAML or JSON does, with no prose or fence around any part of it.
fn starts_as_code(text: &str) -> bool {
    let is_filler = |line: &&str| line.is_empty() || ["#", "//", "---"].iter().any(|mark| line.starts_with(mark));
    let first = text.lines().map(str::trim).find(|line| !is_filler(line)).unwrap_or_default();
    let is_key = |key: &str| key.starts_with(char::is_lowercase) && !key.trim_end().contains(' ');
    let opens = first.starts_with(['{', '[']) || first.ends_with('{');
    (opens || first.split_once([':', '=']).is_some_and(|(key, _)| is_key(key))) && !text.contains("\n```")
}
