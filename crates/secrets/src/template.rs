//! The parts of a template that are secret where its result is.

/// A shorter piece is taken for glue, such as `://`.
const SHORTEST_PIECE: usize = 8;

/// A text's runs outside `${…}` and `%{…}`.
pub fn runs(text: &str) -> Vec<&str> {
    let (mut runs, mut start, mut opening, mut depth) = (Vec::new(), 0, 0, 0_usize);
    for (offset, brace) in text.match_indices(['{', '}']) {
        let before = &text[..offset];
        let opens = before.ends_with(['$', '%']) && !before.ends_with("$$") && !before.ends_with("%%");
        match (brace, depth) {
            ("{", 0) if opens => (opening, depth) = (offset - 1, 1),
            (_, 0) => {}
            ("{", _) => depth += 1,
            (_, 1) => {
                runs.push(&text[start..opening]);
                (start, depth) = (offset + 1, 0);
            }
            _ => depth -= 1,
        }
    }
    runs.push(&text[start..]);
    runs
}

/// Of JSON only the strings go, so that it stays JSON. A text of one run is one piece.
pub fn secret_pieces<'a>(runs: &[&'a str]) -> Vec<&'a str> {
    let letters = |piece: &&str| piece.bytes().filter(u8::is_ascii_alphanumeric).count();
    match runs {
        [only] => vec![only],
        [first, ..] if first.trim_start().starts_with('{') => runs.iter().flat_map(|run| json_values(run)).collect(),
        _ => runs.iter().copied().filter(|run| letters(run) >= SHORTEST_PIECE).collect(),
    }
}

fn json_values(run: &str) -> impl Iterator<Item = &str> {
    let is_punctuation = |piece: &str| piece.trim_start().starts_with([':', ',', '{', '}', ']']);
    let followers = run.split('"').skip(1).chain([""]);
    let pieces = run.split('"').zip(followers);
    pieces
        .filter(move |(piece, next)| !is_punctuation(piece) && !next.trim_start().starts_with(':'))
        .map(|(piece, _)| piece)
}
