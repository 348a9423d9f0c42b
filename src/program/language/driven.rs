//! Fits an assignment's driver to a student's class in Java or C#, whatever its name and its modifiers.

use crate::program::project::Project;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{ancestors, nodes};

/// The class that support files are to use, and its source: the one with the name that they expect, or else the
/// one that holds the student's recursion.
pub(super) fn driven_class(project: &Project) -> Option<(&Source, Node<'_>)> {
    let with_expected_name = project.sources.iter().find_map(|source| {
        let is_it = |class: &Node| {
            class
                .child_by_field_name("name")
                .is_some_and(|name| source.of(name).eq_ignore_ascii_case(&project.name_for_support))
        };
        Some((source, source.all(&["class_declaration"]).find(is_it)?))
    });
    with_expected_name.or_else(|| {
        let function = project.functions.first()?;
        let source = &project.sources[function.source];
        let node = source.all(source.grammar.functions).find(|node| node.id() == function.node)?;
        Some((source, ancestors(node).filter(|outer| outer.kind() == "class_declaration").last()?))
    })
}

/// A place where a support file names the student's class.
struct Mention<'a> {
    class: Node<'a>,
    /// The student's method, if one is named after the class.
    method: Option<Method<'a>>,
}

struct Method<'a> {
    source: &'a Source,
    declaration: Node<'a>,
}

impl<'a> Method<'a> {
    fn called(project: &'a Project, name: &str) -> Option<Self> {
        let (source, class) = driven_class(project)?;
        let is_it = |node: &Node| {
            node.kind() == "method_declaration"
                && node.child_by_field_name("name").is_some_and(|own| source.of(own) == name)
        };
        Some(Self { source, declaration: nodes(class).find(is_it)? })
    }

    fn modifier(&self, words: &[&str]) -> Option<Node<'a>> {
        let name = self.declaration.child_by_field_name("name")?;
        let mut head = nodes(self.declaration).take_while(|node| node.start_byte() < name.start_byte());
        head.find(|&node| words.contains(&self.source.of(node)))
    }

    /// In C#, a method with no word for its access is private too.
    fn made_public(&self) -> Option<Edit> {
        match self.modifier(&["public", "internal", "protected", "private"]) {
            Some(access) => Some(Edit::replace(access.byte_range(), "public")),
            None => {
                Some(Edit::insert(self.declaration.child_by_field_name("returns")?.start_byte(), "public "))
            }
        }
    }
}

fn mentions<'a>(project: &'a Project, support: &'a Source) -> impl Iterator<Item = Mention<'a>> {
    let is_expected = |name: &Node| {
        let text = support.of(*name);
        text.eq_ignore_ascii_case(&project.name_for_support) && text.starts_with(char::is_uppercase)
    };
    let mention = |class: Node<'a>| {
        let member = class.next_sibling().filter(|dot| dot.kind() == ".").and_then(|dot| dot.next_sibling());
        Mention { class, method: member.and_then(|member| Method::called(project, support.of(member))) }
    };
    support.all(&["identifier", "type_identifier"]).filter(is_expected).map(mention)
}

/// Makes a support file use `class` where it names the student's class, and an object where a method needs one.
pub(super) fn referring_to(class: &str, project: &Project, support: &Source) -> Vec<Edit> {
    let edit = |mention: Mention| {
        let needs_object = mention.method.is_some_and(|method| method.modifier(&["static"]).is_none());
        let text = if needs_object { format!("new {class}()") } else { class.to_owned() };
        Edit::replace(mention.class.byte_range(), text)
    };
    mentions(project, support).map(edit).collect()
}

/// Lets the support files call the methods that they name in one of the student's files.
pub(super) fn opened_to_support(project: &Project, own: &Source) -> Vec<Edit> {
    let support = project.sources.iter().filter(|source| source.is_support);
    let mut methods: Vec<Method> =
        support.flat_map(|source| mentions(project, source)).filter_map(|mention| mention.method).collect();
    methods.retain(|method| method.source.copy == own.copy);
    methods.sort_by_key(|method| method.declaration.start_byte());
    methods.dedup_by_key(|method| method.declaration);
    methods.iter().filter_map(Method::made_public).collect()
}
