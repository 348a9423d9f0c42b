//! Grading a class of programs, beside compiling each and running it once for each test maze.

use std::time::Instant;

use rayon::prelude::*;

use crate::measure::{Bench, Cost, side_by_side};

pub const STUDENTS: usize = 24;
const MAZE: &str = "[0,0,0,OWN], [0,1,1,0,1,1,0,1], [0,0,0,1,0,0,0,1], [0,1,0,0,1,1,0,0], [0,1,1,1,0,0,1,1], [0,1,0,0,0,1,0,1], [0,0,0,1,0,0,0,1], [0,1,1,1,0,1,0,0]";
const BODY: &str = "if (x < 0 || y < 0 || x >= ROWS || y >= COLS || m[x][y] != 0) return false;\n m[x][y] = 3;\n return x + y == LAST || f(x - 1, y) || f(x, y + 1) || f(x + 1, y) || f(x, y - 1);";

/// The tool, the file, its text, and the commands that compile and run it in the folder `@`.
pub const LANGUAGES: [[&str; 5]; 6] = [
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
        "#include <stdbool.h>\n#include <stdio.h>\nint m[ROWS][COLS] = {MAZE};\nbool f(int x, int y) {\n BODY\n}\nint main() { printf(\"%d\", f(0, 0)); }\n",
        "gcc @/M.c -o @/M.exe",
        "./@/M.exe",
    ],
    [
        "g++",
        "M.cpp",
        "#include <iostream>\nint m[ROWS][COLS] = {MAZE};\nbool f(int x, int y) {\n BODY\n}\nint main() { std::cout << f(0, 0); }\n",
        "g++ @/M.cpp -o @/M.exe",
        "./@/M.exe",
    ],
];

/// A student's maze: its rows in square brackets, its height and its width.
pub type Literal = (String, usize, usize);

/// The lesson's size, with walls of the student's own in the first row.
pub fn own_walls(student: usize) -> Literal {
    (MAZE.replace("OWN", &[0, 1, 2, 3, 4].map(|bit| (student >> bit & 1).to_string()).join(",")), 8, 8)
}

/// A comb of a size that no other student has, from 5×6 to 15×15, so that no test mazes are shared.
fn own_size(student: usize) -> Literal {
    let (rows, cols) = (5 + student % 6 * 2, 6 + student / 6 * 3);
    let cell = |row: usize, col: usize| usize::from(row > 0 && col % 2 == 1 && col < cols - 1);
    let row = |row: usize| format!("{:?}", (0..cols).map(|col| cell(row, col)).collect::<Vec<_>>());
    ((0..rows).map(row).collect::<Vec<_>>().join(", "), rows, cols)
}

fn is_right(student: usize) -> bool {
    student % 4 != 3
}

/// A wrong one never goes north.
pub fn program(file: &str, frame: &str, student: usize, (maze, rows, cols): Literal) -> String {
    let body = if is_right(student) { BODY.to_owned() } else { BODY.replace("f(x - 1, y) || ", "") };
    let braces = maze.replace('[', "{").replace(']', "}");
    let (maze, body) = match file {
        "M.py" => (maze, body.replace("||", "or").replace(") return false", "): return False")),
        "M.js" => (maze, body),
        "M.cs" => (braces, body.replace("][", ", ")),
        _ => (braces, body),
    };
    let text = frame.replace("MAZE", &maze).replace("BODY", &body);
    [("ROWS", rows), ("COLS", cols), ("LAST", rows + cols - 2)]
        .iter()
        .fold(text, |text, (name, number)| text.replace(name, &number.to_string()))
}

/// How many test mazes a program is run on. Feedback says "It is right on 9 of 13 test mazes".
fn runs(bench: &Bench, folder: &str) -> usize {
    let feedback = bench.output(&format!("mazetrace grade {folder}"));
    let before = feedback.split_once(" test mazes").unwrap_or_else(|| panic!("{feedback}")).0;
    before.rsplit(' ').next().and_then(|count| count.parse().ok()).expect("a count")
}

/// The seconds that a class takes bare and graded, and that its right programs take graded.
fn time(bench: &Bench, class: &str, language: [&str; 5], maze: fn(usize) -> Literal) -> [f64; 3] {
    let [tool, file, frame, compile, run] = language;
    // What is on PATH may be a slow shim of a version manager.
    let run = if tool == "python3" {
        bench.write("where.py", "import sys; print(sys.executable)");
        run.replace("PYTHON", bench.output("python3 where.py").trim())
    } else {
        run.to_owned()
    };
    let students: Vec<(String, usize)> = (0..STUDENTS)
        .into_par_iter()
        .map(|student| {
            let folder = format!("{class}/{student}");
            bench.write(&format!("{folder}/{file}"), &program(file, frame, student, maze(student)));
            let runs = runs(bench, &folder);
            (folder, runs)
        })
        .collect();
    let bare = || {
        let begun = Instant::now();
        students.par_iter().with_max_len(1).for_each(|(folder, runs)| {
            let lines = [compile]
                .into_iter()
                .filter(|line| !line.is_empty())
                .chain(std::iter::repeat_n(run.as_str(), *runs));
            lines.for_each(|line| _ = bench.once(&line.replace('@', folder)));
        });
        Cost { seconds: begun.elapsed().as_secs_f64(), mebibytes: 0 }
    };
    // The shorter a run, the more the machine's noise tells on it.
    let rounds = ((20.0 / bare().seconds) as usize).clamp(3, 31) | 1;
    let right =
        (0..STUDENTS).filter(|&student| is_right(student)).map(|student| format!(" {class}/{student}"));
    let right: String = right.collect();
    let graded = |folders: &str| bench.once(&format!("mazetrace grade {folders}"));
    side_by_side(rounds, [&bare, &|| graded(class), &|| graded(&right)]).map(|cost| cost.seconds)
}

pub fn against_bare_runs(bench: &Bench) {
    println!(
        "\n| {STUDENTS} programs | Bare | `grade` | Ratio | The right ones alone |\n|---|--:|--:|--:|--:|"
    );
    let right_share = (0..STUDENTS).filter(|&student| is_right(student)).count() as f64 / STUDENTS as f64;
    let row = |name: &str, [bare, graded, right]: [f64; 3]| {
        let (of_all, of_right) = (graded / bare, right / (right_share * bare));
        println!("| {name} | {bare:.2} s | {graded:.2} s | {of_all:.2}× | {of_right:.2}× |")
    };
    let installed = || LANGUAGES.into_iter().filter(|[tool, ..]| which::which(tool).is_ok());
    let mut total = [0.0; 3];
    for language @ [tool, ..] in installed() {
        let seconds = time(bench, tool, language, own_walls);
        row(tool, seconds);
        total = std::array::from_fn(|nth| total[nth] + seconds[nth]);
    }
    row("All", total);
    // Making test mazes weighs most beside the quickest toolchain.
    if let Some(language) = installed().find(|[tool, ..]| *tool == "gcc") {
        row("gcc, every maze of another size", time(bench, "sizes", language, own_size));
    }
}
