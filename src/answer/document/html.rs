//! The text of an HTML page, such as Canvas and Moodle save for an online text box.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::page::{MAX_REPEAT, Marker, Page};
use super::purpose::Purpose;

/// Elements that are nested deeper give their text to the one at this depth, as in a browser.
const MAX_DEPTH: usize = 256;
/// The editors' indent button gives 40 pixels, which is to be four spaces.
const PIXELS_PER_SPACE: usize = 10;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Inline,
    /// Has no content and no end tag.
    Empty,
    Break,
    Block,
    Paragraph,
    Heading,
    Preformatted,
    Title,
    List,
    Item,
    Table,
    Row,
    Cell,
}

impl Kind {
    fn of(name: &[u8]) -> Self {
        match name {
            b"area" | b"base" | b"col" | b"embed" | b"hr" | b"img" | b"input" | b"link" | b"meta"
            | b"source" | b"track" | b"wbr" => Self::Empty,
            b"br" => Self::Break,
            b"article" | b"blockquote" | b"body" | b"caption" | b"dd" | b"details" | b"div" | b"dt"
            | b"figure" | b"footer" | b"header" | b"section" | b"summary" => Self::Block,
            b"p" => Self::Paragraph,
            [b'h', b'1'..=b'6'] => Self::Heading,
            b"pre" | b"textarea" => Self::Preformatted,
            b"title" => Self::Title,
            b"ol" | b"ul" => Self::List,
            b"li" => Self::Item,
            b"table" => Self::Table,
            b"tr" => Self::Row,
            b"td" | b"th" => Self::Cell,
            _ => Self::Inline,
        }
    }
}

/// What a line end in the source is.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Newline {
    /// Outside any paragraph it ends a line of text, since plain text is also saved as HTML.
    #[default]
    AfterText,
    Space,
    Kept,
}

/// What an element hands down to those inside it.
#[derive(Clone, Copy, Default)]
struct Look {
    is_erased: bool,
    newline: Newline,
    indent: usize,
}

struct Element {
    name: Vec<u8>,
    kind: Kind,
    look: Look,
    /// The marker of a list's next item.
    next_marker: Option<Marker>,
    columns: usize,
    /// For each column of a table, how many more rows its latest cell spans.
    rows_left: Vec<u32>,
}

fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).to_lowercase())
}

fn number(tag: &StartTag<()>, name: &str) -> Option<u32> {
    attribute(tag, name)?.trim().parse().ok()
}

impl Look {
    fn inside(mut self, tag: &StartTag<()>, kind: Kind) -> Self {
        self.is_erased |=
            matches!(&tag.name[..], b"s" | b"strike" | b"del" | b"script" | b"style" | b"template")
                || attribute(tag, "hidden").is_some();
        match kind {
            Kind::Preformatted => self.newline = Newline::Kept,
            Kind::Paragraph | Kind::Heading | Kind::Item | Kind::Cell if self.newline != Newline::Kept => {
                self.newline = Newline::Space;
            }
            _ => {}
        }
        let style = attribute(tag, "style").unwrap_or_default();
        for (property, value) in style.split(';').filter_map(|rule| rule.split_once(':')) {
            let value = value.trim().trim_end_matches("!important").trim();
            match (property.trim(), value) {
                ("display", "none") | ("visibility", "hidden") => self.is_erased = true,
                ("text-decoration" | "text-decoration-line", _) => {
                    self.is_erased |= value.contains("line-through")
                }
                ("white-space", "pre" | "pre-wrap" | "pre-line" | "break-spaces") => {
                    self.newline = Newline::Kept
                }
                ("padding-left" | "margin-left", _) if kind != Kind::Inline => {
                    let pixels: u16 = value.trim_end_matches("px").parse().unwrap_or(0);
                    self.indent += usize::from(pixels) / PIXELS_PER_SPACE;
                }
                _ => {}
            }
        }
        self
    }
}

struct Reader {
    page: Page,
    purpose: Purpose,
    open: Vec<Element>,
    title: String,
    /// The kind of the tag just before, if there has been no text since.
    last_tag: Option<Kind>,
}

pub(super) fn text(html: &str, purpose: Purpose) -> String {
    let mut reader =
        Reader { page: Page::new(purpose), purpose, open: Vec::new(), title: String::new(), last_tag: None };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&tag.name),
            Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.close_from(0);
    reader.page.finish()
}

impl Reader {
    fn look(&self) -> Look {
        self.open.last().map(|element| element.look).unwrap_or_default()
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let kind = Kind::of(&tag.name);
        self.last_tag = Some(kind);
        match kind {
            Kind::Break => return self.page.end_line(),
            Kind::Empty => return,
            _ => self.close_implied(kind),
        }
        if self.open.len() == MAX_DEPTH {
            return;
        }
        let look = self.look().inside(tag, kind);
        if kind != Kind::Inline {
            self.page.end_block();
            self.page.set_indent(look.indent);
        }
        let columns = number(tag, "colspan").unwrap_or(1) as usize;
        let mut next_marker = None;
        match kind {
            Kind::Row => self.page.start_row(),
            Kind::Cell => self.start_cell(columns, number(tag, "rowspan").unwrap_or(1)),
            Kind::Item => self.mark_item(number(tag, "value")),
            Kind::List if &tag.name[..] == b"ol" => {
                next_marker = Some(Marker::Number(number(tag, "start").unwrap_or(1)));
            }
            Kind::List => next_marker = Some(Marker::Bullet),
            _ => {}
        }
        self.open.push(Element {
            name: tag.name.to_vec(),
            kind,
            look,
            next_marker,
            columns,
            rows_left: Vec::new(),
        });
    }

    fn rows_left(open: &mut [Element]) -> Option<&mut Vec<u32>> {
        open.iter_mut().rfind(|element| element.kind == Kind::Table).map(|table| &mut table.rows_left)
    }

    /// A row has no tags for the columns that cells above it span.
    fn pass_spanned_cells(&mut self) {
        let Some(rows_left) = Self::rows_left(&mut self.open) else { return };
        for left in rows_left.iter_mut().skip(self.page.column()).take_while(|left| **left > 0) {
            *left -= 1;
            self.page.continue_cell();
            self.page.end_cell(1);
        }
    }

    fn start_cell(&mut self, columns: usize, rows: u32) {
        self.pass_spanned_cells();
        let first = self.page.column().min(MAX_REPEAT);
        let end = first.saturating_add(columns).min(MAX_REPEAT);
        if let Some(rows_left) = Self::rows_left(&mut self.open) {
            rows_left.resize(rows_left.len().max(end), 0);
            rows_left[first..end].fill(rows.saturating_sub(1));
        }
    }

    /// Paragraphs, items, rows and cells need no end tag before the next.
    fn close_implied(&mut self, kind: Kind) {
        let container = match kind {
            Kind::Paragraph => Kind::Cell,
            Kind::Item => Kind::List,
            Kind::Row | Kind::Cell => Kind::Table,
            _ => return,
        };
        let nearest = self.open.iter().rposition(|element| [kind, container].contains(&element.kind));
        if let Some(depth) = nearest.filter(|&depth| self.open[depth].kind == kind) {
            self.close_from(depth);
        }
    }

    fn mark_item(&mut self, own_number: Option<u32>) {
        let mut lists = self.open.iter_mut().filter(|element| element.kind == Kind::List);
        let (Some(list), None) = (lists.next(), lists.next()) else { return };
        let marker = own_number.map(Marker::Number).or(list.next_marker);
        if let Some(Marker::Number(number)) = marker {
            list.next_marker = Some(Marker::Number(number.saturating_add(1)));
        }
        self.page.set_marker(marker);
    }

    fn end(&mut self, name: &[u8]) {
        self.last_tag = None;
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.close_from(depth);
        }
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            match element.kind {
                Kind::Inline => continue,
                Kind::Cell => self.page.end_cell(element.columns),
                Kind::Row => {
                    self.pass_spanned_cells();
                    self.page.end_row();
                }
                Kind::Item => self.page.set_marker(None),
                Kind::Heading => self.drop_page_heading(),
                _ => {}
            }
            self.page.end_block();
            self.page.set_indent(self.look().indent);
        }
    }

    /// Canvas opens the page with its title, "Assignment: Student", which the student did not write.
    fn drop_page_heading(&mut self) {
        let title = std::mem::take(&mut self.title);
        if !title.is_empty() && self.page.text().split_whitespace().eq(title.split_whitespace()) {
            self.page = Page::new(self.purpose);
        }
    }

    fn text(&mut self, text: &str) {
        let (look, last_tag) = (self.look(), self.last_tag.take());
        if self.open.last().is_some_and(|element| element.kind == Kind::Title) {
            return self.title.push_str(text);
        }
        if look.is_erased {
            return;
        }
        // A line end just after <pre> or <br> only lays out the source. What follows it is indentation.
        let is_at_line_start = matches!(last_tag, Some(Kind::Preformatted | Kind::Break));
        let mut lines = text.strip_prefix('\n').filter(|_| is_at_line_start).unwrap_or(text).split('\n');
        self.page.write(lines.next().unwrap_or_default());
        for line in lines {
            match look.newline {
                Newline::Space if self.page.has_line() => {
                    self.page.write(" ");
                    self.page.write(line.trim_ascii_start());
                }
                Newline::Space | Newline::AfterText if !self.page.has_line() => {
                    self.page.end_block();
                    self.page.write(if look.newline == Newline::Space {
                        line.trim_ascii_start()
                    } else {
                        line
                    });
                }
                _ => {
                    self.page.end_line();
                    self.page.write(line);
                }
            }
        }
    }
}
