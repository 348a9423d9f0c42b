//! Which mistake, on which line, lies behind a wrong answer.

use super::diagnose::Doctor;
use super::trial::{Call, Trial};
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::mistake::MistakeId;
use crate::course::style::CallsOn;
use crate::maze::{Dir, Pos};

impl Doctor<'_> {
    /// The line of the `if` that a call returned from.
    pub fn guard_line(&self, call: &Call) -> u32 {
        let line = call.end.map(|(_, line)| line).filter(|&line| line > 0).unwrap_or(self.function.line);
        self.function.guards.get(&line).copied().unwrap_or(line)
    }

    /// The line of a function's nth recursive call, or of its only one.
    pub fn call_line(&self, nth: usize) -> u32 {
        self.function
            .inner
            .get(nth)
            .or(self.function.inner.first())
            .map_or(self.function.line, |site| site.line)
    }

    /// The line on which a call makes one of its own, as far as that can be told.
    pub fn line_of(&self, trial: &Trial, parent: &Call, child: usize) -> u32 {
        let (behaviour, dir) = (self.behaviour, parent.pos.dir_to(trial.calls[child].pos));
        let nth = if behaviour.style.calls_on == CallsOn::ALL {
            parent.children.iter().position(|&each| each == child)
        } else {
            behaviour
                .style
                .solver
                .order
                .dirs()
                .iter()
                .position(|&each| behaviour.is_order_known && Some(each) == dir)
        };
        self.call_line(nth.unwrap_or(0))
    }

    /// The first line that matches: in the function if any does, else anywhere in its file.
    pub fn line_like(&self, pattern: &str) -> Option<u32> {
        let pattern = regex::Regex::new(pattern).ok()?;
        let lines = (1..).zip(self.project.sources[self.function.source].text.lines());
        let found: Vec<u32> = lines
            .filter(|(_, text)| pattern.is_match(text) && !text.trim_start().starts_with("for"))
            .map(|(line, _)| line)
            .collect();
        found
            .iter()
            .copied()
            .find(|line| (self.function.line + 1..=self.function.last_line).contains(line))
            .or(found.first().copied())
    }

    pub fn bounds_test(&self) -> Option<u32> {
        self.line_like(r"[<>]=? *-?[01]\b|\b-?[01] *[<>]")
    }

    pub fn bounds_line(&self) -> u32 {
        self.bounds_test().or_else(|| self.line_like(r"\w\[[a-z]")).unwrap_or(self.function.line)
    }

    fn odd_step(&self, trial: &Trial) -> Option<(MistakeId, u32)> {
        let is_odd = |parent: &Call, nth: usize| {
            let pos = trial.calls[parent.children[nth]].pos;
            parent.pos.dir_to(pos).is_none()
                || parent.children[..nth].iter().any(|&earlier| trial.calls[earlier].pos == pos)
        };
        let nth = trial
            .explorers()
            .find_map(|parent| (0..parent.children.len()).find(|&nth| is_odd(parent, nth)))?;
        // Only a solver that makes all its calls makes its nth from the nth place in its source.
        let is_in_place = self.behaviour.style.calls_on == CallsOn::ALL || self.function.inner.len() == 1;
        let line = is_in_place.then(|| self.call_line(nth)).or(self.function.odd_call);
        Some((MistakeId::WrongStep, line.unwrap_or(self.function.line)))
    }

    /// True, though there is no way out.
    pub fn false_success(&self, trial: &Trial) -> Result<(MistakeId, u32)> {
        self.is_value_certain()?;
        let (maze, origin) = (
            &trial.maze,
            self.behaviour.origin(trial).ok_or_else(|| Doubt::from(ProgramDoubt::UnclearValue))?,
        );
        let walled = |pos: Pos| maze.is_exit(pos) && !maze.grid.is_open(pos);
        let tests_next_door =
            self.trials.iter().all(|other| other.calls.iter().all(|call| !other.maze.is_exit(call.pos)));
        Ok(match self.odd_step(trial) {
            _ if walled(origin.pos)
                || (tests_next_door && origin.pos.neighbours().into_iter().any(walled)) =>
            {
                (MistakeId::ExitBeforeWall, self.guard_line(origin))
            }
            Some(step) if maze.is_exit(origin.pos) => step,
            _ if maze.grid.is_open(origin.pos) && origin.children.is_empty() && !origin.is_repeat => {
                (MistakeId::ExitTest, self.guard_line(origin))
            }
            _ if maze.grid.index(origin.pos).is_none() => (MistakeId::Bounds, self.guard_line(origin)),
            _ => (MistakeId::Unknown, self.guard_line(origin)),
        })
    }

    /// A side of the grid, as a test on cells, that holds every neglected cell of every run and no entered one.
    fn refused_edge(&self, trial: &Trial) -> bool {
        let (rows, cols) = (trial.maze.grid.rows() as i32, trial.maze.grid.cols() as i32);
        let sides: [&dyn Fn(Pos) -> bool; 6] = [
            &|p| p.row == 0,
            &|p| p.col == 0,
            &|p| p.row == rows - 1,
            &|p| p.col == cols - 1,
            &|p| p.row >= cols,
            &|p| p.col >= rows,
        ];
        let alike = || {
            self.trials
                .iter()
                .chain([trial])
                .filter(|other| other.maze.grid.corner() == trial.maze.grid.corner())
        };
        let is_shut = |side: &&&dyn Fn(Pos) -> bool| {
            alike().all(|other| {
                other.calls.iter().all(|call| {
                    !side(call.pos)
                        || !self.goes_in(other, call)
                        || call.pos == other.maze.start
                        || other.maze.is_exit(call.pos)
                })
            })
        };
        let shut: Vec<_> = sides.iter().filter(is_shut).collect();
        let neglected = self.neglected(trial);
        neglected.iter().any(|&(pos, _)| !trial.maze.is_exit(pos))
            && neglected.iter().all(|&(pos, _)| shut.iter().any(|side| side(pos)))
    }

    /// False, though there is a way out.
    pub fn false_failure(&self, trial: &Trial) -> Result<(MistakeId, u32)> {
        let (maze, behaviour) = (&trial.maze, self.behaviour);
        let drops = |call: &&Call| {
            !behaviour.is_success(trial, call)
                && call.children.iter().any(|&child| behaviour.is_success(trial, &trial.calls[child]))
        };
        if let Some(call) = trial.calls.iter().rfind(drops) {
            self.is_value_certain()?;
            let unused = self.function.inner.iter().find(|site| !site.is_used);
            let child = call.children.iter().find(|&&child| behaviour.is_success(trial, &trial.calls[child]));
            let line = child.map(|&child| self.line_of(trial, call, child));
            let is_plain = self.function.inner.len() == 1 || behaviour.is_order_known;
            let line = line.filter(|_| is_plain).or(unused.map(|site| site.line));
            return Ok((MistakeId::ResultDropped, line.unwrap_or(self.guard_line(call))));
        }
        let never_moves = self.trials.iter().all(|other| other.calls.len() <= 1);
        let off_by_one = || {
            self.line_like(r"\b[a-z]\w* *(<=|>) *0\b").filter(|_| maze.start.row == 0 || maze.start.col == 0)
        };
        let neglected = self.neglected(trial);
        let missing = |dir: &Dir| !behaviour.dirs.contains(dir);
        let one_way = |other: &Trial| {
            other.explorers().all(|call| {
                call.children
                    .iter()
                    .filter(|&&child| {
                        !other.calls[child].children.is_empty() || !behaviour.style.calls_on.wall
                    })
                    .count()
                    <= 1
            })
        };
        let gives_up = || {
            trial
                .explorers()
                .filter(|call| neglected.iter().any(|&(pos, dir)| call.pos.step(dir) == pos))
                .last()
        };
        let all_neglected = || self.trials.iter().filter(|other| self.refused_edge(other)).count();
        Ok(match self.odd_step(trial).or_else(|| self.trials.iter().find_map(|other| self.odd_step(other))) {
            _ if never_moves => off_by_one()
                .map_or((MistakeId::AlwaysFalse, self.guard_line(&trial.calls[0])), |line| {
                    (MistakeId::Bounds, line)
                }),
            Some(step) => step,
            _ if self.refused_edge(trial) && !neglected.iter().all(|(_, dir)| missing(dir)) => {
                (MistakeId::Bounds, self.bounds_line())
            }
            _ if self.trials.iter().all(one_way)
                && self.trials.iter().any(|other| behaviour.answer(other) == Some(true))
                && gives_up().is_some()
                && !neglected.iter().all(|(_, dir)| missing(dir)) =>
            {
                let last_try =
                    gives_up().and_then(|call| Some(self.line_of(trial, call, *call.children.last()?)));
                (MistakeId::NoBacktrack, last_try.unwrap_or(self.function.line))
            }
            // One that tests before it calls may have had no chance to show its other directions.
            _ if behaviour.dirs.len() == 1
                && self.function.inner.len() > 1
                && (behaviour.style.calls_on.outside || behaviour.style.calls_on.wall) =>
            {
                (MistakeId::NoBacktrack, self.call_line(0))
            }
            _ if !neglected.is_empty() && neglected.iter().all(|(_, dir)| missing(dir)) => {
                (MistakeId::MissingDirection, self.call_line(0))
            }
            _ if neglected.iter().all(|&(pos, _)| maze.is_exit(pos)) && all_neglected() > 0 => {
                (MistakeId::Bounds, self.bounds_line())
            }
            _ if neglected.iter().all(|&(pos, _)| maze.is_exit(pos)) => {
                self.is_value_certain()?;
                let refusal = trial.calls.iter().find(|call| {
                    maze.is_exit(call.pos) && call.children.is_empty() && behaviour.style.calls_on.wall
                });
                (
                    MistakeId::ExitTest,
                    refusal
                        .map(|call| self.guard_line(call))
                        .or_else(|| self.line_like(r"== *[\w.]+.*(&&|\band\b).*=="))
                        .unwrap_or(self.function.line),
                )
            }
            _ => return Err(ProgramDoubt::OtherMaze.into()),
        })
    }
}
