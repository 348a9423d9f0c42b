//! Which mistake of a maze solver an edit mends, by what the code at its place is about.

use std::cell::RefCell;
use std::collections::HashMap;

use super::super::suspicion::{Reach, Suspicion};
use super::known::Known;
use super::tables::{Set, Table, cells_in, grid_name, sides};
use crate::course::mistake::MistakeId::{self, *};
use crate::program::repair::candidate::{COMMON, Candidate, Change, Kind, MAKESHIFT, PLAUSIBLE};
use crate::program::repair::code::{Code, holds, is_in_loop_head};
use crate::program::repair::task::Blame;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::cells::grid_of;
use crate::program::syntax::functions::{callee, name, parameters};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, binaries};
use crate::program::syntax::tree::{ancestors, children, nodes};

/// What a piece of a solver is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Bounds,
    Exit,
    /// What a cell of the maze holds.
    Walls,
    /// Whether a cell has been seen.
    Visits,
    /// Which cell is looked at.
    Place,
    Marking,
    Unmarking,
    /// A count that is taken back after the calls.
    Undoing,
    Steps,
    /// The loop over the directions.
    Directions,
    Results,
    /// A test of something that no solver needs.
    Other,
    Start,
    Outside,
}

pub(super) struct Blamer<'a> {
    code: &'a Code<'a>,
    known: &'a Known<'a>,
    tables: Vec<Table<'a>>,
    conditions: Vec<Node<'a>>,
    /// By the id of the test. Hundreds of edits are about the same few.
    topics_of_tests: RefCell<HashMap<usize, Topic>>,
}

impl<'a> Blamer<'a> {
    pub fn new(code: &'a Code<'a>, known: &'a Known<'a>) -> Self {
        Self {
            code,
            known,
            tables: Table::all(code),
            conditions: code.conditions(),
            topics_of_tests: RefCell::default(),
        }
    }

    /// Whether the branch that a test guards returns true.
    fn succeeds(&self, test: Node<'a>) -> Option<bool> {
        let guard = self
            .code
            .statement_around(test)
            .filter(|&guard| !self.code.has_call(self.code.condition_around(test)) && shapes::is_if(guard))?;
        let branch = shapes::body(guard)?;
        let last = if shapes::is_block(branch) { children(branch).pop()? } else { branch };
        let value =
            children(last).pop().filter(|_| shapes::is_return(last) && !self.code.has_call(branch))?;
        let function = self.code.function_around(test).filter(|&own| Some(own) == self.known.function)?;
        [false, true].into_iter().find(|&truth| self.code.of(value) == self.code.truth(function, truth))
    }

    fn of_cell_test(&self, test: Node<'a>) -> Option<Topic> {
        let code = self.code;
        let name = nodes(test).find_map(|part| grid_name(code, part))?;
        let table = self.tables.iter().find(|table| table.name == name)?;
        let other = sides(code, test)
            .into_iter()
            .find(|&[own, _]| grid_name(code, own).is_some())
            .map(|[_, other]| code.of(other));
        Some(match other {
            _ if !table.may_be_maze(self.known) => Topic::Visits,
            Some(other)
                if self.known.exit_marker.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(other)) =>
            {
                Topic::Exit
            }
            Some(other) if other == self.known.wall || other == self.known.floor => Topic::Walls,
            Some(other) if table.written.iter().any(|mark| mark == other) => Topic::Visits,
            _ if self.succeeds(test) == Some(true) => Topic::Exit,
            _ => Topic::Walls,
        })
    }

    fn of_test(&self, test: Node<'a>) -> Topic {
        *self.topics_of_tests.borrow_mut().entry(test.id()).or_insert_with(|| self.of_inner_test(test, 0))
    }

    /// `depth` counts the helpers and variables that have been followed.
    fn of_inner_test(&self, test: Node<'a>, depth: usize) -> Topic {
        let code = self.code;
        let helper = code.watched.iter().find(|&&own| {
            code.shape(test) == Shape::Call && name(code.source, own) == callee(code.source, test)
        });
        let is_equality =
            binaries(test).first().is_some_and(|own| !code.of(own.sign).starts_with(['<', '>']));
        let first_in = |whole: Node<'a>| {
            self.conditions.iter().find(|&&own| holds(whole, own)).map(|&own| code.tests_in(own)[0])
        };
        let defined = || {
            let mut values =
                nodes(code.function_around(test)?).filter_map(|each| assigned(code.source, each));
            values.find(|&(own, _)| code.of(own) == code.of(test)).and_then(|(_, value)| first_in(value))
        };
        match () {
            () if code.has_call(test) => Topic::Results,
            () if Set::used_in(code, test).is_some() => Topic::Visits,
            () if let Some(topic) = self.of_cell_test(test) => topic,
            () if let Some(inner) =
                helper.and_then(|&own| first_in(own)).or_else(defined).filter(|_| depth < 3) =>
            {
                self.of_inner_test(inner, depth + 1)
            }
            () if !sides(code, test).is_empty() && code.shape(test) == Shape::Call => Topic::Exit,
            () if code.shape(test) == Shape::Call => Topic::Other,
            () if binaries(test).iter().any(|own| code.of(own.sign).ends_with("in"))
                && self.succeeds(test) != Some(true) =>
            {
                Topic::Other
            }
            () if code.shape(test) != Shape::Comparison
                || children(test).iter().any(|&side| matches!(code.shape(side), Shape::Truth(_))) =>
            {
                Topic::Results
            }
            () if self.succeeds(test) == Some(true) => Topic::Exit,
            // `r == 7 && c == 7` is the exit, and `r == 8 || c == 8` a bound.
            () if is_equality
                && code.joiner(test) != Some(code.words.or)
                && !code.has_call(code.condition_around(test)) =>
            {
                Topic::Exit
            }
            () if is_equality
                && self.succeeds(test).is_none()
                && !code.has_call(code.condition_around(test)) =>
            {
                Topic::Exit
            }
            () => Topic::Bounds,
        }
    }

    fn of_condition(&self, condition: Node<'a>, place: Node<'a>) -> Topic {
        let tests = self.code.tests_in(condition);
        let is_in_index = cells_in(self.code, condition)
            .iter()
            .flat_map(|(_, cell)| &cell.indices)
            .any(|&index| holds(index, place));
        let own = tests.iter().find(|&&test| holds(test, place));
        // A word between two tests is about the one after it.
        let next = || tests.iter().rfind(|&&test| test.start_byte() < place.end_byte());
        let is_whole = holds(place, condition) && tests.len() > 2;
        // A guard that is joined to a call is what an edit between the two is about.
        let guard = || {
            tests
                .iter()
                .find(|&&test| holds(place, test) && !self.code.has_call(test))
                .filter(|_| self.code.has_call(place))
        };
        match if is_whole { tests.first() } else { own.or_else(guard).or_else(next) } {
            _ if is_in_index => Topic::Place,
            Some(&test) if own.is_some() && self.code.shape(test) == Shape::Call && place != test => {
                Topic::Place
            }
            test => self.of_test(*test.unwrap_or(&tests[0])),
        }
    }

    /// By the first place in the search at which the variable is read, or by a call that it is handed to.
    fn of_variable(&self, variable: Node<'a>, depth: usize) -> Option<Topic> {
        let code = self.code;
        let is_read = |&&value: &&Node| {
            code.of(value) == code.of(variable) && value != variable && !shapes::is_target(code.source, value)
        };
        let reads: Vec<Node> = code.values.iter().filter(is_read).copied().collect();
        let is_handed =
            |calls: &[Node]| reads.iter().any(|&read| calls.iter().any(|&call| holds(call, read)));
        let is_parameter = self.known.function.is_some_and(|own| {
            parameters(own).iter().any(|&each| nodes(each).any(|part| code.of(part) == code.of(variable)))
        });
        match reads.iter().find(|&&read| code.is_watched(read)) {
            _ if is_handed(&code.calls) && (code.is_watched(variable) || !is_parameter) => Some(Topic::Steps),
            _ if is_handed(&code.first_calls) => Some(Topic::Start),
            Some(&read) if depth < 3 && !code.has_call(read) => Some(self.topic(read, depth + 1)),
            _ => None,
        }
    }

    fn topic(&self, place: Node<'a>, depth: usize) -> Topic {
        let code = self.code;
        let is_argument = |calls: &[Node]| calls.iter().any(|&call| holds(call, place) && call != place);
        let statement = code.statement_around(place).unwrap_or(place);
        let set = || {
            nodes(statement).find_map(|part| {
                assigned(code.source, part).filter(|_| holds(part, place) || holds(place, part))
            })
        };
        let is_write = shapes::effect(statement).is_some_and(|effect| {
            Set::used_in(code, effect).is_some()
                || code.shape(effect) == Shape::Call
                || set().is_some_and(|(target, _)| grid_name(code, target).is_some())
        });
        let guard = || {
            [statement]
                .into_iter()
                .chain(ancestors(statement))
                .filter(|&own| shapes::is_if(own))
                .find_map(|own| shapes::condition(code.source, own))
        };
        let of_variable = || {
            set()
                .filter(|&(target, _)| code.shape(target) != Shape::Item && shapes::body(statement).is_none())
                .and_then(|(target, value)| {
                    // Python sets several at once.
                    let mut pairs = children(target)
                        .into_iter()
                        .zip(children(value))
                        .filter(|_| target.kind() == "pattern_list");
                    self.of_variable(
                        pairs.find(|&(_, own)| holds(own, place)).map_or(target, |(name, _)| name),
                        depth,
                    )
                })
        };
        let is_late = code.calls.first().is_some_and(|first| first.start_byte() < place.start_byte());
        match () {
            () if is_argument(&code.calls) => Topic::Steps,
            () if is_argument(&code.first_calls) => Topic::Start,
            () if !code.is_watched(place) => of_variable().unwrap_or(Topic::Outside),
            () if is_in_loop_head(place) && code.has_call(statement) => Topic::Directions,
            () if let Some(&condition) = self.conditions.iter().rfind(|&&own| holds(own, place)) => {
                self.of_condition(condition, place)
            }
            () if code.has_call(statement) && shapes::body(statement).is_none() => Topic::Results,
            () if is_late
                && shapes::effect(statement).is_some_and(|effect| code.shape(effect) == Shape::Count) =>
            {
                Topic::Undoing
            }
            () if is_write => {
                if is_late {
                    Topic::Unmarking
                } else {
                    Topic::Marking
                }
            }
            () if let Some(topic) = of_variable().filter(|&topic| topic != Topic::Results) => topic,
            () if let Some(condition) = guard() => self.of_test(code.tests_in(condition)[0]),
            () => Topic::Results,
        }
    }

    /// The likeliest first.
    fn mistakes(&self, topic: Topic, edit: &Candidate) -> &'static [MistakeId] {
        match (topic, edit.is_move) {
            (Topic::Bounds, false) => &[Bounds, AlwaysFalse],
            (Topic::Bounds, true) => &[Bounds, ExitTest, ExitBeforeWall],
            (Topic::Exit, false) => &[ExitTest, ExitBeforeWall, Bounds],
            (Topic::Other, _) => &[BaseCase],
            (Topic::Exit | Topic::Walls, true) => {
                &[ExitBeforeWall, ExitTest, Bounds, Visited, AlwaysFalse, ThroughWall]
            }
            (Topic::Walls, false) => &[ThroughWall, AlwaysFalse, Visited, ExitTest, ExitBeforeWall],
            (Topic::Visits, _) => &[Visited, AlwaysFalse, Bounds, ThroughWall],
            (Topic::Place, _) => &[WrongStep, Bounds, ThroughWall, Visited, AlwaysFalse],
            (Topic::Marking, _) | (Topic::Unmarking, true) => {
                &[Visited, AlwaysFalse, ExitTest, Bounds, NoUnmark, ThroughWall]
            }
            (Topic::Unmarking, false) => &[NoUnmark, Visited, ThroughWall],
            (Topic::Undoing, _) => &[NoUnmark],
            (Topic::Steps, _) => &[WrongStep],
            (Topic::Directions, _) if self.known.lacks_direction => &[MissingDirection, WrongStep],
            (Topic::Directions, _) => &[WrongStep],
            (Topic::Results, true) => &[NoBacktrack, ResultDropped],
            (Topic::Results, false) => &[ResultDropped, NoBacktrack, AlwaysFalse, WrongReport],
            (Topic::Start, _) => &[WrongStart, ExitTest, Bounds],
            (Topic::Outside, _) => &[OutsideRecursion, WrongStart, WrongReport],
        }
    }

    /// If we have misread that part of a right program, the edit might make up for our mistake.
    fn reach(&self, topic: Topic, among: &[MistakeId], edit: &Candidate) -> Reach {
        let is_borrowed = !edit.mistakes.is_empty();
        let adds = |change: &Change| {
            change.kind != Kind::Within || change.text.contains(&self.code.source.text[change.range.clone()])
        };
        let only_joins = edit
            .changes
            .iter()
            .all(|change| [self.code.words.and, self.code.words.or].contains(&change.text.as_str()));
        let place = self.code.node_at(edit.place());
        let is_of_value = !self.conditions.iter().any(|&own| holds(own, place));
        match (topic, among[0]) {
            _ if edit.is_evident => Reach::Search,
            _ if edit.is_move && topic != Topic::Outside => Reach::Search,
            (_, ExitTest | WrongStart | OutsideRecursion) => Reach::Task,
            (_, Bounds) if among.contains(&ExitTest) && is_borrowed => Reach::Task,
            (_, Bounds) if !only_joins => Reach::Size,
            (Topic::Walls, _) if !self.code.is_watched(place) => Reach::Task,
            (Topic::Walls, _)
                if only_joins || is_of_value || (is_borrowed && edit.changes.iter().all(adds)) =>
            {
                Reach::Search
            }
            (Topic::Walls, _) => Reach::Task,
            _ => Reach::Search,
        }
    }

    /// A wall as a mark stops the circling too, but teaches the wrong thing. In a table of visits, 1 is no wall.
    fn builds_wall(&self, edit: &Candidate) -> bool {
        let (code, change) = (self.code, &edit.changes[0]);
        let is_wall =
            |value: &str| [&self.known.wall, &self.known.named_wall].iter().any(|wall| *wall == value);
        let written =
            match code.node_at(&change.range).parent().and_then(|parent| assigned(code.source, parent)) {
                Some((cell, value)) if change.kind == Kind::Within && value.byte_range() == change.range => {
                    Some((code.of(cell), change.text.as_str()))
                }
                _ => change.text.trim_end_matches(';').split_once(" = ").filter(|_| !edit.is_move),
            };
        written.is_some_and(|(cell, value)| {
            is_wall(value)
                && self.tables.iter().any(|table| {
                    cell.starts_with(table.name)
                        && table.may_be_maze(self.known)
                        && !table.is_named_for_marks()
                })
        })
    }

    pub fn blame(&self, edit: &Candidate, suspicion: &Suspicion) -> Option<Blame> {
        let place = self.code.node_at(edit.place());
        let topic = self.topic(place, 0);
        let among = match (edit.mistakes, topic) {
            ([], _) => self.mistakes(topic, edit),
            // A test of the cell that is joined to that of the exit keeps a walled exit from counting.
            (own, Topic::Exit) if own.contains(&ExitBeforeWall) && edit.changes[0].kind == Kind::Within => {
                &[ExitBeforeWall, ExitTest, Bounds]
            }
            (own, _) => own,
        };
        let is_expected = among.contains(&suspicion.observed);
        let surcharge = match suspicion.is_seen {
            _ if is_expected || suspicion.observed == Unknown || edit.is_evident => 0,
            true => 3,
            false => 2,
        };
        let surcharge = surcharge + if self.builds_wall(edit) { MAKESHIFT - PLAUSIBLE } else { 0 };
        // Another value for a variable would only make up for a slip in the call that it is handed to.
        let is_indirect =
            topic == Topic::Start && !self.code.first_calls.iter().any(|&call| holds(call, place));
        let surcharge = surcharge + if is_indirect { COMMON } else { 0 };
        let prepares_maze = topic == Topic::Outside
            && edit.changes[0].kind == Kind::Removal
            && nodes(place).any(|part| grid_of(self.code.source, part).is_some());
        let needs_own_build = prepares_maze || (topic == Topic::Start && suspicion.observed == WrongStart);
        let blame = Blame {
            id: if is_expected { suspicion.observed } else { among[0] },
            among,
            surcharge,
            needs_own_build,
        };
        suspicion
            .allows(
                self.reach(topic, among, edit),
                if edit.is_move && self.known.exit_marker.is_some() { blame.id } else { among[0] },
            )
            .then_some(blame)
    }
}
