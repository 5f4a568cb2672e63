//! The check that `tftypes` makes whenever a collection is built. Most of the provider's panics are this check.

use morphscope_cty::{Data, Name, Path, Step, Type, Value, go_quote};

use super::{GoError, Order, are_as_declared, type_text};
use crate::release::{Behaviour, Change};

/// Why members cannot form a value of the declared type.
#[derive(Clone, Debug, PartialEq)]
pub enum Misfit {
    /// A member is not of the type declared for it.
    Member { step: Step, member: Value, wanted: Type },
    /// An element of a list or a map has another type than the first.
    Mixed { step: Step, member: Value, first: Type },
    /// An attribute has no value.
    Missing { name: Name, ty: Type },
}

impl Misfit {
    pub(crate) fn find(ty: &Type, data: &Data, order: &mut Order) -> Option<Misfit> {
        match (ty, data) {
            (Type::List(element) | Type::Set(element), Data::Seq(elements)) => {
                uniform(element, elements.iter().enumerate().map(|(index, member)| (Step::Index(index), member)))
            }
            (Type::Map(element), Data::Map(entries)) => {
                uniform(element, entries.iter().map(|(key, member)| (Step::Key(key.clone()), member)))
            }
            (Type::Tuple(types), Data::Seq(elements)) => {
                let mut pairs = elements.iter().zip(types.iter()).enumerate();
                pairs.find_map(|(index, (member, wanted))| unusable(|| Step::Index(index), member, wanted))
            }
            (Type::Object(types), Data::Map(entries)) if !are_as_declared(types, entries) => {
                let declared = order.of(types);
                if let Some((name, _)) = declared.iter().find(|(name, _)| !entries.contains_key(*name)) {
                    return Some(Misfit::Missing { name: Name::clone(name), ty: ty.clone() });
                }
                declared
                    .iter()
                    .find_map(|(name, wanted)| unusable(|| Step::Attr(Name::clone(name)), &entries[*name], wanted))
            }
            _ => None,
        }
    }

    /// The way from the collection to the member at fault.
    pub fn step(&self) -> Step {
        match self {
            Misfit::Member { step, .. } | Misfit::Mixed { step, .. } => step.clone(),
            Misfit::Missing { name, .. } => Step::Attr(name.clone()),
        }
    }

    pub(crate) fn error(&self, behaviour: &Behaviour, order: &mut Order) -> GoError {
        match self {
            Misfit::Member { step, member, wanted } => {
                let mut path = Path::root().child(step.clone());
                let mut pair = (member.ty(), wanted);
                while let Some((step, inner)) = narrow(pair, order).filter(|_| !behaviour.has(Change::LooseTypeChecks))
                {
                    path.push(step);
                    pair = inner;
                }
                GoError::at(&path, format_args!("can't use {} as {}", type_text(pair.0), type_text(pair.1)), behaviour)
            }
            Misfit::Mixed { step, member, first } => GoError::plain(format!(
                "{} must only contain one type of element, saw {} and {}",
                if matches!(step, Step::Index(_)) { "lists" } else { "maps" },
                type_text(first),
                type_text(member.ty())
            )),
            Misfit::Missing { name, ty } => GoError::plain(format!(
                "can't create a tftypes.Value of type {}, required attribute {} not set",
                type_text(ty),
                go_quote(name)
            )),
        }
    }

    /// The innermost place below the member where its type and the wanted one part, with both types there.
    pub fn innermost(&self) -> Option<(Path, &Type, &Type)> {
        let (Misfit::Member { member, wanted, .. } | Misfit::Mixed { member, first: wanted, .. }) = self else {
            return None;
        };
        let (mut path, mut pair) = (Path::root(), (member.ty(), wanted));
        while let Some((step, inner)) = narrow(pair, &mut Order::Sorted) {
            path.push(step);
            pair = inner;
        }
        Some((path, pair.0, pair.1))
    }
}

fn unusable(step: impl FnOnce() -> Step, member: &Value, wanted: &Type) -> Option<Misfit> {
    (!member.ty().conforms_to(wanted)).then(|| Misfit::Member {
        step: step(),
        member: member.clone(),
        wanted: wanted.clone(),
    })
}

fn uniform<'a>(wanted: &Type, mut members: impl Iterator<Item = (Step, &'a Value)>) -> Option<Misfit> {
    let mut first = None;
    members.find_map(|(step, member)| {
        let first: &Type = first.get_or_insert(member.ty());
        unusable(|| step.clone(), member, wanted).or_else(|| {
            (member.ty() != first).then(|| Misfit::Mixed { step, member: member.clone(), first: first.clone() })
        })
    })
}

type Pair<'a> = (&'a Type, &'a Type);

/// One step further into two types of the same shape, towards a part that does not conform.
fn narrow<'a>(pair: Pair<'a>, order: &mut Order) -> Option<(Step, Pair<'a>)> {
    let differs = |(_, (found, wanted)): &(Step, Pair<'_>)| !found.conforms_to(wanted);
    match pair {
        (Type::List(found), Type::List(wanted)) => Some((Step::Index(0), (&**found, &**wanted))).filter(differs),
        (Type::Map(found), Type::Map(wanted)) => Some((Step::Key("".into()), (&**found, &**wanted))).filter(differs),
        (Type::Tuple(found), Type::Tuple(wanted)) if found.len() == wanted.len() => {
            found.iter().zip(wanted.iter()).enumerate().map(|(index, pair)| (Step::Index(index), pair)).find(differs)
        }
        (Type::Object(found), Type::Object(wanted)) if found.keys().eq(wanted.keys()) => {
            let attributes = order.of(wanted).into_iter();
            attributes.map(|(name, wanted)| (Step::Attr(name.clone()), (&found[name], wanted))).find(differs)
        }
        _ => None,
    }
}
