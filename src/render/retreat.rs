//! Backtracks in words, for the report templates.

use serde::Serialize;

use super::picture::{Medium, Picture};
use super::voice::{Prose, Voice};
use super::words::say;
use super::{sentence, verdict};
use crate::explain::{Backtrack, Cause, Next, Retreat, Then, Tried};
use crate::maze::{Cell, Dir};
use crate::trace::{Callers, Trace};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RetreatView {
    heading: String,
    story: Prose,
    pub backtracks: Vec<BacktrackView>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BacktrackView {
    number: u32,
    step: u32,
    heading: String,
    lead: Prose,
    tries: Vec<Prose>,
    outcome: Prose,
    callers: Vec<CallerView>,
    picture: Picture,
}

/// A waiting call, or with no number, a count of those left out.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct CallerView {
    number: Option<u32>,
    text: String,
    /// The direction of the call that it waits for.
    dir: &'static str,
}

pub(crate) fn callers(voice: Voice, callers: &Callers) -> Vec<CallerView> {
    let mut views: Vec<CallerView> = (callers.shown.iter())
        .map(|(frame, dir)| CallerView {
            number: Some(frame.id),
            text: voice.call(frame.pos),
            dir: dir.map_or("", Dir::letter),
        })
        .collect();
    if callers.omitted > 0 {
        views.insert(
            1,
            CallerView { number: None, text: say!(voice, "tree-gap", count = callers.omitted), dir: "" },
        );
    }
    views
}

impl RetreatView {
    pub fn new(voice: Voice, medium: Medium, trace: &Trace, retreat: &Retreat) -> Self {
        let count = retreat.numbers.clone().count();
        let (first, last) = (voice.cell(retreat.cells[0]), voice.cell(retreat.last));
        let (heading, story) = match count {
            1 => ("retreat-one", "retreat-story-one"),
            _ if trace.is_sound() => ("retreat-many", "retreat-story"),
            _ => ("retreat-many", "retreat-story-doubtful"),
        };
        let story = say!(
            voice,
            story,
            count = count,
            cells = verdict::chain(voice, &retreat.cells, retreat.last, count)
        );
        let then = match retreat.then {
            Then::GoesOn(way) => {
                let (cell, n) = way.caller.map_or((way.pos, 0), |caller| (caller.pos, caller.id));
                say!(
                    voice,
                    "retreat-goes-on",
                    cell = voice.cell(cell),
                    n = n,
                    dir = voice.dir(way.via),
                    next = voice.cell(way.pos)
                )
            }
            Then::ReturnsTrue(frame) => {
                say!(voice, "retreat-returns-true", cell = voice.cell(frame.pos), n = frame.id)
            }
            Then::Over => say!(voice, "retreat-over"),
            Then::Stopped => say!(voice, "retreat-stopped"),
        };
        Self {
            heading: say!(voice, heading, first = first, last = last),
            story: format!("{story} {then}"),
            backtracks: retreat
                .backtracks
                .iter()
                .map(|each| BacktrackView::new(voice, medium, trace, each))
                .collect(),
        }
    }
}

impl BacktrackView {
    /// As one paragraph, with no picture.
    pub fn in_words(&self) -> Prose {
        format!("{} {}. {}", self.lead, self.tries.join("; "), self.outcome)
    }

    pub fn new(voice: Voice, medium: Medium, trace: &Trace, backtrack: &Backtrack) -> Self {
        let Backtrack { number, step, ret, .. } = *backtrack;
        let (plan, cell) = (trace.plan(), voice.cell(ret.frame.pos));
        let mark = match ret.mark {
            Cell::Blocked => "backtrack-mark-blocked",
            Cell::Open if plan.marks_path => "backtrack-mark-open",
            Cell::Open => "backtrack-mark-none",
            _ => "backtrack-mark-kept",
        };
        let untried = Some(&backtrack.untried).filter(|dirs| !dirs.is_empty());
        let caller = ret.caller.map(|caller| voice.named(caller.id, caller.pos)).unwrap_or_default();
        let next = format!("backtrack-next-{}", Next::after(&ret, &plan).id());
        let outcome =
            (untried.map(|dirs| say!(voice, "backtrack-untried", dirs = voice.any_of(dirs))).into_iter())
                .chain(trace.program().is_none().then(|| say!(voice, mark, cell = &cell)))
                .chain([say!(voice, next, caller = caller, dir = voice.dir(ret.next_dir()))]);
        let lead = if trace.shows_tries() { "backtrack-tried" } else { "backtrack-called" };
        let who = voice.subject(ret.frame.id, ret.frame.pos);
        Self {
            number,
            step,
            heading: say!(
                voice,
                format!("backtrack-{}", Cause::of(&ret, trace).id()),
                number = number,
                cell = &cell
            ),
            lead: say!(voice, lead, who = who, count = backtrack.tried.len()),
            tries: backtrack.tried.iter().map(|each| tried(voice, trace, each)).collect(),
            outcome: outcome.collect::<Vec<_>>().join(" "),
            callers: callers(voice, &backtrack.callers),
            picture: Picture::new(
                voice,
                medium,
                &backtrack.scene,
                say!(voice, "picture-backtrack", number = number),
            ),
        }
    }
}

fn tried(voice: Voice, trace: &Trace, tried: &Tried) -> Prose {
    let attempt = tried.attempt;
    let id = match (attempt.call, tried.returned, tried.backtrack) {
        (None, ..) => "backtrack-try-test",
        (_, Some(true), _) => "backtrack-try-true",
        (_, _, Some(_)) => "backtrack-try-false",
        _ => "backtrack-try",
    };
    let (dir, cell, is) = (
        voice.dir(attempt.via),
        voice.cell(attempt.pos),
        sentence::is(voice, attempt.finding, trace.is_sound()),
    );
    say!(voice, id, dir = dir, cell = cell, is = is, n = attempt.call, number = tried.backtrack)
}
