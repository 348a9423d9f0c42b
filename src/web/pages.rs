//! The page's own templates. They wrap the built-in ones, which come without a head here.

use std::sync::OnceLock;

use serde::Serialize;

use super::maze::Drawn;
use super::sheets::exercise_name;
use crate::base::choice::Choice;
use crate::base::error::Result;
use crate::course::bundled::Bundled;
use crate::course::exercise::Exercise;
use crate::course::language::Language;
use crate::maze::bundled;
use crate::program::language::BUILT;
use crate::render::report::Opening;
use crate::render::templates::{Page, script_json};
use crate::render::words::{Lang, say};
use crate::render::{CodeLanguage, Templates};
use crate::solver::{Mistake, Order};

macro_rules! own {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../app/templates/", $name)))),+]
    };
}

/// For a page that is shown inside the app's. The scripts of the player and the review are there already.
const EMBEDDING: [(&str, &str); 4] =
    own!["page.html", "player-script.html", "review-script.html", "compare.html"];

pub(super) fn embedded() -> Templates {
    Templates::with(&EMBEDDING)
}

pub(super) fn without_player() -> Templates {
    Templates::with(&[EMBEDDING[0], ("player.html", ""), ("player-script.html", "")])
}

/// Its templates are parsed once, since it is made again for each click on the maze.
pub(super) fn player(lang: Lang, opening: &Opening) -> Result<String> {
    static PAGES: [OnceLock<Result<Page>>; 2] = [const { OnceLock::new() }; 2];
    let load =
        || Templates::with(&[&EMBEDDING[..], &own!["opening.html"]].concat()).load("opening.html", lang);
    PAGES[lang as usize].get_or_init(load).as_ref().map_err(Clone::clone)?.render(opening)
}

/// One entry of a list to choose from.
#[derive(Serialize)]
struct Entry {
    id: String,
    label: String,
}

fn entry(id: impl Into<String>, label: impl Into<String>) -> Entry {
    Entry { id: id.into(), label: label.into() }
}

#[derive(Serialize)]
struct Example {
    id: &'static str,
    #[serde(skip)]
    label: String,
    python: String,
    javascript: String,
}

/// The page's own, and then the bundled exercises.
fn examples(lang: Lang) -> Vec<Example> {
    macro_rules! own_examples {
        ($($id:literal),+) => {
            [$(Example {
                id: $id,
                label: say!(lang, format!("app-example-{}", $id)),
                python: include_str!(concat!("../../app/examples/", $id, ".py")).into(),
                javascript: include_str!(concat!("../../app/examples/", $id, ".js")).into(),
            }),+]
        };
    }
    let bundled = Bundled::ALL.iter().map(|exercise| Example {
        id: exercise.id(),
        label: exercise.text(lang.id()).title.clone(),
        python: exercise.example(Language::Python).unwrap_or_default(),
        javascript: exercise.example(Language::JavaScript).unwrap_or_default(),
    });
    own_examples!["solver", "mistake", "fibonacci"].into_iter().chain(bundled).collect()
}

#[derive(Serialize)]
struct Offered {
    id: &'static str,
    name: &'static str,
    file: String,
    runs_here: bool,
}

fn offered(language: Language) -> Offered {
    let stem = if matches!(language, Language::Java | Language::CSharp) { "Main" } else { "main" };
    Offered {
        id: language.id(),
        name: CodeLanguage::named(language.id()).map_or("", CodeLanguage::name),
        file: format!("{stem}.{}", language.extensions()[0]),
        runs_here: BUILT.contains(&language),
    }
}

#[derive(Serialize)]
struct Shell {
    version: &'static str,
    mazes: Vec<Entry>,
    orders: Vec<Entry>,
    mistakes: Vec<Entry>,
    maze_exercises: Vec<Entry>,
    quiz_exercises: Vec<Entry>,
    /// The bundled exercises.
    subjects: Vec<Entry>,
    languages: Vec<Offered>,
    examples: Vec<Entry>,
    /// JSON.
    example_texts: String,
    /// JSON.
    bundled_mazes: String,
}

/// All the fixed parts of the page.
pub(super) fn shell(lang: Lang) -> Result<String> {
    let mistake = |each: &Mistake| entry(each.id(), say!(lang, format!("app-mistake-{}", each.id())));
    let maze = |each: &bundled::Bundled| entry(each.name, say!(lang, format!("app-bundled-{}", each.name)));
    let exercise = |&each: &Exercise| entry(each.id(), exercise_name(each, lang));
    let examples = examples(lang);
    let mut languages: Vec<Offered> = Language::ALL.iter().copied().map(offered).collect();
    languages.sort_by_key(|language| !language.runs_here);
    let shell = Shell {
        version: env!("CARGO_PKG_VERSION"),
        mazes: bundled::ALL.iter().map(maze).collect(),
        orders: Order::all().map(|order| entry(order.to_string(), order.to_string())).collect(),
        mistakes: Mistake::ALL.iter().map(mistake).collect(),
        maze_exercises: Exercise::ON_MAZES.iter().map(exercise).collect(),
        quiz_exercises: Exercise::ON_PROGRAMS.iter().map(exercise).collect(),
        subjects: Bundled::ALL.iter().map(|each| entry(each.id(), &each.text(lang.id()).title)).collect(),
        languages,
        examples: examples.iter().map(|each| entry(each.id, &each.label)).collect(),
        example_texts: script_json(&examples)?,
        bundled_mazes: script_json(&Drawn::all_bundled()?)?,
    };
    Templates::with(&own![
        "shell.html",
        "fields.html",
        "explore.html",
        "code.html",
        "teach.html",
        "teach-set.html",
        "sheet.html"
    ])
    .render("shell.html", lang, &shell)
}
