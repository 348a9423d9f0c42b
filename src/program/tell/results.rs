//! Results that a call has dropped, or that its caller needed and did not get.

use std::collections::{HashMap, HashSet};

use super::leftovers::steers;
use super::replay::{Found, Origin, Replayed};
use super::tidy::NO_VALUE;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::syntax::effects::{Effects, shared_assignments};
use crate::program::syntax::fates::{self, Fate};
use crate::program::syntax::node::Node;
use crate::program::syntax::tree::{ancestors, nodes};
use crate::trace::calls::{Call, End, Flaw};

/// What a search gives for "not found", beside its language's false.
const NOT_FOUND: [&str; 3] = ["-1", "null", "NULL"];
/// How Python and JavaScript name the lack of a value in an error, and what JavaScript makes of it in a sum.
const SIGNS_OF_NO_VALUE: [&str; 3] = ["NoneType", "undefined", "NaN"];
const MAX_FINDINGS: usize = 3;

/// What a function does with the result of a call. If several in its statement differ, that counts as used.
fn fate_in(project: &Project, caller: usize, Origin { function, site }: Origin) -> Fate {
    let source = &project.sources[project.functions[caller].source];
    let Some(body) = project.functions[caller].node_in(source) else { return Fate::Used };
    let is_statement =
        |outer: &Node| outer.kind().ends_with("_statement") || outer.kind().ends_with("declaration");
    let statement = |call: Node| ancestors(call).find(is_statement).unwrap_or(body).byte_range();
    let holds_site =
        |call: &Node| site.is_none_or(|site| statement(*call).contains(&project.sites[site].range.start));
    let calls: Vec<Node> =
        fates::calls_of(source, body, &project.functions[function].name).filter(holds_site).collect();
    let innermost = calls.iter().map(|&call| statement(call).len()).min().filter(|_| site.is_some());
    let own = calls.iter().filter(|&&call| innermost.is_none_or(|length| statement(call).len() == length));
    let each = own.map(|&call| fates::fate(source, call));
    each.reduce(|one, other| if one == other { one } else { Fate::Used }).unwrap_or(Fate::Used)
}

/// Whether a call of it can do nothing but give a value.
fn is_pure(project: &Project, function: usize) -> bool {
    let function = &project.functions[function];
    let source = &project.sources[function.source];
    let Some((node, body)) =
        function.node_in(source).and_then(|node| Some((node, node.child_by_field_name("body")?)))
    else {
        return false;
    };
    let Effects { changed, called, prints, .. } = Effects::of(source, body);
    let reaches_out = |part: Node| {
        matches!(
            part.kind(),
            "raise_statement"
                | "throw_statement"
                | "assert_statement"
                | "reference_declarator"
                | "ref"
                | "out"
                | "decorator"
        ) || part.kind().starts_with("augmented_") && !dialect(project.language).is_typed()
    };
    !prints
        && changed.is_empty()
        && called.iter().all(|&name| name == function.name)
        && shared_assignments(source, node).is_empty()
        && !nodes(node.parent().filter(|outer| outer.kind() == "decorated_definition").unwrap_or(node))
            .any(reaches_out)
}

struct Results<'a> {
    run: &'a Replayed<'a>,
    calls: &'a [Call],
    /// For each call that has a caller.
    fates: Vec<Option<Fate>>,
    /// For each call: whether its value is needed, by its caller or by one that this should pass it on to.
    is_wanted: Vec<bool>,
    /// For each of the project's functions.
    is_pure: Vec<bool>,
}

fn value(call: &Call) -> Option<&str> {
    call.value().filter(|value| !NO_VALUE.contains(value))
}

fn gives_none(call: &Call) -> bool {
    matches!(call.end, End::Returned(_)) && value(call).is_none()
}

impl<'a> Results<'a> {
    fn new(run: &'a Replayed<'a>) -> Self {
        let (project, calls, mut known) = (run.project, &run.tree.calls[..], HashMap::new());
        let fate = |(call, &origin): (&Call, &Origin)| {
            let caller = run.origins[call.parent?].function;
            Some(*known.entry((caller, origin)).or_insert_with(|| fate_in(project, caller, origin)))
        };
        let fates: Vec<Option<Fate>> = calls.iter().zip(&run.origins).map(fate).collect();
        let (mut outside, mut is_wanted) = (HashMap::new(), Vec::with_capacity(calls.len()));
        for ((call, fate), &Origin { function, .. }) in calls.iter().zip(&fates).zip(&run.origins) {
            is_wanted.push(match call.parent {
                Some(_) if *fate == Some(Fate::Used) => true,
                Some(parent) => {
                    is_wanted[parent] && (*fate == Some(Fate::Relayed) || gives_none(&calls[parent]))
                }
                None => *outside
                    .entry(function)
                    .or_insert_with(|| fates::is_wanted(&project.sources, &project.functions[function].name)),
            });
        }
        let is_pure = (0..project.functions.len()).map(|function| is_pure(project, function)).collect();
        Self { run, calls, fates, is_wanted, is_pure }
    }

    /// Whether a call has found something, and all its callers say that they have not.
    fn is_lost_success(&self, call: usize, given: &str) -> bool {
        let [no, yes] = dialect(self.run.project.language).words().truths;
        let is_failure =
            |text: &str| NOT_FOUND.contains(&text) || text == "false" || (text == no && given == yes);
        !is_failure(given)
            && self
                .run
                .tree
                .chain(call)
                .skip(1)
                .all(|caller| self.calls[caller].value().is_some_and(is_failure))
    }

    /// Whether each of two calls returns what it was given for one parameter, which no test reads, as if the
    /// caller had seen what the inner call gathered in it.
    fn is_lost_total(&self, inner: usize, caller: usize) -> bool {
        let (project, [inner, caller]) = (self.run.project, [inner, caller].map(|call| &self.calls[call]));
        let is_returned = |call: &Call, slot: usize| call.value() == Some(&call.args[slot]);
        let mut parameters = self.run.tree.functions[inner.function].parameters.iter().enumerate();
        inner.function == caller.function
            && inner.value() != caller.value()
            && caller.inside == inner.inside + 1
            && parameters.any(|(slot, name)| {
                is_returned(inner, slot) && is_returned(caller, slot) && !steers(project, name)
            })
    }

    /// With whether the caller is seen to miss the result.
    fn dropped(&self, index: usize) -> Option<(Found, bool)> {
        let call = &self.calls[index];
        let (caller, given) =
            (call.parent.filter(|_| self.fates[index] == Some(Fate::Dropped))?, value(call)?);
        let is_lost = self.is_lost_success(index, given) || self.is_lost_total(index, caller);
        let is_missed = (self.is_wanted[caller] && gives_none(&self.calls[caller]))
            || (is_lost && self.run.tree.chain(caller).any(|outer| self.is_wanted[outer]));
        let found = Found {
            flaw: Flaw::ResultDropped { from: index as u32 + 1 },
            location: self.run.location(caller, call.called_at?),
            call: caller,
        };
        (is_missed || self.is_pure[self.run.origins[index].function]).then_some((found, is_missed))
    }

    /// Whether harm has come of it that a call gave no value.
    fn is_missed(&self, index: usize, gives_values: &HashSet<usize>) -> bool {
        let (call, tree) = (&self.calls[index], &self.run.tree);
        if dialect(self.run.project.language).is_typed() {
            return self.is_wanted[index]
                && self.fates[index] != Some(Fate::Dropped)
                && gives_values.contains(&call.function);
        }
        let Some(caller) =
            call.parent.filter(|_| self.fates[index] == Some(Fate::Used)).map(|parent| &self.calls[parent])
        else {
            return false;
        };
        let has_sign = |text: &str| SIGNS_OF_NO_VALUE.iter().any(|sign| text.contains(sign));
        // An argument that is None may be what it has failed on.
        let is_given_none = || caller.args.iter().any(|arg| NO_VALUE.contains(&arg.as_str()) || arg == "NaN");
        let has_crashed = || {
            tree.error.as_deref().is_some_and(has_sign) && caller.line.is_some() && caller.end == End::Never
        };
        (has_crashed() || caller.expression.as_deref().is_some_and(|text| text.contains("undefined")))
            && !is_given_none()
    }

    /// The call that first had no value, which this one has only passed on.
    fn first_without_value(&self, mut index: usize) -> usize {
        let last_child = |index: usize| {
            (index + 1..=index + self.calls[index].inside)
                .rfind(|&inner| self.calls[inner].parent == Some(index))
        };
        while let Some(child) = last_child(index)
            .filter(|&child| self.fates[child] == Some(Fate::Relayed) && gives_none(&self.calls[child]))
        {
            index = child;
        }
        index
    }

    fn missing(&self) -> Option<Found> {
        let gives_values =
            self.calls.iter().filter(|call| value(call).is_some()).map(|call| call.function).collect();
        let missed = (0..self.calls.len())
            .filter(|&index| gives_none(&self.calls[index]) && self.is_missed(index, &gives_values));
        let call = self.first_without_value(missed.min_by_key(|&index| self.calls[index].last_step)?);
        Some(Found { flaw: Flaw::NoResult, location: self.run.location(call, self.calls[call].line?), call })
    }
}

/// One for each line: the first that is missed, or else the first.
pub(super) fn findings(run: &Replayed) -> Vec<Found> {
    let (results, mut lines) = (Results::new(run), HashSet::new());
    let ended = run.tree.all_steps().into_iter().filter(|step| step.is_end);
    let mut dropped: Vec<(Found, bool)> = ended.filter_map(|step| results.dropped(step.call)).collect();
    dropped.sort_by_key(|(_, is_missed)| !is_missed);
    let found: Vec<Found> = dropped
        .into_iter()
        .map(|(found, _)| found)
        .filter(|found| lines.insert(found.location.line))
        .take(MAX_FINDINGS)
        .collect();
    if found.is_empty() { results.missing().into_iter().collect() } else { found }
}
