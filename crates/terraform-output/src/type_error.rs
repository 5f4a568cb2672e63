//! What the Kubernetes provider's type errors and panics say, in the words of any of its releases.

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_syntax::limits::DEPTH;

use crate::dump::Dump;
use crate::printed::PrintedError;

#[derive(Clone, Debug, PartialEq)]
pub enum TypeError {
    /// The message names only the member, and not the way to its parent.
    UntypedUnknown {
        member: Option<Step>,
        wanted: Type,
    },
    TypedUnknown,
    /// A typed list or set meets a one-element tuple.
    TupleLength,
    NestedTuple,
    MixedElements,
    /// The same, met by Terraform as it reads the provider's answer.
    MixedOnArrival,
    MapForObject,
    Undeclared,
    Incompatible {
        wanted: Option<Type>,
    },
    PriorMisfit,
}

/// The first row of which a phrase is in the summary or the detail decides.
const PHRASES: [(&[&str], TypeError); 9] = [
    (&["failed to morph string value: strconv.ParseBool"], TypeError::Incompatible { wanted: Some(Type::Bool) }),
    (&["Failed to update proposed state from prior state"], TypeError::PriorMisfit),
    (&["unmarshaling unknown values"], TypeError::TypedUnknown),
    (
        &["into Tuple of different length", "into tuple (length mismatch)", "incompatible tuples"],
        TypeError::TupleLength,
    ),
    (&["must only contain one type of element"], TypeError::MixedElements),
    (&["inconsistent map element types (cty.", "inconsistent list element types (cty."], TypeError::MixedOnArrival),
    (&["can't create a tftypes.Value"], TypeError::MapForObject),
    (
        &["Attribute not found in schema", "Unable to find schema type for attribute", "type is nil"],
        TypeError::Undeclared,
    ),
    (&["can't use tftypes."], TypeError::NestedTuple),
];

/// Phrases that the wanted type follows.
const WANTING: [&str; 6] = [
    "Required type ",
    " into type: ",
    " values into type ",
    " value into type ",
    "doesn't parse as ",
    "string value to ",
];

impl PrintedError {
    pub fn type_error(&self) -> Option<TypeError> {
        if self.check.is_some() {
            return None;
        }
        let text = format!("{} {}", self.summary, self.message);
        if let Some(found) = untyped_unknown(&text).filter(|_| !text.starts_with("Failed to update proposed state")) {
            return Some(found);
        }
        let known = PHRASES.iter().find(|(phrases, _)| phrases.iter().any(|phrase| text.contains(phrase)));
        known.map(|(_, found)| found.clone()).or_else(|| {
            let (_, wanted) = WANTING.iter().find_map(|phrase| text.split_once(phrase))?;
            (!self.place().is_root()).then(|| TypeError::Incompatible { wanted: named_type(wanted) })
        })
    }

    /// The place in the object that an error is about. It is the root where the error does not say.
    pub fn place(&self) -> Path {
        let named = self.message.rsplit_once("attribute: ").or_else(|| self.message.rsplit_once("at attribute "));
        let path = match named.map(|(_, path)| path.trim()) {
            _ if self.check.is_some() => self.leaf(),
            Some(path) if ["object", "spec.", "metadata."].iter().any(|it| path.starts_with(it)) => Path::parse(
                path.split([' ', '"'])
                    .next()
                    .filter(|it| !it.ends_with('['))
                    .map_or(path, |it| it.trim_end_matches('.')),
            ),
            // A panic's path is from the value that was being built, which may be anywhere.
            _ if self.is_panic() || self.message.contains("can't use ") => Path::root(),
            _ => chains(&self.message).into_iter().max_by_key(|chain| chain.steps().len()).unwrap_or_default(),
        };
        let is_top = |step: &Step| step.name().is_some_and(|name| matches!(&**name, "object" | "manifest"));
        path.steps().iter().skip(usize::from(path.steps().first().is_some_and(is_top))).take(DEPTH).cloned().collect()
    }

    /// Terraform prints an attribute whose name has dots in it as several steps. The manifest shows which belong together.
    pub fn place_in(&self, manifest: &Value) -> Path {
        const MOST_DOTS: usize = 8;
        let path = self.place();
        let (mut located, mut value, mut rest) = (Path::root(), Some(manifest), path.steps());
        while let Some(first) = rest.first() {
            let names: Vec<&str> = rest
                .iter()
                .take(MOST_DOTS)
                .map_while(|step| if let Step::Attr(name) = step { Some(&**name) } else { None })
                .collect();
            let joined = (1..=names.len())
                .map(|length| (names[..length].join("."), length))
                .find(|(name, _)| value.and_then(|it| it.get(name)).is_some());
            let (step, length) = joined.map_or((first.clone(), 1), |(name, length)| (Step::Attr(name.into()), length));
            value = value.and_then(|value| value.step(&step));
            located.push(step);
            rest = &rest[length..];
        }
        located
    }
}

/// Reads `can't use A as B`, where A has no type at some place at which B has one.
fn untyped_unknown(text: &str) -> Option<TypeError> {
    let (before, types) = text.split_once("can't use ")?;
    let given = Dump::read(types)?;
    let wanted = types[given.range.end..].strip_prefix(" as ").and_then(named_type).unwrap_or(Type::String);
    let mut member = chains(before).pop().and_then(|chain| chain.last().cloned());
    let (mut given, mut wanted) = (given.ty(), &wanted);
    while let (Type::Object(ours), Type::Object(theirs)) = (given, wanted) {
        let (name, differing) = ours.iter().find(|(name, ty)| theirs.get(*name) != Some(ty))?;
        (member, given, wanted) = (Some(Step::Attr(name.clone())), differing, theirs.get(name)?);
    }
    given.is_dynamic().then(|| TypeError::UntypedUnknown { member, wanted: wanted.clone() })
}

fn named_type(text: &str) -> Option<Type> {
    let boolean = || text.starts_with("Boolean").then_some(Type::Bool);
    Dump::read(text).filter(|dump| dump.complete).map(|dump| dump.ty().clone()).or_else(boolean)
}

/// Each path in the form `AttributeName("spec").ElementKeyInt(0).ElementKeyString("k")`.
fn chains(text: &str) -> Vec<Path> {
    let mut found: Vec<Path> = Vec::new();
    let mut previous = "";
    for part in text.split('(') {
        let before = std::mem::replace(&mut previous, part);
        let argument = part.split(')').next().unwrap_or_default().trim_matches('"');
        let (lead, step) = if let Some(lead) = before.strip_suffix("AttributeName") {
            (lead, Step::Attr(argument.into()))
        } else if let Some(lead) = before.strip_suffix("ElementKeyString") {
            (lead, Step::Key(argument.into()))
        } else if let Some((lead, index)) = before.strip_suffix("ElementKeyInt").zip(argument.parse().ok()) {
            (lead, Step::Index(index))
        } else {
            continue;
        };
        match found.last_mut().filter(|_| lead.ends_with(").")) {
            Some(chain) => chain.push(step),
            None => found.push(Path::root().child(step)),
        }
    }
    found
}
