//! One source file, parsed, and edits to its text.

use std::cmp::Reverse;
use std::ops::Range;

use super::grammar::Grammar;
use super::node::{Node, Tree};
use super::parsing;
use super::tree::nodes;
use crate::base::error::{Result, error};
use crate::base::files::MIB;
use crate::base::text;

const MAX_SOURCE: usize = MIB as usize;
/// Much that reads a tree calls itself for each level.
const MAX_DEPTH: usize = 300;

/// A stretch of source, and what replaces it. It never adds or removes a line.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    range: Range<usize>,
    text: String,
    side: Side,
}

/// Orders the edits that begin at one place, so that what they put around stretches of code nests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    /// It ends a stretch of this length. The shortest ends first.
    Closing(usize),
    /// It begins one. The longest begins first.
    Opening(Reverse<usize>),
    Neither,
}

/// What stands before and after a stretch of the student's code.
pub(crate) struct Around {
    pub before: String,
    pub after: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), side: Side::Neither }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(offset..offset, text)
    }

    /// What goes before the stretch without wrapping a part of it, such as an import of ours, is not within it.
    pub fn is_within(&self, stretch: &Range<usize>) -> bool {
        let is_before = self.range.end == stretch.start && !matches!(self.side, Side::Opening(_));
        let is_after = self.range.start == stretch.end && !matches!(self.side, Side::Closing(_));
        stretch.start <= self.range.start && self.range.end <= stretch.end && !is_before && !is_after
    }

    /// Two edits that belong around `whole`. Of two pairs around one stretch, the earlier is the outer.
    pub fn pair(whole: &Range<usize>, opening: Self, closing: Self) -> [Self; 2] {
        let length = whole.len();
        [
            Self { side: Side::Opening(Reverse(length)), ..opening },
            Self { side: Side::Closing(length), ..closing },
        ]
    }

    pub fn around(whole: &Range<usize>, Around { before, after }: Around) -> [Self; 2] {
        Self::pair(whole, Self::insert(whole.start, before), Self::insert(whole.end, after))
    }
}

/// How a file differs from its text, which is UTF-8 with `\n`.
#[derive(Clone, Copy)]
pub(crate) struct Saved {
    pub has_crlf: bool,
    /// Without a mark at its start.
    pub is_utf8: bool,
}

#[derive(Clone)]
pub(crate) struct Source {
    /// As the student or the assignment named it. It has folders only if another source has the same name.
    pub name: String,
    /// Where it was found.
    pub path: String,
    pub text: String,
    /// The student's own text, if we have added to it.
    original: Option<String>,
    pub saved: Saved,
    pub is_support: bool,
    /// The path of the copy that is built, with `/` between its parts.
    pub copy: String,
    pub grammar: &'static Grammar,
    tree: Tree,
}

impl Source {
    pub fn parse(name: &str, bytes: &[u8], grammar: &'static Grammar, is_support: bool) -> Result<Self> {
        if bytes.len() > MAX_SOURCE {
            return Err(error!("file-too-large", limit = 1).in_file(name));
        }
        let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| !text.starts_with('\u{feff}'));
        let saved = Saved { has_crlf: memchr::memmem::find(bytes, b"\r\n").is_some(), is_utf8 };
        let (Some(tree), false) = (parsing::tree_of(&text, grammar), text.contains('\0')) else {
            return Err(error!("answer-unsupported").in_file(name));
        };
        if tree.depth > MAX_DEPTH {
            return Err(error!("program-too-deep").in_file(name));
        }
        Ok(Self {
            name: text::printable(name),
            path: String::new(),
            copy: String::new(),
            text,
            original: None,
            saved,
            is_support,
            grammar,
            tree,
        })
    }

    pub fn found_at(self, path: &str) -> Self {
        Self { path: path.to_owned(), ..self }
    }

    /// The same file with code of ours in it. The student's lines keep their numbers.
    pub fn with(&self, edits: Vec<Edit>) -> Result<Self> {
        let changed = self.rewritten(&self.edited(0..self.text.len(), edits))?;
        Ok(Self { original: Some(self.own_text().to_owned()), ..changed })
    }

    /// The same file, as if the student had written another text.
    pub fn rewritten(&self, text: &str) -> Result<Self> {
        let changed = Self::parse(&self.name, text.as_bytes(), self.grammar, self.is_support)?;
        Ok(Self { path: self.path.clone(), copy: self.copy.clone(), saved: self.saved, ..changed })
    }

    pub fn lines_of_errors(&self) -> Vec<usize> {
        let errors = nodes(self.root()).filter(|node| node.is_error() || node.is_missing());
        errors.map(|node| node.line() as usize).collect()
    }

    /// As the student wrote it.
    pub fn own_text(&self) -> &str {
        self.original.as_deref().unwrap_or(&self.text)
    }

    /// Whether a line has code of ours.
    pub fn has_added_to(&self, line: usize) -> bool {
        let nth = line.saturating_sub(1);
        self.text.lines().nth(nth) != self.own_text().lines().nth(nth)
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root()
    }

    /// The smallest node that holds a stretch of the text.
    pub fn node_at(&self, stretch: &Range<usize>) -> Node<'_> {
        self.root().around(stretch.clone()).last().unwrap_or(self.root())
    }

    /// The smallest that is more than a fixed word or sign.
    pub fn named_node_at(&self, stretch: &Range<usize>) -> Node<'_> {
        self.root().around(stretch.clone()).filter(Node::is_named).last().unwrap_or(self.root())
    }

    /// The text of a node.
    pub fn of(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    pub fn all(&self, kinds: &'static [&'static str]) -> impl Iterator<Item = Node<'_>> {
        nodes(self.root()).filter(|node| node.is_named() && kinds.contains(&node.kind()))
    }

    /// Its words and signs, without its comments. A string is one.
    pub fn tokens(&self) -> Vec<&str> {
        let (mut tokens, mut done) = (Vec::new(), 0);
        for node in nodes(self.root()) {
            let (is_comment, is_string) =
                (node.kind().ends_with("comment"), self.grammar.strings.contains(&node.kind()));
            if node.start_byte() >= done && (is_comment || is_string || node.is_leaf()) {
                tokens.extend((!is_comment).then(|| self.of(node).trim()));
                done = node.end_byte();
            }
        }
        tokens
    }

    /// The text of a node without its comments and line ends.
    pub fn on_one_line(&self, node: Node) -> String {
        let comments = nodes(node).filter(|inner| inner.kind().ends_with("comment"));
        let edits = comments.map(|comment| Edit::replace(comment.byte_range(), " ")).collect();
        self.edited(node.byte_range(), edits).replace('\n', " ")
    }

    /// Whether these tokens follow one another somewhere.
    pub fn has_tokens(&self, wanted: &[&str]) -> bool {
        let may_have = wanted.iter().all(|token| self.text.contains(token));
        may_have && self.tokens().windows(wanted.len()).any(|tokens| tokens == wanted)
    }

    /// A replacement that is followed by as many line ends as the stretch had.
    pub fn replace_keeping_lines(&self, range: Range<usize>, text: String) -> Edit {
        let line_ends = "\n".repeat(self.text[range.clone()].matches('\n').count());
        Edit::replace(range, text + &line_ends)
    }

    /// A stretch of the text, with the edits that lie in it.
    pub fn edited(&self, stretch: Range<usize>, edits: Vec<Edit>) -> String {
        let mut edits: Vec<(isize, Edit)> = (0..).zip(edits).collect();
        edits.sort_by_key(|(nth, Edit { range, side, .. })| match side {
            Side::Closing(_) => (range.start, *side, 0, -nth),
            Side::Opening(_) => (range.start, *side, 0, *nth),
            Side::Neither => (range.start, *side, range.end, *nth),
        });
        let (mut text, mut done) = (String::new(), stretch.start);
        for (_, edit) in edits.into_iter().filter(|(_, edit)| edit.range.start <= stretch.end) {
            // What it would change has been replaced as a whole.
            if !edit.range.is_empty() && edit.range.end <= done {
                continue;
            }
            text += self.text.get(done..edit.range.start).unwrap_or_default();
            text += &edit.text;
            done = done.max(edit.range.end);
        }
        text + &self.text[done..stretch.end]
    }
}
