//! What the Kubernetes provider's own errors and panics say, in the words of any of its releases.

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_syntax::limits::DEPTH;
use morphscope_terraform::Address;
use morphscope_terraform::dump::Dump;
use morphscope_terraform::output::{PrintedError, parse_path};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symptom {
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
    KindNotInstalled,
    NoCluster,
    AlreadyExists,
    Conflict,
    NamespaceMissing,
    NamespaceForbidden,
    StatusGiven,
    KeyMissing,
    BadComputedField,
    Refused,
    DryRunRefused,
}

impl Symptom {
    pub fn is_at_apply(&self) -> bool {
        matches!(self, Symptom::AlreadyExists | Symptom::Conflict | Symptom::Refused)
    }
}

/// The first row of which a phrase is in the summary or the detail decides.
const PHRASES: [(&[&str], Symptom); 19] = [
    (&["Failed to update proposed state from prior state"], Symptom::PriorMisfit),
    (&["unmarshaling unknown values"], Symptom::TypedUnknown),
    (&["into Tuple of different length", "into tuple (length mismatch)", "incompatible tuples"], Symptom::TupleLength),
    (&["must only contain one type of element"], Symptom::MixedElements),
    (&["inconsistent map element types (cty.", "inconsistent list element types (cty."], Symptom::MixedOnArrival),
    (&["can't create a tftypes.Value"], Symptom::MapForObject),
    (&["Attribute not found in schema", "type is nil"], Symptom::Undeclared),
    (&["can't use tftypes."], Symptom::NestedTuple),
    (
        &["no matches for kind", "did not recognize GroupVersionKind", "cannot select exact GV"],
        Symptom::KindNotInstalled,
    ),
    (&["Failed to construct REST client", "cannot create REST client"], Symptom::NoCluster),
    (&["Cannot create resource that already exists"], Symptom::AlreadyExists),
    (&["There was a field manager conflict"], Symptom::Conflict),
    (&["Namespace required"], Symptom::NamespaceMissing),
    (&["Cluster level resource cannot take namespace"], Symptom::NamespaceForbidden),
    (&["Forbidden attribute key in \"manifest\""], Symptom::StatusGiven),
    (&["Attribute key missing from \"manifest\""], Symptom::KeyMissing),
    (&["[computed_fields] cannot parse"], Symptom::BadComputedField),
    (&["Dry-run failed for non-structured"], Symptom::DryRunRefused),
    (&["API response status: Failure"], Symptom::Refused),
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

/// Whether an error is about a `kubernetes_manifest`, by its address or, without one, by its words.
pub(super) fn is_about_manifest(error: &PrintedError) -> bool {
    match (&error.address, &error.provider) {
        (Some(address), _) => match Address::parse(address) {
            Some(address) => address.type_name == "kubernetes_manifest",
            None => address.contains("kubernetes_manifest"),
        },
        (None, Some(provider)) if !provider.contains("kubernetes") => false,
        (None, _) => {
            let is_in_object = error.path.as_deref().is_some_and(|path| path.starts_with(".object"));
            is_in_object || error.message.starts_with("wrong final value type") || of(error).is_some()
        }
    }
}

/// The diagnostics that the provider prints before and after any failure to morph.
pub(super) fn is_filler(error: &PrintedError) -> bool {
    error.message.starts_with("Detailed descriptions of errors") || error.message.starts_with("Error (see above)")
}

pub(super) fn of(error: &PrintedError) -> Option<Symptom> {
    if error.check.is_some() {
        return None;
    }
    let text = format!("{} {}", error.summary, error.message);
    if let Some(symptom) = untyped_unknown(&text).filter(|_| !text.starts_with("Failed to update proposed state")) {
        return Some(symptom);
    }
    if text.contains("failed to morph string value: strconv.ParseBool") {
        return Some(Symptom::Incompatible { wanted: Some(Type::Bool) });
    }
    let known = PHRASES.iter().find(|(phrases, _)| phrases.iter().any(|phrase| text.contains(phrase)));
    known.map(|(_, symptom)| symptom.clone()).or_else(|| {
        let (_, wanted) =
            WANTING.iter().find_map(|phrase| text.split_once(phrase)).filter(|_| !place(error).is_root())?;
        Some(Symptom::Incompatible { wanted: named_type(wanted) })
    })
}

/// Reads `can't use A as B`, where A has no type at some place at which B has one.
fn untyped_unknown(text: &str) -> Option<Symptom> {
    let (before, types) = text.split_once("can't use ")?;
    let given = Dump::read(types)?;
    let wanted = types[given.range.end..].strip_prefix(" as ").and_then(named_type).unwrap_or(Type::String);
    let mut member = chains(before).pop().and_then(|chain| chain.last().cloned());
    let (mut given, mut wanted) = (given.ty(), &wanted);
    while let (Type::Object(ours), Type::Object(theirs)) = (given, wanted) {
        let (name, differing) = ours.iter().find(|(name, ty)| theirs.get(*name) != Some(ty))?;
        (member, given, wanted) = (Some(Step::Attr(name.clone())), differing, theirs.get(name)?);
    }
    given.is_dynamic().then(|| Symptom::UntypedUnknown { member, wanted: wanted.clone() })
}

fn named_type(text: &str) -> Option<Type> {
    let boolean = || text.starts_with("Boolean").then_some(Type::Bool);
    Dump::read(text).filter(|dump| dump.complete).map(|dump| dump.ty().clone()).or_else(boolean)
}

/// The place in the object that an error is about. It is the root where the error does not say.
pub(super) fn place(error: &PrintedError) -> Path {
    let named = error.message.rsplit_once("attribute: ").or_else(|| error.message.rsplit_once("at attribute "));
    let path = match named.map(|(_, path)| path.trim()) {
        _ if error.check.is_some() => error.leaf(),
        Some(path) if path.starts_with("object") => parse_path(path),
        // A panic's path is from the value that was being built, which may be anywhere.
        _ if error.is_panic() || error.message.contains("can't use ") => Path::root(),
        _ => chains(&error.message).into_iter().max_by_key(|chain| chain.steps().len()).unwrap_or_default(),
    };
    let is_top = |step: &Step| step.name().is_some_and(|name| matches!(&**name, "object" | "manifest"));
    path.steps().iter().skip(usize::from(path.steps().first().is_some_and(is_top))).take(DEPTH).cloned().collect()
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

/// Terraform prints an attribute whose name has dots in it as several steps. The manifest shows which belong together.
pub(super) fn locate(path: &Path, manifest: &Value) -> Path {
    const MOST_DOTS: usize = 8;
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
