//! Edits to what a function does with the results of its recursive calls.

use super::candidate::{COMMON, Candidate, Change, Kind};
use super::code::{Code, without_repeats};
use super::layout;
use crate::course::mistake::MistakeId::{self, NoBacktrack, ResultDropped};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::functions::own_nodes;
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{self, Shape, effect, is_block, is_return};
use crate::program::syntax::tree::{ancestors, children, is_loop, nodes};

/// A function that makes recursive calls.
struct Caller<'a> {
    code: &'a Code<'a>,
    function: Node<'a>,
    calls: Vec<Node<'a>>,
}

fn together(mistake: &'static [MistakeId], changes: impl IntoIterator<Item = Change>) -> Candidate {
    Candidate::new(COMMON - 1, changes).mending(mistake)
}

/// Each change alone, and all of them together.
fn each_and_all(mistake: &'static [MistakeId], changes: &[Change]) -> Vec<Candidate> {
    changes.chunks(1).chain([changes]).map(|chosen| together(mistake, chosen.to_vec())).collect()
}

impl<'a> Caller<'a> {
    /// The calls that are all that a statement of some kind holds, with those statements.
    fn statements(&self, is_wanted: fn(Node) -> bool) -> Vec<(Node<'a>, Node<'a>)> {
        let with_statement =
            |&call: &Node<'a>| Some((call.parent().filter(|&outer| is_wanted(outer))?, call));
        self.calls.iter().filter_map(with_statement).collect()
    }

    /// Whether what it returns is more than yes or no, such as a path.
    fn returns_finds(&self) -> bool {
        let is_find =
            |value: Node| matches!(self.code.shape(value), Shape::List | Shape::Name | Shape::Arithmetic);
        !self.code.dialect.is_typed() && self.code.returned(self.function).into_iter().any(is_find)
    }

    /// "If the call succeeds, so do we", in the place of a statement.
    fn passing_on(&self, statement: Node, call: Node) -> Change {
        let code = self.code;
        let margin = layout::margin(&code.source.text, statement.start_byte());
        let found = ["found", "result", "outcome"]
            .into_iter()
            .find(|name| !code.scopes.is_declared(name))
            .unwrap_or("found_here");
        let text = match (self.returns_finds(), code.words.has_braces) {
            (false, _) => code.guard(code.of(call), &code.returning(self.function, true)),
            (true, true) => format!("{{ const {found} = {}; if ({found}) return {found}; }}", code.of(call)),
            (true, false) => format!("{found} = {}\n{margin}if {found}: return {found}", code.of(call)),
        };
        Change::to(
            statement,
            match (code.is_anchor(statement), code.words.has_braces) {
                (true, _) => text,
                (false, true) => format!("{{ {text} }}"),
                // In Python, `if a: f()` gets a block.
                (false, false) => format!("\n{margin}{text}").replace('\n', "\n    "),
            },
        )
    }

    /// The `return` that is missing at the end, if one is.
    fn last_return(&self) -> Option<Change> {
        let last = children(self.function.child_by_field_name("body")?).pop()?;
        let is_missing =
            !is_return(last) && self.code.is_anchor(last) && !self.code.returned(self.function).is_empty();
        is_missing.then(|| Change::new(Kind::After, last, self.code.returning(self.function, false)))
    }

    /// A call whose result is not looked at, or is overwritten by the next one's.
    fn dropped(&self) -> Vec<Candidate> {
        let code = self.code;
        let unused = self.statements(|statement| effect(statement).is_some());
        let bare: Vec<Change> =
            unused.into_iter().map(|(statement, call)| self.passing_on(statement, call)).collect();
        let kept = |&call: &Node| {
            let (name, _) = assigned(
                code.source,
                call.parent().filter(|&outer| code.shape(outer) == Shape::Assignment)?,
            )?;
            Some(Change::to(call, format!("{} {} {}", code.of(name), code.words.or, code.of(call))))
        };
        let kept: Vec<Change> = self.calls.iter().filter_map(kept).collect();
        let mut candidates = each_and_all(&[ResultDropped], &bare);
        if !bare.is_empty() {
            candidates.push(together(&[ResultDropped], bare.iter().cloned().chain(self.last_return())));
            // It ends by saying yes whatever the calls said.
            let last = code
                .returned(self.function)
                .pop()
                .map(|last| Change::to(last, code.truth(self.function, false)));
            candidates.push(together(&[ResultDropped], bare.into_iter().chain(last)));
        }
        candidates.push(together(&[ResultDropped], kept.iter().skip(1).cloned()));
        candidates.extend(each_and_all(&[ResultDropped], &kept));
        candidates
    }

    /// A statement that only makes a call returns its result, adds it to what is returned, or stores it as the
    /// statement of another call does.
    fn not_kept(&self) -> Vec<Candidate> {
        let code = self.code;
        let before_call = |call: &Node<'a>| {
            let statement = code.statement_around(*call).filter(|&statement| effect(statement).is_some())?;
            Some(&code.source.text[statement.start_byte()..call.start_byte()])
                .filter(|text| text.trim_end().ends_with('='))
        };
        let is_unused = |&statement: &Node| {
            effect(statement)
                .is_some_and(|value| code.shape(value) != Shape::Assignment && code.has_call(value))
        };
        let unused: Vec<Node> = nodes(self.function).filter(is_unused).collect();
        let begun = |beginning: String| {
            let change =
                |&statement: &Node| Change::to(statement, format!("{beginning}{}", code.of(statement)));
            // Of several calls side by side, none can be returned as it is.
            let dearer =
                |edit: Candidate| Candidate { cost: edit.cost + i32::from(unused.len() > 1), ..edit };
            let changes: Vec<Change> = unused.iter().map(change).collect();
            each_and_all(&[ResultDropped], &changes).into_iter().map(dearer).collect::<Vec<_>>()
        };
        let beginnings = self.calls.iter().filter_map(before_call).chain(["return "]).map(str::to_owned);
        let totals =
            code.returned(self.function).into_iter().filter(|&value| code.shape(value) == Shape::Name);
        let beginnings = beginnings.chain(totals.map(|total| format!("{} += ", code.of(total))));
        without_repeats(beginnings).into_iter().flat_map(begun).collect()
    }

    /// A `return` in the loop over the choices goes on to the next instead: always if it gives up, and otherwise
    /// unless the result that it holds is a success.
    fn giving_up_in_loop(&self) -> Vec<Candidate> {
        let code = self.code;
        let results = self.calls.iter().filter_map(|call| assigned(code.source, call.parent()?));
        let results: Vec<&str> = results.map(|(name, _)| code.of(name)).collect();
        let going_on = |statement: Node| {
            ancestors(statement).find(|&outer| is_loop(outer) && code.has_call(outer))?;
            match children(statement).pop().map(|value| code.of(value)) {
                Some(value) if results.contains(&value) && code.is_anchor(statement) => {
                    Some(Change::to(statement, code.guard(value, code.of(statement))))
                }
                Some(value) if value != code.truth(self.function, false) => None,
                _ => Some(Change::to(statement, code.statement("continue"))),
            }
        };
        let changes: Vec<Change> =
            own_nodes(code.source, self.function, &["return_statement"]).filter_map(going_on).collect();
        let mut candidates = each_and_all(&[NoBacktrack], &changes);
        for candidate in candidates.iter_mut().filter(|_| !changes.is_empty()) {
            candidate.changes.extend(self.last_return());
            // Where the `return` only stands in the wrong block, moving it is the plainer edit.
            candidate.cost = COMMON + 1;
        }
        candidates
    }

    /// Each `else if` between two calls becomes an `if`.
    fn without_else(&self) -> Vec<Change> {
        let change = |word: Node| {
            let next =
                word.next_sibling().filter(|next| word.kind() == "else" && next.kind() == "if_statement");
            let branch = if word.kind() == "elif" { word.parent() } else { next }?;
            let follows_call = self.calls.first().is_some_and(|call| call.start_byte() < word.start_byte());
            (follows_call && self.code.has_call(branch)).then(|| match next {
                Some(next) => Change::of_stretch(word.start_byte()..next.start_byte(), ""),
                None => Change::to(word, "if"),
            })
        };
        nodes(self.function).filter_map(change).collect()
    }

    /// `if (a) return f();` becomes `if (a && f()) return true;`, after which an `else` is right as it stands.
    fn joined_to_guard(&self, statement: Node, call: Node) -> Option<[Change; 2]> {
        let code = self.code;
        let branch = statement
            .parent()
            .filter(|&block| is_block(block) && children(block).len() == 1)
            .unwrap_or(statement);
        let guard =
            branch.parent().filter(|&guard| shapes::is_if(guard) && shapes::body(guard) == Some(branch))?;
        let test = shapes::condition(code.source, guard)?;
        let has_or = shapes::binaries(test).first().is_some_and(|own| code.of(own.sign) == code.words.or);
        let own = if has_or { format!("({})", code.of(test)) } else { code.of(test).to_owned() };
        let both = format!("{own} {} {}", code.words.and, code.of(call));
        Some([Change::to(call, code.truth(self.function, true)), Change::to(test, both)])
    }

    /// It settles for the first choice that it can take.
    fn giving_up(&self) -> Vec<Candidate> {
        let (code, returned) = (self.code, self.statements(is_return));
        let wrapped: Vec<Change> =
            returned.iter().map(|&(statement, call)| self.passing_on(statement, call)).collect();
        let apart = self.without_else();
        let mut all = vec![apart.clone()];
        // With nothing to take apart, wrapping is the plainer edit.
        if !apart.is_empty() {
            all.push(
                returned
                    .iter()
                    .filter_map(|&(statement, call)| self.joined_to_guard(statement, call))
                    .flatten()
                    .collect(),
            );
            all.push(wrapped.iter().cloned().chain(apart).chain(self.last_return()).collect());
        }
        // A function that gives no value of its own only has to go on.
        if code.returned(self.function).iter().all(|value| self.calls.contains(value)) {
            all.push(
                returned
                    .iter()
                    .map(|&(statement, call)| Change::to(statement, code.statement(code.of(call))))
                    .collect(),
            );
        }
        if let Some((_, but_last)) = wrapped.split_last() {
            // The last choice may well be returned as it is.
            all.extend([
                but_last.to_vec(),
                wrapped.clone(),
                wrapped.iter().cloned().chain(self.last_return()).collect(),
            ]);
        }
        all.into_iter().map(|changes| together(&[NoBacktrack], changes)).collect()
    }
}

pub(super) fn candidates(code: &Code) -> Vec<Candidate> {
    let of_function = |&function| {
        let caller = Caller { code, function, calls: code.calls_in(function) };
        let gives_values = code
            .watched
            .iter()
            .any(|&each| !code.calls_in(each).is_empty() && !code.returned(each).is_empty());
        let of_values =
            if gives_values { [caller.dropped(), caller.not_kept()].concat() } else { Vec::new() };
        [of_values, caller.giving_up(), caller.giving_up_in_loop()].concat()
    };
    code.watched.iter().flat_map(of_function).collect()
}
