//! A student's own check: their program, judged by the public part of its assignment.

use super::class::Class;
use crate::base::error::Result;
use crate::course::assignment::Assignment;
use crate::course::check::Check;
use crate::course::doubt::Doubt;
use crate::course::file::File;
use crate::course::judgement::JudgedProgram;
use crate::maze::ReadOptions;
use crate::program::examine::Examiner;
use crate::program::run::runner::Runner;

/// `check` is the starter's `check.json`. The class has the one student, with the best of their programs.
pub(crate) fn checked(check: &[u8], files: &[File], runner: Runner) -> Result<(Assignment, Class)> {
    let (assignment, given) = Check::open(check)?;
    let mazes = assignment.mazes.iter().map(|name| assignment.maze(&given, name, &ReadOptions::default()));
    let mazes = mazes.collect::<Result<Vec<_>>>()?;
    let examiner = Examiner::of(&assignment, &given, assignment.program.clone(), runner)?
        .with_standard(&assignment, &given)?;
    let score = |judged: &JudgedProgram| judged.judgement.as_ref().ok().map(|judgement| judgement.score);
    let best = examiner
        .judge_all(files, &mazes)
        .into_iter()
        .reduce(|best, next| if score(&next) > score(&best) { next } else { best });
    let JudgedProgram { files, judgement, .. } = best.ok_or(Doubt::ProgramWanted)?;
    let class = Class::alone(files.first().map_or("", String::as_str), judgement);
    class.check_setting().map(|()| (assignment, class))
}
