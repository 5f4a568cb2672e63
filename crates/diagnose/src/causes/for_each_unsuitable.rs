use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "for-each-unsuitable",
    owner: Owner::Configuration,
    summary: "`for_each` or `count` has a value that Terraform cannot make instances from.",
    explanation: "Terraform names each instance by a key, and needs all keys while planning. So `for_each` takes a map or \
        a set of strings, whose keys are known and not sensitive.",
    what_to_do: "Build a map with a `for` expression, with keys that are written in the configuration. Unknown values may \
        be in its values.",
    examples: &[ErrorText(
        "Invalid for_each argument",
        "the \"for_each\" argument must be a map, or set of strings, and you have provided a value of type tuple",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InAnyError(
    &[
        "Invalid for_each argument",
        "Invalid count argument",
        "argument must be a map, or set of strings",
        "that cannot be determined until apply",
    ],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let (reported, outline) = (error.reported, &error.reported.context.outline);
    let each = reported.address.as_ref().and_then(|it| outline.resource(it)?.body.get("for_each"));
    let finding = |title: &str| error.finding(&CAUSE, title).written_at(each.map(|it| it.span));
    if !error.says("must be a map") {
        let title = if error.says("ensitive") {
            "the keys of `for_each` are sensitive"
        } else {
            "the instances of `for_each` or `count` depend on a value that is not known until apply"
        };
        return finding(title)
            .advising(CAUSE.what_to_do)
            .advising("Or apply what the value comes from first, with `-target`.");
    }
    let list = each.map_or("LIST".to_owned(), |it| outline.text(it.span));
    let advice = match reported.address.as_ref().is_none_or(|it| it.type_name.ends_with("_manifest")) {
        true => format!(
            "Build one with a `for` expression, keyed by kind, namespace and name: {}.",
            code(format!(r#"for_each = {{ for it in {list} : "${{it.kind}}/${{try(it.metadata.namespace, "")}}/${{it.metadata.name}}" => it }}"#))
        ),
        false => "Wrap a list of strings in `toset()`. For objects, build a map with a `for` expression, keyed by their names.".to_owned(),
    };
    finding("`for_each` gets a list, and needs a map").advising(advice)
}
