//! A right solution, as parts that are spelt in the student's own names, and the edits that borrow those parts.

use std::collections::{BTreeSet, HashSet};

use super::candidate::{COMMON, Candidate, Change, Cost, Kind, RARE};
use super::code::{Code, holds, is_in_loop_head};
use super::spelling::{distance, offset, squeezed, tokens};
use crate::course::mistake::MistakeId;
use crate::program::syntax::cells::indexed;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape};
use crate::program::syntax::tree::{ancestors, is_loop, nodes};

/// Mending what is there is more natural than adding to it.
const BORROWED: Cost = COMMON + 2;
/// For a test that the program asks already, if in another place or the other way round.
const ASKED_ALREADY: Cost = 5;

#[derive(Clone, Debug)]
pub(crate) enum Part {
    /// A test on which a call ends at once: in success, or else in failure.
    Guard { succeeds: bool },
    /// A test that may be joined to another: by `and`, or else by `or`.
    Test { is_required: bool },
    /// A case that a test of the same item should let through as well.
    Exception,
    /// A statement that comes before the calls.
    Statement,
    /// An expression that is kin to the one that it is about.
    Value,
    /// A number that is large enough for any input.
    Room,
}

#[derive(Clone, Debug)]
pub(crate) struct Loan {
    pub part: Part,
    pub code: String,
    /// The values that it speaks of. It fits only where the program speaks of them too.
    pub about: Vec<String>,
    /// The same for loans that say one thing about different values.
    pub idea: String,
    /// What is added to the usual cost.
    pub surcharge: Cost,
    pub mistakes: &'static [MistakeId],
}

#[derive(Default)]
pub(crate) struct Solution {
    pub loans: Vec<Loan>,
    /// Edits that only the task's own knowledge can make.
    pub edits: Vec<Candidate>,
}

impl Solution {
    /// The first thing that is required of these arguments before a call.
    pub(super) fn test_before(&self, arguments: &[String]) -> Option<&str> {
        let is_it = |loan: &&Loan| {
            matches!(loan.part, Part::Test { is_required: true })
                && loan.about.iter().map(|own| squeezed(own)).eq(arguments.iter().map(|own| squeezed(own)))
        };
        self.loans.iter().find(is_it).map(|loan| loan.code.as_str())
    }
}

/// Where a program names each value that is an argument, an index or a side of a comparison.
struct Mentions<'a>(Vec<(String, Node<'a>)>);

impl<'a> Mentions<'a> {
    fn of(code: &Code<'a>) -> Self {
        let is_whole =
            |value: &&Node| value.parent().is_some_and(|outer| code.shape(outer) != Shape::Arithmetic);
        Self(code.values.iter().filter(is_whole).map(|&value| (squeezed(code.of(value)), value)).collect())
    }

    fn count(&self, within: Node, about: &[String]) -> usize {
        let is_named = |wanted: &&String| {
            let wanted = squeezed(wanted);
            self.0.iter().any(|(own, value)| *own == wanted && holds(within, *value))
        };
        about.iter().filter(is_named).count()
    }
}

/// What a test is about, whichever way round it is asked.
type Question = BTreeSet<String>;

fn questions(code: &Code, condition: &str) -> Vec<Question> {
    let all: Vec<&str> = tokens(condition).filter(|token| !["!", "not"].contains(token)).collect();
    let tests = all.split(|token| [code.words.and, code.words.or].contains(token));
    let is_sign = |token: &&str| token.starts_with(['<', '>', '=', '!']);
    let of_test = |test: &[&str]| -> Vec<Question> {
        let sides: Vec<String> = test.split(is_sign).map(<[&str]>::concat).collect();
        match sides.len() {
            1 => vec![sides.into_iter().collect()],
            _ => sides.windows(2).map(|two| two.iter().cloned().collect()).collect(),
        }
    };
    tests.flat_map(of_test).collect()
}

struct Borrower<'a> {
    code: &'a Code<'a>,
    mentions: Mentions<'a>,
    conditions: Vec<Node<'a>>,
    /// The two sides of each comparison in the recursion, in any order, and each other test.
    asked: HashSet<Question>,
    /// For each block around the first call of a function, its statements up to the one that holds that call.
    lead_up: Vec<Node<'a>>,
}

impl<'a> Borrower<'a> {
    fn new(code: &'a Code<'a>) -> Self {
        let up_to = |last: Node<'a>| {
            let all = last.parent().map(|block| code.statements_in(block)).unwrap_or_default();
            all.into_iter().filter(move |each| each.start_byte() <= last.start_byte())
        };
        let first_calls =
            code.watched.iter().filter_map(|&function| code.calls_in(function).first().copied());
        let is_open = |&condition: &Node| code.is_watched(condition) && !is_in_loop_head(condition);
        let conditions: Vec<Node> = code.conditions().into_iter().filter(is_open).collect();
        let tests = conditions.iter().flat_map(|&whole| code.tests_in(whole));
        Self {
            code,
            mentions: Mentions::of(code),
            asked: tests.flat_map(|test| questions(code, code.of(test))).collect(),
            conditions,
            lead_up: first_calls.flat_map(|call| code.around(call)).flat_map(up_to).collect(),
        }
    }

    /// The tests of a condition that speak of a loan's values. A comparison need name only one of them.
    fn near(&self, condition: Node<'a>, loan: &Loan) -> Vec<Node<'a>> {
        let code = self.code;
        let is_near = |&test: &Node| {
            let is_plain = nodes(test).all(|part| code.shape(part) != Shape::Item)
                && code.shape(test) == Shape::Comparison;
            let named = self.mentions.count(test, &loan.about);
            named == loan.about.len()
                || (named > 0 && is_plain && loan.about.iter().all(|own| offset(own).1 == 0))
        };
        // A test with `not` before it takes that along.
        let whole =
            |test: Node<'a>| test.parent().filter(|&outer| code.shape(outer) == Shape::Not).unwrap_or(test);
        code.tests_in(condition)
            .into_iter()
            .filter(|&test| code.shape(test) != Shape::Assignment)
            .filter(is_near)
            .map(whole)
            .collect()
    }

    /// It is joined to a test of the same values, or takes that one's place.
    fn joined(&self, loan: &Loan, word: &str) -> Vec<Candidate> {
        let (code, mut candidates) = (self.code, Vec::new());
        let reads_item = loan.code.contains(['[', '(']) && !loan.code.contains(['<', '>']);
        for &condition in &self.conditions {
            let near = self.near(condition, loan);
            let mut add = |role: &str, cost: Cost, test: Node, text: String| {
                // A test of an item belongs beside another.
                let cost = cost
                    + Cost::from(
                        reads_item
                            && !nodes(test).any(|part| matches!(code.shape(part), Shape::Item | Shape::Call)),
                    );
                candidates.push(
                    Candidate::replacing(cost, test, text).with_motif(format!("{role} {word} {}", loan.idea)),
                );
            };
            let own = questions(code, code.of(condition));
            let is_new = questions(code, &loan.code).iter().all(|each| !own.contains(each));
            let fitting: Vec<Node> = near
                .iter()
                .copied()
                .filter(|&test| is_new && code.joiner(test).is_none_or(|own| own == word))
                .collect();
            // It must come before a call, and before a read that it makes safe.
            let is_later = |&&test: &&Node| {
                code.has_call(test)
                    || (!reads_item
                        && !nodes(test).all(|part| !matches!(code.shape(part), Shape::Item | Shape::Call)))
            };
            match (fitting.iter().find(is_later), fitting.last()) {
                (Some(&test), _) => {
                    add("joined", BORROWED, test, code.joined(test, &loan.code, word, code.of(test)))
                }
                (None, Some(&test)) => {
                    add("joined", BORROWED, test, code.joined(test, code.of(test), word, &loan.code))
                }
                (None, None) => {}
            }
            for test in near
                .into_iter()
                .filter(|&test| !code.has_call(test) && distance(code.of(test), &loan.code) <= 4)
            {
                add("instead", BORROWED + distance(code.of(test), &loan.code) / 2, test, loan.code.clone());
            }
        }
        candidates
    }

    fn excepted(&self, loan: &Loan) -> Vec<Candidate> {
        let (code, item) = (self.code, loan.code.split(' ').next().unwrap_or_default());
        let tests = self.conditions.iter().flat_map(|&condition| self.near(condition, loan));
        let widened = |test: Node| {
            let text = code.joined(test, code.of(test), code.words.or, &loan.code);
            Candidate::replacing(BORROWED, test, text).with_motif(&loan.idea)
        };
        tests
            .filter(|&test| code.of(test).contains(item) && code.joiner(test) != Some(code.words.or))
            .map(widened)
            .collect()
    }

    fn guard(&self, loan: &Loan, succeeds: bool) -> Vec<Candidate> {
        let code = self.code;
        let before = |&anchor: &Node<'a>| {
            let function = code.function_around(anchor)?;
            let is_in_loop = ancestors(anchor).take_while(|&outer| outer != function).any(is_loop);
            let way_out = if is_in_loop && !succeeds {
                code.statement("continue")
            } else {
                code.returning(function, succeeds)
            };
            let change = Change::new(Kind::Before, anchor, code.guard(&loan.code, &way_out));
            // Joining a test that is there is the smaller edit.
            Some(Candidate::new(BORROWED + 1, [change]))
        };
        let mut candidates: Vec<Candidate> = self.lead_up.iter().filter_map(before).collect();
        // Success is best told last among the guards.
        if succeeds {
            candidates.reverse();
        }
        let is_rewritable = |&&condition: &&Node| {
            !code.has_call(condition)
                && self.mentions.count(condition, &loan.about) > 0
                && code.statement_around(condition).is_some_and(shapes::is_if)
        };
        let anew = |&condition: &Node| {
            Candidate::replacing(RARE + distance(code.of(condition), &loan.code) / 4, condition, &loan.code)
        };
        candidates.extend(self.conditions.iter().filter(is_rewritable).map(anew));
        candidates
    }

    /// It goes before a statement that holds the first call, as late as will do.
    fn statement(&self, loan: &Loan) -> Vec<Candidate> {
        let holders = self.lead_up.iter().filter(|&&anchor| self.code.has_call(anchor));
        let depth = |anchor: Node| ancestors(anchor).filter(|&outer| is_loop(outer)).count() as Cost;
        let before = |&anchor: &Node| {
            Candidate::new(
                BORROWED + depth(anchor),
                [Change::new(Kind::Before, anchor, self.code.statement(&loan.code))],
            )
        };
        holders.map(before).collect()
    }

    /// All the sizes of a table that the recursion reads, and that is made outside it.
    fn room(&self, loan: &Loan) -> Vec<Candidate> {
        let code = self.code;
        let is_read = |name: &&Node| {
            let mut items = code
                .shaped(Shape::Item)
                .filter(|&item| code.is_watched(item))
                .filter_map(|item| indexed(code.source, item));
            items.any(|item| code.of(item.base) == code.of(**name))
        };
        let is_small = |&size: &Node| matches!(code.shape(size), Shape::Number(size @ 2..) if loan.code.parse().is_ok_and(|room: i64| size < room));
        let larger = |&name: &Node<'a>| {
            let sizes = nodes(
                code.statement_around(name).filter(|&own| !code.has_call(own) && !code.is_watched(own))?,
            )
            .filter(is_small);
            Some(Candidate::new(COMMON - 2, sizes.map(|size| Change::to(size, &loan.code))))
        };
        code.scopes.declarations.iter().filter(is_read).filter_map(larger).collect()
    }

    fn borrow(&self, loan: &Loan) -> Vec<Candidate> {
        let words = self.code.words;
        let edits = match loan.part {
            Part::Guard { succeeds } => self.guard(loan, succeeds),
            Part::Test { is_required } => self.joined(loan, if is_required { words.and } else { words.or }),
            Part::Exception => self.excepted(loan),
            Part::Statement => self.statement(loan),
            Part::Room => self.room(loan),
            Part::Value => Vec::new(),
        };
        let is_test = matches!(loan.part, Part::Guard { .. } | Part::Test { .. });
        let is_asked =
            is_test && questions(self.code, &loan.code).iter().any(|each| self.asked.contains(each));
        let surcharge = loan.surcharge + ASKED_ALREADY * Cost::from(is_asked);
        edits
            .into_iter()
            .map(|edit| Candidate { cost: edit.cost + surcharge, ..edit.mending(loan.mistakes) })
            .collect()
    }
}

pub(super) fn candidates(code: &Code, solution: &Solution) -> Vec<Candidate> {
    let borrower = Borrower::new(code);
    solution
        .loans
        .iter()
        .flat_map(|loan| borrower.borrow(loan))
        .chain(solution.edits.iter().cloned())
        .collect()
}
