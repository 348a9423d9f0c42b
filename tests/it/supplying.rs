//! Test mazes get into a program however it comes by its own, and experiments tell what its symbols mean.

use crate::support::{Dir, assert_has, brief, toolchain};

const STEPS: &str = "go(r, c + 1) || go(r + 1, c) || go(r, c - 1) || go(r - 1, c)";

/// A solver for a 6×7 maze `m` whose cells are tested by `CLOSED`. `MAKE` stands before the first call.
fn solver(extension: &str) -> String {
    let body = format!(
        "if (r < 0 || c < 0 || r > 5 || c > 6 || CLOSED || seen[r][c] == 1) return false;\n seen[r][c] = 1;\n return r + c == 11 || {STEPS};"
    );
    let frame = match extension {
        "py" => {
            let body = body.replace("||", "or").replace(") return false", "): return False");
            return format!(
                "seen = [[0] * 9 for _ in range(9)]\nDATA\ndef go(r, c):\n {body}\nMAKE\nprint(go(0, 0))\n"
            );
        }
        "js" => {
            "const seen = [...Array(9)].map(() => []); DATA\nfunction go(r, c) { BODY }\nMAKE\nconsole.log(go(0, 0));"
        }
        "java" => {
            "import java.util.*; class A { static int[][] seen = new int[9][9]; DATA\nstatic boolean go(int r, int c) { BODY }\npublic static void main(String[] a) throws Exception { MAKE\nSystem.out.println(go(0, 0)); } }"
        }
        "cs" => {
            "using System; using System.Linq; class A { static int[][] seen = new int[9].Select(_ => new int[9]).ToArray(); DATA\nstatic bool go(int r, int c) { BODY }\nstatic void Main() { MAKE\nConsole.WriteLine(go(0, 0)); } }"
        }
        _ => {
            "#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint seen[9][9];\nDATA\nbool go(int r, int c) { BODY }\nint main(int count, char **words) { MAKE\nprintf(\"%d\", go(0, 0)); }"
        }
    };
    frame.replace("BODY", &body)
}

/// A program's extension, its declarations, the code that makes its maze, and its test for a wall.
type Maker = [&'static str; 4];

/// Each program is correct, and is found wrong once it never goes north.
#[track_caller]
fn assert_graded(makers: &[Maker], options: &str) {
    let dir = Dir::new();
    let mut expected = Vec::new();
    for (index, [extension, data, make, closed]) in makers.iter().enumerate() {
        let tool = [
            ("py", "python3"),
            ("js", "node"),
            ("java", "javac"),
            ("cs", "mcs"),
            ("c", "gcc"),
            ("cpp", "g++"),
        ];
        let Some(_) = toolchain(&[tool.iter().find(|(own, _)| own == extension).unwrap().1]) else {
            continue;
        };
        let text = solver(extension).replace("DATA", data).replace("MAKE", make).replace("CLOSED", closed);
        dir.write(&format!("class/{index:02}a.{extension}"), &text);
        dir.write(&format!("class/{index:02}b.{extension}"), text.replace("go(r - 1, c)", "go(r + 1, c)"));
        expected.extend([format!("{index:02}a correct"), format!("{index:02}b wrong")]);
    }
    let grades = dir.grades(&format!("class {options}"));
    let verdict = |grade: &serde_json::Value| {
        let shown = if grade["verdict"] == "wrong" { "wrong".to_owned() } else { brief(grade) };
        format!("{} {shown}", grade["student"].as_str().unwrap())
    };
    assert_eq!(grades.iter().map(verdict).collect::<Vec<_>>(), expected);
}

const BUILDS: &str = "for (int k = 0; k < 5; k++) m[2][k] = m[4][k + 2] = 1;";
const NUMBER: &str = "m[r][c] == 1";

#[test]
fn a_maze_may_be_built_by_statements() {
    assert_graded(
        &[
            ["py", "m = [[0] * 7 for _ in range(6)]", "for k in range(5): m[2][k] = m[4][k + 2] = 1", NUMBER],
            ["py", "m = tuple('#' * (k % 2) + '.' * (7 - k % 2) for k in range(6))", "", "m[r][c] != '.'"],
            [
                "js",
                "const m = [...Array(6)].map(() => Array(7).fill(0));",
                "m[1][1] = m[2][1] = m[3][4] = 1;",
                NUMBER,
            ],
            ["java", "static int[][] m = new int[6][7];", BUILDS, NUMBER],
            [
                "java",
                "enum T { FLOOR, ROCK } static List<List<T>> m = new ArrayList<>();",
                "for (int k = 0; k < 6; k++) { m.add(new ArrayList<>(Collections.nCopies(7, T.FLOOR))); m.get(k).set(3 + k % 2, T.ROCK); }",
                "m.get(r).get(c) == T.ROCK",
            ],
            [
                "cs",
                "static bool[,] m = new bool[6, 7];",
                "for (int k = 0; k < 5; k++) m[2, k] = true;",
                "m[r, c]",
            ],
            ["c", "int m[6][7];", BUILDS, NUMBER],
            [
                "c",
                "char m[50][50];",
                "for (int k = 0; k < 42; k++) m[k / 7][k % 7] = k % 5 == 3 ? '#' : ' ';",
                "m[r][c] == '#'",
            ],
            [
                "cpp",
                "#include <vector>\nstd::vector<std::vector<int>> m(6, std::vector<int>(7));",
                BUILDS,
                NUMBER,
            ],
            [
                "cpp",
                "#include <string>\nstd::string m[6];",
                "int spare[count][count]; spare[0][0] = 1; for (int k = 0; k < 6; k++) m[k] = k % 2 ? \"..#.#..\" : \".......\";",
                "m[r][c] == '#'",
            ],
        ],
        "",
    );
}

#[test]
fn a_maze_may_be_random() {
    assert_graded(
        &[
            [
                "py",
                "import random",
                "m = [[int(random.random() < 0.3) for _ in range(7)] for _ in range(6)]",
                NUMBER,
            ],
            [
                "js",
                "const m = [...Array(6)].map(() => [...Array(7)].map(() => +(Math.random() < 0.3)));",
                "",
                NUMBER,
            ],
            [
                "java",
                "static int[][] m = new int[6][7];",
                "for (int[] row : m) row[new Random().nextInt(6) + 1] = Math.random() < 0.9 ? 1 : 0;",
                NUMBER,
            ],
            [
                "cs",
                "static int[,] m = new int[6, 7];",
                "for (int k = 0; k < 6; k++) m[k, new Random().Next(7)] = 1;",
                "m[r, c] == 1",
            ],
            [
                "c",
                "int m[6][7];",
                "srand(time(0)); for (int k = 0; k < 42; k++) m[k / 7][k % 7] = rand() % 4 == 0;",
                NUMBER,
            ],
            [
                "cpp",
                "#include <random>\nint m[6][7];",
                "std::random_device d; std::mt19937 g(d()); for (int k = 0; k < 42; k++) m[k / 7][k % 7] = g() % 4 == 0;",
                NUMBER,
            ],
        ],
        "",
    );
}

#[test]
fn a_maze_may_have_no_wall_or_get_its_exit_late() {
    assert_graded(
        &[
            ["py", "m = [['.'] * 7 for _ in range(6)]", "", "m[r][c] == '@'"],
            ["java", "static int[][] m = new int[6][7];", "", "m[r][c] == 5"],
            ["c", "int m[6][7];", "", NUMBER],
            [
                "py",
                "m = [[0] * 7, [0, 1] * 3 + [1]] * 3; m = [row[:] for row in m]",
                "m[5][6] = 0",
                "r + c < 11 and m[r][c]",
            ],
        ],
        "",
    );
}

#[test]
fn a_test_before_the_search_sees_the_test_maze() {
    let data = "m = [[int(cell) for cell in row] for row in '0000000 0111110 0100000 0101111 0100000 0111110'.split()]";
    assert_graded(
        &[["py", data, "if m[5][6]: raise SystemExit(print(False))", "r + c < 11 and m[r][c]"]],
        "",
    );
}

#[test]
fn the_symbols_that_a_program_reads_are_found_by_experiment() {
    assert_graded(
        &[
            ["py", "m = [input()[:7] for _ in range(6)]", "", "m[r][c] == '0'"],
            ["py", "m = [input()[:7] for _ in range(6)]", "", "m[r][c] == '%'"],
            ["py", r"m = [row[:7] for row in open('C:\\lab\\level.txt')][:6]", "", "m[r][c] != '-'"],
            ["py", "m = [row[:7] for row in open(input('File? '))][:6]", "", "m[r][c] == '1'"],
            [
                "c",
                "char m[6][7];",
                "FILE *in = fopen(words[1], \"r\"); for (int k = 0; k < 42; k++) fscanf(in, \" %c\", &m[k / 7][k % 7]);",
                "m[r][c] == 'X'",
            ],
        ],
        "--input {packed}",
    );
}

#[test]
fn a_file_beside_a_program_is_its_own_maze() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let dir = Dir::new();
    let text = solver("py").replace("DATA", "m = open('미로 1.txt'.replace(' ', '-')).readlines()");
    dir.write("kim/a.py", text.replace("MAKE", "").replace("CLOSED", "m[r][c] == '*'"));
    dir.write("kim/미로-1.txt", "...*...\n.*...*.\n.***.*.\n...*.*.\n.*.*.**\n.*.....\n");
    assert_eq!(brief(&dir.grades("kim --student kim")[0]), "correct");
}

#[test]
fn a_marker_for_the_exit_is_found_and_one_that_is_set_is_no_mistake() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let program = "n, k = map(int, input().split())
m = [list(input()) for _ in range(n)]
def go(r, c):
    if not (0 <= r < n and 0 <= c < k) or m[r][c] in '#v': return False
    if m[r][c] == 'G': return True
    m[r][c] = 'v'
    return go(r + 1, c) or go(r, c + 1) or go(r - 1, c) or go(r, c - 1)
print(go(0, 0))";
    let dir = Dir::new();
    dir.write("class/a.py", program)
        .write("class/b.py", program.replace("def go", "m[-1][-1] = 'G'\ndef go"));
    dir.write("t.toml", "[program]\ninput = '{rows} {cols}\\n{packed}'");
    assert_eq!(dir.grades("class --assignment t.toml").iter().map(brief).collect::<Vec<_>>(), ["correct"; 2]);
}

#[test]
fn a_wall_that_the_maze_does_not_show_is_asked_for_and_the_answer_works() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let coins = "m = [[0, 2, 0, 0, 0, 2, 0], [0, 0, 0, 2, 0, 0, 0]] * 3; m = [row[:] for row in m]";
    let dir = Dir::new();
    dir.write(
        "a.py",
        solver("py").replace("DATA", coins).replace("MAKE", "").replace("CLOSED", "m[r][c] == 4"),
    );
    assert_has(&dir.run("grade a.py").out, &["refuses \"4\"", "--wall"]);
    assert_eq!(brief(&dir.grades("a.py --wall 4")[0]), "correct");
    assert_eq!(brief(&dir.grades("a.py --wall 2")[0]), "wrong through-wall");
}

#[test]
fn a_first_call_on_a_wall_is_a_wrong_start_unless_we_chose_it() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let data = "m = ['#######', '#.#...#', '#.#.#.#', '#...#.#', '#.#.#.#', '#####..']";
    let text = solver("py").replace("DATA", data).replace("MAKE", "").replace("CLOSED", "m[r][c] == '#'");
    let dir = Dir::new();
    dir.write("a.py", text.replace("go(0, 0)", "go(2, 2)"));
    let grade = &dir.grades("a.py")[0];
    assert_eq!(
        (brief(grade).as_str(), grade["mistakes"][0]["line"].as_u64()),
        ("wrong wrong-start", Some(8))
    );
    dir.write("a.py", text.replace("go(0, 0)", "go(int(input()), int(input()))"));
    assert_eq!(brief(&dir.grades("a.py")[0]), "correct");
    assert_eq!(brief(&dir.grades("a.py --input {start_row}\\n{start_col}\\n{grid}")[0]), "correct");
}

#[test]
fn a_direction_that_is_demanded_must_be_tried_however_small_the_maze() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let program = "m = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]]
def go(r, c):
    return r < 4 and c < 4 and m[r][c] == 0 and (r + c == 6 or go(r, c + 1) or go(r + 1, c))
print(go(0, 0))";
    let dir = Dir::new();
    dir.write("a.py", program).write("t.toml", "[program]\ndirections = 'NESW'");
    assert_eq!(brief(&dir.grades("a.py")[0]), "correct");
    assert_eq!(brief(&dir.grades("a.py --assignment t.toml")[0]), "wrong missing-direction");
}

#[test]
fn a_value_that_is_the_same_for_every_maze_is_not_the_answer() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let program = "m = [[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0], [1, 0, 0, 0, 0]]
def is_refused(r, c):
    if not (0 <= r < 5 and 0 <= c < 5) or m[r][c]: return True
    m[r][c] = 2
    for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c): is_refused(a, b)
    return False
is_refused(0, 0)
print('out' if m[4][4] == 2 else 'shut in')";
    assert_eq!(brief(&Dir::new().write("a.py", program).grades("a.py")[0]), "correct");
}

#[test]
fn a_copy_that_is_made_before_any_cell_is_named_gets_the_test_maze_too() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let program = "import copy
def go(m, r, c):
    spare = copy.deepcopy(m)
    if not (0 <= r < 5 and 0 <= c < 5) or m[r][c]: return False
    spare[r][c] = 2
    return r + c == 8 or any(go(spare, *p) for p in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)])
print(go([[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 1, 0, 0, 0], [0, 0, 1, 1, 0], [1, 0, 0, 0, 0]], 0, 0))";
    assert_eq!(brief(&Dir::new().write("a.py", program).grades("a.py")[0]), "correct");
}

/// Reads its size and its maze. `ENDS` sets `start` and `end`, and `GUARD` is its test of the bounds.
const READER: &str = "n, k = map(int, input().split())
m = [list(input()) for _ in range(n)]
where = lambda symbol: next((r, c) for r in range(n) for c in range(k) if m[r][c] == symbol)
start, end = ENDS
def go(r, c):
    if GUARD or m[r][c] in '1v': return False
    m[r][c] = 'v'
    return (r, c) == end or go(r + 1, c) or go(r, c + 1) or go(r - 1, c) or go(r, c - 1)
print(go(*start))";

#[test]
fn a_program_that_reads_its_maze_is_not_blamed_for_having_other_ends() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let (bounds, markers) = ("not (0 <= r < n and 0 <= c < k)", "where('2'), where('3')");
    let cases = [
        (markers, bounds, "", "correct"),
        ("(n - 1, 0), (0, k - 1)", bounds, "", "correct"),
        ("(0, 1), (n - 1, k - 1)", bounds, "", "ungraded program-which-ends"),
        ("(0, 1), (n - 1, k - 1)", bounds, "--start 0,0", "wrong wrong-start"),
        ("(0, 0), (n - 1, k - 1)", "False", "", "wrong bounds"),
        (markers, "False", "", "ungraded program-needs-frame"),
        (markers, "False", "--maze framed.txt", "correct"),
        (markers, "False", "--maze classic", "wrong bounds"),
    ];
    let dir = Dir::new();
    dir.write("t.toml", "[program]\ninput = '{rows} {cols}\\n{packed}'")
        .write("framed.txt", "#####\n#S..#\n#.#E#\n#####");
    for (ends, guard, options, expected) in cases {
        dir.write("a.py", READER.replace("ENDS", ends).replace("GUARD", guard));
        let grade = &dir.grades(&format!("a.py --assignment t.toml {options}"))[0];
        assert_eq!(brief(grade), expected, "{ends}, {guard}, {options}");
    }
}

#[test]
fn a_program_that_reads_another_maze_than_it_was_sent_is_not_judged_on_it() {
    let Some(_) = toolchain(&["gcc"]) else { return };
    let reads = "for (int k = 0; k < 42; k++) scanf(\"%d\", &m[k / 7][k % 7]);";
    let dir = Dir::new();
    dir.write(
        "a.c",
        solver("c").replace("DATA", "int m[6][7];").replace("MAKE", reads).replace("CLOSED", NUMBER),
    );
    dir.write("t.toml", "[program]\ninput = '{rows} {cols}\\n{grid}'");
    assert_eq!(brief(&dir.grades("a.c --input {grid}")[0]), "correct");
    assert_has(&brief(&dir.grades("a.c --assignment t.toml")[0]), &["ungraded"]);
}

#[test]
fn the_first_call_may_work_out_its_own_start() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let text = solver("py").replace("def go(r, c):", "def go(r=None, c=None):\n if r is None: r, c = 0, 0");
    let data = "m = ['...#...', '.#...#.', '.###.#.', '...#.#.', '.#.#.##', '.#.....']";
    let text = text
        .replace("DATA", data)
        .replace("MAKE", "")
        .replace("CLOSED", "m[r][c] == '#'")
        .replace("go(0, 0)", "go()");
    assert_eq!(brief(&Dir::new().write("a.py", text).grades("a.py")[0]), "correct");
}

#[test]
fn a_search_may_wait_for_enter_at_each_step() {
    let Some(_) = toolchain(&["javac"]) else { return };
    let text = "public class A {
    static int[][] m = {{0, 0, 0, 1, 0}, {0, 1, 0, 0, 0}, {0, 1, 1, 1, 0}, {0, 0, 0, 1, 0}, {1, 1, 0, 1, 0}};
    static boolean go(int x, int y) {
        if (x < 0 || y < 0 || x > 4 || y > 4 || m[x][y] != 0) return false;
        if (x == 4 && y == 4) return true;
        m[x][y] = 2;
        new java.util.Scanner(System.in).nextLine();
        return go(x - 1, y) || go(x, y + 1) || go(x + 1, y) || go(x, y - 1);
    }
    public static void main(String[] words) { System.out.println(go(0, 0)); }
}
";
    assert_eq!(brief(&Dir::new().write("A.java", text).grades("A.java")[0]), "correct");
}

#[test]
fn a_fixed_size_is_that_of_the_cells_that_are_read() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let text = "import sys
cells = iter(sys.stdin.read().split())
m = [[1] * 9] + [[1] + [int(next(cells)) for _ in range(7)] + [1] for _ in range(7)] + [[1] * 9]
def go(r, c):
    if m[r][c] != 0: return False
    m[r][c] = 2
    return (r, c) == (7, 7) or go(r + 1, c) or go(r, c + 1) or go(r - 1, c) or go(r, c - 1)
print(go(1, 1))
";
    assert_eq!(brief(&Dir::new().write("a.py", text).grades("a.py --input {grid}")[0]), "correct");
}
