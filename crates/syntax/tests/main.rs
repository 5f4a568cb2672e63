mod documents;
mod rewriting;
mod saved_files;

use morphscope_syntax::{Node, Problem, Source, SourceId, read_documents};

fn source(text: &str) -> Source {
    Source::new(SourceId(7), "input", text)
}

fn read(text: &str) -> Node {
    let mut documents = read_documents(&source(text)).unwrap();
    assert_eq!(documents.len(), 1, "{text}");
    documents.remove(0)
}

fn refusal(text: &str) -> Problem {
    read_documents(&source(text)).unwrap_err()
}
