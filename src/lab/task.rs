//! The statement of a lab's task, for the teacher to finish, and the samples that go with it.

use serde::Serialize;
use tera::{Context, Tera};

use super::account::rules;
use crate::base::text::printable_lines;
use crate::course::file::stem;
use crate::course::key::{Aspect, Case};
use crate::course::language::Language;
use crate::program::examine::Examiner;
use crate::program::language::dialect;
use crate::render::code::fence;
use crate::render::voice::code_span;
use crate::render::words::{Lang, say};

/// In characters.
const MAX_SHOWN: usize = 1500;

pub(super) struct Statement<'a> {
    pub title: &'a str,
    /// Markdown. `None` if the teacher is to write it.
    pub task: Option<&'a str>,
    /// The starter's.
    pub file: &'a str,
    pub language: Language,
    pub examiner: &'a Examiner,
}

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    task: Option<&'a str>,
    file: &'a str,
    /// Empty for a whole program.
    functions: String,
    is_maze: bool,
    runs_in_page: bool,
    command: String,
    rules: Vec<String>,
    blocks: Vec<Block>,
}

/// A part of an example.
#[derive(Serialize)]
struct Block {
    caption: String,
    text: String,
    fence: String,
}

fn example(case: &Case, is_call: bool, lang: Lang) -> Vec<Block> {
    let block = |id: &str, text: &str| {
        let text = printable_lines(text.trim_end(), MAX_SHOWN);
        Block { caption: say!(lang, id, call = code_span(&case.input)), fence: fence(&text), text }
    };
    let of_aspect = |&aspect: &Aspect| {
        let id = match aspect {
            Aspect::Output if !is_call => "lab-example-output",
            Aspect::Output => "lab-example-prints",
            Aspect::Value => "lab-example-returns",
            Aspect::Arguments => Some("lab-example-leaves").filter(|_| case.changes_arguments)?,
        };
        Some(block(id, &case.answer.part(aspect)))
    };
    let input = (!is_call).then(|| block("lab-example-input", &case.input));
    input.into_iter().chain(case.checks.iter().filter_map(of_aspect)).collect()
}

impl Statement<'_> {
    /// Their names in the starter's folder, and their texts.
    pub fn files(&self, lang: Lang) -> Vec<(String, String)> {
        let (standard, homework) = (self.examiner.standard.as_ref(), dialect(self.language).homework());
        let functions = standard.map(|standard| standard.key.functions.as_slice()).unwrap_or_default();
        let samples = standard.map(|standard| standard.samples()).unwrap_or_default();
        let command = homework
            .command
            .replace(&homework.starter.name, "{file}")
            .replace(stem(&homework.starter.name), stem(self.file));
        let page = Page {
            title: self.title,
            task: self.task,
            file: self.file,
            functions: lang.list(functions.iter().map(|name| code_span(name))),
            is_maze: standard.is_none(),
            runs_in_page: matches!(self.language, Language::Python | Language::JavaScript),
            command: command.replace("{file}", self.file),
            rules: rules(self.examiner, lang),
            blocks: samples.iter().flat_map(|case| example(case, !functions.is_empty(), lang)).collect(),
        };
        let template = match lang {
            Lang::En => include_str!("../../templates/assignment/lab-en.md"),
            Lang::Ko => include_str!("../../templates/assignment/lab-ko.md"),
        };
        let text = Context::from_serialize(&page).and_then(|page| Tera::one_off(template, &page, false));
        let mut files = vec![("README.md".to_owned(), text.expect("a valid template"))];
        for (number, case) in (1..).zip(samples).filter(|_| functions.is_empty()) {
            files.push((format!("samples/{number}.in"), format!("{}\n", case.input.trim_end())));
            files.push((format!("samples/{number}.out"), case.answer.output.clone()));
        }
        files
    }
}
