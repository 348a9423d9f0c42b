//! One student's quiz: what each exercise is about, and so its answer.
//!
//! A tree shows the shape of its run, and a slip a part of its output. So those two are about another input than
//! the table is.

use serde::{Deserialize, Serialize};

use super::output::Output;
use super::run::{Input, Run};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::course::exercise::Exercise;

/// One line of the program, written otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub line: usize,
    pub text: String,
}

/// What a program is seen to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shown {
    Returns(String),
    Prints(Vec<String>),
    Crashes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Suspect {
    pub change: Change,
    /// What the program does with it.
    pub shown: Shown,
}

impl Suspect {
    /// What the program does with this change.
    pub fn outcome(&self) -> Message {
        let Change { line, text } = &self.change;
        match &self.shown {
            Shown::Returns(value) => {
                message!("quiz-suspect-returns", line = line, call = text, given = value)
            }
            Shown::Prints(lines) if lines.is_empty() => {
                message!("quiz-suspect-silent", line = line, call = text)
            }
            Shown::Prints(lines) => {
                message!(
                    "quiz-suspect-prints",
                    line = line,
                    call = text,
                    given = excerpt(&lines.join(" ⏎ "), 200)
                )
            }
            Shown::Crashes => message!("quiz-suspect-crashes", line = line, call = text),
        }
    }
}

/// A copy of the program has one of several changes. Only the culprit gives what that copy is seen to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bug {
    pub input: Input,
    pub suspects: Vec<Suspect>,
    pub culprit: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Paper {
    /// The id on the class list.
    pub student: String,
    pub run: Run,
    pub tree: Option<Run>,
    pub bug: Option<Bug>,
    /// Of the table. The whole class has as many, so that they tell nothing.
    pub rows: usize,
    /// Whether a tree in this class has as many calls as its student would have to count.
    #[serde(default)]
    pub trees_tell_count: bool,
}

impl Paper {
    pub(super) fn is_sound(&self) -> bool {
        self.run.is_sound()
            && self.tree.as_ref().is_none_or(Run::is_sound)
            && self.bug.as_ref().is_none_or(|bug| bug.culprit < bug.suspects.len())
    }

    pub fn has(&self, exercise: Exercise) -> bool {
        match exercise {
            Exercise::Table => self.run.is_writable(),
            Exercise::Stack => self.run.is_writable() && self.run.depth() > 1,
            Exercise::Output => Output::of(&self.run).can_be_asked(),
            Exercise::Count => !self.trees_tell_count,
            Exercise::Tree => self.tree.is_some(),
            Exercise::Bug => self.bug.is_some(),
            Exercise::Backtrack | Exercise::Grid | Exercise::Order | Exercise::Wall => false,
        }
    }

    /// The call at which the stack is asked for: a deep one, and if possible after some calls have left the stack.
    pub fn stack_call(&self) -> usize {
        let (run, count) = (&self.run, self.run.calls.len());
        let depth = |call: &usize| run.stack(*call).len();
        let later = (run.first_to_return() + 1..count).filter(|call| depth(call) > 1);
        let chosen = later.max_by_key(|call| (depth(call), std::cmp::Reverse(call.abs_diff(count * 2 / 3))));
        chosen.unwrap_or(run.first_to_return().min(3).min(count.saturating_sub(2).max(2)))
    }
}
