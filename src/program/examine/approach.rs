//! Gets a program's mazes into it: by what it reads, or in the place of its own. Then finds the best reading.

use super::examination::Examination;
use super::experiment::{Experiment, Terms, budget};
use super::{exits, rules};
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::course::program_settings::MazeKind;
use crate::maze::{Cell, Maze};
use crate::program::diagnose::fault::Findings;
use crate::program::infer::holder::Place;
use crate::program::infer::input;
use crate::program::infer::legend::spare_symbols;
use crate::program::infer::reading::Supply;
use crate::program::infer::tester::{Extent, Tester};
use crate::program::record::grids::SeenGrid;
use crate::program::suite::open_cells;

/// How many symbols a program is examined with in full, to find the one that marks its exit.
const MAX_EXIT_SYMBOLS: usize = 3;

pub(super) struct Examined<'a> {
    pub experiment: Experiment<'a>,
    pub examination: Examination,
}

/// The examination under the reading that explains the program best.
fn under_best_reading(experiment: &Experiment) -> Result<Examination> {
    let mut best: Option<Examination> = None;
    for reading in experiment.readings()? {
        let examination = exits::with_ends_swapped(experiment, experiment.under(reading)?)?;
        let examination = exits::with_best_exit(experiment, examination)?;
        if best.as_ref().is_none_or(|best| examination.explains_more_than(best)) {
            best = Some(examination);
        }
        if best.as_ref().is_some_and(Examination::has_right_search) {
            break;
        }
    }
    best.ok_or(ProgramDoubt::NoMaze.into())
}

impl<'a> Examined<'a> {
    /// An earlier run may have left something behind in its process, so a failure must show in a new one too.
    fn new(experiment: Experiment<'a>) -> Result<Self> {
        let (mut examination, program) = (under_best_reading(&experiment)?, experiment.tester.program);
        let Examination { reading, trials, passed, findings, .. } = &examination;
        let first_failed = passed.iter().position(|passed| !passed);
        let shown = findings.diagnosis().map(|diagnosis| diagnosis.trial).or(first_failed);
        if let Some(trial) = shown.map(|index| &trials[index])
            && !examination.is_correct()
            && !program.has_stalled()
        {
            if program.stop_sharing()
                && !experiment.tester.trial(reading, &trial.maze, budget(&trial.maze))?.is_like(trial)
            {
                examination = under_best_reading(&experiment)?;
            } else {
                program.share_again();
            }
        }
        Ok(Self { experiment, examination })
    }

    /// The same program, with other settings.
    fn again(&self, change: impl Fn(&mut Tester)) -> Result<Self> {
        let Experiment { tester, input, .. } = &self.experiment;
        let terms = self.experiment.terms();
        let mut tester = tester.clone();
        change(&mut tester);
        Self::new(match input {
            Some(input) => Experiment::on_input(input.reader.with(tester), terms)?,
            None => Experiment::on_own_maze(tester, terms)?,
        })
    }

    /// Whether its search sees the same grids with a wall on the exit as without, because it sets that cell itself.
    fn sets_its_exit(&self) -> Result<bool> {
        let Examination { reading, trials, findings, .. } = &self.examination;
        let Some(diagnosis) =
            findings.diagnosis().filter(|found| found.fault.cause.id == MistakeId::ExitBeforeWall)
        else {
            return Ok(false);
        };
        let walled = &trials[diagnosis.trial].maze;
        let mut open = walled.clone();
        walled.exits().iter().for_each(|&exit| open.grid.set(exit, Cell::Open));
        let seen = |maze| -> Result<Vec<_>> {
            let run = self.experiment.tester.run(&reading.supply, maze, Extent::GLIMPSE)?;
            Ok(SeenGrid::all(&run.events).into_iter().map(|grid| grid.rows).collect())
        };
        let with_wall = seen(walled)?;
        let has_walls =
            |rows: &Vec<Vec<_>>| rows.iter().flatten().filter(|cell| **cell != rows[0][0]).count() > 2;
        Ok(with_wall.iter().any(has_walls) && with_wall == seen(&open)?)
    }

    /// A program that gets its mazes from us, and never succeeds on the far corner, may look for a marker there.
    fn with_exit_marker(self) -> Result<Self> {
        let Self { experiment, examination } = &self;
        let (tester, project) = (&experiment.tester, experiment.project());
        let solvable =
            examination.trials.iter().filter(|trial| trial.maze.is_solvable() && trial.stop.is_none());
        let simplest = solvable.min_by_key(|trial| open_cells(&trial.maze));
        let is_ours_to_find = experiment.has_our_mazes() && tester.settings.exit.is_none();
        let Some(plain) = simplest.filter(|_| is_ours_to_find && !examination.succeeds_on_its_exit()) else {
            return Ok(self);
        };
        let mut walled = plain.maze.clone();
        walled.grid.set(plain.maze.exits()[0], Cell::Wall);
        let walled = tester.trial(&examination.reading, &walled, budget(&walled))?;
        let mut tried = 0;
        for symbol in spare_symbols(project, None) {
            let mark = |tester: &mut Tester| {
                (tester.settings.exit, tester.exit_marker) = (Some(symbol.to_string()), Some(symbol.clone()))
            };
            let mut marking = tester.clone();
            mark(&mut marking);
            let marked = marking.trial(&examination.reading, &plain.maze, budget(&plain.maze))?;
            if marked.calls.len() < 2
                || marked.is_like(plain)
                || marked.is_like(&walled)
                || tried == MAX_EXIT_SYMBOLS
            {
                continue;
            }
            tried += 1;
            let other = self.again(mark)?;
            if other.examination.is_correct() || other.examination.succeeds_on_its_exit() {
                return Ok(other);
            }
        }
        Ok(self)
    }

    /// A program that is told its ends may rely on a frame of walls. Only the assignment's mazes can say if it may.
    fn with_frame(mut self) -> Result<Self> {
        let Self { experiment, examination } = &self;
        let may_need_it =
            matches!(examination.findings.mistake(), None | Some(MistakeId::Bounds | MistakeId::WrongStart));
        let has_open_edge =
            |maze: &Maze| maze.grid.border().filter(|&pos| maze.grid.is_open(pos)).count() > 2;
        let is_open = experiment.input.is_some()
            && experiment.has_our_mazes()
            && !experiment.tester.settings.skip.contains(&MazeKind::OpenEdge)
            && !experiment.mazes.iter().any(has_open_edge);
        if examination.is_correct() || !may_need_it || !is_open || experiment.tester.program.has_stalled() {
            return Ok(self);
        }
        let framed = self.again(|tester| tester.settings.skip.push(MazeKind::OpenEdge));
        match framed.ok().filter(|framed| framed.examination.is_correct()) {
            Some(framed) if !experiment.mazes.is_empty() => return Ok(framed),
            Some(_) => self.examination.findings = ProgramDoubt::NeedsFrame.into(),
            None => {}
        }
        Ok(self)
    }

    /// A copy that is made before the search first names a cell keeps the program's own maze. A literal comes earlier.
    fn with_literal(self) -> Self {
        let Examination { reading, findings, .. } = &self.examination;
        let is_running = matches!(&reading.supply, Supply::Held(holder, _) if matches!(holder.place, Place::Running { .. }));
        let may_have_two_mazes = matches!(
            findings.mistake(),
            Some(MistakeId::ThroughWall | MistakeId::ExitBeforeWall | MistakeId::Unknown)
        ) || matches!(
            findings,
            Findings::Unclear(Doubt::Program(ProgramDoubt::OtherMaze | ProgramDoubt::SkipsMaze { .. }))
        );
        if !is_running || !may_have_two_mazes || self.experiment.project().literals.is_empty() {
            return self;
        }
        let is_better =
            |other: &Self| other.examination.is_correct() || (other.is_judged() && !self.is_judged());
        self.again(|tester| tester.uses_literal = true).ok().filter(is_better).unwrap_or(self)
    }

    fn finished(mut self) -> Result<Self> {
        if !self.examination.is_correct() {
            self = self.with_literal().with_exit_marker()?.with_frame()?;
        }
        if self.sets_its_exit()? {
            self = self.again(|tester| tester.settings.skip.push(MazeKind::WalledExit))?;
        }
        let program = self.experiment.tester.program;
        if self.examination.may_have_a_spoilt_maze() && program.undo_bad_rewriting()? {
            self = self.again(|_| ())?;
        }
        rules::apply(&self.experiment, &mut self.examination);
        // What the wall clock cut off might have cleared it, and the machine may be to blame.
        if program.has_stalled() && !self.examination.is_correct() {
            self.examination.findings = ProgramDoubt::RunLimit(Limit::Clock).into();
        }
        Ok(self)
    }

    fn is_judged(&self) -> bool {
        !matches!(self.examination.findings, Findings::Unclear(_))
    }
}

/// A class that is to read its mazes may have programs that hold their own, or open a file that lies beside them.
pub(super) fn examine<'a>(tester: Tester<'a>, terms: Terms<'a>) -> Result<Examined<'a>> {
    let on_own_maze = || Examined::new(Experiment::on_own_maze(tester.clone(), terms)?)?.finished();
    if tester.settings.input.is_none() || tester.program.project.called_by_us.is_some() {
        return on_own_maze();
    }
    let on_input = input::reader(tester.clone(), terms.mazes.first())
        .and_then(|reader| Examined::new(Experiment::on_input(reader, terms)?)?.finished());
    let project = &tester.program.project;
    let has_own_maze = matches!(on_input, Err(Doubt::Program(ProgramDoubt::IgnoresInput)))
        || (!project.data.is_empty() && !project.is_driven());
    if has_own_maze
        && !on_input.as_ref().is_ok_and(|examined| examined.examination.is_correct())
        && let Ok(own) = on_own_maze()
        && (own.examination.is_correct()
            || (own.is_judged() && !on_input.as_ref().is_ok_and(Examined::is_judged)))
    {
        return Ok(own);
    }
    on_input
}
