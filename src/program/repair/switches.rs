//! Puts many edits into one text, each behind a switch that a run can turn on, since compiling is the cost.
//!
//! An edit becomes a choice of the smallest test, value or statement around it whose type it can't change. Each choice
//! has lines of its own, so that a compiler's complaint shows which edit does not fit.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::candidate::{Candidate, Change, Kind};
use super::code::Code;
use super::layout;
use super::spelling::tokens;
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape};
use crate::program::syntax::tree::{ancestors, children, is_loop};

/// What stands around a choice until the lines are counted. A source with these is not edited.
const MARKS: [char; 2] = ['\u{1}', '\u{2}'];

/// Of several at one stretch, the earlier goes around the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Role {
    /// The body of a function, whose end a compiler may now think can be reached.
    Body,
    Before,
    After,
    Statement,
    /// A value that must be a truth.
    Test,
    Value,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place {
    start: usize,
    /// The longer goes around the shorter.
    end: Reverse<usize>,
    role: Role,
}

impl Place {
    fn new(range: Range<usize>, role: Role) -> Self {
        Self { start: range.start, end: Reverse(range.end), role }
    }

    fn range(&self) -> Range<usize> {
        self.start..self.end.0
    }

    fn holds(&self, range: &Range<usize>) -> bool {
        self.start <= range.start && range.end <= self.end.0
    }
}

/// What an edit puts at one place.
pub(super) struct Choice {
    pub place: Place,
    text: String,
}

/// The test or the value around a change, if it can be chosen as it is worked out.
fn value_around<'a>(code: &Code<'a>, change: &Change) -> Option<Node<'a>> {
    let changed = code.node_at(&change.range);
    let joins = tokens(&change.text).any(|token| [code.words.and, code.words.or].contains(&token));
    let around =
        [changed].into_iter().chain(ancestors(changed)).take_while(|&outer| !shapes::is_statement(outer));
    let is_whole = |&node: &Node| {
        let Some(parent) = node.parent().filter(|_| shapes::is_value(code.source, node)) else {
            return false;
        };
        match code.shape(parent) {
            Shape::Joined => !joins && code.shape(node) != Shape::Joined,
            Shape::Assignment => !shapes::is_target(code.source, node),
            Shape::Brackets => {
                parent.parent().and_then(|owner| shapes::condition(code.source, owner)) == Some(node)
            }
            Shape::Other => {
                shapes::is_return(parent)
                    || shapes::condition(code.source, parent) == Some(node)
                    || assigned(code.source, parent).is_some_and(|(_, value)| value == node)
                    || (is_loop(parent) && parent.child_by_field_name("right") == Some(node))
            }
            _ => false,
        }
    };
    // In JavaScript without semicolons, a bracket would go on with the line before.
    let begins_statement = |value: Node<'a>| {
        code.statement_around(value).is_some_and(|own| own.start_byte() == value.start_byte())
    };
    let is_written_out = |value: Node| code.dialect.is_typed() && code.shape(value) == Shape::List;
    around.into_iter().find(is_whole).filter(|&value| !begins_statement(value) && !is_written_out(value))
}

/// `None` if it is in no function, or in a declaration that a compiler must know.
fn place(code: &Code, change: &Change) -> Option<Place> {
    let changed = code.node_at(&change.range);
    let function = code.function_around(changed);
    let is_fixed = |outer: Node| {
        outer.child(0).is_some_and(|first| code.of(first) == "static") && Some(outer) != function
    };
    let around =
        || [changed].into_iter().chain(ancestors(changed)).take_while(|&outer| Some(outer) != function);
    if code.dialect.is_typed() && (function.is_none() || around().any(is_fixed)) {
        return None;
    }
    let is_body = |node: Node| {
        function.and_then(|own| own.child_by_field_name("body")) == Some(node) && code.words.has_braces
    };
    match (change.kind, value_around(code, change)) {
        (Kind::Before, _) => Some(Place::new(change.range.clone(), Role::Before)),
        (Kind::After, _) => Some(Place::new(change.range.clone(), Role::After)),
        (Kind::Removal, _) => Some(Place::new(change.range.clone(), Role::Statement)),
        (Kind::Within, Some(value)) => {
            let is_joined = code.dialect.is_typed() && code.joiner(value).is_some();
            Some(Place::new(value.byte_range(), if is_joined { Role::Test } else { Role::Value }))
        }
        (Kind::Within, None) => {
            let whole = around().find(|&outer| {
                (code.is_anchor(outer) && !shapes::is_declaration(outer))
                    || (is_body(outer) && shapes::is_block(outer))
            })?;
            Some(Place::new(whole.byte_range(), Role::Statement))
        }
    }
}

/// `None` if the edit needs a build of its own.
pub(super) fn choices(code: &Code, candidate: &Candidate) -> Option<Vec<Choice>> {
    if candidate.is_pervasive || code.source.text.contains(MARKS) {
        return None;
    }
    // A statement's comment goes with it only in the plain text.
    let bare = |change: &Change| match change.kind {
        Kind::Removal => {
            let first = code.node_at(&(change.range.start..change.range.start + 1));
            let statement = ancestors(first)
                .chain([first])
                .filter(|own| own.start_byte() == change.range.start)
                .find(|&own| code.is_anchor(own));
            Change { range: statement.map_or(change.range.clone(), |own| own.byte_range()), ..change.clone() }
        }
        _ => change.clone(),
    };
    let changes: Vec<Change> = candidate.changes.iter().map(bare).collect();
    let mut places: Vec<Place> = changes.iter().map(|change| place(code, change)).collect::<Option<_>>()?;
    let own = places.clone();
    let is_replaced = |place: &Place| matches!(place.role, Role::Statement | Role::Test | Role::Value);
    let is_inside =
        |inner: &Place, outer: &Place| is_replaced(outer) && outer < inner && outer.holds(&inner.range());
    places.retain(|place| !own.iter().any(|outer| is_inside(place, outer)));
    places.sort();
    places.dedup();
    let choice = |place: Place| {
        let here = changes
            .iter()
            .zip(&own)
            .filter(|(_, own)| **own == place || is_inside(own, &place))
            .map(|(change, _)| change);
        let text = match place.role {
            Role::Before | Role::After => here
                .map(|change| change.text.as_str())
                .collect::<Vec<_>>()
                .join(if code.words.has_braces { " " } else { "; " }),
            _ if here.clone().any(|change| change.kind == Kind::Removal && change.range == place.range()) => {
                String::new()
            }
            _ => code.source.edited(place.range(), here.map(|change| change.edit(code.source)).collect()),
        };
        Choice { place, text }
    };
    Some(places.into_iter().map(choice).collect())
}

/// The text with the switches.
pub(super) struct Switched {
    pub text: String,
    /// The lines of each choice, counted from 1, and its switch.
    lines: Vec<(RangeInclusive<usize>, usize)>,
}

type Places<'a> = BTreeMap<Place, Vec<(usize, &'a str)>>;

struct Writer<'a> {
    code: &'a Code<'a>,
    places: std::iter::Peekable<<Places<'a> as IntoIterator>::IntoIter>,
}

impl Writer<'_> {
    /// A stretch of the source, with the places that come next and lie in it.
    fn stretch(&mut self, range: Range<usize>) -> String {
        let (source, mut text, mut done) = (&self.code.source.text, String::new(), range.start);
        while let Some((place, choices)) =
            self.places.next_if(|(place, _)| place.start < range.end && place.end.0 <= range.end)
        {
            let own = self.stretch(place.range());
            text += &source[done..place.start];
            text += &if self.code.words.has_braces {
                self.with_braces(&place, &choices, own)
            } else {
                self.with_indents(&place, &choices, own)
            };
            done = place.end.0;
        }
        text + &source[done..range.end]
    }

    /// `spell` is given the test of a switch and the text of its choice.
    fn each(&self, choices: &[(usize, &str)], spell: impl Fn(String, &str) -> String) -> String {
        let [open, close] = MARKS;
        let test = |switch: usize| format!("{}on({switch})", self.code.dialect.grids().runtime());
        choices
            .iter()
            .map(|&(switch, text)| format!("{open}{switch}{open}{}{close}", spell(test(switch), text)))
            .collect()
    }

    fn with_braces(&self, place: &Place, choices: &[(usize, &str)], own: String) -> String {
        // A comment at the end of a choice must not swallow the bracket after it.
        let statements =
            |joint: &str| self.each(choices, |test, text| format!("if ({test}) {{ {text}\n}}{joint}\n"));
        match place.role {
            Role::Body => format!("{{ if (true) {own} {} }}", self.code.words.dead_end.unwrap_or_default()),
            Role::Before => format!("\n{}{own}", statements("")),
            Role::After => format!("{own}\n{}", statements("")),
            Role::Statement => format!("{{\n{}{{ {own}\n}} }}", statements(" else")),
            // With `!!`, a choice of another type is refused on its own line.
            Role::Test => {
                format!("(\n{}({own}))", self.each(choices, |test, text| format!("{test} ? !!({text}) :\n")))
            }
            Role::Value => {
                format!("(\n{}({own}))", self.each(choices, |test, text| format!("{test} ? ({text}) :\n")))
            }
        }
    }

    fn with_indents(&self, place: &Place, choices: &[(usize, &str)], own: String) -> String {
        let margin = layout::margin(&self.code.source.text, place.start);
        let block = |text: &str| {
            let text = if text.is_empty() { "pass" } else { text };
            format!(":\n{margin}{text}").replace(&format!("\n{margin}"), &format!("\n{margin} "))
        };
        let statements =
            |word: &str| self.each(choices, |test, text| format!("{word} {test}{}\n{margin}", block(text)));
        match place.role {
            Role::Body => own,
            Role::Before => format!("{}{own}", statements("if")),
            Role::After => format!("{own}\n{margin}{}pass", statements("if")),
            Role::Statement => format!("if False: pass\n{margin}{}else{}", statements("elif"), block(&own)),
            // Python takes any indentation inside brackets, but our parser does not.
            Role::Test | Role::Value => {
                format!(
                    "(\n{margin} {}({own}))",
                    self.each(choices, |test, text| format!("({text}) if {test} else\n{margin} "))
                )
            }
        }
    }
}

impl Switched {
    /// The switch of each edit is its place in the list, counted from 1.
    pub fn new(code: &Code, edits: &[&[Choice]]) -> Self {
        let mut places = Places::new();
        for (choices, switch) in edits.iter().zip(1..) {
            choices.iter().for_each(|Choice { place, text }| {
                places.entry(place.clone()).or_default().push((switch, text))
            });
        }
        let functions =
            code.source.all(code.source.grammar.functions).filter(|_| code.words.dead_end.is_some());
        let bodies = functions
            .filter(|&function| !code.returned(function).is_empty())
            .filter_map(|own| own.child_by_field_name("body"));
        places.extend(
            bodies
                .filter(|&body| !children(body).is_empty())
                .map(|body| (Place::new(body.byte_range(), Role::Body), Vec::new())),
        );
        Self::counted(
            &Writer { code, places: places.into_iter().peekable() }.stretch(0..code.source.text.len()),
        )
    }

    fn counted(marked: &str) -> Self {
        let (mut switched, mut line) = (Self { text: String::new(), lines: Vec::new() }, 1);
        for piece in marked.split(MARKS[1]) {
            let mut parts = piece.split(MARKS[0]);
            let [before, switch, choice] = [(); 3].map(|()| parts.next().unwrap_or_default());
            let first = line + before.matches('\n').count();
            line = first + choice.matches('\n').count();
            switched.lines.extend(switch.parse().ok().map(|switch| (first..=line - 1, switch)));
            switched.text.extend([before, choice]);
        }
        switched
    }

    /// The switch whose choice holds a line.
    pub fn on_line(&self, line: usize) -> Option<usize> {
        self.lines.iter().find(|(lines, _)| lines.contains(&line)).map(|&(_, switch)| switch)
    }
}

/// Whether a compiler may complain of it at some other line: it may keep a variable from being set.
pub(super) fn replaces_statement(choices: &[Choice]) -> bool {
    choices.iter().any(|choice| choice.place.role == Role::Statement)
}
