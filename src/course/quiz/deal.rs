//! Gives each student an input of their own, with about the same work.
//!
//! The inputs that fit are dealt in the order of the class list, so a student who is added at its end changes no
//! other's. Practice takes its inputs from the other end of the candidates, and none that a real sheet has.

use std::ops::RangeInclusive;

use super::candidates::{self, Candidate};
use super::paper::Paper;
use super::run::{MAX_CALLS, Run};
use super::search::{Search, Target};
use super::slips;
use super::stored::Quiz;
use super::subject::Subject;
use crate::base::error::{Result, error};
use crate::base::files::Files;
use crate::base::text::stable_hash;
use crate::course::assignment::Student;
use crate::course::exercise::Exercise;
use crate::course::inputs::Inputs;
use crate::maze::carve::Dice;

/// The inputs that trees and slips are about. Each costs a run of every changed program.
const SECOND_INPUTS: usize = 16;
/// A larger tree does not fit a page.
const MAX_TREE: usize = 25;

/// What the teacher asks for.
pub(crate) struct Terms<'a> {
    pub inputs: &'a Inputs,
    pub calls: Option<RangeInclusive<u32>>,
    pub seed: u64,
    pub exercises: Vec<Exercise>,
    /// Whether students may have the same input, if too few fit.
    pub may_repeat: bool,
    pub is_practice: bool,
}

impl Terms<'_> {
    fn wants(&self, exercise: Exercise) -> bool {
        self.exercises.contains(&exercise)
    }

    /// The runs to deal. There may be more than students, for the trees and the slips.
    fn runs(&self, subject: &dyn Subject, files: &dyn Files, students: usize) -> Result<(Vec<Run>, Target)> {
        let candidates = candidates::all(self.inputs, files, self.seed)?;
        let (is_one_for_all, count) = (candidates.len() == 1, students + SECOND_INPUTS);
        let mut search = Search::new(subject, candidates);
        let target = search.target(self.calls.as_ref())?;
        let real = search.find(&target, count)?;
        let may_repeat = self.may_repeat || self.is_practice || is_one_for_all;
        if real.is_empty() || (real.len() < students && !may_repeat) {
            return Err(search.too_few(&target, students));
        } else if !self.is_practice || is_one_for_all {
            return Ok((real, target));
        }
        let is_free = |candidate: &Candidate| real.iter().all(|run| run.input != candidate.input);
        self.for_practice(
            subject,
            search.candidates.into_iter().rev().filter(is_free).collect(),
            target,
            count,
        )
    }

    /// If the real sheets have all the inputs of their size, and the teacher has not set that, another size will do.
    fn for_practice(
        &self,
        subject: &dyn Subject,
        free: Vec<Candidate>,
        target: Target,
        count: usize,
    ) -> Result<(Vec<Run>, Target)> {
        let search = || Search::new(subject, free.clone());
        let mut found = (search().find(&target, count)?, target);
        if found.0.is_empty() && self.calls.is_none() && !free.is_empty() {
            let mut other = search();
            let target = other.target(None)?;
            found = (other.find(&target, count)?, target);
        }
        if found.0.is_empty() { Err(error!("quiz-none-for-practice")) } else { Ok(found) }
    }

    /// A chain of calls is a tree only where there is no table, which would ask the same again.
    fn suits_a_tree(&self, run: &Run) -> bool {
        run.is_writable() && run.calls.len() <= MAX_TREE && (run.branches() || !self.wants(Exercise::Table))
    }

    pub fn deal(&self, subject: &dyn Subject, files: &dyn Files, students: &[Student]) -> Result<Quiz> {
        if self.calls.as_ref().is_some_and(|calls| *calls.start() > MAX_CALLS) {
            return Err(error!("quiz-too-many-calls", limit = MAX_CALLS));
        }
        let program = subject.program();
        let (runs, target) = self.runs(subject, files, students.len())?;
        subject.check_steadiness(&runs[0])?;
        let seconds = &runs[..runs.len().min(SECOND_INPUTS)];
        let altered = match self.wants(Exercise::Bug) {
            true => subject.altered(seconds, &mut Dice::new(self.seed, 1))?,
            false => Vec::new(),
        };
        let rows = (target.calls.end() + 2).next_multiple_of(4);
        let paper = |(student, run): (&Student, &Run)| {
            let dice = &mut Dice::new(self.seed, stable_hash(&student.id));
            let mut others: Vec<(usize, &Run)> = seconds.iter().enumerate().collect();
            dice.shuffle(&mut others);
            // The student's own input comes last, and only where it gives nothing away.
            others.sort_by_key(|(_, other)| other.input == run.input);
            let is_own = |other: &Run| other.input == run.input;
            let tells_shape =
                [Exercise::Table, Exercise::Stack, Exercise::Count].iter().any(|&each| self.wants(each));
            let tells_output = self.wants(Exercise::Output) && !slips::shows_result(run);
            let trees =
                others.iter().map(|(_, other)| *other).filter(|other| !(is_own(other) && tells_shape));
            let trees = trees.filter(|other| self.wants(Exercise::Tree) && self.suits_a_tree(other));
            let tree = trees.min_by_key(|other| tells_count(other, run)).cloned();
            let mut faulty = others.iter().filter(|(_, other)| !(is_own(other) && tells_output));
            let bug = faulty.find_map(|(nth, other)| slips::bug(other, *nth, &altered, dice));
            Paper { student: student.id.clone(), run: run.clone(), tree, bug, rows, trees_tell_count: false }
        };
        // Nobody's own input is a classmate's second one, if there are enough.
        let dealt = runs[seconds.len()..].iter().chain(seconds);
        let mut papers: Vec<Paper> = students.iter().zip(dealt.cycle()).map(paper).collect();
        even_out(&mut papers);
        Ok(Quiz::new(program, papers))
    }
}

fn tells_count(tree: &Run, own: &Run) -> bool {
    tree.calls.len() == own.calls.len()
}

/// An exercise that one paper can't have is on none, so that all are out of the same points.
fn even_out(papers: &mut [Paper]) {
    let [has_trees, has_bugs] =
        [Exercise::Tree, Exercise::Bug].map(|each| papers.iter().all(|paper| paper.has(each)));
    let tells = |paper: &Paper| paper.tree.as_ref().is_some_and(|tree| tells_count(tree, &paper.run));
    let trees_tell_count = has_trees && papers.iter().any(tells);
    for paper in papers {
        paper.trees_tell_count = trees_tell_count;
        paper.tree.take_if(|_| !has_trees);
        paper.bug.take_if(|_| !has_bugs);
    }
}
