//! Where the judgements of a class's programs come from, and the form in which they are kept for another run.

use serde::{Deserialize, Serialize};

use crate::course::doubt::Result;
use crate::course::file::File;
use crate::course::judgement::{JudgedProgram, Judgement};
use crate::course::work::digest;
use crate::maze::Maze;

/// The command runs a program when it is asked. The page has run each beforehand, in a sandbox of its own.
pub(crate) trait Programs: Sync {
    /// Each program among one student's files.
    fn judged(&self, files: &[File], mazes: &[Maze]) -> Vec<JudgedProgram>;
}

/// A judged program, with its files by their places among the student's, since a new download has another name.
#[derive(Serialize, Deserialize)]
struct Kept {
    files: Vec<usize>,
    sources: Vec<String>,
    judgement: Result<Judgement>,
}

pub(crate) fn maze_texts(mazes: &[Maze]) -> String {
    mazes.iter().map(|maze| format!("{:?}\n{}", maze.origin, maze.to_text())).collect()
}

/// Each file's path from the folder that holds them all.
fn inner_paths(files: &[File]) -> Vec<String> {
    let paths: Vec<Vec<&str>> = files.iter().map(|file| file.shown.split(['/', '\\']).collect()).collect();
    let is_shared =
        |&depth: &usize| paths.iter().all(|path| depth + 1 < path.len() && path[depth] == paths[0][depth]);
    let depth = (0..paths.first().map_or(0, Vec::len)).take_while(is_shared).count();
    let inner =
        |(path, file): (&Vec<&str>, &File)| [&path[depth..path.len() - 1], &[file.name()]].concat().join("/");
    paths.iter().zip(files).map(inner).collect()
}

/// Of all that a judgement takes from the student's work.
pub(crate) fn digest_of_work(files: &[File], mazes: &[Maze]) -> String {
    let of_file = |(file, path): (&File, String)| {
        // Feedback has a command that names the file.
        let about =
            format!("{path} {:?} {:?}", file.on_disk, file.bytes.as_ref().err().map(|cause| cause.id()));
        digest([about.as_bytes(), file.bytes.as_deref().unwrap_or_default()])
    };
    digest(files.iter().zip(inner_paths(files)).map(of_file).chain([maze_texts(mazes)]))
}

/// Whether the same work would be judged alike on another day.
pub(crate) fn is_lasting(judged: &[JudgedProgram]) -> bool {
    judged.iter().all(|each| !each.judgement.as_ref().is_err_and(|doubt| doubt.depends_on_the_machine()))
}

pub(crate) fn to_text(files: &[File], judged: &[JudgedProgram]) -> Option<String> {
    let kept = |program: &JudgedProgram| {
        let place = |shown: &String| files.iter().position(|file| file.shown == *shown);
        let files = program.files.iter().map(place).collect::<Option<_>>()?;
        Some(Kept { files, sources: program.sources.clone(), judgement: program.judgement.clone() })
    };
    serde_json::to_string(&judged.iter().map(kept).collect::<Option<Vec<_>>>()?).ok()
}

pub(crate) fn from_text(files: &[File], text: &str) -> Option<Vec<JudgedProgram>> {
    let program = |Kept { files: places, sources, judgement }| {
        let files = places.iter().map(|&at| Some(files.get(at)?.shown.clone())).collect::<Option<_>>()?;
        Some(JudgedProgram { files, sources, judgement })
    };
    serde_json::from_str::<Vec<Kept>>(text).ok()?.into_iter().map(program).collect()
}
