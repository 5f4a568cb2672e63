//! The manifest has a `status`.

use morphscope_provider::{Failure, Fault};

use crate::Owner;
use crate::causes::shape::is_empty;
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::StatusGiven = failure.fault else { return None };
    let caveat = case.written(&failure.path).filter(|status| !is_empty(status));
    let caveat = caveat.map(|_| "The status is not sent: only the object's controller writes it.".to_owned());
    let filter = Edit::wrap(&Default::default(), "{ for key, value in ", r#" : key => value if key != "status" }"#);
    let remedies =
        [("remove `status`", Edit::Drop(failure.path.clone())), ("filter `status` out of the manifest", filter)];
    let remedies =
        remedies.map(|(title, edit)| Remedy { caveat: caveat.clone(), ..Remedy::new("remove", title, [edit]) });
    let cause = Cause::new("status-set", Owner::Configuration, &failure.path, failure.clause())
        .explained("Generated and exported YAML often carries a `status`. `kubectl` lets it pass, and the provider refuses even an empty one.");
    Some(vec![cause.mended_by(remedies)])
}
