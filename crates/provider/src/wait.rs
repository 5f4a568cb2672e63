//! Waiting, once the object is stored. Controllers are assumed to do their part, so a wait fails only where none can.

use morphscope_cty::{Path, Value, go_quote};
use morphscope_trace::words::code;
use morphscope_trace::{Diagnostic, Effect, Rule};
use regex_lite::Regex;
use serde_json::Value as Json;

use crate::call::{Call, Outcome};
use crate::computed::parse_computed_field;
use crate::fault::Fault;
use crate::resolve::Target;
use crate::settings::{Settings, is_given};

const FAILED: &str = "Error waiting for operation to complete";

pub(crate) fn wait(call: &mut Call<'_>, target: &Target, wait: &Value, request: &Json, response: &Json) -> Outcome<()> {
    let kind = &target.kind.name;
    let rolls_out = kind.group() == "apps" && ["DaemonSet", "Deployment", "StatefulSet"].contains(&&*kind.kind);
    if let Some(rollout) = wait.get("rollout").filter(|it| !rolls_out && is_given(it) && it.as_bool() == Some(true)) {
        call.blame_at(
            rollout.origin(),
            Fault::BadSetting(format!("`wait` is for a rollout, and a {} has none", code(&kind.kind))),
        );
        let name = format!("{}.{}", kind.kind, kind.group());
        let error = format!(
            "error getting resource status: no status viewer has been implemented for {}",
            name.trim_end_matches('.')
        );
        return Err(call.stop(FAILED, error));
    }
    let (fields, mut hopeless) = (Settings::texts(wait.get("fields")), None);
    for (text, (pattern, value)) in call.order.of(&fields) {
        let (clause, error) = match (compiled(pattern), parse_computed_field(text)) {
            (Some(Err(_)), _) => (
                format!("the pattern that `wait` has for {} is not a regular expression", code(text)),
                format!("invalid regular expression: {}", go_quote(pattern)),
            ),
            (_, Err(error)) => (format!("{} in `wait` is not a plain path", code(text)), error),
            (pattern, Ok(path)) => {
                let why = why_hopeless(target, &path, pattern.and_then(Result::ok), request, response);
                hopeless = hopeless.or(why.map(|why| (format!("`wait` is for {}, {why}", code(text)), value.origin())));
                continue;
            }
        };
        call.blame_at(value.origin(), Fault::BadSetting(clause));
        return Err(call.stop(FAILED, error));
    }
    if let Some((clause, span)) = hopeless {
        call.blame_at(span, Fault::BadSetting(clause));
        call.print(Diagnostic::error("Operation timed out", "timed out waiting on field matchers"));
        return Ok(());
    }
    call.note(Rule::WaitAssumed, Effect::Kept, |_, event| {
        event.says("The provider now waits. Only controllers can end that, and it is assumed that they do in time.")
    });
    Ok(())
}

fn why_hopeless(
    target: &Target,
    path: &Path,
    pattern: Option<Regex>,
    request: &Json,
    response: &Json,
) -> Option<&'static str> {
    let top = path.steps().first()?.name()?;
    let declared = target.ty.as_ref().ok().filter(|_| target.is_structured())?.attributes()?;
    if &**top != "status" && !declared.contains_key(top) {
        return Some("which this kind does not have");
    }
    // A controller that changed what the manifest sets would break the plan instead.
    let pointer = path.to_json_pointer();
    let stored = response
        .pointer(&pointer)
        .filter(|stored| &**top != "metadata" && request.pointer(&pointer) == Some(stored))?;
    (!pattern?.is_match(stored.as_str()?)).then_some("and the manifest gives it a value that never matches")
}

/// `None` for what matches anything, and for classes, braces and escapes that Go may read otherwise than `regex_lite`.
fn compiled(pattern: &str) -> Option<Result<Regex, regex_lite::Error>> {
    let may_differ = ["{", "[[", "&&", "--", "~~", "\\p", "\\P", "\\Q", "\\0"].iter().any(|it| pattern.contains(it));
    (pattern != "*" && !may_differ).then(|| Regex::new(pattern))
}
