//! The cluster does not serve the manifest's kind or version while Terraform plans.

use morphscope_cty::Value;
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::{code, list};

use crate::Owner;
use crate::causes::{Case, Cause, Edit, Remedy};

const ID: &str = "kind-not-installed";

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let cause = match &failure.fault {
        Fault::KindNotInstalled(name) if name.group().contains('.') => Cause::new(
            ID,
            Owner::Configuration,
            &failure.path,
            failure.clause(),
        )
        .explained(
            "The provider asks the cluster for the kind's schema while it plans. So the CRD has to be there before \
                 the plan: one that the same run installs comes too late, and `depends_on` does not change that.",
        )
        .reported_as(1782)
        .advising("Install the CRD first, with `-target` or in a configuration of its own.".to_owned()),
        Fault::KindNotInstalled(_) => Cause::new(ID, Owner::Configuration, &failure.path, failure.clause())
            .explained(
                "No built-in kind has this name in this API group. One of the two is misspelt, or the kind has moved.",
            )
            .advising("`kubectl api-resources` lists every kind with its `apiVersion`.".to_owned()),
        Fault::VersionNotServed(name) => {
            let served = case.evidence.schemas.served_versions(&name.api_version, &name.kind);
            let served: Vec<&str> = served.iter().map(|name| &*name.api_version).collect();
            let remedies = served.iter().map(|version| {
                let edit = Edit::Set(failure.path.clone(), Value::string(*version));
                Remedy::new("write", format!("use {}", code(version)), [edit])
                    .but("A field can mean something else in another version.")
            });
            Cause::new(ID, Owner::Configuration, &failure.path, failure.clause())
                .explained(format!(
                    "The provider needs this exact version, and the kind is served as {}.",
                    list(served.iter().map(code))
                ))
                .mended_by(remedies)
        }
        _ => return None,
    };
    Some(vec![cause])
}
