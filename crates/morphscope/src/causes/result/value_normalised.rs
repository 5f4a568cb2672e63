//! A value comes back in another spelling of the same thing.

use morphscope_cluster::{Habit, Rule};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::{Case, Cause, Leaf};

const ID: &str = "value-normalised";

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (path, planned, actual) =
        (&leaf.path, leaf.planned.as_ref()?, leaf.actual.as_ref().filter(|_| !leaf.is_gone())?);
    let (here, was, now) = (place(path), case.show(path, planned), case.show(path, actual));
    let Some(change) = leaf.change else {
        let step = case.step(path, &["sent-as-integer"])?;
        let cause = Cause::new(ID, Owner::Provider, path, format!("the provider sends {was} at {here} as a number, which comes back as {now}"))
            .explained("This field takes an integer or a string. The provider sends any string of digits as an integer, so a leading zero or a sign is lost.")
            .at_step(Some(step));
        let write = case
            .write_stored(path)
            .map(|remedy| remedy.but("That is what is sent already. The string itself cannot be sent."));
        return Some(cause.mended_by(write));
    };
    let is_respelt =
        planned.as_str().zip(actual.as_str()).is_some_and(|(was, now)| was.trim().eq_ignore_ascii_case(now));
    let form = match (change.rule, Habit::resembling(change)) {
        (Rule::QuantityCanonical | Rule::WebhookNormalisesQuantity, _) | (_, Some(Habit::NormaliseQuantities)) => {
            "a quantity"
        }
        (Rule::WebhookNormalisesDuration, _) | (_, Some(Habit::NormaliseDurations)) => "a duration",
        (rule, _) if rule == Rule::ValueCanonical || is_respelt => "this value",
        _ => return None,
    };
    let cause = leaf
        .cause(case, ID, Owner::Cluster, format!("{} rewrites {was} as {now} at {here}", leaf.actor()))
        .explained(format!(
            "The cluster stores {form} in one canonical spelling. It means the same, but Terraform compares the text that \
             it planned with the text that comes back."
        ))
        .mended_by(case.write_stored(path))
        .mended_by(case.compute(path));
    Some(cause)
}
