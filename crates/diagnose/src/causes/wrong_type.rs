use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "wrong-type",
    owner: Owner::Configuration,
    summary: "A value is of another kind than the schema wants.",
    explanation: "The provider converts the manifest to the types of the schema. It turns numbers and bools into \
        strings, and strings that spell them back again, and nothing else.",
    what_to_do: "Write the value in the shape that `kubectl explain` gives. A nested document belongs in \
        `yamlencode()`.",
    examples: &[RunAndError("morph-bad-bool")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(without_place), InFailure(in_failure), InWords(in_words)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let (Fault::Incompatible { value, wanted }
    | Fault::Unparsable { value, wanted }
    | Fault::TupleLength { value, wanted }) = &failure.fault
    else {
        return None;
    };
    let path = &failure.path;
    let name = |ty: &Type| if ty.is_sequence() { "a list".to_owned() } else { a_type(ty) };
    let found = if value.ty().is_primitive() {
        format!("the {} {}", value.ty().kind(), case.show(path, value))
    } else {
        name(value.ty())
    };
    let found = if case.is_secret(path) { name(value.ty()) } else { found };
    let title = format!("{} is {found}, where the schema wants {}", place(path), name(wanted));
    let finding = Finding::new(&CAUSE, path, title);
    Some(vec![finding.fixed_by(remedies(case, path, value, wanted))])
}

/// An expression is wrapped where it can be, and YAML is written anew.
fn remedies(case: &Case<'_>, path: &Path, value: &Value, wanted: &Type) -> Vec<Remedy> {
    let here = place(path);
    let write = |value: Value| {
        let title = format!("write {here} as {}", case.show(path, &value));
        (!case.is_secret(path)).then(|| Remedy::new(Approach::Convert, title, [Edit::Set(path.clone(), value)]))
    };
    let wrap =
        |title: String, before, after| Some(Remedy::new(Approach::Convert, title, [Edit::wrap(path, before, after)]));
    let as_json = value.as_str().and_then(|text| serde_json::from_str(text).ok()).map(|json| Value::from_json(&json));
    let as_json = as_json
        .filter(|it| it.ty().is_mapping() && wanted.is_mapping() || it.ty().is_sequence() && wanted.is_sequence());
    let remove = Some(Remedy::remove(path, format!("the empty {here}")));
    let remedies = match (value.data(), wanted) {
        (Data::String(text), _) if text.is_empty() => vec![remove],
        (Data::String(_) | Data::Number(_), Type::Bool) => vec![meant_bool(value).map(Value::bool).and_then(write)],
        (Data::String(text), Type::Number) => vec![text.trim().parse::<i64>().ok().map(Value::number).and_then(write)],
        _ if as_json.is_some() => vec![as_json.and_then(write), Some(Remedy::call(path, "jsondecode"))],
        _ if is_empty(value) && value.as_bool().is_none() && value.as_number().is_none() => {
            vec![remove]
        }
        (Data::String(text), _) if !wanted.is_primitive() && (text.contains('\n') || wanted.is_mapping()) => {
            vec![Some(Remedy::call(path, "yamldecode"))]
        }
        (Data::Seq(_) | Data::Map(_), Type::String) if !is_one_string(value) => {
            let caveat = "The value is sent as JSON text: check that its reader expects that.";
            vec![Some(Remedy::call(path, "jsonencode").but(caveat))]
        }
        (Data::Seq(elements), _) if elements.len() == 1 && !wanted.is_sequence() => {
            vec![
                value.step(&Step::Index(0)).cloned().and_then(write),
                wrap(format!("take the one element out of {here}"), "one(", ")"),
            ]
        }
        _ if wanted.is_sequence() && !value.ty().is_sequence() => {
            vec![wrap(format!("put {here} into a list"), "[", "]"), write(Value::tuple(vec![value.clone()]))]
        }
        _ => Vec::new(),
    };
    remedies.into_iter().flatten().collect()
}

fn is_one_string(value: &Value) -> bool {
    matches!(value.as_seq(), Some([only]) if only.ty().is_primitive())
}

fn meant_bool(value: &Value) -> Option<bool> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase());
    match text.as_str() {
        "1" | "y" | "yes" | "on" | "true" | "enabled" => Some(true),
        "0" | "n" | "no" | "off" | "false" | "disabled" => Some(false),
        _ => None,
    }
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let Some(TypeError::Incompatible { wanted }) = &error.type_error else { return None };
    let wanted = wanted.as_ref().map_or("of the schema's type".to_owned(), a_type);
    Some(error.finding(&CAUSE, format!("{} is not {wanted}", error.here())))
}

/// The error's path is cut off, or is one that cannot be read.
fn without_place(error: &ManifestError<'_>) -> Option<Finding> {
    const PHRASES: [&str; 6] = [
        "Value incompatible with expected type",
        "Invalid Boolean value",
        "Invalid Number value",
        "doesn't parse as ",
        "Invalid List value element",
        "into unsupported type",
    ];
    PHRASES
        .iter()
        .any(|phrase| error.says(phrase))
        .then(|| error.finding(&CAUSE, "a field has another type than the schema gives it"))
}
