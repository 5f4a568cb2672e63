use morphscope_schema::{Kubernetes, Origin};

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "attribute-undeclared",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where the cluster would accept the attribute")),
    summary: "The manifest has an attribute that the schema lacks.",
    explanation: "The provider converts the manifest to the schema's type, which has no room for this attribute. It \
        is misspelt, at the wrong level, or from a newer version of the API than the cluster has.",
    what_to_do: "Compare it with what `kubectl explain` shows for its parent.",
    examples: &[RunAndError("morph-misspelt-attribute")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InApplyError(&["field not declared in schema"], |error| {
        error.finding(
            &CAUSE,
            format!(
                "the cluster's schema has no {}",
                error.named(r"\.([\w.\[\]=-]+): field not declared", "such field")
            ),
        )
    }),
    InFailure(in_failure),
    InWords(in_words),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::Undeclared = failure.fault else { return None };
    let is_reported =
        |path: &Path| case.step(path, &[Rule::UndeclaredDropped]).is_none() && *path != failure.path.loose();
    let others = case.places().into_iter().filter(|it| it.wanted.is_none()).map(|it| it.path).filter(is_reported);
    Some([failure.path.clone()].into_iter().chain(others).map(|path| finding(case, &path)).collect())
}

fn finding(case: &Case<'_>, path: &Path) -> Finding {
    let parent = path.parent().unwrap_or_default();
    let schema = case.run.target.as_ref().and_then(|target| target.schema_at(&parent));
    let step = case.step(path, &[Rule::UndeclaredAttribute, Rule::Undeclared]);
    let is_built_in = case.run.target.as_ref().is_some_and(|target| target.kind.origin == Origin::BuiltIn);
    let definition = schema.and_then(|schema| schema.definition.as_deref()).filter(|_| is_built_in);
    if let Some(finding) = definition.and_then(|definition| of_another_release(case, path, definition)) {
        return finding.at_step(step);
    }
    let title = format!("the schema has no attribute {}{}", place(path), hint(case, path));
    let is_standard_metadata = parent.loose() == Path::attrs(["metadata"]) && !case.has(Release::StandardMetadata);
    let finding = Finding::new(&CAUSE, path, title);
    let finding = if is_standard_metadata {
        finding.of_other_owner(true).explained(
            "This release types `metadata` by what the CRD says of it, and not as the metadata that every object has.",
        )
    } else if schema.is_some_and(|schema| schema.preserve_unknown_fields) {
        finding
            .of_other_owner(true)
            .explained(format!(
                "The cluster would accept it, as {} preserves unknown fields. But that object also declares \
                 properties, and the provider then allows those and no others.",
                place(&parent)
            ))
            .advising("Declare the attribute in the CRD, or apply this object with a tool that sends YAML as it is.")
    } else {
        finding.advising(format!("`kubectl explain` lists the attributes that {} has.", place(&parent)))
    };
    let whose = is_built_in.then(|| format!("The schema is that of Kubernetes {}.", case.evidence.schemas.kubernetes));
    finding.shown_by(whose).at_step(step).fixed_by(remedy(case, path))
}

/// A field that other releases of Kubernetes have is no typo.
fn of_another_release(case: &Case<'_>, path: &Path, definition: &str) -> Option<Finding> {
    let (release, field) = (case.evidence.schemas.kubernetes, last_name(path));
    let other = Kubernetes::modelled().rev().find(|other| other.has_field(definition, field));
    let other = other.or_else(|| Kubernetes::adding(definition, field))?;
    let when = if other > release { "later" } else { "earlier" };
    let finding =
        Finding::new(&CAUSE, path, format!("Kubernetes {release} has no {}, which {when} releases have", place(path)))
            .explained(format!(
                "The provider takes a built-in kind's type from the cluster. Kubernetes {other} has this field."
            ))
            .advising(format!("Leave it out on Kubernetes {release}."));
    Some(finding.advising_any(case.kubernetes_advice()))
}

/// The declared attribute that this one is a typo of.
fn meant<'a>(case: &Case<'a>, path: &Path) -> Option<&'a str> {
    let parent = path.parent()?;
    let (declared, written) = (case.wanted(&parent)?.attributes()?, case.written(&parent)?);
    nearest(last_name(path), declared.keys().map(|name| &**name).filter(|name| written.get(name).is_none()))
}

/// The one object, a level up or down, that declares an attribute of this name and does not have it yet.
fn home(case: &Case<'_>, path: &Path) -> Option<Path> {
    let (parent, name) = (path.parent()?, last_name(path));
    let inside = case.wanted(&parent)?.attributes()?.keys().map(|name| parent.child(Step::Attr(name.clone())));
    let has_room = |level: &Path| {
        case.wanted(level).and_then(Type::attributes).is_some_and(|declared| declared.contains_key(name))
            && case.written(level).is_none_or(|written| written.get(name).is_none())
    };
    let mut levels = parent.parent().into_iter().chain(inside).filter(has_room);
    levels.next().filter(|_| levels.next().is_none())
}

/// What was probably meant, to follow a title.
pub fn hint(case: &Case<'_>, path: &Path) -> String {
    let typo = meant(case, path).map(|name| format!(", which looks like a typo of {}", code(name)));
    typo.or_else(|| Some(format!(", which seems to belong in {}", place(&home(case, path)?)))).unwrap_or_default()
}

/// Only an attribute that says nothing may simply go.
pub fn remedy(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    if let Some(name) = meant(case, path) {
        let title = format!("rename {} to {}", place(path), code(name));
        let remedy = Remedy::new(Approach::Rename, title, [Edit::Rename(path.clone(), name.into())]);
        return Some(
            remedy.but(format!("The value now reaches the cluster as {}: check that this was meant.", code(name))),
        );
    }
    if let Some((home, value)) = home(case, path).zip(case.written(path)).filter(|_| !case.is_secret(path)) {
        let edits = [Edit::Remove(path.clone()), Edit::Set(home.child(path.last()?.clone()), value.clone())];
        let remedy = Remedy::new(Approach::Move, format!("move {} into {}", place(path), place(&home)), edits);
        return Some(remedy.but(format!("The value now takes effect in {}: check that this was meant.", place(&home))));
    }
    case.written(path).filter(|value| is_empty(value) && value.as_bool().is_none() && value.as_number().is_none())?;
    Some(Remedy::remove(path, format!("the empty {}", place(path))))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let reported = error.reported;
    // Older releases name the field on further lines, which a report may lack.
    let is_after_upgrade =
        error.type_error.is_none() && error.says("failed to morph object element") && reported.mentions("upgrad");
    if error.type_error != Some(TypeError::Undeclared) && !is_after_upgrade {
        return None;
    }
    let here = if error.path.is_root() { "a field".to_owned() } else { error.here() };
    let removal = reported.command("state rm", &[]).unwrap_or("`terraform state rm`".to_owned());
    let import =
        reported.import_command(None, None).map_or("import the object again".to_owned(), |it| format!("then {it}"));
    // Only a whole manifest shows that it lacks the field.
    let is_unwritten =
        reported.manifest.is_some_and(|it| it.at(&error.path).is_none() && it.made_up_within().is_none());
    Some(match is_unwritten && !error.path.is_root() || is_after_upgrade {
        true => error
            .finding(&CAUSE, format!("the state holds {here}, which the cluster's schema no longer has"))
            .explained("The state has every field of the schema that it was written with, also those that were never set.")
            .advising(format!("Run {removal}, and {import}.")),
        false => error.finding(&CAUSE, format!("the schema lacks {here}")).advising(CAUSE.what_to_do).advising(format!(
            "If your manifest does not set it, it is left in the state from before an upgrade of the cluster or the CRD. Run {removal}, and {import}."
        )),
    })
}
