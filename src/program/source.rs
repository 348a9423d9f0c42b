//! A program's files: parsed, named as their language needs, and with or without probes.

use std::ops::Range;
use std::path::Path;

use tree_sitter::{Node, Parser, Tree};

use super::functions::{self, Function};
use super::literal::{self, Literal};
use super::probes::{self, Probing};
use crate::base::error::error;
use crate::base::files::MIB;
use crate::base::text;
use crate::course::doubt::{Doubt, ProgramDoubt, Result, SourceLine};
use crate::course::language::Language;
use crate::course::program_settings::Settings;

const MAX_SOURCE: usize = MIB as usize;
const MAX_SOURCES: usize = 64;
/// What a program from Visual Studio includes, and the one file that stands in for them all.
const WINDOWS_HEADERS: [&str; 5] = ["windows.h", "Windows.h", "conio.h", "stdafx.h", "pch.h"];
const STAND_IN: &str = include_str!("../../templates/probes/windows.h");
pub(super) const IMPLICIT_USINGS: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

/// A stretch of source, and what replaces it. It never adds or removes a line.
pub(super) type Edit = (Range<usize>, String);

#[derive(Clone)]
pub(crate) struct Source {
    /// As the student or the assignment named it.
    pub name: String,
    pub text: String,
    pub is_support: bool,
    /// The name of the copy.
    pub(super) copy: String,
    pub(super) tree: Tree,
}

/// A node and all below it, in source order.
pub(super) fn nodes(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let (mut cursor, mut done) = (root.walk(), false);
    std::iter::from_fn(move || {
        let node = Some(cursor.node()).filter(|_| !done)?;
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() && !done {
                done = !cursor.goto_parent();
            }
        }
        Some(node)
    })
}

pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let is_code = |child: &Node| !child.kind().ends_with("comment") && child.kind() != "line_continuation";
    node.named_children(&mut node.walk()).filter(is_code).collect()
}

pub(super) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

pub(super) fn line(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

impl Source {
    fn new(name: &str, bytes: &[u8], language: Language, is_support: bool) -> Result<Self> {
        if bytes.len() > MAX_SOURCE {
            return Err(error!("file-too-large", limit = 1).in_file(name).into());
        }
        // Comments in an old encoding become U+FFFD, which every compiler takes.
        let text = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let mut parser = Parser::new();
        let tree = parser.set_language(&language.parser()).ok().and_then(|()| parser.parse(&text, None));
        let tree = tree
            .filter(|_| !text.contains('\0'))
            .ok_or_else(|| error!("answer-unsupported").in_file(name))?;
        // Finding a node's parent costs its depth.
        let mut cursor = tree.walk();
        let too_deep = (0..tree.root_node().descendant_count()).any(|index| {
            cursor.goto_descendant(index);
            cursor.depth() > 300
        });
        drop(cursor);
        if too_deep {
            return Err(error!("program-too-deep").in_file(name).into());
        }
        Ok(Self { name: text::printable(name), copy: String::new(), text, is_support, tree })
    }

    pub(super) fn of(&self, node: Node) -> &str {
        &self.text[node.byte_range()]
    }

    pub(super) fn all(&self, kinds: &'static [&'static str]) -> impl Iterator<Item = Node<'_>> {
        nodes(self.tree.root_node()).filter(|node| node.is_named() && kinds.contains(&node.kind()))
    }

    fn types(&self) -> impl Iterator<Item = Node<'_>> {
        self.all(&[
            "class_declaration",
            "record_declaration",
            "enum_declaration",
            "interface_declaration",
            "struct_declaration",
        ])
    }

    /// Java's full name for the class that has `main`.
    pub(super) fn main_class(&self) -> Option<String> {
        let name = |node: Node| node.child_by_field_name("name").map(|name| self.of(name));
        let main = self.all(&["method_declaration"]).find(|&method| name(method) == Some("main"))?;
        let mut classes: Vec<&str> =
            ancestors(main).filter(|&node| node.kind().ends_with("_declaration")).filter_map(name).collect();
        classes.reverse();
        let package = self
            .all(&["package_declaration"])
            .next()
            .and_then(|node| children(node).pop())
            .map(|name| format!("{}.", self.of(name)));
        Some(package.unwrap_or_default() + &classes.join("$"))
    }

    /// Whether running it starts something, as far as can be seen.
    fn has_entry(&self, language: Language) -> bool {
        match language {
            Language::Java => self.main_class().is_some(),
            Language::Python | Language::JavaScript => {
                let runs = |node: &Node| {
                    [
                        "expression_statement",
                        "if_statement",
                        "for_statement",
                        "try_statement",
                        "with_statement",
                        "lexical_declaration",
                    ]
                    .contains(&node.kind())
                };
                children(self.tree.root_node())
                    .iter()
                    .filter(|node| runs(node))
                    .any(|&node| nodes(node).any(|inner| language.grammar().calls.contains(&inner.kind())))
            }
            _ => {
                self.all(&["global_statement"]).next().is_some()
                    || self.all(language.grammar().functions).any(|node| {
                        functions::name(self, node).is_some_and(|name| name.eq_ignore_ascii_case("main"))
                    })
            }
        }
    }

    /// What a modern C# project has without asking, for a file that relies on it. Mono has no other way to be told.
    fn implicit_usings(&self) -> Option<Edit> {
        let first =
            children(self.tree.root_node()).into_iter().find(|node| !node.kind().starts_with("preproc"))?;
        let usings = IMPLICIT_USINGS.map(|name| format!("using {name}; ")).concat();
        let relies = !self.text.contains("using System;") && !self.text.contains("global using");
        relies.then(|| (first.start_byte()..first.start_byte(), usings))
    }

    /// Visual Studio takes `void main`, and g++ does not.
    fn void_main(&self) -> Option<Edit> {
        let main =
            self.all(&["function_definition"]).find(|&node| functions::name(self, node) == Some("main"))?;
        let result = main.child_by_field_name("type").filter(|&result| self.of(result) == "void")?;
        Some((result.byte_range(), "int".to_owned()))
    }

    /// A stretch of the text, with the edits that lie in it.
    pub(super) fn edited(&self, stretch: Range<usize>, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut done) = (String::new(), stretch.start);
        for (range, with) in edits.into_iter().filter(|(range, _)| range.start <= stretch.end) {
            text += self.text.get(done..range.start).unwrap_or_default();
            text += &with;
            done = done.max(range.end);
        }
        text + &self.text[done..stretch.end]
    }
}

pub(crate) struct Project {
    pub language: Language,
    pub sources: Vec<Source>,
    /// Every function that can reach itself.
    pub functions: Vec<Function>,
    pub literals: Vec<Literal>,
    /// The source that is run.
    pub(super) entry: usize,
    /// Other files that the program may open.
    data: Vec<(String, Vec<u8>)>,
}

fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A name that no tool takes for an option or a path.
fn harmless(name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let safe = |text: &str| {
        text.chars().take(80).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect::<String>()
    };
    let stem = if stem.is_empty() || ["mazetrace", "mazetrace_probe", "program"].contains(&stem) {
        format!("{stem}_")
    } else {
        stem.to_owned()
    };
    format!("{}.{}", safe(&stem), safe(extension)).trim_end_matches('.').to_owned()
}

impl Project {
    /// `own` and `support` are names and contents. A support file replaces the student's file of that name.
    pub fn new(
        language: Language,
        own: &[(&str, &[u8])],
        support: &[(String, Vec<u8>)],
        settings: &Settings,
    ) -> Result<Self> {
        let is_theirs = |name: &str| Language::of(&extension(name)).is_none_or(|other| other == language);
        let support = support
            .iter()
            .filter(|(name, _)| is_theirs(name))
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice(), true));
        let own = own.iter().filter(|(name, _)| is_theirs(name)).map(|&(name, bytes)| (name, bytes, false));
        let (sources, data): (Vec<_>, Vec<_>) =
            own.chain(support).partition(|(name, ..)| language.owns(&extension(name)));
        if sources.len() > MAX_SOURCES {
            return Err(error!("too-many-files", limit = MAX_SOURCES).into());
        }
        let mut sources: Vec<Source> = sources
            .into_iter()
            .map(|(name, bytes, is_support)| Source::new(name, bytes, language, is_support))
            .collect::<Result<_>>()?;
        let is_solver = |source: &Source| {
            !source.is_support && !functions::find(std::slice::from_ref(source), language).is_empty()
        };
        let (solver, has_driver) = (
            sources.iter().position(is_solver),
            sources.iter().any(|source| source.is_support && source.has_entry(language)),
        );
        for (index, source) in sources.iter_mut().enumerate() {
            let is_public = |node: &Node| {
                node.parent().is_some_and(|parent| parent.kind() == "program")
                    && node.child(0).is_some_and(|first| source.of(first).contains("public"))
            };
            let class = source
                .types()
                .find(is_public)
                .and_then(|node| node.child_by_field_name("name"))
                .filter(|_| language == Language::Java);
            let copy = match class {
                Some(class) => format!("{}.java", source.of(class)),
                None if has_driver
                    && Some(index) == solver
                    && language.extensions().contains(&extension(&source.name).as_str()) =>
                {
                    harmless(&format!(
                        "{}.{}",
                        settings.name.as_deref().unwrap_or("solver"),
                        language.extensions()[0]
                    ))
                }
                None => harmless(&source.name.replace(
                    &format!(".{}", extension(&source.name).to_uppercase()),
                    &format!(".{}", extension(&source.name)),
                )),
            };
            source.copy = copy;
        }
        let copies: Vec<String> = sources.iter().map(|source| source.copy.clone()).collect();
        let mut index = 0;
        sources.retain(|source| {
            index += 1;
            !copies[index..].contains(&source.copy)
        });
        // A program with a main of its own, in a language that allows only one, needs no driver.
        let allows_two = matches!(language, Language::Python | Language::JavaScript | Language::Java);
        if !allows_two && sources.iter().any(|source| !source.is_support && source.has_entry(language)) {
            sources.retain(|source| !source.is_support || !source.has_entry(language));
        }
        let mut functions = functions::find(&sources, language);
        functions.retain(|function| {
            !sources[function.source].is_support
                && settings.function.as_ref().is_none_or(|name| *name == function.name)
        });
        let rank = |index: &usize| {
            (
                sources[*index].has_entry(language),
                sources[*index].is_support,
                sources[*index].copy.to_lowercase().starts_with("main"),
                functions.iter().all(|f| f.source != *index),
            )
        };
        let entry = (0..sources.len()).max_by_key(rank).unwrap_or(0);
        let literals = if settings.input.is_some() { Vec::new() } else { literal::find(&sources, language) };
        let mut data: Vec<_> =
            data.into_iter().map(|(name, bytes, _)| (harmless(name), bytes.to_vec())).collect();
        if language == Language::JavaScript {
            let is_module = sources
                .iter()
                .any(|source| source.all(&["import_statement", "export_statement"]).next().is_some());
            data.push((
                "package.json".to_owned(),
                format!(r#"{{"type": "{}"}}"#, if is_module { "module" } else { "commonjs" }).into_bytes(),
            ));
        }
        Ok(Self { language, sources, functions, literals, entry, data })
    }

    pub fn first_syntax_error(&self) -> Option<Doubt> {
        self.sources.iter().filter(|source| !source.is_support).find_map(|source| {
            let node = nodes(source.tree.root_node()).find(|node| node.is_error() || node.is_missing())?;
            let at = SourceLine { file: source.name.clone(), line: line(node) as usize };
            Some(ProgramDoubt::CompileError { at: Some(at), output: String::new() }.into())
        })
    }

    /// Why it can't be traced, as far as its source shows.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        let broken = self.first_syntax_error();
        match (&settings.function, &broken) {
            _ if !self.functions.is_empty()
                && (self.sources[self.entry].has_entry(self.language) || broken.is_some()) =>
            {
                Ok(())
            }
            _ if !self.functions.is_empty() => Err(ProgramDoubt::NoMain.into()),
            (_, Some(cause)) => Err(cause.clone()),
            (Some(name), _) => Err(ProgramDoubt::NoSuchFunction { name: name.clone() }.into()),
            (None, _) => Err(ProgramDoubt::NoRecursion.into()),
        }
    }

    pub(super) fn files(&self, probing: Probing) -> Vec<(String, Vec<u8>)> {
        let source = |(index, source): (usize, &Source)| {
            let mut edits = probes::edits(self, index, probing);
            edits.extend(source.void_main().filter(|_| self.language.is_native()));
            edits.extend(source.implicit_usings().filter(|_| self.language == Language::CSharp));
            (source.copy.clone(), source.edited(0..source.text.len(), edits).into_bytes())
        };
        let runtime =
            self.language.runtime_files().iter().map(|&(name, text)| (name.to_owned(), text.into()));
        let stand_ins = WINDOWS_HEADERS
            .iter()
            .filter(|name| self.sources.iter().any(|source| source.text.contains(*name)))
            .map(|name| (format!("mazetrace/{name}"), STAND_IN.into()));
        let sources = self.sources.iter().enumerate().map(source);
        self.data.iter().cloned().chain(sources).chain(runtime).chain(stand_ins).collect()
    }

    /// A tool's output, with the student's own file names in place of our copies'.
    pub(super) fn in_own_names(&self, output: &str, folder: &Path) -> String {
        let is_ours = |line: &&str| {
            !["mazetrace/probe", "<frozen ", "mazetrace.Probe", "MazetraceProbe", "node:internal"]
                .iter()
                .any(|mark| line.contains(mark))
        };
        let output = output
            .lines()
            .filter(is_ours)
            .collect::<Vec<_>>()
            .join("\n")
            .replace(&format!("{}/", folder.display()), "");
        self.sources.iter().fold(output, |output, source| output.replace(&source.copy, &source.name))
    }

    /// Each place in the student's files that an output names, in order.
    pub fn places<'a>(&'a self, output: &'a str) -> impl Iterator<Item = (usize, usize)> + 'a {
        output.lines().filter_map(|text| {
            let (source, rest) = self
                .sources
                .iter()
                .enumerate()
                .filter(|(_, source)| !source.is_support)
                .find_map(|(index, source)| Some((index, text.split_once(&source.name)?.1)))?;
            let number = rest.trim_start_matches(['"', ',', ':', '(', ' ']).trim_start_matches("line ");
            Some((source, number.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
        })
    }

    pub fn compile_error(&self, output: &str) -> Doubt {
        let output = self.in_own_names(output, Path::new("."));
        let first_error = output.lines().filter(|line| line.contains("error")).collect::<Vec<_>>().join("\n");
        let place = self.places(&first_error).next().or(self.places(&output).last());
        let at = place.map(|(source, line)| SourceLine { file: self.sources[source].name.clone(), line });
        ProgramDoubt::CompileError { at, output }.into()
    }
}
