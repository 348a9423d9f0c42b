//! Quizzes on programs: what is dealt, what a student is given, and what their answers earn.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::marking::points;
use crate::support::{Dir, Run, assert_has, brief, files, finish, toolchain};

pub const GCD: &str = "def gcd(a, b):\n    if b == 0:\n        return a\n    return gcd(b, a % b)\n";
pub const TOTAL: &str = "def total(n):
    \"\"\"total(3) is 6\"\"\"
    if n == 0:  # the secret base
        return 0
    below = total(n - 1)
    print(n)
    return below + n + 1 - 1

if __name__ == '__main__':
    import doctest
    print(total(3), doctest)
";
const FIB: &str = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n";
const ARRANGE: &str = "def arrange(done, rest):
    if not rest:
        print('found:', done)
    for i in range(len(rest)):
        arrange(done + rest[i], rest[:i] + rest[i + 1:])
";

/// `handout --program` into the folder `quiz`.
pub fn make(dir: &Dir, options: &str, first_call: &str) -> Run {
    let mut command = dir.command(&format!("handout -o quiz --force --program {options}"));
    finish(
        command.args((!first_call.is_empty()).then_some(["--first-call", first_call]).into_iter().flatten()),
    )
}

fn papers(dir: &Dir) -> Vec<Value> {
    let quiz: Value = serde_json::from_str(&dir.read("quiz/teacher/quiz.json")).unwrap();
    quiz["papers"].as_array().unwrap().clone()
}

fn first_calls(dir: &Dir) -> Vec<String> {
    papers(dir).iter().map(|paper| paper["run"]["input"]["call"].as_str().unwrap().to_owned()).collect()
}

/// A quiz of one sheet.
struct Quiz(Dir);

impl Quiz {
    fn new(source: &str, first_call: &str, exercises: &str) -> Option<Self> {
        toolchain(&["python3"])?;
        let dir = Dir::new();
        let run = make(dir.write("p.py", source), &format!("p.py --exercises {exercises}"), first_call);
        assert_eq!(run.status, 0, "{}", run.err);
        Some(Self(dir))
    }

    /// `rows` has a slash between its rows, and `more` the other fields.
    fn hand_in(&self, rows: &str, more: &str) -> &Self {
        let sheet = self.0.read("quiz/students/1.html");
        let fingerprint = &sheet.split_once("\"quiz\":\"").unwrap().1[..8];
        let row = |(number, row): (u32, &str)| {
            format!("[row-{number}] {}\n", row.replace('[', "［").replace(']', "］"))
        };
        let rows: String = (1..).zip(rows.split(" / ")).map(row).collect();
        self.0.write(
            "1.txt",
            format!("[mazetrace-sheet] 1\n[sheet] 1\n[quiz] {fingerprint}\n{rows}{more}\n[end]\n"),
        );
        self
    }

    fn marks(&self, rows: &str, more: &str) -> (String, Value) {
        let grade = self.hand_in(rows, more).0.grades("1.txt --assignment quiz").remove(0);
        (brief(&grade), points(&grade))
    }

    fn feedback(&self) -> String {
        self.0.run("grade 1.txt --assignment quiz").out
    }
}

fn marks(cause: &str, points: Value) -> (String, Value) {
    (cause.to_owned(), points)
}

#[test]
fn each_student_has_an_input_of_their_own_with_the_same_work() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let (dir, call) = (Dir::new(), "gcd({30..99}, {10..29})");
    let made = make(dir.write("gcd.py", GCD), "gcd.py --calls 4-6 --variants 30", call);
    assert_has(&made.out, &["table, stack, count, bug", "output, tree", "index.html", "Moodle", "Canvas"]);
    let dealt = first_calls(&dir);
    assert_eq!(BTreeSet::from_iter(&dealt).len(), 30);
    assert!(
        papers(&dir).iter().all(|paper| (4..=6).contains(&paper["run"]["calls"].as_array().unwrap().len()))
    );
    let base_case = regex::Regex::new(r"gcd\(\d+, 0\)").unwrap();
    assert!(
        files(&dir.path("quiz/students"))
            .iter()
            .all(|file| !base_case.is_match(&std::fs::read_to_string(file).unwrap()))
    );
    assert!(base_case.is_match(&dir.read("quiz/teacher/1-key.html")));

    make(&dir, "gcd.py --calls 4-6 --variants 33 --exercises table", call);
    assert_eq!(first_calls(&dir)[..30], dealt);
    make(&dir, "gcd.py --calls 4-6 --variants 30 --exercises table --practice", call);
    assert!(
        dir.path("quiz/practice/index.html").exists()
            && first_calls(&dir).iter().all(|call| !dealt.contains(call))
    );
}

#[test]
fn too_few_inputs_are_told_with_what_to_widen() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("gcd.py", GCD).write("fib.py", FIB);
    dir.write(
        "lots.py",
        "import random\ndef f(n):\n    return 0 if n == 0 else random.random() + f(n - 1)\n",
    );
    dir.write("long.py", format!("def f(n):\n{}    return n and f(n - 1)\n", "    n += 0\n".repeat(100)));
    for (options, call, words) in [
        ("gcd.py --calls 1-20 --variants 30", "gcd({30..39}, {11..12})", "only 20 inputs"),
        ("gcd.py --calls 1-20 --variants 30", "gcd({30..39}, {11..12})", "Widen the range {11..12}"),
        ("fib.py --calls 9-15 --variants 3", "fib({2..7})", "from 3 to 41 calls. Widen --calls"),
        ("fib.py --calls 6-8", "fib({2..4})", "none of the 3 inputs"),
        ("fib.py", "fib({20..22})", "more than 60 calls"),
        ("fib.py", "fib({0..1})", "returns at once"),
        ("fib.py --calls 99", "fib(5)", "at most 60 calls"),
        ("fib.py", "fib('{1..3}')", "TypeError"),
        ("fib.py --exercises output", "fib(4)", "none of the chosen exercises"),
        ("fib.py --calls 5-9 --practice", "fib({3..4})", "would give their answers away"),
        ("fib.py --size 5x5", "fib(4)", "no use for the options about mazes"),
        ("long.py", "f(3)", "would have 102 lines, and the limit is 70"),
        ("lots.py", "f(3)", "two runs on the same input differ"),
        ("hanio", "", "none of the bundled exercises: factorial"),
    ] {
        let run = make(&dir, options, call);
        assert_eq!(run.status, 2, "{options} {call}");
        assert_has(&run.err, &[words]);
        assert!(!dir.path("quiz").exists());
    }
    assert_eq!(make(&dir, "factorial --practice --exercises table", "").status, 0);
    let shared =
        make(&dir, "fib.py --calls 9-15 --variants 3 --repeat-inputs --exercises table", "fib({2..7})");
    assert_has(&shared.out, &["The 3 students share 2 inputs"]);
}

#[test]
fn the_sheet_shows_and_runs_only_the_code_that_the_first_call_needs() {
    let source =
        format!("{TOTAL}\nSPARE = 'unused'\ndef spare():\n    return SPARE\nprint(total(2)); total(1)\n");
    let Some(Quiz(dir)) = Quiz::new(&source, "total(4)", "count") else { return };
    let sheet = dir.read("quiz/students/1.html");
    assert!(["is 6", "secret", "doctest", "SPARE", "total(2)"].iter().all(|text| !sheet.contains(text)));
    assert_has(&sheet, &["below = "]);
    assert_has(&dir.read("quiz/teacher/1-key.html"), &["There are 5 calls in all"]);
}

#[test]
fn one_slip_costs_once_however_far_it_is_carried() {
    let Some(quiz) = Quiz::new(GCD, "gcd(47, 13)", "table,stack,count") else { return };
    let stack = "[stack] 47 13 ⏎ 13 8 ⏎ 8 5 ⏎ 5 3 [count-calls] 7 [count-depth] 7";
    let right = "|1 / 13 8|1 / 8 5|1 / 5 3|1 / 3 2|1 / 2 1|1 / 1 0|1";
    assert_eq!(quiz.marks(right, stack), marks("correct", json!([4.0, 1.0, 1.0])));
    // One of 13 cells, whether it is carried or only miswritten.
    let once = json!([3.69, 1.0, 1.0]);
    assert_eq!(
        quiz.marks(&right.replace("3 2|", "3 1|"), stack),
        marks("wrong wrong-arguments", once.clone())
    );
    assert_eq!(quiz.marks(&right.replacen("|1", "|2", 3), stack), marks("wrong wrong-return", once.clone()));
    let (carried, its_stack) = (
        "|2 / 13 8|2 / 8 6|2 / 6 2|2 / 2 0|2",
        "[stack] 47 13 ⏎ 13 8 ⏎ 8 6 ⏎ 6 2 [count-calls] 5 [count-depth] 5",
    );
    assert_eq!(quiz.marks(carried, its_stack), marks("wrong wrong-arguments", once));
    assert_has(
        &quiz.feedback(),
        &["At number 3, the call is not 8 6. It is gcd(8, 5).", "follows from your own table"],
    );
    assert_eq!(quiz.marks(&right.replace(" / 5 3|1", ""), stack).1, json!([3.69, 1.0, 1.0]));
    assert_eq!(
        quiz.marks(&right.replace("5 3|1", "5 3|1 / 9 9|1"), stack),
        marks("wrong extra-call", json!([3.71, 1.0, 1.0]))
    );
    let one_more = quiz.marks(&format!("{right} / 0 0|1"), &stack.replace("] 7", "] 8"));
    assert_eq!(one_more, marks("wrong extra-call", json!([3.71, 1.0, 1.0])));
    assert_has(&quiz.feedback(), &["Number 8, 0 0, is a call that is not made there."]);
}

#[test]
fn what_follows_from_no_work_earns_nothing() {
    let Some(quiz) = Quiz::new(GCD, "gcd(47, 13)", "table,stack,count") else { return };
    let nothing = json!([0.0, 0.0, 0.0]);
    assert_eq!(
        quiz.marks("|", "[count-calls] 1 [count-depth] 1"),
        marks("wrong incomplete", nothing.clone())
    );
    assert_eq!(quiz.marks("|x / a|b / 9 9 9|c / 1|2 / ((|]]", "[stack] ) [count-calls] many").1, nothing);
    let endless = Quiz::new(TOTAL, "total(3)", "table").unwrap();
    assert_eq!(endless.marks("|6 / -1|3 / 1|1 / 0|0", "").1, json!([3.42]));
    let short_cut = quiz.marks("|13 / 13 0|13", "").1;
    assert!(short_cut[0].as_f64().unwrap() < 1.5, "{short_cut}");
}

#[test]
fn a_value_may_be_typed_in_any_ordinary_way() {
    let Some(quiz) = Quiz::new(GCD, "gcd(3000, 2000)", "table") else { return };
    for call in [
        "gcd(2000, 1000)",
        "(2000,1000)",
        "GCD (2000 1000)",
        "a=2000, b=1000",
        "b = 1000; a = 2000",
        "２０００，１０００",
    ] {
        assert_eq!(
            quiz.marks(&format!("|1,000 / {call}|return 1000 / 1000 0|a = 1000.0"), "").0,
            "correct",
            "{call}"
        );
    }
    for call in ["1000, 2000", "2000", "b=2000, a=1000", "20001 000"] {
        assert_eq!(
            quiz.marks(&format!("|1000 / {call}|1000 / 1000 0|1000"), "").0,
            "wrong wrong-arguments",
            "{call}"
        );
    }
    let quiz = Quiz::new(ARRANGE, "arrange('', 'ab')", "table,output").unwrap();
    let rows = "–| / 1|“a”, ‘b’ / #2|AB, '' / 1|b a / 4|ba,";
    for output in ["found: ab ⏎ found: ba", "ab, ba", "Found ab found ba"] {
        assert_eq!(quiz.marks(rows, &format!("[output] {output}")).0, "correct", "{output}");
    }
    assert_eq!(quiz.marks(&rows.replace("AB, ''", "'', ab"), "[output] ba ab").1, json!([3.33, 1.0]));
    let halves = "def halve(xs, x):\n    return [x > 1] if not xs else halve(xs[1:], x / 3) + [False]\n";
    let quiz = Quiz::new(halves, "halve([1, 2], 1)", "table").unwrap();
    assert_eq!(quiz.marks("|f f f / [2] 1/3|(false, 거짓) / {}, 0.11|[False]", "").0, "correct");
}

#[test]
fn a_branching_table_is_followed_too_and_its_wrong_models_are_named() {
    let Some(quiz) = Quiz::new(FIB, "fib(4)", "table,stack") else { return };
    let right = "–||3 / 1|3|2 / 2|2|1 / 3|1|1 / 3|0|0 / 2|1|1 / 1|2|1 / 7|1|1 / 7|0|0";
    let stack = "[stack] fib(4) ⏎ fib(3) ⏎ fib(2) ⏎ fib(0)";
    assert_eq!(quiz.marks(right, stack), marks("correct", json!([4.0, 1.0])));
    assert!(!quiz.feedback().contains("top down"));
    let upside_down = "[stack] fib(0) ⏎ fib(2) ⏎ fib(3) ⏎ fib(4)";
    assert_eq!(quiz.marks(right, upside_down), marks("correct", json!([4.0, 1.0])));
    assert_has(&quiz.feedback(), &["listed from the top down"]);
    assert_eq!(quiz.marks(right, &stack.replace("fib(0)", "fib(1) ⏎ fib(0)")).1, json!([4.0, 0.25]));
    assert_has(&quiz.feedback(), &["fib(1) has returned before call 5 begins"]);
    let carried = right
        .replace("3|0|0", "3|0|1")
        .replace("2|2|1", "2|2|2")
        .replace("1|3|2", "1|3|3")
        .replace("||3", "||4");
    assert_eq!(quiz.marks(&carried, stack), marks("wrong wrong-return", json!([3.8, 1.0])));
    assert_eq!(quiz.marks(&right.replace("1|2|1", "6|2|1"), stack).1, json!([3.9, 1.0]));
    assert_eq!(quiz.marks("–||1 / 1|3|1 / 2|2|1 / 3|1|1", "").0, "wrong first-return-ends");
    assert_eq!(quiz.marks("–||3 / 1|3|2 / 2|2|1 / 3|1|1", "").0, "wrong code-after-call");
    assert_eq!(quiz.marks("–|| / 1|3| / 2|2|", "").0, "wrong incomplete");
}

#[test]
fn a_table_that_marking_cannot_follow_waits_for_the_teacher() {
    let source = "import math\ndef f(n):\n    return 1 if n < 2 else math.isqrt(n) + f(n // 2)\n";
    let Some(quiz) = Quiz::new(source, "f(40)", "table") else { return };
    let right = "|17 / 20|11 / 10|7 / 5|4 / 2|2 / 1|1";
    assert_eq!(quiz.marks(right, "").0, "correct");
    assert_eq!(quiz.marks(&right.replace("|17", "|18"), "").1, json!([3.63]));
    assert_eq!(quiz.marks("|18 / 20|12 / 10|8 / 5|4 / 2|2 / 1|1", "").1, json!([null]));
    assert_has(&quiz.feedback(), &["your teacher marks this"]);
}

#[test]
fn only_the_culprit_gives_what_the_faulty_copy_is_said_to_give() {
    let Some(python) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    make(dir.write("gcd.py", GCD), "gcd.py --variants 5 --exercises bug", "gcd({30..99}, {10..29})");
    for paper in papers(&dir) {
        let (bug, suspects) = (&paper["bug"], paper["bug"]["suspects"].as_array().unwrap());
        assert_ne!(bug["input"], paper["run"]["input"]);
        let result = |suspect: &Value| {
            let mut lines: Vec<String> = GCD.lines().map(str::to_owned).collect();
            let line = &mut lines[suspect["change"]["line"].as_u64().unwrap() as usize - 1];
            *line = line.replace(line.trim(), suspect["change"]["text"].as_str().unwrap());
            let text = format!("{}\nprint({})", lines.join("\n"), bug["input"]["call"].as_str().unwrap());
            finish(std::process::Command::new(&python).args(["-c", &text])).out.trim().to_owned()
        };
        let culprit = bug["culprit"].as_u64().unwrap() as usize;
        let fitting =
            (0..suspects.len()).filter(|&at| suspects[culprit]["shown"]["returns"] == result(&suspects[at]));
        assert_eq!((Vec::from_iter(fitting), suspects.len()), (vec![culprit], 4));
    }
}

#[test]
fn a_bundled_exercise_makes_a_quiz_that_marking_can_follow_in_each_language() {
    let tools = [
        ("python", "python3"),
        ("javascript", "node"),
        ("java", "javac"),
        ("c", "cc"),
        ("cpp", "c++"),
        ("csharp", "mcs"),
    ];
    for (language, _) in tools.into_iter().filter(|(_, tool)| toolchain(&[tool]).is_some()) {
        for (name, set) in [("subsets", "table, output, tree"), ("queens", "table, tree")] {
            let run =
                make(&Dir::new(), &format!("{name} --language {language} --exercises table,output,tree"), "");
            assert_has(&run.out, &[&format!("Exercises: {set}.")]);
            assert!(!run.out.contains("waits for you"), "{name} in {language}");
        }
    }
}

#[test]
fn a_tree_gives_away_no_count() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let set = |options: &str| make(&dir, &format!("hanoi --variants 6 {options}"), "").out;
    assert_has(&set("--exercises count,tree"), &["and its inputs: count."]);
    assert!(!dir.read("quiz/teacher/assignment.toml").contains("count"));
    assert!(!set("--exercises count,table").contains("Left off"));
    let options = "gcd.py --variants 6 --exercises count,tree --calls 4-7";
    assert!(!make(dir.write("gcd.py", GCD), options, "gcd({30..99},{10..29})").out.contains("Left off"));
    let calls = |run: &Value| run["calls"].as_array().unwrap().len();
    assert!(papers(&dir).iter().all(|paper| calls(&paper["run"]) != calls(&paper["tree"])));
}

#[test]
fn a_lesson_places_the_code_and_the_exercises_of_a_whole_program() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("p.py", format!("{FIB}print('It is', fib(int(input('n? '))))\n"));
    dir.write(
        "l.md",
        "# Midterm\n\n```mazetrace\ncode\n```\nNow count.\n```mazetrace\nexercise count\n```\n",
    );
    dir.ok("handout --program p.py --stdin 4 --lesson l.md --format markdown -o out");
    assert_has(
        &dir.read("out/students/1.md"),
        &["Midterm (1)", " 3  print('It is'", "Now count.", "input is `4`"],
    );
    assert_has(&dir.read("out/teacher/1-key.md"), &["9 calls in all. At most 4"]);
    for (block, words) in
        [("exercise wall", "is about a maze"), ("maze", "has none"), ("tree", "would show the answer")]
    {
        dir.write("l.md", format!("```mazetrace\n{block}\n```\n```mazetrace\nexercise count\n```\n"));
        assert_has(
            &dir.refusal("handout --program p.py --stdin 4 --lesson l.md -o other"),
            &["line 1", words],
        );
    }
    assert_has(&dir.refusal("handout --lesson l.md -o other"), &["line 4", "is about a program"]);
}

#[test]
fn a_program_that_reads_to_the_end_gets_only_the_input_that_the_sheet_quotes() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let source =
        "import sys\ndef size(xs):\n    return 1 + size(xs[1:]) if xs else 0\nsize(list(sys.stdin))\n";
    dir.write("p.py", source).write("tests/one.in", "a\nb");
    assert_eq!(make(&dir, "p.py --tests tests --exercises count", "").status, 0);
    assert_has(&dir.read("quiz/students/1.html"), &["a ⏎ b"]);
    assert_has(&dir.read("quiz/teacher/1-key.html"), &["There are 3 calls in all"]);
}

#[test]
fn a_quiz_that_has_lost_its_record_leaves_no_old_sheet_beside_a_new_one() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    make(dir.write("gcd.py", GCD), "gcd.py --variants 3 --exercises count", "gcd({30..99}, 7)");
    std::fs::remove_file(dir.path("quiz/.mazetrace-handout.json")).unwrap();
    make(&dir, "gcd.py --exercises count", "gcd(9, 6)");
    assert_eq!(dir.list("quiz/students"), ["1.html"]);
}

#[test]
fn a_stored_quiz_is_marked_with_no_toolchain() {
    let dir = Dir::new();
    dir.write("quiz.json", include_str!("../stored/quiz-v1.json"));
    let exercises = "exercises = [{name = 'table', points = 4}, {name = 'output', points = 2}]";
    dir.write("assignment.toml", format!("quiz = 'quiz.json'\n{exercises}\nstudents = [{{id = '1'}}]"));
    let saved = include_str!("../stored/quiz-sheet-v1.txt");
    dir.write("in/1.txt", saved)
        .write("other/1.txt", saved.replace("[quiz] ", "[quiz] 0"))
        .write("typed/1.txt", "total(3) 6");
    let grade = |folder: &str| {
        let run = finish(
            dir.command(&format!("grade {folder} --assignment assignment.toml --format json"))
                .env("PATH", ""),
        );
        serde_json::from_str::<Value>(&run.out).unwrap()["submissions"][0].clone()
    };
    assert_eq!((brief(&grade("in")), points(&grade("in"))), marks("wrong wrong-return", json!([3.55, 2.0])));
    assert_eq!(
        [brief(&grade("other")), brief(&grade("typed"))],
        ["ungraded quiz-other-sheet", "ungraded quiz-no-sheet"]
    );
    dir.write("quiz.json", include_str!("../stored/quiz-v1.json").replace("\"caller\":0", "\"caller\":9"));
    assert_has(&dir.refusal("grade in --assignment assignment.toml"), &["quiz.json", "damaged"]);
}

#[test]
fn a_cell_that_is_true_is_not_blamed_for_what_stands_before_it() {
    let threes = "def threes(n):\n    return 0 if n == 0 else (n % 10 == 3) + threes(n // 10)\n";
    let Some(quiz) = Quiz::new(threes, "threes(5352)", "table") else { return };
    // The last result is wrong and is carried once. The three above it are the real ones.
    assert_eq!(quiz.marks("|1 / 535|1 / 53|1 / 5|1 / 0|1", "").1, json!([3.55]));
    assert!(!quiz.feedback().contains("threes(53)"));
    // The same for a call.
    assert_eq!(quiz.marks("|1 / 536|1 / 53|1 / 5|0 / 0|0", "").1, json!([3.55]));
    let Some(quiz) = Quiz::new(GCD, "gcd(47, 13)", "table") else { return };
    assert_eq!(quiz.marks("|1 / 13 9|1 / 9 4|1 / 5 3|1 / 3 2|1 / 2 1|1 / 1 0|1", "").1, json!([3.69]));
}

#[test]
fn an_output_may_follow_from_rows_that_are_each_wrong() {
    let sums = "def sums(n, least, parts):
    if n == 0:
        print(parts)
    for k in range(least, n + 1):
        parts.append(k)
        sums(n - k, k, parts)
        parts.pop()
";
    let Some(quiz) = Quiz::new(sums, "sums(7, 3, [])", "table,output") else { return };
    let never_undone = "| / 1|4, 3, [3] / 2|1, 3, [3, 3] / 2|0, 4, [3, 3, 4] / 1|3, 4, [3, 3, 4, 4] / \
        1|2, 5, [3, 3, 4, 4, 5] / 1|1, 6, [3, 3, 4, 4, 5, 6] / 1|0, 7, [3, 3, 4, 4, 5, 6, 7]";
    let (_, points) = quiz.marks(never_undone, "[output] ［3, 3, 4］ ⏎ ［3, 3, 4, 4, 5, 6, 7］");
    assert_eq!(points[1], 2.0);
}
