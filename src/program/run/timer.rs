//! Decides when a job has had its time, in a way that other work on the machine does not change.
//!
//! A job is charged for its CPU time and, apart from that, for the time that it sleeps. Time in which it
//! is ready to run but gets no processor counts only towards a last, far longer limit.

use std::time::{Duration, Instant};

use super::job::Allowance;
use super::usage::Usage;
use crate::base::group::Members;
use crate::course::doubt::Limit;

/// The last limit on the wall clock, as a multiple of the time that a job may sleep.
const CLOCK_FACTOR: u32 = 30;
/// Looking costs a scan of all processes. Most jobs are over before the first.
/// Where only a look can tell that a job has used up its memory, they come sooner.
const LONGEST_PAUSE: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 1000 } else { 200 });

pub(super) struct Timer {
    allowance: Allowance,
    /// In bytes.
    memory: u64,
    members: Members,
    begun: Instant,
    last_look: Instant,
    /// The CPU time of the process's earlier runs. `None` until it has been looked up.
    used_before: Option<Duration>,
    used: Duration,
    slept: Duration,
}

impl Timer {
    /// `is_new` if this is the first run of the process.
    pub fn start(allowance: Allowance, memory: u64, members: Members, is_new: bool) -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        let used_before = is_new.then_some(zero);
        Self { allowance, memory, members, begun: now, last_look: now, used_before, used: zero, slept: zero }
    }

    /// The limit that the job has reached, if any. Call it often for as long as the job runs.
    pub fn check(&mut self) -> Option<Limit> {
        let Allowance { cpu, sleep } = self.allowance;
        // Most runs are over before the first check, so the little that a longer one has used by then is free.
        let used_before = *self.used_before.get_or_insert_with(|| Usage::of(&self.members).cpu);
        let since_look = self.last_look.elapsed();
        if since_look < LONGEST_PAUSE.min(cpu.saturating_sub(self.used)).min(sleep / 4) {
            return None;
        }
        self.last_look = Instant::now();
        let usage = Usage::of(&self.members);
        let used = usage.cpu.saturating_sub(used_before);
        let has_worked = used > std::mem::replace(&mut self.used, used);
        if usage.memory > self.memory {
            return Some(Limit::Memory);
        }
        if !(usage.is_awake || (cfg!(windows) && has_worked)) {
            // If we were held up ourselves, one look says little about all that time.
            self.slept += since_look.min(LONGEST_PAUSE);
        }
        if self.used > cpu {
            return Some(Limit::CpuTime);
        }
        (self.slept > sleep || self.begun.elapsed() > sleep * CLOCK_FACTOR).then_some(Limit::Clock)
    }
}
