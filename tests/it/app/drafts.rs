//! The list of programs in My code.

use serde_json::json;

use super::App;
use crate::support::assert_has;

const TWO_RECURSIONS: &str =
    "const up = (n) => n && up(n - 1);\nconst down = (n) => n && down(n - 1);\nup(1);\ndown(5);\n";

impl App {
    fn open_editor(&self) {
        self.open("code");
        self.wait_for("#drafts:has(option)");
    }

    fn reload_editor(&self) {
        self.reload();
        self.wait_for("#drafts:has(option)");
    }

    /// At the end of the program.
    fn type_code(&self, text: &str) {
        self.tap(".cm-line:last-child");
        self.tab.press_key("End").unwrap().type_str(text).unwrap();
        self.wait_for_stored(text);
    }

    fn code(&self) -> String {
        self.text(".cm-line")
    }

    #[track_caller]
    fn wait_for_drafts(&self, labels: &[&str]) {
        self.wait_until(&format!(
            "[...document.getElementById('drafts').options].map((each) => each.text).sort().join() === {}.sort().join()",
            json!(labels)
        ));
    }

    /// Gives its code.
    #[track_caller]
    pub(super) fn choose_draft(&self, label: &str) -> String {
        let entry =
            format!("[...document.getElementById('drafts').options].find((each) => each.text === {label:?})");
        self.wait_until(&entry);
        let id = self.get(&format!("{entry}.value"));
        self.get(&format!("void {entry}.classList.add('stale')"));
        self.set("#drafts", id.as_str().unwrap());
        self.wait_until("!document.querySelector('#drafts .stale')");
        self.code()
    }

    fn value(&self, selector: &str) -> String {
        self.get(&format!("document.querySelector({selector:?}).value")).as_str().unwrap().to_owned()
    }
}

#[test]
fn a_link_an_example_and_a_file_each_leave_the_program_in_the_list() {
    let Some(app) = App::new() else { return };
    app.open_editor();
    app.tap("#new-draft");
    app.type_code("mine = 1");
    app.set("#draft-name", "<b>과제</b>");
    app.wait_for_stored("과제");

    app.get("location.hash = 'code&language=python&function=f&source=linked'");
    app.wait_for("#from-link");
    app.type_code("_7");
    app.set("#example", "hanoi");
    app.set("#example", "fibonacci");
    app.type_code("#typed");
    app.open_source("lab.py", "opened = 1");
    app.open_source("lab.py", "opened = 2");
    app.open_source("lab.py", "opened = 1");
    app.reload_editor();

    let own = "<b>과제</b> · Python";
    let others = ["From a link · Python", "Fibonacci · Python", "lab.py · Python", "lab.py (2) · Python"];
    app.wait_for_drafts(&[&others[..], &[own]].concat());
    assert_eq!(app.code(), "opened = 1");
    assert_eq!(app.choose_draft(own), "mine = 1");
    assert_has(&app.choose_draft(others[1]), &["def fib", "#typed"]);
    assert_eq!(app.choose_draft(others[0]), "linked_7");
    assert_eq!(app.value("#program [name=function]"), "f");

    app.tap("#remove-draft");
    app.tap("#remove-dialog button:not(.primary)");
    assert_eq!(app.choose_draft(others[0]), "linked_7");
    app.tap("#remove-draft");
    app.tap("#remove-for-good");
    let left = [&others[1..], &[own]].concat();
    app.wait_for_drafts(&left);
    app.reload_editor();
    app.wait_for_drafts(&left);
    app.assert_console_is_clean();
}

#[test]
fn a_reload_keeps_what_the_storage_had_not_yet_taken() {
    let Some(app) = App::new() else { return };
    app.open_editor();
    app.open_source("lab.py", "stored");
    app.get("void (IDBObjectStore.prototype.get = () => ({}))");
    app.tap(".cm-line");
    app.tab.press_key("End").unwrap().type_str("_late").unwrap();
    app.reload_editor();
    assert_eq!(app.code(), "stored_late");
    app.wait_for_stored("stored_late");
    app.wait_for_drafts(&["lab.py · Python"]);
}

#[test]
fn two_tabs_lose_no_code_in_one_program_or_in_two_languages() {
    let Some(mut app) = App::new() else { return };
    app.open_editor();
    app.open_source("lab.py", "both");
    let first = app.page.new_tab();
    app.open_editor();
    app.type_code("_second");

    let second = app.page.switch_to(first);
    app.type_code("_first");
    app.wait_for("#draft-copied");
    app.set("[name=language]", "javascript");
    app.wait_for_text(".cm-content", "function");
    app.type_code("//other");

    let first = app.page.switch_to(second);
    app.type_code("_again");
    assert_eq!(app.text("#draft-copied"), "");
    app.page.switch_to(first);
    app.reload_editor();
    assert_has(&app.code(), &["//other"]);
    app.wait_for_drafts(&["lab.py · Python", "lab.py (2) · Python", "Maze solver · JavaScript"]);
    assert_eq!(app.choose_draft("lab.py · Python"), "both_second_again");
    assert_eq!(app.choose_draft("lab.py (2) · Python"), "both_first");
    app.assert_console_is_clean();
}

#[test]
fn a_program_that_another_tab_has_changed_is_not_removed_unseen() {
    let Some(mut app) = App::new() else { return };
    app.open_editor();
    app.open_source("lab.py", "old");
    let first = app.page.new_tab();
    app.open_editor();
    app.type_code("_new");
    app.page.switch_to(first);
    app.tap("#remove-draft");
    app.tap("#remove-for-good");
    app.wait_for("#draft-spared");
    assert_eq!(app.code(), "old_new");
}

#[test]
fn options_belong_to_one_program_and_stay_in_sight() {
    let Some(app) = App::new() else { return };
    app.open_editor();
    app.open_source("two.js", TWO_RECURSIONS);
    app.tap("#program-options summary");
    app.set("#program [name=function]", "up");
    app.set("#program [name=kind]", "calls");
    app.set("#program [name=stdin]", "4");
    app.tap("#program [name=onMaze]");
    app.tap("#program-options summary");
    assert_eq!(
        app.text("#program-options .in-force > *"),
        "Show it as: any recursion\nFunction: up\n✓ Run it on the maze in Explore"
    );

    app.set("#example", "fibonacci");
    assert_eq!([app.text("#program-options .in-force"), app.value("#program [name=stdin]")], ["", ""]);
    assert_eq!(app.press_run(), "");
    assert_has(&app.text("#code-result .main"), &["fib("]);

    app.reload_editor();
    app.choose_draft("two.js · JavaScript");
    assert_eq!(app.get("document.getElementById('program-options').open"), true);
    app.tap("#program [name=onMaze]");
    assert_eq!(app.value("#program [name=stdin]"), "4");
    assert_eq!(app.press_run(), "");
    let report = app.text("#code-result .main");
    assert!(report.contains("up(1)") && !report.contains("down(4)"), "{report}");
    app.assert_console_is_clean();
}

#[test]
fn a_tab_that_holds_an_example_under_its_earlier_id_opens_it() {
    let Some(app) = App::new() else { return };
    app.open_editor();
    app.set("#example", "blob-count");
    let key = "Object.keys(sessionStorage).find((key) => key.endsWith(' draft'))";
    let earlier = json!({"example": "fill", "language": "python"}).to_string();
    app.get(&format!("sessionStorage.setItem({key}, {earlier:?})"));
    app.reload_editor();
    app.wait_for_drafts(&["Blob count · Python"]);
    assert_has(&app.code(), &["def count_blob"]);
}

#[test]
fn a_link_to_code_opens_whole_or_not_at_all() {
    let Some(app) = App::new() else { return };
    app.open_editor();
    app.open_source("two.js", TWO_RECURSIONS);
    app.tap("#link-to-code");
    let link = app.value("#link-text");
    app.load(&link[..link.find("up%281").unwrap()]);
    app.wait_for_text("#code-refusal", "The end of this link is missing");
    app.wait_for_drafts(&["two.js · JavaScript"]);
    app.load(&link.replace("down%285", "down%286"));
    app.wait_for("#from-link");
    assert_eq!(app.code(), TWO_RECURSIONS.replace("down(5", "down(6"));
}

#[test]
fn code_that_an_earlier_version_stored_joins_the_list_once() {
    let Some(app) = App::new() else { return };
    app.open("teach");
    app.store(&json!({
        "drafts": { "python": "# 파이썬\nx = 1", "javascript": "let x;", "java": "class A {}", "c": "" },
        "form program": {
            "language": "javascript", "stdin": "3 4", "kind": "calls", "function": "f", "position": "", "literal": "",
            "wall": "", "open": "", "start": "", "exit": "", "input": "", "answer": "", "onMaze": true,
        },
    }));
    app.open_editor();
    assert_eq!(app.code(), "let x;");
    let options = ["stdin", "kind", "function"].map(|name| app.value(&format!("#program [name={name}]")));
    assert_eq!(options, ["3 4", "calls", "f"]);
    app.wait_for("#program [name=onMaze]:checked");
    app.type_code("//more");

    app.reload_editor();
    app.wait_for_drafts(&["My program · Python", "My program · JavaScript", "My program · Java"]);
    assert_eq!(app.code(), "let x;//more");
    assert_eq!(app.choose_draft("My program · Python"), "# 파이썬\nx = 1");
    assert_eq!(app.choose_draft("My program · Java"), "class A {}");
    app.assert_console_is_clean();
}

#[test]
fn without_storage_the_list_lasts_as_long_as_the_page_and_the_page_says_so() {
    let Some(app) = App::new() else { return };
    app.open_editor();
    app.get("void (IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); })");
    app.open_source("one.py", "one");
    app.open_source("two.py", "two");
    app.wait_for("#not-kept");
    assert_eq!(app.choose_draft("one.py · Python"), "one");
}
