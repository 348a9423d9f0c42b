//! Reads a saved trace, and believes nothing in it that the maze or the frames contradict.

use std::path::Path;

use super::label::{Label, Labelled, MAX_FILE_BYTES, damaged, parse};
use super::{BacktrackRecord, Document, FORMAT, FrameRecord, MazeRecord, StatsRecord, VERSION, Visited};
use crate::base::error::{Error, Result, error};
use crate::base::files::{Disk, Files};
use crate::base::text::{self, excerpt};
use crate::engine::solve::{self, MAX_CALLS};
use crate::explain::{CallRow, Outline, RowKind, View};
use crate::maze::{Cell, Grid, MAX_CELLS, Maze, Origin, Pos};
use crate::solver::{Form, Solver};
use crate::trace::{Ending, FlatCall, Maker, Nesting, Outcome, Recorder, Step, Trace};

fn bad_frame(id: usize) -> Error {
    error!("trace-bad-frame", call = id)
}

impl Trace {
    /// Opens a trace that was saved as JSON. `-` is standard input.
    pub fn open(path: impl AsRef<Path>) -> Result<Trace> {
        Self::from_json(&text::decode(&Disk.read(path.as_ref(), MAX_FILE_BYTES)?))
            .map_err(|e| e.in_file(path))
    }

    /// Reads a trace from the text of its JSON file.
    pub fn from_json(text: &str) -> Result<Trace> {
        read(text)?.ok_or_else(|| error!("trace-not-a-trace"))
    }
}

impl Labelled for Document {
    fn label(&self) -> Label {
        Label { format: Some(self.format.as_str().into()), version: Some(self.version) }
    }
}

/// `None` for a file of another format.
pub(crate) fn read(text: &str) -> Result<Option<Trace>> {
    parse(text, FORMAT, VERSION)?.map(rebuild).transpose()
}

fn maze(record: &MazeRecord) -> Result<Maze> {
    let regular = record.grid.len() == record.rows && record.grid.iter().all(|row| row.len() == record.cols);
    let cell = |digit: u8| [Cell::Open, Cell::Wall].get(usize::from(digit.wrapping_sub(b'0'))).copied();
    let cells: Option<Vec<Cell>> = record.grid.iter().flat_map(|row| row.bytes()).map(cell).collect();
    let cells = cells.filter(|cells| regular && (1..=MAX_CELLS).contains(&cells.len()));
    let grid = Grid::new(record.cols, cells.ok_or_else(|| damaged("maze.grid"))?);
    let exits: Vec<Pos> = record.exits.iter().map(|&exit| exit.into()).collect();
    if exits.is_empty() || exits.iter().any(|&exit| grid.index(exit).is_none()) {
        return Err(damaged("maze.exits"));
    }
    let text = |field: &Option<String>| field.as_deref().map(|text| excerpt(text, 255));
    let plain = Origin::default();
    let (name, wall) = (text(&record.name).unwrap_or(plain.name), text(&record.wall).unwrap_or(plain.wall));
    Ok(Maze::new(grid, record.start.into(), exits, Origin { name, title: text(&record.title), wall }))
}

/// Turns the flat frames back into calls and returns.
fn record(frames: &[FrameRecord], ending: Ending) -> Result<Recorder> {
    let mut nesting = Nesting::<Recorder>::default();
    for (index, frame) in frames.iter().enumerate() {
        let caller = frame.parent.map(|id| id as usize);
        if let Some(never_returned) = nesting.return_to(caller) {
            return Err(bad_frame(never_returned));
        }
        let stuck_early =
            frame.outcome != Outcome::Explore && frame.returned.is_none() && index + 1 != frames.len();
        let outlives_caller =
            frame.returned.is_none() && nesting.innermost().is_some_and(|caller| caller.returned.is_some());
        if nesting.innermost().is_none() != (index == 0) || stuck_early || outlives_caller {
            return Err(bad_frame(index + 1));
        }
        let (id, pos) = (frame.id as usize, Pos::new(frame.row, frame.col));
        nesting.add(FlatCall { id, caller, pos, outcome: frame.outcome, returned: frame.returned });
    }
    match frames.first() {
        Some(first) if first.returned.is_some() != (ending == Ending::Returned) => Err(damaged("ending")),
        _ => Ok(nesting.finish()),
    }
}

/// The frames that a trace has by its own account.
fn frames(trace: &Trace) -> impl Iterator<Item = FrameRecord> {
    Outline::new(trace, View::default()).filter_map(|row| {
        let RowKind::Call(CallRow { attempt, returned, .. }) = row.kind else { return None };
        Some(FrameRecord {
            id: attempt.call?,
            parent: attempt.caller.map(|caller| caller.id),
            depth: attempt.depth,
            row: attempt.pos.row,
            col: attempt.pos.col,
            via: attempt.via,
            outcome: attempt.finding.outcome(),
            visited: Visited::of(attempt.finding),
            returned,
        })
    })
}

/// The first call whose outcome is not what its cell holds.
fn first_false_outcome(trace: &Trace) -> Option<u32> {
    trace.cursor().find_map(|step| {
        let Step::Attempt(attempt) = step else { return None };
        let holds = match attempt.finding.outcome() {
            Outcome::Explore => true,
            Outcome::Exit => trace.maze.is_exit(attempt.pos),
            // A program's own marks may differ from those that its style suggests.
            Outcome::Visited if trace.program().is_some() => trace.maze.grid.is_open(attempt.pos),
            Outcome::Refused if trace.program().is_some() => true,
            outcome => outcome == Outcome::rejecting(attempt.cell),
        };
        attempt.call.filter(|_| !holds)
    })
}

fn rebuild(document: Document) -> Result<Trace> {
    if document.partial {
        return Err(error!("trace-partial"));
    }
    if document.frames.len() > MAX_CALLS as usize {
        return Err(error!("bad-budget", limit = MAX_CALLS));
    }
    let super::SolverRecord { name, order, checks, marks, goal, mistake } = document.solver;
    let solver = Solver { form: name.unwrap_or(Form::Classic), order, checks, marks, goal, mistake };
    let solver = solver.settled().map_err(|_| damaged("solver"))?;
    let mut trace = record(&document.frames, document.ending)?.finish(
        maze(&document.maze)?,
        solver,
        Maker::Engine,
        document.ending,
    );
    if let Some(program) = &document.program {
        let [file, function, language] =
            [&program.file, &program.function, &program.language].map(|text| excerpt(text, 255));
        let is_whole = program.return_lines.len() == document.frames.len()
            && program.tests.iter().all(|tests| tests.is_sorted_by_key(|test| test.call))
            && language.chars().all(|c| c.is_ascii_lowercase());
        let facts = crate::trace::ProgramFacts {
            file,
            function,
            error: program.error.as_deref().map(|text| excerpt(text, 255)),
            overflow: program.overflow.as_deref().map(|text| excerpt(text, 255)),
            ..program.clone()
        };
        trace.maker =
            Maker::Program(Box::new(Some(facts).filter(|_| is_whole).ok_or_else(|| damaged("program"))?));
        trace = solve::with_soundness_checked(trace);
    }
    let mut pairs = frames(&trace).zip(&document.frames);
    let differs = pairs
        .position(|(own, saved)| own != FrameRecord { visited: saved.visited.or(own.visited), ..*saved });
    drop(pairs);
    if let Some(call) =
        differs.map(|index| index + 1).or(first_false_outcome(&trace).map(|call| call as usize))
    {
        return Err(bad_frame(call));
    }
    check_totals(&trace, &document)?;
    if trace.program().is_some() {
        return Ok(trace);
    }
    // A report shows the solver's code beside the calls, so the calls must be that code's.
    let rerun = solve::solve(trace.maze.clone(), solver, Some(trace.stats.calls.max(1)))?;
    if (&rerun.log, rerun.ending) != (&trace.log, trace.ending) {
        if name.is_some() {
            return Err(damaged("solver"));
        }
        trace.maker = Maker::Unknown;
    }
    Ok(trace)
}

fn check_totals(trace: &Trace, document: &Document) -> Result<()> {
    let (own, saved) = (StatsRecord::from(&trace.stats), &document.stats);
    let counts = |stats: &StatsRecord| (stats.calls, stats.max_depth, stats.backtracks);
    let checks = [
        (
            "stats",
            counts(&own) == counts(saved) && (saved.outcomes.is_none() || saved.outcomes == own.outcomes),
        ),
        ("result", trace.result() == document.result),
        ("path", trace.path_cells().map(|pos| pos.pair()).eq(document.path.iter().copied())),
        ("final_grid", trace.final_grid().lines().eq(document.final_grid.iter().map(String::as_str))),
        (
            "backtracks",
            trace
                .cursor()
                .filter_map(|step| BacktrackRecord::of(&step))
                .eq(document.backtracks.iter().copied()),
        ),
    ];
    checks.into_iter().find(|(_, holds)| !holds).map_or(Ok(()), |(field, _)| Err(damaged(field)))
}
