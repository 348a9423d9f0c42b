//! Grading a class of programs, beside compiling each and running it once for each test maze.

use std::time::Instant;

use rayon::prelude::*;

use crate::measure::{Bench, Cost, side_by_side};

const STUDENTS: usize = 24;
const MAZE: &str = "[0,0,0,OWN], [0,1,1,0,1,1,0,1], [0,0,0,1,0,0,0,1], [0,1,0,0,1,1,0,0], [0,1,1,1,0,0,1,1], [0,1,0,0,0,1,0,1], [0,0,0,1,0,0,0,1], [0,1,1,1,0,1,0,0]";
const BODY: &str = "if (x < 0 || y < 0 || x > 7 || y > 7 || m[x][y] != 0) return false;\n m[x][y] = 3;\n return x + y == 14 || f(x - 1, y) || f(x, y + 1) || f(x + 1, y) || f(x, y - 1);";

/// The tool, the file, its text, and the commands that compile and run it in the folder `@`.
const LANGUAGES: [[&str; 5]; 6] = [
    ["python3", "M.py", "m = [MAZE]\ndef f(x, y):\n BODY\nprint(f(0, 0))\n", "", "PYTHON @/M.py"],
    [
        "node",
        "M.js",
        "const m = [MAZE];\nfunction f(x, y) {\n BODY\n}\nconsole.log(f(0, 0));\n",
        "",
        "node @/M.js",
    ],
    [
        "javac",
        "M.java",
        "class M {\nstatic int[][] m = {MAZE};\nstatic boolean f(int x, int y) {\n BODY\n}\npublic static void main(String[] a) { System.out.println(f(0, 0)); } }\n",
        "javac @/M.java",
        "java -cp @ M",
    ],
    [
        "mcs",
        "M.cs",
        "class M {\nstatic int[,] m = {MAZE};\nstatic bool f(int x, int y) {\n BODY\n}\nstatic void Main() { System.Console.WriteLine(f(0, 0)); } }\n",
        "mcs @/M.cs",
        "mono @/M.exe",
    ],
    [
        "gcc",
        "M.c",
        "#include <stdbool.h>\n#include <stdio.h>\nint m[8][8] = {MAZE};\nbool f(int x, int y) {\n BODY\n}\nint main() { printf(\"%d\", f(0, 0)); }\n",
        "gcc @/M.c -o @/M.exe",
        "./@/M.exe",
    ],
    [
        "g++",
        "M.cpp",
        "#include <iostream>\nint m[8][8] = {MAZE};\nbool f(int x, int y) {\n BODY\n}\nint main() { std::cout << f(0, 0); }\n",
        "g++ @/M.cpp -o @/M.exe",
        "./@/M.exe",
    ],
];

/// Each student has walls of their own in the first row, and every fourth never goes north.
fn program(file: &str, frame: &str, student: usize) -> String {
    let body = if student % 4 == 3 { BODY.replace("f(x - 1, y) || ", "") } else { BODY.to_owned() };
    let braces = MAZE.replace('[', "{").replace(']', "}");
    let (maze, body) = match file {
        "M.py" => (MAZE, body.replace("||", "or").replace(") return false", "): return False")),
        "M.js" => (MAZE, body),
        "M.cs" => (braces.as_str(), body.replace("][", ", ")),
        _ => (braces.as_str(), body),
    };
    let own = [0, 1, 2, 3, 4].map(|bit| (student >> bit & 1).to_string()).join(",");
    frame.replace("MAZE", &maze.replace("OWN", &own)).replace("BODY", &body)
}

/// How many test mazes each program was run on. Feedback says "It is right on 9 of 13 test mazes".
fn runs(bench: &Bench, class: &str) -> usize {
    let feedback = bench.output(&format!("mazetrace grade {class}/0"));
    let before = feedback.split_once(" test mazes").unwrap_or_else(|| panic!("{feedback}")).0;
    before.rsplit(' ').next().and_then(|count| count.parse().ok()).expect("a count")
}

pub fn against_bare_runs(bench: &Bench) {
    println!("\n| {STUDENTS} programs | Bare | `grade` | Ratio |\n|---|--:|--:|--:|");
    let row = |name: &str, [bare, graded]: [f64; 2]| {
        println!("| {name} | {bare:.2} s | {graded:.2} s | {:.2}× |", graded / bare)
    };
    // What is on PATH may be a slow shim of a version manager.
    bench.write("where.py", "import sys; print(sys.executable)");
    let mut total = [0.0; 2];
    for [tool, file, frame, compile, run] in
        LANGUAGES.into_iter().filter(|[tool, ..]| which::which(tool).is_ok())
    {
        let run = if tool == "python3" {
            run.replace("PYTHON", bench.output("python3 where.py").trim())
        } else {
            run.to_owned()
        };
        (0..STUDENTS).for_each(|student| {
            bench.write(&format!("{tool}/{student}/{file}"), &program(file, frame, student))
        });
        let runs = runs(bench, tool);
        let bare = || {
            let begun = Instant::now();
            (0..STUDENTS).into_par_iter().with_max_len(1).for_each(|student| {
                let lines = [compile]
                    .into_iter()
                    .filter(|line| !line.is_empty())
                    .chain(std::iter::repeat_n(run.as_str(), runs));
                lines.for_each(|line| _ = bench.once(&line.replace('@', &format!("{tool}/{student}"))));
            });
            Cost { seconds: begun.elapsed().as_secs_f64(), mebibytes: 0 }
        };
        // The shorter a run, the more the machine's noise tells on it.
        let rounds = ((20.0 / bare().seconds) as usize).clamp(3, 31) | 1;
        let seconds = side_by_side(rounds, [&bare, &|| bench.once(&format!("mazetrace grade {tool}"))])
            .map(|cost| cost.seconds);
        row(tool, seconds);
        total = [total[0] + seconds[0], total[1] + seconds[1]];
    }
    row("All", total);
}
