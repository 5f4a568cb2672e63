//! The members of a map or a list hold free-form content, and so differ in type.

use morphscope_cty::Type;
use morphscope_provider::{Failure, Fault, Misfit};
use morphscope_trace::Stage;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::prefixes;
use crate::causes::{Case, Cause};

const ID: &str = "mixed-element-types";

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Misfit(Misfit::Mixed { .. } | Misfit::Member { .. }) = failure.fault else { return None };
    let path = failure.path.parent().unwrap_or_default();
    let is_list = failure.path.last().is_some_and(|step| step.name().is_none());
    // An object fails its check when a sibling in the list around it has changed the type that they share.
    let is_object = matches!(case.wanted(&path), Some(Type::Object(_)));
    let list = prefixes(&path)
        .rev()
        .find(|it| is_object && it.last().is_some_and(|step| step.name().is_none()))
        .and_then(|it| it.parent());
    let (is_list, path) = (is_list || list.is_some(), list.unwrap_or(path));
    let (noun, members) = if is_list { ("list", "elements") } else { ("map", "entries") };
    let whose = if failure.stage == Stage::ReadBack { " in the cluster's answer" } else { "" };
    let title =
        format!("the {members} of {} differ in shape{whose}, and the provider needs one type for all", place(&path));
    let cause = Cause::new(ID, Owner::Provider, &path, title)
        .explained(format!(
            "The schema lets each of these {members} hold free-form content, so each has the type of what is in it. The \
             provider still puts them into a Terraform {noun}, which has one type for all. They would have to agree \
             in every attribute, and even in the length of every inner list. The cluster has no such rule."
        ))
        .shown_by(morphscope_trace::words::sentence(&failure.clause()))
        .reported_as(is_list.then_some(1576))
        .at_step(case.step(&failure.path, &[failure.fault.rule()]))
        .advising(format!("Give all {members} the same shape, or apply this object with a tool that sends YAML as it is."));
    Some(vec![cause])
}

/// The message is the same, though the types that it names do not differ.
pub fn of_empty_tuple(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::EmptyTuple = failure.fault else { return None };
    let title = format!("this release cannot compare the type of a free-form `[]` in {}", place(&failure.path));
    let cause = Cause::new(ID, Owner::Provider, &failure.path, title)
        .explained(
            "The provider checks that all members of a list or a map have one type. Before 2.8.0, the type of an empty \
             list in a free-form field differs even from itself, so the check fails on a single member.",
        )
        .shown_by(morphscope_trace::words::sentence(&failure.clause()))
        .at_step(case.step(&failure.path, &[failure.fault.rule()]))
        .advising("Upgrade the provider to 2.8.0 or later, or leave the empty list out.".to_owned());
    Some(vec![cause])
}
