//! The sentences in which Terraform accuses a provider, from 0.12 on and in OpenTofu.
//!
//! A sentence says all that its summary does, so it is looked for alone: reporters often leave the summary out.

use morphscope_trace::Severity;

use super::message::{self, ParsedMessage};
use super::phrase;
use super::plain::{self, Line, Plain};
use super::printed::{MAX_ERRORS, PrintedError};
use morphscope_terraform::Address;
use morphscope_terraform::check::Check;

/// Reads the text that follows an opening.
type Reader = fn(&str) -> Option<PrintedError>;

const OPENINGS: [(&str, Reader); 4] = [
    ("applying changes to", after_apply),
    ("expanding the plan for", final_plan),
    ("Provider \"", invalid_value),
    ("still indicated an unknown value for", still_unknown),
];

/// Where a sentence can be picked up when its start is missing.
const MIDDLES: [(&str, Reader); 5] = [
    ("unexpected new value", |text| fragment(Check::Apply, strip_connective(text))),
    ("invalid new value for", |text| fragment(Check::FinalPlan, text)),
    ("wrong final value type", |text| fragment(Check::Apply, &format!("wrong final value type{text}"))),
    ("block count changed", |text| fragment(Check::FinalPlan, &format!("block count changed{text}"))),
    ("planned set element", |text| fragment(Check::FinalPlan, &format!("planned set element{text}"))),
];

const BLAME: &str = "This is a bug in";

/// Every such error. One whose start is missing counts if Terraform's blame follows it, or if there is no whole one:
/// otherwise it is somebody quoting the error in a title or a comment.
pub(super) fn read(plain: &Plain) -> Vec<PrintedError> {
    let text = plain.text();
    let readers = [&OPENINGS[..], &MIDDLES[..]].concat();
    let (mut errors, mut quotations) = (Vec::new(), Vec::new());
    let (mut offset, mut line) = (0, 1);
    while let Some((start, rest, reader)) = next_opening(&text[offset..], &readers) {
        if errors.len() + quotations.len() >= MAX_ERRORS {
            break;
        }
        line += newlines(&text[offset..offset + start]);
        let is_whole = OPENINGS.iter().any(|(opening, _)| phrase::strip(&text[offset + start..], opening).is_some());
        let until = if is_whole { &OPENINGS[..] } else { &readers[..MIDDLES_THAT_END] };
        let window = &rest[..next_opening(rest, until).map_or(rest.len(), |(end, ..)| end)];
        let (window, is_blamed) = phrase::split(window, BLAME).map_or((window, false), |(before, _)| (before, true));
        let (sentence, ran_to_the_end) = unwrap(window);
        let mut resume = text.len() - rest.len();
        if let Some(mut error) = reader(&sentence) {
            error.line = line;
            if is_blamed && phrase::strip(&rest[window.len()..], "This is a bug in OpenTofu").is_some() {
                error.summary = error.summary.replace("Terraform", "OpenTofu");
            }
            if is_whole || is_blamed && ran_to_the_end {
                errors.push(error)
            } else {
                quotations.push(error)
            }
            resume += window.len();
        } else if !is_whole {
            resume += window.len();
        }
        line += newlines(&text[offset + start..resume]);
        offset = resume;
    }
    let is_repeat = |part: &PrintedError| {
        let same = |whole: &PrintedError| whole.address.is_some() && whole.message == part.message;
        part.address.is_none() && errors.iter().any(same)
    };
    let errors: Vec<PrintedError> = errors.iter().filter(|error| !is_repeat(error)).cloned().collect();
    if errors.is_empty() { quotations } else { errors }
}

/// Errors of which a reporter has kept only `.path: message`, a line each.
pub(super) fn abbreviated(plain: &Plain, check: Check) -> Vec<PrintedError> {
    let read = |line: Line<'_>| {
        let starts = line.text.match_indices('.').map(|(offset, _)| offset).take(8);
        let mut starts =
            starts.filter(|&offset| line.text[..offset].chars().next_back().is_none_or(|it| " `\"".contains(it)));
        Some(PrintedError { line: line.number, ..starts.find_map(|offset| fragment(check, &line.text[offset..]))? })
    };
    plain.lines().filter(|line| line.text.contains(": ")).filter_map(read).take(MAX_ERRORS).collect()
}

/// The first two middles cannot occur inside a message, so they end the one before.
const MIDDLES_THAT_END: usize = OPENINGS.len() + 2;

fn newlines(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'\n').count()
}

/// The offset of the first opening, the text after it, and its reader.
fn next_opening<'a>(text: &'a str, readers: &[(&str, Reader)]) -> Option<(usize, &'a str, Reader)> {
    let mut is_first = [false; 256];
    readers.iter().for_each(|(opening, _)| is_first[usize::from(opening.as_bytes()[0])] = true);
    let bytes = text.as_bytes();
    (0..bytes.len()).filter(|&offset| is_first[usize::from(bytes[offset])]).find_map(|offset| {
        let could_be = |opening: &str| {
            let next = bytes.get(offset + 1).copied().unwrap_or_default();
            opening.as_bytes()[0] == bytes[offset] && (opening.as_bytes()[1] == next || next.is_ascii_whitespace())
        };
        let mut candidates = readers.iter().filter(|(opening, _)| could_be(opening));
        candidates.find_map(|(opening, reader)| Some((offset, phrase::strip(&text[offset..], opening)?, *reader)))
    })
}

/// Joins the lines of a sentence, with a `\n` for a blank one. Also tells whether nothing cut it short.
fn unwrap(window: &str) -> (String, bool) {
    let ends = |line: &Line<'_>| line.is_edge() || line.text.trim_start().starts_with("Error: ");
    let mut lines = plain::lines(window).peekable();
    let mut sentence = String::new();
    let mut in_box = false;
    while let Some(line) = lines.next_if(|line| !ends(line)) {
        in_box |= line.boxed;
        // A terminal breaks a long line anywhere, and the rest has no gutter. Terraform breaks only at a space.
        let is_torn = in_box && lines.peek().is_some_and(|next| !next.boxed && !next.is_blank());
        let text = if in_box && !line.boxed { line.text } else { line.text.trim_start() };
        match (line.is_blank(), is_torn) {
            (true, _) if sentence.is_empty() || sentence.ends_with('\n') => {}
            (true, _) => {
                sentence.truncate(sentence.trim_end().len());
                sentence.push('\n');
            }
            (false, true) => sentence.push_str(text),
            (false, false) => sentence.extend([text.trim_end(), " "]),
        }
    }
    let entities = [("&quot;", "\""), ("&#34;", "\""), ("&#39;", "'")];
    let curly = [("“", "\""), ("”", "\"")];
    // Curly quotes are data, unless they have replaced Terraform's own.
    let is_curled = sentence.contains("provider “") || sentence.contains("Val(“");
    let is_html = !sentence.contains('"');
    let swaps = entities.iter().filter(|_| is_html).chain(curly.iter().filter(|_| is_curled));
    (swaps.fold(sentence, |sentence, (from, to)| sentence.replace(from, to)), lines.peek().is_none())
}

fn after_apply(text: &str) -> Option<PrintedError> {
    let (head, body) = phrase::split(text, "produced an unexpected new value")?;
    let (address, provider) = phrase::split(head, ", provider").or_else(|| phrase::split(head, "provider \""))?;
    let error = error(Check::Apply, strip_connective(body));
    Some(PrintedError { address: Some(address_in(address)?), provider: provider_in(provider), ..error })
}

/// Up to 0.13 the sentence has "for" where it now has a colon.
fn strip_connective(text: &str) -> &str {
    phrase::strip(text, ":").or_else(|| phrase::strip(text, "for")).unwrap_or(text)
}

fn final_plan(text: &str) -> Option<PrintedError> {
    let (address, rest) = phrase::split(text, "to include new values learned so far during apply")?;
    let rest = phrase::strip(rest, ",").unwrap_or(rest);
    let address = Some(address_in(address)?);
    let Some(rest) = phrase::strip(rest, "provider") else {
        let summary = "Terraform produced inconsistent final plan".to_owned();
        return Some(PrintedError { summary, address, ..error(Check::FinalPlan, rest) });
    };
    let changed_action =
        || phrase::split(rest, "changed the planned").map(|(provider, _)| rest.split_at(provider.len()));
    let (provider, body) = phrase::split(rest, "produced an invalid new value for").or_else(changed_action)?;
    Some(PrintedError { address, provider: provider_in(provider), ..error(Check::FinalPlan, body) })
}

fn invalid_value(text: &str) -> Option<PrintedError> {
    let (provider, rest) = text.split_once('"')?;
    let planned = phrase::strip(rest, "planned an invalid value for");
    let produced = || {
        let rest = phrase::strip(rest, "produced an invalid value")?;
        phrase::strip(rest, "after apply for").or_else(|| phrase::strip(rest, "for"))
    };
    let rest = planned.or_else(produced)?;
    let (place, message) = rest.split_at(colons(rest).next()?);
    let (place, in_refresh) = phrase::split(place, "during refresh").map_or((place, false), |(place, _)| (place, true));
    let (address, path) = address_and_path(place)?;
    let error = PrintedError { provider: provider_in(provider), ..error(Check::ValidPlan, &message[1..]) };
    let error = PrintedError { address: Some(address), path: Some(path), ..error };
    if planned.is_some() && !in_refresh {
        return Some(error);
    }
    Some(PrintedError { summary: "Provider produced invalid object".to_owned(), check: None, ..error })
}

fn still_unknown(text: &str) -> Option<PrintedError> {
    let place = phrase::split(text, ". All values").map_or_else(|| message::rest_of_sentence(text), |(place, _)| place);
    let (address, path) = address_and_path(place)?;
    let summary = "Provider returned invalid result object after apply";
    Some(PrintedError {
        address: Some(address),
        path: Some(path),
        check: Some(Check::Apply),
        parsed: ParsedMessage::StillUnknown,
        ..PrintedError::new(Severity::Error, summary, "the provider still indicated an unknown value".to_owned())
    })
}

fn fragment(check: Check, text: &str) -> Option<PrintedError> {
    Some(error(check, text)).filter(|error| error.parsed != ParsedMessage::Other)
}

/// Reads `.path: message`, or a message alone.
fn error(check: Check, text: &str) -> PrintedError {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '`' || c == ':');
    let splits =
        || colons(text).take(8).filter(|_| text.starts_with(['.', '['])).map(|at| (&text[..at], &text[at + 1..]));
    // An attribute's name can hold a colon, so the path ends at the first one that a known message follows.
    let known = splits().chain([("", text)]).find_map(|(path, rest)| Some((path, message::read(rest)?)));
    let (path, (message, parsed)) = known.unwrap_or_else(|| {
        let (path, rest) = splits().next().unwrap_or(("", text));
        (path, (message::rest_of_sentence(rest).to_owned(), ParsedMessage::Other))
    });
    let error = PrintedError::new(Severity::Error, check.summary(), message);
    PrintedError { path: Some(phrase::unspaced(path)), check: Some(check), parsed, ..error }
}

/// The offsets of the colons outside strings.
fn colons(text: &str) -> impl Iterator<Item = usize> {
    let mut in_string = false;
    text.char_indices().filter_map(move |(offset, character)| {
        in_string ^= character == '"';
        (character == ':' && !in_string).then_some(offset)
    })
}

/// An address, without a remark in brackets after it. It need not be valid: reporters censor parts of it.
fn address_in(text: &str) -> Option<String> {
    let text = text.trim_end();
    let text = text.rfind(" (").filter(|_| text.ends_with(')')).map_or(text, |remark| &text[..remark]);
    Some(phrase::unspaced(text)).filter(|address| (1..2000).contains(&address.len()))
}

fn address_and_path(text: &str) -> Option<(String, String)> {
    let place = address_in(text)?;
    let path = Address::parse_prefix(&place).map_or("", |(_, path)| path);
    Some((place[..place.len() - path.len()].to_owned(), path.to_owned()))
}

/// The source address in `"provider[\"registry.terraform.io/hashicorp/aws\"].west"`, or in a plainer form.
fn provider_in(text: &str) -> Option<String> {
    let bare: String = text.chars().filter(|c| !c.is_whitespace() && !"\"\\`'".contains(*c)).collect();
    let source = bare.split_once("provider[").map_or(bare.as_str(), |(_, inside)| inside);
    source.split([']', '[', '(']).next().filter(|source| (1..500).contains(&source.len())).map(str::to_owned)
}
