//! Explore and Compare.

use headless_chrome::browser::tab::ModifierKey;
use headless_chrome::protocol::cdp::Input::{DispatchMouseEvent, DispatchMouseEventTypeOption, MouseButton};
use serde_json::json;

use super::{App, site};
use crate::support::assert_has;

impl App {
    pub(super) fn draw(&self, cells: &[usize]) {
        self.tap("[name=tool][value=wall] + span");
        self.drag(cells);
    }

    /// Presses on the first cell, moves over the others, and lets go. Cells count in reading order.
    pub(super) fn drag(&self, cells: &[usize]) {
        let send = |kind: DispatchMouseEventTypeOption, cell: usize| {
            let place = self
                .get(&format!("document.querySelectorAll('#board .cell')[{cell}].getBoundingClientRect()"));
            let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().unwrap() + 8.0);
            let event = json!({ "type": kind, "x": x, "y": y, "button": MouseButton::Left, "clickCount": 1 });
            self.tab.call_method(serde_json::from_value::<DispatchMouseEvent>(event).unwrap()).unwrap();
        };
        send(DispatchMouseEventTypeOption::MousePressed, cells[0]);
        cells.iter().for_each(|&cell| send(DispatchMouseEventTypeOption::MouseMoved, cell));
        send(DispatchMouseEventTypeOption::MouseReleased, cells[cells.len() - 1]);
    }

    #[track_caller]
    pub(super) fn wait_for_address(&self, part: &str) {
        self.wait_until(&format!("location.hash.includes({part:?})"));
    }
}

#[test]
fn it_opens_on_classic_from_a_disk_and_downloads_what_the_command_writes() {
    let Some(app) = App::new() else { return };
    std::fs::copy(site().join("index.html"), app.dir.path("alone.html")).unwrap();
    app.load(&format!("file://{}", app.dir.path("alone.html").display()));
    app.wait_for_text(".outcome", "120 calls");
    assert_eq!(app.press("ArrowRight ArrowRight ArrowRight"), 3);
    app.wait_for("#explanations .card");
    app.set("#solver [name=order]", "WNES");
    app.set("#solver [name=mistake]", "result-dropped");
    app.wait_for_text(".outcome", "false");
    app.press("Home ArrowRight ArrowRight");
    for (ending, options) in [
        (".html", "--format html"),
        (".md", "--format markdown"),
        ("-tree.txt", ""),
        (".json", "--format json"),
        ("-tree.svg", "--format svg --figure tree"),
        ("-step.svg", "--format svg --step 2"),
        ("-stack.svg", "--format svg --figure stack --step 2"),
        ("-rows.svg", "--format svg"),
        (".dot", "--format dot"),
        (".mmd", "--format mermaid"),
    ] {
        let command = format!("trace classic --order WNES --mistake result-dropped {options}");
        app.assert_download_is(("#trace-formats", "classic", ending), &command);
    }
    assert!(app.download_from("#trace-formats", "classic", "-tree.png").starts_with(b"\x89PNG"));
    app.assert_console_is_clean();
    app.assert_nothing_left_the_origin();
}

#[test]
fn a_maze_is_drawn_by_mouse_and_keyboard_and_survives_a_reload() {
    let Some(app) = App::new() else { return };
    app.open("explore&grid=0000/0000/0000&start=0,0&exit=2,3");
    app.wait_for("#board .cell");
    app.draw(&[1, 9]);
    app.wait_for_address("grid=0100/0100/0100&");
    assert_has(&app.text(".outcome"), &["false"]);
    app.draw(&[11, 7, 4]);
    app.wait_for_address("grid=0100/0100/0100&start=0,0&exit=1,0");
    app.tab.press_key_with_modifiers("z", Some(&[ModifierKey::Ctrl])).unwrap();
    app.wait_for_address("exit=2,3");

    app.get("document.getElementById('board').focus()");
    app.press("ArrowRight Space ArrowUp ArrowRight s");
    app.wait_for_address("grid=0100/0000/0100&start=0,2");
    app.set("#cols", "5");
    app.wait_for_address("grid=01000/00000/01000&start=0,2&exit=2,4");
    let marks = app.marks();
    app.dir.write("maze.txt", app.download_from("#trace-formats", "maze", ".txt"));
    app.assert_download_is(("#trace-formats", "maze", ".json"), "trace maze.txt --format json");

    app.open("");
    app.wait_for("#board .cell");
    app.press("End");
    assert_eq!(app.marks(), marks);
    app.tap("#undo");
    app.wait_for_address("grid=0100/0000/0100&");
    app.assert_console_is_clean();
    app.assert_nothing_left_the_origin();
}

#[test]
fn a_link_holds_the_step_and_bad_input_changes_nothing() {
    let Some(app) = App::new() else { return };
    app.open("explore&maze=loop&order=SE&checks=before-call&step=4&lang=ko");
    app.wait_for_text(".outcome", "결과");
    assert_eq!(app.press("ArrowRight"), 5);
    app.tap("#link-to-maze");
    let link = app.get("document.getElementById('link-text').value");
    assert_eq!(
        link,
        format!("{}/#explore&maze=loop&order=SE&checks=before-call&step=5&lang=ko", app.server.origin)
    );

    let too_long = format!("grid={}", "0".repeat(60_000));
    for (damage, message) in [
        ("grid=01/0&exit=0,0", "is not a grid"),
        ("grid=00&exit=5,5", "lies outside"),
        ("grid=00&start=x&exit=0,1", "link is damaged"),
        ("maze=classic&order=NN", "is not an order"),
        ("maze=classic&mistake=<b>", "link is damaged"),
        (&too_long, "60,000"),
    ] {
        app.open(&format!("explore&lang=en&{damage}"));
        app.wait_for_address("maze=loop&order=SE");
        assert_has(&app.text("#search-refusal"), &[message]);
    }

    app.dir.write("two.txt", "S.\n#E\n\nS#\n.E\n");
    app.give("maze", "two.txt");
    app.wait_for("#maze-refusal");
    assert_has(
        &app.text("#maze-refusal"),
        &["two.txt, line 4: the file holds 2 mazes", "Choose one, from 1 to 2."],
    );
    app.tap("#maze-refusal button:last-child");
    app.wait_for_address("grid=01/00&");
    app.assert_download_is(
        ("#trace-formats", "two", "-tree.txt"),
        "trace two.txt --case 2 --order SE --checks before-call",
    );
    app.assert_console_is_clean();
}

#[test]
fn the_orders_are_compared_and_each_opens_in_the_player() {
    let Some(app) = App::new() else { return };
    app.open("compare&maze=order-matters");
    app.wait_for("[data-order]");
    assert_eq!(
        app.get("new Set([...document.querySelectorAll('[data-order]')].map(e => e.dataset.order)).size"),
        24
    );
    for (ending, format) in
        [("html", "html"), ("md", "markdown"), ("txt", "text"), ("csv", "csv"), ("json", "json")]
    {
        let command = format!("compare order-matters --format {format}");
        app.assert_download_is(("#compare-formats", "order-matters", &format!("-orders.{ending}")), &command);
    }
    app.tap("[data-order=WSEN]");
    let calls = &app.dir.json("trace order-matters --order WSEN")["stats"]["calls"];
    app.wait_for_text(".outcome", &format!(" {calls} calls"));
    app.wait_for_address("explore&maze=order-matters&order=WSEN&step=0");
    app.assert_console_is_clean();
    app.assert_nothing_left_the_origin();
}

#[test]
fn the_page_gives_out_the_notices_of_all_its_parts() {
    const NOTICES: &str = "THIRD-PARTY-NOTICES.txt";
    let Some(app) = App::new() else { return };
    app.load(&format!("file://{}", site().join("index.html").display()));
    let notices = String::from_utf8(app.download("#save-notices", NOTICES)).unwrap();
    assert_eq!(notices, std::fs::read_to_string(site().join(NOTICES)).unwrap());
    let parts =
        ["\ntree-sitter-python ", "\n@codemirror/view ", "\nlibffi, ", "\nZstandard, ", "\nEmscripten, "];
    assert_has(&notices, &parts);
    assert_has(&notices, &["PYTHON SOFTWARE FOUNDATION LICENSE", "Mozilla Public License Version 2.0"]);
}

#[test]
fn nothing_changes_the_maze_or_the_solver_until_that_is_chosen() {
    const ROOM: &str = "grid=000/000/000&start=0,0&exit=2,2";
    let Some(app) = App::new() else { return };
    app.open(&format!("explore&{ROOM}"));
    app.wait_for("#board .cell");
    app.drag(&[1]);
    let visited = app.step();
    assert!(visited > 0);
    assert_eq!(app.press("ArrowRight"), visited + 1);
    app.get("document.querySelector('#solver [name=order]').focus()");
    assert_eq!(app.press("ArrowRight"), visited + 2);
    app.get("document.getElementById('board').focus()");
    app.press("ArrowDown s e");

    app.tap("[name=tool][value=wall] + span");
    assert_eq!(app.press("ArrowLeft"), visited + 1);
    app.tap("#solver summary");
    app.drag(&[3]);
    app.press("Home p");
    app.wait_for_address("predict");
    app.drag(&[1]);
    assert_eq!(app.step(), 0);
    app.tap("#link-to-maze");
    let link = app.get("document.getElementById('link-text').value");
    assert_eq!(link, format!("{}/#explore&v=2&{ROOM}&step=0&predict=&end", app.server.origin));
}

#[test]
fn the_language_of_a_link_outlasts_a_reload() {
    let Some(app) = App::new() else { return };
    app.open("explore&lang=ko");
    app.wait_for_address("maze=classic");
    app.reload();
    app.wait_for_text(".outcome", "결과");
}
