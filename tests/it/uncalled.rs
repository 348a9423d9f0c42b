//! A function that nothing calls is graded by a call of ours, and is never blamed for that call.

use crate::support::{Dir, assert_has, brief, toolchain};

/// The body of a search. `GO(` begins a call of it.
fn body(cell: &str, size: &str, closed: &str, mark: &str) -> String {
    format!(
        "if (r < 0 || c < 0 || r >= {size} || c >= {size} || {cell} {closed}) return false;\n{cell} = {mark};\nreturn r + c == 2 * {size} - 2 || GO(r, c + 1) || GO(r + 1, c) || GO(r, c - 1) || GO(r - 1, c);"
    )
}

fn with(frame: &str, call: &str, body: String) -> String {
    frame.replace("BODY", &body.replace("GO(", call))
}

/// Each is correct, and is found wrong once it never goes west.
#[track_caller]
fn assert_graded(tool: &str, extension: &str, programs: &[String]) {
    let Some(_) = toolchain(&[tool]) else { return };
    let dir = Dir::new();
    for (index, text) in programs.iter().enumerate() {
        dir.write(&format!("class/{index}a.{extension}"), text);
        dir.write(&format!("class/{index}b.{extension}"), text.replace("r, c - 1", "r, c + 1"));
    }
    let grades: Vec<String> = dir.grades("class").iter().map(brief).collect();
    assert_eq!(grades, ["correct", "wrong wrong-step"].repeat(programs.len()));
}

#[test]
fn python() {
    let wrapped = "class Solution:
    def ways(self, maze, n):
        found = []
        def go(r, c, trail):
            if not (0 <= r < n and 0 <= c < n) or maze[r][c] != 1: return
            if r == c == n - 1: return found.append(trail)
            maze[r][c] = 0
            for a, b in (r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c): go(a, b, trail + '.')
            maze[r][c] = 1
        go(0, 0, '')
        return found";
    let marker = "def go(grid, pos, seen, path):
    r, c = pos
    if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] == '%' or pos in seen: return False
    seen.add(pos); path.append(pos)
    return grid[r][c] == 'F' or any(go(grid, p, seen, path) for p in [(r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c)])";
    assert_graded("python3", "py", &[wrapped.to_owned(), marker.to_owned()]);
}

#[test]
fn javascript() {
    let frame = "function go(maze, r = 0, c = 0) { BODY }\nmodule.exports = go;";
    assert_graded(
        "node",
        "js",
        &[with(frame, "go(maze, ", body("maze[r][c]", "maze.length", "=== '*'", "'*'"))],
    );
}

#[test]
fn java() {
    let field = "class A { private char[][] lab; private int n;\nprivate boolean go(int r, int c) { BODY } }";
    let given = "class A { static final int N = 6;\nstatic boolean go(int[][] m, String trail, int r, int c) { BODY }\npublic static void main(String[] a) {} }";
    assert_graded(
        "javac",
        "java",
        &[
            with(field, "go(", body("lab[r][c]", "n", "!= ' '", "'+'")),
            with(given, "go(m, trail, ", body("m[r][c]", "N", "!= 0", "2")),
        ],
    );
}

#[test]
fn csharp() {
    let frame = "class A { bool[,] walls; public A(bool[,] walls) { this.walls = walls; }\nbool Go(int r, int c) { BODY } }";
    assert_graded("mcs", "cs", &[with(frame, "Go(", body("walls[r, c]", "walls.GetLength(0)", "", "true"))]);
}

#[test]
fn c() {
    let array = "#include <stdbool.h>\n#define N 6\nbool go(int m[N][N], int r, int c) { BODY }";
    let pointers = "#include <stdbool.h>\nbool go(char **maze, int size, int r, int c) { BODY }";
    assert_graded(
        "gcc",
        "c",
        &[
            with(array, "go(m, ", body("m[r][c]", "N", "!= 1", "0")),
            with(pointers, "go(maze, size, ", body("maze[r][c]", "size", "== '#'", "'#'")),
        ],
    );
}

#[test]
fn cpp() {
    let frame = "#include <vector>\nusing namespace std;\nstruct S { bool go(vector<vector<int>>& grid, int n, int r, int c) { BODY } };";
    assert_graded("g++", "cpp", &[with(frame, "go(grid, n, ", body("grid[r][c]", "n", "== 0", "0"))]);
}

#[test]
fn a_call_that_may_be_wrong_costs_no_marks_and_is_not_shown_as_the_students() {
    let Some(_) = toolchain(&["gcc"]) else { return };
    let dir = Dir::new();
    // Nothing says that the maze is twenty cells wide.
    let wide = with(
        "#include <stdbool.h>\nbool go(int **m, int r, int c) { BODY }",
        "go(m, ",
        body("m[r][c]", "(4 * 5)", "", "2"),
    );
    assert_eq!(brief(&dir.write("a.c", &wide).grades("a.c")[0]), "ungraded program-no-main");
    dir.write("a.c", wide.replace("(4 * 5)", "9"));
    assert_has(&dir.ok("grade a.c"), &["mazetrace made the first call"]);
    assert!(!dir.json("record a.c")["program"]["source"].to_string().contains("main"));
    let broken = dir.write("a.c", wide.replace("= 2;", "= two;")).grades("a.c").remove(0);
    assert_has(broken["reason"].as_str().unwrap(), &["a.c, line 3: the program does not compile"]);
}
