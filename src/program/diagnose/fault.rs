//! What is found wrong with a program.

use crate::base::message::Message;
use crate::course::doubt::{Doubt, ProgramDoubt};
use crate::course::mistake::MistakeId;

/// A mistake, and its line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cause {
    pub id: MistakeId,
    pub line: u32,
}

impl Cause {
    pub fn new(id: MistakeId, line: u32) -> Self {
        Self { id, line }
    }

    pub fn seen_as(self, what: Message) -> Fault {
        Fault { cause: self, what }
    }
}

/// A cause, and what the program did in one run because of it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub what: Message,
}

#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub fault: Fault,
    /// The index of the trial that shows it.
    pub trial: usize,
}

/// What all the runs come to.
#[derive(Clone, Debug)]
pub(crate) enum Findings {
    Correct,
    Wrong(Diagnosis),
    Unclear(Doubt),
}

impl Findings {
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        if let Findings::Wrong(diagnosis) = self { Some(diagnosis) } else { None }
    }

    pub fn mistake(&self) -> Option<MistakeId> {
        self.diagnosis().map(|diagnosis| diagnosis.fault.cause.id)
    }
}

impl From<ProgramDoubt> for Findings {
    fn from(doubt: ProgramDoubt) -> Self {
        Self::Unclear(doubt.into())
    }
}
