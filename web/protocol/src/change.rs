//! Every way in which a draft changes.

use std::rc::Rc;

use crate::{Choices, Document, Draft, FileId, Fix, InLesson, Lesson, Pane, Provenance};

/// An edit that removes and inserts at most this many bytes is typing. A larger one is undone on its own.
const MOST_TYPED_BYTES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The editor has a new text for this document.
    Edit(Document),
    NewFile(FileId),
    /// Files, each in the place of its namesake. In a pane of one file, in the place of that.
    Open(Vec<Document>),
    /// All the documents once new ones have joined them, and the first of the new.
    Join(Vec<Document>, FileId),
    /// Gives a document another pane or name.
    Move {
        from: FileId,
        to: FileId,
    },
    Remove(FileId),
    Choose(Choices),
    /// The simulated response, to be changed by hand, and the id of the request that it answers.
    EditResponse {
        text: String,
        request_id: Option<String>,
    },
    /// A live object, and perhaps a previous configuration, for a run other than the one that was recorded.
    Suppose(Vec<Document>),
    /// The lesson that the user is writing has become this.
    Write(Rc<Lesson>),
    /// The same, and the inputs go back to its case.
    Restart(Rc<Lesson>),
    /// A fix for a run that cannot be replayed.
    ApplyUntested(Fix),
    /// Leaves out what was recorded of the failed run and keeps what it proved, so that a new run is replayed.
    RunAgain {
        fix: Option<Fix>,
        choices: Choices,
    },
}

/// A draft after a change.
#[derive(Debug, PartialEq, Eq)]
pub struct Changed {
    pub draft: Draft,
    /// What was done, such as "removed `main.tf`".
    pub name: String,
    pub kind: ChangeKind,
    /// The document to show.
    pub shows: Option<FileId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// A few characters. A run of these in one document is undone as one.
    Typing,
    Plain,
    /// Text has gone, or has changed where the user was not looking. The page says so.
    Notable,
}

impl Draft {
    /// `derived` are the documents that the page shows besides the draft's own: those split out of a pasted report or
    /// inferred from it. They join the draft when the user first changes one.
    pub fn changed(&self, change: Change, derived: &[Document]) -> Changed {
        let mut draft = self.clone();
        let (name, kind, shows) = match change {
            Change::Edit(document) => {
                let (id, kind) = draft.edit(document, derived);
                (format!("edited `{}`", id.1), kind, Some(id))
            }
            Change::NewFile((pane, name)) => {
                draft.adopt(pane, derived);
                let name = draft.free_name(pane, &name);
                draft.put(Document::new(pane, &name, ""));
                (format!("added `{name}`"), ChangeKind::Plain, Some((pane, name)))
            }
            Change::Open(documents) => {
                let first = documents.first().map(Document::id);
                for document in documents {
                    draft.documents.retain(|old| old.pane != document.pane || old.pane.takes_many());
                    draft.put(document);
                }
                self.describe_gain(&draft, first)
            }
            Change::Join(documents, first) => {
                (draft.documents, draft.choices.resource) = (documents, None);
                self.describe_gain(&draft, Some(first))
            }
            Change::Move { from, to } => {
                let verb = if from.0 == to.0 { "renamed" } else { "moved" };
                (format!("{verb} `{}`", from.1), ChangeKind::Notable, draft.refile(&from, to, derived))
            }
            Change::Remove(id) => {
                let removed: Vec<_> = draft.documents.extract_if(.., |document| document.id() == id).collect();
                let kind = if removed.iter().all(Document::is_blank) { ChangeKind::Plain } else { ChangeKind::Notable };
                (format!("removed `{}`", id.1), kind, None)
            }
            Change::Write(lesson) => {
                draft.lesson = Some(InLesson::Writing(lesson));
                ("edited the lesson".to_owned(), ChangeKind::Typing, None)
            }
            Change::Restart(lesson) => {
                draft = Draft::of_case(&lesson.case, InLesson::Writing(lesson.clone()));
                ("went to the lesson's start".to_owned(), ChangeKind::Notable, None)
            }
            Change::Choose(choices) => {
                draft.choices = choices;
                ("changed a choice".to_owned(), ChangeKind::Plain, None)
            }
            Change::EditResponse { text, request_id } => {
                let response = Document::new(Pane::Response, Pane::Response.usual_name(), text);
                let id = response.id();
                draft.documents.retain(|old| old.pane != Pane::Response);
                draft.put(Document { provenance: Provenance::Assumed, ..response });
                draft.edits.answered_request = request_id;
                self.describe_gain(&draft, Some(id))
            }
            Change::Suppose(documents) => {
                Pane::ALL.into_iter().for_each(|pane| draft.adopt(pane, derived));
                let is_outdated = |pane| pane == Pane::Plan || Pane::OF_ONE_RUN.contains(&pane);
                draft
                    .documents
                    .retain(|old| !is_outdated(old.pane) && documents.iter().all(|new| new.pane != old.pane));
                documents.into_iter().for_each(|document| draft.put(document));
                ("supposed a change by another manager".to_owned(), ChangeKind::Notable, None)
            }
            Change::ApplyUntested(fix) => {
                draft.edits.untested_fix = Some(fix.title.clone());
                draft.apply(fix, derived)
            }
            Change::RunAgain { fix, choices } => {
                if Pane::OF_ONE_RUN.into_iter().any(|pane| self.has(pane)) {
                    Pane::ALL.into_iter().for_each(|pane| draft.adopt(pane, derived));
                    draft.documents.retain(|document| !Pane::OF_ONE_RUN.contains(&document.pane));
                    draft.choices = choices;
                }
                match fix {
                    Some(fix) => draft.apply(fix, &[]),
                    None => ("set the failed run aside".to_owned(), ChangeKind::Notable, None),
                }
            }
        };
        let evidence = || Pane::OF_ONE_RUN.into_iter().chain([Pane::Plan]);
        if self.edits.untested_fix.is_some() && evidence().any(|pane| !self.in_pane(pane).eq(draft.in_pane(pane))) {
            draft.edits.untested_fix = None;
        }
        Changed { draft, name, kind, shows }
    }

    /// A report gives nothing to a pane that has text, so the pane's derived documents come all at once.
    fn adopt(&mut self, pane: Pane, derived: &[Document]) {
        for document in derived.iter().filter(|document| document.pane == pane) {
            if self.position(pane, &document.name).is_none() {
                self.put(Document { provenance: kept(document.provenance), ..document.clone() });
            }
        }
    }

    fn edit(&mut self, mut document: Document, derived: &[Document]) -> (FileId, ChangeKind) {
        let is_own = self.position(document.pane, &document.name).is_some();
        if !is_own {
            self.adopt(document.pane, derived);
        }
        let index = self.position(document.pane, &document.name);
        let old = index.map(|index| &self.documents[index]);
        let (old_text, provenance) = old.map_or(("", Provenance::Observed), |old| (&old.text, old.provenance));
        let unchanged = unchanged_bytes(old_text, &document.text);
        let is_typing = old_text.len().max(document.text.len()) - unchanged <= MOST_TYPED_BYTES;
        // What is pasted over a made-up text is the real thing. What is changed in it is still made up.
        let is_pasted_over = !is_typing && unchanged < document.text.len() / 2;
        document.provenance = if is_pasted_over { Provenance::Observed } else { kept(provenance) };
        let was_inferred = !is_own
            && provenance != Provenance::Observed
            && document.name.starts_with("inferred-")
            && document.pane != Pane::Manifest;
        if was_inferred || is_pasted_over && provenance == Provenance::Catalogue {
            document.name = self.free_name(document.pane, document.pane.usual_name());
        }
        let id = document.id();
        match index {
            Some(index) => self.documents[index] = document,
            None => self.documents.push(document),
        }
        (id, if is_typing { ChangeKind::Typing } else { ChangeKind::Plain })
    }

    fn refile(&mut self, from: &FileId, (pane, name): FileId, derived: &[Document]) -> Option<FileId> {
        self.adopt(from.0, derived);
        let index = self.position(from.0, &from.1)?;
        let document = self.documents.remove(index);
        self.documents.retain(|other| other.pane != pane || other.name != name || !other.is_blank());
        let name = self.free_name(pane, &name);
        self.documents.insert(index.min(self.documents.len()), Document { pane, name: name.clone(), ..document });
        Some((pane, name))
    }

    fn apply(&mut self, fix: Fix, derived: &[Document]) -> (String, ChangeKind, Option<FileId>) {
        self.adopt(Pane::Manifest, derived);
        let first = fix.files.keys().next().map(|name| (Pane::Manifest, name.clone()));
        fix.files.into_iter().for_each(|(name, text)| self.put(Document::new(Pane::Manifest, name, text)));
        (format!("applied the fix “{}”", fix.title), ChangeKind::Notable, first)
    }

    fn describe_gain(&self, after: &Draft, first: Option<FileId>) -> (String, ChangeKind, Option<FileId>) {
        let is_gone = |old: &&Document| !old.is_blank() && !after.documents.iter().any(|new| new.text == old.text);
        match self.documents.iter().find(is_gone) {
            Some(old) => (format!("replaced `{}`", old.name), ChangeKind::Notable, first),
            None => (format!("added `{}`", first.as_ref().map_or("", |(_, name)| name)), ChangeKind::Plain, first),
        }
    }
}

/// The analysis infers again whatever is marked as inferred, so what is to stay is marked as assumed.
fn kept(provenance: Provenance) -> Provenance {
    if provenance == Provenance::Inferred { Provenance::Assumed } else { provenance }
}

/// How much two texts share at their start and at their end.
fn unchanged_bytes(old: &str, new: &str) -> usize {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    start + old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const INFERRED_CRD: &str = "a schema that was made from the shape of the manifest";

    fn report() -> (Draft, Vec<Document>) {
        let inferred = Document::new(Pane::Schema, "inferred-crd.yaml", INFERRED_CRD);
        let derived = vec![
            Document::new(Pane::Manifest, "main.tf", "a = 1"),
            Document::new(Pane::Manifest, "main-2.tf", "b = 2"),
            Document { provenance: Provenance::Inferred, ..inferred },
        ];
        (Draft { documents: vec![Document::new(Pane::Error, "error.txt", "Error")], ..Draft::default() }, derived)
    }

    fn outline(draft: &Draft) -> Vec<String> {
        draft.documents.iter().map(|it| format!("{} {}", it.name, it.provenance.word())).collect()
    }

    fn fix() -> Fix {
        let files = [("main.tf".to_owned(), "a = 3".to_owned())].into();
        Fix { title: "Set a".into(), verified: false, caveat: None, files, diff: String::new() }
    }

    #[test]
    fn editing_one_file_of_a_report_keeps_its_others() {
        let (draft, derived) = report();
        let changed = draft.changed(Change::Edit(Document::new(Pane::Manifest, "main.tf", "a = 12")), &derived);
        assert_eq!(outline(&changed.draft), ["error.txt observed", "main.tf observed", "main-2.tf observed"]);
        assert_eq!((changed.kind, &*changed.draft.documents[1].text), (ChangeKind::Typing, "a = 12"));
    }

    #[test]
    fn a_text_pasted_over_an_inferred_one_is_the_users_and_an_edited_one_is_assumed() {
        let (draft, derived) = report();
        for (text, expected) in
            [("the real one, from the cluster", "observed"), (&format!("{INFERRED_CRD}!"), "assumed")]
        {
            let changed = draft.changed(Change::Edit(Document::new(Pane::Schema, "inferred-crd.yaml", text)), &derived);
            assert_eq!(outline(&changed.draft)[1..], [format!("crd.yaml {expected}")]);
        }
    }

    #[test]
    fn a_text_pasted_over_a_catalogues_copy_is_the_users() {
        let name = "example.org/widgets.yaml";
        let copy = Document { provenance: Provenance::Catalogue, ..Document::new(Pane::Schema, name, INFERRED_CRD) };
        let edited = |text: &str| {
            outline(
                &Draft::default()
                    .changed(Change::Edit(Document::new(Pane::Schema, name, text)), std::slice::from_ref(&copy))
                    .draft,
            )
        };
        assert_eq!(edited("the real one, from the cluster"), ["crd.yaml observed"]);
        assert_eq!(edited(&format!("{INFERRED_CRD}!")), [format!("{name} from the catalogue")]);
    }

    #[test]
    fn running_again_drops_the_error_and_keeps_what_it_proved() {
        let (draft, derived) = report();
        let changed = draft.changed(Change::RunAgain { fix: Some(fix()), choices: Choices::default() }, &derived);
        assert_eq!(outline(&changed.draft), ["main.tf observed", "main-2.tf observed", "inferred-crd.yaml assumed"]);
        assert_eq!(&*changed.draft.documents[0].text, "a = 3");
    }

    #[test]
    fn a_fix_is_untested_until_there_is_news_of_another_run() {
        let (draft, derived) = report();
        let fixed = draft.changed(Change::ApplyUntested(fix()), &derived).draft;
        let after = |pane: Pane| {
            fixed.changed(Change::Edit(Document::new(pane, pane.usual_name(), "new")), &[]).draft.edits.untested_fix
        };
        assert_eq!([Pane::Manifest, Pane::Error].map(after), [Some("Set a".to_owned()), None]);
    }
}
