//! The English and Korean messages.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::{files, repository};

/// Each message's id, with the values that it uses.
fn catalogue(lang: &str) -> BTreeMap<String, BTreeSet<String>> {
    let text: String = files(&repository().join("templates/locales").join(lang))
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    let message = Regex::new(r"(?m)^([A-Za-z][\w-]*) =(.*(?:\n .*)*)").unwrap();
    let value = Regex::new(r"\$(\w+)").unwrap();
    message
        .captures_iter(&text)
        .map(|found| {
            (found[1].to_owned(), value.captures_iter(&found[2]).map(|name| name[1].to_owned()).collect())
        })
        .collect()
}

fn sources() -> String {
    let paths = ["src", "templates"].iter().flat_map(|folder| files(&repository().join(folder)));
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension != "ftl"))
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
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
        .filter(|id| !english.contains_key(id) && id != "id")
        .collect();
    assert_eq!(missing, Vec::<String>::new());
}

#[test]
fn every_message_is_used() {
    let sources = sources();
    let is_used = |id: &String| {
        let built = id.match_indices('-').any(|(dash, _)| sources.contains(&format!("\"{}{{", &id[..=dash])));
        built || sources.contains(&format!("\"{id}\""))
    };
    assert_eq!(catalogue("en").keys().filter(|id| !is_used(id)).collect::<Vec<_>>(), Vec::<&String>::new());
}
