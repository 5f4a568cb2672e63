use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "field-pruned",
    owner: Owner::Cluster,
    summary: "The API server removes what the CRD does not declare, where the provider lets anything pass.",
    explanation: "The provider takes this part for free-form, and sends whatever is in it. The API server stores only \
        what the CRD declares, unless it has `x-kubernetes-preserve-unknown-fields` there. So this value has no \
        effect. A null, or a webhook that removes the key, gives the same error.",
    what_to_do: "Check its spelling against the CRD, and remove it if its value is null or empty.",
    examples: &[RunAndError("report-propertyless-object-pruned")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    leaf.has_rule(&[Rule::Pruned]).then_some(())?;
    let (here, parent) = (place(&leaf.path), place(&leaf.path.parent()?));
    let empty = case.written(&leaf.path).filter(|written| is_empty(written));
    let finding = leaf
        .finding(case, &CAUSE, format!("the API server prunes {here}, which the CRD does not declare"))
        .fixed_by(empty.map(|_| Remedy::remove(&leaf.path, format!("the empty {here}"))))
        .advising(format!("Declare it in the CRD, or set `x-kubernetes-preserve-unknown-fields: true` on {parent}."))
        .advising("Removing it from the manifest would only hide the loss.");
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let complaint = error.type_complaint().filter(|complaint| complaint.starts_with("attribute"))?;
    let lost = Vec::from_iter(
        complaint.split('"').skip(1).step_by(2).map(|name| code(error.path.child(Step::Attr(name.into())).readable())),
    );
    let title = format!("the CRD does not declare {}, so the cluster prunes it", list(lost.clone()));
    let advice = "Check its spelling against the CRD, and whether another API version of the kind declares it. Remove it if it is null or empty.";
    (!lost.is_empty()).then(|| error.finding(&CAUSE, title).advising(advice))
}
