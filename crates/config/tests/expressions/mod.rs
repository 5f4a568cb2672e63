//! Expressions against what the real Terraform makes of them. See `table.txt` for the format.

mod record;

use std::fmt::Write;

use morphscope_cty::{Bound, Data, Value, hcl_quote};
use morphscope_trace::Diagnostic;

use crate::support::{resource, run};

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/expressions/table.txt");
const FILES: [(&str, &str); 4] = [
    ("prelude.tf", include_str!("prelude.tf")),
    ("files/hello.txt", include_str!("files/hello.txt")),
    ("files/hosts.tftpl", include_str!("files/hosts.tftpl")),
    ("files/value.tftpl", include_str!("files/value.tftpl")),
];

#[derive(Default)]
struct Row {
    /// The lines before the result, as they stand in the table.
    head: String,
    expression: String,
    summary_only: bool,
    recorded: String,
}

fn rows() -> Vec<Row> {
    let (mut rows, mut comments): (Vec<Row>, _) = (Vec::new(), String::new());
    for line in std::fs::read_to_string(TABLE).unwrap().lines() {
        let (mark, rest) = (line.get(..1).unwrap_or_default(), line.get(2..).unwrap_or_default());
        match (mark, rows.last_mut()) {
            (">" | "~", _) => {
                let head = format!("{}{line}\n", std::mem::take(&mut comments));
                rows.push(Row { head, expression: rest.into(), summary_only: mark == "~", ..Row::default() });
            }
            ("|", Some(row)) => {
                writeln!(row.head, "{line}").unwrap();
                write!(row.expression, "\n{rest}").unwrap();
            }
            ("=", Some(row)) => row.recorded = rest.into(),
            _ => writeln!(comments, "{line}").unwrap(),
        }
    }
    rows
}

fn show_error(error: &Diagnostic) -> String {
    // The expressions stand on other lines when they are recorded.
    let detail = regex_lite::Regex::new(r"main\.tf:[\d,-]+").unwrap().replace_all(&error.detail, "main.tf");
    format!("error: {}: {}", error.summary, detail.replace('\n', "\\n"))
}

fn show(value: &Value) -> String {
    format!("{} : {}", show_data(value), value.ty())
}

fn show_data(value: &Value) -> String {
    let joined = |members: Vec<String>| members.join(", ");
    let text = match value.data() {
        // A plan marks a sensitive value, and nothing within it.
        _ if value.is_sensitive() => return format!("sensitive({})", show_data(&value.without_sensitive())),
        Data::Seq(elements) => return format!("[{}]", joined(elements.iter().map(show_data).collect())),
        Data::Map(entries) => {
            joined(entries.iter().map(|(key, it)| format!("{} = {}", hcl_quote(key), show_data(it))).collect())
        }
        Data::Unknown => return format!("unknown({})", joined(refinements(value))),
        _ => return value.to_string(),
    };
    format!("{{{text}}}")
}

fn refinements(unknown: &Value) -> Vec<String> {
    let known = unknown.refinement();
    let bound = |sign: &str, bound: &Bound| format!("{sign}{} {}", if bound.inclusive { "=" } else { "" }, bound.limit);
    let facts = [
        known.not_null.then(|| "not null".to_owned()),
        known.prefix.as_ref().map(|prefix| format!("prefix {}", hcl_quote(prefix))),
        known.lower.as_ref().map(|lower| bound(">", lower)),
        known.upper.as_ref().map(|upper| bound("<", upper)),
        (known.min_length > 0).then(|| format!("length >= {}", known.min_length)),
        known.max_length.map(|most| format!("length <= {most}")),
    ];
    facts.into_iter().flatten().collect()
}

fn ours(expression: &str) -> String {
    let main = resource(&format!("[\n{expression}\n]"));
    let evaluation = run(&[&FILES[..], &[("main.tf", &main)]].concat());

    match (evaluation.problems.first(), evaluation.instances.first().map(|instance| &instance.planned)) {
        (None, Some(planned)) => match planned.errors.first() {
            Some(error) => show_error(&error.diagnostic),
            None => show(&planned.manifest.as_seq().unwrap()[0]),
        },
        (problem, _) => format!("{problem:?}"),
    }
}

#[test]
fn every_expression_gives_what_terraform_gives() {
    let summary = |text: &str| text.split(": ").take(2).collect::<String>();
    let mut misses = String::new();
    for row in rows() {
        let ours = ours(&row.expression);
        if ours != row.recorded
            && !(row.summary_only && ours.starts_with("error") && summary(&ours) == summary(&row.recorded))
        {
            writeln!(misses, "{}\n  real: {}\n  ours: {ours}", row.expression, row.recorded).unwrap();
        }
    }
    assert!(misses.is_empty(), "\n{misses}");
}

#[test]
fn the_table_is_large_and_a_quarter_of_it_has_unknowns() {
    let rows = rows();
    let with_unknowns = rows.iter().filter(|row| row.expression.contains("local.")).count();
    assert!(rows.len() >= 400 && with_unknowns * 4 >= rows.len(), "{with_unknowns} of {}", rows.len());
}
