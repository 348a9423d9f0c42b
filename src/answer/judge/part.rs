//! What is found of a grid or a path.

use crate::course::judgement::Slip;

pub(super) struct JudgedPart {
    /// From 0 to 1.
    pub credit: f64,
    pub slips: Vec<Slip>,
}

impl JudgedPart {
    pub const RIGHT: Self = Self { credit: 1.0, slips: Vec::new() };

    pub fn is_right(&self) -> bool {
        self.slips.is_empty()
    }
}
