//! The call tree for Graphviz and Mermaid.

use super::vertex::{Diagram, Look, Parents};
use crate::render::voice::plain;
use crate::render::words::say;
use crate::render::{RenderOptions, tree};

/// Graphviz takes minutes to lay out much more.
const DOT_NODES: usize = 3000;
/// Mermaid refuses more than 500 edges or 50,000 characters, and a diagram can't raise either limit.
const MERMAID_NODES: usize = 480;
const MERMAID_CHARS: usize = 44_000;

/// The title, and a note if the tree is empty or cut.
pub(crate) fn heading(
    diagram: &dyn Diagram,
    options: &RenderOptions,
    shown: usize,
    is_cut: bool,
) -> Vec<String> {
    let voice = options.voice();
    let note = match shown {
        _ if options.view.summary => Some(diagram.counts()),
        0 => Some(tree::nothing(voice, options.view)),
        _ => is_cut.then(|| plain(&say!(voice, "tree-left-out", shown = shown))),
    };
    [diagram.title()].into_iter().chain(note).collect()
}

pub(crate) fn dot(diagram: &dyn Diagram, options: &RenderOptions) -> String {
    // Graphviz reads backslash escapes and HTML entities inside a quoted label.
    let quote = |lines: &[String]| {
        let lines: Vec<String> = lines
            .iter()
            .map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
            .collect();
        format!("\"{}\"", lines.join("\\n"))
    };
    let (mut vertices, mut parents) = (diagram.vertices(options.view), Parents::default());
    let (mut body, mut shown) = (String::new(), 0);
    for vertex in vertices.by_ref().take(DOT_NODES) {
        let [fill, line, text] = vertex.look.colours();
        let style = match vertex.look {
            Look::True | Look::Exit => "style=\"filled,rounded,bold\"",
            Look::False => "style=\"filled,rounded\"",
            Look::Open | Look::Outside => "style=\"filled,dashed\"",
            Look::Wall | Look::Visited | Look::BaseCase => "style=filled",
        };
        let label = quote(&vertex.lines);
        body += &format!(
            "  n{shown} [label={label}, {style}, fillcolor=\"{fill}\", color=\"{line}\", fontcolor=\"{text}\"];\n"
        );
        if let Some(parent) = parents.next(vertex.level) {
            body += &format!("  n{parent} -> n{shown} [label=\"{}\"];\n", vertex.edge);
        }
        shown += 1;
    }
    let caption = heading(diagram, options, shown, vertices.next().is_some());
    let label = quote(if options.no_caption { &[] } else { &caption });
    format!(
        "digraph calls {{\n  graph [label={label}, labelloc=t, fontname=\"sans-serif\", ordering=out, nodesep=0.15, ranksep=0.3];\n  \
         node [shape=box, fontname=\"sans-serif\", fontsize=11];\n  edge [fontname=\"sans-serif\", fontsize=10];\n{body}}}\n"
    )
}

pub(crate) fn mermaid(diagram: &dyn Diagram, options: &RenderOptions) -> String {
    let quote = |lines: &[String]| {
        let plain = |c: char| c.is_alphanumeric() || " (),.-×…".contains(c);
        let entity = |c: char| if plain(c) { c.to_string() } else { format!("#{};", c as u32) };
        let lines: Vec<String> = lines.iter().map(|line| line.chars().map(entity).collect()).collect();
        format!("\"{}\"", lines.join("<br>"))
    };
    let (mut vertices, mut parents) = (diagram.vertices(options.view).peekable(), Parents::default());
    let (mut body, mut shown) = (String::new(), 0);
    while let Some(vertex) = vertices.next_if(|_| shown < MERMAID_NODES && body.len() < MERMAID_CHARS) {
        let (open, close) = match vertex.look {
            Look::Exit => ("([", "])"),
            look if look.is_round() => ("(", ")"),
            _ => ("[", "]"),
        };
        let words = if vertex.edge.is_empty() { String::new() } else { format!("|\"{}\"|", vertex.edge) };
        let edge =
            parents.next(vertex.level).map(|parent| format!("n{parent} -->{words} ")).unwrap_or_default();
        let [name, result] = vertex.lines;
        let label = quote(&[name.replacen(':', "", 1), result]);
        body += &format!("  {edge}n{shown}{open}{label}{close}:::k{}\n", vertex.look as usize);
        shown += 1;
    }
    for look in Look::ALL {
        let [fill, line, text] = look.colours();
        let dashes = if look.is_dashed() { ",stroke-dasharray:4 3" } else { "" };
        body += &format!("  classDef k{} fill:{fill},stroke:{line},color:{text}{dashes}\n", look as usize);
    }
    if options.no_caption {
        return format!("flowchart TD\n{body}");
    }
    let label = quote(&heading(diagram, options, shown, vertices.next().is_some()));
    format!("flowchart TD\n  reading[{label}]\n  style reading fill:none,stroke:none\n{body}")
}
