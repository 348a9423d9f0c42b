//! Puts a program through its suite under each likely reading.

use super::behaviour::Behaviour;
use super::diagnose::{Diagnosis, Doctor};
use super::reading::{Reading, Supply};
use super::suite::{Frame, SHAPES, Suites};
use super::trial::{Call, Stop, TEST_CALLS, Trial};
use crate::base::error::error;
use crate::base::message::{Message, message};
use crate::course::assignment::Fixed;
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::course::program_settings::{MazeKind, Settings};
use crate::course::style::{CallsOn, Style};
use crate::maze::{Cell, Grid, Maze, Origin};
use crate::program::{Program, Project, Run, Runner};
use crate::solver::{Checks, Goal, Marks, Order, Solver};
use crate::trace::Trace;

/// The credit for a right program in a style that was not set.
const OTHER_STYLE: f64 = 0.7;

#[derive(Default)]
pub(crate) struct Examiner {
    pub settings: Settings,
    pub fixed: Fixed,
    pub support: Vec<(String, Vec<u8>)>,
    pub runner: Runner,
    /// What follows `mazetrace record FILE` in a command that repeats a run.
    pub record_options: Vec<String>,
    suites: Suites,
}

pub(super) struct Examination {
    pub reading: Reading,
    pub behaviour: Behaviour,
    pub trials: Vec<Trial>,
    pub passed: Vec<bool>,
    /// `Ok(None)` is correct, and `Err` is the reason why it can't be told.
    pub verdict: Result<Option<Diagnosis>>,
}

impl Examination {
    pub fn is_correct(&self) -> bool {
        matches!(self.verdict, Ok(None))
    }

    pub fn succeeds_on_its_exit(&self) -> bool {
        self.trials
            .iter()
            .any(|trial| self.behaviour.origin(trial).is_some_and(|call| trial.maze.is_exit(call.pos)))
    }

    /// Whether it goes wrong as it would if our rewriting had turned its maze into rubbish.
    fn may_have_a_spoilt_maze(&self) -> bool {
        let Ok(Some(diagnosis)) = &self.verdict else { return false };
        let trial = &self.trials[diagnosis.trial];
        let is_inside = |call: &Call| trial.maze.grid.index(call.pos).is_some();
        matches!(diagnosis.id, MistakeId::ThroughWall | MistakeId::AlwaysFalse | MistakeId::Unknown)
            || (trial.stop == Some(Stop::Crashed) && trial.last_open().is_some_and(is_inside))
            || trial.calls.len() == 1
    }

    /// Whether this reading of the maze should replace a likelier one.
    fn explains_more_than(&self, likelier: &Self) -> bool {
        use MistakeId::{AlwaysFalse, ThroughWall, WrongStart};
        let mistake = |each: &Self| Some(each.verdict.as_ref().ok()?.as_ref()?.id);
        // These are the mistakes that any program seems to make in a maze that was misread.
        let keeps_to_maze = matches!(mistake(likelier), Some(ThroughWall | WrongStart))
            && !matches!(mistake(self), None | Some(ThroughWall | WrongStart | AlwaysFalse));
        self.is_correct() || self.score() > likelier.score() + 0.3 || keeps_to_maze
    }

    fn solves_one(&self) -> bool {
        self.trials.iter().zip(&self.passed).any(|(trial, &passed)| passed && trial.maze.is_solvable())
    }

    /// The share of the mazes that it gets right. Saying false to everything earns nothing.
    pub fn score(&self) -> f64 {
        let passed = if self.solves_one() { self.passed.iter().filter(|&&passed| passed).count() } else { 0 };
        match &self.verdict {
            Ok(None) => 1.0,
            _ if passed == self.passed.len() => OTHER_STYLE,
            _ => passed as f64 / self.passed.len() as f64,
        }
    }

    /// The program's own style, but for what the assignment sets, and with the directions that it must have.
    pub fn asked_style(&self, fixed: &Fixed) -> Style {
        let (own, behaviour) = (self.behaviour.style, &self.behaviour);
        let whole = Some(behaviour.orders.first().copied().unwrap_or(Order::NESW))
            .filter(|_| !matches!(&self.verdict, Ok(Some(diagnosis)) if diagnosis.id == MistakeId::NoUnmark));
        let goal = fixed.goal.unwrap_or(own.solver.goal);
        let marks = if goal == Goal::All { Marks::Unmark } else { fixed.marks.unwrap_or(own.solver.marks) };
        // A solver that never meets a wall or a mark in a call may just have forgotten to test for it.
        let is_on_entry = fixed
            .checks
            .map_or(own.calls_on.outside && (own.calls_on.wall || own.calls_on.visited), |checks| {
                checks == Checks::OnEntry
            });
        let checks = if is_on_entry { Checks::OnEntry } else { Checks::BeforeCall };
        let calls_on = if is_on_entry || fixed.checks.is_some() { CallsOn::of(checks) } else { own.calls_on };
        Style {
            solver: Solver {
                order: fixed.order.or(whole).unwrap_or(own.solver.order),
                checks,
                marks,
                goal,
                ..own.solver
            },
            calls_on,
            ..own
        }
    }

    pub fn remarks(&self, program: &Program) -> Vec<Message> {
        let (function, [row, col]) =
            (&program.project.functions[self.reading.function], &self.reading.position);
        let supply = match self.reading.supply {
            Supply::Literal(index, _) => {
                message!("read-literal", line = program.project.literals[index].line)
            }
            Supply::Input => message!("read-input"),
        };
        let passed = self.passed.iter().filter(|&&passed| passed).count();
        let mut remarks = vec![
            message!("read-program", name = function.name, line = function.line, row = row, col = col),
            supply,
            message!("read-mazes", passed = passed, count = self.passed.len()),
        ];
        remarks.extend((passed > 0 && !self.solves_one()).then(|| message!("read-never-solves")));
        remarks.extend(self.is_correct().then(|| message!("read-only-search")));
        remarks
    }
}

impl Examiner {
    pub fn new(settings: Settings, fixed: Fixed, support: Vec<(String, Vec<u8>)>, runner: Runner) -> Self {
        Self { settings, fixed, support, runner, record_options: Vec::new(), suites: Suites::default() }
    }

    pub(super) fn dirs(&self) -> Option<Order> {
        self.settings.directions.or(self.fixed.order)
    }

    pub(super) fn frame(&self, maze: Maze, free: Vec<bool>, can_wall_exit: bool) -> Frame {
        // An exit that has a symbol of its own is never a wall.
        let can_wall_exit = can_wall_exit && self.settings.markers()[1].is_none();
        let skip = self.settings.skip.iter().copied().chain((!can_wall_exit).then_some(MazeKind::WalledExit));
        Frame { maze, free, dirs: self.dirs().unwrap_or(Order::NESW), skip: skip.collect() }
    }

    fn input_frames(&self) -> Vec<Frame> {
        let layout = self.settings.input.as_deref().unwrap_or_default();
        let is_square = !(layout.contains("{rows}") && layout.contains("{cols}"));
        let frame = |&(rows, cols): &(usize, usize)| {
            let mut maze = Maze::corner_to_corner(Grid::filled(rows, cols, Cell::Open));
            maze.origin = Origin {
                name: "stdin".to_owned(),
                wall: self.settings.wall.clone().unwrap_or(maze.origin.wall),
                title: None,
            };
            self.frame(maze, vec![true; rows * cols], true)
        };
        SHAPES.iter().filter(|(rows, cols)| rows == cols || !is_square).map(frame).collect()
    }

    fn frames(&self, project: &Project, reading: &Reading, mazes: &[Maze]) -> Vec<Frame> {
        let has_size = self
            .settings
            .input
            .as_deref()
            .is_some_and(|layout| layout.contains("{rows}") || layout.contains("{cols}"));
        match (&reading.supply, mazes.first()) {
            // A program that writes its own exit into the maze can't have a wall there.
            (&Supply::Literal(index, _), _) => {
                let is_free_exit = reading.own.exits().len() == 1;
                let mut frame = self.frame(
                    reading.own.clone(),
                    reading.free.clone(),
                    is_free_exit && !project.literals[index].is_stamped,
                );
                frame.skip.retain(|&case| case != MazeKind::NotSquare);
                vec![frame]
            }
            (Supply::Input, Some(maze)) if !has_size => {
                vec![self.frame(maze.clone(), vec![true; maze.grid.area()], true)]
            }
            (Supply::Input, _) => self.input_frames(),
        }
    }

    pub(super) fn doctor<'a>(
        &self,
        project: &'a Project,
        reading: &Reading,
        behaviour: &'a Behaviour,
        trials: &'a [Trial],
    ) -> Doctor<'a> {
        let (dirs, must_list_all) = (self.dirs().unwrap_or(Order::NESW), self.fixed.goal == Some(Goal::All));
        Doctor {
            project,
            function: &project.functions[reading.function],
            behaviour,
            trials,
            dirs,
            must_list_all,
        }
    }

    /// Whether a maze can be put into the program as it is.
    fn fits(&self, reading: &Reading, maze: &Maze) -> bool {
        let own = &reading.own;
        match reading.supply {
            Supply::Literal(..) => {
                own.grid.corner() == maze.grid.corner()
                    && own
                        .grid
                        .positions()
                        .zip(&reading.free)
                        .all(|(pos, &free)| free || own.grid.get(pos) == maze.grid.get(pos))
            }
            Supply::Input => {
                let has_ends =
                    self.settings.input.as_deref().is_some_and(|layout| {
                        layout.contains("{start_row}") && layout.contains("{exit_row}")
                    });
                maze.exits().len() == 1
                    && (self.settings.markers()[1].is_none() || maze.grid.is_open(maze.exits()[0]))
                    && (has_ends
                        || self.settings.markers().iter().all(Option::is_some)
                        || (maze.start, maze.exits()) == (own.start, &[maze.grid.corner()][..])
                        || maze.is_same(own))
            }
        }
    }

    pub(super) fn under(
        &self,
        program: &Program,
        reading: Reading,
        first: &Run,
        mazes: &[Maze],
    ) -> Result<Examination> {
        let frames = self.frames(&program.project, &reading, mazes);
        let suite = self.suites.of(&frames);
        let given = mazes.iter().filter(|maze| {
            self.fits(&reading, maze) && !maze.is_same(&reading.own) && maze.grid.is_open(maze.start)
        });
        let given = given.filter(|maze| {
            matches!(reading.supply, Supply::Input)
                || (maze.start, maze.exits()) == (reading.own.start, reading.own.exits())
        });
        let is_fair = frames[0].allows(&reading.own) || suite.is_empty();
        let mut trials: Vec<Trial> =
            Some(Trial::new(&reading, &reading.own, first)?).filter(|_| is_fair).into_iter().collect();
        let is_costly =
            |trial: &&Trial| matches!(trial.limit(), Some(Limit::CpuTime | Limit::Clock | Limit::Output));
        for maze in suite.iter().chain(given) {
            // A program that waits or loops would cost the time limit on every maze.
            if trials.iter().filter(is_costly).count() < 2 {
                trials.push(self.trial(program, &reading, maze, TEST_CALLS)?);
            }
        }
        let behaviour = Behaviour::new(
            &trials,
            &program.project.functions[reading.function],
            reading.axes,
            self.fixed.goal,
        );
        let (verdict, passed) = self.doctor(&program.project, &reading, &behaviour, &trials).diagnose();
        let verdict = match verdict {
            Ok(None) if suite.len() < 3 || suite.iter().all(|maze| !maze.is_solvable()) => {
                Err(ProgramDoubt::NoRoom.into())
            }
            other => other,
        };
        Ok(Examination { reading, behaviour, trials, passed, verdict })
    }

    pub(super) fn examine(&self, program: &Program, mazes: &[Maze]) -> Result<Examination> {
        let project = &program.project;
        let first_maze = self.settings.input.as_ref().map(|_| {
            let suite = self.suites.of(&self.frames(project, &Reading::blank(), mazes));
            suite
                .iter()
                .rev()
                .find(|maze| maze.is_solvable())
                .or(suite.last())
                .cloned()
                .ok_or_else(|| Doubt::from(ProgramDoubt::NoRoom))
        });
        let first_maze = first_maze.transpose()?;
        let first = self.run(program, first_maze.as_ref().map(|maze| (&Supply::Input, maze)), TEST_CALLS)?;
        if first_maze.is_none() && project.literals.is_empty() {
            return Err(Some(super::trial::no_calls(project, &first))
                .filter(|cause| matches!(cause, Doubt::Program(ProgramDoubt::CompileError { .. })))
                .unwrap_or(Doubt::from(ProgramDoubt::NoMaze)));
        }
        let mut best: Option<Examination> = None;
        for reading in self.readings(program, &first, first_maze.as_ref(), mazes)? {
            let examination = self.under(program, reading, &first, mazes)?;
            let examination = self.with_ends_swapped(program, examination, &first, mazes)?;
            let examination = self.with_best_exit(program, examination, &first, mazes)?;
            if best.as_ref().is_none_or(|best| examination.explains_more_than(best)) {
                best = Some(examination);
            }
            if best.as_ref().is_some_and(Examination::is_correct) {
                break;
            }
        }
        let mut best = best.ok_or_else(|| Doubt::from(ProgramDoubt::NoMaze))?;
        if best.may_have_a_spoilt_maze() {
            program.check_rewriting()?;
        }
        self.apply_rules(project, &mut best);
        // What the wall clock cut off might have cleared it, and the machine may be to blame.
        if program.has_stalled() && !best.is_correct() {
            best.verdict = Err(ProgramDoubt::RunLimit(Limit::Clock).into());
        }
        Ok(best)
    }

    /// The program's calls on its own maze, or on the given one. `ends_too` says whether that maze's start and exits count.
    pub fn record(
        &self,
        project: Project,
        given: Option<(&Maze, bool)>,
        max_calls: Option<u32>,
    ) -> Result<Trace> {
        project.check(&self.settings)?;
        let program = Program::build(project, &self.runner)?;
        let mazes: Vec<Maze> =
            given.iter().filter(|(_, ends_too)| *ends_too).map(|(maze, _)| (*maze).clone()).collect();
        let Examination { reading, behaviour, .. } = self.examine(&program, &mazes)?;
        let maze = match (given, &reading.supply) {
            (None, Supply::Input) => return Err(error!("program-needs-maze").into()),
            (None, _) => reading.own.clone(),
            (Some((maze, _)), _) if !self.fits(&reading, maze) => {
                return Err(error!(
                    "program-maze-misfit",
                    rows = reading.own.grid.rows(),
                    cols = reading.own.grid.cols()
                )
                .into());
            }
            (Some((maze, false)), Supply::Literal(..)) => {
                self.frame(reading.own.clone(), Vec::new(), true).with(maze.grid.clone())
            }
            (Some((maze, _)), _) => maze.clone(),
        };
        let trial = self.trial(&program, &reading, &maze, crate::engine::solve::budget(&maze, max_calls)?)?;
        Ok(super::convert::trace(&program, &reading, &behaviour, &trial))
    }
}
