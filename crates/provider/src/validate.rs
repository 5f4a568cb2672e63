//! Validate: the manifest's required keys, its kind and its namespace.

use morphscope_cty::{Data, Path, Step, Value, go_quote};
use morphscope_schema::{KindName, Scope};
use morphscope_trace::{Diagnostic, Effect, Rule};

use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::release::Change;
use crate::resolve::Target;
use crate::tftypes::{find, type_text};

pub(crate) const UNKNOWN_UNREADABLE: &str = "unmarshaling unknown values is not supported";

/// What `tftypes` says when asked for the members of something that is no mapping.
pub(crate) fn not_a_mapping(value: &Value) -> String {
    let ty = type_text(value.ty());
    format!("can't unmarshal {ty} into *map[string]tftypes.Value, expected map[string]tftypes.Value")
}

/// The checks that need no cluster.
pub(crate) fn keys(call: &mut Call<'_>, manifest: &Value) -> Outcome<()> {
    match manifest.data() {
        Data::Unknown => return Ok(()),
        Data::Map(_) | Data::Null => {}
        _ => {
            call.blame(Fault::NotAnObject(manifest.clone()));
            let summary = r#"Failed to extract "manifest" attribute value from resource configuration"#;
            return Err(call.stop(summary, not_a_mapping(manifest)));
        }
    }
    let mut outcome = Ok(());
    for key in ["apiVersion", "kind", "metadata"].into_iter().filter(|key| manifest.get(key).is_none()) {
        call.at(Step::Attr(key.into()), |call| call.blame(Fault::MissingKey));
        let detail = format!("'{key}' attribute key is missing from manifest configuration");
        outcome = Err(call.stop(r#"Attribute key missing from "manifest" value"#, detail));
    }
    if manifest.get("status").is_some() {
        call.at(Step::Attr("status".into()), |call| call.blame(Fault::StatusGiven));
        let detail = "'status' attribute key is not allowed in manifest configuration";
        outcome = Err(call.stop(r#"Forbidden attribute key in "manifest" value"#, detail));
    }
    outcome?;
    call.note(Rule::RequiredKeys, Effect::Kept, |_, event| {
        event.says("The manifest has `apiVersion`, `kind` and `metadata`, and no `status`.").before(manifest)
    });
    Ok(())
}

/// Why no kind can be looked up for an object.
#[derive(Clone, Debug)]
pub struct NoKind {
    path: Path,
    fault: Fault,
    /// In the provider's words.
    message: String,
}

impl NoKind {
    pub fn not_installed(name: KindName) -> NoKind {
        let message = format!("no matches for kind {} in group {}", go_quote(&name.kind), go_quote(name.group()));
        NoKind { path: Path::attrs(["kind"]), fault: Fault::KindNotInstalled(name), message }
    }

    pub fn version_not_served(name: KindName) -> NoKind {
        let message = "cannot select exact GV from REST mapper".to_owned();
        NoKind { path: Path::attrs(["apiVersion"]), fault: Fault::VersionNotServed(name), message }
    }

    fn unreadable(path: Path, value: &Value, message: String) -> NoKind {
        NoKind { path, fault: Fault::KindUnreadable(value.clone()), message }
    }

    /// Blames it, and gives the provider's words.
    pub(crate) fn blame(&self, call: &mut Call<'_>) -> &str {
        call.at_path(self.path.clone(), |call| call.blame(self.fault.clone()));
        &self.message
    }

    pub(crate) fn stop_plan(&self, call: &mut Call<'_>) -> Stop {
        let summary = if call.has(Change::UnknownKindReworded) {
            "API did not recognize GroupVersionKind from manifest (CRD may not be installed)"
        } else {
            "Failed to determine GroupVersionResource for manifest"
        };
        let message = self.blame(call);
        call.stop(summary, message)
    }
}

/// The kind that a manifest or an object names.
pub fn kind_name(object: &Value) -> Result<KindName, Box<NoKind>> {
    if !object.is_known() {
        return Err(NoKind::unreadable(Path::root(), object, UNKNOWN_UNREADABLE.to_owned()).into());
    }
    let text = |key: &str| {
        let Some(value) = object.get(key) else { return Ok("") };
        let message = match value.data() {
            Data::Null => return Ok(""),
            Data::String(text) if key == "kind" || text.matches('/').count() < 2 => return Ok(&**text),
            Data::String(text) => format!("unexpected GroupVersion string: {text}"),
            Data::Unknown => UNKNOWN_UNREADABLE.to_owned(),
            _ => format!("can't unmarshal {} into *string, expected string", type_text(value.ty())),
        };
        Err(Box::new(NoKind::unreadable(Path::attrs([key]), value, message)))
    };
    Ok(KindName::new(text("apiVersion")?, text("kind")?))
}

/// A kind as Go prints it: `apps/v1, Kind=Deployment`.
pub(crate) fn kind_text(name: &KindName) -> String {
    format!("{}/{}, Kind={}", name.group(), name.version(), name.kind)
}

/// Checks the namespace against the kind's scope, and says whether the kind is namespaced.
pub(crate) fn namespace(call: &mut Call<'_>, target: &Target, manifest: &Value) -> Outcome<bool> {
    let path = Path::attrs(["metadata", "namespace"]);
    let namespace = find(manifest, &path);
    let is_given = namespace.is_some_and(|namespace| !namespace.is_null());
    // A bare schema does not tell the scope, so the manifest is taken to be right.
    let is_namespaced = target.kind.scope.map_or(is_given, |scope| scope == Scope::Namespaced);
    let kind = kind_text(&target.kind.name);
    let required = |detail: String| Diagnostic::error("Namespace required", detail);
    let cannot_be = |what: &str| required(format!("Namespace for resource '{kind}' cannot be {what}"));
    let errors = match namespace {
        Some(_) if !is_namespaced && is_given => {
            let detail = format!("Resources of type '{kind}' cannot have a namespace");
            vec![Diagnostic::error("Cluster level resource cannot take namespace", detail)]
        }
        _ if !is_namespaced => Vec::new(),
        None => vec![required(format!("Resources of type '{kind}' require a namespace"))],
        Some(namespace) if namespace.is_null() => vec![cannot_be("nil"), cannot_be("empty")],
        Some(namespace) if namespace.as_str() == Some("") => vec![cannot_be("empty")],
        Some(_) => Vec::new(),
    };
    call.at_path(path, |call| {
        if !errors.is_empty() {
            call.blame(if is_namespaced { Fault::NamespaceMissing } else { Fault::NamespaceForbidden });
            errors.into_iter().for_each(|error| call.print(error));
            return Err(Stop::Reported);
        }
        call.note(Rule::Scope, Effect::Kept, |_, event| {
            let fit =
                if is_namespaced { "namespaced, and a namespace is" } else { "cluster-wide, and no namespace is" };
            event.says(format!("`{}` is {fit} given.", target.kind.name.kind))
        });
        Ok(is_namespaced)
    })
}
