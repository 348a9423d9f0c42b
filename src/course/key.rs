//! What the teacher's solution does on each input of a lab. The public part goes into the starter.

use serde::{Deserialize, Serialize};

use super::language::Language;
use super::spread::Role;
use crate::base::choice::choice;
use crate::base::error::{Result, error};
use crate::base::text::excerpt;

const FORMAT: &str = "mazetrace-answers";
const VERSION: u32 = 1;

choice! {
    /// A part of what a program does.
    Aspect {
        /// The value that the call returns
        Value = "value",
        /// What it prints
        Output = "output",
        /// What is left in its arguments
        Arguments = "arguments",
    }
}

/// What a program does on one input. Values are spelt whole, as its language would.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// `None` if it gives none.
    pub value: Option<String>,
    pub output: String,
    /// Those that a call could change, after it.
    pub arguments: Vec<String>,
}

impl Answer {
    pub fn part(&self, aspect: Aspect) -> String {
        match aspect {
            Aspect::Value => self.value.clone().unwrap_or_default(),
            Aspect::Output => self.output.trim_end().to_owned(),
            Aspect::Arguments => self.arguments.join(", "),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Case {
    /// A call, or what a whole program reads.
    pub input: String,
    #[serde(skip)]
    pub role: Role,
    pub answer: Answer,
    /// The parts of it that count. There is at least one.
    pub checks: Vec<Aspect>,
    /// Whether the solution changes its arguments, here or on another input of the same function.
    pub changes_arguments: bool,
    /// The solution's calls of recursive functions, and how many of one function are open at most.
    pub calls: usize,
    pub depth: usize,
}

/// An input on one line, for a message.
pub(crate) fn shown(input: &str) -> String {
    excerpt(&input.trim_end().replace('\n', "⏎"), 120)
}

impl Case {
    pub fn shown_input(&self) -> String {
        shown(&self.input)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Key {
    format: String,
    version: u32,
    /// The solution's.
    pub language: Language,
    /// The functions that students write. Empty if they write a whole program.
    pub functions: Vec<String>,
    /// The smallest first, and the spare ones last.
    pub cases: Vec<Case>,
}

impl Key {
    pub fn new(language: Language, functions: Vec<String>, mut cases: Vec<Case>) -> Self {
        cases.sort_by_cached_key(|case| {
            (case.role == Role::Spare, case.calls, case.input.len(), case.input.clone())
        });
        Self { format: FORMAT.to_owned(), version: VERSION, language, functions, cases }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let is_whole =
            |key: &Self| !key.cases.is_empty() && key.cases.iter().all(|case| !case.checks.is_empty());
        let key = serde_json::from_str::<Self>(text).ok();
        key.filter(|key| key.format == FORMAT && key.version == VERSION && is_whole(key))
            .ok_or_else(|| error!("check-damaged"))
    }

    /// As JSON, with only the inputs that students may see.
    pub fn published(&self) -> String {
        let cases = self.cases.iter().filter(|case| case.role == Role::Public).cloned().collect();
        serde_json::to_string(&Self { cases, ..self.clone() }).expect("plain data") + "\n"
    }

    /// As JSON, with all its inputs and their roles.
    pub fn to_stored(&self) -> String {
        let roles = Vec::from_iter(self.cases.iter().map(|case| case.role));
        serde_json::to_string(&(self, roles)).expect("plain data")
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let (mut key, roles): (Self, Vec<Role>) = serde_json::from_str(text).ok()?;
        key.cases.iter_mut().zip(roles).for_each(|(case, role)| case.role = role);
        Some(key)
    }

    pub fn has_calls(&self) -> bool {
        !self.functions.is_empty()
    }

    /// Those that a verdict rests on.
    pub fn graded(&self) -> &[Case] {
        &self.cases[..self.cases.partition_point(|case| case.role != Role::Spare)]
    }

    pub fn checks(&self, aspect: Aspect) -> bool {
        self.cases.iter().any(|case| case.checks.contains(&aspect))
    }

    /// Whether the solution calls itself on some input.
    pub fn recurs(&self) -> bool {
        self.graded().iter().any(|case| case.depth > 1)
    }
}
