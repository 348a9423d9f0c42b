//! A program as its files show it, before anything is run.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use super::instrument::literal::Literal;
use super::syntax::boards::BoardSite;
use super::syntax::cells::GridSite;
use super::syntax::constants::FileName;
use super::syntax::formulas::Formulas;
use super::syntax::functions::{self, Function};
use super::syntax::sites::Site;
use super::syntax::source::{Edit, Source};
use super::syntax::tree::{is_loop, nodes};
use super::syntax::variables::Snapshot;
use crate::course::doubt::{Doubt, ProgramDoubt, Result, SourceLine};
use crate::course::language::Language;
use crate::course::program_settings::Settings;

/// Our runtimes lie there, in any language.
const OWN_FOLDER: [&str; 2] = ["mazetrace/", "mazetrace\\"];

#[derive(Clone)]
pub(crate) struct Project {
    pub language: Language,
    pub sources: Vec<Source>,
    /// Every function that can reach itself.
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    pub grid_sites: Vec<GridSite>,
    /// Whether its copy tells every value, and what `state` has, in place of a maze's cells.
    pub tells_values: bool,
    pub state: WatchedState,
    /// The variables that have an element set outside the recursion.
    pub stamped: Vec<String>,
    pub file_names: Vec<FileName>,
    pub literals: Vec<Literal>,
    /// For each source, the statements that its copy leaves out, since the assignment's driver takes their place.
    pub left_out: Vec<Vec<Range<usize>>>,
    /// Set if it answers a lab's inputs. For each source, what a copy with probes needs for that.
    pub lab_edits: Option<Vec<Vec<Edit>>>,
    /// The source that is run, and whether running it starts anything.
    pub entry: usize,
    pub has_entry: bool,
    /// Set if the call that starts the search is ours.
    pub called_by_us: Option<OurCall>,
    /// What support files call the student's file or class, without regard to case.
    pub name_for_support: String,
    /// The names and contents of other files that the program may open.
    pub data: Vec<(String, Vec<u8>)>,
}

/// What a recording of any recursion follows beside the calls.
#[derive(Clone, Default)]
pub(crate) struct WatchedState {
    pub boards: Vec<BoardSite>,
    pub snapshots: Vec<Snapshot>,
    pub formulas: Formulas,
    /// The names that the user wants on each call's label.
    pub shown: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct OurCall {
    /// The maze that it makes, if the program has none of its own.
    pub made_up: Option<MadeUp>,
    /// Whether it passes by a function of the student's that would have come first.
    pub is_shortcut: bool,
    /// Its place among the calls that `assemble::with_callers` writes.
    pub nth: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct MadeUp {
    pub rows: usize,
    pub cols: usize,
    pub is_framed: bool,
}

/// A line of one of a project's sources.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub source: usize,
    pub line: usize,
}

/// Tools on Windows write a path with either slash.
fn begins_with_path(text: &str, path: &str) -> bool {
    let is_same = |(written, own): (u8, u8)| written == own || (written, own) == (b'\\', b'/');
    text.len() >= path.len() && text.bytes().zip(path.bytes()).all(is_same)
}

impl Project {
    /// The copies that a compiler is given: all but the headers.
    pub fn units(&self) -> impl Iterator<Item = &String> {
        let is_unit = |copy: &&String| {
            self.language.extensions().iter().any(|extension| copy.ends_with(&format!(".{extension}")))
        };
        self.sources.iter().map(|source| &source.copy).filter(is_unit)
    }

    /// Whether its code has this name.
    #[cfg(feature = "programs")]
    pub fn has_word(&self, word: &str) -> bool {
        self.sources.iter().any(|source| source.has_tokens(&[word]))
    }

    /// Whether its author would expect it to be taken for a maze solver. This decides only whether a note is shown.
    pub fn speaks_of_a_maze(&self) -> bool {
        let is_maze = |token: &str| ["maze", "미로"].iter().any(|word| token.to_lowercase().contains(word));
        !self.grid_sites.is_empty() && self.sources.iter().flat_map(Source::tokens).any(is_maze)
    }

    /// The number of the call of ours that starts its search, if one does.
    pub fn our_call(&self) -> Option<usize> {
        self.called_by_us.map(|call| call.nth)
    }

    /// Whether a support file starts it.
    pub fn is_driven(&self) -> bool {
        self.sources.get(self.entry).is_some_and(|source| source.is_support)
    }

    /// Whether it has begun as the assignment's starter, and has neither a recursion nor a loop yet.
    pub fn is_unattempted(&self, settings: &Settings) -> bool {
        let own = self.sources.iter().filter(|source| !source.is_support);
        let may_search = |source: &Source| nodes(source.root()).any(is_loop) || source.root().has_error();
        let is_starter =
            self.is_driven() || own.clone().any(|source| settings.is_name_of_solution(&source.name));
        is_starter && functions::none_recurs(&self.sources) && !own.clone().any(may_search) && own.count() > 0
    }

    pub fn first_syntax_error(&self) -> Option<Doubt> {
        self.sources.iter().filter(|source| !source.is_support).find_map(|source| {
            let node = nodes(source.root()).find(|node| node.is_error() || node.is_missing())?;
            let at = SourceLine { file: source.name.clone(), line: node.line() as usize };
            Some(ProgramDoubt::CompileError { at: Some(at), output: String::new() }.into())
        })
    }

    /// Why it can't be traced, as far as its source shows.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        let syntax_error = self.first_syntax_error();
        if !self.functions.is_empty() {
            // The error may hide the entry, and the compiler will say more about it.
            return if self.has_entry || syntax_error.is_some() {
                Ok(())
            } else {
                Err(ProgramDoubt::NoMain.into())
            };
        }
        Err(syntax_error.unwrap_or_else(|| match &settings.function {
            Some(name) => ProgramDoubt::NoSuchFunction { name: name.clone() }.into(),
            None => ProgramDoubt::NoRecursion.into(),
        }))
    }

    /// A tool's output, with the student's own file names in place of our copies', and without our own frames.
    pub fn in_own_names(&self, output: &str, folder: &Path, own_frames: &[&str]) -> String {
        let is_students = |line: &&str| !OWN_FOLDER.iter().chain(own_frames).any(|mark| line.contains(mark));
        let output = output.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "");
        let output = output.lines().filter(is_students).collect::<Vec<_>>().join("\n");
        // One copy's path may be the end of another's, so the longest is tried first.
        let mut sources: Vec<&Source> = self.sources.iter().collect();
        sources.sort_by_key(|source| Reverse(source.copy.len()));
        let (mut renamed, mut rest) = (String::new(), output.as_str());
        while let Some(next) = rest.chars().next() {
            let source = sources.iter().find(|source| begins_with_path(rest, &source.copy));
            renamed += source.map_or(&rest[..next.len_utf8()], |source| &source.name);
            rest = &rest[source.map_or(next.len_utf8(), |source| source.copy.len())..];
        }
        renamed
    }

    /// Each place in the student's files that an output names, in order.
    pub fn places<'a>(&'a self, output: &'a str) -> impl Iterator<Item = Location> + 'a {
        output.lines().filter_map(|text| {
            let (source, rest) = self
                .sources
                .iter()
                .enumerate()
                .filter(|(_, source)| !source.is_support)
                .filter_map(|(index, source)| Some((index, text.split_once(&source.name)?.1)))
                // One name may be the end of another.
                .min_by_key(|&(index, rest)| {
                    (Reverse(rest.len()), Reverse(self.sources[index].name.len()))
                })?;
            let number = rest.trim_start_matches(['"', ',', ':', '(', ' ']).trim_start_matches("line ");
            Some(Location { source, line: number.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()? })
        })
    }

    pub fn places_of_errors(&self, output: &str) -> Vec<Location> {
        output.lines().filter(|line| line.contains("error")).flat_map(|line| self.places(line)).collect()
    }

    /// `output` is in the student's own names already.
    pub fn compile_error(&self, output: &str) -> Doubt {
        let place = self.places_of_errors(output).first().copied().or(self.places(output).last());
        if self.called_by_us.is_some()
            && place.is_none_or(|place| self.sources[place.source].has_added_to(place.line))
        {
            return ProgramDoubt::NoMain.into();
        }
        if place.is_some_and(|place| self.sources[place.source].has_added_to(place.line)) {
            return ProgramDoubt::FirstCallMisfit { output: output.to_owned() }.into();
        }
        if place.is_none() && self.is_driven() && output.contains(&self.sources[self.entry].name) {
            return ProgramDoubt::DriverMisfit { output: output.to_owned() }.into();
        }
        let at = place
            .map(|Location { source, line }| SourceLine { file: self.sources[source].name.clone(), line });
        ProgramDoubt::CompileError { at, output: self.without_our_lines(output) }.into()
    }

    /// Leaves out each of a compiler's messages that is about a line with code of ours, and the heading above it.
    fn without_our_lines(&self, output: &str) -> String {
        let is_heading = |text: &mut &str| text.ends_with(':') && self.places(text).next().is_none();
        let (mut kept, mut is_ours) = (Vec::new(), false);
        for text in output.lines() {
            if let Some(Location { source, line }) = self.places(text).next() {
                is_ours = self.sources[source].has_added_to(line);
                kept.pop_if(|last| is_ours && is_heading(last));
            }
            kept.extend((!is_ours).then_some(text));
        }
        kept.join("\n")
    }
}
