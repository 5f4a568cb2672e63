//! Remedies for the service account token, which admission mounts into every Pod under a random name.

use morphscope_cluster::{Change, Rule};
use morphscope_cty::{Path, Value};

use crate::case::Case;
use crate::remedy::{Approach, Edit, Remedy};

const PREFIX: &str = "kube-api-access-";
/// Admission takes any volume with its prefix for its own, and so also mounts this one in injected sidecars.
const NAME: &str = "kube-api-access-token";

fn is_token(change: &Change) -> bool {
    let name = change.after.as_ref().and_then(|after| after["name"].as_str());
    change.rule == Rule::ElementInjected && name.is_some_and(|name| name.starts_with(PREFIX))
}

pub fn is_added_to(case: &Case<'_>, list: &Path) -> bool {
    case.is_built_in("Pod") && case.changes_under(list).into_iter().any(is_token)
}

/// For a list to which the token's volume or mount was added.
pub fn remedies(case: &Case<'_>, list: &Path) -> Vec<Remedy> {
    if !is_added_to(case, list) {
        return Vec::new();
    }
    let declared =
        case.changes_under(&Path::root()).into_iter().filter(|change| is_token(change)).filter_map(|change| {
            let (list, mut element) = (change.path.parent()?, change.after.clone()?);
            case.written(&list)?;
            let mut volumes = case.written(&Path::attrs(["spec", "volumes"])).into_iter().flat_map(Value::members);
            let has_own = volumes.any(|it| it.get("name").and_then(Value::as_str) == element["name"].as_str());
            if !has_own {
                element["name"] = NAME.into();
            }
            Some(Edit::Append(list, vec![Value::from_json(&element)]))
        });
    let declare = Remedy::new(
        Approach::DeclareToken,
        "declare the token's volume yourself, so that admission adds nothing",
        declared,
    )
    .but("The Pod keeps its token: only the volume's name is fixed instead of random.");
    let off = [Edit::Set(Path::attrs(["spec", "automountServiceAccountToken"]), Value::bool(false))];
    let off = Remedy::new(Approach::NoToken, "set `automountServiceAccountToken` to false", off).but(
        "This changes what is deployed: the Pod gets no service account token, so it cannot call the Kubernetes API.",
    );
    // A mount is no use without its volume, which can only be added to a list that is there.
    let has_volumes = case.written(&Path::attrs(["spec", "volumes"])).is_some();
    has_volumes.then_some(declare).into_iter().chain([off]).collect()
}
