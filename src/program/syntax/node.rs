//! A syntax tree as one list of nodes in source order, copied from tree-sitter's.
//!
//! Tree-sitter finds a node's parent by a search from the root, and its kind and children by decoding them each time.
//! The search for a fix asks for those so often that it took a third of the time of grading.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use tree_sitter::Language;

const ERROR: &str = "ERROR";

/// What a language calls its kinds of node and its fields, by their numbers.
pub(crate) struct Names {
    kinds: Vec<String>,
    fields: Vec<String>,
}

impl Names {
    pub(super) fn of(language: &Language) -> Self {
        let owned = |name: Option<&str>| name.unwrap_or_default().to_owned();
        let kinds = (0..language.node_kind_count() as u16).map(|id| owned(language.node_kind_for_id(id)));
        let fields = (0..=language.field_count() as u16).map(|id| owned(language.field_name_for_id(id)));
        Self { kinds: kinds.collect(), fields: fields.collect() }
    }
}

struct Entry {
    kind: &'static str,
    /// What it is to its parent.
    field: Option<&'static str>,
    bytes: Range<usize>,
    first_line: u32,
    last_line: u32,
    parent: Option<usize>,
    previous_sibling: Option<usize>,
    /// How many entries it and all below it take.
    size: usize,
    is_named: bool,
    is_extra: bool,
    is_missing: bool,
    has_error: bool,
}

/// Its clones share their nodes.
#[derive(Clone)]
pub(super) struct Tree {
    entries: Arc<Vec<Entry>>,
    /// How many ancestors its deepest node has.
    pub depth: usize,
}

impl Tree {
    pub fn copied(parsed: &tree_sitter::Tree, names: &'static Names) -> Self {
        let mut entries: Vec<Entry> = Vec::with_capacity(parsed.root_node().descendant_count());
        let (mut cursor, mut open, mut previous_sibling, mut depth) = (parsed.walk(), Vec::new(), None, 0);
        loop {
            let node = cursor.node();
            entries.push(Entry {
                kind: names.kinds.get(usize::from(node.kind_id())).map_or(ERROR, String::as_str),
                field: cursor.field_id().map(|id| names.fields[usize::from(id.get())].as_str()),
                bytes: node.byte_range(),
                first_line: node.start_position().row as u32 + 1,
                last_line: node.end_position().row as u32 + 1,
                parent: open.last().copied(),
                previous_sibling: previous_sibling.take(),
                size: node.descendant_count(),
                is_named: node.is_named(),
                is_extra: node.is_extra(),
                is_missing: node.is_missing(),
                has_error: node.has_error(),
            });
            depth = depth.max(open.len());
            if cursor.goto_first_child() {
                open.push(entries.len() - 1);
                continue;
            }
            previous_sibling = Some(entries.len() - 1);
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Self { entries: Arc::new(entries), depth };
                }
                previous_sibling = open.pop();
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { entries: &self.entries, index: 0 }
    }
}

/// Its methods do what those of the same names do in tree-sitter.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    entries: &'a [Entry],
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Node<'_> {}

impl<'a> Node<'a> {
    fn entry(&self) -> &'a Entry {
        &self.entries[self.index]
    }

    fn at(&self, index: usize) -> Self {
        Self { index, ..*self }
    }

    /// The index of the first entry after all that are below it.
    fn end(&self) -> usize {
        self.index + self.entry().size
    }

    /// No other node has it, in any tree that exists at the same time.
    pub fn id(&self) -> usize {
        std::ptr::from_ref(self.entry()).addr()
    }

    pub fn kind(&self) -> &'static str {
        self.entry().kind
    }

    /// Whether it is more than a fixed word or sign.
    pub fn is_named(&self) -> bool {
        self.entry().is_named
    }

    /// Whether it may stand anywhere, as a comment may.
    pub fn is_extra(&self) -> bool {
        self.entry().is_extra
    }

    pub fn is_error(&self) -> bool {
        self.kind() == ERROR
    }

    /// Whether the parser has put it in to get past an error.
    pub fn is_missing(&self) -> bool {
        self.entry().is_missing
    }

    pub fn has_error(&self) -> bool {
        self.entry().has_error
    }

    pub fn is_leaf(&self) -> bool {
        self.entry().size == 1
    }

    pub fn byte_range(&self) -> Range<usize> {
        self.entry().bytes.clone()
    }

    pub fn start_byte(&self) -> usize {
        self.entry().bytes.start
    }

    pub fn end_byte(&self) -> usize {
        self.entry().bytes.end
    }

    /// Lines count from 1.
    pub fn line(&self) -> u32 {
        self.entry().first_line
    }

    pub fn last_line(&self) -> u32 {
        self.entry().last_line
    }

    pub fn parent(&self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index))
    }

    pub fn next_sibling(&self) -> Option<Self> {
        (self.end() < self.parent()?.end()).then(|| self.at(self.end()))
    }

    pub fn prev_sibling(&self) -> Option<Self> {
        self.entry().previous_sibling.map(|index| self.at(index))
    }

    pub fn next_named_sibling(&self) -> Option<Self> {
        successors(self.next_sibling(), Self::next_sibling).find(Self::is_named)
    }

    pub fn prev_named_sibling(&self) -> Option<Self> {
        successors(self.prev_sibling(), Self::prev_sibling).find(Self::is_named)
    }

    /// With the fixed words and signs, and the comments.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        successors((!self.is_leaf()).then(|| self.at(self.index + 1)), Self::next_sibling)
    }

    pub fn named_children(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.children().filter(Self::is_named)
    }

    pub fn child(&self, nth: usize) -> Option<Self> {
        self.children().nth(nth)
    }

    pub fn named_child(&self, nth: usize) -> Option<Self> {
        self.named_children().nth(nth)
    }

    pub fn children_by_field_name<'b>(&self, field: &'b str) -> impl Iterator<Item = Self> + use<'a, 'b> {
        self.children().filter(move |child| child.entry().field == Some(field))
    }

    pub fn child_by_field_name(&self, field: &str) -> Option<Self> {
        self.children_by_field_name(field).next()
    }

    /// Itself and all below it in source order, but for the nodes that are left out and all below those.
    pub(super) fn walk(self, is_left_out: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let mut next = self.index;
        std::iter::from_fn(move || {
            while next < self.end() {
                let node = self.at(next);
                if !is_left_out(node) {
                    next += 1;
                    return Some(node);
                }
                next = node.end();
            }
            None
        })
    }

    /// Itself, and then ever smaller nodes that hold a stretch of the text.
    pub(super) fn around(self, stretch: Range<usize>) -> impl Iterator<Item = Self> {
        let holds = move |node: &Self| {
            let own = node.byte_range();
            own.start <= stretch.start
                && stretch.end <= own.end
                && (own.is_empty() || stretch.start < own.end)
        };
        successors(Some(self), move |outer| outer.children().find(&holds))
    }
}

#[cfg(all(test, feature = "programs"))]
mod tests {
    use super::{Names, Node, Tree};

    fn assert_alike(own: Node, theirs: tree_sitter::Node, fields: &[String], place: &str) {
        let told = |node: Option<Node>| node.map(|node| (node.kind().to_owned(), node.byte_range()));
        let of_theirs =
            |node: Option<tree_sitter::Node>| node.map(|node| (node.kind().to_owned(), node.byte_range()));
        assert_eq!(told(Some(own)), of_theirs(Some(theirs)), "{place}");
        assert_eq!(own.is_error(), theirs.is_error(), "{place}");
        assert_eq!(own.children().count(), theirs.child_count() as usize, "{place}");
        for field in fields.iter().filter(|_| !own.is_leaf()) {
            let (child, expected) = (own.child_by_field_name(field), theirs.child_by_field_name(field));
            assert_eq!(told(child), of_theirs(expected), "{field} in {place}");
        }
        for (child, expected) in own.children().zip(theirs.children(&mut theirs.walk())) {
            assert!(child.parent() == Some(own), "{place}");
            assert!(child.next_sibling().is_none_or(|next| next.prev_sibling() == Some(child)), "{place}");
            assert_alike(child, expected, fields, place);
        }
    }

    #[test]
    fn the_copy_is_tree_sitters_tree_for_every_sample_program() {
        for (extension, language) in [
            ("c", tree_sitter_c::LANGUAGE),
            ("cpp", tree_sitter_cpp::LANGUAGE),
            ("cs", tree_sitter_c_sharp::LANGUAGE),
            ("java", tree_sitter_java::LANGUAGE),
            ("js", tree_sitter_javascript::LANGUAGE),
            ("py", tree_sitter_python::LANGUAGE),
        ] {
            let (names, mut parser) =
                (&*Box::leak(Box::new(Names::of(&language.into()))), tree_sitter::Parser::new());
            parser.set_language(&language.into()).unwrap();
            let samples = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs"));
            let mut paths = Vec::from_iter(samples.into_iter().flatten().map(walkdir::DirEntry::into_path));
            paths.retain(|path| path.extension().is_some_and(|own| own == extension));
            assert!(!paths.is_empty());
            for path in paths {
                let parsed = parser.parse(std::fs::read(&path).unwrap(), None).unwrap();
                let tree = Tree::copied(&parsed, names);
                assert_alike(tree.root(), parsed.root_node(), &names.fields[1..], &path.to_string_lossy());
            }
        }
    }
}
