//! What a C or C++ program from Visual Studio takes for granted. MinGW has it all, but for `void main`.

use std::sync::LazyLock;

use crate::program::project::Project;
use crate::program::syntax::functions::{self, callee};
use crate::program::syntax::node::Node;
use crate::program::syntax::source::{Edit, Source};
use crate::program::syntax::tree::children;
use regex::Regex;

/// The functions that have no plain relative.
pub(super) const MACROS: &[&str] = if cfg!(windows) {
    &[]
} else {
    &[
        "-Dmazetrace_fopen(file,...)=((*(file) = fopen(__VA_ARGS__)) ? 0 : 2)",
        "-Dmazetrace_freopen(file,...)=((*(file) = freopen(__VA_ARGS__)) ? 0 : 2)",
        "-Dmazetrace_gets(text,...)=(scanf(\"%[^\\n]\", &(*(text) = 0, text)[0]) < 0 ? 0 : (getchar(), text))",
        "-Dmazetrace_countof(array)=(sizeof(array) / sizeof(array)[0])",
    ]
};

/// Which arguments of a checked function give the size of a buffer.
#[derive(Clone, Copy)]
enum Sizes {
    None,
    /// The second, in a call with so many arguments. C++ may leave it out.
    SecondOf(usize),
    /// The second, unless that is the format.
    BeforeFormat,
    /// One after each place for text, in the format that is this argument.
    AfterTexts(usize),
}

/// Each checked function, and the one that takes its place.
const CHECKED: [(&str, &str, Sizes); 15] = [
    ("fopen_s", "mazetrace_fopen", Sizes::None),
    ("freopen_s", "mazetrace_freopen", Sizes::None),
    ("gets_s", "mazetrace_gets", Sizes::None),
    ("_countof", "mazetrace_countof", Sizes::None),
    ("printf_s", "printf", Sizes::None),
    ("fprintf_s", "fprintf", Sizes::None),
    ("strtok_s", "strtok_r", Sizes::None),
    ("sprintf_s", "sprintf", Sizes::BeforeFormat),
    ("strcpy_s", "strcpy", Sizes::SecondOf(3)),
    ("strcat_s", "strcat", Sizes::SecondOf(3)),
    ("strncpy_s", "strncpy", Sizes::SecondOf(4)),
    ("memcpy_s", "memcpy", Sizes::SecondOf(4)),
    ("scanf_s", "scanf", Sizes::AfterTexts(0)),
    ("fscanf_s", "fscanf", Sizes::AfterTexts(1)),
    ("sscanf_s", "sscanf", Sizes::AfterTexts(1)),
];

impl Sizes {
    /// Their places among the arguments.
    fn among(self, source: &Source, arguments: &[Node]) -> Vec<usize> {
        static CONVERSION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"%(\*?)\d*[hlLz]*([a-zA-Z%\[])").expect("a valid pattern"));
        let format = |nth: usize| arguments.get(nth).filter(|node| node.kind() == "string_literal");
        match self {
            Self::SecondOf(count) if arguments.len() == count => vec![1],
            Self::BeforeFormat if arguments.len() > 2 && format(1).is_none() => vec![1],
            Self::AfterTexts(nth) => {
                let conversions = CONVERSION.captures_iter(format(nth).map_or("", |&text| source.of(text)));
                let (mut last, mut sizes) = (nth, Vec::new());
                for stored in conversions.filter(|found| found[1].is_empty() && &found[2] != "%") {
                    let is_text = "sc[".contains(&stored[2]);
                    last += 1 + usize::from(is_text);
                    sizes.extend(is_text.then_some(last));
                }
                // Visual Studio only warns of a call without the sizes.
                if last + 1 == arguments.len() { sizes } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}

fn defines(project: &Project, name: &str) -> bool {
    project.sources.iter().any(|source| {
        let is_named =
            |node: Node| node.child_by_field_name("name").is_some_and(|own| source.of(own) == name);
        source.all(source.grammar.functions).any(|node| functions::name(source, node) == Some(name))
            || source.all(&["preproc_def", "preproc_function_def"]).any(is_named)
    })
}

/// A call of a checked function becomes one of its plain relative.
fn unchecked(project: &Project, source: &Source, call: Node) -> Option<Vec<Edit>> {
    let &(name, plain, sizes) = CHECKED.iter().find(|(name, ..)| callee(source, call) == Some(name))?;
    let function = call.child_by_field_name("function").filter(|_| !defines(project, name))?;
    let arguments = children(call.child_by_field_name("arguments")?);
    let left_out = |nth: usize| {
        source.replace_keeping_lines(arguments[nth - 1].end_byte()..arguments[nth].end_byte(), String::new())
    };
    let mut edits: Vec<Edit> = sizes.among(source, &arguments).into_iter().map(left_out).collect();
    edits.push(Edit::replace(function.byte_range(), plain));
    Some(edits)
}

/// g++ does not take `void main`.
fn int_main(source: &Source) -> Option<Edit> {
    let main =
        source.all(&["function_definition"]).find(|&node| functions::name(source, node) == Some("main"))?;
    let result = main.child_by_field_name("type").filter(|&result| source.of(result) == "void")?;
    Some(Edit::replace(result.byte_range(), "int"))
}

pub(super) fn adaptations(project: &Project, source: &Source) -> Vec<Edit> {
    let mut edits = Vec::from_iter(int_main(source));
    if !cfg!(windows) {
        let is_error_code = |node: &Node| {
            source.of(*node) == "errno_t"
                && node.parent().is_some_and(|outer| outer.kind() != "type_definition")
        };
        let codes = source.all(&["type_identifier"]).filter(is_error_code);
        edits.extend(codes.map(|node| Edit::replace(node.byte_range(), "int")));
        let calls = source.all(source.grammar.calls);
        edits.extend(calls.filter_map(|call| unchecked(project, source, call)).flatten());
    }
    edits
}
