//! Marks a table of calls, or a tree: finds the walk that explains its rows with the fewest slips.

use std::cmp::Ordering;

use super::finding::Marked;
use super::models::{self, MOST_FOR_A_MODEL, Model};
use super::typed::Reader;
use super::walk::{Fault, Row, Table, Tally, Walk, Way};
use crate::answer::read::FilledSheet;
use crate::base::message::message;
use crate::course::mistake::MistakeId;
use crate::course::quiz::{MAX_CALLS, Run};
use crate::course::sheet::Remark;
use crate::sketch::{Sketch, Stop, Variables};

/// The walks that are kept at each fork.
const BEAM: usize = 6;
/// A table with more is marked against the recorded run, cell by cell.
const MAX_FORKS: usize = 24;
const REMARKS: usize = 5;
/// A table that earns less is too little for other answers to follow from in full.
const ENOUGH_TO_FOLLOW: f64 = 0.5;

/// A marked table, and the run that it tells of.
pub(super) struct Traced {
    pub marked: Marked,
    pub tally: Tally,
    pub rows: usize,
    /// What the program prints if it goes on from every wrong value in the table.
    pub printed_as_written: Option<Vec<String>>,
    pub model: Option<(Model, Run)>,
    /// Whether it has a wrong call from which the program could not be followed.
    pub is_unfollowed: bool,
    credit: f64,
}

impl Traced {
    /// What an answer earns that follows from this table.
    pub fn worth_of_following(&self) -> f64 {
        if self.credit >= ENOUGH_TO_FOLLOW { 1.0 } else { self.credit }
    }
}

/// `prefix` begins the keys of its rows. The cells of a row are those of the sheet's columns.
pub(super) fn read<'a>(run: &'a Run, sheet: &FilledSheet, prefix: &str, has_callers: bool) -> Table<'a> {
    let row = |number: usize| {
        let mut cells = sheet.field(&format!("{prefix}-{number}")).split('|').map(str::trim);
        let mut next =
            |is_there: bool| is_there.then(|| cells.next()).flatten().unwrap_or_default().to_owned();
        let (caller, call, result) = (next(has_callers), next(true), next(true));
        Row { number, caller, call: if number == 1 { run.label(0) } else { call }, result }
    };
    let rows =
        (1..=MAX_CALLS as usize + 4).map(row).filter(|row| !row.call.is_empty() || !row.result.is_empty());
    Table { run, reader: Reader::new(run), rows: rows.collect(), has_callers }
}

struct Search<'a> {
    table: &'a Table<'a>,
    /// `None` if it does not repeat the run.
    sketch: Option<&'a Sketch>,
    /// Whether some wrong value has led where the sketch can't follow.
    has_lost_its_way: bool,
}

impl Search<'_> {
    /// The tally is of a whole walk unless it has a fork. `None` if the program can't go that way.
    fn walk(&mut self, ways: &mut dyn Iterator<Item = Way>) -> Option<Tally> {
        let (run, mut walk) = (self.table.run, Walk::new(self.table, ways, self.sketch.is_some()));
        let ending = match self.sketch {
            Some(sketch) => run.imitate(sketch, Variables::OwnForEachCall, &mut walk),
            None => run.replay(&mut walk),
        };
        self.has_lost_its_way |= ending == Err(Stop::Unknown);
        match ending {
            Ok(()) => Some(walk.finished()),
            Err(Stop::Asked) => Some(walk.so_far()),
            Err(Stop::Unknown | Stop::Fails) => None,
        }
    }

    /// A slip that cuts the work short does not save it: half the right table's worth must be earned.
    fn credit(&self, Tally { earned, lost, .. }: &Tally) -> f64 {
        let worth = self.table.worth().max(1.0);
        if *lost == 0.0 { 1.0 } else { (1.0 - lost / worth.max(earned + lost)).min(2.0 * earned / worth) }
    }

    fn best(&mut self) -> Tally {
        let mut best = self.walk(&mut std::iter::repeat(Way::Miswritten)).unwrap_or_default();
        let mut begun = Vec::from_iter(self.walk(&mut std::iter::empty()).map(|tally| (Vec::new(), tally)));
        for _ in 0..MAX_FORKS {
            let mut next = Vec::new();
            for (taken, way) in
                begun.iter().flat_map(|(taken, tally)| tally.fork.iter().map(move |way| (taken, way)))
            {
                let ways = [taken, &[*way][..]].concat();
                match self.walk(&mut ways.iter().copied()) {
                    Some(tally) if !tally.fork.is_empty() => next.push((ways, tally)),
                    Some(tally) if self.credit(&tally) > self.credit(&best) => best = tally,
                    _ => {}
                }
            }
            let lead = |tally: &Tally| tally.earned - tally.lost;
            next.sort_by(|(_, one), (_, other)| {
                lead(other).partial_cmp(&lead(one)).unwrap_or(Ordering::Equal)
            });
            next.truncate(BEAM);
            begun = next;
        }
        best
    }
}

fn mistake(fault: Fault) -> Option<MistakeId> {
    match fault {
        Fault::Arguments => Some(MistakeId::WrongArguments),
        Fault::Result => Some(MistakeId::WrongReturn),
        Fault::Missing => Some(MistakeId::SkippedCall),
        Fault::Surplus => Some(MistakeId::ExtraCall),
        Fault::NoResult | Fault::Unfinished => Some(MistakeId::Incomplete),
        Fault::Caller => None,
    }
}

fn slip_by_slip(tally: &Tally, credit: f64, is_in_doubt: bool) -> Marked {
    let first = tally.misses.iter().find_map(|miss| Some((mistake(miss.fault)?, miss.remark.what.clone())));
    let shown = if is_in_doubt { 1 } else { REMARKS };
    let mut remarks: Vec<Remark> = tally.misses.iter().take(shown).map(|miss| miss.remark.clone()).collect();
    let last = match tally.misses.len().saturating_sub(shown) {
        _ if is_in_doubt => Some(message!("quiz-cannot-follow")),
        0 => None,
        count => Some(message!("quiz-more-slips", count = count)),
    };
    remarks.extend(last.map(|what| Remark { what, should: None }));
    Marked { credit: (!is_in_doubt).then_some(credit), remarks, mistake: first }
}

pub(super) fn mark(table: &Table, sketch: &Sketch) -> Traced {
    let sketch = Some(sketch).filter(|sketch| table.run.is_repeated_by(sketch));
    let mut search = Search { table, sketch, has_lost_its_way: false };
    let tally = search.best();
    let model = models::of_table(table, sketch).filter(|_| !tally.misses.is_empty());
    let faults = || tally.misses.iter().map(|miss| miss.fault);
    let is_lost = search.has_lost_its_way && model.is_none();
    // What comes after a wrong value may follow from it.
    let from_wrong_value = faults().skip_while(|fault| ![Fault::Arguments, Fault::Result].contains(fault));
    let is_in_doubt = is_lost
        && from_wrong_value.filter(|fault| ![Fault::Caller, Fault::NoResult].contains(fault)).count() > 1;
    let credit = search.credit(&tally).min(if model.is_some() { MOST_FOR_A_MODEL } else { 1.0 });
    let mut marked = slip_by_slip(&tally, credit, is_in_doubt);
    if let Some((model, _)) = &model {
        marked.remarks.truncate(1);
        model.explain(&mut marked);
    }
    let is_unfollowed = is_lost && faults().any(|fault| fault == Fault::Arguments);
    let printed_as_written = search.walk(&mut std::iter::repeat(Way::Carried)).map(|tally| tally.printed);
    Traced { marked, rows: table.rows.len(), printed_as_written, tally, model, is_unfollowed, credit }
}
