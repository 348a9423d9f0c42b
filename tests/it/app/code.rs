//! My code.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{App, Server, site};
use crate::support::{assert_has, toolchain};

impl App {
    /// The text of an example that the page offers.
    fn example(&self, id: &str, extension: &str) -> String {
        let language = if extension == "py" { "python" } else { "javascript" };
        let all = "JSON.parse(document.getElementById('example-texts').textContent)";
        self.get(&format!("{all}.find((each) => each.id === {id:?}).{language}")).as_str().unwrap().to_owned()
    }

    pub(super) fn open_source(&self, file: &str, source: &str) {
        self.dir.write(file, source);
        self.get("document.querySelector('#code-refusal').hidden = false");
        self.choose_file("#open-source", file);
        self.wait_until("document.querySelector('#code-refusal').hidden && document.querySelector('#code-working').hidden");
    }

    fn run(&self, file: &str, source: &str) -> String {
        self.open_source(file, source);
        self.press_run()
    }

    /// Gives the refusal, which is empty if there is none.
    pub(super) fn press_run(&self) -> String {
        self.tap("#run");
        self.wait_for("#examined, #code-refusal");
        self.text("#code-refusal")
    }

    /// The page must say what the command says of the same text.
    fn compare_with_command(&self, extension: &str) {
        let file = format!("main.{extension}");
        for name in ["queens", "solver"] {
            assert_eq!(self.run(&file, &self.example(name, extension)), "");
            self.assert_download_is(
                ("#code-formats", "main", ".json"),
                &format!("record {file} --format json"),
            );
            assert_eq!(self.press("ArrowRight ArrowRight"), 2);
        }
        assert_has(&self.text("#verdict"), &["Correct: 100%"]);

        assert_eq!(self.run(&file, &self.example("mistake", extension)), "");
        let grade = self.dir.grades(&file).remove(0);
        let line = format!("(line {})", grade["mistakes"][0]["line"]);
        assert_has(&self.text("#verdict, .mistake"), &["80%", "(bounds)", &line]);
        let mended = grade["patch"].as_str().unwrap().lines().rfind(|line| line.starts_with('+')).unwrap();
        assert!(!self.text(".mistake").contains(mended));
        self.tap("#show-fix");
        self.wait_for_text(".mistake", mended);
    }
}

#[test]
fn python_is_loaded_only_for_my_code_and_judged_as_by_the_command() {
    let (Some(app), Some(_)) = (App::new(), toolchain(&["python3"])) else { return };
    app.open("explore");
    app.wait_for("#board .cell");
    assert_eq!(app.server.asked(), ["/"]);
    app.tap("nav [data-part=code]");
    app.wait_for(".cm-line");
    app.compare_with_command("py");
    assert_has(
        &app.run("main.py", "def f(n):\n    return f(n - 1\nf(3)\n"),
        &["does not compile", "SyntaxError"],
    );
    assert_has(&app.run("main.py", "import numpy\ndef f(n):\n    return f(n)\nf(3)\n"), &["lacks: numpy"]);
    app.assert_console_is_clean();
    // Its calls go through Python's C code, which uses up the browser's stack.
    assert_eq!(app.run("main.py", "def f(n):\n    return sum(f(n - 1) for _ in [1])\nf(3)\n"), "");
    assert_has(&app.text("#code-result .main"), &["cut off at depth", "no base case"]);
    assert_eq!(app.server.asked(), ["/", "/python.js"]);
    app.assert_nothing_left_the_origin();
}

#[test]
fn javascript_needs_nothing_beside_the_page_and_is_judged_as_by_the_command() {
    let (Some(app), Some(_)) = (App::new(), toolchain(&["node"])) else { return };
    std::fs::copy(site().join("index.html"), app.dir.path("alone.html")).unwrap();
    app.load(&format!("file://{}#code", app.dir.path("alone.html").display()));
    app.wait_for(".cm-line");
    app.compare_with_command("js");

    let reading = "const f = (n) => (n ? n * f(n - 1) : 1);
        require('readline').createInterface({ input: process.stdin }).on('line', (n) => n && console.log(f(+n)));";
    app.open_source("main.js", reading);
    app.set("[name=stdin]", "4");
    assert_eq!(app.press_run(), "");
    app.assert_download_is(("#code-formats", "main", ".json"), "record main.js --stdin 4 --format json");
    assert_eq!(app.run("main.js", "function down(n) { return down(n - 1); }\ndown(1);\n"), "");
    assert_has(&app.text("#code-result .main"), &["cut off at depth", "no base case"]);
    assert_has(&app.run("main.js", "function f(n) { return f(n); }\nrequire('os'); f(1);"), &["lacks: os"]);
    assert_has(&app.run("main.py", &app.example("fibonacci", "py")), &["python.js"]);
    app.dir.write("python.js", "self.mazetracePython = { stamp: 'of another release' };");
    assert_has(&app.press_run(), &["python.js that came with this page"]);
    app.open_source("Maze.java", "class Maze {}");
    assert_has(&app.text(".runs-elsewhere pre"), &["mazetrace record Main.java"]);
    let is_of_missing_python = |complaint: &String| complaint.contains("ERR_FILE_NOT_FOUND");
    assert!(app.console().iter().all(is_of_missing_python), "{:?}", app.console());
}

#[test]
fn code_in_a_link_waits_to_be_run_and_a_runaway_can_be_stopped() {
    let Some(app) = App::new() else { return };
    app.open("code");
    app.wait_for(".cm-line");
    app.open_source("main.js", "// my own");
    let runaway = "function f(n) { while (true); f(n); }\nf(1);";
    app.open(&format!("code&language=javascript&source={}", utf8_percent_encode(runaway, NON_ALPHANUMERIC)));
    app.wait_for("#from-link");
    assert_has(&app.text(".cm-line"), &["while (true)"]);
    assert_eq!(app.text("#code-working, #examined"), "");
    app.tap("#run");
    app.wait_until(
        "document.querySelector('#code-working button').checkVisibility({visibilityProperty: true})",
    );
    app.tap("#code-working button");
    app.wait_until("!document.querySelector('iframe') && document.querySelector('#code-working').hidden");
    assert_eq!(app.text("#code-stopped"), "Stopped.");

    app.choose_draft("main.js · JavaScript");
    app.wait_for_text(".cm-content", "// my own");
    assert_eq!(app.run("main.js", &app.example("hanoi", "js")), "");
    app.assert_console_is_clean();
}

#[test]
fn a_program_reaches_neither_the_network_nor_the_stored_work() {
    let Some(app) = App::new() else { return };
    let other = Server::start();
    app.open("code");
    app.wait_for(".cm-line");
    for origin in [&other.origin, &app.server.origin] {
        let program = format!(
            "const own = globalThis, address = '{origin}/leak', worked = [];
            const tries = {{
              request() {{ const request = new own.XMLHttpRequest(); request.open('GET', address, false); request.send(); }},
              script: () => own.importScripts(address),
              database: () => own.indexedDB.open('mazetrace /'),
              later() {{ own.fetch(address); new own.WebSocket(address.replace('http', 'ws')); own.eval('import(\"' + address + '\")'); }},
            }};
            for (const name in tries) try {{ tries[name](); worked.push(name); }} catch {{}}
            console.log('worked:', worked.filter((name) => name != 'later').length, own.origin);
            function f(n) {{ return n && f(n - 1); }}
            f(1);"
        );
        assert_eq!(app.run("main.js", &program), "");
        assert_has(&app.text("#code-result .main"), &["worked: 0 null"]);
    }
    let python = format!(
        "import js\nrequest = js.XMLHttpRequest.new()\ntry:\n    request.open('GET', '{}/leak', False)\n    request.send()\n\
         except Exception:\n    print('refused', js.eval('origin'))\ndef f(n):\n    return n and f(n - 1)\nf(1)\n",
        other.origin
    );
    assert_eq!(app.run("main.py", &python), "");
    assert_has(&app.text("#code-result .main"), &["refused null"]);
    assert_eq!((other.asked(), app.server.asked()), (vec![], vec!["/".to_owned(), "/python.js".to_owned()]));
}

#[test]
fn pasted_java_is_recognised_and_the_run_that_the_command_saves_opens() {
    let (Some(app), Some(_)) = (App::new(), toolchain(&["python3"])) else { return };
    app.open("code");
    app.wait_for(".cm-line");
    let java =
        "public class Main {\n  public static void main(String[] args) {\n    System.out.println(1);\n  }\n}";
    assert_has(&app.run("main.py", java), &["Java"]);
    app.tap("#code-refusal button");
    app.wait_for(".runs-elsewhere pre");
    assert_has(&app.text(".cm-content"), &["public class Main"]);

    app.dir.write("f.py", "def f(n):\n    return n and f(n - 1)\nf(3)\n").ok("record f.py -o run.json");
    app.choose_file("#open-source", "run.json");
    app.wait_for_text("#code-result #tree", "f(3)");
    app.assert_console_is_clean();
}

#[test]
fn a_refusal_stands_beside_its_field_and_names_no_option() {
    let Some(app) = App::new() else { return };
    app.open("code");
    app.wait_for(".cm-line");
    let refusal = app.run("main.js", "function f(n) { return n && f(n - 1); }");
    assert!(refusal.contains("First call") && !refusal.contains("--"), "{refusal}");
    let beside = "document.getElementById('code-refusal').previousElementSibling.control.name";
    assert_eq!(app.get(beside), "first-call");
    app.open("code&lang=ko");
    app.wait_for(".cm-line");
    assert!(app.press_run().starts_with("f 함수"));
}
