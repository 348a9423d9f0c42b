//! The probes that go into a function: one on entry, one at each return, and one on leaving.
//!
//! They add no line, so compilers' and runtimes' line numbers stay the student's. Python's are put
//! in by its own runtime, which has the syntax tree at hand.

use tree_sitter::Node;

use super::functions::{callee, declarators, own_nodes, parameters};
use super::source::{Edit, Project, Source, children, line, nodes};
use crate::course::language::Language;

const WHOLE_TYPES: [&str; 6] = ["int", "long", "short", "unsigned", "size_t", "ll"];

/// How much of a copy is changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Probing {
    Nothing,
    /// The grids stay as they are written.
    Calls,
    /// Each grid is rewritten too: in this one of its forms, if it has several.
    Whole {
        form: usize,
    },
}

fn is_whole(type_name: &str) -> bool {
    type_name.split(|c: char| !c.is_alphanumeric() && c != '_').all(|word| {
        word.is_empty()
            || WHOLE_TYPES.contains(&word)
            || word == "std"
            || word.trim_start_matches('u').starts_with("int") && word.ends_with("_t")
    })
}

fn at(offset: usize, text: String) -> Edit {
    (offset..offset, text)
}

struct Probes<'a> {
    project: &'a Project,
    source: &'a Source,
    language: Language,
    node: Node<'a>,
    number: usize,
}

impl Probes<'_> {
    /// The names of the parameters whose values can be passed on.
    fn names(&self) -> Vec<&str> {
        let names = |parameter: Node<'_>| -> Vec<&str> {
            let text = self.source.of(parameter);
            let named: Vec<Node> = match self.language {
                Language::JavaScript => {
                    let pattern = parameter.child_by_field_name("left").unwrap_or(parameter);
                    nodes(pattern)
                        .filter(|node| {
                            matches!(node.kind(), "identifier" | "shorthand_property_identifier_pattern")
                        })
                        .collect()
                }
                _ if text.starts_with("out ") || text.contains("Span<") => Vec::new(),
                _ => parameter.child_by_field_name("name").into_iter().collect(),
            };
            named.into_iter().map(|node| self.source.of(node)).collect()
        };
        parameters(self.node).into_iter().flat_map(names).collect()
    }

    /// C and C++ can't be asked at run time, so these are the expressions that the source shows to be whole numbers.
    fn native_numbers(&self) -> Vec<String> {
        let whole_fields = self.project.sources.iter().flat_map(|source| {
            let declared = source.all(&["field_declaration"]).filter(|field| {
                field.child_by_field_name("type").is_some_and(|name| is_whole(source.of(name)))
            });
            declared
                .flat_map(children)
                .filter(|node| node.kind() == "field_identifier")
                .map(|node| source.of(node))
        });
        let whole_fields: Vec<&str> = whole_fields.chain(["first", "second"]).collect();
        let mut numbers: Vec<String> = Vec::new();
        for parameter in parameters(self.node) {
            let chain: Vec<Node> = declarators(parameter).collect();
            let (Some(&name), Some(type_name)) = (
                chain.last().filter(|name| name.kind() == "identifier"),
                parameter.child_by_field_name("type"),
            ) else {
                continue;
            };
            let (name, type_name) = (self.source.of(name), self.source.of(type_name));
            let is_scalar =
                chain.iter().all(|node| matches!(node.kind(), "identifier" | "reference_declarator"));
            let uses = nodes(self.node).filter(|node| {
                node.kind() == "field_expression"
                    && node.child_by_field_name("argument").is_some_and(|owner| self.source.of(owner) == name)
            });
            let mut fields: Vec<String> = uses
                .filter(|node| {
                    node.child_by_field_name("field")
                        .is_some_and(|field| whole_fields.contains(&self.source.of(field)))
                })
                .map(|node| self.source.of(node).replace(char::is_whitespace, ""))
                .collect();
            if is_scalar
                && type_name.contains("pair<")
                && !type_name.contains("vector")
                && !type_name.contains("set")
                && !type_name.contains("stack")
            {
                fields = vec![format!("{name}.first"), format!("{name}.second")];
            }
            let own = (is_scalar
                && fields.is_empty()
                && (is_whole(type_name) || self.language == Language::Cpp && type_name != "bool"))
                .then(|| name.to_owned());
            for number in own.into_iter().chain(fields) {
                numbers.extend(Some(number).filter(|number| !numbers.contains(number)));
            }
        }
        numbers
    }

    /// The type that it returns, as a declaration would spell it.
    fn result_type(&self) -> String {
        let trailing = nodes(self.node)
            .take_while(|node| node.kind() != "compound_statement")
            .find(|node| node.kind() == "trailing_return_type");
        let declared = trailing
            .and_then(|node| node.named_child(0))
            .or_else(|| ["returns", "type"].iter().find_map(|field| self.node.child_by_field_name(field)));
        let wrappers = declarators(self.node).take_while(|node| !node.kind().contains("function_declarator"));
        let stars: String =
            wrappers.map(|node| if node.kind() == "pointer_declarator" { '*' } else { '&' }).collect();
        let is_const =
            !stars.is_empty() && children(self.node).iter().any(|child| child.kind() == "type_qualifier");
        let base = declared.map_or("auto".to_owned(), |node| {
            self.source.of(node).split_whitespace().collect::<Vec<_>>().join(" ")
        });
        format!("{}{base}{stars}", if is_const { "const " } else { "" })
    }

    /// The statement that reports a return. `value` is the variable that holds it, if there is one.
    fn give(&self, line: u32, value: Option<&str>) -> String {
        let (runtime, type_name) = (self.language.runtime(), self.result_type());
        let native =
            |kind: &str, number: &str| format!("mazetrace_give(mazetrace_call, {line}, {kind}, {number});");
        match (self.language, value) {
            (Language::Cpp, Some(value)) => format!("mazetrace_value(mazetrace_call, {line}, {value}, 0);"),
            (Language::C, Some(value)) if type_name.ends_with('*') => {
                native(&format!("{value} ? 'o' : 'n'"), "0")
            }
            (Language::C, Some(value)) if type_name.to_lowercase().contains("bool") => {
                native(&format!("{value} ? 't' : 'f'"), "0")
            }
            (Language::C, Some(value)) if is_whole(&type_name) || type_name == "char" => native("0", value),
            (Language::C, Some(_)) => native("'o'", "0"),
            (Language::C | Language::Cpp, None) => native("'n'", "0"),
            (_, value) => format!("{runtime}give(mazetrace_call, {line}, {});", value.unwrap_or("null")),
        }
    }

    /// What stands before and after the expression of a return.
    fn around_value(&self, line: u32) -> (String, String) {
        match (self.language, self.result_type().as_str()) {
            (Language::JavaScript, _) => {
                (format!("{{ return _mazetrace_.give(mazetrace_call, {line}, ("), ")); }".to_owned())
            }
            (_, "void") => ("{ ".to_owned(), format!("; {} return; }}", self.give(line, None))),
            (_, type_name) => (
                format!("{{ {type_name} mazetrace_result = "),
                format!("; {} return mazetrace_result; }}", self.give(line, Some("mazetrace_result"))),
            ),
        }
    }

    /// What stands at the top of the body and at its foot.
    fn around_body(&self, last_line: u32, can_end: bool) -> (String, String) {
        let (runtime, number) = (self.language.runtime(), self.number);
        let (names, is_void) = (self.names().join(","), self.result_type() == "void");
        let leave = format!("}} finally {{ {runtime}leave(mazetrace_call); }}");
        let end = |needed: bool| if needed && can_end { self.give(last_line, None) } else { String::new() };
        let managed = |object: &str| {
            format!(
                "int mazetrace_call = {runtime}enter({number}, \"{names}\", new {object}[] {{{names}}}); try {{"
            )
        };
        match self.language {
            // `if (true)` keeps Java from calling the last probe unreachable.
            Language::Java => (
                managed("Object") + if is_void { " if (true) {" } else { " {" },
                format!("}} {} {leave}", end(is_void)),
            ),
            Language::CSharp => (managed("object"), format!("{} {leave}", end(is_void))),
            Language::C | Language::Cpp => {
                let numbers = self.native_numbers();
                let format: String =
                    numbers.iter().map(|name| format!(" {}=%lld", name.replace("->", "."))).collect();
                let value = |name: &String| {
                    if self.language == Language::C {
                        format!(", (long long)({name})")
                    } else {
                        format!(", mazetrace_whole({name}, 0)")
                    }
                };
                // Not `int`, which programs for online judges define as `long long`.
                let enter = format!(
                    "signed mazetrace_call __attribute__((cleanup(mazetrace_leave))) = mazetrace_enter({number}, \"{format}\"{}); {{",
                    numbers.iter().map(value).collect::<String>()
                );
                // A function that falls off its end without a value would behave differently with probes, so that is reported itself.
                let is_valueless = is_void
                    || (self.result_type() == "auto"
                        && own_nodes(self.node, self.language, &["return_statement"])
                            .all(|exit| children(exit).is_empty()));
                (
                    enter,
                    format!(
                        "}} {}",
                        if is_valueless {
                            end(true)
                        } else {
                            format!("mazetrace_give(mazetrace_call, {last_line}, 'z', 0);")
                        }
                    ),
                )
            }
            _ => (
                format!("const mazetrace_call = {runtime}enter({number}, {{{names}}}); try {{"),
                format!(";{} {leave}", end(true)),
            ),
        }
    }

    fn edits(&self) -> Vec<Edit> {
        let Some(body) = self.node.child_by_field_name("body") else { return Vec::new() };
        let last_line = body.end_position().row as u32 + 1;
        if !matches!(body.kind(), "block" | "compound_statement" | "statement_block") {
            // A body that is one expression: `=> a || b`.
            let value =
                if self.language == Language::CSharp { children(body).pop().unwrap_or(body) } else { body };
            let ((top, foot), (before, after)) =
                (self.around_body(last_line, false), self.around_value(line(value)));
            let end = if self.language == Language::CSharp { self.node.end_byte() } else { body.end_byte() };
            return vec![
                self.keeping_lines(body.start_byte()..value.start_byte(), format!("{{ {top} {before}")),
                self.keeping_lines(value.end_byte()..end, format!("{after} {foot} }}")),
            ];
        }
        let (top, foot) = self.around_body(last_line, true);
        let mut edits = vec![at(body.start_byte() + 1, top)];
        for exit in own_nodes(self.node, self.language, &["return_statement"]) {
            match children(exit).pop() {
                Some(value) => {
                    let (before, after) = self.around_value(line(exit));
                    edits.extend([
                        self.keeping_lines(exit.start_byte()..value.start_byte(), before),
                        self.keeping_lines(value.end_byte()..exit.end_byte(), after),
                    ]);
                }
                None => edits.push(self.keeping_lines(
                    exit.byte_range(),
                    format!("{{ {} return; }}", self.give(line(exit), None)),
                )),
            }
        }
        // In a file with a syntax error the closing brace may be missing.
        edits.push(at(body.end_byte() - usize::from(self.source.of(body).ends_with('}')), foot));
        edits
    }

    fn keeping_lines(&self, range: std::ops::Range<usize>, text: String) -> Edit {
        let line_ends = "\n".repeat(self.source.text[range.clone()].matches('\n').count());
        (range, text + &line_ends)
    }
}

/// Pauses that animate the search would only use up the time limit. Python's runtime drops its own.
fn without_pauses(source: &Source, language: Language) -> impl Iterator<Item = Edit> {
    source.all(language.grammar().calls).filter(move |_| language != Language::Python).filter_map(|call| {
        let nothing = match callee(source, call)? {
            "sleep" | "Sleep" | "usleep" => "0",
            "sleep_for" => "std::chrono::seconds(0)",
            _ => return None,
        };
        let [time] = children(call.child_by_field_name("arguments")?)[..] else { return None };
        (!source.of(time).contains('\n')).then(|| (time.byte_range(), nothing.to_owned()))
    })
}

/// Every change to one source.
pub(super) fn edits(project: &Project, index: usize, probing: Probing) -> Vec<Edit> {
    if probing == Probing::Nothing {
        return Vec::new();
    }
    let (source, language) = (&project.sources[index], project.language);
    let functions = project
        .functions
        .iter()
        .enumerate()
        .filter(|(_, function)| function.source == index && language != Language::Python);
    let probed = functions.flat_map(|(number, function)| {
        let node = source.all(language.grammar().functions).find(|node| node.id() == function.node);
        node.map(|node| Probes { project, source, language, node, number }.edits()).unwrap_or_default()
    });
    probed
        .chain(without_pauses(source, language))
        .chain(project.literals.iter().filter(|literal| literal.source == index).flat_map(|literal| {
            match probing {
                Probing::Whole { form } => literal.forms[form.min(literal.forms.len() - 1)].clone(),
                _ => Vec::new(),
            }
        }))
        .collect()
}
