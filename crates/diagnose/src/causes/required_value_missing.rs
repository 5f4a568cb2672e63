use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "required-value-missing",
    owner: Owner::Configuration,
    summary: "The API server refuses the object, since a required field is not set.",
    explanation: "The provider checks only types, and the API server checks what is required. A key that is set to null \
        can make its parent be sent as an empty object, which then lacks what is required in it.",
    what_to_do: "Set the field. If you want none of its parent, remove the null keys there, or the whole parent.",
    examples: &[ErrorText(
        "API response status: Failure",
        "Deployment.apps \"a\" is invalid: spec.selector: Required value",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InApplyError(&[": Required value"], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let path = Path::parse(&error.part(r"\[?([\w.\[\]/-]+): Required value").unwrap_or_default());
    let parent = path.parent().unwrap_or_default();
    let is_null = |path: &Path| {
        let shown = regex_lite::Regex::new(&format!(r#"\b{}"?\s*[=:]\s*null"#, regex_lite::escape(last_name(path))));
        let written = error.reported.manifest.and_then(|it| it.at(path)).map(Value::is_null);
        written.unwrap_or_else(|| !last_name(path).is_empty() && shown.is_ok_and(|it| it.is_match(error.reported.text)))
    };
    let (name, holder) = (code(last_name(&path)), code(last_name(&parent)));
    let finding = match is_null(&parent) {
        true => error
            .finding(
                &CAUSE,
                format!("{holder} is set to null and is sent as an empty object, which lacks the required {name}"),
            )
            .advising(format!(
                "Remove the keys that are null, or all of {}.",
                place(&parent.parent().unwrap_or_default())
            )),
        false => error.finding(
            &CAUSE,
            format!(
                "the API server requires {}, which is not sent",
                if path.is_root() { "a field".to_owned() } else { place(&path) }
            ),
        ),
    };
    finding.at(&path)
}
