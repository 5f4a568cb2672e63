//! Finding one type that several convert to, as the arms of a conditional or the elements of `tolist` need.

use std::collections::HashSet;

use super::can_convert;
use crate::Type;

/// Types of mixed kinds are settled by trying each as the target. Only the likeliest are tried, to stay linear.
const MAX_CANDIDATES: usize = 16;

/// The most specific type that all of these convert to (cty's `UnifyUnsafe`). No types have none.
pub fn unify<'a>(types: impl IntoIterator<Item = &'a Type>) -> Option<Type> {
    unify_with(types, true)
}

pub(super) fn unify_with<'a>(types: impl IntoIterator<Item = &'a Type>, may_fail: bool) -> Option<Type> {
    let mut seen = HashSet::new();
    let (mut distinct, mut previous) = (Vec::new(), None);
    for ty in types {
        if previous.replace(ty) != Some(ty) && seen.insert(ty) {
            distinct.push(ty);
        }
    }
    match distinct[..] {
        [] => None,
        [only] => Some(only.clone()),
        _ => Unifier { types: distinct, may_fail }.run(),
    }
}

struct Unifier<'a> {
    types: Vec<&'a Type>,
    may_fail: bool,
}

impl Unifier<'_> {
    fn run(&self) -> Option<Type> {
        let mut kinds: Vec<_> = self.types.iter().filter(|ty| !ty.is_dynamic()).map(|ty| ty.kind()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let has_dynamic = self.types.iter().any(|ty| ty.is_dynamic());
        match kinds[..] {
            ["list" | "set" | "map" | "tuple" | "object"] if has_dynamic => Some(Type::Dynamic),
            ["list"] => self.as_collection(Type::list),
            ["set"] => self.as_collection(Type::set),
            ["map"] => self.as_collection(Type::map),
            ["tuple"] if self.same_shape() => self.memberwise(Type::list),
            ["object"] if self.same_shape() => self.memberwise(Type::map),
            ["tuple"] => self.as_collection(Type::list),
            ["object"] => self.as_collection(Type::map),
            ["list", "tuple"] => self.collections_first().or_else(|| self.best_candidate()),
            ["map", "object"] => self.collections_first().or_else(|| self.best_candidate()),
            _ if kinds.contains(&"object") && kinds.contains(&"tuple") => None,
            _ => self.best_candidate(),
        }
    }

    fn accepts_all(&self, target: &Type) -> bool {
        self.types.iter().all(|ty| can_convert(ty, target, self.may_fail))
    }

    /// One collection for every member of every type.
    fn as_collection(&self, collection: fn(Type) -> Type) -> Option<Type> {
        let element = unify_with(self.types.iter().flat_map(|ty| members(ty)), self.may_fail)?;
        Some(collection(element)).filter(|target| self.accepts_all(target))
    }

    fn same_shape(&self) -> bool {
        self.types.windows(2).all(|pair| match pair {
            [Type::Tuple(a), Type::Tuple(b)] => a.len() == b.len(),
            [Type::Object(a), Type::Object(b)] => a.keys().eq(b.keys()),
            _ => false,
        })
    }

    /// Tuples or objects of one shape keep it.
    fn memberwise(&self, fallback: fn(Type) -> Type) -> Option<Type> {
        let rows: Vec<_> = self.types.iter().map(|ty| members(ty)).collect();
        let columns = (0..rows[0].len()).map(|index| unify_with(rows.iter().map(|row| row[index]), self.may_fail));
        let columns: Vec<_> = columns.collect::<Option<_>>()?;
        let target = match self.types[0].attributes() {
            Some(attributes) => Type::object(attributes.keys().cloned().zip(columns)),
            None => Type::tuple(columns),
        };
        if self.accepts_all(&target) { Some(target) } else { self.as_collection(fallback) }
    }

    /// Tuples among lists, or objects among maps, become one such collection and then join the others.
    fn collections_first(&self) -> Option<Type> {
        let (structures, mut others): (Vec<&Type>, Vec<_>) =
            self.types.iter().partition(|ty| matches!(ty, Type::Tuple(_) | Type::Object(_)));
        let collection = if structures[0].is_mapping() { Type::map } else { Type::list };
        let merged = Unifier { types: structures, may_fail: self.may_fail }.as_collection(collection)?;
        others.push(&merged);
        unify_with(others, self.may_fail).filter(Type::is_collection)
    }

    fn best_candidate(&self) -> Option<Type> {
        let mut candidates = self.types.clone();
        candidates.sort_by_cached_key(|ty| preference(ty));
        let (typed, dynamic): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|ty| !ty.is_dynamic());
        typed.into_iter().take(MAX_CANDIDATES).chain(dynamic).find(|candidate| self.accepts_all(candidate)).cloned()
    }
}

fn members(ty: &Type) -> Vec<&Type> {
    match ty {
        Type::Tuple(members) => members.iter().collect(),
        Type::Object(members) => members.values().collect(),
        _ => ty.element().into_iter().collect(),
    }
}

/// Lower is preferred: a type that loses nothing comes before one that may refuse a value.
fn preference(ty: &Type) -> Vec<u8> {
    let rank = match ty {
        Type::String | Type::List(_) | Type::Map(_) => 0,
        Type::Number | Type::Bool | Type::Tuple(_) | Type::Object(_) => 1,
        Type::Set(_) => 2,
        Type::Dynamic => 3,
    };
    [rank].into_iter().chain(members(ty).into_iter().flat_map(preference)).collect()
}
