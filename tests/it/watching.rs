//! What is said of a program's lines and tests is what it was seen to do.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Dir, assert_has, repository, tool, toolchain};

fn sample(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/programs/watched").join(name)).unwrap()
}

/// What the player is told of each step.
fn steps(dir: &Dir, file: &str) -> Vec<Value> {
    let page = dir.ok(&format!("record {file} --format html"));
    let script = page.split("id=\"player-data\"").nth(1).unwrap().split_once('>').unwrap().1;
    let data: Value = serde_json::from_str(script.split("</script>").next().unwrap()).unwrap();
    let kind = |index: &Value| data["kinds"][index.as_u64().unwrap() as usize].clone();
    data["steps"].as_array().unwrap().iter().map(kind).collect()
}

fn marked_line(step: &Value) -> u64 {
    step["line"].as_str().unwrap().strip_prefix("line-").unwrap().parse().unwrap()
}

#[test]
fn the_marked_line_ran_at_that_step_by_pythons_own_tracer() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let crashes = sample("table_of_steps.py").replace(" or b > 4", "");
    for text in [sample("table_of_steps.py"), sample("four_ifs.py"), sample("flag.py"), crashes] {
        let dir = Dir::new();
        dir.write("a.py", &text).write("tracer.py", sample("lines_that_ran.py"));
        let traced = Command::new(tool(&["python3"]).unwrap())
            .arg(dir.path("tracer.py"))
            .arg(dir.path("a.py"))
            .output()
            .unwrap();
        let ran: Vec<Vec<u64>> = serde_json::from_slice(&traced.stdout).unwrap();
        // Each waiting call, and how many calls it has made.
        let (mut stack, mut calls): (Vec<(usize, usize)>, usize) = (Vec::new(), 0);
        for step in steps(&dir, "a.py") {
            let kind = step["type"].as_str().unwrap();
            if kind == "enter" || kind == "call" {
                stack.last_mut().into_iter().for_each(|caller| caller.1 += 1);
                stack.push((calls, 0));
                calls += 1;
            }
            let (call, made) = *stack.last().unwrap();
            let stretch = ran[call].split(|&line| line == 0).nth(made).unwrap();
            assert!(stretch.contains(&marked_line(&step)), "{step} is not in {stretch:?}\n{text}");
            if kind == "return" || kind == "call" {
                stack.pop();
            }
        }
        assert_eq!(calls, ran.len());
    }
}

/// `table_of_steps.py` with braces, on the same lines. The frame has the maze, then `HEAD`, `BODY` and `TAIL`.
fn with_braces(head: &str, tail: &str) -> String {
    let body = "if (r == 3 && c == 4)\n return true;\n field[r][c] = 5;\n for (int d = 0; d < 4; d++) {\n int a = r + dr[d], b = c + dc[d];\n if (a < 0 || b < 0 || a > 3 || b > 4)\n continue;\n if (field[a][b] == 0)\n if (roam(a, b))\n return true; }\n return false; }";
    let rows = "{0, 0, 0, 0, 1}, {0, 1, 1, 0, 0}, {0, 0, 1, 1, 1}, {1, 0, 0, 0, 0}";
    let head = head.replace("ROWS", rows).replace("DR", "0, 1, 0, -1").replace("DC", "1, 0, -1, 0");
    format!("{}{head} {{\n{body}\n{tail}", "\n".repeat(5 - head.matches('\n').count()))
}

#[test]
fn every_language_marks_the_lines_that_python_does() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let lines = |file: &str| steps(&dir, file).iter().map(marked_line).collect::<Vec<_>>();
    dir.write("a.py", sample("table_of_steps.py"));
    let native = with_braces(
        "#include <stdbool.h>\nint field[4][5] = {ROWS}, dr[] = {DR}, dc[] = {DC};\nbool roam(int r, int c)",
        "int main() { roam(0, 0); }",
    );
    let steps = "static int[] dr = {DR}, dc = {DC};";
    let java = with_braces(
        &format!("class A {{ static int[][] field = {{ROWS}}; {steps} static boolean roam(int r, int c)"),
        "public static void main(String[] a) { roam(0, 0); } }",
    );
    let csharp = java.replace("boolean", "bool").replace("main(String", "Main(string").replace("][", ",");
    let script = with_braces("const field = <ROWS>, dr = <DR>, dc = <DC>; function roam(r, c)", "roam(0, 0)");
    let (data, code) = script.split_once("function").unwrap();
    let script =
        data.replace(['<', '{'], "[").replace(['>', '}'], "]") + "function" + &code.replace("int", "let");
    let programs = [
        ("gcc", "a.c", native.clone()),
        ("g++", "a.cpp", native),
        ("javac", "A.java", java),
        ("mcs", "A.cs", csharp),
        ("node", "a.js", script),
    ];
    for (tool, file, text) in programs {
        let Some(_) = toolchain(&[tool]) else { continue };
        dir.write(file, &text);
        assert_eq!(lines(file), lines("a.py"), "{text}");
    }
}

#[test]
fn the_directions_that_a_call_tests_are_seen_in_a_wrong_program_too() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write(
        "a.py",
        sample("table_of_steps.py").replace("                return True", "                pass"),
    );
    let report = dir.ok("record a.py --format markdown");
    assert_has(&report, &["has tried all four directions", "so no call was made"]);
    assert!(!report.contains("never tries") && !report.contains("no direction."), "{report}");
    let trace = dir.json("record a.py");
    assert_eq!(trace["program"]["tests"][0], json!({"call": 1, "after": 13, "dir": "W", "line": 12}));
    assert_eq!(dir.write("t.json", trace.to_string()).ok("render t.json --format markdown"), report);
}

#[test]
fn directions_that_cannot_be_seen_are_not_said_to_be_left_out() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let text = sample("four_ifs.py");
    let (head, _) = text.split_once("    if free(r, c + 1):").unwrap();
    let ways = "[p for p in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)] if free(*p)]";
    let text = format!("{head}    for p in {ways}:\n        roam(*p)\n    return False\nprint(roam(0, 0))\n");
    let report = Dir::new().write("a.py", text).ok("record a.py --format markdown");
    assert_has(&report, &["has made no call"]);
    assert!(!report.contains("never tries"), "{report}");
}

#[test]
fn a_call_that_a_flag_stops_is_not_said_to_have_met_a_wall() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let steps = steps(dir.write("a.py", sample("flag.py")), "a.py");
    let said: Vec<&str> = steps.iter().map(|step| step["say"].as_str().unwrap()).collect();
    let (before, after) = said.split_at(said.iter().position(|text| text.contains("is the exit")).unwrap());
    assert_has(&before.concat(), &["is a wall, so it returns false. The test on line 13 decides this."]);
    assert_has(&after.concat(), &["not about the cell stops the call", "The test on line 9 decides this."]);
    assert!(!after.concat().contains("wall") && !after.concat().contains("outside"));
}

#[test]
fn a_crash_has_its_line_and_the_students_own_text() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    dir.write("a.py", sample("table_of_steps.py").replace("    return False", "    return Flase"));
    assert_has(&dir.ok("record a.py"), &["on line 17."]);
    let feedback = dir.run("grade a.py").out;
    assert_has(&feedback, &["    return Flase\n", "NameError"]);
    assert!(!feedback.contains("_mazetrace_"), "{feedback}");
}

#[test]
fn a_run_starts_from_nothing_even_if_it_hides_something_in_the_runtime() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let text = sample("table_of_steps.py")
        .replace("field[r][c] = 5", "seen.add((r, c))")
        .replace("== 0:", "== 0 and (a, b) not in seen:");
    let text = format!("import os\nseen = vars(os).setdefault('seen', set())\n{text}");
    assert_eq!(Dir::new().write("a.py", text).grades("a.py")[0]["verdict"], "correct");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_shown_how_many_calls_a_long_recording_has_made() {
    let Some(terminal) = toolchain(&["python3"]).and(tool(&["script"])) else { return };
    let dir = Dir::new();
    let pause = "    if n == 0:\n        return select.select([], [], [], 1)\n";
    dir.write("a.py", format!("import select\ndef down(n):\n{pause}    down(n - 1)\ndown(6)\n"));
    let record = format!("{:?} record a.py -o a.json", crate::support::binary());
    let mut command = Command::new(terminal);
    command.args(["-qec", &record, "/dev/null"]).current_dir(dir.path("")).env("TERM", "xterm");
    assert_has(&crate::support::finish(&mut command).out, &["Calls recorded: 7"]);
    assert_eq!(dir.run("record a.py -o a.json").err, "");
}
