//! A program takes a new maze however its own is declared, and is never blamed for our rewriting.

use serde_json::json;

use crate::support::{Dir, brief, toolchain};

/// Fills in the one maze that these programs hold, in each way of writing it.
fn with_maze(text: &str) -> String {
    let numbers = "{0,0,1,0}, // the first row\n{1,0,0,0}, {0,0,1,0}";
    let cells = |open: &str, wall: &str| numbers.replace('0', open).replace('1', wall);
    text.replace("NUMBERS", numbers)
        .replace("NAMES", &cells("O", "W"))
        .replace("SQUARES", &cells("\"□\"", "\"■\""))
        .replace("MIXED", &cells("0", "'#'"))
        .replace("POINTERS", &numbers.replace('{', "(int[]){"))
        .replace("FLAT", "0,0,1,0,\n1,0,0,0,\n0,0,1,0")
        .replace("ROWS", r##""..#.", "#...", "..#.""##)
        .replace("JOINED", "\"..#.\"\n\"#...\"\n\"..#.\"")
}

fn native(declaration: &str, is_wall: &str) -> String {
    format!(
        "{}\nint seen[3][4];\nint go(int r, int c) {{\nif (r < 0 || c < 0 || r > 2 || c > 3 || {is_wall} || seen[r][c]) return 0;\nseen[r][c] = 1;\nreturn r + c == 5 || go(r - 1, c) || go(r, c + 1) || go(r + 1, c) || go(r, c - 1); }}\nint main() {{ return !go(0, 0); }}",
        with_maze(declaration)
    )
}

#[track_caller]
fn assert_takes_a_new_maze(file: &str, program: &str) {
    let dir = Dir::new();
    dir.write("m.txt", "0100\n0001\n0100").write(file, program);
    assert_eq!(
        dir.json(&format!("record {file} --maze m.txt"))["frames"],
        dir.json("trace m.txt")["frames"],
        "{program}"
    );
}

const NUMBER: &str = "m[r][c]";
const LETTER: &str = "m[r][c] == '#'";
const IN_BOTH: [(&str, &str); 21] = [
    ("const int m[3][4] = {NUMBERS};", NUMBER),
    ("short m[10][10] = {NUMBERS};", NUMBER),
    ("typedef char Row[4]; Row m[] = {NUMBERS};", NUMBER),
    ("typedef int Maze[3][4]; Maze m = {NUMBERS};", NUMBER),
    ("struct { int rows, a[3][4]; } m = {3, {NUMBERS}};", "m.a[r][c]"),
    ("struct { int wall; } m[3][4] = {NUMBERS};", "m[r][c].wall"),
    ("enum { O, W } m[][4] = {NAMES};", "m[r][c] == W"),
    ("int m[3][4] = {FLAT};", NUMBER),
    ("int m[] = {FLAT};", "m[r * 4 + c]"),
    ("char *other, m[][20] = {ROWS};", LETTER),
    ("unsigned char m[3][5] /* walls */ = {ROWS};", LETTER),
    ("char other[9]; const char *m[] = {ROWS};", LETTER),
    ("typedef char Row[5]; Row m[] = {ROWS};", LETTER),
    ("typedef const char *Row; Row m[] = {ROWS};", LETTER),
    ("struct { char a[3][5]; } m = {{ROWS}};", "m.a[r][c] == '#'"),
    ("char m[3 * 4 + 1] = JOINED;", "m[r * 4 + c] == '#'"),
    ("char m[] = {JOINED};", "m[r * 4 + c] == '#' || sizeof m != 13"),
    ("const char *m = JOINED;", "m[r * 4 + c] == '#'"),
    (r#"char m[3][8] = {"0 0 1 0", "1 0 0 0", "0 0 1 0"};"#, "m[r][2 * c] == '1'"),
    ("const char *m[3][4] = {SQUARES};", "!__builtin_strcmp(m[r][c], \"■\")"),
    ("char m[3][4][4] = {SQUARES};", "!__builtin_strcmp(m[r][c], \"■\")"),
];

#[test]
fn c() {
    let Some(_) = toolchain(&["gcc"]) else { return };
    for (declaration, is_wall) in IN_BOTH.into_iter().chain([("int *m[] = {POINTERS};", NUMBER)]) {
        assert_takes_a_new_maze("a.c", &native(declaration, is_wall));
    }
}

#[test]
fn cpp() {
    let Some(_) = toolchain(&["g++"]) else { return };
    let own = [
        ("#include <string>\nusing Row = std::string; Row m[] = {ROWS};", LETTER),
        ("struct { char a[3][5] = {ROWS}; } m;", "m.a[r][c] == '#'"),
    ];
    for (declaration, is_wall) in IN_BOTH.into_iter().chain(own) {
        assert_takes_a_new_maze("a.cpp", &native(declaration, is_wall));
    }
}

#[test]
fn the_letter_before_a_python_string_is_no_cell() {
    let Some(_) = toolchain(&["python3"]) else { return };
    for letter in ["f", "u", "R"] {
        let program = format!(
            "m = [{letter}'..#.', {letter}'#...', {letter}'..#.']\nseen = set()\ndef go(r, c):\n    if not (0 <= r < 3 and 0 <= c < 4) or {LETTER} or (r, c) in seen:\n        return False\n    seen.add((r, c))\n    return r + c == 5 or go(r - 1, c) or go(r, c + 1) or go(r + 1, c) or go(r, c - 1)\ngo(0, 0)\n"
        );
        assert_takes_a_new_maze("a.py", &program);
    }
}

#[test]
fn a_row_of_text_may_have_separators() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let cases =
        [(" ", "01"), (", ", "01"), (";", "01"), (" | ", ".#"), ("-", "01"), (" ", "ox"), (" ", "□■")];
    for (gap, symbols) in cases {
        let symbols: Vec<String> = symbols.chars().map(String::from).collect();
        let row = |row: &str| {
            row.bytes().map(|cell| &*symbols[usize::from(cell - b'0')]).collect::<Vec<_>>().join(gap)
        };
        let (rows, open) = (["0010", "1000", "0010"].map(row), &symbols[0]);
        let program = format!(
            "m = [row.split({gap:?}) for row in {rows:?}]\ndef go(r, c):\n    if not (0 <= r < 3 and 0 <= c < 4) or m[r][c] != {open:?}:\n        return False\n    m[r][c] = 'v'\n    return r + c == 5 or go(r - 1, c) or go(r, c + 1) or go(r + 1, c) or go(r, c - 1)\ngo(0, 0)\n"
        );
        assert_takes_a_new_maze("a.py", &program);
    }
}

#[test]
fn a_program_that_draws_lots_may_hide_its_type_too() {
    let Some(_) = toolchain(&["gcc"]) else { return };
    let steps = "go(r - 1, c) || go(r, c + 1) || go(r + 1, c) || go(r, c - 1)";
    let program = native("#include <unistd.h>\ntypedef char *Row; Row m[] = {ROWS};", LETTER)
        .replace("int go(int r, int c)", "int go(int r, int c, int lot)")
        .replace(steps, &steps.replace(')', ", lot)"))
        .replace("go(0, 0)", "go(0, 0, getpid())");
    assert_eq!(brief(&Dir::new().write("a.c", program).grades("a.c")[0]), "correct");
}

#[test]
fn a_literal_that_rewriting_spoils_is_left_as_it_is() {
    let Some(_) = toolchain(&["javac"]) else { return };
    // Java gives a choice between a number and a character one type.
    let program = with_maze(
        "class M { static Object[][] m = {MIXED};\nstatic boolean go(int r, int c) {\nif (r < 0 || c < 0 || r > 2 || c > 3 || m[r][c] instanceof Character) return false;\nm[r][c] = '.';\nreturn r + c == 5 || go(r - 1, c) || go(r, c + 1) || go(r + 1, c) || go(r, c - 1); }\npublic static void main(String[] a) { go(0, 0); } }",
    );
    assert_eq!(brief(&Dir::new().write("M.java", program).grades("M.java")[0]), "correct");
}

#[test]
fn a_c_array_that_is_declared_too_small_loses_the_cells_that_it_would_without_probes() {
    let Some(_) = toolchain(&["gcc"]) else { return };
    let program = |size: &str| {
        format!(
            "int m{size} = {{{{0,0,1,0}}, {{1,0,0,0}}, {{0,0,1,0}}}};\nint go(int r, int c) {{\nif (r < 0 || c < 0 || r > 2 || c > 3 || m[r][c]++) return 0;\nreturn r + c == 5 || go(r - 1, c) || go(r, c + 1) || go(r + 1, c) || go(r, c - 1); }}\nint main() {{ return !go(0, 0); }}"
        )
    };
    for (size, last) in [("[3][3]", json!([1, 3])), ("[2][4]", json!([2, 3]))] {
        let trace = Dir::new().write("a.c", program(size)).json("record a.c");
        let frame = trace["frames"].as_array().unwrap().last().unwrap();
        assert_eq!((&trace["ending"], json!([frame["row"], frame["col"]])), (&json!("crashed"), last));
    }
}
