//! Sets a quiz on the teacher's program: a paper for each student, and what to tell the teacher.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::base::error::{Result, error};
use crate::base::files::Files;
use crate::course::assignment::Student;
use crate::course::exercise::Exercise;
use crate::course::inputs::Inputs;
use crate::course::quiz::Terms;
use crate::course::solution::TeachersProgram;
use crate::handout::{Handout, Variant};
use crate::program::quiz::QuizProgram;
use crate::program::run::runner::Runner;
use crate::render::words::say;

/// What the teacher gives.
pub(crate) struct Plan {
    pub program: TeachersProgram,
    /// With none, a bundled exercise has its own.
    pub inputs: Inputs,
    pub calls: Option<RangeInclusive<u32>>,
    pub seed: u64,
    /// Whether students may have the same input, if too few fit.
    pub may_repeat: bool,
}

impl Plan {
    /// `from` has the tests.
    pub fn deal(
        self,
        handout: &Handout,
        students: &[Student],
        from: &dyn Files,
        runner: Runner,
    ) -> Result<Vec<Variant>> {
        let Self { program, mut inputs, calls, seed, may_repeat } = self;
        let usual_call =
            program.bundled.filter(|_| inputs.is_empty()).map(|(_, solution)| solution.quiz_call);
        inputs.first_calls.extend(usual_call.map(str::to_owned));
        let terms = Terms {
            inputs: &inputs,
            calls,
            seed,
            exercises: handout.lesson.exercises().collect(),
            // The teacher has no range of their own to widen.
            may_repeat: may_repeat || usual_call.is_some(),
            is_practice: handout.is_practice,
        };
        let subject = QuizProgram::new(&program.name, &program.source, &inputs.first_calls, runner)?;
        let variants = Variant::of_quiz(terms.deal(&subject, from, students)?, students)?;
        if handout.exercises(&variants).is_empty() && !terms.exercises.is_empty() {
            return Err(error!("quiz-no-exercise"));
        }
        Ok(variants)
    }
}

/// What the teacher should know of the papers. `name` gives what an exercise is called.
pub(crate) fn report(
    handout: &Handout,
    variants: &[Variant],
    name: impl Fn(Exercise) -> String,
) -> Vec<String> {
    let (lang, dealt) = (handout.voice.lang, || variants.iter().filter_map(Variant::dealt));
    let sizes = || dealt().map(|dealt| dealt.paper().run.calls.len());
    let inputs: HashSet<_> = dealt().map(|dealt| &dealt.paper().run.input).collect();
    let set: Vec<Exercise> = handout.exercises(variants).iter().map(|each| each.name).collect();
    let names = |all: &[Exercise]| all.iter().map(|&each| name(each)).collect::<Vec<_>>().join(", ");
    let left_off: Vec<Exercise> = handout.lesson.exercises().filter(|each| !set.contains(each)).collect();
    let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
    let calls = if least == most { least.to_string() } else { format!("{least}–{most}") };
    let is_followed = dealt().all(|dealt| dealt.paper().run.is_repeated_by(&dealt.quiz.program.sketch));
    let has_rows = set.contains(&Exercise::Table) || set.contains(&Exercise::Tree);
    let lines = [
        (!set.is_empty()).then(|| say!(lang, "quiz-exercises", names = names(&set), calls = calls)),
        (!left_off.is_empty()).then(|| say!(lang, "quiz-left-off", names = names(&left_off))),
        (inputs.len() < variants.len())
            .then(|| say!(lang, "quiz-inputs-shared", count = inputs.len(), students = variants.len())),
        (has_rows && !is_followed && !handout.is_practice).then(|| say!(lang, "quiz-not-followed")),
    ];
    lines.into_iter().flatten().collect()
}
