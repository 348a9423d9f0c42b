//! The score: a weighted mean of the parts that the answer has or the assignment requires, less its misconceptions.
//!
//! It is worked out last, and no slip or verdict depends on it.

use super::calls::JudgedCalls;
use super::credit::CallScale;
use super::results::JudgedResults;
use super::{ideas, missing};
use crate::course::assignment::{Assignment, Part};
use crate::course::mistake::MistakeId;
use crate::engine::solve;
use crate::maze::Maze;
use crate::solver::{Marks, Solver};

/// One part's share in the mean.
struct Share {
    weight: f64,
    credit: f64,
}

pub(super) fn total(
    calls: Option<&JudgedCalls>,
    results: &JudgedResults,
    maze: &Maze,
    assignment: &Assignment,
) -> f64 {
    let weights = assignment.weights;
    let mut shares = Vec::new();

    let mut calls_credit = None;
    if let Some(calls) = calls {
        let scale = scale(calls, maze, assignment);
        let credit = scale.credit(ideas::right_besides(&calls.checked).calls);
        shares.push(Share { weight: weights.calls, credit });
        shares.extend(outcomes_and_values(calls, &scale, assignment));
        calls_credit = Some(credit);
    } else if missing::requires_calls(assignment) {
        shares.push(Share { weight: weight_of_absent_calls(assignment), credit: 0.0 });
    }

    let grid_credit = results.grid.as_ref().map(|grid| grid.credit);
    if grid_credit.is_some() || assignment.require.contains(&Part::Grid) {
        shares.push(Share { weight: weights.grid, credit: grid_credit.unwrap_or(0.0) });
    }

    if let Some(path) = &results.path {
        shares.push(Share { weight: weights.path, credit: path.credit });
    } else if !assignment.require.is_empty()
        && let Some(credit) = calls_credit.or(grid_credit)
    {
        // The calls show the path, and so does the grid.
        shares.push(Share { weight: weights.path, credit });
    }

    let earned: f64 = shares.iter().map(|share| share.weight * share.credit).sum();
    let left =
        calls.map_or(1.0, |calls| ideas::left(&calls.checked, assignment.require.contains(&Part::Callers)));
    left * earned / shares.iter().map(|share| share.weight).sum::<f64>()
}

fn scale(calls: &JudgedCalls, maze: &Maze, assignment: &Assignment) -> CallScale {
    let scale = CallScale::new(calls.checked.due, assignment.given_calls, calls.style_credit);
    if !calls.has_slips() {
        return scale;
    }
    let solver = Solver { marks: Marks::Keep, ..calls.allowed_style.solver };
    let (stats, _) = solve::count(maze, &solver, solve::default_budget(maze));
    scale.at_least_half_of(stats.calls as usize)
}

fn outcomes_and_values(calls: &JudgedCalls, scale: &CallScale, assignment: &Assignment) -> Vec<Share> {
    let (right, weights) = (ideas::right_besides(&calls.checked), assignment.weights);
    let credit = |part: Part, right_in_part: usize, mistake: MistakeId| {
        if assignment.require.contains(&part) {
            return Some(scale.credit(right_in_part));
        }
        // What is not required can only cost where it is wrong.
        let wrong = calls.checked.slips.iter().filter(|slip| slip.id == mistake).count();
        (wrong > 0).then(|| scale.credit(right.calls.saturating_sub(wrong)))
    };
    let mut shares = Vec::new();
    if let Some(credit) = credit(Part::Outcomes, right.outcomes, MistakeId::WrongOutcome) {
        shares.push(Share { weight: weights.outcomes, credit });
    }
    if let Some(credit) = credit(Part::Returns, right.values, MistakeId::WrongReturn) {
        shares.push(Share { weight: weights.returns, credit });
    }
    shares
}

/// Without calls, the outcomes and values that are required are missing too.
fn weight_of_absent_calls(assignment: &Assignment) -> f64 {
    let mut weight = assignment.weights.calls;
    if assignment.require.contains(&Part::Outcomes) {
        weight += assignment.weights.outcomes;
    }
    if assignment.require.contains(&Part::Returns) {
        weight += assignment.weights.returns;
    }
    weight
}
