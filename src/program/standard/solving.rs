//! Runs the teacher's solution on a lab's inputs, and makes the key of what it does.

use super::answerer::{Answerer, Bounds, Question, check_text};
use super::reply::{Ending, Reply};
use super::same::is_whole;
use crate::base::error::{Error, error};
use crate::base::files::MIB;
use crate::base::text::abridged_output;
use crate::course::doubt::{Doubt, ProgramDoubt, Result};
use crate::course::inputs::with_low_ends;
use crate::course::key::{Aspect, Case, Key, shown};
use crate::course::program_settings::Settings;
use crate::course::spread::Input;
use crate::program::assemble::answering::Asked;
use crate::program::assemble::defined;
use crate::program::project::Project;
use crate::program::run::runner::Runner;
use crate::program::syntax::{functions, reach};
use crate::program::tell::Tools;

/// For one input.
const MAX_CALLS: usize = 200_000;
const MAX_MARKS: usize = 4_000_000;
const MAX_OUTPUT: usize = 4 * MIB as usize;
/// Probes slow a program down.
const TIME_WITH_PROBES: u32 = 10;

pub(super) fn bounds(settings: &Settings) -> Bounds {
    Bounds {
        calls: MAX_CALLS,
        depth: Runner::DEPTHS[0],
        marks: MAX_MARKS,
        time: settings.cpu_time() * TIME_WITH_PROBES,
        output: MAX_OUTPUT,
    }
}

/// The functions that students write: those of the calls that get to a recursion. Any others only make arguments, or
/// show results.
fn tasks(solution: &Project, settings: &Settings) -> Result<Vec<String>> {
    let sources = &solution.sources;
    let mut recursive: Vec<String> =
        functions::any_recursive(sources).into_iter().map(|each| each.name).collect();
    recursive.extend(functions::unwatchable_recursions(sources).into_iter().map(str::to_owned));
    let mut tasks = Vec::new();
    for pattern in &settings.first_calls {
        let call = with_low_ends(pattern)?;
        let mut names = Asked::new(&call, solution.language, &[])?.names;
        names.retain(|name| defined(sources, name).is_some_and(|(index, _)| !sources[index].is_support));
        let recurs = |name: &&String| match &settings.function {
            Some(chosen) if names.contains(chosen) => *name == chosen,
            _ => {
                reach::reached(sources, &[name]).iter().any(|other| recursive.iter().any(|own| own == other))
            }
        };
        let first = names.first().ok_or_else(|| error!("first-call-unknown", call = pattern))?;
        let own: Vec<&String> = names.iter().filter(recurs).collect();
        tasks.extend(if own.is_empty() { vec![first] } else { own }.into_iter().cloned());
    }
    tasks.sort();
    tasks.dedup();
    Ok(tasks)
}

/// Why a run of the solution can't be the standard.
fn flaw(reply: &Reply, input: &str) -> Option<Error> {
    let input = shown(input);
    let refusal = match reply.ending {
        Ending::Answered if reply.answer.output.len() > MAX_OUTPUT => {
            error!("lab-solution-prints-much", input = input, limit = MAX_OUTPUT / MIB as usize)
        }
        Ending::Answered if !reply.answer.value.as_deref().is_none_or(is_whole) => {
            error!("lab-solution-opaque", input = input)
        }
        Ending::Answered => return None,
        Ending::Cut | Ending::Slow | Ending::Exhausts | Ending::Overflows => {
            error!("lab-solution-too-long", input = input, calls = MAX_CALLS, depth = Runner::DEPTHS[0])
        }
        Ending::Fails(_) | Ending::Quits => error!("lab-solution-fails", input = input),
    };
    Some(refusal.with_output(abridged_output(&reply.stderr)))
}

/// What counts, given the solution's replies to all the calls of one function.
fn checks(replies: &[&Reply], settings: &Settings, is_call: bool) -> Vec<Aspect> {
    let counts = |&aspect: &Aspect| match aspect {
        Aspect::Value => replies.iter().any(|reply| reply.answer.value.is_some()),
        Aspect::Output => !is_call || replies.iter().any(|reply| !reply.answer.output.trim().is_empty()),
        Aspect::Arguments => {
            let mut all = replies.iter().flat_map(|reply| &reply.answer.arguments).peekable();
            all.peek().is_some() && all.all(|argument| is_whole(argument))
        }
    };
    let is_wanted = |aspect: &Aspect| settings.checks.is_empty() || settings.checks.contains(aspect);
    Aspect::ALL.iter().copied().filter(counts).filter(is_wanted).collect()
}

pub(super) fn key(solution: &Project, inputs: &[Input], tools: Tools) -> Result<Key> {
    let (settings, language) = (tools.settings, solution.language);
    if solution.first_syntax_error().is_some() {
        check_text(solution, &[], tools)?;
    }
    let tasks = tasks(solution, settings)?;
    let questions = inputs
        .iter()
        .map(|input| Question::new(&input.text, language, &tasks))
        .collect::<Result<Vec<_>>>()?;
    let answerer =
        Answerer::new(solution, questions.iter().collect(), &tasks, tools).map_err(|doubt| match doubt {
            Doubt::Program(ProgramDoubt::CallMisfit { output, .. }) => {
                ProgramDoubt::FirstCallMisfit { output }.into()
            }
            other => other,
        })?;
    let checked = |(nth, input): (usize, &Input)| {
        let reply = answerer.ask(nth, bounds(settings))?;
        flaw(&reply, &input.text).map_or(Ok(reply), |refusal| Err(refusal.into()))
    };
    let replies = inputs.iter().enumerate().map(checked).collect::<Result<Vec<Reply>>>()?;
    let names = |nth: usize| questions[nth].call.as_ref().map(|call| &call.names);
    let case = |(nth, (input, reply)): (usize, (&Input, &Reply))| {
        let sisters: Vec<&Reply> = (0..replies.len())
            .filter(|&other| names(other) == names(nth))
            .map(|other| &replies[other])
            .collect();
        let checks = checks(&sisters, settings, !tasks.is_empty());
        let changes_arguments = sisters.iter().any(|reply| reply.given != reply.answer.arguments);
        let is_idle = match checks[..] {
            [] => true,
            [Aspect::Arguments] => !changes_arguments,
            [Aspect::Output] => sisters.iter().all(|reply| reply.answer.output.trim().is_empty()),
            _ => false,
        };
        if is_idle {
            return Err(error!("lab-solution-idle", input = shown(&input.text)).into());
        }
        let (calls, depth) = (reply.watched.calls, reply.watched.depth);
        Ok(Case {
            input: input.text.clone(),
            role: input.role,
            answer: reply.answer.clone(),
            checks,
            changes_arguments,
            calls,
            depth,
        })
    };
    let cases = inputs.iter().zip(&replies).enumerate().map(case).collect::<Result<_>>()?;
    Ok(Key::new(language, tasks.clone(), cases))
}
