//! Tests that the core needs no disk: every file here is in memory. They pass with any features.

use std::io::{Cursor, Write};
use std::path::Path;

use crate::base::files::{Files, MIB};
use crate::base::memory::Memory;
use crate::course::assignment::Assignment;
use crate::course::file::File;
use crate::course::judgement::JudgedProgram;
use crate::course::roster;
use crate::course::verdict::Verdict;
use crate::grade::gather::{Sieve, Sorting};
use crate::grade::programs::Programs;
use crate::grade::{Assessor, Class, Run, TableOptions};
use crate::handout::{Handout, Lesson, Paper, SheetFormat, Variant, default_recipe};
use crate::render::grades::{GradeFormat, Results, is_results};
use crate::render::{CodeLanguage, Templates, Voice};
use crate::trace::{Step, Trace};
use crate::{Axes, Lang, Maze, Solver};

const LESSON: &str = "# Week 3\n\n![](logo.png)\n\n```mazetrace\nmaze\nmaze: small.txt\n```\n\n\
    ```mazetrace\ncode\nlanguage: py\n```\n\n```mazetrace\nexercise stack\n```\n";

/// A teacher's files, with the handout that is made from them under `week3`.
fn course() -> (Memory, Vec<Variant>) {
    let mut files = Memory::default();
    files.add("own/lesson.md", LESSON);
    files.add("own/logo.png", "logo");
    files.add("own/small.txt", "00\n10\n");
    files.add("look/handout.css", "h1 { color: teal }");
    files.add("class.csv", "id,name\n2027001,Kim\n2027002,Lee\n2027003,Park\n");
    let handout = Handout {
        lesson: Lesson::open(&files, Path::new("own/lesson.md")).unwrap(),
        solver: Solver::default(),
        voice: Voice::new(Lang::En, Axes::default()),
        code: CodeLanguage::default(),
        format: SheetFormat::Html,
        paper: Paper::A4,
        is_separate: false,
        is_practice: false,
        templates: Templates::open_in(&files, Path::new("look")).unwrap(),
    };
    let students = roster::read(&files, Path::new("class.csv"), &[]).unwrap();
    let variants = handout.deal(&default_recipe(handout.solver), None, 1, &students).unwrap();
    for (name, bytes) in handout.files(&variants, None, &|| ()).unwrap() {
        files.add(format!("week3/{name}"), bytes);
    }
    (files, variants)
}

/// Each call as a student would write it.
fn calls(trace: &Trace) -> Vec<String> {
    let written = |step| match step {
        Step::Attempt(attempt) => Some(format!("find({}, {})\n", attempt.pos.row, attempt.pos.col)),
        Step::Return(_) => None,
    };
    trace.cursor().filter_map(written).collect()
}

fn zipped(members: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn assignment(files: &Memory) -> Assignment {
    Assignment::open(files, &Assignment::locate(files, Path::new("week3"))).unwrap()
}

struct NoPrograms;

impl Programs for NoPrograms {
    fn judged(&self, _: &[File], _: &[Maze]) -> Vec<JudgedProgram> {
        panic!("only written answers were handed in")
    }
}

fn grade(files: &Memory, assignment: &Assignment, submissions: &str) -> Class {
    let sieve = Sieve::new(files, &assignment.files(), &[], is_results);
    let run = Run {
        assessor: Assessor { assignment, programs: &NoPrograms },
        files,
        mazes: Vec::new(),
        starter: None,
        submissions: &[submissions.into()],
        sorting: Sorting::Usual,
        sieve: &sieve,
        gradebook: None,
        earlier_copy: None,
        marks: None,
        options: &TableOptions::default(),
    };
    run.grade(&|_| ()).map_err(|refused| refused.cause).unwrap().class
}

#[test]
fn a_handout_is_made_and_a_zip_of_answers_to_it_is_graded() {
    let (mut files, variants) = course();
    let sheet =
        String::from_utf8(files.read(Path::new("week3/students/2027001.html"), MIB).unwrap()).unwrap();
    for part in ["Week 3", "Kim", "color: teal", "data:image/png;base64,bG9nbw==", "data-language=\"python\""]
    {
        assert!(sheet.contains(part), "{part} is not on the sheet");
    }

    let right = calls(variants[0].trace().unwrap());
    let mut one_left_out = calls(variants[1].trace().unwrap());
    one_left_out.remove(1);
    files.add(
        "inbox/answers.zip",
        zipped(&[("2027001.txt", right.concat()), ("2027002.txt", one_left_out.concat())]),
    );
    let assignment = assignment(&files);
    let class = grade(&files, &assignment, "inbox");
    assert_eq!(files.top(), ["class.csv", "inbox", "look", "own", "week3"].map(Path::new));

    let verdicts: Vec<_> = class.grades.iter().map(|grade| (grade.who(), grade.verdict())).collect();
    assert_eq!(verdicts, [("2027001 Kim".into(), Verdict::Correct), ("2027002 Lee".into(), Verdict::Wrong)]);
    assert_eq!(class.missing.iter().map(|student| &student.name).collect::<Vec<_>>(), ["Park"]);
    let templates = Templates::default();
    let results = Results {
        class: &class,
        assignment: &assignment,
        lang: Lang::En,
        templates: &templates,
        pages: None,
        identity: "week3",
    };
    assert!(results.render(GradeFormat::Html).unwrap().contains("skipped-call"));
}
