//! All that a lab's programs are compared with.

use std::collections::HashMap;
use std::sync::Mutex;

use super::answerer::Question;
use super::same::Rules;
use super::solving;
use crate::base::error::error;
use crate::course::doubt::Result;
use crate::course::key::{Answer, Aspect, Key};
use crate::course::program_settings::Settings;
use crate::course::spread::Input;
use crate::program::language::{BUILT, dialect};
use crate::program::project::Project;
use crate::program::run::mishap;
use crate::program::tell::Tools;
use crate::trace::calls::CallTree;

pub(crate) struct Standard {
    pub key: Key,
    /// `None` in a student's check, which has only the key.
    pub solution: Option<Project>,
    pub(super) rules: Rules,
    /// One for each of the key's cases.
    pub(super) questions: Vec<Question>,
    /// The solution's calls on the inputs that some student has failed on.
    pub(super) trees: Mutex<HashMap<usize, Option<CallTree>>>,
}

/// Keeps what a solution has answered, so that it need not run again.
pub(crate) trait KeyStore {
    /// `solve` makes the key if none is kept.
    fn key(&self, solution: &Project, inputs: &[Input], solve: &dyn Fn() -> Result<Key>) -> Result<Key>;
}

impl Standard {
    pub fn of_solution(
        solution: Project,
        inputs: &[Input],
        tools: Tools,
        store: Option<&dyn KeyStore>,
    ) -> Result<Self> {
        let solve = || mishap::without(|| solving::key(&solution, inputs, tools));
        let key = store.map_or_else(solve, |store| store.key(&solution, inputs, &solve))?;
        Ok(Self { solution: Some(solution), ..Self::of_key(key, tools.settings)? })
    }

    pub fn of_key(key: Key, settings: &Settings) -> Result<Self> {
        let is_built = BUILT.contains(&key.language);
        if key.has_calls() && !is_built {
            return Err(error!("grade-needs-command").into());
        }
        let has_sets_in_braces = is_built && dialect(key.language).labs().has_sets_in_braces();
        let questions = key.cases.iter().map(|case| Question::new(&case.input, key.language, &key.functions));
        Ok(Self {
            questions: questions.collect::<Result<_>>()?,
            rules: Rules { any_order: settings.any_order, has_sets_in_braces },
            key,
            solution: None,
            trees: Mutex::default(),
        })
    }

    /// A solution that never calls itself can't ask that of others.
    pub fn needs_recursion(&self, settings: &Settings) -> bool {
        settings.recursive != Some(false) && self.key.recurs()
    }

    /// Whether the solution prints this on one of the lab's inputs.
    pub fn prints(&self, input: &str, output: &str) -> bool {
        let given = Answer { output: output.to_owned(), ..Answer::default() };
        self.key
            .cases
            .iter()
            .any(|case| case.input == input && self.rules.agree(&given, &case.answer, Aspect::Output))
    }

    /// On all the graded inputs together.
    pub(super) fn allowed_calls(&self, settings: &Settings) -> Option<usize> {
        let own: usize = self.key.graded().iter().map(|case| case.calls.max(1)).sum();
        settings.most_calls.map(|times| (times * own as f64) as usize)
    }
}
