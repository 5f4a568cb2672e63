//! Walks over one value, and over two side by side.

use crate::{Data, Path, Step, Type, Value};

/// A step, and what each of two values has there.
type Pair<'a> = (Step, Option<&'a Value>, Option<&'a Value>);

impl Value {
    /// Each member with the step to it. A name is an attribute, also in a map.
    pub fn children(&self) -> impl Iterator<Item = (Step, &Value)> {
        let names = self.as_map().into_iter().flat_map(|members| members.keys().cloned().map(Step::Attr));
        names.chain((0..).map(Step::Index)).zip(self.members())
    }

    /// Calls `visit` on this value, which lies at `path`, and on all inside it, parents first. The walk goes into a
    /// value only if `visit` returns true.
    pub fn walk<'a>(&'a self, path: &Path, visit: &mut impl FnMut(&Path, &'a Value) -> bool) {
        if visit(path, self) {
            self.children().for_each(|(step, member)| member.walk(&path.child(step), visit));
        }
    }

    /// The first place, in the order of [`Value::walk`], that passes a test.
    pub fn find(&self, path: &Path, test: impl Fn(&Path, &Value) -> bool) -> Option<Path> {
        let mut found = None;
        self.walk(path, &mut |path, value| {
            if found.is_none() && test(path, value) {
                found = Some(path.clone());
            }
            found.is_none()
        });
        found
    }

    /// The members of two sequences or of two mappings, side by side. Other values have none.
    pub fn paired_with<'a>(&'a self, other: &'a Value) -> Vec<Pair<'a>> {
        match (self.data(), other.data()) {
            (Data::Seq(left), Data::Seq(right)) => {
                let pair = |index| (Step::Index(index), left.get(index), right.get(index));
                (0..left.len().max(right.len())).map(pair).collect()
            }
            (Data::Map(left), Data::Map(right)) => {
                let is_map = [self, other].iter().any(|value| matches!(value.ty(), Type::Map(_)));
                let step = if is_map { Step::Key } else { Step::Attr };
                let names = left.keys().chain(right.keys().filter(|name| !left.contains_key(*name)));
                names.map(|name| (step(name.clone()), left.get(name), right.get(name))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Calls `visit` at every leaf where two values differ, whatever their types. An unknown equals only an unknown.
    pub fn each_difference(&self, other: &Value, visit: &mut impl FnMut(&Path, Option<&Value>, Option<&Value>)) {
        compare(Some(self), Some(other), &mut Path::root(), visit);
    }

    /// Objects and tuples with the same content, but without the attributes that are null.
    #[must_use]
    pub fn without_nulls(&self) -> Value {
        match self.data() {
            Data::Map(members) => {
                let set = members.iter().filter(|(_, member)| !member.is_null());
                Value::object(set.map(|(name, member)| (name.clone(), member.without_nulls())).collect())
            }
            Data::Seq(elements) => Value::tuple(elements.iter().map(Value::without_nulls).collect()),
            _ => self.clone(),
        }
    }
}

fn compare(
    one: Option<&Value>,
    other: Option<&Value>,
    path: &mut Path,
    visit: &mut impl FnMut(&Path, Option<&Value>, Option<&Value>),
) {
    let Some((left, right)) = one.zip(other) else { return visit(path, one, other) };
    match (left.data(), right.data()) {
        _ if left.ptr_eq(right) => {}
        (Data::Seq(_), Data::Seq(_)) | (Data::Map(_), Data::Map(_)) => {
            for (step, one, other) in left.paired_with(right) {
                path.push(step);
                compare(one, other, path, visit);
                path.pop();
            }
        }
        (left, right) if left == right => {}
        _ => visit(path, one, other),
    }
}
