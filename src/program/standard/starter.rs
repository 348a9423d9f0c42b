//! What students begin from: the solution with the bodies of its recursion taken out.
//!
//! Nothing is kept but what the lab's calls or the program's own start still need, so no helper gives the method away.
//! No comment is kept either.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use crate::base::error::Result;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{self, result_type};
use crate::program::syntax::node::Node;
use crate::program::syntax::reach::names_in;
use crate::program::syntax::shapes::{is_declaration, is_import};
use crate::program::syntax::sites::is_directive;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{ancestors, children, declarators, nodes};
use crate::program::syntax::trial_code;
use regex::Regex;

/// What holds definitions.
const CONTAINERS: [&str; 8] = [
    "class_declaration",
    "class_definition",
    "class_specifier",
    "struct_specifier",
    "struct_declaration",
    "record_declaration",
    "namespace_declaration",
    "namespace_definition",
];

/// A part of the file or of a class, which is kept or left out as a whole.
struct Item<'a> {
    node: Node<'a>,
    /// Set if it defines a function or a class, and so is kept only if that is needed.
    name: Option<&'a str>,
    /// Set if it is a function that students write.
    task: Option<Node<'a>>,
}

struct Stripper<'a> {
    project: &'a Project,
    source: &'a Source,
    /// The outermost functions that students write.
    tasks: Vec<Node<'a>>,
}

impl<'a> Stripper<'a> {
    fn is_function(&self, node: Node) -> bool {
        self.source.grammar.functions.contains(&node.kind()) || node.kind() == "lambda"
    }

    fn name_of(&self, item: Node<'a>) -> Option<&'a str> {
        let source = self.source;
        let is_run = !is_declaration(item)
            && item.kind().ends_with("statement")
            && children(item).iter().all(|&own| assigned(source, own).is_none());
        let prototype = || {
            declarators(item)
                .any(|part| part.kind() == "function_declarator")
                .then(|| declarators(item).last())?
        };
        let defined = nodes(item).find(|&node| self.is_function(node) || CONTAINERS.contains(&node.kind()));
        match defined.filter(|_| !is_run || item.kind() == "export_statement") {
            Some(function) if self.is_function(function) => functions::name(source, function),
            // A struct with no function in it is only data.
            Some(class) if nodes(class).any(|node| self.is_function(node)) => {
                class.child_by_field_name("name").map(|name| source.of(name))
            }
            _ if item.kind() == "preproc_function_def" => {
                item.child_by_field_name("name").map(|name| source.of(name))
            }
            _ => prototype().map(|name| source.of(name)),
        }
    }

    /// The classes around a task are opened up.
    fn items(&self) -> Vec<Item<'a>> {
        let (mut items, mut pending) = (Vec::new(), children(self.source.root()));
        while let Some(node) = pending.pop() {
            let task = self.tasks.iter().copied().find(|task| node.byte_range().contains(&task.start_byte()));
            let holder = task.and_then(|task| {
                ancestors(task)
                    .take_while(|&outer| Some(outer) != node.parent())
                    .filter(|outer| CONTAINERS.contains(&outer.kind()))
                    .last()
            });
            match holder.and_then(|holder| holder.child_by_field_name("body")) {
                Some(body) => pending.extend(children(body)),
                None => items.push(Item { node, name: self.name_of(node), task }),
            }
        }
        items
    }

    fn mentions(&self, item: &Item<'a>) -> Vec<&'a str> {
        let body = item
            .task
            .and_then(|task| task.child_by_field_name("body"))
            .map_or(0..0, |body| body.byte_range());
        let words = nodes(item.node).filter(|node| node.is_leaf() && !body.contains(&node.start_byte()));
        words.flat_map(|word| names_in(self.source, word)).collect()
    }

    /// `needed` are the names that the lab's calls have. With none, the program keeps its own start.
    fn left_out(&self, needed: &[&'a str]) -> Vec<Node<'a>> {
        let is_whole_program = needed.is_empty();
        let trials = trial_code::statements(self.source, needed);
        let is_setting = |node: Node| {
            is_declaration(node)
                || is_import(node)
                || !node.kind().ends_with("statement")
                || children(node).iter().any(|&own| assigned(self.source, own).is_some())
        };
        let owners = self
            .tasks
            .iter()
            .flat_map(|&task| ancestors(task))
            .filter_map(|class| class.child_by_field_name("name"));
        let mut names: HashSet<&str> = needed
            .iter()
            .copied()
            .chain(owners.map(|name| self.source.of(name)))
            .chain(["__init__", "constructor"])
            .collect();
        names.extend(["main", "Main"].into_iter().filter(|_| is_whole_program));
        let mut pending = self.items();
        loop {
            let is_kept = |item: &Item| match item.name {
                Some(name) => names.contains(name),
                None => {
                    is_whole_program
                        || (is_setting(item.node)
                            && !trials.contains(&item.node.byte_range())
                            && !self.calls_own_function(item.node))
                }
            };
            let Some(nth) = pending.iter().position(is_kept) else {
                return pending.into_iter().map(|item| item.node).collect();
            };
            names.extend(self.mentions(&pending.swap_remove(nth)));
        }
    }

    /// A table that the solution works out would need the code that does so.
    fn calls_own_function(&self, node: Node) -> bool {
        let source = self.source;
        let own: Vec<&str> =
            source.all(source.grammar.functions).filter_map(|each| functions::name(source, each)).collect();
        let calls = nodes(node).filter(|call| source.grammar.calls.contains(&call.kind()));
        calls.filter_map(|call| functions::callee(source, call)).any(|name| own.contains(&name))
    }

    fn stub(&self, function: Node, remark: &str) -> Option<Edit> {
        let (dialect, text) = (dialect(self.project.language), &self.source.text);
        let body = function.child_by_field_name("body")?;
        let margin_at = |offset: usize| {
            let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
            &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
        };
        let outer = margin_at(function.start_byte());
        let first = children(body)
            .first()
            .map(|first| margin_at(first.start_byte()))
            .filter(|own| own.len() > outer.len());
        let inner = first.map_or(format!("{outer}    "), str::to_owned);
        let stand_in = dialect.labs().stand_in(&result_type(self.source, function));
        let stand_in = if stand_in.is_empty() { stand_in } else { format!("\n{inner}{stand_in}") };
        Some(match dialect.words().has_braces {
            true => {
                // In C#, a body that is one expression has `=>` in it and `;` after it.
                let end = if body.kind() == "arrow_expression_clause" {
                    function.end_byte()
                } else {
                    body.end_byte()
                };
                Edit::replace(body.start_byte()..end, format!("{{\n{inner}// {remark}{stand_in}\n{outer}}}"))
            }
            false => {
                let colon = function.children().filter(|part| part.kind() == ":").last()?;
                Edit::replace(colon.end_byte()..function.end_byte(), format!("\n{inner}# {remark}{stand_in}"))
            }
        })
    }
}

/// A stretch with the blanks before it, and with its line end if it has its lines to itself.
fn with_its_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let start = text[..range.start].trim_end_matches([' ', '\t']).len();
    let end = text.len() - text[range.end..].trim_start_matches([' ', '\t', ';']).len();
    let is_alone = (start == 0 || text[..start].ends_with('\n')) && text[end..].starts_with('\n');
    start..if is_alone { end + 1 } else { range.end }
}

fn without_gaps(text: &str, has_braces: bool) -> String {
    static GAP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\n{3,}").expect("a valid pattern"));
    static AT_BRACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(\{\n)\n+|\n+(\n[ \t]*\})").expect("a valid pattern"));
    let text = GAP.replace_all(text.trim(), if has_braces { "\n\n" } else { "\n\n\n" });
    AT_BRACE.replace_all(&text, "$1$2").into_owned() + "\n"
}

/// The solution's own file, stripped. `remark` stands in each body. `called` has the functions that the lab's calls name,
/// and `tasks` those of them that students write. Both are empty for a whole program.
pub(super) fn stripped(project: &Project, called: &[&str], tasks: &[String], remark: &str) -> Result<Source> {
    let source = project.sources.iter().find(|source| !source.is_support).unwrap_or(&project.sources[0]);
    let mut hidden: Vec<String> = tasks.to_vec();
    if tasks.is_empty() {
        hidden.extend(functions::any_recursive(&project.sources).into_iter().map(|function| function.name));
        hidden.extend(functions::unwatchable_recursions(&project.sources).into_iter().map(str::to_owned));
    }
    let is_function = |node: &Node| source.grammar.functions.contains(&node.kind());
    let has_hidden = |&node: &Node| {
        let is_hidden = |inner: Node| {
            functions::name(source, inner).is_some_and(|name| hidden.iter().any(|own| own == name))
        };
        !ancestors(node).any(|outer| is_function(&outer)) && nodes(node).filter(is_function).any(is_hidden)
    };
    let stripper = Stripper {
        project,
        source,
        tasks: source.all(source.grammar.functions).filter(has_hidden).collect(),
    };
    let gone = stripper.left_out(called);
    let is_there = |node: &Node| !gone.iter().any(|item| item.byte_range().contains(&node.start_byte()));
    let is_in_task =
        |node: &Node| stripper.tasks.iter().any(|task| task.byte_range().contains(&node.start_byte()));
    let comments = nodes(source.root())
        .filter(|node| node.kind().ends_with("comment") && !is_in_task(node))
        .filter(is_there);
    let is_text = |node: &Node| is_directive(source, *node) && !dialect(project.language).words().has_braces;
    let docstrings = children(source.root()).into_iter().filter(is_text).filter(is_there);
    let removed = gone.iter().copied().chain(comments).chain(docstrings);
    let mut edits: Vec<Edit> =
        removed.map(|node| Edit::replace(with_its_lines(&source.text, node.byte_range()), "")).collect();
    edits.extend(
        stripper.tasks.iter().copied().filter(is_there).filter_map(|task| stripper.stub(task, remark)),
    );
    let text = source.edited(0..source.text.len(), edits);
    source.rewritten(&without_gaps(&text, dialect(project.language).words().has_braces))
}
