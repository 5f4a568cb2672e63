//! What an argument is made from, as far as its text shows: the files, data sources and resources that feed it.

use morphscope_config::ast::ExprKind;

use super::TypedPlace;
use super::outline::referred;

/// Local values and variables are followed for so many expressions in all.
const MOST_EXPRESSIONS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The calls of functions that read a file, as written.
    pub files: Vec<String>,
    /// The references to data sources, resources and modules' outputs.
    pub upstream: Vec<String>,
    /// `path.cwd` and the like, which depend on where Terraform runs.
    pub folders: Vec<String>,
}

impl TypedPlace<'_> {
    /// `None` if the resource's block is not among the inputs, or a comment in it may stand for the argument.
    pub fn is_written(&self) -> Option<bool> {
        let (outline, address) = (&self.context.outline, self.address.as_ref()?);
        let block = outline.resource(address)?;
        if self.written().is_some() || outline.all_written(address).iter().any(|it| it.path.starts_with(&self.path)) {
            return Some(true);
        }
        let (text, name) = (outline.text(block.span), self.path.steps().first()?.name()?);
        (!text.contains("# ..") && !text.contains(&format!("# {name}"))).then_some(false)
    }

    /// Those of everything that is written at, around or within the place.
    pub fn sources(&self) -> Sources {
        let (Some(address), outline) = (&self.address, &self.context.outline) else { return Sources::default() };
        let within = outline.all_written(address).into_iter().filter(|it| it.path.starts_with(&self.path));
        let expressions = self.written().into_iter().chain(within).flat_map(|written| {
            let inside = self.path.steps().iter().skip(written.path.steps().len()).map_while(|step| step.name());
            let expr = inside.fold(written.expr, |expr, name| expr.get(name).unwrap_or(expr));
            written.content.map(|it| it.expressions()).unwrap_or_default().into_iter().chain([expr])
        });
        let mut waiting = Vec::from_iter(expressions.map(|expr| (address.module_path(), expr)));
        let mut sources = Sources::default();
        for _ in 0..MOST_EXPRESSIONS {
            let Some((calls, expr)) = waiting.pop() else { break };
            waiting.extend(expr.children().into_iter().rev().map(|child| (calls.clone(), child)));
            let reference = expr.reference().unwrap_or_default();
            let list = match (&expr.kind, &Vec::from_iter(reference.split(['.', '[']))[..]) {
                (ExprKind::Call(call), _) if call.name.starts_with("file") || call.name == "templatefile" => {
                    &mut sources.files
                }
                (ExprKind::Call(call), _) if call.name == "abspath" => &mut sources.folders,
                (_, ["path", "cwd"]) => &mut sources.folders,
                (_, ["local", name, ..]) => {
                    waiting.extend(outline.declarations.local(&calls, name).map(|local| (calls, local)));
                    continue;
                }
                (_, ["var", name, ..]) if !calls.is_empty() => {
                    let given = outline.call(&calls).and_then(|call| call.body.get(name));
                    waiting.extend(given.map(|given| (calls[..calls.len() - 1].to_vec(), given)));
                    continue;
                }
                (_, [root, ..]) if *root == "module" || referred(&reference).is_some() => &mut sources.upstream,
                _ => continue,
            };
            let text = outline.text(expr.span);
            if !list.contains(&text) {
                list.push(text);
            }
        }
        sources
    }
}
