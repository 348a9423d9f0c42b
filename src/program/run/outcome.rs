//! How a run went, wherever it took place.

use crate::base::text::excerpt;
use crate::course::doubt::Limit;

/// What one run left behind.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub events: String,
    pub finish: Finish,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// `exit(1)` says nothing, and an error always does.
    pub fn has_failed_silently(&self) -> bool {
        self.finish == Finish::Failed && self.stderr.trim().is_empty()
    }
}

/// The line in which a runtime names the error that stopped a program.
pub(crate) fn error_message(stderr: &str) -> Option<String> {
    let is_message = |line: &&str| {
        (line.contains("Error") || line.contains("Exception")) && !line.trim_start().starts_with("at ")
    };
    stderr.lines().rfind(is_message).map(|line| excerpt(line.trim(), 200))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Normal,
    /// It ended with an error status.
    Failed,
    /// The system stopped it, as for a bad address.
    Killed,
    Stopped(Limit),
}
