//! Traces and judges a program by what it does on a suite of mazes, in whatever style it is written.
//!
//! `wrong` needs a maze on which the program demonstrably misbehaves, under every reading of the
//! program that its calls support. Anything less is `ungraded`.

mod behaviour;
mod causes;
mod convert;
mod diagnose;
mod examiner;
mod exits;
mod features;
mod output;
mod own_maze;
mod reading;
mod rules;
mod shrink;
mod suite;
mod trial;

pub(crate) use examiner::Examiner;

use std::path::Path;

use super::{Program, Project};
use crate::base::text::printable;
use crate::course::doubt::{Doubt, Result};
use crate::course::file::File;
use crate::course::judgement::{Content, Evidence, Judgement, OwnRun, Slip};
use crate::course::language::Language;
use crate::course::style::Style;
use crate::maze::Maze;
use crate::solver::Solver;
use crate::trace::{Step, Trace};

const MAX_PROGRAMS: usize = 64;

/// The small files that go with a program: headers, those that it mentions, and a few more whose names it may compute.
fn headers_and_data(files: &[File]) -> Vec<&File> {
    let is_header = |file: &File| ["h", "hpp"].contains(&file.extension().as_str());
    let is_source = |file: &File| Language::of(&file.extension()).is_some();
    let sources: Vec<&[u8]> =
        files.iter().filter(|file| is_source(file)).filter_map(|file| file.bytes.as_deref().ok()).collect();
    let is_mentioned =
        |file: &File| sources.iter().any(|text| memchr::memmem::find(text, file.name().as_bytes()).is_some());
    let is_small =
        |file: &&File| !is_source(file) && file.bytes.as_ref().is_ok_and(|bytes| bytes.len() < 1 << 20);
    let (mut kept, rest): (Vec<&File>, Vec<&File>) =
        files.iter().filter(is_small).partition(|file| is_header(file) || is_mentioned(file));
    kept.extend(rest.into_iter().take(32));
    kept
}

/// The programs among a student's files: one for each language, or if several files are whole programs, one for each.
pub(crate) fn projects(files: &[File], examiner: &Examiner) -> Vec<(String, Result<Project>)> {
    let others = headers_and_data(files);
    let mut projects = Vec::new();
    for &language in Language::ALL {
        let own: Vec<&File> =
            files.iter().filter(|file| Language::of(&file.extension()) == Some(language)).collect();
        let project = |chosen: &[&File]| {
            let named = chosen.iter().copied().chain(others.iter().copied()).map(|file| {
                Ok((file.name(), file.bytes.as_deref().map_err(|cause| Doubt::from(cause.clone()))?))
            });
            Project::new(language, &named.collect::<Result<Vec<_>>>()?, &examiner.support, &examiner.settings)
        };
        let whole = |file: &&File| {
            Some((file.shown.clone(), project(&[file])))
                .filter(|(_, alone)| alone.as_ref().is_ok_and(|alone| !alone.functions.is_empty()))
        };
        // Too many files are refused when they are taken together.
        let solvers: Vec<_> =
            if own.len() > MAX_PROGRAMS { Vec::new() } else { own.iter().filter_map(whole).collect() };
        let is_several = solvers.len() > 1
            && solvers
                .iter()
                .all(|(_, alone)| alone.as_ref().is_ok_and(|alone| alone.check(&examiner.settings).is_ok()));
        match (own.first(), solvers.first()) {
            _ if is_several || (own.len() == 1 && solvers.len() == 1) => projects.extend(solvers),
            (Some(first), solver) => {
                projects.push((solver.map_or(&first.shown, |(shown, _)| shown).clone(), project(&own)))
            }
            (None, _) => {}
        }
    }
    projects
}

/// One of a student's programs, judged.
pub(crate) struct JudgedProgram {
    /// Its source files, the solver's first.
    pub files: Vec<String>,
    /// Their texts.
    pub sources: Vec<String>,
    pub judgement: Result<Judgement>,
}

/// Judges each program among a student's files.
pub(crate) fn judge_all(examiner: &Examiner, files: &[File], mazes: &[Maze]) -> Vec<JudgedProgram> {
    let one = |(shown, project): (String, Result<Project>)| {
        let project = match project {
            Ok(project) => project,
            Err(reason) => {
                return JudgedProgram { files: vec![shown], sources: Vec::new(), judgement: Err(reason) };
            }
        };
        let sources = || project.sources.iter().filter(|source| !source.is_support);
        let own = files.iter().find(|file| file.shown == shown);
        let has_several = sources().count() > 1;
        let name = if has_several { "." } else { own.map_or("", File::name) };
        // A file in an archive has no path that a command could name.
        let on_disk = own.and_then(|file| file.on_disk.as_deref());
        let path = if has_several {
            on_disk.and_then(Path::parent).filter(|folder| folder.is_dir())
        } else {
            on_disk
        };
        let paths = [&path.map_or(name.into(), Path::to_string_lossy), name].map(printable);
        let is_part = |file: &&File| {
            has_several && file.shown != shown && sources().any(|source| source.name == file.name())
        };
        let parts = files.iter().filter(is_part).map(|file| file.shown.clone());
        JudgedProgram {
            files: [shown.clone()].into_iter().chain(parts).collect(),
            sources: sources().map(|source| source.text.clone()).collect(),
            judgement: judge_one(examiner, project, mazes, paths),
        }
    };
    projects(files, examiner).into_iter().map(one).collect()
}

fn judge_one(examiner: &Examiner, project: Project, mazes: &[Maze], paths: [String; 2]) -> Result<Judgement> {
    examiner.runner.check()?;
    project.check(&examiner.settings)?;
    let program = Program::build(project, &examiner.runner)?;
    let examination = examiner.examine(&program, mazes)?;
    let (reading, style) = (&examination.reading, examination.behaviour.style);
    let mut judgement = Judgement {
        score: examination.score(),
        style,
        shows_order: examination.behaviour.is_order_known,
        maze: reading.own.clone(),
        slips: Vec::new(),
        is_one_idea: false,
        content: Content::Program,
        reading: examination.remarks(&program),
        evidence: None,
    };
    let Some(diagnosis) = examination.verdict.clone()? else { return Ok(judgement) };
    let (trial, diagnosis) = examiner.shrink(&program, &examination, diagnosis);
    let own = convert::trace(&program, reading, &examination.behaviour, &trial);
    // Of the orders that the program may have, the one that it follows longest.
    let asked = examination.asked_style(&examiner.fixed);
    let others = examination.behaviour.orders.iter().filter(|_| examiner.fixed.order.is_none());
    let run = |&order| {
        let right = crate::course::style::reference(
            &trial.maze,
            &Style { solver: Solver { order, ..asked.solver }, ..asked },
        )?;
        Ok::<_, Doubt>((parting(&own, &right), right))
    };
    let further = |best: ((u32, _), _), next: ((u32, _), _)| if next.0.0 > best.0.0 { next } else { best };
    let ((own_step, step), right) = others.flat_map(run).fold(run(&asked.solver.order)?, further);
    // With an order that changes from cell to cell, the runs part where nothing is wrong.
    let can_compare = !examination.behaviour.orders.is_empty() || examiner.fixed.order.is_some();
    let (own_step, step) = (Some(own_step).filter(|_| can_compare), step.filter(|_| can_compare));
    let call = own_step
        .map(|number| own.cursor().take(number as usize).last().and_then(|step| step.call()).unwrap_or(1));
    let grid = trial.maze.grid.lines().collect::<Vec<_>>().join("/");
    let options = [&["--grid".to_owned(), grid], &examiner.record_options[..]].concat();
    judgement.slips.push(Slip {
        id: diagnosis.id,
        call,
        line: Some(diagnosis.line as usize),
        cell: None,
        what: diagnosis.what,
    });
    let [teachers_path, students_path] = paths;
    judgement.evidence = Some(Box::new(Evidence {
        right,
        step,
        own: Some(OwnRun { trace: own, step: own_step, teachers_path, students_path, options }),
    }));
    Ok(judgement)
}

/// The step of each run at which the two first differ. The correct run has none if it is over by then.
///
/// Only calls and returns can be seen of a program, so a test before a call is no difference,
/// unless the program calls the very cell that the test turns down.
fn parting(own: &Trace, right: &Trace) -> (u32, Option<u32>) {
    let tested = |step: &Step| match step {
        Step::Attempt(attempt) if attempt.call.is_none() => Some(attempt.pos),
        _ => None,
    };
    let (mut due, mut last) = ((1..).zip(right.cursor()), 0);
    for (number, step) in (1..).zip(own.cursor()).filter(|(_, step)| tested(step).is_none()) {
        let called = if let Step::Attempt(attempt) = step { Some(attempt.pos) } else { None };
        match due.find(|(_, each)| tested(each).is_none_or(|pos| Some(pos) == called)) {
            Some((_, each)) if each.does_the_same(&step) && tested(&each).is_none() => last = number,
            other => return (number, other.map(|(number, _)| number)),
        }
    }
    // The program has stopped. What it should have done next may well be a test.
    (last.max(1), due.next().map(|(number, _)| number))
}
