//! Indentation told as its change from the line before.
//!
//! A CRD repeats whole subtrees at different depths, and DEFLATE sees the repeats only once their lines are equal.
//! Each line starts with one mark: `O` for the same indentation, `P` for one space more, `N` for one less, and so on
//! through ASCII. A space starts again from the margin.

use super::OpenError;

const SAME: u8 = b'O';
const RESET: u8 = b' ';
const WIDEST_CHANGE: usize = 40;

pub(super) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len() / 2);
    let mut previous = 0;
    for line in text.split_inclusive('\n') {
        let spaces = line.bytes().take_while(|&byte| byte == b' ').count().min(previous + WIDEST_CHANGE);
        let (mark, indentation) = match (usize::from(SAME) + spaces).checked_sub(previous) {
            Some(mark) if previous <= spaces + WIDEST_CHANGE => (mark as u8, spaces),
            _ => (RESET, 0),
        };
        folded.push(mark.into());
        folded.push_str(&line[indentation..]);
        previous = indentation;
    }
    folded
}

/// Refuses a result of more than `room` bytes: one mark can stand for any number of spaces.
pub(super) fn unfold(folded: &str, room: usize) -> Result<String, OpenError> {
    let mut text = String::new();
    let mut indentation = 0_usize;
    for line in folded.split_inclusive('\n') {
        let (mark, rest) = line.split_at_checked(1).ok_or(OpenError::Damaged)?;
        indentation = match mark.as_bytes()[0] {
            RESET => 0,
            mark => (indentation + usize::from(mark)).checked_sub(SAME.into()).ok_or(OpenError::Damaged)?,
        };
        if text.len() + indentation + rest.len() > room {
            return Err(OpenError::TooLarge);
        }
        text.extend(std::iter::repeat_n(' ', indentation));
        text.push_str(rest);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_subtrees_fold_to_equal_lines() {
        assert_eq!(fold("a:\n  b:\n    c: 1\nd: 2"), "Oa:\nQb:\nQc: 1\nKd: 2");
    }

    #[test]
    fn any_indentation_comes_back() {
        for (first, second) in (0..130).flat_map(|first| (0..130).map(move |second| (first, second))) {
            let text = format!("{0:first$}é\r\n{0:first$}a\n{0:first$}\n{0:second$}\tb\n\n{0:second$}", "");
            assert_eq!(unfold(&fold(&text), usize::MAX), Ok(text));
        }
    }

    #[test]
    fn marks_cannot_unfold_without_bound() {
        assert_eq!(unfold(&"w\n".repeat(1000), 1 << 20), Err(OpenError::TooLarge));
    }
}
