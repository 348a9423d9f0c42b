//! The call tree as a graph, for Graphviz and Mermaid.

use super::voice::{Voice, plain, truth};
use super::words::say;
use super::{RenderOptions, tree};
use crate::explain::{CallRow, Extent, Outline, RowKind, View};
use crate::maze::Dir;
use crate::trace::{Finding, Trace};

/// Graphviz takes minutes to lay out much more.
const DOT_NODES: usize = 3000;
/// Mermaid refuses more than 500 edges or 50,000 characters, and a diagram can't raise either limit.
const MERMAID_NODES: usize = 480;
const MERMAID_CHARS: usize = 44_000;

/// A row of the outline that is a call or a gap, with the index of the node that it hangs under.
pub(super) struct Node {
    pub parent: Option<usize>,
    pub level: u32,
    pub call: Result<CallRow, u32>,
}

pub(super) fn nodes(trace: &Trace, view: View) -> impl Iterator<Item = Node> {
    let rows = Outline::new(trace, view).filter_map(|row| match row.kind {
        RowKind::Call(call) => Some((row.level, Ok(call))),
        RowKind::Gap(count) => Some((row.level, Err(count))),
        RowKind::Return { .. } => None,
    });
    let mut above: Vec<usize> = Vec::new();
    rows.enumerate().map(move |(index, (level, call))| {
        above.truncate(level as usize);
        let parent = above.last().copied();
        above.push(index);
        Node { parent, level, call }
    })
}

/// Kinds of node that differ in shape and outline, not only in colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    True,
    False,
    Open,
    Exit,
    Outside,
    Wall,
    Visited,
}

impl Look {
    const ALL: [Look; 7] =
        [Look::True, Look::False, Look::Open, Look::Exit, Look::Outside, Look::Wall, Look::Visited];

    pub fn of(call: &CallRow) -> Self {
        match (call.attempt.finding, call.returned) {
            (_, None) => Look::Open,
            (Finding::Exit, _) => Look::Exit,
            (_, Some(true)) => Look::True,
            (Finding::Explore | Finding::Refused, _) => Look::False,
            (Finding::OutOfBounds, _) => Look::Outside,
            (Finding::Wall, _) => Look::Wall,
            _ => Look::Visited,
        }
    }

    /// The fill, the outline and the text.
    pub fn colours(self) -> [&'static str; 3] {
        match self {
            Look::True => ["#d3e4fd", "#1b5cbf", "#1c2330"],
            Look::False => ["#f9e4e0", "#b3362b", "#1c2330"],
            Look::Open => ["#fff1d6", "#b35f00", "#1c2330"],
            Look::Exit => ["#1b5cbf", "#1b5cbf", "#ffffff"],
            Look::Outside => ["#ffffff", "#566070", "#39414e"],
            Look::Wall => ["#566070", "#566070", "#ffffff"],
            Look::Visited => ["#eceef2", "#b4bac4", "#1c2330"],
        }
    }
}

impl Node {
    fn look(&self) -> Look {
        self.call.as_ref().map_or(Look::Outside, Look::of)
    }

    fn edge(&self) -> &'static str {
        self.call.as_ref().map_or("…", |call| call.attempt.via.map_or("?", Dir::letter))
    }

    /// The call's number and name, with the far end of a corridor.
    pub fn name(&self, voice: Voice) -> String {
        let call = match &self.call {
            Ok(call) => call,
            Err(count) => return say!(voice, "tree-gap", count = count),
        };
        let name = call
            .attempt
            .call
            .map_or(voice.cell(call.attempt.pos), |id| format!("{id}: {}", voice.call(call.attempt.pos)));
        match call.extent {
            Extent::Corridor { last, .. } => format!("{name} … {}", voice.cell(last.pos)),
            _ => name,
        }
    }

    /// What it returns, and why or after how many calls.
    pub fn result(&self, voice: Voice) -> String {
        let Ok(call) = &self.call else { return String::new() };
        let value = match (call.attempt.call, call.returned) {
            (_, None) => say!(voice, "tree-never"),
            (None, _) => say!(voice, "tree-not-called"),
            (_, Some(value)) => truth(value).to_owned(),
        };
        match call.extent {
            Extent::Closed { inside } => format!("{value}, {}", say!(voice, "tree-inside", count = inside)),
            _ if call.attempt.explores() => value,
            _ => format!("{value}, {}", say!(voice, format!("short-{}", call.attempt.finding.id()))),
        }
    }
}

/// The reading, and a note if the tree is empty or cut.
pub(super) fn heading(trace: &Trace, options: &RenderOptions, shown: usize, is_cut: bool) -> Vec<String> {
    let voice = options.voice();
    let note = match shown {
        _ if options.view.summary => Some(super::verdict::counts(voice, trace)),
        0 => Some(tree::nothing(voice, options.view)),
        _ => is_cut.then(|| plain(&say!(voice, "tree-left-out", shown = shown))),
    };
    [voice.reading(trace)].into_iter().chain(note).collect()
}

pub(super) fn dot(trace: &Trace, options: &RenderOptions) -> String {
    let voice = options.voice();
    // Graphviz reads backslash escapes and HTML entities inside a quoted label.
    let quote = |lines: &[String]| {
        let lines: Vec<String> = lines
            .iter()
            .map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
            .collect();
        format!("\"{}\"", lines.join("\\n"))
    };
    let (mut nodes, mut body, mut shown) = (nodes(trace, options.view), String::new(), 0);
    for node in nodes.by_ref().take(DOT_NODES) {
        let [fill, line, text] = node.look().colours();
        let style = match node.look() {
            Look::True | Look::Exit => "style=\"filled,rounded,bold\"",
            Look::False => "style=\"filled,rounded\"",
            Look::Open | Look::Outside => "style=\"filled,dashed\"",
            Look::Wall | Look::Visited => "style=filled",
        };
        let label = quote(&[node.name(voice), node.result(voice)]);
        body += &format!(
            "  n{shown} [label={label}, {style}, fillcolor=\"{fill}\", color=\"{line}\", fontcolor=\"{text}\"];\n"
        );
        if let Some(parent) = node.parent {
            body += &format!("  n{parent} -> n{shown} [label=\"{}\"];\n", node.edge());
        }
        shown += 1;
    }
    let label = quote(&heading(trace, options, shown, nodes.next().is_some()));
    format!(
        "digraph calls {{\n  graph [label={label}, labelloc=t, fontname=\"sans-serif\", ordering=out, nodesep=0.15, ranksep=0.3];\n  \
         node [shape=box, fontname=\"sans-serif\", fontsize=11];\n  edge [fontname=\"sans-serif\", fontsize=10];\n{body}}}\n"
    )
}

pub(super) fn mermaid(trace: &Trace, options: &RenderOptions) -> String {
    let voice = options.voice();
    let quote = |lines: &[String]| {
        let plain = |c: char| c.is_alphanumeric() || " (),.-×…".contains(c);
        let entity = |c: char| if plain(c) { c.to_string() } else { format!("#{};", c as u32) };
        let lines: Vec<String> = lines.iter().map(|line| line.chars().map(entity).collect()).collect();
        format!("\"{}\"", lines.join("<br>"))
    };
    let (mut nodes, mut body, mut shown) = (nodes(trace, options.view).peekable(), String::new(), 0);
    while let Some(node) = nodes.next_if(|_| shown < MERMAID_NODES && body.len() < MERMAID_CHARS) {
        let (open, close) = match node.look() {
            Look::True | Look::False | Look::Open => ("(", ")"),
            Look::Exit => ("([", "])"),
            _ => ("[", "]"),
        };
        let edge =
            node.parent.map(|parent| format!("n{parent} -->|\"{}\"| ", node.edge())).unwrap_or_default();
        let label = quote(&[node.name(voice).replacen(':', "", 1), node.result(voice)]);
        body += &format!("  {edge}n{shown}{open}{label}{close}:::k{}\n", node.look() as usize);
        shown += 1;
    }
    for look in Look::ALL {
        let [fill, line, text] = look.colours();
        let dashes = if matches!(look, Look::Open | Look::Outside) { ",stroke-dasharray:4 3" } else { "" };
        body += &format!("  classDef k{} fill:{fill},stroke:{line},color:{text}{dashes}\n", look as usize);
    }
    let label = quote(&heading(trace, options, shown, nodes.next().is_some()));
    format!("flowchart TD\n  reading[{label}]\n  style reading fill:none,stroke:none\n{body}")
}
