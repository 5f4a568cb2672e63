//! Two texts as a unified diff.

use similar::{Algorithm, TextDiff};

/// Empty when the texts are equal.
pub fn unified_diff(name: &str, old: &str, new: &str) -> String {
    // Patience anchors on lines that occur once, and so never matches a lone `}` across blocks.
    let diff = TextDiff::configure().algorithm(Algorithm::Patience).diff_lines(old, new);
    diff.unified_diff().header(&format!("a/{name}"), &format!("b/{name}")).to_string()
}
