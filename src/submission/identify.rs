//! Tells whose each file is, from Canvas's and Moodle's names, or else from its folder or its own name.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::File;
use crate::input::{excerpt, fold};

/// What the names of a student's files say about them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Author {
    pub id: String,
    /// Only a course system gives a name, and then `id` is that system's own.
    pub name: Option<String>,
    pub is_late: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Submission {
    pub author: Author,
    /// Each file's last part is the name that the student gave it.
    pub files: Vec<File>,
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem)
}

/// The author in a name that a course system made, and the student's own name for the file.
fn from_course(part: &str) -> Option<(Author, Option<&str>)> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let moodle =
            r"^(?P<name>[^_]*)_(?P<id>[0-9]+)_assignsubmission_(?:file|onlinetext)(?:_(?P<file>.+)|_?)$";
        // Canvas's names are in lower case, and its ids are long. `hw_1_2_final.txt` is not one of them.
        let canvas = r"^(?:(?P<name>[^A-Z]*?)_)??(?P<late>(?i:LATE)_)?(?:anon_(?P<anon>[A-Za-z0-9]+)|(?P<id>[0-9]+))_(?:(?P<serial>[0-9]+)_(?P<file>.+)|(?:text|link)\.html)$";
        [moodle, canvas].map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let found = PATTERNS.iter().find_map(|pattern| pattern.captures(part))?;
    let text = |name: &str| found.name(name).map(|part| part.as_str());
    let id = text("id")
        .or(text("anon"))
        .filter(|id| text("serial").is_none_or(|serial| id.len() + serial.len() > 2))?;
    let name = text("name").or(text("anon").map(|_| ""))?;
    Some((
        Author { id: id.to_owned(), name: Some(name.to_owned()), is_late: text("late").is_some() },
        text("file"),
    ))
}

/// How many leading folders of one source merely wrap the class.
fn wrapping(files: &[&File]) -> usize {
    let is_wrapper = |depth: usize| {
        let shared = files
            .iter()
            .all(|file| file.parts.len() > depth + 1 && file.parts[depth] == files[0].parts[depth]);
        let inside: HashSet<&String> = files.iter().filter_map(|file| file.parts.get(depth + 1)).collect();
        // A lone folder of files on disk is one student's. In an archive, it is the folder that was zipped.
        let holds_folders = files.iter().all(|file| file.parts.len() > depth + 2);
        shared
            && (inside.len() > 1 && (holds_folders || files[0].on_disk.is_none())
                || holds_folders && files[0].on_disk.is_none())
    };
    (0..).find(|&depth| !is_wrapper(depth)).unwrap_or(0)
}

/// The author of a file, if its part at `index` stands for a student. A course system's name goes before that.
fn author(parts: &[String], index: usize) -> Author {
    parts.iter().find_map(|part| from_course(part)).map(|(author, _)| author).unwrap_or_else(|| {
        let part = parts.get(index).map_or("", String::as_str);
        let is_file = index + 1 == parts.len() || part.to_lowercase().ends_with(".zip");
        Author { id: if is_file { stem(part) } else { part }.to_owned(), ..Author::default() }
    })
}

/// How many parts the paths have in common at their ends, as `kim/hw3` and `lee/hw3` have one.
fn shared_end(paths: &[&[String]]) -> usize {
    let part = |path: &[String], back: usize| path.iter().rev().nth(back).map(|part| fold(part));
    let is_shared = |back: usize| {
        paths.iter().all(|path| path.len() > back + 1 && part(path, back) == part(paths[0], back))
    };
    (0..).find(|&back| paths.is_empty() || !is_shared(back)).unwrap_or(0)
}

/// Whether the folders and archives that were given are one student's each, and not batches of a class, from the
/// names in each. Students' files share names, and a class has more students than each of them has files.
fn are_students(names: &[HashSet<String>]) -> bool {
    let total: usize = names.iter().map(HashSet::len).sum();
    names.iter().flatten().collect::<HashSet<_>>().len() < total && total.div_ceil(names.len()) < names.len()
}

/// Gives each file's parts, and which of them stands for its student.
fn places(files: &[File]) -> Vec<(Vec<String>, usize)> {
    let mut sources: BTreeMap<&[String], Vec<&File>> = BTreeMap::new();
    let mut stems: BTreeMap<String, HashSet<&[String]>> = BTreeMap::new();
    for file in files {
        if file.is_direct {
            stems.entry(fold(stem(file.name()))).or_default().insert(&file.parts[..file.parts.len() - 1]);
        } else {
            sources.entry(&file.source).or_default().push(file);
        }
    }
    // a/Maze.java and b/Maze.java are told apart by their folders.
    let folders: Vec<&[String]> = stems.values().filter(|each| each.len() > 1).flatten().copied().collect();
    let direct_back = if folders.is_empty() { 0 } else { 1 + shared_end(&folders) };
    let wrappers: BTreeMap<&[String], usize> =
        sources.iter().map(|(&source, files)| (source, wrapping(files))).collect();
    let names = |(source, files): (&&[String], &Vec<&File>)| {
        files.iter().map(|file| fold(&author(&file.parts, wrappers[source]).id)).collect()
    };
    let source_back = are_students(&sources.iter().map(names).collect::<Vec<_>>())
        .then(|| shared_end(&sources.keys().copied().collect::<Vec<_>>()));
    let place = |file: &File| match source_back {
        _ if file.is_direct => (file.parts.clone(), file.parts.len().saturating_sub(1 + direct_back)),
        Some(back) => ([&file.source[file.source.len().saturating_sub(1 + back)..], &file.parts].concat(), 0),
        None => (file.parts.clone(), wrappers[&*file.source]),
    };
    files.iter().map(place).collect()
}

/// Sorts files by student. With `only`, they are all that one student's.
pub(crate) fn group(files: Vec<File>, only: Option<&str>) -> Vec<Submission> {
    let mut submissions: BTreeMap<(String, Option<String>), Submission> = BTreeMap::new();
    for ((parts, index), mut file) in places(&files).into_iter().zip(files) {
        let mut author = author(&parts, index);
        let renamed =
            file.parts.iter_mut().find_map(|part| Some((from_course(part)?.1.map(str::to_owned), part)));
        if let Some((Some(own_name), part)) = renamed {
            *part = own_name;
        }
        if let Some(id) = only {
            author = Author { id: id.to_owned(), ..Author::default() };
        }
        let tidy = |text: &str| excerpt(&text.nfc().collect::<String>(), 100);
        (author.id, author.name) = (tidy(&author.id), author.name.as_deref().map(tidy));
        let key = (fold(&author.id), author.name.clone());
        let submission = submissions
            .entry(key)
            .or_insert_with(|| Submission { author: author.clone(), files: Vec::new() });
        submission.author.is_late |= author.is_late;
        submission.files.push(file);
    }
    submissions.into_values().collect()
}
