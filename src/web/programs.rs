//! Teach: a class's programs. Each student's run in a sandbox that is given no other student's files.
//!
//! So marking takes two passes. The first finds the work that has no result yet. The page has each piece judged by a
//! request of its own, and the second pass is given the results.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::maze::Drawn;
use super::reply::{Field, Given, Reply, Result};
use super::set::Set;
use crate::base::error::{self, Error};
use crate::base::files::{Files, MIB};
use crate::base::memory::Memory;
use crate::course::doubt::Doubt;
use crate::course::file::File;
use crate::course::judgement::JudgedProgram;
use crate::course::language::Language;
use crate::course::work::digest;
use crate::grade::programs::{self, Programs};
use crate::maze::Maze;
use crate::program::examine::Examiner;
use crate::program::language::BUILT;
use crate::program::run::runner::Runner;

/// One student's work. The content of each file goes beside it, under its place in the list.
#[derive(Serialize, Deserialize)]
pub(super) struct Work {
    /// What its result is kept under.
    digest: String,
    files: Vec<Listed>,
    mazes: Vec<Drawn>,
    /// That of its first source file.
    language: Option<Language>,
}

#[derive(Serialize, Deserialize)]
struct Listed {
    shown: String,
    parts: Vec<String>,
    unreadable: Option<Error>,
}

#[derive(Serialize)]
struct Judged {
    text: Option<String>,
    is_lasting: bool,
}

fn examiner(given: &Given) -> error::Result<Examiner> {
    let Set { assignment, files, .. } =
        given.get(&Field::Set).map(Set::open).transpose()?.unwrap_or_default();
    Examiner::of(&assignment, &files, assignment.program.clone(), Runner)?.with_standard(&assignment, &files)
}

/// Runs the teacher's solution. The journal of that is the beginning of each student's.
pub(super) fn standard(given: &Given) -> Result<Reply> {
    examiner(given).map(|_| Reply::of(())).map_err(|cause| Field::Set.refuses(cause))
}

impl Work {
    pub fn judge(self, given: &Given) -> Result<Reply> {
        let nothing = Memory::default();
        let contents = given.get(&Field::Answers).unwrap_or(&nothing);
        let file = |(place, Listed { shown, parts, unreadable }): (usize, Listed)| {
            let bytes =
                unreadable.map_or_else(|| contents.read(Path::new(&place.to_string()), 256 * MIB), Err);
            File { shown, parts, on_disk: None, bytes }
        };
        let files: Vec<File> = self.files.into_iter().enumerate().map(file).collect();
        let mazes: Vec<Maze> = self.mazes.iter().map(Drawn::maze).collect::<error::Result<_>>()?;
        let judged = examiner(given)?.judge_all(&files, &mazes);
        let (text, is_lasting) = (programs::to_text(&files, &judged), programs::is_lasting(&judged));
        Ok(Reply::of(Judged { text, is_lasting }))
    }
}

struct Waiting {
    files: Vec<File>,
    mazes: Vec<Drawn>,
}

#[derive(Serialize)]
struct Pending {
    pending: Vec<Work>,
    /// That of the solution, if there is one to run.
    language: Option<Language>,
}

/// The results that the page has, and the work that has none.
pub(super) struct Ledger<'a> {
    set: &'a Set,
    terms: Vec<(String, Vec<u8>)>,
    digest_of_terms: String,
    results: &'a HashMap<String, Option<String>>,
    waiting: Mutex<BTreeMap<String, Waiting>>,
}

fn languages(files: &[File]) -> impl Iterator<Item = Language> {
    files.iter().filter_map(|file| Language::of(&file.extension()))
}

fn ungraded(files: &[File], doubt: Doubt) -> Vec<JudgedProgram> {
    let sources = files.iter().filter(|file| Language::of(&file.extension()).is_some());
    let files = sources.map(|file| file.shown.clone()).collect();
    vec![JudgedProgram { files, sources: Vec::new(), judgement: Err(doubt) }]
}

impl<'a> Ledger<'a> {
    pub fn new(set: &'a Set, results: &'a HashMap<String, Option<String>>) -> error::Result<Self> {
        let terms = set.terms()?;
        let digest_of_terms = digest(terms.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]));
        Ok(Self { set, terms, digest_of_terms, results, waiting: Mutex::default() })
    }

    /// What the page is to have judged, with the files `terms/PATH` and `DIGEST/PLACE`.
    pub fn pending(self) -> Option<Reply> {
        let waiting = self.waiting.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut contents =
            Vec::from_iter(self.terms.into_iter().map(|(name, bytes)| (format!("terms/{name}"), bytes)));
        let mut pending = Vec::new();
        for (digest, Waiting { files, mazes }) in waiting {
            let (language, mut listed) = (languages(&files).next(), Vec::new());
            for (place, File { shown, parts, bytes, .. }) in files.into_iter().enumerate() {
                listed.push(Listed { shown, parts, unreadable: bytes.as_ref().err().cloned() });
                contents.push((format!("{digest}/{place}"), bytes.unwrap_or_default()));
            }
            pending.push(Work { digest, files: listed, mazes, language });
        }
        let settings = &self.set.assignment.program;
        let solution = settings.solution.as_deref().filter(|_| settings.has_inputs());
        let language = solution.and_then(|name| Language::of(&crate::course::file::extension(name)));
        (!pending.is_empty()).then(|| Reply { files: contents, ..Reply::of(Pending { pending, language }) })
    }
}

impl Programs for Ledger<'_> {
    fn judged(&self, files: &[File], mazes: &[Maze]) -> Vec<JudgedProgram> {
        if languages(files).any(|language| !BUILT.contains(&language)) {
            return ungraded(files, Doubt::NeedsCommand);
        }
        let key = digest([&self.digest_of_terms, &programs::digest_of_work(files, mazes)]);
        let Some(text) = self.results.get(&key) else {
            let work = Waiting { files: files.to_vec(), mazes: mazes.iter().map(Drawn::of).collect() };
            self.waiting.lock().unwrap_or_else(PoisonError::into_inner).insert(key, work);
            return ungraded(files, Doubt::OurFault);
        };
        let judged = text.as_deref().and_then(|text| programs::from_text(files, text));
        judged.unwrap_or_else(|| ungraded(files, Doubt::OurFault))
    }
}
