//! Text for a terminal. Everything passes through here, is made harmless, and only then gets its style.

use std::borrow::Cow;
use std::fmt::Write;
use std::io::IsTerminal;
use std::rc::Rc;

use anstyle::{AnsiColor, Style};

use crate::load::Loaded;
use crate::output::harmless;
use morphscope::Mask;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const CODE: Style = AnsiColor::Cyan.on_default();

const USUAL_COLUMNS: usize = 80;
const LEAST_COLUMNS: usize = 40;
const SHORT_LIST: usize = 10;

pub struct Page {
    text: String,
    /// Lines are not wrapped for a pipe, so that they can be searched.
    columns: Option<usize>,
    margin: usize,
    /// Nothing is cut short.
    full: bool,
    mask: Option<Rc<Mask>>,
}

impl Page {
    pub fn new(full: bool) -> Page {
        let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse::<usize>().ok());
        let columns = std::io::stdout().is_terminal().then(|| stated.unwrap_or(USUAL_COLUMNS));
        Page {
            text: String::new(),
            columns: columns.map(|columns| columns.max(LEAST_COLUMNS)),
            margin: 0,
            full,
            mask: None,
        }
    }

    /// For text that may quote the inputs, whose secrets it hides unless the user has asked to see them.
    pub fn about(loaded: &Loaded, full: bool) -> Page {
        Page { mask: loaded.mask.clone(), ..Page::new(full) }
    }

    fn masked<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.mask.as_ref().map_or(text.into(), |mask| mask.text(text).into())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_full(&self) -> bool {
        self.full
    }

    pub fn indented(&mut self, draw: impl FnOnce(&mut Page)) {
        self.margin += 2;
        draw(self);
        self.margin -= 2;
    }

    /// One blank line, unless the page is empty or ends with one.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// One line, never wrapped.
    pub fn line(&mut self, pieces: &[(Style, &str)]) {
        self.text.extend(std::iter::repeat_n(' ', self.margin));
        for (style, piece) in pieces {
            let shown = harmless(&self.masked(piece)).replace('\n', "\\n");
            _ = write!(self.text, "{style}{shown}{style:#}");
        }
        self.text.push('\n');
    }

    pub fn say(&mut self, text: &str) {
        self.item((PLAIN, ""), PLAIN, text);
    }

    /// Wrapped text that hangs from a label.
    pub fn item(&mut self, label: (Style, &str), style: Style, text: &str) {
        let hanging = " ".repeat(label.1.chars().count());
        for (index, line) in self.wrap(&self.masked(text), hanging.len()).into_iter().enumerate() {
            self.line(&[if index == 0 { label } else { (PLAIN, &hanging) }, (style, line)]);
        }
    }

    /// Wrapped text beside a bar, as Terraform sets a diagnostic.
    pub fn quote(&mut self, bar: Style, style: Style, text: &str) {
        for line in self.wrap(&self.masked(text), 2) {
            self.line(&[(bar, if line.is_empty() { "│" } else { "│ " }), (style, line)]);
        }
    }

    /// A heading and the start of a list, if there is anything in it.
    pub fn list<T>(&mut self, heading: &str, items: &[T], mut draw: impl FnMut(&mut Page, &T)) {
        if items.is_empty() {
            return;
        }
        let shown = if self.full || items.len() <= SHORT_LIST + 1 { items.len() } else { SHORT_LIST };
        self.gap();
        self.item((PLAIN, ""), STRONG, heading);
        self.indented(|page| {
            items[..shown].iter().for_each(|item| draw(page, item));
            if shown < items.len() {
                page.line(&[(FAINT, &format!("… and {} more; --full shows them", items.len() - shown))]);
            }
        });
    }

    /// Both ends of a text of more than `most` characters.
    pub fn shorten(&self, text: &str, most: usize) -> String {
        let text = self.masked(text);
        let length = text.chars().count();
        if self.full || length <= most {
            return text.into_owned();
        }
        let (head, tail) = (most / 2, most / 4);
        let [start, end] = [(0, head), (length - tail, tail)]
            .map(|(skipped, taken)| text.chars().skip(skipped).take(taken).collect::<String>());
        format!("{start} […{} characters; --full shows them…] {end}", length - head - tail)
    }

    /// Breaks at spaces only, so that a path or an address stays whole.
    fn wrap<'a>(&self, text: &'a str, taken: usize) -> Vec<&'a str> {
        let width = self.columns.map_or(usize::MAX, |columns| columns.saturating_sub(self.margin + taken).max(20));
        let mut lines = Vec::new();
        for mut rest in text.split('\n').map(|line| line.trim_end_matches('\r')) {
            while let Some((limit, _)) = rest.char_indices().nth(width) {
                let within = rest[..rest.ceil_char_boundary(limit + 1)].rfind(' ').filter(|&space| space > 0);
                let Some(space) = within.or_else(|| Some(limit + rest[limit..].find(' ')?)) else { break };
                lines.push(&rest[..space]);
                rest = &rest[space + 1..];
            }
            lines.push(rest);
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_long_words_whole() {
        let page = Page { columns: Some(20), ..Page::new(false) };
        let text = "one two three fourth spec.template.spec.containers[0] é\n\nlast";
        assert_eq!(page.wrap(text, 0), ["one two three fourth", "spec.template.spec.containers[0]", "é", "", "last"]);
    }
}
