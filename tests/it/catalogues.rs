//! The English and Korean messages.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::{files, repository};

fn catalogue_text(lang: &str) -> String {
    let paths = files(&repository().join("templates/locales").join(lang));
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Each message's id, with the values that it uses.
fn catalogue(lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    let text = catalogue_text(lang);
    let message = Regex::new(r"(?m)^([A-Za-z][\w-]*) =(.*(?:\n .*)*)").unwrap();
    let value = Regex::new(r"\$(\w+)").unwrap();
    message
        .captures_iter(&text)
        .map(|found| {
            (found[1].to_owned(), value.captures_iter(&found[2]).map(|name| name[1].to_owned()).collect())
        })
        .collect()
}

/// The code and the templates that can name a message, without lines of comment.
fn sources() -> String {
    let paths =
        ["src", "templates", "app/templates"].iter().flat_map(|folder| files(&repository().join(folder)));
    let text: String = paths
        .filter(|path| path.extension().is_some_and(|kind| kind == "rs" || kind == "html" || kind == "md"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// Ids that the code builds, as in `format!("verdict-{}", …)`: the beginnings, and the endings that each takes.
const BUILT_IDS: &[(&str, &str)] = &[
    ("app-bundled point", "first dead-end corridor loop no-way-out walled-exit wide uphill detour"),
    ("app-bundled point", "order-matters two-paths classic"),
    ("app-mistake", "bounds visited through-wall exit-before-wall exit-test result-dropped no-backtrack"),
    ("app-mistake", "missing-direction always-false wrong-start wrong-step no-unmark wrong-order"),
    ("app-example", "solver mistake fibonacci"),
    ("ask-table", "on-entry before-call"),
    ("axes cells", "row-col col-row"),
    ("backtrack step tree", "dead-end gives-up loses-true"),
    ("backtrack-next step-next tree", "tries exhausted leaves over"),
    ("checked", "found path count shortest"),
    ("dir", "N E S W odd"),
    ("exercise", "table stack backtrack grid order bug wall output count tree"),
    ("finding is predict short", "outside wall on-path blocked marked exit refused"),
    ("finding is short", "stopped"),
    ("finding is predict", "explore"),
    ("get", "python java csharp c cpp javascript"),
    ("headline verdict", "correct wrong ungraded"),
    ("is", "blocked-doubtful"),
    ("option", "outside wall visited dead-end path blocked unmarked try-N try-E try-S try-W return-false"),
    (
        "option",
        "return-true over fewer more bounds through-wall no-mark exit-test result-dropped no-backtrack",
    ),
    ("option", "gives-true gives-false reads-outside circles"),
    ("outcome", "outside wall visited exit explore refused"),
    ("passed", "teachers-file earlier-results litter empty-folder not-accepted no-answer other-counts"),
    ("question", "stack backtrack-cell backtrack-N backtrack-E backtrack-S backtrack-W backtrack-mark"),
    (
        "question",
        "backtrack-caller backtrack-next order-calls order-cell bug-line bug-kind bug-effect wall-cell",
    ),
    ("result", "true false crashed cut-off"),
    ("step", "relays collected finds"),
    ("style", "exit-first before-call unmark all"),
];

fn built_ids(sources: &str) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for (beginnings, endings) in BUILT_IDS {
        for beginning in beginnings.split(' ') {
            assert!(
                sources.contains(&format!("format!(\"{beginning}-{{")),
                "no id is built from {beginning}"
            );
            ids.extend(endings.split(' ').map(|ending| format!("{beginning}-{ending}")));
        }
    }
    ids
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_values() {
    let (english, korean) = (catalogue("en"), catalogue("ko"));
    assert!(english.len() > 300);
    assert_eq!(english.keys().collect::<Vec<_>>(), korean.keys().collect::<Vec<_>>());
    english.iter().for_each(|(id, values)| assert_eq!(values, &korean[id], "{id}"));
}

#[test]
fn every_message_that_the_code_names_exists() {
    let (english, sources) = (catalogue("en"), sources());
    let usage = Regex::new(r#"(?:(?:error|message)!\(\s*|say!\(\s*[\w.]+,\s*|t\(id=)"([\w-]+)""#).unwrap();
    let missing: Vec<_> = usage
        .captures_iter(&sources)
        .map(|found| found[1].to_owned())
        .chain(built_ids(&sources))
        .filter(|id| !english.contains_key(id) && id != "id")
        .collect();
    assert_eq!(missing, Vec::<String>::new());
}

#[test]
fn every_message_is_used() {
    let sources = sources();
    let built = built_ids(&sources);
    let is_used = |id: &String| built.contains(id) || sources.contains(&format!("\"{id}\""));
    assert_eq!(catalogue("en").keys().filter(|id| !is_used(id)).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn the_pages_own_wordings_are_in_both_languages_and_name_no_option() {
    let wording = Regex::new(r"(?m)^([A-Za-z][\w-]*) =.*(?:\n .*)*?\n +\.page =(.*(?:\n .*)*)").unwrap();
    let [english, korean] = ["en", "ko"].map(|lang| {
        let text = catalogue_text(lang);
        let checked = |found: regex::Captures| {
            assert!(!found[2].contains("--"), "{}", &found[0]);
            found[1].to_owned()
        };
        BTreeSet::from_iter(wording.captures_iter(&text).map(checked))
    });
    assert!(english.len() > 50);
    assert_eq!(english, korean);
}
