//! What the table of operators says about a change that a cluster was seen to make, and how its rows are worded.

use morphscope_cluster::{Change, Installed, OperatorWebhook, Rule, SeenChange};
use morphscope_cty::Value;
use morphscope_provider::kind_name;
use morphscope_report::{Owner, Provenance, Role};
use morphscope_schema::KindName;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::ParsedMessage;
use morphscope_trace::words::{code, list};

use crate::case::Case;
use crate::case::shape::is_under;
use crate::finding::Finding;
use crate::manifest_error::ManifestError;

pub const LIST_WEBHOOKS: &str = "`kubectl get mutatingwebhookconfigurations` lists the cluster's webhooks.";

/// Some of the rows about one kind.
pub struct Rows<'a> {
    /// The oldest releases first.
    pub all: &'a [&'static OperatorWebhook],
    pub chosen: Vec<&'static OperatorWebhook>,
}

impl<'a> Rows<'a> {
    fn such_that(all: &'a [&'static OperatorWebhook], holds: impl Fn(&OperatorWebhook) -> bool) -> Option<Rows<'a>> {
        let chosen: Vec<_> = all.iter().copied().filter(|row| holds(row)).collect();
        (!chosen.is_empty()).then_some(Rows { all, chosen })
    }

    pub fn has(&self, row: &OperatorWebhook) -> bool {
        self.chosen.iter().any(|chosen| std::ptr::eq(*chosen, row))
    }

    pub fn has_newest(&self) -> bool {
        self.all.last().is_some_and(|row| self.has(row))
    }

    fn newest(&self) -> &'static OperatorWebhook {
        self.chosen[self.chosen.len() - 1]
    }

    /// Such as "cert-manager 1.0 to 1.13". Rows that follow each other make one range.
    pub fn releases(&self) -> String {
        let runs = self.all.split(|row| !self.has(row));
        let ranges = runs.filter_map(|run| match (&run.first()?.first, &run.last()?.last) {
            (first, last) if first == last => Some(first.clone()),
            (first, last) => Some(format!("{first} to {last}")),
        });
        format!("{} {}", self.newest().operator, list(ranges))
    }

    pub fn source(&self) -> &'static str {
        &self.newest().sources[0]
    }

    /// Whether the webhook is there by default, the row's note, and the releases that behave in another way.
    pub fn remarks(&self) -> Vec<String> {
        let installed = match self.newest().installed {
            Installed::ByDefault => "A default installation has this webhook.",
            Installed::Optionally | Installed::Never => "Not every installation has this webhook.",
        };
        let note = self.newest().note.as_ref().map(|note| format!(" {note}")).unwrap_or_default();
        let others = Rows::such_that(self.all, |row| !self.has(row));
        let others = others.map(|others| format!("{} is not known to do this.", others.releases()));
        [format!("{installed}{note}")].into_iter().chain(others).collect()
    }
}

pub fn seen(change: &Change) -> SeenChange<'_> {
    SeenChange { path: &change.path, before: change.before.as_ref(), after: change.after.as_ref() }
}

/// For a change in a response, given or inferred, that the API server did not make.
pub fn name_in_run(case: &Case<'_>, change: Option<&Change>, finding: Finding) -> Finding {
    let is_inferred =
        || case.scenario.inputs.iter().any(|it| it.role == Role::Webhook && it.provenance == Provenance::Inferred);
    let change = change.filter(|it| it.rule == Rule::Unexplained || it.rule == Rule::WebhookPatch && is_inferred());
    match change.zip(case.run.target.as_ref()) {
        Some((change, target)) => name(&target.kind.name, finding, |row| row.makes(seen(change))),
        None => finding,
    }
}

/// For an inconsistent result that is known only from its words.
pub fn name_in_words(error: &ManifestError<'_>, manifest: Option<&Value>, finding: Finding) -> Finding {
    let kind = manifest.and_then(|manifest| kind_name(manifest).ok());
    if let Some(((kind, manifest), _)) = kind.as_ref().zip(manifest).zip(error.type_complaint()) {
        // A complaint about the type names no more than a value that holds the change.
        let object = manifest.to_json();
        return name(kind, finding, |row| row.adds_within(&object, &error.path));
    }
    let json = |side: &Option<Value>| side.as_ref().filter(|it| !it.is_null()).map(Value::to_json);
    let (before, after) = match error.message_of(Check::Apply) {
        // The API server drops empty labels and annotations itself.
        Some(ParsedMessage::Changed { .. }) if is_under(&error.path, &["metadata"]) => return finding,
        Some(ParsedMessage::Changed { was: was @ Some(_), now: now @ Some(_) }) => (json(was), json(now)),
        Some(ParsedMessage::ElementAppeared(_)) => (None, None),
        _ => return finding,
    };
    let seen = SeenChange { path: &error.path, before: before.as_ref(), after: after.as_ref() };
    match kind {
        Some(kind) => name(&kind, finding, |row| row.makes(seen)),
        None => finding.shown_by(without_kind(seen)),
    }
}

fn name(kind: &KindName, mut finding: Finding, is_cause: impl Fn(&OperatorWebhook) -> bool) -> Finding {
    let (all, kind) = (OperatorWebhook::of(kind), code(&kind.kind));
    if let Some(rows) = Rows::such_that(&all, is_cause) {
        let releases = rows.releases();
        if finding.owner == Owner::Cluster {
            finding.title += &format!(", as the webhook of {releases} does");
        }
        finding.evidence.push(format!("The likely cause is the webhook of {releases}: {}", rows.source()));
        finding.evidence.extend(rows.remarks());
    } else if let Some(rows) = Rows::such_that(&all, OperatorWebhook::has_effects) {
        finding.evidence.push(format!(
            "{} has a mutating webhook for {kind}, but is not known to make this change: {}",
            rows.releases(),
            rows.source()
        ));
        finding.evidence.push(format!("It may be that webhook or another. {LIST_WEBHOOKS}"));
    } else if let Some(rows) = Rows::such_that(&all, |_| true) {
        let releases = rows.releases();
        finding.evidence.push(format!("{releases} has no mutating webhook that changes {kind}: {}", rows.source()));
        finding.evidence.extend(rows.newest().note.clone());
        finding.evidence.push(format!("Look for another webhook, such as a policy engine's. {LIST_WEBHOOKS}"));
    }
    finding
}

/// An error does not name its kind, but some places belong to one operator.
fn without_kind(seen: SeenChange<'_>) -> Option<String> {
    let chosen: Vec<_> = OperatorWebhook::all().iter().filter(|row| row.is_known_for(seen)).collect();
    let first = chosen.first().filter(|first| chosen.iter().all(|row| row.operator == first.operator))?;
    let (group, _) = first.apis[0].split_once('/').unwrap_or((&first.apis[0], ""));
    let rows = Rows { all: &chosen, chosen: chosen.clone() };
    let (group, releases) = (code(group), rows.releases());
    Some(format!("If the kind is in {group}, the likely cause is the webhook of {releases}: {}", rows.source()))
}
