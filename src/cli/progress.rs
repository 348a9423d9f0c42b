//! Shows how far a long command has got, if standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Runs `work`, which ticks `total` times, under a bar.
pub(super) fn counting<T>(total: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    let bar = ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear);
    work(&|| bar.inc(1))
}

/// A line that moves even while nothing is counted. `template` is what follows the time, as indicatif spells it.
pub(super) fn with_clock(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{elapsed}} {template}"));
    let bar = ProgressBar::no_length().with_style(style.expect("a valid template"));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar.with_finish(ProgressFinish::AndClear)
}
