//! Tells a student's work from what else lies among it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::site_names::is_receipt;
use crate::base::choice::choice;
use crate::base::files::Files;
use crate::base::text;
use crate::course::file::extension;

/// Enough of a file to tell whether `grade` wrote it.
const HEAD: u64 = 1024;

choice! {
    /// Why a file counts for no grade.
    Reason {
        /// It is the assignment, a maze, the gradebook or the like
        Teachers = "teachers-file",
        /// mazetrace wrote it
        Results = "earlier-results",
        /// A system, editor or compiler left it
        Litter = "litter",
        /// It is a folder with nothing in it
        EmptyFolder = "empty-folder",
        /// The assignment takes another kind of work
        NotAccepted = "not-accepted",
        /// No answer could be read from it
        NoAnswer = "no-answer",
        /// The student's grade rests on other files
        OtherCounts = "other-counts",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PassedOver {
    pub file: String,
    pub reason: Reason,
}

pub(crate) struct Sieve<'a> {
    /// Where the submissions lie.
    pub(super) files: &'a dyn Files,
    /// Canonical paths.
    teachers: HashSet<PathBuf>,
    written: HashSet<PathBuf>,
    is_results: fn(&str) -> bool,
}

/// What operating systems, editors, compilers, package managers and course sites leave beside a student's work.
fn is_litter(name: &str) -> bool {
    let names = [
        "__macosx",
        "thumbs.db",
        "desktop.ini",
        "__pycache__",
        "node_modules",
        "site-packages",
        "venv",
        "obj",
        "submission_metadata.yml",
    ];
    let extensions =
        ["class", "pyc", "o", "exe", "dll", "pdb", "iml", "sln", "csproj", "vcxproj", "filters", "user"];
    (name.starts_with('.') && name != "." && name != "..")
        || name.starts_with("~$")
        || is_receipt(name)
        || names.contains(&name.to_lowercase().as_str())
        || extensions.contains(&extension(name).as_str())
}

impl<'a> Sieve<'a> {
    /// `teachers` are files and folders that may lie among the submissions, and `written` those that mazetrace
    /// has a record of writing. `is_results` tells from the start of a text whether `grade` wrote it.
    pub fn new(
        files: &'a dyn Files,
        teachers: &[PathBuf],
        written: &[PathBuf],
        is_results: fn(&str) -> bool,
    ) -> Self {
        let canonical =
            |paths: &[PathBuf]| paths.iter().filter_map(|path| files.canonical(path).ok()).collect();
        Self { files, teachers: canonical(teachers), written: canonical(written), is_results }
    }

    /// Whether an earlier `grade` wrote the file at this path.
    pub fn is_earlier_result(&self, path: &Path) -> bool {
        Entry::given(self.files, path).is_ok_and(|entry| self.is_results(&entry))
    }

    fn is_results(&self, entry: &Entry) -> bool {
        // A character that is cut in half would make the text seem to be in another encoding.
        let start = entry.start(self.files, HEAD);
        let whole_lines = &start[..memchr::memrchr(b'\n', &start).map_or(start.len(), |end| end + 1)];
        entry.name.ends_with("-graded.csv") || (self.is_results)(&text::decode(whole_lines))
    }

    pub(super) fn reason(&self, entry: &Entry) -> Option<Reason> {
        let path = entry.on_disk().and_then(|path| self.files.canonical(path).ok()).unwrap_or_default();
        if entry.name == "assignment.toml" || self.teachers.contains(&path) {
            Some(Reason::Teachers)
        } else if self.written.contains(&path) || entry.name.starts_with(".mazetrace-") {
            Some(Reason::Results)
        } else if is_litter(&entry.name) {
            Some(Reason::Litter)
        } else {
            self.is_results(entry).then_some(Reason::Results)
        }
    }

    /// The entries that may be students' work. The others are added to `passed_over`.
    pub(super) fn sift(&self, entries: Vec<Entry>, passed_over: &mut Vec<PassedOver>) -> Vec<Entry> {
        let mut kept = Vec::new();
        for entry in entries {
            match self.reason(&entry) {
                Some(reason) => passed_over.push(PassedOver { file: entry.shown, reason }),
                None => kept.push(entry),
            }
        }
        kept
    }
}
