//! The languages that students' programs may be in. All else about one is in `program::language`.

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

impl Language {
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
