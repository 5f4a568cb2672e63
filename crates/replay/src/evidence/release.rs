//! Choosing the provider release to replay.

use morphscope_config::ProviderVersion;
use morphscope_provider::release::{Change, Constraint, Version};
use morphscope_report::{ChosenRelease, InputProblem, Provenance, build};
use morphscope_syntax::{Problem, Span};
use morphscope_terraform::read::Plan;
use morphscope_trace::words::code;

use super::read::Reader;

/// A version or a constraint, and where it comes from.
struct Wish<'a> {
    text: &'a str,
    whence: &'static str,
    span: Option<Span>,
}

/// The user's choice comes first, then the configuration's, then the plan's. The flag says that it names one release.
pub(super) fn choose(
    reader: &mut Reader<'_>,
    configured: Option<&ProviderVersion>,
    plan: Option<&Plan>,
) -> (Version, ChosenRelease, bool) {
    let chosen = reader.scenario.release.as_deref().filter(|text| !text.trim().is_empty());
    let wishes = [
        chosen.map(|text| Wish { text, whence: "", span: None }),
        configured.map(|it| Wish {
            text: &it.constraint,
            whence: if it.locked { " in the lock file" } else { " in `required_providers`" },
            span: Some(it.span),
        }),
        plan.and_then(|plan| plan.version_constraint("kubernetes")).map(|text| Wish {
            text,
            whence: " in the plan",
            span: None,
        }),
    ];
    let granted = wishes.into_iter().flatten().next().and_then(|wish| grant(reader, &wish));
    let provenance = if granted.is_some() { Provenance::Observed } else { Provenance::Assumed };
    let newest = (Version::NEWEST_RECORDED, "the newest that was recorded".to_owned(), false);
    let (version, reason, is_exact) = granted.unwrap_or(newest);
    if version.is_source_only() {
        reader.notices.push(format!("Provider {version} is known from its source only: no build of it was run."));
    }
    if version < Change::EmptyObjectsSent.since() {
        let notice =
            "has `kubernetes_manifest` only with `experiments { manifest_resource = true }`, which is assumed.";
        reader.notices.push(format!("Provider {version} {notice}"));
    }
    (version, build!(ChosenRelease { version: version.to_string(), reason, provenance }), is_exact)
}

fn grant(reader: &mut Reader<'_>, wish: &Wish<'_>) -> Option<(Version, String, bool)> {
    let asked = format!("{}{}", code(wish.text.trim()), wish.whence);
    match (newest_allowed(wish.text), wish.span) {
        (Ok((constraint, version)), _) if !constraint.allows(version) => {
            reader.notices.push(format!("{asked} is newer than every known release, so it is replayed as {version}."));
            return Some((version, format!("the newest known, in place of {asked}"), false));
        }
        (Ok((constraint, version)), _) if constraint.exact().is_some() => {
            return Some((version, format!("as given{}", wish.whence), true));
        }
        (Ok((_, version)), _) => return Some((version, format!("the newest that {asked} allows"), false)),
        (Err(message), Some(span)) => reader.complain(Problem::new(span, message)),
        (Err(message), None) => reader.problems.push(InputProblem::in_option(OPTION, message)),
    }
    None
}

const OPTION: &str = "provider version";

/// The release that stands for a version or a constraint.
pub fn release_for(text: &str) -> Result<Version, Box<InputProblem>> {
    newest_allowed(text).map(|(_, version)| version).map_err(|message| InputProblem::in_option(OPTION, message).into())
}

fn newest_allowed(text: &str) -> Result<(Constraint, Version), String> {
    let constraint = text.parse::<Constraint>().map_err(|error| error.to_string())?;
    let known = Version::all().rfind(|version| constraint.allows(*version));
    match known.or(constraint.allows_future().then_some(Version::NEWEST)) {
        Some(version) => Ok((constraint, version)),
        None => Err(format!(
            "No release with `kubernetes_manifest` matches {}. They run from {} to {}.",
            code(text.trim()),
            Version::FIRST,
            Version::NEWEST
        )),
    }
}
