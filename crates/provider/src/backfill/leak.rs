//! How backfill changes the manifest itself.
//!
//! Morph hands free-form content on without copying it, and backfill writes its results into the lists, tuples and
//! maps that it is given. A null in those is then unknown in the planned `manifest` too, which Terraform refuses.

use morphscope_cty::{Data, Type, Value};

use crate::tftypes::{Order, entries_of, put};

/// The manifest as it stands after `morphed` was backfilled to `filled`.
pub(crate) fn leak(manifest: &Value, morphed: &Value, filled: &Value) -> Value {
    if morphed.ptr_eq(filled) || manifest.depth() == 0 {
        return manifest.clone();
    }
    let is_written_to = morphed.ptr_eq(manifest) && !matches!(filled.ty(), Type::Object(_));
    let mut changed: Option<Data> = None;
    for (step, member) in entries_of(manifest, &mut Order::Sorted) {
        let Some((morphed, filled)) = morphed.step(&step).zip(filled.step(&step)) else { continue };
        let left = if is_written_to { filled.clone() } else { leak(member, morphed, filled) };
        if !left.ptr_eq(member) {
            put(changed.get_or_insert_with(|| manifest.data().clone()), step, left);
        }
    }
    changed
        .map_or_else(|| manifest.clone(), |data| Value::new(manifest.ty().clone(), data).with_origin(manifest.origin()))
}
