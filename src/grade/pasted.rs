//! A program that was handed in as text: pasted into a text box, or saved as Maze.java.txt.

use crate::answer::document::{self, Purpose};
use crate::course::file::File;
use crate::course::language::Language;
use crate::course::program_settings::Settings;
use crate::program::assemble;
use crate::program::language::BUILT;

impl File {
    /// The file as source code, if it holds a recursive program and nothing else.
    pub fn as_pasted_program(&self) -> Option<File> {
        let text = document::text(self, Purpose::Program).ok()?.replace('\u{a0}', " ");
        let text = without_margin(&without_line_numbers(&text).unwrap_or(text));
        let language = Language::of_text(&text).filter(|language| BUILT.contains(language))?;
        let name = format!("{}.{}", self.name().split('.').next()?, language.extensions()[0]);
        let project =
            assemble::project(language, &[(&name, text.as_bytes())], &[], &Settings::default()).ok()?;
        let is_program = !project.functions.is_empty() && project.first_syntax_error().is_none();
        is_program.then(|| File {
            parts: vec![name],
            on_disk: None,
            bytes: Ok(text.into_bytes()),
            ..self.clone()
        })
    }
}

/// Code that was copied with its line numbers: `1 def find(x, y):`. `None` unless every line has the next.
fn without_line_numbers(text: &str) -> Option<String> {
    let mut code = String::new();
    let mut previous: Option<u32> = None;
    for line in text.lines().map(str::trim_start) {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &line[..line.len() - rest.len()];
        if !line.is_empty() {
            let number: u32 = digits.parse().ok()?;
            if previous.is_some_and(|previous| previous.checked_add(1) != Some(number)) {
                return None;
            }
            previous = Some(number);
        }
        code += rest.strip_prefix(['.', ':', '|']).unwrap_or(rest);
        code.push('\n');
    }
    Some(code)
}

/// Takes away the indentation that all lines share, which Python would refuse.
fn without_margin(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = text.lines().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
    text.split_inclusive('\n').map(|line| &line[margin.min(indentation(line))..]).collect()
}
