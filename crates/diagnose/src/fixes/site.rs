//! Where a manifest's value is written.
//!
//! A value has two places. Its *origin* is where it was made, which may be a local, a variable's default or a YAML
//! file. Its *site* is the expression that stands for it in the object around it, such as `var.rules`.

use morphscope_config::ast::{Expr, ExprKind};
use morphscope_config::edit::Editor;
use morphscope_cty::{Path, Step, Value};
use morphscope_replay::Resource;
use morphscope_syntax::Span;

/// `None` for a member of a computed value, which has no text of its own.
pub(super) fn origin(manifest: &Value, path: &Path) -> Option<Span> {
    let around = path.parent().and_then(|parent| manifest.at(&parent)?.origin());
    manifest.at(path)?.origin().filter(|origin| Some(*origin) != around)
}

pub(super) fn site<'a>(editor: &Editor<'a>, resource: &Resource, path: &Path) -> Option<&'a Expr> {
    let (Some(parent), Some(step)) = (path.parent(), path.last()) else {
        return editor.block_at(resource.span?)?.body.get("manifest");
    };
    let by_origin = origin(resource.manifest()?, &parent).and_then(|span| editor.expression_at(span));
    by_origin.and_then(|around| member(around, step)).or_else(|| member(site(editor, resource, &parent)?, step))
}

/// A guess where an expression has branches. The replay shows whether it was right.
fn member<'a>(expr: &'a Expr, step: &Step) -> Option<&'a Expr> {
    match (&expr.kind, step) {
        (ExprKind::Object(_), _) => expr.get(step.name()?),
        (ExprKind::Tuple(elements), Step::Index(index)) => elements.get(*index),
        (ExprKind::Wrapped(inner), _) => member(inner, step),
        (ExprKind::For(each), _) => Some(&each.value),
        (ExprKind::Conditional(parts), _) => parts[1..].iter().find_map(|branch| member(branch, step)),
        (ExprKind::Call(call), _) if call.name == "merge" => {
            call.arguments.iter().rev().find_map(|it| member(it, step))
        }
        _ => None,
    }
}
