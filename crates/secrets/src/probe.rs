//! Which interpolations of a template stand at a secret place. It is rendered with every branch, and with a word that
//! looks like a key for each interpolation. Those words that the finders then take for secrets tell.

use morphscope_config::ast::{Expr, Part};

use crate::secret::Found;

const STEM: &str = "ProbeOfInterpolation";

/// Each such interpolation with what was found there. What is found without one is added to `literal`.
pub fn interpolated<'a>(
    parts: &'a [Part],
    find: &dyn Fn(&str) -> Vec<Found>,
    literal: &mut Vec<Found>,
) -> Vec<(&'a Expr, Found)> {
    let (mut text, mut probed) = (String::new(), Vec::new());
    render(parts, &mut text, &mut probed);
    if probed.is_empty() {
        return Vec::new();
    }
    // On a line of its own, one stands for members of a mapping.
    let is_alone = |line: &str| line.trim().strip_prefix(STEM).is_some_and(|rest| rest.parse::<usize>().is_ok());
    let lines = text
        .lines()
        .map(|line| if is_alone(line) { format!("{line}: {}\n", line.trim()) } else { format!("{line}\n") });
    let mut places = Vec::new();
    for found in find(&lines.collect::<String>()) {
        let numbers = found.value.split(STEM).skip(1).filter_map(|rest| rest.get(..6)?.parse::<usize>().ok());
        places.extend(
            numbers.filter_map(|number| Some((*probed.get(number)?, Found::new("", found.secrecy, &found.name)))),
        );
        literal.extend((!found.value.contains(STEM)).then_some(found));
    }
    places
}

fn render<'a>(parts: &'a [Part], text: &mut String, probed: &mut Vec<&'a Expr>) {
    for part in parts {
        match part {
            Part::Text(run, _) => text.push_str(run),
            Part::Interpolation(expr, _) => {
                text.push_str(&format!("{STEM}{:06}", probed.len()));
                probed.push(expr);
            }
            Part::If(_, then, otherwise) => [then, otherwise].into_iter().for_each(|it| render(it, text, probed)),
            Part::For(_, body) => render(body, text, probed),
        }
    }
}
