//! The provider plans nothing, or too little, for a value that is computed from an unknown.

use morphscope_terraform::check::Check;
use morphscope_terraform::output::Claim;

use super::{Case, deferral};
use crate::{Certainty, Finding, Owner};

pub(super) fn detect(case: &Case<'_>) -> Option<Finding> {
    let was_empty = match case.claim {
        Claim::Changed { was: Some(was), .. } => was.is_null() || was.as_str() == Some(""),
        Claim::ElementAppeared(_) | Claim::ActualElementUnmatched(_) | Claim::LengthChanged { .. } => true,
        Claim::ObjectAppeared | Claim::BlockKeyChanged => true,
        _ => false,
    };
    if case.check != Check::FinalPlan || !was_empty {
        return None;
    }
    let here = case.here();
    let explanation = format!(
        "The plan made during apply has something in {here} that the first plan lacked. That happens when a provider \
         computes the attribute from an input that is unknown while planning, treats the unknown as empty, and plans \
         the result as if it were final. It should have planned an unknown."
    );
    let title = format!("{here} is planned without a part that is only known at apply");
    let mut finding = case.finding("unknown-planned-as-empty", Owner::Provider, title, explanation);
    let (chain, _) = deferral::trace(case.address.as_ref(), &case.path, case.context);
    if chain.links.is_empty() {
        finding.certainty = Certainty::Possible;
    }
    deferral::mend(&mut finding, chain, case.context);
    if finding.path.starts_with("tags_all") {
        let advice = "`tags_all` merges `tags` with the provider's `default_tags`. Look in both for a value that is unknown \
                      while planning, such as `timestamp()`.";
        finding.advice.insert(0, advice.to_owned());
    }
    Some(finding)
}
