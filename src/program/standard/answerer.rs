//! One text of a program, built to answer some of a lab's inputs.

use std::cell::OnceCell;
use std::time::Duration;

use super::reply::Reply;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::language::Language;
use crate::program::assemble::answering::{self, Asked, Questions, Watch};
use crate::program::assemble::defined;
use crate::program::project::{Location, Project};
use crate::program::record::program::Program;
use crate::program::record::request::Request;
use crate::program::tell::Tools;

/// A call, or what a whole program reads.
pub(super) struct Question {
    pub text: String,
    pub call: Option<Asked>,
}

impl Question {
    /// `tasks` are the functions that students write, and empty if they write a whole program.
    pub fn new(text: &str, language: Language, tasks: &[String]) -> Result<Self> {
        let call = (!tasks.is_empty()).then(|| Asked::new(text, language, tasks)).transpose()?;
        Ok(Self { text: text.to_owned(), call })
    }

    /// What a program finds on standard input.
    pub fn typed(&self) -> String {
        match &self.call {
            Some(_) => String::new(),
            None if self.text.ends_with('\n') => self.text.clone(),
            None => format!("{}\n", self.text),
        }
    }
}

/// When the probes end a run, and how many bytes of its output are kept.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub calls: usize,
    pub depth: usize,
    pub marks: usize,
    pub time: Duration,
    pub output: usize,
}

pub(super) struct Answerer<'a> {
    tools: Tools<'a>,
    /// As it is written.
    pub own: &'a Project,
    pub questions: Vec<&'a Question>,
    tasks: &'a [String],
    pub program: Program<'a>,
    unwatched: OnceCell<Result<Program<'a>>>,
}

fn prepared(own: &Project, questions: &[&Question], tasks: &[String], watch: Watch) -> Result<Project> {
    let calls: Vec<&Asked> = questions.iter().flat_map(|question| &question.call).collect();
    Ok(answering::project(own, Questions { calls: &calls, tasks }, watch)?)
}

/// A broken text gets its compiler's own message, which code of ours beside the error would confuse.
pub(super) fn check_text(
    own: &Project,
    tasks: &[String],
    Tools { runner, toolchains, .. }: Tools,
) -> Result<()> {
    let lacking = tasks.iter().find(|name| defined(&own.sources, name).is_none());
    if (lacking.is_some() || own.first_syntax_error().is_some())
        && let Err(doubt) = Program::plain(own.clone(), runner, toolchains)
        && !matches!(doubt, Doubt::Program(ProgramDoubt::CompileError { at: None, .. }))
    {
        return Err(doubt);
    }
    lacking.map_or(Ok(()), |name| Err(ProgramDoubt::LacksFunction { name: name.clone() }.into()))
}

impl<'a> Answerer<'a> {
    pub fn new(
        own: &'a Project,
        questions: Vec<&'a Question>,
        tasks: &'a [String],
        tools: Tools<'a>,
    ) -> Result<Self> {
        tools.runner.check()?;
        check_text(own, tasks, tools)?;
        let project = prepared(own, &questions, tasks, Watch::Closely)?;
        let program =
            Program::build(project, tools.runner, tools.toolchains).map_err(|doubt| match doubt {
                Doubt::Program(ProgramDoubt::FirstCallMisfit { output }) => {
                    ProgramDoubt::CallMisfit { call: questions[0].text.clone(), output }.into()
                }
                other => other,
            })?;
        Ok(Self { tools, own, questions, tasks, program, unwatched: OnceCell::new() })
    }

    /// Another text for the same inputs, with switches in it. `Err` has the lines that the compiler refuses.
    pub fn variant(&self, switched: &Project) -> std::result::Result<Program<'a>, Vec<Location>> {
        let project =
            prepared(switched, &self.questions, self.tasks, Watch::Limits).map_err(|_| Vec::new())?;
        self.program.variant(project).map_err(|_| Vec::new())?
    }

    /// `program` is its own, or a variant.
    pub fn ask_of(&self, program: &Program, input: usize, switch: usize, bounds: Bounds) -> Result<Reply> {
        self.run(program, &[input], switch, bounds)
    }

    /// Makes several calls in one run. The reply has all that they print, and the value of the last.
    pub fn ask_in_turn(&self, inputs: &[usize], bounds: Bounds) -> Result<Reply> {
        self.run(&self.program, inputs, 0, bounds)
    }

    fn run(&self, program: &Program, inputs: &[usize], switch: usize, bounds: Bounds) -> Result<Reply> {
        let question = self.questions[inputs[0]];
        let is_call = question.call.is_some();
        let bits = (0..self.questions.len()).filter(|_| is_call);
        let bits = bits.map(|bit| if inputs.contains(&bit) { '1' } else { '0' });
        let request = Request {
            bits: bits.collect(),
            stdin: question.typed(),
            switch,
            max_calls: bounds.calls as u32,
            max_depth: bounds.depth,
            long_loop: bounds.marks as u32,
            cpu_time: bounds.time,
            ..Request::default()
        };
        let calls = if is_call { inputs.len() } else { 0 };
        Ok(Reply::of(program.run(&request)?, &program.project, calls)?.with_output_of(bounds.output))
    }

    pub fn ask(&self, input: usize, bounds: Bounds) -> Result<Reply> {
        self.ask_of(&self.program, input, 0, bounds)
    }

    /// With no probe in the way, and so with no limit but its time. The first such run costs a build.
    pub fn ask_unwatched(&self, input: usize, bounds: Bounds) -> Result<Reply> {
        let build = || {
            let project = prepared(self.own, &self.questions, self.tasks, Watch::Nothing)?;
            Program::build(project, self.tools.runner, self.tools.toolchains)
        };
        self.ask_of(self.unwatched.get_or_init(build).as_ref().map_err(Clone::clone)?, input, 0, bounds)
    }

    /// Whether later runs may use the process of an earlier one.
    pub fn share(&self, may_share: bool) {
        let unwatched = self.unwatched.get().and_then(|built| built.as_ref().ok());
        [&self.program].into_iter().chain(unwatched).for_each(|program| program.share(may_share));
    }

    /// For looking at its text.
    pub fn with_questions<T>(&self, look: impl FnOnce(Questions) -> T) -> T {
        let calls: Vec<&Asked> = self.questions.iter().flat_map(|question| &question.call).collect();
        look(Questions { calls: &calls, tasks: self.tasks })
    }
}
