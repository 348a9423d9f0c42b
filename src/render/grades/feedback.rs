//! What one student is told: how the work was read, where it first goes wrong, why, and one hint.

use serde::Serialize;

use super::counterexample;
use super::exercises::{self, ExerciseFeedback};
use super::quoted::Quoted;
use crate::base::text::excerpt;
use crate::course::assignment::Assignment;
use crate::course::doubt::{Doubt, ProgramDoubt};
use crate::course::grade::Grade;
use crate::course::judgement::{Content, Evidence, Judgement, OwnRun, Repair, Slip};
use crate::course::mistake::MistakeId;
use crate::course::sheet::Total;
use crate::course::verdict::Verdict;
use crate::explain::{Conclusion, View};
use crate::render::branches::Palette;
use crate::render::mistakes::Topic;
use crate::render::picture::{Medium, Picture};
use crate::render::tree;
use crate::render::voice::{Prose, Voice, plain, without_markup};
use crate::render::words::{Lang, capitalised, say};
use crate::render::{sentence, verdict};
use crate::trace::{Scene, Trace};

const SIDE: usize = 21;
const LISTED: usize = 10;
/// The rows of a call tree that are shown before and after the parting.
const CONTEXT: usize = 6;

/// Who feedback is for. Only the teacher is shown where the files are, and a class not even their names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reader {
    pub audience: Audience,
    /// Whether the expected answer is kept back.
    pub withhold: bool,
    pub shows_fix: bool,
    pub topic: Topic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Teacher,
    /// The teacher, who is about to decide, and so is shown only our own findings.
    Review,
    Student,
    /// A student who checks their own work, with no teacher to wait for.
    #[cfg_attr(feature = "cli", expect(dead_code, reason = "only the page has such a reader"))]
    Alone,
    /// A student who checks their work before handing it in, and is given no score.
    Check,
    Class,
}

#[derive(Default, Serialize)]
pub(super) struct Feedback {
    pub verdict: Option<Verdict>,
    /// Plain text, which may quote the student.
    pub headline: String,
    pub reading: Vec<String>,
    pub reason: Option<String>,
    /// A compiler's or a program's own words.
    pub output: Option<Quoted>,
    pub mistake: Option<Mistake>,
    pub others: Vec<String>,
    pub exercises: Vec<ExerciseFeedback>,
}

#[derive(Serialize)]
pub(super) struct Mistake {
    heading: String,
    what: String,
    picture: Option<Picture>,
    paragraphs: Vec<Prose>,
    /// A program's line, its calls beside the right ones, and the command that repeats the run.
    quotes: Vec<Quoted>,
    hint: Prose,
}

fn told(slip: &Slip, lang: Lang) -> String {
    let place =
        slip.line.map(|line| format!(" ({})", say!(lang, "at-line", line = line))).unwrap_or_default();
    format!("{}{place}", slip.what.text(lang))
}

/// It never gives a score for the whole of a sheet of which only a part is marked.
fn headline(grade: &Grade, assignment: &Assignment, lang: Lang, score: &str) -> String {
    let total = Total::of(grade.exercises());
    // Such an assignment is a worksheet's that does not list its exercises.
    let is_table_only = assignment.given_calls > 0 && assignment.exercises.is_empty();
    match (grade.own_verdict(), grade.judgement.as_ref().map(|judgement| judgement.content)) {
        (Verdict::Correct, Ok(Content::Program(report))) => {
            say!(
                lang,
                "headline-checked",
                score = score,
                what = say!(lang, format!("checked-{}", report.id()))
            )
        }
        (_, Ok(Content::Program(_)))
            if grade.own_slips().iter().any(|slip| slip.id == MistakeId::NotAttempted) =>
        {
            say!(lang, "headline-not-attempted", score = score)
        }
        _ if grade.judgement.as_ref().is_ok_and(Judgement::is_partial) => match total {
            Some(Total { points, out_of }) => {
                say!(lang, "headline-partial", points = points.to_string(), marked = out_of.to_string())
            }
            None => say!(lang, "headline-unmarked"),
        },
        (Verdict::Correct, Ok(Content::Calls)) if is_table_only => say!(lang, "headline-table-correct"),
        (Verdict::Wrong, Ok(Content::Calls)) if is_table_only => {
            say!(lang, "headline-table-wrong", score = score)
        }
        (verdict, _) => say!(lang, format!("headline-{}", verdict.id()), score = score),
    }
}

impl Feedback {
    /// Our own findings. `score` is ours too.
    pub fn new(
        grade: &Grade,
        assignment: &Assignment,
        lang: Lang,
        medium: Medium,
        reader: Reader,
        score: &str,
    ) -> Self {
        let headline = match (reader.audience, grade.own_verdict()) {
            (Audience::Check, Verdict::Correct) => say!(lang, "check-correct"),
            (Audience::Check, Verdict::Wrong) => say!(lang, "check-wrong"),
            (Audience::Check, Verdict::Ungraded)
                if matches!(grade.judgement, Err(Doubt::Program(ProgramDoubt::LeftInArguments { .. }))) =>
            {
                say!(lang, "check-for-teacher")
            }
            (Audience::Check, Verdict::Ungraded) => say!(lang, "check-ungraded"),
            _ => headline(grade, assignment, lang, score),
        };
        let base = Self { verdict: Some(grade.own_verdict()), headline, ..Self::default() };
        let judgement = match &grade.judgement {
            Ok(judgement) => judgement,
            Err(doubt) => {
                let reason = doubt.to_error();
                let is_ours = matches!(doubt, Doubt::Program(ProgramDoubt::ProbesFail { .. }));
                let is_for_student = reader.audience == Audience::Student;
                let output = reason.output.clone().filter(|_| !(is_ours && is_for_student));
                let reason = match is_for_student && !doubt.can_student_act() {
                    true => say!(lang, "feedback-for-teacher"),
                    false => reason.message.sentence(lang),
                };
                return Self {
                    reason: Some(reason),
                    output: output.map(|text| Quoted::new(String::new(), text)),
                    ..base
                };
            }
        };
        // A class is shown only the first mistake.
        let exercises = match reader.audience {
            Audience::Class => Vec::new(),
            _ => exercises::feedback(judgement, &assignment.fixed.style(), lang, reader.withhold),
        };
        let base = Self { exercises, ..base };
        let voice = Voice::new(lang, judgement.style.axes);
        let first =
            || judgement.slips.first().map(|slip| Mistake::new(judgement, slip, voice, medium, reader));
        match judgement.content {
            Content::Paper => return base,
            Content::Quiz => return Self { mistake: first(), ..base },
            _ => {}
        }
        let solver = judgement.style.solver;
        let order = say!(voice, "reading-order", order = solver.order.to_string());
        let mut style = Vec::from_iter(judgement.shows_order.then_some(order));
        style.extend(if judgement.style.calls_on.is_mixed() {
            vec![say!(voice, "style-mixed")]
        } else {
            voice.styles(&solver)
        });
        let remarks = judgement
            .reading
            .iter()
            .chain(judgement.repair.scoring.iter().filter(|_| reader.audience != Audience::Check));
        let mut reading: Vec<String> = remarks.map(|remark| remark.text(lang)).collect();
        let is_program = judgement.content.is_program();
        if judgement.is_about_one_maze {
            reading.push(voice.reading_with(&judgement.maze, style, is_program));
        } else if !reading.is_empty() && judgement.content != Content::Function {
            let style = (!style.is_empty()).then(|| capitalised(&style.join(", ")) + ".");
            reading.extend(style.into_iter().chain([say!(voice, format!("cells-{}", voice.axes.id()))]));
        }
        let more = judgement.slips.len().saturating_sub(LISTED + 1);
        let others = judgement.slips.iter().skip(1).take(LISTED).map(|slip| match is_program {
            true => format!("{}: {}", capitalised(&say!(lang, reader.topic.name(slip.id))), told(slip, lang)),
            false => told(slip, lang),
        });
        Self {
            reading,
            mistake: first(),
            others: others.chain((more > 0).then(|| say!(lang, "feedback-more", count = more))).collect(),
            ..base
        }
    }

    pub fn text(&self, voice: Voice) -> String {
        let quote = |quoted: &Quoted| {
            format!("{}\n{}", quoted.caption, quoted.text).trim_start_matches('\n').to_owned()
        };
        let mut blocks = vec![
            [self.headline.clone()]
                .into_iter()
                .chain(self.reading.clone())
                .chain(self.reason.clone())
                .collect::<Vec<_>>()
                .join("\n"),
        ];
        blocks.extend(self.output.iter().map(quote));
        let exercise = |each: &ExerciseFeedback| {
            let remarks: String =
                each.remarks.iter().map(|remark| format!("\n   {}", plain(remark))).collect();
            format!(
                "{}{}{}{remarks}",
                each.heading,
                if each.points.is_empty() { "" } else { ": " },
                each.points
            )
        };
        blocks.extend(
            Some(self.exercises.iter().map(exercise).collect::<Vec<_>>().join("\n"))
                .filter(|text| !text.is_empty()),
        );
        if let Some(mistake) = &self.mistake {
            blocks.push(format!("{}\n{}", mistake.heading, mistake.what));
            blocks.extend(mistake.picture.iter().map(|picture| {
                format!("{}:\n{}\n{}", picture.caption, picture.body, plain(&say!(voice, "key-text")))
            }));
            let paragraphs: Vec<String> =
                mistake.paragraphs.iter().map(|prose| without_markup(prose)).collect();
            blocks.extend(Some(paragraphs.join("\n")).filter(|text| !text.is_empty()));
            blocks.extend(mistake.quotes.iter().map(quote));
            blocks.push(plain(&mistake.hint));
        }
        if !self.others.is_empty() {
            blocks.push(format!("{}:\n- {}", say!(voice, "feedback-others"), self.others.join("\n- ")));
        }
        blocks.join("\n\n") + "\n"
    }
}

impl Mistake {
    fn new(judgement: &Judgement, slip: &Slip, voice: Voice, medium: Medium, reader: Reader) -> Self {
        let mut mistake = Self {
            heading: say!(
                voice,
                "feedback-first",
                name = say!(voice, reader.topic.name(slip.id)),
                id = slip.id.id()
            ),
            what: told(slip, voice.lang),
            picture: None,
            paragraphs: judgement.is_one_idea.then(|| say!(voice, "feedback-one-idea")).into_iter().collect(),
            quotes: quotes(judgement, slip, voice, reader),
            hint: say!(voice, "feedback-hint", hint = say!(voice, reader.topic.hint(slip.id))),
        };
        if let Some(shown) = &judgement.counterexample {
            let has_fix = judgement.repair.fix().is_some();
            mistake.paragraphs = counterexample::paragraphs(shown, has_fix, voice.lang, reader.withhold);
        }
        let Some(evidence) = judgement.evidence.as_deref() else { return mistake };
        let voice = evidence.own.as_ref().map_or(voice, |own| voice.naming(&own.trace));
        let (right, withhold) = (&evidence.right, reader.withhold);
        let mut cursor = right.cursor();
        // Withheld, the picture stops one step short, at the last moment that the student had right.
        let step = evidence
            .step
            .and_then(|number| cursor.by_ref().take(number as usize - usize::from(withhold)).last());
        let (scene, caption) = match step {
            _ if evidence.own.is_some() => (Scene::before(&right.maze, SIDE), "feedback-failing-maze"),
            Some(step) => (
                Scene::after(&right.maze, &cursor, &step, SIDE),
                if withhold { "feedback-just-before" } else { "feedback-moment" },
            ),
            None if withhold || slip.cell.is_none() => {
                (Scene { focus: slip.cell, ..Scene::before(&right.maze, SIDE) }, "sheet-maze")
            }
            None => (Scene::at_end_around(right, slip.cell, SIDE), "feedback-right-end"),
        };
        mistake.picture = Some(Picture::new(voice, medium, &scene, say!(voice, caption)));
        let should = match (step, slip.cell) {
            _ if withhold => None,
            // A sentence about a mended program would name the lines of a text that the student does not have.
            _ if right.program().is_some() => None,
            (Some(step), _) => Some(sentence::of_step(voice, right, &step)),
            (None, Some(cell)) => Some(sentence::of_mark(voice, right, cell)),
            (None, None) => slip.call.map(|_| {
                format!(
                    "{} {}",
                    verdict::reasons(voice, right, &Conclusion::new(right))[0],
                    verdict::counts(voice, right)
                )
            }),
        };
        mistake.paragraphs.splice(0..0, should.map(|should| say!(voice, "feedback-should", should = should)));
        mistake
    }
}

/// Without the lines that name the files, since a class is not to see that.
pub(super) fn changed_lines(patch: &str, lang: Lang) -> Quoted {
    let lines: Vec<String> = patch
        .lines()
        .filter(|line| !["--- ", "+++ "].iter().any(|head| line.starts_with(head)))
        .map(|line| excerpt(&line.replace('\t', "    "), 300))
        .collect();
    Quoted::new(say!(lang, "feedback-fix"), lines.join("\n"))
}

fn quotes(judgement: &Judgement, slip: &Slip, voice: Voice, reader: Reader) -> Vec<Quoted> {
    let repair @ Repair { line, .. } = &judgement.repair;
    let line = slip
        .line
        .zip(line.clone())
        .map(|(number, text)| Quoted::new(say!(voice, "feedback-line", line = number), text));
    let runs = judgement.evidence.iter().flat_map(|evidence| runs(evidence, voice, reader));
    let patch = repair.fix().filter(|_| reader.shows_fix).map(|patch| changed_lines(patch, voice.lang));
    let trees = judgement
        .counterexample
        .iter()
        .flat_map(|shown| counterexample::trees(shown, voice.lang, reader.withhold));
    let command =
        judgement.command().filter(|_| matches!(reader.audience, Audience::Teacher | Audience::Review));
    let command = command.map(|command| Quoted::new(say!(voice, "feedback-command"), command));
    line.into_iter().chain(runs).chain(trees).chain(patch).chain(command).collect()
}

/// A program's calls, and the right ones beside them.
fn runs(evidence: &Evidence, voice: Voice, reader: Reader) -> Vec<Quoted> {
    let Some(OwnRun { trace: own, step, .. }) = &evidence.own else { return Vec::new() };
    let voice = voice.naming(own);
    let calls = |trace: &Trace, parting: usize, caption: &str| {
        let (lines, _) = tree::excerpt(trace, View::default(), voice, &Palette::plain(), parting + CONTEXT);
        let marked = (1..)
            .zip(lines.lines())
            .skip(parting.saturating_sub(CONTEXT))
            .map(|(step, line)| format!("{} {line}\n", if step == parting { ">" } else { " " }));
        Quoted::new(say!(voice, caption), marked.collect())
    };
    let due = evidence.step.map_or_else(|| evidence.right.cursor().count(), |step| step as usize);
    let caption =
        if evidence.right.program().is_some() { "feedback-mended-calls" } else { "feedback-right-calls" };
    let right = (!reader.withhold && step.is_some()).then(|| calls(&evidence.right, due, caption));
    let caption = if step.is_some() { "feedback-own-calls" } else { "feedback-last-calls" };
    let own = calls(own, step.map_or_else(|| own.cursor().count(), |step| step as usize), caption);
    [own].into_iter().chain(right).collect()
}
