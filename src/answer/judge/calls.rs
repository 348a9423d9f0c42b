//! Judges an answer's calls in the allowed style that fits them best.
//!
//! Many slips may have one cause: a direction that is never tried, or a style that was not set.

use std::collections::HashSet;

use super::check::CheckedCalls;
use super::search::{self, Fit};
use super::slips::about_call;
use super::{credit, given, styles};
use crate::answer::read::{Answer, WrittenCall};
use crate::base::message::message;
use crate::course::assignment::Fixed;
use crate::course::judgement::Slip;
use crate::course::mistake::MistakeId;
use crate::course::style::{CallsOn, Style};
use crate::maze::{Grid, Maze, Pos};
use crate::solver::Order;

pub(super) struct JudgedCalls {
    /// The list that fits best, with any given calls that it left out.
    pub written: Vec<WrittenCall>,
    pub checked: CheckedCalls,
    /// The styles that fit equally well, the likeliest first. They need not be allowed.
    pub styles: Vec<Style>,
    /// The allowed style that is nearest.
    pub allowed_style: Style,
    /// What the credit is multiplied by: 1, unless the calls are in a style that was not set.
    pub style_credit: f64,
}

impl JudgedCalls {
    fn in_allowed_style(Fit { written, checked, styles }: Fit) -> Self {
        Self { written, checked, allowed_style: styles[0], styles, style_credit: 1.0 }
    }

    pub fn has_slips(&self) -> bool {
        !self.checked.slips.is_empty()
    }

    /// The marks that the student's own search leaves, if it went wrong.
    pub fn board_after_slips(&self) -> Option<&Grid> {
        self.has_slips().then_some(&self.checked.board)
    }
}

/// `given` is the number of calls that the worksheet filled in.
pub(super) fn judge(answer: &Answer, maze: &Maze, fixed: &Fixed, given: usize) -> JudgedCalls {
    let mut call_lists = Vec::new();
    for calls in &answer.call_lists {
        for calls in given::as_printed(calls, maze, fixed, given).iter().chain([calls]) {
            call_lists.push(calls.clone());
            call_lists.extend(given::completions(calls, maze, fixed, given));
        }
    }
    let best_fit = |fixed: &Fixed| search::best_fit(&call_lists, answer.result, maze, fixed);

    let mut judged = JudgedCalls::in_allowed_style(best_fit(fixed));
    if judged.checked.slips.len() > 1 && lacks_a_direction(&judged.written, maze, fixed) {
        judged.checked.slips[0].id = MistakeId::MissingDirection;
        judged.checked.is_one_idea = true;
        return judged;
    }
    if judged.checked.slips.len() > 2
        && let Some(swapped) = with_axes_swapped(
            &call_lists,
            &judged,
            |lists| search::best_fit(lists, answer.result, maze, fixed),
            maze,
        )
    {
        return swapped;
    }
    let axes = if answer.is_row_first { fixed.axes } else { None };
    let any_style = Fixed { goal: fixed.goal, axes, ..Fixed::default() };
    if !judged.has_slips() || any_style == *fixed {
        return judged;
    }
    in_other_style(best_fit(&any_style), &judged, fixed).unwrap_or(judged)
}

/// The calls as they were meant, if from their first slip on they have the row and the column the other way round.
fn with_axes_swapped(
    call_lists: &[Vec<WrittenCall>],
    as_written: &JudgedCalls,
    best_fit: impl Fn(&[Vec<WrittenCall>]) -> Fit,
    maze: &Maze,
) -> Option<JudgedCalls> {
    let agreeing = |calls: &&Vec<WrittenCall>| search::agreeing(calls, maze, &as_written.allowed_style);
    let calls = call_lists.iter().max_by_key(agreeing)?;
    let turn = Some(agreeing(&calls)).filter(|&turn| turn > 0 && turn < calls.len())?;
    let mut meant = calls.clone();
    meant[turn..].iter_mut().for_each(|call| call.pos = call.pos.map(Pos::transposed));
    let mut judged = JudgedCalls::in_allowed_style(best_fit(&[meant]));
    if !is_much_better(judged.checked.slips.len(), as_written.checked.slips.len()) {
        return None;
    }
    judged.checked.is_one_idea = !judged.has_slips();
    judged.checked.slips.insert(0, about_call(calls, turn, MistakeId::SwappedAxes, "slip-swaps"));
    Some(JudgedCalls { style_credit: credit::WITH_AXES_SWAPPED, ..judged })
}

/// Whether the calls are just those of a solver that never tries one of the directions.
fn lacks_a_direction(calls: &[WrittenCall], maze: &Maze, fixed: &Fixed) -> bool {
    let mut shorter_orders = HashSet::new();
    for order in styles::orders(fixed) {
        let dirs = order.dirs();
        for left_out in 0..dirs.len() {
            shorter_orders.extend(Order::new(&[&dirs[..left_out], &dirs[left_out + 1..]].concat()));
        }
    }
    let fits = |order: Order| search::fits_exactly(calls, maze, &Fixed { order: Some(order), ..*fixed });
    shorter_orders.into_iter().any(fits)
}

/// Work in a style that was not set has one misconception, not many slips.
/// `None` if the `other` style does not explain the calls much better than the `allowed` one.
fn in_other_style(other: Fit, allowed: &JudgedCalls, fixed: &Fixed) -> Option<JudgedCalls> {
    let Fit { written, mut checked, mut styles } = other;
    let allowed_slips = &allowed.checked.slips;
    if !is_much_better(checked.slips.len(), allowed_slips.len()) {
        return None;
    }
    let differences = |style: &Style| Difference::all(style, &allowed.allowed_style, fixed);
    styles.sort_by_key(|style| differences(style).len());
    let difference = *differences(&styles[0]).first()?;
    // A single slip stays one, unless it is a wrong step that another order explains.
    if let [only] = allowed_slips.as_slice()
        && !(difference == Difference::Order && only.id == MistakeId::WrongStep)
    {
        return None;
    }

    checked.is_one_idea = checked.slips.is_empty();
    checked.slips.insert(0, difference.slip(&styles[0], &allowed_slips[0]));
    let style_credit = credit::for_other_style(
        difference == Difference::FewerCalls,
        allowed.checked.right.calls,
        allowed.checked.due,
    );
    Some(JudgedCalls { written, checked, styles, allowed_style: allowed.allowed_style, style_credit })
}

/// Fewer than half the slips, and either none at all or at least three fewer.
fn is_much_better(slips: usize, than: usize) -> bool {
    slips * 2 < than && (slips == 0 || slips + 2 < than)
}

/// A way in which a student's style differs from what the assignment fixes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Difference {
    /// Cells are tested before the call, so rejected calls are left out.
    FewerCalls,
    /// Cells are tested on entry, so every neighbour gets a call.
    MoreCalls,
    Order,
    Axes,
    Marks,
}

impl Difference {
    /// The first is the one that feedback names.
    fn all(own: &Style, set: &Style, fixed: &Fixed) -> Vec<Self> {
        let mut differences = Vec::new();
        if fixed.checks.is_some() && own.calls_on != set.calls_on {
            differences.push(if own.calls_on == CallsOn::ALL { Self::MoreCalls } else { Self::FewerCalls });
        }
        if fixed.order.is_some() && own.solver.order != set.solver.order {
            differences.push(Self::Order);
        }
        if fixed.axes.is_some() && own.axes != set.axes {
            differences.push(Self::Axes);
        }
        if fixed.marks.is_some() && own.solver.marks != set.solver.marks {
            differences.push(Self::Marks);
        }
        differences
    }

    /// The slip stands where the calls first go wrong in the style that was set.
    fn slip(self, own: &Style, first_slip: &Slip) -> Slip {
        let (id, message_id) = match self {
            Self::FewerCalls => (MistakeId::SkippedCall, "slip-other-checks"),
            Self::MoreCalls => (MistakeId::ExtraCall, "slip-other-checks"),
            Self::Order => (MistakeId::WrongOrder, "slip-other-order"),
            Self::Axes => (MistakeId::SwappedAxes, "slip-other-axes"),
            Self::Marks => (MistakeId::WrongOutcome, "slip-other-marks"),
        };
        Slip { id, what: message!(message_id, order = own.solver.order), ..first_slip.clone() }
    }
}
