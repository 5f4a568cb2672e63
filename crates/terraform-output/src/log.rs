//! What a `TF_LOG` trace holds of the Kubernetes provider's work.
//!
//! At `TRACE` the provider logs its HTTP traffic: older releases as a block of lines under `---[ REQUEST ]---`, newer
//! ones as fields such as `tf_http_req_body`. From `DEBUG` on it logs the type that it derived from the schema, and
//! the manifest after morphing.

use std::iter::Peekable;

use morphscope_cty::{Type, Value};

use super::phrase::find_exact;
use super::plain::{Line, Plain};
use crate::dump::Dump;
use morphscope_cty::quoted::unquote;

#[derive(Clone, Debug, Default)]
pub struct Log<'a> {
    /// In the order of the log. Resources are applied side by side, so a response need not follow its request.
    pub messages: Vec<Message>,
    pub types: Vec<LoggedType<'a>>,
}

/// An HTTP request or response that has a body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The method and the URI. `None` for a response.
    pub request: Option<(String, String)>,
    /// What ties a response to its request, where the log has it.
    pub transaction: Option<String>,
    pub body: String,
    pub line: usize,
}

/// One planning of one manifest. Its dumps run to megabytes, so they are parsed only when asked for.
#[derive(Clone, Copy, Debug)]
pub struct LoggedType<'a> {
    ty: &'a str,
    manifest: Option<&'a str>,
    pub line: usize,
}

impl LoggedType<'_> {
    pub fn ty(&self) -> Option<Type> {
        dump(self.ty).map(|dump| dump.ty().clone())
    }

    /// The morphed manifest. There is none if morphing failed.
    pub fn manifest(&self) -> Option<Value> {
        dump(self.manifest?)?.value().cloned()
    }

    /// Whether the manifest has this string as the value of an attribute, at any depth. It needs no parsing.
    pub fn mentions(&self, attribute: &str, value: &str) -> Option<bool> {
        Some(self.manifest?.contains(&format!(r#"\"{attribute}\":tftypes.String<\"{value}\">"#)))
    }
}

fn dump(quoted: &str) -> Option<Dump> {
    Dump::read(&unquote(quoted)?.0).filter(|dump| dump.complete)
}

impl<'a> Log<'a> {
    pub fn read(plain: &'a Plain) -> Log<'a> {
        let mut log = Log::default();
        let mut lines = plain.lines().peekable();
        while let Some(line) = lines.next() {
            let head = &line.text[..line.text.floor_char_boundary(300)];
            let after = |mark: &str| find_exact(head, mark).map(|offset| &line.text[offset + mark.len()..]);
            if let Some(ty) = after("]: OAPI type=") {
                log.types.push(LoggedType { ty, manifest: None, line: line.number });
            } else if let Some(manifest) = after("]: morphed manifest=") {
                log.add_manifest(manifest);
            } else if head.contains("---[ REQUEST ]---") || head.contains("---[ RESPONSE ]---") {
                log.messages.extend(block(&mut lines, line));
            } else if head.contains("Sending HTTP Request:") || head.contains("Received HTTP Response:") {
                log.messages.extend(fields(&mut lines, line));
            }
        }
        log
    }

    /// Manifests are planned side by side. Each goes to the nearest waiting type that its own type starts like.
    fn add_manifest(&mut self, manifest: &'a str) {
        const PARALLELISM: usize = 32;
        let shared =
            |logged: &LoggedType<'_>| logged.ty.bytes().zip(manifest.bytes()).take_while(|(a, b)| a == b).count();
        let recent = self.types.len().saturating_sub(PARALLELISM);
        let waiting = self.types[recent..].iter_mut().filter(|logged| logged.manifest.is_none());
        if let Some(logged) = waiting.max_by_key(|logged| shared(logged)) {
            logged.manifest = Some(manifest);
        }
    }
}

/// The part of a line that the plugin wrote.
fn written(line: &str) -> &str {
    let is_logged =
        line.starts_with('[') && line.split(' ').nth(1).is_some_and(|name| name.contains("terraform-provider-"));
    if is_logged { line.split_once(": ").map_or("", |(_, written)| written) } else { line }
}

fn block<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>, start: Line<'_>) -> Option<Message> {
    let mut request = None;
    let mut body = String::new();
    let mut in_headers = true;
    while let Some(line) = lines.next_if(|line| !written(line.text).starts_with("---")) {
        let text = written(line.text);
        if in_headers {
            let mut words = text.split(' ');
            if request.is_none() && start.text.contains("REQUEST") {
                request = words.next().zip(words.next()).map(|(method, uri)| (method.to_owned(), uri.to_owned()));
            }
            in_headers = !text.trim().is_empty();
        } else if text.starts_with([' ', '{', '}']) {
            // Other lines are the sizes of chunks, or what Terraform logged meanwhile.
            body.extend([text, "\n"]);
        }
    }
    (!body.is_empty()).then_some(Message { request, transaction: None, body, line: start.number })
}

fn fields<'a>(lines: &mut Peekable<impl Iterator<Item = Line<'a>>>, start: Line<'_>) -> Option<Message> {
    // A value of several lines follows its name, each line behind a bar.
    let (mut entry, mut body) = (start.text.to_owned(), String::new());
    while let Some(line) = lines.next_if(|line| line.boxed || line.text.starts_with("  ")) {
        if line.boxed { body.extend([line.text, "\n"]) } else { entry.push_str(line.text) }
    }
    let field = |name: &str| {
        let value = entry.split_once(&format!(" tf_http_{name}="))?.1;
        let bare = || value.split(' ').next().unwrap_or_default().to_owned();
        Some(unquote(value).map_or_else(bare, |(text, _)| text))
    };
    if body.is_empty() {
        body = field("req_body").or_else(|| field("res_body"))?;
    }
    let request = field("req_method").zip(field("req_uri"));
    (!body.is_empty()).then(|| Message { request, transaction: field("trans_id"), body, line: start.number })
}
