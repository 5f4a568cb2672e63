//! A typed resource as a scenario that the real tools can run: the user's own text, and no other provider.

use morphscope_config::ast::Block as Written;
use morphscope_config::{Declarations, Record};
use morphscope_cty::{Path, Value, hcl_quote};
use morphscope_diagnose::analyse_as_assumed;
use morphscope_replay::{Cache, Reach, TypedReplay, TypedRun, equivalent, has_built_in_schema};
use morphscope_report::{Input, Options, Role, Scenario, build};
use morphscope_syntax::is_native_name;
use morphscope_terraform::{Address, Block, Member, Mode};

use super::own_text::{is_plain_path, is_safe_name};
use super::{MAIN, Standalone};
use crate::align::align;
use crate::failure::{Failure, Unreproducible};
use crate::trim::configuration::only_used;

pub(super) fn standalone(cache: &Cache, alone: &Scenario, failure: &Failure) -> Result<Standalone, Unreproducible> {
    let cut = Some(only_used(cache, alone)).filter(|cut| failure.shown_by(cache, cut).is_some());
    let source = cut.as_ref().unwrap_or(alone);
    let mut scenario = build!(Scenario { release: alone.release.clone(), resource: alone.resource.clone() });
    for role in [Role::Config, Role::Before] {
        for file in cache.files(source, role).iter().filter(|file| !file.source().text.trim().is_empty()) {
            let name = &file.source().name;
            if !is_plain_path(name) || !is_native_name(name) {
                let is_values =
                    is_plain_path(name) && (name.ends_with(".auto.tfvars") || &**name == "terraform.tfvars");
                let is_needed = cut.is_some() && (is_values || is_safe_name(name));
                scenario.inputs.extend(is_needed.then(|| Input::new(role, &**name, file.source().text.clone())));
                continue;
            }
            let blocks = file.body().blocks.iter().filter(|block| !["terraform", "provider"].contains(&&*block.kind));
            let texts: Vec<&str> =
                blocks.map(|block| own_text(cache, block, &file.source().text)).collect::<Result<_, _>>()?;
            scenario.inputs.push(Input::new(role, &**name, texts.join("\n\n") + "\n"));
        }
    }
    let is_generated = [Role::State, Role::Plan].iter().any(|role| alone.sources(*role).next().is_some());
    if is_generated {
        let replay = TypedReplay::of(cache, alone, Reach { only: alone.resource.as_deref(), ..Reach::default() });
        let blocks = Vec::from_iter(
            replay.whole.plan.iter().filter_map(|it| as_stored(it, replay.whole.apply.get(&it.address))),
        );
        scenario.inputs.retain(|input| input.role == Role::Config);
        scenario.inputs.extend((!blocks.is_empty()).then(|| Input::new(Role::Before, MAIN, align(&blocks.join("\n")))));
    }
    for role in [Role::Config, Role::Before] {
        // That is where the provider is pinned.
        let names = Vec::from_iter(scenario.sources(role).map(|source| source.name));
        let lacks_main = !names.is_empty() && !names.iter().any(|name| &**name == MAIN);
        scenario.inputs.extend(lacks_main.then(|| Input::new(role, MAIN, "")));
    }
    let analysis = analyse_as_assumed(cache, &scenario, Options::verdict_only());
    let is_in_doubt = analysis.resources.iter().filter_map(|it| it.typed_run()).any(TypedRun::is_in_doubt);
    let is_whole = Declarations::new(&cache.files(&scenario, Role::Config)).folder(&[]) == Some("");
    let is_faithful =
        failure.shown_by(cache, &scenario).is_some() && analysis.assumptions.is_empty() && !is_in_doubt && is_whole;
    Ok(Standalone { scenario, is_faithful, is_generated: false })
}

/// A block from a stranger's link must not run a program or reach another service.
fn own_text<'a>(cache: &Cache, block: &Written, text: &'a str) -> Result<&'a str, Unreproducible> {
    let is_harmless = match &*block.kind {
        "resource" => {
            has_built_in_schema(cache, Mode::Managed, block.label(0))
                && block.body.blocks_of("provisioner").next().is_none()
        }
        "data" => has_built_in_schema(cache, Mode::Data, block.label(0)),
        "module" => block
            .body
            .get("source")
            .and_then(|it| it.as_str())
            .is_some_and(|it| it == ".." || it.starts_with("./") || it.starts_with("../")),
        kind => ["locals", "variable", "output", "moved"].contains(&kind),
    };
    let name = || [std::slice::from_ref(&block.kind), &block.labels].concat().join(" ");
    text.get(block.span.range()).filter(|_| is_harmless).ok_or_else(|| Unreproducible::NeedsOther(name()))
}

/// A resource of the root module, written as its prior state has it.
fn as_stored(planned: &Record, applied: Option<&Record>) -> Option<String> {
    let address = Address::parse(&planned.address)
        .filter(|it| it.modules.is_empty() && it.key.is_empty() && !planned.prior.is_null())?;
    let body = body(planned.ty.as_ref()?.schema(), &planned.prior, &applied.unwrap_or(planned).config, 1);
    Some(format!("resource {} {} {{\n{body}}}\n", hcl_quote(&address.type_name), hcl_quote(&address.name)))
}

/// What the provider computes is written only where `config` sets it too.
fn body(schema: &Block, stored: &Value, config: &Value, depth: usize) -> String {
    let (mut text, margin) = (String::new(), "  ".repeat(depth));
    for (name, member) in schema.members() {
        let (value, written) = (member.of(stored, name).without_sensitive(), member.of(config, name));
        let is_unset = written == member.unset();
        match member {
            _ if value.is_null() || member.is_computed() && is_unset => {}
            Member::Attribute(it) if is_unset && equivalent(&value, it.default.as_ref().unwrap_or(&written)) => {}
            Member::Attribute(_) => {
                text +=
                    &format!("{margin}{name} = {}\n", value.to_hcl(&Path::root(), depth, &mut |_, _, literal| literal))
            }
            Member::Blocks(it) => {
                let objects = value.as_seq().unwrap_or(std::slice::from_ref(&value));
                for (index, object) in objects.iter().enumerate() {
                    let written = written.as_seq().and_then(|all| all.get(index)).unwrap_or(&written);
                    text += &format!("{margin}{name} {{\n{}{margin}}}\n", body(&it.block, object, written, depth + 1));
                }
            }
        }
    }
    text
}
