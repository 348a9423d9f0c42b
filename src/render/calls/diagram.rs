//! The diagram of any function's calls.

use super::speaker::Speaker;
use crate::base::text::excerpt;
use crate::explain::View;
use crate::explain::calls::{Line, LineKind, Span, lines};
use crate::render::diagram::{Diagram, Look, Steps, Vertex};
use crate::render::words::say;
use crate::trace::calls::End;

/// A longer label drops the function's name, if there is only one function.
const SHORT_LABEL: usize = 12;
const MAX_ARGUMENT: usize = 20;
const MAX_PRINTED: usize = 12;

pub(super) struct CallDiagram<'a>(pub &'a Speaker<'a>);

impl CallDiagram<'_> {
    fn lines(&self, view: View) -> impl Iterator<Item = Line<'_>> {
        let all = lines(self.0.tree, &self.0.repeats, view);
        all.filter(|line| matches!(line.kind, LineKind::Call { .. } | LineKind::Gap(_)))
    }

    fn look(&self, index: usize) -> Look {
        let call = &self.0.tree.calls[index];
        match call.end {
            End::Never => Look::Open,
            End::Raised => Look::False,
            _ if call.value().is_some_and(|value| value.eq_ignore_ascii_case("false")) => Look::False,
            _ if call.inside == 0 => Look::BaseCase,
            _ if self.0.repeats.redoes(self.0.tree, index).is_some() => Look::Visited,
            End::Returned(_) => Look::True,
        }
    }

    fn brief_name(&self, index: usize) -> String {
        let shown = |(name, value): (&str, &str)| match value.chars().count() > MAX_ARGUMENT {
            true if value.starts_with("[[") || value.starts_with("{{") => name.to_owned(),
            _ => excerpt(value, MAX_ARGUMENT),
        };
        let arguments = self.0.arguments(index).map(shown).collect::<Vec<_>>().join(", ");
        let has_name = self.0.tree.calls[index].parent.is_none()
            || self.0.tree.functions.len() > 1
            || self.0.function(0).len() + 2 * self.0.tree.calls[0].args.len() < SHORT_LABEL - 2;
        format!("{}({arguments})", if has_name { self.0.function(index) } else { "" })
    }

    /// For a call with no value, the first thing that it printed itself.
    fn printed(&self, index: usize) -> Option<String> {
        let (tree, call) = (self.0.tree, &self.0.tree.calls[index]);
        let mut children =
            std::iter::successors(Some(index + 1), |&child| Some(child + 1 + tree.calls.get(child)?.inside))
                .take_while(|&child| child <= index + call.inside);
        let after_child = || children.find_map(|child| tree.printed_after(tree.calls[child].last_step?));
        let text = tree.printed_after(call.first_step).or_else(after_child)?;
        Some(format!("“{}”", excerpt(text.trim(), MAX_PRINTED + 4)))
    }

    fn vertex(&self, Line { level, kind }: Line) -> Vertex {
        let lang = self.0.lang;
        let LineKind::Call { call: index, span } = kind else {
            let count = if let LineKind::Gap(count) = kind { count } else { 0 };
            let lines = [say!(lang, "tree-gap", count = count), String::new()];
            return Vertex {
                level,
                look: Look::Outside,
                number: None,
                edge: "",
                brief: lines.clone(),
                lines,
                folded: None,
            };
        };
        let call = &self.0.tree.calls[index];
        let result = |length: usize| match call.value() {
            Some(value) => format!("→ {}", excerpt(value, length)),
            None => self.0.instead_of_value(index).or_else(|| self.printed(index)).unwrap_or_default(),
        };
        let folded = (span == Span::Whole && call.inside > 0).then(|| {
            match self.0.repeats.redoes(self.0.tree, index) {
                Some(first) => say!(lang, "drawing-same-as", n = first + 1),
                None => say!(lang, "drawing-inside", count = call.inside),
            }
        });
        let whole_result =
            [result(usize::MAX)].into_iter().chain(folded.clone()).collect::<Vec<_>>().join("  ");
        Vertex {
            level,
            look: self.look(index),
            number: Some(index as u32 + 1),
            edge: "",
            lines: [format!("{}: {}", index + 1, self.0.name(index)), whole_result],
            brief: [self.brief_name(index), result(MAX_ARGUMENT)],
            folded,
        }
    }
}

impl Diagram for CallDiagram<'_> {
    fn vertices(&self, view: View) -> Box<dyn Iterator<Item = Vertex> + '_> {
        Box::new(self.lines(view).map(|line| self.vertex(line)))
    }

    fn steps(&self, view: View, count: usize) -> Vec<Steps> {
        let steps = |line: Line| match line.kind {
            LineKind::Call { call, .. } => {
                let call = &self.0.tree.calls[call];
                Steps { first: call.first_step, last: call.last_step }
            }
            _ => Steps::default(),
        };
        self.lines(view).take(count).map(steps).collect()
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn counts(&self) -> String {
        self.0.counts()
    }

    fn key(&self) -> String {
        say!(self.0.lang, "drawing-key-calls")
    }
}
