//! The teacher's word: the marks file, late work, comments, feedback for a course site, and similar programs.

use serde_json::{Value, json};

use crate::class::{RIGHT, WRONG};
use crate::support::{Dir, assert_has, toolchain};

const GRADE: &str = "grade in --assignment a.toml --gradebook book.csv --force";

/// Ann is right, Ben has 8 of 10, Cho can't be graded, and Dee has handed in nothing.
pub fn class(settings: &str) -> Dir {
    let dir = Dir::new();
    dir.write("a.toml", format!("title = 'Lab'\npoints = 10\nmazes = ['dead-end']\n{settings}"))
        .write("in/2027001.txt", RIGHT)
        .write("in/2027002.txt", WRONG)
        .write("in/2027003.txt", "I could not do it")
        .write("book.csv", "id,name,Lab /20,Lab comment\n2027001,Ann Ash,,\n2027002,Ben Birch,,\n2027003,Cho Cedar,,\n2027004,Dee Dale,,\n");
    dir
}

/// What follows the id and the name in each row of the filled gradebook.
pub fn filled(dir: &Dir) -> Vec<String> {
    dir.read("book-graded.csv")
        .lines()
        .skip(1)
        .map(|row| row.splitn(3, ',').nth(2).unwrap().to_owned())
        .collect()
}

/// A solver in Python with names and a layout of its own. `steps` are its moves.
pub fn solver([maze, go, r, c]: [&str; 4], steps: &str) -> String {
    let text = "MAZE = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]\ndef GO(R, C):\n    if R < 0 or C < 0 or R >= len(MAZE) or C >= len(MAZE[0]):\n        return False\n    \
        if MAZE[R][C] != 0:\n        return False\n    if R == len(MAZE) - 1 and C == len(MAZE[0]) - 1:\n        return True\n    MAZE[R][C] = 2\n    \
        return STEPS\nprint(GO(0, 0))\n";
    text.replace("STEPS", steps).replace("MAZE", maze).replace("GO", go).replace('R', r).replace('C', c)
}

pub const FOUR_WAYS: &str = "GO(R - 1, C) or GO(R, C + 1) or GO(R + 1, C) or GO(R, C - 1)";

#[test]
fn decisions_reach_the_gradebook_the_json_and_the_pages() {
    for headings in ["id,score,adjust,days_late,comment", "학번,점수,가감점,지각 일수,코멘트"] {
        let dir = class("late_per_day = 0.1");
        let rows =
            "2027001,,-1,2,=1+1\n2027002,10,,,<b>Fine</b> after all\n2027003,3,+9,,\n2027004,6,,,On paper";
        dir.write("m.csv", format!("{headings}\n{rows}"));
        let grades = dir.grades(&format!("{} --merge m.csv --feedback pages", &GRADE[6..]));
        assert_eq!(filled(&dir), ["14,'=1+1", "20,<b>Fine</b> after all", "20,", "12,On paper"]);
        assert_eq!(
            Value::from_iter(grades.iter().map(|grade| grade["points"].clone())),
            json!([7.0, 10.0, 10.0, 6.0])
        );
        assert_eq!(
            grades[0]["decision"],
            json!({"score": null, "adjust": -1.0, "days_late": 2, "comment": "=1+1"})
        );
        assert_has(
            &dir.read("pages/2027001.html"),
            &["7/10 (10 for the work, −1 from the teacher, −2 for 2 days late)"],
        );
        let [ben, cho, dee] = [2, 3, 4].map(|number| dir.read(&format!("pages/202700{number}.html")));
        assert_has(&ben, &["score: 10/10", "&lt;b&gt;Fine"]);
        assert!(!ben.contains("first mistake") && !cho.contains("Not graded") && !dee.contains("No file"));
    }
}

#[test]
fn a_lower_score_is_not_called_correct_and_replaces_the_gradebooks() {
    let dir = class("");
    dir.write("book.csv", "id,name,Lab /10\n2027001,Ann Ash,9\n2027002,Ben Birch,9\n")
        .write("m.csv", "name,score,days_late\nAnn Ash,3,4");
    dir.run(&format!("{GRADE} --merge m.csv --feedback pages"));
    assert_eq!(filled(&dir), ["3", "9"]);
    assert!(!dir.read("pages/2027001.html").contains("Correct"));
}

#[test]
fn a_bad_cell_is_named_and_nothing_is_written() {
    for (row, cause) in [
        ("2027001,11,,", "cell B3, under \"score\", is not a number of points from 0 to 10"),
        ("2027001,,minus one,", "cell C3, under \"adjust\""),
        ("2027001,,,1.5", "cell D3, under \"days_late\""),
        ("2027002,1,,", "both at m.csv:2 and at m.csv:3"),
    ] {
        let dir = class("");
        dir.write("m.csv", format!("id,score,adjust,days_late\n2027002,5,,\n{row}"));
        assert_has(&dir.refusal(&format!("{GRADE} --merge m.csv --feedback pages -o class.html")), &[cause]);
        assert_eq!(dir.list(""), ["a.toml", "book.csv", "in", "m.csv"]);
    }
}

#[test]
fn our_own_table_of_results_is_not_taken_for_decisions() {
    let dir = class("");
    dir.run("grade in --assignment a.toml -o results.csv");
    assert_has(&dir.refusal("grade in --assignment a.toml --merge results.csv"), &["--ignore-column=score"]);
}

#[test]
fn a_row_finds_its_students_work_under_any_name_that_a_list_knows() {
    let dir = class("");
    dir.write("site/ashann_11_51_a.txt", RIGHT).write("site/birchben_12_52_a.txt", RIGHT);
    dir.write(
        "book.csv",
        "Student,ID,SIS User ID,Lab (7)\nPoints Possible,,,10\nAnn Ash,11,2027001,\nBen Birch,12,2027002,\n",
    );
    dir.write("m.csv", "id,adjust\n2027002,-2").write("own/2027002 Ben.txt", RIGHT);
    assert_eq!(dir.grades("site --assignment a.toml --gradebook book.csv --merge m.csv")[1]["points"], 8.0);
    assert_eq!(dir.grades("own --assignment a.toml --merge m.csv")[0]["points"], 8.0);
}

#[test]
fn days_late_come_from_the_gradebook_and_cost_nothing_unless_that_is_set() {
    let gradescope = "SID,Name,Lab,Lab - Max Points,Lab - Lateness (H:M:S)\n2027001,Ann Ash,,10,24:00:01\n2027002,Ben Birch,,10,00:00:00\n";
    let moodle = "Identifier,ID number,Status,Grade,Maximum grade\n\
        Participant 1,2027001,Submitted for grading - 1 day 3 hours late,,10\n\
        Participant 2,2027002,Submitted for grading - Extension granted until: 9 March,,10\n";
    let korean = "식별자,id 번호,상태,성적,최대 성적\n참가자1,2027001,제출 완료 - 2 일 늦음,,10\n참가자2,2027002,제출 완료,,10\n";
    for book in [gradescope, moodle, korean] {
        for (settings, points) in [("late_per_day = 0.25", 5.0), ("", 10.0)] {
            let grades = class(settings).write("book.csv", book).grades(&GRADE[6..]);
            assert_eq!(
                (&grades[0]["days_late"], &grades[0]["points"]),
                (&json!(2), &json!(points)),
                "{book}"
            );
            assert_eq!(
                (&grades[1]["days_late"], &grades[1]["points"]),
                (&Value::Null, &json!(8.0)),
                "{book}"
            );
        }
    }
}

#[test]
fn the_attempt_that_counts_is_as_late_as_its_time_says() {
    let dir = class("late_per_day = 0.1\ndue = 2027-03-04");
    dir.write("b/1-4 - Ann Ash - Mar 4, 2027 1159 PM/a.txt", RIGHT)
        .write("b/1-4 - Ann Ash - Mar 9, 2027 100 AM/a.txt", WRONG)
        .write("b/2-4 - Ben Birch - Mar 6, 2027 1205 AM/a.txt", RIGHT)
        .write("b/3-4 - Cho Cedar - 2027년 3월 4일 오후 930/a.txt", RIGHT)
        .write("b/Lab_dee_attempt_2027-03-05-00-01-00_a.txt", RIGHT);
    let grades = dir.grades("b --assignment a.toml");
    let told = Value::from_iter(grades.iter().map(|grade| json!([grade["points"], grade["waits"]])));
    assert_eq!(told, json!([[10.0, null], [8.0, null], [10.0, "days-late"], [9.0, null]]));
}

#[test]
fn late_work_from_canvas_waits_for_its_days_and_canvass_own_policy_is_named() {
    let dir = class("late_per_day = 0.1");
    dir.write("site/ashann_LATE_11_51_a.txt", RIGHT).write("site/birchben_12_52_a.txt", RIGHT);
    dir.write("book.csv", "Student,ID,Lab (7)\nPoints Possible,,10\nAnn Ash,11,\nBen Birch,12,\n")
        .write("m.csv", "id,days_late\n11,3");
    let line = GRADE.replace(" in ", " site ");
    assert_has(&dir.run(&line).out, &["Scores that wait for you: 1."]);
    assert_eq!(filled(&dir)[1..], ["", "10"]);
    assert_has(&dir.run(&format!("{line} --merge m.csv")).err, &["late policy in Canvas"]);
    assert_eq!(filled(&dir)[1..], ["7", "10"]);
}

#[test]
fn a_comment_is_text_in_a_workbook_and_in_moodle_and_replaces_none_unasked() {
    use calamine::Reader;
    let (dir, mut book) = (class(""), rust_xlsxwriter::Workbook::new());
    dir.write("m.csv", "id,comment\n2027001,\"=a < b,\nso\"\n2027002,New");
    let sheet = book.add_worksheet().write_row(0, 0, ["id", "Lab", "Comment"]).unwrap();
    sheet.write(1, 0, 2_027_001).unwrap().write_row(2, 0, ["2027002", "", "Sick"]).unwrap();
    let run = dir
        .write("b.xlsx", book.save_to_buffer().unwrap())
        .run("grade in --assignment a.toml --gradebook b.xlsx --merge m.csv");
    assert_has(&run.err, &["already has the comment \"Sick\""]);
    let cells = calamine::open_workbook::<calamine::Xlsx<_>, _>(dir.path("b-graded.xlsx"))
        .unwrap()
        .worksheets()
        .remove(0)
        .1;
    assert_eq!([cells[(1, 2)].to_string(), cells[(2, 2)].to_string()], ["=a < b,\nso", "Sick"]);

    dir.write(
        "book.csv",
        "Identifier,ID number,Grade,Maximum grade,Feedback comments\nParticipant 1,2027001,,10,\n",
    );
    dir.run(&format!("{GRADE} --merge m.csv"));
    assert_eq!(filled(&dir), ["10,10,\"'=a &lt; b,<br>so\""]);
}

#[test]
fn of_several_columns_of_comments_the_one_after_the_scores_is_filled() {
    let dir = Dir::new();
    dir.write("1.txt", "?")
        .write("m.csv", "id,score,comment\n1,4,Good")
        .write("b.csv", "id,One,Feedback,Two,Feedback\n1,3,,,\n");
    dir.run("grade 1.txt --maze dead-end --points 10 --merge m.csv --gradebook b.csv --column Two");
    assert_has(&dir.read("b-graded.csv"), &["1,3,,4,Good"]);
}

#[test]
fn feedback_in_a_zip_has_the_names_that_the_sites_take() {
    let dir = class("");
    for file in [
        "ashann_LATE_11_51_a.txt",
        "birchben_12_52_my_a.txt",
        "poe_13_text.html",
        "Cho Cedar_7_assignsubmission_onlinetext_/a.txt",
    ] {
        dir.write(&format!("site/{file}"), RIGHT);
    }
    let run = dir.run("grade site --assignment a.toml --feedback back.zip");
    assert_has(&run.err, &["Send them yourself (1): 13 poe", "upload: 3."]);
    let zip = zip::ZipArchive::new(std::fs::File::open(dir.path("back.zip")).unwrap()).unwrap();
    let names = Vec::from_iter(zip.file_names().map(|name| name.unwrap().into_owned()));
    assert_eq!(
        names,
        [
            "ashann_LATE_11_51_feedback.html",
            "birchben_12_52_feedback.html",
            "13.html",
            "Cho Cedar_7_assignsubmission_file_feedback.html"
        ]
    );
    assert_has(&dir.refusal("grade site --assignment a.toml --feedback back.zip"), &["--force"]);
}

#[test]
fn a_renamed_copy_is_found_and_what_was_given_does_not_count() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let own = "grid = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]\nseen = set()\ndef walk(y, x):\n    if (y, x) in seen or y not in range(3) or x not in range(4) or grid[y][x]:\n        \
        return False\n    seen.add((y, x))\n    return (y, x) == (2, 3) or any(walk(y + a, x + b) for a, b in [(1, 0), (0, 1), (-1, 0), (0, -1)])\nprint(walk(0, 0))\n";
    let first = solver(["maze", "find", "x", "y"], FOUR_WAYS);
    let copy = solver(["board", "search", "row", "col"], FOUR_WAYS).replace(":\n", ":  # my own\n\n");
    dir.write("in/ann.py", &first)
        .write("in/ben.py", own)
        .write("in/cho.py", copy)
        .write("lab/assignment.toml", "");
    let report = |format: &str| dir.ok(&format!("grade in --assignment lab --format {format}"));
    let similar = || serde_json::from_str::<Value>(&report("json")).unwrap()["similar"].clone();
    assert_eq!(similar(), json!([{"students": ["ann", "cho"], "share": 1.0}]));
    assert_has(&report("html"), &["ann and cho, 100% alike", "def search(row, col)"]);
    // Each of these has nearly all its runs, and so makes them common.
    for nth in 1..=4 {
        dir.write(&format!("in/other{nth}.py"), format!("{first}print({nth})\n"));
    }
    assert_eq!(similar(), json!([{"students": ["ann", "cho"], "share": 1.0}]));
    dir.write("lab/starter/solver.py", first);
    assert_eq!(similar(), json!([]));
}

#[test]
fn a_table_of_more_students_than_any_class_has_is_refused() {
    let dir = class("");
    let rows: String = (0..=50_000).map(|nth| format!("{},5\n", 3_000_000 + nth)).collect();
    dir.write("many.csv", format!("id,score\n{rows}"));
    for option in ["--merge", "--gradebook"] {
        let refusal = dir.refusal(&format!("grade in --assignment a.toml {option} many.csv"));
        assert_has(&refusal, &["many.csv", "at most 50000 students"]);
    }
}
