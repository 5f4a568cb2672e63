//! Records the table anew from the real Terraform. `docs/language.md` has the command.
//!
//! Each expression is the input of a `terraform_data`. Plan JSON has neither types nor what is known of an unknown, so
//! the values are read from the saved plan, which holds each one as MessagePack beside its type.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use morphscope_cty::{Bound, Number, Refinement, Type, Value};
use morphscope_trace::Diagnostic;
use rmpv::Value as Packed;
use serde_json::Value as Json;

use super::{FILES, Row, TABLE, rows, show, show_error};

#[test]
#[ignore = "runs the real Terraform and rewrites table.txt"]
fn record_the_table() {
    let (rows, folder) = (rows(), workspace());
    let mut results = BTreeMap::new();
    // Any error stops a plan, so those that fail are taken out until the rest plan.
    while let errors @ [_, ..] = &plan(&folder, &rows, &results)[..] {
        for (index, error) in errors {
            results.entry(*index).or_insert_with(|| show_error(error));
        }
    }
    let shown: Json = serde_json::from_str(&terraform(&folder, &["show", "-json", "plan"])).unwrap();
    for (index, value) in inputs(&fs::read(folder.join("plan")).unwrap()) {
        let change = shown["resource_changes"].as_array().unwrap().iter().find(|it| it["name"] == format!("e{index}"));
        results.insert(index, show(&marked(&value, &change.unwrap()["change"]["after_sensitive"]["input"][1])));
    }
    let table: String =
        rows.iter().enumerate().map(|(index, row)| format!("{}= {}\n", row.head, results[&index])).collect();
    fs::write(TABLE, table).unwrap();
}

fn workspace() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("expressions");
    fs::create_dir_all(folder.join("files")).unwrap();
    let provider = env::var("PROVIDER_FOLDER").expect("PROVIDER_FOLDER holds terraform-provider-kubernetes");
    let settings = format!(
        "disable_checkpoint = true\nprovider_installation {{\n  dev_overrides {{ \"hashicorp/kubernetes\" = {provider:?} }}\n}}\n"
    );
    for (name, text) in FILES.into_iter().chain([("settings.tfrc", settings.as_str())]) {
        fs::write(folder.join(name), text).unwrap();
    }
    folder
}

fn terraform(folder: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(env::var("TERRAFORM").unwrap_or_else(|_| "terraform".into()));
    let output =
        command.args(arguments).current_dir(folder).env("TF_CLI_CONFIG_FILE", folder.join("settings.tfrc")).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// Plans the rows that have no result yet, and returns their errors.
fn plan(folder: &Path, rows: &[Row], results: &BTreeMap<usize, String>) -> Vec<(usize, Diagnostic)> {
    let (mut text, mut row_at) = (String::new(), BTreeMap::new());
    for (index, row) in rows.iter().enumerate().filter(|(index, _)| !results.contains_key(index)) {
        row_at.insert(text.len() as u64, index);
        text +=
            &format!("resource \"terraform_data\" \"e{index}\" {{\n  input = [{index},\n{}\n]\n}}\n", row.expression);
    }
    fs::write(folder.join("main.tf"), text).unwrap();
    let log = terraform(folder, &["plan", "-json", "-out=plan"]);
    let messages = log.lines().filter_map(|line| serde_json::from_str::<Json>(line).ok());
    let errors = messages.map(|message| message["diagnostic"].clone()).filter(|it| it["severity"] == "error");
    let located = |error: Json| {
        assert_eq!(error["range"]["filename"], "main.tf", "{error}");
        let (_, &index) = row_at.range(..=error["range"]["start"]["byte"].as_u64().unwrap()).next_back().unwrap();
        (index, Diagnostic::error(error["summary"].as_str().unwrap(), error["detail"].as_str().unwrap()))
    };
    errors.map(located).collect()
}

/// Each row's index and value in a saved plan, which is a ZIP file.
fn inputs(plan: &[u8]) -> Vec<(usize, Value)> {
    let after = |bytes: &[u8], mark: &[u8]| -> Vec<usize> {
        bytes
            .windows(mark.len())
            .enumerate()
            .filter(|(_, it)| *it == mark)
            .map(|(start, _)| start + mark.len())
            .collect()
    };
    let name_end = after(plan, b"tfplan")[0];
    let extra_length = usize::from(plan[name_end - b"tfplan".len() - 2]);
    let changes = miniz_oxide::inflate::decompress_to_vec(&plan[name_end + extra_length..]).unwrap();
    let input = |start: usize| {
        let packed = rmpv::decode::read_value(&mut &changes[start..]).ok()?;
        let pair = unpack(&packed, &Type::Dynamic);
        let [index, value] = pair.as_seq()? else { return None };
        Some((index.as_number()?.to_i64()? as usize, value.clone()))
    };
    after(&changes, b"\xa5input").into_iter().filter_map(input).collect()
}

fn unpack(packed: &Packed, ty: &Type) -> Value {
    let members = |items: &[Packed], element| items.iter().map(|item| unpack(item, element)).collect();
    let name = |key: &Packed| key.as_str().unwrap().into();
    match (packed, ty) {
        (Packed::Nil, _) => Value::null(ty.clone()),
        (Packed::Ext(12, facts), _) => Value::refined(ty.clone(), refinement(facts)),
        (Packed::Ext(..), _) => Value::unknown(ty.clone()),
        (_, Type::Dynamic) => {
            let ty = serde_json::from_slice(packed[0].as_slice().unwrap()).unwrap();
            unpack(&packed[1], &Type::from_json(&ty).unwrap())
        }
        (_, Type::Number) => Value::number(number(packed)),
        (Packed::Boolean(truth), _) => Value::bool(*truth),
        (Packed::String(text), _) => Value::string(text.as_str().unwrap()),
        (Packed::Array(items), Type::List(element)) => Value::list((**element).clone(), members(items, element)),
        (Packed::Array(items), Type::Set(element)) => Value::set((**element).clone(), members(items, element)),
        (Packed::Array(items), Type::Tuple(types)) => {
            Value::tuple(items.iter().zip(&**types).map(|(it, ty)| unpack(it, ty)).collect())
        }
        (Packed::Map(entries), Type::Map(element)) => {
            Value::map((**element).clone(), entries.iter().map(|(key, it)| (name(key), unpack(it, element))).collect())
        }
        (Packed::Map(entries), Type::Object(types)) => {
            Value::object(entries.iter().map(|(key, it)| (name(key), unpack(it, &types[&name(key)]))).collect())
        }
        _ => panic!("{packed} is not a {ty}"),
    }
}

fn number(packed: &Packed) -> Number {
    match packed {
        Packed::F64(float) => Number::from_f64(*float),
        _ => Number::parse(packed.to_string().trim_matches('"')).unwrap(),
    }
}

fn refinement(mut bytes: &[u8]) -> Refinement {
    let mut known = Refinement::NONE;
    for (key, fact) in rmpv::decode::read_value(&mut bytes).unwrap().as_map().unwrap() {
        let bound = || {
            Some(Bound { limit: number(&fact[0]), inclusive: fact[1].as_bool()? }).filter(|it| !it.limit.is_infinite())
        };
        match key.as_u64().unwrap() {
            1 => known.not_null = fact.as_bool() == Some(false),
            2 => known.prefix = fact.as_str().map(Into::into),
            3 => known.lower = bound(),
            4 => known.upper = bound(),
            5 => known.min_length = fact.as_u64().unwrap() as usize,
            _ => known.max_length = fact.as_u64().map(|most| most as usize),
        }
    }
    known
}

fn marked(value: &Value, mask: &Json) -> Value {
    let mut masks: Box<dyn Iterator<Item = &Json>> = match value.as_map() {
        Some(entries) => Box::new(entries.keys().map(|key| &mask[&**key])),
        None => Box::new((0..).map(|index| &mask[index])),
    };
    value.map_members(|member| marked(member, masks.next().unwrap())).sensitive_if(mask == true)
}
