//! The languages, a file each. To add one, add it to `Language`, and let the compiler lead from there.

#[cfg(feature = "programs")]
mod c;
#[cfg(feature = "programs")]
mod cpp;
#[cfg(feature = "programs")]
mod csharp;
#[cfg(feature = "programs")]
mod csharp_tools;
mod dialect;
#[cfg(feature = "programs")]
mod driven;
#[cfg(not(feature = "programs"))]
mod hosted;
#[cfg(feature = "programs")]
mod java;
#[cfg(feature = "programs")]
mod java_classes;
#[cfg(feature = "programs")]
mod java_tools;
mod javascript;
mod javascript_modules;
#[cfg(feature = "programs")]
mod javascript_tools;
mod lab_syntax;
#[cfg(feature = "programs")]
mod native;
#[cfg(feature = "programs")]
mod native_caller;
#[cfg(feature = "programs")]
mod native_tools;
#[cfg(feature = "programs")]
mod native_values;
#[cfg(feature = "programs")]
mod precompiled;
mod python;
mod python_runtime;
#[cfg(feature = "programs")]
mod python_tools;
#[cfg(feature = "programs")]
mod stand_ins;
#[cfg(feature = "programs")]
mod visual_studio;

pub(crate) use dialect::{Dialect, Homework, Look, OwnFile, SharedRuntime, Toolchain, Words, without_main};
pub(crate) use lab_syntax::{Given, Trials};

use crate::base::error::{Result, error};
use crate::course::file::extension;
use crate::course::language::Language;

/// The languages that this build reads. The other grammars would make the browser's page three times as large.
pub(crate) const BUILT: &[Language] =
    if cfg!(feature = "programs") { Language::ALL } else { &[Language::Python, Language::JavaScript] };

/// The language must be one of `BUILT`.
pub(crate) fn dialect(language: Language) -> &'static dyn Dialect {
    match language {
        Language::Python => &python::Python,
        Language::JavaScript => &javascript::JavaScript,
        #[cfg(feature = "programs")]
        Language::Java => &java::Java,
        #[cfg(feature = "programs")]
        Language::CSharp => &csharp::CSharp,
        #[cfg(feature = "programs")]
        Language::C => &c::C,
        #[cfg(feature = "programs")]
        Language::Cpp => &cpp::Cpp,
        #[cfg(not(feature = "programs"))]
        _ => unreachable!("{} is not in this build", language.id()),
    }
}

/// `Err` names what to install.
pub(crate) fn find_toolchain(language: Language) -> Result<Box<dyn Toolchain>, &'static str> {
    #[cfg(feature = "programs")]
    return dialect(language).find_toolchain();
    #[cfg(not(feature = "programs"))]
    Ok(Box::new(hosted::InPage::new(language)))
}

/// That of a source file, if this build can run it.
pub(crate) fn language_of_file(name: &str) -> Result<Language> {
    let language = Language::of(&extension(name)).ok_or_else(|| error!("program-not-source"))?;
    Some(language).filter(|own| BUILT.contains(own)).ok_or_else(|| error!("grade-needs-command"))
}
