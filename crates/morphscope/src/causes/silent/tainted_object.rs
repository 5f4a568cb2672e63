//! A create that fails after the object was stored leaves it in the cluster.

use morphscope_cty::Path;
use morphscope_schema::is_refusal;
use morphscope_syntax::shell_word;

use crate::Owner;
use crate::causes::{Case, Cause, Weight};

pub fn detect(case: &Case<'_>) -> Option<Cause> {
    case.run
        .answer
        .as_ref()
        .filter(|answer| !is_refusal(&answer.response) && case.run.outcome().is_failure() && !case.is_update())?;
    let cause = |title| Cause::new("tainted-object", Owner::Terraform, &Path::root(), title).weighing(Weight::Remark);
    Some(match case.run.applied {
        Some(_) => cause("the object was created all the same, and the next apply will destroy and create it again")
            .explained("Terraform keeps the result of a failed create in the state, marked as tainted, and replaces a tainted object at the next apply.")
            .advising(format!(
                "To keep the object as it is, run {} before you apply again.",
                morphscope_trace::words::code(format!("terraform untaint {}", shell_word(&case.resource.address)))
            )),
        None => cause("the object was created all the same, and Terraform has no record of it")
            .explained("The provider failed after the cluster had stored the object, so the next apply finds that it already exists.")
            .advising("Delete the object with `kubectl` before you apply again.".to_owned()),
    })
}
