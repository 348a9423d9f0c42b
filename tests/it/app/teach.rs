//! Teach.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use super::App;
use crate::support::{assert_has, files, zipped};

const ROSTER: &str = "학번,이름\n2027001,김하나\n2027002,이두리\n2027003,박세나\n";
const GRADEBOOK: &str = "학번,이름,3주차\n2027001,김하나,\n2027002,이두리,\n2027003,박세나,\n";

pub(super) type Texts = BTreeMap<String, String>;

pub(super) fn unzipped(bytes: &[u8]) -> Texts {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let names: Vec<String> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    let read = |name: String| {
        let mut text = String::new();
        zip.by_name(&name).unwrap().read_to_string(&mut text).unwrap();
        (name, text)
    };
    names.into_iter().map(read).collect()
}

impl App {
    /// Until what was stored has been read.
    pub(super) fn wait_for_teach(&self) {
        self.wait_until("document.getElementById('assignments').length");
    }

    /// Without the command's record of what it has written.
    pub(super) fn written(&self, folder: &str) -> Texts {
        let root = self.dir.path(folder);
        let names =
            files(&root).into_iter().map(|path| path.strip_prefix(&root).unwrap().display().to_string());
        let names = names.filter(|name| !name.contains(".mazetrace"));
        names.map(|name| (name.clone(), self.dir.read(&format!("{folder}/{name}")))).collect()
    }
}

#[test]
fn a_class_gets_its_sheets_and_its_marks_as_from_the_command() {
    let Some(app) = App::new() else { return };
    let legacy = |text| encoding_rs::EUC_KR.encode(text).0;
    app.dir
        .write("class.csv", legacy(ROSTER))
        .write("book.csv", legacy(GRADEBOOK))
        .write("empty.csv", "학번,이름\n");
    app.open("teach&lang=ko");
    app.wait_for_teach();
    app.give("roster", "empty.csv");
    app.wait_for("[data-field=roster].filled");
    app.tap("#make-sheets");
    app.wait_for("#roster-refusal");
    let refusal = app.dir.refusal("handout --roster empty.csv -o x --lang ko");
    assert_has(&refusal.to_lowercase(), &[&app.text("#roster-refusal").to_lowercase()]);

    app.give("roster", "class.csv");
    app.wait_for_text("[data-field=roster] .chosen", "class.csv");
    app.set("#assignment-name", "week");
    app.set("[name=seed]", "77");
    app.set("#sheets [name=code]", "java");
    app.get(
        "document.querySelectorAll('[data-exercise]:enabled:not([name=maze-table])').forEach(box => box.click())",
    );
    app.tap("#make-sheets");
    app.wait_for("#made");
    app.dir.ok("handout --roster class.csv --seed 77 --code java --exercises table --lang ko -o week");
    assert_eq!(unzipped(&app.download("#save-sheets", "week-teacher.zip")), app.written("week"));
    app.tap("[data-print=key]");
    app.wait_until(
        "document.getElementById('to-print')?.contentDocument.querySelectorAll('.sheet').length == 3",
    );

    let trace = |id: &str| app.dir.ok(&format!("trace week/teacher/mazes/{id}.txt"));
    let slipped: String =
        trace("2027002").split_inclusive('\n').filter(|line| !line.starts_with("12 ")).collect();
    let program = "def find(x, y):\n    return find(x, y)\n";
    let answers = [
        ("2027001.txt", trace("2027001")),
        ("2027002.txt", slipped),
        ("2027003.py", program.to_owned()),
        ("2027003.html", app.dir.read("week/students/2027003.html")),
    ];
    app.dir.write("answers.zip", zipped(&answers.each_ref().map(|(name, text)| (*name, text.as_bytes()))));
    app.give("answers", "answers.zip");
    app.give("gradebook", "book.csv");
    app.wait_for_text("#marking-question", "3주차");
    app.tap("#marking-question [value='3주차']");
    app.tap("#marking-question button");
    app.set("#marking [name=points]", "10");
    app.wait_for_text("#marked", "10점 만점");
    app.wait_for("#save-gradebook");

    app.open("teach&lang=ko");
    app.wait_for("#save-gradebook");
    let grade = "grade answers.zip --assignment week --points 10 --lang ko";
    app.dir.run(&format!(
        "{grade} --gradebook book.csv --column 3주차 --feedback out/feedback -o out/class.html"
    ));
    app.dir.write("out/scores.csv", app.dir.run(&format!("{grade} --format csv")).out);
    let filled = std::fs::read(app.dir.path("book-graded.csv")).unwrap();
    assert_eq!(app.download("#save-gradebook", "book-graded.csv"), filled);
    assert_has(&String::from_utf8(filled).unwrap(), &["김하나,10\n", "이두리,9", "박세나,\n"]);
    app.tap("[data-field=gradebook] .remove");
    app.wait_for("#save-results");
    app.dir.run(&format!("{grade} --feedback out/feedback -o out/class.html --force"));
    // The review's key tells one assignment from another in a browser.
    let key = regex::Regex::new(r#""key":"\w+""#).unwrap();
    let keyless = |texts: Texts| {
        Texts::from_iter(texts.into_iter().map(|(name, text)| (name, key.replace(&text, "").into())))
    };
    assert_eq!(
        keyless(unzipped(&app.download("#save-results", "week-results.zip"))),
        keyless(app.written("out"))
    );
    app.tap("#class-page .main a");
    app.wait_for("#preview iframe");
    app.tab.press_key("Escape").unwrap();

    app.get("void (window.confirm = () => true)");
    app.tap("#forget");
    app.wait_until("!document.querySelector('.filled')");
    app.open("teach");
    app.wait_for_teach();
    assert_eq!(app.text(".chosen, #class-page, #made").trim(), "");
    app.assert_console_is_clean();
    app.assert_nothing_left_the_origin();
}
