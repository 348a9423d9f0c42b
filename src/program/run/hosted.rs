//! The runner in a browser. The page does each job, in a worker that can reach nothing.
//!
//! Equal orders have equal keys, and an examination repeats, so the page may answer from a journal of
//! earlier runs. `app/src/run/journal.js` tells why it does.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

use super::installation::Installation;
use super::job::{Allowance, Compilation, Contents, Input, Job};
use super::outcome::{Finish, Run};
use crate::base::error::error;
use crate::base::text::stable_hash;
use crate::course::doubt::{Doubt, Limit, ProgramDoubt, Result};

/// A check of a text runs none of it.
const CHECK_SECONDS: f64 = 60.0;

#[wasm_bindgen(js_namespace = mazetraceHost)]
extern "C" {
    /// Lays the files of a copy in a folder.
    #[wasm_bindgen(js_name = keep)]
    fn keep_on_page(folder: &str, files: &str);

    /// Takes an `Order` and gives an `Answer`.
    #[wasm_bindgen(js_name = run)]
    fn run_on_page(key: &str, order: &str) -> String;
}

#[derive(Serialize)]
struct Order<'a> {
    /// The language, the task, and the task's arguments.
    words: Vec<String>,
    folder: &'a Path,
    request: &'a str,
    stdin: &'a str,
    files: Vec<(&'a str, String)>,
    seconds: f64,
}

#[derive(Deserialize)]
struct Answer {
    end: End,
    events: String,
    stdout: String,
    stderr: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum End {
    Normal,
    Failed,
    Time,
    Output,
    /// The browser's stack has run out, which says nothing about the program.
    Stack,
    /// The program asked for something that only Python or Node itself has.
    Unsupported,
}

fn as_texts(files: &[(String, Vec<u8>)]) -> Vec<(&str, String)> {
    files.iter().map(|(name, bytes)| (name.as_str(), String::from_utf8_lossy(bytes).into_owned())).collect()
}

fn ours(cause: serde_json::Error) -> Doubt {
    ProgramDoubt::CannotRun { cause: cause.to_string() }.into()
}

fn words(job: &Job) -> Vec<String> {
    [&job.program].into_iter().chain(&job.arguments).map(|word| word.to_string_lossy().into_owned()).collect()
}

fn carry_out(order: &Order) -> Result<Run> {
    let order = serde_json::to_string(order).map_err(ours)?;
    let answer = run_on_page(&format!("{:x}", stable_hash(&order)), &order);
    // The page gives up on a program whose runs take too long in all.
    if answer.is_empty() {
        return Err(ProgramDoubt::RunLimit(Limit::Clock).into());
    }
    let Answer { end, events, stdout, stderr } = serde_json::from_str(&answer).map_err(ours)?;
    let finish = match end {
        End::Normal => Finish::Normal,
        End::Failed => Finish::Failed,
        End::Time => Finish::Stopped(Limit::CpuTime),
        End::Output => Finish::Stopped(Limit::Output),
        End::Stack => return Err(ProgramDoubt::TooDeepForBrowser.into()),
        End::Unsupported => return Err(error!("app-unsupported", what = stderr).into()),
    };
    Ok(Run { events, finish, stdout, stderr })
}

/// A copy that the page has been given.
pub(crate) struct Seat {
    folder: PathBuf,
}

impl Seat {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// There is no process to end. The page gives each run new globals.
    pub fn vacate(&mut self) {}
}

#[derive(Default)]
pub(crate) struct Runner;

impl Runner {
    /// Where any recursion is cut off. A browser's stack is small and can't be set, so each is tried until one fits.
    pub const DEPTHS: &[usize] = &[2000, 300, 100];
    /// There is no room to follow one further that might yet end.
    pub const DEEPEST: Option<usize> = None;

    /// The page always confines.
    pub fn check(&self) -> Result<()> {
        Ok(())
    }

    /// The page has no disk.
    pub fn check_disk(&self) -> Result<()> {
        Ok(())
    }

    pub fn seat(&self, files: &[(String, Vec<u8>)]) -> Result<Seat> {
        let files = serde_json::to_string(&as_texts(files)).map_err(ours)?;
        let folder = format!("/copies/{:x}", stable_hash(&files));
        keep_on_page(&folder, &files);
        Ok(Seat { folder: folder.into() })
    }

    /// Our runtime is used as source.
    pub fn compile_own(&self, sources: &Contents, _: &Installation, _: Compilation) -> Result<Contents> {
        Ok(sources.clone())
    }

    /// The compiler's messages, if it fails.
    pub fn compile(&self, seat: &mut Seat, _: &Installation, how: Compilation) -> Result<Option<String>> {
        let (words, folder) = (words(&how.compiler), seat.folder());
        let order =
            Order { words, folder, request: "", stdin: "", files: Vec::new(), seconds: CHECK_SECONDS };
        let run = carry_out(&order)?;
        Ok((run.finish != Finish::Normal).then_some(run.stderr))
    }

    pub fn run(
        &self,
        seat: &mut Seat,
        _: &Installation,
        job: Job,
        input: &Input,
        time: Allowance,
    ) -> Result<Run> {
        let run = carry_out(&Order {
            words: words(&job),
            folder: seat.folder(),
            request: &input.request,
            stdin: &input.stdin,
            files: as_texts(&input.files),
            seconds: time.cpu.as_secs_f64(),
        })?;
        Ok(if input.has_events_in_output { Run { events: run.stdout.clone(), ..run } } else { run })
    }
}
