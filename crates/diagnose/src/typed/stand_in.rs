//! What a deferred data source is planned as, where that is not unknown.
//!
//! Terraform plans only the computed attributes of a deferred read as unknown. Its nested blocks are planned as empty,
//! and its optional attributes as null. Those values are known, and often wrong.

use morphscope_cty::{Path, Step, Value};
use morphscope_terraform::Address;
use morphscope_terraform::read::ResourceChange;
use morphscope_trace::words::code;

/// A known value that stands in for what a data source will give.
#[derive(Clone, Debug)]
pub struct StandIn {
    /// The place in the data source.
    pub path: Path,
    pub proof: Proof,
    is_null: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// There is no plan, and the attribute may be computed.
    None,
    /// There is no plan, and the attribute looks like a block or an optional one.
    Shape,
    /// The plan has such values within the place, and perhaps unknowns too.
    Within,
    /// The plan has a null or an empty value at the place.
    Plan,
}

impl StandIn {
    /// `None` where the plan has an unknown, or a value that was configured.
    pub fn in_plan(read: &ResourceChange, attribute: &Path) -> Option<StandIn> {
        let after = read.after().ok()?;
        // A plan as it is shown to people leaves out what is null or empty.
        let path = attribute.prefixes().find(|it| after.at(it).is_none_or(|it| is_blank(it) || !it.is_known()));
        match path {
            Some(path) => {
                let is_null = after.at(&path).is_some_and(Value::is_null);
                after.at(&path).is_none_or(Value::is_known).then_some(StandIn { path, proof: Proof::Plan, is_null })
            }
            None => has_blank(after.at(attribute)?).then(|| StandIn {
                path: attribute.clone(),
                proof: Proof::Within,
                is_null: false,
            }),
        }
    }

    pub fn suspected(read: &Address, attribute: &Path) -> StandIn {
        // What the Kubernetes provider's data sources have as computed, in the recordings.
        let is_computed = |name: &str| ["data", "id", "spec", "status"].contains(&name);
        let looks_so = match attribute.steps() {
            [first, ..] if read.type_name.starts_with("kubernetes_") => first.name().is_some_and(|it| !is_computed(it)),
            steps => matches!(steps, [Step::Attr(_), Step::Index(_), Step::Attr(_), ..]),
        };
        StandIn { path: attribute.clone(), proof: if looks_so { Proof::Shape } else { Proof::None }, is_null: false }
    }

    pub fn sentence(&self) -> String {
        let what =
            if self.path.is_root() { "what it has to read".to_owned() } else { format!("its {}", code(&self.path)) };
        match self.proof {
            Proof::Plan if self.is_null => format!("The plan has {what} as null, and not as unknown."),
            Proof::Plan => format!("The plan has {what} as known and empty, and not as unknown."),
            Proof::Within => format!("The plan has parts of {what} as null or empty, and not as unknown."),
            _ => format!(
                "Unless the provider marks it as computed, {what} is then planned as empty or null, and not as unknown."
            ),
        }
    }
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_seq().is_some_and(<[_]>::is_empty)
}

fn has_blank(value: &Value) -> bool {
    is_blank(value) || value.members().any(has_blank)
}
