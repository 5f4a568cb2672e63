mod crds;
mod openapi;
mod trimming;

use morphscope_schema::{SchemaInput, Schemas};
use morphscope_syntax::{Problem, Source, SourceId};

const SOURCE: SourceId = SourceId(3);

fn read(text: &str) -> Result<Schemas, Problem> {
    Ok(Schemas::new([SchemaInput::read(&Source::new(SOURCE, "schema", text))?]))
}
