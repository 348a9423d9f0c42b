//! The judgement of a program against the teacher's solution.

use super::mend::{self, Fix};
use super::reply::Ending;
use super::same;
use super::terms::Standard;
use super::tried::{Outcome, Trial, Tried};
use crate::base::message::{Message, message};
use crate::course::counterexample::Counterexample;
use crate::course::doubt::{ProgramDoubt, Result};
use crate::course::judgement::{Content, Judgement};
use crate::course::key::{Answer, Aspect};
use crate::course::mistake::MistakeId::{self, *};
use crate::program::project::{Location, Project};
use crate::program::repair::budget::Budget;
use crate::program::repair::search::Mended;
use crate::program::syntax::functions::Function;
use crate::program::task::{Flaw, Judged, Task};
use crate::program::tell::Tools;
use crate::trace::calls::{CallTree, Flaw as Seen, Place};

/// The task of doing what the teacher's solution does.
pub(crate) struct Comparison<'a> {
    pub standard: &'a Standard,
    pub tools: Tools<'a>,
    /// What `record` needs besides the program and the input, to repeat a run.
    pub options: &'a [String],
}

/// One program, and its judgement as it grows.
struct Case<'a> {
    tried: &'a Tried<'a>,
    record: Vec<String>,
    judgement: Judgement,
}

impl Tried<'_> {
    fn wrong(&self) -> impl Iterator<Item = &Trial<'_>> {
        self.trials.iter().filter(|trial| trial.is_wrong())
    }

    /// Whether it has no recursion, no function with more than one statement, and does one thing whatever it is given.
    fn is_unattempted(&self) -> bool {
        let Project { functions, sites, .. } = &self.answerer.program.project;
        let does = |Trial { reply, .. }: &Trial| {
            let Answer { value, output, arguments } = reply.answer.clone();
            (reply.ending.clone(), value, output, reply.given == arguments)
        };
        let is_constant = self.trials.iter().all(|trial| does(trial) == does(&self.trials[0]));
        let is_stub = |function: &Function| {
            function.loops.is_empty()
                && sites.iter().filter(|site| site.function == function.node).count() <= 1
        };
        is_constant && !self.has_recursion() && functions.iter().all(is_stub) && !functions.is_empty()
    }

    /// What is wrong with answers that are all there, but are not given as the task asks.
    fn misreport(&self) -> Option<Message> {
        let rules = self.standard.rules;
        let is_whole = self.trials.len() == self.answerer.questions.len();
        (is_whole && self.trials.iter().all(|trial| trial.reply.ending == Ending::Answered)).then_some(())?;
        let first = self.first_wrong()?;
        if self.wrong().all(|trial| rules.is_handed_over_otherwise(&trial.reply.answer, trial.case)) {
            return Some(match first.case.checks[0] {
                Aspect::Value => message!("lab-fault-prints-value", input = first.case.shown_input()),
                _ => message!("lab-fault-returns-output", input = first.case.shown_input()),
            });
        }
        let is_of_type = |trial: &Trial| {
            trial.outcome == Outcome::Differs(Aspect::Value)
                && rules.differs_in_quotes(&trial.reply.answer, trial.case)
        };
        if self.wrong().all(is_of_type) {
            return Some(first.symptom());
        }
        let is_of_output = |trial: &Trial| {
            let others = trial.case.checks.iter().filter(|&&aspect| aspect != Aspect::Output);
            others.clone().all(|&aspect| rules.agree(&trial.reply.answer, &trial.case.answer, aspect))
        };
        let own: Vec<&str> = self.trials.iter().map(|trial| trial.reply.answer.output.as_str()).collect();
        let right: Vec<&str> = self.trials.iter().map(|trial| trial.case.answer.output.as_str()).collect();
        let is_of_words = rules.differ_in_wording(&own, &right) || rules.differ_in_additions(&own, &right);
        (self.trials.iter().all(is_of_output) && is_of_words).then(|| first.symptom())
    }

    /// The smallest input for which only the blanks tell its output from a picture that the solution prints.
    fn laid_out_otherwise(&self) -> Option<&Trial<'_>> {
        self.trials.iter().find(|Trial { case, reply, outcome, .. }| {
            *outcome == Outcome::Right
                && case.checks.contains(&Aspect::Output)
                && self.standard.rules.is_laid_out_otherwise(&reply.answer.output, &case.answer.output)
        })
    }

    /// Whether all that is wrong is what it leaves in its arguments, although it has another way to answer.
    fn differs_in_arguments_alone(&self) -> bool {
        self.wrong()
            .all(|trial| trial.outcome == Outcome::Differs(Aspect::Arguments) && trial.case.checks.len() > 1)
    }
}

impl Case<'_> {
    fn judged(self, faults: Vec<Flaw>, mended: Option<Project>) -> Judged {
        let main_source = self.tried.heading().map_or(self.tried.answerer.own.entry, |at| at.source);
        Judged { judgement: self.judgement, faults, mended, main_source }
    }

    fn show(&mut self, trial: &Trial) -> Result<&Counterexample> {
        Ok(self.judgement.counterexample.insert(Box::new(self.tried.counterexample(trial, &self.record)?)))
    }

    /// For a program whose answers are right, as far as it has given them.
    fn with_right_answers(mut self) -> Result<Judged> {
        let (tried, faults) = (self.tried, self.tried.shortfalls()?);
        if let (Some(slow), None) = (tried.unfinished(), tried.extravagant()) {
            return Err(ProgramDoubt::TooSlow { input: slow.case.shown_input() }.into());
        }
        if let Some(doubt) = tried.second_call()? {
            return Err(doubt.into());
        }
        if let Some(Trial { case, reply, .. }) = tried.laid_out_otherwise() {
            let [own, right] = same::excerpts(&reply.answer.output, &case.answer.output);
            let [own, right] = [own, right].map(|text| text.replace([' ', '\t'], "·"));
            return Err(ProgramDoubt::OtherBlanks { input: case.shown_input(), own, right }.into());
        }
        self.judgement
            .reading
            .extend(tried.has_unwatchable_recursion().then(|| message!("lab-read-unwatched")));
        if faults.iter().any(|fault| fault.id == TooManyCalls) {
            // The trees of a large input would be too long to compare.
            let times = tried.tools.settings.most_calls.unwrap_or_default();
            let is_telling = |trial: &&Trial| {
                trial.outcome == Outcome::Right
                    && trial.reply.watched.calls as f64 > times * trial.case.calls as f64
            };
            tried.trials.iter().find(is_telling).map(|trial| self.show(trial)).transpose()?;
        }
        Ok(self.judged(faults, None))
    }

    /// Whether a run gets to a line, or to the one above it, after which a statement may be missing.
    fn comes_to(&self, trial: &Trial, at: Location) -> bool {
        let sites = &self.tried.answerer.program.project.sites;
        let mut reached = trial.reply.watched.marks.iter().filter_map(|mark| sites.get(mark.site()));
        reached.any(|site| site.source == at.source && [at.line, at.line - 1].contains(&(site.line as usize)))
    }

    fn with_fix(mut self, Fix { mut mistakes, project, proof }: Fix, trial: &Trial) -> Result<Judged> {
        // The first mistake is told with what goes wrong on this input.
        mistakes.sort_by_key(|mended| !self.comes_to(trial, mended.at));
        // Its own calls, made right, are easier to compare than those of another method.
        if let Some(shown) =
            self.judgement.counterexample.as_mut().filter(|shown| shown.right_calls.is_some())
        {
            let mended = self.tried.recorded(&project, trial.input)?.map(CallTree::without_code);
            shown.right_calls = mended.or(shown.right_calls.take());
        }
        let whats = [trial.symptom(), message!("fault-second"), message!("fault-third")];
        // Where a line is only missing, the one to look at is that of the crash.
        mistakes[0].at = self.crash().filter(|_| mistakes[0].is_omission).unwrap_or(mistakes[0].at);
        let flaw = |(Mended { id, at, .. }, what): (Mended, Message)| Flaw { id, at: Some(at), what };
        let mut faults: Vec<Flaw> = mistakes.into_iter().zip(whats).map(flaw).collect();
        if trial.outcome == Outcome::Unfinished {
            faults[0].id = EndlessLoop;
        }
        // Their lines are those of the mended text.
        faults.extend(proof.into_iter().map(|shortfall| Flaw { at: self.tried.heading(), ..shortfall }));
        Ok(self.judged(faults, Some(project)))
    }

    fn own_calls(&self) -> Option<&CallTree> {
        self.judgement.counterexample.as_ref()?.own_calls.as_ref()
    }

    fn location(&self, place: Place) -> Option<Location> {
        let name = &self.own_calls()?.files[place.file].name;
        let source = self.tried.answerer.own.sources.iter().position(|source| source.name == *name)?;
        Some(Location { source, line: place.line as usize })
    }

    fn crash(&self) -> Option<Location> {
        self.location(self.own_calls().filter(|tree| tree.runaway.is_none())?.crash?)
    }

    /// The mistake that the runs show by themselves, and its place if that is known.
    fn seen(&self, trial: &Trial) -> (MistakeId, Option<Location>) {
        let (tree, at) = (self.own_calls(), |place: Place| self.location(place));
        let mut findings = tree.iter().flat_map(|tree| &tree.findings);
        let is_untested = tree.iter().flat_map(|tree| &tree.runaway).any(|runaway| runaway.is_untested);
        let shown = findings.find_map(|finding| match finding.flaw {
            Seen::EndlessLoop { .. } => Some((EndlessLoop, finding.place)),
            Seen::Runaway { .. } if is_untested => Some((BaseCase, finding.place)),
            _ => None,
        });
        match shown {
            Some((id, place)) => (id, at(place)),
            None if trial.is_wrong() && self.tried.differs_in_arguments_alone() => (SharedVariable, None),
            None => (Unknown, tree.and_then(|tree| tree.crash).and_then(at)),
        }
    }

    fn without_fix(mut self, trial: &Trial) -> Result<Judged> {
        let (tried, (id, at)) = (self.tried, self.seen(trial));
        if id == Unknown && !trial.is_wrong() {
            return Err(ProgramDoubt::TooSlow { input: trial.case.shown_input() }.into());
        }
        let mut faults = vec![Flaw { id, at, what: trial.symptom() }];
        if id == SharedVariable {
            self.judgement.repair.is_estimate = tried.tools.settings.checks.is_empty();
            self.judgement
                .repair
                .scoring
                .extend(tried.tools.settings.checks.is_empty().then(|| message!("lab-read-arguments-alone")));
            faults.extend(tried.shortfalls()?);
            return Ok(self.judged(faults, None));
        }
        if tried.standard.needs_recursion(tried.tools.settings) && !tried.has_recursion() {
            faults.push(Flaw {
                id: NotRecursive,
                at: tried.heading(),
                what: message!("lab-fault-no-recursion"),
            });
        }
        self.judgement.score = 0.5 + 0.5 * tried.passed() as f64 / tried.trials.len() as f64;
        self.judgement.repair.is_estimate = true;
        self.judgement.repair.scoring.push(message!("lab-read-no-fix"));
        Ok(self.judged(faults, None))
    }

    /// `trial` is the smallest on which it fails, or is caught in a loop.
    fn with_failure(mut self, trial: &Trial) -> Result<Judged> {
        let tried = self.tried;
        let is_unsettled =
            trial.is_wrong() && tried.tools.settings.checks.is_empty() && tried.differs_in_arguments_alone();
        let is_students_check = tried.standard.solution.is_none();
        if is_unsettled && is_students_check && tried.shortfalls()?.is_empty() {
            return Err(ProgramDoubt::LeftInArguments { input: trial.case.shown_input() }.into());
        }
        if is_unsettled && trial.case.changes_arguments {
            return Err(ProgramDoubt::OtherMarks { input: trial.case.shown_input() }.into());
        }
        self.show(trial)?;
        if is_unsettled {
            return self.without_fix(trial);
        }
        if tried.is_unattempted() {
            return Ok(self.judged(vec![Flaw { id: NotAttempted, at: None, what: trial.symptom() }], None));
        }
        if let Some(what) = tried.misreport() {
            self.judgement.reading.push(message!("lab-read-misreport"));
            let faults = [Flaw { id: WrongReport, at: None, what }].into_iter().chain(tried.shortfalls()?);
            return Ok(self.judged(faults.collect(), None));
        }
        let budget = Budget::new();
        let fix = mend::search(tried, &budget).filter(|_| !budget.is_late());
        self.judgement.reading.extend(budget.is_late().then(|| message!("read-fix-too-slow")));
        match fix {
            Some(fix) => self.with_fix(fix, trial),
            None => self.without_fix(trial),
        }
    }
}

impl Task for Comparison<'_> {
    fn judge(&self, project: &Project, path: &str) -> Result<Judged> {
        let Self { standard, tools, options } = *self;
        let key = &standard.key;
        if key.has_calls() && project.language != key.language {
            return Err(ProgramDoubt::OtherLanguage(key.language).into());
        }
        let tried = Tried::new(project, standard, key.graded().len(), tools)?.confirmed()?;
        let (passed, count) = (tried.passed(), tried.trials.len());
        let mut judgement = Judgement::blank(Content::Function);
        let has_right_answers = tried.differs_in_arguments_alone() && tried.unfinished().is_none();
        judgement.reading.push(if has_right_answers && tried.first_wrong().is_some() {
            message!("lab-read-answers-right", count = count)
        } else {
            message!("lab-read-inputs", passed = passed, count = count)
        });
        let unconfined = options.iter().filter(|option| *option == "--unconfined").cloned();
        let record = ["mazetrace", "record", path].map(str::to_owned).into_iter().chain(unconfined).collect();
        let case = Case { tried: &tried, record, judgement };
        match (tried.first_wrong(), tried.unfinished()) {
            (Some(trial), _) => case.with_failure(trial),
            (None, Some(trial)) if tried.is_in_loop(trial)? => case.with_failure(trial),
            _ => case.with_right_answers(),
        }
    }
}
