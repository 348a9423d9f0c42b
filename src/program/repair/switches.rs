//! Puts many candidates into one text, each behind a switch that a run can turn on, since compiling is the cost.
//!
//! Each choice begins a line, so that a compiler's complaint shows which candidate does not fit.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::candidate::{Candidate, Kind};
use super::solver::SolverText;
use crate::program::syntax::source::{Around, Edit};

/// What the candidates put at one place: the test of each one's switch, and its text.
type Choices<'a> = Vec<(String, &'a str)>;

/// A comment at the end of the text must not swallow the bracket after it.
fn closed(text: &str) -> String {
    if text.contains("//") || text.contains('#') { format!("{text}\n") } else { text.to_owned() }
}

fn with_braces(kind: Kind, choices: &Choices) -> Around {
    let each = |spell: &dyn Fn(&str, String) -> String| -> String {
        choices.iter().map(|(test, text)| spell(test, closed(text))).collect()
    };
    let statements = || each(&|test, text| format!("\nif ({test}) {{ {text} }} "));
    let (before, after) = match kind {
        Kind::Expression => {
            (format!("({}(", each(&|test, text| format!("\n{test} ? ({text}) : "))), "))".to_owned())
        }
        Kind::Before => (statements(), String::new()),
        Kind::After => (String::new(), statements()),
        _ => (
            format!("{{ {}", each(&|test, text| format!("\nif ({test}) {{ {text} }} else "))),
            " }".to_owned(),
        ),
    };
    Around { before, after }
}

fn with_indents(kind: Kind, choices: &Choices, indent: &str) -> Around {
    let block = |word: &str, (test, text): &(String, &str)| {
        let text = if text.is_empty() { "pass".to_owned() } else { text.replace('\n', "\n ") };
        format!("{word} {test}:\n{indent} {text}\n{indent}")
    };
    let statements = |word: &str| choices.iter().map(|choice| block(word, choice)).collect::<String>();
    let (before, after) = match kind {
        Kind::Expression => {
            // Python takes any indentation inside brackets, but our parser does not.
            let choice = |(test, text): &(String, &str)| format!("\n({}) if {test} else ", closed(text));
            let tests = choices.iter().map(choice).collect::<String>().replace('\n', &format!("\n{indent} "));
            (format!("({tests}("), "))".to_owned())
        }
        Kind::Before => (statements("if"), String::new()),
        Kind::After => (String::new(), format!("\n{indent}{}", statements("if"))),
        _ => (format!("if False: pass\n{indent}{}else: ", statements("elif")), String::new()),
    };
    Around { before, after }
}

fn indent_of_line(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
    &line[..line.len() - line.trim_start().len()]
}

/// The switch of each candidate is its place in the list, counted from 1.
pub(crate) fn text(solver: &SolverText, candidates: &[&Candidate]) -> String {
    let (source, runtime) = (solver.source, solver.dialect.grids().runtime());
    // Statements that go around one come before the choice of that one itself.
    let mut places: BTreeMap<(usize, usize, bool, Kind), Choices> = BTreeMap::new();
    for (candidate, switch) in candidates.iter().zip(1..) {
        for change in candidate.changes.iter().filter(|change| change.kind != Kind::Moved) {
            let key = (change.range.start, change.range.end, change.kind == Kind::Expression, change.kind);
            places.entry(key).or_default().push((format!("{runtime}on({switch})"), &change.text));
        }
    }
    let statements: HashSet<usize> =
        solver.all().filter(|&node| solver.is_anchor(node)).map(|node| node.start_byte()).collect();
    let expressions = places.keys().filter(|(.., kind)| *kind == Kind::Expression);
    let widest: BTreeMap<usize, usize> = expressions.map(|&(start, end, ..)| (start, end)).collect();
    let edits = places.iter().flat_map(|(&(start, end, _, kind), choices)| {
        let mut around = match solver.words.has_braces {
            true => with_braces(kind, choices),
            false => with_indents(kind, choices, indent_of_line(&source.text, start)),
        };
        // In JavaScript without semicolons, a bracket would go on with the line before.
        if kind == Kind::Expression
            && statements.contains(&start)
            && solver.words.has_braces
            && widest[&start] == end
        {
            around.before.insert(0, ';');
        }
        Edit::around(&Range { start, end }, around)
    });
    source.edited(0..source.text.len(), edits.collect())
}

/// The switch of the choice that a line of such a text belongs to. Lines are counted from 1.
pub(crate) fn on_line(solver: &SolverText, text: &str, line: usize) -> Option<usize> {
    let test = format!("{}on(", solver.dialect.grids().runtime());
    let switch = |line: &str| line.split_once(&test)?.1.split_once(')')?.0.parse().ok();
    text.lines().take(line).filter_map(switch).last()
}
