//! The edits that put a piece of the solution into a student's function: a test, a value, a call or a statement.

use super::renaming::Renaming;
use crate::course::mistake::MistakeId::BaseCase;
use crate::program::project::Project;
use crate::program::repair::candidate::{COMMON, Candidate, Change, Cost, Kind, PLAUSIBLE, RARE};
use crate::program::repair::code::{Code, Printing, holds, without_repeats};
use crate::program::repair::solution::{Loan, Part, Solution};
use crate::program::repair::spelling::{distance, names};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::{name, own_nodes, parameters};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, arguments, is_if, is_return};
use crate::program::syntax::tree::{children, nodes};
use crate::program::syntax::variables::bound_names;

/// What borrowing costs, before the distance from the student's own code.
const BORROWED: Cost = COMMON + 1;

/// The parts of one function, the solution's or the student's.
struct Parts<'a> {
    code: &'a Code<'a>,
    function: Node<'a>,
}

impl<'a> Parts<'a> {
    fn own(&self, all: impl IntoIterator<Item = Node<'a>>) -> Vec<Node<'a>> {
        all.into_iter().filter(|&node| self.code.function_around(node) == Some(self.function)).collect()
    }

    fn conditions(&self) -> Vec<Node<'a>> {
        self.own(self.code.conditions())
    }

    /// What it returns or assigns. Each side of a choice counts by itself.
    fn values(&self) -> Vec<Node<'a>> {
        let code = self.code;
        let body = self.function.child_by_field_name("body").filter(|&body| !shapes::is_block(body));
        let stored = nodes(self.function).filter_map(|node| match shapes::binaries(node).pop() {
            Some(own) if code.shape(node) == Shape::Assignment => Some(own.right),
            _ => assigned(code.source, node).map(|(_, value)| value),
        });
        let mut values: Vec<Node> =
            code.returned(self.function).into_iter().chain(body).chain(stored).collect();
        let mut next = 0;
        while let Some(&value) = values.get(next) {
            let bare = shapes::without_brackets(code.source, value);
            let test = shapes::condition(code.source, bare).filter(|_| code.shape(bare) == Shape::Choice);
            values.extend(
                test.iter()
                    .flat_map(|&test| children(bare).into_iter().filter(move |&side| !holds(side, test))),
            );
            next += 1;
        }
        self.own(values)
    }

    /// Those that can have another put beside them.
    fn statements(&self) -> Vec<Node<'a>> {
        self.own(nodes(self.function).filter(|&node| self.code.is_anchor(node) && !shapes::is_block(node)))
    }

    fn loop_items(&self) -> Vec<Node<'a>> {
        let loops = own_nodes(self.code.source, self.function, &["for_statement", "for_in_statement"]);
        loops.filter_map(|each| each.child_by_field_name("right")).collect()
    }
}

impl<'a> Renaming<'a> {
    fn sides(&self) -> [Parts<'a>; 2] {
        [Parts { code: self.lender, function: self.theirs }, Parts { code: self.code, function: self.own }]
    }

    /// Each of the student's pieces becomes each of the solution's. A piece with a call stays one with a call.
    fn replacing(&self, lent: Vec<Node<'a>>, own: Vec<Node<'a>>) -> Vec<Candidate> {
        let mut edits = Vec::new();
        for piece in lent {
            let Some(text) = self.spelt(piece) else { continue };
            for &place in &own {
                let apart = distance(self.code.of(place), &text);
                let is_unlike = self.code.has_call(place) != self.lender.has_call(piece);
                let cost = BORROWED + apart / 3 + 3 * Cost::from(is_unlike);
                edits.push(Candidate::replacing(cost, place, &text));
            }
        }
        edits
    }

    /// One argument of a call becomes the solution's.
    fn arguments(&self) -> Vec<Candidate> {
        let [lent, own] = self.sides().map(|side| side.code.calls_in(side.function));
        let pairs =
            lent.iter().flat_map(|&theirs| own.iter().map(move |&call| [arguments(theirs), arguments(call)]));
        let alike = pairs.filter(|[theirs, own]| theirs.len() == own.len());
        alike
            .flat_map(|[theirs, own]| theirs.into_iter().zip(own))
            .flat_map(|(theirs, own)| self.replacing(vec![theirs], vec![own]))
            .collect()
    }

    /// A statement with no block in it, in the student's language.
    fn simple(&self, statement: Node<'a>) -> Option<String> {
        let text = match (shapes::effect(statement), children(statement).pop()) {
            (Some(effect), _) if self.lender.shape(effect) != Shape::Text => self.spelt(effect)?,
            (None, Some(value)) if is_return(statement) => format!("return {}", self.spelt(value)?),
            (None, None) if shapes::is_jump(statement) => {
                self.lender.of(statement).trim_end_matches(';').to_owned()
            }
            _ => return None,
        };
        Some(self.code.statement(&text))
    }

    /// An `if` that only guards one or two simple statements, on one line.
    fn guarded(&self, guard: Node<'a>) -> Option<String> {
        let (test, body) = (shapes::condition(self.lender.source, guard)?, shapes::body(guard)?);
        let inside = if shapes::is_block(body) { children(body) } else { vec![body] };
        let texts: Vec<String> = inside.into_iter().map(|each| self.simple(each)).collect::<Option<_>>()?;
        let body = match (&texts[..], self.code.words.has_braces) {
            ([only], _) => only.clone(),
            ([first, second], true) => format!("{{ {first} {second} }}"),
            ([first, second], false) => format!("{first}; {second}"),
            _ => return None,
        };
        Some(self.code.guard(&self.spelt(test)?, &body))
    }

    /// A base case gets the solution's test and its value together.
    fn base_cases(&self) -> Vec<Candidate> {
        let bases = |side: &Parts<'a>| -> Vec<[Node<'a>; 2]> {
            let of_guard = |guard: Node<'a>| {
                let body = shapes::body(guard).filter(|&body| is_if(guard) && !side.code.has_call(body))?;
                let exit = nodes(body).find(|&node| is_return(node))?;
                Some([shapes::condition(side.code.source, guard)?, children(exit).pop()?])
            };
            side.own(nodes(side.function)).into_iter().filter_map(of_guard).collect()
        };
        let [lent, own] = self.sides().map(|side| bases(&side));
        let both = |(theirs, own): (&[Node<'a>; 2], &[Node<'a>; 2])| {
            let changes =
                [Change::to(own[0], self.spelt(theirs[0])?), Change::to(own[1], self.spelt(theirs[1])?)];
            let apart = distance(self.code.of(own[0]), &changes[0].text)
                + distance(self.code.of(own[1]), &changes[1].text);
            Some(Candidate::new(BORROWED + 1 + apart / 3, changes).mending(&[BaseCase]))
        };
        lent.iter().flat_map(|theirs| own.iter().map(move |own| (theirs, own))).filter_map(both).collect()
    }

    fn statements(&self) -> Vec<Candidate> {
        let ([lent, own], code, mut edits) = (self.sides(), self.code, Vec::new());
        let places = own.statements();
        let texts = lent
            .statements()
            .into_iter()
            .filter_map(|each| if is_if(each) { self.guarded(each) } else { self.simple(each) });
        for text in without_repeats(texts) {
            let is_guard = text.starts_with("if");
            for &place in &places {
                let apart = distance(code.of(place), &text);
                let cost = if apart == 0 { RARE } else { PLAUSIBLE };
                let is_last = place.next_named_sibling().is_none() && !is_return(place);
                edits.push(Candidate::new(
                    cost + Cost::from(!is_guard),
                    [Change::new(Kind::Before, place, &text)],
                ));
                edits.extend(
                    is_last.then(|| Candidate::new(cost + 1, [Change::new(Kind::After, place, &text)])),
                );
                if !is_guard && (shapes::effect(place).is_some() || is_return(place)) {
                    edits.push(Candidate::replacing(BORROWED + 1 + apart / 3, place, &text));
                }
            }
        }
        edits
    }

    fn edits(&self) -> Vec<Candidate> {
        let [lent, own] = self.sides();
        let tests = |side: &Parts<'a>| {
            side.conditions().into_iter().flat_map(|whole| side.code.tests_in(whole)).collect()
        };
        let all = [
            self.replacing(lent.conditions(), own.conditions()),
            self.replacing(tests(&lent), tests(&own)),
            self.replacing(lent.values(), own.values()),
            self.replacing(lent.loop_items(), own.loop_items()),
            self.replacing(self.lender.calls_in(self.theirs), self.code.calls_in(self.own)),
            self.arguments(),
            self.base_cases(),
            self.statements(),
        ];
        all.into_iter().flatten().map(Candidate::lent).collect()
    }

    /// Each of the solution's tests may be joined to one about the same values.
    fn loans(&self) -> Vec<Loan> {
        let [lent, _] = self.sides();
        let tests = lent.conditions().into_iter().flat_map(|whole| self.lender.tests_in(whole));
        let loans = |test: String| {
            let about: Vec<String> = names(&test)
                .filter(|&name| self.code.scopes.is_declared(name))
                .take(1)
                .map(str::to_owned)
                .collect();
            [false, true].map(|is_required| Loan {
                part: Part::Test { is_required },
                code: test.clone(),
                about: about.clone(),
                idea: test.clone(),
                surcharge: 0,
                mistakes: &[],
            })
        };
        without_repeats(tests.filter(|&test| !self.lender.has_call(test)).filter_map(|test| self.spelt(test)))
            .into_iter()
            .flat_map(loans)
            .collect()
    }
}

/// A result has left out one of the values that it is made of. This needs no solution.
fn completed_results(code: &Code) -> Vec<Candidate> {
    let mut edits = Vec::new();
    for &function in code.watched.iter().filter(|&&own| !code.calls_in(own).is_empty()) {
        let given = parameters(function).into_iter().flat_map(bound_names);
        let terms: Vec<&str> = given.map(|name| code.of(name)).chain(["1"]).collect();
        let is_result = |&value: &Node| code.has_call(value) || code.shape(value) == Shape::Arithmetic;
        for value in code.returned(function).into_iter().filter(is_result) {
            let is_sum = shapes::binaries(value).first().is_some_and(|own| code.of(own.sign) != "*");
            let factor = if is_sum { format!("({})", code.of(value)) } else { code.of(value).to_owned() };
            for term in &terms {
                edits.push(Candidate::replacing(RARE - 1, value, format!("{term} + {}", code.of(value))));
                edits.extend(
                    (*term != "1")
                        .then(|| Candidate::replacing(RARE - 1, value, format!("{term} * {factor}"))),
                );
            }
        }
    }
    edits
}

/// The solution's functions that one of the student's may stand for: that of its name, or else each with as many
/// parameters that is recursive or not as it is.
fn counterparts<'a>(lender: &Code<'a>, code: &Code, own: Node) -> Vec<Node<'a>> {
    let is_namesake = |&theirs: &Node| name(lender.source, theirs) == name(code.source, own);
    let is_alike = |&theirs: &Node<'a>| {
        parameters(theirs).len() == parameters(own).len()
            && lender.calls_in(theirs).is_empty() == code.calls_in(own).is_empty()
    };
    let namesakes: Vec<Node> = lender.watched.iter().copied().filter(is_namesake).collect();
    if namesakes.is_empty() { lender.watched.iter().copied().filter(is_alike).collect() } else { namesakes }
}

pub(super) fn solution(code: &Code, lender: Option<&Project>) -> Solution {
    let mut solution = Solution { loans: Vec::new(), edits: completed_results(code) };
    for lender in lender.map(|project| Code::all_with(project, Printing::Work)).unwrap_or_default() {
        for &own in &code.watched {
            for renaming in counterparts(&lender, code, own)
                .into_iter()
                .filter_map(|theirs| Renaming::new(&lender, theirs, code, own))
            {
                solution.edits.extend(renaming.edits());
                solution.loans.extend(renaming.loans());
            }
        }
    }
    solution
}
