//! The manifest has an attribute that the schema lacks, at a place where the provider says so.

use morphscope_cty::{Path, Step, Type};
use morphscope_provider::release::Change as Release;
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::{code, place};

use crate::Owner;
use crate::causes::shape::{is_empty, last_name, loosely, nearest};
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Undeclared = failure.fault else { return None };
    let is_reported =
        |path: &Path| case.step(path, &["undeclared-dropped"]).is_none() && *path != loosely(&failure.path);
    let others = case.places().into_iter().filter(|it| it.wanted.is_none()).map(|it| it.path).filter(is_reported);
    Some([failure.path.clone()].into_iter().chain(others).map(|path| cause(case, &path)).collect())
}

fn cause(case: &Case<'_>, path: &Path) -> Cause {
    let parent = path.parent().unwrap_or_default();
    let schema = case.run.target.as_ref().and_then(|target| target.schema_at(&parent));
    let title = format!("the schema has no attribute {}{}", place(path), hint(case, path));
    let is_standard_metadata = loosely(&parent) == Path::attrs(["metadata"]) && !case.has(Release::StandardMetadata);
    let cause = if is_standard_metadata {
        Cause::new("attribute-undeclared", Owner::Provider, path, title).explained(
            "This release types `metadata` by what the CRD says of it, and not as the metadata that every object has.",
        )
    } else if schema.is_some_and(|schema| schema.preserve_unknown_fields) {
        Cause::new("attribute-undeclared", Owner::Provider, path, title)
            .explained(format!(
                "The cluster would accept it, as {} preserves unknown fields. But that object also declares \
                 properties, and the provider then allows those and no others.",
                place(&parent)
            ))
            .advising(
                "Declare the attribute in the CRD, or apply this object with a tool that sends YAML as it is."
                    .to_owned(),
            )
    } else {
        Cause::new("attribute-undeclared", Owner::Configuration, path, title)
            .explained(
                "The provider converts the manifest to the schema's type, which has no room for this attribute. It is \
                 misspelt, at the wrong level, or from a newer version of the API than the cluster has.",
            )
            .advising(format!("`kubectl explain` lists the attributes that {} has.", place(&parent)))
    };
    cause.at_step(case.step(path, &["undeclared-attribute", "undeclared"])).mended_by(remedy(case, path))
}

/// The declared attribute that this one is a slip for.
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
    let slip = meant(case, path).map(|name| format!(", which looks like a slip for {}", code(name)));
    slip.or_else(|| Some(format!(", which seems to belong in {}", place(&home(case, path)?)))).unwrap_or_default()
}

/// Only an attribute that says nothing may simply go.
pub fn remedy(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    if let Some(name) = meant(case, path) {
        let title = format!("rename {} to {}", place(path), code(name));
        let remedy = Remedy::new("rename", title, [Edit::Rename(path.clone(), name.into())]);
        return Some(
            remedy.but(format!("The value now reaches the cluster as {}: check that this was meant.", code(name))),
        );
    }
    if let Some((home, value)) = home(case, path).zip(case.written(path)).filter(|_| !case.is_secret(path)) {
        let edits = [Edit::Remove(path.clone()), Edit::Set(home.child(path.last()?.clone()), value.clone())];
        let remedy = Remedy::new("move", format!("move {} into {}", place(path), place(&home)), edits);
        return Some(remedy.but(format!("The value now takes effect in {}: check that this was meant.", place(&home))));
    }
    case.written(path).filter(|value| is_empty(value) && value.as_bool().is_none() && value.as_number().is_none())?;
    Some(Remedy::new("remove", format!("remove the empty {}", place(path)), [Edit::Remove(path.clone())]))
}
