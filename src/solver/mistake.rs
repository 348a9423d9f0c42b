//! The classic mistakes, listed once for the solver that makes them and for the grades that name them.

/// Declares a choice of every classic mistake, and then of any more that are given.
macro_rules! mistakes {
    ($(#[$meta:meta])* $name:ident { $($more:tt)* }) => {
        $crate::base::choice::choice! {
            $(#[$meta])*
            $name {
                /// The bounds test is missing
                Bounds = "bounds",
                /// The cell is not marked, so the search circles
                Visited = "visited",
                /// The wall test is missing
                ThroughWall = "through-wall",
                /// The exit is tested before the wall
                ExitBeforeWall = "exit-before-wall",
                /// The exit test is missing
                ExitTest = "exit-test",
                /// The results of the recursive calls are ignored
                ResultDropped = "result-dropped",
                /// Only the first open direction is tried
                NoBacktrack = "no-backtrack",
                /// The order's first direction is never tried
                MissingDirection = "missing-direction",
                /// A guard rejects every cell
                AlwaysFalse = "always-false",
                /// The first call counts rows and columns from 1
                WrongStart = "wrong-start",
                /// The first recursive call steps diagonally
                WrongStep = "wrong-step",
                /// Marks are not removed while listing all paths
                NoUnmark = "no-unmark",
                /// The first two directions are swapped
                WrongOrder = "wrong-order",
                $($more)*
            }
        }
    };
}
pub(crate) use mistakes;

mistakes! {
    /// A mistake that a solver can be told to make.
    Mistake {}
}
