//! `terraform_data`, the resource type that is built into Terraform.

use std::sync::LazyLock;

use morphscope_cty::{Path, Refinement, Type, Value};
use morphscope_trace::Trace;

use crate::{Attribute, Block, PlanRequest, Planned, ResourceType};

#[derive(Debug)]
pub struct TerraformData;

impl TerraformData {
    pub const NAME: &str = "terraform_data";
}

static SCHEMA: LazyLock<Block> = LazyLock::new(|| {
    let computed = |ty| Attribute { optional: false, computed: true, ..Attribute::of(ty) };
    let attributes = [
        ("id", computed(Type::String)),
        ("input", Attribute::of(Type::Dynamic)),
        ("output", computed(Type::Dynamic)),
        ("triggers_replace", Attribute { forces_replacement: true, ..Attribute::of(Type::Dynamic) }),
    ];
    Block { attributes: attributes.map(|(name, it)| (name.into(), it)).into(), ..Block::default() }
});

impl ResourceType for TerraformData {
    fn schema(&self) -> &Block {
        &SCHEMA
    }

    fn provider(&self) -> &str {
        "terraform.io/builtin/terraform"
    }

    fn plan(&self, &PlanRequest { prior, config, .. }: &PlanRequest<'_>, _: &mut Trace) -> Planned {
        // A state in JSON has lost its types, so values are compared as JSON.
        let is_kept = |name| {
            let [before, now] = [prior, config].map(|it| it.get(name).map(Value::to_json).unwrap_or_default());
            !prior.is_null() && config.get(name).is_none_or(Value::is_wholly_known) && before == now
        };
        let is_new = !is_kept("triggers_replace");
        let input = config.get("input").cloned().unwrap_or(Value::null(Type::Dynamic));
        let value = SCHEMA.object(|name, member| match &**name {
            "id" if is_new => Value::refined(Type::String, Refinement::NOT_NULL),
            "id" => member.of(prior, name).with_origin(None),
            "output" if input.is_null() => input.clone(),
            "output" if is_new || !is_kept("input") => Value::unknown(input.ty().clone()),
            "output" => input.clone(),
            _ => member.of(config, name),
        });
        let is_same = !is_new && is_kept("input") && value.get("input") != prior.get("input");
        let replace_paths = Vec::from_iter(is_new.then(|| Path::attrs(["triggers_replace"])));
        Planned { value: if is_same { prior.clone() } else { value }, replace_paths }
    }

    fn apply(&self, _: &Value, planned: &Value) -> Value {
        SCHEMA.object(|name, member| member.of(planned, if &**name == "output" { "input" } else { name }))
    }
}
