//! Lines and columns of offsets. A report may ask for thousands, so counting starts at a nearby landmark.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use morphscope_syntax::{Source, SourceId, last_line};

/// Bytes from one landmark to the next.
const STRIDE: usize = 1024;

/// A line and a column in characters, both counted from 1.
type Position = (usize, usize);

#[derive(Default)]
pub struct Positions(RefCell<HashMap<SourceId, Landmarks>>);

#[derive(Default)]
struct Landmarks {
    /// What they were counted in. A fix replaces an input's text.
    text: Arc<str>,
    /// The position at each stride, as far as has been asked.
    positions: Vec<Position>,
}

impl Positions {
    pub fn of(&self, source: &Source, offset: usize) -> Position {
        let mut inputs = self.0.borrow_mut();
        let known = inputs.entry(source.id).or_default();
        if known.positions.is_empty() || !Arc::ptr_eq(&known.text, &source.text) {
            *known = Landmarks { text: source.text.clone(), positions: vec![(1, 1)] };
        }
        let text = &*source.text;
        let between = |from, to| &text[text.floor_char_boundary(from)..text.floor_char_boundary(to)];
        let nearest = offset.min(text.len()) / STRIDE;
        for last in known.positions.len() - 1..nearest {
            let next = after(known.positions[last], between(last * STRIDE, (last + 1) * STRIDE));
            known.positions.push(next);
        }
        after(known.positions[nearest], between(nearest * STRIDE, offset))
    }
}

fn after((line, column): Position, text: &str) -> Position {
    let (breaks, last) = last_line(text);
    (line + breaks, if breaks == 0 { column } else { 1 } + last.chars().count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn landmarks_give_what_counting_from_the_start_gives() {
        let positions = Positions::default();
        for text in ["é🙂a\n".repeat(500), format!("\n{}", "aé".repeat(1000)), String::new()] {
            let source = Source::new(SourceId(0), "input", text);
            for offset in (0..source.text.len() + 9).rev().step_by(7) {
                assert_eq!(positions.of(&source, offset), source.line_column(offset), "{offset}");
            }
        }
    }
}
