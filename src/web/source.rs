//! My code: what is opened there. That is a program, a lab's starter, or a run that the command has saved.

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use serde::Serialize;

use super::reply::{Field, Given, Reply, Result};
use super::unpack::{extension_of, unpacked};
use crate::base::error::{self, error};
use crate::base::files::{Files, MIB};
use crate::base::memory::Memory;
use crate::base::text;
use crate::course::check::{self, Check};
use crate::course::language::Language;
use crate::course::work::digest;

pub(super) const MAX_SOURCE: u64 = MIB;
const MAX_CHECK: u64 = 64 * MIB;

/// With neither part, it is a saved run.
#[derive(Default, Serialize)]
struct Opened {
    program: Option<Program>,
    lab: Option<Lab>,
}

#[derive(Serialize)]
struct Program {
    name: String,
    language: Option<Language>,
    text: String,
}

/// Its check goes beside it, as the file `check`.
#[derive(Serialize)]
struct Lab {
    /// Tells it from other labs.
    id: String,
    title: Option<String>,
    /// HTML.
    task: Option<String>,
}

fn program(files: &Memory, path: &Path) -> error::Result<Program> {
    let text = text::decode(&files.read(path, MAX_SOURCE)?).into_owned();
    if text.contains('\0') {
        return Err(error!("program-not-source").in_file(path));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Program {
        name,
        language: Language::of(&extension_of(path)).or_else(|| Language::of_text(&text)),
        text,
    })
}

/// A task comes from a file that anyone may have written, so its HTML stays text, and it gets no link and no image.
fn task_html(markdown: &str) -> String {
    let lower = |level| if level == HeadingLevel::H1 { HeadingLevel::H2 } else { HeadingLevel::H3 };
    let events = Parser::new(markdown).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Link { .. } | Tag::Image { .. }) | Event::End(TagEnd::Link | TagEnd::Image) => None,
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Some(Event::Start(Tag::Heading { level: lower(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(lower(level)))),
        event => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

fn starter(files: &Memory, path: &Path) -> error::Result<Reply> {
    let check = files.read(path, MAX_CHECK)?;
    let (assignment, _) = Check::open(&check)?;
    let is_source =
        |own: &&PathBuf| own.parent() == path.parent() && Language::of(&extension_of(own)).is_some();
    let program = files.paths().find(is_source).map(|source| program(files, source)).transpose()?;
    let task =
        files.read(&path.with_file_name("README.md"), MIB).ok().map(|bytes| task_html(&text::decode(&bytes)));
    let lab = Lab { id: digest([&check]), title: assignment.title, task };
    Ok(Reply::of(Opened { program, lab: Some(lab) }).with_file("check", check))
}

/// A second download of it has another name.
fn is_check(files: &Memory, path: &Path) -> bool {
    let opens = || files.read(path, MAX_CHECK).is_ok_and(|bytes| Check::open(&bytes).is_ok());
    path.ends_with(check::FILE) || (extension_of(path) == "json" && opens())
}

pub(super) fn open(given: &Given) -> Result<Reply> {
    let files = unpacked(given.get(&Field::Code).ok_or_else(|| error!("file-missing"))?, |_| true)?;
    if let Some(check) = files.paths().find(|path| is_check(&files, path)) {
        return Ok(starter(&files, check)?);
    }
    match files.paths().collect::<Vec<_>>()[..] {
        [path] if extension_of(path) == "json" => Ok(Reply::of(Opened::default())),
        [path] => Ok(Reply::of(Opened { program: Some(program(&files, path)?), lab: None })),
        _ => Err(error!("app-one-program").into()),
    }
}
