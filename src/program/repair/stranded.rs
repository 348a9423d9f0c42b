//! Statements that can never run, since they follow a jump. An edit that makes more of them mends nothing: it goes
//! round the student's code.

use crate::program::syntax::node::Node;
use crate::program::syntax::shapes::{body, is_block, is_if, is_jump};
use crate::program::syntax::source::Source;
use crate::program::syntax::tree::{children, nodes};

/// Whether every way through a statement ends in a jump.
fn always_jumps(statement: Node) -> bool {
    match () {
        () if is_block(statement) || statement.kind() == "else_clause" => {
            children(statement).into_iter().any(always_jumps)
        }
        () if is_if(statement) => {
            let others: Vec<Node> = statement.children_by_field_name("alternative").collect();
            // Python lists each `elif` beside the `else`.
            let branch = |other| if Node::kind(&other) == "elif_clause" { body(other) } else { Some(other) };
            others.last().is_some_and(|last| last.kind() != "elif_clause")
                && body(statement).is_some_and(always_jumps)
                && others.into_iter().all(|other| branch(other).is_some_and(always_jumps))
        }
        () => is_jump(statement),
    }
}

pub(super) fn count(source: &Source) -> usize {
    let in_block = |block| children(block).into_iter().skip_while(|&own| !always_jumps(own)).skip(1).count();
    nodes(source.root()).filter(|&node| is_block(node)).map(in_block).sum()
}
