//! Puts edits in the order in which a teacher would think of them, and drops those that none would write.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::candidate::{Candidate, Change, Cost, Kind};
use super::code::Code;
use super::solution::Solution;
use super::spelling::{squeezed, tokens};
use crate::program::instrument::lines::Mark;
use crate::program::project::Project;
use crate::program::syntax::cells::grid_of;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{Shape, binaries, is_statement};
use crate::program::syntax::tree::ancestors;

/// For an edit outside the recursion and its helpers.
const OUTSIDE: Cost = 4;
/// For an edit of lines that no failing run reaches.
const UNREACHED: Cost = 6;
/// For a test or a call that becomes, or stops being, one that the solution or a sister has.
const LIKENESS: Cost = 3;

/// The lines of one source that one run reached.
pub(crate) struct Coverage {
    pub lines: HashSet<u32>,
    pub has_passed: bool,
}

impl Coverage {
    pub fn new(
        project: &Project,
        source: usize,
        marks: impl Iterator<Item = Mark>,
        has_passed: bool,
    ) -> Self {
        let reached: HashSet<usize> = marks.map(Mark::site).collect();
        let sites = reached.into_iter().filter_map(|site| project.sites.get(site));
        Self { lines: sites.filter(|site| site.source == source).map(|site| site.line).collect(), has_passed }
    }
}

/// How much each line speaks for being the wrong one, from 0 to 1. This is the Ochiai coefficient.
fn suspicions(runs: &[Coverage]) -> HashMap<u32, f64> {
    let failing = || runs.iter().filter(|run| !run.has_passed);
    let of_line = |&line: &u32| {
        let reaching = runs.iter().filter(|run| run.lines.contains(&line));
        let (all, failed) = (reaching.clone().count(), reaching.filter(|run| !run.has_passed).count());
        (line, failed as f64 / ((all * failing().count()) as f64).sqrt())
    };
    failing().flat_map(|run| &run.lines).map(of_line).collect()
}

/// One slip may be made several times: in one statement, or throughout a function.
pub(super) fn repeated(code: &Code, singles: &[Candidate]) -> Vec<Candidate> {
    let mut groups: BTreeMap<(&str, usize), Vec<&Candidate>> = BTreeMap::new();
    for single in singles.iter().filter(|single| !single.motifs.is_empty()) {
        let place = code.node_at(single.place());
        let statement = code.statement_around(place).map(|own| own.id());
        let everywhere = code.is_watched(place).then_some(0);
        for key in single.motifs.iter().flat_map(|motif| {
            [statement, everywhere].into_iter().flatten().map(|scope| (motif.as_str(), scope))
        }) {
            let group = groups.entry(key).or_default();
            let overlaps = |own: &Change| {
                single
                    .changes
                    .iter()
                    .any(|new| new.range.start < own.range.end && own.range.start < new.range.end)
            };
            if !group.iter().flat_map(|member| &member.changes).any(overlaps) {
                group.push(single);
            }
        }
    }
    let as_one = |group: &Vec<&Candidate>| Candidate {
        changes: group.iter().flat_map(|member| member.changes.clone()).collect(),
        cost: 1 + group.iter().map(|member| member.cost).max().unwrap_or(0),
        ..group[0].clone()
    };
    let mut all: Vec<Candidate> = groups.values().filter(|group| group.len() > 1).map(as_one).collect();
    // The ids of nodes differ from run to run.
    all.sort_by_cached_key(|each| {
        each.changes.iter().map(|own| (own.range.start, own.text.clone())).collect::<Vec<_>>()
    });
    all
}

struct Judge<'a> {
    code: &'a Code<'a>,
    /// How often the program has each test, cell and call.
    own: HashMap<String, usize>,
    /// The solution's tests.
    lent: HashSet<String>,
    suspicions: HashMap<u32, f64>,
}

impl<'a> Judge<'a> {
    fn new(code: &'a Code<'a>, solution: &Solution, runs: &[Coverage]) -> Self {
        let mut own = HashMap::new();
        for &unit in code.values.iter().filter(|&&value| Self::is_unit(code, value)) {
            *own.entry(squeezed(code.of(unit))).or_default() += 1;
        }
        let is_word = |token: &&str| [code.words.and, code.words.or].contains(token);
        let tests = |text: &str| {
            tokens(text).collect::<Vec<_>>().split(is_word).map(<[&str]>::concat).collect::<Vec<_>>()
        };
        let lent =
            solution.loans.iter().filter(|loan| loan.surcharge < LIKENESS).flat_map(|loan| tests(&loan.code));
        Self { code, own, lent: lent.collect(), suspicions: suspicions(runs) }
    }

    fn is_unit(code: &Code, node: Node) -> bool {
        matches!(code.shape(node), Shape::Comparison | Shape::Call) || grid_of(code.source, node).is_some()
    }

    fn edited(&self, node: Node, changes: &[Change]) -> String {
        let range = node.byte_range();
        let inside = changes.iter().filter(|own| {
            own.kind == Kind::Within && range.start <= own.range.start && own.range.end <= range.end
        });
        squeezed(
            &self.code.source.edited(range.clone(), inside.map(|own| own.edit(self.code.source)).collect()),
        )
    }

    /// Whether it leaves a test in a condition twice, or one that compares a thing with itself or has only constants.
    fn is_absurd(&self, unit: Node<'a>, changes: &[Change]) -> bool {
        let code = self.code;
        let is_constant = |text: &String| {
            text.parse::<i64>().is_ok() || text.starts_with(['"', '\'']) && !text.contains('.')
        };
        let is_idle = binaries(unit).iter().any(|own| {
            let [left, right] = [own.left, own.right].map(|side| self.edited(side, changes));
            left == right || (is_constant(&left) && is_constant(&right))
        });
        let new = self.edited(unit, changes);
        let mut sisters = code.tests_in(code.condition_around(unit)).into_iter().filter(|&test| test != unit);
        let is_doubled =
            sisters.any(|test| code.joiner(test) == code.joiner(unit) && self.edited(test, changes) == new);
        is_doubled || (is_idle && code.shape(unit) == Shape::Comparison)
    }

    /// The nearest tests, cells and calls around a change.
    fn units(&self, change: &Change) -> impl Iterator<Item = Node<'a>> {
        let place = self.code.node_at(&change.range);
        let around = [place].into_iter().chain(ancestors(place)).take_while(|&outer| !is_statement(outer));
        around.filter(|&outer| Self::is_unit(self.code, outer)).take(2)
    }

    /// `None` if the edit is absurd.
    fn likeness(&self, change: &Change, changes: &[Change]) -> Option<Cost> {
        let (code, mut cost) = (self.code, 0);
        for unit in self.units(change) {
            let (old, new) = (squeezed(code.of(unit)), self.edited(unit, changes));
            let count = |text: &String| self.own.get(text).copied().unwrap_or(0);
            if change.range == unit.byte_range() && new.contains(&old) {
                return Some(0);
            }
            if self.is_absurd(unit, changes) {
                return None;
            }
            let is_doubled = code.calls.contains(&unit) || code.shape(unit) == Shape::Comparison;
            let sisters = Cost::from(count(&new) > 0) - Cost::from(count(&old) > 1);
            cost += LIKENESS * (Cost::from(self.lent.contains(&old)) - Cost::from(self.lent.contains(&new)));
            cost += if is_doubled { sisters } else { -2 * sisters };
        }
        Some(cost.clamp(-LIKENESS, LIKENESS))
    }

    fn remoteness(&self, change: &Change) -> Cost {
        let (code, place) = (self.code, self.code.node_at(&change.range));
        if !code.is_watched(place) {
            return OUTSIDE;
        }
        // A branch that is never taken may be the one that should be.
        let lines = [place].into_iter().chain(code.statement_around(place)).map(|node| node.line());
        match lines.filter_map(|line| self.suspicions.get(&line)).max_by(|a, b| a.total_cmp(b)) {
            Some(suspicion) => ((1.0 - suspicion) * 2.0).round() as Cost,
            None if self.suspicions.is_empty() || change.kind != Kind::Within => 1,
            None => UNREACHED,
        }
    }

    fn weighed(&self, candidate: Candidate) -> Option<Candidate> {
        let changes = &candidate.changes;
        let rewritten = changes.iter().filter(|change| change.kind == Kind::Within && !candidate.is_move);
        let likenesses: Vec<Cost> =
            rewritten.map(|change| self.likeness(change, changes)).collect::<Option<_>>()?;
        let likeness = likenesses.iter().sum::<Cost>() / likenesses.len().max(1) as Cost;
        let remoteness = changes.iter().map(|change| self.remoteness(change)).min()?;
        let is_doubled = |change: &Change| self.units(change).any(|unit| self.is_absurd(unit, &[]));
        let is_evident = candidate.is_evident
            || changes.iter().all(|change| change.kind == Kind::Within && is_doubled(change));
        let cost = candidate.cost + likeness + remoteness
            - LIKENESS * Cost::from(is_evident && !candidate.is_evident);
        Some(Candidate { cost, is_evident, ..candidate })
    }
}

/// With the edits that repeat one, and with each cost weighed by its place and by what it makes alike.
pub(super) fn ranked(
    code: &Code,
    mut edits: Vec<Candidate>,
    solution: &Solution,
    runs: &[Coverage],
) -> Vec<Candidate> {
    let can_be_written = |change: &Change| match change.kind {
        Kind::Before => code.scopes.can_see(&change.text, change.range.start),
        _ => code.scopes.can_see(&change.text, change.range.end - usize::from(!change.range.is_empty())),
    };
    let does_something = |change: &Change| {
        change.kind != Kind::Within || code.source.text[change.range.clone()] != change.text
    };
    edits.retain(|edit| edit.changes.iter().any(does_something));
    // What is moved or copied may declare names of its own.
    edits.retain(|edit| {
        edit.is_move
            || edit.is_evident
            || edit.is_pervasive
            || edit.changes.iter().all(|own| own.text.contains('\n') || can_be_written(own))
    });
    edits.extend(repeated(code, &edits));
    let judge = Judge::new(code, solution, runs);
    edits.into_iter().filter_map(|edit| judge.weighed(edit)).collect()
}
