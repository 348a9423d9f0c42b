//! The judgements of programs, kept beside the assignment, so that only changed work is run again.
//!
//! A result is found by a digest of all that it depends on. Whatever goes wrong with the store only costs time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use super::programs::{self, Programs, digest_of_work, maze_texts};
use crate::course::file::File;
use crate::course::judgement::JudgedProgram;
use crate::course::language::Language;
use crate::course::work::digest;
use crate::maze::Maze;
use crate::program::examine::Examiner;
use crate::program::language::find_toolchain;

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

impl Store {
    /// `options` are any others that bear on how programs are run.
    pub fn beside(assignment_folder: &Path, examiner: &Examiner, options: &str) -> Option<Self> {
        let Examiner { settings, fixed, deductions, support, record_options, mazes, standard, .. } = examiner;
        let described = format!("{settings:?} {fixed:?} {deductions:?} {record_options:?} {options}");
        let solution = standard.iter().flat_map(|standard| &standard.solution).flat_map(|own| &own.sources);
        let key = standard.iter().flat_map(|standard| &standard.key.cases).map(|case| format!("{case:?}"));
        let standard = solution.map(|source| source.text.clone()).chain(key).collect();
        let own = [described, standard, maze_texts(mazes.as_deref().unwrap_or_default())];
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

    fn path_for(&self, files: &[File], mazes: &[Maze]) -> PathBuf {
        let languages = files.iter().filter_map(|file| Language::of(&file.extension()));
        let (work, tools) = (digest_of_work(files, mazes), languages.map(|language| self.tools(language)));
        self.folder.join(&digest([self.terms.as_str(), &work].into_iter().chain(tools))[..32])
    }

    /// A result begins with the digest of its name and its text, so that a damaged one is not believed.
    fn seal(path: &Path, text: &str) -> String {
        digest([path.file_name().unwrap_or_default().as_encoded_bytes(), text.as_bytes()])
    }

    fn read(path: &Path, files: &[File]) -> Option<Vec<JudgedProgram>> {
        let whole = path.is_file().then(|| fs::read_to_string(path))?.ok()?;
        let (_, text) = whole.split_once('\n').filter(|(seal, text)| *seal == Self::seal(path, text))?;
        programs::from_text(files, text)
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

    fn write(&self, path: &Path, files: &[File], judged: &[JudgedProgram]) -> Option<()> {
        let text = programs::to_text(files, judged).filter(|_| programs::is_lasting(judged))?;
        self.preparing.call_once(|| _ = self.prepare());
        let mut file = tempfile::NamedTempFile::new_in(&self.folder).ok()?;
        file.write_all(format!("{}\n{text}", Self::seal(path, &text)).as_bytes()).ok()?;
        file.persist(path).ok().map(drop)
    }
}

/// Runs the programs of which the store has no result.
pub(crate) struct Examining {
    pub examiner: Examiner,
    pub store: Option<Store>,
}

impl Programs for Examining {
    fn judged(&self, files: &[File], mazes: &[Maze]) -> Vec<JudgedProgram> {
        let Some(store) = &self.store else { return self.examiner.judge_all(files, mazes) };
        let path = store.path_for(files, mazes);
        Store::read(&path, files).unwrap_or_else(|| {
            let judged = self.examiner.judge_all(files, mazes);
            store.write(&path, files, &judged);
            judged
        })
    }
}
