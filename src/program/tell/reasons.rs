//! What a call's marks say: the line that it is on, and the test that ended it.

use std::collections::HashMap;
use std::ops::Range;

use crate::base::text::excerpt;
use crate::program::instrument::lines::Mark;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::functions::callee;
use crate::program::syntax::node::Node;
use crate::program::syntax::sites::{Site, deciding_part};
use crate::program::syntax::tree::{ancestors, is_loop, nodes};
use crate::trace::calls::{MAX_VALUE, Test};

const CHOICES: [&str; 3] = ["if_statement", "conditional_expression", "ternary_expression"];

/// The `if`, loop or expression that a test steers.
struct Steered {
    range: Range<usize>,
    is_loop: bool,
    /// Whether the test can keep a recursive call from being made.
    holds_call_back: bool,
    has_return: bool,
}

/// A call that has begun and not ended.
pub(super) struct Open {
    /// Its index in the tree.
    pub call: usize,
    pub function: usize,
    /// Those of its own function.
    pub marks: Vec<Mark>,
    /// How many it had when it made its last call. `None` if it has made none.
    pub before_last_call: Option<usize>,
    /// The index and the value of each part of its result so far.
    pub operands: Vec<(usize, String)>,
}

impl Open {
    pub fn new(call: usize, function: usize) -> Self {
        Self { call, function, marks: Vec::new(), before_last_call: None, operands: Vec::new() }
    }
}

pub(super) struct Reasons<'a> {
    project: &'a Project,
    /// For each site. `None` for a statement, and for the items of a Python loop.
    steered: Vec<Option<Steered>>,
    is_return: Vec<bool>,
}

fn steered(project: &Project, site: &Site) -> Option<Steered> {
    site.test()?;
    let source = &project.sources[site.source];
    let test = source.node_at(&site.range);
    let is_whole = |outer: &Node| {
        CHOICES.contains(&outer.kind())
            || source.grammar.statements.contains(&outer.kind())
            || source.grammar.functions.contains(&outer.kind())
            || is_loop(*outer)
    };
    let whole = ancestors(test).find(is_whole)?;
    if whole.kind() == "for_statement" && whole.child_by_field_name("right").is_some() {
        return None;
    }
    let recurs = |node: Node| {
        source.grammar.calls.contains(&node.kind())
            && callee(source, node).is_some_and(|name| project.functions.iter().any(|each| each.name == name))
    };
    Some(Steered {
        range: whole.byte_range(),
        is_loop: is_loop(whole),
        holds_call_back: nodes(whole).any(|node| recurs(node) || node.kind() == "continue_statement"),
        has_return: nodes(whole).any(|node| node.kind() == "return_statement"),
    })
}

fn in_one_line(code: &str) -> String {
    excerpt(&code.split_whitespace().collect::<Vec<_>>().join(" "), MAX_VALUE)
}

impl<'a> Reasons<'a> {
    pub fn new(project: &'a Project) -> Self {
        let is_return = |site: &Site| {
            let mut own = project.functions.iter().filter(|function| function.node == site.function);
            own.any(|function| function.returns.contains(&site.range))
        };
        Self {
            project,
            steered: project.sites.iter().map(|site| steered(project, site)).collect(),
            is_return: project.sites.iter().map(is_return).collect(),
        }
    }

    /// Whether a mark is about the function itself, and not about a helper.
    pub fn is_own(&self, function: usize, mark: Mark) -> bool {
        let site = self.project.sites.get(mark.site());
        site.is_some_and(|site| site.function == self.project.functions[function].node)
    }

    pub fn line(&self, marks: &[Mark]) -> Option<u32> {
        Some(self.project.sites[marks.last()?.site()].line)
    }

    /// The line on which a call has returned. `told` is the function's last if the call had no `return`, and without
    /// a closing brace that may be a line which did not run.
    pub fn last_line(&self, function: usize, marks: &[Mark], told: u32) -> Option<u32> {
        let is_own_end = told == self.project.functions[function].last_line
            && !dialect(self.project.language).words().has_braces;
        let has_returned = || marks.iter().rev().any(|mark| self.is_return[mark.site()]);
        if is_own_end && !has_returned() { self.line(marks) } else { Some(told) }
    }

    pub fn test(&self, outcome: Mark) -> Test {
        let site = &self.project.sites[outcome.site()];
        let text = in_one_line(&self.project.sources[site.source].text[site.range.clone()]);
        Test { line: site.line, text, is_true: outcome.is_true() }
    }

    /// As `test`, with the other operands of its condition if they had to hold as well.
    pub fn reason(&self, outcome: Mark) -> Test {
        let site = &self.project.sites[outcome.site()];
        let source = &self.project.sources[site.source];
        let test = source.node_at(&site.range);
        let (part, is_true) = deciding_part(source, test, outcome.is_true());
        Test { line: part.line(), text: in_one_line(source.of(part)), is_true }
    }

    fn outcomes<'b>(&'b self, marks: &'b [Mark]) -> impl DoubleEndedIterator<Item = (Mark, &'b Steered)> {
        let outcomes = marks.iter().filter(|mark| mark.is_outcome());
        outcomes.filter_map(|&mark| Some((mark, self.steered[mark.site()].as_ref()?)))
    }

    /// The test that chose the `return` which ran. For a call that made no call, else the one that held them back.
    /// `marks` are those since its last call.
    pub fn ending(&self, marks: &[Mark], is_leaf: bool) -> Option<Mark> {
        let last = |is_it: &dyn Fn(&Steered) -> bool| {
            self.outcomes(marks).rfind(|(_, steered)| is_it(steered)).map(|(mark, _)| mark)
        };
        let exit = marks.iter().rfind(|mark| self.is_return[mark.site()]);
        let chosen = exit.map(|exit| &self.project.sites[exit.site()].range).and_then(|exit| {
            last(&|Steered { range, is_loop, .. }| {
                !is_loop && range.start < exit.end && exit.start < range.end
            })
        });
        if chosen.is_some() || !is_leaf {
            return chosen;
        }
        let holding = |is_loop: bool| {
            self.outcomes(marks)
                .filter(move |(_, steered)| steered.holds_call_back && steered.is_loop == is_loop)
        };
        // In a loop, tests run many times. The innermost is the reason only if its condition always went one way.
        match holding(false).max_by_key(|(mark, _)| mark.site()) {
            Some((innermost, own)) => {
                let beside: Vec<Mark> = holding(false)
                    .filter(|(_, other)| other.range == own.range)
                    .map(|(mark, _)| mark)
                    .collect();
                let mut outcomes = HashMap::new();
                beside
                    .iter()
                    .all(|&mark| *outcomes.entry(mark.site()).or_insert(mark) == mark)
                    .then_some(innermost)
            }
            None => holding(true).next_back().map(|(mark, _)| mark),
        }
    }

    /// The outcomes of the tests that could have ended a call, or kept it from going deeper.
    pub fn chances<'b>(&'b self, marks: &'b [Mark]) -> impl Iterator<Item = Mark> {
        let is_chance =
            |steered: &Steered| !steered.is_loop && (steered.has_return || steered.holds_call_back);
        self.outcomes(marks).filter(move |(_, steered)| is_chance(steered)).map(|(mark, _)| mark)
    }

    /// Whether a function's text leaves no doubt that nothing could stop it before its call.
    pub fn has_no_choice(&self, function: usize) -> bool {
        let function = &self.project.functions[function];
        let source = &self.project.sources[function.source];
        let is_choice = |node: Node| {
            let kind = node.kind();
            CHOICES.contains(&kind)
                || is_loop(node)
                || ["switch", "match", "try", "&&", "||", "and", "or"].contains(&kind)
        };
        let first_call = function.inner.first().map_or(usize::MAX, |call| call.offset);
        let own = source.all(source.grammar.functions).filter(|node| node.id() == function.node);
        !own.flat_map(nodes).any(|node| is_choice(node) && (node.start_byte() < first_call))
    }
}
