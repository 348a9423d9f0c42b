//! What feedback shows of a failing input: both trees of calls, and the deepest call that is wrong.

use std::collections::HashMap;
use std::sync::PoisonError;

use super::answerer::{Answerer, Question};
use super::reply::{Ending, Reply};
use super::same::excerpts;
use super::tried::{Outcome, Trial, Tried};
use crate::base::message::{Message, message};
use crate::course::counterexample::{Counterexample, Culprit, Due};
use crate::course::doubt::Result;
use crate::course::key::{Answer, Aspect, Case};
use crate::course::program_settings::Settings;
use crate::program::language::dialect;
use crate::program::project::Project;
use crate::program::record::protocol::Cut;
use crate::program::repair::spelling::squeezed;
use crate::program::run::runner::Runner;
use crate::program::syntax::shapes::arguments;
use crate::program::syntax::written_call::WrittenCall;
use crate::program::tell::{self, Order};
use crate::trace::calls::{CUT, Call, CallTree, End};

/// A tree in feedback has so many calls at most, and so many different ones are each tried alone.
const MAX_CALLS: u32 = 2000;
const MAX_TRIED: usize = 100;
const MAX_COMMAND: usize = 400;

impl Trial<'_> {
    fn aspect(&self) -> Aspect {
        if let Outcome::Differs(aspect) = self.outcome { aspect } else { self.case.checks[0] }
    }

    /// The program's part of the answer, and the solution's.
    fn shown_answers(&self) -> [String; 2] {
        let [own, right] = [&self.reply.answer, &self.case.answer].map(|answer| answer.part(self.aspect()));
        excerpts(if self.reply.ending == Ending::Answered { &own } else { "" }, &right)
    }

    /// What the program does. It never tells what it should do.
    pub fn symptom(&self) -> Message {
        let (input, [own, _]) = (self.case.shown_input(), self.shown_answers());
        let id = match (&self.reply.ending, self.aspect()) {
            (Ending::Fails(Some(error)), _) => {
                return message!("lab-fault-error", input = input, error = error);
            }
            (Ending::Fails(None), _) => "lab-fault-crashes",
            (Ending::Overflows, _) => "lab-fault-overflows",
            (Ending::Quits, _) => "lab-fault-quits",
            (Ending::Exhausts, _) => "lab-fault-exhausts",
            (Ending::Slow | Ending::Cut, _) => "lab-fault-slow",
            (Ending::Answered, Aspect::Value) if own.is_empty() => "lab-fault-no-value",
            (Ending::Answered, Aspect::Value) => "lab-fault-value",
            (Ending::Answered, Aspect::Output) if own.is_empty() => "lab-fault-no-output",
            (Ending::Answered, Aspect::Output) => "lab-fault-output",
            (Ending::Answered, Aspect::Arguments) => "lab-fault-arguments",
        };
        message!(id, input = input, own = own)
    }
}

/// Calls of one function as they would be written, in the manner of the lab's own call.
struct Speller<'a> {
    written: WrittenCall,
    name: &'a str,
    first: &'a Call,
    /// For each parameter, the least and the greatest whole number that the solution gives it on this input.
    spans: Vec<Option<(i64, i64)>>,
}

impl<'a> Speller<'a> {
    /// `None` unless the first call of the tree is the lab's own, with just its arguments.
    fn new(input: &str, own: &'a CallTree, right: Option<&CallTree>, project: &Project) -> Option<Self> {
        let dialect = dialect(project.language);
        let (written, first) =
            (WrittenCall::parse(input, dialect.grammar(), dialect.is_typed())?, own.calls.first()?);
        let name = own.functions[first.function].bare_name();
        let (called, call) = written.calls().next()?;
        (called == name && call == written.whole() && arguments(call).len() == first.args.len())
            .then_some(())?;
        let span = |slot: usize| {
            let right = right?;
            let is_own = |call: &&Call| right.functions[call.function].bare_name() == name;
            let calls = right.calls.iter().filter(is_own).chain([first]);
            let numbers: Vec<i64> = calls.filter_map(|call| call.args.get(slot)?.parse().ok()).collect();
            Some((*numbers.iter().min()?, *numbers.iter().max()?))
        };
        Some(Self { spans: (0..first.args.len()).map(span).collect(), written, name, first })
    }

    /// `None` if an argument can't be written, or is a number that the task may say nothing about.
    fn spelt(&self, call: &Call, is_typed: bool) -> Option<String> {
        (call.function == self.first.function).then_some(())?;
        let mut changed = Vec::new();
        for (slot, node) in self.written.arguments_of(&[self.name.to_owned()]).into_iter().enumerate() {
            let value = &call.args[slot];
            let can_be_written = match (value.parse::<i64>(), self.spans[slot]) {
                (Ok(number), span) => span.is_none_or(|(least, most)| (least..=most).contains(&number)),
                _ if is_typed => {
                    value.starts_with(['"', '\'']) || ["true", "false"].contains(&value.as_str())
                }
                _ => !value.contains('='),
            };
            if *value != self.first.args[slot] {
                (can_be_written && !value.contains(CUT)).then_some(())?;
                changed.push((node, value.clone()));
            }
        }
        Some(self.written.with(changed))
    }
}

/// What the program and the solution do when one call is made by itself.
struct Alone {
    own: Reply,
    right: Answer,
}

impl<'a> Tried<'a> {
    /// Hands on what it takes to record one input.
    fn with_order<T>(
        &self,
        input: usize,
        max_calls: u32,
        then: impl FnOnce(&Settings, &Order) -> Result<T>,
    ) -> Result<Option<T>> {
        let (question, tools) = (&self.standard.questions[input], self.tools);
        let first_calls = Vec::from_iter(question.call.as_ref().map(|_| question.text.clone()));
        let order = Order {
            stdin: &question.typed(),
            is_all_input: true,
            first_calls: &first_calls,
            max_calls,
            cpu_time: tools.settings.cpu_time(),
            ..Order::default()
        };
        let settings = Settings { function: None, ..tools.settings.clone() };
        match then(&settings, &order) {
            Err(doubt) if doubt.is_mishap() => Err(doubt),
            found => Ok(found.ok()),
        }
    }

    fn recorded_up_to(&self, project: &Project, input: usize, max_calls: u32) -> Result<Option<CallTree>> {
        let tools = (self.tools.runner, self.tools.toolchains);
        self.with_order(input, max_calls, |settings, order| tell::calls(project, settings, tools, order))
    }

    /// `None` if the program makes no recursive call there, or can't be recorded.
    pub fn recorded(&self, project: &Project, input: usize) -> Result<Option<CallTree>> {
        self.recorded_up_to(project, input, MAX_CALLS)
    }

    /// Whether a run that does not end is busy in one loop, and not in a large tree of calls.
    pub fn is_in_loop(&self, trial: &Trial) -> Result<bool> {
        if matches!(trial.reply.watched.cut, None | Some(Cut::LongLoop)) {
            return Ok(true);
        }
        let tools = (self.tools.runner, self.tools.toolchains);
        let loops = |settings: &Settings, order: &Order| {
            tell::loops_for_long(self.answerer.own, settings, tools, order)
        };
        Ok(self.with_order(trial.input, tell::CALLS_OF_A_LONG_LOOP, loops)? == Some(true))
    }

    fn right_calls(&self, input: usize) -> Result<Option<CallTree>> {
        let trees = || self.standard.trees.lock().unwrap_or_else(PoisonError::into_inner);
        let known = trees().get(&input).cloned();
        match (known, &self.standard.solution) {
            (Some(known), _) => Ok(known),
            (None, None) => Ok(None),
            (None, Some(solution)) => {
                let tree = self.recorded(solution, input)?.map(CallTree::without_code);
                Ok(trees().entry(input).or_insert(tree).clone())
            }
        }
    }

    /// Those of the calls that the solution answers. The key has some, and the others cost two builds.
    fn alone(&self, calls: &[&String], like: &Case) -> Result<HashMap<String, Alone>> {
        let (key, mut found) = (&self.standard.key, HashMap::new());
        let mut unknown = Vec::new();
        for &call in calls {
            match self.trials.iter().find(|trial| squeezed(&trial.case.input) == squeezed(call)) {
                Some(trial) => {
                    _ = found.insert(
                        call.clone(),
                        Alone { own: trial.reply.clone(), right: trial.case.answer.clone() },
                    )
                }
                None => unknown.extend(Question::new(call, key.language, &key.functions).ok()),
            }
        }
        let Some(solution) = self.standard.solution.as_ref().filter(|_| !unknown.is_empty()) else {
            return Ok(found);
        };
        let replies = |project: &Project| -> Result<Vec<Reply>> {
            let answerer = Answerer::new(project, unknown.iter().collect(), &key.functions, self.tools)?;
            (0..unknown.len()).map(|nth| answerer.ask(nth, self.bounds(like))).collect()
        };
        let both = replies(self.answerer.own).and_then(|own| Ok(own.into_iter().zip(replies(solution)?)));
        match both {
            Err(doubt) if doubt.is_mishap() => return Err(doubt),
            Err(_) => {}
            Ok(both) => {
                let answered =
                    unknown.iter().zip(both).filter(|(_, (_, right))| right.ending == Ending::Answered);
                found.extend(answered.map(|(question, (own, right))| {
                    (question.text.clone(), Alone { own, right: right.answer })
                }));
            }
        }
        Ok(found)
    }

    fn culprit(&self, trial: &Trial, own: &CallTree, right: Option<&CallTree>) -> Result<Option<Culprit>> {
        let project = self.answerer.own;
        let is_whole =
            own.runaway.is_none() && own.long_loop.is_none() && own.calls.len() < MAX_CALLS as usize;
        let speller = Speller::new(&trial.case.input, own, right, project);
        let Some(speller) = speller.filter(|_| is_whole && self.standard.key.has_calls()) else {
            return Ok(None);
        };
        let is_typed = dialect(project.language).is_typed();
        let names: Vec<Option<String>> = own.calls.iter().map(|call| speller.spelt(call, is_typed)).collect();
        let mut different: Vec<&String> = names.iter().flatten().collect();
        different.sort();
        different.dedup();
        // An argument that is changed on the way may be spelt as the first call's, and be another.
        let is_changed = trial.reply.given != trial.reply.answer.arguments || trial.case.changes_arguments;
        if different.len() > MAX_TRIED
            || (is_changed && own.calls[0].args.iter().any(|arg| arg.contains([CUT, '@'])))
        {
            return Ok(None);
        }
        let alone = self.alone(&different, trial.case)?;
        // A call that gives another value by itself depends on more than its arguments.
        let outcome = |index: usize| {
            let (call, Alone { own: reply, right }) = (&own.calls[index], alone.get(names[index].as_ref()?)?);
            let is_alike = match (&call.end, &reply.ending) {
                (End::Returned(value), Ending::Answered) => {
                    let told = value.as_deref().map(|value| squeezed(value.trim_end_matches(CUT)));
                    reply
                        .answer
                        .value
                        .as_deref()
                        .is_none_or(|alone| told.is_some_and(|told| squeezed(alone).starts_with(&told)))
                }
                (End::Never, Ending::Fails(_)) => true,
                _ => false,
            };
            let case = Case { answer: right.clone(), ..trial.case.clone() };
            is_alike.then(|| (self.standard.outcome(reply, &case), reply.clone(), case))
        };
        let inner = |index: usize| {
            (index + 1..=index + own.calls[index].inside)
                .filter(move |&each| own.calls[each].parent == Some(index))
        };
        let is_right = |index: usize| outcome(index).is_some_and(|(outcome, ..)| outcome == Outcome::Right);
        let mut deepest_first: Vec<usize> = (0..own.calls.len()).collect();
        deepest_first.sort_by_key(|&index| std::cmp::Reverse(own.calls[index].depth));
        Ok(deepest_first.into_iter().find_map(|call| {
            let (outcome, reply, case) = outcome(call).filter(|(outcome, ..)| *outcome != Outcome::Right)?;
            inner(call).all(is_right).then_some(())?;
            let by_itself = Trial { input: trial.input, case: &case, reply, outcome };
            let [given, due] = by_itself.shown_answers();
            Some(Culprit {
                call,
                name: names[call].clone()?,
                own: (by_itself.reply.ending == Ending::Answered).then_some(given),
                due: Due { aspect: by_itself.aspect(), text: due },
                inner: inner(call).filter_map(|each| names[each].clone()).collect(),
            })
        }))
    }

    /// `record` is what comes before the input in a command that repeats the run.
    pub fn counterexample(&self, trial: &Trial, record: &[String]) -> Result<Counterexample> {
        // Only the first rounds of an endless loop are kept, and the first calls of a runaway.
        let max_calls = match trial.reply.ending {
            _ if trial.outcome == Outcome::Unfinished => tell::CALLS_OF_A_LONG_LOOP,
            Ending::Overflows => 2 * Runner::DEPTHS[0] as u32,
            _ => MAX_CALLS,
        };
        let own_calls = self.recorded_up_to(self.answerer.own, trial.input, max_calls)?;
        let right_calls = if own_calls.is_some() { self.right_calls(trial.input)? } else { None };
        let culprit = own_calls
            .as_ref()
            .filter(|_| trial.is_wrong())
            .map(|own| self.culprit(trial, own, right_calls.as_ref()));
        let (input, [_, due]) = (trial.case.input.trim_end(), trial.shown_answers());
        let option = if self.standard.key.has_calls() { "--first-call" } else { "--stdin" };
        let typed = input.replace('\n', "\\n");
        let command = shlex::try_join(record.iter().map(String::as_str).chain([option, &typed])).ok();
        Ok(Counterexample {
            input: input.to_owned(),
            due: (trial.outcome != Outcome::Right).then(|| Due { aspect: trial.aspect(), text: due }),
            culprit: culprit.transpose()?.flatten(),
            command: command.filter(|command| own_calls.is_some() && command.len() <= MAX_COMMAND),
            own_calls,
            right_calls,
        })
    }
}
