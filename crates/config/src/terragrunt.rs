//! What a `terragrunt.hcl` says without being run: its literal `inputs`, and the folder of its module.

use crate::File;
use crate::hcl::ast::{Body, Expr, ExprKind};

pub const TERRAGRUNT: &str = "terragrunt.hcl";

#[derive(Default)]
pub struct Inputs<'a> {
    pub literal: Vec<(&'a str, &'a Expr)>,
    /// These are set, to something that only Terragrunt can work out.
    pub computed: Vec<(&'a str, &'a Expr)>,
    /// An `include`, or an expression whose keys are not written out, may set any variable.
    pub may_set_others: bool,
}

impl<'a> Inputs<'a> {
    pub fn of(body: &'a Body) -> Inputs<'a> {
        let mut inputs = Inputs { may_set_others: body.blocks_of("include").next().is_some(), ..Inputs::default() };
        body.get("inputs").into_iter().for_each(|expr| inputs.add(expr));
        inputs
    }

    /// What is added later wins, as in `merge`.
    fn add(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Wrapped(inner) => self.add(inner),
            ExprKind::Call(call) if call.name == "merge" => call.arguments.iter().for_each(|it| self.add(it)),
            ExprKind::Object(items) => {
                for (key, value) in items {
                    let Some(name) = key.as_str() else {
                        self.may_set_others = true;
                        continue;
                    };
                    self.literal.retain(|(known, _)| *known != name);
                    if is_literal(value) { &mut self.literal } else { &mut self.computed }.push((name, value));
                }
            }
            _ => {
                self.may_set_others = true;
                self.computed.append(&mut self.literal);
            }
        }
    }
}

fn is_literal(expr: &Expr) -> bool {
    !matches!(expr.kind, ExprKind::Name(_) | ExprKind::Call(_)) && expr.children().into_iter().all(is_literal)
}

impl File {
    pub(crate) fn is_terragrunt(&self) -> bool {
        self.source().name.rsplit('/').next() == Some(TERRAGRUNT)
    }

    /// The `source` of the module that a `terragrunt.hcl` runs.
    pub fn terragrunt_source(&self) -> Option<&Expr> {
        self.is_terragrunt().then(|| self.body().blocks_of("terraform").find_map(|block| block.body.get("source")))?
    }
}
