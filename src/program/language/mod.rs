//! The languages, a file each. To add one, add it to `Language`, and let the compiler lead from there.

mod c;
mod cpp;
mod csharp;
mod csharp_tools;
mod dialect;
mod java;
mod javascript;
mod native;
mod native_caller;
mod native_values;
mod python;

pub(crate) use dialect::{Dialect, Homework, OwnFile, SharedRuntime, Toolchain, Words, without_main};

use crate::course::language::Language;

pub(crate) fn dialect(language: Language) -> &'static dyn Dialect {
    match language {
        Language::Python => &python::Python,
        Language::Java => &java::Java,
        Language::CSharp => &csharp::CSharp,
        Language::C => &c::C,
        Language::Cpp => &cpp::Cpp,
        Language::JavaScript => &javascript::JavaScript,
    }
}
