//! The probes that go into a function: one on entry, one at each return, and one on leaving.

use std::ops::Range;

use crate::program::syntax::functions::{own_nodes, parameters, result_type};
use crate::program::syntax::node::Node;
use crate::program::syntax::sites::is_directive;
use crate::program::syntax::source::{Around, Edit, Source};
use crate::program::syntax::tree::children;
use crate::program::syntax::variables::{Variable, of_parameters, outer_variable, own_names};

/// A function that is to get probes.
pub(crate) struct Probed<'a> {
    /// All the program's, since a type may be declared in another.
    pub sources: &'a [Source],
    pub source: &'a Source,
    pub node: Node<'a>,
    /// What the events call it.
    pub number: usize,
    /// Whether they are to spell out every argument and result.
    pub tells_values: bool,
    /// More statements of ours, which run as soon as a call has begun.
    pub after_entry: String,
}

/// How a language spells the probes.
pub(crate) trait ProbeSyntax {
    /// What stands at the top of the body and at its foot. `end` reports a return on the last line, and is
    /// empty where the body can't reach its end.
    fn around_body(&self, function: &Probed, last_line: u32, end: &str) -> Around;

    /// The statement that reports a return. `value` is the variable that holds it, if there is one.
    fn give(&self, function: &Probed, line: u32, value: Option<&str>) -> String;

    /// What replaces `return` and `;`. The value is kept in a variable of the function's own type.
    fn around_value(&self, function: &Probed, line: u32) -> Around {
        match function.result_type().as_str() {
            "void" => Around {
                before: "{ ".to_owned(),
                after: format!("; {} return; }}", self.give(function, line, None)),
            },
            type_name => Around {
                before: format!("{{ {type_name} mazetrace_result = "),
                after: format!(
                    "; {} return mazetrace_result; }}",
                    self.give(function, line, Some("mazetrace_result"))
                ),
            },
        }
    }

    /// The statements that show a call's variables to the runtime. `is_last` if they are about to go out of scope.
    fn locals(&self, variables: &[Variable], is_last: bool) -> String;

    /// What puts those after a function's last statement. `None` if its end can't be reached.
    fn around_last(&self, _function: &Probed, _declares: bool, locals: &str) -> Option<Around> {
        Some(Around { before: String::new(), after: format!("; {locals}") })
    }

    /// The statement that tells of a field or a global, such as `count` or `node.val`, if the function can name it.
    fn shown(&self, function: &Probed, path: &str) -> Option<String>;

    /// What makes an expression draw its lots from the runtime, unless the runtime sees to that by itself.
    fn without_chance(&self, _source: &Source, _node: Node) -> Option<Edit> {
        None
    }

    /// The same for one that reads the clock.
    fn without_clock(&self, _source: &Source, _node: Node) -> Option<Edit> {
        None
    }

    /// Whether a function that returns nothing may have `return EXPRESSION;`.
    fn allows_returning_void(&self) -> bool {
        true
    }

    /// For a body such as `=> a || b`: the expression, and where the function's text ends.
    fn expression_body<'a>(&self, _function: &Probed<'a>, body: Node<'a>) -> (Node<'a>, usize) {
        (body, body.end_byte())
    }
}

impl Probed<'_> {
    pub fn result_type(&self) -> String {
        result_type(self.source, self.node)
    }

    /// The calls of a method with no parameters differ only by the object that they are made on.
    pub fn or_receiver(&self, names: String) -> String {
        let head = &self.source.text[self.node.start_byte()..];
        let is_static =
            head.split('(').next().unwrap_or_default().split_whitespace().any(|word| word == "static");
        let is_method = self.node.kind().starts_with("method_") && !is_static;
        if names.is_empty() && is_method { "this".to_owned() } else { names }
    }

    /// For Java and C#: the statement that reports the call, with its arguments in an array of `object`.
    pub fn managed_entry(&self, runtime: &str, object: &str) -> String {
        let can_be_passed = |parameter: &Node| {
            let text = self.source.of(*parameter);
            !text.starts_with("out ") && !text.contains("Span<")
        };
        let passed = parameters(self.node).into_iter().filter(can_be_passed);
        let names: Vec<&str> = passed
            .filter_map(|each| each.child_by_field_name("name"))
            .map(|name| self.source.of(name))
            .collect();
        let (number, names) = (self.number, self.or_receiver(names.join(",")));
        format!("int mazetrace_call = {runtime}enter({number}, \"{names}\", new {object}[] {{{names}}});")
    }

    /// For Java and C#, which can hand over only what the variables hold now.
    pub fn managed_locals(variables: &[Variable], runtime: &str, object: &str) -> String {
        let names: Vec<&str> =
            variables.iter().filter(|each| each.is_steady).map(|each| each.name.as_str()).collect();
        format!("{runtime}locals(\"{0}\", new {object}[] {{{0}}});", names.join(","))
    }

    /// For a typed language: what a path such as `node.val` begins with, if the function has that on entry.
    pub fn root_of(&self, path: &str) -> Option<Variable> {
        let root = path.split(['.', '-']).next()?;
        let parameter = of_parameters(self.source, self.node).into_iter().find(|each| each.name == root);
        let this =
            || (root == "this").then(|| Variable { name: root.to_owned(), dimensions: 0, is_steady: true });
        let outer = || {
            outer_variable(self.source, self.node, root)
                .filter(|_| !own_names(self.source, self.node).contains(root))
        };
        parameter.or_else(this).or_else(outer)
    }

    pub fn edits(&self, syntax: &dyn ProbeSyntax) -> Vec<Edit> {
        let Some(body) = self.node.child_by_field_name("body") else { return Vec::new() };
        let last_line = body.last_line();
        if !matches!(body.kind(), "block" | "compound_statement" | "statement_block") {
            return self.expression_edits(syntax, body, last_line);
        }
        let whole = syntax.around_body(self, last_line, &syntax.give(self, last_line, None));
        // In a file with a syntax error the closing brace may be missing.
        let end = body.end_byte() - usize::from(self.source.of(body).ends_with('}'));
        let before = format!("{} {}", whole.before, self.after_entry);
        let opening =
            match children(body).into_iter().take_while(|&each| is_directive(self.source, each)).last() {
                Some(directive) => Edit::insert(directive.end_byte(), format!(";{before}")),
                None => Edit::insert(body.start_byte() + 1, before),
            };
        let closing = Edit::insert(end, whole.after);
        let mut edits = Vec::from(Edit::pair(&self.node.byte_range(), opening, closing));
        for exit in own_nodes(self.source, self.node, &["return_statement"]) {
            edits.extend(self.return_edits(syntax, exit));
        }
        edits
    }

    /// Replaces what stands before and after `value` in `whole`.
    fn in_place_of(&self, whole: Range<usize>, value: Node, Around { before, after }: Around) -> Vec<Edit> {
        let opening = self.source.replace_keeping_lines(whole.start..value.start_byte(), before);
        let closing = self.source.replace_keeping_lines(value.end_byte()..whole.end, after);
        Edit::pair(&whole, opening, closing).into()
    }

    fn expression_edits(&self, syntax: &dyn ProbeSyntax, body: Node, last_line: u32) -> Vec<Edit> {
        let (value, end) = syntax.expression_body(self, body);
        let (outer, inner) =
            (syntax.around_body(self, last_line, ""), syntax.around_value(self, value.line()));
        let locals = self.tells_values.then(|| syntax.locals(&of_parameters(self.source, self.node), false));
        let before = format!(
            "{{ {} {} {} {}",
            outer.before,
            self.after_entry,
            locals.unwrap_or_default(),
            inner.before
        );
        let after = format!("{} {} }}", inner.after, outer.after);
        self.in_place_of(body.start_byte()..end, value, Around { before, after })
    }

    fn return_edits(&self, syntax: &dyn ProbeSyntax, exit: Node) -> Vec<Edit> {
        let Some(value) = children(exit).pop() else {
            let statement = format!("{{ {} return; }}", syntax.give(self, exit.line(), None));
            return vec![self.source.replace_keeping_lines(exit.byte_range(), statement)];
        };
        // It is left for the compiler to refuse.
        if self.result_type() == "void" && !syntax.allows_returning_void() {
            return Vec::new();
        }
        self.in_place_of(exit.byte_range(), value, syntax.around_value(self, exit.line()))
    }
}
