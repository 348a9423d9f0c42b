//! What counts for a grade, what becomes of the other files, and that one student never costs another.

use serde_json::{Value, json};

use crate::answers::{calls, table};
use crate::class::{RIGHT, WRONG, by_student};
use crate::support::{Dir, assert_has, toolchain, zipped};

const SOLVER: &str = "maze = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 1, 1, 1], [0, 0, 0, 0]]
def find(x, y):
    if x < 0 or y < 0 or x > 3 or y > 3 or maze[x][y] != 0:
        return False
    if x == 3 and y == 3:
        return True
    maze[x][y] = 2
    return find(x - 1, y) or find(x, y + 1) or find(x + 1, y) or find(x, y - 1)
";

fn program() -> String {
    format!("{SOLVER}print(find(0, 0))\n")
}

fn passed_over(dir: &Dir, line: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&dir.run(&format!("grade {line} --format json")).out).unwrap();
    let line =
        |each: &Value| format!("{} {}", each["file"].as_str().unwrap(), each["reason_id"].as_str().unwrap());
    report["passed_over"].as_array().unwrap().iter().map(|each| line(each).replace('\\', "/")).collect()
}

#[test]
fn a_lab_takes_only_programs_and_a_worksheet_only_written_work() {
    let dir = Dir::new();
    dir.ok("init lab --language python");
    assert_has(&dir.read("lab/assignment.toml"), &["\naccepts = [\"program\"]"]);
    dir.write("kim.txt", "DDDDDDRRURRDRRDR")
        .write("old.toml", "mazes = ['classic']\nprogram.support = ['lab/driver.py']");
    for assignment in ["lab", "old.toml"] {
        let grades = dir.grades(&format!("kim.txt --assignment {assignment}"));
        assert_eq!(by_student(&grades), ["kim ungraded grade-wants-program"]);
    }
    dir.ok("handout dead-end -o week");
    dir.write("old.toml", "mazes = ['dead-end']\nrequire = ['calls']");
    dir.write("in/kim/a.py", program())
        .write("in/lee/a.py", SOLVER.replace("= 2", "= 0"))
        .write("in/lee/a.csv", table(&calls(&dir.json("trace dead-end"), false)));
    for assignment in ["week", "old.toml"] {
        let line = format!("in --assignment {assignment}");
        assert_eq!(by_student(&dir.grades(&line)), ["kim ungraded grade-wants-written", "lee correct"]);
        assert_eq!(passed_over(&dir, &line), ["in/kim/a.py not-accepted", "in/lee/a.py not-accepted"]);
    }
    assert_has(
        &dir.write("old.toml", "accepts = []").refusal("grade in --assignment old.toml"),
        &["accepts"],
    );
}

#[test]
fn where_the_kind_of_work_is_not_set_and_matters_the_teacher_is_asked() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("in/kim/a.py", program().replace("= 2", "= 0")).write("in/kim/output.txt", RIGHT);
    dir.write("in/lee/a.py", program()).write("in/lee/output.txt", WRONG);
    let verdicts = |options: &str| by_student(&dir.grades(&format!("in --maze dead-end {options}")));
    assert_eq!(verdicts(""), ["kim ungraded grade-which-work", "lee correct"]);
    assert_eq!(verdicts("--accepts program"), ["kim wrong visited", "lee correct"]);
    assert_eq!(verdicts("--accepts written"), ["kim correct", "lee wrong wrong-path"]);
    assert_eq!(verdicts("--accepts written,program"), ["kim correct", "lee correct"]);
}

#[test]
fn an_answer_that_is_right_on_a_classmates_maze_is_held() {
    let dir = Dir::new();
    dir.ok("handout --variants 4 -o quiz");
    let trace = dir.json("trace quiz/teacher/mazes/4.txt");
    let whole = table(&calls(&trace, false));
    let without_given: Vec<&str> = whole.lines().take(1).chain(whole.lines().skip(5)).collect();
    let grid: Vec<&str> =
        trace["final_grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    dir.write("in/1.csv", &whole)
        .write("in/2.csv", without_given.join("\n"))
        .write("in/3.txt", grid.join("\n"));
    let grades = dir.write("in/4.csv", &whole).grades("in --assignment quiz --feedback pages");
    for grade in &grades[..3] {
        assert_eq!(
            (&grade["reason_id"], &grade["notes"]),
            (&json!("grade-other-maze"), &json!(["exactly right on the maze of 4"]))
        );
    }
    assert_eq!(grades[3]["verdict"], "correct");
    assert!(!dir.read("pages/1.html").contains("maze of 4"));
}

#[test]
fn identical_programs_are_noted_and_keep_their_marks() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("in/kim.py", program()).write("in/lee.py", program().replace('\n', "\r\n\r\n"));
    let grades = dir.write("in/park.py", program().replace("maze", "grid")).grades("in");
    assert_eq!(by_student(&grades), ["kim correct", "lee correct", "park correct"]);
    assert_has(&grades[0]["notes"].to_string(), &["the same program as lee\""]);
    assert!(!grades[2]["notes"].to_string().contains("the same program"));
}

#[test]
fn a_resubmitted_canvas_file_is_imported_by_its_own_name() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let main = b"from solver import find\nprint(find(0, 0))\n";
    let files: [(&str, &[u8]); 4] = [
        ("doe_11_51_solver-1.py", SOLVER.as_bytes()),
        ("doe_11_52_main-1.py", main),
        ("roe_12_53_solver-0a1b2c3d-0000-4000-8000-0123456789ab.py", SOLVER.as_bytes()),
        ("roe_12_54_main.py", main),
    ];
    assert_eq!(
        by_student(&Dir::new().write("in.zip", zipped(&files)).grades("in.zip")),
        ["11 correct", "12 correct"]
    );
}

#[test]
fn every_file_is_graded_or_passed_over_with_its_reason() {
    let dir = Dir::new();
    for number in 0..60 {
        dir.write(&format!("in/kim/{number:02}.txt"), "Week 3");
    }
    dir.write("in/kim/last.txt", RIGHT)
        .write("in/kim/old.txt", WRONG)
        .write("in/kim/Maze.class", "")
        .write("in/m.txt", "001\n011\n000");
    std::fs::create_dir(dir.path("in/lee")).unwrap();
    assert_eq!(by_student(&dir.grades("in --maze in/m.txt")), ["kim correct"]);
    let passed = passed_over(&dir, "in --maze in/m.txt");
    assert_eq!(passed[..3], ["in/m.txt teachers-file", "in/lee empty-folder", "in/kim/Maze.class litter"]);
    assert_eq!(passed[62..], ["in/kim/59.txt no-answer", "in/kim/old.txt other-counts"]);
    assert_has(&dir.run("grade in --maze in/m.txt").out, &["Passed over, with no answer in them (60)"]);
}

#[test]
fn earlier_results_and_the_handout_are_not_students() {
    let dir = Dir::new();
    dir.write("kim.txt", RIGHT)
        .write("lee.txt", WRONG)
        .write("book.csv", "name,score\nkim,\n")
        .ok("handout dead-end -o week");
    let grade = "grade . --assignment week --points 10 --gradebook book.csv --force";
    for lang in ["en", "ko"] {
        for extension in ["html", "md", "json", "csv", "xml", "txt", "html"] {
            let run = dir
                .run(&format!("{grade} --lang {lang} --feedback {lang}-{extension} -o {lang}.{extension}"));
            assert_eq!(run.status, 1, "{}", run.err);
        }
    }
    let grades = dir.grades(&grade["grade ".len()..]);
    assert_eq!(grades.iter().map(|grade| &grade["student"]).collect::<Vec<_>>(), ["kim", "lee"]);
}

#[test]
fn too_much_from_one_student_costs_nobody_else() {
    let dir = Dir::new();
    dir.write("in/kim/a.txt", RIGHT).write("in/lee/a.txt", RIGHT).write("in/park/a.txt", RIGHT);
    for number in 0..18 {
        std::fs::File::create(dir.path(&format!("in/lee/{number}.log"))).unwrap().set_len(30 << 20).unwrap();
    }
    for number in 0..5001 {
        dir.write(&format!("in/park/{number}"), "");
    }
    let expected = ["kim correct", "lee ungraded submission-too-large", "park ungraded too-many-files"];
    assert_eq!(by_student(&dir.grades("in --maze dead-end")), expected);
    let modules: Vec<String> = (0..50_001).map(|number| format!("lee/node_modules/{number}.js")).collect();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for name in modules.iter().map(String::as_str).chain(["kim/a.txt", "lee/a.txt"]) {
        zip.start_file(name, stored).unwrap();
        std::io::Write::write_all(&mut zip, RIGHT).unwrap();
    }
    dir.write("in.zip", zip.finish().unwrap().into_inner());
    assert_eq!(by_student(&dir.grades("in.zip --maze dead-end")), ["kim correct", "lee correct"]);
}

#[cfg(unix)]
#[test]
fn an_unreadable_folder_costs_nobody_else() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let dir = Dir::new();
    dir.write("in/kim/a.txt", RIGHT).write("in/lee/a.txt", WRONG).write("in/lee/final/a.txt", RIGHT);
    let set_mode =
        |name: &str, mode| std::fs::set_permissions(dir.path(name), PermissionsExt::from_mode(mode)).unwrap();
    set_mode("", 0o755);
    set_mode("in/lee/final", 0);
    // Root reads everything, and another user may not reach the binary where it was built.
    std::fs::copy(env!("CARGO_BIN_EXE_mazetrace"), dir.path("mazetrace")).unwrap();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "./mazetrace grade in --maze dead-end --format json"]).current_dir(dir.path(""));
    if dir.path("").metadata().unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    let run = crate::support::finish(&mut command);
    set_mode("in/lee/final", 0o755);
    let report: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    assert_eq!(
        by_student(report["submissions"].as_array().unwrap()),
        ["kim correct", "lee ungraded cannot-read"]
    );
}
