//! The one word for a grade.

use crate::base::choice::choice;

choice! {
    /// What a grade comes to.
    Verdict {
        /// Some correct solver gives this answer
        Correct = "correct",
        /// It has a slip that can be shown
        Wrong = "wrong",
        /// A person must look at it
        Ungraded = "ungraded",
    }
}
