//! The core of the browser page. The page's scripts send a request as JSON, and show the HTML that comes back.
//!
//! Every request holds all that it needs, so a worker can be ended and replaced at any time.

mod assignment_file;
mod code;
mod explore;
mod lab;
mod marking;
mod maze;
mod pages;
mod programs;
mod reply;
mod set;
mod sheets;
mod source;
mod subject;
mod unpack;

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use self::reply::{Field, Given, Reply};
use crate::base::choice::Choice;
use crate::base::error::error;
use crate::render::words::Lang;

#[derive(Deserialize)]
#[serde(tag = "want", rename_all = "kebab-case")]
enum Request {
    Shell,
    Open(maze::Opening),
    Generate(maze::Order),
    Check(explore::Search),
    Player(explore::Search),
    Report(explore::Search),
    TraceFile(explore::TraceFile),
    Compare(explore::Comparing),
    CompareFile(explore::CompareFile),
    Source,
    Saved(code::Saved),
    Recognise(code::Text),
    Code(Box<code::Submission>),
    CheckLab(code::Attempt),
    Sheets(Box<sheets::Sheets>),
    Lab(Box<lab::Order>),
    Handing(set::Handing),
    Marks(marking::Marking),
    Standard,
    Judge(programs::Work),
    Pack(assignment_file::Assignment),
    Unpack,
}

/// One request: the user's files go in, and files to download come out.
#[wasm_bindgen]
#[derive(Default)]
pub struct Exchange {
    given: Given,
    made: HashMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl Exchange {
    /// With no files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A file that the user has put into a field.
    pub fn add(&mut self, field: &str, path: &str, bytes: Vec<u8>) {
        if let Some(field) = Field::named(field) {
            self.given.entry(field).or_default().add(path, bytes);
        }
    }

    /// Gives `{value, files}`, or `{refusal}`.
    pub fn answer(&mut self, lang: &str, request: &str) -> String {
        let lang = serde_json::from_value(lang.into()).unwrap_or_default();
        let answer = match self.reply(request, lang) {
            Ok(Reply { value, files }) => {
                let names: Vec<&String> = files.iter().map(|(name, _)| name).collect();
                let answer = json!({ "value": value, "files": names });
                self.made = files.into_iter().collect();
                answer
            }
            Err(refusal) => json!({ "refusal": refusal.worded(lang) }),
        };
        answer.to_string()
    }

    /// One of the files that the answer names.
    pub fn take(&mut self, name: &str) -> Vec<u8> {
        self.made.remove(name).unwrap_or_default()
    }
}

impl Exchange {
    fn reply(&self, request: &str, lang: Lang) -> reply::Result<Reply> {
        // A link is the one way by which a value gets here that the page does not offer.
        let request = serde_json::from_str(request).map_err(|_| error!("app-bad-link"))?;
        match request {
            Request::Shell => Ok(Reply::of(pages::shell(lang)?)),
            Request::Open(opening) => opening.open(&self.given, lang),
            Request::Generate(order) => order.generate(),
            Request::Check(search) => search.check(),
            Request::Player(search) => search.player(lang),
            Request::Report(search) => search.report(lang),
            Request::TraceFile(file) => file.make(lang),
            Request::Compare(comparing) => comparing.page(lang),
            Request::CompareFile(file) => file.make(lang),
            Request::Source => source::open(&self.given),
            Request::Saved(saved) => saved.show(&self.given, lang),
            Request::Recognise(text) => Ok(text.check_language().map(Reply::of)?),
            Request::CheckLab(attempt) => attempt.check(&self.given, lang),
            Request::Code(submission) => submission.examine(lang),
            Request::Sheets(sheets) => sheets.make(&self.given, lang),
            Request::Lab(order) => order.set(&self.given, lang),
            Request::Handing(handing) => handing.find(&self.given),
            Request::Marks(marking) => marking.mark(&self.given, lang),
            Request::Standard => programs::standard(&self.given),
            Request::Judge(work) => work.judge(&self.given),
            Request::Pack(assignment) => assignment.pack(&self.given),
            Request::Unpack => assignment_file::open(&self.given),
        }
    }
}
