//! Whether a fix is worth searching for, and which edits would prove something.
//!
//! A fix can settle a doubt too. But where the doubt is whether we have read the program rightly, an edit might only
//! make up for our misreading: turning a test of a wall around would "mend" a right program whose wall we mistook.

use super::approach::Examined;
use crate::course::doubt::Doubt;
use crate::course::doubt::ProgramDoubt::{
    Crashes, NoMain, OtherExits, OtherMaze, OtherSteps, SameOutput, SeveralSearches, UnclearValue, WhichEnds,
};
use crate::course::mistake::MistakeId;
use crate::maze::Cell;
use crate::program::diagnose::fault::Findings;
use crate::program::infer::reading::Supply;
use crate::program::repair::candidate::Reach;
use crate::program::suite::open_cells;

pub(super) struct Suspicion {
    /// For a program in doubt, this only chooses which edits are tried first.
    pub observed: MistakeId,
    /// The index of the run that shows it.
    pub trial: usize,
    /// How far an edit may reach.
    pub reach: Reach,
}

impl Suspicion {
    pub fn of(Examined { experiment, examination }: &Examined) -> Option<Self> {
        let doubt = match &examination.findings {
            Findings::Wrong(diagnosis) => {
                return Some(Self {
                    observed: diagnosis.fault.cause.id,
                    trial: diagnosis.trial,
                    reach: Reach::Task,
                });
            }
            Findings::Unclear(Doubt::Program(doubt)) => doubt,
            Findings::Unclear(_) | Findings::Correct => return None,
        };
        let has_driver = experiment.project().is_driven();
        let reach = match doubt {
            // The assignment says what its wall and its ends are, so we can't have misread them.
            OtherMaze | Crashes { .. } | UnclearValue if has_driver => Reach::Task,
            // An edit after which what it prints depends on the maze has made it a solver.
            SameOutput => Reach::Task,
            UnclearValue if matches!(examination.reading.supply, Supply::Held(..)) => Reach::Task,
            OtherMaze | Crashes { .. } | UnclearValue | SeveralSearches => Reach::Size,
            // `find(y + 1, x)` jumps in many ways. With fewer, two edits might make a right program fit our task.
            OtherSteps if examination.behaviour.odd_steps.len() > 3 => Reach::Search,
            OtherExits { .. } | NoMain | WhichEnds => Reach::Search,
            _ => return None,
        };
        let reach = if experiment.project().called_by_us.is_some() { Reach::Search } else { reach };
        let (index, trial) = examination.trials.iter().enumerate().min_by_key(|&(index, trial)| {
            (
                trial.calls.is_empty(),
                examination.passed[index],
                !trial.maze.is_solvable(),
                open_cells(&trial.maze),
            )
        })?;
        let observed = match doubt {
            SameOutput | UnclearValue => MistakeId::ExitTest,
            OtherSteps => MistakeId::WrongStep,
            _ if trial.explorers().any(|call| trial.maze.grid.get(call.pos) == Cell::Wall) => {
                MistakeId::ThroughWall
            }
            _ => MistakeId::Unknown,
        };
        Some(Self { observed, trial: index, reach })
    }
}
