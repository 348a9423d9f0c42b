//! The browser page, in Chromium, beside what the command takes for the same thing.

use std::path::Path;

use headless_chrome::protocol::cdp::Page::AddScriptToEvaluateOnNewDocument;
use headless_chrome::{Browser, LaunchOptions};

use serde_json::json;

use crate::labs;
use crate::measure::{Bench, Cost, side_by_side};
use crate::programs::STUDENTS;

/// `drawn` gives the time of the frame after which the player first shows anything other than it did.
/// `timed` gives the milliseconds from an act until an element is on the screen.
const WATCH: &str = "
    const shown = () => document.querySelector('#board .cell') && document.getElementById('board').innerHTML;
    const painted = (done) => requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    window.drawn = (before = shown()) => new Promise((done) => {
        const watcher = new MutationObserver(() => shown() != before && (watcher.disconnect(), painted(done)));
        watcher.observe(document, { childList: true, subtree: true });
    });
    window.usable = drawn();
    window.pause = () => new Promise((done) => setTimeout(done, 1500));
    window.openPart = (part) => document.querySelector(`nav [data-part=${part}]`).click();
    window.timed = async (act, result) => {
        await pause();
        const begun = performance.now();
        act();
        while (!document.querySelector(result)?.checkVisibility()) {
            if ([...document.querySelectorAll('.refusal')].some((each) => each.checkVisibility())) throw new Error('refused');
            await new Promise(requestAnimationFrame);
        }
        return (await new Promise(painted)) - begun;
    };
    window.set = (field, value) => Object.assign(document.querySelector(field), { value })
        .dispatchEvent(new Event('input', { bubbles: true }));
    window.give = (field, files) => {
        const chosen = new DataTransfer();
        for (const [name, content] of files) chosen.items.add(new File([content], name));
        Object.assign(document.querySelector(field), { files: chosen.files }).dispatchEvent(new Event('change'));
    };
    window.press = (id) => document.getElementById(id).click();
    window.fillIn = async (kind, solution, call) => {
        openPart('teach');
        await pause();
        document.querySelector(`[name=kind][value=${kind}]`).click();
        give('[data-field=solution] input', [['power.py', solution]]);
        set('#sheets [name=first-call]', call);
        set('[name=count]', 60);
        set('[name=task]', 'Raise b to the power e.');
        await pause();
    };";

/// Toggles a wall, after a pause like a user's, and gives the milliseconds until the new trace is on the screen.
const CLICK: &str = "(async () => {
    await pause();
    const board = document.getElementById('board');
    const { x, y } = board.querySelectorAll('.cell')[40 + Math.floor(Math.random() * 800)].getBoundingClientRect();
    document.querySelector('[name=tool][value=wall]').click();
    board.setPointerCapture = () => {};
    const [next, begun] = [drawn(), performance.now()];
    board.dispatchEvent(new PointerEvent('pointerdown', { clientX: x + 2, clientY: y + 2, isPrimary: true }));
    return (await next) - begun;
})()";

const COMPARE: &str = "timed(() => openPart('compare'), '[data-order]')";
const TEACH: &str = "(openPart('teach'), timed(() => {
    document.querySelector('[name=count]').value = 60;
    document.getElementById('make-sheets').click();
}, '#made'))";
/// The editor opens on a solver in Python.
const RUN_AT_ONCE: &str = "pause().then(() => timed(async () => {
    openPart('code');
    while (!document.querySelector('.cm-content')?.textContent) await new Promise(requestAnimationFrame);
    press('run');
}, '#examined'))";
const RUN_AFTER_READING: &str =
    "(openPart('code'), pause().then(pause).then(() => timed(() => press('run'), '#examined')))";
const CALL: &str = "power({2..99},{3..9})";

struct Chromium(Browser);

impl Chromium {
    /// With an empty profile, so that nothing is cached.
    fn start() -> Self {
        let options = LaunchOptions {
            sandbox: false,
            window_size: Some((1400, 900)),
            idle_browser_timeout: std::time::Duration::from_secs(300),
            ..LaunchOptions::default()
        };
        let browser = Browser::new(options).expect("Chromium");
        // Its own start goes on for a while.
        std::thread::sleep(std::time::Duration::from_secs(2));
        Self(browser)
    }

    /// Opens a file, and gives the time that `script` tells.
    fn time(&self, file: &Path, fragment: &str, script: &str) -> Cost {
        let tab = self.0.new_tab().expect("a tab");
        let watch: AddScriptToEvaluateOnNewDocument =
            serde_json::from_value(serde_json::json!({ "source": WATCH })).expect("a request");
        tab.call_method(watch).expect("a script");
        let address = format!("file://{}#{fragment}", file.display());
        tab.navigate_to(&address).and_then(|tab| tab.wait_until_navigated()).expect("the page");
        let told = tab.evaluate(&format!("usable.then((time) => {script})"), true).expect("a time");
        tab.close(false).expect("an end");
        Cost {
            seconds: told.value.and_then(|value| value.as_f64()).expect("a number") / 1000.0,
            mebibytes: 0,
        }
    }
}

/// The scripts and the commands for a quiz and a lab on `power`, with the names of their rows.
fn course(bench: &Bench) -> [(&'static str, String, String); 4] {
    let class =
        Vec::from_iter((0..STUDENTS).map(|student| (format!("{student}.py"), labs::program(student))));
    class.iter().for_each(|(name, text)| bench.write(&format!("powers/{name}"), text));
    bench.write("power.py", labs::SOLUTION);
    let init = format!("mazetrace init power --from power.py --first-call {CALL} --force");
    bench.output(&init);
    let starter = [
        ("check.json", std::fs::read_to_string(bench.path("power/starter/check.json")).expect("a check")),
        ("power.py", labs::program(3)),
    ];
    let form = |kind: &str| format!("fillIn('{kind}', {}, '{CALL}')", json!(labs::SOLUTION));
    let lab = format!("{}.then(() => timed(() => press('make-lab'), '#made'))", form("lab"));
    let hand_in = format!("give('[data-field=answers] input', {})", json!(class));
    let open = format!("openPart('code'), pause().then(() => give('#open-source', {}))", json!(starter));
    [
        (
            "Teach, making a quiz for 60",
            format!("{}.then(() => timed(() => press('make-sheets'), '#made'))", form("quiz")),
            format!("mazetrace handout --program power.py --first-call {CALL} --variants 60 --force -o quiz"),
        ),
        ("Teach, setting a lab", lab.clone(), init),
        (
            "Teach, marking its 24 programs",
            format!("{lab}.then(() => timed(() => {hand_in}, '#marked'))"),
            "mazetrace grade powers --assignment power".to_owned(),
        ),
        (
            "My code, checking a wrong one",
            format!("({open}).then(pause).then(() => timed(() => press('check'), '#examined'))"),
            "mazetrace check powers/3.py --assignment power/starter".to_owned(),
        ),
    ]
}

fn row(name: &str, costs: [Cost; 2]) {
    let [own, theirs] = costs.map(|cost| cost.seconds);
    println!("| {name} | {own:.3} s | {theirs:.3} s | {:.2}× |", own / theirs);
}

pub fn against_the_command(bench: &Bench) {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/site/index.html");
    if !page.exists() {
        return println!("\nThe page is not built: .ci/build-app target/site");
    }
    let grid = bench.output("mazetrace generate --size 30x30 --seed 1 --loops");
    bench.write("30.txt", &grid);
    let link = format!("explore&grid={}&start=0,0&exit=29,29", grid.trim().replace('\n', "/"));
    let by_command = |chromium: &Chromium, maze: &str| {
        let written = bench.once(&format!("mazetrace trace {maze} -o report.html"));
        Cost {
            seconds: written.seconds + chromium.time(&bench.path("report.html"), "", "time").seconds,
            ..written
        }
    };
    println!("\n| Wait | The page | The command | Ratio |\n|---|--:|--:|--:|");
    let start = side_by_side(
        7,
        [&|| Chromium::start().time(&page, "", "time"), &|| by_command(&Chromium::start(), "classic")],
    );
    row("Until `classic` can be stepped", start);
    let chromium = Chromium::start();
    let click =
        side_by_side(11, [&|| chromium.time(&page, &link, CLICK), &|| by_command(&chromium, "30.txt")]);
    row("From a click on a 30×30 maze to its trace", click);
    drop(chromium);
    bench.write("solver.py", include_str!("../../app/examples/solver.py"));
    let screen = |script: &str, command: &str| {
        let afresh = || {
            let _ = std::fs::remove_dir_all(bench.path("power/.mazetrace-results"));
            bench.once(command)
        };
        side_by_side(3, [&|| Chromium::start().time(&page, &link, script), &afresh])
    };
    row("Compare, on that maze", screen(COMPARE, "mazetrace compare 30.txt -o orders.html"));
    row("Teach, making 60 sheets", screen(TEACH, "mazetrace handout --variants 60 --force -o sheets"));
    row("My code, a solver in Python, run at once", screen(RUN_AT_ONCE, "mazetrace grade solver.py"));
    row("The same, run after 4.5 s of reading", screen(RUN_AFTER_READING, "mazetrace grade solver.py"));
    for (name, script, command) in course(bench) {
        row(name, screen(&script, &command));
    }
}
