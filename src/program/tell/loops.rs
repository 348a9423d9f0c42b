//! Finds the loop in which a run was cut off, and proves, where it can, that the loop never ends.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::replay::Replayed;
use crate::program::project::{Location, Project};
use crate::program::record::protocol::{self, Event, Named, Stack};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::cells::indexed;
use crate::program::syntax::effects::{Effects, Names, names, shared_assignments};
use crate::program::syntax::functions::{Function, callee};
use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::written;
use crate::program::syntax::sites::{Site, has_a_test, watched};
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{ancestors, is_loop, nodes};
use crate::trace::calls::{CUT, CallTree};

const EXITS: [&str; 6] = [
    "break_statement",
    "return_statement",
    "raise_statement",
    "throw_statement",
    "goto_statement",
    "assert_statement",
];
/// So many of the calls that the loop makes are kept, and so many characters of what it prints after them.
const KEPT_CALLS: usize = 3;
const KEPT_OUTPUT: usize = 400;
/// A value counts as unchanged if it is the same at so many last looks.
const LOOKS: usize = 20;

/// What the call that was cut off has done, or the program outside all calls.
#[derive(Default)]
struct Busy<'a> {
    sites: Vec<usize>,
    /// The number of each call that it has made, and how many sites it had passed by then.
    calls: Vec<(usize, usize)>,
    looks: Vec<Named<'a>>,
}

fn busy<'a>(events: &'a str, project: &Project) -> Busy<'a> {
    let mut open = Stack::default();
    open.push(0, Busy::default());
    for event in protocol::read_output(events) {
        if matches!(event, Event::Enter { .. } | Event::Return { .. }) {
            while open.pop_unwound().is_some() {}
        }
        let is_running = |call| call > 0 && open.is_running(call);
        match event {
            Event::Return { call, .. } if is_running(call) => _ = open.pop(),
            Event::Leave { call } if is_running(call) => open.unwind(call),
            Event::Enter { call, .. } => {
                open.running().into_iter().for_each(|caller| caller.calls.push((call, caller.sites.len())));
                open.push(call, Busy::default());
            }
            Event::Variables { call, values } => {
                open.find(call).into_iter().for_each(|own| own.looks.push(values))
            }
            Event::Marks(marks) => {
                let sites = marks.each().map(|mark| mark.site()).filter(|&site| site < project.sites.len());
                if let Some(running) = open.running() {
                    running.sites.extend(sites);
                }
            }
            Event::Cut(_) => break,
            _ => {}
        }
    }
    open.running().map(std::mem::take).unwrap_or_default()
}

pub(super) struct Proof {
    /// The names that the loop's tests read, each with its value if it is given that again and again.
    pub unchanged: Vec<String>,
    /// False if the loop calls or changes something through which the program might end.
    pub is_certain: bool,
}

pub(super) struct Stuck {
    pub location: Location,
    pub proof: Option<Proof>,
    /// The number of the last call that is worth showing.
    last_call: Option<usize>,
}

struct Loop<'a> {
    project: &'a Project,
    source: &'a Source,
    node: Node<'a>,
    /// The statements in it that have not run for a long time.
    idle: Vec<Range<usize>>,
    /// Its tests that have.
    tests: Vec<Node<'a>>,
}

impl<'a> Loop<'a> {
    fn running(&self) -> impl Iterator<Item = Node<'a>> {
        nodes(self.node).filter(|node| !self.idle.iter().any(|idle| idle.contains(&node.start_byte())))
    }

    /// All that chooses what runs, and the indices, one of which might leave its list.
    fn all_tests(&self) -> Vec<Node<'a>> {
        let heads = self.running().filter_map(|node| {
            node.child_by_field_name("condition").or(node.child_by_field_name("subject")).or_else(|| {
                node.child_by_field_name("value")
                    .filter(|_| node.kind() == "switch_statement" || is_loop(node))
            })
        });
        let indices =
            self.running().filter_map(|node| indexed(self.source, node)).flat_map(|each| each.indices);
        heads.chain(indices).chain(self.tests.iter().copied()).collect()
    }

    /// Its own test, if there is no other way out.
    fn only_test(&self) -> Option<Node<'a>> {
        self.node
            .child_by_field_name("condition")
            .filter(|_| !nodes(self.node).any(|node| EXITS.contains(&node.kind())))
    }

    /// Without the names of functions.
    fn read_by(&self, tests: &[Node<'a>]) -> Names<'a> {
        let calls = tests
            .iter()
            .flat_map(|&test| nodes(test))
            .filter(|node| self.source.grammar.calls.contains(&node.kind()));
        let called = calls.filter_map(|call| callee(self.source, call)).collect();
        &tests.iter().flat_map(|&test| names(self.source, test)).collect::<Names>() - &called
    }

    /// Whether the tests can come out otherwise only if the loop assigns to a name that they read.
    fn depend_only_on_names(&self, tests: &[Node<'a>], effects: &Effects) -> bool {
        let (source, read) = (self.source, self.read_by(tests));
        let is_operand = |name: Node| {
            name.parent().is_some_and(|outer| {
                matches!(outer.kind(), "comparison_operator" | "binary_operator" | "binary_expression")
            })
        };
        let looks_inside =
            |part: Node| part.kind() == "in" || (part.kind().ends_with("identifier") && !is_operand(part));
        let is_deep = tests.iter().flat_map(|&test| nodes(test)).any(looks_inside);
        let has_references = source.all(&["reference_declarator"]).next().is_some();
        let others = self
            .project
            .sources
            .iter()
            .flat_map(|each| each.all(each.grammar.functions).map(move |function| (each, function)));
        let mut others = others.filter(|&(_, function)| {
            !ancestors(self.node).any(|outer| outer == function) || !effects.called.is_empty()
        });
        tests.iter().all(|&test| Effects::of(source, test).is_none())
            && (!is_deep || (effects.changed.is_empty() && effects.called.is_empty()))
            && (!has_references || read.is_disjoint(&effects.handed))
            && others.all(|(each, function)| read.is_disjoint(&shared_assignments(each, function)))
    }

    fn proof_from(&self, tests: &[Node<'a>], effects: &Effects) -> Option<Vec<String>> {
        let read = self.read_by(tests);
        let holds = read.is_disjoint(&effects.assigned) && self.depend_only_on_names(tests, effects);
        holds.then(|| read.into_iter().map(str::to_owned).collect())
    }

    /// The names that the tests read are assigned to, but get the values that they had, from names that do too.
    fn proof_from_values(
        &self,
        tests: &[Node<'a>],
        effects: &Effects,
        looks: &[Named],
    ) -> Option<Vec<String>> {
        let (source, mut read) = (self.source, self.read_by(tests));
        let is_write = |node: &Node| written(source, *node).is_some() || assigned(source, *node).is_some();
        let mut writes: Vec<Node> = self.running().filter(is_write).collect();
        while let Some(next) =
            writes.iter().position(|&write| !read.is_disjoint(&Effects::of(source, write).assigned))
        {
            read.extend(self.read_by(&[writes.remove(next)]));
        }
        let last: Vec<BTreeMap<&str, &str>> =
            looks.last_chunk::<LOOKS>()?.iter().map(|look| look.pairs().collect()).collect();
        let steady = |name: &str| {
            let values: BTreeSet<&str> = last.iter().filter_map(|look| look.get(name).copied()).collect();
            // What a round declares anew is worked out from the others.
            let is_declared = || {
                nodes(self.node).any(|node| {
                    node.kind().ends_with("_declarator") && Effects::of(source, node).assigned.contains(name)
                })
            };
            match values.first() {
                Some(value) => (values.len() == 1 && value.parse::<i64>().is_ok() && !value.contains(CUT))
                    .then(|| Some(format!("{name} = {value}"))),
                None => is_declared().then_some(None),
            }
        };
        let is_closed = effects.changed.is_empty()
            && effects.called.is_empty()
            && self.depend_only_on_names(tests, effects);
        let values =
            read.intersection(&effects.assigned).map(|name| steady(name)).collect::<Option<Vec<_>>>()?;
        Some(values.into_iter().flatten().collect::<Vec<_>>())
            .filter(|values| is_closed && !values.is_empty())
    }

    fn proof(&self, looks: &[Named]) -> Option<Proof> {
        if !has_a_test(self.node)
            || nodes(self.node).chain(ancestors(self.node)).any(|node| node.kind() == "try_statement")
        {
            return None;
        }
        let (whole, tests) = (Effects::of(self.source, self.node), self.all_tests());
        // What the head of a `for` does once is no part of its rounds.
        let start = ["init", "initializer"].iter().find_map(|field| self.node.child_by_field_name(field));
        let is_repeated =
            |node: &Node| start.is_none_or(|start| !start.byte_range().contains(&node.start_byte()));
        let running = Effects::among(self.source, self.running().filter(is_repeated));
        let unchanged = (self.only_test().and_then(|test| self.proof_from(&[test], &whole)))
            .or_else(|| self.proof_from(&tests, &running))
            .or_else(|| self.proof_from_values(&tests, &running, looks))?;
        Some(Proof { unchanged, is_certain: self.has_no_other_end(&whole) })
    }

    /// Whether it changes no list or object, and calls only recursive functions that do none of that either.
    fn has_no_other_end(&self, effects: &Effects) -> bool {
        let Project { functions, sources, .. } = self.project;
        let is_harmless = |effects: &Effects| {
            effects.changed.is_empty()
                && effects.called.iter().all(|&name| functions.iter().any(|each| each.name == name))
        };
        let is_quiet = |function: &Function| {
            let source = &sources[function.source];
            function.node_in(source).is_some_and(|node| {
                is_harmless(&Effects::of(source, node)) && shared_assignments(source, node).is_empty()
            })
        };
        is_harmless(effects) && (effects.called.is_empty() || functions.iter().all(is_quiet))
    }
}

/// Whether the recursion or a helper has a loop that does not count its rounds in its head.
pub(super) fn has_open_loop(project: &Project) -> bool {
    let is_open = |node: Node| {
        has_a_test(node)
            && ["update", "increment"].iter().all(|field| node.child_by_field_name(field).is_none())
    };
    watched(&project.sources, &project.functions)
        .into_iter()
        .any(|(_, function)| nodes(function).any(is_open))
}

/// `None` if no one loop has kept the run busy.
pub(super) fn stuck(run: &Replayed) -> Option<Stuck> {
    let project = run.project;
    let Busy { sites, calls, looks } = busy(&run.run.events, project);
    let late: BTreeSet<usize> = sites[sites.len() / 2..].iter().copied().collect();
    // A helper's marks come after those of the function that calls it.
    let is_busy = |site: &&Site| late.iter().any(|&other| project.sites[other].function == site.function);
    let Site { source: index, function, .. } =
        *sites.iter().map(|&site| &project.sites[site]).find(is_busy)?;
    let own = || project.sites.iter().enumerate().filter(|(_, site)| site.function == function);
    let busy_sites: Vec<&Site> =
        own().filter(|(number, _)| late.contains(number)).map(|(_, site)| site).collect();
    let holds_all =
        |outer: &Node| busy_sites.iter().all(|site| outer.byte_range().contains(&site.range.start));
    let node = ancestors(busy_sites.first()?.node_in(&project.sources))
        .filter(|&outer| is_loop(outer))
        .find(holds_all)?;
    let is_idle = |(number, site): &(usize, &Site)| {
        site.test().is_none() && !late.contains(number) && site.range.start > node.start_byte()
    };
    let tests =
        busy_sites.iter().filter(|site| site.test().is_some()).map(|site| site.node_in(&project.sources));
    let idle = own().filter(is_idle).map(|(_, site)| site.range.clone()).collect();
    let stuck = Loop { project, source: &project.sources[index], node, idle, tests: tests.collect() };
    let is_outside = |&site: &usize| {
        project.sites[site].function == function
            && !node.byte_range().contains(&project.sites[site].range.start)
    };
    let begun = sites.iter().rposition(is_outside).map_or(0, |last| last + 1);
    Some(Stuck {
        location: Location { source: index, line: node.line() as usize },
        proof: stuck.proof(&looks),
        last_call: calls
            .iter()
            .filter(|&&(_, passed)| passed > begun)
            .nth(KEPT_CALLS - 1)
            .map(|&(call, _)| call),
    })
}

impl Stuck {
    /// Cuts a tree down to the first rounds.
    pub fn shorten(&self, tree: &mut CallTree) {
        if let Some(step) = self.last_call.and_then(|call| tree.calls.get(call.checked_sub(1)?)?.last_step) {
            tree.cut_at(step);
        }
        if let Some(last) = tree.output.last_mut().filter(|last| last.step == tree.steps)
            && let Some((end, _)) = last.text.char_indices().nth(KEPT_OUTPUT)
        {
            last.text.replace_range(end.., "…");
        }
    }
}
