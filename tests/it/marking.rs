//! The marks of a worksheet: for its saved file, for a typed table, and with the teacher's own points.

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use crate::support::{Dir, assert_has, brief};

pub const HANDOUT: &str = "handout dead-end -o week";
pub const CHOICES: [(&str, &str); 10] = [
    ("backtrack-N", "outside"),
    ("backtrack-E", "wall"),
    ("backtrack-S", "wall"),
    ("backtrack-W", "visited"),
    ("backtrack-mark", "blocked"),
    ("backtrack-next", "try-S"),
    ("order-calls", "fewer"),
    ("bug-line", "guard-0"),
    ("bug-kind", "bounds"),
    ("bug-effect", "reads-outside"),
];
const TABLE: &str = "\
1 - - (0, 0) explore true
2 1 N (-1, 0) outside false
3 1 E (0, 1) explore false
4 3 N (-1, 1) outside false
5 3 E (0, 2) wall false
6 3 S (1, 1) wall false
7 3 W (0, 0) visited false
8 1 S (1, 0) explore true
9 8 N (0, 0) visited false
10 8 E (1, 1) wall false
11 8 S (2, 0) explore true
12 11 N (1, 0) visited false
13 11 E (2, 1) explore true
14 13 N (1, 1) wall false
15 13 E (2, 2) exit true
";

pub fn points(grade: &Value) -> Value {
    grade["exercises"].as_array().unwrap().iter().map(|each| each["points"].clone()).collect()
}

fn week() -> Dir {
    let dir = Dir::new();
    dir.ok(HANDOUT);
    dir
}

/// A saved file with only these replies.
pub fn saved(dir: &Dir, page: &str, replies: &str) -> String {
    let page = dir.read(page);
    let value = |key: &str| page.split(&format!("\"{key}\":\"")).nth(1).unwrap().split('"').next().unwrap();
    format!("[mazetrace-sheet] 1\n[sheet] {}\n[maze] {}\n{replies}\n[end]\n", value("sheet"), value("maze"))
}

fn table_points(dir: &Dir, table: &str) -> (String, f64) {
    let grade = dir.write("a.txt", table).grades("a.txt --assignment week").remove(0);
    (brief(&grade), grade["exercises"][0]["points"].as_f64().unwrap())
}

#[test]
fn a_misconception_costs_once_and_more_than_a_slip() {
    let dir = week();
    let without_dead_end: String = TABLE
        .lines()
        .filter(|row| !('3'..='7').any(|n| row.starts_with(&format!("{n} "))))
        .map(|row| format!("{row}\n"))
        .collect();
    let swapped =
        regex::Regex::new(r"(?m)^((?:[5-9]|1\d) .*)\((\d), (\d)\)").unwrap().replace_all(TABLE, "$1($3, $2)");
    let previous_row = regex::Regex::new(r"(?m)^(6|7|8|10|11|13|15) \d+").unwrap().replace_all(TABLE, "$1 5");
    assert_eq!(table_points(&dir, TABLE), ("correct".into(), 4.0));
    assert_eq!(
        table_points(&dir, &TABLE.replace("(1, 1) wall false\n7", "(1, 1) wall true\n7")),
        ("wrong wrong-return".into(), 3.91)
    );
    assert_eq!(
        table_points(&dir, &TABLE.replace("explore true", "explore false")),
        ("wrong result-dropped".into(), 3.0)
    );
    assert_eq!(table_points(&dir, &swapped), ("wrong swapped-axes".into(), 3.2));
    assert_eq!(table_points(&dir, &previous_row), ("wrong wrong-caller".into(), 3.2));
    let (mistake, points) = table_points(&dir, &without_dead_end);
    assert!(mistake == "wrong skipped-dead-end" && (2.0..3.0).contains(&points), "{mistake} {points}");
}

#[test]
fn a_wrong_value_never_beats_a_blank_and_a_printed_row_is_not_blamed() {
    let dir = week();
    let rows: Vec<&str> = TABLE.lines().collect();
    for chosen in [&[0][..], &[2], &[14], &[12, 14], &[0, 7, 10, 12, 14], &[2, 4, 5, 6]] {
        let with = |value: &dyn Fn(&str) -> &str| -> String {
            let row = |(index, row): (usize, &&str)| {
                let (head, own) = row.rsplit_once(' ').unwrap();
                format!("{head} {}\n", if chosen.contains(&index) { value(own) } else { own })
            };
            rows.iter().enumerate().map(row).collect()
        };
        let wrong = table_points(&dir, &with(&|own| if own == "true" { "false" } else { "true" })).1;
        assert!(wrong <= table_points(&dir, &with(&|_| "")).1, "{chosen:?}");
    }
    assert_eq!(table_points(&dir, &TABLE.replace("2 1 N (-1, 0) outside", "2 1 N (1, 0) wall")).0, "correct");
}

#[test]
fn typed_answers_may_have_ditto_marks_slips_of_the_finger_and_a_drawn_grid() {
    let dir = week();
    let row = regex::Regex::new(r"(?m)^(\d+) (\S+) (\S+) (\(.*\)) (\w+) ").unwrap();
    let tabbed =
        format!("#\tcaller\tdir\tcell\toutcome\treturns\n{}", row.replace_all(TABLE, "$1\t$2\t$3\t$4\t$5\t"));
    for ditto in ["〃", "\""] {
        let text = tabbed
            .replace("6\t3\tS\t(1, 1)\twall\tfalse", &format!("6\t{ditto}\tS\t(1, 1)\t{ditto}\t{ditto}"));
        assert_eq!(table_points(&dir, &text.replace("exit\ttrue", "exit\tture")), ("correct".into(), 4.0));
    }
    for (grid, expected) in [("S ✕ #\n○ # #\n○ ○ E", 1.0), ("OX1\nO11\nOOO", 1.0), ("○○■\n○■■\n○○○", 0.83)]
    {
        let grade =
            &dir.write("a.txt", format!("{TABLE}\n4. Grid\n{grid}\n")).grades("a.txt --assignment week")[0];
        assert_eq!(grade["exercises"][3]["points"], expected, "{grid}");
    }
}

#[test]
fn a_sheet_that_is_marked_in_part_gets_no_full_marks_until_the_teacher_adds_theirs() {
    let dir = week();
    dir.write("in/kim.txt", TABLE).write("book.csv", "id,name,score\nkim,,\nlee,,\n");
    let run = dir.run("grade in/kim.txt --assignment week --gradebook book.csv");
    assert_has(&run.out, &["4 of the 4 points", "2. Draw the stack: –/1"]);
    assert!(!run.out.contains("100%") && run.err.contains("waits for your decision"));
    assert_eq!(dir.read("book-graded.csv"), dir.read("book.csv"));

    let headings = dir.read("week/teacher/marks.csv");
    dir.write("marks.csv", format!("{headings}kim,,,1,1,\"0,5\",1,1,0\nlee,,3,1,1,1,1,1,1\npark,,,,,,,,\n"));
    dir.run("grade in --assignment week --merge marks.csv --gradebook book.csv --force");
    assert_eq!(dir.read("book-graded.csv"), "id,name,score\nkim,,8.5\nlee,,9\n");
    assert_eq!(dir.grades("--assignment week --merge marks.csv")[1]["points"], 9.0);
    dir.write("marks.csv", format!("{headings}kim,,5,,,,,,\n"));
    assert_has(&dir.refusal("grade in --assignment week --merge marks.csv"), &["line 2", "from 0 to 4"]);

    dir.write("old.toml", "mazes = ['dead-end']\nrequire = ['calls']\ngiven_calls = 4");
    assert_has(
        &dir.ok("grade in/kim.txt --assignment old.toml"),
        &["The tracing table is right. Nothing else"],
    );
}

#[test]
fn a_saved_file_survives_a_text_box_and_is_never_marked_on_another_maze() {
    let dir = Dir::new();
    dir.write("class.csv", "id,name\n2027001,Kim\n2027002,Lee\n")
        .ok("handout --roster class.csv --exercises order -o week");
    let key = dir.read("week/teacher/2027001-key.html");
    let change = if key.contains("<b>fewer calls</b>") { "fewer" } else { "more" };
    let text =
        saved(&dir, "week/students/2027001.html", &format!("[order-calls] {change}\n[order-why] a <i>\nb"));
    let escaped = text.replace('<', "&lt;");
    let forms = [
        ("2027001.txt", text.replace('\n', "\r\n")),
        ("2027001.txt", format!("Here it is:\n{}", text.replace('\n', " "))),
        ("2027001.html", format!("<p>{}</p>", escaped.replace(' ', "&nbsp;").replace('\n', "</p><p>"))),
        ("nobody.txt", text.clone()),
    ];
    for (file, text) in forms {
        let grade = &dir.write(file, &text).grades(&format!("{file} --assignment week"))[0];
        assert_eq!(
            grade["exercises"],
            json!([{"name": "order", "points": 0.5, "out_of": 1.0, "verdict": "wrong", "why": "a <i> b"}])
        );
    }
    assert_has(
        &dir.run("grade nobody.txt --assignment week --format html").out,
        &["a &lt;i&gt; b", "in dead ends"],
    );
    let doubts = [
        (text.clone(), "2027002.txt", "grade-other-maze"),
        (text.replace("[end]", ""), "2027001.txt", "sheet-cut-short"),
        (dir.read("week/students/2027001.html"), "2027001.html", "sheet-page-itself"),
    ];
    for (text, file, reason) in doubts {
        assert_eq!(
            dir.write(file, text).grades(&format!("{file} --assignment week"))[0]["reason_id"],
            reason
        );
    }
}

#[test]
fn a_workbook_gets_its_scores_and_keeps_the_rest() {
    let dir = Dir::new();
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "cover").unwrap();
    let sheet = book.add_worksheet().set_name("class").unwrap();
    sheet.write_row(1, 0, ["학번", "이름", "점수", "비고", "합계"]).unwrap();
    sheet.write_row(2, 0, ["2027001", "김민수", "-", "note"]).unwrap().write_formula(2, 4, "=C3*2").unwrap();
    sheet.write_row(4, 0, ["2027002", "이서연"]).unwrap().write(4, 3, "after").unwrap();
    sheet.write_row(5, 0, ["2027003", "박지훈"]).unwrap();
    dir.write("book.xlsx", book.save_to_buffer().unwrap());
    (1..=3).for_each(|number| _ = dir.write(&format!("in/202700{number}.txt"), TABLE));
    let line = "grade in --maze dead-end --points 5 --gradebook book.xlsx";
    let korean = dir.ok(&format!("{line} --column 점수 --lang ko --format csv"));
    assert!(!korean.contains("correct"), "{korean}");
    let mut filled: Xlsx<_> = calamine::open_workbook(dir.path("book-graded.xlsx")).unwrap();
    let cells = filled.worksheet_range("class").unwrap();
    let at = |row, col| cells.get_value((row, col)).cloned().unwrap();
    assert_eq!([at(2, 2), at(4, 2), at(5, 2)], [5.0; 3].map(Data::Float));
    assert_eq!([at(2, 3), at(4, 3)], ["note", "after"].map(|text| Data::String(text.into())));
    assert_eq!(filled.worksheet_formula("class").unwrap().get_value((2, 4)).unwrap(), "C3*2");
    std::fs::remove_file(dir.path("book-graded.xlsx")).unwrap();
    assert_has(&dir.refusal(&format!("{line} --overwrite --column 합계")), &["E3", "formula"]);
}

#[test]
fn the_difference_between_two_orders_is_accounted_for_in_full() {
    let text = Dir::new().ok("compare dead-end --orders NESW,SENW");
    assert_has(
        &text,
        &[
            "NESW makes 15 calls: 5 on its path, 5 rejected beside that path, and 5 in dead ends (5 from (0, 1)).",
        ],
    );
}
