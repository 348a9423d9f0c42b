//! Maze files: the rules for walls and ends, and the refusals.

use mazetrace::{Maze, ReadOptions};

use crate::support::{Dir, assert_has};

/// The grid, the start and the exits in one line, or the refusal. `options` is like `start=1,1 wall=0`.
pub fn read(text: &str, options: &str) -> String {
    let mut given = ReadOptions::default();
    for (name, value) in options.split_whitespace().filter_map(|option| option.split_once('=')) {
        match name {
            "start" => given.start = Some(value.parse().unwrap()),
            "exit" => given.exits.push(value.parse().unwrap()),
            "wall" => given.walls.push(value.to_owned()),
            _ => given.case = value.parse().ok(),
        }
    }
    match Maze::parse(text.as_bytes(), "m", &given) {
        Ok(maze) => {
            let exits: Vec<String> =
                maze.exits().iter().map(|exit| format!("{},{}", exit.row, exit.col)).collect();
            format!(
                "{} {},{} {}",
                maze.grid().lines().collect::<Vec<_>>().join("/"),
                maze.start().row,
                maze.start().col,
                exits.join(" ")
            )
        }
        Err(refusal) => format!("{}: {refusal}", refusal.id()),
    }
}

/// Each case is a file, options, and how the reading or the refusal begins.
#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, options, expected)| {
        let got = read(text, options);
        let is_right =
            if expected.starts_with(['0', '1']) { got == expected } else { got.starts_with(expected) };
        (!is_right).then(|| format!("{text:?} {options}\n  expected {expected}\n  got      {got}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

const SMALL: &str = "001/100/110 0,0 2,2";

#[test]
fn surroundings_are_not_rows() {
    let around = [
        "Maze 1\n001\n100\n110\n",
        "0 = open, 1 = wall\n0 0 1\n1 0 0\n1 1 0\n",
        "2026-03-15\n001\n100\n110\n",
        "1 001\n2 100\n3 110\n",
        "0: 0 0 1\n1: 1 0 0\n2: 1 1 0\n",
        ",A,B,C\n1,0,0,1\n2,1,0,0\n3,1,1,0\n",
        "# Week 3\n\n```text\n001\n100\n110\n```\nTrace it by hand.\n",
        "Lab 3 (mazes)\n=============\n\n  001\n  100\n  110\n\n",
        "Puzzle\n------\n0 0 1\n1 0 0\n1 1 0\n------\n",
        "미로 1번\n001\n100\n110",
        "Maze,,\n,,\n0,0,1\n1,0,0\n1,1,0\n,,\n",
        "sep=;\n0;0;1\n1;0;0\n1;1;0\n",
        ",,,\n,0,0,1\n,1,0,0\n,1,1,0\n",
        ",0,1,2\n0,0,0,1\n1,1,0,0\n2,1,1,0\n",
        "001\n\n100\n\n110\n",
        "001\r\r\n100\r\r\n110\r\r\n\x1a",
        "００１\n１００\n１１０\n",
        "0\u{a0}0\u{a0}1\n1\u{a0}0\u{a0}0\n1\u{a0}1\u{a0}0\u{200b}\n",
        "0.0,0.0,1.0\n1.0,0.0,0.0\n1.0,1.0,0.0\n",
        "[[0. 0. 1.]\n [1. 0. 0.]\n [1. 1. 0.]]",
        "[0, 0, 1]\n[1, 0, 0]\n[1, 1, 0]\n",
        "0E+00,0E+00,1E+00\n1,0,0\n1,1,0\n",
        "3\n001\n100\n110\n",
        "3x3\n\n001\n100\n110\n",
        "3 3\n0 0 1 1 0 0 1 1 0\n",
        "maze = \"\"\"\n..#\n#..\n##.\n\"\"\"\n",
        "## Maze\n..#\n#..\n##.\n",
        "// start (0,0), exit (2,2)\nint[][] m = {{0,0,1},{1,0,0},{1,1,0}};\nint[][] d = {{-1,0},{0,1},{1,0},{0,-1}};",
        "class A {\n  static int N = 3;\n  static int[][] m = new int[][] {\n    new int[] {0,0,1}, /* a\n b */ new int[] {1,0,0},\n    new int[] {1,1,0}, // it's last\n  };\n  void f() { go(0, 0); }\n}",
        "maze = [list(\"..#\"),  # top [row]\n        list(\"#..\"),\n        list(\"##.\")]",
        "char[][] m = { \"..#\".toCharArray(), \"#..\".toCharArray(), \"##.\".toCharArray() };",
        "m = ((0, 0, 1), (1, 0, 0), (1, 1, 0))",
        "[[., ., #], [#, ., .], [#, #, .]]",
        "{\"name\": \"a\", \"grid\": [[0,0,1],[1,0,0],[1,1,0]], \"start\": [0, 0]}",
        "OOX\nxoo\nXXO\n",
        ",,1\n1,,\n1,1,\n",
    ];
    check(&around.map(|text| (text, "", SMALL)));
}

#[test]
fn ends_come_from_markers_corners_or_gaps() {
    check(&[
        ("#####\n#s.e#\n#####", "", "11111/10001/11111 1,1 1,3"),
        ("###\nA.B\n#B#", "", "111/000/101 1,0 1,2 2,1"),
        ("#.#\n#.#\n#.#", "", "101/101/101 0,1 2,1"),
        ("#.##\n#S..\n#.##", "", "1011/1000/1011 1,1 0,1 1,3 2,1"),
        ("#.##\n#.G#\n####", "", "1011/1001/1111 0,1 1,2"),
        ("#.##\n#.G.\n####", "", "maze-no-ends"),
        ("####\n#..#\n####", "", "maze-no-ends"),
        ("#..#\n#..#\n####", "", "maze-no-ends"),
        ("1111\n1201\n1101", "", "maze-lone-two"),
        ("1111\n1201\n1101", "exit=2,2", "maze-lone-two"),
        ("1111\n1201\n1101", "start=2", "1111/1001/1101 1,1 2,2"),
        ("1111\n1201\n1101", "exit=2", "1111/1001/1101 2,2 1,1"),
        ("001\n100\n110", "start=1,1", "001/100/110 1,1 2,2"),
        ("001\n100\n110", "exit=0,1 exit=1,2", "001/100/110 0,0 0,1 1,2"),
        ("001\n100\n110", "exit=border", "001/100/110 0,0 0,1 1,2 2,2"),
        ("#.#\n#.#\n#.#", "start=1,1", "101/101/101 1,1 2,1"),
        ("####\n#S..\n####", "start=1,2", "1111/1000/1111 1,2 1,3"),
        ("#####\n#S.E#\n#####", "exit=1,2", "11111/10001/11111 1,1 1,2"),
        ("#####\n#M.C#\n#####", "start=m exit=C", "11111/10001/11111 1,1 1,3"),
        ("Start: 1,1\nEXIT: (0, 1)\n001\n100\n110", "start=2,2", "001/100/110 2,2 0,1"),
        ("\"start: 1,1\",,\nwall: 0,,\n0,0,1\n1,1,1\n1,1,0", "exit=0,2", "110/000/001 1,1 0,2"),
        ("start: 0,0\nstart: 1,1\n001\n100", "", "maze-two-start-lines: line 2"),
        ("3 3\n0 0\n2 1\n0 0 1\n1 0 0\n1 1 0", "", "maze-bare-coordinates: line 2"),
        ("001\n100\n110\n\n0 1\n2 2", "", "maze-bare-coordinates: line 5"),
        ("0 1\n2 2\n001\n100\n110", "start=0,1 exit=2,2", "001/100/110 0,1 2,2"),
        ("m = [[0,0,1],[1,0,0],[1,1,0]]\nstart = (1, 2)", "", "maze-bare-coordinates: line 2"),
        ("end: 1,2\n001\n100\n110", "", "001/100/110 0,0 1,2"),
        ("From (1,1) to (0,1)\n001\n100\n110", "", "maze-bare-coordinates: line 1"),
        ("001\n100\n110\n\nStart at row 1, column 2", "", "maze-bare-coordinates: line 5"),
        ("시작 1행 2열\n001\n100\n110", "", "maze-bare-coordinates: line 1"),
        ("[['1','1','1'],['e','0','1'],['1','0','x']]", "", "111/001/100 1,0 2,2"),
        ("SFFF\nFHFH\nHFFG", "wall=H", "maze-doubtful-exit"),
        ("SFFF\nFHFH\nHFFG", "wall=H exit=G", "0000/0101/1000 0,0 2,3"),
    ]);
}

#[test]
fn the_first_rule_that_applies_decides_the_wall() {
    check(&[
        ("110\n011\n001", "wall=0", SMALL),
        ("wall: 1\n110\n011\n001", "wall=0", SMALL),
        ("1111\n1231\n1111", "", "1111/1001/1111 1,1 1,2"),
        ("00000\n02130\n00000", "", "maze-which-wall"),
        ("010\n111\n010", "", "010/111/010 0,0 2,2"),
        ("010\n111\n010", "start=0,1 exit=2,1", "maze-which-wall"),
        ("101\n111\n100", "start=0,0 exit=0,2", "010/000/011 0,0 0,2"),
        ("111\n100\n101", "start=1,2 exit=2,1", "111/100/101 1,2 2,1"),
        ("101\n101\n101", "", "101/101/101 0,1 2,1"),
        ("101\n111\n101", "", "maze-which-wall"),
        ("110\n011\n001", "", SMALL),
        ("100\n000\n001", "", "maze-which-wall"),
        ("111\n111", "", "maze-which-wall"),
        ("0: 벽, 1: 길\nS10\n010\n01E", "", "maze-which-wall: line 1"),
        ("int WALL=0, PATH=1;\nint[][] m = {{0,1},{1,1}};", "", "maze-which-wall: line 1"),
        ("// 1 means the cell is open\n[[1,0],[1,1]]", "wall=0", "01/00 0,0 1,1"),
        ("[[false, true], [false, false]]", "wall=TRUE", "01/00 0,0 1,1"),
        ("[[0, -1], [0, 0]]", "wall=-1", "01/00 0,0 1,1"),
        ("..#\n*..\n##.", "wall=# wall=*", SMALL),
    ]);
}

#[test]
fn a_stray_symbol_can_be_named_as_the_refusal_says() {
    let numbers = "7 0 -1\n-1 0 0\n-1 -1 -9";
    let words = "START 0 1\n1 0 0\n1 1 GOAL";
    let in_one_row = "입구 0 출구\n1 0 1\n1 1 1";
    check(&[
        (numbers, "", "maze-stray-symbol: line 1, column 1: \"7\""),
        (numbers, "start=7", "maze-stray-symbol: line 3, column 7: \"-9\""),
        (numbers, "start=7 exit=-9", SMALL),
        ("0.5,0,1\n1,0,0\n1,1,<>", "start=0.5 exit=<>", SMALL),
        (words, "", "maze-stray-symbol: line 1, column 1: \"START\""),
        (words, "start=START exit=GOAL", SMALL),
        ("집 . #\n# . .\n# # 학교", "start=집 exit=학교", SMALL),
        (in_one_row, "", "maze-stray-symbol: line 1, column 1: \"입구\""),
        (in_one_row, "start=입구 exit=출구", "000/101/111 0,0 0,2"),
    ]);
}

#[test]
fn spaces_as_floor() {
    check(&[
        ("  #\n#\n## ", "", SMALL),
        ("#####\n#S\n#####", "", "11111/10000/11111 1,1 1,4"),
        ("    #####\n    #S E#\n    #####", "", "11111/10001/11111 1,1 1,3"),
        ("# # # # #\n# S   E #\n# # # # #", "", "11111/10001/11111 1,1 1,3"),
        ("S #\n   \n# E", "", "001/000/100 0,0 2,2"),
        ("   \n#S#\n#E#", "", "000/101/101 1,1 2,1"),
        (" S  #\n #   \n    E", "", "maze-blank-margin"),
        ("X,X,X,X,\nX,S,,E,\nX,X,X,X,", "", "1111/1000/1111 1,1 1,3"),
        ("Week 3,,,\n,,,\nX,X,X,X\nX,S,,E\nX,X,X,X", "", "1111/1000/1111 1,1 1,3"),
        ("[\" # \", \"   \"]", "", "010/000 0,0 1,2"),
    ]);
}

#[test]
fn a_marker_letter_that_may_be_the_wall_is_asked_about() {
    let blocks = "BBBBB\nBSOOX\nBBBBB";
    check(&[
        (blocks, "", "maze-doubtful-exit: line 1, column 1"),
        (blocks, "exit=X", "maze-doubtful-exit"),
        (blocks, "exit=1,4", "maze-doubtful-exit"),
        (blocks, "wall=B exit=X", "11111/10000/11111 1,1 1,4"),
        ("FFFFF\nFS..*\nFFFFF", "", "maze-doubtful-exit"),
        ("33333\n32000\n33333", "", "maze-doubtful-exit"),
        ("AAAAA\nA...E\nAAAAA", "start=1,1", "maze-doubtful-exit"),
        ("SB.\n.B.\n..X", "", "maze-doubtful-exit"),
        ("S...\n.#..\nEEEE", "", "0000/0100/0000 0,0 2,0 2,1 2,2 2,3"),
        ("#B##\nBA.B\n####", "", "1011/0000/1111 1,1 0,1 1,0 1,3"),
        ("SFFF\nF#F#\n#FFG", "exit=G", "0000/0101/1000 0,0 2,3"),
    ]);
}

#[test]
fn a_marked_maze_whose_ones_look_like_paths_is_asked_about() {
    let winding = "S1101\n00101\n11111\n1000E";
    check(&[
        ("S1101\n00101\n11111\n1001E", "", "maze-which-wall"),
        (winding, "wall=0", "00010/11010/00000/01110 0,0 3,4"),
        (&format!("1 = wall\n{winding}"), "", "01101/00101/11111/10000 0,0 3,4"),
        ("21111\n11011\n11113", "", "maze-which-wall"),
        ("10101\n1S111\n01010\n111E1\n10011", "", "maze-which-wall"),
        ("S1000\n11000\n01110\n0001E", "", "maze-which-wall"),
        ("S1100\n00100\n00100\n0011E", "", "maze-which-wall"),
        ("S100\n1100\n0110\n001E", "", "maze-which-wall"),
        ("S10\n010\n01E", "", "maze-which-wall"),
        // These have no way out on purpose.
        ("11111\n1S1E1\n11111", "", "11111/10101/11111 1,1 1,3"),
        ("1111111\n1S01001\n10010E1\n1111111", "", "1111111/1001001/1001001/1111111 1,1 2,5"),
        ("21100\n00100\n00100\n00113", "", "01100/00100/00100/00110 0,0 3,4"),
        ("wall: 1\nS10\n010\n01E", "", "010/010/010 0,0 2,2"),
        ("S1000\n10000\n00000\n0000E", "", "01000/10000/00000/00000 0,0 3,4"),
    ]);
}

#[test]
fn stray_spaces_open_no_way_round() {
    let sealed = "11111/10100/10111/10000/11111 1,1 1,4";
    check(&[
        ("#####\n#S# E\n# ###\n#\n##### ", "", sealed),
        ("#####  \n#S# E  \n# ###  \n#      \n#####  ", "", sealed),
        ("  #####\t\n  #S# E\n  # ###\n  #\n  #####", "", sealed),
        ("#####\n#S# E\n# ###\n#\n#####\n     \n", "", sealed),
        ("S#E\n # \n  # ", "", "maze-trailing-space: line 3, column 4"),
        ("3 3\nS#E\n # \n  # ", "", "010/010/001 0,0 0,2"),
        ("3 4\nS#E\n # \n  # ", "", "0100/0100/0010 0,0 0,2"),
        ("S#E \n #  \n  # ", "", "0100/0100/0010 0,0 0,2"),
    ]);
}

#[test]
fn tables_are_grids() {
    let tables = [
        "| 0 | 0 | 1 |\n|---|---|---|\n| 1 | 0 | 0 |\n| 1 | 1 | 0 |\n",
        "# Lab\n\n| | | |\n|:-:|:-:|:-:|\n|.|.|#|\n|#|.|.|\n|#|#|.|\n\nTrace it.",
        "**S** | . | `#`\n--- | --- | ---\n\\# | . | .\n# | # | **E**",
        "| row\\col | 0 | 1 | 2 |\n|--|--|--|--|\n| **0** | 0 | 0 | 1 |\n| 1 | 1 | 0 | 0 |\n| 2 | 1 | 1 | 0 |",
        "|   | 0 | 1 | 2 |\n|---|---|---|---|\n| 0 | S |   | # |\n| 1 | # |   |   |\n| 2 | # | # | E |",
        "| Symbol | Meaning |\n|---|---|\n| 1 | wall |\n| 0 | open |\n\n001\n100\n110",
        "+---+---+---+\n| S | . | # |\n+---+---+---+\n| # | . | . |\n+---+---+---+\n| # | # | E |\n+---+---+---+",
    ];
    check(&tables.map(|text| (text, "", SMALL)));
    check(&[
        ("| 0 | 0 | 1 |\n|---|---|---|\n| 1 | ? | 0 |", "", "maze-stray-symbol: line 3, column 7"),
        ("| 0 | 0 | 1 |\n|---|---|---|\n| 1 | 0 |\n| 1 | 1 | 0 |", "", "maze-short-row: line 3"),
        ("| Symbol | Meaning |\n|---|---|\n| `0` | wall |\n\n001\n100\n110", "", "maze-which-wall: line 3"),
        ("|0|1|\n|-|-|\n|0|0|\n\n|0|0|\n|-|-|\n|1|0|", "case=2", "00/10 0,0 1,1"),
    ]);
}

#[test]
fn a_judge_s_count_and_closing_zeros_are_not_rows() {
    let counted = "2\n2 3\n001\n100\n3 3\n001\n100\n110\n";
    check(&[
        (counted, "case=1", "001/100 0,0 1,2"),
        (counted, "case=2", SMALL),
        ("1\n3 3\n0 0 1\n1 0 0\n1 1 0\n", "", SMALL),
        ("3 3\n0 0 1\n1 0 0\n1 1 0\n0 0\n", "", SMALL),
        ("3\n001\n100\n110\n0\n", "", SMALL),
        // Beside a grid two cells wide, they have the shape of rows.
        ("2 2\n0 0\n1 0\n0 0\n", "", "00/10 0,0 1,1"),
        ("2 3\n0 0\n1 0\n1 0\n0 0\n", "", "00/10/10 0,0 2,1"),
        ("2 2\n0 1\n0 0\n3 2\n0 0\n1 0\n0 0\n0 0\n", "case=1", "01/00 0,0 1,1"),
        ("2 2\n0 1\n0 0\n3 2\n0 0\n1 0\n0 0\n0 0\n", "case=2", "00/10/00 0,0 2,1"),
        ("2 2\nS.\n#E\n\n3 3\nS.#\n#..\n##E\n\n0 0\n", "case=2", SMALL),
        ("0 0 1\n1 0 0\n0 0\n", "", "maze-short-row: line 3"),
        ("3 3\n001\n100\n110\n2 1\n0 0\n", "", "maze-bare-coordinates: line 5"),
    ]);
}

#[test]
fn a_header_that_is_the_trouble_is_named() {
    check(&[
        ("5\n2 3\n001\n100\n3 3\n001\n100\n110\n", "case=1", "maze-wrong-count: line 1"),
        ("2 2\n0010\n1000\n1100\n", "", "maze-size-or-end: line 1"),
        ("2\n0010\n1000\n1100\n", "", "maze-odd-header: line 1"),
        ("N=3 M=4\n0010\n1000\n1100\n", "", "maze-odd-header: line 1"),
        ("3*4\n\n0010\n1000\n1100\n", "", "maze-odd-header: line 1"),
    ]);
}

#[test]
fn block_symbols_saved_as_cp949_are_read_at_any_size() {
    for (floor, wall) in [("□", "■"), ("○", "●"), ("·", "▒")] {
        for grid in ["01", "0/1", "01/00", "00/10", "001/100/110"] {
            let text = grid.replace('0', floor).replace('1', wall).replace('/', "\r\n");
            let bytes = encoding_rs::EUC_KR.encode(&text).0;
            let maze = Maze::parse(&bytes, "m", &ReadOptions::default());
            let read = maze.map(|maze| maze.grid().lines().collect::<Vec<_>>().join("/"));
            assert_eq!(read.map_err(|refusal| refusal.to_string()).as_deref(), Ok(grid), "{text}");
        }
    }
}

#[test]
fn thin_walls_become_blocks() {
    check(&[
        ("+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+", "", "11111/10001/11101/10001/11111 1,1 3,1"),
        ("1 2\n+ +-+\n|   |\n+-+ +", "", "10111/10001/11101 0,1 2,3"),
        ("+---+---+\n|  |    |\n+---+---+", "", "maze-bad-drawing: line 2"),
        ("+---+\n|   |", "", "maze-bad-drawing: line 2"),
    ]);
}

#[test]
fn several_mazes_need_a_case() {
    let file = "2\n3\n001\n100\n110\n2\n00\n10\n";
    let titled = "start: 0,1\nFirst\n001\n100\n\nSecond\n0001\n1000\n";
    check(&[
        (file, "", "maze-several: line 7"),
        (file, "case=1", SMALL),
        (file, "case=2", "00/10 0,0 1,1"),
        (file, "case=3", "maze-no-such-case"),
        (titled, "case=2", "0001/1000 0,1 1,3"),
        ("a = [[0,1],[0,0]]\nb = [[0,0],[1,0]]", "case=2", "00/10 0,0 1,1"),
        ("2 3\n0 0\n1 0\n1 0", "", "00/10/10 0,0 2,1"),
    ]);
}

#[test]
fn a_row_is_never_dropped() {
    check(&[
        ("0010\n100\n1100\n", "", "maze-short-row: line 2, column 4"),
        ("10\n1000\n1100\n", "", "maze-short-row: line 1, column 3"),
        ("1\n0000\n1100\n", "", "maze-short-row: line 1"),
        ("0 1\n0 0 0 0\n1 1 0 0\n", "start=0,0 exit=1,3", "maze-short-row: line 1"),
        ("0010\n1000\n110\n", "", "maze-short-row: line 3"),
        ("0,0,1\n1,0\n1,1,0", "", "maze-short-row: line 2"),
        ("0010\n10000\n1100\n", "", "maze-long-row: line 2"),
        ("0O10\n1000\n1100\n", "", "maze-stray-symbol: line 1, column 2"),
        ("0010\n1000\n1150\n", "", "maze-stray-symbol: line 3, column 3"),
        ("0 0 1 first row\n1 0 0\n1 1 0\n", "", "maze-stray-symbol: line 1"),
        ("0010\n1000\nrow: 1100\n", "", "maze-stray-symbol: line 3"),
        ("#RC.##\n#....#\n######", "", "maze-stray-symbol: line 1, column 2"),
        ("#DIV/0!,0,1\n1,0,0\n1,1,0", "", "maze-stray-symbol: line 1, column 1"),
        ("0,0,1\n1,,0\n1,1,0", "", "maze-missing-cell: line 2, column 3"),
        ("#### top\n#S.#\n#.E#\n####", "", "maze-stray-symbol: line 1"),
        ("1 0 0 1\n2 1 0 0\n3 1 1 0", "", "maze-row-numbers: line 1"),
        ("4 3\n001\n100\n110", "", "maze-wrong-size: line 1"),
        ("[[0,0,1], [0]*3, [1,1,0]]", "", "maze-not-a-row"),
        ("[top, [1,0,0], [1,1,0]]", "", "maze-not-a-row"),
        ("m = [[0,0,1],\n[1,0,0],", "", "maze-unclosed: line 1, column 5"),
        ("{{0,0,1},\n{1,0},\n{1,1,0}}", "", "maze-short-row: line 2"),
        ("#S#\n#S#\n#E#", "", "maze-two-starts: line 2, column 2"),
        ("-----\n@@@@-\n-----", "", "00000/11110/00000 0,0 2,4"),
        ("", "", "maze-empty"),
        ("Just words here.\n", "", "maze-empty"),
        ("01\n0\0", "", "maze-binary: line 2, column 2"),
        (&"[".repeat(100), "", "maze-too-deep"),
    ]);
}

#[test]
fn bytes_become_text_by_their_byte_order_mark() {
    let dir = Dir::new();
    let text = "\u{feff}title: 미로\r\n□□■\r\n■□□\r\n■■□\r\n";
    let units = || text.encode_utf16();
    for bytes in [
        text.as_bytes().to_vec(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_has(
            &dir.write("m.txt", bytes).ok("trace m.txt"),
            &["미로 (m.txt): 3×3, ■ is wall, start (0, 0), exit (2, 2)"],
        );
    }
    // CP949, as Korean Windows saves by default.
    assert_has(
        &dir.write("m.txt", b"title: \xb9\xcc\xb7\xce\r\n\xa1\xe0\xa1\xe1\r\n\xa1\xe0\xa1\xe0\r\n")
            .ok("trace m.txt"),
        &["미로 (m.txt): 2×2, ■ is wall"],
    );
    assert_has(
        &dir.write("m.txt", b"\xef\xbb\xbftitle: \xb9\xcc\r\n001\r\n").refusal("trace m.txt"),
        &["m.txt, line 1, column 8", "UTF-8"],
    );
}
