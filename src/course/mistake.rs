//! The mistakes that a grade can name.

use crate::base::choice::choice;

choice! {
    /// What went wrong.
    MistakeId {
        /// The bounds test is missing, late or off by one
        Bounds = "bounds",
        /// The search circles
        Visited = "visited",
        /// A wall is explored
        ThroughWall = "through-wall",
        /// An exit that is a wall counts as reached
        ExitBeforeWall = "exit-before-wall",
        /// The exit test is missing or tests the wrong cell
        ExitTest = "exit-test",
        /// True is lost on the way up, or the search goes on after it
        ResultDropped = "result-dropped",
        /// Only the first open direction is tried
        NoBacktrack = "no-backtrack",
        /// A direction is never tried
        MissingDirection = "missing-direction",
        /// A guard rejects every cell
        AlwaysFalse = "always-false",
        /// The first call gets the wrong cell
        WrongStart = "wrong-start",
        /// A recursive call gets the wrong cell
        WrongStep = "wrong-step",
        /// Marks are not removed when listing all paths
        NoUnmark = "no-unmark",
        /// A consistent order, but not the one that was set
        WrongOrder = "wrong-order",
        /// A call is left out
        SkippedCall = "skipped-call",
        /// A call that is never made
        ExtraCall = "extra-call",
        /// The wrong outcome for a call
        WrongOutcome = "wrong-outcome",
        /// The wrong value for a call
        WrongReturn = "wrong-return",
        /// After a dead end, the trace goes on in the wrong frame
        WrongResume = "wrong-resume",
        /// The answer stops early, or lacks a required part
        Incomplete = "incomplete",
        /// A wrong cell in a final grid
        WrongMark = "wrong-mark",
        /// A wrong cell in a path
        WrongPath = "wrong-path",
        /// Demonstrably wrong, but none of the others
        Unknown = "unknown",
    }
}
