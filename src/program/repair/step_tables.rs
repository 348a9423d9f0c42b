//! Edits to a table of steps, such as `dx` and `dy`.

use tree_sitter::Node;

use super::candidate::{Candidate, Change, Kind};
use super::solver::{SolverText, is_in_loop_head};
use crate::course::mistake::MistakeId::{MissingDirection, WrongStep};
use crate::maze::Dir;
use crate::program::syntax::tree::{children, nodes};

fn numbers(solver: &SolverText, list: Node) -> Option<Vec<i32>> {
    let is_list = solver.source.grammar.lists.contains(&list.kind());
    let number =
        |&item: &Node| solver.of(item).replace(' ', "").parse().ok().filter(|number: &i32| number.abs() < 3);
    children(list)
        .iter()
        .filter(|item| !item.kind().contains("string"))
        .map(number)
        .collect::<Option<_>>()
        .filter(|_| is_list)
}

/// The entries of each table of steps: two lists side by side, or a list of pairs.
fn tables<'a>(solver: &SolverText<'a>) -> Vec<Vec<[Node<'a>; 2]>> {
    let lists = || {
        nodes(solver.source.root())
            .filter(|node| node.is_named() && solver.source.grammar.lists.contains(&node.kind()))
    };
    let singles: Vec<Node> = lists()
        .filter(|&list| numbers(solver, list).is_some_and(|all| (3..=4).contains(&all.len())))
        .collect();
    let side_by_side = singles
        .windows(2)
        .map(|two| children(two[0]).into_iter().zip(children(two[1])).map(<[Node; 2]>::from).collect());
    let of_pairs = lists().filter_map(|list| {
        let entry = |item: Node<'a>| {
            nodes(item)
                .find(|&inner| numbers(solver, inner).is_some_and(|all| all.len() == 2))
                .and_then(|pair| children(pair).first_chunk().copied())
        };
        children(list)
            .into_iter()
            .map(entry)
            .collect::<Option<Vec<_>>>()
            .filter(|all| (3..=4).contains(&all.len()))
    });
    let has_negative =
        |table: &Vec<[Node; 2]>| table.iter().flatten().any(|&number| solver.of(number).starts_with('-'));
    side_by_side.chain(of_pairs).filter(has_negative).collect()
}

/// An entry that is no step, or a second of its kind, becomes the one that is lacking. Or that one is added.
pub(super) fn in_tables(solver: &SolverText) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for table in tables(solver) {
        let step =
            |entry: &[Node; 2]| entry.map(|number| solver.of(number).replace(' ', "").parse().unwrap_or(9));
        let steps: Vec<[i32; 2]> = table.iter().map(step).collect();
        let lacking: Vec<[i32; 2]> =
            Dir::ALL.map(|dir| dir.delta().pair()).into_iter().filter(|step| !steps.contains(step)).collect();
        let (&[wanted], Some(last)) = (&lacking[..], table.last()) else { continue };
        let is_spare = |own: &[i32; 2]| {
            own[0].abs() + own[1].abs() != 1 || steps.iter().filter(|each| *each == own).count() > 1
        };
        for (entry, _) in table.iter().zip(&steps).rev().filter(|(_, own)| is_spare(own)) {
            let changes = [0, 1].map(|nth| Change::new(Kind::Text, entry[nth], wanted[nth].to_string()));
            candidates.push(Candidate::new(&[WrongStep], changes.into()));
        }
        if table.len() == 3 {
            let more = |node: Node, text: String| {
                Change::new(Kind::Text, node, format!("{}, {text}", solver.of(node)))
            };
            let mut changes = match last[0].parent().filter(|&pair| Some(pair) == last[1].parent()) {
                Some(pair) => vec![more(
                    pair,
                    solver.with(pair, &[0, 1].map(|nth| (last[nth], wanted[nth].to_string()))),
                )],
                None => [0, 1].map(|nth| more(last[nth], wanted[nth].to_string())).into(),
            };
            changes.extend(short_loops(solver).map(|three| Change::new(Kind::Text, three, "4")));
            candidates.push(Candidate::new(&[MissingDirection], changes));
        }
    }
    candidates
}

/// The 3 in the head of a loop around a call.
pub(super) fn short_loops<'a>(solver: &SolverText<'a>) -> impl Iterator<Item = Node<'a>> {
    nodes(solver.function).filter(|&node| {
        node.is_named() && node.child_count() == 0 && solver.of(node) == "3" && is_in_loop_head(node)
    })
}
