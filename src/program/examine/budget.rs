//! What the search for one student's fix may still use. It counts runs and builds, not time, so that grades repeat.

use std::cell::Cell;

use crate::course::doubt::Limit;
use crate::program::infer::trial::Trial;

const RUNS: usize = 5000;
const BUILDS: usize = 30;
/// A run counts once more for so many calls, and for so much that it prints.
const CALLS_IN_A_RUN: usize = 60;
const BYTES_IN_A_RUN: usize = 2000;
/// What a run counts for that uses up its time or its memory, or can't be read.
const RUNAWAY: usize = 500;

pub(super) struct Budget {
    runs: Cell<usize>,
    builds: Cell<usize>,
}

impl Budget {
    pub fn new() -> Self {
        Self { runs: Cell::new(RUNS), builds: Cell::new(BUILDS) }
    }

    pub fn has_runs(&self) -> bool {
        self.runs.get() > 0
    }

    pub fn charge(&self, trial: &Trial) {
        let has_run_away = trial.limit().is_some_and(|limit| !matches!(limit, Limit::Calls | Limit::Depth));
        let cost = if has_run_away {
            RUNAWAY
        } else {
            1 + trial.calls.len() / CALLS_IN_A_RUN + trial.stdout.len() / BYTES_IN_A_RUN
        };
        self.runs.set(self.runs.get().saturating_sub(cost));
    }

    pub fn charge_runaway(&self) {
        self.runs.set(self.runs.get().saturating_sub(RUNAWAY));
    }

    /// Says whether there was one left.
    pub fn take_build(&self) -> bool {
        self.has_runs() && self.builds.replace(self.builds.get().saturating_sub(1)) > 0
    }
}
