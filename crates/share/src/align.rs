//! The `=` of neighbouring arguments in one column, as `terraform fmt` sets them.

/// A text with a heredoc is left alone, since its lines may only look like arguments.
pub fn align(text: &str) -> String {
    if text.contains("<<") {
        return text.to_owned();
    }
    let margin = |name: &str| name.len() - name.trim_start().len();
    let lines: Vec<_> = text.split_inclusive('\n').map(|line| (line, argument(line))).collect();
    let mut aligned = String::with_capacity(text.len());
    for run in
        lines.chunk_by(|(_, upper), (_, lower)| upper.zip(*lower).is_some_and(|(a, b)| margin(a.0) == margin(b.0)))
    {
        let width =
            run.iter().flat_map(|(_, argument)| argument).map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        for (line, argument) in run {
            match argument {
                Some((name, value)) => {
                    aligned.push_str(&format!("{name}{} = {value}", " ".repeat(width - name.chars().count())))
                }
                None => aligned.push_str(line),
            }
        }
    }
    aligned
}

/// The indented name and the value of an argument that fits on its line.
fn argument(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(" = ")?;
    let is_name = name.trim().chars().all(|letter| letter.is_alphanumeric() || "_-./\"".contains(letter));
    (is_name && !value.trim_end().ends_with(['{', '[', '('])).then_some((name.trim_end(), value))
}
