//! The engine against plain recursion, and the figures of the lesson.

use mazetrace::{
    Checks, Ending, Form, Format, Goal, Lang, Marks, Maze, Mistake, Order, ReadOptions, RenderOptions,
    Solver, Trace, solve,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::reference::Reference;
use crate::support::{
    self, Dir, Plain, as_format, as_json, assert_has, mazes, ok, rendered, seeded, text_formats,
};

const BUDGET: u32 = 400;

fn assert_agrees(maze: &Plain, solver: Solver) -> Trace {
    let trace = solve(maze.maze(), solver, Some(BUDGET)).unwrap();
    // The engine stops a circle early. Plain recursion must then still be going when its budget ends.
    let circled = trace.ending() == Ending::CutOff && trace.stats().calls < BUDGET;
    if circled {
        assert_eq!(solver.mistake, Some(Mistake::Visited));
        assert_eq!(Reference::run(maze, solver, BUDGET as usize).1, Err("cut_off"));
    }
    let budget = if circled { trace.stats().calls } else { BUDGET };
    let (reference, result) = Reference::run(maze, solver, budget as usize);
    let saved = as_json(&trace);
    let frames = saved["frames"].as_array().unwrap().iter();
    let calls: Vec<Value> =
        frames.map(|f| json!([f["row"], f["col"], f["depth"], f["outcome"], f["returned"]])).collect();
    assert_eq!(saved["ending"], result.err().unwrap_or("returned"));
    assert_eq!(trace.result(), result.ok());
    if circled {
        // Plain recursion goes on to its next call, and may test a neighbour or mark a cell on the way.
        assert_eq!(
            calls.iter().map(|call| &call.as_array().unwrap()[..4]).collect::<Vec<_>>(),
            reference
                .calls
                .iter()
                .map(|c| [json!(c.0), json!(c.1), json!(c.2), json!(c.3)])
                .collect::<Vec<_>>()
        );
    } else {
        assert_eq!(json!(calls), json!(reference.calls));
        assert_eq!(saved["final_grid"], json!(Plain { grid: reference.grid, ..maze.clone() }.lines()));
    }
    trace
}

pub fn solvers() -> impl Strategy<Value = Solver> {
    let order =
        (prop::sample::select(Order::all().collect::<Vec<_>>()), prop_oneof![3 => Just(4), 1 => 2..4_usize]);
    let order = order.prop_map(|(order, length)| order.to_string()[..length].parse().unwrap());
    let form = prop_oneof![4 => Just(Form::Classic), 1 => Just(Form::ExitFirst)];
    let mistake = prop::option::weighted(0.7, prop::sample::select(Mistake::ALL));
    let style = (
        prop::sample::select(Checks::ALL),
        prop::sample::select(Marks::ALL),
        prop::sample::select(Goal::ALL),
    );
    (form, order, style, mistake)
        .prop_map(|(form, order, (checks, marks, goal), mistake)| Solver {
            form,
            order,
            checks,
            marks,
            goal,
            mistake,
        })
        .prop_filter("refused", |solver| {
            (solver.form, solver.mistake) != (Form::ExitFirst, Some(Mistake::ExitBeforeWall))
        })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_order_agrees_with_plain_recursion(maze in mazes(8)) {
        for order in Order::all() {
            assert_agrees(&maze, Solver { order, ..Solver::default() });
        }
    }

    #[test]
    fn every_format_shows_every_run_in_both_languages(maze in mazes(4), solver in solvers(), korean: bool) {
        let trace = solve(maze.maze(), solver, Some(60)).unwrap();
        let lang = if korean { Lang::Ko } else { Lang::En };
        for format in text_formats().filter(|&format| format != Format::Json) {
            let text = rendered(&trace, &RenderOptions { format, lang, ..RenderOptions::default() });
            prop_assert!(text.contains("random"), "{format:?}");
            prop_assert!(!text.contains("{$"), "{format:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn every_style_and_mistake_agrees_with_plain_recursion_and_reads_back(maze in mazes(5), solver in solvers()) {
        let trace = assert_agrees(&maze, solver);
        prop_assert_eq!(Trace::from_json(&as_format(&trace, Format::Json)).unwrap(), trace);
    }
}

#[test]
fn classic_gives_the_lessons_figures() {
    let trace = support::json("trace classic");
    let outcomes =
        json!({"explore": 36, "wall": 47, "visited": 28, "out_of_bounds": 8, "exit": 1, "refused": 0});
    assert_eq!(
        trace["stats"],
        json!({"calls": 120, "max_depth": 17, "backtracks": 20, "outcomes": outcomes})
    );
    let grid =
        ["32222221", "31121121", "32212221", "31221122", "31112211", "31333121", "33313331", "01110133"];
    assert_eq!(trace["final_grid"], json!(grid));
    assert_eq!(trace["path"].as_array().unwrap().len(), 17);
    assert_eq!(trace["backtracks"][0], json!({"call": 24, "resumes": 22, "next": "S"}));
    assert_eq!(trace["backtracks"][3], json!({"call": 31, "resumes": 19, "next": null}));
}

#[test]
fn visited_cells_are_told_apart() {
    let frames = support::json("trace loop")["frames"].clone();
    let reasons = |row: i64, col: i64| -> Vec<Value> {
        let there = frames.as_array().unwrap().iter().filter(|f| f["row"] == row && f["col"] == col);
        there.map(|frame| frame["visited"].clone()).collect()
    };
    assert_eq!(reasons(0, 0), [Value::Null, json!("on_path")]);
    assert_eq!(reasons(1, 0), [Value::Null]);
    assert_has(&ok("trace two-paths --exit 1,1 --at 1,0"), &["visited: blocked"]);
}

#[test]
fn exit_first_crashes_in_call_nine() {
    let trace = support::json("trace classic --solver exit-first");
    assert_eq!(
        (&trace["ending"], &trace["result"], &trace["stats"]["calls"]),
        (&json!("crashed"), &Value::Null, &json!(9))
    );
    assert!(trace["frames"].as_array().unwrap().iter().all(|frame| frame["returned"].is_null()));
    assert_has(
        &ok("trace classic --solver exit-first"),
        &["Call 9, find(8, 0), reads maze[8][0]", "true after 34 calls"],
    );
}

#[test]
fn hopeless_mazes_are_results() {
    assert_has(
        &ok("trace classic --start -100,0"),
        &["Result: false. The start, (-100, 0), is outside the maze"],
    );
    assert_has(&ok("trace classic --start 2147483647,-2147483648 --format html"), &["is outside the maze"]);
    assert_has(&ok("trace classic --start 1,1"), &["Result: false. The start, (1, 1), is a wall"]);
    assert_has(&ok("trace classic --start 1,1 --checks before-call"), &["Result: false.", "0 calls"]);
    assert_has(&ok("trace walled-exit"), &["Result: false. The exit is a wall"]);
    assert_has(&ok("trace no-way-out"), &["Result: false. No path leads"]);
    assert_has(
        &ok("trace uphill --order SE"),
        &["by going only south and east. With all four directions there is one"],
    );
}

#[test]
fn a_run_past_its_budget_is_cut_off_and_not_false() {
    let dir = Dir::new();
    dir.write("sealed.txt", "00000\n00000\n00000\n00001\n00010\n");
    assert_eq!(dir.json("trace sealed.txt --summary")["stats"]["calls"], 89);
    assert_eq!(dir.json("trace sealed.txt --marks unmark --summary")["stats"]["calls"], 89_445);
    let cut = dir.json("trace sealed.txt --marks unmark --max-calls 1000");
    assert_eq!(
        (&cut["ending"], &cut["result"], &cut["stats"]["calls"]),
        (&json!("cut_off"), &Value::Null, &json!(1000))
    );
    assert_has(
        &dir.ok("trace sealed.txt --marks unmark --max-calls 1000 --summary"),
        &["cut off", "--max-calls"],
    );
    assert_eq!(support::json("trace classic --max-calls 120")["result"], true);
}

#[test]
fn the_default_budget_fits_a_correct_solver_and_the_trace_is_compact() {
    let open_field = format!("{}{}1\n", format!("{}\n", "0".repeat(600)).repeat(599), "0".repeat(599));
    let trace = solve(
        Maze::parse(open_field.as_bytes(), "field", &ReadOptions::default()).unwrap(),
        Solver::default(),
        None,
    )
    .unwrap();
    assert_eq!((trace.result(), trace.stats().calls), (Some(false), 4 * (600 * 600 - 1) + 1));
    assert!(trace.size_in_bytes() as f64 / f64::from(trace.stats().calls) < 1.26);
}

#[test]
fn each_mistake_is_explained() {
    let cases = [
        ("loop --mistake bounds", "reads maze[-1][0]"),
        ("loop --mistake visited", "circle: (0, 2) → (1, 2) → (0, 2). Call 9 enters (0, 2) while call 5"),
        ("loop --mistake through-wall", "not a way out: (0, 3) is a wall"),
        ("walled-exit --mistake exit-before-wall", "the answer is wrong: without the mistake it is false"),
        ("classic --mistake exit-before-wall", "changes no call at all"),
        ("first --mistake exit-test", "That is the wrong answer: there is a path"),
        ("first --mistake result-dropped", "loses the true that it got"),
        ("dead-end --mistake no-backtrack", "find(0, 0) returns too"),
        ("uphill --mistake missing-direction", "There is no call for north"),
        ("first --mistake always-false", "stops here, though open"),
        ("first --mistake wrong-start", "it begins at (1, 1), not at the start"),
        ("loop --mistake wrong-step", "it jumps from (2, 1) to (1, 0)"),
        ("loop --mistake no-unmark", "it finds 1, and there are 2"),
        ("loop --goal all --marks keep", "mistake no-unmark"),
        ("classic --mistake wrong-order", "the answer is still right"),
    ];
    for (options, words) in cases {
        let text = ok(&format!("trace {options}"));
        assert_has(&text, &["What goes wrong", words]);
        assert!(!text.contains("dead end;"), "a faulty solver proves no dead end: {options}");
    }
}
