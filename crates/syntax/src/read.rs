//! Documents in whatever a person pasted or saved: YAML or JSON, tidied, with logs around it skipped.

use crate::json::JsonReader;
use crate::{Node, Problem, Source, SourceId, Tidy, limits, yaml};

/// Reads every document of an input, leaving out empty ones and Terraform's JSON log lines.
pub fn read_documents(source: &Source) -> Result<Vec<Node>, Problem> {
    limits::check_size(source, limits::INPUT_BYTES, "any input")?;
    let tidy = Tidy::new(&source.text);
    let mut documents = match json_start(tidy.text()) {
        None => yaml::documents(source.id, &tidy)?,
        // What only looks like JSON may be YAML in flow style. If it is neither, JSON's complaint is the clearer.
        Some(start) => {
            json_documents(source.id, &tidy, start).or_else(|problem| flow_yaml(source.id, &tidy).ok_or(problem))?
        }
    };
    documents.retain(|document| !document.is_null() && document.get("@level").is_none());
    Ok(documents)
}

/// Reads an input that must hold exactly one document.
pub fn read_document(source: &Source) -> Result<Node, Problem> {
    let mut documents = read_documents(source)?.into_iter();
    match (documents.next(), documents.next()) {
        (Some(document), None) => Ok(document),
        (Some(_), Some(second)) => {
            Err(Problem::new(second.span, "This input takes one document, and this is a second."))
        }
        (None, _) => Err(Problem::new(source.span(0..0), "This input holds no YAML or JSON document.")),
    }
}

/// Where the JSON starts, unless the text is YAML that merely has some in it.
fn json_start(text: &str) -> Option<usize> {
    const YAML_KEYS: [&str; 4] = ["apiVersion:", "kind:", "metadata:", "spec:"];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        // The first letter settles nearly every line of a long text.
        match line.as_bytes()[0] {
            b'{' | b'[' if starts_json(&text[offset..]) => return Some(offset),
            b'-' if line.trim_end() == "---" => return None,
            b'a' | b'k' | b'm' | b's' if YAML_KEYS.iter().any(|key| line.starts_with(key)) => return None,
            _ => {}
        }
        offset += line.len();
    }
    None
}

/// Tells `{"a"` and `[{` from log lines such as `[command]…` and `[2024-03-01] …`.
pub(crate) fn starts_json(text: &str) -> bool {
    match text.split_at_checked(1) {
        Some(("{", rest)) => rest.trim_start().starts_with(['"', '}']),
        Some(("[", rest)) => rest.trim_start().starts_with(['{', '[', ']', '"']),
        _ => false,
    }
}

/// Reads values one after another. Whole lines between and after them are logs.
fn json_documents(source: SourceId, tidy: &Tidy, start: usize) -> Result<Vec<Node>, Problem> {
    let text = tidy.text();
    let mut reader = JsonReader::new(source, tidy);
    let mut documents = Vec::new();
    reader.offset = start;
    loop {
        documents.push(reader.value()?);
        let end = reader.offset;
        if reader.peek().is_none() {
            return Ok(documents);
        }
        let rest = &text[reader.offset..];
        let on_a_new_line = text[end..reader.offset].contains('\n');
        // A stray closing brace ends a document early, and the rest of it must not pass for a log.
        if rest.starts_with([',', '}', ']', '"']) || !(on_a_new_line || starts_json(rest)) {
            return Err(reader.expected("the end of the document"));
        }
        match json_start(rest) {
            Some(next) => reader.offset += next,
            None if rest.lines().any(|line| line.trim_end() == "---") => {
                return Err(reader.expected("the end of the document"));
            }
            None => return Ok(documents),
        }
    }
}

/// A second reading, for JSON with comments, a trailing comma or `---` between documents. Nobody writes megabytes of
/// that, and trying would only delay the refusal.
fn flow_yaml(source: SourceId, tidy: &Tidy) -> Option<Vec<Node>> {
    const LARGEST_RETRY: usize = 2 << 20;
    // YAML would also take JSON that a terminal wrapped, and silently put spaces into its strings.
    if tidy.text().len() > LARGEST_RETRY || !tidy.text().lines().all(has_balanced_quotes) {
        return None;
    }
    let documents = yaml::documents(source, tidy).ok()?;
    documents.iter().all(|document| document.is_null() || document.text().is_none()).then_some(documents)
}

fn has_balanced_quotes(line: &str) -> bool {
    line.replace("\\\\", "").replace("\\\"", "").matches('"').count().is_multiple_of(2)
}
