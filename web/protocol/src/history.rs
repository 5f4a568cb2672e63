//! The drafts that a case has been, for Undo and Redo.

use std::rc::Rc;

use crate::{ChangeKind, Changed, Draft, FileId};

/// Drafts share the texts that they have in common, so this costs little.
const MOST_UNDONE: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    done: Vec<Entry>,
    undone: Vec<Entry>,
    /// The document in which the last change was typing.
    typing_in: Option<FileId>,
}

/// A change by its name, and the draft on its other side.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    name: String,
    draft: Rc<Draft>,
}

impl History {
    pub fn record(&mut self, before: &Rc<Draft>, changed: &Changed) {
        let typing_in = (changed.kind == ChangeKind::Typing).then(|| changed.shows.clone().unwrap_or_default());
        if typing_in.is_none() || typing_in != self.typing_in {
            self.done.push(Entry { name: changed.name.clone(), draft: before.clone() });
            self.done.drain(..self.done.len().saturating_sub(MOST_UNDONE));
        }
        self.undone.clear();
        self.typing_in = typing_in;
    }

    /// The name of the change that [`History::undo`] would take back.
    pub fn next_undo(&self) -> Option<&str> {
        self.done.last().map(|entry| entry.name.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|entry| entry.name.as_str())
    }

    pub fn undo(&mut self, current: &Rc<Draft>) -> Option<Rc<Draft>> {
        self.typing_in = None;
        cross(&mut self.done, &mut self.undone, current)
    }

    pub fn redo(&mut self, current: &Rc<Draft>) -> Option<Rc<Draft>> {
        self.typing_in = None;
        cross(&mut self.undone, &mut self.done, current)
    }
}

fn cross(from: &mut Vec<Entry>, to: &mut Vec<Entry>, current: &Rc<Draft>) -> Option<Rc<Draft>> {
    let Entry { name, draft } = from.pop()?;
    to.push(Entry { name, draft: current.clone() });
    Some(draft)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Change, Document, Pane};

    #[test]
    fn a_run_of_typing_is_one_change_and_a_paste_is_another() {
        let long = "a text that is too long to have been typed";
        let (mut history, mut draft) = (History::default(), Rc::<Draft>::default());
        for text in ["a", "ab", "abc", long, "x", "xy"] {
            let changed = draft.changed(Change::Edit(Document::new(Pane::Manifest, "main.tf", text)), &[]);
            history.record(&draft, &changed);
            draft = Rc::new(changed.draft);
        }
        let mut seen = Vec::new();
        while let Some(earlier) = history.undo(&draft) {
            draft = earlier;
            seen.push(draft.documents.first().map_or(String::new(), |document| document.text.to_string()));
        }
        assert_eq!(seen, ["x", long, "abc", ""]);
        while let Some(later) = history.redo(&draft) {
            draft = later;
        }
        assert_eq!((&*draft.documents[0].text, history.next_undo()), ("xy", Some("edited `main.tf`")));
    }
}
