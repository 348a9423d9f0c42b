//! What programs are judged against: test mazes, or the teacher's solution. All else about a grade is the same for both.

use super::project::{Location, Project};
use super::repair::patch;
use super::repair::search::Mended;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::course::deductions::Deductions;
use crate::course::doubt::Result;
use crate::course::judgement::{Content, Judgement, OwnRun, Slip};
use crate::course::mistake::MistakeId;

pub(crate) trait Task {
    /// `path` is where the teacher has the program.
    fn judge(&self, project: &Project, path: &str) -> Result<Judged>;
}

/// One mistake of a program.
pub(crate) struct Flaw {
    pub id: MistakeId,
    pub at: Option<Location>,
    pub what: Message,
}

/// What is found of a program, before its mistakes are charged.
pub(crate) struct Judged {
    /// With no slip yet. Its score is the share of it that was seen to work.
    pub judgement: Judgement,
    pub faults: Vec<Flaw>,
    /// The program with every fix that was found.
    pub mended: Option<Project>,
    /// The source that has the recursion.
    pub main_source: usize,
}

impl Judged {
    /// The program that was judged is `edited`, which has this mistake mended.
    pub fn prepend(&mut self, Mended { id, at, .. }: Mended, what: Message, edited: Project) {
        self.faults.insert(0, Flaw { id, at: Some(at), what });
        self.mended.get_or_insert(edited);
        self.judgement.reading.insert(0, message!("read-compile-slip"));
        // A picture of a run would be about a text that the student does not have.
        self.judgement.evidence = None;
        if let Some(shown) = &mut self.judgement.counterexample {
            (shown.own_calls, shown.command, shown.culprit) = (None, None, None);
        }
    }

    /// `project` is the student's own.
    pub fn charged(self, project: &Project, deductions: &Deductions) -> Judgement {
        let Self { mut judgement, faults, mended, main_source } = self;
        let slip = |Flaw { id, at, what }: &Flaw| {
            let other_file =
                at.filter(|at| at.source != main_source).map(|at| &project.sources[at.source].name);
            let what = other_file.map_or(what.clone(), |file| what.clone().in_file(file));
            Slip { id: *id, call: None, line: at.map(|at| at.line), cell: None, what }
        };
        let Some(first) = faults.first() else { return judgement };
        let line = first
            .at
            .and_then(|at| project.sources[at.source].own_text().lines().nth(at.line.checked_sub(1)?));
        let culprit =
            judgement.counterexample.iter().find_map(|shown| Some(shown.culprit.as_ref()?.call as u32 + 1));
        judgement.slips = faults.iter().map(slip).collect();
        judgement.slips[0].call = judgement.own_run().and_then(OwnRun::parting_call).or(culprit);
        judgement.score = deductions.left_after(faults.iter().map(|fault| fault.id), judgement.score);
        judgement.repair.line = line.map(|line| excerpt(line.trim(), 200));
        judgement.repair.patch = mended.map(|mended| patch::between(project, &mended));
        if !judgement.repair.is_estimate && first.id != MistakeId::NotAttempted {
            let is_of_mazes = judgement.content != Content::Function;
            judgement.repair.scoring.push(message!(if is_of_mazes {
                "read-deducted"
            } else {
                "lab-read-deducted"
            }));
        }
        judgement
    }
}
