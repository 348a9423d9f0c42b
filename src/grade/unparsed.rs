//! Stands in for `pasted` in a build without `programs`, which lacks the parsers that tell a pasted program
//! from an answer that quotes some code.

use std::sync::LazyLock;

use regex::Regex;

use crate::answer::document::{self, Purpose};
use crate::course::file::File;

/// An include, or the head of a function: `def find(`, `function find(`, `bool find(`, `(x, y) => {`.
const CODE: &str = r"#include\b|\b(def|function|void|int|bool|boolean) +\w+ *\(|\) *=>|\bconsole\.log\(";

impl File {
    pub fn as_pasted_program(&self) -> Option<File> {
        None
    }

    pub fn may_be_program(&self) -> bool {
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(CODE).expect("a valid pattern"));
        let text = document::text(self, Purpose::Program);
        text.is_ok_and(|text| PATTERN.is_match(&text.replace('\u{a0}', " ")))
    }
}
