//! What one run is asked to do, and how that is told to the probes.

use std::time::Duration;

pub(crate) struct Request {
    /// For each replaceable cell of the literals, whether it gets the literal's commonest symbol.
    pub bits: String,
    pub stdin: String,
    pub max_calls: u32,
    pub max_depth: usize,
    pub cpu_time: Duration,
}

impl Request {
    /// A line with the two limits, and one with the bits, which is never empty.
    pub(super) fn for_probes(&self) -> String {
        format!("{} {}\n{}0\n", self.max_calls, self.max_depth, self.bits)
    }
}
