//! Drives the player in a real Chromium.

use std::sync::{Arc, Mutex};

use headless_chrome::browser::tab::ModifierKey;
use headless_chrome::protocol::cdp::Browser::{SetDownloadBehavior, SetDownloadBehaviorBehaviorOption};
use headless_chrome::protocol::cdp::Emulation;
use headless_chrome::protocol::cdp::Emulation::SetDeviceMetricsOverride;
use headless_chrome::protocol::cdp::types::Event;
use headless_chrome::{Browser, LaunchOptions, Tab};
use serde_json::{Value, json};

use crate::support::{Dir, assert_has, browser};

pub struct Page {
    pub tab: Arc<Tab>,
    complaints: Arc<Mutex<Vec<String>>>,
    pub dir: Dir,
    opened: std::cell::Cell<u32>,
    browser: Browser,
}

#[cfg(unix)]
fn is_root(dir: &Dir) -> bool {
    std::os::unix::fs::MetadataExt::uid(&dir.path("").metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Dir) -> bool {
    false
}

fn listened_tab(browser: &Browser, complaints: Arc<Mutex<Vec<String>>>) -> Arc<Tab> {
    let tab = browser.new_tab().unwrap();
    let listener = move |event: &Event| {
        if matches!(
            event,
            Event::RuntimeExceptionThrown(_) | Event::RuntimeConsoleAPICalled(_) | Event::LogEntryAdded(_)
        ) {
            complaints.lock().unwrap().push(format!("{event:?}"));
        }
    };
    tab.enable_log().unwrap().enable_runtime().unwrap().add_event_listener(Arc::new(listener)).unwrap();
    tab
}

impl Page {
    pub fn new(size: (u32, u32)) -> Option<Self> {
        let path = browser()?;
        let dir = Dir::new();
        let options = LaunchOptions {
            path: Some(path),
            sandbox: !is_root(&dir),
            window_size: Some(size),
            idle_browser_timeout: std::time::Duration::from_secs(300),
            ..LaunchOptions::default()
        };
        let browser = Browser::new(options).unwrap();
        let complaints = Arc::new(Mutex::new(Vec::new()));
        let tab = listened_tab(&browser, complaints.clone());
        Some(Self { tab, complaints, dir, opened: 0.into(), browser })
    }

    /// Goes on in a new tab, and gives the one that it leaves.
    pub fn new_tab(&mut self) -> Arc<Tab> {
        self.switch_to(listened_tab(&self.browser, self.complaints.clone()))
    }

    /// Gives the tab that it leaves.
    pub fn switch_to(&mut self, tab: Arc<Tab>) -> Arc<Tab> {
        tab.bring_to_front().unwrap();
        std::mem::replace(&mut self.tab, tab)
    }

    /// Opens a file, and says yes to whatever it asks.
    pub fn visit(&self, file: &str) {
        let address = format!("file://{}", self.dir.path(file).display());
        self.tab.navigate_to(&address).unwrap().wait_until_navigated().unwrap();
        self.get("void (window.confirm = () => true)");
    }

    /// Opens the report of `trace OPTIONS`, and gives the same run as JSON.
    pub fn open(&self, options: &str, fragment: &str) -> Value {
        let name = format!("{}.html", self.opened.replace(self.opened.get() + 1));
        self.dir.ok(&format!("trace {options} -o {name}"));
        self.visit(&format!("{name}{fragment}"));
        self.dir.json(&format!("trace {options} --summary"))
    }

    pub fn get(&self, expression: &str) -> Value {
        let script = format!("(async () => JSON.stringify(await ({expression}) ?? null))()");
        let result = self.tab.evaluate(&script, true).unwrap();
        serde_json::from_str(
            result.value.as_ref().and_then(Value::as_str).unwrap_or_else(|| panic!("{result:?}")),
        )
        .unwrap()
    }

    pub fn text(&self, selector: &str) -> String {
        let all = format!(
            "[...document.querySelectorAll({selector:?})].filter(e => e.checkVisibility()).map(e => e.textContent).join('\\n')"
        );
        self.get(&all).as_str().unwrap().to_owned()
    }

    pub fn step(&self) -> u64 {
        self.get("document.getElementById('scrubber').valueAsNumber").as_u64().unwrap()
    }

    /// Presses keys, and gives the step that they lead to.
    pub fn press(&self, keys: &str) -> u64 {
        for key in keys.split(' ') {
            match key {
                "Shift+b" => self.tab.press_key_with_modifiers("B", Some(&[ModifierKey::Shift])),
                "Space" => self.tab.press_key(" "),
                key => self.tab.press_key(key),
            }
            .unwrap();
        }
        self.step()
    }

    pub fn click(&self, selector: &str) -> u64 {
        self.tab.find_element(selector).unwrap().click().unwrap();
        self.step()
    }

    pub fn tap(&self, selector: &str) {
        // At the foot of the window it might lie under a sheet's message.
        self.get(&format!("document.querySelector({selector:?}).scrollIntoView({{block: 'center'}})"));
        self.tab.find_element(selector).unwrap().click().unwrap();
    }

    /// Presses a button, and gives the file that it saves under this name.
    pub fn download(&self, button: &str, name: &str) -> Vec<u8> {
        let behavior = SetDownloadBehavior {
            behavior: SetDownloadBehaviorBehaviorOption::Allow,
            download_path: Some(self.dir.path("downloads").display().to_string()),
            browser_context_id: None,
            events_enabled: None,
        };
        self.tab.call_method(behavior).unwrap();
        self.tap(button);
        let saved = self.dir.path("downloads").join(name);
        for _ in (0..3000).take_while(|_| !saved.metadata().is_ok_and(|saved| saved.len() > 0)) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let bytes = std::fs::read(&saved).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        std::fs::remove_file(saved).unwrap();
        bytes
    }

    /// The marks that are drawn, in the lesson's digits.
    pub fn marks(&self) -> String {
        self.get("[...document.querySelectorAll('#board .cell')].map(cell => cell.dataset.mark).join('')")
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// The warnings and errors so far.
    pub fn console(&self) -> Vec<String> {
        self.get("new Promise(done => setTimeout(done, 50))");
        self.complaints.lock().unwrap().clone()
    }

    pub fn assert_console_is_clean(&self) {
        assert_eq!(self.console(), Vec::<String>::new());
    }
}

fn digits(rows: &Value) -> String {
    rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect()
}

/// Steps to the end and back with the buttons, and gives the steps at which the views came back changed.
const THERE_AND_BACK: &str = "(() => {
    const state = () => ['#board', '#stack', '#sentence', '.code-pane', '#tree .current']
        .map(view => document.querySelector(view)?.cloneNode(true)).map(copy => {
            copy?.querySelectorAll('.indent, [visibility=hidden]').forEach(part => part.remove());
            return copy?.innerHTML.replaceAll(/ ?class=\"line[^\"]*\"/g, c => c.split(/\\W+/).sort().join());
        }).join();
    const press = action => document.querySelector(`[data-action=${action}]`).click();
    const last = Number(document.getElementById('scrubber').max);
    const seen = [];
    for (let step = 0; step < last; step++, press('forward')) seen.push(state());
    const changed = [];
    for (let step = last - 1; step >= 0; step--) {
        press('back');
        if (state() !== seen[step]) changed.push(step);
    }
    return [new Set(seen).size === last, changed];
})()";

#[test]
fn the_end_is_the_final_grid_and_stepping_back_restores_each_state() {
    let Some(page) = Page::new((1366, 900)) else { return };
    let styles = [
        "classic",
        "classic --solver exit-first",
        "loop --goal all --checks before-call --lang ko",
        "first --start -9,-9",
        "first --start 0,1 --checks before-call",
    ];
    let mistakes = ["visited", "through-wall", "result-dropped", "no-backtrack", "wrong-step"]
        .map(|id| format!("loop --mistake {id}"));
    for options in styles.into_iter().chain(mistakes.iter().map(String::as_str)) {
        let trace = page.open(options, "");
        assert_eq!(page.get(THERE_AND_BACK), json!([true, []]), "{options}");
        assert_eq!(page.marks(), digits(&trace["maze"]["grid"]), "{options}");
        page.press("End");
        assert_eq!(page.marks(), digits(&trace["final_grid"]), "{options}");
    }
    page.assert_console_is_clean();
}

#[test]
fn keys_clicks_and_the_address_move_all_four_views() {
    let Some(page) = Page::new((1366, 900)) else { return };
    page.open("classic", "#step=26");
    assert_has(
        &page.text("#sentence"),
        &["Call 24 tries east with call 26, find(3, 8): (3, 8) is outside the maze"],
    );
    assert_has(&page.text("#stack li"), &["26find(3, 8)↩ false\n24find(3, 7)N✕E✕SW\n22find(3, 6)N✕E▶"]);
    assert_has(&page.text(".running"), &["is outside the maze"]);
    assert_has(&page.text("#tree .current"), &["26E find(3, 8) → false  out of bounds"]);
    page.press("l l");
    assert_has(&page.text(".running"), &["if (x < 0 || y < 0"]);
    assert_has(&page.text("#solver pre"), &["static boolean find"]);
    assert_eq!(
        [
            page.press("ArrowRight"),
            page.press("ArrowLeft"),
            page.press("u"),
            page.press("b"),
            page.press("Shift+b")
        ],
        [27, 26, 29, 32, 29]
    );
    assert_eq!([page.press("Home ArrowRight o"), page.press("o")], [2, 68]);
    assert_eq!(page.get("new Promise(done => setTimeout(() => done(location.hash), 900))"), "#step=68");
    assert_eq!(
        [page.click("#board .cell:nth-child(32)"), page.click("#board .cell:nth-child(32)")],
        [24, 29]
    );
    assert_eq!(page.click("#tree [data-step='27']"), 27);
    assert_eq!(page.click("#backtrack-2 li"), 32);
    page.press("Home d");
    assert_has(&page.text("#tree .row"), &["3▸E find(0, 1) → false  dead end\n56▾S find(1, 0)"]);
    assert_eq!(page.click("#tree [data-fold='3']"), 0);
    assert_has(&page.text("#tree .row"), &["3▾E find(0, 1)"]);
    page.press("= = = = = = Space");
    let finished = "new Promise(done => setInterval(() => document.getElementById('scrubber').value === '156' && done(true), 20))";
    assert_eq!(page.get(finished), true);
    assert_has(&page.text("#sentence"), &["Result: true."]);
    page.assert_console_is_clean();
}

#[test]
fn predict_mode_hides_the_next_step_and_then_explains() {
    let Some(page) = Page::new((1366, 900)) else { return };
    page.open("dead-end", "#step=6");
    page.press("p");
    assert_has(&page.text("#ask"), &["Call 3 now tries west, (0, 0)"]);
    assert_eq!((page.text("main"), page.text("#tree .ahead")), (String::new(), String::new()));
    assert_eq!(page.press("2"), 7);
    assert_has(
        &page.text(".telling"),
        &["Not quite.", "(0, 0) is on the current path", "What does call 3, find(0, 1), do next?"],
    );
    assert_eq!(page.click("#choices button:nth-child(5)"), 8);
    assert_has(&page.text(".telling"), &["Right.", "1 of 2 right", "What does call 1"]);
    assert!(!page.text("#sentence").contains("south"));
    page.press("3");
    assert_has(&page.text(".telling"), &["2 of 3 right"]);
    page.assert_console_is_clean();
}

#[test]
fn it_fits_a_phone_and_explains_without_scripts() {
    let Some(page) = Page::new((500, 900)) else { return };
    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": true});
    page.tab
        .call_method(serde_json::from_value::<Emulation::SetDeviceMetricsOverride>(phone).unwrap())
        .unwrap();
    page.dir.write(
        "m.txt",
        format!("title: <img src=x onerror=alert(1)></script>{}\n001\n011\n000\n", "w".repeat(80)),
    );
    for options in ["classic --lang ko", "classic --code java", "m.txt"] {
        page.open(options, "#step=8");
        assert_eq!(
            page.get("[document.documentElement.scrollWidth, document.images.length]"),
            json!([360, 0]),
            "{options}"
        );
    }
    page.assert_console_is_clean();
    page.tab.call_method(Emulation::SetScriptExecutionDisabled { value: true }).unwrap();
    page.open("classic", "");
    assert_has(
        &page.tab.find_element("body").unwrap().get_inner_text().unwrap(),
        &["Backtrack 20", "How true travels back"],
    );
    assert_eq!(
        page.tab.find_element("#player").unwrap().get_attribute_value("hidden").unwrap(),
        Some(String::new())
    );
}

#[test]
fn a_hundred_thousand_calls_fit_in_five_megabytes() {
    let Some(page) = Page::new((1366, 900)) else { return };
    page.dir.ok("generate --size 251x251 --seed 1 --unsolvable -o big.txt");
    let stats = page.open("big.txt", "")["stats"].clone();
    assert!(stats["calls"].as_u64().unwrap() > 100_000 && page.dir.read("0.html").len() < 5_000_000);
    assert_eq!(page.press("End"), stats["calls"].as_u64().unwrap() + stats["backtracks"].as_u64().unwrap());
    assert_has(&page.text("#tree .current"), &["find(0, 0) → false"]);
    assert!(page.get("document.querySelectorAll('#player *').length").as_u64().unwrap() < 8000);
    page.dir.write("long.txt", "0".repeat(400_000));
    page.open("long.txt", "");
    assert_has(&page.text("#player .note"), &["first 600000 of", "--format text"]);
    page.assert_console_is_clean();
}

impl Page {
    fn with_screen(width: u32, height: u32) -> Option<Self> {
        let page = Self::new((1400, 950))?;
        let metrics = serde_json::json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500 });
        page.tab.call_method(serde_json::from_value::<SetDeviceMetricsOverride>(metrics).unwrap()).unwrap();
        Some(page)
    }

    fn is_in_view(&self, selector: &str) -> bool {
        let test = "(({ top, bottom, height }) => height > 0 && top > -1 && bottom < innerHeight + 1)";
        self.get(&format!("{test}(document.querySelector({selector:?}).getBoundingClientRect())")) == true
    }
}

#[test]
fn on_a_phone_the_step_buttons_and_the_sentence_stay_with_each_pane() {
    let Some(page) = Page::with_screen(390, 750) else { return };
    page.open("classic", "#step=30");
    for pane in [".maze-pane", ".stack-pane", ".code-pane", ".tree-pane"] {
        page.get(&format!("document.querySelector({pane:?}).scrollIntoView({{block: 'center'}})"));
        assert!(page.is_in_view("[data-action=forward]") && page.is_in_view("#sentence"), "{pane}");
    }
}

#[test]
fn on_a_projector_each_pane_has_large_type_and_fits_the_screen() {
    let Some(page) = Page::with_screen(1280, 720) else { return };
    page.open("classic", "#step=30");
    page.press("z");
    for text in [".code-pane .running", "#stack .current", "#tree .current"] {
        let size =
            page.get(&format!("parseFloat(getComputedStyle(document.querySelector({text:?})).fontSize)"));
        assert!(size.as_f64().unwrap() >= 20.0, "{text}: {size}");
        assert!(
            [text, "#board", "#sentence", "[data-action=forward]"].iter().all(|each| page.is_in_view(each)),
            "{text}"
        );
        page.press("v");
    }
    page.assert_console_is_clean();
}
