//! Grades for other programs: JSON, CSV, JUnit XML and Gradescope's results.

use serde::Serialize;
use serde_json::json;

use super::Results;
use super::feedback::Audience;
use super::review::as_given;
use crate::base::error::Result;
use crate::base::text::printable;
use crate::course::decision::Decision;
use crate::course::doubt::Doubt;
use crate::course::exercise::Exercise;
use crate::course::grade::{Grade, Wait};
use crate::course::judgement::{Content, Judgement};
use crate::course::mistake::MistakeId;
use crate::course::sheet::{ExerciseMark, Total};
use crate::course::verdict::Verdict;
use crate::explain::json::MazeRecord;
use crate::grade::Likeness;
use crate::grade::gather::Reason;
use crate::render::table::Table;
use crate::render::templates::escape_xml;
use crate::render::words::say;
use crate::solver::Order;

pub(super) const CSV_COLUMNS: [&str; 8] = [
    "csv-student",
    "csv-name",
    "csv-verdict",
    "csv-score",
    "csv-points",
    "csv-mistake",
    "csv-note",
    "csv-file",
];

#[derive(Serialize)]
struct Document<'a> {
    format: &'static str,
    version: u32,
    layout: String,
    submissions: Vec<Submission<'a>>,
    passed_over: Vec<PassedOver>,
    unmatched: &'a [String],
    duplicates: &'a [String],
    missing: Vec<&'a str>,
    similar: Vec<Similar<'a>>,
}

#[derive(Serialize)]
struct Similar<'a> {
    students: [&'a str; 2],
    share: f64,
}

/// In the points that the assignment is out of.
#[derive(Serialize)]
struct DecisionRecord<'a> {
    score: Option<f64>,
    adjust: Option<f64>,
    days_late: Option<u32>,
    comment: Option<&'a str>,
}

fn decision<'a>(results: &Results, decision: &'a Decision) -> Option<DecisionRecord<'a>> {
    let points = |share: f64| as_given(share, results.full_marks());
    (!decision.is_empty()).then(|| DecisionRecord {
        score: decision.score.map(points),
        adjust: decision.adjust.map(points),
        days_late: decision.days_late,
        comment: Some(decision.comment.as_str()).filter(|comment| !comment.is_empty()),
    })
}

#[derive(Serialize)]
struct PassedOver {
    file: String,
    reason_id: Reason,
}

#[derive(Serialize)]
struct Submission<'a> {
    file: &'a str,
    files: &'a [String],
    student: &'a str,
    name: &'a str,
    late: bool,
    days_late: Option<u32>,
    verdict: Verdict,
    score: Option<f64>,
    points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason_id: Option<&'static str>,
    style: Option<Style>,
    mistakes: Vec<Mistake>,
    patch: Option<&'a str>,
    is_estimate: bool,
    waits: Option<Wait>,
    decision: Option<DecisionRecord<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exercises: Vec<ExerciseRecord<'a>>,
    one_misconception: bool,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Style {
    order: Order,
    checks: &'static str,
    marks: &'static str,
    goal: &'static str,
    axes: &'static str,
}

#[derive(Serialize)]
struct Mistake {
    id: MistakeId,
    call: Option<u32>,
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<MazeRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
}

fn mistakes(judgement: &Judgement) -> Vec<Mistake> {
    let evidence = |index: usize| judgement.evidence.as_ref().filter(|_| index == 0);
    let shown = |index: usize| judgement.counterexample.as_ref().filter(|_| index == 0);
    let mistake = |(index, slip): (usize, &crate::course::judgement::Slip)| Mistake {
        id: slip.id,
        call: slip.call,
        line: slip.line,
        cell: slip.cell.map(|cell| cell.pair()),
        maze: evidence(index).map(|evidence| MazeRecord::from(&evidence.right.maze)),
        input: shown(index).map(|shown| shown.input.clone()),
        at: shown(index).and_then(|shown| Some(shown.culprit.as_ref()?.name.clone())),
        command: judgement.command().filter(|_| index == 0),
    };
    judgement.slips.iter().enumerate().map(mistake).collect()
}

#[derive(Serialize)]
struct ExerciseRecord<'a> {
    name: Exercise,
    points: Option<f64>,
    out_of: f64,
    verdict: Verdict,
    #[serde(skip_serializing_if = "str::is_empty")]
    why: &'a str,
}

fn exercise(mark: &ExerciseMark) -> ExerciseRecord<'_> {
    ExerciseRecord {
        name: mark.exercise,
        points: mark.points,
        out_of: mark.out_of,
        verdict: mark.verdict(),
        why: &mark.why,
    }
}

/// Unless full marks are set, a worksheet has those of its exercises.
fn points(results: &Results, grade: &Grade) -> Option<f64> {
    match (results.out_of(grade), Total::of(grade.exercises())) {
        (Some(full), _) => grade.points(full),
        (None, total) => total.filter(|_| !grade.is_partial()).map(|total| total.points),
    }
}

fn pretty(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(std::io::Error::from)? + "\n")
}

pub(super) fn json(results: &Results) -> Result<String> {
    let (class, lang) = (results.class, results.lang);
    let submissions = class.grades.iter().map(|grade| {
        let (judgement, reason) = (
            grade.judgement.as_ref().ok(),
            grade.judgement.as_ref().err().filter(|_| grade.decision.score.is_none()).map(Doubt::to_error),
        );
        let style = |style: &crate::course::style::Style| Style {
            order: style.solver.order,
            checks: if style.calls_on.is_mixed() { "mixed" } else { style.solver.checks.id() },
            marks: style.solver.marks.id(),
            goal: style.solver.goal.id(),
            axes: style.axes.id(),
        };
        Submission {
            file: &grade.files[0],
            files: &grade.files,
            student: &grade.student,
            name: &grade.name,
            late: grade.author.is_late || grade.days_late().is_some_and(|days| days > 0),
            days_late: grade.days_late(),
            verdict: grade.verdict(),
            score: grade.score(),
            points: points(results, grade),
            reason: reason.as_ref().map(|reason| reason.full_message(lang)),
            reason_id: reason.map(|reason| reason.id()),
            style: judgement
                .filter(|judgement| {
                    judgement.content != Content::Function && results.assignment.quiz.is_none()
                })
                .map(|judgement| style(&judgement.style)),
            mistakes: judgement.map(mistakes).unwrap_or_default(),
            patch: judgement.and_then(|judgement| judgement.repair.patch.as_deref()),
            exercises: grade.exercises().iter().map(exercise).collect(),
            is_estimate: grade.is_estimate(),
            waits: grade.waits(),
            decision: decision(results, &grade.decision),
            one_misconception: judgement.is_some_and(|judgement| judgement.is_one_idea),
            notes: judgement
                .iter()
                .flat_map(|judgement| judgement.reading.iter().chain(&judgement.repair.scoring))
                .chain(&grade.notes)
                .map(|note| note.text(lang))
                .collect(),
        }
    });
    let passed_over = class
        .passed_over
        .iter()
        .map(|each| PassedOver { file: printable(&each.file), reason_id: each.reason });
    let missing = class.missing.iter().map(|student| student.id.as_str()).collect();
    let similar = |Likeness { sides, share }: &Likeness| Similar {
        students: sides.each_ref().map(|side| class.grades[side.grade].student.as_str()),
        share: (share * 100.0).floor() / 100.0,
    };
    pretty(&Document {
        format: "mazetrace-grades",
        version: 1,
        layout: results.layout().unwrap_or_default(),
        submissions: submissions.collect(),
        passed_over: passed_over.collect(),
        unmatched: &class.unmatched,
        duplicates: &class.duplicates,
        missing,
        similar: class.similar.iter().map(similar).collect(),
    })
}

pub(super) fn csv(results: &Results) -> Result<String> {
    let number = |number: Option<f64>| number.map(|number| number.to_string()).unwrap_or_default();
    let row = |grade: &Grade| {
        let cause = grade
            .judgement
            .iter()
            .filter_map(|judgement| judgement.slips.first())
            .map(|slip| results.short_name(slip.id))
            .collect();
        let points = number(points(results, grade));
        vec![
            grade.student.clone(),
            grade.name.clone(),
            say!(results.lang, format!("verdict-{}", grade.verdict().id())),
            number(grade.score().filter(|_| !grade.is_partial())),
            points,
            cause,
            results.remark(grade),
            grade.files[0].clone(),
        ]
    };
    let absent = |student: &crate::course::assignment::Student| {
        [
            vec![student.id.clone(), student.name.clone(), say!(results.lang, "csv-missing")],
            vec![String::new(); 5],
        ]
        .concat()
    };
    let rows = results.class.grades.iter().map(row).chain(results.class.missing.iter().map(absent));
    Table::new(results.lang, &CSV_COLUMNS, rows.collect()).with_columns(results.exercise_columns()).csv()
}

/// A wrong answer is a failure, an ungraded one an error, and a missing one is skipped.
pub(super) fn junit(results: &Results) -> String {
    let class = results.class;
    let case = |grade: &Grade| {
        let (message, details) = (
            escape_xml(&results.remark(grade)),
            escape_xml(&results.plain_feedback(grade, Audience::Teacher)),
        );
        let inner = match (grade.verdict(), &grade.judgement) {
            (Verdict::Correct, _) => None,
            (Verdict::Ungraded, Err(reason)) => Some(format!(
                "<error type=\"{}\" message=\"{message}\">{details}</error>",
                reason.to_error().id()
            )),
            _ => {
                let usual = if grade.decision.score.is_some() { "decision" } else { "exercise" };
                let kind = grade.counted_slips().first().map_or(usual, |slip| slip.id.id());
                Some(format!("<failure type=\"{kind}\" message=\"{message}\">{details}</failure>"))
            }
        };
        format!(
            "    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
            escape_xml(&grade.student),
            escape_xml(&grade.files[0]),
            inner.unwrap_or_default()
        )
    };
    let skipped = |student: &crate::course::assignment::Student| {
        format!(
            "    <testcase classname=\"{}\" name=\"missing\"><skipped/></testcase>\n",
            escape_xml(&printable(&student.id))
        )
    };
    let cases: String = class.grades.iter().map(case).chain(class.missing.iter().map(skipped)).collect();
    let [failures, errors] = [Verdict::Wrong, Verdict::Ungraded].map(|verdict| class.count(verdict));
    let counts = format!(
        "tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\" skipped=\"{}\"",
        class.grades.len() + class.missing.len(),
        class.missing.len()
    );
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite name=\"mazetrace\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

/// Work that waits for the teacher is a note that carries no points. Gradescope's default format is HTML, so each is set.
pub(super) fn gradescope(results: &Results) -> Result<String> {
    let full = results.assignment.points.unwrap_or(100.0);
    let final_points = |grade: &Grade| grade.points(full).filter(|_| grade.waits().is_none());
    let test = |grade: &Grade| {
        let status = if grade.verdict() == Verdict::Correct { "passed" } else { "failed" };
        let mut test = json!({
            "name": results.title("feedback-title"),
            "name_format": "text",
            "status": status,
            "output": results.plain_feedback(grade, Audience::Student),
            "output_format": "text",
        });
        if let Some(points) = final_points(grade) {
            (test["score"], test["max_score"]) = (json!(points), json!(full));
        }
        test
    };
    let proposal = |grade: &Grade| {
        let points = grade.points(full).filter(|_| grade.waits().is_some())?;
        Some(json!({
            "name": say!(results.lang, "gradescope-proposal", score = format!("{points}/{full}")),
            "name_format": "text",
            "output": results.remark(grade),
            "output_format": "text",
            "visibility": "hidden",
        }))
    };
    let grades = &results.class.grades;
    let tests: Vec<_> = grades.iter().map(test).chain(grades.iter().filter_map(proposal)).collect();
    // Gradescope refuses a file without a score, so work that a person must mark gets 0 until then.
    let points = grades.first().and_then(final_points);
    let mut document = json!({"tests": tests, "score": points.unwrap_or(0.0)});
    if points.is_none() {
        (document["output"], document["output_format"]) =
            (json!(say!(results.lang, "gradescope-ungraded")), json!("text"));
    }
    pretty(&document)
}
