//! What a project's sources are called in messages, and where their copies lie. No two of a student's become one.

use std::collections::HashSet;

use super::paths::{folders, shared_depth};
use crate::base::text::printable;
use crate::course::file::{extension, file_name};
use crate::course::language::Language;
use crate::course::program_settings::Settings;
use crate::program::language::dialect;
use crate::program::syntax::functions;
use crate::program::syntax::source::Source;

/// What our own files and folders beside a program are called.
const RESERVED: [&str; 3] = ["mazetrace", "mazetrace_probe", "program"];

fn plain(text: &str) -> String {
    text.chars().take(80).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect()
}

fn unreserved(stem: String) -> String {
    if stem.is_empty() || RESERVED.contains(&stem.as_str()) { stem + "_" } else { stem }
}

/// A name that no tool takes for an option or a path.
fn harmless(name: &str) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    format!("{}.{}", unreserved(plain(stem)), plain(extension)).trim_end_matches('.').to_owned()
}

/// Imports name a folder, so that stays as it is if it can. It ends in a slash.
fn harmless_folder(name: &str) -> String {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.len() < 80
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    unreserved(if is_plain { name.to_owned() } else { plain(name) }) + "/"
}

/// A program opens a file of data by its name, so that stays as it is if it can.
pub(super) fn harmless_data(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.len() < 200
        && name.contains('.')
        && !name.starts_with("program")
        && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    if is_plain { name.to_owned() } else { harmless(name) }
}

pub(super) fn name_for_support(settings: &Settings) -> &str {
    settings.name.as_deref().unwrap_or("solver")
}

/// Where a source stands among the student's own.
struct Place {
    /// Below the folder that holds them all.
    folders: Vec<String>,
    has_namesake: bool,
}

fn places(sources: &[Source]) -> Vec<Place> {
    let own = || sources.iter().filter(|source| !source.is_support).map(|source| source.path.as_str());
    let place = |source: &Source| {
        if source.is_support {
            return Place { folders: Vec::new(), has_namesake: false };
        }
        let root_depth = own().map(|other| shared_depth(&source.path, other)).min().unwrap_or(0);
        Place {
            folders: folders(&source.path)[root_depth..].iter().map(|&folder| folder.to_owned()).collect(),
            has_namesake: own().filter(|other| file_name(other) == file_name(&source.path)).count() > 1,
        }
    };
    sources.iter().map(place).collect()
}

/// A driver knows the student's file by the name that the assignment sets, unless the language demands another.
fn name_of_copy(source: &Source, is_driven: bool, language: Language, settings: &Settings) -> String {
    let name = file_name(&source.path);
    let extension = extension(name);
    if let Some(required) = dialect(language).required_name(source) {
        required
    } else if is_driven && language.extensions().contains(&extension.as_str()) {
        harmless(&format!("{}.{}", name_for_support(settings), language.extensions()[0]))
    } else {
        harmless(&name.replace(&format!(".{}", extension.to_uppercase()), &format!(".{extension}")))
    }
}

/// Names the sources and their copies. Support files go beside the recursion, and replace the student's of their names.
pub(super) fn lay_out(mut sources: Vec<Source>, language: Language, settings: &Settings) -> Vec<Source> {
    let dialect = dialect(language);
    let is_solver = |source: &Source| {
        !source.is_support && !functions::recursive(std::slice::from_ref(source)).is_empty()
    };
    let has_support = sources.iter().any(|source| source.is_support);
    let solver = if has_support { sources.iter().position(is_solver) } else { None };
    let driven =
        solver.filter(|_| sources.iter().any(|source| source.is_support && dialect.has_entry(source)));

    let places = places(&sources);
    let folder_of = |place: &Place| -> String {
        let is_needed = dialect.names_files() || place.has_namesake;
        place.folders.iter().filter(|_| is_needed).map(|folder| harmless_folder(folder)).collect()
    };
    let home = solver.map(|solver| folder_of(&places[solver])).unwrap_or_default();
    let name = |(index, source)| name_of_copy(source, Some(index) == driven, language, settings);
    let names: Vec<String> = sources.iter().enumerate().map(name).collect();
    let supplied: HashSet<&String> =
        names.iter().zip(&sources).filter(|(_, source)| source.is_support).map(|(name, _)| name).collect();

    let (mut taken, mut replaced) = (HashSet::new(), HashSet::new());
    // The driver must find its file, so that comes first. Of two support files of one name, the later stays.
    for index in driven.into_iter().chain((0..sources.len()).rev().filter(|&index| Some(index) != driven)) {
        let (source, place, name) = (&mut sources[index], &places[index], &names[index]);
        let folder = if source.is_support { home.clone() } else { folder_of(place) };
        source.copy = format!("{folder}{name}");
        if place.has_namesake {
            let folders: String = place.folders.iter().map(|folder| printable(folder) + "/").collect();
            source.name.insert_str(0, &folders);
        }
        if !source.is_support && supplied.contains(name) && (!place.has_namesake || folder == home) {
            replaced.insert(index);
        } else if !taken.insert(source.copy.to_lowercase()) {
            // Names may differ only in what a copy's can't have.
            source.copy = format!("copy_{index}/{name}");
            replaced.extend(source.is_support.then_some(index));
        }
    }
    let kept = sources.into_iter().enumerate().filter(|(index, _)| !replaced.contains(index));
    kept.map(|(_, source)| source).collect()
}
