//! Rosters, gradebooks and assignments as teachers lay them out and type them.

use calamine::{Reader, Xlsx};
use rust_xlsxwriter::{Format, Workbook};

use crate::class::RIGHT;
use crate::support::{Dir, Run, assert_has};

const KIM: &str = "학번|이름|과제\n2027001|김민수";
const LEE: &str = "학번|이름|과제\n2027002|이서연";
const BOTH: &str = "학번|이름|과제\n2027001|김민수\n2027002|이서연";
const LAST_YEAR: &str = "학번|이름|과제\n2026001|최유리";
const SIDE_BY_SIDE: &str = "학번|이름|과제||학번|이름|과제\n2027001|김민수|||2027002|이서연";

/// Each text is a sheet, with `|` between its cells. One that begins with `!` is hidden.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut book = Workbook::new();
    for text in sheets {
        let is_hidden = text.starts_with('!');
        let sheet = book.add_worksheet().set_hidden(is_hidden).set_active(!is_hidden);
        for (row, line) in (0..).zip(text.trim_start_matches('!').lines()) {
            sheet.write_row(row, 0, line.split('|')).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_roster_gives_its_students_wherever_they_stand() {
    for sheets in [
        &[&*format!("!{LAST_YEAR}"), BOTH][..],
        &["자료구조\n3주차", BOTH],
        &[BOTH, KIM],
        &[SIDE_BY_SIDE],
        &[&format!("교과목|자료구조|성명|홍길동\n{BOTH}")],
        &["학생||보호자\n학번|이름|학번|이름\n2027001|김민수|900|김철\n2027002|이서연|901|이영"],
        &[&format!("{KIM}\n2분반\n{LEE}")],
    ] {
        let dir = Dir::new();
        dir.write("c.xlsx", workbook(sheets)).ok("handout first --roster c.xlsx --format markdown -o out");
        assert_eq!(dir.list("out/students"), ["2027001.md", "2027002.md"], "{sheets:?}");
    }
    let refusal = Dir::new().write("c.xlsx", workbook(&[KIM, LEE])).refusal("handout --roster c.xlsx -o out");
    assert_has(&refusal, &["\"Sheet1\" and \"Sheet2\" list different students"]);
}

#[test]
fn an_id_keeps_the_zero_that_its_format_shows() {
    let (dir, mut book) = (Dir::new(), Workbook::new());
    let sheet = book.add_worksheet().write(0, 0, "id").unwrap();
    sheet.write_with_format(1, 0, 270_003, &Format::new().set_num_format("0000000")).unwrap();
    dir.write("c.xlsx", book.save_to_buffer().unwrap())
        .ok("handout first --roster c.xlsx --format markdown -o out");
    assert_eq!(dir.list("out/students"), ["0270003.md"]);
}

#[test]
fn a_student_who_is_struck_out_gets_no_sheet() {
    let (dir, mut book) = (Dir::new(), Workbook::new());
    let (struck, plain) = (Format::new().set_font_strikethrough(), Format::new());
    let sheet = book.add_worksheet().write_row(0, 0, ["학번", "이름", "비고"]).unwrap();
    sheet.write_row_with_format(1, 0, ["2027001", "김민수"], &struck).unwrap().write(1, 2, "휴학").unwrap();
    sheet.write(2, 0, 2_027_002).unwrap();
    sheet.write_rich_string(2, 1, &[(&struck, "이서현"), (&plain, "이서연")]).unwrap();
    dir.write("c.xlsx", book.save_to_buffer().unwrap())
        .ok("handout first --roster c.xlsx --format markdown -o out");
    assert_eq!(dir.list("out/students"), ["2027002.md"]);
    let sheet = dir.read("out/students/2027002.md");
    assert!(sheet.contains("이서연") && !sheet.contains("이서현"));
}

/// Fills in two right answers for 4 points. Gives the run, and the copy as `workbook` takes it, without headings.
fn filled(book: Vec<u8>) -> (Run, Vec<String>) {
    let dir = Dir::new();
    dir.write("in/2027001.txt", RIGHT).write("in/2027002.txt", RIGHT).write("b.xlsx", book);
    let run = dir.run("grade in --maze dead-end --points 4 --gradebook b.xlsx --column 과제");
    let mut copy: Xlsx<_> =
        calamine::open_workbook(dir.path("b-graded.xlsx")).unwrap_or_else(|_| panic!("{}", run.err));
    let line = |row: &[calamine::Data]| Vec::from_iter(row.iter().map(ToString::to_string)).join("|");
    let sheets = copy.worksheets();
    let lines = sheets.iter().flat_map(|(_, cells)| cells.rows().map(line));
    (
        run,
        lines
            .filter(|line| line.starts_with("202"))
            .map(|line| line.trim_end_matches('|').to_owned())
            .collect(),
    )
}

#[test]
fn scores_go_to_every_section_and_into_the_column_of_scores() {
    let (kim, lee) = ("2027001|김민수|4", "2027002|이서연|4");
    let grouped = "학번|이름|퀴즈||과제\n||제출|점수|제출|점수\n2027001|김민수|O|3|O\n2027002|이서연|O|2|O";
    for (sheets, expected) in [
        (&[KIM, LEE][..], &[kim, lee][..]),
        (&[LAST_YEAR, BOTH], &["2026001|최유리", kim, lee]),
        (&[BOTH, BOTH], &[kim, lee, "2027001|김민수", "2027002|이서연"]),
        (&[SIDE_BY_SIDE], &[&*format!("{kim}||{lee}")]),
        (&[&format!("{KIM}\n2분반\n학번|이름|퀴즈|과제\n2027002|이서연|3")], &[kim, "2027002|이서연|3|4"]),
        (
            &["학번|이름|과제\n2027001|김민수|O\n2027002|이서연|O", BOTH],
            &["2027001|김민수|O", "2027002|이서연|O", kim, lee],
        ),
        (&[&format!("학생||성적\n{BOTH}")], &[kim, lee]),
        (&[grouped], &["2027001|김민수|O|3|O|4", "2027002|이서연|O|2|O|4"]),
        (&[&BOTH.replacen('\n', "\n|만점|10\n", 1)], &["2027001|김민수|10", "2027002|이서연|10"]),
    ] {
        let (run, lines) = filled(workbook(sheets));
        assert_eq!(lines, expected, "{sheets:?}");
        assert!(!run.out.contains("2026001"), "{}", run.out);
    }
}

#[test]
fn scores_are_on_the_scale_that_the_gradebook_states() {
    let two_sections = "id,lab\n배점,20\n1,\nid,lab\n배점,30\n2,";
    for (book, option, scores) in [
        ("id,lab (20 pts)\n1,\n2,", "", ["20", "20"]),
        ("id,lab (20 pts)\n1,\n2,", "--points 7", ["7", "7"]),
        ("id,lab (20)\n1,\n2,", "", ["20", "20"]),
        ("id,lab (2)\n1,\n2,", "", ["10", "10"]),
        ("id,lab (4),lab (5)\n1,,\n2,,", "--column lab(5)", ["10", "10"]),
        ("id,lab [Total Pts: 30 Score] |881\n1,\n2,", "", ["30", "30"]),
        ("id,lab (%)\n1,\n2,", "", ["100", "100"]),
        ("id,lab\n1,50%\n2,", "", ["100%", "100%"]),
        ("id,lab\n,(20점)\n1,\n2,", "--points 7", ["20", "20"]),
        ("id,lab\n,3\n1,\n2,", "--points 7", ["7", "7"]),
        ("id,lab /20\n,3.15\n1,\n2,", "", ["20", "20"]),
        ("name,id,lab\nMax Marks,7,3\n,1,\n,2,", "", ["10", "10"]),
        ("id,lab\nMax marks,20\nWeight,5%\n1,\n2,", "", ["20", "20"]),
        ("id,lab\n1,\n2,\n만점,20", "", ["20", "20"]),
        ("id,lab\n배점,20\n1,\nid,lab\n2,", "", ["20", "20"]),
        (two_sections, "", ["20", "30"]),
    ] {
        let dir = Dir::new();
        dir.write("in/1.txt", RIGHT).write("in/2.txt", RIGHT).write("b.csv", book);
        dir.write("a.toml", "title = 'Lab'\npoints = 10\nmazes = ['dead-end']");
        let run = dir.run(format!("grade in --assignment a.toml --gradebook b.csv {option}").trim());
        assert_has(&run.err, &[&format!("out of {}", scores[0].trim_end_matches('%'))]);
        let copy = dir.read("b-graded.csv");
        let rows = copy.lines().filter(|line| line.trim_start_matches(',').starts_with(['1', '2']));
        assert_eq!(Vec::from_iter(rows.filter_map(|line| line.rsplit(',').next())), scores, "{book}");
    }
    let dir = Dir::new();
    dir.write("in/1.txt", RIGHT).write("b.csv", "id,score\n,20\n1,");
    dir.write("a.toml", "points = 10\nmazes = ['dead-end']");
    assert_has(&dir.refusal("grade in --assignment a.toml --gradebook b.csv"), &["the 20 under", "--points"]);
}

#[test]
fn the_teachers_marks_are_read_wherever_they_stand_and_on_their_own_scale() {
    let dir = Dir::new();
    dir.ok("handout dead-end --exercises table,stack --format markdown -o week");
    let command = "--assignment week --merge m.xlsx";
    for sheets in [
        &["id|1|2\nkim|3|1", "id|stack|table\nlee|0.5|2"][..],
        &["id|1|2\nkim|3|1\nB반\nid|2|1\nlee|0.5|2\n평균|0.5|2"],
        &["id|1|2|1/12\n배점|8|2\nkim|6|2|1\nid|1|2|1/12\nlee|4|1|1"],
        &["id|1|2||id|1|2\nkim|3|1||lee|2|0.5"],
        &["id|Q1|문제2|1주차\nkim|3점|100%|1\nlee|2/4|0,5|1"],
        &["id|1번 (8점)|2번 /10|2번 비고\nkim|6|10|good\nlee|4|5"],
        &["id|1|2\n배점|2|2\nkim|1.5|2\nlee|1|1", "!id|1|2\nkim|0|0"],
    ] {
        let grades = dir.write("m.xlsx", workbook(sheets)).grades(command);
        assert_eq!(
            Vec::from_iter(grades.iter().map(|grade| grade["points"].clone())),
            [4.0, 2.5],
            "{sheets:?}"
        );
    }
    for (sheets, cause) in [
        (&["id|1\nkim|3", "id|1\nkim|2"][..], "both at m.xlsx[Sheet1]:2 and at m.xlsx[Sheet2]:2"),
        (&["id|1|table\nkim|1|2"], "both hold numbers"),
        (&["id|1번 감점\nkim|0"], "head it 1"),
        (&["id|stack|1. Attendance\nkim|1|1"], "head it 1"),
        (&["id|1\n|0.5\nkim|0.5"], "no id or name"),
        (&["id|1\nkim|3", "id|1\nkim|O"], "on the sheet \"Sheet2\""),
        (&["id|1|2|3\nkim|1|1|1"], "the last exercise is number 2"),
        (&["id|1\nkim|1/2"], "\"1/2\" is not a number of points"),
    ] {
        assert_has(&dir.write("m.xlsx", workbook(sheets)).refusal(&format!("grade {command}")), &[cause]);
    }
}

#[test]
fn each_heading_of_our_own_table_of_marks_is_known_in_both_languages() {
    for lang in ["en", "ko"] {
        let dir = Dir::new();
        dir.ok(&format!("handout dead-end --lang {lang} --format markdown -o week"));
        dir.write("m.csv", dir.read("week/teacher/marks.csv") + "kim,,1,1,1,1,1,1,1\n");
        assert!(!dir.run("grade --assignment week --merge m.csv").out.contains("Layout"));
        assert_eq!(dir.grades("--assignment week --merge m.csv")[0]["points"], 7.0);
    }
}

#[test]
fn an_excuse_is_kept_and_another_word_is_replaced_with_a_remark() {
    let (run, lines) = filled(workbook(&["학번|이름|과제\n2027001|김민수|공결\n2027002|이서연|미제출"]));
    assert_eq!(lines, ["2027001|김민수|공결", "2027002|이서연|4"]);
    assert_has(&(run.out + &run.err), &["they are excused", "takes the place of \"미제출\""]);
}

#[test]
fn a_cell_for_a_percentage_gets_a_share() {
    let mut book = Workbook::new();
    let sheet =
        book.add_worksheet().write_row(0, 0, ["학번", "과제"]).unwrap().write(1, 0, 2_027_001).unwrap();
    sheet.write_blank(1, 1, &Format::new().set_num_format("0.0%")).unwrap();
    assert_eq!(filled(book.save_to_buffer().unwrap()).1, ["2027001|1"]);
}

#[test]
fn what_an_editor_did_to_an_assignment_is_understood_or_named() {
    let dir = Dir::new();
    dir.write("in/7.txt", RIGHT).write("a/mazes/test.txt", "000\n011\n000");
    dir.write("a/assignment.toml.txt", "students = [{id = '7 ', maze = 'mazes\\test.txt'}]");
    assert_eq!(dir.grades("in --assignment a")[0]["verdict"], "correct");
    for (text, cause) in [
        ("title = “Lab”", "curly quotation marks"),
        ("points\u{a0}= 10", "non-breaking"),
        ("mazes = [\"mazes\\first.txt\"]", "backslash"),
        ("mazes = [\"C:\\mazes\"]", "backslash"),
    ] {
        assert_has(&dir.write("t.toml", text).refusal("grade in --assignment t.toml"), &[cause]);
    }
}
