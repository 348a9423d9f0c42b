//! Answers as students hand them in when nobody has told them a form.

use crate::answers::{Call, calls, full, lines};
use crate::support::{Dir, assert_has, brief, json, toolchain};

const SHEET: &str =
    "mazes = ['classic']\nrequire = ['calls', 'outcomes', 'returns']\ngiven_calls = 6\nfixed.order = 'NESW'";
const OUTCOMES: [&str; 5] = ["범위 밖", "벽", "방문함", "출구", "탐색"];

fn right() -> Vec<Call> {
    calls(&json("trace classic"), false)
}

fn row(n: usize, c: &Call) -> String {
    format!("{n} {} {} ({},{}) {} {}", c.parent, c.via, c.x, c.y, OUTCOMES[c.outcome], c.value)
}

fn on_the_sheet(text: &str) -> String {
    brief(&Dir::new().write("a.toml", SHEET).write("a.txt", text).grades("a.txt --assignment a.toml")[0])
}

#[test]
fn the_table_may_be_typed_out_in_any_layout() {
    let table = lines(&right(), row);
    let rows: Vec<&str> = table.lines().collect();
    let slashes = lines(&right(), |n, c| {
        format!(
            "{n}/{}/{}/({},{})/{}/{}",
            c.parent,
            c.via,
            c.x,
            c.y,
            OUTCOMES[c.outcome],
            if c.value { "O" } else { "X" }
        )
    });
    let halves = (0..60).map(|index| format!("{}    {}\n", rows[index], rows[index + 60])).collect();
    let bare_cells = table.replace(['(', ')'], "").replace(',', " ");
    for text in
        [table.clone(), slashes, halves, bare_cells, rows[6..].join("\n"), table.replacen("1 - - ", "1 ", 1)]
    {
        assert_eq!(on_the_sheet(&text), "correct", "{text}");
    }
    assert_eq!(on_the_sheet(&table.replace("\n56 1 S", "\n56 3 S")), "wrong wrong-caller");
    assert_eq!(on_the_sheet(&table.replace("\n56 1 S", "\n56 1 W")), "wrong wrong-caller");
    assert_eq!(
        on_the_sheet(&table.replace("\n56 1 S (1,0)", "\n56 1 S (l,O)")),
        "ungraded answer-right-but-unread"
    );
}

#[test]
fn a_short_row_with_a_mistyped_cell_is_reported_and_costs_no_marks() {
    let table = lines(&right(), row);
    for (whole, short) in [
        ("\n56 1 S (1,0)", "\n56 (l,0)"),
        ("\n56 1 S (1,0)", "\n56 S (1,O)"),
        (&format!("\n120 {} E (7,7)", right()[119].parent), "\n120 (7,T)"),
    ] {
        assert_eq!(
            on_the_sheet(&table.replacen(whole, short, 1)),
            "ungraded answer-right-but-unread",
            "{short}"
        );
    }
    // The sheet printed that row itself.
    assert_eq!(on_the_sheet(&table.replacen("1 - - (0,0)", "1 (O,0)", 1)), "correct");
    assert_eq!(on_the_sheet(&table.replace("\n56 1 S", "\nback at the start\n56 1 S")), "correct");
}

#[test]
fn a_mistyped_call_is_not_taken_for_code() {
    let calls = lines(&right(), |_, c| format!("find({},{})", c.x, c.y));
    let grade = |text: &str| brief(&Dir::new().write("a.txt", text).grades("a.txt --maze classic")[0]);
    for typo in ["find(O,2) if wall => false", "function find(0,Z)"] {
        assert_eq!(
            grade(&calls.replacen("find(0,2)", typo, 1)),
            "ungraded answer-right-but-unread",
            "{typo}"
        );
    }
    assert_eq!(grade(&format!("function find(x, y)\nif (find(x-1, y)) return true\n{calls}")), "correct");
}

#[test]
fn the_given_rows_may_be_left_out_even_if_the_next_call_is_on_the_start() {
    let dir = Dir::new();
    dir.write("a.toml", "mazes = ['dead-end']\ngiven_calls = 6\nfixed.order = 'NESW'");
    let text = full(&calls(&json("trace dead-end"), false)[6..]);
    assert!(text.starts_with("find(0,0)"));
    assert_eq!(brief(&dir.write("a.txt", text).grades("a.txt --assignment a.toml")[0]), "correct");
}

#[test]
fn answers_to_the_other_exercises_are_not_calls() {
    let numbered =
        lines(&right(), |n, c| format!("{n}. find({},{}) {} {}", c.x, c.y, OUTCOMES[c.outcome], c.value));
    for heading in ["2. 스택 그리기", "Exercise 2", "2) Draw the stack:"] {
        for trace in [lines(&right(), row), full(&right()), numbered.clone()] {
            let text = format!(
                "{trace}\n{heading}\nfind(0,1)\nfind(0,0) waits for east\n\n3. find(3,7) is a dead end\n"
            );
            assert_eq!(on_the_sheet(&text), "correct", "{heading}\n{}", &trace[..20]);
        }
    }
    assert_eq!(on_the_sheet(&(full(&right()) + "\n2번\nfind(0,1)\n")), "correct");
}

#[test]
fn a_remark_or_the_code_is_no_call_and_sentences_need_a_person() {
    let trace = full(&calls(&json("trace dead-end"), false));
    let grade = |text: &str| brief(&Dir::new().write("a.txt", text).grades("a.txt --maze dead-end")[0]);
    for remark in ["(0,1) is stuck, go back to (0,0)", "(0,1) 사방이 막혀서 (0,0)으로 되돌아감"] {
        assert_eq!(
            grade(&trace.replacen("find(1,0)", &format!("{remark}\nfind(1,0)"), 1)),
            "correct",
            "{remark}"
        );
    }
    let code = "int[][] m = {{0,0,1},{0,1,1},{0,0,0}};\nboolean find(int x, int y) {\nif (x < 0) return false;\nif (find(x-1, y)) return true;\n";
    assert_eq!(grade(&format!("{code}\n{trace}")), "correct");
    let prose = "At (0,0): up is out of bounds, right is open so go to (0,1)\nAt (0,1): up out of bounds, right wall, down wall";
    assert_eq!(grade(prose), "ungraded answer-is-prose");
    assert_eq!(grade("RRDD"), "wrong wrong-path");
}

#[test]
fn a_program_in_a_text_box_is_graded_as_a_program() {
    let Some(_) = toolchain(&["python3"]) else { return };
    let source = include_str!("../programs/no_walls.py");
    let dir = Dir::new();
    dir.write("in/a_101_text.html", source.replace('<', "&lt;").replace(' ', "&nbsp;").replace('\n', "<br>"));
    dir.write("in/b_102_201_maze.py.txt", source);
    for grade in dir.grades("in --maze dead-end") {
        assert_eq!(brief(&grade), "correct");
        assert_has(&grade["notes"].to_string(), &["Read as a program"]);
    }
}

#[test]
fn headings_and_callers_on_a_line_are_no_calls() {
    let right = calls(&json("trace dead-end"), false);
    let name = |c: &Call| format!("find({},{})", c.x, c.y);
    let caller = |c: &Call| name(&right[c.parent.parse::<usize>().unwrap() - 1]);
    let pairs = lines(&right[1..], |_, c| format!("{} calls {}", caller(c), name(c)));
    let returning = pairs.replace(
        "find(0,0) calls find(1,0)",
        "find(0,1) returns false to find(0,0)\nfind(0,0) calls find(1,0)",
    );
    let frame = |made: &[Call]| {
        format!("{}: {}\n", caller(&made[0]), made.iter().map(name).collect::<Vec<_>>().join(", "))
    };
    let frames = right[1..].chunk_by(|a, b| a.parent == b.parent).map(frame).collect();
    for text in [returning, frames, "Visited in order: (0,0) (0,1) (1,0) (2,0) (2,1) (2,2)".to_owned()] {
        assert_eq!(
            brief(&Dir::new().write("a.txt", &text).grades("a.txt --maze dead-end")[0]),
            "correct",
            "{text}"
        );
    }
}
