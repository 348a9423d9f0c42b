//! The messages about each mistake. No match here has a wildcard, so a new mistake can't lack its words.

use crate::course::assignment::Assignment;
use crate::course::mistake::MistakeId;
use crate::solver::Mistake;

/// What the work is about. Some mistakes are explained in a maze's terms, where there is one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Maze,
    AnyRecursion,
    Quiz,
}

impl Topic {
    pub fn of(assignment: &Assignment) -> Self {
        match assignment.quiz {
            Some(_) => Self::Quiz,
            None if assignment.program.has_standard() => Self::AnyRecursion,
            None => Self::Maze,
        }
    }

    /// The name and the hint.
    fn words(self, mistake: MistakeId) -> [&'static str; 2] {
        match mistake {
            _ if self == Self::Maze => [name(mistake), hint(mistake)],
            MistakeId::SkippedCall | MistakeId::ExtraCall if self == Self::Quiz => {
                [name(mistake), "quiz-hint-calls"]
            }
            MistakeId::WrongReturn if self == Self::Quiz => [name(mistake), "quiz-hint-result"],
            MistakeId::WrongStep => ["lab-name-wrong-step", "lab-hint-wrong-step"],
            MistakeId::ResultDropped => [name(mistake), "lab-hint-result-dropped"],
            MistakeId::NoUnmark => ["lab-name-no-unmark", "lab-hint-no-unmark"],
            MistakeId::SharedVariable => ["lab-name-shared-variable", "lab-hint-shared-variable"],
            MistakeId::WrongReport => ["lab-name-wrong-report", "lab-hint-wrong-report"],
            MistakeId::NotAttempted => ["lab-name-not-attempted", "lab-hint-not-attempted"],
            MistakeId::Unknown => ["lab-name-unknown", "lab-hint-unknown"],
            _ => [name(mistake), hint(mistake)],
        }
    }

    /// What feedback and the class page call it.
    pub fn name(self, mistake: MistakeId) -> &'static str {
        self.words(mistake)[0]
    }

    /// The hint that ends a student's feedback.
    pub fn hint(self, mistake: MistakeId) -> &'static str {
        self.words(mistake)[1]
    }
}

pub(crate) fn name(mistake: MistakeId) -> &'static str {
    match mistake {
        MistakeId::Bounds => "name-bounds",
        MistakeId::Visited => "name-visited",
        MistakeId::ThroughWall => "name-through-wall",
        MistakeId::ExitBeforeWall => "name-exit-before-wall",
        MistakeId::ExitTest => "name-exit-test",
        MistakeId::ResultDropped => "name-result-dropped",
        MistakeId::NoBacktrack => "name-no-backtrack",
        MistakeId::MissingDirection => "name-missing-direction",
        MistakeId::AlwaysFalse => "name-always-false",
        MistakeId::WrongStart => "name-wrong-start",
        MistakeId::WrongStep => "name-wrong-step",
        MistakeId::NoUnmark => "name-no-unmark",
        MistakeId::WrongOrder => "name-wrong-order",
        MistakeId::SkippedCall => "name-skipped-call",
        MistakeId::ExtraCall => "name-extra-call",
        MistakeId::WrongOutcome => "name-wrong-outcome",
        MistakeId::WrongReturn => "name-wrong-return",
        MistakeId::WrongResume => "name-wrong-resume",
        MistakeId::WrongCaller => "name-wrong-caller",
        MistakeId::SwappedAxes => "name-swapped-axes",
        MistakeId::SkippedDeadEnd => "name-skipped-dead-end",
        MistakeId::WrongArguments => "name-wrong-arguments",
        MistakeId::FirstReturnEnds => "name-first-return-ends",
        MistakeId::CodeAfterCall => "name-code-after-call",
        MistakeId::CallsShareVariables => "name-calls-share-variables",
        MistakeId::Incomplete => "name-incomplete",
        MistakeId::WrongMark => "name-wrong-mark",
        MistakeId::WrongPath => "name-wrong-path",
        MistakeId::WrongReport => "name-wrong-report",
        MistakeId::SharedVariable => "name-shared-variable",
        MistakeId::BaseCase => "name-base-case",
        MistakeId::BaseValue => "name-base-value",
        MistakeId::WrongCombination => "name-wrong-combination",
        MistakeId::EndlessLoop => "name-endless-loop",
        MistakeId::TooManyCalls => "name-too-many-calls",
        MistakeId::NotRecursive => "name-not-recursive",
        MistakeId::OutsideRecursion => "name-outside-recursion",
        MistakeId::CompileSlip => "name-compile-slip",
        MistakeId::NotAttempted => "name-not-attempted",
        MistakeId::Unknown => "name-unknown",
    }
}

fn hint(mistake: MistakeId) -> &'static str {
    match mistake {
        MistakeId::Bounds => "hint-bounds",
        MistakeId::Visited => "hint-visited",
        MistakeId::ThroughWall => "hint-through-wall",
        MistakeId::ExitBeforeWall => "hint-exit-before-wall",
        MistakeId::ExitTest => "hint-exit-test",
        MistakeId::ResultDropped => "hint-result-dropped",
        MistakeId::NoBacktrack => "hint-no-backtrack",
        MistakeId::MissingDirection => "hint-missing-direction",
        MistakeId::AlwaysFalse => "hint-always-false",
        MistakeId::WrongStart => "hint-wrong-start",
        MistakeId::WrongStep => "hint-wrong-step",
        MistakeId::NoUnmark => "hint-no-unmark",
        MistakeId::WrongOrder => "hint-wrong-order",
        MistakeId::SkippedCall => "hint-skipped-call",
        MistakeId::ExtraCall => "hint-extra-call",
        MistakeId::WrongOutcome => "hint-wrong-outcome",
        MistakeId::WrongReturn => "hint-wrong-return",
        MistakeId::WrongResume => "hint-wrong-resume",
        MistakeId::WrongCaller => "hint-wrong-caller",
        MistakeId::SwappedAxes => "hint-swapped-axes",
        MistakeId::SkippedDeadEnd => "hint-skipped-dead-end",
        MistakeId::WrongArguments => "hint-wrong-arguments",
        MistakeId::FirstReturnEnds => "hint-first-return-ends",
        MistakeId::CodeAfterCall => "hint-code-after-call",
        MistakeId::CallsShareVariables => "hint-calls-share-variables",
        MistakeId::Incomplete => "hint-incomplete",
        MistakeId::WrongMark => "hint-wrong-mark",
        MistakeId::WrongPath => "hint-wrong-path",
        MistakeId::WrongReport => "hint-wrong-report",
        MistakeId::SharedVariable => "hint-shared-variable",
        MistakeId::BaseCase => "hint-base-case",
        MistakeId::BaseValue => "hint-base-value",
        MistakeId::WrongCombination => "hint-wrong-combination",
        MistakeId::EndlessLoop => "hint-endless-loop",
        MistakeId::TooManyCalls => "hint-too-many-calls",
        MistakeId::NotRecursive => "hint-not-recursive",
        MistakeId::OutsideRecursion => "hint-outside-recursion",
        MistakeId::CompileSlip => "hint-compile-slip",
        MistakeId::NotAttempted => "hint-not-attempted",
        MistakeId::Unknown => "hint-unknown",
    }
}

/// What a solver that makes it does. The message is given `dir`, the first direction, and `order`.
pub(crate) fn description(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::Bounds => "mistake-bounds",
        Mistake::Visited => "mistake-visited",
        Mistake::ThroughWall => "mistake-through-wall",
        Mistake::ExitBeforeWall => "mistake-exit-before-wall",
        Mistake::ExitTest => "mistake-exit-test",
        Mistake::ResultDropped => "mistake-result-dropped",
        Mistake::NoBacktrack => "mistake-no-backtrack",
        Mistake::MissingDirection => "mistake-missing-direction",
        Mistake::AlwaysFalse => "mistake-always-false",
        Mistake::WrongStart => "mistake-wrong-start",
        Mistake::WrongStep => "mistake-wrong-step",
        Mistake::NoUnmark => "mistake-no-unmark",
        Mistake::WrongOrder => "mistake-wrong-order",
    }
}

/// How a key says to mend it. `None` for those that the `bug` exercise never sets.
pub(crate) fn remedy(mistake: Mistake) -> Option<&'static str> {
    match mistake {
        Mistake::Bounds => Some("answer-mend-bounds"),
        Mistake::Visited => Some("answer-mend-visited"),
        Mistake::ThroughWall => Some("answer-mend-through-wall"),
        Mistake::ExitTest => Some("answer-mend-exit-test"),
        Mistake::ResultDropped => Some("answer-mend-result-dropped"),
        Mistake::NoBacktrack => Some("answer-mend-no-backtrack"),
        Mistake::ExitBeforeWall
        | Mistake::MissingDirection
        | Mistake::AlwaysFalse
        | Mistake::WrongStart
        | Mistake::WrongStep
        | Mistake::NoUnmark
        | Mistake::WrongOrder => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::words::Lang;

    #[test]
    fn every_mistake_has_its_messages() {
        let graded = MistakeId::ALL.iter().flat_map(|&mistake| [name(mistake), hint(mistake)]);
        let described = Mistake::ALL.iter().copied().map(description);
        let mended = Mistake::ALL.iter().copied().filter_map(remedy);
        for id in graded.chain(described).chain(mended) {
            assert!(Lang::ALL.iter().all(|lang| lang.has(id)), "{id}");
        }
    }
}
