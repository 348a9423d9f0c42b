//! Makes projects of a student's files. `groups` says which belong together, and `copies` where their copies lie.

pub(crate) mod answering;
mod copies;
mod first_calls;
mod groups;
mod paths;

use std::cmp::Reverse;
use std::collections::HashSet;

pub(crate) use first_calls::{defined, with_first_calls, with_receiver, with_switched_calls};
pub(crate) use groups::{Found, path_of, projects};

use self::copies::{harmless_data, name_for_support};
use self::paths::folders;
use super::instrument::literal;
use super::language::{Dialect, dialect};
use super::project::{MadeUp, OurCall, Project, WatchedState};
use super::run::job::Contents;
use super::syntax::boards::Role;
use super::syntax::caller::{self, Caller, Written};
use super::syntax::formulas::Formulas;
use super::syntax::functions::{self, Function};
use super::syntax::source::Source;
use super::syntax::{boards, cells, constants, reach, sites, trial_code, variables};
use crate::base::error::{Result, error};
use crate::course::file::{extension, file_name};
use crate::course::language::Language;
use crate::course::program_settings::Settings;
use crate::maze::Pos;

/// The number of the last call of ours, which hands over a maze with a frame of walls. Each before it costs a build.
pub(crate) const FRAMED_CALL: usize = 4;
const MAX_SOURCES: usize = 64;

/// Whether a source names a function that another one defines.
fn uses_another(sources: &[Source], defined: &[Function], index: usize) -> bool {
    let names: HashSet<&str> = reach::names_in(&sources[index], sources[index].root()).collect();
    let is_named = |function: &Function| function.name != "main" && names.contains(&*function.name);
    defined.iter().any(|function| function.source != index && is_named(function))
}

/// The source to run: one that starts something. Of those it is a driver, a `main`, the one with the solution's name,
/// one that uses another's functions, or else the one with the recursion.
fn entry(sources: &[Source], functions: &[Function], dialect: &dyn Dialect, settings: &Settings) -> usize {
    if sources.len() == 1 {
        return 0;
    }
    let defined = functions::all(sources);
    let rank = |&index: &usize| {
        let source = &sources[index];
        let is_called_main = file_name(&source.copy).to_lowercase().starts_with("main");
        let has_recursion = functions.iter().any(|function| function.source == index);
        (
            dialect.has_entry(source),
            source.is_support,
            is_called_main,
            settings.is_name_of_solution(&source.name),
            !has_recursion && uses_another(sources, &defined, index),
            has_recursion,
            Reverse(folders(&source.copy).len()),
        )
    };
    (0..sources.len()).max_by_key(rank).unwrap_or(0)
}

/// `own` and `support` are paths and contents.
pub(crate) fn project(
    language: Language,
    own: &[(&str, &[u8])],
    support: &[(String, Vec<u8>)],
    settings: &Settings,
) -> Result<Project> {
    let dialect = dialect(language);
    let own = own.iter().map(|&(name, bytes)| (name, bytes, false));
    let support = support.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice(), true));
    let (mut texts, mut data) = (Vec::new(), Vec::new());
    for (path, bytes, is_support) in own.chain(support) {
        let name = file_name(path);
        let extension = extension(name);
        match Language::of(&extension) {
            Some(other) if other != language => {}
            _ if dialect.ignores(name) => {}
            None if !dialect.header_extensions().contains(&extension.as_str()) => {
                data.push((harmless_data(name), bytes.to_vec()))
            }
            _ => texts.push((path, bytes, is_support)),
        }
    }
    if texts.len() > MAX_SOURCES {
        return Err(error!("too-many-files", limit = MAX_SOURCES));
    }
    let parse = |(path, bytes, is_support): (&str, &[u8], bool)| {
        Ok(Source::parse(file_name(path), bytes, dialect.grammar(), is_support)?.found_at(path))
    };
    let sources: Vec<Source> = texts.into_iter().map(parse).collect::<Result<_>>()?;
    functions::check_limits(&sources)?;
    let mut sources = copies::lay_out(sources, language, settings);
    // A program with a main of its own, in a language that allows only one, needs no driver.
    if !dialect.allows_two_entries()
        && !settings.ignore_main
        && sources.iter().any(|source| !source.is_support && dialect.has_entry(source))
    {
        sources.retain(|source| !source.is_support || !dialect.has_entry(source));
    }
    Ok(of_sources(language, sources, data, settings))
}

fn chosen(mut functions: Vec<Function>, sources: &[Source], settings: &Settings) -> Vec<Function> {
    functions.retain(|function| {
        !sources[function.source].is_support
            && settings.function.as_ref().is_none_or(|name| *name == function.name)
    });
    functions
}

/// The same program, to be recorded as any recursion and not as a search in a maze.
pub(crate) fn for_any_function(project: &Project, settings: &Settings, shown: &[String]) -> Project {
    let (sources, dialect) = (project.sources.clone(), dialect(project.language));
    let functions = chosen(functions::any_recursive(&sources), &sources, settings);
    let mut boards = boards::sites(&sources, &functions);
    boards.retain(|site| dialect.shares_stored_lists() || !matches!(site.role, Role::Stores { .. }));
    let state = WatchedState {
        boards,
        snapshots: dialect.probes().map(|_| variables::snapshots(&sources, &functions)).unwrap_or_default(),
        formulas: Formulas::find(&sources, &functions),
        shown: shown.to_vec(),
    };
    Project {
        tells_values: true,
        sites: sites::with_all_loops(&sources, &functions),
        state,
        grid_sites: Vec::new(),
        literals: Vec::new(),
        sources,
        functions,
        ..project.clone()
    }
}

fn of_sources(language: Language, sources: Vec<Source>, data: Contents, settings: &Settings) -> Project {
    let dialect = dialect(language);
    let functions = chosen(functions::recursive(&sources), &sources, settings);
    let entry = entry(&sources, &functions, dialect, settings);
    let has_entry = sources.get(entry).is_some_and(|source| dialect.has_entry(source));
    let has_driver = sources.get(entry).is_some_and(|source| source.is_support);
    let is_driven = has_driver && settings.input.is_some();
    let literals = if is_driven { Vec::new() } else { literal::find(&sources, dialect.grids()) };
    let searches: Vec<&str> = functions.iter().map(|function| function.name.as_str()).collect();
    let left_out = |source: &Source| {
        let is_imported = has_driver && settings.ignore_main && !dialect.is_typed() && !source.is_support;
        if is_imported { trial_code::statements(source, &searches) } else { Vec::new() }
    };
    Project {
        left_out: sources.iter().map(left_out).collect(),
        called_by_us: None,
        lab_edits: None,
        tells_values: false,
        state: WatchedState::default(),
        language,
        sites: sites::find(&sources, &functions),
        grid_sites: cells::sites(&sources, &functions),
        stamped: cells::stamped(&sources, &functions),
        file_names: constants::file_names(&sources),
        sources,
        functions,
        literals,
        entry,
        has_entry,
        name_for_support: name_for_support(settings).to_owned(),
        data,
    }
}

/// The same program with another text for one of its sources.
pub(crate) fn with_text(
    project: &Project,
    source: usize,
    text: &str,
    settings: &Settings,
) -> Result<Project> {
    let mut sources = project.sources.clone();
    sources[source] = sources[source].rewritten(text)?;
    Ok(of_sources(project.language, sources, project.data.clone(), settings))
}

/// The maze that is written in a program, and its likeliest start: a marker, or the first cell inside a frame.
fn written_maze(project: &Project) -> Option<Written> {
    let literal = project.literals.iter().max_by_key(|literal| literal.cells.len())?;
    let (rows, cols) = (literal.cells.len() / literal.cols, literal.cols);
    let marked = literal.cells.iter().position(|cell| cell.eq_ignore_ascii_case("s"));
    let is_framed = literal.cells.chunks(cols).all(|row| row[0] == literal.cells[0])
        && literal.cells[..cols].iter().all(|cell| *cell == literal.cells[0])
        && literal.cells.get(cols + 1) != literal.cells.first();
    let start = marked.unwrap_or(if is_framed { cols + 1 } else { 0 });
    Some(Written { rows, cols, start: Pos::new((start / cols) as i32, (start % cols) as i32) })
}

/// A call of ours, and the source that it goes into.
struct PlannedCall {
    nth: usize,
    source: usize,
    /// How many functions of the student's it passes by.
    depth: usize,
    caller: Caller,
}

/// One for each function through which a program's search can be started.
fn planned_calls(project: &Project) -> Vec<PlannedCall> {
    let is_typed = dialect(project.language).is_typed();
    let looks_into_grid = |index: usize| project.grid_sites.iter().any(|site| site.function == Some(index));
    let ranked = project.functions.iter().enumerate().rev();
    let search =
        ranked.max_by_key(|&(index, function)| (function.inner.len().min(2), looks_into_grid(index)));
    let Some((_, search)) = search.filter(|_| !project.is_driven()) else { return Vec::new() };
    let source = &project.sources[search.source];
    let callers = caller::ways_in(source, search).into_iter().enumerate().flat_map(|(depth, function)| {
        let usual = Caller::new(source, function, &project.grid_sites, is_typed, written_maze(project));
        let resized = usual.as_ref().and_then(|caller| caller.with_written_size(source));
        usual.into_iter().chain(resized).map(move |caller| (depth, caller))
    });
    let callers: Vec<(usize, Caller)> = callers.take(FRAMED_CALL).collect();
    let framed = callers.iter().find_map(|(depth, caller)| Some((FRAMED_CALL, (*depth, caller.in_frame()?))));
    let planned = |(nth, (depth, caller))| PlannedCall { nth, source: search.source, depth, caller };
    callers.into_iter().enumerate().chain(framed).map(planned).collect()
}

fn with_call(project: &Project, call: PlannedCall, settings: &Settings) -> Option<Project> {
    let PlannedCall { nth, source, depth, caller } = call;
    let (mut sources, own) = (project.sources.clone(), &project.sources[source]);
    sources[source] = own.with(dialect(project.language).caller(&caller.placed_in(own), own)?).ok()?;
    let made_up =
        caller.maze().map(|_| MadeUp { rows: caller.rows, cols: caller.cols, is_framed: nth == FRAMED_CALL });
    Some(Project {
        entry: source,
        has_entry: true,
        called_by_us: Some(OurCall { made_up, is_shortcut: depth > 0, nth }),
        ..of_sources(project.language, sources, project.data.clone(), settings)
    })
}

/// The same program with each call of ours.
pub(crate) fn with_callers(project: &Project, settings: &Settings) -> Vec<Project> {
    planned_calls(project).into_iter().filter_map(|call| with_call(project, call, settings)).collect()
}

/// Another text of a program, with the very call that the `plain` one gets.
pub(crate) fn with_call_of(
    plain: &Project,
    nth: usize,
    other: &Project,
    settings: &Settings,
) -> Option<Project> {
    with_call(other, planned_calls(plain).into_iter().find(|call| call.nth == nth)?, settings)
}
