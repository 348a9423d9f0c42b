//! The code that a sheet shows. A comment may hold an answer, and so may the program's own trial of its function.

use std::collections::BTreeSet;
use std::ops::Range;

use super::slips::Slip;
use crate::base::text::printable;
use crate::course::language::Language;
use crate::program::syntax::node::Node;
use crate::program::syntax::sites::is_directive;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{ancestors, children, nodes};
use crate::program::syntax::{functions, trial_code};

pub(super) struct Listing {
    hidden: Vec<Range<usize>>,
    /// The source's lines that are shown, from 0.
    rows: Vec<usize>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c))
}

/// With its decorators, or the declaration that holds it.
fn whole_definition(function: Node<'_>) -> Node<'_> {
    let wraps = |outer: &Node| {
        ["decorated_definition", "template_declaration", "export_statement", "variable_declarator"]
            .contains(&outer.kind())
            || (outer.kind().ends_with("_declaration") && outer.child_by_field_name("body").is_none())
    };
    ancestors(function).take_while(wraps).last().unwrap_or(function)
}

/// The language itself calls a constructor, an operator or a `toString`.
fn may_run_unnamed(source: &Source, function: Node, name: &str) -> bool {
    let is_method =
        ancestors(function).any(|outer| ["class", "struct"].iter().any(|kind| outer.kind().contains(kind)));
    let is_special = ["constructor", "tostring", "equals", "hashcode", "gethashcode", "compareto", "valueof"];
    source.grammar.unprobed.contains(&function.kind())
        || name.starts_with("operator")
        || (is_method && (name.starts_with("__") || is_special.contains(&name.to_lowercase().as_str())))
}

/// A Python script's `name = value`, if working the value out does nothing else.
fn constant<'a>(source: &'a Source, statement: Node) -> Option<(&'a str, Range<usize>)> {
    let assignment = children(statement).pop().filter(|only| only.kind() == "assignment");
    let name = assignment?.child_by_field_name("left").filter(|name| name.kind() == "identifier")?;
    let calls = nodes(statement).any(|part| source.grammar.calls.contains(&part.kind()));
    (statement.kind() == "expression_statement" && !calls).then(|| (source.of(name), statement.byte_range()))
}

/// The functions and constants that neither the first calls nor the code that stays can reach.
fn unused_definitions(source: &Source, first_calls: &[String], hidden: &[Range<usize>]) -> Vec<Range<usize>> {
    let is_outermost =
        |node: &Node| !ancestors(*node).any(|outer| source.grammar.functions.contains(&outer.kind()));
    let named = source.all(source.grammar.functions).filter(is_outermost).filter_map(|function| {
        let name =
            functions::name(source, function).filter(|name| !may_run_unnamed(source, function, name))?;
        Some((name, whole_definition(function).byte_range()))
    });
    let mut unused: Vec<(&str, Range<usize>)> = named
        .chain(children(source.root()).into_iter().filter_map(|statement| constant(source, statement)))
        .collect();
    loop {
        let gone = || hidden.iter().chain(unused.iter().map(|(_, range)| range));
        let stays = |node: &Node| node.is_leaf() && !gone().any(|range| range.contains(&node.start_byte()));
        let in_code = nodes(source.root()).filter(stays).map(|node| source.of(node));
        let used: BTreeSet<&str> = in_code.chain(first_calls.iter().flat_map(|call| words(call))).collect();
        if unused.extract_if(.., |(name, _)| used.contains(name)).count() == 0 {
            return unused.into_iter().map(|(_, range)| range).collect();
        }
    }
}

/// A script without what it does when it is run, such as trying its functions. First calls take the place of that.
pub(super) fn without_own_start(source: &Source, first_calls: &[String]) -> String {
    let recursive = functions::any_recursive(std::slice::from_ref(source));
    let defined =
        source.all(source.grammar.functions).filter_map(|function| functions::name(source, function));
    let is_called = |name: &&str| first_calls.iter().any(|call| words(call).any(|word| word == *name));
    let barred: Vec<&str> =
        defined.filter(is_called).chain(recursive.iter().map(|each| each.name.as_str())).collect();
    let trials = trial_code::statements(source, &barred);
    let starts_it = |statement: &Node| {
        let test = statement.child_by_field_name("condition").map_or("", |test| source.of(test));
        trials.contains(&statement.byte_range()) || words(test).any(|word| word == "__name__")
    };
    // In Python, a semicolon can't stand alone.
    let with_semicolon = |statement: Node| {
        let last = statement.next_sibling().filter(|next| next.kind() == ";").unwrap_or(statement);
        source.replace_keeping_lines(statement.start_byte()..last.end_byte(), String::new())
    };
    let edits = children(source.root()).into_iter().filter(starts_it).map(with_semicolon).collect();
    source.edited(0..source.text.len(), edits)
}

impl Listing {
    pub fn new(source: &Source, language: Language, first_calls: &[String]) -> Self {
        let is_docstring = |node: &Node| language == Language::Python && is_directive(source, *node);
        let remarks =
            nodes(source.root()).filter(|node| node.kind().ends_with("comment") || is_docstring(node));
        let mut hidden: Vec<Range<usize>> = remarks.map(|node| node.byte_range()).collect();
        if !first_calls.is_empty() {
            hidden.extend(unused_definitions(source, first_calls, &hidden));
        }
        let mut listing = Self { hidden, rows: Vec::new() };
        let lines = listing.all_lines(source, None);
        let was_blank: Vec<bool> = source.text.lines().map(|line| line.trim().is_empty()).collect();
        let mut gap = None;
        for (row, line) in lines.iter().enumerate() {
            if !line.is_empty() {
                let gap = gap.take().filter(|_| !listing.rows.is_empty() && line.trim() != "}");
                listing.rows.extend(gap.into_iter().chain([row]));
            } else if was_blank[row] {
                gap = Some(row);
            }
        }
        listing
    }

    /// One for each of the source's own.
    fn all_lines(&self, source: &Source, slip: Option<&Slip>) -> Vec<String> {
        let blanks =
            self.hidden.iter().map(|range| source.replace_keeping_lines(range.clone(), String::new()));
        let is_inside_another = |range: &&Range<usize>| {
            self.hidden
                .iter()
                .any(|outer| outer != *range && outer.start <= range.start && range.end <= outer.end)
        };
        let outermost = self.hidden.iter().zip(blanks).filter(|(range, _)| !is_inside_another(range));
        let edits: Vec<Edit> = outermost.map(|(_, edit)| edit).chain(slip.map(Slip::edit)).collect();
        let text = source.edited(0..source.text.len(), edits);
        text.lines().map(|line| printable(line.replace('\t', "    ").trim_end())).collect()
    }

    pub fn lines(&self, source: &Source) -> Vec<String> {
        let all = self.all_lines(source, None);
        self.rows.iter().map(|&row| all[row].clone()).collect()
    }

    /// The number of the line that has a slip, from 1, and its text with it. `None` if that is not shown.
    pub fn line_with(&self, source: &Source, slip: &Slip) -> Option<(usize, String)> {
        let (before, mut after) = (self.all_lines(source, None), self.all_lines(source, Some(slip)));
        let row = before.iter().zip(&after).position(|(before, after)| before != after)?;
        let number = self.rows.iter().position(|&shown| shown == row)? + 1;
        Some((number, after.swap_remove(row).trim().to_owned()))
    }
}
