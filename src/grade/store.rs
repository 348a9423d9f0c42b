//! The judgements of programs and a solution's answers, kept beside the assignment, so that only changed work is run again.
//!
//! A result is found by a digest of all that it depends on. Whatever goes wrong with the store only costs time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use super::programs::{self, Programs, digest_of_work, maze_texts};
use crate::base::error::Result;
use crate::base::files::Disk;
use crate::course::assignment::Assignment;
use crate::course::doubt;
use crate::course::file::File;
use crate::course::judgement::JudgedProgram;
use crate::course::key::Key;
use crate::course::language::Language;
use crate::course::spread::Input;
use crate::course::work::digest;
use crate::maze::Maze;
use crate::program::examine::Examiner;
use crate::program::language::find_toolchain;
use crate::program::project::Project;
use crate::program::standard::{KeyStore, Standard};

const FOLDER: &str = ".mazetrace-results";

pub(crate) struct Store {
    /// That of this build of mazetrace.
    folder: PathBuf,
    /// A digest of the assignment's terms and the options.
    terms: String,
    tools: [OnceLock<String>; Language::ALL.len()],
    preparing: Once,
}

/// What changes when a program or a folder of them is installed again.
fn stamp(path: &Path) -> String {
    let metadata = path.metadata().ok();
    format!("{path:?} {:?}", metadata.map(|own| (own.len(), own.modified().ok())))
}

fn digest_of_sources(project: &Project) -> String {
    digest(project.sources.iter().map(|source| &source.text))
}

impl Store {
    /// `options` are any others that bear on how programs are run.
    pub fn beside(assignment_folder: &Path, examiner: &Examiner, options: &str) -> Option<Self> {
        let Examiner { settings, fixed, deductions, support, record_options, mazes, .. } = examiner;
        let described = format!("{settings:?} {fixed:?} {deductions:?} {record_options:?} {options}");
        let own = [described, maze_texts(mazes.as_deref().unwrap_or_default())];
        let support = support.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let build = digest([env!("CARGO_PKG_VERSION"), &stamp(&std::env::current_exe().ok()?)]);
        Some(Self {
            folder: assignment_folder.join(FOLDER).join(&build[..16]),
            terms: digest(own.iter().map(String::as_bytes).chain(support)),
            tools: Default::default(),
            preparing: Once::new(),
        })
    }

    fn tools(&self, language: Language) -> &str {
        self.tools[language as usize].get_or_init(|| {
            let stamps = find_toolchain(language)
                .map(|found| Vec::from_iter(found.installation().folders.iter().map(|folder| stamp(folder))));
            format!("{stamps:?}")
        })
    }

    /// Makes every later result depend on a lab's solution and its answers.
    fn with_standard(self, standard: Option<&Standard>) -> Self {
        let Some(Standard { solution, key, .. }) = standard else { return self };
        let solution = solution.as_ref().map(digest_of_sources).unwrap_or_default();
        Self { terms: digest([&self.terms, &solution, &key.to_stored()]), ..self }
    }

    /// `work` is a digest of what is run.
    fn path_for(&self, work: &str, languages: impl IntoIterator<Item = Language>) -> PathBuf {
        let tools = languages.into_iter().map(|language| self.tools(language));
        self.folder.join(&digest([self.terms.as_str(), work].into_iter().chain(tools))[..32])
    }

    /// A result begins with the digest of its name and its text, so that a damaged one is not believed.
    fn seal(path: &Path, text: &str) -> String {
        digest([path.file_name().unwrap_or_default().as_encoded_bytes(), text.as_bytes()])
    }

    fn read(path: &Path) -> Option<String> {
        let whole = path.is_file().then(|| fs::read_to_string(path))?.ok()?;
        let (_, text) = whole.split_once('\n').filter(|(seal, text)| *seal == Self::seal(path, text))?;
        Some(text.to_owned())
    }

    /// Makes the folder, keeps it out of git, and removes what other builds have stored.
    fn prepare(&self) -> std::io::Result<()> {
        let Some(top) = self.folder.parent().filter(|top| !top.is_symlink()) else { return Ok(()) };
        fs::create_dir_all(&self.folder)?;
        fs::write(top.join(".gitignore"), "*\n")?;
        let is_builds = |name: &str| name.len() == 16 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let builds =
            top.read_dir()?.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_builds));
        builds.map(|entry| entry.path()).filter(|path| *path != self.folder).try_for_each(fs::remove_dir_all)
    }

    fn write(&self, path: &Path, text: &str) -> Option<()> {
        self.preparing.call_once(|| _ = self.prepare());
        let mut file = tempfile::NamedTempFile::new_in(&self.folder).ok()?;
        file.write_all(format!("{}\n{text}", Self::seal(path, text)).as_bytes()).ok()?;
        file.persist(path).ok().map(drop)
    }
}

impl KeyStore for Store {
    fn key(
        &self,
        solution: &Project,
        inputs: &[Input],
        solve: &dyn Fn() -> doubt::Result<Key>,
    ) -> doubt::Result<Key> {
        let work = digest([digest_of_sources(solution), format!("{inputs:?}")]);
        let path = self.path_for(&work, [solution.language]);
        match Self::read(&path).and_then(|text| Key::from_stored(&text)) {
            Some(key) => Ok(key),
            None => solve().inspect(|key| _ = self.write(&path, &key.to_stored())),
        }
    }
}

/// Runs the programs of which the store has no result.
pub(crate) struct Examining {
    examiner: Examiner,
    store: Option<Store>,
}

impl Examining {
    /// The assignment's solution is the first of them.
    pub fn new(examiner: Examiner, assignment: &Assignment, store: Option<Store>) -> Result<Self> {
        let keys = store.as_ref().map(|store| store as &dyn KeyStore);
        let examiner = examiner.with_stored_standard(assignment, &Disk, keys)?;
        Ok(Self { store: store.map(|store| store.with_standard(examiner.standard.as_ref())), examiner })
    }
}

impl Programs for Examining {
    fn judged(&self, files: &[File], mazes: &[Maze]) -> Vec<JudgedProgram> {
        let Some(store) = &self.store else { return self.examiner.judge_all(files, mazes) };
        let languages = files.iter().filter_map(|file| Language::of(&file.extension()));
        let path = store.path_for(&digest_of_work(files, mazes), languages);
        Store::read(&path).and_then(|text| programs::from_text(files, &text)).unwrap_or_else(|| {
            let judged = self.examiner.judge_all(files, mazes);
            if let Some(text) = programs::to_text(files, &judged).filter(|_| programs::is_lasting(&judged)) {
                store.write(&path, &text);
            }
            judged
        })
    }
}
