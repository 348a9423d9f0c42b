//! What a diagram is made of.

use crate::explain::View;

/// Kinds of box that differ in shape and outline, not only in colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Look {
    True,
    False,
    Open,
    Exit,
    Outside,
    Wall,
    Visited,
    BaseCase,
}

impl Look {
    pub const ALL: [Look; 8] = [
        Look::True,
        Look::False,
        Look::Open,
        Look::Exit,
        Look::Outside,
        Look::Wall,
        Look::Visited,
        Look::BaseCase,
    ];

    /// The fill, the outline and the text.
    pub fn colours(self) -> [&'static str; 3] {
        match self {
            Look::True => ["#d3e4fd", "#1b5cbf", "#1c2330"],
            Look::False => ["#f9e4e0", "#b3362b", "#1c2330"],
            Look::Open => ["#fff1d6", "#b35f00", "#1c2330"],
            Look::Exit => ["#1b5cbf", "#1b5cbf", "#ffffff"],
            Look::Outside => ["#ffffff", "#566070", "#39414e"],
            Look::Wall => ["#566070", "#566070", "#ffffff"],
            Look::Visited => ["#eceef2", "#b4bac4", "#1c2330"],
            Look::BaseCase => ["#dcf2e0", "#1a7f37", "#1c2330"],
        }
    }

    pub fn is_round(self) -> bool {
        matches!(self, Look::True | Look::False | Look::Open | Look::Exit)
    }

    pub fn is_dashed(self) -> bool {
        matches!(self, Look::Open | Look::Outside)
    }
}

/// The steps at which a call begins and ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steps {
    pub first: u32,
    pub last: Option<u32>,
}

/// A call, or a count of calls that are left out.
pub(crate) struct Vertex {
    /// It hangs under the nearest vertex before it of a lower level.
    pub level: u32,
    pub look: Look,
    pub number: Option<u32>,
    /// What stands on the line that leads to it.
    pub edge: &'static str,
    /// The call, and what came of it.
    pub lines: [String; 2],
    /// The same in as few characters as will do.
    pub brief: [String; 2],
    /// What is folded into it, in words.
    pub folded: Option<String>,
}

/// The index of each vertex's parent, for levels that come one at a time.
#[derive(Default)]
pub(crate) struct Parents {
    above: Vec<usize>,
    count: usize,
}

impl Parents {
    pub fn next(&mut self, level: u32) -> Option<usize> {
        self.above.truncate(level as usize);
        let parent = self.above.last().copied();
        self.above.push(self.count);
        self.count += 1;
        parent
    }
}

pub(crate) trait Diagram {
    /// In the order of the calls.
    fn vertices(&self, view: View) -> Box<dyn Iterator<Item = Vertex> + '_>;

    /// The steps of the first `count` vertices.
    fn steps(&self, view: View, count: usize) -> Vec<Steps>;

    /// What it is about. It may hold a user's text.
    fn title(&self) -> String;

    fn counts(&self) -> String;

    /// What the looks of the boxes mean.
    fn key(&self) -> String;
}
