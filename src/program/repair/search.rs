//! Searches for the most natural edit after which a wrong program is right, or else for two or three.
//!
//! An edit counts only if the plain text with it is examined like any student's, and is right on fresh inputs too.

use std::collections::{HashMap, HashSet};

use super::budget::Budget;
use super::candidate::{Candidate, Cost, RARE};
use super::code::Code;
use super::patch;
use super::proposals::candidates;
use super::screen::Screen;
use super::spelling::squeezed;
use super::stranded;
use super::switches::{self, Choice, Place, Switched};
use super::task::{Blame, Subject, TestRecord};
use crate::course::mistake::MistakeId;
use crate::program::project::{Location, Project};

/// For the first mistake, the second and the third.
const ROUNDS: [Round; 3] = [
    Round { texts: 1, edits: 1000, builds: 10 },
    Round { texts: 4, edits: 500, builds: 3 },
    Round { texts: 2, edits: 250, builds: 2 },
];
/// How many edits go into one build, and how many of them at one place. More would nest too deeply.
const BATCH: usize = 250;
const AT_ONE_PLACE: usize = 40;
/// What is added to the cost of a fix for each test that never comes out both ways, and how many more are then tried.
const DEAD_TEST: Cost = 3;
const RIVALS: usize = 3;
/// What a gain in merit must be to outweigh one unit of cost.
const MERIT_OF_COST: f64 = 0.015;

/// The dearest edit that may be one of several. Two odd edits more often make up for a slip than mend it.
const DEAREST_OF_SEVERAL: Cost = 10;
/// What a slip in any program is taken to gain, since another mistake may hide its effect.
const GAIN_OF_EVIDENT: f64 = 0.3;

struct Round {
    /// How many texts are searched, of those that the round before has improved.
    texts: usize,
    edits: usize,
    /// How many of the edits may be built alone.
    builds: usize,
}

#[derive(Clone)]
pub(crate) struct Mended {
    pub id: MistakeId,
    /// In the student's own text.
    pub at: Location,
    /// Whether a statement was only missing there.
    pub is_omission: bool,
}

pub(crate) struct Fix<Proof> {
    pub mistakes: Vec<Mended>,
    pub project: Project,
    pub proof: Proof,
}

struct Edit {
    /// Among the `Code`s.
    code: usize,
    candidate: Candidate,
    blame: Blame,
    /// `None` if it needs a build of its own.
    choices: Option<Vec<Choice>>,
}

/// The program with some edits made.
#[derive(Clone)]
struct Draft {
    project: Project,
    mistakes: Vec<Mended>,
    blames: Vec<Blame>,
    last_edit: Option<Candidate>,
    /// Whether one of its edits is lent.
    has_lent: bool,
    /// Its merit, less something for the cost of its edits.
    promise: f64,
}

struct Found<Proof> {
    draft: Draft,
    proof: Proof,
    cost: Cost,
}

/// The search for one more edit of a draft.
struct Step<'a, Proof> {
    original: &'a dyn Subject<Proof>,
    draft: &'a Draft,
    subject: &'a dyn Subject<Proof>,
    codes: Vec<Code<'a>>,
    budget: &'a Budget,
    /// The drafts that are better than this one, but still wrong.
    helps: Vec<Draft>,
}

/// The cheapest edits that can share a build, taken off a list that is in the order of cost.
fn next_batch<'e>(edits: &mut Vec<&'e Edit>) -> Vec<&'e Edit> {
    let (code, mut count) = (edits[0].code, 0);
    let mut crowds: HashMap<&Place, usize> = HashMap::new();
    let fits = |edit: &mut &'e Edit| {
        let places = edit.choices.iter().flatten().map(|choice| &choice.place);
        let is_crowded = places.clone().any(|place| crowds.get(place) == Some(&AT_ONE_PLACE));
        let fits = count < BATCH && edit.code == code && !is_crowded;
        count += usize::from(fits);
        places.filter(|_| fits).for_each(|place| *crowds.entry(place).or_default() += 1);
        fits
    };
    edits.extract_if(.., fits).collect()
}

impl<'a, Proof> Step<'a, Proof> {
    fn new(
        original: &'a dyn Subject<Proof>,
        draft: &'a Draft,
        subject: &'a dyn Subject<Proof>,
        budget: &'a Budget,
    ) -> Self {
        let codes = Code::all_with(subject.project(), subject.printing());
        Self { original, draft, subject, codes, budget, helps: Vec::new() }
    }

    /// The cheapest first.
    fn edits(&self, round: &Round) -> Vec<Edit> {
        let mut all = Vec::new();
        for (nth, code) in self.codes.iter().enumerate() {
            let candidates =
                candidates(code, &self.subject.solution(code), &self.subject.coverage(code.index));
            for (blame, mut candidate) in self.subject.blames(code, &candidates).into_iter().zip(candidates) {
                let Some(blame) = blame else { continue };
                candidate.cost += blame.surcharge;
                all.push(Edit { code: nth, candidate, blame, choices: None });
            }
        }
        all.retain(|edit| self.draft.mistakes.is_empty() || edit.candidate.cost <= DEAREST_OF_SEVERAL);
        all.sort_by_key(|edit| edit.candidate.cost);
        let (mut texts, mut builds) = (HashSet::new(), 0);
        let switched = |edit: Edit| {
            let code = &self.codes[edit.code];
            texts.insert(edit.candidate.applied(code.source)).then_some(())?;
            let choices = switches::choices(code, &edit.candidate).filter(|_| !edit.blame.needs_own_build);
            builds += usize::from(choices.is_none());
            (choices.is_some() || builds <= round.builds).then_some(Edit { choices, ..edit })
        };
        all.into_iter().filter_map(switched).take(round.edits).collect()
    }

    fn with(&self, edit: &Edit, gain: f64) -> Option<Draft> {
        let Code { index, source, .. } = self.codes[edit.code];
        let text = edit.candidate.applied(source);
        let line = patch::first_change(&source.text, &text);
        let line = patch::line_before(&self.original.project().sources[index].text, &source.text, line);
        let mut draft = self.draft.clone();
        draft.project = self.subject.rewritten(index, &text)?;
        (stranded::count(&draft.project.sources[index]) <= stranded::count(source)).then_some(())?;
        // A statement that is moved in two steps stood in one wrong place.
        let is_moved_on = self.draft.last_edit.as_ref().is_some_and(|last| {
            last.is_move
                && edit.candidate.is_move
                && last.changes.iter().any(|own| {
                    edit.candidate
                        .changes
                        .iter()
                        .any(|new| !new.text.is_empty() && squeezed(&new.text) == squeezed(&own.text))
                })
        });
        let (at, is_omission) = (Location { source: index, line }, edit.candidate.only_adds());
        draft.mistakes.extend((!is_moved_on).then_some(Mended { id: edit.blame.id, at, is_omission }));
        draft.blames.push(edit.blame);
        draft.has_lent |= edit.candidate.is_lent;
        draft.last_edit = Some(edit.candidate.clone());
        draft.promise += gain - MERIT_OF_COST * f64::from(edit.candidate.cost);
        Some(draft)
    }

    /// What dead tests add to the cost of a right text. `None` if the edits have written only such tests on a line, unless they
    /// are lent.
    fn deadness(&self, edited: &dyn Subject<Proof>, draft: &Draft, source: usize) -> Option<Cost> {
        let [before, after] = [self.original, edited].map(|subject| &subject.project().sources[source].text);
        let (changed, old) = (patch::changed_lines(before, after), self.original.tests());
        let tests = edited.tests();
        let written = tests.iter().filter(|test| {
            test.at.source == source
                && changed.contains(&test.at.line)
                && old.iter().all(|own| squeezed(&own.code) != squeezed(&test.code))
        });
        let written: Vec<&TestRecord> = written.collect();
        let is_refused = written
            .iter()
            .any(|own| written.iter().all(|other| other.at.line != own.at.line || !other.is_alive));
        (!is_refused || draft.has_lent)
            .then(|| DEAD_TEST * tests.iter().filter(|test| !test.is_alive).count() as Cost)
    }

    /// Examines the plain text with one edit.
    fn confirm(&mut self, edit: &Edit) -> Option<Found<Proof>> {
        let mut draft = self.with(edit, 0.0).filter(|_| self.budget.take_build())?;
        let (mut found, mut gain) = (None, 0.0);
        self.subject.examine(&draft.project, &[edit.blame], &mut |edited| match edited.proof() {
            Some(proof) => {
                found = self.deadness(edited, &draft, self.codes[edit.code].index).map(|cost| (proof, cost))
            }
            None => gain = edited.merit() - self.subject.merit(),
        });
        draft.promise += gain;
        self.helps.extend((gain > 0.0).then(|| draft.clone()));
        found.map(|(proof, deadness)| Found { draft, proof, cost: edit.candidate.cost + deadness })
    }

    /// A build with a switch for each edit. Those that the compiler refuses are taken off the list.
    fn screen(&self, edits: &mut Vec<&Edit>) -> Option<Screen<'a>> {
        loop {
            let code = &self.codes[edits.first().filter(|_| self.budget.take_build())?.code];
            let choices: Vec<&[Choice]> = edits.iter().filter_map(|edit| edit.choices.as_deref()).collect();
            let switched = Switched::new(code, &choices);
            let project = self.subject.rewritten(code.index, &switched.text)?;
            // Our parser names every error at once, where an interpreter names the first.
            let mut lines = project.sources[code.index].lines_of_errors();
            if lines.is_empty() || code.source.root().has_error() {
                lines = match self.subject.switchboard(project) {
                    Ok(board) => {
                        return Screen::new(board, self.budget);
                    }
                    Err(errors) => {
                        errors.iter().filter(|at| at.source == code.index).map(|at| at.line).collect()
                    }
                };
            }
            let refused: HashSet<usize> =
                lines.into_iter().filter_map(|line| switched.on_line(line)).collect();
            let is_refused = |(edit, switch): &(&Edit, usize)| match refused.is_empty() {
                true => edit.choices.as_deref().is_some_and(switches::replaces_statement),
                false => refused.contains(switch),
            };
            let kept: Vec<&Edit> = edits
                .iter()
                .copied()
                .zip(1..)
                .filter(|each| !is_refused(each))
                .map(|(edit, _)| edit)
                .collect();
            if std::mem::replace(edits, kept).len() == edits.len() {
                return None;
            }
        }
    }

    /// The cheapest fix in a batch. If there is none, `screens` gets the batch's build.
    fn best_of<'e>(
        &mut self,
        batch: &[&'e Edit],
        screens: &mut Vec<(Screen<'a>, Vec<&'e Edit>)>,
    ) -> Option<Found<Proof>> {
        let mut switched: Vec<&Edit> = batch.iter().copied().filter(|edit| edit.choices.is_some()).collect();
        let (mut screen, mut best, mut rivals) = (None, None::<Found<Proof>>, 0);
        for &edit in batch {
            // A rival can only be better by leaving fewer tests dead.
            let is_hopeless = |best: &Found<Proof>| {
                rivals == RIVALS
                    || edit.candidate.cost
                        >= best.cost.min(best.draft.last_edit.as_ref().map_or(0, |own| own.cost) + DEAD_TEST)
            };
            if best.as_ref().is_some_and(is_hopeless) {
                break;
            }
            if edit.choices.is_some() {
                let screen = screen.get_or_insert_with(|| self.screen(&mut switched));
                let switch = switched.iter().position(|own| std::ptr::eq(*own, edit));
                if !screen.as_mut().zip(switch).is_some_and(|(screen, nth)| screen.passes(nth + 1)) {
                    continue;
                }
            } else if best.is_some() {
                continue;
            }
            rivals += usize::from(best.is_some());
            best = best.into_iter().chain(self.confirm(edit)).min_by_key(|found| found.cost);
        }
        screens.extend(screen.flatten().map(|screen| (screen, switched)));
        best
    }

    /// A fix by one more edit. Otherwise `helps` has the drafts after which another may do, if those are wanted.
    fn run(&mut self, round: &Round, wants_helps: bool) -> Option<Found<Proof>> {
        let edits = self.edits(round);
        let (mut left, mut screens): (Vec<&Edit>, _) = (edits.iter().collect(), Vec::new());
        while !left.is_empty() && self.budget.has_runs() {
            if let found @ Some(_) = self.best_of(&next_batch(&mut left), &mut screens) {
                return found;
            }
        }
        for (mut screen, switched) in screens.into_iter().take(2).filter(|_| wants_helps) {
            let gains = screen.gains().into_iter();
            let helps: Vec<Draft> =
                gains.filter_map(|gain| self.with(switched[gain.switch - 1], gain.merit)).collect();
            self.helps.extend(helps);
        }
        let evident = edits.iter().find(|edit| wants_helps && edit.candidate.is_evident).into_iter();
        let helps: Vec<Draft> = evident.filter_map(|edit| self.with(edit, GAIN_OF_EVIDENT)).collect();
        self.helps.extend(helps);
        self.helps.retain(|help| help.last_edit.as_ref().is_some_and(|edit| edit.cost <= DEAREST_OF_SEVERAL));
        None
    }

    /// The last edit of a fix may do alone, where those before it only hid a consequence of its mistake.
    fn alone(&self, found: &Found<Proof>, before: &Draft) -> Option<Found<Proof>> {
        let (&blame, mended) = (found.draft.blames.last()?, found.draft.mistakes.last()?);
        let source = mended.at.source;
        let [own, earlier, all] = [self.original.project(), &before.project, &found.draft.project]
            .map(|project| &project.sources[source].text);
        let project = self
            .subject
            .rewritten(source, &patch::only_later(own, earlier, all)?)
            .filter(|_| self.budget.take_build())?;
        let mut proof = None;
        self.subject.examine(&project, &[blame], &mut |edited| proof = edited.proof());
        let draft =
            Draft { project, mistakes: vec![mended.clone()], blames: vec![blame], ..found.draft.clone() };
        Some(Found { draft, proof: proof?, cost: found.cost })
    }
}

impl Draft {
    fn of(project: &Project) -> Self {
        let (mistakes, blames) = (Vec::new(), Vec::new());
        Self { project: project.clone(), has_lent: false, mistakes, blames, last_edit: None, promise: 0.0 }
    }
}

/// A usual slip, put into a right program.
pub(crate) struct Slipped<T> {
    pub at: Location,
    /// What that line has become. Empty if it is gone.
    pub line: String,
    pub finding: T,
}

/// The usual slips in a right program of which `look` has something to say. It gets a build, and the slip's switch.
pub(crate) fn slips<Proof, T>(
    subject: &dyn Subject<Proof>,
    look: impl Fn(&mut Screen, usize) -> Option<T>,
) -> Vec<Slipped<T>> {
    let (own, budget) = (Draft::of(subject.project()), Budget::new());
    let step = Step::new(subject, &own, subject, &budget);
    let edits = step.edits(&Round { texts: 1, edits: BATCH, builds: 0 });
    let mut usual: Vec<&Edit> = edits.iter().filter(|edit| edit.candidate.cost <= RARE).collect();
    let mut batch = if usual.is_empty() { Vec::new() } else { next_batch(&mut usual) };
    let Some(mut screen) = step.screen(&mut batch) else { return Vec::new() };
    let slipped = |(edit, switch): (&&Edit, usize)| {
        let finding = look(&mut screen, switch)?;
        let Code { index, source, .. } = step.codes[edit.code];
        let text = edit.candidate.applied(source);
        let changed =
            patch::changed_lines(&source.text, &text).first().and_then(|line| text.lines().nth(line - 1));
        let at = Location { source: index, line: patch::first_change(&source.text, &text) };
        let is_plain = edit.candidate.changes.len() == 1;
        is_plain.then(|| Slipped { at, line: changed.unwrap_or_default().trim().to_owned(), finding })
    };
    batch.iter().zip(1..).filter_map(slipped).collect()
}

pub(crate) fn search<Proof>(subject: &dyn Subject<Proof>, budget: &Budget) -> Option<Fix<Proof>> {
    let own = Draft::of(subject.project());
    let mut first = Step::new(subject, &own, subject, budget);
    let mut found = first.run(&ROUNDS[0], subject.is_attempt());
    let mut drafts = std::mem::take(&mut first.helps);
    drafts.retain(|_| subject.is_attempt());
    for (nth, round) in ROUNDS.iter().enumerate().skip(1) {
        drafts.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        let mut texts = HashSet::new();
        drafts.retain(|draft| {
            texts.insert(draft.project.sources.iter().map(|source| source.text.clone()).collect::<Vec<_>>())
        });
        for draft in std::mem::take(&mut drafts).iter().take(round.texts) {
            if found.is_some() || !budget.take_build() {
                break;
            }
            subject.examine(&draft.project, &draft.blames, &mut |edited| {
                let mut step = Step::new(subject, draft, edited, budget);
                found = step.run(round, nth + 1 < ROUNDS.len());
                drafts.append(&mut step.helps);
            });
            found = found.map(|all| first.alone(&all, draft).unwrap_or(all));
        }
    }
    let Found { draft: Draft { project, mut mistakes, .. }, proof, .. } = found?;
    // Two edits of one kind on one line mend one slip.
    mistakes.dedup_by_key(|mended| (mended.id, mended.at.source, mended.at.line));
    Some(Fix { mistakes, project, proof })
}
