//! The documents on the page: the draft's own, and those that the analysis derives from a pasted report.

use morphscope_protocol::{Document, Pane, Place};

use super::State;

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub document: &'a Document,
    /// What [`Place::document`] has for it.
    pub index: usize,
    /// It is no part of the draft until the user changes it.
    pub is_derived: bool,
}

impl State {
    pub(super) fn derived(&self) -> impl Iterator<Item = &(usize, Document)> {
        self.analysis.iter().flat_map(|analysis| &analysis.derived)
    }

    /// The user's own come first, and hide a derived one of the same name.
    pub fn documents(&self, pane: Pane) -> impl Iterator<Item = Shown<'_>> {
        let own = self.draft.documents.iter().enumerate().map(|(index, document)| Shown {
            document,
            index,
            is_derived: false,
        });
        let derived =
            self.derived().filter(|(_, document)| self.draft.position(document.pane, &document.name).is_none());
        let derived = derived.map(|(index, document)| Shown { document, index: *index, is_derived: true });
        own.chain(derived).filter(move |shown| shown.document.pane == pane)
    }

    pub fn has_text_in(&self, pane: Pane) -> bool {
        self.documents(pane).any(|shown| !shown.document.is_blank())
    }

    /// The document in the editor. An empty pane has none until something is typed.
    pub fn document(&self) -> Option<Shown<'_>> {
        let named = self.documents(self.pane).find(|shown| shown.document.name == self.file);
        named.or_else(|| self.documents(self.pane).next())
    }

    /// The document that a place from the analysis lies in.
    pub fn document_at(&self, place: Place) -> Option<&Document> {
        let derived = self.derived().find(|(index, _)| *index == place.document);
        derived.map(|(_, document)| document).or(self.analysed.documents.get(place.document))
    }
}
