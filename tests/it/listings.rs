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
        &[&format!("{KIM}\n2분반\n{LEE}")],
    ] {
        let dir = Dir::new();
        dir.write("c.xlsx", workbook(sheets)).ok("handout first --roster c.xlsx --format markdown -o out");
        assert_eq!(dir.list("out/students"), ["2027001.md", "2027002.md"], "{sheets:?}");
    }
}

#[test]
fn a_roster_with_lists_of_different_people_asks_which_are_the_class() {
    let with_parents = "학생||보호자\n학번|이름|학번|이름\n2027001|김민수|900|김철\n2027002|이서연|901|이영";
    for (sheets, offered, answer) in [
        (&[KIM, LEE][..], "--list=Sheet2:A1  2027002", "--list=all"),
        (&[KIM, LAST_YEAR, LEE], "--list=Sheet3:A1  2027002", "--list Sheet1 --list=Sheet3:A1"),
        (&[with_parents], "--list=Sheet1:C2  보호자 | 900 | 901", "--list=Sheet1:A2"),
    ] {
        let (dir, line) = (Dir::new(), "handout first --roster c.xlsx --format markdown -o out");
        assert_has(&dir.write("c.xlsx", workbook(sheets)).refusal(line), &[offered]);
        assert_has(&dir.refusal(&format!("{line} --list Sheet9")), &["no list or sheet called", offered]);
        dir.ok(&format!("{line} {answer}"));
        assert_eq!(dir.list("out/students"), ["2027001.md", "2027002.md"], "{sheets:?}");
    }
}

#[test]
fn a_typed_line_has_an_id_and_a_name() {
    for text in [
        "2027001 김민수\n2027002 Ann van Ash",
        "학번 이름\n2027001   김민수\n2027002\u{a0}Ann van Ash\n총 2명",
        "김민수 2027001\nAnn van Ash 2027002",
    ] {
        let dir = Dir::new();
        dir.write("c.txt", text).ok("handout first --roster c.txt --format markdown -o out");
        assert_eq!(dir.list("out/students"), ["2027001.md", "2027002.md"], "{text}");
        assert_has(
            &dir.read("out/teacher/assignment.toml"),
            &["name = \"김민수\"", "name = \"Ann van Ash\""],
        );
    }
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
fn filled(book: Vec<u8>, options: &str) -> (Run, Vec<String>) {
    let dir = Dir::new();
    dir.write("in/2027001.txt", RIGHT).write("in/2027002.txt", RIGHT).write("b.xlsx", book);
    let run =
        dir.run(&format!("grade in --maze dead-end --points 4 --gradebook b.xlsx --column 과제 {options}"));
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
        (&[SIDE_BY_SIDE], &[&*format!("{kim}||{lee}")]),
        (&[&format!("{KIM}\n2분반\n학번|이름|퀴즈|과제\n2027002|이서연|3")], &[kim, "2027002|이서연|3|4"]),
        (&[&format!("학생||성적\n{BOTH}")], &[kim, lee]),
        (&[grouped], &["2027001|김민수|O|3|O|4", "2027002|이서연|O|2|O|4"]),
        (&[&BOTH.replacen('\n', "\n|만점|10\n", 1)], &["2027001|김민수|10", "2027002|이서연|10"]),
    ] {
        let (run, lines) = filled(workbook(sheets), "");
        assert_eq!(lines, expected, "{sheets:?}");
        assert!(!run.out.contains("2026001"), "{}", run.out);
    }
}

#[test]
fn of_two_lists_of_the_same_students_the_teacher_says_which_to_fill() {
    let (dir, book) = (Dir::new(), workbook(&[BOTH, BOTH]));
    dir.write("in/2027001.txt", RIGHT).write("b.xlsx", &book);
    let refusal = dir.refusal("grade in --maze dead-end --points 4 --gradebook b.xlsx --column 과제");
    assert_has(&refusal, &["--list=Sheet1:A1", "--list=Sheet2:A1"]);
    let expected = ["2027001|김민수", "2027002|이서연", "2027001|김민수|4", "2027002|이서연|4"];
    assert_eq!(filled(book, "--list Sheet2").1, expected);
}

#[test]
fn a_column_is_never_chosen_for_a_word_that_may_mean_something_else() {
    for (book, offered) in [
        ("id,name,Grade,Lab 1\n1,Ann,11,", "--column=Grade 11"),
        ("id,name,Note\n1,Ann,", "--column=Note"),
        ("id,Lab 1,Lab 2,Score\n1,7,,", "--column=\"Lab 1\" 7"),
        ("id,Lab,Lab\n1,7,", "--column=C Lab"),
    ] {
        let dir = Dir::new();
        dir.write("in/1.txt", RIGHT).write("b.csv", book);
        let refusal = dir.refusal("grade in --maze dead-end --points 10 --gradebook b.csv");
        assert_has(&refusal.split_whitespace().collect::<Vec<_>>().join(" "), &[offered]);
        assert_eq!(dir.list(""), ["b.csv", "in"]);
        dir.run("grade in --maze dead-end --points 10 --gradebook b.csv --column C --overwrite");
        assert_eq!(dir.read("b-graded.csv").lines().nth(1).unwrap().split(',').nth(2), Some("10"));
    }
}

#[test]
fn a_different_number_stays_unless_it_is_to_be_overwritten() {
    let dir = Dir::new();
    (1..=4).for_each(|id| _ = dir.write(&format!("in/{id}.txt"), RIGHT));
    dir.write("b.csv", "id,score\n1,9\n2,10.00\n3,7 (late)\n4,\n");
    let line = "grade in --maze dead-end --points 10 --gradebook b.csv --force";
    assert_has(&dir.run(line).err, &["1 already has 9", "With --overwrite it becomes 10", "filled in: 2"]);
    assert_eq!(dir.read("b-graded.csv"), "id,score\n1,9\n2,10\n3,7 (late)\n4,10\n");
    assert_has(&dir.run(&format!("{line} --overwrite")).err, &["takes the place of \"9\""]);
    assert_eq!(dir.read("b-graded.csv"), "id,score\n1,10\n2,10\n3,10\n4,10\n");
}

#[test]
fn grading_one_student_again_loses_no_score_of_the_others() {
    let dir = Dir::new();
    dir.write("in/ann.txt", RIGHT).write("in/ben.txt", RIGHT).write("b.csv", "id,score\nann,\nben,\n");
    let options = "--maze dead-end --points 10 --gradebook b.csv --force";
    dir.ok(&format!("grade in {options}"));
    assert_has(
        &dir.refusal(&format!("grade in/ben.txt {options}")),
        &[
            "b-graded.csv",
            "of other students or in another column, and replacing it would lose them (1 in all)",
        ],
    );
    assert_eq!(dir.read("b-graded.csv"), "id,score\nann,10\nben,10\n");
}

#[test]
fn no_score_is_written_into_the_range_of_an_array_formula() {
    let (dir, mut book) = (Dir::new(), Workbook::new());
    let sheet = book.add_worksheet().write_row(0, 0, ["id", "score"]).unwrap();
    sheet.write_column(1, 0, ["ann", "ben"]).unwrap().write_array_formula(1, 1, 2, 1, "{=C2:C3}").unwrap();
    dir.write("b.xlsx", book.save_to_buffer().unwrap()).write("in/ben.txt", RIGHT);
    let refusal = dir.refusal("grade in --maze dead-end --points 10 --gradebook b.xlsx --overwrite");
    assert_has(&refusal, &["B3 holds a formula"]);
}

#[test]
fn each_sites_export_serves_as_a_roster_and_as_a_gradebook() {
    for export in [
        "Student,ID,SIS User ID,Section,Quiz (7),Lab 4 (8),Current Score\n  Points Possible,,,,5,20,(read only)\n\
         \"Ash, Ann\",2027001,s1,A,3,@,60\n\"Student, Test\",99,,A,,,",
        "OrgDefinedId,Username,Last Name,First Name,Lab 4 Points Grade <Numeric MaxPoints:20 Weight:5>,\
         Lab 4 Scheme Symbol,End-of-Line Indicator\n#2027001,#aash,Ash,Ann,@,,#",
        "Name,SID,Email,Lab 4,Lab 4 - Max Points,Lab 4 - Lateness (H:M:S)\nAnn Ash,2027001,a@example.edu,@,20.0,00:00:00",
        "Last Name,First Name,Email Address,Overall grade,Lab 4\nDate,,,,5 Mar 2027\nPoints,,,,20\n\
         Ash,Ann,2027001@example.edu,85%,@",
        "Last Name,First Name,Username,Student ID,Last Access,Lab 4 [Total Pts: 20 Score] |881\nAsh,Ann,aash,2027001,,@",
        "First name,Last name,ID number,Assignment: Lab 4 (Real),Last downloaded from this course\nAnn,Ash,2027001,@,1",
        "ID,Vollständiger Name,ID-Nummer,Status,Bewertung,Bestwertung\nTeilnehmer/in88,Ann Ash,2027001,,@,\"20,00\"",
    ] {
        let dir = Dir::new();
        dir.write("b.csv", export.replace(",@", ",")).write("in/2027001.txt", RIGHT);
        dir.ok("handout first --roster b.csv --format markdown -o out");
        let assignment = dir.read("out/teacher/assignment.toml");
        assert_eq!(assignment.matches("[[students]]").count(), 1, "{export}");
        assert_has(&assignment, &["id = \"2027001", "Ann"]);
        let points = if export.contains("(Real)") { 20 } else { 10 };
        dir.write("a.toml", format!("title = 'Lab 4'\npoints = {points}\nmazes = ['dead-end']"));
        dir.ok("grade in --assignment a.toml --gradebook b.csv");
        assert_eq!(dir.read("b-graded.csv"), export.replace(",@", ",20"));
    }
}

#[test]
fn scores_are_on_the_scale_that_the_gradebook_states() {
    let two_sections = "id,lab\n배점,20\n1,\nid,lab\n배점,30\n2,";
    for (book, option, scores) in [
        ("id,lab (20 pts)\n1,\n2,", "", ["20", "20"]),
        ("id,lab (20 pts)\n1,\n2,", "--points 7", ["7", "7"]),
        ("id,lab (10)\n1,\n2,", "", ["10", "10"]),
        ("id,lab 4 (20)\n1,\n2,", "", ["20", "20"]),
        ("id,lab (4),lab (5)\n1,,\n2,,", "--column lab(5) --points 7", ["7", "7"]),
        ("id,lab [Total Pts: 30 Score] |881\n1,\n2,", "", ["30", "30"]),
        ("id,lab (%)\n1,\n2,", "", ["100", "100"]),
        ("id,lab\n1,50%\n2,", "--overwrite", ["100%", "100%"]),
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
}

#[test]
fn a_number_near_a_column_of_scores_may_be_its_full_marks_and_is_asked_about() {
    for book in [
        "id,score\n,20\n1,",
        "id,score (20)\n1,",
        "id,score\n1,\n2,20",
        "Max,20\nid,score\n1,",
        "Week 4 (out of 20)\nid,score\n1,",
        "id,Lab 3,Points,Lab 4,Points\n1,8,10,,20\n2,7,10,,20",
        "id,Out of,score\n1,20,\n2,20,",
    ] {
        let dir = Dir::new();
        dir.write("in/1.txt", RIGHT)
            .write("b.csv", book)
            .write("a.toml", "points = 10\nmazes = ['dead-end']");
        let column = if book.contains("Lab 4") { "D" } else { "score" };
        let refusal =
            dir.refusal(&format!("grade in --assignment a.toml --gradebook b.csv --column {column}"));
        assert_has(&refusal, &["20 stands in or near", "--points"]);
    }
    let dir = Dir::new();
    dir.write("1.txt", RIGHT);
    let command = "1.txt --maze dead-end --points 10 --merge m.csv --ignore-column Maximum";
    for marks in ["Week 4 (out of 20)\nid,score\n1,8", "id,score,Maximum\n1,8,20"] {
        assert_has(&dir.write("m.csv", marks).refusal(&format!("grade {command}")), &["\"score /20\""]);
        assert_eq!(dir.write("m.csv", marks.replace("score", "score /20")).grades(command)[0]["points"], 4.0);
    }
}

#[test]
fn the_teachers_marks_are_read_wherever_they_stand_and_on_their_own_scale() {
    let dir = Dir::new();
    dir.ok("handout dead-end --exercises table,stack --format markdown -o week");
    let command =
        "--assignment week --merge m.xlsx --ignore-column 1/12 --ignore-column 1주차 --ignore-column 2번비고";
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
        (&["id|1|table\nkim|1|2"], "are both filled"),
        (&["id|1번 감점\nkim|0"], "--ignore-column=\"1번 감점\""),
        (&["id|stack|1. Attendance\nkim|1|1"], "what \"1. Attendance\" should do"),
        (&["id|1\n|0.5\nkim|0.5"], "no id or name"),
        (&["id|1\nkim|3", "id|1\nkim|O"], "m.xlsx[Sheet2], line 2"),
        (&["id|1|2|3\nkim|1|1|1"], "--ignore-column=3"),
        (&["id|1|Late penalty|Total\nkim|4|-2|2"], "\"Late penalty\", \"Total\""),
        (&["id|1\nkim|4|-2"], "--ignore-column=C"),
        (&["id|1\nkim|1/2"], "\"1/2\" in cell B2"),
    ] {
        assert_has(&dir.write("m.xlsx", workbook(sheets)).refusal(&format!("grade {command}")), &[cause]);
    }
}

#[test]
fn a_mark_that_is_shown_as_a_fraction_is_read_as_it_is_shown() {
    let (dir, mut book) = (Dir::new(), Workbook::new());
    dir.ok("handout dead-end --exercises table --format markdown -o week");
    let sheet = book.add_worksheet().write_row(0, 0, ["id", "1"]).unwrap().write(1, 0, "kim").unwrap();
    sheet.write_with_format(1, 1, 0.75, &Format::new().set_num_format_index(12)).unwrap();
    dir.write("m.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(dir.grades("--assignment week --merge m.xlsx")[0]["points"], 3.0);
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
fn a_teachers_word_stays_and_a_sites_word_for_no_score_does_not() {
    let dir = Dir::new();
    (1..=6).for_each(|id| _ = dir.write(&format!("in/{id}.txt"), RIGHT));
    dir.write("b.csv", "id,score\n1,plagiarism\n2,결석\n3,✕\n4,-\n5,Needs Grading\n6,late\n");
    dir.write("m.csv", "id,score\n6,7\n");
    let run = dir.run("grade in --maze dead-end --points 10 --gradebook b.csv --merge m.csv");
    assert_has(&run.err, &["1 already has plagiarism", "takes the place of \"late\""]);
    assert_eq!(dir.read("b-graded.csv"), "id,score\n1,plagiarism\n2,결석\n3,✕\n4,10\n5,10\n6,7\n");
}

#[test]
fn an_excuse_is_kept_even_where_another_word_is_overwritten() {
    let book = workbook(&["학번|이름|과제\n2027001|김민수|공결\n2027002|이서연|미제출"]);
    let (run, lines) = filled(book, "--overwrite");
    assert_eq!(lines, ["2027001|김민수|공결", "2027002|이서연|4"]);
    assert_has(&(run.out + &run.err), &["they are excused", "takes the place of \"미제출\""]);
}

#[test]
fn a_cell_for_a_percentage_gets_a_share() {
    let mut book = Workbook::new();
    let sheet =
        book.add_worksheet().write_row(0, 0, ["학번", "과제"]).unwrap().write(1, 0, 2_027_001).unwrap();
    sheet.write_blank(1, 1, &Format::new().set_num_format("0.0%")).unwrap();
    assert_eq!(filled(book.save_to_buffer().unwrap(), "").1, ["2027001|1"]);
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

#[test]
fn a_filled_copy_is_not_replaced_by_one_that_lacks_another_columns_scores() {
    let dir = Dir::new();
    dir.write("book.csv", "id,Quiz,Lab\n2027001,,\n").write("in/2027001.txt", "DDRR");
    let grade = "grade in --maze dead-end --points 10 --force --gradebook";
    dir.ok(&format!("{grade} book.csv --column Lab"));
    dir.ok(&format!("{grade} book.csv --column Lab"));
    assert_has(
        &dir.refusal(&format!("{grade} book.csv --column Quiz")),
        &["book-graded.csv", "another column"],
    );
    dir.ok(&format!("{grade} book-graded.csv --column Quiz"));
    assert_has(&dir.read("book-graded.csv"), &["2027001,10,10"]);
}
