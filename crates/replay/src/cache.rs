//! Parsed inputs, kept so that only what has changed is read again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use morphscope_cluster::Facts;
use morphscope_provider::TypeCache;
use morphscope_report::{InputProblem, Role, Scenario};
use morphscope_schema::SchemaInput;
use morphscope_sdk::KubernetesType;
use morphscope_syntax::{Node, Problem, Source, SourceId};
use morphscope_terraform::read::{Plan, PlanOrState, ProviderSchemas, State};
use morphscope_terraform::{Mode, ResourceType};

#[derive(Default)]
pub struct Cache {
    files: Memo<morphscope_config::File>,
    pub schemas: Memo<Result<Arc<SchemaInput>, Problem>>,
    pub plans: Memo<Result<Arc<Plan>, Problem>>,
    pub states: Memo<Result<Arc<State>, Problem>>,
    pub second_plans: Memo<Result<PlanOrState, Problem>>,
    pub provider_schemas: Memo<Result<Arc<ProviderSchemas>, Problem>>,
    pub documents: Memo<Result<Arc<[Node]>, Problem>>,
    pub types: TypeCache,
    pub facts: Facts,
    kubernetes_types: Mutex<HashMap<(Mode, String), Arc<dyn ResourceType>>>,
}

impl Cache {
    /// The parsed files of a configuration. An empty one counts beside others, since a function may read it.
    pub fn files(&self, scenario: &Scenario, role: Role) -> Vec<morphscope_config::File> {
        let has_any = scenario.sources(role).next().is_some();
        let ids =
            (0..).zip(&scenario.inputs).filter(|(_, input)| has_any && input.role == role).map(|(id, _)| SourceId(id));
        let sources = ids.filter_map(|id| scenario.source(id));
        let counts = |source: &Source| !source.name.ends_with(".tf") || !source.text.trim().is_empty();
        sources.filter(counts).map(|source| self.files.get(&source, morphscope_config::parse)).collect()
    }

    pub(crate) fn kubernetes_type(&self, mode: Mode, name: &str) -> Option<Arc<dyn ResourceType>> {
        match self.kubernetes_types.lock().unwrap_or_else(PoisonError::into_inner).entry((mode, name.to_owned())) {
            Entry::Occupied(entry) => Some(entry.get().clone()),
            Entry::Vacant(entry) => Some(entry.insert(Arc::new(KubernetesType::find(mode, name)?)).clone()),
        }
    }

    /// Adds a part of the facts about built-in kinds.
    pub fn supply_facts(&self, part: &str, text: &str) -> Result<(), Box<InputProblem>> {
        self.facts.supply(part, text).map_err(|error| InputProblem::in_option(part, error.to_string()).into())
    }
}

/// What one reader made of the latest texts of each input. Spans name their input, so that is part of the key.
pub struct Memo<T>(Mutex<HashMap<SourceId, Vec<(Source, T)>>>);

impl<T> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    /// The user's own text, and one variant such as a fix or a trimmed copy.
    const TEXTS_PER_INPUT: usize = 2;

    pub fn get(&self, source: &Source, read: impl FnOnce(&Source) -> T) -> T {
        let mut inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let texts = inputs.entry(source.id).or_default();
        let has_text = |known: &Source| morphscope_syntax::same_text(&known.text, &source.text);
        let parsed = match texts.iter().position(|(known, _)| known.name == source.name && has_text(known)) {
            Some(position) => texts.remove(position).1,
            None => {
                texts.truncate(Self::TEXTS_PER_INPUT - 1);
                read(source)
            }
        };
        texts.insert(0, (source.clone(), parsed.clone()));
        parsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_read_once_while_it_is_among_the_latest() {
        let (memo, mut reads) = (Memo::default(), String::new());
        for text in ["a", "a", "b", "a", "c", "a", "b"] {
            memo.get(&Source::new(SourceId(0), "name", text), |source| reads.push_str(&source.text));
        }
        assert_eq!(reads, "abcb");
    }
}
