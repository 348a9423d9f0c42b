//! The six languages, as data: what their syntax trees call the things that we look for.

use crate::course::language::Language;

/// Kinds of node.
pub(super) struct Grammar {
    /// Anything with a `return` of its own.
    pub functions: &'static [&'static str],
    pub calls: &'static [&'static str],
    pub lists: &'static [&'static str],
    pub strings: &'static [&'static str],
}

impl Language {
    pub(super) fn is_native(self) -> bool {
        matches!(self, Language::C | Language::Cpp)
    }

    /// Whether a file with this extension is part of a program in this language.
    pub(super) fn owns(self, extension: &str) -> bool {
        self.extensions().contains(&extension) || (self.is_native() && ["h", "hpp"].contains(&extension))
    }

    pub(super) fn parser(self) -> tree_sitter::Language {
        match self {
            Language::Python => tree_sitter_python::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::CSharp => tree_sitter_c_sharp::LANGUAGE,
            Language::C => tree_sitter_c::LANGUAGE,
            Language::Cpp => tree_sitter_cpp::LANGUAGE,
            Language::JavaScript => tree_sitter_javascript::LANGUAGE,
        }
        .into()
    }

    pub(super) fn grammar(self) -> Grammar {
        match self {
            Language::Python => Grammar {
                functions: &["function_definition"],
                calls: &["call"],
                lists: &["list", "tuple"],
                strings: &["string"],
            },
            Language::Java => Grammar {
                functions: &["method_declaration", "constructor_declaration", "lambda_expression"],
                calls: &["method_invocation"],
                lists: &["array_initializer"],
                strings: &["string_literal"],
            },
            Language::CSharp => Grammar {
                functions: &[
                    "method_declaration",
                    "local_function_statement",
                    "constructor_declaration",
                    "lambda_expression",
                    "anonymous_method_expression",
                ],
                calls: &["invocation_expression"],
                lists: &["initializer_expression", "collection_expression"],
                strings: &["string_literal", "verbatim_string_literal"],
            },
            Language::C | Language::Cpp => Grammar {
                functions: &["function_definition", "lambda_expression"],
                calls: &["call_expression"],
                lists: &["initializer_list"],
                strings: &["string_literal"],
            },
            Language::JavaScript => Grammar {
                functions: &[
                    "function_declaration",
                    "method_definition",
                    "function_expression",
                    "arrow_function",
                ],
                calls: &["call_expression"],
                lists: &["array"],
                strings: &["string", "template_string"],
            },
        }
    }

    /// How the probes name their runtime's functions.
    pub(super) fn runtime(self) -> &'static str {
        match self {
            Language::Python | Language::JavaScript => "_mazetrace_.",
            Language::Java => "mazetrace.Probe.",
            Language::CSharp => "global::MazetraceProbe.",
            Language::C | Language::Cpp => "mazetrace_",
        }
    }

    /// The runtime's files, by the names that they are given beside the program.
    pub(super) fn runtime_files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Language::Python => &[
                ("mazetrace_probe.py", include_str!("../../templates/probes/probe.py")),
                ("mazetrace/instrument.py", include_str!("../../templates/probes/instrument.py")),
            ],
            Language::JavaScript => {
                &[("mazetrace/probe.cjs", include_str!("../../templates/probes/probe.cjs"))]
            }
            Language::Java => &[("mazetrace/Probe.java", include_str!("../../templates/probes/Probe.java"))],
            Language::CSharp => &[("mazetrace/Probe.cs", include_str!("../../templates/probes/Probe.cs"))],
            Language::C | Language::Cpp => {
                &[("mazetrace/probe.h", include_str!("../../templates/probes/probe.h"))]
            }
        }
    }
}
