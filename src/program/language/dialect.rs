//! All that mazetrace must know of a language.

use std::path::Path;

use super::lab_syntax::LabSyntax;
use crate::program::instrument::grid::GridSyntax;
use crate::program::instrument::probes::ProbeSyntax;
use crate::program::project::{Location, Project};
use crate::program::run::installation::Installation;
use crate::program::run::job::{Compilation, Job};
use crate::program::syntax::boards::BoardSite;
use crate::program::syntax::caller::{Caller, FirstCalls, Owner};
use crate::program::syntax::functions;
use crate::program::syntax::grammar::Grammar;
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::{children, nodes};

/// A file of ours that goes beside a program.
#[derive(Clone)]
pub(crate) struct OwnFile {
    pub name: String,
    pub text: String,
}

impl OwnFile {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }

    pub fn into_entry(self) -> (String, Vec<u8>) {
        (self.name, self.text.into_bytes())
    }
}

/// The text of a file under `templates/`.
macro_rules! template {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $path))
    };
}
pub(super) use template;

/// What `init --language` hands out.
pub(crate) struct Homework {
    pub starter: OwnFile,
    pub driver: OwnFile,
    /// What the starter calls its function.
    pub function: &'static str,
    /// What a student types to run the starter.
    pub command: &'static str,
    /// Whether a source that is not ASCII should begin with a byte-order mark.
    pub needs_mark: bool,
    /// A whole program that is right, by which `doctor` tries the tools.
    pub solution: OwnFile,
}

/// How a language spells the code that edits write.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// False, and true.
    pub truths: [&'static str; 2],
    pub has_braces: bool,
    /// Whether `&` makes a parameter a reference.
    pub has_references: bool,
    /// A statement that never ends normally, if the compiler insists that no function runs off its end.
    pub dead_end: Option<&'static str>,
    /// The functions and streams that print.
    pub printers: &'static [&'static str],
    /// What makes a copy of the list `{}`.
    pub copy: Option<&'static str>,
    /// Words that beginners mistype, and that need not be anywhere else in a file.
    pub usual: &'static [&'static str],
}

/// The line that makes some names known, and those names.
pub(crate) type Import = (&'static str, &'static [&'static str]);

pub(super) const C_WORDS: Words = Words {
    and: "&&",
    or: "||",
    not: "!",
    truths: ["false", "true"],
    has_braces: true,
    has_references: false,
    dead_end: None,
    copy: None,
    printers: &["printf", "puts", "putchar", "fprintf", "cout", "cerr"],
    usual: &["return", "else", "while", "void", "bool", "printf", "size"],
};

/// When a statement shows a list to the runtime, which knows these by their numbers.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    Before,
    After,
    Stored,
}

pub(crate) trait Dialect: Sync {
    fn grammar(&self) -> &'static Grammar;

    /// The extensions of sources that are only included in others.
    fn header_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a source of this name is only about how an editor builds the program.
    fn ignores(&self, _name: &str) -> bool {
        false
    }

    /// Whether running the source starts something, as far as can be seen.
    fn has_entry(&self, source: &Source) -> bool;

    /// Whether a driver can be built with a program that has a `main` of its own.
    fn allows_two_entries(&self) -> bool;

    /// What the function is called at which a compiled program starts.
    fn name_of_main(&self) -> &'static str {
        "main"
    }

    /// Whether one source finds another by its path, so that copies must keep their folders.
    fn names_files(&self) -> bool {
        true
    }

    /// The name that a source's file must have.
    fn required_name(&self, _source: &Source) -> Option<String> {
        None
    }

    /// What makes our tools, and the assignment's driver, take what the student's own tools take.
    /// It applies with or without probes.
    fn adaptations(&self, _project: &Project, _source: &Source) -> Vec<Edit> {
        Vec::new()
    }

    /// `None` if the toolchain puts the probes in, and drops pauses, by itself.
    fn probes(&self) -> Option<&dyn ProbeSyntax>;

    fn words(&self) -> Words;

    /// Those that beginners forget.
    fn usual_imports(&self) -> &'static [Import] {
        &[]
    }

    /// Whether a source draws lots that the runtime fixes by itself.
    fn draws_lots(&self, _source: &Source) -> bool {
        false
    }

    /// The count of a grid's rows and that of its columns, if it can be asked. `cell` is one of its cells.
    fn extents(&self, _grid: &str, _cell: &str, _source: &Source) -> Option<[String; 2]> {
        None
    }

    /// Whether its parameters are declared with their types.
    fn is_typed(&self) -> bool {
        true
    }

    /// The code that starts a search which nothing calls, on one line. It names a cell of any maze that it makes.
    fn caller(&self, caller: &Caller, source: &Source) -> Option<Vec<Edit>>;

    fn grids(&self) -> &dyn GridSyntax;

    fn labs(&self) -> &dyn LabSyntax;

    /// The code that makes the user's own calls, in place of any `main`.
    fn first_calls(&self, first: &FirstCalls, source: &Source) -> Edit;

    /// What stands before the name of a method to call it from outside its class.
    fn receiver(&self, owner: &Owner) -> String {
        if owner.is_static { format!("{}.", owner.name) } else { format!("new {}().", owner.name) }
    }

    /// What shows a list to the runtime.
    fn board_probe(&self, number: usize, site: &BoardSite, look: Look) -> String {
        format!("{}board({number}, {}, {})", self.grids().runtime(), site.expression, look as u8)
    }

    /// Whether a list that is put into another stays the same list. If not, it is copied.
    fn shares_stored_lists(&self) -> bool {
        true
    }

    /// The place of an error, among those that its runtime has named in order. `None` if they can't be relied on.
    fn place_of_error(&self, places: &[Location]) -> Option<Location> {
        places.first().copied()
    }

    /// The runtime that the probes call, unless that is shared, and whatever else the project needs beside it.
    fn own_files(&self, _project: &Project) -> Vec<OwnFile> {
        Vec::new()
    }

    /// Whether a program that ended with this message never ran, because its text was refused.
    fn is_syntax_error(&self, _stderr: &str) -> bool {
        false
    }

    /// What its runtime says of an index that is out of range.
    fn signs_of_bad_index(&self) -> &'static [&'static str] {
        &[]
    }

    /// What it calls a stack that has overflowed.
    fn stack_errors(&self) -> &'static [&'static str] {
        &[]
    }

    /// What marks a line of a stack trace as one of our runtime, or of what calls the program for it.
    fn own_frames(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a negative index is no error, but counts from the far end.
    fn counts_back_from_end(&self) -> bool {
        false
    }

    /// `Err` names what to install.
    #[cfg(feature = "programs")]
    fn find_toolchain(&self) -> Result<Box<dyn Toolchain>, &'static str>;

    fn homework(&self) -> Homework;
}

/// The part of our runtime that is compiled once, for a whole class. What that makes goes beside each program.
pub(crate) struct SharedRuntime {
    pub sources: Vec<OwnFile>,
    pub compilation: Compilation,
}

/// A language's tools, as they are installed here.
pub(crate) trait Toolchain: Send + Sync {
    fn installation(&self) -> &Installation;

    /// Files that these tools need beside every program.
    fn own_files(&self) -> Vec<OwnFile> {
        Vec::new()
    }

    fn shared_runtime(&self) -> Option<SharedRuntime> {
        None
    }

    /// Options for the editions of the language, the likeliest first. A program gets the first that takes its text.
    fn standards(&self) -> &[&'static str] {
        &[]
    }

    /// Runs in the build folder. `None` for a language that is not compiled.
    fn compile(&self, project: &Project, with_probes: bool) -> Option<Compilation>;

    /// `folder` is the build folder.
    fn run(&self, project: &Project, folder: &Path) -> Job;

    /// As its student would run it: with no probes, and the usual stack.
    fn run_plainly(&self, project: &Project, folder: &Path) -> Job {
        self.run(project, folder)
    }

    /// Whether the system may end a program before its first instruction, for its global arrays alone.
    fn reserves_globals(&self) -> bool {
        false
    }
}

/// For scripts: whether a statement at the top level makes a call.
pub(super) fn calls_at_top_level(source: &Source) -> bool {
    let running = [
        "expression_statement",
        "if_statement",
        "for_statement",
        "for_in_statement",
        "while_statement",
        "do_statement",
        "assert_statement",
        "try_statement",
        "with_statement",
        "lexical_declaration",
    ];
    let has_call =
        |statement: Node| nodes(statement).any(|inner| source.grammar.calls.contains(&inner.kind()));
    children(source.root())
        .into_iter()
        .any(|statement| running.contains(&statement.kind()) && has_call(statement))
}

/// Takes a `main` that does not start the search out of the way.
pub(crate) fn without_main(source: &Source, name: &'static str) -> impl Iterator<Item = Edit> {
    let is_main = move |node: &Node| source.of(*node) == name;
    source
        .all(&["identifier"])
        .filter(is_main)
        .map(|name| Edit::replace(name.byte_range(), "mazetrace_unused"))
}

pub(super) fn has_main_function(source: &Source) -> bool {
    let is_main =
        |node: Node| functions::name(source, node).is_some_and(|name| name.eq_ignore_ascii_case("main"));
    source.all(source.grammar.functions).any(is_main)
}
