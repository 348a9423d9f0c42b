//! A range of numbers, as people type one.

use std::ops::RangeInclusive;

use super::error::{Result, error};

/// Reads `20-40`, `20..40`, `20-`, or `30` alone.
pub(crate) fn parse(text: &str) -> Result<RangeInclusive<u32>> {
    let (least, most) =
        text.split_once("..").or_else(|| text.split_once(['-', '–', '~', ':', ','])).unwrap_or((text, text));
    let bound =
        |bound: &str, open: u32| if bound.trim().is_empty() { Some(open) } else { bound.trim().parse().ok() };
    let range = bound(least, 0).zip(bound(most, u32::MAX)).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or_else(|| error!("bad-range", text = text))
}
