//! Solvers that take their position as one point, and give its parts names of their own.

use crate::support::{Dir, brief, toolchain};

const MAZE: &str = "[[0,0,0,1,0,0],[1,1,0,1,0,1],[0,0,0,0,0,1],[0,1,1,1,0,0],[0,0,0,1,1,0],[1,1,0,0,0,0]]";

/// The search in a language with braces. `point` makes a point of the two numbers that stand in it as `_`.
fn search(point: &str) -> String {
    let step = |to: &str| format!("if (go({})) return true;\n", point.replace('_', to));
    let steps = ["r + 1, c", "r, c - 1", "r, c + 1", "r - 1, c"].map(step).concat();
    format!(
        "if (r < 0 || c < 0 || r >= 6 || c >= 6) return false;\nif (maze[r][c] != 0) return false;\n\
         if (r == 5 && c == 5) return true;\nmaze[r][c] = 2;\n{steps}return false;\n"
    )
}

/// It is correct, and gets a fix with a wrong step, and with no test for a wall.
#[track_caller]
fn assert_mended(tool: &str, extension: &str, text: &str) {
    let Some(_) = toolchain(&[tool]) else { return };
    let dir = Dir::new();
    let texts = [text.to_owned(), text.replace("r, c - 1", "r, c + 1"), text.replace("!= 0", "== 2")];
    for (index, text) in texts.iter().enumerate() {
        dir.write(&format!("class/{index}.{extension}"), text);
    }
    let grades = dir.grades("class");
    assert_eq!(
        Vec::from_iter(grades.iter().map(brief)),
        ["correct", "wrong wrong-step", "wrong through-wall"]
    );
    for grade in &grades[1..] {
        assert!(grade["patch"].is_string() && grade["style"]["axes"] == "row-col", "{grade}");
    }
}

#[test]
fn a_tuple_in_python() {
    let text = format!(
        "maze = {MAZE}
def go(pos):
    r, c = pos
    if not (0 <= r < 6 and 0 <= c < 6) or maze[r][c] != 0:
        return False
    maze[r][c] = 2
    return pos == (5, 5) or any(go(p) for p in [(r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c)])
print(go((0, 0)))"
    );
    assert_mended("python3", "py", &text);
}

#[test]
fn an_object_in_javascript() {
    let head =
        format!("const maze = {MAZE}, at = (r, c) => ({{r, c}});\nfunction go(p) {{\nconst {{r, c}} = p;\n");
    assert_mended("node", "js", &format!("{head}{}}}\nconsole.log(go(at(0, 0)));", search("at(_)")));
}

#[test]
fn a_struct_in_c() {
    let maze = MAZE.replace('[', "{").replace(']', "}");
    let head = format!(
        "#include <stdbool.h>\n#include <stdio.h>\ntypedef struct {{ int x, y; }} P;\nint maze[6][6] = {maze};\n\
         bool go(P p) {{\nint r = p.x, c = p.y;\n"
    );
    let main = "int main() { printf(\"%d\", go((P){0, 0})); }";
    assert_mended("gcc", "c", &format!("{head}{}}}\n{main}", search("(P){_}")));
}
