//! The languages that students' programs may be in. All else about one is in `program::language`.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::base::choice::choice;

choice! {
    /// A language that programs can be traced in.
    Language {
        /// Python
        Python = "python" | "py",
        /// Java
        Java = "java",
        /// C#
        CSharp = "csharp" | "c#" | "cs",
        /// C
        C = "c",
        /// C++
        Cpp = "cpp" | "c++",
        /// JavaScript
        JavaScript = "javascript" | "js",
    }
}

/// What gives a language away in a text with no file name. The first that fits counts, since C++ also has the
/// signs of C, and C# those of Java.
const SIGNS: [(Language, &str); 8] = [
    (Language::Cpp, r"#include\s*<(iostream|vector|string|bits|cstdio)[>/]|\bstd::|\bcout *<<"),
    (Language::C, "#include"),
    (Language::CSharp, r"\busing System|\bvoid Main\b|\bConsole\.Write"),
    (Language::Java, r"\bSystem\.out\b|\bvoid main\b|\bboolean \w+\("),
    (Language::Python, r"(?m)^\s*def \w+\("),
    (Language::JavaScript, r"\bfunction \w+\(|\bconsole\.log\("),
    (Language::Java, r"(?m)^\s*(public|private|static) \w+ \w+"),
    (Language::C, r"(?m)^\s*(void|int|long|bool|double|char) +\*?\w+\(.*\)\s*\{"),
];

impl Language {
    /// The language whose signs a text has.
    pub fn of_text(text: &str) -> Option<Self> {
        static PATTERNS: LazyLock<RegexSet> =
            LazyLock::new(|| RegexSet::new(SIGNS.map(|(_, pattern)| pattern)).expect("valid patterns"));
        PATTERNS.matches(text).iter().next().map(|index| SIGNS[index].0)
    }

    /// The usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Language::Python => &["py"],
            Language::Java => &["java"],
            Language::CSharp => &["cs"],
            Language::C => &["c"],
            Language::Cpp => &["cpp", "cc", "cxx", "c++"],
            Language::JavaScript => &["js", "mjs", "cjs"],
        }
    }

    pub fn of(extension: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|language| language.extensions().contains(&extension))
    }
}
