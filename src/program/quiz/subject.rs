//! Runs the program, and its changed copies, for those who deal a quiz.

use rayon::prelude::*;

use super::listing::{Listing, without_own_start};
use super::sketching::Sketcher;
use super::slips::{self, Slip};
use crate::base::error::{Error, Result, error};
use crate::course::doubt;
use crate::course::language::Language;
use crate::course::program_settings::Settings;
use crate::course::quiz::{Altered, Change, Ending, Input, MAX_CALLS, Program, Run, Subject, Trial};
use crate::maze::carve::Dice;
use crate::program::assemble;
use crate::program::language::{dialect, language_of_file};
use crate::program::project::Project;
use crate::program::record::toolchains::Toolchains;
use crate::program::run::mishap;
use crate::program::run::runner::Runner;
use crate::program::syntax::source::Source;
use crate::program::tell::{self, Order, Series, Start};
use crate::sketch::Sketch;
use crate::trace::Halt;
use crate::trace::calls::CallTree;

/// What fits on a sheet beside its exercises.
const MAX_LINES: usize = 70;
/// Each costs a build.
const MAX_SLIPS: usize = 14;
/// The fewest runs that are worth a build of their own, on another core.
const RUNS_OF_A_BUILD: usize = 64;

pub(crate) struct QuizProgram {
    project: Project,
    listing: Listing,
    sketch: Sketch,
    settings: Settings,
    runner: Runner,
    toolchains: Toolchains,
}

struct Recorded {
    tree: CallTree,
    /// `None` unless it ends well.
    run: Option<Run>,
}

/// All that the program can read. Its last line is ended, as at a keyboard.
fn typed(input: &Input) -> String {
    input.stdin.iter().flat_map(|text| text.lines()).map(|line| format!("{line}\n")).collect()
}

fn sketch_of(project: &Project) -> Sketch {
    Sketcher::new(project, &project.sources[0]).sketch()
}

impl QuizProgram {
    /// `first_calls` may still have their ranges. They tell which of the code is needed.
    pub fn new(name: &str, bytes: &[u8], first_calls: &[String], runner: Runner) -> Result<Self> {
        let language = language_of_file(name)?;
        let settings = Settings::default();
        let mut project = assemble::project(language, &[(name, bytes)], &[], &settings)?;
        let source = project.sources.first().ok_or_else(|| error!("program-not-source"))?;
        runner.check()?;
        if !first_calls.is_empty() && !dialect(language).is_typed() && project.first_syntax_error().is_none()
        {
            project = assemble::with_text(&project, 0, &without_own_start(source, first_calls), &settings)?;
        }
        let listing = Listing::new(&project.sources[0], language, first_calls);
        let lines = listing.lines(&project.sources[0]).len();
        if lines > MAX_LINES {
            return Err(error!("quiz-code-too-long", lines = lines, limit = MAX_LINES));
        }
        Ok(Self {
            listing,
            sketch: sketch_of(&project),
            project,
            settings,
            runner,
            toolchains: Toolchains::default(),
        })
    }

    fn source(&self) -> &Source {
        &self.project.sources[0]
    }

    /// `draw` chooses the program's random numbers.
    fn record(&self, project: &Project, inputs: &[Input], draw: u32) -> doubt::Result<Vec<Recorded>> {
        let calls: Vec<String> = inputs.iter().filter_map(|input| input.call.clone()).collect();
        let started = assemble::with_switched_calls(project, &calls)?;
        let (sketcher, sketch) = (Sketcher::new(&started, &started.sources[0]), sketch_of(project));
        let mut starts = sketcher.switched_calls().into_iter();
        let series = Series::new(&started, &self.settings, (&self.runner, &self.toolchains), MAX_CALLS)?;
        let one = |(switch, input): (usize, &Input)| {
            let tree = series.run(Start { switch, stdin: &typed(input), draw })?;
            let start = starts.next().unwrap_or_default();
            let run = Run::of(&tree, input, sketch.family).map(|run| run.started_by(start, &sketch));
            Ok(Recorded { tree, run })
        };
        (1..).zip(inputs).map(one).collect()
    }

    /// What `record` would say against this input.
    fn refusal(&self, input: &Input) -> Option<Error> {
        let order = Order {
            stdin: &typed(input),
            is_all_input: true,
            first_calls: input.call.as_slice(),
            shown: &[],
            max_calls: MAX_CALLS,
            cpu_time: self.settings.cpu_time(),
        };
        let tools = (&self.runner, &self.toolchains);
        match mishap::without(|| tell::calls(&self.project, &self.settings, tools, &order)) {
            Ok(tree) => {
                let cause = error!("quiz-program-fails", input = input.in_short());
                tree.error.map(|output| cause.with_output(Some(output)))
            }
            Err(doubt) => Some(doubt.to_error()),
        }
    }

    /// `None` if the copy does not compile.
    fn with_slip(&self, slip: &Slip, inputs: &[Input]) -> Result<Option<Altered>> {
        let copy = assemble::with_text(&self.project, 0, &slip.applied(self.source()), &self.settings)?;
        let Some((line, text)) = self.listing.line_with(self.source(), slip) else { return Ok(None) };
        let all = match mishap::without(|| self.record(&copy, inputs, 0)) {
            Err(doubt) if doubt.is_mishap() => return Err(doubt.into()),
            Err(_) => return Ok(None),
            Ok(all) => all,
        };
        // In C and C++, a read past the end of an array gives anything. A sketch would notice one.
        let is_unchecked = matches!(self.project.language, Language::C | Language::Cpp);
        let sketch = sketch_of(&copy);
        let ending = |Recorded { tree, run }| match run {
            Some(run) if !is_unchecked || run.is_repeated_by(&sketch) => Ending::Returns(run.into()),
            None if tree.halt == Some(Halt::Error) && !tree.calls.is_empty() && !is_unchecked => {
                Ending::Crashes
            }
            _ => Ending::Unknown,
        };
        Ok(Some(Altered { change: Change { line, text }, endings: all.into_iter().map(ending).collect() }))
    }
}

impl Subject for QuizProgram {
    fn program(&self) -> Program {
        let code = self.listing.lines(self.source());
        Program { language: self.project.language, code, sketch: self.sketch.clone() }
    }

    fn trials(&self, inputs: &[Input]) -> Result<Vec<Trial>> {
        let share = inputs.len().div_ceil(rayon::current_num_threads()).max(RUNS_OF_A_BUILD);
        let record = |inputs: &[Input]| {
            mishap::without(|| self.record(&self.project, inputs, 0)).map_err(|doubt| {
                match doubt.is_mishap() {
                    true => doubt.into(),
                    false => self.refusal(&inputs[0]).unwrap_or_else(|| doubt.into()),
                }
            })
        };
        let all: Vec<Vec<Recorded>> = inputs.par_chunks(share).map(record).collect::<Result<_>>()?;
        let trial = |Recorded { tree, run }| match run {
            Some(run) => Trial::Done(run.into()),
            None if tree.halt == Some(Halt::Calls) => Trial::TooLong,
            None => Trial::Fails,
        };
        Ok(all.into_iter().flatten().map(trial).collect())
    }

    /// A run that depends on chance or on the clock can't be traced by a student.
    fn check_steadiness(&self, run: &Run) -> Result<()> {
        let again = mishap::without(|| self.record(&self.project, std::slice::from_ref(&run.input), 1))?;
        let is_same = |other: &Run| run.has_table_of(other) && run.texts() == other.texts();
        if again[0].run.as_ref().is_some_and(is_same) { Ok(()) } else { Err(error!("quiz-unsteady")) }
    }

    fn failure(&self, input: &Input) -> Error {
        self.refusal(input).unwrap_or_else(|| error!("quiz-program-fails", input = input.in_short()))
    }

    fn altered(&self, runs: &[Run], dice: &mut Dice) -> Result<Vec<Altered>> {
        let inputs: Vec<Input> = runs.iter().map(|run| run.input.clone()).collect();
        let names: Vec<&str> =
            runs.iter().flat_map(|run| &run.functions).map(|each| each.name.as_str()).collect();
        let slips = slips::chosen(self.source(), self.project.language, &names, MAX_SLIPS, dice);
        let all: Vec<Option<Altered>> =
            slips.par_iter().map(|slip| self.with_slip(slip, &inputs)).collect::<Result<_>>()?;
        Ok(all.into_iter().flatten().collect())
    }
}
