//! Teach, for programs: quizzes, labs, a class's programs, and an assignment as a file.

use super::App;
use super::teach::unzipped;
use crate::support::{assert_has, files, repository, toolchain, zipped};

const GCD: &str = "def gcd(a, b):\n    if b == 0:\n        return a\n    return gcd(b, a % b)\n";
const GCD_JS: &str = "function gcd(a, b) {\n  if (b === 0) return a;\n  return gcd(b, a % b);\n}\n";
const CALL: &str = "gcd({30..99},{10..29})";

impl App {
    /// Fills in the form for a quiz or a lab called "week", with the seed 7.
    fn with_solution(kind: &str, file: &str, source: &str) -> Option<Self> {
        let app = Self::new()?;
        app.open("teach");
        app.wait_for_teach();
        app.set("#assignment-name", "week");
        app.tap(&format!("[name=kind][value={kind}] ~ b"));
        app.dir.write(file, source);
        app.give("solution", file);
        app.wait_for("[data-field=solution].filled");
        app.set("#sheets [name=first-call]", CALL);
        app.set("#sheets [name=seed]", "7");
        Some(app)
    }

    /// The set is then also in the folder `week`.
    fn with_lab(file: &str, source: &str) -> Option<Self> {
        let app = Self::with_solution("lab", file, source)?;
        app.set("#sheets [name=task]", "Find the greatest common divisor.");
        app.tap("#make-lab");
        app.wait_for("#made");
        for (name, text) in unzipped(&app.download("#save-sheets", "week-teacher.zip")) {
            app.dir.write(&format!("week/{name}"), text);
        }
        Some(app)
    }

    fn hand_in_class(&self, programs: &[(&str, &str)]) {
        let programs = Vec::from_iter(programs.iter().map(|(name, text)| (*name, text.as_bytes())));
        self.dir.write("class.zip", zipped(&programs));
        self.give("answers", "class.zip");
    }

    fn scores(&self) -> String {
        self.wait_for("#save-scores");
        String::from_utf8(self.download("#save-scores", "week-scores.csv")).unwrap()
    }
}

#[test]
fn a_quiz_is_the_one_that_the_command_makes() {
    let (Some(app), Some(_)) = (App::with_solution("quiz", "gcd.py", GCD), toolchain(&["python3"])) else {
        return;
    };
    app.dir.write("class.csv", "id\n2027001\n2027002\n");
    app.give("roster", "class.csv");
    app.wait_for("[data-field=roster].filled");
    app.tap("#make-sheets");
    app.wait_for("#made");
    app.dir.ok(&format!("handout --program gcd.py --first-call {CALL} --roster class.csv --seed 7 -o week"));
    assert_eq!(unzipped(&app.download("#save-sheets", "week-teacher.zip")), app.written("week"));
    app.tap("[data-print=key]");
    app.wait_until(
        "document.getElementById('to-print')?.contentDocument.querySelectorAll('.sheet').length == 2",
    );
    app.assert_console_is_clean();
}

#[test]
fn a_lab_is_checked_and_marked_as_by_the_command() {
    let (Some(app), Some(_)) = (App::with_lab("gcd.py", GCD), toolchain(&["python3", "node"])) else {
        return;
    };
    let slipped = GCD.replace("return a", "return b");
    app.hand_in_class(&[
        ("2027001/gcd.py", GCD),
        ("2027002/gcd.py", &slipped),
        ("2027003/gcd.py", "def gcd(a, b):\n    while b:\n        a, b = b, a % b\n    return a\n"),
        (
            "2027004/gcd.py",
            "from steps import rest\ndef gcd(a, b):\n    return gcd(b, rest(a, b)) if b else a\n",
        ),
        ("2027004/steps.py", "def rest(a, b):\n    return a % b\n"),
        ("2027005/gcd.js", GCD_JS),
    ]);
    assert_eq!(app.scores(), app.dir.run("grade class.zip --assignment week --format csv").out);

    app.dir.write("starter.zip", app.download("#save-starter", "week-starter.zip"));
    app.open("code");
    app.wait_for(".cm-line");
    app.choose_file("#open-source", "starter.zip");
    app.wait_for("#check");
    app.tap(".cm-content");
    let one_line = "def gcd(a, b): return gcd(b, a % b) if b else b";
    app.get(&format!(
        "document.execCommand('selectAll') && document.execCommand('insertText', false, {one_line:?})"
    ));
    app.wait_for_text(".cm-content", "else b");
    app.tap("#check");
    app.wait_for_text("#code-result", "gcd(");
    assert_has(&app.text("#code-result .main"), &["gcd(30,10)", "It should return 10.", "0 of the 32"]);
    app.assert_console_is_clean();
    app.assert_nothing_left_the_origin();
}

#[test]
fn no_program_meets_what_another_has_left_and_java_waits_for_the_command() {
    let Some(app) = App::with_lab("gcd.js", GCD_JS) else { return };
    // Whichever of the two runs second would find the other's mark.
    let wary = |own: &str, other: &str| {
        let body = format!("if (b === 0) return globalThis.{other} || Math.{other} ? -1 : a;");
        format!("globalThis.{own} = Math.{own} = true;\n{}", GCD_JS.replace("if (b === 0) return a;", &body))
    };
    app.hand_in_class(&[
        ("2027001.js", &wary("first", "second")),
        ("2027002.js", &wary("second", "first")),
        ("2027003.js", &format!("globalThis.close();\n{}", GCD_JS.replace("return a", "return b"))),
        ("2027004.java", "class Gcd { static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); } }"),
    ]);
    app.wait_for_summary("2 correct, 1 wrong, 1 ungraded");
    assert_has(&app.text("#review"), &["2027004", "Java"]);
}

#[test]
fn marking_can_be_stopped_and_goes_on_where_it_was() {
    let Some(app) = App::with_lab("gcd.js", GCD_JS) else { return };
    app.hand_in_class(&[("2027001.js", GCD_JS)]);
    app.wait_for_summary("1 correct");
    app.dir.write("2027002.js", GCD_JS.replace("{\n", "{\n  for (;;);\n"));
    app.give("answers", "2027002.js");
    app.wait_for_text("#marking-working", "0 / 1");
    app.tap("#marking-working button");
    app.wait_for("#marking-stopped");
    app.wait_until("!document.querySelector('iframe')");
    app.tap("[data-field=answers] .chip:last-child");
    app.wait_for_summary("1 correct, 0 wrong, 0 ungraded");
}

#[test]
fn a_saved_assignment_opens_with_its_files_and_decisions() {
    let Some(app) = App::with_lab("gcd.js", GCD_JS) else { return };
    app.hand_in_class(&[("2027001.js", GCD_JS), ("2027002.java", "class Gcd {}")]);
    app.wait_for("#review [name=score]");
    app.tap("#review [name=score]");
    app.tab.type_str("8.5").unwrap();
    let scores = app.scores();
    assert_has(&scores, &[",8.5,"]);
    app.dir.write("saved.zip", app.download("#save-assignment", "week.mazetrace.zip"));

    app.get("void (window.confirm = () => true)");
    app.tap("#forget");
    app.wait_for("#sheets");
    app.reopen();
    app.choose_file("#open-assignment", "saved.zip");
    assert_eq!(app.scores(), scores);
    app.wait_for("#save-starter");
    app.assert_console_is_clean();
}

#[test]
fn a_stored_assignment_still_opens() {
    let Some(app) = App::new() else { return };
    let root = repository().join("tests/stored/page-assignment-v1");
    let read = |path: std::path::PathBuf| {
        (path.strip_prefix(&root).unwrap().display().to_string(), std::fs::read(path).unwrap())
    };
    let contents = Vec::from_iter(files(&root).into_iter().map(read));
    let entries = Vec::from_iter(contents.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
    app.dir.write("saved.zip", zipped(&entries));
    app.open("teach");
    app.wait_for_teach();
    app.choose_file("#open-assignment", "saved.zip");
    app.wait_for("#save-gradebook");
    assert_eq!(app.download("#save-gradebook", "book-graded.csv"), b"id,A,B\n2027001,,4\n2027002,,2.5\n");
    assert_eq!(app.text("#assignments"), "3주차");
}
