//! Getting rid of an explicit null, which the provider does not treat as unset.

use morphscope_cty::{Path, Step, Type};
use morphscope_trace::words::place;

use crate::case::Case;
use crate::remedy::{Approach, Edit, Remedy};

impl Case<'_> {
    /// Removes a null that is written out, or else filters it out of the nearest expression that holds it.
    pub fn without_null(&self, path: &Path) -> Vec<Remedy> {
        let remove = Remedy::remove(path, format!("the null at {}", place(path)));
        let holders = path.ancestors().skip(1);
        let filters = holders.map(|holder| {
            let template = self.filter(Edit::HOLE, &holder, &path.steps()[holder.steps().len()..]);
            Remedy::new(
                Approach::Remove,
                format!("filter the nulls out of {}", place(&holder)),
                [Edit::Wrap(holder, template)],
            )
        });
        [remove].into_iter().chain(filters).collect()
    }

    /// An expression for `source`, the value at `path`, without the nulls that are as far down as `steps` lead.
    fn filter(&self, source: &str, path: &Path, steps: &[Step]) -> String {
        let Some((step, rest)) = steps.split_first() else { return source.to_owned() };
        let inner = |member: &str| self.filter(member, &path.child(step.clone()), rest);
        // An inner loop may use the same names, as the collection of a `for` is outside its scope.
        match step.name() {
            None if rest.is_empty() => format!("[for item in {source} : item if item != null]"),
            None => format!("[for item in {source} : {}]", inner("item")),
            Some(_) if rest.is_empty() => format!("{{ for key, value in {source} : key => value if value != null }}"),
            Some(_) if matches!(self.wanted(path), Some(Type::Map(_))) => {
                format!("{{ for name, item in {source} : name => {} }}", inner("item"))
            }
            Some(name) if morphscope_cty::is_identifier(name) => {
                format!("merge({source}, {{ {name} = {} }})", inner(&format!("{source}.{name}")))
            }
            Some(name) => {
                let name = morphscope_cty::hcl_quote(name);
                format!("merge({source}, {{ {name} = {} }})", inner(&format!("{source}[{name}]")))
            }
        }
    }
}
