//! All the edits of one source.

use super::candidate::Candidate;
use super::code::Code;
use super::kin::Kin;
use super::ranking::{self, Coverage};
use super::solution::{self, Part, Solution};
use super::{expressions, loops, results, sharing, sisters, statements};

/// Of two with one cost, the earlier is tried first.
pub(super) fn candidates(code: &Code, solution: &Solution, runs: &[Coverage]) -> Vec<Candidate> {
    let mut kin = Kin::of(code);
    for loan in solution.loans.iter().filter(|loan| matches!(loan.part, Part::Value)) {
        loan.about.iter().for_each(|relative| kin.adopt(&loan.code, relative));
    }
    let all = [
        sharing::candidates(code),
        results::candidates(code),
        sisters::candidates(code, solution),
        expressions::candidates(code, &kin),
        statements::candidates(code, &kin),
        loops::candidates(code),
        solution::candidates(code, solution),
    ];
    ranking::ranked(code, all.concat(), solution, runs)
}
