//! The probes that tell which statements run, and how each test comes out.
//!
//! Each writes a mark: a number that stands for its site, and for what happened there.

use crate::program::syntax::sites::{Site, SiteKind};
use crate::program::syntax::source::{Around, Edit};

/// A statement or a test begins, or a test has come out. `site` is an index into the project's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mark(u32);

impl Mark {
    /// The runtimes add 1 for a test that is false, and 2 for one that is true.
    fn beginning(site: usize) -> Self {
        Self(3 * site as u32)
    }

    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }

    pub fn site(self) -> usize {
        self.0 as usize / 3
    }

    pub fn is_true(self) -> bool {
        self.0 % 3 == 2
    }

    pub fn is_outcome(self) -> bool {
        !self.0.is_multiple_of(3)
    }
}

/// `runtime` is what stands before the names of the runtime's functions. All the languages spell these alike.
pub(crate) fn edits(index: usize, site: &Site, runtime: &str) -> [Edit; 2] {
    let at = format!("{runtime}at({})", Mark::beginning(index).0);
    let (before, after) = match site.kind {
        SiteKind::Statement { is_alone: false } => (format!("{at}; "), ""),
        SiteKind::Statement { is_alone: true } => (format!("{{ {at}; "), " }"),
        SiteKind::Test(_) => (format!(" {runtime}test({at}, ("), "))"),
    };
    Edit::around(&site.range, Around { before, after: after.to_owned() })
}
