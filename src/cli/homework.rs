//! What `init --language` gives to students: a statement of the task, a starter and sample mazes.

use serde::Serialize;
use tera::{Context, Tera};

use crate::maze::{Cell, Grid, Maze};
use crate::program::language::Homework;
use crate::render::words::{Lang, say};

/// Each shows something that a first attempt tends to miss.
const SAMPLES: [(&str, &str); 4] = [
    ("dead-end.txt", "00000/01111/00000"),
    ("uphill.txt", "01000/01010/00010"),
    ("loop.txt", "0000/0101/0001/1110"),
    ("walled-exit.txt", "00/00/01"),
];

/// The task promises no more rows or columns than this.
const MAX_SIDE: usize = 100;
pub(super) const LARGEST: &str = "largest.txt";

/// One corridor along two edges, which finds a table of marks that is too small, and takes few calls.
pub(super) fn largest_maze() -> String {
    let walled_row = format!("{}0\n", "1".repeat(MAX_SIDE - 1));
    format!("{}\n{}", "0".repeat(MAX_SIDE), walled_row.repeat(MAX_SIDE - 1))
}

#[derive(Serialize)]
struct Task<'a> {
    file: &'a str,
    function: &'a str,
    command: &'a str,
    samples: &'a [Sample],
}

#[derive(Serialize)]
struct Sample {
    name: &'static str,
    grid: String,
    answer: bool,
}

fn sample((name, rows): (&'static str, &str)) -> Sample {
    let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let grid = rows.split('/').map(spaced).collect::<Vec<_>>().join("\n");
    let cells = rows.replace('/', "");
    let cells = cells.chars().map(|digit| if digit == '1' { Cell::Wall } else { Cell::Open });
    let maze = Maze::corner_to_corner(Grid::new(rows.find('/').unwrap_or(rows.len()), cells.collect()));
    Sample { name, grid, answer: maze.is_solvable() }
}

/// Names in the assignment's folder, and contents.
pub(super) fn for_students(homework: &Homework, lang: Lang) -> Vec<(String, Vec<u8>)> {
    let Homework { starter, function, command, .. } = homework;
    let samples = SAMPLES.map(sample);
    let template = match lang {
        Lang::En => include_str!("../../templates/assignment/task-en.md"),
        Lang::Ko => include_str!("../../templates/assignment/task-ko.md"),
    };
    let task = Context::from_serialize(&Task { file: &starter.name, function, command, samples: &samples });
    let task = task.and_then(|task| Tera::one_off(template, &task, false)).expect("a valid template");
    let code = starter
        .text
        .replace("{task}", &say!(lang, "starter-task"))
        .replace("{trial}", &say!(lang, "starter-trial"));
    // Without a byte-order mark, Visual Studio reads Hangul in the system's old encoding.
    let mark = if homework.needs_mark && !code.is_ascii() { "\u{feff}" } else { "" };
    let own = [("README.md".to_owned(), task), (starter.name.clone(), format!("{mark}{code}"))];
    let samples = samples.into_iter().map(|sample| (format!("samples/{}", sample.name), sample.grid + "\n"));
    own.into_iter()
        .chain(samples)
        .map(|(name, text)| (format!("starter/{name}"), text.into_bytes()))
        .collect()
}
