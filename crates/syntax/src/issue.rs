//! A GitHub issue, as its address or as `gh issue view --json` exports it.

use serde_json::Value as Json;

use crate::shell_word;

/// The title, the body and the comments as one text, if this is such an export.
pub fn exported_issue(text: &str) -> Option<String> {
    let text = Some(text.trim_start_matches('\u{feff}').trim_start())
        .filter(|it| it.starts_with('{') && it.contains("\"body\""))?;
    let issue: Json = serde_json::from_str(text).ok()?;
    let title = issue["title"].as_str().map(|title| format!("# {title}"));
    let body = issue["body"].as_str().filter(|_| title.is_some() || issue["comments"].is_array())?;
    let comments = issue["comments"].as_array().into_iter().flatten().filter_map(|comment| comment["body"].as_str());
    // The heading ends whatever the post before it has left open.
    Some(
        Vec::from_iter(title.as_deref().into_iter().chain([body])).join("\n\n")
            + &String::from_iter(comments.map(|it| format!("\n\n## Comment\n\n{it}"))),
    )
}

/// The command that exports an issue, if the text is its address and nothing else.
pub fn issue_command(text: &str) -> Option<String> {
    let address = text.trim().trim_start_matches("https://").trim_start_matches("www.").strip_prefix("github.com/")?;
    let path = Some(address).filter(|it| !it.contains(char::is_whitespace))?.split(['#', '?']).next()?;
    let [owner, name, kind @ ("issues" | "pull"), number, ..] = Vec::from_iter(path.split('/'))[..] else {
        return None;
    };
    let (kind, repository) = (if kind == "pull" { "pr" } else { "issue" }, shell_word(&format!("{owner}/{name}")));
    Some(format!("gh {kind} view {} --repo {repository} --json title,body,comments", number.parse::<u64>().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_the_command() {
        let command = issue_command(" https://github.com/acme/shop/issues/12#issuecomment-3\n");
        assert_eq!(command.unwrap(), "gh issue view 12 --repo acme/shop --json title,body,comments");
        for other in [
            "https://github.com/acme/shop",
            "https://github.com/acme/shop/issues/12 fails",
            "https://github.com/a/b/issues/$(x)",
        ] {
            assert_eq!(issue_command(other), None);
        }
    }

    #[test]
    fn an_export_is_a_thread() {
        let export =
            r#"{"body": "It fails.", "comments": [{"author": {"login": "a"}, "body": "Error: x"}], "title": "Help"}"#;
        assert_eq!(exported_issue(export).unwrap(), "# Help\n\nIt fails.\n\n## Comment\n\nError: x");
        assert_eq!(exported_issue(r#"{"body": "a request"}"#), None);
    }
}
