//! Two texts as a unified diff.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

const CONTEXT: usize = 3;
/// How far ahead two texts are searched for the place where they agree again. It keeps the cost linear.
const REACH: usize = 200;

/// Lines of the old text, and those of the new one that replace them.
struct Edit {
    old: Range<usize>,
    new: Range<usize>,
}

/// Empty when the texts are equal.
pub(crate) fn unified_diff(name: &str, old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let edits = edits(&old, &new);
    let mut diff = if edits.is_empty() { String::new() } else { format!("--- a/{name}\n+++ b/{name}\n") };
    for hunk in edits.chunk_by(|one, next| next.old.start - one.old.end <= 2 * CONTEXT) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let (before, after) = (first.old.start.min(CONTEXT), (old.len() - last.old.end).min(CONTEXT));
        let header = |lines: Range<usize>| format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len());
        let old_header = header(first.old.start - before..last.old.end + after);
        let new_header = header(first.new.start - before..last.new.end + after);
        _ = writeln!(diff, "@@ -{old_header} +{new_header} @@");
        let mut copied = first.old.start - before;
        for edit in hunk {
            write_lines(&mut diff, ' ', &old[copied..edit.old.start]);
            write_lines(&mut diff, '-', &old[edit.old.clone()]);
            write_lines(&mut diff, '+', &new[edit.new.clone()]);
            copied = edit.old.end;
        }
        write_lines(&mut diff, ' ', &old[copied..copied + after]);
    }
    diff
}

fn write_lines(diff: &mut String, mark: char, lines: &[&str]) {
    for line in lines {
        let ending = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
        _ = write!(diff, "{mark}{line}{ending}");
    }
}

fn edits(old: &[&str], new: &[&str]) -> Vec<Edit> {
    let (mut edits, mut from, mut to) = (Vec::new(), 0, 0);
    while from < old.len() || to < new.len() {
        if old.get(from) == new.get(to) {
            (from, to) = (from + 1, to + 1);
            continue;
        }
        let (mut removed, mut added) = meeting(&old[from..], &new[to..]);
        while removed > 0 && added > 0 && old[from + removed - 1] == new[to + added - 1] {
            (removed, added) = (removed - 1, added - 1);
        }
        edits.push(Edit { old: from..from + removed, new: to..to + added });
        (from, to) = (from + removed, to + added);
    }
    edits
}

/// The fewest lines to skip on each side until the next lines agree. A lone `}` is found everywhere, so
/// the line after it must agree too.
fn meeting(old: &[&str], new: &[&str]) -> (usize, usize) {
    fn anchor<'a>(lines: &'a [&'a str], start: usize) -> Option<&'a [&'a str]> {
        let has_words = lines.get(start).is_some_and(|line| line.contains(char::is_alphanumeric));
        lines.get(start..lines.len().min(start + if has_words { 1 } else { 2 }))
    }
    let (mut in_old, mut in_new) = (HashMap::new(), HashMap::new());
    for skipped in 0..=REACH {
        let (left, right) = (anchor(old, skipped), anchor(new, skipped));
        in_old.entry(left).or_insert(skipped);
        in_new.entry(right).or_insert(skipped);
        let by_old = left.and(in_new.get(&left)).map(|&added| (skipped, added));
        let by_new = right.and(in_old.get(&right)).map(|&removed| (removed, skipped));
        if let Some(found) = by_old.into_iter().chain(by_new).min_by_key(|(removed, added)| removed + added) {
            return found;
        }
    }
    (old.len().min(REACH), new.len().min(REACH))
}

#[cfg(test)]
mod tests {
    use super::unified_diff;

    fn lines(letters: &str) -> String {
        letters.chars().flat_map(|letter| [letter, '\n']).collect()
    }

    #[test]
    fn distant_edits_get_a_hunk_each() {
        let diff = unified_diff("f", &lines("abcdefghijkl"), &lines("aXcdefghijl"));
        assert_eq!(
            diff,
            "--- a/f\n+++ b/f\n@@ -1,5 +1,5 @@\n a\n-b\n+X\n c\n d\n e\n@@ -8,5 +8,4 @@\n h\n i\n j\n-k\n l\n"
        );
    }

    #[test]
    fn the_ends_of_a_text_are_told_exactly() {
        assert_eq!(unified_diff("f", "a\n", "a\n"), "");
        assert_eq!(unified_diff("f", "", "a\n"), "--- a/f\n+++ b/f\n@@ -0,0 +1,1 @@\n+a\n");
        assert!(unified_diff("f", "a", "a\n").ends_with("-a\n\\ No newline at end of file\n+a\n"));
    }

    #[test]
    fn texts_with_nothing_in_common_are_replaced_whole() {
        let diff = unified_diff("f", &"a\n".repeat(450), &"b\n".repeat(300));
        assert_eq!((diff.matches("\n-a").count(), diff.matches("\n+b").count()), (450, 300));
    }
}
