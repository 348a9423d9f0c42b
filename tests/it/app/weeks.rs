//! Teach over several weeks: nothing of one set of sheets applies to another, and nothing that was given is lost.

use serde_json::json;

use super::App;
use super::teach::unzipped;
use crate::marking::saved;
use crate::support::{assert_has, zipped};

const CLASS: &str = "2027001 김민수\n2027002 Ben Birch";

impl App {
    fn teach() -> Option<Self> {
        let app = Self::new()?;
        app.open("teach");
        app.wait_for_teach();
        app.set("[name=names]", CLASS);
        Some(app)
    }

    /// Makes a set with this button, and unpacks it into `folder`. The zip is `folder.zip`.
    fn make(&self, button: &str, folder: &str) {
        if !self.text("#made").is_empty() {
            self.tap("#new-assignment");
            self.wait_for("#sheets");
        }
        self.set("#assignment-name", folder);
        self.tap(button);
        self.wait_for("#made");
        let zip = self.download("#save-sheets", &format!("{folder}-teacher.zip"));
        unzipped(&zip).iter().for_each(|(name, text)| _ = self.dir.write(&format!("{folder}/{name}"), text));
        self.dir.write(&format!("{folder}.zip"), zip);
    }

    /// Gives the blank sheet of `id` from the set in `folder`, under the name `file`.
    fn hand_in(&self, folder: &str, id: u32, file: &str) {
        self.dir.write(file, saved(&self.dir, &format!("{folder}/students/{id}.html"), ""));
        self.give("answers", file);
    }

    #[track_caller]
    pub(super) fn wait_for_summary(&self, part: &str) {
        self.wait_for_text("#marked:not(.outdated) p", part);
    }

    pub(super) fn reopen(&self) {
        self.reload();
        self.wait_for_teach();
    }
}

#[test]
fn each_set_has_new_mazes_and_practice_is_never_left_on() {
    let Some(app) = App::teach() else { return };
    let maze = |folder: &str| app.dir.read(&format!("{folder}/teacher/mazes/2027001.txt"));
    app.set("[name=seed]", "7");
    app.make("#make-sheets", "real");
    app.set("[name=seed]", "7");
    app.make("#make-practice", "drill");
    assert!(maze("real") != maze("drill") && app.dir.list("drill") == ["practice", "teacher"]);
    assert_has(&app.dir.read("real/teacher/assignment.toml"), &["id = \"2027001\"\nname = \"김민수\""]);

    app.set("[name=seed]", "7");
    app.set("[name=paper]", "letter");
    app.wait_for_stored("letter");
    app.reopen();
    app.wait_for("#made");
    app.tap("#new-assignment");
    app.wait_for("[name=paper]");
    app.make("#make-sheets", "next");
    assert!(maze("real") != maze("next") && app.dir.list("next") == ["students", "teacher"]);
}

#[test]
fn last_weeks_marks_column_and_answers_stay_with_last_week() {
    let Some(app) = App::teach() else { return };
    app.make("#make-sheets", "week1");
    app.dir
        .write("book.csv", "id,Week 1,Week 2\n2027001,,\n2027002,7,\n")
        .write("marks.csv", "id,score\n2027001,5");
    app.hand_in("week1", 2027001, "2027001.txt");
    app.give("merge", "marks.csv");
    app.give("gradebook", "book.csv");
    app.wait_for_text("#marking-question", "Week 17");
    app.tap("#marking-question [value='Week 1']");
    app.tap("#marking-question button");
    app.wait_for_summary("column \"Week 1\"");
    app.wait_for_stored("\"column\":\"Week 1\"");
    app.reopen();
    assert_has(&app.text("#marking"), &["marks.csv", "Column: Week 1"]);

    app.make("#make-sheets", "week2");
    app.wait_until("document.getElementById('assignments').length == 2");
    assert_eq!(app.get("document.querySelectorAll('#marking .filled, #marking .chip').length"), 0);
    app.hand_in("week2", 2027001, "2027001.txt");
    app.wait_for_summary("0 correct, 1 wrong, 0 ungraded");
    assert_eq!(app.text("[data-place=result]"), "0/10");

    app.give("set", "week1.zip");
    app.wait_for_summary("column \"Week 1\"");
    assert_eq!(
        app.download("#save-gradebook", "book-graded.csv"),
        b"id,Week 1,Week 2\n2027001,5,\n2027002,7,\n"
    );
    app.assert_console_is_clean();
}

#[test]
fn a_late_file_joins_the_class_and_a_classmates_sheet_is_held() {
    let Some(app) = App::teach() else { return };
    app.set("[name=mazes]", "shared");
    app.make("#make-sheets", "week");
    app.hand_in("week", 2027001, "2027001.txt");
    app.wait_for_summary("1 wrong, 0 ungraded");
    app.hand_in("week", 2027001, "2027002.txt");
    app.wait_for_summary("1 wrong, 1 ungraded");
    assert_has(&app.text("#review"), &["Ben Birch", "may be another student's", "sheet of 2027001 김민수"]);
    app.tap("[data-field=answers] .chip:last-child");
    app.wait_for_summary("1 wrong, 0 ungraded");
}

#[test]
fn a_late_file_in_one_tab_reaches_the_other() {
    let Some(mut app) = App::teach() else { return };
    app.make("#make-sheets", "week");
    app.wait_for_stored("reviews");
    let first = app.page.new_tab();
    app.open("teach");
    app.wait_for_text("[data-field=set] .chosen", ".zip");
    app.hand_in("week", 2027001, "2027001.txt");
    app.wait_for_summary("1 wrong");
    app.page.switch_to(first);
    app.wait_for_summary("1 wrong");
    app.hand_in("week", 2027002, "2027002.txt");
    app.wait_for_summary("2 wrong");
}

#[test]
fn a_decision_applies_at_once_and_outlasts_a_reload() {
    let Some(app) = App::teach() else { return };
    app.make("#make-sheets", "week");
    app.dir.write("book.csv", "id,score\n2027001,3\n2027002,\n").write("2027002.txt", "a photo was sent");
    app.hand_in("week", 2027001, "2027001.txt");
    app.wait_for_summary("1 wrong");
    app.give("answers", "2027002.txt");
    app.give("gradebook", "book.csv");
    app.wait_for_summary("already has 3");
    app.tap("#review [name=score]");
    app.tab.type_str("8.5").unwrap();
    assert_eq!(app.download("#save-gradebook", "book-graded.csv"), b"id,score\n2027001,3\n2027002,8.5\n");
    assert_eq!(app.text("#review [data-place=who]"), "2027002 Ben Birch");
    app.tap("#overwrite");
    app.wait_for_stored("overwrite");
    app.reopen();
    app.wait_for_summary("filled in: 2");
    assert_eq!(app.download("#save-gradebook", "book-graded.csv"), b"id,score\n2027001,0\n2027002,8.5\n");
    app.assert_console_is_clean();
}

#[test]
fn the_marking_that_an_earlier_version_stored_opens_with_its_options_in_sight() {
    let Some(app) = App::new() else { return };
    app.open("code");
    let file = |field: &str, path: &str, text: &str| json!([{"field": field, "path": path, "bytes": text.as_bytes()}]);
    app.store(&json!({
        "files set": file("set", "assignment.toml", "mazes = ['dead-end']"),
        "files answers": file("answers", "2027001.txt", "DDRR"),
        "files gradebook": file("gradebook", "book.csv", "id,A,B\n2027001,,\n"),
        "form marking": {"points": "4", "column": "B", "onMaze": false},
        "form sheets": {"seed": "77", "isPractice": true, "names": "2027001", "wall": false},
    }));
    app.open("teach");
    app.wait_for_summary("filled in: 1");
    app.reopen();
    assert_eq!(app.download("#save-gradebook", "book-graded.csv"), b"id,A,B\n2027001,,4\n");
    assert_eq!(app.text(".chip"), "Column: B");
    assert_eq!(
        app.get("['seed', 'names'].map(name => document.getElementsByName(name)[0].value)"),
        json!(["", "2027001"])
    );
    let walls = "[document.querySelector('[name=maze-wall]').checked, document.querySelector('#sheets [name=wall]').value]";
    assert_eq!(app.get(walls), json!([false, ""]));
}

#[test]
fn the_sheets_that_an_earlier_version_stored_become_an_assignment() {
    let Some(app) = App::new() else { return };
    app.open("code");
    let zip = zipped(&[("teacher/assignment.toml", b"mazes = ['dead-end']")]);
    app.store(&json!({ "sheets": {
        "lang": "en",
        "name": "sheets-2026-11-02.zip",
        "request": {"want": "sheets", "count": 1, "seed": 7},
        "roster": [],
        "reply": {"value": "Made 1 sheet.", "files": {"zip": zip}},
    }}));
    app.open("teach");
    app.wait_for_text("#made", "Made 1 sheet.");
    app.reopen();
    app.dir.write("2027001.txt", "DDRR");
    app.give("answers", "2027001.txt");
    app.wait_for_summary("1 correct");
    assert_eq!(app.text("#assignments"), "sheets-2026-11-02.zip");
}
