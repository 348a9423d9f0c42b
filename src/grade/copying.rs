//! Work that may be another student's. Only a teacher can tell, so nothing here lowers a score.

use std::hash::Hasher;

use crate::answer::judge;
use crate::answer::read::Answer;
use crate::course::assignment::Assignment;
use crate::course::judgement::Judgement;
use crate::maze::Maze;

/// The classmate on whose maze a wrong answer is exactly right. `mazes` are those of the class list.
pub(super) fn right_on_anothers_maze(
    answer: &Answer,
    judgement: &Judgement,
    mazes: &[Option<Maze>],
    assignment: &Assignment,
) -> Option<usize> {
    // A sheet's own file names its maze.
    if judgement.slips.is_empty() || answer.sheet.is_some() || mazes.iter().all(Option::is_none) {
        return None;
    }
    let is_right =
        |maze: &Maze| !maze.is_same(&judgement.maze) && judge::is_right_on(answer, maze, assignment);
    let classmate = mazes.iter().position(|maze| maze.as_ref().is_some_and(is_right))?;
    // An answer that only lacks a required part may be right on both.
    (!judge::is_right_on(answer, &judgement.maze, assignment)).then_some(classmate)
}

/// The same for source texts that differ only in blanks, line ends and the order of the files.
pub(super) fn fingerprint(sources: &[String]) -> u64 {
    let of_text = |text: &String| {
        let mut hasher = fnv::FnvHasher::default();
        text.split_whitespace().for_each(|word| hasher.write(word.as_bytes()));
        hasher.finish()
    };
    sources.iter().map(of_text).fold(0, u64::wrapping_add)
}
