//! The code that reports show is run for real, and must make the engine's calls.

use std::process::Command;

use mazetrace::{Axes, CodeLanguage, Ending, Format, Mistake, RenderOptions, Solver, solve};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::engine::solvers;
use crate::support::{Dir, Plain, as_json, finish, rendered, seeded, tool};

/// A listing with a probe in `find`, the grid as an array's contents, and the first call.
struct Case {
    code: String,
    grid: Vec<String>,
    first_call: String,
    expected: String,
}

fn cases(language: CodeLanguage, probe: &str) -> Vec<Case> {
    // The frame of walls keeps the faulty solvers in bounds, where the languages agree.
    let rows = ["111111", "100001", "101001", "100101", "110001", "111111"];
    let maze = Plain {
        grid: rows.map(|row| row.bytes().map(|digit| digit - b'0').collect()).to_vec(),
        start: (1, 1),
        exit: (4, 3),
    };
    let mut runner = TestRunner::new(seeded(1));
    let random: Vec<Solver> = (0..60).map(|_| solvers().new_tree(&mut runner).unwrap().current()).collect();
    let each_mistake =
        Mistake::ALL.iter().map(|&mistake| Solver { mistake: Some(mistake), ..Solver::default() });
    let case = |(index, solver): (usize, Solver)| {
        let trace =
            solve(maze.maze(), solver, Some(2000)).ok().filter(|trace| trace.ending() == Ending::Returned)?;
        let axes = Axes::ALL[index % 2];
        let report = rendered(
            &trace,
            &RenderOptions { format: Format::Markdown, code: language, axes, ..RenderOptions::default() },
        );
        let listing =
            report.split(&format!("```{}\n", language.id())).nth(1).unwrap().split("```").next().unwrap();
        let header = listing.lines().find(|line| line.contains(" find(") && !line.starts_with(' ')).unwrap();
        let frames = as_json(&trace)["frames"].as_array().unwrap().clone();
        let [x, y] = if axes == Axes::RowCol { ["row", "col"] } else { ["col", "row"] };
        let calls: String = frames.iter().map(|frame| format!("{},{} ", frame[x], frame[y])).collect();
        let mut grid = maze.grid.clone();
        grid[4][3] = if solver.form == mazetrace::Form::ExitFirst { 4 } else { 0 };
        Some(Case {
            code: listing.replacen(header, &format!("{header}\n    {probe}"), 1),
            grid: grid.iter().map(|row| format!("{row:?}").replace(['[', ']'], "")).collect(),
            first_call: listing.split("the first call: ").nth(1).unwrap().trim().to_owned(),
            expected: format!("{calls}{}\n", u8::from(trace.result().unwrap())),
        })
    };
    each_mistake.chain(random).enumerate().filter_map(case).collect()
}

const CONSTANTS: &str = "ROWS = 6, COLS = 6, OPEN = 0, WALL = 1, BLOCKED = 2, PATH = 3, EXIT = 4, paths = 0";

/// Writes all cases as one program, runs `commands` beside it, and compares what the last one prints.
fn check(cases: &[Case], file: &str, program: String, commands: &[&[&str]]) {
    assert!(cases.len() > 50);
    let dir = Dir::new();
    dir.write(file, program);
    let mut printed = String::new();
    for command in commands {
        let program =
            if command[0].starts_with("./") { dir.path(command[0]) } else { tool(&command[..1]).unwrap() };
        let run = finish(Command::new(program).args(&command[1..]).current_dir(dir.path("")));
        assert_eq!(run.status, 0, "{}{}", run.out, run.err);
        printed = run.out.replace('\r', "");
    }
    assert_eq!(printed, cases.iter().map(|case| case.expected.as_str()).collect::<String>());
}

fn each(cases: &[Case], write: impl Fn(usize, &Case) -> String) -> String {
    cases.iter().enumerate().map(|(index, case)| write(index, case)).collect()
}

#[test]
fn python() {
    let Some(_) = tool(&["python3"]) else { return };
    let cases = cases(CodeLanguage::Python, "global paths; print(f'{x},{y}', end=' ')");
    let constants = CONSTANTS.replace(',', ";");
    let program = each(&cases, |_, c| {
        format!("{constants}\nmaze = [[{}]]\n{}\nprint(int({}))\n", c.grid.join("], ["), c.code, c.first_call)
    });
    check(&cases, "all.py", program, &[&["python3", "all.py"]]);
}

#[test]
fn javascript() {
    let Some(_) = tool(&["node"]) else { return };
    let cases = cases(CodeLanguage::JavaScript, "process.stdout.write(`${x},${y} `);");
    let program = each(&cases, |_, c| {
        format!(
            "{{ let {CONSTANTS}, maze = [[{}]];\n{}\nconsole.log(`${{+({})}}`); }}\n",
            c.grid.join("], ["),
            c.code,
            c.first_call
        )
    });
    check(&cases, "all.mjs", program, &[&["node", "all.mjs"]]);
}

#[test]
fn cpp() {
    let Some(_) = tool(&["g++"]) else { return };
    let cases = cases(CodeLanguage::Cpp, "printf(\"%d,%d \", x, y);");
    let spaces = each(&cases, |n, c| {
        format!(
            "namespace n{n} {{ int {CONSTANTS}, maze[6][6] = {{{{{}}}}};\n{}\nbool run() {{ return {}; }} }}\n",
            c.grid.join("}, {"),
            c.code,
            c.first_call
        )
    });
    let calls = each(&cases, |n, _| format!("printf(\"%d\\n\", n{n}::run());"));
    check(
        &cases,
        "all.cpp",
        format!("#include <cstdio>\n{spaces}int main() {{ {calls} }}"),
        &[&["g++", "all.cpp", "-o", "all"], &["./all"]],
    );
}

#[test]
fn java() {
    let Some(_) = tool(&["javac"]) else { return };
    let cases = cases(CodeLanguage::Java, "System.out.print(x + \",\" + y + \" \");");
    let classes = each(&cases, |n, c| {
        format!(
            "class N{n} {{ static int {CONSTANTS}; static int[][] maze = {{{{{}}}}};\n{}\nstatic boolean run() {{ return {}; }} }}\n",
            c.grid.join("}, {"),
            c.code,
            c.first_call
        )
    });
    let calls = each(&cases, |n, _| format!("System.out.println(N{n}.run() ? 1 : 0);"));
    check(
        &cases,
        "All.java",
        format!("public class All {{ public static void main(String[] a) {{ {calls} }} }}\n{classes}"),
        &[&["java", "All.java"]],
    );
}

#[test]
fn csharp() {
    let Some(_) = tool(&["mcs"]) else { return };
    let cases = cases(CodeLanguage::CSharp, "System.Console.Write(x + \",\" + y + \" \");");
    let classes = each(&cases, |n, c| {
        format!(
            "class N{n} {{ static int {CONSTANTS}; static int[][] maze = {{ new[] {{{}}} }};\n{}\npublic static bool Run() {{ return {}; }} }}\n",
            c.grid.join("}, new[] {"),
            c.code,
            c.first_call
        )
    });
    let calls = each(&cases, |n, _| format!("System.Console.WriteLine(N{n}.Run() ? 1 : 0);"));
    check(
        &cases,
        "All.cs",
        format!("class All {{ static void Main() {{ {calls} }} }}\n{classes}"),
        &[&["mcs", "All.cs"], &["mono", "All.exe"]],
    );
}
