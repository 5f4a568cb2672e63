//! Whether new texts belong to the case on show or start another, and where they go if they join it.
//!
//! People give the parts of a case in any order, and then go on to the next case without saying so.

use std::collections::BTreeSet;

use morphscope::model::Source;
use morphscope::{Analyzer, Explanation, Input, Role, Scenario, SourceId, Wanted};
use morphscope_protocol::{Document, Draft, FileId, Fit, Pane, Provenance};
use morphscope_syntax::{InputKind, sniff};
use morphscope_terraform::Address;
use morphscope_terraform::read::Plan;

use crate::draft;
use crate::replay::Replay;

/// The joined draft as [`Sorted::joined`](morphscope_protocol::Sorted::joined) has it, and whether to join.
///
/// With `are_named`, the new documents are files, and each replaces its namesake. `report` explains the new documents on their own, if they hold an error.
pub fn join(
    analyzer: &Analyzer,
    current: &Scenario,
    replay: &Replay,
    new: &[Document],
    are_named: bool,
    report: Option<&Explanation>,
) -> (Vec<(usize, FileId)>, Fit) {
    let old: Vec<Document> = current.inputs.iter().map(draft::document).collect();
    let mut joined = Joined::default();
    // What the user gives takes the place of what was made up for the same pane.
    let stays = |it: &Document| {
        matches!(it.provenance, Provenance::Observed | Provenance::Catalogue)
            || !new.iter().any(|new| new.pane == it.pane)
    };
    for (index, document) in old.iter().enumerate().filter(|(_, it)| !it.is_blank() && stays(it)) {
        joined.push(index, document.clone());
    }
    let mut replaces = false;
    for (index, document) in (old.len()..).zip(new) {
        replaces |= joined.add(index, document.clone(), are_named);
    }

    let (ours, theirs) = (Part::of(&old, Some(&replay.explanation)), Part::of(new, report));
    let is_linked = joined.supply_wanted_file(analyzer, &old, new);
    let is_second_configuration = ours.has_resources && theirs.has_resources && !is_linked;
    let lacks_schema = replay.resource().is_some_and(|it| {
        it.catalogue_schema.is_some() || it.missing.iter().any(|missing| missing.role == Role::Schema)
    });
    let fit = if replaces || is_second_configuration || ours.is_at_odds_with(&theirs) || theirs.is_at_odds_with(&ours) {
        Fit::Apart
    } else if lacks_schema && new.iter().all(|document| document.pane == Pane::Schema) {
        Fit::AskedFor
    } else {
        Fit::Joins
    };
    (joined.sources.into_iter().zip(joined.draft.documents.iter().map(Document::id)).collect(), fit)
}

pub fn is_earlier_plan(one: &str, other: &str) -> bool {
    let read = |text: &str| Plan::read(&Source::new(SourceId(0), "", text)).ok();
    read(one).zip(read(other)).is_some_and(|(one, other)| one.is_earlier_than(&other))
}

/// The files that a configuration reads and that are not among its inputs.
pub fn missing_files(analyzer: &Analyzer, scenario: &Scenario) -> Vec<String> {
    let is_given =
        |name: &String| scenario.inputs.iter().any(|input| input.role == Role::Config && input.name == *name);
    let files = analyzer.wanted_files(scenario).into_iter().filter_map(|wanted| match wanted {
        Wanted::File(name) => Some(name),
        _ => None,
    });
    files.filter(|name| !is_given(name)).collect::<BTreeSet<_>>().into_iter().collect()
}

fn configuration(documents: &[Document]) -> Scenario {
    let files = documents.iter().filter(|document| document.pane == Pane::Manifest);
    let mut scenario = Scenario::new();
    scenario.inputs = files.map(|file| Input::new(Role::Config, &file.name, &*file.text)).collect();
    scenario
}

#[derive(Default)]
struct Joined {
    draft: Draft,
    /// Where each of its documents came from.
    sources: Vec<usize>,
}

impl Joined {
    fn push(&mut self, source: usize, document: Document) {
        let name = self.draft.free_name(document.pane, &document.name);
        self.draft.documents.push(Document { name, ..document });
        self.sources.push(source);
    }

    /// Whether it took the place of another text.
    fn add(&mut self, source: usize, mut document: Document, is_named: bool) -> bool {
        let pane = document.pane;
        let is_same =
            |old: &Document| old.pane == pane && old.text == document.text && (!is_named || old.name == document.name);
        if let Some(same) = self.draft.documents.iter().position(is_same) {
            self.sources[same] = source;
            return false;
        }
        let is_rival =
            |old: &Document| old.pane == pane && (!pane.takes_many() || is_named && old.name == document.name);
        let rival = self.draft.documents.iter().position(is_rival);
        let has_room_for_later_plan = pane == Pane::Plan && !self.draft.has(Pane::SecondPlan);
        match rival {
            Some(rival) if has_room_for_later_plan => {
                let old = &mut self.draft.documents[rival];
                let later = if is_earlier_plan(&document.text, &old.text) { old } else { &mut document };
                later.pane = Pane::SecondPlan;
                if later.name == Pane::Plan.usual_name() {
                    later.name = Pane::SecondPlan.usual_name().to_owned();
                }
            }
            Some(rival) => {
                (self.draft.documents[rival], self.sources[rival]) = (document, source);
                return true;
            }
            None => {}
        }
        self.push(source, document);
        false
    }

    /// A pasted manifest has no name. If one side's configuration lacks one file, and the other side is one manifest,
    /// that is the file. Returns whether either side so has what the other lacks.
    fn supply_wanted_file(&mut self, analyzer: &Analyzer, old: &[Document], new: &[Document]) -> bool {
        let mut is_linked = false;
        for (reader, supplier) in [(old, new), (new, old)] {
            let files: Vec<_> = supplier.iter().filter(|it| it.pane == Pane::Manifest && !it.is_blank()).collect();
            if files.is_empty() {
                continue;
            }
            match (&missing_files(analyzer, &configuration(reader))[..], &files[..]) {
                (missing, _) if files.iter().any(|file| missing.contains(&file.name)) => is_linked = true,
                ([name], [file]) if sniff(&file.text) == Some(InputKind::Manifest) => {
                    let joined =
                        self.draft.documents.iter_mut().find(|it| it.pane == file.pane && it.text == file.text);
                    joined.into_iter().for_each(|it| it.name.clone_from(name));
                    is_linked = true;
                }
                _ => {}
            }
        }
        is_linked
    }
}

/// What one side is about.
#[derive(Default)]
struct Part {
    /// Whether the user gave a configuration with a resource in it, or a manifest.
    has_resources: bool,
    /// Each `type.name` in that configuration. Empty if it may have others: in a module, or under no name.
    declared: BTreeSet<String>,
    /// Each `type.name` that its errors are about.
    accused: BTreeSet<String>,
    /// Whether its report has a configuration of its own.
    is_whole_report: bool,
}

impl Part {
    fn of(documents: &[Document], explanation: Option<&Explanation>) -> Part {
        let (mut part, mut calls_module) = (Part::default(), false);
        for file in documents.iter().filter(|document| document.pane == Pane::Manifest) {
            for line in file.text.lines() {
                let words: Vec<_> = line.split([' ', '\t', '"']).filter(|word| !word.is_empty()).take(4).collect();
                match words[..] {
                    ["resource", ty, name, brace] if brace.starts_with('{') => {
                        part.declared.insert(format!("{ty}.{name}"));
                    }
                    ["module", _, "{"] => calls_module = true,
                    _ => {}
                }
            }
            part.has_resources |= !part.declared.is_empty() || file.text.contains("apiVersion");
        }
        if calls_module {
            part.declared.clear();
        }
        if let Some(explanation) = explanation {
            let addresses = explanation.errors.iter().filter_map(|error| Address::parse(error.address.as_deref()?));
            let without_key = |address: Address| address.local().split('[').next().unwrap_or_default().to_owned();
            part.accused = addresses.map(without_key).collect();
            part.is_whole_report = explanation.found.iter().any(|found| found.role == Some(Role::Config));
        }
        part
    }

    /// Whether this side's errors are about something else than the other side's configuration.
    fn is_at_odds_with(&self, other: &Part) -> bool {
        let both_name_resources = !self.accused.is_empty() && !other.declared.is_empty();
        match both_name_resources {
            true => self.accused.is_disjoint(&other.declared),
            false => self.is_whole_report && other.has_resources,
        }
    }
}

#[cfg(test)]
mod tests {
    use morphscope_protocol::{Intake, TakeIn, Text};

    use super::*;
    use crate::{Answer, Session};

    const CRD: &str = include_str!("../../../tests/cases/morph-bad-number/crd.yaml");
    const WIDGET: &str = include_str!("../../../tests/cases/morph-bad-number/main.tf");
    const REPORT: &str = include_str!("../../../tests/pastes/report-empty-list.txt");
    const YAML: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: b}\n";
    const READER: &str =
        "resource \"kubernetes_manifest\" \"a\" {\n  manifest = yamldecode(file(\"deploy/app.yaml\"))\n}\n";

    fn error(name: &str) -> String {
        format!(
            "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to kubernetes_manifest.{name}, \
             provider \"kubernetes\" produced an unexpected new value: .object.spec.i: was cty.False, but now null.\n"
        )
    }

    fn take_in(draft: &Draft, texts: &[(Option<&str>, &str)], is_module: bool) -> (Draft, Fit) {
        let scenario = draft::updated(&Scenario::new(), draft.update_from(&Draft::default()));
        let mut session = Session { scenario, ..Session::default() };
        let texts = texts.iter().map(|(name, text)| (name.map(str::to_owned), Text((*text).into()))).collect();
        let Ok(Intake::Sorted(sorted)) = TakeIn { texts, is_module }.answer(&mut session) else { panic!() };
        (draft.changed(sorted.joining(draft), &[]).draft, sorted.fit)
    }

    /// The files after pasting each text in turn, and whether the last was taken for another case.
    fn pasted(texts: &[&str]) -> (Vec<String>, bool) {
        let start = (Draft::default(), Fit::Joins);
        let (draft, fit) = texts.iter().fold(start, |(draft, _), text| take_in(&draft, &[(None, text)], false));
        (names(&draft), fit == Fit::Apart)
    }

    fn names(draft: &Draft) -> Vec<String> {
        let names: BTreeSet<_> = draft.documents.iter().map(|it| format!("{:?} {}", it.pane, it.name)).collect();
        names.into_iter().collect()
    }

    #[test]
    fn the_parts_of_a_case_join_in_any_order() {
        let error = error("test");
        for [a, b, c] in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let parts = [&error, WIDGET, CRD];
            assert!(!pasted(&[parts[a], parts[b]]).1);
            let expected = ["Error error.txt", "Manifest main.tf", "Schema crd.yaml"].map(str::to_owned).to_vec();
            assert_eq!(pasted(&[parts[a], parts[b], parts[c]]), (expected, false));
        }
    }

    #[test]
    fn the_next_case_stands_apart() {
        let (error, other_error) = (error("test"), error("other"));
        for texts in [
            [WIDGET, YAML],
            [WIDGET, &other_error],
            [&other_error, WIDGET],
            [&error, &other_error],
            [REPORT, YAML],
            [YAML, REPORT],
        ] {
            assert!(pasted(&texts).1, "{texts:?}");
        }
        assert!(!pasted(&[WIDGET, "variable \"size\" {\n  default = 1\n}\n"]).1);
    }

    #[test]
    fn a_pasted_manifest_gets_the_name_that_the_configuration_reads() {
        let expected = (vec!["Manifest deploy/app.yaml".to_owned(), "Manifest main.tf".to_owned()], false);
        assert_eq!([pasted(&[READER, YAML]), pasted(&[YAML, READER])], [expected.clone(), expected]);
    }

    #[test]
    fn two_plans_are_ordered_by_their_content() {
        let earlier = include_str!("../../../tests/resources/block-count/plan.json");
        let later = include_str!("../../../tests/resources/block-count/second-plan.json");
        for [one, other] in [[earlier, later], [later, earlier]] {
            let together = take_in(&Draft::default(), &[(Some("a.json"), one), (Some("b.json"), other)], false).0;
            let in_turn = take_in(&take_in(&Draft::default(), &[(None, one)], false).0, &[(None, other)], false).0;
            for draft in [together, in_turn] {
                let text = |pane| draft.in_pane(pane).map(|it| &*it.text).collect::<Vec<_>>();
                assert_eq!([Pane::Plan, Pane::SecondPlan].map(text), [[earlier], [later]]);
            }
        }
    }

    #[test]
    fn a_folder_s_crd_is_its_schema_and_stays_where_the_configuration_reads_it() {
        let files =
            |main| [(Some("main.tf"), main), (Some("deploy/app.yaml"), CRD), (Some("README.md"), "Error: none")];
        let sorted = |main| names(&take_in(&Draft::default(), &files(main), true).0);
        assert_eq!(sorted(WIDGET), ["Manifest README.md", "Manifest main.tf", "Schema deploy/app.yaml"]);
        assert!(sorted(READER).iter().filter(|name| name.ends_with("app.yaml")).count() == 2);
    }
}
