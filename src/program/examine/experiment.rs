//! Puts a program through its suite under one reading.

use super::examination::Examination;
use crate::course::assignment::Fixed;
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};
use crate::course::program_settings::Settings;
use crate::maze::{Maze, Pos};
use crate::program::diagnose::fault::Findings;
use crate::program::diagnose::observations::Observations;
use crate::program::diagnose::{Diagnosed, diagnose};
use crate::program::infer::behaviour::Behaviour;
use crate::program::infer::candidates;
use crate::program::infer::reading::{Reading, Supply};
use crate::program::infer::tester::{TEST_CALLS, Tester};
use crate::program::infer::trial::Trial;
use crate::program::project::Project;
use crate::program::run::runner::Run;
use crate::program::suite::Suites;
use crate::program::suite::blueprint::Blueprint;
use crate::solver::{Goal, Order};

/// What is the same for every reading of one program.
pub(super) struct Experiment<'a> {
    pub tester: Tester<'a>,
    pub fixed: Fixed,
    pub suites: &'a Suites,
    /// The assignment's.
    pub mazes: &'a [Maze],
    /// The program's first run: as it is written, or if it reads its maze, on `first_maze`.
    pub first: Run,
    pub first_maze: Option<Maze>,
}

/// The directions that a way out may take.
fn directions(settings: &Settings, fixed: &Fixed) -> Order {
    settings.directions.or(fixed.order).unwrap_or(Order::NESW)
}

impl<'a> Experiment<'a> {
    pub fn begin(tester: Tester<'a>, fixed: Fixed, suites: &'a Suites, mazes: &'a [Maze]) -> Result<Self> {
        let Tester { program, settings } = tester;
        let mut first_maze = None;
        if settings.input.is_some() {
            let suite =
                suites.of(&Blueprint::of_input(mazes.first(), settings, directions(settings, &fixed)));
            let largest = suite.iter().rfind(|maze| maze.is_solvable()).or(suite.last());
            first_maze = Some(largest.cloned().ok_or(ProgramDoubt::NoRoom)?);
        }
        let first = tester.run(first_maze.as_ref().map(|maze| (&Supply::Input, maze)), TEST_CALLS)?;
        if first_maze.is_none() && program.project.literals.is_empty() {
            return Err(match program.why_no_calls(&first) {
                refused @ Doubt::Program(ProgramDoubt::CompileError { .. }) => refused,
                _ => ProgramDoubt::NoMaze.into(),
            });
        }
        Ok(Self { tester, fixed, suites, mazes, first, first_maze })
    }

    pub fn project(&self) -> &'a Project {
        &self.tester.program.project
    }

    pub fn dirs(&self) -> Order {
        directions(self.tester.settings, &self.fixed)
    }

    pub fn readings(&self) -> Result<Vec<Reading>> {
        let Tester { program, settings } = self.tester;
        let given =
            candidates::Given { program, settings, first_maze: self.first_maze.as_ref(), mazes: self.mazes };
        candidates::readings(&given, &self.first)
    }

    pub fn observations<'b>(
        &'b self,
        reading: &Reading,
        behaviour: &'b Behaviour,
        trials: &'b [Trial],
    ) -> Observations<'b> {
        let project = self.project();
        let must_list_all = self.fixed.goal == Some(Goal::All);
        Observations {
            project,
            function: &project.functions[reading.function],
            behaviour,
            trials,
            dirs: self.dirs(),
            must_list_all,
        }
    }

    /// Whether a maze can be put into the program as it is.
    pub fn fits(&self, reading: &Reading, maze: &Maze) -> bool {
        let (own, settings) = (&reading.own, self.tester.settings);
        if let Supply::Literal { .. } = reading.supply {
            let keeps = |(pos, &is_free): (Pos, &bool)| is_free || own.grid.get(pos) == maze.grid.get(pos);
            return own.grid.corner() == maze.grid.corner()
                && own.grid.positions().zip(&reading.free).all(keeps);
        }
        let ([start_marker, exit_marker], &[exit]) = (settings.markers(), maze.exits()) else { return false };
        let layout = settings.input.as_deref().unwrap_or_default();
        let is_told_the_ends = (layout.contains("{start_row}") && layout.contains("{exit_row}"))
            || (start_marker.is_some() && exit_marker.is_some());
        let has_usual_ends = (maze.start == own.start && exit == maze.grid.corner()) || maze.is_same(own);
        (exit_marker.is_none() || maze.grid.is_open(exit)) && (is_told_the_ends || has_usual_ends)
    }

    /// Those of the assignment's mazes that the program can be run on, and does not have already.
    fn given_mazes(&self, reading: &Reading) -> impl Iterator<Item = &Maze> {
        let own = &reading.own;
        self.mazes.iter().filter(move |maze| {
            let has_its_ends = matches!(reading.supply, Supply::Input)
                || (maze.start, maze.exits()) == (own.start, own.exits());
            self.fits(reading, maze) && !maze.is_same(own) && maze.grid.is_open(maze.start) && has_its_ends
        })
    }

    pub fn under(&self, reading: Reading) -> Result<Examination> {
        let (project, settings) = (self.project(), self.tester.settings);
        let blueprints = match reading.supply {
            Supply::Literal { index, .. } => {
                vec![Blueprint::of_literal(&reading, &project.literals[index], settings, self.dirs())]
            }
            Supply::Input => Blueprint::of_input(self.mazes.first(), settings, self.dirs()),
        };
        let suite = self.suites.of(&blueprints);
        let on_own_maze = Trial::new(project, &reading, &reading.own, &self.first)?;
        let mut trials = if blueprints[0].allows(&reading.own) || suite.is_empty() {
            vec![on_own_maze]
        } else {
            Vec::new()
        };
        let is_costly =
            |trial: &&Trial| matches!(trial.limit(), Some(Limit::CpuTime | Limit::Clock | Limit::Output));
        let mut cut_short_by = None;
        for maze in suite.iter().chain(self.given_mazes(&reading)) {
            // A program that waits or loops would cost the time limit on every maze.
            if let Some(second) = trials.iter().filter(is_costly).nth(1) {
                cut_short_by = second.limit();
                break;
            }
            trials.push(self.tester.trial(&reading, maze, TEST_CALLS)?);
        }
        let behaviour =
            Behaviour::new(&trials, &project.functions[reading.function], reading.axes, self.fixed.goal);
        let Diagnosed { mut findings, passed } = diagnose(&self.observations(&reading, &behaviour, &trials));
        if matches!(findings, Findings::Correct) && (suite.len() < 3 || !suite.iter().any(Maze::is_solvable))
        {
            findings = ProgramDoubt::NoRoom.into();
        }
        // The mazes that were not run may be the very ones that it gets wrong.
        if let (Findings::Correct, Some(limit)) = (&findings, cut_short_by) {
            findings = ProgramDoubt::RunLimit(limit).into();
        }
        Ok(Examination { reading, behaviour, trials, passed, findings })
    }
}
