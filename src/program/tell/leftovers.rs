//! Lists that go on changing after they are stored, and choices that are still in a list at the next try.

use std::collections::HashMap;

use super::boards::{Followed, Store};
use super::replay::{Found, Replayed};
use crate::program::project::{Location, Project};
use crate::program::syntax::bindings::assigned;
use crate::program::syntax::boards::{BoardSite, Role};
use crate::program::syntax::cells::indexed;
use crate::program::syntax::effects::{Effects, arguments, names};
use crate::program::syntax::functions::callee;
use crate::program::syntax::node::Node;
use crate::program::syntax::sites::Site;
use crate::program::syntax::tree::{ancestors, is_loop, nodes};
use crate::trace::calls::{CUT, Call, Flaw};

pub(super) fn location(site: &BoardSite) -> Location {
    Location { source: site.source, line: site.line as usize }
}

/// To store a list and then fill it is right. It is not, to store one list as two different things, or to store
/// it and then take back all that it held.
pub(super) fn stored_lists(run: &Replayed) -> Option<Found> {
    let sites = &run.project.state.boards;
    let of_list = |list: &Followed| {
        let (now, is_as_at_first) = (list.content(), list.is_as_at_first());
        let is_repeated = |store: &Store| {
            sites[store.site].role == Role::Stores { is_added: true }
                && list.stores.iter().any(|other| other.site == store.site && other.content != store.content)
        };
        let store = list
            .stores
            .iter()
            .find(|store| store.content != now && (is_as_at_first || is_repeated(store)))?;
        let site = &sites[store.site];
        let flaw = Flaw::SharedVariable { name: site.name.clone(), stored: store.content.clone(), now };
        Some(Found { flaw, location: location(site), call: store.call })
    };
    run.lists.iter().filter(|list| list.followed_to.is_none()).find_map(of_list)
}

/// Whether some test reads a variable, so that what is in it can change the search.
pub(super) fn steers(project: &Project, name: &str) -> bool {
    let mut tests = project.sites.iter().filter(|site| site.test().is_some());
    tests.any(|test| names(&project.sources[test.source], test.node_in(&project.sources)).contains(name))
}

/// Whether nothing but a list that changes tells two calls apart.
fn are_alike(run: &Replayed, one: usize, other: usize) -> bool {
    let [first, second] = [one, other].map(|call| &run.tree.calls[call]);
    let is_list = |name: &String| run.lists.iter().any(|list| list.name == *name && !list.changes.is_empty());
    let parameters = &run.tree.functions[first.function].parameters;
    let mut slots = parameters.iter().zip(first.args.iter().zip(&second.args));
    run.origins[one] == run.origins[other]
        && slots.all(|(name, (own, others))| is_list(name) || (own == others && !own.contains(CUT)))
}

/// For each change, the step of the next one to its cell.
fn next_changes(list: &Followed) -> Vec<u32> {
    let mut latest = HashMap::new();
    let next = list
        .changes
        .iter()
        .rev()
        .map(|change| latest.insert((change.row, change.col), change.step).unwrap_or(u32::MAX));
    let mut next: Vec<u32> = next.collect();
    next.reverse();
    next
}

/// The changes that statements make just before a step, each to one cell, as the index of the change and the site.
fn choices_before(list: &Followed, step: u32) -> Vec<(usize, usize)> {
    let range = list.changes.partition_point(|change| change.step + 1 < step)
        ..list.changes.partition_point(|change| change.step < step);
    let is_only =
        |site| list.writes[range.clone()].iter().filter(|write| write.site == Some(site)).count() == 1;
    let made = range.clone().take(16).filter(|&index| list.changes[index].value.is_some());
    made.filter_map(|index| Some((index, list.writes[index].site.filter(|&site| is_only(site))?))).collect()
}

/// Whether a statement marks the item of a loop as taken, as `used[i] = true` does, for a call that is not about
/// that item. A search of a graph marks in the same way, but hands the item to its call, and is right to leave it.
fn takes_an_item(project: &Project, site: &BoardSite, calling: &Site) -> Option<bool> {
    let source = &project.sources[site.source];
    let statement = source.node_at(&site.statement);
    let (target, _) = nodes(statement).find_map(|node| assigned(source, node))?;
    let [index] = indexed(source, target).filter(|_| site.indices == 1)?.indices[..] else { return None };
    let (item, each) = (source.of(index), ancestors(statement).find(|&outer| is_loop(outer))?);
    let body = each.child_by_field_name("body")?;
    let head = Effects::among(source, nodes(each).take_while(|&node| node != body));
    let is_recursive = |call: &Node| {
        source.grammar.calls.contains(&call.kind())
            && project.functions.iter().any(|function| callee(source, *call) == Some(function.name.as_str()))
    };
    let call = nodes(calling.node_in(&project.sources)).find(is_recursive)?;
    let inner = Effects::of(source, body).assigned;
    let is_sum =
        |argument: Node| argument.child_by_field_name("operator").is_some_and(|sign| source.of(sign) == "+");
    let is_about_item = |argument: Node| {
        let read = names(source, argument);
        !is_sum(argument) && (read.contains(item) || !read.is_disjoint(&inner))
    };
    let leaves = |node: Node| {
        node.start_byte() > statement.start_byte()
            && ["break_statement", "return_statement"].contains(&node.kind())
    };
    Some(
        head.assigned.contains(item)
            && !arguments(call).into_iter().any(is_about_item)
            && !nodes(body).any(leaves),
    )
}

/// A call that tells its choice to the next only through a list goes on to other choices, while that one stands.
pub(super) fn choice_left_behind(run: &Replayed) -> Option<Found> {
    let (calls, project) = (&run.tree.calls, run.project);
    let mut takers = HashMap::new();
    let mut of_call = |list: &Followed, next_change: &[u32], index: usize| {
        let (call, next) = (&calls[index], index + 1 + calls[index].inside);
        let is_success = call.value().is_some_and(|value| value.eq_ignore_ascii_case("true"));
        let (caller, calling) = (call.parent?, run.origins[index].site.filter(|_| !is_success)?);
        let again =
            calls.get(next).filter(|again| again.parent == call.parent && are_alike(run, index, next));
        let is_left = |&(change, site): &(usize, usize)| {
            let (statement, calling_site) = (&project.state.boards[site], &project.sites[calling]);
            let chooses_again = |again: &Call| {
                next_change[change] >= again.first_step
                    && choices_before(list, again.first_step).iter().any(|&(_, other)| other == site)
            };
            let mut is_taken = || {
                *takers
                    .entry((site, calling))
                    .or_insert_with(|| takes_an_item(project, statement, calling_site) == Some(true))
            };
            let is_never_freed =
                next_change[change] == u32::MAX && call.inside > 0 && run.tree.halt.is_none();
            statement.statement.end <= calling_site.range.start
                && (again.is_some_and(chooses_again) || (is_never_freed && is_taken()))
        };
        let site = &project.state.boards[choices_before(list, call.first_step).into_iter().find(is_left)?.1];
        Some(Found {
            flaw: Flaw::NoUnmark { name: site.name.clone(), undo: None },
            location: location(site),
            call: caller,
        })
    };
    let is_followed = |list: &&Followed| list.followed_to.is_none() && !list.changes.is_empty();
    run.lists.iter().filter(is_followed).filter(|list| steers(project, &list.name)).find_map(|list| {
        let next_change = next_changes(list);
        (0..calls.len()).find_map(|index| of_call(list, &next_change, index))
    })
}
