//! The cluster stores another value than the one that was sent.

use morphscope_cty::Value;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let path = &leaf.path;
    let show = |value: &Option<Value>| value.as_ref().map_or("nothing".to_owned(), |value| case.show(path, value));
    let title = match case.is_secret(path) {
        true => format!("{} changes the secret value of {}", leaf.actor(), place(path)),
        false => {
            format!("{} changes {} from {} to {}", leaf.actor(), place(path), show(&leaf.planned), show(&leaf.actual))
        }
    };
    let give_in = case
        .write_stored(path)
        .map(|remedy| remedy.but("That gives up the value that you wrote, which the cluster never stored."));
    let tolerate = case.compute(path).map(|remedy| {
        let caveat = format!(
            "The cluster still has the last word on {}, and Terraform stops noticing changes there.",
            place(path)
        );
        remedy.but(caveat)
    });
    let cause = leaf
        .cause(case, "value-overwritten", Owner::Cluster, title)
        .explained("Something in the cluster has the last word on this field. Terraform planned the configured value, and gets another back.")
        .mended_by(tolerate)
        .mended_by(give_in);
    leaf.change.map(|_| cause)
}
