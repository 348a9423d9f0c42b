//! What released versions have written, in `tests/stored`, opens whole.

use serde_json::{Value, json};

use crate::marking::{HANDOUT, points};
use crate::support::{Dir, brief, files, repository, toolchain};

/// A copy of a stored folder, as `set`.
fn copy_of(name: &str) -> Dir {
    let (dir, root) = (Dir::new(), repository().join("tests/stored").join(name));
    for path in files(&root) {
        let own = path.strip_prefix(&root).unwrap().display().to_string();
        dir.write(&format!("set/{own}"), std::fs::read(&path).unwrap());
    }
    dir
}

#[test]
fn calls_and_a_sheet_open_whole() {
    let (dir, calls) = (Dir::new(), include_str!("../stored/calls-v1.json"));
    dir.write("calls.json", calls).write("sheet.txt", include_str!("../stored/sheet-v1.txt")).ok(HANDOUT);
    let mut whole: Value = serde_json::from_str(calls).unwrap();
    whole["findings"] = json!([]);
    assert_eq!(dir.json("render calls.json"), whole);
    let grades = dir.grades("sheet.txt --assignment week");
    assert_eq!(points(&grades[0]), json!([4.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]));
}

#[test]
fn a_handout_of_0_2_is_marked_with_its_marks_file() {
    let dir = copy_of("handout-0.2.0");
    let grades = dir.grades("set/2027001.txt --assignment set --merge set/teacher/marks.csv");
    assert_eq!(points(&grades[0])[0], 4.0);
    assert_eq!(points(&grades[1]), json!([3.0, 1.0, 0.5, 1.0, 0.0, 1.0, 1.0]));
}

#[test]
fn a_maze_lab_of_0_2_grades_with_its_driver() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = copy_of("maze-lab-0.2.0");
    let solver = "def find(maze, x, y):
    if not (0 <= x < len(maze) and 0 <= y < len(maze[0])) or maze[x][y] != 0:
        return False
    maze[x][y] = 2
    if (x, y) == (len(maze) - 1, len(maze[0]) - 1):
        return True
    return find(maze, x - 1, y) or find(maze, x, y + 1) or find(maze, x + 1, y) or find(maze, x, y - 1)
";
    dir.write("class/a.py", solver).write("class/b.py", dir.read("set/starter/solver.py"));
    let grades = dir.grades("class --assignment set");
    assert_eq!([&grades[0]["score"], &grades[1]["score"]], [1.0, 0.0]);
}

#[test]
fn a_lab_of_0_3_grades_against_its_solution() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = copy_of("lab-0.3.0");
    let solution = dir.read("set/solution/gcd.py");
    dir.write("class/a.py", &solution).write("class/b.py", solution.replace("return a\n", "return b\n"));
    let grades = dir.grades("class --assignment set");
    assert_eq!([brief(&grades[0]), brief(&grades[1])], ["correct", "wrong base-value"]);
}
