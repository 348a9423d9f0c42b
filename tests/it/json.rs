//! Saved traces: the schema, reading back, and damage.

use insta::assert_snapshot;
use mazetrace::{Format, Trace};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{self, Dir, as_format, assert_has, finish, ok, repository, seeded, text_formats};

#[test]
fn snapshot() {
    assert_snapshot!("json", ok("trace dead-end --format json"));
}

#[test]
fn traces_follow_the_published_schema() {
    let schema: Value =
        serde_json::from_slice(&std::fs::read(repository().join("docs/trace.schema.json")).unwrap()).unwrap();
    for options in [
        "",
        "--solver exit-first",
        "--mistake wrong-step",
        "--max-calls 9",
        "--summary",
        "--mistake always-false",
    ] {
        jsonschema::validate(&schema, &support::json(&format!("trace classic {options}"))).unwrap();
    }
    let mut trace = support::json("trace first");
    trace["frames"][0]["outcome"] = json!("lost");
    assert!(!jsonschema::is_valid(&schema, &trace));
}

#[test]
fn render_gives_what_trace_gives() {
    let dir = Dir::new();
    dir.write("m.txt", "title: 미로\n#S##\n#..E\n#.##\n");
    for run in
        ["classic", "classic --solver exit-first", "m.txt --checks before-call", "loop --mistake visited"]
    {
        dir.ok(&format!("trace {run} -o saved.json"));
        for format in text_formats() {
            let view = format!("--format {} --lang ko --axes col-row", format.id());
            assert_eq!(
                dir.ok(&format!("render saved.json {view}")),
                dir.ok(&format!("trace {run} {view}")),
                "{run} {view}"
            );
        }
    }
}

#[test]
fn a_trace_saved_by_powershell_or_an_editor_opens() {
    let dir = Dir::new();
    let pretty = serde_json::to_string_pretty(&support::json("trace loop")).unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(dir.write("t.json", utf16).ok("render t.json"), ok("trace loop"));
}

#[test]
fn version_one_keeps_opening() {
    let trace = Trace::open(repository().join("tests/stored/trace-v1.json")).unwrap();
    assert_eq!((trace.result(), trace.stats().calls, trace.stats().backtracks), (Some(true), 15, 1));
    let recorded = Trace::open(repository().join("tests/stored/program-trace-v1.json")).unwrap();
    assert_eq!((recorded.result(), recorded.stats().calls), (Some(false), 5));
    assert_has(&as_format(&recorded, mazetrace::Format::Markdown), &["function walk(x, y, trail)"]);
}

#[test]
fn damage_is_named() {
    let dir = Dir::new();
    let cases = [
        ("/version", json!(2), "format version 2"),
        ("/format", json!("other"), "not a saved trace"),
        ("/maze/grid/0", json!("01"), "\"maze.grid\""),
        ("/maze/grid/0", json!("000"), "call 5 "),
        ("/maze/exits", json!([[9, 9]]), "\"maze.exits\""),
        ("/frames/4/outcome", json!("visited"), "call 5 "),
        ("/frames/4/parent", json!(9), "call 5 "),
        ("/frames/4/depth", json!(7), "call 5 "),
        ("/frames/4/row", json!("x"), "line 1, column"),
        ("/frames/2/returned", Value::Null, "call 3 "),
        ("/result", json!(false), "\"result\""),
        ("/ending", json!("crashed"), "\"ending\""),
        ("/stats/calls", json!(3), "\"stats\""),
        ("/final_grid/0", json!("331"), "\"final_grid\""),
        ("/backtracks/0/next", json!("W"), "\"backtracks\""),
        ("/solver/order", json!("ENSW"), "\"solver\""),
    ];
    for (pointer, value, words) in cases {
        let mut trace = support::json("trace dead-end");
        *trace.pointer_mut(pointer).unwrap() = value;
        assert_has(&dir.write("t.json", trace.to_string()).refusal("render t.json"), &["t.json", words]);
    }
    assert_has(
        &dir.write("t.json", &ok("trace first --format json")[..400]).refusal("render t.json"),
        &["damaged", "line"],
    );
    assert_has(
        &dir.write("t.json", r#"{"frames": 1, "format": "mazetrace-trace", "version": 7}"#)
            .refusal("render t.json"),
        &["Update"],
    );
    assert_has(&dir.write("t.json", "010\n000\n").refusal("render t.json"), &["not a saved trace"]);
    dir.ok("trace classic --depth 2 -o t.json");
    assert_has(&dir.refusal("render t.json"), &["view options"]);
}

#[test]
fn another_programs_trace_may_have_odd_steps_and_open_frames() {
    let frame = |id: u32,
                 parent: Option<u32>,
                 depth: u32,
                 [row, col]: [i32; 2],
                 via: Option<&str>,
                 outcome: &str,
                 returned: Option<bool>| {
        json!({"id": id, "parent": parent, "depth": depth, "row": row, "col": col, "via": via, "outcome": outcome, "returned": returned})
    };
    let saved = json!({
        "format": "mazetrace-trace", "version": 1,
        "maze": {"rows": 2, "cols": 3, "grid": ["000", "000"], "start": [0, 0], "exits": [[1, 2]]},
        "solver": {"order": "NESW", "checks": "on-entry", "marks": "keep", "goal": "first"},
        "ending": "crashed", "result": null, "stats": {"calls": 4, "max_depth": 3, "backtracks": 1},
        "path": [], "final_grid": ["300", "020"],
        "frames": [
            frame(1, None, 1, [0, 0], None, "explore", None),
            frame(2, Some(1), 2, [1, 1], None, "explore", Some(false)),
            frame(3, Some(2), 3, [-50, 7], None, "out_of_bounds", Some(false)),
            frame(4, Some(1), 2, [0, -1], Some("W"), "out_of_bounds", None),
        ],
        "backtracks": [{"call": 2, "resumes": 1, "next": "W"}],
    });
    let trace = Trace::from_json(&saved.to_string()).unwrap();
    assert_has(
        &as_format(&trace, Format::Text),
        &["? find(1, 1)", "gives up; find(0, 0) goes on with W", "find(0, -1) → crash"],
    );
    assert!(
        !as_format(&trace, Format::Markdown).contains("## The solver"),
        "our code did not make these calls"
    );
    assert_eq!(Trace::from_json(&as_format(&trace, Format::Json)).unwrap(), trace);
    text_formats().for_each(|format| assert_has(&as_format(&trace, format), &["maze"]));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_changed_trace_is_refused_or_shown_but_never_a_panic(
        edits in prop::collection::vec((0..15_usize, prop::sample::select(&["id", "parent", "depth", "row", "col", "via", "outcome", "returned"]), 0..11_usize), 1..3),
    ) {
        static SAVED: std::sync::LazyLock<Value> = std::sync::LazyLock::new(|| support::json("trace dead-end"));
        let values = json!([null, true, false, 0, 1, 3, -1, 2147483647, "N", "explore", "exit"]);
        let mut saved = SAVED.clone();
        saved["solver"].as_object_mut().unwrap().remove("name");
        for (frame, field, value) in edits {
            saved["frames"][frame][field] = values[value].clone();
        }
        match Trace::from_json(&saved.to_string()) {
            Ok(trace) => text_formats().for_each(|format| assert_has(&as_format(&trace, format), &["dead-end"])),
            Err(refusal) => prop_assert!(refusal.id().starts_with("trace-")),
        }
    }
}

#[test]
fn one_thread_writes_the_same_as_several() {
    let dir = Dir::new();
    dir.write("open.txt", format!("{}\n", "0".repeat(120)).repeat(120));
    let trace = "trace open.txt --exit 119,0 --order ESNW";
    // A shorter trace would not be shared out.
    assert!(dir.json(&format!("{trace} --summary"))["stats"]["calls"].as_u64() > Some(20_000));
    for format in ["json", "text"] {
        let line = format!("{trace} --format {format}");
        let with_threads = |count: &str| finish(dir.command(&line).env("RAYON_NUM_THREADS", count)).out;
        assert!(with_threads("1") == with_threads("2"), "{format}");
    }
}
