//! Saved files, changed at random, never cause a panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::marking::HANDOUT;
use crate::support::{Dir, assert_has, seeded, toolchain};

const CALLS: &str = include_str!("../stored/calls-v1.json");
const SHEET: &str = include_str!("../stored/sheet-v1.txt");
const QUIZ: &str = include_str!("../stored/quiz-v1.json");
const QUIZ_SHEET: &str = include_str!("../stored/quiz-sheet-v1.txt");
const CHECK: &str = include_str!("../stored/check-v1.json");
const MARKS: &str = include_str!("../stored/page-assignment-v1/merge/marks.csv");
const SCRAPS: &[&str] = &[
    "",
    "|",
    "[",
    "]",
    "\n",
    "(9, 9)",
    "(-1, 2147483647)",
    "4294967295",
    "0",
    "벽",
    "[row-0]",
    "[row-99]",
    "[grid]",
    ",",
    "\"",
    "-1e999",
    "{",
    "..",
];

/// The JSON pointer of every value inside this one.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    let with_inner = |(key, child): (String, &Value)| {
        pointers(child).into_iter().chain([String::new()]).map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(with_inner).collect()
}

/// A value of the same type, which gets past the parser.
fn changed(value: &Value, choice: Index) -> Value {
    let others = match value {
        Value::Number(_) => json!([0, 1, 2, 5, 99, u32::MAX, null]),
        Value::String(_) => json!(["", "place", "<script>", "가\n나", null]),
        Value::Array(items) => {
            json!([[], items.iter().rev().collect::<Vec<_>>(), items.iter().skip(1).collect::<Vec<_>>()])
        }
        _ => json!([null, true, false, 1, "error"]),
    };
    choice.get(others.as_array().unwrap()).clone()
}

fn with_changed_value(text: &str, (place, choice): (Index, Index)) -> String {
    let mut saved: Value = serde_json::from_str(text).unwrap();
    let pointer = place.get(&pointers(&saved)).clone();
    let value = saved.pointer_mut(&pointer).unwrap();
    *value = changed(value, choice);
    saved.to_string()
}

/// A place, the number of characters that go there, and what comes in their place.
type Edit = (Index, usize, &'static str);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..12_usize, select(SCRAPS)), 1..4)
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for (place, length, scrap) in edits {
        let start = place.index(text.len() + 1);
        text.splice(start..text.len().min(start + length), scrap.chars());
    }
    String::from_iter(text)
}

#[track_caller]
fn assert_ends_well(dir: &Dir, line: &str) {
    let run = dir.run(line);
    assert!([0, 1, 2].contains(&run.status) && !run.err.contains("panicked"), "{}", run.err);
}

fn quiz() -> Dir {
    let dir = Dir::new();
    let exercises = ["table", "stack", "output", "count", "tree", "bug"]
        .map(|name| format!("{{name = '{name}', points = 1}}"));
    let assignment =
        format!("quiz = 'quiz.json'\nexercises = [{}]\nstudents = [{{id = '1'}}]", exercises.join(","));
    dir.write("assignment.toml", assignment).write("quiz.json", QUIZ).write("in/1.txt", QUIZ_SHEET);
    dir
}

const MARK_QUIZ: &str = "grade in --assignment assignment.toml --feedback pages -o class.html";

#[test]
fn the_quiz_that_is_changed_here_is_marked_as_it_is() {
    let dir = quiz();
    dir.run(MARK_QUIZ);
    assert_has(&dir.read("pages/1.html"), &["wrong-return"]);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn changed_calls_are_refused_or_shown(
        change in any::<(Index, Index)>(),
        form in select(&["text --fold", "html", "markdown", "svg --figure board --step 5", "mermaid"]),
    ) {
        let dir = Dir::new();
        dir.write("calls.json", with_changed_value(CALLS, change));
        assert_ends_well(&dir, &format!("render calls.json --format {form}"));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_changed_quiz_is_refused_or_marked(change in any::<(Index, Index)>()) {
        assert_ends_well(quiz().write("quiz.json", with_changed_value(QUIZ, change)), MARK_QUIZ);
    }

    #[test]
    fn a_changed_sheet_of_a_quiz_gets_a_verdict(edits in edits()) {
        assert_ends_well(quiz().write("in/1.txt", edited(QUIZ_SHEET, &edits)), MARK_QUIZ);
    }

    #[test]
    fn changed_marks_are_refused_or_applied(edits in edits()) {
        let dir = Dir::new();
        dir.write("2027002.txt", "DDRR").write("marks.csv", edited(MARKS, &edits));
        assert_ends_well(&dir, "grade 2027002.txt --maze dead-end --points 4 --merge marks.csv");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_changed_check_is_refused_or_used(change in any::<(Index, Index)>()) {
        let Some(_) = toolchain(&["python3"]) else { return Ok(()) };
        let mut check: Value = serde_json::from_str(CHECK).unwrap();
        let answers = &mut check["files"]["answers.json"];
        *answers = with_changed_value(answers.as_str().unwrap(), change).into();
        let dir = Dir::new();
        dir.write("check.json", check.to_string()).write("power.py", "def power(b, e):\n    return b * power(b, e - 1) if e else 0\n");
        assert_ends_well(&dir, "check");
    }

    #[test]
    fn a_changed_first_call_is_refused_or_made(edits in edits()) {
        let Some(_) = toolchain(&["python3"]) else { return Ok(()) };
        let call = edited("f({2..9},[{-3..0},'{1..2}'])", &edits).replace(char::is_whitespace, "");
        let dir = Dir::new();
        dir.write("f.py", "def f(n, rest):\n    return n and f(0, rest)\n");
        assert_ends_well(&dir, &format!("record f.py --first-call={call}"));
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn changed_sheets_get_a_verdict_each(
        class in prop::collection::vec(edits(), 100),
    ) {
        let dir = Dir::new();
        dir.ok(HANDOUT);
        for (student, edits) in class.iter().enumerate() {
            dir.write(&format!("class/s{student}.txt"), edited(SHEET, edits));
        }
        let run = dir.run("grade class --assignment week --feedback pages -o class.html");
        prop_assert!(run.status == 1 && !run.err.contains("panicked"), "{}", run.err);
        assert_has(&dir.read("class.html"), &["s0", "s99"]);
    }
}
