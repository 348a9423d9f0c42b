//! What must be known of a compiler or a runtime to run it confined.

use std::path::PathBuf;
use std::sync::OnceLock;

use regex::Regex;

pub(crate) struct Installation {
    /// The folders of its own that a confined process must be able to read.
    pub folders: Vec<PathBuf>,
    /// The system only refuses memory, so it takes a runtime's own last words to tell that it has run out.
    /// Each pattern must start a line, since error messages also quote the student's source.
    out_of_memory: &'static [&'static str],
    compiled: OnceLock<Regex>,
}

impl Installation {
    pub fn new(folders: Vec<PathBuf>, out_of_memory: &'static [&'static str]) -> Self {
        Self { folders, out_of_memory, compiled: OnceLock::new() }
    }

    /// Whether a job that failed says that it ran out of memory.
    pub(super) fn tells_of_no_memory(&self, stderr: &str) -> bool {
        let compile =
            || Regex::new(&format!("(?m)^({})", self.out_of_memory.join("|"))).expect("a valid pattern");
        self.compiled.get_or_init(compile).is_match(stderr)
    }
}
