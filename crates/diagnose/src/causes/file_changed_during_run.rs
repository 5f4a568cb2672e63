use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "file-changed-during-run",
    owner: Owner::Configuration,
    summary: "A function reads a file that is another, or is elsewhere, by the time of apply.",
    explanation: "A function such as `file()` reads the disk once while planning and again during apply, and `depends_on` \
        does not delay it. If the file is written in between, the two results differ. The resource's provider is \
        not at fault.",
    what_to_do: "Make the file before the run, or take its contents or its hash from an attribute of the resource or the \
        data source that writes it.",
    examples: &[Pasted(
        "I use filemd5(local_file.a.filename).\n\nWhen expanding the plan for a_b.c to include new values learned so far during \
            apply, provider \"a\" produced an invalid new value for .etag: was cty.StringVal(\"1\"), but now cty.StringVal(\"2\").",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

/// Resources that are there to run a program or to write a file.
const WRITERS: [&str; 5] =
    ["null_resource.", "terraform_data.", "local_file.", "local_sensitive_file.", "data.external."];

fn in_typed_error(TypedError { at, check, parsed, reported, .. }: &TypedError<'_>) -> Option<Finding> {
    if *check != Check::FinalPlan
        || matches!(parsed, ParsedMessage::ActionChanged { .. } | ParsedMessage::BecameUnknown)
    {
        return None;
    }
    let sources = at.sources();
    let here = if at.path.is_root() { "an argument".to_owned() } else { at.here() };
    if let Some(folder) = sources.folders.first().filter(|_| !at.path.is_root()) {
        let explanation =
            "The path is another where the plan is applied than where it was made, as between two jobs of a pipeline.";
        let finding =
            at.finding(&CAUSE, format!("{here} is made from {}, which depends on where Terraform runs", code(folder)));
        return Some(finding.explained(explanation).advising("Use a relative path, from `path.module`."));
    }
    // A report without its resource may still quote the call.
    let is_hash = ["hash", "sha", "md5", "etag"].iter().any(|it| last_name(&at.path).contains(it));
    let pattern = regex_lite::Regex::new(r"\bfile(base64)?(md5|sha\d+)\([^()\n]*\)").ok()?;
    let quoted =
        || Some(pattern.find(reported.text).filter(|_| is_hash && at.is_written().is_none())?.as_str().to_owned());
    let call = sources.files.first().cloned().or_else(quoted)?;
    let function = call.split('(').next()?;

    let archive =
        regex_lite::Regex::new(r"(data\.)?archive_file\.[\w-]+(\[\w+\])?").ok()?.find(&call).map(|it| it.as_str());
    let waited_for = at.address.as_ref().and_then(|it| at.context.outline.resource(it)?.body.get("depends_on"));
    let others =
        waited_for.iter().flat_map(|it| it.references()).map(|(text, _)| text).chain(sources.upstream.iter().cloned());
    let writer = archive
        .map(str::to_owned)
        .or_else(|| others.into_iter().find(|it| WRITERS.iter().any(|kind| it.starts_with(kind))));
    // What else goes into a template is likelier to have changed than its file.
    if writer.is_none() && (!sources.upstream.is_empty() || function == "templatefile" || at.path.is_root()) {
        return None;
    }
    let by = writer.map_or("is written anew".to_owned(), |it| format!("{} writes", code(it)));
    let own = archive.zip(function.strip_prefix("file").filter(|it| it.contains("sha") || *it == "md5"));
    let own = own.map(|(archive, hash)| {
        format!("Use the archive's own {} in place of {}.", code(format!("{archive}.output_{hash}")), code(&call))
    });
    let title = format!(
        "{here} is computed with {} while planning, from a file that {by} before the resource is applied",
        code(format!("{function}()"))
    );
    Some(at.finding(&CAUSE, title).shown_by(format!("It is made from {}.", code(&call))).advising_any(own))
}
